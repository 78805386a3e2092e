"""The pinned environments of one run: builds each when it is first needed, and says how to start
a worker in it."""

import math
import time
from collections.abc import Collection, Iterator
from fnmatch import fnmatchcase
from pathlib import Path

from citeark.environments.build import BuildOptions, build
from citeark.environments.cache import Build, find_build
from citeark.environments.log import BuildError
from citeark.environments.machine import gpu_architecture
from citeark.errors import InputError, suggest
from citeark.measure.workload_spec import OWN_RUNTIME, ImplementationInfo, Runtime, WorkloadSpec
from citeark.model.finding.environment import EVERY_ARM, NOT_BUILT, environment_of


class ArmEnvironments:
    def __init__(self, source: WorkloadSpec, budget: float | None) -> None:
        self._declared, self._runs_programs = source.environments, bool(source.commands)
        self._options = BuildOptions(deadline=time.monotonic() + (budget or math.inf) / 2)
        self._general = next((n for n, e in self._declared.items() if EVERY_ARM in e.arms), None)
        self._builds: dict[str, Build] = {}
        self.failures: dict[str, str] = {}

    @property
    def folders(self) -> dict[str, str]:
        return {name: str(made.folder) for name, made in self._builds.items()}

    def _built(self, name: str) -> Build | None:
        if name not in self._builds and name not in self.failures:
            environment = self._declared[name]
            try:
                if not environment.gpu or gpu_architecture():
                    self._builds[name], _ = build(environment, self._options)
                elif found := find_build(environment, None):
                    self._builds[name] = found
                else:
                    raise BuildError("it needs a GPU")
            except BuildError as error:
                self.failures[name] = f"{NOT_BUILT.format(name)} {error}"
        return self._builds.get(name)

    def _runtime(self, name: str | None) -> Runtime:
        """An arm whose environment is only a folder runs where the other arms do."""
        if name is None or not (made := self._built(name)):
            return OWN_RUNTIME
        if made.python or name == self._general or self._runs_programs:
            return str(made.python or "") or None, tuple(sorted(made.variables.items()))
        return self._runtime(self._general)

    def loaders(self) -> Iterator[Runtime]:
        """Where to try to load the workload, which may import what only an arm's has."""
        yield self._runtime(self._general)
        yield from map(self._runtime, self._declared)

    def check_arms(self, known: Collection[str]) -> None:
        """An arm that a mistyped name leaves without its environment would run other versions."""
        for name, environment in self._declared.items():
            for arm in environment.served(name):
                if not any(fnmatchcase(implementation, arm) for implementation in known):
                    raise InputError(
                        f"environments.{name} is for the implementation '{arm}', which the "
                        f"workload lacks. Name its implementations under `arms`; "
                        f"{suggest(arm, known)}"
                    )

    def place(self, arm: str, info: ImplementationInfo, is_wanted: bool) -> dict[str, str] | None:
        """Sets where the arm runs, and gives what to record of that. None if it cannot run."""
        name = None if info.python else environment_of(arm, self._declared)
        if name is None:
            return {}
        if not is_wanted or not (made := self._built(name)):
            info.unavailable = self.failures.get(name, f"no claim needs the environment {name}")
            return None
        info.base = self._runtime(name)
        host = self._general if info.base == self._runtime(self._general) else None
        if host and host not in self._builds:
            info.unavailable = self.failures[host]
            return None
        return (self._builds[host].facts() if host else {}) | made.facts()

    def files_for(self, arms: list[str]) -> Iterator[Path]:
        """Those of the project that go into the arms' environments."""
        for name in filter(None, {environment_of(arm, self._declared) for arm in arms}):
            environment = self._declared[name]
            locks = [environment.lock_file] if environment.requirements else []
            yield from (Path(environment.folder, file) for file in (*environment.files, *locks))
