"""From the labels on a claim's datasets to the one that counts."""

from collections.abc import Sequence
from typing import get_args

from citeark.model.base import Reading
from citeark.model.claim import Claim
from citeark.model.conclusions import FALLS_SHORT, HOLDING, Assessment, Label, LabelBasis
from citeark.model.finding import Finding
from citeark.model.scored import ScoredClaim, labelled
from citeark.model.verdicts import ClaimVerdict
from citeark.scoring.bodies import Body
from citeark.scoring.case import cases_of
from citeark.scoring.entry import write_entry
from citeark.scoring.hardware import Hardware
from citeark.scoring.labels import label_of
from citeark.scoring.suggestion import suggest


def score_claim(
    finding: Finding, claim: Claim, bodies: list[tuple[Body, Hardware]], reading: Reading | None
) -> ScoredClaim:
    cases = list(cases_of(finding, claim, bodies, reading))
    entries = list(map(write_entry, cases))
    basis = next((one for one in get_args(LabelBasis) if labelled(entries, one)), None)
    deciding = labelled(entries, basis)
    label = _joined(deciding) or "not_checked"
    if any(_points_away(entry.assessment, basis, label) for entry in entries):
        label = "mixed"
    suggestion = None
    if label not in ("holds", "not_checked"):
        own = [c for c, e in zip(cases, entries, strict=True) if any(e is one for one in deciding)]
        datasets = {(case.body, case.pairing.timer): case.pairing.cells for case in own}
        used = [one for one in bodies if any(one[0] is case.body for case in own)]

        def holds(candidate: Claim) -> bool:
            found = {
                (case.body, case.pairing.timer): case.pairing.cells
                for case in cases_of(finding, candidate, used, reading)
                if label_of(case) in HOLDING
            }
            return datasets.items() <= found.items()

        suggestion = suggest(own[0], deciding, holds)
    own_numbers = _joined(labelled(entries, "own_numbers"))
    return ScoredClaim(entries, label, basis, own_numbers, suggestion)


def _points_away(partial: Assessment | None, basis: LabelBasis | None, label: Label) -> bool:
    """A dataset must not lose its say by lacking a cell. Only a best case may be in the gap."""
    if not partial or partial.basis != basis or partial.statistic == "best":
        return False
    is_decided = {label, partial.so_far}.isdisjoint((None, "inconclusive", "not_checked"))
    return is_decided and (label in FALLS_SHORT) != (partial.so_far in FALLS_SHORT)


def _joined(entries: Sequence[ClaimVerdict]) -> Label | None:
    labels = {entry.assessment.label for entry in entries if entry.assessment}
    return "mixed" if len(labels) > 1 else next(iter(labels), None)
