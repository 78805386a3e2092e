"""Times calls on the CPU. `cuda.py` overrides what differs on a GPU."""

import math
import os
from collections.abc import Callable
from itertools import repeat
from time import perf_counter
from typing import Any, NamedTuple

from citeark.worker.host import kept_bytes, peak_bytes, processor_name

Call = Callable[[], Any]
Sampler = Callable[[Call], tuple[Any, float]]
"""Makes the call, and gives its output and its seconds."""

_LEAST_SAMPLE = 2e-4
_MOST_CALLS = 10_000
_CALL_COST = 2e-7
_LONE_CALL_COST = 2e-5


class Probe(NamedTuple):
    """One call on an idle device, in seconds by the host's clock."""

    total: float
    launching: float = 0.0
    """Until the call returned, with the device still at work."""
    trailing: float = 0.0
    """From the end of the timed stream's work to the end of the whole device's."""


class Trace(NamedTuple):
    kernels: list[str]
    escaped: float
    """Seconds of work on other streams that a sample would not have timed."""


class Clock:
    device = "cpu"
    timer = "perf_counter"
    cache: str | None = None
    cold_factor = 10.0
    """How many times as long an honest call may take on inputs that it sees for the first time."""

    def environment(self) -> dict[str, Any]:
        return {"device": processor_name(), "cores": len(_cores())}

    def lock_name(self) -> str:
        return lock_name()

    def start(self) -> None:
        """Takes what timing needs, before a block."""

    def load_checks(self) -> None:
        """Does now what would make a process's first check slow."""

    def stop(self) -> None:
        """Gives memory back after a block or a failure."""

    def holds_more_memory(self) -> bool:
        """Whether more of a device's own memory is in use than at `start`."""
        return False

    def allocated(self) -> int:
        """The bytes of a device's own memory that are in use."""
        return 0

    def may_keep(self, size: int) -> bool:
        """Whether that many more bytes may stay in use through a block's rounds, and not cost
        another cell its memory. Only a device tells what its calls have needed."""
        return False

    def reserved_memory(self) -> bool:
        """Whether the last sample had to wait for the driver to give it memory."""
        return False

    def is_sound(self) -> bool:
        """False once an error has left the device unusable for this process."""
        return True

    def probe(self, call: Call) -> tuple[Any, Probe]:
        start = perf_counter()
        output = call()
        return output, Probe(perf_counter() - start)

    def once(self, call: Call) -> tuple[Any, float]:
        """The output and the seconds of a single call, by the device's own clock."""
        output, probe = self.probe(call)
        return output, probe.total

    def idle(self, seconds: float) -> None:
        """Gives the device that long a wait, without making the host wait."""

    def sampler(self, call: Call, probe: Probe, repeatable: bool) -> Sampler:
        others = calls_in_a_sample(probe, repeatable) - 1

        def sample(call: Call) -> tuple[Any, float]:
            loop = repeat(None, others)
            start = perf_counter()
            for _ in loop:
                call()
            output = call()
            return output, (perf_counter() - start) / (others + 1)

        return sample

    def escapes(self, probe: Probe, seconds: float) -> bool:
        """Whether a probe shows work that a sample of `seconds` has missed."""
        return False

    def is_launch_bound(self, probe: Probe, seconds: float, has_setup: bool) -> bool:
        """A call with set-up is timed alone, so it bears the clock's own cost and a cold start."""
        return seconds < (_LONE_CALL_COST if has_setup else _CALL_COST)

    def peak_memory(self, prepared: Callable[[], Call], held: float = 0) -> float:
        """The most bytes that the call adds, its output included, on top of `held`."""
        return peak_bytes(prepared, held)

    def kept_memory(self, prepared: Callable[[], Call]) -> float:
        """The bytes that the call has added once it is over, while its output lives."""
        return kept_bytes(prepared)

    def trace(self, call: Call, probe: Probe) -> Trace | None:
        """None where launches cannot be seen."""
        return None

    def observe(self) -> None:
        """Notes the device's state, between two samples."""

    def state(self) -> dict[str, Any] | None:
        """What `observe` has seen since `start`."""
        return None


def calls_in_a_sample(probe: Probe, repeatable: bool) -> int:
    """A call too short for the host's clock is made several times."""
    return min(math.ceil(_LEAST_SAMPLE / max(probe.total, 1e-9)), _MOST_CALLS) if repeatable else 1


def lock_name() -> str:
    """Runs that are pinned to different cores need not wait for each other."""
    return f"cpu-{sum(1 << core for core in _cores()):x}"[:200]


def _cores() -> set[int]:
    if hasattr(os, "sched_getaffinity"):
        return os.sched_getaffinity(0)
    return set(range(os.cpu_count() or 1))
