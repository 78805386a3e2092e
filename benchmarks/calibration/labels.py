"""How often a conclusion's label is wrong, with an edge of the band at each value that decides."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

import citeark
from benchmarks.calibration.claims import TOLERANCE, claim_of, finding_of, statistic
from benchmarks.calibration.methods import analysis_of
from benchmarks.calibration.studies import generator_for
from benchmarks.calibration.world import Floats, Scenario, as_evidence, draw
from citeark.model.base import Reading
from citeark.model.conclusions import Label
from citeark.model.finding.claim import Claim
from citeark.scoring.conclusion.labels import Rule
from citeark.scoring.hypothesis.effect_scale import scale_of
from citeark.scoring.statistics.aggregates import readings_of
from citeark.scoring.statistics.decision import Decision, Question

EDGES: dict[str, tuple[Reading, str]] = {
    "typical value, low edge": ("geomean", "low"),
    "typical value, high edge": ("geomean", "high"),
    "best cell, low edge": ("max", "low"),
    "worst cell, low edge": ("min", "low"),
    "worst cell, 'at least'": ("min", "bound"),
}


class LabelProbe(NamedTuple):
    edge: str
    claim: Claim
    band: tuple[float, float]

    def true_labels(self, ratios: Floats) -> list[Label]:
        """Each label that is true of these ratios, the one that the table gives first.

        It is written apart from citeark's scoring, from the table in docs/method.md.
        """
        (low, high), typical = self.band, statistic("geomean", ratios)
        if high == np.inf:
            return ["holds" if ratios.min() >= low else "overstated"]
        truths: dict[Label, bool] = {
            "holds": low <= ratios.min() and ratios.max() <= high,
            "overstated": ratios.max() < low,
            "holds_on_average": low <= typical <= high,
            "understated": typical > high,
            "best_case_only": typical < low <= ratios.max(),
        }
        return [label for label, is_true in truths.items() if is_true]


@cache
def _probes(cells: int, clustered: bool, distance: float) -> list[LabelProbe]:
    def on_both_sides() -> Iterator[LabelProbe]:
        truth = Scenario("", 1, cells, clustered, "").truth
        for name, (reading, side) in EDGES.items():
            for factor in (1 + distance, 1 - distance):
                edge = statistic(reading, truth) / factor
                if side == "bound":
                    yield LabelProbe(name, claim_of(f"at least {edge:.8f}x faster"), (edge, np.inf))
                    continue
                number = edge / (1 - TOLERANCE if side == "low" else 1 + TOLERANCE)
                band = number * (1 - TOLERANCE), number * (1 + TOLERANCE)
                yield LabelProbe(name, claim_of(f"{number:.8f}x faster", tolerance=TOLERANCE), band)

    return list(on_both_sides())


def label_probes(scenario: Scenario, distance: float) -> list[LabelProbe]:
    return _probes(scenario.cells, scenario.clustered, distance)


def by_verify(scenario: Scenario, times: Floats, probes: Sequence[LabelProbe]) -> list[Label]:
    evidence = as_evidence(times, scenario.pairing)
    findings = (finding_of(probe.claim, scenario.cells) for probe in probes)
    return [citeark.verify(finding, evidence).conclusions[0].label for finding in findings]


def by_citeark(scenario: Scenario, times: Floats, probes: Sequence[LabelProbe]) -> list[Label]:
    """The steps of `verify`, with the samples paired once for all bands and nothing worded."""
    analysis, labels = analysis_of(scenario, times, probes[0].claim), []
    for probe in probes:
        scale = scale_of(probe.claim, "time", None)
        readings, _ = readings_of(probe.claim, scale, scenario.cells, None)
        question = Question(readings, scale.target, (), False, scenario.cells, 0, True)
        is_bound = readings == ("every",)
        rule = Rule(readings, ("min",) if is_bound else ("geomean",), is_bound, True)
        labels.append(rule.label(Decision(question, analysis).margin, scale.target))
    return labels


def by_points(scenario: Scenario, times: Floats, probes: Sequence[LabelProbe]) -> list[Label]:
    subject, baseline = times.mean(axis=(2, 3))
    return [probe.true_labels(baseline / subject)[0] for probe in probes]


class Rates(NamedTuple):
    wrong: float
    """A label that is false. "Holds on average" is not, of a claim that holds."""
    inconclusive: float
    wrong_by_points: float


def label_rates(
    scenario: Scenario, probes: Sequence[LabelProbe], trials: int, stage: int = 0
) -> list[Rates]:
    generator = generator_for(scenario, "labels", stage)
    truths = [probe.true_labels(scenario.truth) for probe in probes]
    counts = [Counter[str]() for _ in probes]
    for trial in range(trials):
        times = draw(scenario, generator)
        labels = by_citeark(scenario, times, probes)
        if trial == 0 and labels != by_verify(scenario, times, probes):
            raise AssertionError(f"the simulation has strayed from citeark.verify: {scenario}")
        naive = by_points(scenario, times, probes)
        for own, true, label, other in zip(counts, truths, labels, naive, strict=True):
            own["wrong"] += label not in (*true, "inconclusive")
            own["inconclusive"] += label == "inconclusive"
            own["wrong_by_points"] += other not in true
    return [Rates(*(own[field] / trials for field in Rates._fields)) for own in counts]
