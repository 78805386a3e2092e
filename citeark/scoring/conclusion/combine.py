"""From the labels on a claim's datasets to the one that counts."""

from collections.abc import Sequence
from typing import get_args

from citeark.model.base import Reading
from citeark.model.conclusions import FALLS_SHORT, HOLDING, Assessment, Label, LabelBasis
from citeark.model.evidence.pooling import setting_of
from citeark.model.finding.claim import Claim
from citeark.model.scored import ScoredClaim, labelled
from citeark.model.verdicts import ClaimVerdict
from citeark.scoring.conclusion.labels import assessed, label_of
from citeark.scoring.conclusion.suggestion import suggest
from citeark.scoring.samples.arm import SPOILING
from citeark.scoring.verdict.evaluation import Case, cases_of


def conclude(cases: list[Case], reading: Reading | None) -> ScoredClaim:
    entries = list(map(assessed, cases))
    basis = next((item for item in get_args(LabelBasis) if labelled(entries, item)), None)
    deciding = labelled(entries, basis)
    own_numbers = _joined(labelled(entries, "own_numbers"))
    if failed := _newest_failure(cases, entries, deciding):
        return ScoredClaim(entries, "not_checked", None, own_numbers, None, failed)
    label = _joined(deciding) or "not_checked"
    if partial := [entry for entry in entries if _points_away(entry.assessment, basis, label)]:
        label, deciding = "mixed", deciding + partial
    suggestion = None
    if label not in ("holds", "not_checked"):
        decisive = [
            c for c, e in zip(cases, entries, strict=True) if any(e is item for item in deciding)
        ]
        suggestion = suggest(decisive[0], deciding, lambda other: _holds(other, decisive, reading))
    return ScoredClaim(entries, label, basis, own_numbers, suggestion)


def _newest_failure(
    cases: list[Case], entries: list[ClaimVerdict], deciding: list[ClaimVerdict]
) -> ClaimVerdict | None:
    """Older results never outvote a run that failed on their device, and one with no date may be
    the newest. A claim that falls short on another device still does."""
    scored = [(case.body, entry) for case, entry in zip(cases, entries, strict=True) if case.body]
    labels = {body: entry for body, entry in scored if any(entry is item for item in deciding)}
    for body, entry in scored:
        if body in labels or not _has_failed(entry):
            continue
        alike = [other for other in labels if setting_of(other.facts) == setting_of(body.facts)]
        is_mended = any(body.date and other.date and other.date > body.date for other in alike)
        elsewhere = {_joined([labels[other]]) for other in labels if other not in alike}
        if alike and not is_mended and elsewhere.isdisjoint(FALLS_SHORT):
            return entry
    return None


def _has_failed(entry: ClaimVerdict) -> bool:
    is_spoiled = any(gap.status in (*SPOILING, "incorrect") for gap in entry.missing)
    return is_spoiled or entry.has_reason("implausible_measurement")


def _holds(candidate: Claim, cases: list[Case], reading: Reading | None) -> bool:
    """On the same cells of each of these datasets. One with no label goes by what it has."""
    used = list(dict.fromkeys(case.body for case in cases if case.body))
    found = {
        (case.body, case.pairing.timer, case.pairing.cells): case
        for case in cases_of(cases[0].finding, candidate, used, reading)
    }
    for case in cases:
        if (other := found.get((case.body, case.pairing.timer, case.pairing.cells))) is None:
            return False
        if label_of(other.at_face_value() if _is_unlabelled(case) else other) not in HOLDING:
            return False
    return True


def _is_unlabelled(case: Case) -> bool:
    return bool(case.question.unknown) and label_of(case) == "not_checked"


def _points_away(partial: Assessment | None, basis: LabelBasis | None, label: Label) -> bool:
    """A dataset must not lose its say by lacking a cell. Only a best case may be in the gap."""
    if not partial or partial.basis != basis or partial.statistic == "best":
        return False
    is_decided = {label, partial.so_far}.isdisjoint((None, "inconclusive", "not_checked"))
    return is_decided and (label in FALLS_SHORT) != (partial.so_far in FALLS_SHORT)


def _joined(entries: Sequence[ClaimVerdict]) -> Label | None:
    labels = {entry.assessment.label for entry in entries if entry.assessment}
    return "mixed" if len(labels) > 1 else next(iter(labels), None)
