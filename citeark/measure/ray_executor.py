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
from citeark.measure.schedule import Task, TaskResult
from citeark.measure.worker_pool import WorkerPool
from citeark.measure.worker_process import OutOfTime
from citeark.measure.workload_spec import WorkloadInfo, WorkloadSpec

_log = logging.getLogger("citeark")

_MOST_TRIES = 3
_START_SECONDS = 600.0


class Node:
    """The Ray actor: one device and the workers on it."""

    def __init__(
        self, source: WorkloadSpec, options: RunOptions, wanted: list[str] | None, folder: str
    ) -> None:
        if os.path.isdir(folder):  # noqa: PTH112
            os.chdir(folder)
        self._pool = WorkerPool(source, options, wanted)

    def describe(self) -> WorkloadInfo:
        return self._pool.describe()

    def run(self, task: Task, seconds: float) -> TaskResult:
        return self._pool.run(task, time.monotonic() + seconds)


class RayExecutor:
    """Uses the cluster that RAY_ADDRESS names, or else starts one on this machine."""

    def __init__(self, source: WorkloadSpec, options: RunOptions, wanted: list[str] | None) -> None:
        try:
            self._ray: Any = importlib.import_module("ray")
        except ImportError:
            raise MeasurementError(
                "--executor ray needs Ray; install it with: pip install 'citeark[ray]'"
            ) from None
        self._arguments = source, options, wanted, os.getcwd()  # noqa: PTH109
        self._description: WorkloadInfo | None = None
        self._idle: deque[Any] = deque()
        self._pending: dict[Any, tuple[Any, tuple[Task, int] | None]] = {}
        """Each awaited call's node, and its task and try unless the node is starting."""
        self._again: deque[tuple[Task, int]] = deque()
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
            self._add_node()

    def _connect(self) -> None:
        os.environ.setdefault("RAY_USAGE_STATS_ENABLED", "0")
        # Given no address, Ray would join the cluster that was last started on this machine.
        address = os.environ.get("RAY_ADDRESS") or "local"
        local = {"include_dashboard": False} if address == "local" else {}
        try:
            self._ray.init(address, logging_level=logging.ERROR, log_to_driver=False, **local)
        except (ConnectionError, ValueError, RuntimeError) as error:
            raise MeasurementError(f"Ray did not start: {error}; check RAY_ADDRESS") from None

    def _add_node(self) -> None:
        needs = {"num_gpus": 1, "num_cpus": 0} if self._gpus else {"num_cpus": 1}
        actor = self._ray.remote(Node).options(scheduling_strategy="SPREAD", **needs)
        node = actor.remote(*self._arguments)
        self._pending[node.describe.remote()] = node, None

    def describe(self) -> WorkloadInfo:
        """The first call waits for all nodes, so that none loads while another times."""
        if self._description is None:
            while self._pending:
                self._wait(math.inf)
        assert self._description
        return self._description

    def results(self, tasks: Iterable[Task], deadline: float) -> Iterator[TaskResult]:
        fresh = ((task, 1) for task in tasks)
        upcoming = next(fresh, None)
        while upcoming or self._again or self._is_working():
            while self._idle and (job := self._again[0] if self._again else upcoming):
                if self._again:
                    self._again.popleft()
                else:
                    upcoming = next(fresh, None)
                node, seconds = self._idle.popleft(), deadline - time.monotonic()
                self._pending[node.run.remote(job[0], seconds)] = node, job
            if result := self._wait(deadline):
                yield result

    def _is_working(self) -> bool:
        return any(job for _, job in self._pending.values())

    def _wait(self, deadline: float) -> TaskResult | None:
        """Handles the next call that ends."""
        limit = min(deadline - time.monotonic(), math.inf if self._is_working() else _START_SECONDS)
        timeout = None if limit == math.inf else max(limit, 0)
        ready, _ = self._ray.wait(list(self._pending), timeout=timeout)
        if not ready:
            if time.monotonic() >= deadline:
                raise OutOfTime
            raise MeasurementError("Ray has found no room for a worker; free some of the cluster")
        node, job = self._pending.pop(ready[0])
        try:
            answer = self._ray.get(ready[0])
        except self._ray.exceptions.RayTaskError as error:
            if isinstance(error.cause, CitearkError | OutOfTime):
                raise error.cause from None
            raise MeasurementError(f"a Ray worker failed: {error.cause!r}") from None
        except self._ray.exceptions.RayError as error:
            self._replace(job, error)
            return None
        self._idle.append(node)
        if isinstance(answer, WorkloadInfo):
            self._admit(answer)
        return answer if isinstance(answer, TaskResult) else None

    def _replace(self, job: tuple[Task, int] | None, error: Exception) -> None:
        self._lost_starts += job is None
        if (job[1] if job else self._lost_starts / self._count) >= _MOST_TRIES:
            cause = str(error).strip().rpartition("\n")[2]
            raise MeasurementError(
                f"Ray workers keep dying ({cause}); each node needs citeark and the workload at "
                "the same path"
            )
        if job:
            _log.warning("a Ray worker was lost; its block is tried again")
            self._again.append((job[0], job[1] + 1))
        self._add_node()

    def _admit(self, found: WorkloadInfo) -> None:
        known = self._description = self._description or found
        for what, ours, theirs in (
            ("devices", found.environment["device"], known.environment["device"]),
            ("workloads", found.code.agrees_with(known.code), True),
            ("versions", found.implementations, known.implementations),
        ):
            if ours != theirs:
                named = f" ({ours} and {theirs})" if what == "devices" else ""
                raise MeasurementError(
                    f"the cluster's workers have different {what}{named}, and evidence holds one "
                    "kind; use nodes that are alike"
                )

    def close(self, at_once: bool = False) -> None:
        for node in (*self._idle, *(node for node, _ in self._pending.values())):
            self._ray.kill(node)
        if self._owns_ray:
            self._ray.shutdown()
