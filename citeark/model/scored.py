"""A claim with all that scoring has found, before any of it is put into words."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from citeark.model.conclusions import Label, LabelBasis
from citeark.model.finding.finding import Finding
from citeark.model.verdicts import ClaimVerdict


@dataclass(frozen=True, slots=True)
class ScoredClaim:
    entries: list[ClaimVerdict]
    label: Label
    basis: LabelBasis | None
    own_numbers: Label | None
    suggestion: str | None
    newest_failure: ClaimVerdict | None = None
    """Of a run that failed, and so leaves the claim not checked whatever older runs show."""


ScoredFinding = tuple[Finding, list[ScoredClaim]]


def entries_of(claims: Iterable[ScoredClaim]) -> list[ClaimVerdict]:
    return [entry for claim in claims for entry in claim.entries]


def labelled(entries: Sequence[ClaimVerdict], basis: LabelBasis | None) -> list[ClaimVerdict]:
    """Those that give the claim a label on this basis."""
    return [
        entry
        for entry in entries
        if (assessment := entry.assessment)
        and assessment.basis == basis
        and assessment.label != "not_checked"
    ]
