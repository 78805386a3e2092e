"""Reduces samples to one value for each replicate: a process, or a batch of a single process."""

import math
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass
from operator import attrgetter
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from citeark.scoring.samples.arm import Arm
from citeark.scoring.samples.arrays import Floats, mean_of, median_of
from citeark.scoring.samples.summary_statistics import SummaryStatistics, batches_of


@dataclass(frozen=True, slots=True)
class Stratum:
    """Contributions to cells that rest on the same replicates, so their errors move together."""

    replicates: tuple[Hashable, ...]
    cells: NDArray[np.intp]
    centres: Floats
    deviations: Floats
    """[contribution, replicate], scaled so that a row's squares sum to its centre's variance."""


class _Shape(NamedTuple):
    """Contributions of one shape are reduced together, as one array."""

    replicates: tuple[Hashable, ...]
    sign: int
    counts: tuple[tuple[int, ...], ...]
    """Of the one or two arms; a second is subtracted from the first."""
    by_round: bool
    has_rounds: bool


_Members = list[tuple[int, tuple[Arm, ...]]]
"""Cells, each with its one or two arms."""


class Replicates:
    """The samples of all of a claim's pairs, as arrays. A single measurement has no spread."""

    def __init__(self, pairs: Sequence[tuple[Arm, Arm | None]]) -> None:
        grouped: dict[_Shape, _Members] = defaultdict(list)
        self._stated: list[tuple[_Shape, int, float, SummaryStatistics]] = []
        for cell, (subject, baseline) in enumerate(pairs):
            for shape, arms in _contributions(subject, baseline):
                first = arms[0]
                if len(first.processes) == 1 and (summary := first.stated.get(first.processes[0])):
                    self._stated.append((shape, cell, float(first.values[0]), summary))
                else:
                    grouped[shape].append((cell, arms))
        stated = [item for pair in pairs for arm in pair if arm for item in arm.stated.values()]
        self.is_skewed = any(item.is_skewed for item in stated)
        """Some tool's summary has a mean far from its median."""
        self._for_means = {
            shape: _stacked(members, attrgetter("means"))
            for shape, members in grouped.items()
            if stated and any(arm.stated for _, arms in members for arm in arms)
        }
        self._groups = []
        for shape, members in grouped.items():
            cells = np.array([cell for cell, _ in members], dtype=np.intp)
            arrays = _stacked(members, attrgetter("values"))
            self._groups.append((shape, cells, arrays))

    def samples(self) -> list[Floats]:
        """Arrays with a row for each arm of each cell."""
        return [array for _, _, arrays in self._groups for array in arrays]

    def in_rounds(self) -> Iterator[tuple[NDArray[np.intp], Floats, tuple[int, ...]]]:
        """Where samples have rounds: the cells, their logarithms or those of their ratios round
        by round, and the number of rounds in each process."""
        for shape, cells, arrays in self._groups:
            if shape.by_round:
                yield cells, np.log(arrays[0] / arrays[1]), shape.counts[0]
            elif shape.has_rounds:
                for array, counts in zip(arrays, shape.counts, strict=True):
                    yield cells, np.log(array), counts

    def strata(self, logarithmic: bool, arithmetic: bool) -> list[Stratum]:
        strata = [_stated_stratum(*item, logarithmic, arithmetic) for item in self._stated]
        for shape, cells, arrays in self._groups:
            arrays = self._for_means.get(shape, arrays) if arithmetic else arrays
            counts, widening = shape.counts, 1.0
            values = _by_part(arrays, counts, shape.by_round, logarithmic, arithmetic)
            centres = means = mean_of(values)
            if len(shape.replicates) == 1:
                batches, widening = batches_of(counts[0][0])
                parts = (batches,) * len(arrays)
                values = _by_part(arrays, parts, shape.by_round, logarithmic, arithmetic)
                means = mean_of(values)
            size = values.shape[1]
            scale = widening / math.sqrt(size * (size - 1)) if size > 1 else 0.0
            deviations = (values - means[:, None]) * (shape.sign * scale)
            strata.append(Stratum(shape.replicates, cells, shape.sign * centres, deviations))
        return strata


def _stacked(members: _Members, samples_of: Callable[[Arm], Floats]) -> list[Floats]:
    """An array for each arm, with a row for each cell."""
    by_arm = zip(*(arms for _, arms in members), strict=True)
    return [np.array(list(map(samples_of, arms))) for arms in by_arm]


def _stated_stratum(
    shape: _Shape,
    cell: int,
    value: float,
    stated: SummaryStatistics,
    logarithmic: bool,
    arithmetic: bool,
) -> Stratum:
    """Nothing shows that the errors of one run's cells are independent, so they add up fully."""
    share, error = (stated.mean, stated.error_of_mean) if arithmetic else (1.0, stated.error)
    centre = math.log(value * share) if logarithmic else value * share
    error *= 1 / share if logarithmic else abs(value)
    deviations = np.full((1, stated.batches), error / math.sqrt(stated.batches))
    replicates = ((*shape.replicates, "stated"),)
    return Stratum(replicates, np.array([cell]), np.array([shape.sign * centre]), deviations)


def in_the_same_rounds(first: Arm, second: Arm) -> bool:
    alike = first.processes == second.processes and first.counts == second.counts
    return alike and first.rounds is not None and first.rounds == second.rounds


def _contributions(subject: Arm, baseline: Arm | None) -> list[tuple[_Shape, tuple[Arm, ...]]]:
    if baseline is not None and subject.processes == baseline.processes:
        by_round = in_the_same_rounds(subject, baseline)
        if by_round or len(subject.processes) > 1:
            counts = subject.counts, baseline.counts
            has_rounds = bool(subject.rounds and baseline.rounds)
            shape = _Shape(subject.processes, 1, counts, by_round, has_rounds)
            return [(shape, (subject, baseline))]
    # Within one process, arms that were not timed side by side have nothing to pair on.
    apart: list[tuple[_Shape, tuple[Arm, ...]]] = []
    for sign, arm in ((1, subject), (-1, baseline)):
        if arm is not None:
            replicates = arm.processes if arm.processes[1:] else ((arm.processes[0], sign),)
            shape = _Shape(replicates, sign, (arm.counts,), False, bool(arm.rounds))
            apart.append((shape, (arm,)))
    return apart


def _by_part(
    arrays: list[Floats],
    counts: tuple[tuple[int, ...], ...],
    by_round: bool,
    logarithmic: bool,
    arithmetic: bool,
) -> Floats:
    """[contribution, part]: the first arm's value less the second's, for each part."""
    if logarithmic and not arithmetic:
        arrays = [np.log(array) for array in arrays]
        if by_round:
            return _reduce(arrays[0] - arrays[1], counts[0], median=True)
    values = [
        _reduce(array, parts, median=not arithmetic)
        for array, parts in zip(arrays, counts, strict=True)
    ]
    if logarithmic and arithmetic:
        # Linearised about the mean of all parts: a mean of logarithms would discount the outliers.
        overall = [mean_of(part)[:, None] for part in values]
        values = [np.log(m) + f / m - 1 for f, m in zip(values, overall, strict=True)]
    return values[0] - values[1] if len(values) > 1 else values[0]


def _reduce(array: Floats, counts: tuple[int, ...], median: bool) -> Floats:
    if len(set(counts)) > 1:
        parts = np.split(array, np.cumsum(counts[:-1]), axis=1)
        return np.hstack([_reduce(part, (part.shape[1],), median) for part in parts])
    cube = array.reshape(len(array), len(counts), counts[0])
    return median_of(cube) if median else mean_of(cube)
