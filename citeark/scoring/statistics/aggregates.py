"""The fair readings of a claim's words, and how each fares against the cells."""

import math
import statistics
from functools import cached_property

from citeark.model.base import Reading
from citeark.model.finding.claim import Claim
from citeark.model.verdicts import Chooser
from citeark.scoring.hypothesis.effect_scale import Scale
from citeark.scoring.hypothesis.tolerance import Margin, Target
from citeark.scoring.statistics.intervals import Bounds, Estimate, Estimates

UNKNOWN = Estimate(None, -math.inf, math.inf)
UNDECIDABLE = Margin(math.inf, -math.inf)


def readings_of(
    claim: Claim, scale: Scale, cells: int, asked: Reading | None
) -> tuple[tuple[Reading, ...], Chooser | None]:
    """The readings to score, and who narrowed them down, if anyone did."""
    words = claim.parsed
    if words.every:  # Any other reading would ask less than the words promise.
        return ("every",), "paper"
    # `some` could find each of two ends in another configuration.
    is_unfit = words.form != "range" if asked == "ends" else asked == "some" and words.before
    if asked and not is_unfit:
        return (asked,), "checker"
    if claim.reading:
        return (claim.reading,), "finding"
    if aggregate := words.overall_aggregate:
        stated: tuple[Reading, ...] = ("geomean", "mean") if aggregate == "mean" else (aggregate,)
        # "Up to 3x on average" is the best of several averages, over groups that it does not name.
        if words.form == "up_to" and scale.gain is not False:
            stated += ("max",)
        return stated, "paper"
    if words.form == "up_to":
        return ("every",) if scale.gain is False else ("max",), None
    if words.is_bound and not words.strict:
        return ("every",), None
    if words.form == "range":
        ends: tuple[Reading, ...] = ("ends",) if cells > 1 else ()
        return ("geomean", "mean", "median", "every", *ends), None
    return ("geomean", "mean", "median", "min", "max", "some"), None


class Aggregates:
    """Intervals of the statistics over a claim's cells.

    `unknown` of them could have any value. An outcome that needs every cell to agree uses their
    plain intervals; one that a single cell can decide uses intervals corrected for `cells`.
    """

    def __init__(self, estimates: Estimates | None, cells: int, unknown: int, falls: bool) -> None:
        self._estimates = estimates
        self._cells = cells
        self._unknown = unknown if estimates else max(unknown, 1)
        self._falls = falls
        self._averages: dict[str, Estimate] = {}
        self._values: list[float] = estimates.values.tolist() if estimates else []
        self._printed = None
        if estimates and estimates.is_printed:
            self._printed = Aggregates(estimates.as_printed, cells, unknown, falls)

    def _bounds(self, comparisons: float) -> Bounds:
        low, high = self._estimates.bounds(comparisons or 1) if self._estimates else ([], [])
        padding = min(self._unknown, self._cells or 1)
        return low + [-math.inf] * padding, high + [math.inf] * padding

    @cached_property
    def least(self) -> Estimate:
        low, high = min(self._bounds(1)[0]), min(self._bounds(self._cells)[1])
        return Estimate(min(self._values, default=None), low, high)

    @cached_property
    def greatest(self) -> Estimate:
        low, high = max(self._bounds(self._cells)[0]), max(self._bounds(1)[1])
        return Estimate(max(self._values, default=None), low, high)

    def estimate(self, reading: Reading) -> Estimate | None:
        """None for a reading that is no single statistic."""
        if reading in ("min", "max"):  # Of the effect: the best "40% less" is the least ratio.
            return self.greatest if (reading == "max") != self._falls else self.least
        if reading not in ("geomean", "mean", "median"):
            return None
        if reading not in self._averages:
            self._averages[reading] = self._average(reading)
        return self._averages[reading]

    def _average(self, reading: Reading) -> Estimate:
        if self._estimates is None:
            return UNKNOWN
        if reading == "median":
            return Estimate(statistics.median(self._values), *self._median_bounds())
        mean = self._estimates.mean(geometric=reading == "geomean") or UNKNOWN
        return UNKNOWN._replace(value=mean.value) if self._unknown else mean

    def _median_bounds(self) -> tuple[float, float]:
        """Only the cells up to the middle can pull the median's lower bound too high, so only
        they are corrected for. And by Simes's rule, a bound that gives way to `spared` of them
        needs that many times less correction. The same goes for the upper bound."""
        count = len(self._values) + self._unknown
        middle, ranks = count // 2 + 1, ((count - 1) // 2, count // 2)
        lows, highs = [-math.inf] * 2, [math.inf] * 2
        for spared in {0, middle // 3, 2 * middle // 3}:
            low, high = map(sorted, self._bounds(middle / (spared + 1)))
            for index, rank in enumerate(ranks):
                if rank >= spared:
                    lows[index] = max(lows[index], low[rank - spared])
                    highs[index] = min(highs[index], high[-1 - rank + spared])
        return sum(lows) / 2, sum(highs) / 2

    def ends(self, target: Target) -> tuple[Margin, Margin]:
        ends = target.least.margin(*self.least[1:]), target.greatest.margin(*self.greatest[1:])
        if not self._printed:
            return ends
        least, greatest = map(Margin.holding_as, ends, self._printed.ends(target))
        return least, greatest

    def margin(self, reading: Reading, target: Target) -> Margin:
        margin = self._margin(reading, target)
        return margin.holding_as(self._printed.margin(reading, target)) if self._printed else margin

    def _margin(self, reading: Reading, target: Target) -> Margin:
        band = target.band
        if estimate := self.estimate(reading):
            return band.margin(estimate.low, estimate.high)
        if reading == "some" and band.is_one_sided:
            return band.margin(*(self.greatest if band.is_open(high=True) else self.least)[1:])
        if reading == "some":
            holds = min(map(band.margin, *self._bounds(self._cells))).holds_from
            return Margin(holds, min(fails for _, fails in map(band.margin, *self._bounds(1))))
        if reading == "ends" and self._cells < 2:
            return UNDECIDABLE
        first, second = self.ends(target if reading == "ends" else Target(band, band, band))
        return Margin(
            max(first.holds_from, second.holds_from), max(first.fails_below, second.fails_below)
        )
