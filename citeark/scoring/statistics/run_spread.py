"""How far another run might differ, where an arm has only one and its interval cannot show it."""

import numpy as np

from citeark.scoring.pairing.pairs import Paired
from citeark.scoring.samples.arm import Arm
from citeark.scoring.statistics.replicates import in_the_same_rounds

_LEAST, _MOST = 0.1, 1.0


def run_spread_of(pair: Paired, stated: float | None) -> float:
    """As a share. Arms that were timed in the same rounds met the same machine, and need none."""
    if pair.baseline and in_the_same_rounds(pair.subject, pair.baseline):
        return 0.0
    arms = filter(None, (pair.subject, pair.baseline))
    lone = [arm for arm in arms if len(arm.processes) == 1 and arm.is_timing and not arm.exact]
    if not lone:
        return 0.0
    return min(max(_LEAST, *map(_between_quartiles, lone)), _MOST) if stated is None else stated


def _between_quartiles(arm: Arm) -> float:
    """A load that spreads a run's samples this far can move the next run's median as far."""
    ordered, quarter = np.sort(arm.values), len(arm.values) // 4
    lower, upper = ordered.item(quarter), ordered.item(-1 - quarter)
    return upper / lower - 1 if lower > 0 else 0.0
