"""Puts a claim's pairs on its scale, once from medians and once from arithmetic means."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate

import numpy as np

from citeark.model.finding.claim import Claim
from citeark.model.verdicts import Basis
from citeark.scoring.pairing.pairs import Paired, Pairing
from citeark.scoring.samples.arm import Arm
from citeark.scoring.samples.arrays import Floats, mean_of, median_of
from citeark.scoring.samples.diagnostics import NOTICEABLE_EFFECT
from citeark.scoring.samples.distributions import binomial_tail, t_quantile
from citeark.scoring.samples.newest_run import ANY_VIEW
from citeark.scoring.statistics.intervals import Estimates
from citeark.scoring.statistics.replicates import Replicates, Stratum
from citeark.scoring.statistics.run_spread import run_spread_of

OUTLIER = 2.0
"""A sample that takes over this many times its cell's median is an outlier."""
RARE_OUTLIERS = 0.02
"""The share of outliers that passes as the machine's doing."""
_OUTLIER_RISK = 0.01
_DRIFT_RISK = 0.01
_FEWEST_ROUNDS = 4
_ENOUGH_PROCESSES = 3


@dataclass(frozen=True, slots=True)
class Analysis:
    typical: Estimates
    by_means: Estimates | None
    """None where means are no check: for a percentile, or if `typical` already uses them."""
    outliers_recur: bool
    run_spread: Floats
    """For each cell, how far another run may lie beyond its interval, on the working scale."""
    drift: float = 0.0
    """The most that a cell's value moves from a process's first round to its last, as a share."""
    load: float = 0.0
    """The most that waiting for a core has moved a cell's typical value, as a share."""
    newest: Sequence[tuple["Analysis", set[str]]] = ()
    """Without older runs, in each view; with the runs that it singles out."""

    def changed(self, change: Callable[["Analysis", Estimates], Estimates]) -> "Analysis":
        """With that change to the estimates of every view."""
        return replace(
            self,
            typical=change(self, self.typical),
            by_means=self.by_means and change(self, self.by_means),
            newest=[(view.changed(change), runs) for view, runs in self.newest],
        )


def analyse(pairs: Sequence[Paired], pairing: Pairing, claim: Claim) -> Analysis:
    whole = _analyse(pairs, pairing, claim)
    newest = []
    for view in sorted({view for pair in pairs for view in pair.newest}):
        in_view = [pair.newest.get(view) or pair.newest.get(ANY_VIEW, pair) for pair in pairs]
        changed = (pair.newest[view] for pair in pairs if view in pair.newest)
        runs = {process[0] for pair in changed for process in pair.subject.processes}
        newest.append((_analyse(in_view, pairing, claim), runs))
    return replace(whole, newest=newest) if newest else whole


def _analyse(pairs: Sequence[Paired], pairing: Pairing, claim: Claim) -> Analysis:
    scale, noise = pairing.scale, claim.assumed_noise
    # Scores and differences are averaged as they are. Counts and sizes may be 0.
    logarithmic = scale.mode == "ratio" or scale.nature != "plain"
    if scale.mode == "level" and pairs[0].subject.unit.is_size:
        logarithmic = all(pair.subject.least > 0 for pair in pairs)
    sign = -1 if scale.inverted != (scale.nature == "rate") else 1
    factors = np.array([pair.factor for pair in pairs], dtype=float)
    stretch = np.full(len(pairs), float(sign)) if logarithmic else sign * factors
    shift = np.log(factors) if logarithmic else np.zeros(len(pairs))
    slack = np.zeros((2, len(pairs)))
    for index, pair in enumerate(pairs):
        if pair.subject.bounds or (pair.baseline and pair.baseline.bounds):
            slack[:, index] = _slack(pair, logarithmic)
    slack *= np.abs(stretch)
    below, above = slack if sign > 0 else slack[::-1]
    bases = [basis_of(pair, pairing) for pair in pairs]
    single = np.array([basis == "assumed" for basis in bases])
    is_printed = pairing.as_printed and {"rounding", "exact"}.issuperset(bases)
    replicates = as_timed = Replicates([(pair.subject, pair.baseline) for pair in pairs])
    if logarithmic and any(p.subject.waited or (p.baseline and p.baseline.waited) for p in pairs):
        replicates = Replicates(
            [(p.subject.without_waits(), p.baseline and p.baseline.without_waits()) for p in pairs]
        )
    drift = np.zeros(len(pairs))
    if scale.nature != "plain":
        for cells, series, counts in replicates.in_rounds():
            drift[cells] += _drift_of(series, counts, len(pairs))
    below, above = below + drift, above + drift
    # A difference is as uncertain as what it is a difference of, however small it is.
    levels = np.abs([pair.subject.middle for pair in pairs]) * factors
    if single.any():
        size = levels[single] * noise
        below[single] += -math.log1p(-noise) if logarithmic else size
        above[single] += math.log1p(noise) if logarithmic else size
    shares = np.array([run_spread_of(pair, claim.noise) for pair in pairs])
    shares = np.maximum(shares - noise * single, 0)
    spread = np.log1p(shares) if logarithmic else shares * levels

    def estimate(arithmetic: bool) -> tuple[Estimates, float]:
        """With the most that waiting for a core has moved a value."""
        strata, down, up, load = replicates.strata(logarithmic, arithmetic), below, above, 0.0
        if as_timed is not replicates:
            strata, idle = _under_load(strata, as_timed.strata(logarithmic, arithmetic), len(pairs))
            down, up = down + np.maximum(-idle * stretch, 0), up + np.maximum(idle * stretch, 0)
            load = math.expm1(np.abs(idle).max())
        found = Estimates.of(
            strata, logarithmic, stretch, shift, down, up, pairing.risk, pairing.control_error
        )
        return replace(found, is_printed=True) if is_printed else found, load

    moved = math.expm1(2 * drift.max())
    if not logarithmic or pairing.percentile is not None or pairing.of_means:
        only, load = estimate(not logarithmic or pairing.of_means)
        return Analysis(only, None, False, spread, moved, load)
    recur = replicates.is_skewed or (
        scale.nature != "plain" and _outliers_recur(replicates.samples())
    )
    (typical, load), (by_means, _) = estimate(arithmetic=False), estimate(arithmetic=True)
    return Analysis(typical, by_means, recur, spread, moved, load)


def _under_load(
    without_waits: Sequence[Stratum], as_timed: Sequence[Stratum], cells: int
) -> tuple[list[Stratum], Floats]:
    """The values as timed with the errors of those without waits, and how far those lie off.

    A busy machine interrupts a long call more often than a short one, which inflates their ratio.
    But a call may also wait for its own threads or server, so an interval must cover both values.
    """
    strata, way = [], np.zeros(cells)
    for idle, timed in zip(without_waits, as_timed, strict=True):
        way[timed.cells] += idle.centres - timed.centres
        strata.append(replace(idle, centres=timed.centres))
    return strata, way


def basis_of(pair: Paired, pairing: Pairing) -> Basis:
    """What the weaker arm's interval rests on."""
    if pair.repeats > 1 and not pair.subject.exact and not (pair.baseline and pair.baseline.exact):
        return "between_processes" if pair.processes > 1 else "within_process"
    arms = [pair.subject] if pair.baseline is None else [pair.subject, pair.baseline]
    if any(len(arm.values) == 1 and not arm.exact for arm in arms):
        return "assumed"
    sampled = pairing.percentile not in (None, 50) and any(arm.from_samples for arm in arms)
    if sampled or any(not arm.exact or arm.least < arm.greatest for arm in arms):
        return "between_processes" if pair.processes > 1 else "within_process"
    return "rounding" if any(arm.bounds for arm in arms) else "exact"


def _slack(pair: Paired, logarithmic: bool) -> tuple[float, float]:
    """How far subject less baseline may be below and above its centre, from the arms' bounds."""
    down, up = _arm_slack(pair.subject, logarithmic)
    other_down, other_up = _arm_slack(pair.baseline, logarithmic)
    return down + other_up, up + other_down


def _arm_slack(arm: Arm | None, logarithmic: bool) -> tuple[float, float]:
    if arm is None or arm.bounds is None:
        return 0.0, 0.0
    (low, high), middle = arm.bounds, arm.middle
    if logarithmic:
        return math.log(middle / low) if low > 0 else math.inf, math.log(high / middle)
    return middle - low, high - middle


def _outliers_recur(samples: list[Floats]) -> bool:
    """Whether some arm, or all together, have more outliers than rare mishaps would explain."""
    counts = [
        (count, array.shape[1])
        for array in samples
        for count in (array > OUTLIER * median_of(array)[:, None]).sum(axis=1).tolist()
    ]
    if not counts:
        return False
    each = min(binomial_tail(*item, RARE_OUTLIERS) for item in set(counts))
    outliers, size = map(sum, zip(*counts, strict=True))
    together = binomial_tail(outliers, size, RARE_OUTLIERS)
    return each < _OUTLIER_RISK / len(counts) or together < _OUTLIER_RISK / 10


def _drift_of(series: Floats, counts: tuple[int, ...], cells: int) -> Floats:
    """For each row, how far its first and last rounds lie from its middle; 0 if that may be chance.

    A value that moves one way over the rounds of every process has no one true size.
    Processes that drift alike agree with each other, so an interval between them misses it. On a
    straight line, the two halves' medians are as far apart as each end is from the middle.
    """
    halves = [
        series[:, stop - count // 2 : stop] - series[:, stop - count : stop - count + count // 2]
        for stop, count in zip(accumulate(counts), counts, strict=True)
        if count >= _FEWEST_ROUNDS
    ]
    if not halves:
        return np.zeros(len(series))
    if len(halves) >= _ENOUGH_PROCESSES:
        steps = np.column_stack(list(map(median_of, halves)))
    else:
        steps = np.hstack(halves)
    size, step = steps.shape[1], np.abs(mean_of(steps))
    if step.max() <= NOTICEABLE_EFFECT:
        return np.zeros(len(series))
    error = steps.std(axis=1, ddof=1) / np.sqrt(size)
    half = t_quantile(size - 1, _DRIFT_RISK / cells) * error
    return np.where(step > np.maximum(half, NOTICEABLE_EFFECT), step, 0.0)
