"""The workers on one device. It times a block with them, and outlives any that hang or crash."""

import math
import os
import time
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, suppress
from itertools import groupby
from typing import Any

from citeark.errors import MeasurementError
from citeark.measure.code import Watch
from citeark.measure.comparability import unlike_inputs, with_aa_test_apart
from citeark.measure.cost import Cost
from citeark.measure.description import described
from citeark.measure.lock import OnWait, holding
from citeark.measure.options import RunOptions
from citeark.measure.plan import CellBlock, GridCell
from citeark.measure.schedule import Task, TaskResult
from citeark.measure.worker_process import Message, OutOfTime, WorkerLost, WorkerProcess
from citeark.measure.workers import Workers
from citeark.measure.workload_spec import Runtime, WorkloadInfo, WorkloadSpec
from citeark.model.params import IMPLEMENTATION

_BLAMELESS_LOSSES = 3
_CORES_TO_START_AHEAD = 2
_MOST_AHEAD = 8


def _request(cells: Sequence[GridCell], index: int) -> tuple[int, str, dict[str, Any]]:
    params = {name: value for name, value in cells[index].params.items() if name != IMPLEMENTATION}
    return index, cells[index].implementation, params


def _own_first(cells: list[GridCell], place: int, count: int) -> list[GridCell]:
    """Processes share what they compile through a cache on disk, so each begins with its own
    cells. They are dealt out in turn, as neighbours are likelier to need different kernels."""
    cells = sorted(cells, key=lambda cell: cell.implementation)
    return [cell for hand in range(place, place + count) for cell in cells[hand % count :: count]]


def _share_failure(failures: dict[int, Any], aa_test: int | None) -> None:
    """An A/A test is the first cell over again. Only a lack of memory may be its own."""
    if aa_test is not None and 0 in failures:
        failures.setdefault(aa_test, failures[0])
    elif aa_test in failures and failures[aa_test][0] != "out_of_memory":
        failures[0] = failures[aa_test]


class WorkerPool:
    def __init__(
        self,
        source: WorkloadSpec,
        options: RunOptions,
        wanted: list[str] | None,
        on_wait: OnWait = lambda *_: None,
    ) -> None:
        self._source, self._options, self._on_wait = source, options, on_wait
        self._workers = Workers(source, options, wanted)
        self._ahead = range(0)
        """The processes that were last started together."""
        self._contexts: set[WorkerProcess] = set()
        self._description: WorkloadInfo | None = None
        self._watch = Watch(None if source.built_in else source.folder)

    def describe(self) -> WorkloadInfo:
        self._description = self._description or described(self._workers, self._watch)
        return self._description

    def _turn(self, deadline: float) -> AbstractContextManager[None]:
        return holding(self.describe().lock, deadline, self._on_wait)

    @property
    def start_seconds(self) -> float:
        """What a process takes to load the workload, in each of its interpreters."""
        return sum(self._workers.start_seconds.values())

    def _most_at_once(self, processes: int, runtimes: int = 1) -> int:
        """On a budget, the first timings matter more than the later processes' start."""
        room = (os.cpu_count() or 1) // max(_CORES_TO_START_AHEAD, runtimes)
        return 1 if self._options.budget else max(min(processes, room, _MOST_AHEAD), 1)

    def together(self, blocks: Sequence[CellBlock], processes: int) -> int:
        """How many of that many processes start at once. A user's workload may not bear being
        loaded twice, so it must have asked for that."""
        slow = self._slow_cells(blocks)
        is_worth_it = any(slow.values()) or (slow and self._source.is_bundled)
        return self._most_at_once(processes, len(slow)) if is_worth_it else 1

    def _slow_cells(self, blocks: Sequence[CellBlock]) -> dict[Runtime, list[GridCell]]:
        """For each interpreter that the blocks need, its cells that compile."""
        known, found = self.describe().implementations, defaultdict[Runtime, list[GridCell]](list)
        for block in blocks:
            cells = block.with_aa_test(block.timed)
            aa_test = len(cells) - 1 if block.has_aa_test else None
            for runtime, indices in self._by_runtime(cells, range(len(cells)), aa_test).items():
                own = {cells[index].key: cells[index] for index in indices}.values()
                found[runtime] += [cell for cell in own if known[cell.implementation].compiles]
        return found

    def load_ahead(self, processes: int) -> None:
        """Lets those of a bundled workload import it while the first one describes it."""
        if self._source.is_bundled:
            runtime = next(self._workers.environments.loaders())
            with suppress(WorkerLost):
                for process in range(self._most_at_once(processes)):
                    self._workers.started(process, runtime)

    def start_ahead(self, blocks: Sequence[CellBlock], processes: range) -> None:
        """Lets the first several import and compile at once, and waits for them."""
        processes = processes[: self.together(blocks, len(processes))]
        if len(processes) > 1:
            needed = self._slow_cells(blocks)
            self._workers.close(lambda at, runtime: at not in processes or runtime not in needed)
            self.compile(blocks, processes, math.inf)
            self._ahead = processes

    def is_ahead(self, process: int) -> bool:
        return process in self._ahead

    def seconds_to_start(self, processes: range) -> float:
        later = sum(process not in self._ahead for process in processes)
        return math.ceil(later / max(len(self._ahead), 1)) * self.start_seconds

    def compile(self, blocks: Sequence[CellBlock], processes: range, deadline: float) -> float:
        """Gives the seconds. A failure means nothing: if it is real, the cell's turn shows it."""
        slow, began = self._slow_cells(blocks), time.monotonic()
        keys = [(process, runtime) for process in processes for runtime in slow]
        try:
            workers = [self._workers.started(*key) for key in keys]
            with self._turn(deadline):
                began = time.monotonic()
                for process, runtime in keys:
                    cells = _own_first(slow[runtime], processes.index(process), len(processes))
                    requests = [_request(cells, index) for index in range(len(cells))]
                    request = {"do": "rehearse", "cells": requests}
                    self._workers.ready(process, runtime, deadline).send(request)
                for worker in workers:
                    worker.receive(self._options.timeout, deadline)
                self._contexts.update(workers)
        except WorkerLost:
            self.close(at_once=True)
        return time.monotonic() - began

    def _by_runtime(
        self, cells: Sequence[GridCell], places: Iterable[int], aa_test: int | None
    ) -> dict[Runtime, list[int]]:
        known, found = self.describe().implementations, defaultdict(list)
        for index in places:
            found[known[cells[index].implementation].runtime].append(index)
        return with_aa_test_apart(found, aa_test)

    def results(self, tasks: Iterable[Task], deadline: float) -> Iterator[TaskResult]:
        return (self.run(task, deadline) for task in tasks)

    def run(self, task: Task, deadline: float) -> TaskResult:
        """A lost worker costs the cell that it was at. The rest of the block is timed afresh."""
        failures: dict[int, Any] = {}
        blameless = 0
        with self._turn(deadline):
            given_up = time.monotonic() + task.patience
            # Processes that were started ahead wait for their turn; those that had it give way.
            waiting = range(task.process, max(self._ahead.stop, task.process + 1))
            self._workers.close(lambda process, _: process not in waiting)
            while True:
                try:
                    return self._attempt(TaskResult(task, failures), min(deadline, given_up))
                except OutOfTime:
                    if given_up >= deadline:
                        raise
                    self._workers.close(lambda process, _: process == task.process, at_once=True)
                    return TaskResult(task, abandoned=True)
                except WorkerLost as lost:
                    self._workers.close(lambda process, _: process == task.process, at_once=True)
                    if lost.cell is not None:
                        status = "timed_out" if lost.hung else "crashed"
                        failures.setdefault(lost.cell, (status, str(lost)))
                    elif (blameless := blameless + 1) == _BLAMELESS_LOSSES:
                        raise MeasurementError(
                            f"workers fail outside any configuration: {lost}"
                        ) from None

    def _attempt(self, result: TaskResult, deadline: float) -> TaskResult:
        task, failures = result.task, result.failures
        _share_failure(failures, task.aa_test)

        def heard(message: Message) -> None:
            if "failed" in message:
                failures[message["failed"]] = message["status"], message["message"]

        def ask(worker: WorkerProcess, **request: Any) -> Any:
            worker.send(request)
            return worker.receive(self._options.timeout, deadline, heard)

        live = [index for index in range(len(task.cells)) if index not in failures]
        runtimes = self._by_runtime(task.cells, live, task.aa_test)
        groups = {
            self._workers.ready(task.process, runtime, deadline): indices
            for runtime, indices in runtimes.items()
        }
        self._contexts = {worker for worker in (*self._contexts, *groups) if not worker.is_closed}
        began = time.monotonic()
        opening = {"seed": task.input_seed, "warmups": task.warmups, "gc": task.gc}
        fingerprints: dict[str, str | None] = {}
        for worker, indices in groups.items():
            cells = [_request(task.cells, index) for index in indices]
            found = ask(worker, do="open", cells=cells, fingerprints=len(groups) > 1, **opening)
            fingerprints |= found or {}
        failures |= unlike_inputs(task.cells, fingerprints, self.describe().inputs_take)

        self._watch.after_warm_up()
        opened = time.monotonic()
        owner = {index: worker for worker, indices in groups.items() for index in indices}
        calls = [
            (index, slot)
            for round in task.rounds
            for slot, index in enumerate(
                index for index in task.order(round) if index not in failures
            )
        ]
        for worker, batch in groupby(calls, lambda call: owner[call[0]]):
            batch_calls = list(batch)
            batch_cells = [index for index, _ in batch_calls]
            samples = ask(worker, do="time", cells=batch_cells, cpu_time=task.with_cpu_time)
            for (index, slot), sample in zip(batch_calls, samples, strict=True):
                result.samples.setdefault(index, []).append(sample)
                result.slots.setdefault(index, []).append(slot)
        timed = time.monotonic() - opened

        loaded, checks = [], 0.0
        for worker, indices in groups.items():
            real = [index for index in indices if index != task.aa_test]
            extra = {index: task.metrics_of(index) for index in real}
            reply = ask(worker, do="close", checked=real if task.checked else [], metrics=extra)
            result.reports |= {int(index): report for index, report in reply["cells"].items()}
            loaded += reply["loaded"]
            checks += reply["checking"]
            if state := reply["state"]:
                others = max((state.pop("processes") or 0) - len(self._contexts), 0)
                result.state = state | {"other_processes": others}
        _share_failure(failures, task.aa_test)
        result.code = self._watch.after_block(loaded, bool(failures))
        setup = time.monotonic() - began - timed - checks
        result.cost = Cost(setup, timed / len(task.rounds), checks)
        return result

    def close(self, at_once: bool = False) -> None:
        self._workers.close(at_once=at_once)
