"""How a list of quantities stands to its neighbour in the sentence."""

from citeark.parsing.coordination.meaning import Meaning
from citeark.parsing.grammar.context_window import Context
from citeark.parsing.grammar.noun_phrase import is_verb, measure_in
from citeark.parsing.lexicon import comparatives, function_words, metrics, quantities
from citeark.parsing.tokenizer import Tokens
from citeark.units import parse_unit


def are_alike(first: Meaning, second: Meaning) -> bool:
    """In one sentence, and with the same marker or with units that convert."""
    one, other = first.context.items[0], second.context.items[0]
    same = one.marker == other.marker
    if one.marker == "bare":  # "9 dB" and "3 dB"
        same = same and first.context.next_word == second.context.next_word
    if {one.marker, other.marker} == {"times", "percent"}:  # "Cuts A by 2x and B by 9%"
        links = ("by", "and") if other.marker == "times" else ("by",)
        named = measure_in(second.context.tokens, second.context.left[-1:])  # "... and cost 9%"
        same = bool(first.sense.change and (second.context.link_word in links or named))
        same = same and not second.context.head
    if one.unit and other.unit:
        same = parse_unit(one.unit).converts_to(parse_unit(other.unit))
    return same and one.start >= second.context.sentence.start


def are_coordinated(first: Context, second: Context) -> bool:
    """Nothing but "and" or a comma leads up to the second."""
    words = {second.tokens[at].word for at in second.left} - quantities.FILLERS - {"of"}
    if "as" in words and "well" not in second.tokens.words[second.left.start : second.left.stop]:
        return False
    return (
        first.tail.stop == second.left.start and bool(words) and words <= {",", "and", "or", "as"}
    )


def has_verb(context: Context) -> bool:
    return any(is_verb(context.tokens, at) for at in context.left)


def has_no_noun(context: Context) -> bool:
    tokens = context.tokens
    return all(is_statistic(tokens, at) or tokens[at].word == "relative" for at in context.head)


def is_statistic(tokens: Tokens, at: int) -> bool:
    return bool(
        comparatives.AGGREGATES.starting(tokens, at) or quantities.EXTREMES.starting(tokens, at)
    )


def is_aside(context: Context) -> bool:
    closed = ")" in context.tokens.words[context.tail.start : context.tail.stop]
    return context.link_word == "(" and closed


def is_in_a_condition(context: Context) -> bool:
    """ "... when 30% of the nodes fail", "... where it alters 80% of the data"."""
    for at in reversed(context.before(7)):
        word = context.tokens.free(at)
        if word in function_words.CONDITIONALS or word in (*function_words.JOINERS, "by", ";"):
            return word in function_words.CONDITIONALS
    return False


def is_closed_off(earlier: Context, context: Context) -> bool:
    return is_aside(earlier) and context.link_word != "("


def is_a_level(context: Context) -> bool:
    """What a change went from or to: "5% better than A (70%)", "5% better (75% vs 70%)"."""
    bracketed = (context.link_word, context.items[0].form, context.next_word) == ("(", "point", ")")
    bracketed = bracketed and not comparatives.AGGREGATES.starting(context.tokens, context.link + 1)
    return bracketed or context.is_pair or context.is_contrasted


def is_a_new_level(context: Context, earlier: Context) -> bool:
    """After a change: "..., leaving it at 4%" and "..., while 98% of jobs finish"."""
    if context.items[0].marker != "percent" or context.items[0].direction:
        return False
    if context.next_word == "of" and earlier.next_word != "of":
        whole = context.complement
        return not context.is_contrasted and not comparatives.CHANGE_NOUNS.find(
            context.tokens, whole
        )
    is_bounded = context.items[0].form == "up_to"
    return context.link_word == "at" and earlier.link_word != "at" and not is_bounded


def is_of_a_level(meaning: Meaning) -> bool:
    return any(metrics.is_level(metric.meaning) for metric in meaning.metrics)


def has_no_level(meaning: Meaning, following: Context) -> bool:
    """An overhead or a speedup is a change wherever it stands: "2% overhead, against 9%"."""
    change = meaning.sense.change
    if change and change.meaning in ("worse", "slower") and meaning.context.link_word == "by":
        return not following.is_pair and not is_of_a_level(meaning)  # "Slows it by 1%, against 9%"
    noun = change and comparatives.CHANGE_NOUNS.starting(meaning.context.tokens, change.start)
    return noun is not None and noun.meaning in comparatives.LEVELLESS


def is_a_lesser_gain(meaning: Meaning, earlier: Meaning) -> bool:
    """ "A gain of 17%, against Wren's 10%"."""
    context, change = meaning.context, earlier.sense.change
    rises = change is not None and change.meaning in ("better", "higher")
    is_less = context.items[0].high.value < earlier.context.items[0].low.value
    return rises and is_less and context.is_contrasted and not context.is_pair
