"""Joins the rows of one case of a table, if they are repeats."""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from statistics import median_high
from typing import NamedTuple

from citeark.importers.common.records import Input, Row, Stamp, listed
from citeark.importers.table.rows import Block
from citeark.units import parse_unit

_UNLIKE_SAMPLES, _UNLIKE_AVERAGES = 5, 2
"""Figures this many times apart are taken for two cases with one name."""
_FEW_SAMPLES = 30
"""Among more, such as the latencies of requests, some may well be far apart."""


class Entry(NamedTuple):
    """One row of a table."""

    line: int
    block: Block
    case: Hashable
    figures: list[tuple[Hashable, Row]]
    """Each with the key of its benchmark."""
    said: dict[str, str]
    number: tuple[str, ...]
    """Of its repeat, where columns count them."""


def is_blank(row: Row) -> bool:
    return row.status != "ok" and not row.message


def check_alike(rows: list[tuple[Entry, Row]], name: str, source: Input) -> None:
    """Rows with one name are repeats only if a column says so, or their figures allow it."""
    dates: dict[str | None, list[tuple[Entry, Row]]] = defaultdict(list)
    for entry, row in rows:
        dates[entry.said.get("date")].append((entry, row))
    for own in dates.values():
        if not 1 < len(own) <= _FEW_SAMPLES or len({entry.line for entry, _ in own}) == 1:
            continue
        marks = {(entry.number, entry.said.get("process")) for entry, _ in own}
        figures = sorted(
            (figure * parse_unit(row.unit or "").scale, entry.line)
            for entry, row in own
            if (figure := _centre(row)) > 0
        )
        if len(marks) == len(own) or not figures:
            continue
        (low, first), (high, second) = figures[len(figures) // 4], figures[-1 - len(figures) // 4]
        is_average = any(row.summary or row.averaged for _, row in own)
        if high > low * (_UNLIKE_AVERAGES if is_average else _UNLIKE_SAMPLES):
            raise source.fault(
                f"{listed([name])} is also on line {max(first, second)}, and the two are too far "
                f"apart ({high / low:,.1f}×) for repeats; add a column that tells them apart, or "
                "a column `run` that numbers the repeats",
                min(first, second),
            )


def _centre(row: Row) -> float:
    summary = row.summary or {}
    return row.samples[0] if row.samples else summary.get("median") or summary.get("mean") or 0


def by_process(
    rows: list[tuple[Entry, Row]], numbers: dict[str, int], name: str, source: Input
) -> Iterator[Row]:
    groups: dict[tuple[Stamp | None, str], list[Row]] = defaultdict(list)
    for entry, row in rows:
        groups[row.stamp, entry.said.get("process", "")].append(row)
    lacking = {row.stamp for _, row in rows if row.status == "not_run" and row.message}
    for (stamp, process), own in groups.items():
        if stamp in lacking and all(row.status == "ok" for row in own):
            continue  # The processes that gave a value are the lucky ones.
        # In a wide table, one implementation may have fewer repeats than another.
        filled = [row for row in own if not is_blank(row)] or own[:1]
        number = numbers.setdefault(process, len(numbers)) if process else None
        yield from _joined(filled, number, name, source)


def _joined(rows: list[Row], process: int | None, name: str, source: Input) -> list[Row]:
    """A cell's repeats as one row. One failure voids them, since the rest are the lucky ones."""
    first = next((row for row in rows if row.status != "ok"), rows[0])
    first.process = process
    if first.status != "ok" or len(rows) == 1:
        return [first]
    if any(row.summary for row in rows):  # Each has its own spread, so each is a run.
        for at, row in enumerate(rows):
            row.process = at if process is None else process
        return rows
    wanted, samples, roundings = parse_unit(first.unit or ""), [], []
    for row in rows:
        own = parse_unit(row.unit or "")
        if not own.converts_to(wanted):
            raise source.fault(
                f"{name} has {first.metric} in {first.unit} and in {row.unit}; add a column that "
                "tells the two apart"
            )
        factor = own.scale / wanted.scale
        samples += [sample * factor for sample in row.samples or ()]
        roundings.append((row.rounding or 0) * factor)
    first.samples, first.rounding = samples, median_high(roundings) or None
    return [first]
