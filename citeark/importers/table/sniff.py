"""Finds the tables in a text: their delimiter and header, whatever stands around them."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from citeark.importers.common.failures import failure
from citeark.importers.common.headers import family_of, parse_header
from citeark.importers.common.numbers import is_number, written
from citeark.importers.common.records import Input
from citeark.parsing.lexicon import metrics
from citeark.store import limits

_DELIMITERS = "\t;,|"
ROWS_TRIED = 200
_CHARACTERS_TRIED = 1 << 18
_RULE = re.compile(r":?[-=]+:?|")
_MARKDOWN_RULE = re.compile(r"^(?=[^\n]*\|)[ \t|:]*-[- \t|:]*$", re.MULTILINE)
HEADING = re.compile(r"(#{1,6}) +(.*)")
_EMPHASIS = re.compile(r"(\*\*|__|\*)([^*]+)\1")

_Record = tuple[int, list[str]]
"""The line on which a row starts, and its cells."""


@dataclass(slots=True, eq=False)
class Excerpt:
    """A header, and the lines around it that may be its rows or tell of them."""

    header: list[str]
    line: int
    records: list[_Record]
    delimiter: str
    is_cut: bool = False
    """The text ends in its last record, with no line break."""

    @property
    def has_values(self) -> bool:
        rows = (cells for _, cells in self.records if cells[1:] and cells != self.header)
        return any(_has_value(cells, self.header) for cells in rows)

    @property
    def states_units(self) -> bool:
        """Of a time, a rate or memory, as no table of something else would."""
        headers = list(map(parse_header, self.header))
        rows = islice((cells for line, cells in self.records if line > self.line), ROWS_TRIED)
        units = [number.unit for cells in rows for cell in cells if (number := written(cell))]
        families = {family_of(unit) for unit in {*units, *(h.unit for h in headers)} if unit}
        is_named = any(h.may_be_rate or (h.unit and h.metric) for h in headers)
        return is_named or not families.isdisjoint((metrics.TIME, metrics.THROUGHPUT))


def _records(text: str, delimiter: str, is_markdown: bool = False) -> Iterator[_Record]:
    """Each row that has any text."""
    reader = csv.reader(
        io.StringIO(text),
        delimiter=delimiter,
        skipinitialspace=True,
        quoting=csv.QUOTE_NONE if is_markdown else csv.QUOTE_MINIMAL,
    )
    line = 1
    for raw in reader:
        cells = list(map(_unmarked if delimiter == "|" else str.strip, raw))
        if not all(map(_RULE.fullmatch, cells)):
            yield line, cells
        line = reader.line_num + 1


def _unmarked(cell: str) -> str:
    cell = cell.strip(" \t`")
    return found[2].strip(" `") if (found := _EMPHASIS.fullmatch(cell)) else cell


def is_data(cells: list[str]) -> bool:
    return any(map(is_number, cells))


def _has_value(cells: list[str], header: list[str]) -> bool:
    """Under a unit, 1.2k or <1 is meant as one."""
    return is_data(cells) or any(
        re.match("[<>~]?[0-9]", cell) and parse_header(name).unit
        for cell, name in zip(cells, header, strict=False)
    )


def width(cells: list[str]) -> int:
    return max((index + 1 for index, cell in enumerate(cells) if cell), default=0)


def _header_of(records: list[list[str]]) -> tuple[int, int, int] | None:
    """The rows that fit the best header, its filled cells, and its place."""
    best = None
    for index, cells in enumerate(records[:-1]):
        filled = [cell for cell in cells if cell]
        is_words = not is_data(cells) or (index == 0 and parse_header(cells[0]).names_arms)
        fails = 2 * sum(1 for cell in filled[1:] if failure(cell)) >= len(filled)
        if not is_words or fails or (len(filled) < 2 and not parse_header(filled[0]).metric):
            continue
        if best is None or len(filled) > best[1]:
            rows = [row for row in records[index + 1 :] if len(row) >= width(cells)]
            first_rows = (row for row in records[index + 1 : index + 9] if row in rows[:8])
            if any(_has_value(row, cells) for row in first_rows):
                fitting = sum(is_data(row) and width(row) <= len(cells) for row in rows)
                best = fitting, len(filled), index
    return best


def find_tables(text: str, source: Input) -> list[Excerpt]:
    """One for each different header. Only Markdown shows where another one starts."""
    if _MARKDOWN_RULE.search(text) and (found := _in_markdown(text, source)):
        return found
    start = text[:_CHARACTERS_TRIED]
    tried = []
    for rank, delimiter in enumerate(_DELIMITERS):
        try:
            records = [cells for _, cells in islice(_records(start, delimiter), ROWS_TRIED)]
        except csv.Error:
            continue
        if best := _header_of(records):
            tried.append((best[1] > 1, best[0], -rank, *best[1:]))
    if not tried:
        return []
    _, _, rank, columns, index = max(tried)
    delimiter = _DELIMITERS[-rank]
    every = _all_records(text, delimiter, columns, source)
    return [Excerpt(every[index][1], every[index][0], every, delimiter, not text.endswith("\n"))]


def _all_records(
    text: str, delimiter: str, columns: int, source: Input, is_markdown: bool = False
) -> list[_Record]:
    check_size(text.count(delimiter) + text.count("\n"), columns, source)
    every: list[_Record] = []
    try:
        every.extend(_records(text, delimiter, is_markdown))
    except csv.Error:
        line = every[-1][0] + 1 if every else 1
        raise source.fault("a cell has no end; close its quotation mark", line) from None
    return every


def _in_markdown(text: str, source: Input) -> list[Excerpt]:
    """Each table has the headings above it, and the other lines under its own heading."""
    lines = ["", *text.split("\n"), ""]
    excerpts: dict[tuple[str, ...], Excerpt] = {}
    current: Excerpt | None = None
    headings: list[_Record] = []
    pending: list[_Record] = []
    is_open = False
    for line, cells in _all_records(text, "|", 0, source, is_markdown=True):
        is_piped = len(cells) > 1
        if is_piped and "|" not in lines[line - 1] and _MARKDOWN_RULE.fullmatch(lines[line + 1]):
            current = excerpts.setdefault(tuple(cells), Excerpt(cells, line, [], "|"))
            current.records += [*headings, *pending, (line, cells)]
            pending, is_open = [], True
        elif heading := HEADING.match(lines[line]):
            above = [item for item in headings if item[1][0].index(" ") < len(heading[1])]
            headings = [*above, (line, [f"{heading[1]} {heading[2]}"])]
            current, pending = None, []
        elif current is None:
            pending.append((line, [lines[line].strip()]))
        else:
            is_open = is_open and bool(lines[line - 1].strip())
            is_row = is_piped and (is_open or not (cells[0] or current.header[0]))
            current.records.append((line, cells if is_row else [lines[line].strip()]))
            current.is_cut = is_row and line == len(lines) - 2
            pending = [] if is_row else current.records[-1:]
    found = [excerpt for excerpt in excerpts.values() if excerpt.has_values]
    stating = [item for item in found if item.states_units]
    kept = stating or sorted(found, key=lambda item: -len(item.records))[:1]
    left_out = (item.line for item in found if item not in kept)
    source.warn("tables with no unit are left out, on lines", left_out)
    return kept


def check_size(cells: int, columns: int, source: Input) -> None:
    if cells > limits.TABLE_CELLS or columns > limits.TABLE_COLUMNS:
        raise source.fault(
            f"the table is over the limit of {limits.TABLE_CELLS:,} cells or "
            f"{limits.TABLE_COLUMNS:,} columns; split it"
        )
