"""The cells that the claims need, each once, in blocks that are timed side by side."""

import itertools
import logging
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches

from citeark.errors import InputError, suggest
from citeark.measure.options import RunOptions
from citeark.measure.workload_spec import WorkloadInfo
from citeark.model.evidence.measurement import Status
from citeark.model.finding.claim import OUT_OF_MEMORY, Claim
from citeark.model.finding.finding import Finding
from citeark.model.listing import counted
from citeark.model.params import (
    IMPLEMENTATION,
    CellKey,
    Params,
    Value,
    alternatives,
    cell_key,
    show_value,
)
from citeark.parsing.lexicon import metrics
from citeark.parsing.lexicon.variant_words import contradicted
from citeark.workload import ANY_SIZE, BUILT_IN_METRICS

AA_TEST_BLOCKS = 3

_log = logging.getLogger("citeark")


@dataclass(slots=True)
class GridCell:
    params: Params
    implementation: str
    metrics: set[str] = field(default_factory=set)
    """Besides its time."""
    parts: list[CellKey] = field(default_factory=list)
    """The cells that it is the sum of, if it is not timed itself."""
    skipped: tuple[Status, str] | None = None

    @property
    def key(self) -> CellKey:
        return cell_key(self.params)

    @property
    def is_timed(self) -> bool:
        return not self.parts and not self.skipped


@dataclass(frozen=True, slots=True)
class CellBlock:
    number: int
    params: Params
    """What its cells have in common."""
    cells: list[GridCell]
    has_aa_test: bool = False

    @property
    def timed(self) -> list[GridCell]:
        return [cell for cell in self.cells if cell.is_timed]

    def with_aa_test(self, cells: list[GridCell]) -> list[GridCell]:
        return cells + cells[:1] if self.has_aa_test else cells


@dataclass(frozen=True, slots=True)
class Plan:
    blocks: list[CellBlock]
    skipped: list[GridCell]
    """Unavailable, or beyond a reduced run."""

    @property
    def timed(self) -> list[GridCell]:
        return [cell for block in self.blocks for cell in block.timed]


def _selectors_of(claim: Claim) -> list[Params]:
    arms = (arm for arm in (claim.subject, claim.baseline) if arm is not None)
    return [selector for arm in arms for selector in alternatives(arm)]


def implementations_wanted(findings: Sequence[Finding], options: RunOptions) -> list[str] | None:
    """None for all of them: with --all, or if some selector leaves the implementation open."""
    claims = (claim for finding in findings for claim in finding.measurable_claims)
    selectors = [selector for claim in claims for selector in _selectors_of(claim)]
    if options.everything or not all(IMPLEMENTATION in selector for selector in selectors):
        return None
    selectors += [stand_in.use for finding in findings for stand_in in finding.stand_ins]
    return sorted({show_value(selector.get(IMPLEMENTATION)) for selector in selectors})


def make_plan(findings: Sequence[Finding], workload: WorkloadInfo, options: RunOptions) -> Plan:
    cells: dict[CellKey, GridCell] = {}
    together = {IMPLEMENTATION, *workload.interleave, *workload.sums}
    for finding in findings:
        _warn_of_drafts(finding)
        for claim in finding.measurable_claims:
            if not (metric := _metric_of(claim, workload)):
                _warn_if_mistyped(finding, claim, workload)
            for params in _cells_of(finding, claim, workload):
                place = f"{finding.address}: claim '{claim.id}'"
                _add(cells, params, workload, place).metrics.update(metric)
                if claim.baseline is not None:
                    paired = params if claim.pair_on is None else claim.pair_on
                    together |= claim.selected | params.keys() - set(paired)
        if options.everything:
            for params in _product(_all_axes(finding, workload)):
                _add(cells, params, workload, finding.address)

    groups: dict[CellKey, list[GridCell]] = {}
    for cell in cells.values():
        groups.setdefault(tuple(i for i in cell.key if i[0] not in together), []).append(cell)
    shard, count = options.shard or (1, 1)
    timed = [group for group in groups.values() if any(cell.is_timed for cell in group)]
    idle = [group for group in groups.values() if not any(cell.is_timed for cell in group)]
    in_shard = list(enumerate(timed))[shard - 1 :: count]
    repeated = {
        (len(in_shard) - 1) * index // (AA_TEST_BLOCKS - 1) for index in range(AA_TEST_BLOCKS)
    }
    blocks, skipped = [], []
    for position, (number, group) in enumerate(in_shard):
        common = {name: value for name, value in group[0].params.items() if name not in together}
        has_aa_test = position in repeated and not workload.is_model
        blocks.append(CellBlock(number, common, [c for c in group if not c.skipped], has_aa_test))
        skipped += [cell for cell in group if cell.skipped]
    skipped += [cell for group in idle[shard - 1 :: count] for cell in group if cell.skipped]
    return Plan(blocks, skipped)


def _warn_of_drafts(finding: Finding) -> None:
    if drafts := sum(bool(finding.todo_of(claim)) for claim in finding.all_claims):
        message = "%s: skipping %s; `citeark validate` lists what is left to decide"
        _log.warning(message, finding.address, counted(drafts, "draft claim"))


def _warn_if_mistyped(finding: Finding, claim: Claim, workload: WorkloadInfo) -> None:
    """It is no error, since an implementation may return a metric of any name."""
    known = [metrics.TIME, metrics.THROUGHPUT, OUT_OF_MEMORY, *workload.metrics, *BUILT_IN_METRICS]
    name = (claim.metric or metrics.TIME).lower()
    if workload.is_model or name in known or metrics.canonical_metric(name)[0] in known:
        return
    for nearest in get_close_matches(name, known, n=1, cutoff=0.75):
        message = "%s: claim '%s': the workload declares no metric '%s'; did you mean '%s'?"
        _log.warning(message, finding.address, claim.id, claim.metric, nearest)


def _metric_of(claim: Claim, workload: WorkloadInfo) -> list[str]:
    worded = metrics.on_its_clock(claim.parsed.metric or metrics.TIME, claim.says)
    named = metrics.canonical_metric(claim.metric or worded or metrics.TIME)[0]
    offered = () if workload.is_model else (*workload.metrics, *BUILT_IN_METRICS)
    if offered and not claim.metric and metrics.is_any_size(named, claim.says):
        return [ANY_SIZE]
    return [name for name in offered if metrics.canonical_metric(name)[0] == named][:1]


def _product(axes: dict[str, list[Value]]) -> Iterator[Params]:
    return (dict(zip(axes, values, strict=True)) for values in itertools.product(*axes.values()))


def _all_axes(finding: Finding, workload: WorkloadInfo) -> dict[str, list[Value]]:
    axes = workload.grid | finding.grid
    unnamed = any(IMPLEMENTATION not in claim.subject for claim in finding.measurable_claims)
    if len(workload.implementations) == 1 and unnamed:
        return axes
    return {IMPLEMENTATION: [*workload.implementations], **axes}


def _cells_of(finding: Finding, claim: Claim, workload: WorkloadInfo) -> Iterator[Params]:
    """A parameter that neither the selector nor the finding fixes takes the workload's values."""
    declared = finding.axes_of(claim)
    for selector in _selectors_of(claim):
        left_open = {
            name: [v for v in values if not contradicted(claim.parsed.qualifiers, name, v)]
            for name, values in (workload.grid | finding.grid | claim.where).items()
        }
        for variant in (selector, *_substitutes(finding, selector, workload)):
            axes = {n: v for n, v in (left_open | declared).items() if n not in variant}
            yield from (variant | point for point in _product(axes))


def _substitutes(finding: Finding, selector: Params, workload: WorkloadInfo) -> Iterator[Params]:
    info = workload.implementations.get(show_value(selector.get(IMPLEMENTATION)))
    if info is None or info.unavailable:
        for changed in filter(
            None, (stand_in.applied_to(selector) for stand_in in finding.stand_ins)
        ):
            yield from alternatives(changed)


def _add(
    cells: dict[CellKey, GridCell], params: Params, workload: WorkloadInfo, place: str
) -> GridCell:
    key = cell_key(params)
    if key in cells:
        return cells[key]
    _check_parameters(params, workload, place)
    name = show_value(params.get(IMPLEMENTATION, next(iter(workload.implementations), None)))
    cell = GridCell(params, name, skipped=_why_skipped(name, params, workload))
    for axis, sums in workload.sums.items():
        if not cell.skipped and not cell.parts:
            parts = [params | {axis: part} for part in sums.get(show_value(params.get(axis)), ())]
            cell.parts = [_add(cells, part, workload, place).key for part in parts]
    cells[key] = cell
    return cell


def _check_parameters(params: Params, workload: WorkloadInfo, place: str) -> None:
    if IMPLEMENTATION not in params and len(workload.implementations) != 1:
        raise InputError(
            f"{place}: a selector must say which implementation it means, with `impl`; the "
            f"workload has: {', '.join(workload.implementations) or 'none'}"
        )
    for name in workload.needs:
        if name not in params:
            raise InputError(f"{place}: the workload's inputs need '{name}'; add it to `grid`")
    for name in params if workload.takes is not None else ():
        if name not in (IMPLEMENTATION, "seed", *(workload.takes or ())):
            fix = suggest(name, workload.takes) if workload.takes else "remove it"
            raise InputError(f"{place}: '{name}' has no effect on the workload; {fix}")


def _why_skipped(name: str, params: Params, workload: WorkloadInfo) -> tuple[Status, str] | None:
    known = workload.implementations.get(name)
    if known is None:
        fix = suggest(name, workload.implementations)
        return "unavailable", f"the workload has no such implementation; {fix}"
    if known.unavailable:
        return "unavailable", known.unavailable
    for axis, limit in workload.limits.items():
        value = params.get(axis)
        if isinstance(value, int | float) and value > limit:
            return "not_run", "beyond the reduced run"
    return None
