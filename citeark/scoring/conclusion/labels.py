"""The label of one claim on one dataset: what its values say about the sentence."""

import statistics
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import get_args

from citeark.model.base import Reading
from citeark.model.conclusions import (
    FALLS_SHORT,
    HOLDING,
    Assessment,
    Average,
    Label,
    LabelBasis,
    Remedy,
    Statistic,
)
from citeark.model.params import identifying
from citeark.model.verdicts import Pair
from citeark.scoring.hypothesis.tolerance import Margin, Target
from citeark.scoring.statistics.aggregates import Summary
from citeark.scoring.verdict.evaluation import Case
from citeark.scoring.verdict.one_sided import (
    at_face_value,
    good_side,
    is_of_unknown_owner,
    is_one_sided,
)
from citeark.scoring.verdict.reasons_inconclusive import NEWEST_ALONE, STEADIER, more_precision
from citeark.scoring.verdict.reasons_missing_data import MEASURE_THE_REST

Margins = Callable[[Reading, Target], Margin]

_AVERAGES: tuple[Average, ...] = get_args(Average)


@dataclass(frozen=True, slots=True)
class Rule:
    """The table of labels for one claim. The first row that fits decides."""

    readings: tuple[Reading, ...]
    typical: tuple[Reading, ...]
    """Either of the two that "on average" may mean can make it hold."""
    promises_every: bool
    high_is_good: bool

    def label(self, margin: Margins, target: Target) -> Label:
        if all(margin(reading, target).outcome == "holds" for reading in self.readings):
            return "holds"
        or_better = target.opened(self.high_is_good)
        worst = margin("every", or_better).outcome if self.promises_every else "holds"
        best = margin("some", or_better).outcome
        if "fails" in (worst, best):
            return "overstated"
        if worst == "open":
            return "inconclusive"
        if any(margin(reading, target).outcome == "holds" for reading in self.typical):
            return "holds_on_average"
        or_worse = target.opened(not self.high_is_good)
        if all(margin(reading, or_worse).outcome == "fails" for reading in self.typical):
            return "understated"
        if best == "holds" and all(margin(r, or_better).outcome == "fails" for r in self.typical):
            return "best_case_only"
        return "inconclusive"


def rule_of(case: Case) -> Rule:
    question, high = case.decision.question, good_side(case)
    readings, band = question.readings, question.target.band
    greatest: Reading = "min" if question.falls else "max"
    least: Reading = "max" if question.falls else "min"
    named = tuple(r for r in readings if r in _AVERAGES and case.chooser)
    typical: tuple[Reading, ...] = named or (_plain_average(case),)
    if readings in (("min",), ("max",)):
        typical = readings
    elif readings == ("every",) and is_one_sided(band):
        typical = (least if band.is_open(high=True) else greatest,)
    promises = readings in (("every",), (least if high else greatest,))
    return Rule(readings, typical, promises, high)


def _plain_average(case: Case) -> Average:
    assert case.counted
    return "geomean" if case.counted.typical.values().min() > 0 else "mean"


def label_of(case: Case) -> Label:
    return _labelled(case, rule_of(case))[0] if case.counted else "not_checked"


def _labelled(case: Case, rule: Rule) -> tuple[Label, Remedy | None]:
    """With the remedy, unless it is only that an interval crosses an edge."""
    decision = case.decision
    question = decision.question
    label = rule.label(decision.margin, question.target)
    if label in HOLDING:
        return label, None
    if label == "inconclusive":
        if question.unknown:
            return "not_checked", Remedy(doubt="missing_cells", action=MEASURE_THE_REST, options=[])
        if decision.held_by_no_grid():
            action = "List the cells that the claim covers as its `grid`."
            return "not_checked", Remedy(doubt="undeclared_grid", action=action)
        return label, None
    scale = case.pairing.scale
    is_unknown = (scale.gain is None and scale.mode == "level") or is_of_unknown_owner(case)
    if is_unknown and not is_one_sided(question.target.band):
        action = "Set `better: higher` or `better: lower` in the claim."
        return "inconclusive", Remedy(doubt="unknown_direction", action=action)
    for sense in question.senses:
        other = rule.label(decision.margin, sense.target)
        if other != label and {label, other} != set(FALLS_SHORT):
            return "inconclusive", Remedy(doubt="two_senses", action=sense.next)
        label = label if other == label else "best_case_only"
    return label, None


def _remedy(case: Case, rule: Rule) -> Remedy:
    """For an inconclusive label, whose readings may well be decided."""
    decision = case.decision
    target = decision.question.target

    def decides(summary: Summary) -> bool:
        return rule.label(summary.margin, target) != "inconclusive"

    if decision.dissenting_runs():
        return Remedy(doubt="runs_disagree", action=NEWEST_ALONE)
    if decides(decision.summary):
        return Remedy(doubt="unstable_timing", action=STEADIER, options=[])
    sides = [
        replace(rule, typical=(one,)).label(decision.margin, target) for one in rule.typical[:2]
    ]
    if "inconclusive" not in sides:
        return Remedy(doubt="averages_differ", action="Name the average with `reading`.")
    return more_precision(case, decides)


def assess(case: Case, pairs: list[Pair], basis: LabelBasis | None) -> Assessment | None:
    """None if the dataset has no value, or cannot speak to the claim. `pairs` are as written."""
    pairs = [pair for pair in pairs if not pair.set_aside]
    if not pairs or not basis:
        return None
    rule = rule_of(case)
    label, remedy = _labelled(case, rule)
    values = [pair.value for pair in pairs]
    statistic = _statistic(case, rule, min(values) > 0)
    worst, best = (min, max) if rule.high_is_good else (max, min)
    reduce: dict[Statistic, Callable[[list[float]], float]] = {
        "geomean": statistics.geometric_mean,
        "mean": statistics.fmean,
        "median": statistics.median,
        "best": best,
        "worst": worst,
    }
    weakest = worst(pairs, key=lambda pair: pair.value)
    return Assessment(
        label=label,
        basis=basis,
        statistic=statistic,
        typical=float(f"{reduce[statistic](values):.10g}"),
        low=min(values),
        high=max(values),
        cells=len(pairs),
        weakest={
            name: weakest.params[name]
            for name in identifying([pair.params for pair in pairs])
            if name in weakest.params
        },
        reversed_cells=_reversed_cells(case, pairs),
        unreached=_unreached_ends(case),
        so_far=label_of(at_face_value(case)) if label == "not_checked" else None,
        remedy=remedy or (_remedy(case, rule) if label == "inconclusive" else None),
    )


def _statistic(case: Case, rule: Rule, is_positive: bool) -> Statistic:
    """Of two averages that the words allow, the one that holds."""
    if rule.typical in (("min",), ("max",)):
        is_high = (rule.typical == ("max",)) != case.decision.question.falls
        return "best" if is_high == rule.high_is_good else "worst"
    allowed: list[Average] = [one for one in _AVERAGES if one in rule.typical] or ["geomean"]
    usable: list[Average] = [one for one in allowed if is_positive or one != "geomean"] or ["mean"]
    return min(usable, key=lambda one: case.decision.outcomes.get(one) != "holds")


def _reversed_cells(case: Case, pairs: list[Pair]) -> int:
    scale = case.pairing.scale
    band, no_effect = scale.target.band, float(scale.mode == "ratio")
    if scale.mode == "level" or scale.unit == "%":
        return 0
    if band.low.at >= no_effect:
        return sum(high is not None and high < no_effect for _, high in (p.interval for p in pairs))
    if band.high.at <= no_effect:
        return sum(low is not None and low > no_effect for low, _ in (p.interval for p in pairs))
    return 0


def _unreached_ends(case: Case) -> list[float]:
    words, question = case.claim.parsed, case.decision.question
    if words.form != "range" or question.cells < 2 or case.chooser:
        return []
    ends = [words.low, words.high]
    if question.falls and words.kind == "percent_change":
        ends.reverse()
    least, _ = case.decision.summary.ends(question.target.opened(high=False))
    _, greatest = case.decision.summary.ends(question.target.opened(high=True))
    missed = zip(ends, (least, greatest), strict=True)
    return sorted(end for end, margin in missed if margin.outcome == "fails")
