"""Turns what workers measured into rows of evidence."""

from collections.abc import Iterator

from pydantic import ValidationError

from citeark.measure.plan import Cell
from citeark.measure.redact import scrubbed
from citeark.measure.task import Result
from citeark.measure.workload_spec import Description
from citeark.model.evidence.measurement import Measurement, Status
from citeark.model.params import CellKey
from citeark.parsing.lexicon import metrics


def failure_row(
    cell: Cell, status: Status, message: str, process: int | None = None
) -> Measurement:
    return Measurement(
        params=cell.params,
        metric=metrics.TIME,
        status=status,
        message=scrubbed(message) or None,
        process=process,
    )


def _digits(value: float, digits: int) -> float:
    return float(f"{value:.{digits}g}")


def _timed_row(result: Result, at: int, workload: Description) -> Measurement:
    task = result.task
    cell = task.cells[at]
    if at in result.failures:
        return failure_row(cell, *result.failures[at], task.process)
    report, samples = result.reports[at], result.samples[at]
    own_clock = report["timer"] == "self_reported"
    try:
        return Measurement(
            params=cell.params,
            metric=report["metric"],
            unit=report["unit"] if own_clock else "ms",
            samples=samples if own_clock else [_digits(sample * 1e3, 7) for sample in samples],
            process=task.process,
            rounds=list(task.rounds),
            block=task.block.number,
            slots=result.slots[at],
            work=report["work"],
            work_unit=workload.work_unit,
            dtype=workload.dtype,
            timer=report["timer"],
            cache=report["cache"],
            errors={place: _digits(error, 3) for place, error in report["errors"].items()} or None,
            flags=report["flags"] or None,
            rounding=report["rounding"],
        )
    except ValidationError as error:
        return _invalid(cell, error, task.process)


def _invalid(cell: Cell, error: ValidationError, process: int) -> Measurement:
    first = error.errors()[0]
    fault = " ".join([*map(str, first["loc"]), first["msg"].removeprefix("Value error, ")])
    return failure_row(cell, "crashed", f"Its measurement is not valid: {fault}", process)


def rows_of(result: Result, workload: Description) -> tuple[list[Measurement], list[Measurement]]:
    """The measurements, and the control."""
    task = result.task
    timed: dict[CellKey, Measurement] = {}
    others: list[Measurement] = []
    controls = []
    for at, cell in enumerate(task.cells):
        row = _timed_row(result, at, workload)
        if at == task.control:
            controls += [row] if row.status == timed[cell.key].status == "ok" else []
            continue
        try:
            others += [
                Measurement(
                    params=cell.params,
                    metric=name,
                    unit=unit,
                    samples=[value],
                    process=task.process,
                )
                for name, (value, unit) in result.reports.get(at, {}).get("metrics", {}).items()
                # What an implementation reports itself wins over the gauge.
                if metrics.canonical_metric(name) != metrics.canonical_metric(row.metric)
            ]
        except ValidationError as error:
            row = _invalid(cell, error, task.process)
        others += [
            Measurement(
                params=cell.params, metric=name, status="unavailable", message=scrubbed(why)
            )
            for name, why in result.reports.get(at, {}).get("lacking", {}).items()
        ]
        timed[cell.key] = row
    return [*timed.values(), *_sums(result, timed), *others], controls


def _sums(result: Result, timed: dict[CellKey, Measurement]) -> Iterator[Measurement]:
    for cell in result.task.block.cells:
        parts = [timed[key] for key in cell.parts if key in timed]
        if failed := next((part for part in parts if part.status != "ok"), None):
            yield failure_row(cell, failed.status, failed.message or "", failed.process)
        elif parts and len(parts) == len(cell.parts):
            first = parts[0]
            columns = zip(*(part.samples or () for part in parts), strict=True)
            yield Measurement(
                params=cell.params,
                metric=first.metric,
                unit=first.unit,
                samples=[_digits(sum(column), 7) for column in columns],
                process=first.process,
                rounds=first.rounds,
                work=sum(part.work or 0 for part in parts) or None,
                work_unit=first.work_unit,
                dtype=first.dtype,
                timer=first.timer,
                cache=first.cache,
                flags=sorted({flag for part in parts for flag in part.flags or ()}) or None,
                rounding=sum(part.rounding or 0 for part in parts) or None,
            )
