"""Writes a decided evaluation down as a result of the verdicts format."""

import math
import statistics
from collections.abc import Iterable
from dataclasses import replace
from typing import get_args

from citeark.model.base import Reading
from citeark.model.finding.figure import Bar
from citeark.model.params import cell_key
from citeark.model.verdicts import (
    Amount,
    ClaimVerdict,
    End,
    FigureCell,
    Fragility,
    Geomean,
    Interval,
    Outcome,
    Pair,
    Position,
    ReadingResult,
    Reason,
    ReasonCode,
)
from citeark.scoring.hypothesis.tolerance import Band, Margin
from citeark.scoring.pairing.convert_units import NEARLY_ZERO
from citeark.scoring.samples.arm import Arm
from citeark.scoring.statistics.effect_sizes import basis_of
from citeark.scoring.statistics.intervals import Estimate
from citeark.scoring.statistics.subgroups import find_region
from citeark.scoring.verdict.evaluation import Evaluation
from citeark.scoring.verdict.notes import notes_on
from citeark.scoring.verdict.reasons_inconclusive import value_reasons
from citeark.scoring.verdict.reasons_missing_data import gap_reasons, not_run
from citeark.scoring.verdict.reasons_out_of_scope import (
    scope_reasons,
    substitutes_decide,
)
from citeark.units import PERCENT, per_item

_ZERO = NEARLY_ZERO**0.5


def build_result(evaluation: Evaluation) -> ClaimVerdict:
    """The strict verdict. The conclusion adds the `assessment`."""
    subject, *others = map(_result, evaluation.ends)
    return _with_before(subject, others[0], evaluation) if others else subject


def _with_before(subject: ClaimVerdict, before: ClaimVerdict, both: Evaluation) -> ClaimVerdict:
    """An end that is better than claimed does not make up for one that is worse."""
    reasons = [*subject.reasons, *(item for item in before.reasons if item not in subject.reasons)]
    if any(item.code == "worse_than_claimed" for item in reasons):
        reasons = [item for item in reasons if item.code != "better_than_claimed"]
    amounts = {cell_key(pair.params): pair.subject for pair in before.pairs}
    return subject.model_copy(
        update={
            "verdict": "unresolved" if any(scope_reasons(both)) else both.answer,
            "here": both.answer,
            "reasons": _once_each(reasons),
            "notes": subject.notes + [note for note in before.notes if note not in subject.notes],
            "not_run": subject.not_run or before.not_run,
            "pairs": [replace(p, baseline=amounts.get(cell_key(p.params))) for p in subject.pairs],
            "holds_where": subject.holds_where
            if subject.holds_where == before.holds_where
            else None,
            "fragility": _fragility(*both.ends),
            "before": before,
        }
    )


def _result(evaluation: Evaluation) -> ClaimVerdict:
    finding, claim, dataset, pairing = (
        evaluation.finding,
        evaluation.claim,
        evaluation.dataset,
        evaluation.pairing,
    )
    out_of_scope = list(scope_reasons(evaluation))
    pairs = _pairs(evaluation)
    here = evaluation.decision.answer
    reasons = _once_each([*out_of_scope, *gap_reasons(evaluation), *value_reasons(evaluation)])
    return ClaimVerdict(
        finding=finding.name,
        id=claim.id,
        says=claim.says,
        at=claim.location,
        figure=FigureCell(id=claim.figure, params=claim.cell, label=claim.label)
        if isinstance(claim, Bar)
        else None,
        claimed_device=finding.device_of(claim),
        device=dataset.device if dataset else None,
        origin=dataset.origin if dataset else None,
        timer=pairing.timer or None,
        dataset=evaluation.dataset_name,
        verdict="unresolved" if out_of_scope else here,
        here=here,
        independent=substitutes_decide(evaluation) and bool(evaluation.matching.stand_ins),
        assessment=None,
        reasons=[_with_need(reason, finding.needs_of(claim)) for reason in reasons],
        notes=list(notes_on(evaluation, {pair.basis for pair in pairs})),
        predicate=claim.parsed,
        subject=evaluation.matching.selectors["subject"],
        baseline=evaluation.matching.selectors.get("baseline"),
        not_run=not_run(evaluation) if reasons else [],
        scale=pairing.scale.description(pairing.percentile),
        unit=pairing.scale.unit,
        percent=_percent(evaluation),
        band=edges_of(pairing.scale.target.band),
        reading_chosen_by=evaluation.chooser,
        readings={
            reading: _reading(evaluation, reading) for reading in evaluation.decision.outcomes
        },
        pairs=pairs,
        missing=pairing.missing,
        left_out=pairing.left_out,
        geomean=_geomean(evaluation, pairs),
        holds_where=find_region(
            [cell.params for cells in (pairs, pairing.missing) for cell in cells],
            [pair.position == "inside" and not pair.set_aside for pair in pairs]
            + [False] * len(pairing.missing),
        ),
        fragility=_fragility(evaluation),
    )


def _percent(evaluation: Evaluation) -> str | None:
    words, scale = evaluation.claim.parsed, evaluation.scale
    if scale.falls:
        return "less"
    if words.kind != "percent_change":
        return None
    return "faster" if scale.inverted else "slower" if words.direction == "slower" else "more"


def _rounded(value: float) -> float:
    """Ten digits hide the last bits, which depend on the unit that the evidence was in."""
    return float(f"{value:.10g}") if abs(value) > _ZERO else 0.0


def _number(value: float | None) -> float | None:
    return _rounded(value) if value is not None and math.isfinite(value) else None


def edges_of(band: Band) -> Interval:
    return _number(band.low.limit), _number(band.high.limit)


def _once_each(reasons: Iterable[Reason]) -> list[Reason]:
    by_code: dict[ReasonCode, Reason] = {}
    for reason in reasons:
        first = by_code.setdefault(reason.code, reason)
        if first is not reason:
            parts = first.parts + reason.parts
            by_code[reason.code] = Reason.joining(first.code, parts, first.next, first.command)
    return [by_code[code] for code in get_args(ReasonCode) if code in by_code]


def _with_need(reason: Reason, need: str | None) -> Reason:
    """Where the finding says what a claim needs, that is the step, and no run is."""
    if need and reason.code in ("no_evidence", "not_independent", "implementation_unavailable"):
        return Reason.joining(reason.code, reason.parts, f"It needs {need.rstrip('.')}.", None)
    return reason


def _pairs(evaluation: Evaluation) -> list[Pair]:
    pairing, analysis = evaluation.pairing, evaluation.counted
    if any(pair.set_aside or evaluation.unread for pair in pairing.pairs):
        analysis = evaluation.steps.analyse(pairing.pairs, pairing, evaluation.claim)
    if analysis is None:
        return []
    band, is_ratio = pairing.scale.target.band, pairing.scale.mode == "ratio"
    values = analysis.typical.values.tolist()
    lows, highs = analysis.typical.bounds()
    margins = map(band.margin, lows, highs)
    if analysis.typical.is_printed:
        printed = map(band.margin, *analysis.typical.as_printed.bounds())
        margins = map(Margin.holding_as, margins, printed)
    pairs = []
    for pair, value, low, high, margin in zip(
        pairing.pairs, values, lows, highs, margins, strict=True
    ):
        rounded = _rounded(value)
        ratio = rounded if pair.factor == 1 else _rounded(value / 100)
        pairs.append(
            Pair(
                params=pair.params,
                ratio=ratio if is_ratio else None,
                value=rounded,
                interval=(_number(low), _number(high)),
                position=_position(band, value, margin.outcome),
                subject=_amount(pair.subject),
                baseline=_amount(pair.baseline) if pair.baseline else None,
                basis=basis_of(pair, pairing),
                processes=pair.processes,
                repeats=pair.repeats,
                set_aside=pair.set_aside,
            )
        )
    return pairs


def _position(band: Band, value: float, outcome: Outcome) -> Position:
    if outcome == "fails":
        return "above" if band.is_exceeded_by(value) else "below"
    return "inside" if outcome == "holds" else "undecided"


def _amount(arm: Arm) -> Amount:
    """The median sample; as a time wherever the evidence allows."""
    unit = arm.unit
    if not arm.per_work and (item := per_item(arm.label)) and item.is_part:
        return Amount(_rounded(arm.middle / unit.scale), arm.label)
    if unit.is_timing:
        if timed := arm.converted(per_work=False):
            return Amount(_rounded(timed.middle * 1e3), "ms")
        return Amount(_rounded(1 / arm.middle / unit.scale), arm.label)
    if unit.is_size or unit.dimension == PERCENT:
        return Amount(_rounded(arm.middle), "B" if unit.is_size else "%")
    return Amount(_rounded(arm.middle / unit.scale), arm.label)


def _reading(evaluation: Evaluation, reading: Reading) -> ReadingResult:
    decision = evaluation.decision
    summary, target = decision.summary, evaluation.scale.target
    low = high = None
    if reading == "ends":
        least, greatest = summary.ends(target)
        low = _end(least.outcome, summary.least, target.least)
        high = _end(greatest.outcome, summary.greatest, target.greatest)
    estimate = summary.estimate(reading)
    value, interval = _value_and_interval(estimate) if estimate else (None, None)
    outcome = decision.outcomes[reading]
    return ReadingResult(outcome=outcome, value=value, interval=interval, low=low, high=high)


def _end(outcome: Outcome, estimate: Estimate, band: Band) -> End:
    value, interval = _value_and_interval(estimate)
    return End(outcome=outcome, value=value, interval=interval, band=edges_of(band))


def _value_and_interval(estimate: Estimate) -> tuple[float | None, Interval]:
    return _number(estimate.value), (_number(estimate.low), _number(estimate.high))


def _geomean(evaluation: Evaluation, pairs: list[Pair]) -> Geomean | None:
    values = [pair.value for pair in pairs if pair.set_aside != "implausible_measurement"]
    if not values or min(values) <= 0:
        return None
    stated = evaluation.claim.parsed.overall_aggregate
    if stated == "geomean":
        label = "the paper's own summary statistic"
    elif stated:
        label = f"descriptive: the paper names {'an average' if stated == 'mean' else 'the median'}"
    elif tuple(evaluation.decision.outcomes) == ("geomean",):
        label = f"chosen by the {evaluation.chooser}: the paper names no summary statistic"
    else:
        label = "descriptive: the paper names no summary statistic"
    return Geomean(
        value=_rounded(statistics.geometric_mean(values)),
        label=label,
        cells=len(values),
        of=evaluation.pairing.cells + len(evaluation.pairing.left_out),
    )


def _fragility(*ends: Evaluation) -> Fragility | None:
    if not all(end.counted for end in ends):
        return None
    holds_from, fails_below = map(max, zip(*(e.decision.tolerances() for e in ends), strict=True))
    # Rounded outwards, so that a tolerance copied from the message gives the stated answer.
    supported = math.ceil(max(holds_from, 0) * 1e3) / 1e3 if holds_from <= 0.999 else None
    refuted = math.floor(min(fails_below, 1) * 1e3) / 1e3 if fails_below >= 0.001 else None
    if supported == 0:
        message = "supported even with no tolerance"
    elif refuted == 1:
        message = "refuted at any tolerance"
    else:
        held = f"from a tolerance of {supported:.1%}" if supported else "at no tolerance"
        message = f"supported {held}, refuted {f'below {refuted:.1%}' if refuted else 'at none'}"
    return Fragility(supported_from=supported, refuted_below=refuted, message=message)
