"""A percentile of raw samples, such as a p99 latency, with what so few samples leave open."""

import math
from dataclasses import replace

import numpy as np
from scipy import special

from citeark.scoring.pairing.convert_units import NoValue
from citeark.scoring.samples.arm import Side


def at_percentile(side: Side, percentile: float, risk: float) -> Side:
    """The side with one value for each process, centred on the percentile of all its samples.

    Its bounds are order statistics, which assume nothing about the distribution; each is wrong
    with a chance of at most `risk`. Thirty samples give a p99 no upper bound at all.
    """
    if percentile in (0, 100):
        return _at_extreme(side, is_greatest=percentile == 100)
    if not side.single_calls:
        raise NoValue(
            f"a p{percentile:g} needs samples of single calls, and the evidence has means"
        )
    share = percentile / 100
    values = np.array(side.values)
    ordered = np.sort(values)
    count = len(ordered)
    centre = float(np.quantile(ordered, share))
    # below[k]: the chance that at most k samples lie below the true percentile.
    below = special.bdtr(np.arange(count), count, share)
    low, high = int(np.sum(below <= risk)) - 1, int(np.sum(below < 1 - risk))
    figures = np.array([np.quantile(values[part], share) for part in side.segments()])
    moved = 1.0
    if figures.min() > 0:  # Bytes and counts may be 0, which has no logarithm.
        figures *= centre / np.exp(np.log(figures).mean())
        moved = float(np.median(figures)) / centre
    return replace(
        side,
        counts=(1,) * len(figures),
        values=figures.tolist(),
        rounds=None,
        exact=True,
        from_samples=True,
        bounds=(
            float(ordered[low]) * moved if low >= 0 else 0.0,
            float(ordered[high]) * moved if high < count else math.inf,
        ),
    )


def _at_extreme(side: Side, is_greatest: bool) -> Side:
    """ "Never" is about each sample that was taken, so the one at the end decides it."""
    if not side.single_calls and not side.per_work:  # A rate is a mean in any case.
        raise NoValue("the words are about every call, and the evidence has means of many calls")
    if len(side.values) == 1 and not side.exact:
        if side.unit.is_time and not side.per_work:
            raise NoValue("the words are about every call, and the evidence has one value")
        return side
    if side.stated:
        return side
    extreme = side.ordered[-1 if is_greatest else 0]
    shift = extreme - side.middle
    return replace(
        side,
        counts=(1,) * len(side.counts),
        values=[extreme] * len(side.counts),
        rounds=None,
        exact=True,
        from_samples=True,
        bounds=side.bounds and (side.bounds[0] + shift, side.bounds[1] + shift),
    )
