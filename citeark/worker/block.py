"""A block of cells in a worker. A cell that fails is reported and dropped; the rest go on."""

import os
import traceback
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from typing import Any

from citeark.redaction.text import redacted_output
from citeark.worker.benchmark import Subject
from citeark.worker.checks.outputs import Wrong
from citeark.worker.code.survey import loaded_files
from citeark.worker.inputs import InputCache, SetupFailed
from citeark.worker.timers.cpu import Clock
from citeark.worker.timers.garbage import Collector
from citeark.workload import Unavailable, Workload

Send = Callable[[dict[str, Any]], None]
CellRequest = tuple[int, str, dict[str, Any]]
"""A cell's number, its implementation and its parameters."""

_OUT_OF_MEMORY = ("out of memory", "can't allocate memory", "alloc_failed")


def describe_error(error: BaseException) -> str:
    """The exception, and the last line outside citeark's worker that it passed through."""
    text = " ".join(redacted_output(str(error).split("\n")[0]).split())
    frames = [
        frame
        for frame in traceback.extract_tb(error.__traceback__)
        if f"{os.sep}citeark{os.sep}worker{os.sep}" not in frame.filename
        and not frame.filename.startswith("<")
    ]
    own = [frame for frame in frames if "-packages" not in frame.filename] or frames
    place = f" ({own[-1].filename.rpartition(os.sep)[2]}:{own[-1].lineno})" if own else ""
    return f"{type(error).__name__}{': ' if text else ''}{text[:300]}{place}"


def _lacks_memory(error: BaseException) -> bool:
    cause = _cause_of(error)
    return isinstance(cause, MemoryError) or any(
        sign in str(cause).lower() for sign in _OUT_OF_MEMORY
    )


def _cause_of(error: BaseException) -> BaseException:
    return error.__cause__ if isinstance(error, SetupFailed) and error.__cause__ else error


def _let_go(error: BaseException | None) -> None:
    """An exception holds the failed call's frames, and they its tensors, in a cycle."""
    seen = set()
    while error is not None and id(error) not in seen:
        seen.add(id(error))
        traceback.clear_frames(error.__traceback__)
        error = error.__cause__ or error.__context__


def _status_of(error: BaseException) -> tuple[str, str]:
    lacks_memory = _lacks_memory(error)
    if isinstance(error, Wrong):
        return "incorrect", f"{str(error)[0].upper()}{str(error)[1:]}."
    if isinstance(error, SetupFailed):
        too_large = lacks_memory and str(error) == "the inputs"
        why = "out of memory." if lacks_memory else describe_error(_cause_of(error))
        return (
            "out_of_memory" if too_large else "crashed",
            f"{str(error).capitalize()} failed: {why}",
        )
    if lacks_memory:
        return "out_of_memory", "Out of memory."
    if isinstance(error, Unavailable):
        return "unavailable", redacted_output(str(error).split("\n")[0])[:300]
    if isinstance(error, ImportError | NotImplementedError):
        return "unavailable", describe_error(error)
    return "crashed", describe_error(error)


class Bench:
    def __init__(self, workload: Workload, clock: Clock, send: Send) -> None:
        self._workload, self._clock, self._send = workload, clock, send
        self._subjects: dict[int, Subject] = {}
        self._seed = 0
        self._collector = Collector()

    @contextmanager
    def _at(self, cell: int) -> Iterator[None]:
        """The parent hears of each call beforehand, so it can blame a hang or a crash."""
        self._send({"at": cell})
        try:
            yield
            return
        except (Exception, SystemExit) as error:
            status, message = _status_of(error)
            lacked_memory = _lacks_memory(error)
            _let_go(error)
        self._subjects.pop(cell, None)
        self._send({"failed": cell, "status": status, "message": message})
        if not self._clock.is_sound():
            os._exit(1)
        if lacked_memory:
            self._stop(lacked_memory=True)

    def _stop(self, lacked_memory: bool = False) -> None:
        self._collector.release(lacked_memory or self._clock.holds_more_memory())
        self._clock.stop()

    def _subject(self, name: str, params: dict[str, Any]) -> Subject:
        return Subject(self._workload, self._clock, self._collector, name, params)

    def open(self, cells: Sequence[CellRequest], seed: int, warmups: int, gc: bool = True) -> None:
        self._clock.start()
        self._seed, self._collector.is_on = seed, gc
        cache = InputCache(self._workload, seed)
        for cell, name, params in cells:
            with self._at(cell):
                self._subjects[cell] = self._subject(name, params)
                self._subjects[cell].warm_up(cache, warmups)

    def time(self, cells: Sequence[int]) -> list[float | None]:
        samples: list[float | None] = []
        for cell in cells:
            samples.append(None)
            if cell in self._subjects:
                with self._at(cell):
                    samples[-1] = self._subjects[cell].sample()
                self._clock.observe()
        return samples

    def close(self, guarded: Sequence[int], metrics: dict[str, list[str]]) -> dict[str, Any]:
        @lru_cache(maxsize=2)
        def fresh(attempt: int) -> InputCache:
            return InputCache(self._workload, self._seed + 1 + attempt)

        reports = {}
        for cell in list(self._subjects):
            with self._at(cell):
                if cell in guarded:
                    self._subjects[cell].guard(fresh)
                for metric in metrics.get(str(cell), ()):
                    self._subjects[cell].measure(metric)
                reports[cell] = self._subjects[cell].report()
        self._subjects.clear()
        fresh.cache_clear()
        self._stop()
        return {"cells": reports, "state": self._clock.state(), "loaded": loaded_files()}

    def rehearse(self, cells: Sequence[CellRequest], times: int) -> None:
        """Unchecked calls, to compile ahead or to estimate. Each cell's time is sent at once."""
        self._clock.start()
        for cell, name, params in cells:
            with self._at(cell):
                self._rehearse(cell, self._subject(name, params), times)
        self._stop()

    def _rehearse(self, cell: int, subject: Subject, times: int) -> None:
        cache = InputCache(self._workload, 0)
        for _ in range(times):
            self._send({"took": cell, "seconds": subject.rehearse(cache)})

    def unheeded(self, requests: Sequence[dict[str, Any]]) -> None:
        """Several requests in a row, for their effect on this process alone."""
        for request in requests:
            getattr(self, request.pop("do"))(**request)

    def work(self, cells: Sequence[CellRequest]) -> dict[int, float | None]:
        found = {}
        for cell, name, params in cells:
            with self._at(cell):
                found[cell] = self._subject(name, params).work()
        return found
