"""The CSV that a tool writes of its own results. A header that recurs begins another run."""

import re
from itertools import groupby
from typing import Protocol

from citeark.importers.common.numbers import decimal_marks, marks_of, plain, written
from citeark.importers.common.records import Input, Results
from citeark.importers.table.rows import Table
from citeark.importers.tools import criterion, google_benchmark, hyperfine, jmh


class _Reader(Protocol):
    def from_table(self, records: list[dict[str, str]], preamble: str) -> object | None: ...
    def read(self, document: object, source: Input) -> Results: ...


_READERS: dict[str, _Reader] = {
    "criterion": criterion,
    "google-benchmark": google_benchmark,
    "hyperfine": hyperfine,
    "jmh": jmh,
}
_PARAMETER = re.compile("param: |parameter_", re.IGNORECASE)
_LABEL = re.compile(
    rf"{_PARAMETER.pattern}|(name|command|label|group|function|value)$", re.IGNORECASE
)


def read(table: Table, text: str, source: Input) -> list[Results]:
    """Empty for any other table."""
    readers = (one for name, one in _READERS.items() if source.options.format in (None, name))
    first = [_record(table, 0, None)]
    if not (reader := next((one for one in readers if one.from_table(first, "")), None)):
        return []
    mark = source.options.decimal or _decimal_mark(table)
    found, lines, end = [], text.split("\n"), 0
    for block, group in groupby(range(len(table.rows)), table.blocks.__getitem__):
        rows = list(group)
        preamble, end = "\n".join(lines[end : block.line - 1]), table.lines[rows[-1]]
        records = [_record(table, at, mark) for at in rows]
        found.append(reader.read(reader.from_table(records, preamble), source))
    return found


def _decimal_mark(table: Table) -> str | None:
    """Some locales give a comma, and a spreadsheet may add separators. None if nothing tells."""
    figures = [at for at, name in enumerate(table.header) if not _LABEL.match(name)]
    marks = decimal_marks(row[at] for row in table.rows for at in figures)
    return marks.pop() if len(marks) == 1 else None


def _record(table: Table, at: int, mark: str | None) -> dict[str, str]:
    """A number that the mark does not fit stays as it is, to be refused."""
    record = {}
    for name, cell in zip(table.header, table.rows[at], strict=True):
        found = None if _LABEL.match(name) else written(cell)
        if mark and found and not (found.unit or found.margin) and mark in marks_of(found.digits):
            cell = plain(found.digits, mark)
        record[name if _PARAMETER.match(name) else name.lower()] = cell
    return record
