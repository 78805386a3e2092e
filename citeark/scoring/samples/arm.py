"""One arm of a pair: a cell's samples, in base units, process by process."""

import math
from collections.abc import Collection, Iterable
from dataclasses import InitVar, dataclass, field, replace
from itertools import accumulate, chain, repeat

import numpy as np

from citeark.model.devices_and_peaks import Dtype
from citeark.model.evidence.measurement import Process
from citeark.scoring.samples.arrays import Floats, order_statistics
from citeark.scoring.samples.summary_statistics import SummaryStatistics
from citeark.units import COUNT, Unit

SPOILING = ("crashed", "timed_out", "out_of_memory")


@dataclass(slots=True)
class Arm:
    """Times are in seconds. A rate is held as its inverse, so that a larger value always costs
    more and arithmetic means are means of time."""

    processes: tuple[Process, ...]
    counts: tuple[int, ...]
    values: Floats
    """All samples, process after process, each in the order of its rounds."""
    rounds: list[int] | None
    unit: Unit
    label: str
    """The unit as the evidence wrote it."""
    work: list[float] | None
    """One for each process."""
    work_unit: Unit | None
    dtype: Dtype | None
    exact: bool
    """A single measurement needs no assumed noise."""
    bounds: tuple[float, float] | None = None
    """What the middle value could be, from rounding or from too few samples for a percentile."""
    per_work: bool = False
    """The values are seconds for one unit of work, not for one call."""

    from_samples: bool = False
    """The values are percentiles that were taken of samples."""
    stated: dict[Process, SummaryStatistics] = field(default_factory=dict)
    """For the processes whose one value is a tool's summary of samples that it did not keep."""
    single_calls: bool = True
    """Each value is of one call, so that percentiles can be taken."""
    unstated: frozenset[str] = frozenset()
    """Of "mean" and "median", those that some process neither states nor has the samples for."""
    is_warm: bool = False
    """Its data may have come from a cache, and not from memory."""
    assumed_work: bool = False
    once_a_process: bool = False
    """A value that no load disturbs, such as an error or a simulated count, so it needs no rounds.
    It is not exact, since inputs, addresses and hashes differ from one process to the next."""
    waited: dict[tuple[Process, int], float] = field(default_factory=dict)
    """By process and round, the share of a sample that was spent waiting for a free core."""
    order: InitVar[tuple[float, float, float] | None] = None
    """Its `order_statistics`, if they were taken with those of other arms."""
    least: float = field(init=False)
    middle: float = field(init=False)
    greatest: float = field(init=False)

    def __post_init__(self, order: tuple[float, float, float] | None) -> None:
        self.least, self.middle, self.greatest = order or order_statistics(self.values[None])[0]

    @property
    def is_timing(self) -> bool:
        return self.unit.is_timing

    @property
    def repeats(self) -> int:
        unseen = sum(item.repeats - 1 for item in self.stated.values()) if self.stated else 0
        return len(self.values) + unseen

    @property
    def means(self) -> Floats:
        """The values, with a stated mean in the place of each stated median."""
        values = self.values.copy()
        for process, part in zip(self.processes, self.segments(), strict=True):
            if process in self.stated:
                values[part.start] *= self.stated[process].mean
        return values

    def segments(self) -> list[slice]:
        stops = list(accumulate(self.counts))
        return [slice(stop - count, stop) for stop, count in zip(stops, self.counts, strict=True)]

    def without_waits(self) -> "Arm":
        if not (self.waited and self.rounds):
            return self
        processes = chain.from_iterable(map(repeat, self.processes, self.counts))
        shares = [self.waited.get(key, 0) for key in zip(processes, self.rounds, strict=True)]
        return replace(self, values=self.values * (1 - np.array(shares)))

    def only(self, keep: Collection[Process]) -> "Arm":
        kept = [index for index, process in enumerate(self.processes) if process in keep]
        segments = self.segments()
        parts = [segments[index] for index in kept]
        rounds = self.rounds
        arm = replace(
            self,
            processes=tuple(self.processes[index] for index in kept),
            counts=tuple(self.counts[index] for index in kept),
            values=np.concatenate([self.values[part] for part in parts]),
            rounds=rounds and list(chain.from_iterable(rounds[part] for part in parts)),
            work=self.work and [self.work[index] for index in kept],
            stated={process: item for process, item in self.stated.items() if process in keep},
        )
        if self.bounds and 0 < self.middle < math.inf:  # They lie around the middle, which moves.
            moved = arm.middle / self.middle
            arm.bounds = self.bounds[0] * moved, self.bounds[1] * moved
        return arm

    def converted(self, per_work: bool) -> "Arm | None":
        """As seconds for one unit of work or for one call; None if that needs unknown work."""
        if per_work == self.per_work:
            return self
        if self.work is None:
            return None
        factors = [1 / work if per_work else work for work in self.work]
        values = self.values * np.repeat(factors, self.counts)
        bounds = self.bounds and (self.bounds[0] * factors[0], self.bounds[1] * factors[0])
        return replace(self, values=values, bounds=bounds, per_work=per_work)

    @property
    def counted(self) -> Unit:
        """What the work is made of, per second. A bare count if the evidence does not say."""
        unit = self.unit if self.unit.per_second else self.work_unit
        return Unit(unit.dimension if unit else COUNT, per_second=True)


def joined(best: Arm, others: Iterable[Arm]) -> Arm | None:
    """With the processes that recorded the same thing under another name. None if that cannot
    be converted, since a run must not be skipped for its unit."""
    for other in others:
        if not (new := set(other.processes) - set(best.processes)):
            continue
        extra: Arm | None = other.only(new)
        if extra and extra.per_work != best.per_work:
            first = best.converted(per_work=False)
            best, extra = (first, extra.converted(per_work=False)) if first else (best, None)
        if extra is None or (best.per_work and not best.unit.converts_to(other.unit)):
            return None
        parts = sorted(
            (arm.only([process]) for arm in (best, extra) for process in arm.processes),
            key=lambda part: part.processes,
        )
        best = replace(
            best,
            processes=tuple(part.processes[0] for part in parts),
            counts=tuple(part.counts[0] for part in parts),
            values=np.concatenate([part.values for part in parts]),
            rounds=best.rounds
            and extra.rounds
            and [index for p in parts for index in p.rounds or ()],
            work=best.work and extra.work and [work for p in parts for work in p.work or ()],
            stated=best.stated | extra.stated,
            waited=best.waited | extra.waited,
            single_calls=best.single_calls and extra.single_calls,
            unstated=best.unstated | extra.unstated,
        )
    return best
