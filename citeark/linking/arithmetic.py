"""The value that cells give on the scale of a statement's words."""

import math
import re
import statistics
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, NamedTuple

from citeark.linking.cells import Cell, Quantity, Results, quantities_in, quantity_of_unit
from citeark.linking.statements import Statement
from citeark.model.evidence.measurement import check_unit
from citeark.model.finding.claim import RELATIVE, Claim
from citeark.parsing.lexicon import metrics
from citeark.parsing.predicate import Predicate
from citeark.scoring.hypothesis.effect_scale import Scale, scale_of
from citeark.units import parse_unit

Pair = tuple[Cell, Cell | None]
Better = Literal["higher", "lower"]
Statistic = Literal["value", "mean", "geomean", "median", "max", "min"]
Operation = Literal["printed", "factor", "percentage", "ratio", "difference"]
"""A `factor` or a `percentage` is a comparison that one cell prints; the rest take two."""

REDUCE: dict[Statistic, Callable[[Sequence[float]], float]] = {
    "value": min,
    "mean": statistics.fmean,
    "geomean": lambda values: statistics.geometric_mean(values) if min(values) > 0 else math.nan,
    "median": statistics.median,
    "max": max,
    "min": min,
}
_MULTIPLES = {"k": 1e3, "thousand": 1e3, "m": 1e6, "million": 1e6, "g": 1e9, "billion": 1e9}
_AS_PRINTED = "as printed"
"""The unit of a time whose table states none."""
_IS_A_COST = re.compile(r"(?i)↓|slow|overhead")
_IS_TIMED = re.compile(r"(?i)fast|slow|speed|time\b|latenc|throughput|accelerat|overhead")
_COMPRESSES = re.compile(r"(?i:compr\w*\.? (?:ratio|factor))")
_IS_A_MERIT = re.compile(rf"(?i)↑|speed|{_COMPRESSES.pattern}|\bacc|pass@")


class Amount(NamedTuple):
    value: float
    error: float
    """From the rounding of the cells."""


@dataclass(frozen=True, slots=True)
class Measure:
    """How cells become a value of the statement, and what the scorer is to call them."""

    operation: Operation
    metric: str
    unit: str
    better: Better | None = None
    is_assumed: bool = False
    """Its unit or its good direction is not stated."""
    factor: float = 1
    """From the cells' unit to that of the words."""
    rescales: bool = False
    """The scorer cannot convert the cells' unit, and gets them in that of the words."""
    is_subject_first: bool = True
    """Over the line, or before the minus."""
    falls: bool = False
    inverts: bool = False
    """The printed factor is the inverse of what the words give."""

    def on_scale(self, pair: Pair) -> Amount:
        """As a factor, where the words give a change."""
        first, second = pair if self.is_subject_first or not pair[1] else (pair[1], pair[0])
        assert first
        value, error = first.number, first.source.rounding
        if self.operation == "percentage":
            return Amount(1 + (-1 if self.falls else 1) * abs(value) / 100, error / 100)
        if self.inverts:
            return Amount(1 / value, error / value**2)
        if not second:
            return Amount(value * self.factor, error * self.factor)
        if self.operation == "difference":
            return Amount(value - second.number, error + second.source.rounding)
        ratio = value / second.number
        return Amount(ratio, ratio * (error / value + second.source.rounding / second.number))

    def as_worded(self, amount: Amount, words: Predicate) -> Amount:
        value, error = amount
        if self.operation in ("printed", "difference") or words.kind == "ratio":
            return amount
        if words.kind == "share":
            return Amount(100 * value, 100 * error)
        return Amount(100 * (1 - value if self.falls else value - 1), 100 * error)

    def result(self, amounts: Sequence[Amount], statistic: Statistic, words: Predicate) -> Amount:
        """The "max" of a reduction is its smallest factor."""
        if amounts[1:] and statistic in ("max", "min"):
            worded = [self.as_worded(amount, words) for amount in amounts]
            return max(worded) if statistic == "max" else min(worded)
        value = (
            REDUCE[statistic]([item.value for item in amounts]) if amounts[1:] else amounts[0][0]
        )
        error = sum(item.error for item in amounts) / len(amounts)
        return self.as_worded(Amount(value, error), words)


def claim_of(statement: Statement, in_points: bool = False) -> Claim | None:
    """With arms that stand for any. `in_points` reads its % as percentage points."""
    if not (mention := statement.mention):
        return None
    says, pick = (
        text and (re.sub(" ?%", " points", text) if in_points else text)
        for text in (mention.says, mention.pick)
    )
    compares = statement.words.needs_baseline or statement.words.kind == "share"
    for baseline in ([{"arm": 1}] if compares else []) + [None]:
        try:
            given = {"id": "-", "says": says, "predicate": pick, "baseline": baseline}
            claim = Claim.model_validate(given | {"subject": {"arm": 0}})
        except ValueError:
            continue
        is_same = (claim.parsed.low, claim.parsed.high) == (
            statement.words.low,
            statement.words.high,
        )
        return claim if is_same and (claim.parsed.kind == "points" or not in_points) else None
    return None


def printed_measures(words: Predicate, results: Results, cell: Cell) -> Iterator[Measure]:
    """For words that give a cell's own number. There is none if their units rule that out."""
    said = words.unit or {"share": "%", "ratio": "×", "points": "points"}.get(words.kind)
    ours, theirs = parse_unit(said or ""), parse_unit(cell.unit or "")
    factor, unit = 1.0, cell.unit or said or ""
    if said and cell.unit and ours.converts_to(theirs):
        factor = theirs.scale / ours.scale
    elif words.unit and (multiple := _multiple(words.unit, cell.unit or "")):
        metric, unit = _metric(results, cell, words.unit)
        yield Measure("printed", metric, unit, _better(results, cell), True, multiple, True)
        return
    elif said:
        wanted = quantity_of_unit(said)
        if (cell.unit and theirs.known) or (wanted and cell.quantity not in (None, wanted)):
            return
        if said == "%" and (cell.quantity in ("time", "rate", "size") or cell.number > 100):
            return
        unit = said
    metric, unit = _metric(results, cell, unit)
    is_assumed = said not in (None, "%") and not cell.unit and cell.quantity != "ratio"
    better = _better(results, cell)
    yield Measure("printed", metric, unit, better, is_assumed, factor)


def _multiple(said: str, unit: str) -> float | None:
    """For a count under "(M)", and for a rate of things that the words call otherwise: "requests
    per second" may be "k Txns/s"."""
    first, _, rest = unit.partition(" ")
    times = _MULTIPLES.get(first.lower().removesuffix("s"))
    ours, theirs = parse_unit(said), parse_unit(rest if times else unit)
    if times and not rest:
        return None if quantity_of_unit(said) in ("time", "size") else times
    are_counts = all(x.per_second and x.dimension not in ("bytes", "flop") for x in (ours, theirs))
    return (times or 1) * theirs.scale / ours.scale if are_counts else None


def relative_measures(claim: Claim, results: Results, cell: Cell) -> Iterator[Measure]:
    """For a comparison that one cell may print, as a speedup or an overhead."""
    words = claim.parsed
    is_factor = cell.quantity == "ratio" or (results.is_relative(cell) and cell.unit in (None, "×"))
    is_percentage = cell.unit == "%" and cell.quantity != "score"
    if words.kind == "share" and words.needs_baseline and (is_factor or is_percentage):
        yield Measure("factor", RELATIVE, "×", "higher", True, 0.01 if is_percentage else 1)
    if words.kind not in ("ratio", "percent_change") or not (is_factor or is_percentage):
        return
    if is_percentage and words.kind == "ratio":
        return
    if words.kind != "ratio" and _COMPRESSES.search(" ".join(results.metric_of(cell))):
        return  # A compression factor of 4 is no gain of 300%.
    better: Better = "lower" if words.direction in ("lower", "slower") else "higher"
    better = _better(results, cell) or better if words.direction == "higher" else better
    scale = _scale(claim.says, claim.predicate, RELATIVE, "×", better)
    stated = {"is_subject_first": not scale.inverted, "falls": scale.falls}
    if scale.error or (cell.number < 0 and words.direction in ("higher", "slower")):
        return
    if is_percentage:
        yield Measure("percentage", RELATIVE, "×", better, **stated)
        return
    yield Measure("factor", RELATIVE, "×", better, cell.quantity != "ratio", **stated)
    if cell.quantity != "ratio":
        yield Measure("factor", RELATIVE, "×", better, True, inverts=True, **stated)


def compared_measures(claim: Claim, results: Results, cell: Cell) -> Iterator[Measure]:
    """For two cells. Where nothing says which way is good, there is one for each way."""
    is_score = cell.unit in (None, "%") and cell.quantity in (None, "score") and cell.number <= 100
    if claim.parsed.kind == "points" and (not is_score or "$" in "".join(cell.labels)):
        return
    metric, unit = _metric(results, cell, cell.unit or "")
    known, parsed = _better(results, cell), parse_unit(unit)
    plain = ("higher", "lower", *[None] * (claim.parsed.kind == "share"))
    is_needed = claim.parsed.direction not in plain
    ways: list[Better | None] = [known] if known or not is_needed else ["higher", "lower"]
    for better in ways:
        scale = _scale(claim.says, claim.predicate, metric, unit, better)
        if not scale.error:
            is_converted = scale.nature != "plain" and parsed.per_second != (scale.nature == "rate")
            yield Measure(
                "difference" if scale.mode == "difference" else "ratio",
                *(metric, unit, better, len(ways) > 1),
                is_subject_first=scale.inverted == is_converted,
                falls=scale.falls,
            )


@lru_cache(maxsize=1 << 12)
def _scale(says: str, pick: str | None, metric: str, unit: str, better: Better | None) -> Scale:
    claim = Claim(
        id="-", says=says, predicate=pick, baseline={"arm": 1}, metric=metric, better=better
    )
    return scale_of(claim, metric, parse_unit(unit))


def _metric(results: Results, cell: Cell, unit: str) -> tuple[str, str]:
    """A name and a unit that evidence admits."""
    parsed = parse_unit(unit)
    if parsed.is_timing:
        return metrics.TIME if parsed.is_time else metrics.THROUGHPUT, unit
    if cell.quantity == "time" and not parsed.is_size:
        return "runtime", unit if parsed.known else "cycles" if "cyc" in unit else _AS_PRINTED
    name = " ".join(re.sub(r"\(.*?\)", "", " ".join(results.metric_of(cell))).lower().split())
    try:
        limits = check_unit(name, unit or name)
    except ValueError:
        name = ""
    else:
        name = name if limits.low <= cell.number <= limits.high else ""
    name = name if name and not metrics.canonical_metric(name)[1] else "value"
    return metrics.MEMORY if parsed.is_size and name == "value" else name, unit or "value"


def _better(results: Results, cell: Cell) -> Better | None:
    text = " ".join(results.axes[0].in_full[label] for label in results.metric_of(cell))
    text = text or results.source.caption * (cell.quantity == "score")
    if cell.quantity in ("time", "size", "count") or _IS_A_COST.search(text):
        return "lower"
    if cell.quantity == "rate" or _IS_A_MERIT.search(text):
        return "higher"
    is_high = metrics.higher_is_better(text) if cell.quantity == "score" else None
    return None if is_high is None else "higher" if is_high else "lower"


def may_measure(statement: Statement, cell: Cell) -> bool | None:
    """Whether the words are about the cell's kind of quantity. None if either does not say."""
    said, is_vague = quantity_said(statement)
    theirs = cell.compared if cell.quantity == "ratio" else cell.quantity
    if cell.quantity == "ratio" and not said:
        return statement.words.kind == "ratio" or None
    if not theirs or not said:
        return None
    is_same = said == theirs or {said, theirs} in ({"time", "rate"}, {"size", "count"})
    return None if is_vague and theirs == "score" else is_same


@lru_cache(maxsize=1 << 10)
def quantity_said(statement: Statement) -> tuple[Quantity | None, bool]:
    """With whether that is only read into "outperforms", "improves" or "performance"."""
    words = statement.words
    said = quantity_of_unit(words.unit) or next(iter(quantities_in(words.metric or "")), None)
    is_timed = words.unit or _IS_TIMED.search(words.text)
    is_vague = bool(re.search(r"(?i)perform|improv", words.text)) or said == "time"
    if said == "time" and not is_timed and words.kind in ("absolute", "share"):
        said = None
    is_vague &= not is_timed
    return None if said == "ratio" else said, is_vague
