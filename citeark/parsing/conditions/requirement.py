"""What one phrase asks of a cell: "at batch size 1" as a limit, "with AVX-512" as terms."""

import math
from typing import NamedTuple

from citeark.parsing.attributes.device import device_at
from citeark.parsing.conditions.sentence import Sentence
from citeark.parsing.grammar.noun_phrase import named_measure
from citeark.parsing.grammar.number_with_unit import Quantity
from citeark.parsing.grammar.percentile import percentile_at
from citeark.parsing.lexicon import conditions, function_words, metrics, numbers_and_hedges, topics
from citeark.parsing.lexicon.comparatives import AGGREGATES, CHANGE_NOUNS, CHANGE_WORDS
from citeark.parsing.lexicon.stems import opposite, stem, terms_of
from citeark.parsing.tokenizer import Tokens

_DENIALS = ("no", "non", "not", "off", "disabled")
_OPEN_ENDS = {"from": "at_least", "since": "at_least", "until": "at_most"}
_PARSED = AGGREGATES | CHANGE_WORDS | numbers_and_hedges.UNIVERSALS | metrics.METRICS
_NOT_TELLING = _PARSED | conditions.GENERAL | conditions.CODE | topics.ACHIEVING


class Limit(NamedTuple):
    """The values that a parameter may have: "over 1000", "1 GB", "single"."""

    low: float
    high: float
    strict: bool = False
    unit: str | None = None
    term: str = ""
    """The same as a part of a name."""


class Setting(NamedTuple):
    """All of it must be true of a cell."""

    terms: tuple[str, ...]
    firm: frozenset[str] = frozenset()
    """The terms that are no plain noun, and so are not covered by the match of another."""
    nouns: frozenset[str] = frozenset()
    """All of its words, for they may name a parameter."""
    limits: tuple[Limit, ...] = ()


def read_setting(sentence: Sentence, words: range, is_denied: bool) -> Setting:
    is_denied ^= sentence.has(words, _DENIALS)
    terms: list[str] = []
    firm: set[str] = set()
    nouns: set[str] = set()
    limits: list[Limit] = []
    has_device, stop = False, words.start
    for index in words:
        word = sentence[index].word
        count = conditions.COUNTS.get(word.removesuffix("threaded").removesuffix("core"))
        if index < stop or word in _DENIALS or _is_the_percentile(sentence, index):
            continue
        if not is_denied and (end := _end_of_device(sentence, index)):
            has_device, stop = True, end
        elif quantity := sentence.quantities.get(index):
            limits.append(_limit(sentence, quantity, sentence[words.start - 1].word))
            stop = quantity.stop
        elif count:
            limits.append(Limit(*count, term=stem("single" if count[1] == 1 else "multi")))
            nouns.update(() if word in conditions.COUNTS else ["thread"])
        else:
            nouns.update(stems := terms_of(word))
            # In "with no slowdown above 10%" the denial is of the claim's own bound.
            is_apart = words.stop not in sentence.quantity
            is_promise = is_apart and _is_a_promise(sentence, index, is_denied)
            if is_promise or is_telling(sentence, index):
                terms += stems
                firm.update(
                    stems if is_listed(sentence, index) or is_a_name(sentence, index) else ()
                )
    if limits and conditions.REPEATS.find(sentence, words):  # "Over 10 runs"
        return Setting(())
    if has_device:
        nouns.add("gpu")
        terms = [term for term in terms if term != "gpu"]
    limits = [item for item in limits if _is_of_a_parameter(item, nouns)]
    if limits:  # The other words name its parameter, or what is counted.
        terms = [term for term in terms if term in firm and term not in conditions.PARAMETERS]
    if is_denied:
        terms = list(map(opposite, terms))
        firm, limits = set(terms), list(map(_outside, limits))
    return Setting(tuple(terms), frozenset(firm), frozenset(nouns), tuple(limits))


def is_telling(sentence: Sentence, index: int) -> bool:
    """Neither read by the parser, nor so general that any evidence meets it."""
    claim = sentence.claim
    token = sentence[index]
    if token.kind not in ("word", "number") or _is_the_percentile(sentence, index):
        return False
    if token.kind == "number" or conditions.NARROWING.starting(sentence, index):
        return True
    is_an_option = token.glued and sentence[index - 1].written == "--"
    is_timed = claim and claim.metric == metrics.TIME
    if is_an_option or (is_timed and sentence.reads(index - 1, "in memory")):
        return True
    if token.word in function_words.FUNCTION_WORDS or token.word in numbers_and_hedges.FILLERS:
        return False
    if claim and token.word in (claim.metric or "").split():
        return False
    near = range(index - 2, index + 1)
    return not any(phrase.stop > index for phrase in _NOT_TELLING.find(sentence, near))


def is_listed(tokens: Tokens, index: int) -> bool:
    """As a word of a setting."""
    word = tokens[index].word
    is_known = word in conditions.SWITCHES or word in conditions.SYNONYMS or not word.isalpha()
    return is_known or bool(conditions.NARROWING.starting(tokens, index))


def is_a_name(tokens: Tokens, index: int) -> bool:
    return not tokens[index].written[index == 0 :].islower()


def _is_a_promise(tokens: Tokens, index: int, is_denied: bool) -> bool:
    """ "With no loss" and "at the same accuracy" are claims of their own."""
    if is_denied and CHANGE_NOUNS.starting(tokens, index):
        return True
    is_held = is_denied or tokens[index - 1].word in ("same", "equal")
    return is_held and bool(named_measure(tokens, index))


def _is_the_percentile(sentence: Sentence, index: int) -> bool:
    found = percentile_at(sentence, index)
    written = 100 if sentence[index].word == "p100" else found and found.meaning
    return bool(written and sentence.claim and written == sentence.claim.percentile)


def _end_of_device(sentence: Sentence, index: int) -> int | None:
    """Of the one that the predicate has, which scopes the claim by itself."""
    found = device_at(sentence, index)
    named = (sentence.claim and sentence.claim.device) or ""
    return found.stop if found and found.meaning in named.split(" or ") else None


def _is_of_a_parameter(limit: Limit, nouns: set[str]) -> bool:
    """Not so in "on a single machine". Evidence is from one GPU unless it says otherwise."""
    is_one = (limit.low, limit.high) == (1, 1) and not limit.unit
    if is_one and "gpu" in nouns:
        return False
    is_spelt = limit.term != "1" and (is_one or limit.term == stem("multi"))
    return not is_spelt or bool(nouns & conditions.PARAMETERS)


def _limit(tokens: Tokens, quantity: Quantity, before: str) -> Limit:
    low, high, unit = quantity.low.value, quantity.high.value, quantity.unit
    form = _OPEN_ENDS.get(before, "point") if quantity.form == "point" else quantity.form
    if form == "at_least":
        return Limit(low, math.inf, quantity.strict, unit)
    if form in ("at_most", "up_to"):
        return Limit(-math.inf, high, quantity.strict, unit)
    written = (tokens[index].word for index in range(quantity.start, quantity.stop))
    digits = next((word for word in written if word.replace(".", "", 1).isdecimal()), "")
    is_as_written = digits and not unit and float(digits) == low == high
    return Limit(low, high, unit=unit, term=digits if is_as_written else "")


def _outside(limit: Limit) -> Limit:
    """ "Except for n > 1000". No cell is taken to lie outside one value or a range."""
    if limit.high == math.inf:
        return Limit(-math.inf, limit.low, not limit.strict, limit.unit)
    if limit.low == -math.inf:
        return Limit(limit.high, math.inf, not limit.strict, limit.unit)
    return Limit(math.inf, -math.inf)
