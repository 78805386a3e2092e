"""What a list of quantities is about: its metrics, its statistic and its qualifiers."""

from typing import TypeVar

from citeark.parsing.attributes.kind import Sense
from citeark.parsing.grammar.context_window import Context
from citeark.parsing.grammar.noun_phrase import (
    begins_clause,
    is_content,
    is_verb,
    measure_in,
    named_measure,
    noun_phrase,
)
from citeark.parsing.lexicon import comparatives, function_words, metrics
from citeark.parsing.lexicon.phrase_table import Found, Phrases
from citeark.parsing.lexicon.qualifiers import QUALIFIERS
from citeark.parsing.tokenizer import Tokens

T = TypeVar("T")

_AMOUNTS = (("number", "of"), ("amount", "of"))


def nearest(context: Context, phrases: Phrases[T]) -> Found[T] | None:
    """What follows a number binds tighter than what leads up to it."""
    tokens = context.tokens
    return phrases.first(tokens, context.right) or phrases.last(tokens, context.left)


def find_metrics(context: Context, sense: Sense) -> list[Found[str]]:
    """Several where the words list them: "less time and memory"."""
    tokens = context.tokens
    if change := _greater_change(context, sense):
        return [change]
    compares = sense.change is not None and sense.change.meaning in ("higher", "lower")
    told = range(sense.change.start, sense.change.stop + 1) if sense.change else range(0)
    implied = comparatives.IMPLIED_METRICS.first(tokens, context.head)
    implied = implied or comparatives.IMPLIED_METRICS.first(tokens, told)
    windows = _windows(context, sense)
    for window in windows:
        if tokens.words[window.stop - 1 : window.stop + 1] in _AMOUNTS and window:
            window = noun_phrase(tokens, window.stop + 1)
        if found := measure_in(tokens, window):
            return _listed(context, window, _in_full(tokens, window, found), nouns_count=compares)
        if compares and (noun := _noun(tokens, window)):
            return [implied] if implied else _listed(context, window, noun, nouns_count=True)
    start = subject_of(context, context.governor.start).start
    before = metrics.METRICS.last(tokens, range(start, context.left.stop))
    if before and implied and "," in tokens.words[before.stop : context.link]:
        before = None
    further = _first_metric(context) or before or implied
    if (
        further is None
        and sense.kind == "share"
        and (other := measure_in(tokens, context.governor))
    ):
        return [_in_full(tokens, context.governor, other)]
    return [further] if further else []


def _windows(context: Context, sense: Sense) -> list[range]:
    """The noun phrases that can name the metric, the likeliest first."""
    tokens, change = context.tokens, sense.change
    head, complement = context.head, context.complement
    if change and change.start in head:
        # "40% [less] memory", "a 40% memory [saving]" and "a 40% [cut] in memory".
        return [range(change.stop, head.stop), range(head.start, change.start), complement]
    if not change or change.start not in context.left:
        return [head, complement]
    if comparatives.CONTESTS.starting(tokens, change.start):
        return [head, complement]
    at = change.stop + (tokens[change.stop].word in ("in", "of"))
    at += tokens[at].word in function_words.ARTICLES | {"both"}
    own = noun_phrase(tokens, at)
    own = range(own.start, min(own.stop, context.left.stop))
    # "[Cuts] the memory by 40%", "a memory [saving] of 40%" and "memory [falls] by 40%".
    subject = subject_of(context, change.start)
    if not is_verb(tokens, change.start) and not own and measure_in(tokens, subject):
        return [subject]
    return [own, head, complement]


def subject_of(context: Context, verb: int) -> range:
    """The noun phrase before a verb: "[mean latency] is cut"."""
    tokens = context.tokens
    start = stop = verb - (tokens[verb - 1].word in function_words.COPULAS)
    while start > max(context.left.start, stop - 5) and is_content(tokens, start - 1):
        start -= 1
    return range(start, stop)


def _in_full(tokens: Tokens, window: range, found: Found[str]) -> Found[str]:
    """ "Detection rate", and not just "rate"."""
    before = _noun(tokens, range(max(window.start, found.start - 2), found.start))
    if before is None or metrics.is_listed(found.meaning):
        return found
    return Found(tokens.plain(range(before.start, found.stop)).lower(), before.start, found.stop)


def _greater_change(context: Context, sense: Sense) -> Found[str] | None:
    """ "2x higher speedup" compares two speedups, and not two times."""
    tokens, head, change = context.tokens, context.head, sense.change
    if (
        not change
        or change.meaning != "higher"
        or not comparatives.COMPARATIVES.starting(tokens, change.start)
    ):
        return None
    words = range(change.stop, head.stop)
    noun = comparatives.CHANGE_NOUNS.last(tokens, words) if change.start in head else None
    if noun is None or noun.meaning == "worse" or metrics.METRICS.starting(tokens, noun.stop):
        return None
    return Found(tokens.plain(range(words.start, noun.stop)).lower(), words.start, noun.stop)


def _noun(tokens: Tokens, window: range) -> Found[str] | None:
    """ "Page faults" in "3x fewer page faults": a metric that no table lists."""
    words = [at for at in window if is_content(tokens, at) and not _is_other_word(tokens, at)]
    if QUALIFIERS.find(tokens, window[:1]) and tokens[window[-1]].word in ("pass", "phase"):
        return None
    if not words:
        return None
    name = tokens.plain(range(words[0], words[-1] + 1)).lower()
    return Found(name, words[0], words[-1] + 1)


def _is_other_word(tokens: Tokens, at: int) -> bool:
    tables = (
        QUALIFIERS,
        comparatives.AGGREGATES,
        comparatives.COMPARATIVES,
        comparatives.CHANGE_NOUNS,
    )
    is_adverb = tokens.free(at).endswith("ly")
    return is_adverb or any(table.starting(tokens, at) for table in tables)


def _listed(
    context: Context, window: range, first: Found[str], nouns_count: bool
) -> list[Found[str]]:
    """metrics := metric ("," metric)* ","? ("and" | "or") metric"""
    tokens, found, at = context.tokens, [first], window.stop
    limit = context.left.stop if first.start in context.left else context.tail.stop
    while joiner := function_words.LIST_JOINERS.starting(tokens, at):
        phrase = noun_phrase(tokens, joiner.stop + (tokens[joiner.stop].word == "the"))
        if not phrase or phrase.stop > limit or begins_clause(tokens, phrase):
            break
        known = measure_in(tokens, phrase)
        if known and known.start > phrase.start and not named_measure(tokens, first.start):
            return [known]  # "Read and write latency"
        last = tokens[phrase[-1]].word
        is_noun = last.endswith("s") or (len(phrase) == 1 and not last.endswith(("ed", "ing")))
        if not (other := known or (_noun(tokens, phrase) if nouns_count and is_noun else None)):
            break
        found, at = [*found, other], phrase.stop
        if tokens[joiner.stop - 1].word != ",":
            return found
    return [first]


def _first_metric(context: Context) -> Found[str] | None:
    """Further right, until the set-up begins."""
    tokens, right = context.tokens, context.right
    set_up = (
        "at",
        "on",
        "for",
        "with",
        "when",
        ",",
        "and",
        "across",
        "using",
        "without",
        "despite",
    )
    modified = QUALIFIERS.ending(tokens, context.head.stop)  # "Less forward and backward time"
    rest = range(context.head.stop + bool(modified), right.stop)
    stop = next((at for at in rest if tokens.free(at) in set_up), right.stop)
    found = metrics.METRICS.first(tokens, range(right.start, stop))
    return found and measure_in(tokens, noun_phrase(tokens, found.start))


def find_percentile(context: Context) -> Found[float] | None:
    tokens = context.tokens
    for at in (*context.right, *reversed(context.left)):
        ordinal = tokens[at].kind == "number" and tokens[at + 2].word == "percentile"
        words = range(at, at + (3 if ordinal else 1))
        if (ordinal or tokens[at].word[:1] == "p") and (
            percentile := metrics.find_percentile(tokens.quote(words))
        ):
            return Found(percentile, at, words.stop)
    return None


def find_qualifiers(context: Context, of_is_baseline: bool) -> list[Found[str]]:
    """In "faster than fp16 in the backward pass", only "backward" describes the subject."""
    tokens, found = context.tokens, []
    tail = context.own_tail
    for window in (context.left, tail):
        at, in_baseline = window.start, False
        while at < window.stop:
            qualifier = QUALIFIERS.starting(tokens, at)
            if qualifier and not in_baseline:
                found.append(qualifier)
            elif (
                comparatives.COMPARISONS.starting(tokens, at)
                or comparatives.CONTESTS.starting(tokens, at)
                or (of_is_baseline and window is tail and tokens.free(at) == "of")
            ):
                in_baseline = True
            elif tokens.free(at) in ("in", "on", "for", "during", ","):
                in_baseline = False
            at = qualifier.stop if qualifier else at + 1
    return found


def find_object(context: Context, earlier: Sense) -> list[Found[str]]:
    """The "stalls" of "cuts spills by 9% and stalls by 5%", whose verb is that of `earlier`."""
    tokens, verb = context.tokens, earlier.change
    if not verb or comparatives.CONTESTS.starting(tokens, verb.start):
        return []
    start = next((at for at in context.left if is_content(tokens, at)), context.link)
    window = noun_phrase(tokens, start)
    found = measure_in(tokens, window) or _noun(tokens, window)
    return [found] if found else []
