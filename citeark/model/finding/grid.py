"""The cells that a claim covers: its finding's grid, narrowed by `where` and by its words."""

import math
from collections.abc import Mapping

from citeark.model.finding.claim import Claim
from citeark.model.params import Value, is_number, show_value, value_key
from citeark.parsing.lexicon.qualifiers import contradicted

MAX_GRID_CELLS = 1_000_000


def axes_in(grid: Mapping[str, list[Value]], claim: Claim) -> dict[str, list[Value]]:
    return {
        name: list(
            {
                value_key(value): value
                for value in values
                if not contradicted(claim.parsed.qualifiers, name, value)
            }.values()
        )
        for name, values in {**grid, **claim.where}.items()
        if name not in claim.selected
    }


def grid_fault(grid: Mapping[str, list[Value]], claim: Claim) -> str | None:
    for name in sorted(grid.keys() & claim.where.keys()):
        declared = set(map(value_key, grid[name]))
        for value in claim.where[name]:
            if value_key(value) not in declared:
                return f"`where` has {name}={show_value(value)}, which `grid` lacks; add it"
    axes = axes_in(grid, claim)
    for name, values in axes.items():
        if not values:
            return f"its words rule out every {name} in `grid`; correct one of them"
    sizes = [value_key(value) for value in axes.get(claim.growth_in or "", ())]
    if len(sizes) == 1 or not all(is_number(key) and float(key[1]) > 0 for key in sizes):
        return f"an exponent needs two or more values of {claim.growth_in} above 0; list them"
    if math.prod(map(len, axes.values())) > MAX_GRID_CELLS:
        return f"the grid has over {MAX_GRID_CELLS:,} cells; narrow it with `where`"
    return None
