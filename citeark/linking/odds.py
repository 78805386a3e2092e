"""How well a number fits some cells, and how likely that is by chance."""

import math
import re
from collections.abc import Iterable
from typing import NamedTuple

from citeark.linking import closeness
from citeark.linking.arithmetic import Amount
from citeark.linking.candidates import Candidate
from citeark.linking.cues import BESIDE_A_SUMMARY, weight_of
from citeark.linking.references import REFERS_TO_IT, Tie
from citeark.parsing.predicate import Predicate
from citeark.scoring.hypothesis.tolerance import HEDGED_TOLERANCE, PLAIN_TOLERANCE

LEAST_ODDS, _OF_A_HEADLINE, _UNGUESSED = 25, 7, 4
BEYOND_DOUBT = 50
"""For one that may tell which cells the numbers beside it are from."""
_AS_SAID = frozenset({"baseline: the strongest, as said", "up to: every baseline"})
"""Choices that are too open for a verdict against a paper, but that its words ask for."""
_OF_A_RIVAL = "own against another"
_PRECISE = 3
"""A number of that many digits is not meant roughly."""
_VAGUE = 0.2
"""A value whose error is that share of `spread_of` tells nothing by fitting."""
_OF_AN_AXIS = 0.5
"""A value that is read off an axis is mostly far nearer than its stated uncertainty."""
_TELLS_CHECKABLE = re.compile(
    r"^(?:tie|links|leads|table|quantity|a headline)|guesses$|^in its (?:body|summary)$"
)
_WITHIN_ERROR = "within the cells' error"
_FAR = 0.31
"""No fit of any kind is further off."""
_OF_PRINTED = 0.4
"""Authors often work a comparison out from the rounded cells, as we do."""
_SHORT_OF_A_BOUND = 0.025
"""Cells that miss it by more do not fit, however uncertain they are."""
OF_NO_CELLS = 0.001
"""The weight of a statement's being about none of its candidates."""
_NEGLIGIBLE_ODDS = 0.04


class Fit(NamedTuple):
    cues: tuple[str, ...]
    chance: float
    """In proportion to how often cells that the words are not about fit as well."""


def fit_of(words: Predicate, candidate: Candidate) -> Fit | None:
    """None if the number does not fit. `words` are the statement's, or have a decoy's number."""
    number, (value, error) = words.high, candidate.values[-1]
    if abs(value - number) > _FAR * abs(number) + words.steps[1] + error:
        return None
    cues, chance, is_printed = [], 1.0, _is_printed(candidate)
    for number, step, amount in closeness.written(words, candidate.values):
        error = amount.error * (1 if candidate.pool.pairs[0][0].source.printed else _OF_AN_AXIS)
        how, width = _how_close(words, number, step, amount._replace(error=error))
        if how == "rounded" and candidate.subjects[0].source.printed:
            error *= _OF_PRINTED
        spread = spread_of(words, number, step)
        is_another = how == _WITHIN_ERROR and math.isclose(2 * error, step)
        if not how or error > _VAGUE * spread + step / 2 or (is_printed and is_another):
            return None
        digits = min(digits_of(number, step), _PRECISE)
        cues += [f"fit: {how}", f"fit: {how}, to {digits} digits"]
        cues += [f"fit: {how}, to a plot"] * (not candidate.pool.pairs[0][0].source.printed)
        chance *= min((width + error) / spread, 1)
    cues += ["fit: of a range"] * (words.form == "range")
    cues += ["fit: to one printed cell"] * is_printed
    cues += [f"fit: of {'a claim' if candidate.statement.mention else 'a quoted number'}"]
    return Fit(tuple(cues), max(chance, 1e-4))


def _how_close(words: Predicate, number: float, step: float, amount: Amount) -> tuple[str, float]:
    """With the width of the range of values that are as close. "" if it is too far off."""
    off = abs(amount.value - number)
    if words.is_bound:
        is_within = closeness.window(words, number, step, amount) is not None and (
            (amount.value > number) == (words.form == "at_least")
            or off <= _SHORT_OF_A_BOUND * number
        )
        if is_within and off < (last := number / _leading(number, step)) <= 0.5 * number:
            return "a bound, rounded", last
        return "within a bound" * is_within, max(off, 0.15 * number)
    size = abs(number) if words.kind == "ratio" else 2 * spread_of(words, number, step)
    is_far = not off <= HEDGED_TOLERANCE * min(abs(number), size)
    if is_far and words.kind == "ratio":
        return "", off
    if off <= 0.501 * step:
        return "rounded", step
    if off <= step / 2 + min(amount.error, PLAIN_TOLERANCE * abs(number)):
        return _WITHIN_ERROR, 2 * off
    if is_far:
        return "", off
    if words.form == "range" and off <= (last := number / _leading(number, step)) / 2:
        return "rounded", last  # "30–500×" is from 32× to 478×.
    if off < step and not closeness.is_misquoted(number, step, amount):
        return "cut off", 2 * step
    digits = digits_of(number, step)
    is_round = digits == 1 or (number % 5 == 0 and digits < _PRECISE)
    return "near" * (is_round or words.hedged or words.form == "approx"), 2 * off


def of_being_checkable(cues: Iterable[str]) -> tuple[str, ...]:
    """Some cues also tell whether a number is from any cells at all, and have a second weight for
    that. It would cancel out of the first, if all of the statement's candidates had the cue."""
    return tuple(f"checkable: {cue}" for cue in cues if _TELLS_CHECKABLE.search(cue))


def least_share(words: Predicate) -> float:
    """Of the weight. Cells with less do not matter, even if they fit exactly."""
    number, step = words.high, words.steps[1]
    chance = min(step / spread_of(words, number, step), 1) ** (1 + (words.form == "range"))
    return _NEGLIGIBLE_ODDS * max(chance, 0.005) / weight_of(("fit: of a claim", "fit: rounded"))


def digits_of(number: float, step: float) -> int:
    return len(str(_leading(number, step)))


def _leading(number: float, step: float) -> int:
    """Its digits, without the zeros at the end of a whole number."""
    digits = str(abs(round(number / step)))
    return int((digits.rstrip("0") if step >= 1 else digits) or 0) or 1


def spread_of(words: Predicate, number: float, step: float) -> float:
    """How far apart such results usually lie: as far as from "no effect", or from 0% and 100%."""
    is_capped = words.kind == "share" or (words.kind == "absolute" and not words.unit)
    is_capped |= words.kind == "percent_change" and words.direction == "lower"
    if is_capped and 0 < number <= 100:
        return max(number * (100 - number) / 100, step)
    return max(abs(number) - (words.kind == "ratio" and number > 1), step / 2)


def may_confirm(link: Candidate) -> bool:
    """Its number is that of the cells, or is a bound for which the sentence cites their table."""
    return (link.words.is_bound and link.tie == Tie.SENTENCE) or bool(
        fit_of(link.statement.words, link)
    )


def are_alike(one: Candidate, other: Candidate) -> bool:
    """They have the same numbers, or compare the same things over more or fewer of the cells."""
    if one.results is other.results and bool(one.arm) != bool(other.arm):
        return _numbers(one) == _numbers(other) or _rows(one) == _rows(other)
    if one.results is not other.results or one.arm is not other.arm:
        return _numbers(one) == _numbers(other)
    if _is_of_one_pair(one) and _is_of_one_pair(other) and _numbers(one) == _numbers(other):
        return True
    for axis in one.results.axes:
        ours, theirs = ({cell.labels[axis.index] for cell in it.cells} for it in (one, other))
        if not (ours <= theirs or theirs <= ours or (ours | theirs) & axis.summaries.keys()):
            return False
    return True


def _is_of_one_pair(candidate: Candidate) -> bool:
    """As the greatest of a column is, which a row "Max" may print again."""
    return candidate.statistics in (("value",), ("max",))


def _numbers(candidate: Candidate) -> list[float]:
    """Those that decide its value, as far as two drawings of them agree. Without a baseline's 1,
    so that a printed ratio is like the same one worked out."""
    cells = filter(None, frozenset().union(*candidate.deciding))
    return sorted(float(f"{abs(c.number):.3g}") for c in cells if not math.isclose(c.number, 1))


def _rows(candidate: Candidate) -> set[tuple[str, ...]]:
    """A table may print a speedup beside the time that it is of."""
    rows = [axis.index for axis in candidate.results.axes if axis.of_rows]
    cells = frozenset().union(*candidate.deciding).intersection(candidate.subjects)
    return {tuple(cell.labels[index] for index in rows) for cell in cells if cell}


def _is_printed(candidate: Candidate) -> bool:
    [(cell, other), *rest] = candidate.pool.pairs
    return bool(cell.source.printed and not (other or rest))


def least_odds(candidate: Candidate) -> float:
    """For a link that rests on its number. The odds say how rarely a made-up number would fit as
    well, and are low for any round one. So less is asked where the words leave little to guess,
    and of a headline, whose number is surely a result and is from some table."""
    pool, statement = candidate.pool, candidate.statement
    is_guessed = pool.guesses or candidate.measure.is_assumed
    if BESIDE_A_SUMMARY in pool.cues:
        return LEAST_ODDS
    if not pool.guesses and pool.names >= 1 and not (pool.pairs[1:] or candidate.words.is_bound):
        return 1
    if not statement.is_headline:
        return LEAST_ODDS if is_guessed else _UNGUESSED
    is_cited = any(cue.endswith(REFERS_TO_IT) for cue in pool.cues)
    asked_for = len(_AS_SAID.intersection(pool.cues))
    asked_for += candidate.statistics == ("value",) and "up to: the greatest" in pool.cues
    guesses = pool.guesses - asked_for * any(cue.endswith(_OF_A_RIVAL) for cue in pool.cues)
    return 1 if not is_guessed else 2 if guesses <= 1 or is_cited else _OF_A_HEADLINE


def has_words(candidate: Candidate) -> bool:
    """The body has many numbers that are no results. There it takes a name and a hint, or three
    hints, to make a link."""
    hints = max(candidate.tie - Tie.NONE, 0) + candidate.is_of_the_metric
    statement = candidate.statement
    return (
        statement.place == "summary"
        or statement.is_headline
        or 2 * candidate.pool.names + hints >= 3
    )
