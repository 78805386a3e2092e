"""Where the evidence is from: each file's own record, the stand-ins, and ACM's terms for them."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from citeark.model.base import NOT_INDEPENDENT
from citeark.model.evidence.evidence import Evidence
from citeark.model.evidence.measurement import Measurement
from citeark.model.listing import counted
from citeark.model.params import IMPLEMENTATION, show_params, show_value
from citeark.model.verdicts import ClaimVerdict
from citeark.reports.audit.model import Approach, ImplementationUsed, Run, Statement
from citeark.reports.audit.names import Names, Stated
from citeark.reports.terminal.runs import describe_cells

_APPROACHES = {
    "named": (
        "The implementation that the claim names",
        "Where that is the authors' artifact and another team ran it, ACM calls an agreeing "
        "result reproduced. citeark knows neither who wrote it nor who ran it.",
    ),
    "independent": (
        "An independent implementation of the algorithm",
        "Where another team used none of the authors' artifacts, ACM calls an agreeing result "
        "replicated. That it is independent is the finding's statement.",
    ),
    "stand_in": (
        "A stand-in",
        "The claim is about one program and another was measured. That answers for here alone.",
    ),
    "own": (
        "Reported numbers, or a model",
        "Nothing was measured, so neither term applies. It shows whether the words agree with "
        "those numbers.",
    ),
}


def _approach(entry: ClaimVerdict) -> str:
    if entry.origin in NOT_INDEPENDENT:
        return "own"
    if entry.has_reason("implementation_substituted"):
        return "stand_in"
    return "independent" if entry.independent else "named"


def approaches_of(entries: Sequence[ClaimVerdict], names: Names) -> list[Approach]:
    return [
        Approach(name=name, meaning=meaning, about=about)
        for key, (name, meaning) in _APPROACHES.items()
        if (about := names.refs(e for e in entries if e.pairs and _approach(e) == key))
    ]


def stand_ins_of(stated: Sequence[Stated], names: Names) -> list[Statement]:
    said = []
    for finding, claim, entry in stated:
        sides = ((claim.subject, entry.subject), (claim.baseline, entry.baseline))
        said += [
            (entry, f"{show_params(one.use)} in the place of {show_params(one.replaces)}")
            for one in finding.stand_ins
            if any(own and own != scored == one.applied_to(own) for own, scored in sides)
        ]
    return names.statements(said)


def runs_of(files: Iterable[Evidence]) -> list[Run]:
    """Measurements first, and of those the largest."""

    def rank(file: Evidence) -> tuple[bool, int, str]:
        return file.origin in NOT_INDEPENDENT, -len(file.by_cell()), file.address

    return [_run(file) for file in sorted(files, key=rank)]


def _run(file: Evidence) -> Run:
    environment = file.environment.model_dump(exclude={"device"})
    protocol = file.protocol.model_dump(exclude_defaults=True) if file.protocol else {}
    in_words = {key: protocol.pop(key, None) for key in ("order", "setup", "check")}
    timers = (", ".join(filter(None, [row.timer, row.cache])) for row in file.measurements)
    facts = {
        "Source": file.source,
        "Tool": file.tool,
        "Run": ", ".join(filter(None, [file.run, file.created])),
        "Commit": file.commit,
        "Cells": describe_cells(file.by_cell().values()),
        "Reduced": file.reduced,
        "Environment": _pairs(environment),
        "Protocol": _pairs(protocol),
        "Timer": "; ".join(filter(None, dict.fromkeys(timers))),
        "Order": in_words["order"],
        "Set-up": in_words["setup"],
    }
    if file.origin not in NOT_INDEPENDENT:
        controls = len({repr(row.params) for row in file.controls})
        facts |= {
            "Output check": in_words["check"] or "not recorded",
            "Control": f"{counted(controls, 'cell')} timed twice a round" if controls else "none",
            "Throttling": _throttling(file),
        }
    facts["Workload"] = ", ".join(filter(None, [file.workload, file.workload_digest]))
    return Run(
        path=file.address,
        device=file.environment.device,
        origin=file.origin,
        digest=file.digest,
        facts={name: text for name, text in facts.items() if text},
        implementations=[] if file.origin == "reported" else _implementations(file),
    )


def _pairs(values: dict[str, object]) -> str:
    return ", ".join(
        f"{name} {value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)}"
        for name, value in values.items()
    )


def _throttling(file: Evidence) -> str:
    states = file.device_states
    if not states:
        return "not recorded"
    causes = Counter(cause for state in states for cause in state.throttled)
    blocks = counted(len(states), "block")
    parts = [f"{cause} in {count} of {blocks}" for cause, count in sorted(causes.items())]
    parts = parts or [f"none seen in {blocks}"]
    if clocks := [clock for state in states for clock in state.clock_mhz or ()]:
        parts.append(f"clock {'–'.join(map(str, sorted({min(clocks), max(clocks)})))} MHz")
    for name, unit in (("power_w", "W"), ("temperature_c", "°C")):
        if seen := [value for state in states if (value := getattr(state, name)) is not None]:
            parts.append(f"up to {max(seen):g} {unit}")
    return "; ".join(parts)


def _implementations(file: Evidence) -> list[ImplementationUsed]:
    cells: dict[str, list[list[Measurement]]] = defaultdict(list)
    for rows in file.by_cell().values():
        if IMPLEMENTATION in rows[0].params:
            cells[show_value(rows[0].params[IMPLEMENTATION])].append(rows)
    used = []
    for name in sorted(cells.keys() | file.implementations.keys()):
        known, rows = file.implementations.get(name), [row for own in cells[name] for row in own]
        errors = (error for row in rows for error in (row.errors or {}).values())
        used.append(
            ImplementationUsed(
                name=name,
                identity=known.identity if known else None,
                version=known.version if known else None,
                kernels=known.kernels if known else [],
                cells=describe_cells(cells[name]),
                largest_error=max(errors, default=None),
                failures=_failures(rows),
            )
        )
    return used


def _failures(rows: Iterable[Measurement]) -> list[str]:
    """The first message of each status, since those of one status differ mostly in sizes."""
    first: dict[str, str] = {}
    for row in rows:
        if row.status != "ok" and row.message:
            first.setdefault(row.status.replace("_", " "), row.message)
    return [f"{status}: {message}" for status, message in first.items()]
