"""The values that a written number stands for, and how far an interval is from them."""

import math
from typing import NamedTuple

from citeark.model.verdicts import Outcome
from citeark.parsing.predicate import Predicate
from citeark.units import parse_unit

RISK = 0.05
"""Of a two-sided interval: each end is wrong in at most half as many cases."""
PLAIN_TOLERANCE = 0.05
HEDGED_TOLERANCE = 0.10
_EPSILON = 1e-9
"""An exact 2 that went through a logarithm must still count as "at least 2"."""


class Margin(NamedTuple):
    """How far the accepted range would have to widen, as a share of the written number.

    From `holds_from` on, the interval is inside it; up to `fails_below`, wholly outside.
    """

    holds_from: float
    fails_below: float

    @property
    def outcome(self) -> Outcome:
        if self.holds_from <= 0:
            return "holds"
        return "fails" if self.fails_below > 0 else "open"

    def holding_as(self, other: "Margin") -> "Margin":
        """It holds where the other does, and still fails only where it did."""
        return Margin(other.holds_from, self.fails_below)


class Edge(NamedTuple):
    written: float
    slack: float
    """Added to `written`: negative at a lower edge, infinite at an open one."""

    @property
    def limit(self) -> float:
        return self.written + self.slack


class Band(NamedTuple):
    low: Edge
    high: Edge
    strict: bool = False
    of_inverse: bool = False
    """The edges bound the inverse of the values."""

    def margin(self, low: float, high: float) -> Margin:
        if self.of_inverse:
            low, high = 1 / high, 1 / low if low > 0 else math.inf
        holds = fails = -math.inf
        written, slack = self.low
        if (edge := written + slack) > -math.inf:
            unit = abs(written) or 1
            holds, fails = (edge - low) / unit, (edge - high) / unit
        written, slack = self.high
        if (edge := written + slack) < math.inf:
            unit = abs(written) or 1
            holds, fails = max(holds, (high - edge) / unit), max(fails, (low - edge) / unit)
        nudge = _EPSILON if self.strict else -_EPSILON
        return Margin(holds + nudge, fails + nudge)

    def is_exceeded_by(self, outside: float) -> bool:
        """Whether a value that is outside the accepted range is above it."""
        return (
            abs(outside - self.high.limit) < abs(outside - self.low.limit)
            or outside > self.high.limit
        )

    @property
    def is_one_sided(self) -> bool:
        return math.isinf(self.low.slack) or math.isinf(self.high.slack)

    def is_open(self, high: bool) -> bool:
        return math.isinf((self.high if high != self.of_inverse else self.low).slack)

    def opened(self, high: bool) -> "Band":
        """With no limit on high values, or on low ones."""
        if high != self.of_inverse:
            return Band(self.low, Edge(self.high.written, math.inf), *self[2:])
        return Band(Edge(self.low.written, -math.inf), self.high, *self[2:])

    def reciprocal(self) -> "Band":
        return self._replace(of_inverse=not self.of_inverse)

    def times(self, factor: float) -> "Band":
        low, high = (Edge(e.written * factor, e.slack * factor) for e in (self.low, self.high))
        return self._replace(low=low, high=high)

    def without_slack(self) -> "Band":
        low, high = (e if math.isinf(e.slack) else Edge(e.written, 0.0) for e in self[:2])
        return self._replace(low=low, high=high)


ANYTHING = Band(Edge(1, -math.inf), Edge(1, math.inf))


class Target(NamedTuple):
    """The accepted range of a claim, and those of its least and its greatest number alone."""

    band: Band
    least: Band
    greatest: Band

    def opened(self, high: bool) -> "Target":
        return Target(self.band.opened(high), self.least.opened(high), self.greatest.opened(high))

    def reciprocal(self) -> "Target":
        return Target(self.band.reciprocal(), self.greatest.reciprocal(), self.least.reciprocal())

    def times(self, factor: float) -> "Target":
        return Target(*(band.times(factor) for band in self))

    def without_slack(self) -> "Target":
        return Target(*(band.without_slack() for band in self))


def target_of(
    words: Predicate,
    tolerance: float | None,
    *,
    falls: bool,
    gain: bool | None,
    top: float | None = None,
) -> Target:
    """The accepted ranges of a predicate.

    `falls`: a larger effect is a smaller value, as in "40% less". `gain`: the effect is a good
    one; None if nobody can tell, and then "up to" is open at neither end. `top`: the best that an
    accuracy or its like can be.
    """
    weak, strong = (
        _around(words, number, step, tolerance, falls, top)
        for number, step in zip((words.low, words.high), words.steps, strict=True)
    )
    least, greatest = (strong, weak) if falls and words.kind == "percent_change" else (weak, strong)
    low, high = least.low, greatest.high
    reaches = words.form == "at_least" or (words.form == "up_to" and gain is True)
    stays = words.form == "at_most" or (words.form == "up_to" and gain is False)
    if reaches or stays:
        room = math.inf
        if words.narrow:  # "Just over 2x" ends where "around 2x" does.
            near = words.model_copy(update={"form": "approx", "hedged": True})
            room = _around(near, words.high, words.steps[1], tolerance, falls, top).high.slack
        if reaches != falls:
            high = Edge(high.written, room)
        else:
            low = Edge(low.written, -room)
    return Target(Band(low, high, words.strict), least, greatest)


def _around(
    words: Predicate,
    number: float,
    step: float,
    tolerance: float | None,
    falls: bool,
    top: float | None,
) -> Band:
    if words.kind == "percent_change":
        number, step = 1 + (-number if falls else number) / 100, step / 100
    if top or words.kind == "share":
        distance = min(abs(number), abs((top or 100) - number))
    else:
        distance = abs(number - (words.kind in ("ratio", "percent_change")))
    share = HEDGED_TOLERANCE if words.hedged else PLAIN_TOLERANCE
    relative = share * (distance if top else abs(number))
    if other := words.before:  # With two ends, no effect is where they meet.
        scale = parse_unit(other.unit or "").scale / parse_unit(words.unit or "").scale
        distance = min(distance, *(abs(number - end * scale) for end in (other.low, other.high)))
    if tolerance is not None:
        half = tolerance * abs(number)
    elif words.is_bound:
        half = 0.0
    elif distance:
        half = min(max(relative, step / 2), distance / 4)
    else:
        # "1.0x" claims that there is no effect, so there is no distance to keep from it.
        half = relative or step / 2
    return Band(Edge(number, -half), Edge(number, half))
