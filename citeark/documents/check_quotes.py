"""Checks that each claim is still, in the same words, in the file that it is tied to.

A finding may be a stranger's. So only regular files of bounded size are read, never hidden ones,
outside the project only documents, and nothing from outside the project is ever quoted.
"""

import os
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from citeark.documents.load import is_document, read_text_document
from citeark.documents.quotes.equivalence import (
    change_around,
    fit,
    means_the_same,
    sentence_of,
    wording_at,
)
from citeark.documents.quotes.search import Hit, WordIndex
from citeark.errors import InputError, errors_of
from citeark.model.finding.claim import Claim
from citeark.model.finding.field_types import Place
from citeark.model.finding.finding import Finding
from citeark.store import git
from citeark.store.files import is_visible_in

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

    def __str__(self) -> str:
        return f"claim '{self.claim}': {self.fault or f'stands at {self.file}:{self.line}'}"


def check_quotes(finding: Finding) -> list[QuoteCheck]:
    """An anchor for each place that names a `file`, in the order of the claims."""
    texts = _Texts(Path(finding.address).parent)
    ties = [(claim, place) for claim in finding.all_claims for place in claim.places if place.file]
    # All are looked for first, so that one claim's words are never offered as another's.
    found = [texts.found(claim, place) for claim, place in ties]
    return [check or texts.missing(*tie) for check, tie in zip(found, ties, strict=True)]


class _Texts:
    """The files that one finding names, each read once."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._project = _project_of(Path(os.path.realpath(folder)))
        self._indexes: dict[str, WordIndex | InputError] = {}
        self._taken: dict[str, list[Hit]] = {}
        self._suggestions = 0

    def found(self, claim: Claim, place: Place) -> QuoteCheck | None:
        index = self._index(place)
        if isinstance(index, InputError):
            return QuoteCheck(claim.id, _posix(self._folder / str(place.file)), None, str(index))
        taken = self._taken.setdefault(claim.id, [])
        found = islice(index.find(place.phrase or claim.says), _MOST_FOUND)
        nearest = sorted(found, key=lambda hit: self._distance(place, hit))[:_MOST_READ]
        free = (hit for hit in nearest if not any(map(hit.overlaps, taken)))
        if not (hits := list(islice((h for h in free if means_the_same(claim, place, h)), 4))):
            return None
        taken.append(hit := max(hits, key=lambda hit: fit(place, hit)) if hits[1:] else hits[0])
        file, line = _posix(hit.location.file), hit.location.line
        if not (change := change_around(claim, place, hit)):
            return QuoteCheck(claim.id, file, line)
        wording = sentence_of(hit).text.strip() if self._may_quote(place) else None
        fault = f'{file}:{line} now gives "{claim.says}" another {change}'
        fault += f': "{wording}"' if wording else ""
        fix = "restore the words, or check the claim and update its `sentence`"
        return QuoteCheck(claim.id, file, line, f"{fault}; {fix}", wording)

    def missing(self, claim: Claim, place: Place) -> QuoteCheck:
        phrase, file = place.phrase or claim.says, _posix(self._folder / str(place.file))
        fix = "restore the words, or change the claim to match"
        if not (hit := self._nearest(phrase, place)):
            return QuoteCheck(claim.id, file, None, f'"{phrase}" is no longer in {file}; {fix}')
        file, line, wording = _posix(hit.location.file), hit.location.line, wording_at(hit, phrase)
        fault = f'{file}:{line} now says "{wording}", not "{claim.says}"; {fix}'
        return QuoteCheck(claim.id, file, line, fault, wording)

    def _nearest(self, phrase: str, place: Place) -> Hit | None:
        index = self._index(place)
        self._suggestions += 1
        is_tried = self._suggestions <= _MOST_SUGGESTIONS and self._may_quote(place)
        if isinstance(index, InputError) or not is_tried:
            return None
        taken = [hit for hits in self._taken.values() for hit in hits]
        near = sorted(
            index.near(phrase), key=lambda scored: (-scored[0], self._distance(place, scored[1]))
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

    def _index(self, place: Place) -> WordIndex | InputError:
        path = self._folder / str(place.part_of or place.file)
        real = "" if "\0" in str(path) else os.path.realpath(path)
        if real not in self._indexes:
            try:
                with errors_of(_posix(path)):
                    self._indexes[real] = self._read(path, Path(real))
            except InputError as error:
                self._indexes[real] = error
        return self._indexes[real]

    def _read(self, path: Path, real: Path) -> WordIndex:
        if path.suffix.lower() == ".pdf":
            raise InputError("a claim cannot be tied to a PDF; give its `page` alone")
        if real.name and not self._is_inside(real) and not is_document(real):
            raise InputError("it is hidden or outside the project; name a file in it")
        return WordIndex(read_text_document(path))

    def _may_quote(self, place: Place) -> bool:
        return self._is_inside(self._folder / str(place.part_of or place.file))

    def _is_inside(self, path: Path) -> bool:
        return is_visible_in(path, self._project, allowed=[".github"])


def _project_of(folder: Path) -> Path:
    """The repository that holds the finding, or else the current folder, or else its own."""
    if root := git.root_of(folder):
        return root
    here = Path.cwd()
    return here if folder.is_relative_to(here) and here != here.parent else folder


def _posix(path: Path) -> str:
    return Path(os.path.normpath(path)).as_posix()
