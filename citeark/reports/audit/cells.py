"""Lines up the cells that several bodies of evidence have for one claim."""

import re
from collections import defaultdict
from collections.abc import Sequence

from citeark.model.params import CellKey, Params, Value, cell_key, value_key, varying
from citeark.model.verdicts import Gap, Pair
from citeark.reports.audit.model import Result

_MOST_GAPS = 1000
_FULL_NAME = "name"
"""Of an imported case. It repeats the other parameters."""

Row = tuple[Params, dict[str, Pair | Gap]]
"""A cell, and what each body has for it."""


def unlisted(result: Result) -> int:
    """A vast grid that was barely measured would be pages of empty rows."""
    gaps = len(result.shown.missing)
    return gaps if gaps > _MOST_GAPS else 0


def aligned(results: Sequence[Result]) -> list[Row]:
    found: list[tuple[str, Pair | Gap]] = [
        (one.label, cell)
        for one in results
        for own in (one.shown.pairs, () if unlisted(one) else one.shown.missing, one.shown.left_out)
        for cell in own
    ]
    seen = defaultdict(set)
    for _, cell in found:
        for name, value in cell.params.items():
            seen[name].add(value_key(value))
    # A parameter with one value says nothing, if only some bodies record it.
    idle = {name for name in varying([cell.params for _, cell in found]) if len(seen[name]) == 1}
    attempts = (_rows(found, names) for names in (idle | {_FULL_NAME}, idle, set[str]()))
    rows = next(one for one in attempts if sum(len(own) for _, own in one) == len(found))
    # The longest axis runs fastest. Of the rest, the longest comes first and makes a plot's rows.
    names = sorted(varying([params for params, _ in rows]), key=lambda name: -len(seen[name]))
    return sorted(rows, key=lambda row: [_order(row[0].get(n)) for n in names[1:] + names[:1]])


def _rows(found: Sequence[tuple[str, Pair | Gap]], without: set[str]) -> list[Row]:
    rows: dict[CellKey, Row] = {}
    for label, cell in found:
        params = {name: value for name, value in cell.params.items() if name not in without}
        own = rows.setdefault(cell_key(params), (params, {}))[1]
        if label in own and not without:  # Still no cell may hide another.
            own = rows.setdefault((("", (0, len(rows))),), (params, {}))[1]
        own[label] = cell
    return list(rows.values())


def _order(value: Value) -> tuple[int, float | str]:
    """4kB comes before 32kB."""
    kind, key = value_key(value)
    return kind, re.sub("[0-9]+", lambda n: n[0].zfill(20), key) if isinstance(key, str) else key
