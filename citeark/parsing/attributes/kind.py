"""Tells the kind of a quantity from the words around it."""

from typing import NamedTuple

from citeark.parsing.attributes.direction import (
    LEVEL_LINKS,
    any_change,
    change_after,
    change_before,
    own_change,
    sized_by,
)
from citeark.parsing.grammar.context_window import Context
from citeark.parsing.grammar.noun_phrase import measure_in
from citeark.parsing.grammar.number_with_unit import Quantity
from citeark.parsing.lexicon import comparatives, function_words, topics
from citeark.parsing.lexicon.phrase_table import Found
from citeark.parsing.predicate import Direction, Kind

_KINDS: dict[str, Kind] = {
    "times": "ratio",
    "points": "points",
    "unit": "absolute",
    "bare": "absolute",
}
_ASIDES = function_words.PREPOSITIONS - {"in", "of"} | {"and"}


class Effect(NamedTuple):
    kind: Kind
    change: Found[Direction] | None = None
    """The word that gives the direction."""
    told: bool = True
    """False if the kind is a default: no word speaks for it."""


def effect_of(context: Context) -> Effect:
    first = context.first
    if first.marker in ("unit", "bare"):
        return Effect("absolute")
    inherent = own_change(context, first)
    if first.spelling == "none":
        return Effect("ratio", inherent)
    # A plus sign yields to a word: "+3% faster", "improves the latency by +3%".
    # So does a range that passes zero: "a saving of -3% to 9%".
    if inherent is None or context[first.start].word == "+" or first.low.value < 0:
        change = change_after(context) or change_before(context) or inherent
    else:
        other = change_after(context) or change_before(context)
        is_loss = other and other.meaning == "faster" and context[first.start].word == "-"
        change = inherent._replace(meaning="slower") if is_loss else inherent  # "A speedup of -3%"
    if first.marker == "percent":
        return _percentage(context, change)
    # In "2x throughput with less memory" the comparative is about something else.
    is_open = context.link_word not in LEVEL_LINKS and not measure_in(context, context.head)
    if first.marker == "times" and is_open and not change:
        right = context.right
        stop = context.until(right, _ASIDES)
        change = any_change(context, context.left, range(right.start, stop))
    # "Three points" may be corners, but "percentage points" are always a difference.
    marker = context.words[context.last.stop - 2 : context.last.stop]
    explicit = not {"percentage", "%", "pp"}.isdisjoint(marker) or first.low.step < 1
    stop = context.last.stop  # As are "AUC points".
    explicit = explicit or measure_in(context, range(stop - 2, stop - 1)) is not None
    told = bool(change or context.link_word == "by" or names_a_gap(context) or explicit)
    return Effect(_KINDS[first.marker], change, told)


def kind_of(quantity: Quantity, effect: Effect, context: Context) -> Kind:
    """Numbers that share their words may differ in kind: "by 60% and 5x, respectively"."""
    if quantity.marker != "percent":
        return _KINDS[quantity.marker]
    if effect.kind == "share":
        return "share"
    return "points" if _is_absolute(context, effect) else "percent_change"


def _is_absolute(context: Context, effect: Effect) -> bool:
    """ "2% absolute" and "an absolute gain of 2%" are points, unlike "2% less absolute error"."""
    change, first = effect.change, context.first
    if "relative" in context.words[context.head.start : context.head.stop]:
        return False
    if context.link_word == "of" and sized_by(context) == "absolute":
        return True
    noun = change and comparatives.CHANGE_NOUNS.starting(context, change.start)
    windows = [context.head[:1], context.before(1), range(first.start, first.stop)]
    if noun:
        windows.append(range(noun.start - 3, noun.start))
    if context.link_word == "of" and comparatives.GAPS.ending(context, context.link):
        windows.append(range(context.link - 2, context.link))
    return any(comparatives.ABSOLUTE.find(context, window) for window in windows)


def _percentage(context: Context, change: Found[Direction] | None) -> Effect:
    if context.next_word == "as" and context.head:  # "95% as fast"
        return Effect("share", change)
    first = context.first
    signed = first.direction is not None and change is not None and change.start == first.start
    bounded = first.lead_direction == "slower"  # "No slower than 10%"
    if (change and not signed) or ((signed or bounded) and context.next_word != "of"):
        return Effect("percent_change", change)
    # "By a wide margin of 5%"
    is_led = context.has(context.left[-5:], {"by"}) or comparatives.CONTESTS.find(
        context, context.left
    )
    by_a_gap = is_led and names_a_gap(context)
    is_named = context.plain(context.head) in ("relative", "absolute")  # "4 points (9% relative)"
    is_named = is_named and "error" not in context.between(first.start - 12, first.start)
    if context.link_word == "by" or by_a_gap or is_named:
        return Effect("percent_change")
    return Effect("share", told=_measures(context))


def names_a_gap(context: Context) -> bool:
    before = range(0) if context.link_word in LEVEL_LINKS else context.governor[-4:]
    return any(comparatives.GAPS.find(context, window) for window in (context.head, before))


def _measures(context: Context) -> bool:
    windows = (context.head, context.complement, context.governor)
    return any(measure_in(context, item) or topics.PEAK.find(context, item) for item in windows)
