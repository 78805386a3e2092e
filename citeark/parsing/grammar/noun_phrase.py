"""Word classes, and the noun phrases after a quantity: "2x [throughput gain] in [decoding]"."""

from citeark.parsing.lexicon import function_words, metrics, topics
from citeark.parsing.lexicon.comparatives import (
    AGGREGATES,
    CHANGE_NOUNS,
    CHANGE_VERBS,
    COMPARATIVES,
    IMPLIED_METRICS,
    VIRTUES,
)
from citeark.parsing.lexicon.phrase_table import Found
from citeark.parsing.lexicon.quantities import JUDGING_TRAILS, LEADS, RATIO_WORDS
from citeark.parsing.tokenizer import Tokens

_LONGEST_PHRASE = 8
_VERBS = CHANGE_VERBS | topics.ACHIEVING | topics.SPENDING
_NO_VERBS = CHANGE_NOUNS | COMPARATIVES | metrics.METRICS | topics.MEASURES


def is_verb(tokens: Tokens, at: int) -> bool:
    """ "Increase", "lower" and "score" count as none."""
    if ratio := RATIO_WORDS.starting(tokens, at):
        return tokens[at].word.endswith(("s", "ing")) and ratio.meaning[1] is not None
    if tokens[at].compound or not _VERBS.starting(tokens, at):
        return False
    is_noun = metrics.METRICS.ending(tokens, at + 1)  # "Memory use"
    return not is_noun and not _NO_VERBS.starting(tokens, at)


def has_verb(tokens: Tokens, window: range) -> bool:
    return any(is_verb(tokens, at) for at in window)


def is_unknown_verb(tokens: Tokens, at: int) -> bool:
    """As far as its ending tells: "skips 80%"."""
    known = is_verb(tokens, at) or named_measure(tokens, at) or topics.RUNNING.starting(tokens, at)
    has_object = tokens[at + 1].kind == "number" or LEADS.starting(tokens, at + 1)
    inflected = is_content(tokens, at) and tokens[at].word.endswith(("s", "ed", "ing"))
    return bool(inflected and has_object and not known and not LEADS.starting(tokens, at))


def is_content(tokens: Tokens, at: int) -> bool:
    return tokens[at].kind == "word" and tokens.free(at) not in function_words.FUNCTION_WORDS


def named_measure(tokens: Tokens, at: int) -> Found[str] | None:
    """A metric, or another word for something measured."""
    if metric := metrics.METRICS.starting(tokens, at):
        return metric
    if other := topics.MEASURES.starting(tokens, at):
        name = tokens.plain(range(at, other.stop)).lower().rstrip("@")
        implied = IMPLIED_METRICS.starting(tokens, at)
        return Found(implied.meaning if implied else name, at, other.stop)
    return None


def measure_in(tokens: Tokens, window: range) -> Found[str] | None:
    """The last metric, since "memory traffic" is traffic, or else the first other measure."""
    if metric := metrics.METRICS.last(tokens, window):
        return metric
    first = topics.MEASURES.first(tokens, window)
    return first and named_measure(tokens, first.start)


def percentile_at(tokens: Tokens, at: int) -> Found[float] | None:
    """percentile := "p" DIGITS | ORDINAL "percentile" """
    is_ordinal = tokens[at].kind == "number" and tokens[at + 2].word == "percentile"
    words = range(at, at + (3 if is_ordinal else 1))
    percentile = metrics.find_percentile(tokens.quote(words))
    return Found(percentile, at, words.stop) if percentile else None


def noun_phrase(tokens: Tokens, start: int) -> range:
    """noun_phrase := (CONTENT | MODIFIER | name_part)*, up to a verb that is not its first word"""
    at = start
    while at < start + _LONGEST_PHRASE and (at == start or not is_verb(tokens, at)):
        goes_on = tokens[at].word in ("up", "relative") and tokens[at + 1].word == "to"
        if goes_on and tokens[at - 1].word != "speed":
            break
        word = is_content(tokens, at) or tokens[at].word in function_words.MODIFIERS
        if not word and not _is_name_part(tokens, at, begun=at > start):
            break
        at += 1
    return range(start, at)


def _is_name_part(tokens: Tokens, at: int, begun: bool) -> bool:
    """The signs and numbers of "GPT-4", "pass@1", "I/O", "4-bit", "99th" and "3D"."""
    token, after = tokens[at], tokens[at + 1]
    if token.kind == "number" and after.glued and after.word in ("-", "th", "d"):
        return tokens[at + 2].kind != "number"
    joins = token.written in ("-", "@", "/", "+", "&") and after.glued
    return begun and token.glued and (joins or token.kind in ("number", "times"))


def begins_clause(tokens: Tokens, phrase: range) -> bool:
    """ "... and cuts the time", "... and lower latency", "... and supports 8 threads"."""
    after = tokens[phrase.stop]
    has_object = (
        after.kind == "number" or after.word in function_words.ARTICLES | function_words.COPULAS
    )
    return has_object or is_verb(tokens, phrase.start) or bool(COMPARATIVES.find(tokens, phrase))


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
        and (COMPARATIVES.starting(tokens, start) or VIRTUES.find(tokens, range(start, start + 3)))
    )
    end = noun_phrase(tokens, start + bool(opened)).stop
    goes_on = tokens[start + 1].word in ("by", "for", "on") or COMPARATIVES.starting(
        tokens, start + 1
    )
    if goes_on and topics.ACHIEVING.starting(tokens, start):
        return range(start, start)  # "70% report greater trust", "the 9% achieved by Wren"
    if is_verb(tokens, start) and tokens[start].word.endswith("s") and end > start + 1:
        return range(start, start)  # "A limit of 9 ms reduces goodput"
    return range(start, _long_head(tokens, end) or end) if end > start else range(start, end)


def _long_head(tokens: Tokens, at: int) -> int | None:
    """rest := (("," MEASURE)* ","? "and" MEASURE | gloss | "per" | LONG_NAME) ... CHANGE_NOUN"""
    if _is_a_gloss(tokens, at):
        return _ends_in_a_change(tokens, at + 3)
    if tokens[at].word == "per" or topics.LONG_NAMES.starting(tokens, at - 1):
        return _ends_in_a_change(tokens, at + 1)
    limit = at + _LONGEST_PHRASE
    while at < limit and tokens[at].word == "," and named_measure(tokens, at + 1):
        at = noun_phrase(tokens, at + 1).stop
        at += tokens.reads(at, ", and")
    is_listed = tokens[at].word == "and" and named_measure(tokens, at + 1)
    return _ends_in_a_change(tokens, at + 1) if is_listed else None


def _ends_in_a_change(tokens: Tokens, at: int) -> int | None:
    """Where the noun phrase stops, if its last word is a noun of change."""
    phrase = noun_phrase(tokens, at)
    return phrase.stop if phrase and CHANGE_NOUNS.ending(tokens, phrase.stop) else None


def _is_a_score(tokens: Tokens, at: int) -> bool:
    found = metrics.METRICS.starting(tokens, at)
    return found is not None and metrics.is_accuracy_like(found.meaning)


def _is_a_gloss(tokens: Tokens, at: int) -> bool:
    """gloss := "(" ACRONYM ")" """
    is_bracketed = (tokens[at].word, tokens[at + 2].word) == ("(", ")")
    return is_bracketed and tokens[at + 1].written[:2].isupper()


def complement_after(tokens: Tokens, head: range) -> range:
    """complement := aside? ("in terms of" | "in" | "of") ARTICLE? "both"? noun_phrase"""
    at = past_aside(tokens, head.stop)
    if tokens[at].word not in ("in", "of"):
        return range(head.stop, head.stop)
    at += 3 if tokens.reads(at + 1, "terms of") else 1
    while (
        tokens[at].word in function_words.ARTICLES | {"both"} and at < head.stop + _LONGEST_PHRASE
    ):
        at += 1
    return noun_phrase(tokens, at)


def past_aside(tokens: Tokens, at: int) -> int:
    """aside := "(" ... ")" | "on average" | JUDGING_TRAIL"""
    if tokens[at].word == "(" and ")" in (inside := tokens.words[at : at + 12]):
        return at + inside.index(")") + 1
    mean = AGGREGATES.starting(tokens, at + 1) if tokens[at].word in ("on", "in") else None
    # "In average latency" is no aside.
    if mean and (tokens[at].word == "on" or not measure_in(tokens, noun_phrase(tokens, mean.stop))):
        return mean.stop
    trail = JUDGING_TRAILS.starting(tokens, at)
    return trail.stop if trail else at
