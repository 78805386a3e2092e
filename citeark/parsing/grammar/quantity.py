"""The grammar of a quantity: a number or a range, with the words that give its form."""

import re
from dataclasses import replace

from citeark.parsing.grammar import number
from citeark.parsing.grammar.noun_phrase import is_content, is_verb, measure_in, noun_phrase
from citeark.parsing.grammar.number_with_unit import Quantity, number_with_unit
from citeark.parsing.grammar.percentile import percentile_label
from citeark.parsing.grammar.range import number_or_range
from citeark.parsing.lexicon import function_words, metrics, numbers_and_hedges, topics
from citeark.parsing.lexicon.comparatives import CHANGE_NOUNS, COMPARATIVES
from citeark.parsing.lexicon.phrase_table import Found
from citeark.parsing.predicate import Direction, Form
from citeark.parsing.tokenizer import Tokens

_LINKS = numbers_and_hedges.FACTOR_LINKS | function_words.COPULAS
_OPENERS = frozenset({"a", "an", "half", "order", "x", *numbers_and_hedges.NUMBER_WORDS})
_UNREAD_SIGN = r"(?:[?…·⋅:'’]|\.\.+|\*\*)"
_BEFORE = re.compile(
    rf"[0-9]{_UNREAD_SIGN}$"  # "30?40%", "1:30 min"
    r"|(?<![\w.])[0-9]+[hm] $"  # "1m 30s"
    r"|(?<![\w.])[0-9]+ [1-9]/$"  # "1 1/2x"
)
_AFTER = re.compile(
    rf"{_UNREAD_SIGN}[0-9]| ?[¼-¾⅐-⅞]|[eE][-+−]?[0-9]|[hm] ?[0-9]+[ms]\b"
    r"|(?: [1-9]|(?<=[0-9] [1-9]))/[1-9][x×%]"
)
_SUFFIX = re.compile(r"[kmbgt]{1,2}x?")
_SIGN_REACH = 8
"""In characters."""


def find_quantities(tokens: Tokens) -> list[Quantity]:
    """quantity := LEAD* sign? (number_with_unit | range) spread? TRAIL?"""
    found: list[Quantity] = []
    floor = 0
    for index in range(len(tokens)):
        if index < floor or not _may_open(tokens, index) or _is_name(tokens, index):
            continue
        if not (quantity := number_or_range(tokens, index)):
            continue
        if not _is_fragment(tokens, quantity):
            quantity = _with_sign(tokens, _with_spread(tokens, quantity), floor)
            quantity = _with_form(tokens, quantity, floor)
            is_factor = _follows_factor(tokens, quantity) or _precedes_factor(tokens, quantity)
            found.append(_as_factor(quantity) if is_factor else _as_points(tokens, quantity))
        floor = quantity.stop
    return found


def _may_open(tokens: Tokens, index: int) -> bool:
    """Spares most words the rules, which halves the time for a paper."""
    word = tokens.words[index]
    if not word.isalpha() or word in _OPENERS or word.endswith("fold") or word.startswith("sub"):
        return True
    return numbers_and_hedges.RATIO_WORDS.starting(tokens, index) is not None


def _as_factor(quantity: Quantity) -> Quantity:
    return replace(quantity, marker="times") if quantity.marker == "bare" else quantity


def _as_points(tokens: Tokens, quantity: Quantity) -> Quantity:
    """A difference of two scores: "by 2 BLEU", "0.7 lower perplexity", "raises the F1 by 1.5"."""
    if quantity.marker != "bare" or quantity.spelling != "digits" or quantity.high.value >= 100:
        return quantity
    link, head = quantity.start - 1, noun_phrase(tokens, quantity.stop)
    is_by, is_decimal = tokens[link].word == "by", quantity.high.step < 1
    if not topics.SCORES.find(tokens, head[:2]):
        is_gap = is_by and is_decimal and not head and bool(topics.SCORES.ending(tokens, link))
    else:
        is_led = tokens[link].word == "of" and CHANGE_NOUNS.ending(tokens, link)
        is_free = is_verb(tokens, link) or not is_content(tokens, link)  # Not "Wren 2.1 lower F1"
        is_told = is_decimal and is_free and (COMPARATIVES | CHANGE_NOUNS).find(tokens, head)
        is_gap = bool(is_by or is_led or is_told or tokens[quantity.start].word == "+")
    return replace(quantity, marker="points") if is_gap else quantity


def _is_name(tokens: Tokens, index: int) -> bool:
    """The 2 of "GPT-2" and "Table 2", the last 3 of "3x3" and the one of "off-by-one"."""
    token, before, earlier = tokens[index], tokens[index - 1], tokens[index - 2]
    if token.kind != "number":
        inside = (
            token.compound and before.compound and before.word not in numbers_and_hedges.PREFIXES
        )
        return inside and token.word in numbers_and_hedges.NUMBER_WORDS
    if percentile_label(tokens, index):
        return True
    if (earlier if before.word == "." else before).word in function_words.LABELS:
        return tokens[index + 1].kind not in ("percent", "times")
    if not token.glued:
        return before.kind == "times" and earlier.kind == "number" and not before.glued
    if before.written in ("-", "‐", "‑", "–") and before.glued:
        is_marked = tokens[index + 1].kind in ("times", "percent")
        if is_marked and COMPARATIVES.starting(tokens, index + 2):
            return earlier.kind == "number"  # In "one GPU-9x faster" the hyphen is a dash.
        return (
            earlier.kind in ("word", "number") and earlier.word not in numbers_and_hedges.PREFIXES
        )
    if (
        before.word == "/" and tokens[index - 3].word == "-" and tokens[index - 3].glued
    ):  # "GPT-3/4"
        name = tokens[index - 4]
        return name.kind == "word" and name.word not in numbers_and_hedges.PREFIXES
    if before.word in function_words.FUNCTION_WORDS and len(before.word) > 1:  # "by$2.7$"
        return False
    return before.kind in ("times", "word", "number") or before.word in ("@", "^", "%")


def _with_spread(tokens: Tokens, quantity: Quantity) -> Quantity:
    """spread := "±" number | "(" "±" number ")". In "5.0 ± 0.2 ms" the unit serves both."""
    bracketed = tokens[quantity.stop].word == "("
    index = quantity.stop + bracketed
    if tokens[index].word != "±" or not (spread := number_with_unit(tokens, index + 1)):
        return quantity
    marked = quantity.marked_like(spread) if quantity.marker == "bare" else quantity
    return replace(marked, stop=spread.stop + (bracketed and tokens[spread.stop].word == ")"))


def _with_sign(tokens: Tokens, quantity: Quantity, floor: int) -> Quantity:
    """sign := "+" | "-" | "↑" | "↓". The sign of a change is its direction."""
    index = quantity.start - 1
    sign = tokens[index].written
    touches_word = tokens[index].glued and tokens[index - 1].word not in ("(", "/", "~", "[")
    is_sign = sign in ("+", "-", "−", "↑", "↓") and tokens[index + 1].glued
    if index < floor or touches_word or not is_sign:
        return quantity
    inside = tokens.words[quantity.start : quantity.stop]
    passes_zero = sign in "-−" and {"to", "and"} & set(inside) and "-" not in inside  # "-3% to 9%"
    if passes_zero and quantity.marker != "times":
        first = number.number(tokens, quantity.start)
        low, high = quantity.low, quantity.high
        if first and first.meaning == high:  # The ends were sorted without the sign.
            low, high = high, low
        below = low._replace(value=-low.value)
        way: Direction | None = "higher" if quantity.marker in ("percent", "points") else None
        return replace(quantity, start=index, low=below, high=high, direction=way)
    if quantity.marker in ("percent", "points"):
        return replace(quantity, start=index, direction="higher" if sign in "+↑" else "lower")
    if sign not in "-−" or quantity.marker == "times" or quantity.form == "range":
        return replace(quantity, start=index) if sign == "+" else quantity
    negative = quantity.low._replace(value=-quantity.low.value)
    return replace(quantity, start=index, low=negative, high=negative)


def _with_form(tokens: Tokens, quantity: Quantity, floor: int) -> Quantity:
    """form := (DENIAL? LEAD | JUDGING_LEAD | FILLER | "factor of")* ... TRAIL?, back to `floor`"""
    trail = numbers_and_hedges.TRAILS.starting(tokens, quantity.stop)
    if trail and not _leads_on(tokens, trail.stop):
        hedged = trail.meaning == "approx"
        quantity = replace(quantity, stop=trail.stop, form=trail.meaning, hedged=hedged)
    index = quantity.start
    while index > floor:
        lead = numbers_and_hedges.LEADS.ending(tokens, index)
        near = numbers_and_hedges.NARROWLY.ending(tokens, index)
        judging = numbers_and_hedges.JUDGING_LEADS.ending(tokens, index)
        # In "2x faster than 5 ms" the words belong to the quantity before.
        is_plain = quantity.form in ("point", "range")
        if judging and (judging.start > floor + 1 or not floor) and is_plain:
            (good, strict, direction), index = judging.meaning, judging.start
            quantity = replace(
                quantity, start=index, strict=strict, good_side_open=good, lead_direction=direction
            )
        elif lead and lead.start >= floor and not _is_preposition(tokens, lead):
            (form, strict), index = lead.meaning, lead.start
            if strict and index > floor and tokens[index - 1].word in function_words.DENIALS:
                form, strict, index = numbers_and_hedges.OPPOSITES[form], False, index - 1
            if form == "approx":
                form = "approx" if quantity.form == "point" else quantity.form
                quantity = replace(quantity, start=index, form=form, hedged=True)
            elif quantity.form in ("point", "approx", "range") or form == "up_to":
                quantity = replace(quantity, start=index, form=form, strict=strict)
        elif quantity.strict and index == quantity.start and near and near.start >= floor:
            index = near.start
            quantity = replace(quantity, start=index, narrow=True)
        elif tokens.reads(index - 2, "factor of") or tokens.reads(index - 2, "factors of"):
            index -= 2
            if numbers_and_hedges.FACTORS.ending(tokens, index + 1):
                quantity = _as_factor(replace(quantity, start=index))
        elif tokens[index - 1].word == "factor" and tokens[index - 2].word in ("a", "to", "by"):
            index -= 1
            quantity = _as_factor(replace(quantity, start=index))
        elif _is_padding(tokens, index - 1, quantity):
            index -= 1
        else:
            break
    return quantity


def _is_padding(tokens: Tokens, index: int, quantity: Quantity) -> bool:
    """A filler, or the adjective of "up to an additional 9% gain", whose noun has the direction."""
    if tokens[index].word not in ("additional", "extra", "absolute"):
        return tokens[index].word in numbers_and_hedges.FILLERS
    return bool(CHANGE_NOUNS.find(tokens, noun_phrase(tokens, quantity.stop)))


def _is_preposition(tokens: Tokens, lead: Found[tuple[Form, bool]]) -> bool:
    """ "A gain over the 70% of X" and "far below the 92% of X" bound nothing."""
    if tokens[lead.start].word == "approaches":  # Nor does "beats other approaches 2x" hedge.
        has_subject = measure_in(tokens, range(lead.start - 1, lead.start))
        return not has_subject and tokens[lead.stop].word not in ("a", "an")
    if tokens[lead.start].written == "Under" and tokens[lead.stop].word in ("a", "an"):
        # "Under a 20% failure rate, it ..." sets the scene.
        after = tokens[noun_phrase(tokens, lead.stop + 3).stop].word
        return tokens[lead.stop + 2].word == "%" and after in (",", "it", "we", "our", "the")
    return lead.meaning[1] and tokens[lead.stop].word == "the"


def _leads_on(tokens: Tokens, index: int) -> bool:
    """Whether the words before `index` lead up to another number: "2x or more than 3x"."""
    is_comparative = tokens[index - 1].word in ("higher", "lower") and is_content(tokens, index)
    is_listed = is_comparative and tokens[index - 2].word == "and"  # "2x and higher recall"
    return is_listed or tokens[index].kind == "number" or tokens[index].word in ("than", "~")


def _follows_factor(tokens: Tokens, quantity: Quantity) -> bool:
    """factor := FACTOR (FACTOR_LINK | COPULA)* bare, as in "a speedup of 3", with no noun next"""
    index = quantity.start
    while index > quantity.start - 3 and tokens[index - 1].word in _LINKS:
        index -= 1
    # "A speedup over one" names a baseline.
    is_led = tokens[index].kind != "number" and quantity.spelling == "digits"
    is_listing = tokens.reads(index - 1, "factors :")  # "Due to two factors: 1."
    linked = (is_led or index < quantity.start) and not is_listing
    counts = is_content(tokens, quantity.stop) or tokens[quantity.stop].word == "-"
    return linked and not counts and bool(numbers_and_hedges.FACTORS.ending(tokens, index))


def _precedes_factor(tokens: Tokens, quantity: Quantity) -> bool:
    """factor := (ARTICLE | LEAD) DECIMAL CONTENT* FACTOR, as in "a 1.5 overall speedup" """
    led = tokens[quantity.start - 1].word in function_words.ARTICLES or quantity.form != "point"
    if not led or quantity.high.step >= 1:
        return False
    head = noun_phrase(tokens, quantity.stop)
    # "Up to 3.9 higher throughput"
    is_of_rate = metrics.THROUGHPUT in metrics.METRICS.within(tokens, head)
    compares = is_of_rate and COMPARATIVES.starting(tokens, head.start)
    is_speed = tokens[head.start].word in ("faster", "slower")
    return bool(is_speed or compares or numbers_and_hedges.FACTORS.ending(tokens, head.stop))


def _is_fragment(tokens: Tokens, quantity: Quantity) -> bool:
    """Whether the number is only a part of what was written."""
    first = tokens[quantity.start]
    if first.kind != "number":
        return quantity.spelling == "words" and _is_in_a_long_number(tokens, quantity)
    text = tokens.text
    after = tokens[quantity.start + 1]
    # "2kk req/s": the letters are no known magnitude, and no part of the unit.
    is_suffix = after.glued and _SUFFIX.fullmatch(after.word) and quantity.form != "range"
    is_skipped = is_suffix and quantity.unit and not quantity.unit.lower().startswith(after.word)
    if is_skipped and not number.magnitude(tokens, quantity.start + 1):
        return True
    goes_on = _AFTER.match(text, first.end) and tokens[quantity.start + 3].kind != "power"
    return bool(goes_on or _BEFORE.search(text, max(first.start - _SIGN_REACH, 0), first.start))


def _is_in_a_long_number(tokens: Tokens, quantity: Quantity) -> bool:
    """ "Two hundred fifty" and "one hundred and fifty"."""

    def is_joint(index: int) -> bool:
        rest = index + 1 + (tokens[index + 1].word == "and")
        is_magnitude = tokens[index].word in ("hundred", "thousand")
        return is_magnitude and tokens[rest].word in numbers_and_hedges.NUMBER_WORDS

    return any(map(is_joint, range(quantity.start - 2, quantity.stop)))


def has_unread_suffix(tokens: Tokens, quantity: Quantity) -> bool:
    """ "2m" alone may be millions, minutes or metres."""
    after = tokens[quantity.stop]
    return quantity.marker == "bare" and after.glued and bool(_SUFFIX.fullmatch(after.word))
