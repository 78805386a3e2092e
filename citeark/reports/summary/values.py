"""A claim's values as its words give them: "76% less", where scoring has the factor 0.24."""

from dataclasses import replace

from citeark.model.verdicts import ClaimVerdict, End, Interval, Pair, ReadingResult
from citeark.reports.summary.formatting import number, span, with_unit

_OPPOSITES = {"less": "more", "more": "less", "faster": "less speed", "slower": "less time"}
_MIRRORED = {"below": "above", "above": "below"}


def _in_percent(entry: ClaimVerdict, value: float) -> float:
    return round(100 * (1 - value if entry.percent == "less" else value - 1), 8)


def worded_interval(entry: ClaimVerdict, interval: Interval) -> Interval:
    if not entry.percent:
        return interval
    low, high = (None if end is None else _in_percent(entry, end) for end in interval)
    return (high, low) if entry.percent == "less" else (low, high)


def as_worded(entry: ClaimVerdict) -> ClaimVerdict:
    """For tables and plots. A figure's values stay on the scale that it prints."""
    if not entry.percent or (entry.figure and entry.predicate.kind != "percent_change"):
        return entry

    def numbers(one: Pair | ReadingResult | End) -> dict[str, object]:
        return {
            "value": None if one.value is None else _in_percent(entry, one.value),
            "interval": one.interval and worded_interval(entry, one.interval),
        }

    def pair(one: Pair) -> Pair:
        side = _MIRRORED.get(one.position) if entry.percent == "less" else None
        return replace(one, **numbers(one), position=side or one.position)  # type: ignore[arg-type]

    def reading(one: ReadingResult) -> ReadingResult:
        ends = [end and end.model_copy(update=numbers(end)) for end in (one.low, one.high)]
        low, high = reversed(ends) if entry.percent == "less" else ends
        return one.model_copy(update=numbers(one) | {"low": low, "high": high})

    mean = entry.geomean
    return entry.model_copy(
        update={
            "percent": None,
            "unit": f"% {entry.percent}",
            "scale": entry.scale.replace("÷", "against"),
            "band": worded_interval(entry, entry.band),
            "pairs": list(map(pair, entry.pairs)),
            "readings": {name: reading(one) for name, one in entry.readings.items()},
            "geomean": mean and mean.model_copy(update={"value": _in_percent(entry, mean.value)}),
        }
    )


def show_band(entry: ClaimVerdict) -> str:
    low, high = band = worded_interval(entry, entry.band)
    unit = f"% {entry.percent}" if entry.percent else entry.unit
    if low is not None and low == high:
        return f"exactly {with_unit(f'{low:g}', unit)}"
    text = span(band, unit)
    return text.replace("≤", "<").replace("≥", ">") if entry.predicate.strict else text


def _parts(entry: ClaimVerdict, value: float) -> tuple[str, str]:
    """The number and its unit. A change that goes the other way gets the other word."""
    if not entry.percent:
        return number(value), entry.unit
    change = _in_percent(entry, value)
    word = entry.percent if change >= 0 else _OPPOSITES[entry.percent]
    edges = (*worded_interval(entry, entry.band), 100)
    is_close = any(edge is not None and 0 < abs(change - edge) < 0.5 for edge in edges)
    return number(abs(change), 3 if is_close else 2), f"% {word}"


def show_amount(entry: ClaimVerdict, value: float) -> str:
    return with_unit(*_parts(entry, value))


def show_range(entry: ClaimVerdict, low: float, high: float) -> str:
    ends = (high, low) if entry.percent == "less" else (low, high)
    (first, unit), (last, other) = (_parts(entry, end) for end in ends)
    if unit != other:
        return f"{with_unit(first, unit)} to {with_unit(last, other)}"
    if entry.percent and unit != f"% {entry.percent}":
        first, last = last, first
    return with_unit((" to " if low < 0 else "–").join(dict.fromkeys((first, last))), unit)
