"""The columns of a table that make up one value."""

import re
from collections import Counter
from dataclasses import dataclass, field

from citeark.importers.common.headers import family_of
from citeark.importers.common.name_patterns import value_of
from citeark.importers.common.numbers import written
from citeark.importers.common.records import Input
from citeark.importers.table.columns import SPREADS, Column
from citeark.model.params import IMPLEMENTATION, Params
from citeark.parsing.lexicon import metrics

FAMILIES = (metrics.TIME, metrics.THROUGHPUT, metrics.MEMORY)
_OVERRUN = 1.05
"""A timed loop stops a little after its time is up."""
_TIMINGS = (metrics.TIME, metrics.THROUGHPUT)
_PREPARATIONS = re.compile(
    r"setup|init|load|build|compil(e|ation)|warm ?up|teardown", re.IGNORECASE
)
_PHASES = re.compile(rf"total|abs|train(ing)?|infer(ence)?|{_PREPARATIONS.pattern}", re.IGNORECASE)
"""In a header these say what was timed, and name no implementation."""
_CLOCKS = re.compile(
    r"\b(?:(cpu(?:time)?|^(?:process|thread)(?= time))|(user|usr|utime)|sys(?:tem)?|stime)\b"
)
_WALL = re.compile(r"wall|real|elapsed")
_SPREADS = re.compile(r"var(iance)?|jitter|mad|range|spread")
_HELD = re.compile(
    r"\b(peak|max|heap|alloc\w*|used|usage|resident|reserved|gpu|cpu|total|[rp]ss)\b"
)
"""With a unit of size, these mean memory. A file or a transfer is something else."""


@dataclass
class ValueSeries:
    main: Column
    stated: dict[str, Column] = field(default_factory=dict)
    """The columns of its statistics, the main one among them."""
    params: Params = field(default_factory=dict)
    prefix: str = ""
    """What sets its metric apart from another series' of the same kind, as in compile_time."""


def series_of(columns: list[Column], source: Input) -> list[ValueSeries]:
    found: list[ValueSeries] = []
    for column in columns:
        if column.is_value:
            twin = _owner(column, [s for s in found if s.stated and column.role not in s.stated])
            if column.role == "value" or twin is None or not _same_kind(twin.main, column):
                found.append(twin := ValueSeries(column))
            if column.role != "value":
                twin.stated[column.role] = column
    for column in columns:
        if column.role in SPREADS:
            before = [series for series in found if series.main.index < column.index]
            owner = _owner(column, found) or (before or found)[-1 if before else 0]
            owner.stated.setdefault("mean" if not owner.stated else owner.main.role, owner.main)
            owner.stated.pop("value", None)
            owner.stated.setdefault(column.role, column)
    named = [series for series in found if _states_unit(series.main, columns, source)]
    if unit := source.options.unit:
        named = [series for series in found if series in named or _could_be_in(unit, series.main)]
    bare = [series.main.header for series in found if series not in named]
    # What is left must not pass for the time, if that is in a column with no unit.
    is_main = any(h.may_be_rate or (h.metric in _TIMINGS and not h.rest) for h in bare)
    has_main = any(_is_timing(series) and not series.main.header.rest for series in named)
    is_clear = has_main or not any(header.may_be_rate for header in bare)
    if named and is_clear and not any(series.main.is_given for series in found):
        texts = (header.text for header in bare)
        source.warn("columns with no unit are left out; keep one with --unit NAME=UNIT", texts)
        found = named
    is_wide = _tell_apart(found, columns)
    for series in found:
        if not is_wide and not series.main.is_given:
            series.prefix = series.prefix or _aside(series, found, is_main)
    return found


def _is_timing(series: ValueSeries) -> bool:
    return (family_of(series.main.unit or "") or series.main.header.metric) in _TIMINGS


def _is_length_of_test(column: Column, others: list[Column]) -> bool:
    """How long a load was kept up: beside a latency, or the same for every rate."""
    if column.header.rest or not re.search("duration|elapsed|total", column.words):
        return False
    numbers = (column.numbers or {}).values()
    is_fixed = bool(numbers) and max(numbers) < _OVERRUN * min(numbers)
    return any(
        "latency" in other.words or (is_fixed and family_of(other.unit or "") == metrics.THROUGHPUT)
        for other in others
    )


def _aside(series: ValueSeries, every: list[ValueSeries], has_bare_time: bool) -> str:
    """The name of a value that is not the time or the memory that a claim means by default."""
    main = series.main
    if family_of(main.unit or "") == metrics.MEMORY:
        is_aside = not main.header.metric and not _HELD.search(main.rest_words)
    else:
        others = [item.main for item in every if item is not series and _is_timing(item)]
        if _is_length_of_test(main, others):
            return "test"
        is_aside = bool(_SPREADS.fullmatch(main.rest_words)) or (
            bool(others or has_bare_time) and bool(_PREPARATIONS.search(main.rest_words))
        )
    return main.rest_words.replace(" ", "_") if is_aside else ""


def _could_be_in(unit: str, column: Column) -> bool:
    """--unit ms is not meant for a column that is called throughput or accuracy."""
    family, stated = family_of(unit), column.header.metric
    if stated in FAMILIES:
        return family in (stated, None)
    return not (family and _is_score(column))


def _same_kind(first: Column, second: Column) -> bool:
    kinds = {c.header.unit and family_of(c.header.unit) for c in (first, second)} - {None}
    return len(kinds) < 2 and len({first.header.metric, second.header.metric} - {None}) < 2


def _owner(column: Column, among: list[ValueSeries]) -> ValueSeries | None:
    header = column.header
    alike = [
        series
        for series in among
        if (series.main.header.rest.lower(), series.main.header.which_pass)
        == (header.rest.lower(), header.which_pass)
        and _same_kind(series.main, column)
        and series.main.header.statistic != "tail"
    ]
    before = [series for series in alike if series.main.index < column.index]
    return before[-1] if before else next(iter(alike), None)


def _states_unit(column: Column, columns: list[Column], source: Input) -> bool:
    in_cells = any(number.unit for text in column.texts if (number := written(text)))
    given = source.options.unit_of(column.header.text)
    return bool(column.header.unit or given or in_cells or any(c.role == "unit" for c in columns))


def _clock_of(column: Column) -> re.Match[str] | None:
    """In cpu_naive_ms the word is part of a name."""
    found = _CLOCKS.search(column.words)
    if found and (column.rest_words.endswith(found[0]) or f"{found[0]} time" in column.words):
        return found
    return None


def _clocks(found: list[ValueSeries], has_arms: bool) -> None:
    """CPU, user and system time are not the time. But beside gpu_ms, cpu_ms names an arm."""
    times = [series for series in found if family_of(series.main.unit or "s") == metrics.TIME]
    clocks = [(time, _clock_of(time.main)) for time in times]
    unnamed = (series.main for series, clock in clocks if not clock)
    rivals = {column.rest_words for column in unnamed if not _WALL.search(column.words)}
    rivals = {name for name in rivals if name and not _PHASES.fullmatch(name)}
    for series, clock in clocks:
        if not clock or series.main.is_given:
            continue
        rest = " ".join(word for word in series.main.rest_words.split() if word != clock[0])
        if has_arms or not rivals or rest in rivals:
            series.prefix = "cpu" if clock[1] else "user" if clock[2] else "system"
            spelt = re.compile(rf"(?i)[ _-]*{clock[0]}[ _-]*")
            series.main.rename(spelt.sub(" ", series.main.header.rest, count=1).strip(" ()"))


def _tell_apart(found: list[ValueSeries], columns: list[Column]) -> bool:
    """In a wide table each header names an implementation; in a long one, a kind of value."""

    def kind(series: ValueSeries) -> object:
        header = series.main.header
        family = family_of(header.unit) if header.unit else header.metric
        return family, series.prefix, header.which_pass, header.statistic == "tail" and header.text

    labels = [c for c in columns if c.role in ("impl", "name", "case", "param")]
    has_arms = any(c.names_arms for c in labels)
    has_names = has_arms or any(c.role in ("name", "case") for c in labels)
    _clocks(found, has_arms)
    counts = Counter(map(kind, found))
    crowded = [series for series in found if counts[kind(series)] > 1]
    unsaid = all(not series.main.header.unit and not series.main.header.metric for series in found)
    is_wide = all(series.main.header.rest for series in crowded or found) and (
        not has_names or (bool(crowded) and (not has_arms or unsaid))
    )
    is_wide = is_wide and not any(
        _is_score(series.main) or _PHASES.fullmatch(series.main.header.rest)
        for series in crowded or found
    )
    for series in found:
        header = series.main.header
        if header.which_pass:
            series.params["pass"] = header.which_pass
        if header.is_repeat:
            continue
        if header.is_number:
            series.params["column"] = value_of(header.text)
        elif is_wide and header.rest:
            series.params["column" if has_arms else IMPLEMENTATION] = header.rest
        elif counts[kind(series)] > 1:
            series.prefix = "_".join([*header.rest.lower().split(), series.prefix]).strip("_")
    return is_wide


def _is_score(column: Column) -> bool:
    return metrics.is_accuracy_like(column.words) and not column.header.metric
