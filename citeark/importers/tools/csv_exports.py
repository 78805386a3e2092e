"""The CSV that a tool writes of its own results. A header that recurs begins another run."""

import re
from itertools import groupby

from citeark.importers.common.numbers import bare_number, decimal_marks
from citeark.importers.common.records import Input, Results
from citeark.importers.table.rows import Table
from citeark.importers.tools import criterion, google_benchmark, hyperfine, jmh

_READERS = {
    "criterion": (criterion.from_table, criterion.read),
    "google-benchmark": (google_benchmark.from_table, google_benchmark.read),
    "hyperfine": (hyperfine.from_table, hyperfine.read),
    "jmh": (jmh.from_table, jmh.read),
}
_PARAMETER = re.compile("param: |parameter_", re.IGNORECASE)
_LABEL = re.compile(r"(?i)param: |parameter_|(name|command|label|group|function|value)$")


def read(table: Table, text: str, source: Input) -> list[Results]:
    """Empty for any other table."""
    readers = (item for name, item in _READERS.items() if source.options.format in (None, name))
    first = [_record(table, 0, None)]
    if not (fitting := [reader for reader in readers if reader[0](first, "")]):
        return []
    as_document, read_document = fitting[0]
    mark = source.options.decimal or _decimal_mark(table)
    found, lines, end = [], text.split("\n"), 0
    for block, group in groupby(range(len(table.rows)), table.blocks.__getitem__):
        rows = list(group)
        preamble, end = "\n".join(lines[end : block.line - 1]), table.lines[rows[-1]]
        records = [_record(table, index, mark) for index in rows]
        found.append(read_document(as_document(records, preamble), source))
    return found


def _decimal_mark(table: Table) -> str | None:
    """Some locales give a comma, and a spreadsheet may add separators. None if nothing tells."""
    values = [index for index, name in enumerate(table.header) if not _LABEL.match(name)]
    marks = decimal_marks(row[index] for row in table.rows for index in values)
    return marks.pop() if len(marks) == 1 else None


def _record(table: Table, index: int, mark: str | None) -> dict[str, str]:
    """A number that the mark does not fit stays as it is, to be rejected."""
    record = {}
    for name, cell in zip(table.header, table.rows[index], strict=True):
        cell = cell if _LABEL.match(name) else bare_number(cell, mark) or cell
        record[name if _PARAMETER.match(name) else name.lower()] = cell
    return record
