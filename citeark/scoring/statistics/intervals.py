"""Each cell's value with its t interval, and the intervals of means over cells."""

import math
from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from citeark.scoring.samples.arrays import Floats
from citeark.scoring.samples.distributions import t_quantile, t_quantiles
from citeark.scoring.statistics.replicates import Stratum

Bounds = tuple[list[float], list[float]]


class Estimate(NamedTuple):
    value: float | None
    low: float
    high: float


@dataclass(frozen=True)
class Estimates:
    """Arrays have one entry for each cell, on the working scale: the logarithm, or the value."""

    logarithmic: bool
    centres: Floats
    errors: Floats
    degrees: Floats
    below: Floats
    above: Floats
    """Uncertainty that no repeat would shrink and no mean averages out, such as rounding."""
    strata: Sequence[Stratum]
    stretch: Floats
    """Of the working scale against the strata's."""
    risk: float
    least_half_width: float = 0.0
    growth: float = 1.0
    is_printed: bool = False
    """For a claim `as_printed`, where `below` and `above` are only rounding or an axis's error."""
    _bounds: dict[float, Bounds] = field(default_factory=dict, init=False)

    @classmethod
    def of(
        cls,
        strata: Sequence[Stratum],
        logarithmic: bool,
        stretch: Floats,
        shift: Floats,
        below: Floats,
        above: Floats,
        risk: float,
        least_half_width: float,
    ) -> "Estimates":
        """A cell's contributions share no replicates, so they combine by Welch's rule."""
        centres, variances, spread = np.zeros((3, len(shift)))
        for stratum in strata:
            variance = np.square(stratum.deviations).sum(axis=1)
            centres[stratum.cells] += stratum.centres
            variances[stratum.cells] += variance
            spread[stratum.cells] += variance**2 / max(stratum.deviations.shape[1] - 1, 1)
        degrees = np.divide(variances**2, spread, out=np.ones_like(spread), where=spread > 0)
        errors = np.sqrt(variances) * np.abs(stretch)
        centres = centres * stretch + shift
        return cls(
            logarithmic,
            centres,
            errors,
            degrees,
            below,
            above,
            strata,
            stretch,
            risk,
            least_half_width,
        )

    def grown(self, growth: float) -> "Estimates":
        """What `growth` times as many replicates would give, at the same values and spread."""
        return replace(self, growth=growth)

    def without_noise(self) -> "Estimates":
        """With only the uncertainty that no repeat would shrink."""
        return replace(self, errors=np.zeros_like(self.errors), strata=(), least_half_width=0.0)

    @cached_property
    def as_printed(self) -> "Estimates":
        """Without their rounding. A reading holds by these."""
        exact = np.zeros_like(self.below)
        return replace(self, below=exact, above=exact, is_printed=False)

    @cached_property
    def values(self) -> Floats:
        return self._outward(self.centres)

    def bounds(self, comparisons: float = 1) -> Bounds:
        """Each cell's interval, with Bonferroni's correction for that many comparisons."""
        if comparisons not in self._bounds:
            quantiles = t_quantiles(self._grown_degrees, self.risk / comparisons)
            half = quantiles * self.errors / math.sqrt(self.growth)
            half = np.maximum(half, self.least_half_width)
            ends = np.array([self.centres - half - self.below, self.centres + half + self.above])
            self._bounds[comparisons] = tuple(self._outward(ends).tolist())
        return self._bounds[comparisons]

    def mean(self, geometric: bool) -> Estimate | None:
        """Taken inside each replicate first. None for a geometric mean of values not above 0."""
        values, count = self.values, len(self.centres)
        if geometric and not values.min() > 0:
            return None
        # The weights are the derivatives of the mean, or of its logarithm, by each centre.
        if geometric:
            value = float(np.exp(np.log(values).sum() / count))
            weights = np.full(count, 1 / count) if self.logarithmic else 1 / (count * values)
        else:
            value = float(values.sum() / count)
            weights = values / values.sum() if self.logarithmic else np.full(count, 1 / count)
        error, degrees = self._error_of_sum(weights * self.stretch)
        half = (
            t_quantile((degrees + 1) * self.growth - 1, self.risk) * error / math.sqrt(self.growth)
        )
        half = max(half, self.least_half_width)
        down, up = half + float(weights @ self.below), half + float(weights @ self.above)
        if geometric or self.logarithmic:
            return Estimate(value, value * math.exp(-down), value * _exp(up))
        return Estimate(value, value - down, value + up)

    def _outward(self, working: Floats) -> Floats:
        if not self.logarithmic:
            return working
        with np.errstate(over="ignore"):
            return np.exp(working)

    @cached_property
    def _grown_degrees(self) -> Floats:
        return (self.degrees + 1) * self.growth - 1

    def _error_of_sum(self, weights: Floats) -> tuple[float, float]:
        """The standard error of a weighted sum of the cells, and its degrees of freedom."""
        sums: dict[tuple[tuple[Hashable, ...], int], Floats | float] = defaultdict(float)
        for stratum in self.strata:
            size = stratum.deviations.shape[1]
            if size > 1:
                sums[stratum.replicates, size] += weights[stratum.cells] @ stratum.deviations
        # Parts that share only some replicates are correlated by an unknown amount, so their
        # errors add up as if fully. Parts that share none combine by Welch's rule.
        pools: list[tuple[set[Hashable], float, int]] = []
        seen: set[Hashable] = set()
        for (replicates, size), deviations in sums.items():
            members, error, degrees = (
                set(replicates),
                math.sqrt(np.dot(deviations, deviations)),
                size - 1,
            )
            # Where each cell has processes of its own, there are as many pools as cells.
            candidates = [] if members.isdisjoint(seen) else pools
            seen |= members
            for pool in [pool for pool in candidates if not members.isdisjoint(pool[0])]:
                pools.remove(pool)
                members, error, degrees = members | pool[0], error + pool[1], min(degrees, pool[2])
            pools.append((members, error, degrees))
        variance = sum(error**2 for _, error, _ in pools)
        spread = sum(error**4 / degrees for _, error, degrees in pools)
        return math.sqrt(variance), variance**2 / spread if spread > 0 else 1.0


def _exp(exponent: float) -> float:
    return math.exp(exponent) if exponent < 700 else math.inf
