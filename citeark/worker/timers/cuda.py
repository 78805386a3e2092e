"""Times calls on a GPU: with events around one call, or around a replayed graph of several."""

import gc
import math
import re
import warnings
from collections.abc import Callable
from time import perf_counter
from typing import Any

import torch

from citeark.worker.checks import arrays
from citeark.worker.nvml import Monitor
from citeark.worker.timers.cpu import Call, Clock, Probe, Sampler, Trace
from citeark.workload import Unavailable

_LEAST_FLUSH = 128 * 2**20
_CYCLES_PER_SECOND = 2e9
_LEAST_LEAD = 1e-4
_MOST_LEAD = 5e-3
_CHECK_LEAD = 2e-3
_SYNC_COST = 5e-5
_EVENT_FLOOR = 2e-5
"""A pair of events costs several microseconds itself."""
_GRAPH_SECONDS = 1e-3
_MOST_GRAPH_CALLS = 50
_SHARE_OF_FREE = 0.5


def _event() -> torch.cuda.Event:
    return torch.cuda.Event(enable_timing=True)  # type: ignore[no-untyped-call]


def _reservations() -> int:
    """How often torch's allocator has asked the driver for memory."""
    return int(torch.cuda.memory_stats_as_nested_dict().get("num_device_alloc", 0))


class EventClock(Clock):
    device = "cuda"
    timer = "cuda_events"
    cache = "l2_flushed"
    cold_factor = 3.0

    def __init__(self) -> None:
        self._properties = torch.cuda.get_device_properties(torch.cuda.current_device())
        self._monitor = Monitor(str(self._properties.uuid))
        self._flush: torch.Tensor | None = None
        self._events = _event(), _event()
        self._reserved = False
        self._allocated = 0
        self._room: float | None = None

    def environment(self) -> dict[str, Any]:
        properties = self._properties
        return {
            "device": properties.name,
            "memory_gib": round(properties.total_memory / 2**30, 1),
            "multiprocessors": properties.multi_processor_count,
            "cuda": torch.version.cuda or torch.version.hip,
            **self._monitor.settings(),
        }

    def lock_name(self) -> str:
        return f"gpu-{self._properties.uuid}"

    def start(self) -> None:
        size = max(_LEAST_FLUSH, 4 * self._properties.L2_cache_size)
        self._flush = torch.zeros(size // 4, dtype=torch.int32, device="cuda")
        self._allocated, self._room = self.allocated(), None
        torch.cuda.reset_peak_memory_stats()
        self._monitor.reset()

    def load_checks(self) -> None:
        """CUDA loads each kernel when it is first used."""
        some = torch.ones(8, 8, dtype=torch.float16, device=self.device)
        arrays.distance(some, some.float())
        arrays.surely_unchanged([some, some], [some, some])

    def stop(self) -> None:
        torch.cuda.empty_cache()

    def holds_more_memory(self) -> bool:
        return self.allocated() > self._allocated

    def allocated(self) -> int:
        return torch.cuda.memory_allocated()

    def may_keep(self, size: int) -> bool:
        """The room is what was free even at the peak of the warm-ups."""
        if self._room is None:
            given_back = torch.cuda.max_memory_reserved() - torch.cuda.memory_reserved()
            self._room = _SHARE_OF_FREE * (torch.cuda.mem_get_info()[0] - given_back)
        fits = size < self._room
        self._room -= size * fits
        return fits

    def reserved_memory(self) -> bool:
        return self._reserved

    def is_sound(self) -> bool:
        try:
            torch.cuda.synchronize()
        except RuntimeError:
            return False
        return True

    def probe(self, call: Call) -> tuple[Any, Probe]:
        stream = torch.cuda.current_stream()
        torch.cuda.synchronize()
        start = perf_counter()
        output = call()
        returned = perf_counter()
        stream.synchronize()
        drained = perf_counter()
        torch.cuda.synchronize()
        end = perf_counter()
        return output, Probe(end - start, returned - start, end - drained)

    def idle(self, seconds: float) -> None:
        torch.cuda._sleep(int(seconds * _CYCLES_PER_SECOND) + 1)  # type: ignore[no-untyped-call]

    def _between_events(self, call: Call, lead: float) -> tuple[Any, float, float]:
        """The output, the device's seconds and the host's. The GPU idles in a kernel for `lead`
        while the host launches, so it never waits for the host."""
        (start, end), stream = self._events, torch.cuda.current_stream()
        self.idle(lead)
        start.record(stream)
        began = perf_counter()
        output = call()
        launching = perf_counter() - began
        end.record(stream)
        torch.cuda.synchronize()
        return output, start.elapsed_time(end) / 1e3, launching

    def once(self, call: Call) -> tuple[Any, float]:
        return self._between_events(call, _CHECK_LEAD)[:2]

    def sampler(self, call: Call, probe: Probe, repeatable: bool) -> Sampler:
        quickest = probe.launching

        def sample(call: Call) -> tuple[Any, float]:
            nonlocal quickest
            before = _reservations()
            self._prepare_cache(call)
            lead = min(_LEAST_LEAD + 2 * quickest, _MOST_LEAD)
            output, seconds, launching = self._between_events(call, lead)
            quickest = min(quickest, launching)
            self._reserved = _reservations() > before
            return output, seconds

        return sample

    def _prepare_cache(self, call: Call) -> None:
        assert self._flush is not None
        self._flush.zero_()

    def escapes(self, probe: Probe, seconds: float) -> bool:
        """Work on another stream may outlast the timed one, or get a head start on it."""
        outlasts = probe.trailing > _SYNC_COST + 0.02 * seconds
        return outlasts or probe.total - probe.launching > 2 * _SYNC_COST + 1.25 * seconds

    def is_launch_bound(self, probe: Probe, seconds: float, has_setup: bool) -> bool:
        return seconds < _EVENT_FLOOR or (seconds < probe.launching and seconds < _LEAST_LEAD)

    def peak_memory(self, prepared: Callable[[], Call], held: float = 0) -> float:
        call = prepared()
        torch.cuda.reset_peak_memory_stats()
        before = torch.cuda.memory_allocated()
        call()
        torch.cuda.synchronize()
        return held + torch.cuda.max_memory_allocated() - before

    def kept_memory(self, prepared: Callable[[], Call]) -> float:
        call = prepared()
        gc.collect()
        before = torch.cuda.memory_allocated()
        _output = call()
        gc.collect()
        return torch.cuda.memory_allocated() - before

    def trace(self, call: Call, probe: Probe) -> Trace | None:
        """Idle kernels stand where a sample's events would. All work must lie between them."""
        torch.cuda.synchronize()
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            # torch.profiler would spend seconds on importing the compiler.
            profiler: Any = torch.autograd.profiler.profile
            with profiler(use_device="cuda", use_cpu=False, use_kineto=True) as run:
                self.idle(min(_CHECK_LEAD + 4 * probe.launching, 10 * _MOST_LEAD))
                call()
                self.idle(0)
        events = [e for e in run.kineto_results.events() if e.device_type().name == "CUDA"]
        events.sort(key=lambda event: event.correlation_id())
        if len(events) < 3 or not all("spin_kernel" in events[index].name() for index in (0, -1)):
            return None
        before, *launched, after = events
        escaped = sum(
            max(min(before.end_ns(), event.end_ns()) - event.start_ns(), 0)
            + max(event.end_ns() - max(after.start_ns(), event.start_ns()), 0)
            for event in launched
            if event.device_resource_id() != before.device_resource_id()
        )
        return Trace(sorted({_bare(event.name()) for event in launched}), escaped / 1e9)

    def observe(self) -> None:
        self._monitor.observe()

    def state(self) -> dict[str, Any] | None:
        return self._monitor.state()


class GraphClock(EventClock):
    """For calls so short that launching them costs more than running them."""

    timer = "cuda_graph"
    cache = "warm"

    def sampler(self, call: Call, probe: Probe, repeatable: bool) -> Sampler:
        if not repeatable:
            raise Unavailable("a graph cannot replay a call that needs set-up each time")
        calls = min(math.ceil(_GRAPH_SECONDS / probe.total), _MOST_GRAPH_CALLS)
        graph, stream = torch.cuda.CUDAGraph(), torch.cuda.current_stream()
        try:
            with torch.cuda.graph(graph):
                for _ in range(calls):
                    output = call()
        except RuntimeError as error:
            torch.cuda.set_stream(stream)
            if isinstance(error, torch.OutOfMemoryError):
                raise
            raise Unavailable(f"it cannot be captured in a CUDA graph: {error}") from None
        around = super().sampler(call, probe, repeatable)
        return lambda _: (output, around(graph.replay)[1] / calls)

    def _prepare_cache(self, call: Call) -> None:
        call()

    def escapes(self, probe: Probe, seconds: float) -> bool:
        return probe.trailing > _SYNC_COST + 0.02 * seconds

    def is_launch_bound(self, probe: Probe, seconds: float, has_setup: bool) -> bool:
        return False


def _bare(name: str) -> str:
    """A kernel's name without its template and call arguments."""
    name = name.removeprefix("void ").replace("(anonymous namespace)::", "")
    return re.split(r"[<(]", name)[0].strip()[:200]
