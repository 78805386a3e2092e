"""Places the cells of a header, which may have several lines and span several columns."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from citeark.documents.readers.pdf.phrases import Box, Phrase, box_around
from citeark.documents.readers.pdf.tables.columns import nearest, overlapped
from citeark.documents.readers.pdf.tables.rules import Rules
from citeark.documents.readers.pdf.tables.spans import spans_of


class Placed(NamedTuple):
    phrase: Phrase
    row: int
    span: range
    rows: int = 1


def with_header(columns: list[Box], lines: Sequence[Sequence[Phrase]]) -> list[Box]:
    """A column is as wide as its lowest header, and may hold nothing else."""
    columns, widened = list(columns), set()
    for line in reversed(lines):
        for cell in line:
            span = overlapped(cell.box, columns)
            if not span and line is lines[-1] and len(line) > 1:
                span = nearest(cell.box, columns)
                is_taken = any(one.box.overlap(columns[span[0]]) > 0 for one in line)
                if is_taken and (len(line) >= len(columns) or cell is line[0]):
                    columns = sorted([*columns, cell.box])
                    widened.add(cell.box)
                if is_taken:
                    continue
            if len(span) == 1 and columns[span[0]] not in widened:
                columns[span[0]] = box_around([columns[span[0]], cell.box])
                widened.add(columns[span[0]])
    return columns


def placed_header(
    lines: Sequence[Sequence[Phrase]], columns: list[Box], rules: Rules
) -> list[Placed]:
    """From the lowest line up, since the cells below tell what one above may span."""
    placed: list[Placed] = []
    for row, line in reversed(list(enumerate(lines))):
        lowest_first = sorted(placed, key=lambda one: -one.row)
        nearest_below = {column: one.phrase for one in lowest_first for column in one.span}
        spans = spans_of(line, nearest_below, columns, rules, is_alone=len(lines) == 1)
        for span, cells in groupby(zip(line, spans, strict=True), key=lambda one: one[1]):
            cell = joined([one for one, _ in cells])
            below = [one for one in placed if set(one.span) & set(span)]
            under = max(below, key=lambda one: -one.row, default=None)
            if under and under.span == span and not _is_ruled(cell, under.phrase, rules):
                placed.remove(under)  # Two lines of one cell.
                cell = joined([cell, under.phrase])._replace(y=cell.y)
                placed.append(Placed(cell, row, span, under.row + under.rows - row))
            else:
                placed.append(Placed(cell, row, span, 1 if under else len(lines) - row))
    return placed


def _is_ruled(upper: Phrase, lower: Phrase, rules: Rules) -> bool:
    return bool(rules.between(upper.box.middle, lower.y, upper.box.centre))


def joined(lines: Sequence[Phrase]) -> Phrase:
    text = lines[0].text
    for line in lines[1:]:
        text += line.text if text.endswith(("-", "/")) and text[1:] else f" {line.text}"
    box = box_around(line.box for line in lines)
    return lines[0]._replace(text=text, box=box, y=(lines[0].y + lines[-1].y) / 2)
