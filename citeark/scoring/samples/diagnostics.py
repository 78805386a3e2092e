"""What a run shows about its own soundness: its A/A test, drift, order effects, other load."""

import math
import statistics
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from citeark.model.evidence.evidence import UNCHECKED, Evidence
from citeark.model.evidence.measurement import Measurement
from citeark.model.grouping import collected, grouped
from citeark.model.listing import list_params
from citeark.model.params import CellKey, cell_key, show_params
from citeark.model.verdicts import Note, NoteCode
from citeark.scoring.samples.arrays import Floats, mean_of, median_of
from citeark.scoring.samples.distributions import t_quantile

NOTICEABLE_BIAS = 0.01
NOTICEABLE_EFFECT = 0.02
_RISK = 0.01
_NOTICEABLE_SHARE = 0.5
_CLIP = math.log(2)
"""One outlier must not pass for an effect, or hide one."""

_FLAGS: dict[NoteCode, str] = {
    "launch_bound": "Launching a call costs about as much as the call at {}. On a GPU, --timer "
    "graph times it without that cost; else give a call more work.",
    "maybe_cached": "Only the first call took any time at {}. If its result is cached, the "
    "cache is what was timed.",
    "kernels_unseen": "The profiler saw no kernels at {}, so a fall-back would not have shown, "
    "and work on a side stream may not have.",
}

_RowKey = tuple[tuple[str, int | None], CellKey, str | None]
"""Run and process, cell, and timer."""
_Rows = dict[_RowKey, Measurement]


class _Effect(NamedTuple):
    """A mean of logarithms, and half of its interval."""

    centre: float
    half: float

    def exceeds(self, share: float) -> bool:
        return abs(self.centre) > max(self.half, share)

    def __str__(self) -> str:
        change = math.expm1(self.centre)
        return f"{abs(change):.1%} {'longer' if change > 0 else 'shorter'}"


def _effect(values: list[float], risk: float) -> _Effect:
    if len(values) < 2:
        return _Effect(sum(values), math.inf)
    centre = math.fsum(values) / len(values)
    variance = math.fsum([(value - centre) ** 2 for value in values]) / (len(values) - 1)
    return _Effect(centre, t_quantile(len(values) - 1, risk) * math.sqrt(variance / len(values)))


def _timed(parts: Iterable[tuple[Evidence, CellKey, list[Measurement]]]) -> _Rows:
    return {
        ((row.run or file.run or "", row.process), key, row.timer): row
        for file, key, rows in parts
        for row in rows
        if (row.slots or (row.rounds and file.controls))
        and row.status == "ok"
        and row.samples
        and min(row.samples) > 0
    }


def _logs(
    rows: Iterable[tuple[_RowKey, Measurement]], least: int
) -> Iterator[tuple[Sequence[_RowKey], Sequence[Measurement], Floats]]:
    """The rows with that many samples or more, an array for each number of them."""
    for size, alike in grouped(rows, lambda item: len(item[1].samples or ())).items():
        if size >= least:
            keys, own = zip(*alike, strict=True)
            yield keys, own, np.log([row.samples for row in own])


def _whole(rows: list[list[int] | None]) -> NDArray[Any]:
    """numpy would round numbers that are beyond 64 bits."""
    array = np.array(rows)
    return array if array.dtype.kind == "i" else np.array(rows, object)


class Diagnostics:
    def __init__(self, files: Sequence[Evidence]) -> None:
        self._files = files
        self._rows = _timed((f, *cell) for f in files for cell in f.by_cell().items())
        self._controls = _timed((f, cell_key(r.params), [r]) for f in files for r in f.controls)
        self._control_logs = _control_logs(self._rows, self._controls)
        self.control_error = abs(statistics.fmean(self._control_logs or [0.0]))
        """How far from 1 a cell timed against itself came out, as a logarithm."""

    @cached_property
    def notes(self) -> list[Note]:
        rows, controls = self._rows, self._controls
        effects = [*_control(self._control_logs), *_drift(rows), *_order(rows, controls)]
        return effects + _of_the_setting(self._files, rows)


def _of_the_setting(files: Sequence[Evidence], rows: _Rows) -> list[Note]:
    notes = []
    states = (state for file in files for state in file.device_states)
    if others := max((state.other_processes for state in states), default=0):
        message = f"Up to {others} other processes held the GPU during the run, and may have "
        message += "slowed it. Measure on an idle one."
        notes.append(Note(code="shared_device", message=message))
    waits = (statistics.median(row.waited) for row in rows.values() if row.waited)
    if (waited := max(waits, default=0)) > NOTICEABLE_EFFECT:
        message = f"Calls spent up to {waited:.0%} of their time waiting for a core. Intervals "
        message += "also cover the values without that. Measure on an idle machine."
        notes.append(Note(code="shared_device", message=message))
    protocols = [file.protocol for file in files if file.protocol]
    if any(protocol.check == UNCHECKED for protocol in protocols):
        message = "The workload has no reference, so its outputs were not checked."
        notes.append(Note(code="unchecked_output", message=message))
    if any(protocol.share_of_risk <= _NOTICEABLE_SHARE for protocol in protocols):
        looks = max(protocol.looks or 1 for protocol in protocols)
        message = f"The run could have stopped at {looks} points, so its intervals are wider."
        notes.append(Note(code="sequential", message=message))
    return notes


def flag_notes(rows: Iterable[Measurement]) -> Iterator[Note]:
    flagged = [row for row in rows if row.flags]
    for flag, message in _FLAGS.items():
        cells = {cell_key(row.params): row.params for row in flagged if flag in (row.flags or ())}
        if cells:
            where = list_params([cells[key] for key in sorted(cells)])
            yield Note(code=flag, message=message.format(where))


def _control_logs(rows: _Rows, controls: _Rows) -> list[float]:
    """The log ratio of a cell to itself in each process, or in each round of a single process."""
    by_process: dict[object, list[float]] = defaultdict(list)
    for key, control in controls.items():
        first, second = _by_round(rows[key]) if key in rows else {}, _by_round(control)
        if shared := first.keys() & second.keys():
            by_process[key[0]] += [second[index] - first[index] for index in shared]
    if len(by_process) == 1:
        return next(iter(by_process.values()))
    return [statistics.median(logs) for logs in by_process.values()]


def _by_round(row: Measurement) -> dict[int, float]:
    return dict(zip(row.rounds or (), map(math.log, row.samples or ()), strict=True))


def _control(values: list[float]) -> Iterator[Note]:
    """The same cell against itself must give 1."""
    if not values:
        return
    usual = _effect(values, 0.05)
    low, high = (math.exp(min(usual.centre + sign * usual.half, 700)) for sign in (-1, 1))
    interval = f" [{low:.3f}–{high:.3f}]" if len(values) > 1 else ""
    message = (
        "A/A test: a configuration timed against itself gives "
        f"{math.exp(usual.centre):.3f}{interval}."
    )
    if _effect(values, _RISK).exceeds(NOTICEABLE_BIAS):
        message += " No interval is narrower than that error."
        yield Note(code="control_off", message=message)
    else:
        yield Note(code="control", message=message)


def _drift(rows: _Rows) -> Iterator[Note]:
    steps: list[tuple[object, float]] = []
    for keys, alike, logs in _logs(rows.items(), least=2):
        logs = np.take_along_axis(logs, np.argsort(_whole([row.rounds for row in alike])), 1)
        half = logs.shape[1] // 2
        late_less_early = (median_of(logs[:, -half:]) - median_of(logs[:, :half])).tolist()
        steps += zip((key[0] for key in keys), late_less_early, strict=True)
    groups = list(collected(steps).values())
    values = list(map(statistics.fmean, groups)) if len(groups) > 2 else [step for _, step in steps]
    drift = _effect(values, _RISK)
    if drift.exceeds(NOTICEABLE_EFFECT):
        yield Note(
            code="drift",
            message=f"Drift: calls took {drift} in a process's late rounds than in its early "
            "ones. Ratios within a round cancel that; absolute values do not.",
        )


def _order(rows: _Rows, controls: _Rows) -> Iterator[Note]:
    """Compares the calls that open a round, and those that follow each cell, with the rest."""
    slotted = [item for item in (*rows.items(), *controls.items()) if item[1].slots]
    params = {key[1]: row.params for key, row in reversed(slotted) if len(row.slots or ()) > 2}
    name_of = {cell: show_params(own) for cell, own in params.items()}
    names = {name: number for number, name in enumerate(sorted(set(name_of.values())))}
    blocks: dict[object, int] = {}
    parts = []
    for keys, alike, logs in _logs(slotted, least=3):
        residuals = np.clip(logs - median_of(logs)[:, None], -_CLIP, _CLIP)
        of_rows = [
            (blocks.setdefault((process, row.block), len(blocks)), names[name_of[cell]])
            for (process, cell, _), row in zip(keys, alike, strict=True)
        ]
        block, name = np.repeat(of_rows, logs.shape[1], axis=0).T
        rounds, slots = _whole([r.rounds for r in alike]), _whole([r.slots for r in alike])
        centred = residuals - mean_of(residuals)[:, None]
        parts.append((block, rounds.ravel(), slots.ravel(), name, centred.ravel()))
    if not parts:
        return
    calls = list(map(np.concatenate, zip(*parts, strict=True)))
    in_time = np.lexsort(calls[::-1])
    block, _, slots, name, values = (column[in_time] for column in calls)
    follows = block[1:] == block[:-1]
    after = collected(zip(name[:-1][follows].tolist(), values[1:][follows].tolist(), strict=True))
    groups = {"first in their round": first} if (first := values[slots == 0].tolist()) else {}
    groups |= {f"right after ({text})": after[at] for text, at in names.items() if at in after}
    large = (w for w, own in groups.items() if abs(statistics.fmean(own)) > NOTICEABLE_EFFECT)
    effects = {when: _effect(groups[when], _RISK / len(groups)) for when in large}
    found = {when: effect for when, effect in effects.items() if effect.exceeds(NOTICEABLE_EFFECT)}
    if found:
        when = max(found, key=lambda when: abs(found[when].centre))
        yield Note(
            code="order_effect",
            message=f"Order matters: calls {when} took {found[when]} than usual. The random "
            "order spreads that over all configurations.",
        )
