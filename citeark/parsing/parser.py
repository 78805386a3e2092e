"""Text to predicates: finds the quantities, reads the words around them, and keeps the claims."""

from functools import lru_cache, partial

from citeark.parsing.attributes.statistic import find_negation
from citeark.parsing.build_predicates import predicates_of
from citeark.parsing.coordination.before_and_after import Stated, join_ends
from citeark.parsing.coordination.conjuncts import Meaning, meaning_of
from citeark.parsing.coordination.ellipsis import share_words
from citeark.parsing.detection.classifier import is_vetoed
from citeark.parsing.detection.experiment_settings import describes_hardware, is_experiment_setting
from citeark.parsing.grammar.bare_comparison import find_comparisons
from citeark.parsing.grammar.context_window import Context, contexts
from citeark.parsing.grammar.noun_phrase import is_content, measure_in, named_measure
from citeark.parsing.grammar.number_with_unit import Quantity, sub_unit
from citeark.parsing.grammar.quantity import find_quantities, has_unread_suffix
from citeark.parsing.grammar.quantity_list import find_lists
from citeark.parsing.lexicon import conditions, topics
from citeark.parsing.lexicon.numbers_and_hedges import VARYING
from citeark.parsing.predicate import Predicate
from citeark.parsing.tokenizer import Tokens

_LONGEST_PHRASE = 80
"""In characters."""


def parse(text: str) -> list[Predicate]:
    """The claims in `text`, in order of appearance.

    A short text with no number at all may be a bare comparison: "faster than X".
    """
    if len(text) > _LONGEST_PHRASE or find_quantities(tokens := Tokens(text)):
        return parse_running(text)
    found = _bare_comparisons(tokens, [])
    return [item for item in found if item.metric or item.direction not in ("higher", "lower")]


def parse_running(text: str) -> list[Predicate]:
    """For a document, where most comparisons with no number are no results."""
    tokens = Tokens(text)
    lists = [items for items in _lists(tokens) if _is_measure(tokens, items)]
    found = _meanings(tokens, _without_settings(tokens, lists))
    return _predicates([meaning for meaning in found if meaning.is_result], declared=False)


def parse_summary(text: str) -> list[Predicate]:
    """For an abstract, where a percentage needs no cue, and a score no unit."""
    tokens = Tokens(text)
    lists = [one for one in _lists(tokens) if _is_measure(tokens, one) or _is_score(tokens, one)]
    found = [
        meaning
        for meaning in _meanings(tokens, _without_settings(tokens, lists))
        if meaning.is_result
        or _is_score(tokens, meaning.context.items)
        or (meaning.effect.kind == "share" and not is_vetoed(meaning.context, meaning.effect))
    ]
    return _predicates(found, declared=False)


def parse_declared(text: str) -> list[Predicate]:
    """For words that a finding declares to be a claim.

    They may do without the cues that mark a claim in running text: "72%", "1 block per row".
    """
    tokens = Tokens(text)
    lists = [items for items in _lists(tokens) if not has_unread_suffix(tokens, items[-1])]
    if compared := _bare_comparisons(tokens, lists):
        return compared
    marked = list(filter(_has_marker, lists))
    with_noun = [items for items in lists if _has_noun(tokens, items)]
    for candidates in (_without_settings(tokens, marked), marked, with_noun, lists):
        found = _meanings(tokens, candidates)
        if any(meaning.is_result for meaning in found):
            found = [item for item in found if item.is_result or not _is_aside(item.context)]
        if found:
            return _predicates(found, declared=True)
    return []


@lru_cache(maxsize=4096)
def declared_claims(text: str) -> tuple[Predicate, ...]:
    """`parse_declared`, remembered: a draft's words are read again as its finding is checked."""
    return tuple(parse_declared(text))


def is_loose(predicate: Predicate) -> bool:
    """Whether a finding may put a value of its own to it: "a third", "sub-second"."""
    tokens = Tokens(predicate.text)
    return any(
        quantity.marker == "bare"
        or (quantity.spelling == "fraction" and quantity.low.value != 0.5)
        or sub_unit(tokens, quantity.start)
        for quantity in find_quantities(tokens)[:1]
    )


def _lists(tokens: Tokens) -> list[list[Quantity]]:
    quantities = find_quantities(tokens)
    return find_lists(tokens, [item for item in quantities if not describes_hardware(tokens, item)])


def _bare_comparisons(tokens: Tokens, lists: list[list[Quantity]]) -> list[Predicate]:
    """None if a number may be the claim, and is no condition or part of a name."""
    found = find_comparisons(tokens)
    if not found or not all(_is_in_passing(tokens, items[0]) for items in lists):
        return []
    if lists and parse_running(tokens.text):
        return []
    meanings = [meaning_of(context) for context in contexts(tokens, [[item] for item in found])]
    return [item for meaning in meanings for item in predicates_of(meaning, declared=True)]


def _is_in_passing(tokens: Tokens, quantity: Quantity) -> bool:
    """ "At length 1k", "from 2k up" and "cuDNN 9"."""
    start = quantity.start
    opener = conditions.OPENERS.last(tokens, range(start - 12, start + 1))
    is_placed = opener and not tokens.has(range(opener.start, start), ("by", "than"))
    is_version = quantity.marker == "bare" and is_content(tokens, start - 1)
    return quantity.marker != "times" and bool(is_placed or is_version)


def _has_marker(items: list[Quantity]) -> bool:
    return items[0].marker != "bare"


def _has_noun(tokens: Tokens, items: list[Quantity]) -> object:
    """One that stands for a unit."""
    return (topics.COUNTED_EVENTS | topics.OTHER_UNITS).starting(tokens, items[-1].stop)


def _is_measure(tokens: Tokens, items: list[Quantity]) -> object:
    return _has_marker(items) or _has_noun(tokens, items)


def _is_score(tokens: Tokens, items: list[Quantity]) -> bool:
    """ "86.7 on AIME", "28.4 BLEU" and "a score of 7.2", but not "Wren 2.1 on Linux"."""
    start, stop = items[0].start, items[-1].stop
    is_of = tokens[start - 1].word == "of" and measure_in(tokens, range(start - 2, start - 1))
    is_version = is_content(tokens, start - 1) and not tokens[start - 1].written.islower()
    is_placed = tokens[stop].word == "on" and tokens[stop + 1].written[:1].isupper()
    is_named = not is_version and topics.SCORES.starting(tokens, stop)
    is_level = tokens[start - 1].word in ("to", "from") and topics.SCORES.ending(tokens, start - 1)
    is_reached = topics.ACHIEVING.ending(tokens, start) and is_content(tokens, stop)
    is_cued = is_of or is_level or (not is_version and (is_placed or named_measure(tokens, stop)))
    is_cued = is_cued or (is_reached and not has_unread_suffix(tokens, items[-1]))
    is_spread = items[0].form == "range" and VARYING.last(tokens, range(start - 2, start))
    is_cued = is_cued or (is_spread and measure_in(tokens, range(start - 8, start)))
    is_exact = items[-1].high.step < 1 or (is_named and tokens[stop].written[1:2].isupper())
    return not _has_marker(items) and bool((is_exact and is_cued) or _is_a_count(tokens, items[0]))


def _is_a_count(tokens: Tokens, quantity: Quantity) -> bool:
    """ "Serves about 7,300 clients" was counted, unlike "supports over 100 languages"."""
    is_counted = quantity.form in ("approx", "range") and quantity.high.value >= 100
    is_led = topics.COPING.ending(tokens, quantity.start)
    return bool(is_counted and is_led and is_content(tokens, quantity.stop))


def _without_settings(tokens: Tokens, lists: list[list[Quantity]]) -> list[list[Quantity]]:
    is_setting = partial(is_experiment_setting, tokens)
    return [items for items in lists if not any(map(is_setting, {items[0], items[-1]}))]


def _meanings(tokens: Tokens, lists: list[list[Quantity]]) -> list[Meaning]:
    return share_words([meaning_of(context) for context in contexts(tokens, lists)])


def _predicates(meanings: list[Meaning], declared: bool) -> list[Predicate]:
    denials = ((meaning, find_negation(meaning.context)) for meaning in meanings)
    kept = [meaning for meaning, denial in denials if not denial or denial.meaning]
    return join_ends(
        Stated(predicate, meaning.context, item)
        for meaning in kept
        for item, predicate in enumerate(predicates_of(meaning, declared))
    )


def _is_aside(context: Context) -> bool:
    """Beside a claim, "at 90% fill" and "run twice" are none, where a lone "72%" may be one."""
    last = context.last
    described = last.marker != "unit" and is_content(context, last.stop)
    return described or last.spelling != "digits"
