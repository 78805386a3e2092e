"""How near a statement's numbers are to the values that some cells give."""

import math
from collections.abc import Iterator, Sequence

from citeark.linking.arithmetic import Amount
from citeark.parsing.predicate import Predicate
from citeark.scoring.hypothesis.tolerance import HEDGED_TOLERANCE, PLAIN_TOLERANCE

ROUNDED, ROUNDED_DOWN, WITHIN_ERROR = "rounded", "rounded down", "within the cells' error"
PRECISE = 3
"""A number of that many digits is not meant roughly."""
FARTHEST = 0.3
"""As a share of the number. Nobody writes "over 10x" of 20x."""
_SHORT_OF_A_BOUND = 0.025
"""Cells that miss it by more do not give it, however uncertain they are."""


def written(words: Predicate, values: Sequence[Amount]) -> Iterator[tuple[float, float, Amount]]:
    """Each number of the words, with its last digit's step and the value that it stands for. The
    one value of "up to 15–34×" stands for the 34."""
    ends = list(zip((words.low, words.high), words.steps, strict=True))[words.form == "up_to" :]
    return ((*end, value) for end, value in zip(ends, values, strict=False))


def is_within(words: Predicate, number: float, step: float, amount: Amount) -> bool:
    """Whether the words are fair to the value. That excuses them, but does not show that they
    were taken from it, as `how_close` may."""
    value, error = amount
    size, off = abs(number) or step, abs(value - number)
    if words.is_bound:
        beyond = value - number if words.form == "at_least" else number - value
        return -error <= beyond <= FARTHEST * size
    tolerance = HEDGED_TOLERANCE if _is_hedged(words) else PLAIN_TOLERANCE
    return off <= max(step / 2 + error + 1e-9 * size, tolerance * size, step * (step < size / 5))


def how_close(words: Predicate, number: float, step: float, amount: Amount) -> tuple[str, float]:
    """How an author would have come from the value to the number, and the width of the range of
    values that are as close. "" if none would."""
    off, last = abs(amount.value - number), number / _leading(number, step)
    if words.is_bound:
        is_met = (amount.value > number) == (words.form == "at_least")
        if not (is_met or off <= _SHORT_OF_A_BOUND * number):
            return "", off
        if not is_within(words, number, step, amount):
            return "", off
        if off < last <= 0.5 * number:
            return "a bound, rounded", last
        return "within a bound", max(off, FARTHEST / 2 * number)
    digits = digits_of(number, step)
    size = abs(number) if words.kind == "ratio" else 2 * spread_of(words, number, step)
    is_far = not off <= HEDGED_TOLERANCE * min(abs(number), size)
    if is_far and words.kind == "ratio":
        is_less = digits == 1 and 1 < number < amount.value < number + min(last, FARTHEST * number)
        return ROUNDED_DOWN * is_less, 2 * off
    if off <= 0.501 * step:
        return ROUNDED, step
    if off <= step / 2 + min(amount.error, PLAIN_TOLERANCE * abs(number)):
        return WITHIN_ERROR, 2 * off
    if is_far:
        return "", off
    if words.form == "range" and off <= last / 2:
        return ROUNDED, last  # "30–500×" is from 32× to 478×.
    if off < step and not is_misquoted(number, step, amount):
        return "cut off", 2 * step
    is_round = digits == 1 or (number % 5 == 0 and digits < PRECISE)
    return "near" * (is_round or _is_hedged(words)), 2 * off


def _is_hedged(words: Predicate) -> bool:
    return words.hedged or words.form == "approx"


def is_misquoted(number: float, step: float, amount: Amount) -> bool:
    """A number with fewer digits than its cell may have been cut off, and not rounded."""
    off = abs(amount.value - number)
    if math.isclose(step, 2 * amount.error):
        return off > 0.51 * step
    return off > max(0.999 * step, step / 2 + amount.error)


def is_out_of_reach(words: Predicate, greatest: Amount) -> bool:
    """Of a range's high end, which may be a round number: 100 for 60, or 30 for 26."""
    number, step = words.high, words.steps[1]
    short = number - greatest.value - greatest.error
    is_rounded_up = short <= number / _leading(number, step) / 2
    return not (is_rounded_up or is_within(words, number, step, greatest))


def is_rough(words: Predicate) -> bool:
    return digits_of(words.high, words.steps[1]) < PRECISE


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
