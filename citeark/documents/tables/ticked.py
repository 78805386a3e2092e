"""Names the rows of an ablation by the columns that they have ticked."""

from dataclasses import replace

from citeark.documents.floats import Float
from citeark.documents.tables.cell_text import are_ticks

_TICKS = set("✓✔√☑✅")


def named_by_ticks(table: Float) -> Float:
    """A tick becomes the header of its column, and a cross, dash or blank becomes nothing."""
    names = {}
    for level, header in enumerate(table.row_headers if table.kind == "table" else ()):
        labels = {value.row[level] for value in table.values}
        if header and labels & _TICKS and are_ticks(list(labels)):
            names[level] = header

    def named(row: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(names[i] * (x in _TICKS) if i in names else x for i, x in enumerate(row))

    if not names:
        return table
    return replace(table, values=tuple(replace(v, row=named(v.row)) for v in table.values))
