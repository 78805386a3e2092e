"""What one list of quantities means alone, and how it stands to its neighbour in the sentence."""

from dataclasses import dataclass

from citeark.parsing.attributes import metric
from citeark.parsing.attributes.kind import Effect, effect_of
from citeark.parsing.attributes.statistic import find_aggregate
from citeark.parsing.detection import classifier
from citeark.parsing.grammar.context_window import Context
from citeark.parsing.grammar.noun_phrase import measure_in
from citeark.parsing.lexicon import function_words, metrics, numbers_and_hedges
from citeark.parsing.lexicon.comparatives import AGGREGATES, CHANGE_NOUNS, LEVELLESS
from citeark.parsing.lexicon.phrase_table import Found
from citeark.parsing.predicate import Aggregate
from citeark.parsing.tokenizer import Tokens
from citeark.units import parse_unit


@dataclass(frozen=True, slots=True)
class Meaning:
    context: Context
    effect: Effect
    metrics: list[Found[str]]
    aggregate: Found[Aggregate] | None
    is_result: bool


def meaning_of(context: Context) -> Meaning:
    effect = effect_of(context)
    named, aggregate = metric.find_metrics(context, effect), find_aggregate(context)
    return Meaning(context, effect, named, aggregate, classifier.is_result(context, effect))


def are_alike(first: Meaning, second: Meaning) -> bool:
    """In one sentence, and with the same marker or with units that convert."""
    quantity, other = first.context.first, second.context.first
    same = quantity.marker == other.marker
    if quantity.marker == "bare":  # "9 dB" and "3 dB"
        same = same and first.context.next_word == second.context.next_word
    if {quantity.marker, other.marker} == {"times", "percent"}:  # "Cuts A by 2x and B by 9%"
        links = ("by", "and") if other.marker == "times" else ("by",)
        named = measure_in(second.context, second.context.left[-1:])  # "... and cost 9%"
        same = bool(first.effect.change and (second.context.link_word in links or named))
        same = same and not second.context.head
    if quantity.unit and other.unit:
        same = parse_unit(quantity.unit).converts_to(parse_unit(other.unit))
    return same and quantity.start >= second.context.sentence.start


def are_coordinated(first: Context, second: Context) -> bool:
    """Nothing but "and" or a comma leads up to the second."""
    words = {second[index].word for index in second.left} - numbers_and_hedges.FILLERS - {"of"}
    if "as" in words and "well" not in second.words[second.left.start : second.left.stop]:
        return False
    is_next = first.tail.stop == second.left.start
    return is_next and bool(words) and words <= {",", "and", "or", "as"}


def has_no_noun(context: Context) -> bool:
    words = (index for index in context.head if context[index].word != "relative")
    return all(is_statistic(context, index) for index in words)


def is_statistic(tokens: Tokens, index: int) -> bool:
    return bool(
        AGGREGATES.starting(tokens, index) or numbers_and_hedges.EXTREMES.starting(tokens, index)
    )


def is_aside(context: Context) -> bool:
    closed = ")" in context.words[context.tail.start : context.tail.stop]
    return context.link_word == "(" and closed


def is_in_a_condition(context: Context) -> bool:
    """ "... when 30% of the nodes fail", "... where it alters 80% of the data"."""
    for index in reversed(context.before(7)):
        word = context.free(index)
        if word in function_words.CONDITIONALS or word in (*function_words.JOINERS, "by", ";"):
            return word in function_words.CONDITIONALS
    return False


def is_closed_off(earlier: Context, context: Context) -> bool:
    return is_aside(earlier) and context.link_word != "("


def is_a_level(context: Context) -> bool:
    """What a change went from or to: "5% better than A (70%)", "5% better (75% vs 70%)"."""
    bracketed = (context.link_word, context.first.form, context.next_word) == ("(", "point", ")")
    bracketed = bracketed and not AGGREGATES.starting(context, context.link + 1)
    return bracketed or context.is_pair or context.is_contrasted


def is_a_new_level(context: Context, earlier: Context) -> bool:
    """After a change: "..., leaving it at 4%" and "..., while 98% of jobs finish"."""
    if context.first.marker != "percent" or context.first.direction:
        return False
    if context.next_word == "of" and earlier.next_word != "of":
        whole = context.complement
        return not context.is_contrasted and not CHANGE_NOUNS.find(context, whole)
    is_bounded = context.first.form == "up_to"
    return context.link_word == "at" and earlier.link_word != "at" and not is_bounded


def is_of_a_level(meaning: Meaning) -> bool:
    return any(metrics.is_level(metric.meaning) for metric in meaning.metrics)


def has_no_level(meaning: Meaning, following: Context) -> bool:
    """An overhead or a speedup is a change wherever it stands: "2% overhead, against 9%"."""
    change = meaning.effect.change
    if change and change.meaning in ("worse", "slower") and meaning.context.link_word == "by":
        return not following.is_pair and not is_of_a_level(meaning)  # "Slows it by 1%, against 9%"
    noun = change and CHANGE_NOUNS.starting(meaning.context, change.start)
    return noun is not None and noun.meaning in LEVELLESS


def is_a_lesser_gain(meaning: Meaning, earlier: Meaning) -> bool:
    """ "A gain of 17%, against Wren's 10%"."""
    context, change = meaning.context, earlier.effect.change
    rises = change is not None and change.meaning in ("better", "higher")
    is_less = context.first.high.value < earlier.context.first.low.value
    return rises and is_less and context.is_contrasted and not context.is_pair
