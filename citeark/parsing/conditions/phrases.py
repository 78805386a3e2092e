"""The words of a declared claim that say when it holds: "on large inputs", "single-threaded".

Scoring must find each of them in the finding or the evidence, or else give no verdict.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from citeark.parsing.attributes.device import device_at
from citeark.parsing.conditions.requirement import (
    Setting,
    is_a_name,
    is_listed,
    is_telling,
    read_setting,
)
from citeark.parsing.conditions.sentence import BREAKS, Sentence
from citeark.parsing.grammar.noun_phrase import (
    is_content,
    is_verb,
    measure_in,
    named_measure,
    noun_phrase,
)
from citeark.parsing.lexicon import comparatives, conditions, function_words, metrics
from citeark.parsing.lexicon.stems import stem, terms_of
from citeark.parsing.predicate import Predicate
from citeark.parsing.tokenizer import Tokens

_LONGEST = 16
"""In tokens, of one condition."""
_JOINERS = (",", "and", "or")


class Condition(NamedTuple):
    text: str
    settings: tuple[Setting, ...]
    """Several where the words list them: "on Linux and macOS"."""
    is_optional: bool = False
    """It may only describe the code, so it counts where the evidence has its words as values."""
    may_be_of_baseline: bool = False
    denies_a_device: bool = False
    of_metric: bool = False
    """One of its terms must be in the name of the metric or the timer."""
    is_another_claim: bool = False
    """As is the "less memory" of "3x faster with less memory"."""


@lru_cache(maxsize=4096)
def find_conditions(text: str, claim: Predicate | None) -> tuple[Condition, ...]:
    """`claim` is the one that was read from `text`, if any was."""
    sentence = Sentence(text, claim)
    found, at = [*_of_metric(sentence), *_other_claims(sentence)], 0
    while at < len(sentence):
        if at in sentence.taken:
            at += 1
        elif start := _start(sentence, at):
            words = range(start[0], _end(sentence, max(start[0], at + 1)))
            found += _condition(sentence, at, words, is_denied=start[1])
            at = words.stop
        else:
            if is_content(sentence, at) and is_telling(sentence, at):
                setting = Setting(tuple(terms_of(sentence[at].word)))
                found.append(Condition(sentence[at].written, (setting,), is_optional=True))
            at += 1
    return tuple(found)


def _start(sentence: Sentence, at: int) -> tuple[int, bool] | None:
    """If a condition opens here: where its own words start, and whether they are denied."""
    if at == sentence.quantity.stop and at and comparatives.SIDES.starting(sentence, at):
        return None  # "3 points below it"
    if sentence.free(at) == "in" and _names_the_metric(sentence, at + 1):
        return None
    if cause := conditions.EXPLANATIONS.starting(sentence, at):
        return cause.stop, False
    if (opener := conditions.OPENERS.starting(sentence, at)) and not sentence[at].compound:
        return (at if at in sentence.quantities else opener.stop), opener.meaning
    return (at, False) if _stands_apart(sentence, at) or _narrows(sentence, at) else None


def _names_the_metric(sentence: Sentence, at: int) -> bool:
    """ "In [image load time]", "in [terms of latency]"."""
    claim = sentence.claim
    if sentence.reads(at, "terms of"):
        return True
    named = measure_in(sentence, noun_phrase(sentence, at + (sentence[at].word in ("the", "both"))))
    is_a_place = (
        named and named.meaning == metrics.MEMORY and claim and claim.metric == metrics.TIME
    )
    return bool(named) and not is_a_place


def _stands_apart(sentence: Sentence, at: int) -> bool:
    """ "3x faster (AVX-512)", "3x faster, Linux only" and "n=1000: 3x faster"."""
    token, before = sentence[at], sentence[at - 1]
    if not (is_content(sentence, at) or token.kind == "number" or token.word in ("no", "not")):
        return False
    if sentence[at + 1].word == "=":
        return at + 2 not in sentence.quantity
    # A bracket or a dash that touches a word is a part of it: "O(N)".
    is_cut_off = before.word in (",", ";") or (before.word in ("(", "[", "-") and not before.glued)
    is_adverb = token.word.endswith(("ly", "ing")) and not is_listed(sentence, at)
    is_aside = token.word in conditions.ASIDES or is_verb(sentence, at) or is_adverb
    return is_cut_off and not is_aside and at > sentence.quantity.start


def _narrows(sentence: Sentence, at: int) -> bool:
    """ "Cold start", "per core" and "sorting 1M keys", but not "the AVX kernel"."""
    claim = sentence.claim
    if sentence[at].word == "per":
        is_of_unit = claim and sentence[at + 1].word in (claim.unit or "")
        return bool(conditions.DIVISORS.starting(sentence, at + 1)) and not is_of_unit
    if stem(sentence[at].word) in conditions.PARAMETERS - {"version"}:  # "Batch size 1"
        number = at + 1 + (sentence[at + 1].word in ("size", "count"))
        return number in sentence.quantities and number not in sentence.taken
    if quantity := sentence.quantities.get(at):
        is_name = is_a_name(sentence, at - 1) and sentence[at - 1].word[-3:] != "ing"
        noun = quantity.stop + (sentence[quantity.stop].word == "-")  # "4-bit"
        counts = quantity.spelling == "digits" and is_content(sentence, noun)
        return (
            bool(sentence.quantity) and counts and not (is_name or is_verb(sentence, quantity.stop))
        )
    if not (found := conditions.NARROWING.starting(sentence, at)):
        return False
    if comparatives.COMPARATIVES.ending(sentence, at + 1) or found.stop in sentence.quantity:
        return False  # "3x smaller", "a huge 3x speedup"
    is_praise = comparatives.CHANGE_NOUNS.starting(sentence, found.stop)
    return not is_praise and not conditions.CODE.find(sentence, noun_phrase(sentence, at))


def _end(sentence: Sentence, start: int) -> int:
    """A condition runs up to a break, the subject's verb, or the next condition."""
    at = start
    if own := sentence.quantities.get(start - 1):
        at = max(own.stop, start)
    while at < min(start + _LONGEST, len(sentence)) and at not in sentence.taken:
        if quantity := sentence.quantities.get(at):
            at = quantity.stop
        elif _is_boundary(sentence, at) or (
            at > start and at in (sentence.subject.start, sentence.subject.stop)
        ):
            break
        else:
            at += 1
    return at


def _is_boundary(tokens: Tokens, at: int) -> bool:
    word, after = tokens.free(at), tokens[at + 1]
    if word == ",":  # "On Linux, macOS, and Windows"
        is_last = after.word in _JOINERS and tokens[at - 2].word == ","
        return not (is_last or tokens[at + 2].word in _JOINERS)
    if word == "on":  # "With the cache on"
        return after.kind in ("word", "number")
    if word == "of":  # "At the cost of"
        return bool(named_measure(tokens, at - 1)) and tokens[at - 1].word != "size"
    if word in BREAKS:
        return word != "." or not after.glued
    opens = conditions.OPENERS.starting(tokens, at) and not tokens[at].compound
    return bool(opens) or (word in conditions.ASIDES and word != "and")


def _condition(sentence: Sentence, first: int, words: range, is_denied: bool) -> list[Condition]:
    inside = sentence.in_quantities
    joints = [at for at in words if sentence.free(at) in _JOINERS and at not in inside]
    parts = [
        read_setting(sentence, range(before + 1, stop), is_denied)
        for before, stop in pairwise([words.start - 1, *joints, words.stop])
    ]
    shared = parts[0].nouns | parts[-1].nouns  # "With 2 and 4 threads"
    found = [one._replace(nouns=one.nouns or shared) for one in parts if one.terms or one.limits]
    is_another_gain = (
        comparatives.COMPARATIVES.starting(sentence, words.start) and sentence[first].word == "with"
    )
    is_praise = _is_praise(sentence, words)
    if not found or is_another_gain or (is_praise and any(one.limits for one in found)):
        return []
    is_plain = not (is_denied or any(one.limits for one in found))
    condition = Condition(
        sentence.plain(range(first, words.stop)),
        tuple(found),
        is_optional=is_praise or (is_plain and _may_describe(sentence, first, words)),
        may_be_of_baseline=bool(sentence.baseline) and first == sentence.baseline.stop,
        denies_a_device=is_denied and any(device_at(sentence, at) for at in words),
    )
    return [condition]


def _is_praise(sentence: Sentence, words: range) -> bool:
    """ "With the same API" and "on real-world data", but not "with JSON output"."""
    others = [at for at in words if sentence[at].word not in conditions.PRAISE]
    if not {sentence[at].word for at in words} & conditions.PRAISE - {"zero"}:
        return False
    return not any(is_telling(sentence, at) or named_measure(sentence, at) for at in others)


def _may_describe(sentence: Sentence, first: int, words: range) -> bool:
    """ "Summing with NumPy", "with the new parser" and "at parsing" say what is measured."""
    if conditions.EXPLANATIONS.starting(sentence, first):
        return True
    telling = [at for at in words if is_telling(sentence, at)]
    if any(is_listed(sentence, at) for at in telling) or not telling:
        return False
    opener, word = sentence[first].word, sentence[words.start].word
    if opener in conditions.DESCRIBING and (
        first in sentence.subject or sentence[first - 1].word in conditions.MADE
    ):
        return True
    if opener in ("with", "using", "via"):
        is_ours = word in function_words.ARTICLES - {"a", "an"} or word in ("this", "my")
        return is_ours and not any(is_a_name(sentence, at) for at in telling)
    return word.endswith("ing") and opener != "with"


def _of_metric(sentence: Sentence) -> Iterator[Condition]:
    """ "CPU time", and the "peak" of "2x lower peak latency"."""
    claim = sentence.claim
    found = conditions.CLOCKS.find(sentence)
    is_read = not claim or claim.percentile == 100 or claim.form == "at_least"
    if not is_read or (claim and claim.kind != "absolute"):
        for one in conditions.EXTREMES.find(sentence):
            timed = measure_in(sentence, noun_phrase(sentence, one.stop)[:2])
            is_of_gain = timed and comparatives.CHANGE_NOUNS.starting(sentence, timed.stop)
            if timed and timed.meaning == metrics.TIME and not is_of_gain:
                found.append(one._replace(stop=timed.stop))
    for names, start, stop in found:
        if start not in sentence.taken:
            sentence.taken.update(range(start, stop))
            setting = Setting(tuple(terms_of(names)))
            yield Condition(sentence.plain(range(start, stop)), (setting,), of_metric=True)


def _other_claims(sentence: Sentence) -> Iterator[Condition]:
    """ "With less memory" and "and uses less energy", but not "thanks to fewer allocations"."""
    claim = sentence.claim
    if not claim:
        return
    for at in range(sentence.quantity.stop, len(sentence)):
        if conditions.EXPLANATIONS.starting(sentence, at) or sentence[at].word in ("by", "because"):
            return
        more = comparatives.COMPARATIVES.starting(sentence, at)
        if not more or at in sentence.taken or sentence[at].start < claim.span[1]:
            continue
        named = measure_in(sentence, noun_phrase(sentence, more.stop))
        is_added = {"with", "and", "while", "using", ","} & {*sentence.between(at - 3, at)}
        if named and is_added and named.meaning not in (claim.metric, metrics.SPEED):
            words = range(at, named.stop)
            setting = Setting(tuple(terms_of(sentence.plain(words))))
            yield Condition(sentence.plain(words), (setting,), is_another_claim=True)
