"""Makes arms of the rows of cells. The samples of all cells are converted and ordered together."""

import math
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from citeark.model.base import NOT_INDEPENDENT, Origin
from citeark.model.devices_and_peaks import canonical_dtype
from citeark.model.evidence.measurement import ASSUMED_WORK, Measurement, Process
from citeark.parsing.lexicon.metrics import is_accuracy_like
from citeark.scoring.samples.arm import SPOILING, Arm
from citeark.scoring.samples.arrays import Floats, order_statistics
from citeark.scoring.samples.dataset import Cell
from citeark.scoring.samples.summary_statistics import bounds_of, is_blurred, summary_statistics_of
from citeark.units import CALLGRIND, COUNT, Unit, is_count, parse_unit


@dataclass(slots=True)
class _Rows:
    """Those of one arm, a row for each process."""

    cell: Cell
    processes: list[Process]
    rows: list[Measurement]
    counts: list[int]
    samples: list[float]
    """In the unit of the first row."""
    rounds: list[int]
    is_plain: bool
    """No row says more of its samples than their values and rounds."""


def read_arms(
    cells: Mapping[int, Cell], metric: str, timer: str, origin: Origin, of_means: bool = False
) -> Iterator[tuple[int, Arm]]:
    """Each with the number of its cell, in no order. A cell with no usable samples has none."""
    alike: dict[tuple[str | None, int], dict[int, _Rows]] = defaultdict(dict)
    for number, cell in cells.items():
        if found := _rows_of(cell, (metric, timer), of_means):
            alike[found.rows[0].unit, len(found.samples)][number] = found
    for (label, _), group in alike.items():
        yield from zip(group, _arms(group.values(), metric, label or "", origin), strict=True)


def _rows_of(cell: Cell, kind: tuple[str, str], of_means: bool) -> _Rows | None:
    """A run in which the cell crashed, hung or lacked memory is left out whole, since the
    processes that got through are the lucky ones."""
    by_process = cell.rows.get(kind, {})
    processes = sorted(by_process)
    if cell.failures:
        spoiled = {process[0] for process, row in cell.failures if row.status in SPOILING}
        processes = [process for process in processes if process[0] not in spoiled]
    if not processes:
        return None
    rows = list(map(by_process.__getitem__, processes))
    if of_means:
        rows = list(map(_by_its_mean, rows))
    found, label = _Rows(cell, processes, rows, [], [], [], True), rows[0].unit
    for row in rows:
        samples = [row.summary.centre] if row.summary else row.samples or []
        if row.unit != label:
            own, unit = parse_unit(row.unit or ""), parse_unit(label or "")
            if not own.converts_to(unit):
                return None
            samples = [sample * own.scale / unit.scale for sample in samples]
        if row.rounds:
            if (order := sorted(row.rounds)) != row.rounds:
                samples = [sample for _, sample in sorted(zip(row.rounds, samples, strict=True))]
            found.rounds += order
        if row.summary or row.averaged or row.rounding or row.flags or row.waited:
            found.is_plain = False
        found.samples += samples
        found.counts.append(len(samples))
    return found


def _arms(group: Collection[_Rows], metric: str, label: str, origin: Origin) -> Iterator[Arm]:
    """Of rows with one unit and as many samples."""
    unit = parse_unit(label)
    array = np.array([one.samples for one in group], float) * unit.scale
    if unit.per_second:
        with np.errstate(over="ignore"):
            array = np.divide(1, array, out=np.full_like(array, math.inf), where=array != 0)
    is_timing, tallies = unit.is_timing, _tallies(metric, label, array)
    for one, values, order, tally in zip(
        group, array, order_statistics(array), tallies, strict=True
    ):
        cell, rows, first = one.cell, one.rows, one.rows[0]
        work_unit = parse_unit(first.work_unit) if first.work_unit else None
        dtype = first.dtype or cell.params.get("dtype") or cell.params.get("precision")
        is_simulated = first.timer == CALLGRIND
        arm = Arm(
            tuple(one.processes),
            tuple(one.counts),
            values,
            one.rounds if len(one.rounds) == len(one.samples) else None,
            unit,
            label,
            _work(rows, unit, work_unit),
            work_unit,
            canonical_dtype(dtype) if dtype else None,
            (tally and not is_simulated) or cell.exact or origin in NOT_INDEPENDENT,
            per_work=unit.per_second,
            is_warm="warm" in (first.cache or ""),
            once_a_process=is_simulated or (not (one.rounds or is_timing) and _has_rounds(cell)),
            order=order,
        )
        if not one.is_plain:
            _add_what_rows_state(arm, rows)
        if cell.slack:
            arm.bounds = arm.middle - cell.slack, arm.middle + cell.slack
        elif origin == "reported" and cell.slack is None:
            arm.bounds = bounds_of(rows, by_digits=True)
        elif not one.is_plain and any(map(is_blurred, rows)):
            arm.bounds = bounds_of(rows, by_digits=False)
        yield arm


def _add_what_rows_state(arm: Arm, rows: list[Measurement]) -> None:
    for process, row in zip(arm.processes, rows, strict=True):
        if row.summary and (stated := summary_statistics_of(row.summary, arm.per_work)):
            arm.stated[process] = stated
            arm.exact = arm.exact and not stated.error
        if row.summary or row.averaged:
            arm.single_calls = False
            arm.unstated |= _unstated(row)
        if row.rounds and row.waited:
            arm.waited |= {(process, r): s for r, s in zip(row.rounds, row.waited, strict=True)}
    arm.assumed_work = ASSUMED_WORK in (rows[0].flags or ())


def _tallies(metric: str, label: str, array: Floats) -> list[bool]:
    """For each row: it is of bytes, or of whole numbers of things. A score that happens to be
    whole is not."""
    unit = parse_unit(label)
    things = is_count(unit) and (unit.known or label.endswith("s")) and not is_accuracy_like(metric)
    if unit.is_size or not things:
        return [unit.is_size] * len(array)
    return [all(map(float.is_integer, row)) for row in array.tolist()]


def _has_rounds(cell: Cell) -> bool:
    return any(row.rounds for rows in cell.rows.values() for row in rows.values())


def _by_its_mean(row: Measurement) -> Measurement:
    if not row.summary or row.summary.mean is None:
        return row
    summary = row.summary.model_copy(update=dict.fromkeys(("median", "q1", "q3")))
    return replace(row, summary=summary)


def _unstated(row: Measurement) -> set[str]:
    if row.summary:
        return {name for name in ("mean", "median") if getattr(row.summary, name) is None}
    return {"median"} if len(row.samples or ()) == 1 else set()


def _work(rows: Sequence[Measurement], unit: Unit, work_unit: Unit | None) -> list[float] | None:
    if rows[0].work is None:
        return None
    if unit.per_second and work_unit and not replace(work_unit, per_second=True).converts_to(unit):
        return None
    work = [row.work * parse_unit(row.work_unit or COUNT).scale for row in rows if row.work]
    return work if len(work) == len(rows) else None
