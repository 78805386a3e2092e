"""The audit's tables and phrases as plain text, which HTML and Markdown both set."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from string import ascii_uppercase
from typing import NamedTuple

from citeark.model.listing import counted, cut, listed
from citeark.model.params import Params, show_params, show_value, varying
from citeark.model.verdicts import Amount, ClaimVerdict, End, Gap, Pair, ReadingResult
from citeark.reports.audit.cells import aligned, unlisted
from citeark.reports.audit.labels import BASES, MARKS, READINGS, for_scale, quantity_of
from citeark.reports.audit.model import Cell, ClaimAudit, FigureAudit, Result
from citeark.reports.summary.formatting import number, span, with_unit
from citeark.reports.terminal.figures import found_for
from citeark.reports.terminal.grid import GAPS, LEGEND, has_one_cell, mark_of

_BODIES_ABREAST = 3
_COLUMNS_ABREAST = 10


class Table(NamedTuple):
    """The first `keys` columns name the row. `groups` are headings over the others."""

    caption: str
    groups: list[tuple[str, int]]
    heads: list[str]
    keys: int
    rows: list[list[str]]

    @property
    def flat_heads(self) -> list[str]:
        """For a single row of headings, in which a group goes by its letter."""
        letters = [
            ascii_uppercase[at] for at, (_, size) in enumerate(self.groups) for _ in range(size)
        ]
        if len(self.groups) == 1:
            return self.heads
        rest = zip(letters, self.heads[self.keys :], strict=True)
        return [*self.heads[: self.keys], *(f"{letter} {head}" for letter, head in rest)]

    @property
    def key(self) -> str:
        if len(self.groups) == 1:
            [(name, _)] = self.groups
            return f"Columns: {name}." * (f"{name}:" not in self.caption)
        return " ".join(
            f"{ascii_uppercase[at]}: {name}." for at, (name, _) in enumerate(self.groups)
        )


class ReadingRow(NamedTuple):
    name: str
    outcome: str
    value: str


def readings_of(entry: ClaimVerdict) -> list[ReadingRow]:
    outcomes = {result.outcome for result in entry.readings.values()}
    if has_one_cell(entry) and len(outcomes) == 1:
        [pair] = entry.pairs
        name = (
            for_scale(READINGS[next(iter(entry.readings))], entry)
            if len(entry.readings) == 1
            else "all readings"
        )
        return [ReadingRow(name, outcomes.pop(), _estimate(pair))]
    rows = []
    for reading, result in entry.readings.items():
        name = for_scale(READINGS[reading], entry)
        rows.append(ReadingRow(name, result.outcome, _estimate(result)))
        for name, end in (("low end", result.low), ("high end", result.high)):
            rows += [ReadingRow(name, end.outcome, _estimate(end))] if end else []
    return rows


def _estimate(one: Pair | ReadingResult | End) -> str:
    if one.value is None or one.interval is None:
        return ""
    is_exact = one.interval[0] is not None and one.interval[0] == one.interval[1]
    return number(one.value) + f" [{span(one.interval)}]" * (not is_exact)


def facts_of(entry: ClaimVerdict) -> Iterator[tuple[str, str]]:
    """What is shown besides the readings. None of it changes an answer."""
    if (mean := entry.geomean) and not has_one_cell(entry):
        value = with_unit(number(mean.value), entry.unit)
        yield "Geometric mean", f"{value} over {mean.cells} of {mean.of} cells ({mean.label})"
    if region := entry.holds_where:
        cells = f"{region.cells} of {region.of} cells"
        yield "In band", f"{region.description} ({cells}), found after the fact"
    if entry.fragility and entry.assessment and entry.assessment.basis == "as_published":
        yield "Leeway", entry.fragility.message


def sides_of(entry: ClaimVerdict) -> str:
    sides = (side for side in (entry.subject, entry.baseline) if side is not None)
    return " against ".join(show_params(side) or "any cell" for side in sides)


def stand_ins_in(cell: Cell) -> str:
    used = (
        show_params({n: v for n, v in result.shown.subject.items() if cell.params.get(n) != v})
        for result in cell.results
        if result.stand_in and result.shown.pairs
    )
    names = [name or "for the baseline" for name in dict.fromkeys(used)]
    return f"stand-in: {listed(names)}" if names else ""


def _shared(cells: Sequence[Params]) -> list[str]:
    names = varying(cells)
    shared = {name: value for name, value in cells[0].items() if name not in names}
    return [f"At {show_params(shared)}."] if shared else []


def pair_tables(claim: ClaimAudit) -> list[Table]:
    results = [r for r in claim.results if r.shown.pairs or _has_failures(r)]
    starts = range(0, len(results), _BODIES_ABREAST)
    return [_pair_table(results[start : start + _BODIES_ABREAST]) for start in starts]


def _has_failures(result: Result) -> bool:
    gaps = (*(() if unlisted(result) else result.shown.missing), *result.shown.left_out)
    return any(gap.status in GAPS for gap in gaps)


def _pair_table(results: Sequence[Result]) -> Table:
    found = aligned(results)
    cells = [params for params, _ in found]
    names = varying(cells)
    columns = ["value", "interval", "subject"] + ["baseline"] * (
        results[0].shown.baseline is not None
    )
    rows = [
        [cut(params[name]) if name in params else "" for name in names]
        + [text for one in results for text in _pair(own.get(one.label))[: len(columns)]]
        for params, own in found
    ]
    scales = dict.fromkeys(quantity_of(one.shown) for one in results)
    fixed = [f"Values: {'; '.join(scales)}.", *_shared(cells)]
    fixed += [f"{marks}."] if (marks := _legend(results)) else []
    caption = " ".join([*fixed, *(_sampling(one) for one in results if one.shown.pairs)])
    groups = [(result.label, len(columns)) for result in results]
    return Table(caption, groups, names + columns * len(results), len(names), rows)


def _legend(results: Sequence[Result]) -> str:
    used = {mark_of(pair) for result in results for pair in result.shown.pairs}
    used |= {"·" for result in results if result.shown.missing or result.shown.left_out}
    return ", ".join(f"{sign} {meaning}" for sign, meaning in LEGEND.items() if sign in used)


def _pair(cell: Pair | Gap | None) -> list[str]:
    if cell is None:
        return [""] * 4
    if isinstance(cell, Gap):
        status = cell.status.replace("_", " ")
        if cell.side == "both":  # The status is the graver of two, and may be of either side.
            return [f"· {status}", "", "no value", "no value"]
        return ["·", "", *(status * (cell.side == side) for side in ("subject", "baseline"))]
    value = f"{mark_of(cell)} {number(cell.value)}".strip()
    return [value, span(cell.interval), *_amounts(cell.subject, cell.baseline)]


def _amounts(*sides: Amount | None) -> Iterator[str]:
    """Two times get one unit, so that they compare at a glance."""
    least = min((side.value for side in sides if side and side.unit == "ms"), default=0)
    factor, unit = (1e6, "ns") if least < 1e-3 else (1e3, "µs")
    for side in sides:
        if side and side.unit == "ms" and 0 < least < 0.01:
            yield with_unit(number(side.value * factor), unit)
        else:
            yield with_unit(number(side.value), side.unit) if side else ""


def _sampling(result: Result) -> str:
    entry = result.shown
    parts = list(dict.fromkeys(BASES.get(pair.basis, pair.basis) for pair in entry.pairs))
    repeats, processes = (
        min(getattr(p, key) for p in entry.pairs) for key in ("repeats", "processes")
    )
    if repeats > 1:
        more = "at least " * any(pair.repeats > repeats for pair in entry.pairs)
        parts.append(f"{more}{counted(repeats, 'sample')} in {counted(processes, 'process')}")
    if gaps := unlisted(result):
        parts.append(f"{gaps} more cells with no value, which the JSON lists")
    return f"{result.label}: {', '.join([*parts, *filter(None, [entry.timer])])}."


def figure_tables(figure: FigureAudit) -> list[Table]:
    """Each row of the figure as printed, then its verdicts, then what each body has."""
    cells = [cell.params for cell in figure.cells]
    names = [name for name in varying(cells) if name != figure.across]
    rows: dict[tuple[str, ...], dict[str, Cell]] = defaultdict(dict)
    for cell in figure.cells:
        key = tuple(show_value(cell.params[name]) for name in names)
        rows[key][show_value(cell.params[figure.across])] = cell
    columns = list(dict.fromkeys(column for row in rows.values() for column in row))
    caption = " ".join(_shared(cells) + [f"In {figure.unit}."] * bool(figure.unit))
    tables = []
    for start in range(0, len(columns), _COLUMNS_ABREAST):
        shown = columns[start : start + _COLUMNS_ABREAST]
        lines = [
            [*(key if at == 0 else [""] * len(key)), *line]
            for key, row in rows.items()
            for at, line in enumerate(_figure_lines([row.get(column) for column in shown]))
        ]
        groups = [(figure.across, len(shown))]
        tables.append(Table(caption, groups, [*names, "answer", *shown], len(names) + 1, lines))
    return tables


def _figure_lines(cells: Sequence[Cell | None]) -> Iterator[list[str]]:
    yield ["as published", *(f"{c.label} {MARKS[c.verdict]}" if c else "" for c in cells)]
    found = [{r.label: r for r in cell.results if r.shown.device} if cell else {} for cell in cells]
    for label in dict.fromkeys(label for own in found for label in own):
        results = [own.get(label) for own in found]
        stand_in = " (stand-in)" * any(one.stand_in for one in results if one)
        yield [f"here, {label}{stand_in}", *(_found(one) if one else "" for one in results)]


def _found(result: Result) -> str:
    return found_for(result.shown) + f" {MARKS[result.here]}" * bool(result.shown.assessment)
