"""The noun phrases after a quantity: "2x [throughput gain] in [decoding]"."""

from citeark.parsing.grammar.noun_phrase import is_verb, measure_in, named_measure, noun_phrase
from citeark.parsing.lexicon import comparatives, function_words, metrics, quantities, topics
from citeark.parsing.tokenizer import Tokens

_REACH = 8


def head_after(tokens: Tokens, stop: int) -> range:
    """head := aside? ("as" | "the")? noun_phrase rest?"""
    start = past_aside(tokens, stop)
    if tokens[start].word in (")", "]") and (
        _ends_in_a_change(tokens, start + 1) or _is_a_score(tokens, start + 1)
    ):
        start += 1  # "Large (9%) gains", "perfect (100%) recall"
    if tokens[start].word == "-" and tokens[start].glued and tokens[start].written == "-":
        start += 1  # "2x-faster"
    opened = tokens[start].word in function_words.OWNERS or (
        tokens[start].word == "as"
        and (
            comparatives.COMPARATIVES.starting(tokens, start)
            or comparatives.VIRTUES.find(tokens, range(start, start + 3))
        )
    )
    end = noun_phrase(tokens, start + bool(opened)).stop
    if topics.ACHIEVING.starting(tokens, start) and comparatives.COMPARATIVES.starting(
        tokens, start + 1
    ):
        return range(start, start)  # "70% report greater trust"
    if is_verb(tokens, start) and tokens[start].word.endswith("s") and end > start + 1:
        return range(start, start)  # "A limit of 9 ms reduces goodput"
    if topics.ACHIEVING.starting(tokens, start) and tokens[start + 1].word in ("by", "for", "on"):
        return range(start, start)  # "The 9% achieved by Wren"
    return range(start, _long_head(tokens, end) or end) if end > start else range(start, end)


def _long_head(tokens: Tokens, at: int) -> int | None:
    """rest := (("," MEASURE)* ","? "and" MEASURE | gloss | "per" | LONG_NAME) ... CHANGE_NOUN"""
    if _is_a_gloss(tokens, at):
        return _ends_in_a_change(tokens, at + 3)
    if tokens[at].word == "per" or topics.LONG_NAMES.starting(tokens, at - 1):
        return _ends_in_a_change(tokens, at + 1)
    limit = at + _REACH
    while at < limit and tokens[at].word == "," and named_measure(tokens, at + 1):
        at = noun_phrase(tokens, at + 1).stop
        at += tokens.reads(at, ", and")
    is_listed = tokens[at].word == "and" and named_measure(tokens, at + 1)
    return _ends_in_a_change(tokens, at + 1) if is_listed else None


def _ends_in_a_change(tokens: Tokens, at: int) -> int | None:
    """Where the noun phrase stops, if its last word is a noun of change."""
    phrase = noun_phrase(tokens, at)
    return phrase.stop if phrase and comparatives.CHANGE_NOUNS.ending(tokens, phrase.stop) else None


def _is_a_score(tokens: Tokens, at: int) -> bool:
    found = metrics.METRICS.starting(tokens, at)
    return found is not None and metrics.is_accuracy_like(found.meaning)


def _is_a_gloss(tokens: Tokens, at: int) -> bool:
    """gloss := "(" ACRONYM ")" """
    return (tokens[at].word, tokens[at + 2].word) == ("(", ")") and tokens[at + 1].written[
        :2
    ].isupper()


def complement_after(tokens: Tokens, head: range) -> range:
    """complement := aside? ("in terms of" | "in" | "of") ARTICLE? "both"? noun_phrase"""
    at = past_aside(tokens, head.stop)
    if tokens[at].word not in ("in", "of"):
        return range(head.stop, head.stop)
    at += 3 if tokens.reads(at + 1, "terms of") else 1
    while tokens[at].word in function_words.ARTICLES | {"both"} and at < head.stop + _REACH:
        at += 1
    return noun_phrase(tokens, at)


def past_aside(tokens: Tokens, at: int) -> int:
    """aside := "(" ... ")" | "on average" | JUDGING_TRAIL"""
    if tokens[at].word == "(" and ")" in (inside := tokens.words[at : at + 12]):
        return at + inside.index(")") + 1
    mean = (
        comparatives.AGGREGATES.starting(tokens, at + 1)
        if tokens[at].word in ("on", "in")
        else None
    )
    # "In average latency" is no aside.
    if mean and (tokens[at].word == "on" or not measure_in(tokens, noun_phrase(tokens, mean.stop))):
        return mean.stop
    trail = quantities.JUDGING_TRAILS.starting(tokens, at)
    return trail.stop if trail else at
