"""The statistic of a list of quantities: its mean, geomean or median."""

from citeark.parsing.attributes.metric import subject_of
from citeark.parsing.grammar.context_window import Context
from citeark.parsing.grammar.noun_phrase import is_content, is_verb, measure_in, noun_phrase
from citeark.parsing.lexicon import comparatives
from citeark.parsing.lexicon.phrase_table import Found
from citeark.parsing.predicate import Aggregate
from citeark.parsing.tokenizer import Tokens


def find_aggregate(context: Context) -> Found[Aggregate] | None:
    """In the phrase on either side of the number, or as "on average" anywhere in its clause."""
    tokens = context.tokens
    near = {
        *context.head,
        *(context.complement if context.next_word != "of" else ()),
        *_long_subject(context),
        *_long_object(context),
    }
    if not (context.link_word == "," and tokens[context.items[0].start - 1].word in ("a", "an")):
        near.update(context.governor, subject_of(context, context.governor.start))
    for window in (context.tail, context.left):
        found = comparatives.AGGREGATES.find(tokens, window)
        found = [one for one in found if not _is_another_s(context, one)]
        if found := [one for one in found if one.start in near or _is_adverb(tokens, one)]:
            return next((one for one in found if one.meaning != "mean"), found[-1])
    return None


def _is_another_s(context: Context, aggregate: Found[Aggregate]) -> bool:
    """It stands at another number: "0.9 mean cosine with 10%", "2x faster (average 1.5x)"."""
    tokens = context.tokens
    if aggregate.start in context.left:
        if (
            tokens[aggregate.stop].kind in ("ge", "le", "gt", "lt")
            and aggregate.stop < context.link
        ):
            return True
        return (
            "." in tokens[aggregate.start - 1].word and tokens[aggregate.start - 1].kind == "number"
        )
    between = range(context.tail.start, aggregate.start)
    if any(tokens[at].kind in ("percent", "times") for at in between):
        return True
    if tokens[aggregate.start - 1].kind == "number" and tokens[aggregate.start - 2].word == "(":
        return True
    is_extreme = context.link_word == "(" and context.items[0].form == "up_to"
    if is_extreme and any(tokens[at].word == ")" for at in between):  # "2x (up to 3x) on average"
        return True
    opens_aside = tokens[aggregate.start - 1].word == "("
    return opens_aside and tokens[noun_phrase(tokens, aggregate.stop).stop].kind == "number"


def _long_subject(context: Context) -> range:
    """ "[The mean time on A and B has] fallen by 9%": the object is no metric."""
    tokens = context.tokens
    verb = comparatives.CHANGE_VERBS.ending(tokens, context.link) or comparatives.CONTESTS.last(
        tokens, context.governor
    )
    if not verb or context.link_word != "by":
        return range(0)
    before = range(context.left.start, verb.start)
    breaks = [at for at in before if tokens[at].word in (",", "that") or is_verb(tokens, at)]
    return range(max(breaks, default=before.start), verb.start)


def _long_object(context: Context) -> range:
    """ "Cuts [the mean time] of A, B, and C by 9%"."""
    verb = comparatives.CHANGE_VERBS.last(context.tokens, context.left)
    if not verb or context.link_word != "by":
        return range(0)
    return noun_phrase(context.tokens, verb.stop + (context.tokens[verb.stop].word == "the"))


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
    is_listed = (
        after.word in ("and", "or") and then.kind != "number" and then.word not in ("by", "up")
    )
    ends = not counts and after.word != "of" and not is_listed
    return ends and (before in ("in", "(", ",", "at", "the") or aggregate.meaning != "mean")
