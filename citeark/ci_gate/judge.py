"""Puts the gate's question to one claim: which evidence counts, what fails, what to warn of."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from citeark.ci_gate.latest_run import Changes, superseded
from citeark.ci_gate.one_sided import bounds_good_side, opened
from citeark.ci_gate.shortfall import allowing_for_runs, has_value_on_wrong_side, short_readings
from citeark.model.base import Reading
from citeark.model.evidence.evidence import Evidence
from citeark.model.finding.claim import BaselineEnd, Claim
from citeark.model.finding.finding import Finding
from citeark.model.finding.mapped_table import TableCell
from citeark.model.gate import Check, GateReason
from citeark.model.listing import counted, some_of
from citeark.model.verdicts import ClaimVerdict, Reason
from citeark.scoring.conclusion.labels import assessed
from citeark.scoring.score import Scorer
from citeark.scoring.statistics.decision import Decision
from citeark.scoring.verdict.build import edges_of
from citeark.scoring.verdict.direction import high_is_good
from citeark.scoring.verdict.evaluation import Evaluation
from citeark.scoring.verdict.reasons_inconclusive import describe_newest, value_reasons
from citeark.scoring.verdict.reasons_missing_data import gap_reasons, list_cells
from citeark.scoring.verdict.reasons_out_of_scope import scope_reasons

_FIX = "If the evidence is right, --fix rewrites the table."
_OF_THE_GATE = frozenset({"ambiguous_aggregation", "worse_than_claimed"})
"""Reasons that the gate finds by its own rule."""
_WORTH_A_WARNING = frozenset(
    {"assumed_noise", "left_out", "unused_samples", "goalposts_moved"}
    | {"control_off", "shared_device"}
)


@dataclass(slots=True)
class Judgement:
    claim: Claim
    checks: list[Check] = field(default_factory=list)
    reasons: list[GateReason] = field(default_factory=list)
    """Empty if the claim passes."""
    warnings: list[GateReason] = field(default_factory=list)
    rejections: list[GateReason] = field(default_factory=list)
    """Of evidence that is not of the code at hand. Nothing excuses them."""
    files: list[Evidence] = field(default_factory=list)
    """Those that the answer rests on."""
    is_on_wrong_side: bool = False
    """Some value wholly is, or may be, as its good side is unknown."""


class Judge(Scorer):
    def __init__(self, files: Sequence[Evidence], reading: Reading | None, by_here: bool) -> None:
        super().__init__(files)
        self._reading, self._by_here = reading, by_here

    def judge(self, finding: Finding, changes: Changes) -> list[Judgement]:
        return [self._judge(item, changes) for item in self.evaluations(finding, self._reading)]

    def _judge(self, evaluations: Sequence[Evaluation], changes: Changes) -> Judgement:
        """Of the evidence that comes nearest to the claim's scope, the newest code's must pass."""
        judgement = Judgement(evaluations[0].claim)
        if replaced := superseded(evaluations, changes):
            evaluations = [item for item in evaluations if item.dataset not in replaced]
            addresses = {file.address for dataset in replaced for file in dataset.files}
            message = f"Not counted, as of other code: runs in {counted(len(addresses), 'file')}."
            judgement.warnings.append(GateReason(code="mixed_versions", message=message))
        nearest = min(map(self._distance, evaluations))
        for evaluation in evaluations:
            asked, counts = opened(evaluation), self._distance(evaluation) == nearest
            check = _check(asked, assessed(evaluation), counts)
            judgement.checks.append(check)
            for end, asked_of_it in zip(evaluation.ends, asked.ends, strict=True) if counts else ():
                self._weigh(end, asked_of_it, check, judgement)
        judgement.rejections = [
            GateReason(
                code="changed_code",
                message=f"{file.address} is of earlier code: {some_of(edited)} changed since.",
                next="Measure again.",
            )
            for file in judgement.files
            if (edited := changes(file))
        ]
        judgement.reasons = list(dict.fromkeys(judgement.reasons))
        judgement.warnings = [
            reason
            for reason in dict.fromkeys(judgement.warnings)
            if not (judgement.reasons and reason.code == "better_than_claimed")
        ]
        return judgement

    def _distance(self, evaluation: Evaluation) -> tuple[bool, bool]:
        """A measurement of any device comes before what a source reports or a model gives."""
        is_told = bool(evaluation.dataset and not evaluation.dataset.is_independent)
        return is_told, not self._by_here and any(scope_reasons(evaluation))

    def _weigh(
        self, evaluation: Evaluation, asked: Evaluation, check: Check, judgement: Judgement
    ) -> None:
        reasons, warnings, dataset = judgement.reasons, judgement.warnings, evaluation.dataset
        (warnings if self._by_here else reasons).extend(_converted(scope_reasons(evaluation)))
        if dataset and asked.answer == "supported":
            warnings += _caveats(evaluation, asked)
        else:
            at_hand = asked.at_face_value()
            decision = allowing_for_runs(at_hand)
            reasons += _failures(asked, at_hand, decision)
            if not bounds_good_side(asked.question.target.band, high_is_good(asked)):
                judgement.is_on_wrong_side |= has_value_on_wrong_side(decision)
        if dataset:
            judgement.files += dataset.files_with(evaluation.matching.selectors.values())
        notes = (note for note in check.entry.notes if note.code in _WORTH_A_WARNING)
        warnings += [GateReason(code=note.code, message=note.message) for note in notes]


def _check(asked: Evaluation, result: ClaimVerdict, counts: bool) -> Check:
    return Check(
        counts=counts,
        holds=asked.answer == "supported",
        band=edges_of(asked.question.target.band),
        readings=asked.decision.outcomes,
        before=asked.before and result.before and _check(asked.before, result.before, counts),
        entry=result,
    )


def _converted(reasons: Iterable[Reason]) -> list[GateReason]:
    return [GateReason(code=item.code, message=item.message, next=item.next) for item in reasons]


def _failures(asked: Evaluation, evaluation: Evaluation, decision: Decision) -> list[GateReason]:
    """All that is wrong, so that allowing one reason never hides another. `evaluation` takes the
    values at face value, and `decision` also allows for the spread between runs."""
    reasons = _converted(gap_reasons(asked))
    if asked.finding.todo_of(asked.claim):
        return [reason.model_copy(update={"code": "draft"}) for reason in reasons]
    short = short_readings(decision)
    if short and "holds" not in decision.outcomes.values():  # No choice of reading would pass.
        reason = _refutation(evaluation, is_partial=evaluation is not asked)
        return [*reasons, reason.model_copy(update={"message": asked.of_its_end(reason.message)})]
    if not has_value_on_wrong_side(decision) and has_value_on_wrong_side(evaluation.decision):
        return [*reasons, _of_one_run(evaluation)]
    doubts = (reason for reason in value_reasons(evaluation) if reason.code not in _OF_THE_GATE)
    reasons += _converted(doubts)
    if runs := decision.dissenting_runs("fails"):
        reasons = [reason for reason in reasons if reason.code != "runs_disagree"]
        message = f"{describe_newest(evaluation, runs)} falls short of the claim."
        step = "Mend the regression. If that run is of earlier code, remove it."
        reasons.append(GateReason(code="worse_than_claimed", message=message, next=step))
    if short:
        message = f"The words allow several readings; these fail: {', '.join(short)}."
        step = "Say which statistic is meant, in the words or with `reading` in the claim, "
        step += "or narrow the claim with `where`."
        reasons.append(GateReason(code="ambiguous_aggregation", message=message, next=step))
    elif "fails" in decision.outcomes.values() and not decision.saving_meanings:
        message = "It falls short in the usual sense of the words, though not in another."
        step = decision.question.meanings[0].next
        reasons.append(GateReason(code="ambiguous_wording", message=message, next=step))
    return reasons or [
        GateReason(
            code="incomplete_grid",
            message="The configurations at hand cannot decide this reading.",
            next="Measure more configurations, or choose another `reading`.",
        )
    ]


def _of_one_run(evaluation: Evaluation) -> GateReason:
    message = "It falls short in one run, but by no more than runs of the same code may differ."
    return GateReason(
        code="insufficient_precision",
        message=evaluation.of_its_end(message),
        next="Repeats within a file count as one run. Give five or more runs (a file each, or a "
        "`process` column), or state the machine's `noise` in the claim.",
    )


def _refutation(evaluation: Evaluation, is_partial: bool) -> GateReason:
    band, high = evaluation.question.target.band, high_is_good(evaluation)
    if bounds_good_side(band, high):
        return GateReason(
            code="broken_bound",
            message="The evidence breaks the claim's bound, though on the side that seems good.",
            next="Restate the bound with the measured values, or allow `broken_bound`.",
        )
    if isinstance(cell := evaluation.claim, TableCell) and cell.owner == "unknown":
        return GateReason(
            code="unknown_direction",
            message="The cell is not as measured, and nothing says if it is yours or a rival's.",
            next=f"{_FIX} With your own code as the table's `subject`, better results pass.",
        )
    if high is None and not band.is_one_sided:
        metric = evaluation.scale.metric
        return GateReason(
            code="unknown_direction",
            message=f"It is not as claimed, and more {metric} could be good or bad.",
            next="Restate it as a bound, with 'at least' or 'at most'."
            if evaluation.claim.better
            else "Set `better: higher` or `better: lower` in the claim, or restate it.",
        )
    if isinstance(cell, TableCell):
        rival = "The rival does better than the cell says."
        message = rival if cell.owner == "rival" else "The evidence falls short of the cell."
        return GateReason(code="worse_than_claimed", message=message, next=_FIX)
    step = (
        "Check the baseline" if isinstance(evaluation.claim, BaselineEnd) else "Mend the regression"
    )
    return GateReason(
        code="worse_than_claimed",
        message="The configurations that were measured fall short of the claim."
        if is_partial
        else "The evidence falls short of the claim.",
        next=f"{step}, or restate the claim with the measured values.",
    )


def _caveats(evaluation: Evaluation, asked: Evaluation) -> Iterator[GateReason]:
    """Of a claim that passes. One good cell proves an "up to", whatever became of the others."""
    claim, published = evaluation.claim, evaluation.decision.outcomes
    if better := [item for item in asked.decision.outcomes if published.get(item) == "fails"]:
        partly = f" as {', '.join(better)}" if len(better) < len(asked.decision.outcomes) else ""
        scale = evaluation.scale
        is_cost = scale.is_cost and scale.mode != "level" and not claim.better
        is_cost &= not isinstance(claim, TableCell)
        rival = " If the subject is a rival's code, set `better: higher`." if is_cost else ""
        yield GateReason(
            code="better_than_claimed",
            message=evaluation.of_its_end(f"The evidence is better than claimed{partly}."),
            next=f"The claim could be restated with the measured values.{rival}",
        )
        for meaning in asked.decision.failing_meanings()[:1]:
            message = "It passes in the usual sense of the words, but falls short in another."
            yield GateReason(code="ambiguous_wording", message=message, next=meaning.next)
    band = asked.question.target.band
    if bounds_good_side(band, high_is_good(evaluation)) and not claim.better:
        yield GateReason(
            code="one_sided",
            message="The words bound only the side that seems good: no regression can fail them.",
            next="State the other side too. If this is meant, as of a rival's code, set `better`.",
        )
    yield from _converted(gap_reasons(asked))
    if missing := evaluation.pairing.missing:
        message = f"There is no value at {list_cells(missing)}."
        yield GateReason(code="incomplete_grid", message=message)
