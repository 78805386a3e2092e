"""Reads a phrase that was found in a file together with the words around it."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

from citeark.documents.document import Document
from citeark.documents.quotes.equivalence import change_of_scope, have_one_sense, quantity_of
from citeark.documents.quotes.search import Hit, Index, likeness, words_of
from citeark.documents.sentences import sentences
from citeark.model.finding.claim import Claim
from citeark.model.finding.place import Place
from citeark.parsing.parser import parse, parse_declared
from citeark.parsing.predicate import Predicate

_LONGEST_QUOTE = 160
_NEGATION = re.compile(
    r"\b(?:not|never|cannot|\w{2,6}n['’]t|no longer) (?:(?:be|even|yet|quite|always|really) )?$",
    re.IGNORECASE,
)


def fit(place: Place, hit: Hit) -> float:
    """How well a hit's sentence agrees with the one that the place records."""
    return likeness(words_of(place.sentence or "")[:80], words_of(sentence_of(hit).text)[:80])


@lru_cache(maxsize=64)
def _sentence_ends(text: str) -> list[int]:
    return [0, *(end for _, end in sentences(text))]


def sentence_of(hit: Hit) -> Hit:
    ends = _sentence_ends(hit.passage.text)
    first, last = (bisect_right(ends, at) for at in (hit.start, hit.end - 1))
    return Hit(hit.passage, ends[first - 1], ends[last])


def _claims_at(hit: Hit) -> Iterator[tuple[Predicate, Hit]]:
    """The claims of the sentence that reach into the hit."""
    sentence = sentence_of(hit)
    for predicate in parse(sentence.text):
        own = Hit(hit.passage, *(sentence.start + at for at in predicate.span))
        if own.overlaps(hit):
            yield predicate, own


def _negation(hit: Hit) -> re.Match[str] | None:
    return _NEGATION.search(hit.passage.text, max(hit.start - 30, 0), hit.start)


def means_the_same(claim: Claim, place: Place, hit: Hit) -> bool:
    """The words around a phrase can change it: "at least 3x faster" holds "3x faster"."""
    if _negation(hit):
        return False
    if claim.predicate and not claim.picked:  # The words have no number.
        return True
    ours = claim.parsed
    found = [predicate for predicate, _ in _claims_at(hit)] or parse_declared(hit.text)
    return any(
        quantity_of(one) == quantity_of(ours) and (not place.phrase or have_one_sense(one, ours))
        for one in found
    )


def change_around(claim: Claim, place: Place, hit: Hit) -> str | None:
    """What the sentence no longer says of the claim as it did when the place recorded it."""
    recorded = Document()
    recorded.add_passage(place.sentence or "", hit.spot, "prose")
    quantity = quantity_of(claim.parsed)
    before, now = (
        [one for own in hits for one, _ in _claims_at(own) if quantity_of(one) == quantity]
        for hits in (islice(Index(recorded).find(place.phrase or claim.says), 4), [hit])
    )
    changes = [change_of_scope(one, other) for one in before for other in now]
    return changes[0] if changes and all(changes) else None


def wording_at(hit: Hit, phrase: str) -> str:
    """With any hedge or bound that has come to stand before it, after it, or further off."""
    spans = [hit, *(own for _, own in _claims_at(hit))]
    wider = hit._replace(start=min(one.start for one in spans))
    if negation := _negation(wider):
        wider = wider._replace(start=negation.start())
    if words_of(wider.text) == words_of(phrase):
        wider = wider._replace(end=max(one.end for one in spans))
    if words_of(wider.text) == words_of(phrase):
        sentence = sentence_of(hit)
        wider = sentence._replace(start=max(sentence.start, hit.start - _LONGEST_QUOTE // 2))
    return wider.text.strip()[:_LONGEST_QUOTE]
