"""Older runs never outvote the newest. A run with no date may always be the newest."""

import itertools
from collections import defaultdict
from collections.abc import Collection, Iterable

from citeark.scoring.samples.arm import SPOILING
from citeark.scoring.samples.dataset import Cell, Dataset

ANY_VIEW = -1
"""Stands for the views in which none of a cell's runs is singled out."""


class NewestRuns:
    """Picks out, for each cell that several runs measured, those that may be the newest.

    A view is the evidence as it would be with one such run for each cell. Runs that share no
    cell share a view, so that there are no more views than some cell has runs.
    """

    def __init__(self, dataset: Dataset, cells: Iterable[Cell], kinds: Collection[tuple[str, str]]):
        self._body, self._kinds = dataset, kinds
        self._newest: dict[int, set[str]] = {}
        self._view_of: dict[str, int] = {}
        if not dataset.has_several_runs:
            return
        cells_of: dict[str, list[int]] = defaultdict(list)
        for cell in {id(cell): cell for cell in cells}.values():
            if len(runs := self._runs_of(cell)) > 1:
                self._newest[id(cell)] = newest = self._maybe_newest(runs)
                for run in newest if len(newest) > 1 else ():
                    cells_of[run].append(id(cell))
        taken: dict[int, set[int]] = defaultdict(set)
        for run in sorted(cells_of):
            used = set().union(*(taken[key] for key in cells_of[run]))
            self._view_of[run] = view = next(
                index for index in itertools.count() if index not in used
            )
            for key in cells_of[run]:
                taken[key].add(view)

    def _failed_in(self, cell: Cell) -> set[str]:
        """citeark's own runs skip cells for want of time; another tool's skip may be an error."""
        is_imported = self._body.origin == "imported"
        return {
            process[0]
            for process, row in cell.failures
            if row.status in SPOILING
            or (is_imported and any(row.metric.lower() == metric for metric, _ in self._kinds))
        }

    def _runs_of(self, cell: Cell) -> set[str]:
        measured = {process[0] for kind in self._kinds for process in cell.rows.get(kind, ())}
        return measured | self._failed_in(cell)

    def _maybe_newest(self, runs: set[str]) -> set[str]:
        """Undated runs that are known to be of one code are plain repeats."""
        dates = {run: self._body.runs[run].date for run in runs if run in self._body.runs}
        latest = max(filter(None, dates.values()), default=None)
        if latest is None and self._body.is_of_known_code:
            return set()
        return {run for run in runs if dates.get(run) in (None, latest)}

    def has_failed(self, cell: Cell) -> bool:
        newest = self._newest.get(id(cell))
        return bool(newest and not newest.isdisjoint(self._failed_in(cell)))

    def views(self, cell: Cell) -> dict[int, Cell]:
        """The cell in each view that changes it."""
        if not (newest := self._newest.get(id(cell))):
            return {}
        views = {self._view_of[run]: {run} for run in newest} if len(newest) > 1 else {}
        if newest != self._runs_of(cell):
            views[ANY_VIEW] = newest
        parts = {view: Cell(cell.params, cell.key) for view in views}
        for kind, rows in cell.rows.items():
            for process, row in rows.items():
                for view in (ANY_VIEW, self._view_of.get(process[0])):
                    if view in views and process[0] in views[view]:
                        parts[view].rows.setdefault(kind, {})[process] = row
        return parts
