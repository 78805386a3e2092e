"""Three ways to a verdict: citeark's, comparing point estimates, and a t test on pooled samples."""

from collections.abc import Sequence

import numpy as np
from scipy import special

import citeark
from benchmarks.calibration.claims import TOLERANCE, Probe, finding_of, statistic
from benchmarks.calibration.world import Floats, Scenario, as_evidence
from citeark.model.finding.claim import Claim
from citeark.model.verdicts import Answer
from citeark.scoring.pairing.match import match_cells
from citeark.scoring.pairing.pairs import pair_up
from citeark.scoring.samples.dataset import Dataset
from citeark.scoring.statistics.decision import Decision, Question
from citeark.scoring.statistics.effect_sizes import Analysis, analyse


def by_verify(scenario: Scenario, times: Floats, probes: Sequence[Probe]) -> list[Answer]:
    evidence = as_evidence(times, scenario.pairing)
    findings = (finding_of(probe.claim, scenario.cells) for probe in probes)
    return [citeark.verify(finding, evidence).claims[0].verdict for finding in findings]


def analysis_of(scenario: Scenario, times: Floats, claim: Claim) -> Analysis:
    finding, dataset = (
        finding_of(claim, scenario.cells),
        Dataset([as_evidence(times, scenario.pairing)]),
    )
    matching = match_cells(finding, claim, dataset)
    [pairing] = pair_up(finding, claim, dataset, matching, {})
    return analyse(pairing.pairs, pairing, claim)


def by_citeark(scenario: Scenario, times: Floats, probes: Sequence[Probe]) -> list[Answer]:
    """The steps of `verify`, with the samples paired once for all bands and nothing explained."""
    analysis, cells = analysis_of(scenario, times, probes[0].claim), scenario.cells
    questions = (Question((p.reading,), p.target, (), False, cells, 0, True) for p in probes)
    return [Decision(question, analysis).answer for question in questions]


def by_points(scenario: Scenario, times: Floats, probes: Sequence[Probe]) -> list[Answer]:
    subject, baseline = times.mean(axis=(2, 3))
    return [_judge(probe, baseline / subject, np.zeros(scenario.cells), 0) for probe in probes]


def by_pooling(scenario: Scenario, times: Floats, probes: Sequence[Probe]) -> list[Answer]:
    """Takes all samples of a cell as independent, and corrects for no number of cells."""
    logs = np.log(times).reshape(2, scenario.cells, -1)
    ratios = np.exp(logs[1].mean(axis=1) - logs[0].mean(axis=1))
    errors = np.sqrt(logs.var(axis=2, ddof=1).sum(axis=0) / logs.shape[2])
    quantile = float(special.stdtrit(2 * logs.shape[2] - 2, 0.975))
    return [_judge(probe, ratios, errors, quantile) for probe in probes]


def _judge(probe: Probe, ratios: Floats, errors: Floats, quantile: float) -> Answer:
    """Only the edge beside the truth is in reach of the noise."""
    if probe.reading in ("geomean", "mean"):
        errors = np.full(len(errors), np.linalg.norm(errors) / len(errors))
    low, high = (
        statistic(probe.reading, ratios * np.exp(sign * quantile * errors)) for sign in (-1, 1)
    )
    if probe.reading == "ends":
        edge = probe.numbers[0] * (1 + TOLERANCE)
        return "supported" if high <= edge else "refuted" if low > edge else "unresolved"
    edge = probe.numbers[0] * (1 - TOLERANCE)
    return "supported" if low >= edge else "refuted" if high < edge else "unresolved"


METHODS = {"citeark": by_citeark, "point estimates": by_points, "pooled t test": by_pooling}
