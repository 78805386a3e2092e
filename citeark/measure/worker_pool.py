"""The workers on one device. It times a block with them, and outlives any that hang or crash."""

import json
import math
import secrets
import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import groupby
from typing import Any

from citeark.errors import MeasurementError
from citeark.measure.code import Code, Watch
from citeark.measure.lock import holding
from citeark.measure.options import RunOptions
from citeark.measure.plan import Cell, Plan
from citeark.measure.redact import scrubbed
from citeark.measure.task import Result, Task
from citeark.measure.worker_process import Child, Lost, Message, OutOfTime
from citeark.measure.workload_spec import OWN_RUNTIME, Description, Runtime, Source
from citeark.model.params import IMPLEMENTATION
from citeark.redaction.text import redacted_command

_LOAD_TIMEOUT = 300.0
_BLAMELESS_LOSSES = 3


def _request(at: int, cell: Cell) -> tuple[int, str, dict[str, Any]]:
    return at, cell.implementation, {k: v for k, v in cell.params.items() if k != IMPLEMENTATION}


def _share_failure(failures: dict[int, Any], control: int | None) -> None:
    """The control is the first cell over again. Only a lack of memory may be the control's own."""
    if control is not None and 0 in failures:
        failures.setdefault(control, failures[0])
    elif control in failures and failures[control][0] != "out_of_memory":
        failures[0] = failures[control]


def _take_from(there: Description | Lost, name: str, here: Description) -> None:
    """What an implementation is in its own interpreter, or why it cannot run there."""
    own = here.implementations[name]
    own.version, own.environment = None, {}
    if isinstance(there, Lost):
        own.unavailable = f"its environment fails: {there}"
    elif (there.lock, there.timer) != (here.lock, here.timer) or name not in there.implementations:
        own.unavailable = "its environment sees another device or workload"
    else:
        versions = [there.implementations[name].version, f"Python {there.environment['python']}"]
        own.version = ", ".join(filter(None, versions))
        own.unavailable = there.implementations[name].unavailable
        own.environment = there.survey.environments[name]


class Rig:
    def __init__(self, source: Source, options: RunOptions, wanted: list[str] | None) -> None:
        self._source, self._options, self._wanted = source, options, wanted
        self._children: dict[tuple[int, Runtime], Child] = {}
        self._ahead = False
        self._hash_seed = secrets.randbits(32)
        self._contexts: set[Child] = set()
        self._description: Description | None = None
        self._watch = Watch(None if source.module else source.folder)

    def describe(self) -> Description:
        if self._description is None:
            self._description = self._described()
            # A file that was written meanwhile may have been loaded before, and hashed after.
            if self._watch.any_written():
                self.close()
            known = self._description.implementations
            needed = {known[name].runtime for name in self._wanted or known if name in known}
            self._close([key for key in self._children if key[1] not in {OWN_RUNTIME, *needed}])
        return self._description

    def _described(self) -> Description:
        source = self._source
        try:
            found = self._surveyed(OWN_RUNTIME)
        except Lost as lost:
            raise MeasurementError(f"the workload {source.name} cannot run: {lost}") from None
        # The digest covers every interpreter's code, whichever this run needs.
        elsewhere: dict[Runtime, Description | Lost] = {}
        for name, own in found.implementations.items():
            own.environment = found.survey.environments[name]
            if own.runtime != OWN_RUNTIME:
                if own.runtime not in elsewhere:
                    try:
                        elsewhere[own.runtime] = self._surveyed(own.runtime)
                    except Lost as lost:
                        elsewhere[own.runtime] = lost
                _take_from(elsewhere[own.runtime], name, found)
            for key, value in source.commands.get(name, {}).get("env", own.env).items():
                stated = scrubbed(f"{key}={value}").partition("=")[2].strip()
                own.environment[f"${key}"] = stated or '""'
        commands = {name: redacted_command(own) for name, own in source.commands.items()}
        found.code = Code(
            json.dumps(commands, sort_keys=True) + (source.name if source.module else ""),
            dict(self._watch.files),
            tuple(found.survey.alternatives),
            is_sharded=self._options.shard is not None,
        )
        return found

    def _surveyed(self, runtime: Runtime) -> Description:
        found = Description.model_validate(self._ready(0, runtime, math.inf).description)
        for path, kind in found.survey.files.items():
            self._watch.add(path, kind)
        for path in found.survey.loaded:
            self._watch.add(path, "certain", if_listed=True)
        return found

    def _started(self, process: int, runtime: Runtime) -> Child:
        child = self._children.get((process, runtime))
        if child is None or child.is_closed:
            first = {
                "source": self._source.model_dump(),
                "foreign": runtime != OWN_RUNTIME,
                "timer": self._options.timer,
                "wanted": self._wanted,
                "survey": process == 0 and self._description is None,
            }
            # The interpreters of one process hash alike, so that they order sets alike.
            hashing = (self._hash_seed + process) % 2**32
            child = self._children[process, runtime] = Child(
                runtime, self._source.folder, first, hashing
            )
        return child

    def _ready(self, process: int, runtime: Runtime, deadline: float) -> Child:
        child = self._started(process, runtime)
        if child.description is None:
            child.description = child.receive(max(self._options.timeout, _LOAD_TIMEOUT), deadline)
        return child

    def start_ahead(self, processes: Iterable[int]) -> None:
        """Lets several processes import at once. `warm_ahead` must follow before any timing."""
        self._ahead = True
        for process in processes:
            self._started(process, OWN_RUNTIME)

    def warm_ahead(self, plan: Plan) -> None:
        """Makes the slow first calls in all started processes at once, and waits for them.

        Each compiles from another place in the list, so that they share what goes into a cache
        on disk. One cell then goes through a block's steps, which loads what the checks use.
        A failure here means nothing: the cell's turn will show it again if it is real.
        """
        known = self.describe().implementations
        cells = [cell for cell in plan.timed if known[cell.implementation].runtime == OWN_RUNTIME]
        slow = [_request(0, cell) for cell in cells if known[cell.implementation].compiles]
        first = [_request(0, cell) for cell in cells[:1]]
        keys = [key for key in self._children if key[1] == OWN_RUNTIME]
        with holding(self.describe().lock, math.inf):
            try:
                for at, key in enumerate(keys):
                    child, start = self._ready(*key, math.inf), at * len(slow) // len(keys)
                    steps: list[Message] = [
                        {"do": "rehearse", "cells": slow[start:] + slow[:start], "times": 1},
                        {"do": "open", "cells": first, "seed": 0, "warmups": 1},
                        {"do": "time", "cells": [0]},
                        {"do": "close", "guarded": [] if at else [0], "metrics": {}},
                    ]
                    child.send({"do": "unheeded", "requests": steps})
                for key in keys:
                    self._children[key].receive(self._options.timeout, math.inf)
                    self._contexts.add(self._children[key])
            except Lost:
                self._close(keys, at_once=True)

    def ask_about(
        self,
        cells: Sequence[Cell],
        request: Message,
        deadline: float,
        heard: Callable[[Message], None],
    ) -> list[Any]:
        """For estimates: sends a request to the cells' workers, and gives the replies that come."""
        replies = []
        with suppress(OutOfTime), holding(self.describe().lock, deadline):
            for runtime, own in self._by_runtime(cells, range(len(cells))).items():
                with suppress(Lost):
                    child = self._ready(0, runtime, deadline)
                    child.send(request | {"cells": [_request(at, cells[at]) for at in own]})
                    replies.append(child.receive(self._options.timeout, deadline, heard))
        return replies

    def _by_runtime(self, cells: Sequence[Cell], places: Iterable[int]) -> dict[Runtime, list[int]]:
        found = defaultdict(list)
        for at in places:
            found[self.describe().implementations[cells[at].implementation].runtime].append(at)
        return found

    def results(self, tasks: Iterable[Task], deadline: float) -> Iterator[Result]:
        for task in tasks:
            yield self.run(task, deadline)

    def run(self, task: Task, deadline: float) -> Result:
        """A lost worker costs the cell that it was at. The rest of the block is timed afresh."""
        failures: dict[int, Any] = {}
        blameless = 0
        with holding(self.describe().lock, deadline):
            given_up = time.monotonic() + task.patience
            # Processes that were started ahead wait for their turn; those that had it give way.
            waiting = math.inf if self._ahead else task.process
            self._close([key for key in self._children if not task.process <= key[0] <= waiting])
            while True:
                try:
                    return self._attempt(Result(task, failures), min(deadline, given_up))
                except OutOfTime:
                    if given_up >= deadline:
                        raise
                    self._close([key for key in self._children if key[0] == task.process], True)
                    return Result(task, abandoned=True)
                except Lost as lost:
                    self._close([key for key in self._children if key[0] == task.process], True)
                    if lost.cell is not None:
                        status = "timed_out" if lost.hung else "crashed"
                        failures.setdefault(lost.cell, (status, str(lost)))
                    elif (blameless := blameless + 1) == _BLAMELESS_LOSSES:
                        raise MeasurementError(f"workers fail outside any cell: {lost}") from None

    def _attempt(self, result: Result, deadline: float) -> Result:
        task, failures = result.task, result.failures
        _share_failure(failures, task.control)

        def heard(message: Message) -> None:
            if "failed" in message:
                failures[message["failed"]] = message["status"], message["message"]

        def ask(child: Child, **request: Any) -> Any:
            child.send(request)
            return child.receive(self._options.timeout, deadline, heard)

        live = [at for at in range(len(task.cells)) if at not in failures]
        groups = {
            self._ready(task.process, runtime, deadline): own
            for runtime, own in self._by_runtime(task.cells, live).items()
        }
        self._contexts = {child for child in (*self._contexts, *groups) if not child.is_closed}
        began = time.monotonic()
        for child, own in groups.items():
            cells = [_request(at, task.cells[at]) for at in own]
            ask(
                child,
                do="open",
                cells=cells,
                seed=task.input_seed,
                warmups=task.warmups,
                gc=task.gc,
            )

        self._watch.after_warm_up()
        opened = time.monotonic()
        owner = {at: child for child, own in groups.items() for at in own}
        calls = [
            (at, slot)
            for round in task.rounds
            for slot, at in enumerate(at for at in task.order(round) if at not in failures)
        ]
        for child, batch in groupby(calls, lambda call: owner[call[0]]):
            own_calls = list(batch)
            samples = ask(child, do="time", cells=[at for at, _ in own_calls])
            for (at, slot), sample in zip(own_calls, samples, strict=True):
                result.samples.setdefault(at, []).append(sample)
                result.slots.setdefault(at, []).append(slot)
        timed = time.monotonic() - opened

        loaded = []
        for child, own in groups.items():
            real = [at for at in own if at != task.control]
            extra = {at: sorted(task.cells[at].metrics) for at in real if task.rounds.start == 0}
            reply = ask(child, do="close", guarded=real if task.guarded else [], metrics=extra)
            result.reports |= {int(at): report for at, report in reply["cells"].items()}
            loaded += reply["loaded"]
            if state := reply["state"]:
                others = max((state.pop("processes") or 0) - len(self._contexts), 0)
                result.state = state | {"other_processes": others}
        _share_failure(failures, task.control)
        result.code = self._watch.after_block(loaded, bool(failures))
        result.round_seconds = timed / len(task.rounds)
        result.setup_seconds = time.monotonic() - began - timed
        return result

    def _close(self, keys: Sequence[tuple[int, Runtime]], at_once: bool = False) -> None:
        children = [self._children.pop(key) for key in keys]
        at_once |= self._source.module is not None  # A built-in workload has nothing to clean up.
        for child in children:
            child.dismiss(kill=at_once)
        for child in children:
            child.close(at_once)

    def close(self, at_once: bool = False) -> None:
        self._close(list(self._children), at_once)
