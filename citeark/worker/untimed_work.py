"""Finds work that a cell's timer would miss: left running, on another stream, or cached."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from time import perf_counter
from typing import Any

from citeark.worker.calls import Calls
from citeark.worker.checks import unfinished_work
from citeark.worker.checks.outputs import Incorrect
from citeark.worker.inputs import CallInputs, InputCache
from citeark.worker.timers.cpu import Call, Probe
from citeark.workload import Unavailable

Fresh = Callable[[int], InputCache]
"""Gives the inputs of another seed for each attempt."""

_CONFIRMATIONS = 5
"""A check that goes by a time must trip this often in a row, since one call may be disturbed."""
_CACHE_FLOOR = 3e-4
_LOOKUP = 5e-6
_LONE_LOOKUP = 2e-5
_WINDING_DOWN = 5e-4
"""Seconds that a thread may need to end once its work is done."""
_STRAY = 1e-6
_STREAMS = "a side stream must wait for the current one, and that for it"


def watched_probes(calls: Calls, inputs: CallInputs, times: int) -> list[Probe]:
    """Those of the warm-up, whose last call must leave nothing running. A first call may start a
    pool of threads, which later ones only use."""

    def watched(call: Call) -> tuple[Any, tuple[Probe, str | None]]:
        before = unfinished_work.running()
        output, probe = calls.clock.probe(call)
        until = perf_counter() + _WINDING_DOWN + 0.05 * probe.total
        return output, (probe, unfinished_work.outlasting(before, until))

    found = [calls.checked(watched, inputs) for _ in range(times)]
    left_running = None if calls.reported else found[-1][1]
    for _ in range(_CONFIRMATIONS):
        left_running = left_running and calls.checked(watched, inputs)[1]
    if left_running:
        raise Incorrect(
            f"it leaves a {left_running} running, whose work would not be timed; "
            f"{unfinished_work.HINT}"
        )
    return [probe for probe, _ in found]


def checked_kernels(
    calls: Calls, inputs: CallInputs, probe: Probe, seconds: float
) -> list[str] | None:
    """Those that a call of `seconds` launches. None where the profiler cannot see them."""
    trace = calls.clock.trace(calls.prepared(inputs), probe)
    if trace is None:
        _check_by_the_hosts_clock(calls, inputs, seconds)
        return None
    if trace.escaped > _STRAY:
        raise Incorrect(f"{trace.escaped * 1e3:.3g} ms of its work escapes the timer; {_STREAMS}")
    wanted = calls.implementation.kernels
    if wanted and not any(re.search(wanted, name) for name in trace.kernels):
        raise Unavailable(
            f"it fell back to another implementation: no kernel matches '{wanted}' among "
            f"{', '.join(trace.kernels[:4])}"
        )
    return trace.kernels


def _check_by_the_hosts_clock(calls: Calls, inputs: CallInputs, seconds: float) -> None:
    """A busy host may wake a millisecond after the device is done. That must not pass for
    hidden work, so a wait of the same length has to come out clean each time."""
    clock = calls.clock
    for _ in range(_CONFIRMATIONS):
        probe = calls.checked(clock.probe, inputs)
        wait = clock.probe(partial(clock.idle, seconds))[1]
        if not clock.escapes(probe, seconds) or clock.escapes(wait, seconds):
            return
    raise Incorrect(
        f"the device works for {probe.total * 1e3:.3g} ms, but the timer sees "
        f"{seconds * 1e3:.3g} ms; {_STREAMS}"
    )


def check_fresh_inputs(calls: Calls, fresh: Fresh, usual: float) -> None:
    """`usual` is the seconds of a call on inputs that it has seen."""
    clock = calls.clock
    for attempt in range(_CONFIRMATIONS):
        inputs = fresh(attempt).of(calls.context)
        kept = calls.prepared(inputs) if calls.is_reusable else None
        new = calls.checked(clock.once, inputs, kept)
        if new < clock.cold_factor * usual + _CACHE_FLOOR:
            return
        usual = calls.checked(clock.once, inputs, kept)
        if new < clock.cold_factor * usual + _CACHE_FLOOR:
            return
    raise Incorrect(f"it takes {new / usual:.0f} times as long on new inputs: its output is cached")


def looks_cached(calls: Calls, probes: Sequence[Probe], seconds: float, repeats: int) -> bool:
    """Whether it is memoised, or only a first call took longer than a look-up."""
    is_lone = repeats == 1 and not calls.is_prepared_anew and calls.clock.device == "cpu"
    only_once = seconds < (_LONE_LOOKUP if is_lone else _LOOKUP) < probes[0].total / 100
    return only_once or hasattr(calls.implementation.function, "cache_info")
