"""Joins a table to its rest on the next page, whose caption says "continued"."""

import re
from collections.abc import Iterable
from dataclasses import replace

from citeark.documents.floats import Float

_CONTINUED = re.compile(r"(?i)^\W*cont(?:inued|\.|'d)|\(cont(?:inued|\.|'d)[^()]*\)\W*$")


def with_continuations(floats: Iterable[Float]) -> list[Float]:
    whole: list[Float] = []
    starts: dict[str | None, int] = {}
    for one in floats:
        if one.kind == "table" and one.number in starts and _CONTINUED.search(one.caption):
            whole[starts[one.number]] = _joined(whole[starts[one.number]], one)
            continue
        if one.kind == "table":
            starts[one.number] = len(whole)
        whole.append(one)
    return whole


def _joined(first: Float, rest: Float) -> Float:
    """Each value keeps its own page."""
    if rest.not_read or rest.row_headers != first.row_headers:
        cause = f"its rest on page {rest.location.page} could not be read as a part of it"
        return replace(first, not_read=first.not_read or cause)
    rows = 1 + max((value.cell[0] for value in first.values if value.cell), default=0)
    units = {value.column: value.unit for value in first.values}
    is_one_unit = all(v.unit == units[v.column] for v in first.values if v.number is not None)
    values = (
        replace(
            value,
            cell=value.cell and (value.cell[0] + rows, value.cell[1]),
            # The first caption may state it.
            unit=value.unit or (units.get(value.column) if is_one_unit else None),
        )
        for value in rest.values
    )
    return replace(first, values=(*first.values, *values))
