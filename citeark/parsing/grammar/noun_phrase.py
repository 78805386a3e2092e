"""Word classes, and the noun phrases after a quantity: "2x [throughput gain] in [decoding]"."""

from citeark.parsing.grammar.percentile import percentile_label
from citeark.parsing.lexicon import function_words, metrics, topics
from citeark.parsing.lexicon.comparatives import (
    AGGREGATES,
    CHANGE_NOUNS,
    CHANGE_VERBS,
    COMPARATIVES,
    IMPLIED_METRICS,
    VIRTUES,
)
from citeark.parsing.lexicon.numbers_and_hedges import JUDGING_TRAILS, LEADS, RATIO_WORDS
from citeark.parsing.lexicon.phrase_table import Found
from citeark.parsing.predicate import Aggregate
from citeark.parsing.tokenizer import Tokens

_LONGEST_PHRASE = 8
_BEFORE_AN_OBJECT = function_words.ARTICLES | function_words.COPULAS
_MEASURES = metrics.METRICS | topics.MEASURES
_VERBS = CHANGE_VERBS | topics.ACHIEVING | topics.SPENDING
_NO_VERBS = CHANGE_NOUNS | COMPARATIVES | _MEASURES


def is_verb(tokens: Tokens, index: int) -> bool:
    """ "Increase", "lower" and "score" count as none."""
    if ratio := RATIO_WORDS.starting(tokens, index):
        return tokens[index].word.endswith(("s", "ing")) and ratio.meaning[1] is not None
    if tokens[index].compound or not _VERBS.starting(tokens, index):
        return False
    if tokens.reads(index, "speeds up") and tokens[index + 2].word != "to":
        return True
    is_noun = metrics.METRICS.ending(tokens, index + 1)  # "Memory use"
    return not is_noun and not _NO_VERBS.starting(tokens, index)


def has_verb(tokens: Tokens, window: range) -> bool:
    return any(is_verb(tokens, index) for index in window)


def is_unknown_verb(tokens: Tokens, index: int) -> bool:
    """As far as its ending tells: "skips 80%"."""
    known = is_verb(tokens, index) or (topics.RUNNING | _MEASURES).starting(tokens, index)
    has_object = tokens[index + 1].kind == "number" or LEADS.starting(tokens, index + 1)
    inflected = is_content(tokens, index) and tokens[index].word.endswith(("s", "ed", "ing"))
    return bool(inflected and has_object and not known and not LEADS.starting(tokens, index))


def is_content(tokens: Tokens, index: int) -> bool:
    return tokens[index].kind == "word" and tokens.free(index) not in function_words.FUNCTION_WORDS


def is_a_marker(tokens: Tokens, index: int) -> bool:
    return tokens[index].kind in ("times", "percent")


def named_measure(tokens: Tokens, index: int) -> Found[str] | None:
    """A metric, or another word for something measured."""
    if metric := metrics.METRICS.starting(tokens, index):
        return metric
    if other := topics.MEASURES.starting(tokens, index):
        name = tokens.plain(range(index, other.stop)).lower().rstrip("@")
        implied = IMPLIED_METRICS.starting(tokens, index)
        return Found(implied.meaning if implied else name, index, other.stop)
    return None


def measure_in(tokens: Tokens, window: range) -> Found[str] | None:
    """The last metric, since "memory traffic" is traffic, or else the first other measure."""
    if metric := metrics.METRICS.last(tokens, window):
        return metric
    first = topics.MEASURES.first(tokens, window)
    return first and named_measure(tokens, first.start)


def noun_phrase(tokens: Tokens, start: int) -> range:
    """noun_phrase := (CONTENT | MODIFIER | name_part)*, up to a verb that is not its first word"""
    index = start
    while index < start + _LONGEST_PHRASE and (index == start or not is_verb(tokens, index)):
        goes_on = tokens[index].word in ("up", "relative") and tokens[index + 1].word == "to"
        if goes_on and tokens[index - 1].word != "speed":
            break
        if label := percentile_label(tokens, index):
            index = label.stop
            continue
        word = is_content(tokens, index) or tokens[index].word in function_words.MODIFIERS
        if not word and not _is_name_part(tokens, index, begun=index > start):
            break
        index += 1
    return range(start, index)


def _is_name_part(tokens: Tokens, index: int, begun: bool) -> bool:
    """The signs and numbers of "GPT-4", "pass@1", "I/O", "4-bit", "99th" and "3D"."""
    token, after = tokens[index], tokens[index + 1]
    if token.kind == "number" and after.glued and after.word in ("-", "th", "d"):
        return tokens[index + 2].kind != "number"
    joins = token.written in ("-", "@", "/", "+", "&") and after.glued
    return begun and token.glued and (joins or token.kind in ("number", "times"))


def begins_clause(tokens: Tokens, phrase: range) -> bool:
    """ "... and cuts the time", "... and lower latency", "... and supports 8 threads"."""
    after = tokens[phrase.stop]
    has_object = after.kind == "number" or after.word in _BEFORE_AN_OBJECT
    return has_object or is_verb(tokens, phrase.start) or bool(COMPARATIVES.find(tokens, phrase))


def head_after(tokens: Tokens, stop: int) -> range:
    """head := aside? ("as" | "the")? noun_phrase rest?"""
    start = past_aside(tokens, stop)
    is_closing = tokens[start].word in (")", "]")
    if is_closing and (_ends_in_a_change(tokens, start + 1) or _is_a_score(tokens, start + 1)):
        start += 1  # "Large (9%) gains", "perfect (100%) recall"
    if tokens[start].word == "-" and tokens[start].glued and tokens[start].written == "-":
        start += 1  # "2x-faster"
    compares = COMPARATIVES.starting(tokens, start) or VIRTUES.find(tokens, range(start, start + 3))
    opened = tokens[start].word in function_words.OWNERS or (
        tokens[start].word == "as" and compares
    )
    end = noun_phrase(tokens, start + bool(opened)).stop
    is_passive = tokens[start + 1].word in ("by", "for", "on")
    goes_on = is_passive or COMPARATIVES.starting(tokens, start + 1)
    if goes_on and topics.ACHIEVING.starting(tokens, start):
        return range(start, start)  # "70% report greater trust", "the 9% achieved by Wren"
    if is_verb(tokens, start) and tokens[start].word.endswith("s") and end > start + 1:
        return range(start, start)  # "A limit of 9 ms reduces goodput"
    return range(start, _long_head(tokens, end) or end) if end > start else range(start, end)


def _long_head(tokens: Tokens, index: int) -> int | None:
    """rest := (("," MEASURE)* ","? "and" MEASURE | gloss | "per" | LONG_NAME) ... CHANGE_NOUN"""
    if _is_a_gloss(tokens, index):
        return _ends_in_a_change(tokens, index + 3)
    if tokens[index].word == "per" or topics.LONG_NAMES.starting(tokens, index - 1):
        return _ends_in_a_change(tokens, index + 1)
    limit = index + _LONGEST_PHRASE
    while index < limit and tokens[index].word == "," and named_measure(tokens, index + 1):
        index = noun_phrase(tokens, index + 1).stop
        index += tokens.reads(index, ", and")
    is_listed = tokens[index].word == "and" and named_measure(tokens, index + 1)
    return _ends_in_a_change(tokens, index + 1) if is_listed else None


def _ends_in_a_change(tokens: Tokens, index: int) -> int | None:
    """Where the noun phrase stops, if its last word is a noun of change."""
    phrase = noun_phrase(tokens, index)
    return phrase.stop if phrase and CHANGE_NOUNS.ending(tokens, phrase.stop) else None


def _is_a_score(tokens: Tokens, index: int) -> bool:
    found = metrics.METRICS.starting(tokens, index)
    return found is not None and metrics.is_accuracy_like(found.meaning)


def _is_a_gloss(tokens: Tokens, index: int) -> bool:
    """gloss := "(" ACRONYM ")" """
    is_bracketed = (tokens[index].word, tokens[index + 2].word) == ("(", ")")
    return is_bracketed and tokens[index + 1].written[:2].isupper()


def complement_after(tokens: Tokens, head: range) -> range:
    """complement := aside? ("in terms of" | "in" | "of") ARTICLE? "both"? noun_phrase"""
    index = past_aside(tokens, head.stop)
    if tokens[index].word not in ("in", "of"):
        return range(head.stop, head.stop)
    index += 3 if tokens.reads(index + 1, "terms of") else 1
    while (
        tokens[index].word in function_words.ARTICLES | {"both"}
        and index < head.stop + _LONGEST_PHRASE
    ):
        index += 1
    return noun_phrase(tokens, index)


def is_of_samples(tokens: Tokens, aggregate: Found[Aggregate]) -> bool:
    """The average is a part of a measure's name: "mean latency", "the mean and tail delay"."""
    start = aggregate.stop + (tokens[aggregate.stop].word == "and")
    words = noun_phrase(tokens, start)
    is_a_change = CHANGE_NOUNS.find(tokens, words) or COMPARATIVES.find(tokens, words)
    return measure_in(tokens, words) is not None and not is_a_change


def past_aside(tokens: Tokens, index: int) -> int:
    """aside := "(" ... ")" | "on average" | JUDGING_TRAIL"""
    if tokens[index].word == "(" and ")" in (inside := tokens.words[index : index + 12]):
        return index + inside.index(")") + 1
    mean = AGGREGATES.starting(tokens, index + 1) if tokens[index].word in ("on", "in") else None
    # "In average latency" is no aside.
    names_a_metric = mean and measure_in(tokens, noun_phrase(tokens, mean.stop))
    if mean and (tokens[index].word == "on" or not names_a_metric):
        return mean.stop
    trail = JUDGING_TRAILS.starting(tokens, index)
    return trail.stop if trail else index
