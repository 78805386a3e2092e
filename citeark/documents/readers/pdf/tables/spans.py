"""The columns that each cell in one line of a header stands for."""

from collections import Counter
from collections.abc import Sequence

from citeark.documents.readers.pdf.phrases import Box, Phrase
from citeark.documents.readers.pdf.tables.columns import (
    between_rules,
    is_aligned,
    is_centred,
    nearest,
    overlapped,
)
from citeark.documents.readers.pdf.tables.rules import Rules

Below = dict[int, Phrase]
"""The nearest cell of the header's lower lines, by column."""


def spans_of(
    line: Sequence[Phrase], below: Below, columns: list[Box], rules: Rules, is_alone: bool
) -> list[range]:
    """Rules tell, or else cells that repeat below, or else what a cell is centred over.
    `is_alone` says that the header has no other line."""
    least = [_least(cell, columns, below) for cell in line]
    if is_alone:
        verticals = rules.crossing(line[0].box.middle)
        ruled = [between_rules(cell, line, verticals, columns) for cell in line]
        return [
            span if span.start and is_centred(cell.box, span, columns, 1.5 * cell.size) else own
            for cell, span, own in zip(line, ruled, least, strict=True)
        ]
    spans = [
        _ruled_span(cell, line, columns, rules, below) if set(span) & set(below) else None
        for cell, span in zip(line, least, strict=True)
    ]
    repeated = Counter(phrase.text for phrase in set(below.values()))
    have_twins = [any(repeated[below[c].text] > 1 for c in span if c in below) for span in least]
    open_ = [index for index, span in enumerate(spans) if not span and have_twins[index]]
    periods = _periods([line[index] for index in open_], columns, below)
    for index, span in zip(open_, periods, strict=False):
        spans[index] = span
    for index, (cell, span) in enumerate(zip(line, least, strict=True)):
        under = [below[column] for column in span if column in below]
        if spans[index] or not under:
            continue
        start = (spans[index - 1] or least[index - 1]).stop if index else min(span.start, 1)
        stop = (spans[index + 1] or least[index + 1]).start if line[index + 1 :] else len(columns)
        wider = [
            range(first, last)
            for first in range(start, span.start + 1)
            for last in range(span.stop, stop + 1)
            if all(_is_above(cell, below.get(column)) for column in range(first, last))
            and is_centred(cell.box, range(first, last), columns, 0.8 * cell.size)
            and not (have_twins[index] and _repeats([below[c] for c in range(first, last)]))
        ]
        is_whole = (
            sum(one[0] in below for one in least if one.start) == 1 and wider and len(wider[0]) > 2
        )
        is_whole = is_whole and max(map(len, wider)) >= len(columns) - 2
        is_off = not any(is_aligned(cell, box, 0.5) for box in (under[0].box, columns[span[0]]))
        is_title = len(line) == 1 and is_centred(cell.box, range(len(columns)), columns, cell.size)
        if is_title and all(_is_above(cell, below.get(c)) for c in range(1, len(columns))):
            spans[index] = range(min(span.start, 1), len(columns))
        elif len(span) > 1 or have_twins[index] or is_off or is_whole or _has_room(cell, under):
            spans[index] = max(wider, key=len, default=span)
    return [span or smallest for span, smallest in zip(spans, least, strict=True)]


def _periods(cells: list[Phrase], columns: list[Box], below: Below) -> list[range]:
    """Adjoining runs of columns with the same cells below, one run for each of `cells`."""
    count, least = len(cells), [_least(cell, columns, below) for cell in cells]
    for length in range(len(columns) // count, 1, -1) if count > 1 else ():
        for first in range(max(least[0].stop - length, 0), least[0].start + 1):
            runs = [range(first + i * length, first + (i + 1) * length) for i in range(count)]
            if all(
                set(own) <= set(run) and all(_is_above(cell, below.get(column)) for column in run)
                for cell, own, run in zip(cells, least, runs, strict=True)
            ):
                texts = {tuple(below[column].text for column in run) for run in runs}
                if len(texts) == 1 and not _repeats([below[column] for column in runs[0]]):
                    return runs
    return []


def _is_above(cell: Phrase, other: Phrase | None) -> bool:
    """A cell of one line stands half a line below the first of two."""
    return other is not None and other.y - cell.y > 0.85 * cell.size


def _has_room(cell: Phrase, under: list[Phrase]) -> bool:
    """The lines of one cell are closer together than two rows that are set apart."""
    return bool(under) and under[0].y - cell.y > 1.45 * cell.size


def _repeats(phrases: list[Phrase]) -> bool:
    return len({one.text for one in phrases}) < len(set(phrases))


def _least(cell: Phrase, columns: list[Box], below: Below) -> range:
    span = overlapped(cell.box, columns)
    if not span and {span.start - 1, span.start} <= set(below):
        return range(span.start - 1, span.start + 1)
    return span or nearest(cell.box, columns)


def _ruled_span(
    cell: Phrase, line: Sequence[Phrase], columns: list[Box], rules: Rules, below: Below
) -> range | None:
    """That of the short rule below it, or of the rules beside it."""
    beside = [*line, *(one for one in set(below.values()) if one.y - cell.y < 0.8 * cell.size)]
    span = between_rules(cell, beside, rules.crossing(cell.box.middle), columns)
    own = columns[nearest(cell.box, columns)[0]]
    if span and abs(cell.box.centre - own.centre) < 1 and cell.box.left > columns[span[0]].right:
        span = span if is_centred(cell.box, span, columns, 1.5 * cell.size) else range(0)
    next_y = min((one.y for one in below.values() if one.box.overlap(cell.box) > -30), default=0)
    for rule in rules.between(cell.box.middle, next_y + cell.size, cell.box.centre)[:1]:
        inside = [i for i, column in enumerate(columns) if rule.left < column.centre < rule.right]
        is_own = sum(rule.left < one.box.centre < rule.right for one in line) == 1
        if is_own and 0 < len(inside) < len(columns) and not 0 < len(span) < len(inside):
            span = range(inside[0], inside[-1] + 1)
    is_under = [column for column in span if column in below]
    return range(is_under[0], is_under[-1] + 1) if is_under else None
