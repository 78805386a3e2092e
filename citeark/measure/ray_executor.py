"""Spreads blocks over a Ray cluster. A block stays whole, so a pair never spans two devices."""

import importlib
import logging
import math
import os
import time
from collections import deque
from collections.abc import Iterable, Iterator
from typing import Any

from citeark.errors import CitearkError, MeasurementError
from citeark.measure.options import RunOptions
from citeark.measure.task import Result, Task
from citeark.measure.worker_pool import Rig
from citeark.measure.worker_process import OutOfTime
from citeark.measure.workload_spec import Description, Source

_log = logging.getLogger("citeark")

_MOST_TRIES = 3
_START_SECONDS = 600.0


class Station:
    """The Ray actor: one device and the workers on it."""

    def __init__(
        self, source: Source, options: RunOptions, wanted: list[str] | None, folder: str
    ) -> None:
        if os.path.isdir(folder):  # noqa: PTH112
            os.chdir(folder)
        self._rig = Rig(source, options, wanted)

    def describe(self) -> Description:
        return self._rig.describe()

    def run(self, task: Task, seconds: float) -> Result:
        return self._rig.run(task, time.monotonic() + seconds)


class Cluster:
    """Uses the cluster that RAY_ADDRESS names, or else starts one on this machine."""

    def __init__(self, source: Source, options: RunOptions, wanted: list[str] | None) -> None:
        try:
            self._ray: Any = importlib.import_module("ray")
        except ImportError:
            raise MeasurementError(
                "--executor ray needs Ray; install it with: pip install 'citeark[ray]'"
            ) from None
        self._arguments = source, options, wanted, os.getcwd()  # noqa: PTH109
        self._description: Description | None = None
        self._idle: deque[Any] = deque()
        self._pending: dict[Any, tuple[Any, tuple[Task, int] | None]] = {}
        """Each awaited call's station, and its task and try unless the station is starting."""
        self._lost_starts = 0
        self._owns_ray = not self._ray.is_initialized()
        if self._owns_ray:
            self._connect()
        resources = self._ray.cluster_resources()
        self._gpus = int(resources.get("GPU", 0))
        nodes = sum(node["Alive"] and "CPU" in node["Resources"] for node in self._ray.nodes())
        self._count = options.workers or self._gpus or nodes
        room = self._gpus or int(resources.get("CPU", 0))
        if not 0 < self._count <= room:
            self.close()
            raise MeasurementError(f"the cluster has room for {room} workers; lower --workers")
        for _ in range(self._count):
            self._add_station()

    def _connect(self) -> None:
        os.environ.setdefault("RAY_USAGE_STATS_ENABLED", "0")
        # Given no address, Ray would join the cluster that was last started on this machine.
        address = os.environ.get("RAY_ADDRESS") or "local"
        local = {"include_dashboard": False} if address == "local" else {}
        try:
            self._ray.init(address, logging_level=logging.ERROR, log_to_driver=False, **local)
        except (ConnectionError, ValueError, RuntimeError) as error:
            raise MeasurementError(f"Ray did not start: {error}; check RAY_ADDRESS") from None

    def _add_station(self) -> None:
        needs = {"num_gpus": 1, "num_cpus": 0} if self._gpus else {"num_cpus": 1}
        actor = self._ray.remote(Station).options(scheduling_strategy="SPREAD", **needs)
        station = actor.remote(*self._arguments)
        self._pending[station.describe.remote()] = station, None

    def describe(self) -> Description:
        """The first call waits for all stations, so that none loads while another times."""
        if self._description is None:
            while self._pending:
                self._wait(math.inf, deque())
        assert self._description
        return self._description

    def results(self, tasks: Iterable[Task], deadline: float) -> Iterator[Result]:
        fresh, again = iter(tasks), deque[tuple[Task, int]]()
        upcoming = next(fresh, None)
        while upcoming or again or any(job for _, job in self._pending.values()):
            while self._idle and (again or upcoming):
                if again:
                    job = again.popleft()
                elif upcoming:
                    job, upcoming = (upcoming, 1), next(fresh, None)
                station = self._idle.popleft()
                self._pending[station.run.remote(job[0], deadline - time.monotonic())] = (
                    station,
                    job,
                )
            if result := self._wait(deadline, again):
                yield result

    def _wait(self, deadline: float, again: deque[tuple[Task, int]]) -> Result | None:
        """Handles the next call that ends."""
        working = any(job for _, job in self._pending.values())
        limit = min(deadline - time.monotonic(), math.inf if working else _START_SECONDS)
        timeout = None if limit == math.inf else max(limit, 0)
        ready, _ = self._ray.wait(list(self._pending), timeout=timeout)
        if not ready:
            if time.monotonic() >= deadline:
                raise OutOfTime
            raise MeasurementError("Ray has found no room for a worker; free some of the cluster")
        station, job = self._pending.pop(ready[0])
        try:
            answer = self._ray.get(ready[0])
        except self._ray.exceptions.RayTaskError as error:
            if isinstance(error.cause, CitearkError | OutOfTime):
                raise error.cause from None
            raise MeasurementError(f"a Ray worker failed: {error.cause!r}") from None
        except self._ray.exceptions.RayError as error:
            self._replace(job, again, error)
            return None
        self._idle.append(station)
        if isinstance(answer, Description):
            self._admit(answer)
            return None
        assert isinstance(answer, Result)
        return answer

    def _replace(
        self, job: tuple[Task, int] | None, again: deque[tuple[Task, int]], error: Exception
    ) -> None:
        self._lost_starts += job is None
        if (job[1] if job else self._lost_starts / self._count) >= _MOST_TRIES:
            cause = str(error).strip().rpartition("\n")[2]
            raise MeasurementError(
                f"Ray workers keep dying ({cause}); each node needs citeark and the workload at "
                "the same path"
            )
        if job:
            _log.warning("a Ray worker was lost; its block is tried again")
            again.append((job[0], job[1] + 1))
        self._add_station()

    def _admit(self, found: Description) -> None:
        known = self._description = self._description or found
        for what, own, theirs in (
            ("devices", found.environment["device"], known.environment["device"]),
            ("workloads", found.code.agrees_with(known.code), True),
            ("versions", found.implementations, known.implementations),
        ):
            if own != theirs:
                named = f" ({own} and {theirs})" if what == "devices" else ""
                raise MeasurementError(
                    f"the cluster's workers have different {what}{named}, and evidence holds one "
                    "kind; use nodes that are alike"
                )

    def close(self, at_once: bool = False) -> None:
        for station in (*self._idle, *(station for station, _ in self._pending.values())):
            self._ray.kill(station)
        if self._owns_ray:
            self._ray.shutdown()
