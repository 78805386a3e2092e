"""The linear or log scale that some ticks make, if they leave no doubt of it."""

import math
from dataclasses import dataclass, replace
from itertools import pairwise
from statistics import linear_regression
from typing import NamedTuple

from citeark.documents.plots.drawing import Label, X
from citeark.documents.plots.ticks import Number, number_in, on_one_scale

_ROUNDING = 0.12
"""How far, in points, a program's rounding may move a tick or a point."""


class Tick(NamedTuple):
    label: Label
    name: str
    position: float
    is_marked: bool
    """Whether a tick mark or a grid line gave the position, and not just the text."""


@dataclass(frozen=True)
class Scale:
    slope: float
    intercept: float
    is_log: bool
    error: float
    """Of a position, in points."""
    unit: str | None
    factor: float = 1
    is_of_labels: bool = False
    """The plot has no axis, and only the numbers that its bars carry count."""

    def at(self, position: float) -> float:
        value = self.slope * position + self.intercept
        return self.factor * (10 ** min(value, 300) if self.is_log else value)

    def uncertainty(self, position: float, more: float = 0) -> float:
        return abs(self.at(position + self.error + more) - self.at(position))


def unevenness(positions: list[float]) -> float:
    steps = [b - a for a, b in pairwise(sorted(positions))]
    return max(steps, default=0) - min(steps, default=0)


def scale_of(ticks: tuple[Tick, ...], marks: list[float]) -> Scale | None:
    """Values must rise along the axis: where they fall, a minus sign may have been lost."""
    numbers = [number for tick in ticks if (number := number_in(tick.label.text))]
    if len(ticks) == 1:
        return _one_decade(ticks[0], numbers[0], marks)
    positions = [tick.position for tick in ticks]
    unsure = 0 if ticks[0].is_marked else 0.2 * ticks[0].label.size
    step, fits = positions[1] - positions[0], []
    for thousand in (1000, 1024):
        values, unit = on_one_scale(numbers, thousand) or ([], None)
        if not values or any(a >= b for run in (values, positions) for a, b in pairwise(run)):
            return None
        is_even = len(ticks) > 3 and unevenness(positions) < max(_ROUNDING, 0.06 * step)
        if is_even and values == [number.value for number in numbers]:
            values = _unrounded(values, min(number.rounding for number in numbers))
        for is_log in (False, True) if values[0] > 0 else (False,):
            heights = [math.log10(value) for value in values] if is_log else values
            slope, intercept = linear_regression(positions, heights)
            misfit = max(
                abs((height - intercept) / slope - position)
                for height, position in zip(heights, positions, strict=True)
            )
            allowed = max(0.003 * (positions[-1] - positions[0]), 2 * _ROUNDING) + unsure / 2
            if len(ticks) > 3 and unevenness(heights) < 1e-6 * (heights[1] - heights[0]):
                # Office moves even steps to whole pixels.
                allowed = max(allowed, min(0.6, 0.06 * step))
            if misfit < allowed:
                error = _ROUNDING + 2 * misfit + unsure * (0.25 if _is_centred(ticks[0]) else 1)
                fits.append(Scale(slope, intercept, is_log, error, unit))
    if len({fit.is_log for fit in fits}) == 2:
        fits = _told_apart(fits, ticks, marks)
    return min(fits, key=lambda fit: round(fit.error, 1), default=None)


def _is_centred(tick: Tick) -> bool:
    """Programs know the width of a text well, but differ on where the middle of its height is."""
    label = tick.label
    return tick.position == label.box.middle(X) and not (label.angle or label.is_outlined)


def falling_scale_of(ticks: tuple[Tick, ...]) -> Scale | None:
    """Good only for naming a place like the ticks beside it, which may have lost a minus sign."""
    if len(ticks) < 3 or not all(number_in(tick.label.text) for tick in ticks):
        return None
    scale = scale_of(tuple(t._replace(position=-t.position) for t in reversed(ticks)), [])
    return replace(scale, slope=-scale.slope) if scale else None


def with_last_at(ticks: tuple[Tick, ...], end: float) -> tuple[Tick, ...]:
    """Authors move the label at the end of an axis inwards, so that it does not stick out."""
    *others, last = ticks
    is_at_end = len(others) > 3 and last.label.box.spans(X, end, 0.5 * last.label.size)
    return (*others, last._replace(position=end)) if is_at_end else ticks


def are_confirmed(ticks: tuple[Tick, ...]) -> bool:
    """Any two numbers make a scale, so an outlined digit that was mistaken would not show."""
    values = [number.value for tick in ticks if (number := number_in(tick.label.text))]
    if len(values) > 2 or not any(tick.label.is_outlined for tick in ticks):
        return True
    is_decade = len(values) == 2 and values[0] > 0 and math.isclose(values[1], 10 * values[0])
    return is_decade and round(math.log10(values[0]), 9).is_integer()


def _unrounded(values: list[float], rounding: float) -> list[float]:
    """A format may print steps of 2.5 as 80, 82, 85, 88, 90."""
    step = round((values[-1] - values[0]) / (len(values) - 1) / rounding) * rounding
    for start in (values[0], values[0] - rounding, values[0] + rounding):
        exact = [start + index * step for index in range(len(values))]
        misfit = max(abs(a - b) for a, b in zip(exact, values, strict=True))
        if step > 4.9 * rounding and misfit < 1.001 * rounding:
            return exact
    return values


def _told_apart(fits: list[Scale], ticks: tuple[Tick, ...], marks: list[float]) -> list[Scale]:
    """A linear and a log scale both fit two ticks, or ticks that are close in value."""
    if len(ticks) > 2:
        best = min(fits, key=lambda fit: fit.error)
        return [replace(best, error=max(fit.error for fit in fits))]
    between = [mark for mark in marks if ticks[0].position <= mark <= ticks[1].position]
    if len(between) > 3:
        is_log = unevenness(between) > 4 * _ROUNDING
    elif all("^" in tick.label.text for tick in ticks):
        is_log = True
    elif _are_steps_from_zero(ticks):
        is_log = False
    else:
        return []
    return [fit for fit in fits if fit.is_log == is_log]


def _are_steps_from_zero(ticks: tuple[Tick, ...]) -> bool:
    """Such as 600 and 700, but not 4 and 8, which a log axis may have."""
    numbers = [number for tick in ticks if (number := number_in(tick.label.text))]
    (low, high), _ = on_one_scale(numbers, 1000) or ((1, 2), None)
    steps = low / (high - low)
    is_doubling = high == 2 * low and math.log2(numbers[0].value).is_integer()
    return abs(steps - round(steps)) < 1e-6 and not is_doubling


def _one_decade(tick: Tick, number: Number, marks: list[float]) -> Scale | None:
    """A log axis of under two decades has one label, and marks at 2, 3, … 9 times a power of 10."""
    if not tick.is_marked or not tick.name.startswith("10^") or len(marks) < 6:
        return None
    steps = [math.log10(digit) + power for power in (-1, 0) for digit in range(1, 10)]
    heights = [steps[i] for i in range(9 - marks.index(tick.position), len(steps)) if i >= 0]
    if len(heights) < len(marks):
        return None
    slope, intercept = linear_regression(marks, heights[: len(marks)])
    misfit = max(abs((h - intercept) / slope - at) for h, at in zip(heights, marks, strict=False))
    scale = Scale(slope, intercept + math.log10(number.value), True, _ROUNDING + 2 * misfit, None)
    return scale if misfit < _ROUNDING else None


def scale_of_labels(ends: list[float], numbers: list[Number]) -> Scale | None:
    """From the numbers at the ends of bars, which must be in line with the bars' lengths."""
    values, unit = on_one_scale(numbers, 1000) or ([], None)
    if len(set(values)) < 3 or max(ends) - min(ends) < 5:
        return None
    slope, intercept = linear_regression(ends, values)
    if slope <= 0:
        return None
    misfit = max(abs((v - intercept) / slope - end) for v, end in zip(values, ends, strict=True))
    scale = Scale(slope, intercept, False, _ROUNDING + misfit, unit, is_of_labels=True)
    return scale if misfit < 0.02 * (max(ends) - min(ends)) + _ROUNDING else None
