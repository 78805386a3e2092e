"""Checks that each claim is still, in the same words, in the file that it is tied to."""

from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

from citeark.documents.quoted_files import Cache, QuotedFiles, posix
from citeark.documents.quotes.equivalence import (
    change_around,
    fit,
    has_other_baseline,
    means_the_same,
    sentence_of,
    wording_at,
)
from citeark.documents.quotes.search import Hit
from citeark.errors import InputError
from citeark.model.finding.claim import Claim
from citeark.model.finding.field_types import Place
from citeark.model.finding.finding import Finding

_MOST_FOUND, _MOST_READ = 20_000, 100
_MOST_SUGGESTIONS = 50


@dataclass(frozen=True, slots=True)
class QuoteCheck:
    """One place of one claim. Its text comes from files: escape it wherever it is shown."""

    claim: str
    """The claim's id."""
    file: str
    """As a path from the current folder."""
    line: int | None
    """Where the phrase stands now, or else where `wording` does."""
    fault: str | None = None
    """None if the phrase is there. Else what is wrong, with the fix."""
    wording: str | None = None
    """What the file says instead, if something in it is near."""
    hit: Hit | None = field(default=None, repr=False, compare=False)

    def __str__(self) -> str:
        return f"claim '{self.claim}': {self.fault or f'stands at {self.file}:{self.line}'}"


def check_quotes(finding: Finding, cache: Cache | None = None) -> list[QuoteCheck]:
    """An anchor for each place that names a `file`, in the order of the claims."""
    texts = _Texts(QuotedFiles(Path(finding.address).parent, cache))
    ties = [(claim, place) for claim in finding.all_claims for place in claim.places if place.file]
    # All are looked for first, so that one claim's words are never offered as another's.
    found = [texts.found(finding, claim, place) for claim, place in ties]
    return [check or texts.missing(*tie) for check, tie in zip(found, ties, strict=True)]


class _Texts:
    def __init__(self, files: QuotedFiles) -> None:
        self._files = files
        self._taken: dict[str, list[Hit]] = {}
        self._suggestions = 0

    def found(self, finding: Finding, claim: Claim, place: Place) -> QuoteCheck | None:
        quoted = self._files.read(place)
        if isinstance(quoted, InputError):
            return QuoteCheck(claim.id, self._files.name_of(place), None, str(quoted))
        taken = self._taken.setdefault(claim.id, [])
        everywhere = islice(quoted.words.find(place.phrase or claim.says), _MOST_FOUND)
        found = (hit for hit in everywhere if quoted.is_current(hit.passage, place))
        nearest = sorted(found, key=lambda hit: self._distance(place, hit))[:_MOST_READ]
        free = (hit for hit in nearest if not any(map(hit.overlaps, taken)))
        if not (hits := list(islice((h for h in free if means_the_same(claim, place, h)), 4))):
            return None
        taken.append(hit := max(hits, key=lambda hit: fit(place, hit)) if hits[1:] else hits[0])
        file, line = posix(hit.location.file), hit.location.line
        change = place.sentence and change_around(claim, place, hit)
        if not change and has_other_baseline(finding, claim, place, hit):
            change = "baseline"
        if not change:
            return QuoteCheck(claim.id, file, line, hit=hit)
        record = "update its" if place.sentence else "give the place that"
        fix = f"restore the words, or check the claim and {record} `sentence`"
        wording = sentence_of(hit).text.strip() if self._files.may_quote(place) else None
        fault = f'{file}:{line} now gives "{claim.says}" another {change}'
        fault += f': "{wording}"' if wording else ""
        return QuoteCheck(claim.id, file, line, f"{fault}; {fix}", wording, hit)

    def missing(self, claim: Claim, place: Place) -> QuoteCheck:
        phrase, file = place.phrase or claim.says, self._files.name_of(place)
        fix = "restore the words, or change the claim to match"
        if not (hit := self._nearest(phrase, place)):
            return self._left_behind(claim, place) or QuoteCheck(
                claim.id, file, None, f'"{phrase}" is no longer in {file}; {fix}'
            )
        file, line, wording = posix(hit.location.file), hit.location.line, wording_at(hit, phrase)
        fault = f'{file}:{line} now says "{wording}", not "{claim.says}"; {fix}'
        return QuoteCheck(claim.id, file, line, fault, wording, hit)

    def _left_behind(self, claim: Claim, place: Place) -> QuoteCheck | None:
        quoted, phrase = self._files.read(place), place.phrase or claim.says
        if isinstance(quoted, InputError):
            return None
        for hit in islice(quoted.words.find(phrase), _MOST_READ):
            if not quoted.is_current(hit.passage, place):
                file, line, within = (
                    posix(hit.location.file),
                    hit.location.line,
                    quoted.within(hit.passage),
                )
                where = "a code block" if within == "code" else "a changelog"
                fix = f"restore the words, or give the place `within: {within}`"
                fault = f'"{phrase}" stands only in {where}, at {file}:{line}; {fix}'
                return QuoteCheck(claim.id, file, line, fault)
        return None

    def _nearest(self, phrase: str, place: Place) -> Hit | None:
        quoted = self._files.read(place)
        self._suggestions += 1
        is_tried = self._suggestions <= _MOST_SUGGESTIONS and self._files.may_quote(place)
        if isinstance(quoted, InputError) or not is_tried:
            return None
        taken = [hit for hits in self._taken.values() for hit in hits]
        near = sorted(
            (one for one in quoted.words.near(phrase) if quoted.is_current(one[1].passage, place)),
            key=lambda scored: (-scored[0], self._distance(place, scored[1])),
        )
        ranked = [
            (score + fit(place, hit), hit)
            for score, hit in near[:_MOST_READ]
            if not any(map(hit.overlaps, taken))
        ]
        return max(ranked, key=lambda scored: scored[0])[1] if ranked else None

    def _distance(self, place: Place, hit: Hit) -> tuple[bool, int]:
        file, line, _ = hit.location
        is_elsewhere = bool(place.part_of) and not str(place.file).endswith(file.name)
        return is_elsewhere, abs((line or 0) - (place.line or 0))
