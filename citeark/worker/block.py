"""A block of cells in a worker. A cell that fails is reported and dropped; the rest go on."""

import os
import traceback
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache, partial
from time import perf_counter
from typing import Any

from citeark.redaction.text import redacted_output
from citeark.worker import callgrind
from citeark.worker.benchmark import Benchmark
from citeark.worker.calls import Calls
from citeark.worker.checks.outputs import Incorrect
from citeark.worker.code.survey import loaded_files
from citeark.worker.counting_worker import CountingWorker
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
    users = [frame for frame in frames if "-packages" not in frame.filename] or frames
    place = f" ({users[-1].filename.rpartition(os.sep)[2]}:{users[-1].lineno})" if users else ""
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
    lacks_memory, message = _lacks_memory(error), str(error)
    if isinstance(error, Incorrect):
        return "incorrect", f"{message[0].upper()}{message[1:]}."
    if isinstance(error, SetupFailed):
        too_large = lacks_memory and message.endswith("the inputs")
        why = "out of memory." if lacks_memory else describe_error(_cause_of(error))
        return "out_of_memory" if too_large else "crashed", f"{message.capitalize()} failed: {why}"
    if lacks_memory:
        return "out_of_memory", "Out of memory."
    if isinstance(error, Unavailable):
        return "unavailable", redacted_output(message.split("\n")[0])[:300]
    if isinstance(error, ImportError | NotImplementedError):
        return "unavailable", describe_error(error)
    return "crashed", describe_error(error)


class BlockRunner:
    """`first` is the request that loaded the workload."""

    def __init__(
        self, workload: Workload, clock: Clock, send: Send, first: dict[str, Any] | None = None
    ) -> None:
        self._workload, self._clock, self._send = workload, clock, send
        self._benchmarks: dict[int, Benchmark] = {}
        self._seed = 0
        self._collector = Collector()
        self._counter = CountingWorker(first or {})
        self._requests: dict[int, CellRequest] = {}
        self._counted_inputs = lru_cache(maxsize=1)(partial(InputCache, workload))

    @contextmanager
    def _blamed_on(self, cell: int) -> Iterator[None]:
        """The parent hears of each call beforehand, so it can blame a hang or a crash."""
        self._send({"at": cell})
        try:
            yield
            return
        except (Exception, SystemExit) as error:
            status, message = _status_of(error)
            lacked_memory = _lacks_memory(error)
            _let_go(error)
        self._benchmarks.pop(cell, None)
        self._send({"failed": cell, "status": status, "message": message})
        if not self._clock.is_sound():
            os._exit(1)
        if lacked_memory:
            self._stop(lacked_memory=True)

    def _stop(self, lacked_memory: bool = False) -> None:
        self._collector.release(lacked_memory or self._clock.holds_more_memory())
        self._clock.stop()

    def _calls(self, name: str, params: dict[str, Any]) -> Calls:
        return Calls(self._workload, self._clock, self._collector, name, params)

    def open(
        self,
        cells: Sequence[CellRequest],
        seed: int,
        warmups: int,
        gc: bool = True,
        fingerprints: bool = False,
    ) -> dict[int, str | None] | None:
        """With `fingerprints`, it gives that of each cell's inputs, or None if there is none."""
        self._clock.start()
        self._seed, self._collector.is_on = seed, gc
        self._requests = {request[0]: request for request in cells}
        cache = InputCache(self._workload, seed)
        found: dict[int, str | None] = {}
        for cell, name, params in cells:
            with self._blamed_on(cell):
                calls = self._calls(name, params)
                self._benchmarks[cell] = Benchmark(calls, cache.of(calls.context), warmups)
                if fingerprints:
                    found[cell] = self._benchmarks[cell].inputs.fingerprint
        return found if fingerprints else None

    def time(self, cells: Sequence[int], cpu_time: Sequence[int] = ()) -> list[float | None]:
        """The cells in `cpu_time` get a sample of that as well, which `close` reports."""
        samples: list[float | None] = []
        for cell in cells:
            samples.append(None)
            if cell in self._benchmarks:
                with self._blamed_on(cell):
                    samples[-1] = self._benchmarks[cell].sample()
                    if cell in cpu_time:
                        self._benchmarks[cell].sample_cpu_time()
                self._clock.observe()
        return samples

    def close(self, checked: Sequence[int], metrics: dict[str, list[str]]) -> dict[str, Any]:
        @lru_cache(maxsize=2)
        def fresh(attempt: int) -> InputCache:
            return InputCache(self._workload, self._seed + 1 + attempt)

        for cell in self._benchmarks:
            self._benchmarks[cell].drop_setup()
        reports, checking = {}, 0.0
        for cell in list(self._benchmarks):
            with self._blamed_on(cell):
                if cell in checked:
                    began = perf_counter()
                    self._benchmarks[cell].final_checks(fresh)
                    checking += perf_counter() - began
                for metric in metrics.get(str(cell), ()):
                    count = partial(self._instructions, cell)
                    self._benchmarks[cell].metrics.measure(metric, count)
                reports[cell] = self._benchmarks[cell].report()
        self._benchmarks.clear()
        fresh.cache_clear()
        self._stop()
        about = {"state": self._clock.state(), "loaded": loaded_files(), "checking": checking}
        return {"cells": reports, **about}

    def _instructions(self, cell: int) -> int:
        request = {"request": self._requests[cell], "seed": self._seed, "gc": self._collector.is_on}
        return self._counter.count(request, partial(self._send, {"at": cell}))

    def count(self, request: CellRequest, seed: int, gc: bool) -> int | None:
        """The instructions of one call, in a worker under callgrind."""
        cell, name, params = request
        self._collector.is_on = gc
        with self._blamed_on(cell):
            calls = self._calls(name, params)
            inputs = self._counted_inputs(seed).of(calls.context)
            for _ in range(self._workload._warmups):  # They would count imports and linking.
                calls.checked(self._clock.probe, inputs)
            return calls.checked(callgrind.count_call, inputs)
        return None

    def rehearse(self, cells: Sequence[CellRequest]) -> None:
        """One unchecked call of each, to compile ahead."""
        self._clock.start()
        self._clock.load_checks()
        for cell, name, params in cells:
            with self._blamed_on(cell):
                self._rehearse(self._calls(name, params))
        self._stop()

    def _rehearse(self, calls: Calls) -> None:
        self._clock.probe(calls.prepared(InputCache(self._workload, 0).of(calls.context)))
