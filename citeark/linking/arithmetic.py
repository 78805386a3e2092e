"""The value that cells give on the scale of a statement's words."""

import math
import re
import statistics
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from citeark.linking.cells import Cell
from citeark.linking.statements import Statement
from citeark.model.finding.claim import Claim
from citeark.parsing.predicate import Predicate

Pair = tuple[Cell, Cell | None]
Better = Literal["higher", "lower"]
Statistic = Literal["value", "mean", "geomean", "median", "max", "min"]
Average = Literal["mean", "geomean", "totals"]
"""Of ratios. That of `totals` is the ratio of the two sides' means."""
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
        value, error = first.number, first.rounding
        if self.operation == "percentage":
            return Amount(1 + (-1 if self.falls else 1) * abs(value) / 100, error / 100)
        if self.inverts:
            return Amount(1 / value, error / value**2)
        if not second:
            return Amount(value * self.factor, error * self.factor)
        if self.operation == "difference":
            error += second.rounding
            return Amount((value - second.number) * self.factor, error * self.factor)
        ratio = value / second.number
        return Amount(ratio, ratio * (error / value + second.rounding / second.number))

    def averaged(self, pairs: Sequence[Pair], average: Average) -> Amount:
        """Of ratios, on their scale."""
        amounts = list(map(self.on_scale, pairs))
        error = statistics.fmean(amount.error for amount in amounts)
        if average != "totals":
            return Amount(REDUCE[average]([amount.value for amount in amounts]), error)
        (over, more), (under, less) = self.means(pairs)
        return Amount(over / under, over / under * (more / over + less / under))

    def means(self, pairs: Sequence[Pair]) -> list[Amount]:
        """Of the cells over the line, and of those under it."""
        sides = list(zip(*pairs, strict=True))[:: 1 if self.is_subject_first else -1]
        amounts = ([(x.number, x.rounding) for x in side if x] for side in sides)
        return [Amount(*map(statistics.fmean, zip(*side, strict=True))) for side in amounts]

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
