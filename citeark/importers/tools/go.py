"""The text that `go test -bench` prints. A repeated line is one more sample."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from citeark.importers.common.dates import iso_date
from citeark.importers.common.headers import metric_and_unit
from citeark.importers.common.name_patterns import params_in, value_of
from citeark.importers.common.records import (
    Benchmark,
    Input,
    Results,
    Row,
    Stamp,
    ended_early,
    failed,
)
from citeark.importers.tools.go_log import Log, Process, Settings
from citeark.model.evidence.measurement import ENDED_AT_ONCE, TRUNCATED
from citeark.units import half_digit

_PROCS = re.compile(r"(.+)-([2-9]|[1-9][0-9]{1,2}|10[0-2][0-9])")
_COMMA = re.compile(r",_*(?=[^\W\d][\w.-]*=)")
_KNOWN = {
    "ns/op": ("time", "ns"),
    "sec/op": ("time", "s"),
    "MB/s": ("throughput", "MB/s"),
    "B/op": ("memory", "B"),
    "allocs/op": ("allocations", "allocs"),
}
_NO_PARAMETERS = {"cpu", "date", "time", "host", "hostname", "user", "warning", "error", "info"}
_NO_PARAMETERS |= {"debug", "go", "make", "runstamp", "commit-time"}


class _Name(NamedTuple):
    bare: str
    procs: int

    def __str__(self) -> str:
        return self.bare if self.procs == 1 else f"{self.bare}-{self.procs}"


class _Case(NamedTuple):
    name: _Name
    settings: Settings
    """Those that tell cases apart."""
    cpu: str


_Outcomes = dict[tuple[_Case, Stamp], list[dict[str, str]] | Row]
"""The values of each of a case's lines, or else its failure."""


def read(text: str, source: Input) -> Results:
    log = Log(text)
    source.warn("some results are cut off or garbled, and are left out", log.unread)
    processes = log.processes
    marks = {(one.name, one.settings) for process in processes for one in process.results}
    every = [dict(one) for one in {own for _, own in marks} or {p.settings for p in processes}]
    values = {key: {one.get(key) for one in every} for key in set().union(*every)}
    # A setting under which one name recurs tells cases apart. Any other may be a line of a log.
    uses = Counter((name, key) for name, key, _ in {(n, *item) for n, own in marks for item in own})
    keys = {key for (_, key), count in uses.items() if count > 1 and None not in values[key]}
    keys = keys - _NO_PARAMETERS | {"pkg"}
    names: dict[str | None, set[str]] = defaultdict(set)
    for process in processes:
        names[process.package].update(one.name for one in process.results)
    split = {package: _split(own) for package, own in names.items()}
    outcomes = [_outcomes(one, split[one.package], keys) for one in processes]
    if not any(outcomes) and (abort := next((p.abort for p in processes if p.abort), None)):
        raise source.fault(f"go test ended before any benchmark ({abort[:200]}); run it again")

    repeated = sum(map(len, outcomes)) > len({case for own in outcomes for case, _ in own})
    cases: dict[_Case, list[Row]] = defaultdict(list)
    for invocation, numbers in enumerate(_invocations(processes, outcomes)):
        abort = next(filter(None, (processes[at].abort for at in numbers)), None)
        started = next(filter(None, (processes[at].started for at in numbers)), None)
        for at in numbers:
            for (case, stamp), outcome in outcomes[at].items():
                if abort and not source.options.ignore_failure:
                    outcome = ended_early(abort)
                for row in [outcome] if isinstance(outcome, Row) else _rows(outcome, source):
                    row.process, row.build = at if repeated else None, processes[at].build
                    row.stamp = Stamp(stamp.created or iso_date(started), stamp.commit, invocation)
                    cases[case].append(row)
    hosts = {case.cpu for case in cases}
    fixed = {key: str(own.pop()) for key, own in values.items() if len(own) == 1}
    benchmarks = [_benchmark(case, rows, len(hosts) > 1) for case, rows in cases.items()]
    environment = {key: fixed.get(key) for key in ("goos", "goarch", "cpu")}
    return Results("go test", benchmarks, fixed.get("cpu"), environment)


def _split(names: set[str]) -> dict[str, _Name]:
    """A last -8 is GOMAXPROCS. Where that is 1 it is absent, and size-64 is a whole name."""
    found = {name: match for name in names if (match := _PROCS.fullmatch(name))}
    # A function's own name can hold no hyphen.
    proven = {one[2] for name, one in found.items() if "/" not in name or one[1] in names}
    stems = {one[1] for one in found.values()}
    if len(found) < len(names) or not stems.isdisjoint(names):
        found = {n: one for n, one in found.items() if one[2] in proven and n not in stems}
    split = {name: _Name(match[1], int(match[2])) for name, match in found.items()}
    return {name: split.get(name, _Name(name, 1)) for name in names}


def _key(name: _Name, settings: Settings, keys: set[str]) -> tuple[_Case, Stamp]:
    stated = dict(settings)
    case = _Case(name, tuple(item for item in settings if item[0] in keys), stated.get("cpu", ""))
    return case, Stamp(iso_date(stated.get("date") or stated.get("runstamp")), stated.get("commit"))


def _parents(name: str) -> Iterator[str]:
    return (name[: slash.start()] for slash in re.finditer("/", name[:2000]))


def _outcomes(process: Process, split: dict[str, _Name], keys: set[str]) -> _Outcomes:
    lines: dict[tuple[_Case, Stamp], list[dict[str, str]]] = defaultdict(list)
    for one in process.results:
        lines[_key(split[one.name], one.settings, keys)] += [one.figures] if one.figures else []
    names = {case.name for case, _ in lines}
    known = {text for name in names for text in (str(name), name.bare)}
    parents = {up for text in known | {o.name for o in process.outcomes} for up in _parents(text)}
    # A FAIL is printed again for each parent, which may also have failed by itself.
    blamed = {up for one in process.outcomes if one.word == "FAIL" for up in _parents(one.name)}
    procs = sorted({name.procs for name in names})
    said: dict[str, str] = {}
    for outcome in process.outcomes:
        if outcome.name in parents:
            if outcome.word == "FAIL" and (outcome.has_message or outcome.name not in blamed):
                said[outcome.name] = outcome.word
            continue
        said[outcome.name] = "FAIL" if said.get(outcome.name) == "FAIL" else outcome.word
        for name in [] if outcome.name in known else _unmeasured(outcome.name, procs):
            lines.setdefault(_key(name, process.settings, keys), [])
    outcomes: _Outcomes = {}
    for key, figures in lines.items():
        name = key[0].name
        own = [text for text in (str(name), name.bare, *_parents(name.bare)) if text in said]
        if culprit := next((text for text in own if said[text] == "FAIL"), None):
            outcomes[key] = row = failed("crashed", f"go test says FAIL of {culprit}")
            row.flags = None if figures else [ENDED_AT_ONCE]
        elif own or not figures:
            message = "go test says SKIP" if own else "its line has no figures"
            outcomes[key] = failed("not_run", message)
        else:
            outcomes[key] = figures
    return outcomes


def _unmeasured(name: str, procs: list[int]) -> list[_Name]:
    """A benchmark that ends on its first trial is named without the -8 that it would have had."""
    found = _PROCS.fullmatch(name)
    if found and (int(found[2]) in procs or not procs):
        return [_Name(found[1], int(found[2]))]
    return [_Name(name, count) for count in procs or [1]]


def _invocations(processes: list[Process], outcomes: list[_Outcomes]) -> Iterator[list[int]]:
    """The processes of each `go test`. The next begins where a case or a broken package recurs."""
    numbers: list[int] = []
    seen: set[object] = set()
    stamps: set[Stamp] = set()
    for at, (process, own) in enumerate(zip(processes, outcomes, strict=True)):
        cases, stated = {case for case, _ in own}, {stamp for _, stamp in own}
        is_later = stamps and stated and stamps.isdisjoint(stated)
        if own and (is_later or process.package in seen or not seen.isdisjoint(cases)):
            yield numbers
            numbers, seen, stamps = [], set(), set()
        numbers.append(at)
        seen |= cases | ({process.package} if process.abort and process.package else set())
        stamps |= stated
    yield numbers


def _benchmark(case: _Case, rows: list[Row], has_devices: bool) -> Benchmark:
    function, *levels = case.name.bare.split("/")
    parts = []
    for level in levels:
        parts += [level] if re.search(r"[(\[{]", level) else _COMMA.split(level)
    params = {key: value_of(value) for key, value in case.settings}
    in_name = params_in(parts, "=") | {"procs": case.name.procs}
    device = case.cpu if has_devices else None
    return Benchmark(str(case.name), function, rows, params, in_name, [case.name.bare], device)


def _rows(lines: list[dict[str, str]], source: Input) -> list[Row]:
    texts: dict[str, list[str]] = defaultdict(list)
    for figures in lines:
        for label, text in figures.items():
            texts[label].append(text)
    rows: list[Row] = []
    for label, own in sorted(texts.items(), key=lambda item: item[0] != "ns/op"):
        samples = list(map(float, own))
        if label == "MB/s" and not all(samples):
            continue  # Too slow for two decimals; ns/op has the figure.
        given = source.options.unit_of(label)
        metric, unit = _KNOWN.get(label) or metric_and_unit(label, given) or (label, label)
        metric = label if any(row.metric == metric for row in rows) else metric
        row = Row(metric, unit, samples, averaged=True, rounding=max(map(half_digit, own)))
        if label == "allocs/op" and _hides_a_fraction(samples, texts.get("B/op", [])):
            row.flags = [TRUNCATED]
        rows.append(row)
    return rows


def _hides_a_fraction(allocations: list[float], sizes: list[str]) -> bool:
    """Go divides whole numbers. Bytes with no allocation, or a count that varies, show a rest."""
    return len(set(allocations)) > 1 or (not any(allocations) and any(map(float, sizes)))
