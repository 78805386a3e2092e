"""Puts the arms of a pair onto the scale of the claim: one unit, and any percentile it names."""

import math
from dataclasses import dataclass, field, replace

import numpy as np

from citeark.model.devices_and_peaks import Dtype, canonical_dtype
from citeark.model.finding.finding import Finding
from citeark.parsing.lexicon import metrics
from citeark.scoring.pairing.hardware_limits import HEADROOM, Hardware
from citeark.scoring.pairing.quantity import Quantity
from citeark.scoring.samples.arm import Arm
from citeark.scoring.samples.distributions import binomial_heads
from citeark.units import BYTES, COUNT, PERCENT, Unit, parse_unit

NEARLY_ZERO = 1e-300
"""Stands for an exact 0 where a logarithm is taken. It is shown as 0."""

Peaks = set[tuple[str, Dtype | None, float]]
"""The peaks that shares were taken of: dimension, type if stated, and value."""


class NoValue(Exception):
    """Both arms have samples, but they give no value on the claim's scale. Says why."""


@dataclass(slots=True)
class Converter:
    finding: Finding
    quantity: Quantity
    hardware: Hardware
    peaks: Peaks = field(default_factory=set)

    def comparable(self, arms: list[Arm]) -> list[Arm]:
        quantity = self.quantity
        if quantity.mode == "ratio" or quantity.nature != "plain":
            arms = self._positive(arms)
        elif quantity.bound and arms[0].exact and not arms[0].bounds:
            # A count has no noise, so one sample beyond a bound breaks it.
            extreme = arms[0].greatest if quantity.bound == "at_most" else arms[0].least
            arms = [replace(arms[0], values=np.full_like(arms[0].values, extreme))]
        if quantity.nature != "plain" and arms[0].is_timing and arms[-1].is_timing:
            per_work = quantity.nature == "rate"
            converted = [new for arm in arms if (new := arm.converted(per_work))]
            if len(converted) == len(arms):
                unlike = per_work and not arms[0].counted.converts_to(arms[-1].counted)
                if not unlike or COUNT in {arm.counted.dimension for arm in arms}:
                    return converted
                raise NoValue("the two arms count different things")
            if quantity.mode == "level":
                raise NoValue("a time and a rate convert only where the evidence gives `work`")
        if not arms[0].unit.converts_to(arms[-1].unit):
            labels = " and ".join(arm.label for arm in arms)
            raise NoValue(f"{labels} do not convert; give `work` on both arms")
        return arms

    def _positive(self, arms: list[Arm]) -> list[Arm]:
        subject, *others = arms
        none_left = subject.exact and not subject.bounds and not subject.values.any()
        if none_left and others and self.quantity.nature == "plain":
            if self.quantity.inverted:
                raise NoValue("the subject's 0 gives no factor; write the claim as N% less")
            arms = [replace(subject, values=np.full_like(subject.values, NEARLY_ZERO)), *others]
        for arm in arms:
            if not 0 < arm.least <= arm.greatest < math.inf:
                raise NoValue("a value of 0 or less gives no ratio")
        return arms

    def factor(self, subject: Arm) -> float:
        """Turns base units into the unit of the accepted range."""
        quantity = self.quantity
        if quantity.mode == "ratio":
            return 100 if quantity.unit == "%" else 1
        if quantity.of_peak:
            return 100 / self._peak(subject)
        if quantity.mode == "difference" or not quantity.unit:
            if quantity.nature == "plain" and not subject.unit.is_size:
                return self._bare_number(subject)
            raise NoValue(f"the evidence is in {subject.label}, and the words name no such unit")
        wanted = Unit(PERCENT) if quantity.unit == "%" else parse_unit(quantity.unit)
        have = {"rate": subject.counted, "time": parse_unit("s"), "plain": subject.unit}
        unnamed_work = quantity.nature == "rate" and subject.unit.is_time and not subject.work_unit
        if not unnamed_work and not have[quantity.nature].converts_to(wanted):
            raise NoValue(f"the evidence is in {subject.label}, which is no {quantity.unit}")
        return 1 / wanted.scale

    def _bare_number(self, subject: Arm) -> float:
        """Scores are written from 0 to 1 as often as from 0 to 100."""
        small, is_percent = self.quantity.may_be_fraction, subject.unit.dimension == PERCENT
        bounded = metrics.is_bounded_score(self.quantity.metric)
        if not is_percent:
            points = self.quantity.mode == "difference"
            if bounded and (subject.greatest <= 1) != (small and not points):
                raise NoValue("words and evidence may differ by 100; give the unit % or fraction")
            return 1
        if self.quantity.mode == "difference" or not small:
            return 1
        if subject.unit.scale == 1 and not bounded:
            raise NoValue("the number may be a fraction or a percentage; write it with %")
        return 0.01

    def _peak(self, subject: Arm) -> float:
        dimension = subject.counted.dimension
        if self.quantity.written_unit:  # The words say "bandwidth".
            if dimension != BYTES and (subject.unit.per_second or subject.work_unit):
                raise NoValue("a share of bandwidth needs bytes per second")
            dimension = BYTES
        elif subject.unit.per_second and dimension == COUNT:
            raise NoValue(f"a device has no peak in {subject.label}")
        worded = next(filter(None, map(canonical_dtype, self.quantity.qualifiers)), None)
        dtype = None if dimension == BYTES else subject.dtype or worded or self.finding.dtype
        peak = self.hardware.peak(dimension, dtype)
        what = dtype or ("bandwidth" if dimension == BYTES else f"{dimension}/s")
        if peak is None:
            device = self.hardware.device
            raise NoValue(f"no one {what} peak is known for {device}; add it under `peaks`")
        if 1 / subject.middle > HEADROOM * peak and not self.hardware.excess(subject):
            if dimension == BYTES:
                raise NoValue("with a warm cache, the rate is no share of the memory's bandwidth")
            raise NoValue(f"the rate is above the {what} peak; name the `dtype` that was used")
        self.peaks.add((dimension, dtype, peak))
        return peak


def at_percentile(arm: Arm, percentile: float, risk: float) -> Arm:
    """The arm with one value for each process, centred on the percentile of all its samples.

    Its bounds are order statistics, which assume nothing about the distribution; each is wrong
    with a chance of at most `risk`. Thirty samples give a p99 no upper bound at all.
    """
    if percentile in (0, 100):
        return _at_extreme(arm, is_greatest=percentile == 100)
    if not arm.single_calls:
        raise NoValue(
            f"a p{percentile:g} needs samples of single calls, and the evidence has means"
        )
    share = percentile / 100
    ordered = np.sort(arm.values)
    count = len(ordered)
    centre = float(np.quantile(ordered, share))
    # below[k]: the chance that at most k samples lie below the true percentile.
    below = binomial_heads(count, share)
    low, high = int(np.sum(below <= risk)) - 1, int(np.sum(below < 1 - risk))
    quantiles = np.array([np.quantile(arm.values[part], share) for part in arm.segments()])
    moved = 1.0
    if quantiles.min() > 0:  # Bytes and counts may be 0, which has no logarithm.
        quantiles *= centre / np.exp(np.log(quantiles).mean())
        moved = float(np.median(quantiles)) / centre
    return replace(
        arm,
        counts=(1,) * len(quantiles),
        values=quantiles,
        rounds=None,
        exact=True,
        from_samples=True,
        bounds=(
            float(ordered[low]) * moved if low >= 0 else 0.0,
            float(ordered[high]) * moved if high < count else math.inf,
        ),
    )


def _at_extreme(arm: Arm, is_greatest: bool) -> Arm:
    """ "Never" is about each sample that was taken, so the one at the end decides it."""
    if not arm.single_calls and not arm.per_work:  # A rate is a mean in any case.
        raise NoValue("the words are about every call, and the evidence has means of many calls")
    if len(arm.values) == 1 and not arm.exact:
        if arm.unit.is_time and not arm.per_work:
            raise NoValue("the words are about every call, and the evidence has one value")
        return arm
    if arm.stated:
        return arm
    extreme = arm.greatest if is_greatest else arm.least
    shift = extreme - arm.middle
    return replace(
        arm,
        counts=(1,) * len(arm.counts),
        values=np.full(len(arm.counts), extreme),
        rounds=None,
        exact=True,
        from_samples=True,
        bounds=arm.bounds and (arm.bounds[0] + shift, arm.bounds[1] + shift),
    )
