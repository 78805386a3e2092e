"""How far a bound, a hedge or an average reaches beyond its own number."""

from dataclasses import replace

from citeark.parsing.attributes.statistic import find_extreme
from citeark.parsing.coordination.conjuncts import (
    Meaning,
    are_alike,
    are_coordinated,
    has_no_noun,
    is_aside,
)
from citeark.parsing.grammar.context_window import Context
from citeark.parsing.grammar.noun_phrase import has_verb
from citeark.parsing.grammar.number_with_unit import Quantity
from citeark.parsing.grammar.quantity_list import with_form_of
from citeark.parsing.lexicon import function_words, topics
from citeark.parsing.lexicon.numbers_and_hedges import EXTREMES, OPPOSITES, WIDE_LEADS


def spread(meanings: list[Meaning]) -> list[Meaning]:
    found = list(meanings)
    opener = 0
    for index in range(1, len(found)):
        meaning, last = found[index], found[index - 1].context
        following = found[index + 1].context if index + 1 < len(found) else None
        if _goes_on(found[opener], last, meaning, following):
            if not _restates_the_bound(meaning, following):
                meaning = _with_bound(meaning, found[opener])
            found[index] = _with_average(meaning, found[opener])
        elif _is_an_alternative(meaning, found[index - 1]):
            found[index - 1 : index + 1] = _as_alternatives(found[index - 1], meaning)
        elif not _is_gloss(meaning.context, last):
            opener = index
    for index in reversed(range(len(found) - 1)):
        found[index] = _trailing_average(found[index], found[index + 1])
    for index in range(1, len(found)):
        is_gloss = index > 1 and _is_gloss(found[index - 1].context, found[index - 2].context)
        before = found[index - 2 if is_gloss else index - 1]
        found[index] = _repeated_average(found[index], found[index - 1])
        found[index] = _opening_average(found[index], before, found[index - 1].context)
    return found


def _is_gloss(context: Context, last: Context) -> bool:
    """In "2x (up to 3x) and 4x" the aside has no say."""
    is_next = last.tail.stop == context.left.start
    return is_next and is_aside(context) and not has_verb(context, context.left)


def _is_an_alternative(meaning: Meaning, earlier: Meaning) -> bool:
    """The second number of "up to 2x (3x) in training (inference)"."""
    context, first = meaning.context, meaning.context.first
    is_next = context[earlier.context.last.stop].word == "(" == context.link_word
    is_bare = first.start - earlier.context.last.stop == 1 and context.next_word == ")"
    is_plain = is_bare and not (first.direction or context.is_pair)
    if not (is_next and is_plain and are_alike(earlier, meaning)):
        return False
    near = (index for index in context.sentence if first.start - 14 <= index < first.stop + 14)
    return any(
        context[index + 1].kind == "word" and ")" in context.between(index + 2, index + 5)
        for index in context.positions(near, {"("})
    )


def _as_alternatives(earlier: Meaning, meaning: Meaning) -> list[Meaning]:
    """They share everything, but in "a mean (maximum) speedup of 2x (5x)"."""
    context, first = meaning.context, meaning.context.first
    is_its_own = meaning.effect.change and not earlier.effect.change
    effect = meaning.effect if is_its_own else earlier.effect
    aggregate, bound = earlier.aggregate or meaning.aggregate, _bounded(earlier.context)
    aside = aggregate.stop if aggregate and context[aggregate.stop].word == "(" else None
    is_extreme = aside and (EXTREMES | WIDE_LEADS).starting(context, aside + 1)
    item = replace(first, form="up_to") if is_extreme else with_form_of(bound, first)
    second = replace(meaning, context=context.with_items([item]), effect=effect)
    second = replace(second, aggregate=None if is_extreme else aggregate)
    return [replace(earlier, effect=effect, aggregate=aggregate), second]


def _goes_on(opener: Meaning, last: Context, meaning: Meaning, following: Context | None) -> bool:
    """A list ends at a new verb, a new "by", or a number with a qualifier of its own."""
    context = meaning.context
    # "In tail latency and 2x in mean latency" names two metrics, and sums nothing up.
    of_metric = meaning.aggregate and meaning.aggregate.start in context.complement[:-1]
    sums_up = _has_statistic(meaning) and not (of_metric and last.complement)
    if sums_up or not are_coordinated(last, context):
        return False
    if has_no_noun(context) and are_alike(opener, meaning):
        return True
    if is_aside(opener.context) or last.own_tail != last.tail:
        return False
    plain = ("point", "range", *(["approx"] if opener.context.first.hedged else []))
    if context.first.form not in plain or topics.SPARING.find(context, context.left):
        return False
    # After a lone comma the same result is put in other words: "up to 2x, a 50% saving".
    listed = range(context.left.start, context.last.start)
    is_closed = context.has(listed, ("and", "or", "as"))
    return is_closed or (following is not None and are_coordinated(context, following))


def _restates_the_bound(meaning: Meaning, following: Context | None) -> bool:
    """In "up to 2x speedup, a 9% gain, and up to 5% savings" each has the bound that it shows."""
    if following is None or not are_coordinated(meaning.context, following):
        return False
    context = meaning.context
    is_last = context.has(context.left, {"and"})
    return following.first.form == "up_to" and not has_no_noun(context) and not is_last


def _with_bound(meaning: Meaning, opener: Meaning) -> Meaning:
    """ "Up to 3x speedup and 5x savings". A hedge covers only "about 2x on A and 3x on B"."""
    context, first = meaning.context, _bounded(opener.context)
    names_a_whole = context.next_word == "of" and opener.context.next_word != "of"
    is_repeat = has_no_noun(context) and are_alike(opener, meaning) and not names_a_whole
    if context.first.form == "range" and first.low == first.high and not is_repeat:
        return meaning  # A range with a noun of its own already says how far it goes.
    if first.form == opener.context.first.form:
        covers = is_repeat or bool(WIDE_LEADS.starting(context, first.start))
    else:
        covers = are_alike(opener, meaning) and (is_repeat or opener.effect.change is not None)
    if not covers:
        return meaning
    items = [with_form_of(first, item) for item in context.items]
    return replace(meaning, context=context.with_items(items))


def _bounded(context: Context) -> Quantity:
    """The first number, with the bound of "minimum gains of 20%"."""
    first, extreme = context.first, find_extreme(context)
    if extreme and extreme.start < first.start and first.form == "point":
        return replace(first, form=extreme.meaning)
    return first


def _with_average(meaning: Meaning, opener: Meaning) -> Meaning:
    """ "An average of 3x speedup and 2x savings", but not "3x average speedup and 2x savings"."""
    context, aggregate = meaning.context, opener.aggregate
    if not aggregate:
        return meaning
    if aggregate.start >= opener.context.head.stop:  # "2x on average over A and 3x over B"
        is_parallel = context[aggregate.stop].word == context.next_word
        is_parallel = is_parallel and context.next_word in function_words.PREPOSITIONS
        is_parallel = is_parallel and context.first.form == opener.context.first.form
        return replace(meaning, aggregate=aggregate) if is_parallel else meaning
    if context.first.form in OPPOSITES and _bounded(opener.context).form != context.first.form:
        return meaning
    if context[context.first.start - 1].word in ("another", "further"):
        return meaning
    alike = are_alike(opener, meaning)
    if not (alike and has_no_noun(context)):
        leads = opener.context.link <= aggregate.stop <= opener.context.first.start
        of_a_change = alike and opener.context.link_word == "of" and opener.effect.change
        begins_anew = context.has(context.left, function_words.ARTICLES)
        if begins_anew or not (leads or (of_a_change and aggregate.start <= opener.context.link)):
            return meaning
    return replace(meaning, aggregate=aggregate)


def _trailing_average(meaning: Meaning, following: Meaning) -> Meaning:
    """ "2x on A and 3x on B on average"."""
    context, then, aggregate = meaning.context, following.context, following.aggregate
    if not aggregate or meaning.aggregate or aggregate.start < then.tail.start:
        return meaning
    is_adverb = then[aggregate.start].word == "on" and then.link_word == context.link_word
    if aggregate.start < then.head.stop and not (is_adverb and then.link_word == "by"):
        return meaning
    if aggregate.start in then.complement[:-1] and context.complement:
        return meaning
    lacks_its_verb = then.link_word == "by" and not has_verb(then, then.left)
    joined = lacks_its_verb or are_coordinated(context, then)
    same_form = context.first.form == then.first.form
    return replace(meaning, aggregate=aggregate) if joined and same_form else meaning


def _repeated_average(meaning: Meaning, earlier: Meaning) -> Meaning:
    """ "Cuts the mean time by 9% on A and by 5% on B", "a mean of 5 ms, against 9 ms for A"."""
    context, last, aggregate = meaning.context, earlier.context, earlier.aggregate
    if not aggregate or _has_statistic(meaning) or last.tail.stop != context.left.start:
        return meaning
    words = {context[index].word for index in context.left} - {",", "and"}
    repeats = words == {last.link_word} and aggregate.stop < last.link
    repeats = repeats and last.link_word in ("by", "from", "to")
    is_rival = context.is_contrasted and context.next_word in ("for", "with", "of")
    is_listed = last.is_contrasted and are_coordinated(last, context)
    is_same = (repeats or is_rival or is_listed) and are_alike(earlier, meaning)
    is_same = is_same and has_no_noun(context) and not has_verb(context, context.left)
    return replace(meaning, aggregate=aggregate) if is_same else meaning


def _opening_average(meaning: Meaning, earlier: Meaning, last: Context) -> Meaning:
    """ "On average, it cuts the time by 9% and saves 5% of the memory"."""
    context, aggregate = meaning.context, earlier.aggregate
    if not aggregate or _has_statistic(meaning) or last.tail.stop != context.left.start:
        return meaning
    is_adverb = context[aggregate.start].word in ("on", "averaged")
    opens = is_adverb and aggregate.stop < earlier.context.link - 1
    joined = context[context.left.start].word in (",", "and")
    return replace(meaning, aggregate=aggregate) if opens and joined else meaning


def _has_statistic(meaning: Meaning) -> bool:
    return bool(meaning.aggregate) or meaning.context.first.form == "up_to"
