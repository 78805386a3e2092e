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
from citeark.scoring.samples.dataset import Dataset
from citeark.scoring.verdict.evaluation import Evaluation, evaluate


def conclude(evaluations: list[Evaluation], reading: Reading | None) -> ScoredClaim:
    results = list(map(assessed, evaluations))
    source_of = dict(zip(map(id, results), evaluations, strict=True))
    basis = next((item for item in get_args(LabelBasis) if labelled(results, item)), None)
    deciding = labelled(results, basis)
    own_numbers = _joined(labelled(results, "own_numbers"))
    labels = {source_of[id(result)].dataset: _joined([result]) for result in deciding}
    for result in filter(_has_failed, results):
        if _voids(source_of[id(result)].dataset, labels):
            return ScoredClaim(results, "not_checked", None, own_numbers, None, result)
    label = _joined(deciding) or "not_checked"
    if partial := [result for result in results if _points_away(result.assessment, basis, label)]:
        label, deciding = "mixed", deciding + partial
    suggestion = None
    if label not in ("holds", "not_checked"):
        ids = set(map(id, deciding))
        decisive = [item for key, item in source_of.items() if key in ids]
        suggestion = suggest(decisive[0], deciding, lambda other: _holds(other, decisive, reading))
    return ScoredClaim(results, label, basis, own_numbers, suggestion)


def _voids(failed: Dataset | None, labels: dict[Dataset | None, Label | None]) -> bool:
    """Older results never outvote a run that failed on their device, and one with no date may be
    the newest. A claim that falls short on another device still does."""
    if failed is None or failed in labels:
        return False
    setting = setting_of(failed.facts)
    alike = [other for other in labels if other and setting_of(other.facts) == setting]
    is_mended = any(failed.date and other.date and other.date > failed.date for other in alike)
    elsewhere = {label for other, label in labels.items() if other not in alike}
    return bool(alike) and not is_mended and elsewhere.isdisjoint(FALLS_SHORT)


def _has_failed(result: ClaimVerdict) -> bool:
    is_spoiled = any(gap.status in (*SPOILING, "incorrect") for gap in result.gaps)
    return is_spoiled or result.has_reason("implausible_measurement")


def _holds(candidate: Claim, evaluations: list[Evaluation], reading: Reading | None) -> bool:
    """On the same cells of each of these datasets. One with no label goes by what it has."""
    used = list(dict.fromkeys(item.dataset for item in evaluations if item.dataset))
    found = {
        _scope(item): item for item in evaluate(evaluations[0].steps, candidate, used, reading)
    }
    for evaluation in evaluations:
        if (other := found.get(_scope(evaluation))) is None:
            return False
        if label_of(other.at_face_value() if _is_unlabelled(evaluation) else other) not in HOLDING:
            return False
    return True


def _scope(evaluation: Evaluation) -> object:
    return evaluation.dataset, evaluation.pairing.timer, evaluation.pairing.cells


def _is_unlabelled(evaluation: Evaluation) -> bool:
    has_gaps = any(end.question.unknown for end in evaluation.ends)
    return has_gaps and label_of(evaluation) == "not_checked"


def _points_away(partial: Assessment | None, basis: LabelBasis | None, label: Label) -> bool:
    """A dataset must not lose its say by lacking a cell. Only a best case may be in the gap."""
    if not partial or partial.basis != basis or partial.statistic == "best":
        return False
    is_decided = {label, partial.so_far}.isdisjoint((None, "inconclusive", "not_checked"))
    return is_decided and (label in FALLS_SHORT) != (partial.so_far in FALLS_SHORT)


def _joined(results: Sequence[ClaimVerdict]) -> Label | None:
    labels = {result.assessment.label for result in results if result.assessment}
    return "mixed" if len(labels) > 1 else next(iter(labels), None)
