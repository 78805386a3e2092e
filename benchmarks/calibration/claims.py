"""Claims whose band has an edge at a chosen distance from the truth, for each reading."""

from functools import cache
from typing import NamedTuple

import numpy as np

from benchmarks.calibration.world import Floats, Scenario
from citeark.model.base import READINGS, Reading
from citeark.model.finding.claim import Claim
from citeark.model.finding.finding import Finding
from citeark.scoring.hypothesis.effect_scale import scale_of
from citeark.scoring.hypothesis.tolerance import Target

JUST = 1e-4
CLEAR = 0.05
TOLERANCE = 0.3


class Probe(NamedTuple):
    reading: Reading
    is_true: bool
    claim: Claim
    target: Target
    numbers: tuple[float, float]
    """The ends of the claim's range. A band is that number ± TOLERANCE."""


def statistic(reading: Reading, ratios: Floats) -> float:
    """The value that meets the band's edge. By symmetry, one edge of each reading covers both."""
    if reading == "geomean":
        return float(np.exp(np.log(ratios).mean()))
    reduce = {"mean": np.mean, "median": np.median, "max": np.max, "some": np.max}
    return float(reduce.get(reading, np.min)(ratios))


def claim_of(says: str, **more: object) -> Claim:
    sides = {"subject": {"impl": "new"}, "baseline": {"impl": "old"}}
    return Claim.model_validate({"id": "c", "says": says, **sides, **more})


def finding_of(claim: Claim, cells: int) -> Finding:
    return Finding(citeark=1, id="f", grid={"n": list(range(cells))}, claims=[claim])


@cache
def _probes(cells: int, clustered: bool, distance: float) -> list[Probe]:
    truth = Scenario("", 1, cells, clustered, "").truth
    probes = []
    for reading in READINGS[: None if cells > 1 else -1]:
        for is_true in (False, True):
            value = statistic(reading, truth)
            if reading == "ends":  # The least cell is at the top of the low end's band.
                edge = value / (1 - distance if is_true else 1 + distance)
                numbers = edge / (1 + TOLERANCE), float(truth.max())
                says = "{:.8f}–{:.8f}x faster".format(*numbers)
            else:
                edge = value / (1 + distance if is_true else 1 - distance)
                numbers = (edge / (1 - TOLERANCE),) * 2
                says = f"{numbers[0]:.8f}x faster"
            claim = claim_of(says, reading=reading, tolerance=TOLERANCE)
            target = scale_of(claim, "time", None).target
            probes.append(Probe(reading, is_true, claim, target, numbers))
    return probes


def probes_for(scenario: Scenario, distance: float) -> list[Probe]:
    return _probes(scenario.cells, scenario.clustered, distance)
