"""One run from start to end: plan, time block after block, journal each, write the evidence."""

import logging
import math
import os
import re
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Protocol

from citeark.errors import InputError
from citeark.measure.checkpoint import Journal
from citeark.measure.code import Code
from citeark.measure.metadata import make_header, size_of
from citeark.measure.options import RunOptions
from citeark.measure.plan import Plan, implementations_wanted, make_plan
from citeark.measure.progress import OnProgress, Progress
from citeark.measure.schedule import Schedule
from citeark.measure.task import Result, Task
from citeark.measure.to_evidence import failure_row, rows_of
from citeark.measure.worker_pool import Rig
from citeark.measure.worker_process import OutOfTime
from citeark.measure.workload_spec import Description, source_of
from citeark.model.evidence.evidence import DeviceState, Evidence
from citeark.model.evidence.merge import merge_evidence
from citeark.model.finding.finding import Finding
from citeark.model.listing import list_params
from citeark.model.params import show_params
from citeark.store.evidence_file import read_evidence, write_evidence
from citeark.store.files import check_writable

_log = logging.getLogger("citeark")

_CORES_TO_START_AHEAD = 2
_MOST_AHEAD = 8
_WRITING = 0.2
"""Seconds of a budget that are kept for writing the evidence."""
_LEAVING = 5.0
"""With less of a budget left than this, workers are ended and not waited for."""


class Executor(Protocol):
    def describe(self) -> Description: ...

    def results(self, tasks: Iterable[Task], deadline: float) -> Iterator[Result]: ...

    def close(self, at_once: bool = False) -> None: ...


class Run:
    """`settled` says whether more samples could change an answer, for --until-decided."""

    def __init__(
        self,
        findings: Sequence[Finding],
        options: RunOptions,
        settled: Callable[[Evidence], bool],
        on_progress: OnProgress | None = None,
    ) -> None:
        self._began = time.monotonic()
        self._deadline = self._began + (options.budget or math.inf) - _WRITING
        self._findings, self._options = findings, options
        self._settled, self._on_progress = settled, on_progress
        self._source = source_of(findings)
        self._parts: list[Evidence] = []
        self._code = Code()

    def into(self, output: Path, final_path: Callable[[Evidence], Path] | None = None) -> Evidence:
        """The journal lies beside `output`. So does the evidence, unless `final_path` moves it."""
        options = self._options
        check_writable(output, overwrite=options.force or options.resume)
        journal, finished = Journal(output), False
        try:
            earlier = self._earlier(output, journal)
            evidence = self._measure(journal, earlier)
            path = final_path(evidence) if final_path else output
            written = write_evidence(evidence, path, overwrite=options.force or options.resume)
            finished = True
            return written
        finally:
            if self._parts and not finished:
                _log.warning("the finished blocks are in %s; go on with --resume", journal.path)
            journal.close(finished)

    def _earlier(self, output: Path, journal: Journal) -> Evidence | None:
        if self._options.force:
            return None
        if not self._options.resume:
            if not journal.is_empty:
                raise InputError(
                    f"{journal.path} holds an unfinished run; go on with --resume, or drop it "
                    "with --force"
                )
            return None
        parts = journal.read()
        if output.exists():
            written = read_evidence(output, str(output))
            if not written.workload_digest or not written.run:
                raise InputError(f"{output}: is not one run of citeark; measure into another file")
            # Another run's journal is that of a run with --force, which is to replace the file.
            parts = [written, *parts] if not parts or parts[0].run == written.run else parts
        if not parts:
            return None
        return _joined(parts).found_at(str(output))

    def _executor(self) -> Executor:
        options = self._options
        wanted = implementations_wanted(self._findings, options)
        if options.executor == "ray":
            from citeark.measure.ray_executor import Cluster

            return Cluster(self._source, options, wanted)
        return Rig(self._source, options, wanted)

    def _measure(self, journal: Journal, earlier: Evidence | None) -> Evidence:
        self._report("loading the workload")
        executor, clean = self._executor(), False
        try:
            ahead = self._processes_ahead(earlier) if isinstance(executor, Rig) else range(0)
            if ahead and isinstance(executor, Rig) and self._source.module:
                executor.start_ahead(ahead)
            workload = executor.describe()
            if earlier:
                code = workload.code.continuing(earlier, self._source.folder)
                workload = workload.model_copy(update={"code": code})
            self._code = workload.code
            plan = make_plan(self._findings, workload, self._options)
            header = make_header(self._findings, workload, plan, self._options, earlier)
            _announce(plan, workload)
            compiles = any(workload.implementations[c.implementation].compiles for c in plan.timed)
            if ahead and isinstance(executor, Rig) and (compiles or self._source.module):
                self._report("starting processes and compiling")
                executor.start_ahead(ahead)
                executor.warm_ahead(plan)
            if earlier:
                self._parts.append(earlier)
            else:
                journal.clear()
            try:
                self._sweep(executor, plan, header, journal)
                clean = self._deadline - time.monotonic() > _LEAVING
            except OutOfTime:
                _log.warning("the budget is spent before the protocol is met; --resume adds to it")
        finally:
            executor.close(at_once=not clean)
        return self._evidence(plan, header)

    def _processes_ahead(self, earlier: Evidence | None) -> range:
        """On a budget, the first timings matter more than the later processes' start."""
        if self._options.budget or earlier:
            return range(0)
        processes, _, looks = size_of(self._findings, self._options)
        room = (os.cpu_count() or 1) // _CORES_TO_START_AHEAD
        count = min(processes, *looks[:1], room, _MOST_AHEAD)
        return range(count if count > 1 else 0)

    def _sweep(self, executor: Executor, plan: Plan, header: Evidence, journal: Journal) -> None:
        protocol, workload = header.protocol, executor.describe()
        assert protocol and protocol.seed is not None
        processes, rounds, looks = size_of(self._findings, self._options, protocol)
        schedule = Schedule(
            plan,
            workload,
            processes,
            rounds,
            protocol.seed,
            self._deadline,
            protocol.gc is not False,
        )
        for part in self._parts:
            schedule.take(part.measurements)
        for sweep in schedule.sweeps():
            for result in executor.results(schedule.tasks(sweep), self._deadline):
                if result.abandoned:
                    cells = list_params([cell.params for cell in result.task.cells])
                    _log.warning("slow or hung, so it goes last (see --timeout): %s", cells)
                    continue
                self._code = self._code.with_changes(result.code, bool(self._parts))
                part = _part_of(result, self._with_code(header), workload)
                journal.append(part)
                self._parts.append(part)
                schedule.take(part.measurements)
                schedule.learn(result)
                _warn_of_failures(part)
                self._report(f"process {sweep.process + 1} of {processes}", *schedule.progress())
            is_look = sweep.is_fresh and sweep.process + 1 in looks
            if is_look and self._settled(self._evidence(plan, header)):
                _log.info("the claims are settled after %d processes", sweep.process + 1)
                return
        if not all(map(schedule.is_done, range(processes))):
            raise OutOfTime

    def _evidence(self, plan: Plan, header: Evidence) -> Evidence:
        rest = [failure_row(cell, *cell.skipped) for cell in plan.skipped if cell.skipped]
        rest += [
            failure_row(cell, "not_run", "the budget was spent")
            for block in plan.blocks
            for cell in block.cells
        ]
        last = self._with_code(header).model_copy(update={"measurements": rest})
        return _joined([*self._parts, last])

    def _with_code(self, header: Evidence) -> Evidence:
        code = self._code
        listed = {"files": code.listed(), "built_files": code.listed("built_files")}
        return header.model_copy(update={"workload_digest": code.digest, **listed})

    def _report(self, doing: str, share: float = 0.0, left: float | None = None) -> None:
        if self._on_progress:
            self._on_progress(Progress(doing, share, time.monotonic() - self._began, left))


def _joined(parts: Sequence[Evidence]) -> Evidence:
    """The last part of a run knows most of its code, and of how large it is to be."""
    last = parts[-1]
    known = {key: getattr(last, key) for key in ("workload_digest", "files", "built_files")}
    merged = merge_evidence([part.model_copy(update=known) for part in parts])
    return merged.model_copy(update=known | {"protocol": last.protocol})


def _part_of(result: Result, header: Evidence, workload: Description) -> Evidence:
    task = result.task
    measurements, controls = rows_of(result, workload)
    implementations = dict(header.implementations)
    for at, report in result.reports.items():
        name = task.cells[at].implementation
        kernels = sorted({*implementations[name].kernels, *report["kernels"]})
        implementations[name] = implementations[name].model_copy(update={"kernels": kernels})
    state = result.state and DeviceState(
        process=task.process, params=task.block.params, **result.state
    )
    return header.model_copy(
        update={
            "implementations": implementations,
            "device_states": [state] if state else [],
            "controls": controls,
            "measurements": measurements,
        }
    )


def _announce(plan: Plan, workload: Description) -> None:
    if workload.reduced:
        _log.warning("this is a reduced run: %s", workload.reduced)
    unavailable = {
        f"{cell.implementation} is unavailable: {cell.skipped[1]}"
        for cell in plan.skipped
        if cell.skipped and cell.skipped[0] == "unavailable"
    }
    for message in sorted(unavailable):
        _log.warning("%s", message)


def _warn_of_failures(part: Evidence) -> None:
    """Only the first cell with each fault is named; the evidence has them all."""
    for row in part.measurements:
        if row.status != "ok":
            kind = re.sub(r"[\d.]+", "", row.message or "")  # Sizes differ from cell to cell.
            _log.warning(
                "%s at %s: %s",
                row.status.replace("_", " "),
                show_params(row.params),
                row.message,
                extra={"once": (row.status, row.params.get("impl"), kind)},
            )
