"""The statistic of a list of quantities: an average, a maximum, or a bound with no exception."""

from typing import NamedTuple

from citeark.parsing.attributes.metric import nearest, subject_of
from citeark.parsing.grammar.context_window import Context
from citeark.parsing.grammar.noun_phrase import (
    is_a_marker,
    is_content,
    is_verb,
    measure_in,
    noun_phrase,
)
from citeark.parsing.grammar.number_with_unit import Quantity
from citeark.parsing.grammar.percentile import percentile_at
from citeark.parsing.lexicon import metrics, numbers_and_hedges
from citeark.parsing.lexicon.comparatives import (
    AGGREGATES,
    ARRIVING,
    CHANGE_NOUNS,
    CHANGE_VERBS,
    CONTESTS,
    SIDES,
)
from citeark.parsing.lexicon.function_words import COPULAS, NEGATIONS
from citeark.parsing.lexicon.phrase_table import Found
from citeark.parsing.predicate import Aggregate, Direction, Extent, Form
from citeark.parsing.tokenizer import Tokens

_BEYOND_NEGATION = ("and", "yet", "it", "we", "that", "which", "with")


def find_aggregate(context: Context) -> Found[Aggregate] | None:
    """In the phrase on either side of the number, or as "on average" anywhere in its clause."""
    near = {*context.head, *_long_subject(context), *_long_object(context)}
    if context.next_word != "of":
        near.update(context.complement)
    if not (context.link_word == "," and context[context.first.start - 1].word in ("a", "an")):
        near.update(context.governor, subject_of(context, context.governor.start))
    for window in (context.tail, context.left):
        found = AGGREGATES.find(context, window)
        found = [item for item in found if not _is_another_s(context, item)]
        if found := [item for item in found if item.start in near or _is_adverb(context, item)]:
            return next((item for item in found if item.meaning != "mean"), found[-1])
    return None


def _is_another_s(context: Context, aggregate: Found[Aggregate]) -> bool:
    """It stands at another number: "0.9 mean cosine with 10%", "2x faster (average 1.5x)"."""
    before, after = context[aggregate.start - 1], context[aggregate.stop]
    if aggregate.start in context.left:
        is_bounded = after.kind in ("ge", "le", "gt", "lt") and aggregate.stop < context.link
        return is_bounded or (before.kind == "number" and "." in before.word)
    between = range(context.tail.start, aggregate.start)
    is_bracketed = before.kind == "number" and context[aggregate.start - 2].word == "("
    if is_bracketed or context.where(is_a_marker, between):
        return True
    if context.link_word == "(" and context.first.form == "up_to" and context.has(between, {")"}):
        return True  # "2x (up to 3x) on average"
    noun = noun_phrase(context, aggregate.stop)
    return before.word == "(" and context[noun.stop].kind == "number"


def _long_subject(context: Context) -> range:
    """ "[The mean time on A and B has] fallen by 9%": the object is no metric."""
    verb = CHANGE_VERBS.ending(context, context.link) or CONTESTS.last(context, context.governor)
    if not verb or context.link_word != "by":
        return range(0)
    before = range(context.left.start, verb.start)
    breaks = context.where(is_verb, before) + context.positions(before, (",", "that"))
    return range(max(breaks, default=before.start), verb.start)


def _long_object(context: Context) -> range:
    """ "Cuts [the mean time] of A, B, and C by 9%"."""
    verb = CHANGE_VERBS.last(context, context.left)
    if not verb or context.link_word != "by":
        return range(0)
    return noun_phrase(context, verb.stop + (context[verb.stop].word == "the"))


def _is_adverb(tokens: Tokens, aggregate: Found[Aggregate]) -> bool:
    """ "On average", "averaged over", "(median)" and ", geomean"."""
    before, word = tokens[aggregate.start - 1].word, tokens[aggregate.start].word
    if word == "on" or word.endswith(("ed", "ly")):
        return True
    if before == "in" and aggregate.meaning == "geomean" and not is_content(tokens, aggregate.stop):
        return True
    after = tokens[aggregate.stop]
    placed = before == "the" and tokens[aggregate.start - 2].word in ("on", "in", "for")
    if placed and (noun := noun_phrase(tokens, aggregate.stop)) and not measure_in(tokens, noun):
        return True  # "On the median query"
    counts = is_content(tokens, aggregate.stop) or after.kind == "number"
    then = tokens[aggregate.stop + 1]
    is_another = then.kind == "number" or then.word in ("by", "up")
    is_another = is_another or is_verb(tokens, aggregate.stop + 1)
    is_listed = after.word in ("and", "or") and not is_another
    ends = not counts and after.word != "of" and not is_listed
    return ends and (before in ("in", "(", ",", "at", "the") or aggregate.meaning != "mean")


def find_extreme(context: Context) -> Found[Form] | None:
    """extreme := EXTREME noun_phrase "of"? quantity | quantity (EXTREME NOUN? | head TRAIL)"""
    head = context.head
    in_half = context.link_word == "in" and context.first.spelling == "fraction"
    lead = numbers_and_hedges.LEADS.ending(context, context.link)
    if lead and (context.link_word == "by" or in_half):
        form, strict = lead.meaning  # "At least by 20%", but not "carried over by".
        is_bound = not strict and context[lead.start].word != "approaches"
        return Found(form, lead.start, lead.stop) if is_bound else None
    if context.link_word == "of" and (bound := _lead_before_noun(context)):
        return bound
    trail = numbers_and_hedges.TRAILS.starting(context, head.stop)  # "2x faster or more"
    ends = trail and trail.stop <= context.tail.stop and not is_content(context, trail.stop)
    if trail and ends and trail.meaning != "approx" and not context[trail.start].glued:
        return trail
    is_alone = len(head) == 1 + bool(CHANGE_NOUNS.ending(context, head.stop))
    found = numbers_and_hedges.EXTREMES.starting(context, head.start) if head else None
    # It may also follow an average: "2x mean and 5x peak latency gain".
    if found and (is_alone or AGGREGATES.find(context, context.before(3))):
        return found
    if context[context.link - 2].word == "maximally" and context.link_word == "by":
        return Found("up_to", context.link - 2, context.link - 1)
    if bound := _extreme_as_subject(context):
        return bound
    found = numbers_and_hedges.EXTREMES.last(context, context.governor)
    if found and found.stop > context.link and context[found.start - 1].word == "by":
        return found  # "By maximum 30%"
    linked = context.link_word in ("of", ":")
    if not found or (not linked and CHANGE_VERBS.find(context, context.governor)):
        return None  # "Cuts the maximum latency 30%"
    return found if noun_phrase(context, found.stop).stop == context.link + (not linked) else None


def _extreme_as_subject(context: Context) -> Found[Form] | None:
    """ "The maximum gain is 9%", "with peak speedups reaching 9x"."""
    link = context.link
    if context.link_word not in COPULAS and not ARRIVING.starting(context, link):
        return None
    found = numbers_and_hedges.EXTREMES.last(context, context.left[-5:])
    if not found or context[found.start - 1].word in ("and", "/"):  # "The mean and peak gains are"
        return None
    named = noun_phrase(context, found.stop).stop == link
    return found if named and CHANGE_NOUNS.ending(context, link) else None


def _lead_before_noun(context: Context) -> Found[Form] | None:
    """ "Up to a speedup of 3x"."""
    for index in context.left[-7:]:
        if context.reads(index, "up to") and context[index + 2].word in ("a", "an"):
            named = noun_phrase(context, index + 3).stop == context.link
            if named and CHANGE_NOUNS.ending(context, context.link):
                return Found("up_to", index, index + 2)
    return None


def judging_trail(context: Context) -> Found[bool] | None:
    return numbers_and_hedges.JUDGING_TRAILS.first(context, context.tail[:3])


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
    for index in (*context.left, *context.tail[:3]) if len(context.items) == 2 else ():
        if context[index].word in ("and", "/"):
            # Also "the mean delay and the p99 delay".
            noun = range(index - 1, index)
            is_repeated = bool(measure_in(context, noun) or CHANGE_NOUNS.find(context, noun))
            sides = (index - 1 - is_repeated, index + 1 + (context[index + 1].word == "the"))
            both = list(filter(None, (_statistic(context, side) for side in sides)))
            if len(both) == 2 and context.link_word == "by" and index < context.link - 2:
                # In "cuts the mean and peak delay by" the peak is what is cut, and no bound.
                return [item._replace(form=None) for item in both]
            if len(both) == 2:
                return both
    return []


def _statistic(tokens: Tokens, index: int) -> Statistic | None:
    if mean := AGGREGATES.ending(tokens, index + 1) or AGGREGATES.starting(tokens, index):
        return Statistic(mean.meaning, None, None)
    if extreme := numbers_and_hedges.EXTREMES.starting(tokens, index):
        return Statistic(None, extreme.meaning, None)
    if percentile := percentile_at(tokens, index - (tokens[index].word == "%")):
        return Statistic(None, None, percentile.meaning)
    return Statistic(None, None, None) if tokens[index].word in ("tail", "worst", "best") else None


def find_worst_case(context: Context) -> Found[bool] | None:
    """ "Max latency under 5 ms", "peaks at 5 ms"."""
    inside = range(context.first.start, context.last.stop)
    return nearest(context, numbers_and_hedges.WORST_CASE) or numbers_and_hedges.WORST_CASE.first(
        context, inside
    )


def find_universal(context: Context, is_average: bool) -> Found[Extent] | None:
    """ "Always", "on every benchmark", and the "no" of "no case is over 5% slower".

    An average "across all benchmarks" is one number, where one "on every benchmark" is many.
    """
    # From the quantity on, for "never slower than". What precedes an "up to" is of another gain.
    first = context.first
    start = first.start if first.form == "up_to" else context.left.start
    found = numbers_and_hedges.UNIVERSALS.find(context, range(start, context.own_tail.stop))
    if is_average:
        found = [item for item in found if "all" not in context.between(item.start, item.stop)]
    denial = find_negation(context)
    if denial and context[denial.start].word in ("no", "none", "nothing"):
        found.append(Found("cell", denial.start, denial.stop))
    return max(found, key=lambda item: item.meaning == "sample", default=None)


def find_negation(context: Context) -> Found[bool] | None:
    """One that covers the quantity. It means True if that leaves a claim, with the opposite bound.

    "No case is over 5% slower" does, and "it is not 2x faster" does not.
    """
    left = context.left
    if not (found := NEGATIONS.last(context, left[-6:])) or context[found.start].compound:
        return None
    between = range(found.stop, left.stop)
    has_sign = any(context[index].kind != "word" for index in between)
    if has_sign or context.has(between, _BEYOND_NEGATION):
        return None
    word, bounded = context[found.start].word, context.first.strict
    before = context[found.start - 1]
    is_object = before.kind == "word" and before.word not in ("and", "but", "that", "while", "so")
    if word == "no" and is_object and found.stop == found.start + 1:
        # "With no loss above 1%", but not "with no tuning it reaches over 90%".
        is_own = bounded and len(between) == 1
        return found if is_own else None
    words = sum(not SIDES.starting(context, index) for index in context.where(is_content, between))
    is_subject = word in ("no", "none", "nothing")
    if not is_subject and (words > 1 if bounded else len(between) > 3):  # "Not seen before"
        return None
    return found._replace(meaning=bounded and word not in ("rarely", "seldom"))
