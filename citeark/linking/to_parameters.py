"""A link's cells as the parameters of reported values, and the selectors that pick them."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from citeark.documents.tables.cell_text import parameter_of
from citeark.importers.paper_tables.cases import (
    COLUMN,
    ROW,
    cases_of,
    free_key,
    key_of,
    without_unit,
)
from citeark.linking.candidates import Candidate
from citeark.linking.cells import Axis, Cell, Results
from citeark.model.finding.field_types import MOST_ALTERNATIVES
from citeark.model.grouping import grouped
from citeark.model.params import (
    ARM,
    CASE,
    IMPLEMENTATION,
    NAME,
    Params,
    Value,
    identifying,
    value_key,
)

Keys = dict[str, Any]
_CELL = "cell"
_BLANK, _STRONGEST = "–", "the strongest other"


def in_table(link: Candidate, arm: Axis | None) -> tuple[dict[Cell, Params], Keys] | None:
    """All of the table's cells of the link's metric, and the selectors that pick the link's.
    None if no selectors do."""
    results, pairs = link.results, link.pool.pairs

    wanted = results.pool_of(pairs[0][0], link.arm)
    cells = [
        cell
        for cell in results.cells
        if results.pool_of(cell, link.arm) == wanted and cell.number > 0
    ]
    is_in_percent = link.measure.unit == "%" and any(cell.number > 100 for cell in cells)
    if is_in_percent or link.measure.operation == "percentage" or not link.cells <= set(cells):
        cells = [cell for cell in results.cells if cell in link.cells]
    axes, params = _parameters(results, cells, arm)
    ours, theirs = (
        {name: list(dict.fromkeys(params[cell][name] for cell in side)) for name in axes}
        for side in (link.subjects, link.baselines)
    )
    selected = [
        name
        for name in axes
        if (axes[name] is arm and not ours[name][1:]) or (link.arm and ours[name] != theirs[name])
    ]
    where = {name: values for name, values in ours.items() if name not in selected}
    rivals = math.prod(len(theirs[name]) or 1 for name in selected)
    is_whole = math.prod(map(len, where.values())) * rivals == len(pairs)
    is_distinct = len({tuple(map(value_key, own.values())) for own in params.values()}) == len(
        cells
    )
    if not (axes and is_whole and is_distinct and rivals <= MOST_ALTERNATIVES):
        return None
    keys: Keys = {"subject": {name: ours[name][0] for name in selected}}
    if link.arm:
        keys["baseline"] = {n: theirs[n] if theirs[n][1:] else theirs[n][0] for n in selected}
    return params, keys | {"where": where}


def _needed_axes(results: Results, cells: Sequence[Cell], arm: Axis | None) -> list[Axis]:
    """The arm's and as few others as tell the cells apart."""
    others = [axis for axis in results.axes if axis is not arm]
    needed = {
        name
        for side in grouped(cells, lambda cell: arm and cell.labels[arm.index]).values()
        for name in identifying([{str(a.index): c.labels[a.index] for a in others} for c in side])
    }
    return [axis for axis in results.axes if axis is arm or str(axis.index) in needed]


def _parameters(
    results: Results, cells: Sequence[Cell], arm: Axis | None
) -> tuple[dict[str, Axis], dict[Cell, Params]]:
    """Those that an import of the table gives, except that the prose tells which is the arm. An
    axis that is only a part of the printed labels is none of those, and is named here."""
    imported = [_imported(results)[id(cell.source)] for cell in cells]
    axes: dict[str, Axis] = {}
    params: dict[Cell, Params] = {cell: {} for cell in cells}
    for axis in _needed_axes(results, cells, arm):
        labels = [cell.labels[axis.index] for cell in cells]
        key = _imported_key(labels, imported)
        headed = key_of(axis.name) or (ROW if axis.of_rows else COLUMN)
        name = key if key and not (arm and key == IMPLEMENTATION) else headed
        name += "_" * (name in (NAME, CASE))  # As in imported evidence, which has those two.
        taken = [*axes, ARM, *[IMPLEMENTATION] * bool(arm)]
        name = IMPLEMENTATION if axis is arm else free_key(name, taken)
        axes[name] = axis
        for cell, label, own in zip(cells, labels, imported, strict=True):
            params[cell][name] = own.get(key, _BLANK) if key else parameter_of(label or _BLANK)
    return axes, params


@lru_cache(maxsize=64)
def _imported(results: Results) -> dict[int, Params]:
    table = results.source
    return {id(x): case.params for x, case in zip(table.values, cases_of(table), strict=True)}


def _imported_key(labels: Sequence[str], imported: Sequence[Params]) -> str | None:
    """The parameter that has these labels, with or without their units, and keeps them apart."""
    for key in dict.fromkeys(key for own in imported for key in own):
        values = [own.get(key, "") for own in imported]
        pairs = set(zip(labels, values, strict=True))
        if len(pairs) == len(set(values)) and all(_is_read_as(*pair) for pair in pairs):
            return key
    return None


def _is_read_as(label: str, value: Value) -> bool:
    return value in (parameter_of(label), parameter_of(without_unit(label)))


def alone(link: Candidate, arm: Axis | None) -> tuple[dict[Cell, Params], Keys]:
    """Only the link's cells, each under all of its labels, where those form no grid."""
    params: dict[Cell, Params] = {}
    has_one_rival = len(set(link.subjects)) == len(link.subjects)
    for subject, baseline in link.pool.pairs:
        labels = (
            label
            for index, label in enumerate(subject.labels)
            if not link.arm or index != link.arm.index
        )
        place = ", ".join(filter(None, labels)) or _BLANK
        for cell in filter(None, (subject, baseline)):
            own: Params = {IMPLEMENTATION: cell.labels[link.arm.index]} if link.arm else {}
            if cell is baseline and has_one_rival and len(link.arms) > 2:
                own = {IMPLEMENTATION: _STRONGEST}
            params[cell] = own | {_CELL: place}
    keys: Keys = {
        "subject": {},
        "where": {_CELL: list(dict.fromkeys(p[_CELL] for p in params.values()))},
    }
    if link.arm:
        for name, side in (("subject", link.subjects), ("baseline", link.baselines)):
            keys[name] = {
                IMPLEMENTATION: list(dict.fromkeys(params[c][IMPLEMENTATION] for c in side))
            }
    return params, keys
