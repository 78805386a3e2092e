"""`run --plan`: the cells of a run, and its time as estimated from a few seconds of trial calls."""

import time
from collections.abc import Sequence
from dataclasses import dataclass

from citeark.measure.metadata import size_of
from citeark.measure.options import RunOptions
from citeark.measure.plan import Cell, implementations_wanted, make_plan
from citeark.measure.worker_pool import Rig
from citeark.measure.worker_process import Message
from citeark.measure.workload_spec import source_of
from citeark.model.finding.finding import Finding
from citeark.model.params import Params

TRIAL_SECONDS = 5.0
_GUARD_CALLS = 2
_CHECK_SECONDS = {True: 2e-3, False: 3e-4}
"""What a call costs besides itself, on a GPU and off."""


@dataclass(frozen=True)
class PlannedCell:
    params: Params
    skipped: str | None
    """Why it will not be timed."""
    seconds: float | None
    """Of one call, by trial or by scaling from a cell that was tried."""


@dataclass(frozen=True)
class RunPlan:
    device: str
    reduced: str | None
    processes: int
    rounds: int
    cells: list[PlannedCell]
    tried: int
    """The cells that had a trial call."""
    seconds: float


def estimate(findings: Sequence[Finding], options: RunOptions) -> RunPlan:
    began = time.monotonic()
    rig = Rig(source_of(findings), options, implementations_wanted(findings, options))
    trials: dict[int, list[float]] = {}
    failed: set[int] = set()

    def heard(message: Message) -> None:
        if "took" in message:
            trials.setdefault(message["took"], []).append(message["seconds"])
        elif "failed" in message:
            failed.add(message["failed"])

    try:
        workload = rig.describe()
        loading = time.monotonic() - began
        plan = make_plan(findings, workload, options)
        cells, deadline = plan.timed, time.monotonic() + TRIAL_SECONDS
        replies = rig.ask_about(cells, {"do": "work"}, deadline, heard)
        rig.ask_about(cells, {"do": "rehearse", "times": 2}, deadline, heard)
    finally:
        rig.close(at_once=True)
    work = {int(at): amount for reply in replies for at, amount in reply.items()}
    seconds = [
        0.0 if at in failed else _one_call(at, cells, trials, work) for at in range(len(cells))
    ]
    by_key = {cell.key: own for cell, own in zip(cells, seconds, strict=True)}
    controls = [by_key[b.cells[0].key] for b in plan.blocks if b.controlled and b.cells[0].is_timed]

    processes, rounds, _ = size_of(findings, options)
    calls = processes * (rounds + workload.warmups) + _GUARD_CALLS
    first_calls = sum(own[0] - own[-1] for own in trials.values())
    total = calls * sum(own + _CHECK_SECONDS[workload.on_gpu] for own in (*seconds, *controls))
    total += processes * (loading + max(first_calls, 0))
    return RunPlan(
        device=workload.environment["device"],
        reduced=workload.reduced,
        processes=processes,
        rounds=rounds,
        cells=[
            PlannedCell(cell.params, None, own) for cell, own in zip(cells, seconds, strict=True)
        ]
        + [
            PlannedCell(cell.params, cell.skipped[1], None) for cell in plan.skipped if cell.skipped
        ],
        tried=len(trials),
        seconds=min(total, options.budget or total),
    )


def _one_call(
    at: int, cells: Sequence[Cell], trials: dict[int, list[float]], work: dict[int, float | None]
) -> float:
    """A cell that was not tried is scaled by its work from the slowest like it that was."""
    if at in trials:
        return trials[at][-1]
    alike = [one for one in trials if cells[one].implementation == cells[at].implementation]
    if not trials:
        return TRIAL_SECONDS
    slowest = max(alike or trials, key=lambda one: trials[one][-1])
    own, theirs = work.get(at), work.get(slowest)
    return trials[slowest][-1] * (own / theirs if own and theirs else 1)
