"""How to describe something to measure. Needs only the standard library and Python 3.10.

Each function takes, by name, whichever of a configuration's parameters it wants, and `seed` and
`device` too. A parameter whose name is a keyword gets a trailing underscore: `pass_`.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Literal, TypeVar

Value = bool | int | float | str | None
_Function = TypeVar("_Function", bound=Callable[..., Any])

MEMORY, INSTRUCTIONS, CPU_TIME = BUILT_IN_METRICS = "memory", "instructions", "cpu_time"
ANY_SIZE = "any size"
"""What a claim asks for that names no metric for its bytes: a workload's own sizes, else memory."""


class Unavailable(Exception):
    """Raised by an implementation that cannot run here, or not with these parameters."""


ENVIRONMENT_FOLDERS: dict[str, str] = {}
"""Of the environments that the run has built, by name."""


def environment_folder(name: str) -> Path:
    """Where an environment of the finding has its sources, its data and what it compiled."""
    if name not in ENVIRONMENT_FOLDERS:
        raise Unavailable(
            f"the environment {name} is not built; list this implementation under its `arms`"
        )
    return Path(ENVIRONMENT_FOLDERS[name])


@dataclass(frozen=True)
class Timed:
    """Returned by an implementation that needs untimed set-up before every call.

    Only `call` is timed, and what it returns is the output.

    reusable: `call` does all of its work each time, so one set-up may serve several samples.
    """

    call: Callable[[], object]
    reusable: bool = False


@dataclass(frozen=True)
class Measured:
    """Returned by an implementation that takes its own measurement. No output is checked.

    rounding: half of the last digit, if the value was rounded.
    """

    value: float
    unit: str
    metric: str = "time"
    rounding: float | None = None


@dataclass(frozen=True)
class Reduced:
    """What a GPU workload measures with no GPU: the configurations within its limits."""

    description: str
    limits: Mapping[str, float] = field(default_factory=dict)


@dataclass(frozen=True)
class _Implementation:
    package: str | None = None
    version: str | None = None
    python: str | None = None
    env: Mapping[str, str] = field(default_factory=dict)
    kernels: str | None = None
    compiles: bool = False
    keeps_output: bool = False
    overwrites_inputs: bool = False
    tolerance: float | None = None
    function: Callable[..., object] | None = None
    identity: str = ""
    unavailable: str | None = None


class Workload:
    """Inputs, the implementations to time on them, and a reference that they must agree with.

    device: "cuda" times with CUDA events and needs torch. Without a GPU it needs `on_cpu`.
    grid: the values of parameters that a finding leaves open; `run --all` measures them all.
    setup: what the parameters leave unsaid, for the evidence.
    dtype: the type of the arithmetic, which picks the device's peak.
    tolerance: the relative error that an output may have. By default it follows the
        coarsest type among inputs, output and reference.
    interleave: parameters whose configurations are always timed side by side.
    sums: values that add up others, round by round: {"pass": {"both": ["forward", "backward"]}}.
    warmups: checked but untimed calls of each configuration, in each process.
    model_of: the device that its formulas or simulators stand for. Each implementation returns
        a `Measured`, and the evidence is `modelled`.
    counts_inputs: `memory` includes the inputs, and what a `Timed` set-up still holds when the
        call begins. Otherwise it is only what the call adds to those.
    """

    def __init__(
        self,
        *,
        device: Literal["cpu", "cuda"] = "cpu",
        on_cpu: Reduced | None = None,
        grid: Mapping[str, Sequence[Value]] | None = None,
        setup: str | None = None,
        dtype: str | None = None,
        tolerance: float | None = None,
        interleave: Sequence[str] = (),
        sums: Mapping[str, Mapping[str, Sequence[str]]] | None = None,
        warmups: int = 2,
        model_of: str | None = None,
        counts_inputs: bool = False,
    ) -> None:
        if device not in ("cpu", "cuda"):
            raise ValueError(f"device must be 'cpu' or 'cuda', not {device!r}")
        if warmups < 1:
            raise ValueError("warmups must be at least 1: a call is checked before it is timed")
        self._device = device
        self._on_cpu = on_cpu
        self._grid = {name: list(values) for name, values in (grid or {}).items()}
        self._setup = setup
        self._dtype = dtype
        self._tolerance = tolerance
        self._interleave = list(interleave)
        self._sums = {name: dict(parts) for name, parts in (sums or {}).items()}
        self._warmups = warmups
        self._model_of = model_of
        self._counts_inputs = counts_inputs
        self._implementations: dict[str, _Implementation] = {}
        self._inputs: Callable[..., object] | None = None
        self._reference: Callable[..., object] | None = None
        self._equivalence: Callable[..., object] | None = None
        self._work: tuple[Callable[..., float], str] | None = None
        self._gauges: dict[str, Callable[..., float]] = {}
        self._metrics: dict[str, tuple[Callable[..., float], str]] = {}

    def inputs(self, function: _Function) -> _Function:
        """Makes the arguments: a tuple of them, or a single one. Usual generators are seeded."""
        self._inputs = function
        return function

    def reference(self, function: _Function) -> _Function:
        """Computes the right output from the inputs. It is not timed."""
        self._reference = function
        return function

    def equivalence(self, function: _Function) -> _Function:
        """Replaces the built-in comparison with a function of an output and the reference's.

        It returns True or False. If it raises or returns anything else, the output does not pass.
        """
        self._equivalence = function
        return function

    def implementation(
        self,
        name: str,
        *,
        identity: str | None = None,
        package: str | None = None,
        version: str | None = None,
        python: str | None = None,
        env: Mapping[str, str] | None = None,
        kernels: str | None = None,
        compiles: bool = False,
        keeps_output: bool = False,
        overwrites_inputs: bool = False,
        tolerance: float | None = None,
    ) -> Callable[[_Function], _Function]:
        """Registers a function of the inputs as the configurations with `impl: name`.

        identity: what exactly is called. By default, the function's name.
        package: the module or distribution that it needs. Its installed version is recorded.
        version: what else tells this build from others. It never replaces that of `package`.
        python, env: another interpreter to run it in (a path from the workload's folder, or a
            command), and further environment variables. That interpreter needs no citeark.
        kernels: a regular expression that one of its GPU kernels must match.
        compiles: its first call is slow, so all processes make that call at once, up front.
        keeps_output: it still needs what it has returned, as with a buffer that it fills only in
            part. Otherwise each output is overwritten once checked, to expose a stale one.
        overwrites_inputs: it changes its inputs, so each call gets a deep copy, made untimed.
        tolerance: its own, if it computes in a coarser type than the others.
        """
        options = _Implementation(
            package=package,
            version=version,
            python=python,
            env=env or {},
            kernels=kernels,
            compiles=compiles,
            keeps_output=keeps_output,
            overwrites_inputs=overwrites_inputs,
            tolerance=tolerance,
        )

        def register(function: _Function) -> _Function:
            called = identity or getattr(function, "__qualname__", name)
            self._add(name, replace(options, function=function, identity=called))
            return function

        return register

    def unavailable(self, name: str, because: str, *, identity: str | None = None) -> None:
        """Records that an implementation cannot be had, so that nothing else takes its name."""
        self._add(name, _Implementation(identity=identity or name, unavailable=because))

    def work(self, unit: str) -> Callable[[_Function], _Function]:
        """Registers a function of the parameters that gives one call's work, such as "FLOP".

        It turns a time into a rate ("B" gives GB/s), and any metric into one "per byte".
        """

        def register(function: _Function) -> _Function:
            self._work = function, unit
            return function

        return register

    def peak_memory(self, function: _Function) -> _Function:
        """Replaces the built-in gauge with a function that makes the call and returns bytes.

        Nothing is added to those: with `counts_inputs`, it must count the inputs itself.
        """
        self._gauges[MEMORY] = function
        return function

    def metric(self, name: str, unit: str) -> Callable[[_Function], _Function]:
        """Registers a further metric, as a function of the output and then the inputs."""

        def register(function: _Function) -> _Function:
            self._metrics[name] = function, unit
            return function

        return register

    def _add(self, name: str, implementation: _Implementation) -> None:
        if not isinstance(name, str):
            raise TypeError('give the implementation a name: @workload.implementation("name")')
        if name in self._implementations:
            raise ValueError(f"two implementations are named '{name}'; rename one")
        self._implementations[name] = implementation
