"""Values that no row holds: a fitted exponent, and whether a cell ran out of memory."""

import math
from collections import defaultdict
from dataclasses import replace

import numpy as np

from citeark.model.evidence.measurement import Measurement
from citeark.model.finding.claim import OUT_OF_MEMORY, Claim
from citeark.model.finding.finding import Finding
from citeark.model.params import CASE, NAME, CellKey, Params, cell_key, is_number, value_key
from citeark.parsing.lexicon import metrics
from citeark.scoring.hypothesis.tolerance import RISK
from citeark.scoring.pairing.hardware_limits import Hardware
from citeark.scoring.pairing.match import Match, Matching
from citeark.scoring.pairing.select_metric import choose_metric
from citeark.scoring.samples.arm import Arm
from citeark.scoring.samples.arrays import Floats
from citeark.scoring.samples.dataset import Cell, Dataset, units_of
from citeark.scoring.samples.distributions import t_quantile
from citeark.scoring.samples.read_arms import read_arms


def derived_metric(claim: Claim) -> str | None:
    return claim.growth_in and f"exponent of {claim.metric} in {claim.growth_in}"


def derive(
    finding: Finding, claim: Claim, dataset: Dataset, matching: Matching
) -> tuple[Claim, Matching]:
    """The claim and its cells as pairing is to see them."""
    if claim.metric == OUT_OF_MEMORY:
        matches = [Match(params, _ran_out(a), _ran_out(b)) for params, a, b in matching.matches]
        return claim, replace(matching, matches=matches)
    if not (metric := derived_metric(claim)):
        return claim, matching
    hardware = Hardware(finding, dataset.device)
    series: dict[CellKey, list[Match]] = defaultdict(list)
    for match in matching.matches:
        series[cell_key(_without(match.params, claim.growth_in))].append(match)
    matches = [
        Match(
            _without(members[0].params, claim.growth_in),
            _fitted(claim, members, dataset, hardware),
            None,
        )
        for members in series.values()
    ]
    return claim.model_copy(update={"metric": metric}), replace(matching, matches=matches)


def _without(params: Params, name: str | None) -> Params:
    """An imported cell's full name goes too, since it spells the size."""
    dropped = (name, NAME) if CASE in params else (name,)
    return {key: value for key, value in params.items() if key not in dropped}


def _ran_out(cell: Cell | None) -> Cell | None:
    """A cell that did so in only some processes, or failed in another way, has no value."""
    if cell is None or any(name == OUT_OF_MEMORY for name, _ in cell.rows):
        return cell
    statuses = cell.statuses - {"not_run"} | ({"ok"} if cell.rows else set())
    if statuses not in ({"ok"}, {"out_of_memory"}):
        return Cell(cell.params, cell.key, {}, cell.failures)
    samples = [0.0 if cell.rows else 1.0]
    row = Measurement(
        params=cell.params, metric=OUT_OF_MEMORY, unit="count", samples=samples, rounding=0.0
    )
    return Cell(cell.params, cell.key, {(OUT_OF_MEMORY, ""): {("", False, 0): row}})


def _fitted(claim: Claim, series: list[Match], dataset: Dataset, hardware: Hardware) -> Cell | None:
    """The slope of a least-squares line in log-log space. It needs every cell of the series."""
    cells = [match.subject for match in series if match.subject]
    sizes = [value_key(cell.params.get(claim.growth_in or "")) for cell in cells]
    usable = all(is_number(size) and float(size[1]) > 0 for size in sizes)
    if len(cells) < max(len(series), 2) or not usable:
        return None
    params = _without(cells[0].params, claim.growth_in)
    choice = choose_metric(claim, units_of(cells))
    # A percentile is fitted only where the evidence states it; a few samples do not bound one.
    names = [
        name
        for name in choice.usable[:1]
        if choice.percentile in (None, 50, metrics.canonical_metric(name)[1])
    ]
    logs = np.log([float(size[1]) for size in sizes])
    weights = (logs - logs.mean()) / ((logs - logs.mean()) ** 2).sum()

    fitted = Cell(params, cell_key(params), failures=[item for c in cells for item in c.failures])
    metric = (derived_metric(claim) or "").lower()
    noise = claim.assumed_noise
    for name, timer in sorted({key for cell in cells for key in cell.rows if key[0] in names}):
        read = dict(read_arms(dict(enumerate(cells)), name, timer, dataset.origin))
        found = [_as_named(claim, read[number]) for number in sorted(read)]
        arms = [arm for arm in found if arm and _has_logarithm(arm, hardware)]
        if len(arms) < len(cells) or not all(s.unit.converts_to(arms[0].unit) for s in arms):
            continue
        rows = (row for cell in cells for row in cell.rows[name, timer].values())
        flags = sorted({flag for row in rows for flag in row.flags or ()})
        signed = -weights if arms[0].per_work else weights
        # The interval also covers the slope of arithmetic means, which count outliers as a cost.
        outliers = weights @ np.log([np.mean(arm.values) / arm.middle for arm in arms])
        slack = abs(outliers) + np.abs(weights) @ [_blur(arm, noise) for arm in arms]
        fitted.slack = max(fitted.slack or 0.0, float(slack))
        fitted.exact = all(arm.exact for arm in arms)
        fitted.rows[metric, timer] = {
            ("", True, index): Measurement(
                params=params,
                metric=metric,
                unit="exponent",
                samples=_slopes(signed, samples),
                flags=flags or None,
            )
            for index, samples in enumerate(zip(*map(_by_process, arms), strict=False))
        }
    if not fitted.rows and not fitted.failures:  # Pairing will say what the evidence has instead.
        fitted.rows = cells[0].rows
    return fitted


def _as_named(claim: Claim, arm: Arm) -> Arm | None:
    """A time and a rate grow differently, so the one that the claim names is the one to fit."""
    family = metrics.canonical_metric(claim.metric or "")[0]
    if arm.is_timing and family in (metrics.TIME, metrics.THROUGHPUT):
        return arm.converted(per_work=family == metrics.THROUGHPUT)
    return arm


def _has_logarithm(arm: Arm, hardware: Hardware) -> bool:
    least = arm.bounds[0] if arm.bounds else arm.least
    return 0 < least <= arm.greatest < math.inf and not hardware.excess(arm)


def _blur(arm: Arm, noise: float) -> float:
    """How far off the logarithm of a rounded or a single measurement may be."""
    blur = max((abs(math.log(end / arm.middle)) for end in arm.bounds or ()), default=0.0)
    if len(arm.values) > 1 or arm.exact:
        return blur
    for stated in arm.stated.values():
        return blur + stated.error * t_quantile(stated.batches - 1, RISK)
    return blur - math.log1p(-noise)


def _by_process(arm: Arm) -> list[Floats]:
    return [arm.values[part] for part in arm.segments()]


def _slopes(weights: Floats, by_size: tuple[Floats, ...]) -> list[float]:
    """One process's slope through its medians, with the spread of those through single samples."""
    count = min(map(len, by_size))
    single = weights @ np.log([samples[:count] for samples in by_size])
    centre = weights @ np.log([np.median(samples) for samples in by_size])
    slopes: list[float] = (single - single.mean() + centre).tolist()
    return slopes
