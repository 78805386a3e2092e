"""The grammar of a range, and what tells it from two numbers that only look like one."""

from dataclasses import replace

from citeark.parsing.grammar import number
from citeark.parsing.grammar.noun_phrase import measure_in, past_aside
from citeark.parsing.grammar.number import Number
from citeark.parsing.grammar.number_with_unit import Quantity, number_with_unit
from citeark.parsing.lexicon import metrics, topics
from citeark.parsing.lexicon.comparatives import (
    AGGREGATES,
    CHANGE_NOUNS,
    CHANGE_VERBS,
    COMPARATIVES,
    CONTESTS,
    MOVING,
)
from citeark.parsing.lexicon.numbers_and_hedges import FILLERS, LEADS, RANGE_SIGNS, RANGING, VARYING
from citeark.parsing.tokenizer import Tokens
from citeark.units import parse_unit


def number_or_range(tokens: Tokens, index: int) -> Quantity | None:
    """range := END range_sign END | "between" END "and" END, each a number with its unit"""
    first = number_with_unit(tokens, index)
    if first is None or not (after := _range_sign(tokens, first)):
        return first
    second = number_with_unit(tokens, after)
    if second is None or (low := _low_end(tokens, first, second)) is None:
        return first
    if _is_before_and_after(tokens, first, second) or is_step_and_level(tokens, first, second):
        return first
    low, high = sorted((low, second.low))
    start = first.start - (tokens[first.start - 1].word == "between")
    return replace(second, start=start, low=low, high=high, form="range")


def _range_sign(tokens: Tokens, first: Quantity) -> int | None:
    """range_sign := ("-" | "~" | "to" | "and") HEDGE?. Gives where it stops."""
    index, opener = first.stop, tokens[_opener(tokens, first)].word
    if sign := RANGE_SIGNS.starting(tokens, index):
        index = sign.stop
    elif opener == "between" and tokens[past_aside(tokens, index)].word == "and":
        index = past_aside(tokens, index) + 1
    elif tokens.reads(index, "up to") and (opener == "from" or _is_a_start(tokens, first)):
        index += 2
    elif opener == "from" and (to := _far_to(tokens, first)):
        index = to + 1
    elif _goes_past_a_name(tokens, first, opener):
        index = past_aside(tokens, index) + 1
    else:
        return None
    index += tokens[index].word == "+" == tokens[first.start - 1].word  # "+5% to +9%"
    lead = LEADS.starting(tokens, index)
    # "2x to over 4x", but not "from 90% to below 5%".
    is_ranging = opener == "from" and VARYING.ending(tokens, _opener(tokens, first))
    is_loose = opener == "between" or first.marker == "times" or is_ranging
    return lead.stop if lead and (lead.meaning[0] == "approx" or is_loose) else index


def _goes_past_a_name(tokens: Tokens, first: Quantity, opener: str) -> bool:
    """ "1.4x (Wren) to 1.9x (Lark) slower", but not "2x (median) to 9x (max)"."""
    if first.marker != "times" or opener == "from" or tokens[first.stop].word != "(":
        return False
    after = past_aside(tokens, first.stop)
    return tokens[after].word == "to" and not AGGREGATES.starting(tokens, first.stop + 1)


def _far_to(tokens: Tokens, first: Quantity) -> int | None:
    """The "to" of "ranges from 6% on small inputs to 54%"."""
    if first.marker == "bare" or not VARYING.ending(tokens, _opener(tokens, first)):
        return None
    for index in range(first.stop + 1, first.stop + 9):
        if tokens[index].kind in ("percent", "times") or tokens[index].word in (",", ".", ";"):
            break
        if tokens.free(index) == "to":
            return index
    return None


def _is_a_start(tokens: Tokens, first: Quantity) -> bool:
    """The first number of "5% up to 9%", but not of "a mean of 2x up to 5x"."""
    mean = AGGREGATES.last(tokens, range(first.start - 5, first.start))
    averaged = mean and "." not in tokens.words[mean.stop : first.start]
    is_led = first.marker == "bare" and tokens[first.start - 1].word in ("of", "by")
    is_led = is_led and bool(CHANGE_NOUNS.ending(tokens, first.start - 1))
    return (is_led or first.marker in ("percent", "times")) and not averaged


def _opener(tokens: Tokens, quantity: Quantity) -> int:
    """The place of the "from" in "from 9 ms", "from about 9 ms" and "from a mean of 9 ms"."""
    if tokens.reads(quantity.start - 2, "between -"):
        return quantity.start - 2
    lead = LEADS.ending(tokens, quantity.start)
    plain = index = (lead.start if lead else quantity.start) - 1
    if tokens[index].word == "of" and (mean := AGGREGATES.ending(tokens, index)):
        index = mean.start - 1
    while index > plain - 5 and tokens[index].word in FILLERS:
        index -= 1
    return index if tokens[index].word == "from" else plain


def _low_end(tokens: Tokens, first: Quantity, second: Quantity) -> Number | None:
    """The first number in the terms of the second, or None if the two are unlike."""
    if first.unit and second.unit:
        ours, theirs = parse_unit(first.unit), parse_unit(second.unit)
        return first.low.times(ours.scale / theirs.scale) if ours.converts_to(theirs) else None
    if first.marker != "bare":
        in_points = (first.marker, second.marker) == ("percent", "points")  # "2%-3% points"
        in_points = in_points and first.low.value < second.low.value  # Not "67% -- 9 points more"
        return first.low if first.marker == second.marker or in_points else None
    if tokens[first.start - 1].word == "=" and tokens[first.stop].written in ("--", "---", "—"):
        return None  # "At a=0.5 -- 9% more"
    low = first.marked_like(second).low
    power = number.magnitude(tokens, second.start + 1)  # "5-10k"
    shared = low.times(10**power.meaning) if power else low
    if shared.value <= second.low.value:
        return shared
    # "In 2019 - 3x faster", "from 9% at 1024 to 12%"
    spaced_dash = tokens[first.stop].word == "-" and not tokens[second.start].glued
    is_apart = spaced_dash or tokens[first.start - 1].word in ("at", "for", "with", "in")
    return None if is_apart and low.value > second.low.value else low


def _is_before_and_after(tokens: Tokens, first: Quantity, second: Quantity) -> bool:
    """ "Cut from 9 ms to 3 ms", as against "gains range from 10% to 30%"."""
    index = _opener(tokens, first)
    if tokens[first.stop].word != "to":
        return False
    if tokens[index].word in ("/", "and") and tokens[second.stop].word == tokens[index].word:
        return "from" in tokens.between(index - 3, index)  # "From 9%/8% to 5%/4%"
    if tokens[index].word != "from":
        # A range is written upwards: "(7% to 6%)" is a fall.
        falls = first.low.value > second.low.value and first.unit in (None, second.unit)
        return falls and tokens[index].word in ("(", ",") and second.marker != "times"
    if RANGING.ending(tokens, index) or (COMPARATIVES | CHANGE_NOUNS).starting(tokens, second.stop):
        return False
    before = range(index - 12, index)
    moved = set(CHANGE_VERBS.within(tokens, before))
    if second.marker == "times":
        # "Lifts the speedup from 2x to 4x" and "the speedup grows from 2x to 4x"
        of_one = CHANGE_NOUNS.ending(tokens, index) or CHANGE_VERBS.ending(tokens, index)
        rises = bool(moved & {"higher", "better"} and of_one)
        return rises or (bool(moved - {"faster"}) and first.low > second.low)
    verb = CHANGE_VERBS.last(tokens, before)
    if verb and CONTESTS.starting(tokens, verb.start) and second.marker == "percent":
        # "Beats it from 5% to 9%", but not "beats it by 20% (from 50% to 60%)".
        between = range(verb.stop, index)
        return tokens.has(between, (",", "by")) or first.low > second.low
    falls = first.low > second.low
    if not moved and _is_spread(tokens, index, falls):
        return False
    is_whole_text = index == 0 and second.stop == len(tokens) and second.marker != "bare"
    changes = moved or CHANGE_NOUNS.find(tokens, before) or MOVING.find(tokens, before[-4:])
    return falls or first.marker != "bare" or is_whole_text or bool(changes)


def _is_spread(tokens: Tokens, index: int, falls: bool) -> bool:
    """ "Varies by model from 60% to 80%", "achieves an accuracy from 60% to 80%"."""
    near = range(index - 7, index)
    if VARYING.find(tokens, near):
        return True
    reached = topics.ACHIEVING.find(tokens, near) and measure_in(tokens, near[-1:])
    return bool(reached) and not falls and not CHANGE_NOUNS.find(tokens, near)


def is_step_and_level(tokens: Tokens, first: Quantity, second: Quantity) -> bool:
    """ "Raises the accuracy by 1.2% to 81.5%", as against "by 5% to 10%"."""
    if (tokens[_opener(tokens, first)].word, tokens[first.stop].word) != ("by", "to"):
        return False
    metric = metrics.METRICS.last(tokens, range(first.start - 6, first.start))
    far = first.marker in ("percent", "points") and second.low.value > max(50, 5 * first.low.value)
    far = far and second.low.value <= 100
    return far and metric is not None and metrics.is_accuracy_like(metric.meaning)
