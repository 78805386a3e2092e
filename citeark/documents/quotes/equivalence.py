"""When two wordings make one claim, and whether the words around a quote change its meaning."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

from citeark.documents.document import Document, sentences
from citeark.documents.quotes.search import Hit, WordIndex, likeness, words_of
from citeark.model.finding.claim import Claim
from citeark.model.finding.field_types import Place
from citeark.model.finding.finding import Finding
from citeark.parsing.conditions.code_names import is_none_of, is_one_of
from citeark.parsing.conditions.sentence import baseline_names, names_all_rivals
from citeark.parsing.parser import parse_declared, parse_running
from citeark.parsing.predicate import Predicate
from citeark.units import parse_unit

_FILLERS = frozenset({"a", "an", "the", "[cite]", "gpu", "gpus", "nvidia"})
_SPEEDS = {"time", "throughput"}
_GAINS = {("time", "faster"), ("throughput", "higher"), ("throughput", "faster")}
_LONGEST_QUOTE = 160
_NEGATION = re.compile(
    r"\b(?:not|never|cannot|\w{2,6}n['’]t|no longer) (?:(?:be|even|yet|quite|always|really) )?$",
    re.IGNORECASE,
)


def quantity_of(words: Predicate) -> tuple[object, ...]:
    return words.form, words.low, words.high, words.hedged, words.strict, words.narrow, words.before


def have_one_sense(ours: Predicate, theirs: Predicate) -> bool:
    """ "Outperforms it by 3x" repeats "3x faster", and "3x less memory" does not."""
    metrics = {ours.metric, theirs.metric}
    return (measure_of(ours), _way(ours)) == (measure_of(theirs), _way(theirs)) and (
        len(metrics) == 1 or (None in metrics and bool(metrics & _SPEEDS))
    )


def measure_of(words: Predicate) -> tuple[object, ...]:
    """ "Seconds" are "s"."""
    return words.kind, parse_unit(words.unit) if words.unit else None


def _way(words: Predicate) -> str | None:
    way = words.metric, words.direction
    # A third of the time is 3x faster, but 30% less time is not 30% faster.
    is_gain = way in _GAINS or (way == ("time", "lower") and words.kind == "ratio")
    return "better" if is_gain else words.direction


def change_of_scope(ours: Predicate, theirs: Predicate) -> str | None:
    """What the two state differently beside their quantity. What is not named may be anything."""
    differs = {
        "statistic": (ours.aggregate, ours.percentile) != (theirs.aggregate, theirs.percentile),
        "metric": not have_one_sense(ours, theirs) or ours.of_peak != theirs.of_peak,
        "scope": set(ours.qualifiers) != set(theirs.qualifiers),
        "baseline": not agree(ours.baseline, theirs.baseline),
        "device": not agree(ours.device, theirs.device),
    }
    return next((name for name, does in differs.items() if does), None)


def agree(ours: str | None, theirs: str | None) -> bool:
    """ "cuBLAS" is "the cuBLAS library"."""
    first, second = (set((name or "").lower().split()) - _FILLERS for name in (ours, theirs))
    return first <= second or second <= first


def fit(place: Place, hit: Hit) -> float:
    """How well a hit's sentence agrees with the one that the place records."""
    return likeness(words_of(place.sentence or "")[:80], words_of(sentence_of(hit).text)[:80])


@lru_cache(maxsize=64)
def _sentence_ends(text: str) -> list[int]:
    return [0, *(end for _, end in sentences(text))]


def sentence_of(hit: Hit) -> Hit:
    ends = _sentence_ends(hit.passage.text)
    first, last = (bisect_right(ends, index) for index in (hit.start, hit.end - 1))
    return Hit(hit.passage, ends[first - 1], ends[last])


def claims_at(hit: Hit) -> Iterator[tuple[Predicate, Hit]]:
    """The claims of the sentence that reach into the hit."""
    sentence = sentence_of(hit)
    for predicate in parse_running(sentence.text):
        span = Hit(hit.passage, *(sentence.start + index for index in predicate.span))
        if span.overlaps(hit):
            yield predicate, span


def _negation(hit: Hit) -> re.Match[str] | None:
    return _NEGATION.search(hit.passage.text, max(hit.start - 30, 0), hit.start)


def means_the_same(claim: Claim, place: Place, hit: Hit) -> bool:
    """The words around a phrase can change it: "at least 3x faster" holds "3x faster"."""
    if _negation(hit):
        return False
    if claim.predicate and not claim.picked:  # The words have no number.
        return True
    ours = claim.parsed
    found = [predicate for predicate, _ in claims_at(hit)] or parse_declared(hit.text)
    return any(
        quantity_of(theirs) == quantity_of(ours)
        and (not place.phrase or have_one_sense(theirs, ours))
        for theirs in found
    )


def change_around(claim: Claim, place: Place, hit: Hit) -> str | None:
    """What the sentence no longer says of the claim as it did when the place recorded it."""
    recorded = Document()
    recorded.add_passage(place.sentence or "", hit.location, "prose")
    quantity = quantity_of(claim.parsed)
    before, now = (
        [
            claimed
            for quote in hits
            for claimed, _ in claims_at(quote)
            if quantity_of(claimed) == quantity
        ]
        for hits in (islice(WordIndex(recorded).find(place.phrase or claim.says), 4), [hit])
    )
    changes = [change_of_scope(claimed, other) for claimed in before for other in now]
    return changes[0] if changes and all(changes) else None


def has_other_baseline(finding: Finding, claim: Claim, place: Place, hit: Hit) -> bool:
    """Whether the sentence compares with something that is plainly not the claim's baseline, and
    that the finding does not mention."""
    if claim.baseline is None:
        return False
    subject, own = claim.arm_values
    aliases = (finding.name_for(*item) for item in own)
    known = (claim.says, place.sentence or "", *claim.assumes, *finding.assumes, *aliases)
    stated, text = " ".join(known).lower(), sentence_of(hit).text
    for words, _ in claims_at(hit):
        is_ours = quantity_of(words) == quantity_of(claim.parsed)
        names = baseline_names(text, words) if is_ours else ()
        baseline = _baselines_of_its_number(finding, claim) if names[1:] else own
        for name in names:
            if name.lower() in stated or is_one_of(name, baseline):
                continue
            is_plain = is_one_of(name, subject) or is_none_of(name, baseline, text)
            if is_plain or names_all_rivals(name) or len(names) > max(len(baseline), 1):
                return True
    return False


def _baselines_of_its_number(finding: Finding, claim: Claim) -> list[tuple[str, str]]:
    """Each of a sentence's baselines may have a claim of its own."""
    quantity = quantity_of(claim.parsed)
    alike = (one for one in finding.all_claims if quantity_of(one.parsed) == quantity)
    return list({item for one in alike for item in one.arm_values[1]})


def wording_at(hit: Hit, phrase: str) -> str:
    """With any hedge or bound that has come to stand before it, after it, or further off."""
    spans = [hit, *(span for _, span in claims_at(hit))]
    wider = hit._replace(start=min(span.start for span in spans))
    if negation := _negation(wider):
        wider = wider._replace(start=negation.start())
    if words_of(wider.text) == words_of(phrase):
        wider = wider._replace(end=max(span.end for span in spans))
    if words_of(wider.text) == words_of(phrase):
        sentence = sentence_of(hit)
        wider = sentence._replace(start=max(sentence.start, hit.start - _LONGEST_QUOTE // 2))
    return wider.text.strip()[:_LONGEST_QUOTE]
