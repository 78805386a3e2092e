"""Bounds and statistics that stand apart from their number: "a maximum speedup of 3x"."""

from typing import NamedTuple

from citeark.parsing.attributes.metric import nearest
from citeark.parsing.grammar.context_window import Context
from citeark.parsing.grammar.noun_phrase import is_content, noun_phrase
from citeark.parsing.grammar.number_with_unit import Quantity
from citeark.parsing.lexicon import comparatives, function_words, metrics, quantities
from citeark.parsing.lexicon.phrase_table import Found
from citeark.parsing.predicate import Aggregate, Direction, Extent, Form
from citeark.parsing.tokenizer import Tokens

_BEYOND_NEGATION = ("and", "yet", "it", "we", "that", "which", "with")


def find_extreme(context: Context) -> Found[Form] | None:
    """extreme := EXTREME noun_phrase "of"? quantity | quantity (EXTREME NOUN? | head TRAIL)"""
    tokens, head = context.tokens, context.head
    in_half = context.link_word == "in" and context.items[0].spelling == "fraction"
    if (context.link_word == "by" or in_half) and (
        lead := quantities.LEADS.ending(tokens, context.link)
    ):
        form, strict = lead.meaning  # "At least by 20%", but not "carried over by".
        return (
            None
            if strict or tokens[lead.start].word == "approaches"
            else Found(form, lead.start, lead.stop)
        )
    if context.link_word == "of" and (bound := _lead_before_noun(context)):
        return bound
    trail = quantities.TRAILS.starting(tokens, head.stop)  # "2x faster or more"
    ends = trail and trail.stop <= context.tail.stop and not is_content(tokens, trail.stop)
    if trail and ends and trail.meaning != "approx" and not tokens[trail.start].glued:
        return trail
    is_alone = len(head) == 1 + bool(comparatives.CHANGE_NOUNS.ending(tokens, head.stop))
    found = quantities.EXTREMES.starting(tokens, head.start) if head else None
    # It may also follow an average: "2x mean and 5x peak latency gain".
    if found and (is_alone or comparatives.AGGREGATES.find(tokens, context.before(3))):
        return found
    if tokens[context.link - 2].word == "maximally" and context.link_word == "by":
        return Found("up_to", context.link - 2, context.link - 1)
    if bound := _extreme_as_subject(context):
        return bound
    found = quantities.EXTREMES.last(tokens, context.governor)
    if found and found.stop > context.link and tokens[found.start - 1].word == "by":
        return found  # "By maximum 30%"
    linked = context.link_word in ("of", ":")
    if not found or (not linked and comparatives.CHANGE_VERBS.find(tokens, context.governor)):
        return None  # "Cuts the maximum latency 30%"
    return found if noun_phrase(tokens, found.stop).stop == context.link + (not linked) else None


def _extreme_as_subject(context: Context) -> Found[Form] | None:
    """ "The maximum gain is 9%", "with peak speedups reaching 9x"."""
    tokens, link = context.tokens, context.link
    if context.link_word not in function_words.COPULAS and not comparatives.ARRIVING.starting(
        tokens, link
    ):
        return None
    found = quantities.EXTREMES.last(tokens, context.left[-5:])
    if not found or tokens[found.start - 1].word in ("and", "/"):  # "The mean and peak gains are"
        return None
    named = noun_phrase(tokens, found.stop).stop == link
    return found if named and comparatives.CHANGE_NOUNS.ending(tokens, link) else None


def _lead_before_noun(context: Context) -> Found[Form] | None:
    """ "Up to a speedup of 3x"."""
    tokens = context.tokens
    for at in context.left[-7:]:
        if tokens.reads(at, "up to") and tokens[at + 2].word in ("a", "an"):
            named = noun_phrase(tokens, at + 3).stop == context.link
            if named and comparatives.CHANGE_NOUNS.ending(tokens, context.link):
                return Found("up_to", at, at + 2)
    return None


def judging_trail(context: Context) -> Found[bool] | None:
    return quantities.JUDGING_TRAILS.first(context.tokens, context.tail[:3])


def form_of(
    quantity: Quantity,
    context: Context,
    extreme: Form | None,
    direction: Direction | None,
    metric: str | None,
) -> Form:
    if quantity.form != "point" and quantity.good_side_open is None:
        return quantity.form
    trail = judging_trail(context)
    good_side_open = trail.meaning if trail else quantity.good_side_open
    if good_side_open is None:
        return extreme or "point"
    good_high = metrics.higher_is_better(metric) if metric else None
    if direction in ("faster", "better", "slower", "worse"):
        more_is_better = direction in ("faster", "better")
    elif direction == "lower":
        more_is_better = good_high is not True
    else:
        more_is_better = good_high is not False
    return "at_least" if more_is_better == good_side_open else "at_most"


class Statistic(NamedTuple):
    aggregate: Aggregate | None
    form: Form | None
    percentile: float | None


def find_statistics(context: Context) -> list[Statistic]:
    """One for each number of "the mean and maximum speedup are 2x and 5x", or else none."""
    tokens = context.tokens
    for at in (*context.left, *context.tail[:3]) if len(context.items) == 2 else ():
        if tokens[at].word in ("and", "/"):
            both = [one for place in (at - 1, at + 1) if (one := _statistic(tokens, place))]
            if len(both) == 2 and context.link_word == "by" and at < context.link - 2:
                # In "cuts the mean and peak delay by" the peak is what is cut, and no bound.
                return [one._replace(form=None) for one in both]
            if len(both) == 2:
                return both
    return []


def _statistic(tokens: Tokens, at: int) -> Statistic | None:
    if mean := comparatives.AGGREGATES.ending(tokens, at + 1) or comparatives.AGGREGATES.starting(
        tokens, at
    ):
        return Statistic(mean.meaning, None, None)
    if extreme := quantities.EXTREMES.starting(tokens, at):
        return Statistic(None, extreme.meaning, None)
    percentile = metrics.find_percentile(tokens[at].word)
    if tokens[at].kind == "number":  # "99th percentile"
        percentile = metrics.find_percentile(tokens.quote(range(at, at + 3)))
    is_tail = tokens[at].word in ("tail", "worst", "best")
    return Statistic(None, None, percentile) if percentile or is_tail else None


def find_worst_case(context: Context) -> Found[bool] | None:
    """ "Max latency under 5 ms", "peaks at 5 ms"."""
    inside = range(context.items[0].start, context.items[-1].stop)
    return nearest(context, quantities.WORST_CASE) or quantities.WORST_CASE.first(
        context.tokens, inside
    )


def find_universal(context: Context, is_average: bool) -> Found[Extent] | None:
    """ "Always", "on every benchmark", and the "no" of "no case is over 5% slower".

    An average "across all benchmarks" is one number, where one "on every benchmark" is many.
    """
    tokens = context.tokens
    # From the quantity on, for "never slower than". What precedes an "up to" is of another gain.
    first = context.items[0]
    start = first.start if first.form == "up_to" else context.left.start
    found = [
        one
        for one in quantities.UNIVERSALS.find(tokens, range(start, context.own_tail.stop))
        if not (is_average and "all" in tokens.words[one.start : one.stop])
    ]
    denial = find_negation(context)
    if denial and tokens[denial.start].word in ("no", "none", "nothing"):
        found.append(Found("cell", denial.start, denial.stop))
    return max(found, key=lambda one: one.meaning == "sample", default=None)


def find_negation(context: Context) -> Found[bool] | None:
    """One that covers the quantity. It means True if that leaves a claim, with the opposite bound.

    "No case is over 5% slower" does, and "it is not 2x faster" does not.
    """
    tokens, left = context.tokens, context.left
    if (
        not (found := function_words.NEGATIONS.last(tokens, left[-6:]))
        or tokens[found.start].compound
    ):
        return None
    between = range(found.stop, left.stop)
    if any(tokens[at].kind != "word" or tokens[at].word in _BEYOND_NEGATION for at in between):
        return None
    word, bounded = tokens[found.start].word, context.items[0].strict
    before = tokens[found.start - 1]
    is_object = before.kind == "word" and before.word not in ("and", "but", "that", "while", "so")
    if word == "no" and is_object and found.stop == found.start + 1:
        # "With no loss above 1%", but not "with no tuning it reaches over 90%".
        is_own = bounded and len(between) == 1
        return found if is_own else None
    words = sum(
        is_content(tokens, at) and not comparatives.SIDES.starting(tokens, at) for at in between
    )
    is_subject = word in ("no", "none", "nothing")
    if not is_subject and (words > 1 if bounded else len(between) > 3):  # "Not seen before"
        return None
    return found._replace(meaning=bounded and word not in ("rarely", "seldom"))
