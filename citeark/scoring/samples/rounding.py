"""How far a figure may be off for want of digits, or of the samples behind it."""

import math
from collections.abc import Sequence

from citeark.model.evidence.measurement import TRUNCATED, Measurement
from citeark.scoring.samples.summary_statistics import reach_of
from citeark.units import parse_unit


def is_blurred(row: Measurement) -> bool:
    return bool(row.rounding or _is_truncated(row) or (row.summary and any(reach_of(row.summary))))


def _is_truncated(row: Measurement) -> bool:
    return TRUNCATED in (row.flags or ())


def bounds_of(rows: Sequence[Measurement], by_digits: bool) -> tuple[float, float]:
    """The middle value moved to either end of its rounding, and of a summary's reach."""
    ends: list[tuple[float, float]] = []
    for row in rows:
        unit = parse_unit(row.unit or "")
        down, up = reach_of(row.summary) if row.summary else (0, 0)
        up += _is_truncated(row)
        for sample in [row.summary.centre] if row.summary else row.samples or ():
            half = half_digit(sample) if row.rounding is None and by_digits else row.rounding or 0
            low, high = (sample - half - down) * unit.scale, (sample + half + up) * unit.scale
            if unit.per_second:
                low, high = 1 / high if high > 0 else math.inf, 1 / low if low > 0 else math.inf
            ends.append((low, high))
    lows, highs = (sorted(end) for end in zip(*ends, strict=True))
    return lows[(len(ends) - 1) // 2], highs[len(ends) // 2]


def half_digit(sample: float) -> float:
    """For evidence built in memory. A file's reader goes by the digits as written."""
    digits, _, exponent = repr(sample).removesuffix(".0").partition("e")
    return float(10.0 ** (int(exponent or 0) - len(digits.partition(".")[2])) / 2)
