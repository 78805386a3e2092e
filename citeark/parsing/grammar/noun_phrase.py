"""Word classes and noun phrases, as far as the tables tell them."""

from citeark.parsing.lexicon import comparatives, function_words, metrics, quantities, topics
from citeark.parsing.lexicon.phrase_table import Found
from citeark.parsing.tokenizer import Tokens

_LONGEST_PHRASE = 8


def is_verb(tokens: Tokens, at: int) -> bool:
    """ "Increase", "lower" and "score" count as none."""
    if ratio := quantities.RATIO_WORDS.starting(tokens, at):
        return tokens[at].word.endswith(("s", "ing")) and ratio.meaning[1] is not None
    tables = (comparatives.CHANGE_VERBS, topics.ACHIEVING, topics.SPENDING)
    if tokens[at].compound or not any(table.starting(tokens, at) for table in tables):
        return False
    others = (
        comparatives.CHANGE_NOUNS,
        comparatives.COMPARATIVES,
        metrics.METRICS,
        topics.MEASURES,
    )
    noun = metrics.METRICS.ending(tokens, at + 1)  # "Memory use"
    return not noun and not any(table.starting(tokens, at) for table in others)


def is_unknown_verb(tokens: Tokens, at: int) -> bool:
    """As far as its ending tells: "skips 80%"."""
    known = is_verb(tokens, at) or named_measure(tokens, at) or topics.RUNNING.starting(tokens, at)
    has_object = tokens[at + 1].kind == "number" or quantities.LEADS.starting(tokens, at + 1)
    inflected = is_content(tokens, at) and tokens[at].word.endswith(("s", "ed", "ing"))
    return bool(
        inflected and has_object and not known and not quantities.LEADS.starting(tokens, at)
    )


def is_content(tokens: Tokens, at: int) -> bool:
    return tokens[at].kind == "word" and tokens.free(at) not in function_words.FUNCTION_WORDS


def named_measure(tokens: Tokens, at: int) -> Found[str] | None:
    """A metric, or another word for something measured."""
    if metric := metrics.METRICS.starting(tokens, at):
        return metric
    if other := topics.MEASURES.starting(tokens, at):
        name = tokens.plain(range(at, other.stop)).lower().rstrip("@")
        implied = comparatives.IMPLIED_METRICS.starting(tokens, at)
        return Found(implied.meaning if implied else name, at, other.stop)
    return None


def measure_in(tokens: Tokens, window: range) -> Found[str] | None:
    """The last metric, since "memory traffic" is traffic, or else the first other measure."""
    if metric := metrics.METRICS.last(tokens, window):
        return metric
    first = topics.MEASURES.first(tokens, window)
    return first and named_measure(tokens, first.start)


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
    return (
        has_object
        or is_verb(tokens, phrase.start)
        or bool(comparatives.COMPARATIVES.find(tokens, phrase))
    )
