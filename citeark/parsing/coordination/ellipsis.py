"""Words that are written once and serve several quantities of a sentence.

Each rule takes a meaning and its neighbour's, and gives the first with what it takes over.
"""

from dataclasses import replace

from citeark.parsing.attributes import metric
from citeark.parsing.coordination import modifier_scope
from citeark.parsing.coordination.conjuncts import (
    Meaning,
    are_alike,
    are_coordinated,
    has_no_level,
    has_no_noun,
    is_a_lesser_gain,
    is_a_level,
    is_a_new_level,
    is_closed_off,
    is_in_a_condition,
    is_of_a_level,
    is_statistic,
)
from citeark.parsing.detection import classifier
from citeark.parsing.grammar.context_window import Context
from citeark.parsing.grammar.noun_phrase import has_verb, is_content, is_verb, measure_in
from citeark.parsing.lexicon import function_words, topics
from citeark.parsing.lexicon.comparatives import ARRIVING, CHANGE_NOUNS, CHANGE_VERBS, CONTESTS

_LOOK_BACK = 3


def share_words(meanings: list[Meaning]) -> list[Meaning]:
    found = list(meanings)
    for index in reversed(range(len(found) - 1)):
        for rule in (_trailing_comparative, _trailing_noun):
            found[index] = rule(found[index], found[index + 1])
    for index in range(1, len(found)):
        earlier = found[max(index - _LOOK_BACK, 0) : index][::-1]
        # In "91% (+3%) and 80% (+1%)" the 80% goes with the 91%.
        earlier.sort(key=lambda item: is_closed_off(item.context, found[index].context))
        if alike := next((item for item in earlier if are_alike(item, found[index])), None):
            for borrow in (_ellipsis, _leading_verb, _parallel_noun):
                found[index] = borrow(found[index], alike)
        if _are_a_pair(found[index - 1], found[index]):
            found[index - 1 : index + 1] = _paired(found[index - 1], found[index])
        found[index] = _listed_result(found[index], found[index - 1])
    return modifier_scope.spread(found)


def _trailing_comparative(meaning: Meaning, following: Meaning) -> Meaning:
    """ "Up to 50% and on average 30% faster", but not "92%, 3% more than before"."""
    context, then = meaning.context, following.context
    if not _lacks_change(meaning, following) or not has_no_noun(context) or context.is_pair:
        return meaning
    between = range(context.tail.start, then.left.stop)
    words = context.where(is_content, between)
    if len(between) > 5 or not all(is_statistic(context, index) for index in words):
        return meaning
    forms = (context.first.form, then.first.form)
    is_summary = meaning.aggregate or following.aggregate or "up_to" in forms
    joined = context[then.left.start].word in (("and", ",", "(") if is_summary else ("and",))
    return _borrowing(meaning, following) if joined and then.head else meaning


def _trailing_noun(meaning: Meaning, following: Meaning) -> Meaning:
    """ "30% area and 20% power savings", but not "90% accuracy and 20% power savings"."""
    context, then, change = meaning.context, following.context, following.effect.change
    if not change or not _lacks_change(meaning, following) or not are_coordinated(context, then):
        return meaning
    shared = change.start > then.head.start and CHANGE_NOUNS.starting(context, change.start)
    rest = context.words[context.head.stop : context.tail.stop]
    if shared and not is_of_a_level(meaning) and context.head and rest in ((), (",",)):
        return replace(_borrowing(meaning, following), metrics=meaning.metrics)
    return meaning


def _ellipsis(meaning: Meaning, earlier: Meaning) -> Meaning:
    """ "90% accuracy on A and 80% on B", "cuts time by 9% and size by 5%"."""
    context = meaning.context
    if not _is_elliptic(meaning) or is_in_a_condition(context):
        return meaning
    borrowed = _borrowing(meaning, earlier)
    if context.link_word == "by":
        named = meaning.metrics or metric.find_object(context, earlier.effect)
        is_change = earlier.effect.kind != "share"
        return replace(borrowed, metrics=named or earlier.metrics) if is_change else meaning
    if is_closed_off(earlier.context, context) and earlier.context.first.direction:
        return replace(borrowed, effect=meaning.effect)  # "812 (+3%) and 40% (+2%)"
    if _lacks_its_verb(meaning, earlier):
        return replace(borrowed, metrics=meaning.metrics)
    is_placed = context.link_word == "on" and not context.is_contrasted
    if is_placed and context.next_word == "of":  # "Runs on 30% of the nodes"
        return meaning
    is_moved = context.link_word in ("to", "from") and not context.is_contrasted
    is_moved = is_moved and not _is_its_extreme(context)
    is_new = earlier.effect.kind == "percent_change" and is_a_new_level(context, earlier.context)
    if is_moved or is_new or measure_in(context, context.left):
        return replace(meaning, is_result=borrowed.is_result)
    is_level = earlier.effect.kind == "percent_change" and is_a_level(context)
    is_change = has_no_level(earlier, context) or is_a_lesser_gain(meaning, earlier)
    return replace(borrowed, effect=meaning.effect) if is_level and not is_change else borrowed


def _leading_verb(meaning: Meaning, earlier: Meaning) -> Meaning:
    """ "Saves 30% of the time and 20% of the energy", but not "... and 90% accuracy"."""
    context, change = meaning.context, earlier.effect.change
    if not change or not is_verb(context, change.start) or earlier.context.link_word == "by":
        return meaning
    if meaning.effect.change or not are_coordinated(earlier.context, context):
        return meaning
    beats = CONTESTS.starting(context, change.start)
    if has_no_noun(context) and not context.complement:
        return meaning
    if not beats and is_of_a_level(meaning) != is_of_a_level(earlier):
        return meaning
    return replace(_borrowing(meaning, earlier), metrics=meaning.metrics)


def _parallel_noun(meaning: Meaning, earlier: Meaning) -> Meaning:
    """ "By 3% mAP and 2% NDS", "gains of 3% mAP and 2% NDS"."""
    context, then, change = earlier.context, meaning.context, earlier.effect.change
    if not change or meaning.effect.change or not are_coordinated(context, then):
        return meaning
    leads = change.start < context.first.start and context.link_word in ("by", "of", "and", ",")
    # "9% gains in-domain and 5% out-of-domain"
    is_place = all(then[index].compound for index in then.head) and not measure_in(then, then.head)
    if (leads or is_place) and context.head and then.head:
        return replace(_borrowing(meaning, earlier), metrics=meaning.metrics)
    return meaning


def _are_a_pair(first: Meaning, second: Meaning) -> bool:
    """ "From 9 s alone to 3 s", "to 9% from 33%", "9 s cold vs 3 s", "9 s before, 3 s after"."""
    context, then = first.context, second.context
    between = range(context.tail.start, then.first.start)
    if len(between) > 8 or not are_alike(first, second) or has_verb(context, between):
        return False
    is_move = {context.link_word, then.link_word} == {"from", "to"}
    if is_move or (context.next_word, then.next_word) == ("before", "after"):
        return True
    joiner = function_words.PAIR_JOINERS.ending(then, then.link + 1)
    return bool(joiner) and then.link_word != "to" and context.first.marker == "unit"


def _paired(first: Meaning, second: Meaning) -> list[Meaning]:
    """Two values of one thing are of one kind, and are results."""
    if first.context.link_word == "from" and first.effect.change and not second.effect.change:
        second = _borrowing(second, first)
    if first.context.first.marker != "unit" and not first.is_result:
        return [first, second]
    return [_unless_vetoed(first), _unless_vetoed(second)]


def _listed_result(meaning: Meaning, earlier: Meaning) -> Meaning:
    """What is listed after a result is one: "reaches 93% line and 43% FSM coverage"."""
    markers = {item.context.first.marker for item in (meaning, earlier)}
    is_listed = are_coordinated(earlier.context, meaning.context)
    if not is_listed or markers not in ({"unit"}, {"percent"}):
        return meaning
    if markers == {"unit"} and classifier.is_specified(earlier.context):
        return replace(meaning, is_result=False)  # "The default 100 MB/s and 3000 IOPS"
    return _unless_vetoed(meaning) if earlier.is_result else meaning


def _unless_vetoed(meaning: Meaning) -> Meaning:
    is_result = meaning.is_result or not classifier.is_vetoed(meaning.context, meaning.effect)
    return replace(meaning, is_result=is_result)


def _borrowing(meaning: Meaning, other: Meaning) -> Meaning:
    sign = meaning.context.first.direction
    is_own = sign == "lower" or (sign and not other.effect.change)  # "78% (+4%)"
    is_named = measure_in(meaning.context, meaning.context.complement)  # "... and 20% in energy"
    is_named = is_named or metric.find_affected(meaning.context)
    return replace(
        meaning,
        effect=meaning.effect if is_own else other.effect,
        metrics=meaning.metrics if is_named else other.metrics,
        is_result=meaning.is_result or (other.is_result and not _is_vetoed(meaning, other)),
    )


def _is_vetoed(meaning: Meaning, other: Meaning) -> bool:
    """Not where the neighbour is a result in spite of the same veto."""
    return (
        meaning.context.first.marker != "percent"
        and classifier.is_vetoed(meaning.context, meaning.effect)
        and not classifier.is_vetoed(other.context, other.effect)
    )


def _lacks_change(meaning: Meaning, following: Meaning) -> bool:
    lacks = following.effect.change is not None and not meaning.effect.change
    return lacks and are_alike(meaning, following)


def _is_elliptic(meaning: Meaning) -> bool:
    """It has no verb, noun or comparative of its own."""
    context, change = meaning.context, meaning.effect.change
    if change and change.start != context.first.start:
        return False
    if has_verb(context, context.left):
        return _is_of_a_rival(context) or _is_its_extreme(context)
    if (context.link_word, context.next_word) == ("at", ",") and context.link == context.left.start:
        return False  # "...; at 70%, it is"
    if context.next_word == "of" or context.link_word == "at":
        return has_no_noun(context) and not meaning.effect.told
    return context.link_word == "by" or has_no_noun(context)


def _lacks_its_verb(meaning: Meaning, earlier: Meaning) -> bool:
    """ "Time falls 9% and memory 5%", "cuts time up to 9% and memory up to 5%"."""
    context, verb = meaning.context, earlier.effect.change
    if not verb or verb.start > earlier.context.link or earlier.context.link_word == "by":
        return False
    named = is_content(context, context.link) and measure_in(context, context.left)
    return bool(named and CHANGE_VERBS.starting(context, verb.start))


def _is_its_extreme(context: Context) -> bool:
    """ "The gain is 9% on average and can reach up to 35%", "..., rising to as much as 35%"."""
    verb = context.link - (context.link_word == "to")
    words = context.where(is_content, context.left)
    arrives = words == [verb] and ARRIVING.starting(context, verb)
    is_bare = not context.head and context.next_word != "of"
    return bool(arrives) and is_bare and context.first.form == "up_to"


def _is_of_a_rival(context: Context) -> bool:
    """ "..., beating Wren (70%)" and "..., while Wren achieves 8%"."""
    start = context.left.start
    if CONTESTS.find(context, context.left):
        return is_a_level(context)
    opposed = context[start - 1].word in ("while", "whereas") and not is_verb(context, start)
    is_bare = not context.head and context.next_word != "of"
    return bool(opposed and is_bare and topics.ACHIEVING.starting(context, context.link))
