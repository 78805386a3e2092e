"""Turns matched cells into comparable samples, or says what each one lacks."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby, product
from operator import itemgetter
from typing import Literal, get_args

from citeark.model.finding.claim import Claim
from citeark.model.finding.finding import Finding
from citeark.model.params import Params, cell_key
from citeark.model.verdicts import Gap, GapStatus
from citeark.parsing.lexicon import metrics
from citeark.scoring.hypothesis.effect_scale import Scale, scale_of
from citeark.scoring.hypothesis.tolerance import RISK
from citeark.scoring.pairing.convert_units import Converter, NoValue, Peaks, at_percentile
from citeark.scoring.pairing.hardware_limits import Hardware, is_too_short
from citeark.scoring.pairing.imported_metrics import candidate_metrics, check_scale, check_work
from citeark.scoring.pairing.match import Match, Matching, Role
from citeark.scoring.pairing.per_item import for_each_item
from citeark.scoring.pairing.quantity import Quantity, quantity_of
from citeark.scoring.pairing.select_metric import choose_metric
from citeark.scoring.samples.arm import SPOILING, Arm, joined
from citeark.scoring.samples.dataset import Cell, Dataset, units_of
from citeark.scoring.samples.newest_run import ANY_VIEW, NewestRuns
from citeark.scoring.samples.read_arms import read_arms
from citeark.units import Unit

# If a cell failed in several ways, the first of these is the one to report.
_FAILURES: tuple[GapStatus, ...] = ("incorrect", "crashed", "timed_out", "out_of_memory")
_ROLES: tuple[Role, ...] = get_args(Role)


@dataclass(slots=True)
class Paired:
    params: Params
    subject: Arm
    baseline: Arm | None
    factor: float
    """Turns base units into the unit of the accepted range."""
    processes: int
    repeats: int
    set_aside: Literal["implausible_measurement", "protocol_shortfall"] | None = None
    """Shown like any pair, but it counts as a cell that could have any value."""
    newest: dict[int, "Paired"] = field(default_factory=dict)
    """The pair without older runs, in each of the `NewestRuns` views that changes it."""


@dataclass(slots=True)
class Pairing:
    """A claim's cells in one dataset, under one timer."""

    scale: Scale
    timer: str
    percentile: float | None
    risk: float = RISK
    """Of each interval. A run that could stop early shares the usual risk among its looks."""
    control_error: float = 0.0
    """How far a cell timed against itself was off, as a logarithm. No interval is narrower."""
    of_means: bool = False
    """The words are about the mean of the calls."""
    as_printed: bool = False
    pairs: list[Paired] = field(default_factory=list)
    missing: list[Gap] = field(default_factory=list)
    left_out: list[Gap] = field(default_factory=list)
    errors: set[str] = field(default_factory=set)
    """Why cells with samples gave no value."""
    failures: dict[GapStatus, str] = field(default_factory=dict)
    """The first message of each kind of failure."""
    excess: float = 0.0
    """The largest multiple of the hardware's limit among implausible cells."""
    too_short: bool = False
    """Some time is shorter than any machine could give."""
    cached: bool = False
    """Some cell may have timed a cache."""
    peaks: Peaks = field(default_factory=set)
    unused: list[Params] = field(default_factory=list)
    """Pairs for which some processes failed, or measured one arm alone."""
    shortfalls: set[tuple[int, int]] = field(default_factory=set)
    """The repeats and processes of cells that have less than the protocol asks, paired or not."""

    @property
    def cells(self) -> int:
        return len(self.pairs) + len(self.missing)


def pair_up(
    finding: Finding,
    claim: Claim,
    dataset: Dataset,
    matching: Matching,
    known: dict[Quantity, list[Pairing]],
) -> list[Pairing]:
    """One pairing for each timer that gives pairs, or else a single one with none.

    `known` keeps those of these matches, for other words of the claim.
    """
    cells = matching.cells
    by_metric = units_of(cells)
    if dataset.origin == "imported":
        by_metric = candidate_metrics(claim, by_metric)
    metric, usable, percentile, error = choice = choose_metric(claim, by_metric)
    scale = scale_of(claim, metric, by_metric[usable[0]] if usable else None)
    quantity = quantity_of(claim, choice, scale)
    if quantity not in known:
        hardware, pairings = Hardware(finding, dataset.device), []
        matches = _about_the_metric(finding, claim, matching.matches, usable, by_metric)
        for timers in _timers_to_score(matches, usable, dataset):
            distinct = sorted(set(timers))
            name, risk = " or ".join(filter(None, distinct)), RISK * dataset.risk_share
            pairing = Pairing(scale, name, percentile, risk, of_means=quantity.of_means)
            pairing.as_printed = claim.as_printed and dataset.origin == "reported"
            if scale.nature != "plain" and not dataset.controlled_timers.isdisjoint(distinct):
                pairing.control_error = dataset.diagnostics.control_error
            converter = Converter(finding, quantity, hardware, pairing.peaks)
            newest = NewestRuns(dataset, cells, list(product(usable, distinct)))
            builder = _Builder(
                finding, claim, dataset, converter, quantity, pairing, len(matches), newest
            )
            for timer, timed in groupby(zip(timers, matches, strict=True), itemgetter(0)):
                builder.add_all([match for _, match in timed], timer)
            pairings.append(pairing)
        known[quantity] = [pairing for pairing in pairings if pairing.pairs] or pairings[:1]
    return [
        replace(pairing, scale=scale, errors={error} if error else pairing.errors)
        for pairing in known[quantity]
    ]


def _timers_to_score(matches: list[Match], usable: list[str], dataset: Dataset) -> list[list[str]]:
    """For each pairing, the timer of each match. Another tool may time each case in its own way."""

    def timers_of(some: list[Match]) -> set[str]:
        cells = (cell for _, subject, baseline in some for cell in (subject, baseline) if cell)
        return {timer for cell in cells for name, timer in cell.rows if name in usable}

    timers = sorted(timers_of(matches)) or [""]
    if dataset.origin == "imported" and timers[1:]:
        each = [timers_of([match]) for match in matches]
        if all(len(found) < 2 for found in each):
            return [[min(found, default=timers[0]) for found in each]]
    return [[timer] * len(matches) for timer in timers]


def _about_the_metric(
    finding: Finding, claim: Claim, matches: list[Match], usable: list[str], units: dict[str, Unit]
) -> list[Match]:
    """A cell that was only timed is no gap in a claim on memory, nor the reverse, unless the
    finding declares it."""
    timings = {name for name, unit in units.items() if unit.is_timing}
    others = units.keys() - timings if timings.intersection(usable) else timings
    if not usable or not others:
        return matches
    axes = finding.axes_of(claim)

    def is_other(match: Match) -> bool:
        names = {name for cell in match.cells for name, _ in cell.rows}
        return bool(names) and names <= others and not any(cell.failures for cell in match.cells)

    def point(match: Match) -> object:
        return cell_key({name: match.params[name] for name in axes if name in match.params})

    covered = {point(match) for match in matches if not is_other(match)}
    return [match for match in matches if not is_other(match) or point(match) not in covered]


@dataclass(slots=True)
class _Builder:
    finding: Finding
    claim: Claim
    dataset: Dataset
    converter: Converter
    quantity: Quantity
    pairing: Pairing
    cells: int
    newest: NewestRuns
    timer: str = ""

    def add_all(self, matches: list[Match], timer: str) -> None:
        self.timer, size = timer, 1 if self.claim.baseline is None else 2
        cells = [cell for match in matches for cell in (match.subject, match.baseline)[:size]]
        options = self._arms(cells)
        for match, at in zip(matches, range(0, len(cells), size), strict=True):
            self._add(match.params, cells[at : at + size], options[at : at + size])

    def _add(self, params: Params, cells: list[Cell | None], options: list[dict[str, Arm]]) -> None:
        """The subject's cell and arms come first, and then any baseline's."""
        if not all(options):
            arms = zip(_ROLES, cells, options, strict=False)
            self._add_gap(params, {role: self._status(cell) for role, cell, has in arms if not has})
            self._falls_short([next(iter(by_name.values())) for by_name in options if by_name])
            return
        present = list(filter(None, cells))
        failed = any(row.status in SPOILING for cell in present for _, row in cell.failures)
        try:
            if self.dataset.flagged:
                check_scale(present, next(iter(options[0])))
            pair = self._pair(params, options, failed)
            if self.dataset.flagged and any("maybe_cached" in cell.flags() for cell in present):
                pair.set_aside, self.pairing.cached = "implausible_measurement", True
            if self.dataset.has_several_runs:
                pair.newest = self._newest_pairs(params, present)
            self.pairing.pairs.append(pair)
        except NoValue as error:
            self.pairing.errors.add(str(error))
            self._add_gap(params, dict.fromkeys(_ROLES[: len(cells)], "no_metric"))

    def _newest_pairs(self, params: Params, cells: list[Cell]) -> dict[int, Paired]:
        views = [(self.newest.views(cell), cell) for cell in cells]
        # What a part of the runs lacks, such as repeats, is not held against the whole.
        apart = replace(self, pairing=replace(self.pairing, unused=[], shortfalls=set()))
        pairs = {}
        for view in {view for own, _ in views for view in own}:
            options = self._arms([own.get(view) or own.get(ANY_VIEW, cell) for own, cell in views])
            if all(options):
                pairs[view] = apart._pair(params, options, failed=False)
        return pairs

    def _add_gap(self, params: Params, lacking: dict[Role, GapStatus]) -> None:
        order = (*_FAILURES, "no_metric", "missing", "not_run", "unavailable")
        gap = Gap(
            params=params,
            side=next(iter(lacking)) if len(lacking) == 1 else "both",
            status=min(lacking.values(), key=order.index),
        )
        only_baseline = lacking == {"baseline": "out_of_memory"}
        (self.pairing.left_out if only_baseline else self.pairing.missing).append(gap)

    def _arms(self, cells: Sequence[Cell | None]) -> list[dict[str, Arm]]:
        """For each cell, its arm in each usable metric that it has."""
        sound = {
            at: cell
            for at, cell in enumerate(cells)
            if cell and not (cell.failures and self._is_void(cell))
        }
        options: list[dict[str, Arm]] = [{} for _ in cells]
        origin, of_means = self.dataset.origin, self.quantity.of_means
        for name in self.quantity.usable:
            for at, arm in read_arms(sound, name, self.timer, origin, of_means):
                options[at][name] = arm
        return options

    def _is_void(self, cell: Cell) -> bool:
        return "incorrect" in cell.statuses or self.newest.has_failed(cell)

    def _status(self, cell: Cell | None) -> GapStatus:
        if cell is None:
            return "missing"
        wanted = metrics.canonical_metric(self.quantity.metric)[0]
        for status in (*_FAILURES, "unavailable", "not_run"):
            for _, row in cell.failures:
                named = metrics.canonical_metric(row.metric)[0]
                if row.status == status == "unavailable" and cell.rows and named != metrics.TIME:
                    if named == wanted and row.message:  # It ran, and only this metric is lacking.
                        self.pairing.errors.add(row.message.rstrip("."))
                        return "no_metric"
                elif row.status == status:
                    if row.message:
                        self.pairing.failures.setdefault(status, row.message)
                    return status
        timers = {timer for name, timer in cell.rows if name in self.quantity.usable}
        if self.timer in timers:
            error = "a configuration has units that do not convert"
        elif timers:
            both = "; ".join(item or "as usual" for item in (self.timer, min(timers)))
            error = f"a ratio cannot mix timers or builds ({both})"
        else:
            has = ", ".join(sorted({name for name, _ in cell.rows}))
            error = f"the evidence has {has}, not {self.quantity.metric}"
        self.pairing.errors.add(error)
        return "no_metric"

    def _pair(self, params: Params, options: list[dict[str, Arm]], failed: bool) -> Paired:
        if self.quantity.error:
            raise NoValue(self.quantity.error)
        first, *others = options
        for name in first:
            if not others or name in others[0]:
                names = [name] * len(options)
                break
        else:
            names = [next(iter(by_metric)) for by_metric in options]
        whole = list(map(_with_all_runs, options, names))
        arms = _on_shared_processes(whole)
        if failed or arms is not whole:
            self.pairing.unused.append(params)
        counted = [arm for arm in arms if not arm.exact] or arms
        repeats = min(counted[0].repeats, counted[-1].repeats)
        processes = min(len(counted[0].processes), len(counted[-1].processes))
        short = self._falls_short(arms)
        excess = max(map(self.converter.hardware.excess, arms))
        too_short = self.dataset.is_independent and any(map(is_too_short, arms, names))

        if self.dataset.origin == "imported" and self.quantity.nature == "time":
            check_work(self.claim, arms)
        arms = self.converter.comparable(arms)
        if self.quantity.nature != "rate":
            arms = for_each_item(self.quantity, arms, names)
        percentile = self.quantity.percentile
        if self.quantity.of_means or percentile == 50:
            _check_statistic(arms, names, "mean" if self.quantity.of_means else "median")
        if percentile not in (None, 50):
            risk = self.pairing.risk / 2 / self.cells / len(arms)
            arms = [
                arm
                if metrics.canonical_metric(name)[1]
                else at_percentile(arm, percentile or 0, risk)
                for arm, name in zip(arms, names, strict=True)
            ]
        baseline = arms[1] if len(arms) > 1 else None
        factor = self.converter.factor(arms[0])
        pair = Paired(params, arms[0], baseline, factor, processes, repeats)
        if excess or too_short:
            self.pairing.too_short |= too_short
            pair.set_aside = "implausible_measurement"
            self.pairing.excess = max(self.pairing.excess, excess)
        elif short:
            pair.set_aside = "protocol_shortfall"
        return pair

    def _falls_short(self, arms: list[Arm]) -> bool:
        protocol, is_short = self.finding.protocol, False
        for arm in arms:
            repeats, processes = arm.repeats, len(arm.processes)
            rounds = protocol.schedule()[1] if arm.once_a_process else 1
            if not arm.exact and not protocol.is_met_by(repeats * rounds, processes):
                self.pairing.shortfalls.add((repeats, processes))
                is_short = True
        return is_short


def _check_statistic(arms: list[Arm], names: list[str], wanted: str) -> None:
    """A mean is not a median, unless the metric's own name says which it is."""
    for arm, name in zip(arms, names, strict=True):
        if wanted in arm.unstated and not metrics.canonical_metric(name)[1]:
            raise NoValue(f"the words are about a {wanted}, which the evidence does not give")


def _with_all_runs(by_metric: dict[str, Arm], name: str) -> Arm:
    if len(by_metric) == 1:
        return by_metric[name]
    stated = metrics.canonical_metric(name)[1]
    same = (
        s for n, s in by_metric.items() if n != name and metrics.canonical_metric(n)[1] == stated
    )
    if not (arm := joined(by_metric[name], same)):
        raise NoValue(f"some runs have {' and some '.join(by_metric)}, with no `work` to convert")
    return arm


def _on_shared_processes(arms: list[Arm]) -> list[Arm]:
    """Where two or more processes measured both arms, only those count: they pair."""
    if len(arms) == 1 or arms[0].processes == arms[1].processes:
        return arms
    shared = set(arms[0].processes) & set(arms[1].processes)
    return [arm.only(shared) for arm in arms] if len(shared) > 1 else arms
