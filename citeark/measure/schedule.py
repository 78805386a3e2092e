"""Which block to time next, from what is done and what time is left."""

import math
import statistics
import time
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from citeark.measure.plan import Block, Cell, Plan
from citeark.measure.task import Result, Task
from citeark.measure.workload_spec import Description
from citeark.model.evidence.measurement import Measurement
from citeark.model.params import CellKey, cell_key

_LOOKS = (3, 5, 8, 12, 20, 32, 50, 80)
MOST_PROCESSES_UNTIL_DECIDED = 20


def looks_for(least: int, most: int) -> list[int]:
    """The numbers of processes at which a run may stop on seeing its results."""
    first = min(max(least, _LOOKS[0]), most)
    return sorted({first, *(count for count in _LOOKS if first < count < most), most})


class Sweep(NamedTuple):
    """One pass over the blocks, which brings a process up to a number of rounds."""

    process: int
    rounds: int
    is_fresh: bool
    is_patient: bool = True


@dataclass(frozen=True, slots=True)
class _Cost:
    setup: float
    round: float

    def of(self, rounds: int) -> float:
        return self.setup + rounds * self.round if rounds > 0 else 0.0


class Schedule:
    def __init__(
        self,
        plan: Plan,
        workload: Description,
        processes: int,
        rounds: int,
        seed: int,
        deadline: float,
        gc: bool,
    ) -> None:
        self._plan, self._workload, self._gc = plan, workload, gc
        self.processes, self._rounds = processes, rounds
        self._seed, self._deadline = seed, deadline
        self._done: dict[tuple[int, int], int] = {}
        self._failed: set[CellKey] = set()
        self._costs: dict[int, _Cost] = {}
        self._guarded: set[int] = set()

    def take(self, rows: Iterable[Measurement]) -> None:
        for row in rows:
            if row.block is not None and row.process is not None and row.rounds:
                key = row.block, row.process
                self._done[key] = max(self._done.get(key, 0), max(row.rounds) + 1)
                self._guarded.add(row.block)
            elif row.status != "ok" and row.process is not None:
                self._failed.add(cell_key(row.params))

    def learn(self, result: Result) -> None:
        self._costs[result.task.block.number] = _Cost(result.setup_seconds, result.round_seconds)

    def _live(self, block: Block) -> list[Cell]:
        """A cell that has failed is not tried again."""
        return [cell for cell in block.cells if cell.is_timed and cell.key not in self._failed]

    def _lacking(self, block: Block, process: int, rounds: int) -> int:
        return (
            max(rounds - self._done.get((block.number, process), 0), 0) if self._live(block) else 0
        )

    def is_done(self, process: int) -> bool:
        return not any(self._lacking(block, process, self._rounds) for block in self._plan.blocks)

    def sweeps(self) -> Iterator[Sweep]:
        """On a budget: one round of everything, then more processes, and only then more rounds.

        A block that takes over half of the time left for its first round waits until the others
        have had theirs.
        """
        if self._deadline == math.inf:
            yield from (Sweep(process, self._rounds, True) for process in range(self.processes))
            return
        yield Sweep(0, 1, False, is_patient=False)
        yield Sweep(0, 1, True)
        for process in range(1, self.processes):
            yield Sweep(process, self._affordable(self.processes - process), True)
        for process in range(self.processes):
            yield Sweep(process, self._rounds, False)

    def _affordable(self, sweeps: int) -> int:
        costs = [self._cost(block) for block in self._plan.blocks if self._live(block)]
        each = (self._deadline - time.monotonic()) / sweeps - sum(cost.setup for cost in costs)
        rounds = sum(cost.round for cost in costs)
        return max(1, min(self._rounds, int(each / rounds))) if rounds else 1

    def _cost(self, block: Block) -> _Cost:
        if known := self._costs.get(block.number):
            return known
        costs = self._costs.values() or [_Cost(0.0, 0.0)]
        return _Cost(
            statistics.fmean(c.setup for c in costs), statistics.fmean(c.round for c in costs)
        )

    def tasks(self, sweep: Sweep) -> Iterator[Task]:
        thin = self._deadline < math.inf and sweep.process == 0 and sweep.rounds == 1
        last = self._plan.blocks[-1] if self._plan.blocks else None
        for block in self._plan.blocks:
            count = self._lacking(block, sweep.process, sweep.rounds)
            cost, left = self._costs.get(block.number), self._deadline - time.monotonic()
            while cost and count and cost.of(count) > left:
                count -= 1
            if count:
                cells, first = self._live(block), self._done.get((block.number, sweep.process), 0)
                yield Task(
                    block,
                    cells + cells[:1] if block.controlled else cells,
                    sweep.process,
                    range(first, first + count),
                    self._seed,
                    warmups=1 if thin and not self._workload.on_gpu else self._workload.warmups,
                    guarded=block.number not in self._guarded,
                    patience=math.inf if sweep.is_patient or block is last else left / 2,
                    gc=self._gc,
                )

    def progress(self) -> tuple[float, float]:
        """The share of all rounds that is done, and the seconds that the rest may take."""
        blocks, lacking, seconds = self._plan.blocks, 0, 0.0
        for block in blocks:
            cost = self._cost(block) if self._live(block) else _Cost(0.0, 0.0)
            for process in range(self.processes if self._live(block) else 0):
                own = max(self._rounds - self._done.get((block.number, process), 0), 0)
                lacking, seconds = lacking + own, seconds + cost.of(own)
        share = 1 - lacking / max(len(blocks) * self.processes * self._rounds, 1)
        return share, min(seconds, max(self._deadline - time.monotonic(), 0))
