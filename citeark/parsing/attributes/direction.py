"""Finds the word that makes a quantity a change, and says which way it goes: in it or after it."""

from citeark.parsing.grammar.context_window import Context
from citeark.parsing.grammar.noun_phrase import noun_phrase
from citeark.parsing.grammar.number_with_unit import Quantity
from citeark.parsing.lexicon import comparatives, function_words, metrics, topics
from citeark.parsing.lexicon.phrase_table import Found
from citeark.parsing.predicate import Direction
from citeark.parsing.tokenizer import Tokens

_JUDGED: dict[Direction, Direction] = {"higher": "better", "lower": "worse"}


def own_change(context: Context, quantity: Quantity) -> Found[Direction] | None:
    """ "Halves", "+3%" and "within 3% of" need no other word."""
    tokens, at = context.tokens, quantity.start
    if quantity.direction:
        return Found(quantity.direction, at, quantity.stop)
    if tokens[at].word != "within" or (quantity.marker == "percent" and _is_an_error(context)):
        return None
    return Found("worse", at, quantity.stop)


def _is_an_error(context: Context) -> bool:
    """ "Within 1% error" and "the error stays within 1%", but not "within 1% error of Wren"."""
    tokens, head = context.tokens, context.head
    before = metrics.METRICS.within(tokens, context.left[-7:])[-1:]
    named = metrics.METRICS.within(tokens, head) if head else before
    return tokens[head.stop].word != "of" and any(map(metrics.is_error, named))


def change_after(context: Context) -> Found[Direction] | None:
    """after := COMPARATIVE | ... CHANGE_NOUN | CHANGE_VERB | "above" | "below", in the head"""
    tokens, head = context.tokens, context.head
    nouns = [
        noun for noun in comparatives.CHANGE_NOUNS.find(tokens, head) if _is_last(context, noun)
    ]
    if tokens[head.start].word == "as" and comparatives.VIRTUES.find(tokens, head):
        return Found("better", head.start, head.start + 1)  # "Twice as energy-efficient"
    if comparative := comparatives.COMPARATIVES.first(tokens, head):
        if comparative.meaning in ("higher", "lower") and comparatives.VIRTUES.find(tokens, head):
            return comparative._replace(meaning=_JUDGED[comparative.meaning])
        # In "20% extra speedup" the noun says what is meant.
        adds = tokens[comparative.start].word in ("extra", "additional") and nouns
        return nouns[-1] if adds and nouns[-1].meaning != "worse" else comparative
    if nouns:
        # An overhead that is reduced is a gain: "a 40% overhead reduction".
        return next((noun for noun in nouns if noun.meaning == "lower"), nouns[0])
    if not head and (noun := _noun_in_complement(context) or _passive_after(context)):
        return noun
    side = comparatives.SIDES.starting(tokens, head.start)
    if side and not tokens[head.start].compound and not context.is_pair:
        rest = noun_phrase(tokens, side.stop)
        return (
            None
            if topics.CIRCUMSTANCES.find(tokens, rest) and tokens[side.start].word == "under"
            else side
        )
    if head and tokens[head.stop].word in ("saved", "gained", "shaved"):  # "90% time saved"
        return comparatives.CHANGE_VERBS.starting(tokens, head.stop)
    verb = comparatives.CHANGE_VERBS.starting(tokens, head.start) if head else None
    return verb if verb and not tokens[head.start].word.endswith("ing") else None


def _noun_in_complement(context: Context) -> Found[Direction] | None:
    """ "40% in area savings", but not "40% of the savings"."""
    tokens, words = context.tokens, context.complement
    if len(words) < 2 or words.start != context.tail.start + 1 or context.link_word == "by":
        return None
    if tokens[words.start].word in ("extra", "additional"):  # "2% of extra space"
        return comparatives.COMPARATIVES.starting(tokens, words.start)
    noun = comparatives.CHANGE_NOUNS.ending(tokens, words.stop)
    return (
        noun if noun and noun.meaning in ("lower", "better") and noun.start in words[1:] else None
    )


def _passive_after(context: Context) -> Found[Direction] | None:
    """ "40% of the memory can be saved"."""
    tokens, at = context.tokens, context.complement.stop
    at += tokens[at].word in ("can", "could", "will")
    is_saved = tokens[at].word in function_words.COPULAS and tokens[at + 1].word in (
        "saved",
        "reduced",
    )
    is_part = context.next_word == "of" and context.items[0].marker == "percent"
    return comparatives.CHANGE_VERBS.starting(tokens, at + 1) if is_saved and is_part else None


def _is_last(context: Context, noun: Found[Direction]) -> bool:
    """Not so in "compression speed" and "reduction kernel speedup"."""
    tokens, rest = context.tokens, range(noun.stop, context.head.stop)
    timed = {metrics.SPEED, metrics.TIME, metrics.THROUGHPUT, "faster", "slower"}
    later = (*metrics.METRICS.within(tokens, rest), *comparatives.CHANGE_NOUNS.within(tokens, rest))
    if tokens[noun.stop].word == "error":  # "Speedup error"
        return False
    return noun.meaning != "lower" or timed.isdisjoint(later)


def any_change(tokens: Tokens, *windows: range) -> Found[Direction] | None:
    """The last word of change in the first window that has one."""
    tables = (comparatives.COMPARATIVES, comparatives.CHANGE_NOUNS, comparatives.CHANGE_VERBS)
    for window in windows:
        if found := [one for table in tables for one in table.find(tokens, window)]:
            return max(found, key=lambda one: one.start)
    return None
