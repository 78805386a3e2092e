"""Finds the tables in a text: their delimiter, header and rows, whatever stands around them."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice

from citeark.claims import metrics
from citeark.importers.headers import family_of, is_unit, parse_header
from citeark.importers.numbers import failure, failure_in, written
from citeark.importers.results import Input
from citeark.store import limits

_DELIMITERS = "\t;,|"
_ROWS_TRIED = 200
_CHARACTERS_TRIED = 1 << 18
_RULE = re.compile(r":?[-=]+:?|")
_MARKDOWN_RULE = re.compile(r"^(?=[^\n]*\|)[ \t|:]*-[- \t|:]*$", re.MULTILINE)
_HEADING = re.compile(r"(#{1,6}) +(.*)")
_EMPHASIS = re.compile(r"(\*\*|__|\*)([^*]+)\1")
_LOG_LINE = re.compile(r"(?i)\W*(error|fatal|fail(ed)?|panic)[]:!]")
_DECIMALS = re.compile(r"[0-9]+[.,]([0-9]+)")
_TOTAL = re.compile(r"(grand )?totals?|overall|averages?|geomean|geometric mean", re.IGNORECASE)
_STATISTIC = re.compile(r"mean|avg|median|min|max|sum|std ?(dev)?|stdev|all", re.IGNORECASE)

_Record = tuple[int, list[str]]
"""The line on which a row starts, and its cells."""


@dataclass(slots=True, eq=False)
class Block:
    """The rows under one header, where a file has several."""

    line: int
    headings: tuple[str, ...] = ()
    caption: str = ""
    """The line above its header."""
    footer: str = ""
    """The line below its rows."""


@dataclass(slots=True)
class Table:
    header: list[str]
    rows: list[list[str]]
    lines: list[int]
    delimiter: str
    blocks: list[Block] = field(default_factory=list)
    """Of each row."""

    def column(self, at: int) -> list[str]:
        return [row[at] for row in self.rows]


@dataclass(slots=True)
class Excerpt:
    """A header, and the lines around it that may be its rows or tell of them."""

    header: list[str]
    line: int
    records: list[_Record]
    delimiter: str
    is_cut: bool = False
    """The text ends in its last record, with no line break."""

    @property
    def states_units(self) -> bool:
        """Of a time, a rate or memory, as no table of something else would."""
        headers = list(map(parse_header, self.header))
        rows = islice((cells for line, cells in self.records if line > self.line), _ROWS_TRIED)
        units = [one.unit for cells in rows for cell in cells if (one := written(cell))]
        timings = (metrics.TIME, metrics.THROUGHPUT)
        return any(h.may_be_rate or (h.unit and h.metric) for h in headers) or any(
            family_of(unit) in timings for unit in {*units, *(h.unit for h in headers)} if unit
        )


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


def _is_number(cell: str) -> bool:
    return bool((found := written(cell)) and (not found.unit or is_unit(found.unit)))


def _is_data(cells: list[str]) -> bool:
    return any(map(_is_number, cells))


def _has_figure(cells: list[str], header: list[str]) -> bool:
    """Under a unit, 1.2k or <1 is meant as one."""
    return _is_data(cells) or any(
        re.match("[<>~]?[0-9]", cell) and parse_header(name).unit
        for cell, name in zip(cells, header, strict=False)
    )


def _width(cells: list[str]) -> int:
    return max((at + 1 for at, cell in enumerate(cells) if cell), default=0)


def _header_of(records: list[list[str]]) -> tuple[int, int, int] | None:
    """The rows that fit the best header, its filled cells, and its place."""
    best = None
    for at, cells in enumerate(records[:-1]):
        filled = [cell for cell in cells if cell]
        is_words = not _is_data(cells) or (at == 0 and parse_header(cells[0]).names_sides)
        fails = 2 * sum(1 for cell in filled[1:] if failure(cell)) >= len(filled)
        if not is_words or fails or (len(filled) < 2 and not parse_header(filled[0]).metric):
            continue
        if best is None or len(filled) > best[1]:
            rows = [row for row in records[at + 1 :] if len(row) >= _width(cells)]
            if any(_has_figure(row, cells) for row in records[at + 1 : at + 9] if row in rows[:8]):
                fitting = sum(_is_data(row) and _width(row) <= len(cells) for row in rows)
                best = fitting, len(filled), at
    return best


def find_tables(text: str, source: Input) -> list[Excerpt]:
    """One for each different header. Only Markdown shows where another one starts."""
    if _MARKDOWN_RULE.search(text) and (found := _in_markdown(text, source)):
        return found
    start = text[:_CHARACTERS_TRIED]
    tried = []
    for rank, delimiter in enumerate(_DELIMITERS):
        try:
            records = [cells for _, cells in islice(_records(start, delimiter), _ROWS_TRIED)]
        except csv.Error:
            continue
        if best := _header_of(records):
            tried.append((best[1] > 1, best[0], -rank, *best[1:]))
    if not tried:
        return []
    _, _, rank, columns, at = max(tried)
    delimiter = _DELIMITERS[-rank]
    every = _all_records(text, delimiter, columns, source)
    return [Excerpt(every[at][1], every[at][0], every, delimiter, not text.endswith("\n"))]


def _all_records(
    text: str, delimiter: str, columns: int, source: Input, is_markdown: bool = False
) -> list[_Record]:
    _check_size(text.count(delimiter) + text.count("\n"), columns, source)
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
        elif heading := _HEADING.match(lines[line]):
            above = [one for one in headings if one[1][0].index(" ") < len(heading[1])]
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
    found = [
        one
        for one in excerpts.values()
        if any(
            _has_figure(cells, one.header)
            for _, cells in one.records
            if cells[1:] and cells != one.header
        )
    ]
    stating = [one for one in found if one.states_units]
    kept = stating or sorted(found, key=lambda one: -len(one.records))[:1]
    left_out = (one.line for one in found if all(one is not own for own in kept))
    source.warn("tables with no unit are left out, on lines", left_out)
    return kept


def _check_size(cells: int, columns: int, source: Input) -> None:
    if cells > limits.TABLE_CELLS or columns > limits.TABLE_COLUMNS:
        raise source.fault(
            f"the table is over the limit of {limits.TABLE_CELLS:,} cells or "
            f"{limits.TABLE_COLUMNS:,} columns; split it"
        )


def table_in(excerpt: Excerpt, source: Input) -> Table:
    header, delimiter = excerpt.header, excerpt.delimiter
    _check_size(len(header) * len(excerpt.records), len(header), source)  # Short rows get filled.
    table = Table([header[0].removeprefix("# "), *header[1:]], [], [], delimiter)
    noise, short, needed = [], [], _width(header)
    block, headings, caption = Block(0), dict[int, str](), ""
    for line, cells in excerpt.records:
        if cells[:needed] == header[:needed] and line >= excerpt.line:
            block, caption = Block(line, tuple(headings.values()), caption), ""
            continue
        is_first = block.line and (not table.blocks or table.blocks[-1] is not block)
        if is_first and not _is_data(cells) and _take_units(table, cells):
            continue
        if not block.line or not _is_row(cells, header, needed):
            text = " ".join(filter(None, cells))
            if heading := _HEADING.fullmatch(text):
                headings = {n: own for n, own in headings.items() if n < len(heading[1])}
                headings[len(heading[1])] = heading[2].strip("# ")
            if not heading or delimiter != "|":
                _check_no_failure(text, line, source)
                noise += [line] if block.line else []
            caption = "" if heading else text
            block.footer = block.footer or ("" if is_first else text)
            continue
        if len(cells) < needed or _LOG_LINE.match(cells[0]):
            _check_no_failure(cells[0], line, source)
        if len(cells) > len(header) and (_width(cells) > len(header) or _is_split(cells, excerpt)):
            raise source.fault(
                f"the row has {len(cells)} cells and the header {len(header)}; put a cell that "
                f"holds '{delimiter}' in quotation marks",
                line,
            )
        if len(cells) < needed:
            short.append(line)
        table.rows.append(cells[: len(header)] + [""] * (len(header) - len(cells)))
        table.lines.append(line)
        table.blocks.append(block)
        caption = ""
    if excerpt.is_cut and _is_cut_short(excerpt, table):
        raise source.fault(
            "the last row seems to be cut off; run the benchmark again, or end the line if it is "
            "whole",
            excerpt.records[-1][0],
        )
    source.warn("lines that are no rows of the table are left out", noise)
    source.warn("lines with too few cells are taken to end in blanks", short)
    _drop_totals(table, source)
    if not table.rows:
        raise source.fault("the table has no rows")
    kept = [at for at, name in enumerate(table.header) if name or any(table.column(at))]
    if len(kept) < len(header):
        table.header = [table.header[at] for at in kept]
        table.rows = [[row[at] for at in kept] for row in table.rows]
    return table


def _take_units(table: Table, cells: list[str]) -> bool:
    """From a row of units below the header."""
    units = [cell.strip("()[]") for cell in cells[: len(table.header)]]
    if len(cells) < min(2, len(table.header)):
        return False
    for at, unit in enumerate(units):
        if is_unit(unit) and not parse_header(table.header[at]).unit:
            table.header[at] += f" ({unit})"
        elif is_unit(unit) and table.rows and not table.header[at].endswith(f"({unit})"):
            return False
    return any(map(is_unit, units))


def _is_row(cells: list[str], header: list[str], needed: int) -> bool:
    if re.match("#+(?![A-Z0-9])", cells[0]) or (len(cells) == 1 < needed and not header[0]):
        return False
    if len(header) == 1 == len(cells) and (failure(cells[0]) or re.match("[<>~≈]", cells[0])):
        return True
    fits = len(cells) <= len(header) and (len(cells) >= needed or "" in cells)
    return _is_data(cells) or (fits and sum(map(bool, cells)) > 1)


def _is_split(cells: list[str], excerpt: Excerpt) -> bool:
    """As 1,050 is by its comma, which pushes a blank cell off the end."""
    has_thousands = re.search(r"(?:^|,)[1-9][0-9]{0,2},[0-9]{3}[.,]", ",".join(cells))
    ends = (*excerpt.records[:_ROWS_TRIED], excerpt.records[-1])
    return bool(has_thousands and excerpt.delimiter == ",") and any(
        len(own) == len(excerpt.header) and _is_data(own) for _, own in ends
    )


def _check_no_failure(text: str, line: int, source: Input) -> None:
    if failure_in(text) and not source.options.ignore_failure:
        raise source.fault(
            f"'{text[:60]}' tells of a failure, which may void any row; run the benchmark again, "
            "or read the rows anyway with --ignore-failure",
            line,
        )


def _is_cut_short(excerpt: Excerpt, table: Table) -> bool:
    """The last line has fewer cells, or fewer decimals, than all the rows above it."""
    line, last = excerpt.records[-1]
    lines = set(table.lines) - {line}
    above = [cells for at, cells in excerpt.records if at in lines]
    if not above:
        return False
    if len(last) < min(map(len, above)):
        return line in table.lines or any(cells[0].startswith(last[0]) for cells in above)
    decimals = {len(found[1]) if (found := _DECIMALS.fullmatch(c[-1])) else 0 for c in above}
    own = re.fullmatch(r"[0-9]*[.,]?([0-9]*)", last[-1])
    is_fixed = len(above) > 2 and len(decimals) == 1 and min(decimals) > 1
    return bool(is_fixed and own and len(own[1]) < min(decimals))


def _drop_totals(table: Table, source: Input) -> None:
    """A kernel may be called mean, so such a word marks a total only where it is out of place."""
    totals = set()
    for at in range(len(table.header)):
        column = table.column(at)
        texts = set(column) - {""}
        if not (words := {t for t in texts if _TOTAL.fullmatch(t) or _STATISTIC.fullmatch(t)}):
            continue
        numeric = bool(texts - words) and all(
            written(text) or parse_header(text).is_repeat for text in texts - words
        )
        for row, text in enumerate(column):
            is_last = row >= len(column) - 3 and row > 0 and not words & set(column[:-3])
            alone = is_last and (_TOTAL.fullmatch(text) or "" in table.rows[row][at : at + 2])
            if text in words and text.lower() != "all" and (numeric or alone):
                totals.add(row)
    for row in totals:
        _check_no_failure(" ".join(table.rows[row]), table.lines[row], source)
    source.warn(
        "totals and averages are left out, on lines", (table.lines[r] for r in sorted(totals))
    )
    table.rows = [row for at, row in enumerate(table.rows) if at not in totals]
    table.lines = [line for at, line in enumerate(table.lines) if at not in totals]
    table.blocks = [block for at, block in enumerate(table.blocks) if at not in totals]
