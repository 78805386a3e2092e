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
from citeark.parsing.lexicon import conditions, function_words, metrics
from citeark.parsing.lexicon.comparatives import CHANGE_NOUNS, COMPARATIVES, SIDES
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
    found, index = [*_of_metric(sentence), *_other_claims(sentence)], 0
    while index < len(sentence):
        if index in sentence.taken:
            index += 1
        elif start := _start(sentence, index):
            words = range(start[0], _end(sentence, max(start[0], index + 1)))
            found += _condition(sentence, index, words, is_denied=start[1])
            index = words.stop
        else:
            if is_content(sentence, index) and is_telling(sentence, index):
                setting = Setting(tuple(terms_of(sentence[index].word)))
                found.append(Condition(sentence[index].written, (setting,), is_optional=True))
            index += 1
    return tuple(found)


def _start(sentence: Sentence, index: int) -> tuple[int, bool] | None:
    """If a condition opens here: where its own words start, and whether they are denied."""
    if index == sentence.quantity.stop and index and SIDES.starting(sentence, index):
        return None  # "3 points below it"
    if sentence.free(index) == "in" and _names_the_metric(sentence, index + 1):
        return None
    if cause := conditions.EXPLANATIONS.starting(sentence, index):
        return cause.stop, False
    if (opener := conditions.OPENERS.starting(sentence, index)) and not sentence[index].compound:
        return (index if index in sentence.quantities else opener.stop), opener.meaning
    return (index, False) if _stands_apart(sentence, index) or _narrows(sentence, index) else None


def _names_the_metric(sentence: Sentence, index: int) -> bool:
    """ "In [image load time]", "in [terms of latency]"."""
    claim = sentence.claim
    if sentence.reads(index, "terms of"):
        return True
    index += sentence[index].word in ("the", "both")
    named = measure_in(sentence, noun_phrase(sentence, index))
    is_timed = claim and claim.metric == metrics.TIME  # Then "in memory" is a place.
    return named is not None and not (is_timed and named.meaning == metrics.MEMORY)


def _stands_apart(sentence: Sentence, index: int) -> bool:
    """ "3x faster (AVX-512)", "3x faster, Linux only" and "n=1000: 3x faster"."""
    token, before = sentence[index], sentence[index - 1]
    if not (is_content(sentence, index) or token.kind == "number" or token.word in ("no", "not")):
        return False
    if sentence[index + 1].word == "=":
        return index + 2 not in sentence.quantity
    # A bracket or a dash that touches a word is a part of it: "O(N)".
    is_cut_off = before.word in (",", ";") or (before.word in ("(", "[", "-") and not before.glued)
    is_adverb = token.word.endswith(("ly", "ing")) and not is_listed(sentence, index)
    is_aside = token.word in conditions.ASIDES or is_verb(sentence, index) or is_adverb
    return is_cut_off and not is_aside and index > sentence.quantity.start


def _narrows(sentence: Sentence, index: int) -> bool:
    """ "Cold start", "per core" and "sorting 1M keys", but not "the AVX kernel"."""
    claim = sentence.claim
    if sentence[index].word == "per":
        is_of_unit = claim and sentence[index + 1].word in (claim.unit or "")
        return bool(conditions.DIVISORS.starting(sentence, index + 1)) and not is_of_unit
    if stem(sentence[index].word) in conditions.PARAMETERS - {"version"}:  # "Batch size 1"
        number = index + 1 + (sentence[index + 1].word in ("size", "count"))
        return number in sentence.quantities and number not in sentence.taken
    if quantity := sentence.quantities.get(index):
        is_name = is_a_name(sentence, index - 1) and sentence[index - 1].word[-3:] != "ing"
        noun = quantity.stop + (sentence[quantity.stop].word == "-")  # "4-bit"
        counts = quantity.spelling == "digits" and is_content(sentence, noun)
        is_input = counts and not (is_name or is_verb(sentence, quantity.stop))
        return is_input and bool(sentence.quantity)
    if not (found := conditions.NARROWING.starting(sentence, index)):
        return False
    if COMPARATIVES.ending(sentence, index + 1) or found.stop in sentence.quantity:
        return False  # "3x smaller", "a huge 3x speedup"
    is_praise = CHANGE_NOUNS.starting(sentence, found.stop)
    return not is_praise and not conditions.CODE.find(sentence, noun_phrase(sentence, index))


def _end(sentence: Sentence, start: int) -> int:
    """A condition runs up to a break, the subject's verb, or the next condition."""
    opening = sentence.quantities.get(start - 1)
    index = max(opening.stop, start) if opening else start
    edges = {sentence.subject.start, sentence.subject.stop} - {start}
    while index < min(start + _LONGEST, len(sentence)) and index not in sentence.taken:
        quantity = sentence.quantities.get(index)
        if not quantity and (index in edges or _is_boundary(sentence, index)):
            break
        index = quantity.stop if quantity else index + 1
    return index


def _is_boundary(tokens: Tokens, index: int) -> bool:
    word, after = tokens.free(index), tokens[index + 1]
    if word == ",":  # "On Linux, macOS, and Windows"
        is_last = after.word in _JOINERS and tokens[index - 2].word == ","
        return not (is_last or tokens[index + 2].word in _JOINERS)
    if word == "on":  # "With the cache on"
        return after.kind in ("word", "number")
    if word == "of":  # "At the cost of"
        return bool(named_measure(tokens, index - 1)) and tokens[index - 1].word != "size"
    if word in BREAKS:
        return word != "." or not after.glued
    opens = conditions.OPENERS.starting(tokens, index) and not tokens[index].compound
    return bool(opens) or (word in conditions.ASIDES and word != "and")


def _condition(sentence: Sentence, first: int, words: range, is_denied: bool) -> list[Condition]:
    inside = sentence.in_quantities
    joints = [index for index in words if sentence.free(index) in _JOINERS and index not in inside]
    parts = [
        read_setting(sentence, range(before + 1, stop), is_denied)
        for before, stop in pairwise([words.start - 1, *joints, words.stop])
    ]
    shared = parts[0].nouns | parts[-1].nouns  # "With 2 and 4 threads"
    parts = [part for part in parts if part.terms or part.limits]
    found = [part._replace(nouns=part.nouns or shared) for part in parts]
    is_gain = sentence[first].word == "with" and COMPARATIVES.starting(sentence, words.start)
    is_praise, has_limits = _is_praise(sentence, words), any(item.limits for item in found)
    if not found or is_gain or (is_praise and has_limits):
        return []
    is_plain = not (is_denied or has_limits)
    condition = Condition(
        sentence.plain(range(first, words.stop)),
        tuple(found),
        is_optional=is_praise or (is_plain and _may_describe(sentence, first, words)),
        may_be_of_baseline=bool(sentence.baseline) and first == sentence.baseline.stop,
        denies_a_device=is_denied and any(device_at(sentence, index) for index in words),
    )
    return [condition]


def _is_praise(sentence: Sentence, words: range) -> bool:
    """ "With the same API" and "on real-world data", but not "with JSON output"."""
    others = [index for index in words if sentence[index].word not in conditions.PRAISE]
    if not {sentence[index].word for index in words} & conditions.PRAISE - {"zero"}:
        return False
    return not any(
        is_telling(sentence, index) or named_measure(sentence, index) for index in others
    )


def _may_describe(sentence: Sentence, first: int, words: range) -> bool:
    """ "Summing with NumPy", "with the new parser" and "at parsing" say what is measured."""
    if conditions.EXPLANATIONS.starting(sentence, first):
        return True
    telling = [index for index in words if is_telling(sentence, index)]
    if any(is_listed(sentence, index) for index in telling) or not telling:
        return False
    opener, word = sentence[first].word, sentence[words.start].word
    is_of_code = first in sentence.subject or sentence[first - 1].word in conditions.MADE
    if is_of_code and opener in conditions.DESCRIBING:
        return True
    if opener in ("with", "using", "via"):
        is_ours = word in function_words.ARTICLES - {"a", "an"} or word in ("this", "my")
        return is_ours and not any(is_a_name(sentence, index) for index in telling)
    return word.endswith("ing") and opener != "with"


def _of_metric(sentence: Sentence) -> Iterator[Condition]:
    """ "CPU time", and the "peak" of "2x lower peak latency"."""
    claim = sentence.claim
    found = conditions.CLOCKS.find(sentence)
    is_read = not claim or claim.percentile == 100 or claim.form == "at_least"
    if not is_read or (claim and claim.kind != "absolute"):
        for item in conditions.EXTREMES.find(sentence):
            timed = measure_in(sentence, noun_phrase(sentence, item.stop)[:2])
            is_of_gain = timed and CHANGE_NOUNS.starting(sentence, timed.stop)
            if timed and timed.meaning == metrics.TIME and not is_of_gain:
                found.append(item._replace(stop=timed.stop))
    for names, start, stop in found:
        if start not in sentence.taken:
            sentence.taken.update(range(start, stop))
            setting = Setting(tuple(terms_of(names)))
            yield Condition(sentence.plain(range(start, stop)), (setting,), of_metric=True)


def _other_claims(sentence: Sentence) -> Iterator[Condition]:
    """ "With less memory" and "and uses less energy", but not "thanks to fewer allocations"."""
    if not (claim := sentence.claim):
        return
    explains = False
    for index in range(sentence.quantity.stop, len(sentence)):
        is_cause = conditions.EXPLANATIONS.starting(sentence, index) or sentence[index].word == "by"
        if explains := bool(is_cause) or (explains and sentence[index].word != ","):
            continue
        more = COMPARATIVES.starting(sentence, index)
        if not more or index in sentence.taken or sentence[index].start < claim.span[1]:
            continue
        named = measure_in(sentence, noun_phrase(sentence, more.stop))
        is_added = {"with", "and", "while", "using", ","} & {*sentence.between(index - 3, index)}
        if named and is_added and named.meaning not in (claim.metric, metrics.SPEED):
            words = range(index, named.stop)
            setting = Setting(tuple(terms_of(sentence.plain(words))))
            yield Condition(sentence.plain(words), (setting,), is_another_claim=True)
