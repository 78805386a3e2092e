"""`run --plan`: the cells of a run, and its time as estimated from one round of a few blocks."""

import math
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np

from citeark.measure.extension import DEFAULT_BUDGET, later_looks
from citeark.measure.metadata import gc_of, size_of
from citeark.measure.options import RunOptions
from citeark.measure.plan import CellBlock, implementations_wanted, make_plan
from citeark.measure.progress import Reporter
from citeark.measure.schedule import Schedule
from citeark.measure.worker_pool import WorkerPool
from citeark.measure.worker_process import OutOfTime
from citeark.measure.workload_spec import spec_of
from citeark.model.finding.finding import Finding
from citeark.model.params import CellKey, Params

LONGEST_TRIAL = 90.0
"""Seconds after which the trials end, even within a block."""
_LONGEST_BLOCK = 20.0
_TRIAL_SHARE = 0.05
_LEAST_TRIAL = 4.0
_FEWEST_BLOCKS = 3
_REPEATED_SECONDS = 1.0
"""Of rounds, for each block. A first round is slower than the rest, as it reserves memory."""


@dataclass(frozen=True)
class PlannedCell:
    params: Params
    skipped: str | None
    """Why it will not be timed."""
    seconds: float | None
    """Of one call, if it was tried."""


@dataclass(frozen=True)
class RunPlan:
    device: str
    reduced: str | None
    processes: int
    rounds: int
    cells: list[PlannedCell]
    tried: int
    """The cells that had a trial call. With none, `seconds` is only the least that it takes."""
    seconds: float
    most_processes: int
    """What it may go on to while a claim is not decided. `seconds` leaves those out."""
    most_seconds: float
    """With those, as far as the budget allows."""


class _Trials:
    def __init__(self, pool: WorkerPool, schedule: Schedule, reporter: Reporter) -> None:
        self._pool, self._schedule, self._clock = pool, schedule, reporter.work_clock
        self._blocks, self._costs = schedule.plan.blocks, schedule.costs
        self._began, self._compiling = self._clock(), list[float]()
        self._compiled: list[CellBlock] = []
        self._loading: list[float] = []
        """The seconds in which a new process loads what each trial has compiled."""
        self.calls: dict[CellKey, float] = {}

    def make(self) -> None:
        """The first block, as in the run, and then each time a long one unlike those before."""
        deadline, tried = time.monotonic() + LONGEST_TRIAL, [0]
        self._try(0, deadline)
        began = self._clock()
        while (place := self._next(tried)) is not None:
            self._try(place, deadline)
            tried.append(place)
            is_enough = self._clock() - began > max(_LEAST_TRIAL, _TRIAL_SHARE * self.seconds())
            if is_enough and len(tried) >= _FEWEST_BLOCKS:
                break
        rest = [block for at, block in enumerate(self._blocks) if at not in tried]
        if rest := list(filter(self._compiles, rest)):
            # Unlike blocks tend to need new kernels. This one shows whether the others do.
            self._compile(rest[len(rest) // 2], deadline)
        if self._compiling or self._schedule.workload.on_gpu:
            self._repeat([self._blocks[place] for place in tried], deadline)

    def _repeat(self, blocks: list[CellBlock], deadline: float) -> None:
        """In a second process, which finds the kernels on disk, as those of the run will. On a
        GPU, an implementation may compile without saying so."""
        self._loading = [self._pool.compile([one], range(1, 2), deadline) for one in self._compiled]
        for block in blocks:
            first = self._costs.of(block.number)
            rounds = self._schedule.rounds
            if rounds * first.round > _REPEATED_SECONDS:
                rounds = math.ceil(_REPEATED_SECONDS / first.round)
            task = replace(self._schedule.task(block, 1, range(rounds)), checked=False)
            cost = self._pool.run(task, deadline).cost
            self._costs.learn(block.number, cost._replace(checks=first.checks))

    def _next(self, tried: list[int]) -> int | None:
        features = self._costs.features
        distances = np.abs(features[:, None] - features[tried]).sum(2).min(1) + 1e-3
        seconds = np.array([sum(self._costs.of(block.number)) for block in self._blocks])
        worth = seconds * distances * (seconds < _LONGEST_BLOCK)
        worth[tried] = 0
        return int(worth.argmax()) if worth.any() else None

    def _try(self, place: int, deadline: float) -> None:
        block = self._blocks[place]
        if self._compiles(block):
            self._compile(block, deadline)
        result = self._pool.run(self._schedule.task(block, 0, range(1)), deadline)
        self._costs.learn(block.number, result.cost)
        for index, cell in enumerate(block.timed):
            self.calls[cell.key] = result.reports.get(index, {}).get("seconds", 0.0)

    def _compile(self, block: CellBlock, deadline: float) -> None:
        self._compiling.append(self._pool.compile([block], range(1), deadline))
        self._compiled.append(block)

    def _compiles(self, block: CellBlock) -> bool:
        known = self._schedule.workload.implementations
        return any(known[cell.implementation].compiles for cell in block.timed)

    def seconds(self) -> float:
        blocks = (
            self._schedule.seconds_left() if self._costs.measured else self._clock() - self._began
        )
        return blocks + self._starting(self._schedule.processes if self._blocks else 1)

    def _starting(self, processes: int) -> float:
        """Processes that start at once share out the compiling, but each loads every kernel."""
        compiling, loading = _usual(self._compiling), _usual(self._loading or self._compiling)
        together = self._pool.together(self._blocks, processes)
        untried = sum(map(self._compiles, self._blocks)) - len(self._compiling)
        others = untried * (loading + max(compiling - loading, 0) / together)
        batch = self._pool.start_seconds + sum(self._loading or self._compiling) + others
        return math.ceil(processes / together) * batch


def _usual(seconds: list[float]) -> float:
    """For a block that was not tried. The first that was also pays for imports."""
    return min(seconds[1:] or seconds, default=0.0)


def estimate(findings: Sequence[Finding], options: RunOptions) -> RunPlan:
    reporter, wanted = Reporter(None), implementations_wanted(findings, options)
    pool = WorkerPool(spec_of(findings), options, wanted, reporter.waiting)
    processes, rounds, _ = size_of(findings, options)
    try:
        workload = pool.describe()
        plan = make_plan(findings, workload, options)
        gc = gc_of(findings, workload, options, None) is not False
        schedule = Schedule(plan, workload, processes, rounds, 0, math.inf, gc)
        trials = _Trials(pool, schedule, reporter)
        with suppress(OutOfTime):
            if plan.blocks:
                trials.make()
        seconds = trials.seconds()
    finally:
        pool.close(at_once=True)

    cells = plan.timed
    planned = [PlannedCell(cell.params, None, trials.calls.get(cell.key)) for cell in cells]
    planned += [PlannedCell(c.params, c.skipped[1], None) for c in plan.skipped if c.skipped]
    most = max([processes, *later_looks(findings, options, rounds, None)]) if cells else processes
    limit = options.budget or seconds + DEFAULT_BUDGET
    return RunPlan(
        device=workload.environment["device"],
        reduced=workload.reduced,
        processes=processes,
        rounds=rounds,
        cells=planned,
        tried=len(trials.calls),
        seconds=min(seconds, limit),
        most_processes=most,
        most_seconds=min(seconds * most / processes, limit),
    )
