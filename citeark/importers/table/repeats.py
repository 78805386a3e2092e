"""Which rows of a table are of one section and one run, and which of those are repeats."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator
from dataclasses import replace
from statistics import median_high
from typing import NamedTuple

from citeark.importers.common.dates import Moment, moments_of
from citeark.importers.common.records import Benchmark, Input, Row, Stamp, listed
from citeark.importers.table.rows import Block
from citeark.units import parse_unit

Benchmarks = dict[Hashable, Benchmark]
"""Each case, still without its measurements."""

_DATE = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}(?:[T ][0-9]{2}:[0-9]{2}(?::[0-9]{2})?Z?)?")
_REPEAT = re.compile(r"(?i)\b(run|trial|round|repeat|attempt) ?#?[0-9]+( ?(of|/) ?[0-9]+)?\b")
_LONGEST = 80
_BETWEEN_SAMPLES = 60
"""Seconds. A case that is measured again after this long was run again."""
_BETWEEN_RUNS = 6 * 3600
"""Seconds. After a pause this long, any case is of a new run."""
_UNDATED = Moment(0, None)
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


_Repeats = list[tuple[Entry, Row]]


class Title(NamedTuple):
    section: str = ""
    date: str = ""


def is_blank(row: Row) -> bool:
    return row.status != "ok" and not row.message


def join_repeats(entries: list[Entry], benchmarks: Benchmarks, source: Input) -> list[Benchmark]:
    titles = _titles(entries)
    _stamp_runs(entries, titles)
    repeats: dict[tuple[Hashable, str], dict[str, _Repeats]] = defaultdict(dict)
    for entry in entries:
        section = titles[entry.block].section
        for key, row in entry.figures:
            repeats[key, section].setdefault(row.metric, []).append((entry, row))
    found, processes = [], dict[str, int]()
    for (key, section), by_metric in repeats.items():
        benchmark = replace(benchmarks[key], rows=[])
        benchmark.params = benchmark.params | ({"section": section} if section else {})
        for rows in by_metric.values():
            _check_alike(rows, benchmark.name, source)
            benchmark.rows += _by_process(rows, processes, benchmark.name, source)
        found.append(benchmark)
    return found


def _titles(entries: list[Entry]) -> dict[Block, Title]:
    """None has a title unless some value is in two blocks. The shortest titles that will do."""
    homes: dict[Hashable, set[Block]] = defaultdict(set)
    for entry in entries:
        for key, row in entry.figures:
            homes[key, row.metric].add(entry.block)
    if not (shared := {frozenset(blocks) for blocks in homes.values() if len(blocks) > 1}):
        return defaultdict(Title)
    spellings = {block: _spellings(block) for block in {entry.block for entry in entries}}
    choices = [{block: titles[at] for block, titles in spellings.items()} for at in range(3)]
    titles = max(choices, key=lambda one: sum(len({one[b] for b in blocks}) for blocks in shared))
    has_sections = any(len({titles[block].section for block in blocks}) > 1 for blocks in shared)
    return {block: one if has_sections else Title("", one.date) for block, one in titles.items()}


def _spellings(block: Block) -> list[Title]:
    found = []
    for parts in (block.headings[-1:], block.headings, (*block.headings, block.caption)):
        text = " / ".join(part.strip("*_:=- ")[:_LONGEST] for part in parts if part)
        date = _DATE.search(text)
        found.append(Title(_REPEAT.sub("", _DATE.sub("", text)).strip(), date[0] if date else ""))
    return found


def _stamp_runs(entries: list[Entry], titles: dict[Block, Title]) -> None:
    """Rows may each have a time of their own, so a run lasts until a case comes again."""
    dates = [entry.said.get("date") or titles[entry.block].date for entry in entries]
    moments = moments_of(set(dates))
    histories: dict[tuple[str, object], list[tuple[float, int]]] = defaultdict(list)
    for at, (entry, date) in enumerate(zip(entries, dates, strict=True)):
        seconds = moments.get(date, _UNDATED).seconds
        histories[entry.said.get("commit", ""), date in moments or date].append((seconds, at))
    runs = Counter[object]()
    for (commit, _), history in histories.items():
        latest, samples, before = dict[object, tuple[float, int]](), set[object](), -math.inf
        for seconds, at in sorted(history):
            _, block, case, figures, said, number = entries[at]
            case = case, titles[block].section, said.get("metric"), said.get("unit")
            sample = case, said.get("process"), number
            last, last_block = latest.get(case, (seconds, block.line))
            is_again = seconds - last >= _BETWEEN_SAMPLES or block.line != last_block
            # A row of statistics is a whole run's, so with a time of its own it is a run too.
            is_once = number or (dates[at] and any(r.summary or r.averaged for _, r in figures))
            if is_again or (is_once and sample in samples) or seconds - before >= _BETWEEN_RUNS:
                key = moments.get(dates[at], _UNDATED).iso, commit or None
                stamp, latest, samples = Stamp(*key, runs[key] or None), {}, set()
                runs[key] += 1
            latest[case], before = (seconds, block.line), seconds
            samples.update([sample] if is_once else [])
            for _, row in figures:
                row.stamp = stamp


def _check_alike(rows: _Repeats, name: str, source: Input) -> None:
    """Rows with one name are repeats only if a column says so, or their figures allow it."""
    dates: dict[str | None, _Repeats] = defaultdict(list)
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


def _by_process(rows: _Repeats, numbers: dict[str, int], name: str, source: Input) -> Iterator[Row]:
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
