"""One cell in a worker: its warm-up, its samples and its report."""

import statistics
from typing import Any

from citeark.worker import untimed_work
from citeark.worker.calls import Calls
from citeark.worker.host import seconds_waited
from citeark.worker.inputs import CallInputs, bind
from citeark.worker.metrics import Metrics
from citeark.worker.timers.cpu import Call, calls_in_a_sample


class Benchmark:
    """Making one warms it up."""

    def __init__(self, calls: Calls, inputs: CallInputs, warmups: int) -> None:
        self._calls, self._clock, self.inputs = calls, calls.clock, inputs
        self._probes = untimed_work.watched_probes(calls, inputs, warmups)
        call = _never if calls.is_prepared_anew else calls.prepared(inputs)
        probe, repeatable = min(self._probes), not calls.is_prepared_anew and not calls.reported
        self._sampler = self._clock.sampler(call, probe, repeatable)
        self._repeats = calls_in_a_sample(probe, repeatable)
        self._samples: list[float] = []
        self._waited: list[float] = []
        self._kernels: list[str] = []
        self._flags: list[str] = []
        self._kept: Call | None = None
        self.metrics = Metrics(calls, inputs)

    def sample(self) -> float:
        """On a crowded device, one cell takes back the memory that the allocator kept for another.
        Getting it again can take longer than the call, and is no cost of the implementation."""
        seconds, waited = self._seconds()
        if self._clock.reserved_memory():
            seconds, waited = self._seconds()
        self._samples.append(seconds)
        # A longer wait than the sample fell beside it, and not within it.
        self._waited.append(waited / seconds if waited < seconds else 0.0)
        reported = self._calls.reported
        return float(reported.value) if reported else seconds

    def _seconds(self) -> tuple[float, float]:
        """Those of a call, and those of them in which it waited for a core."""
        calls = self._calls
        call = self._prepared()  # Held to the end: its set-up is not its garbage.
        if self._clock.device != "cpu":
            return calls.checked(self._sampler, self.inputs, call), 0.0
        seconds, waited = calls.checked(self._with_wait, self.inputs, call)
        return seconds + calls.collector.after_call() / self._repeats, waited / self._repeats

    def _prepared(self) -> Call:
        if self._kept or not self._calls.is_reusable:
            return self._calls.prepared(self.inputs, self._kept)
        before = self._clock.allocated()
        call = self._calls.prepared(self.inputs)
        if self._clock.may_keep(self._clock.allocated() - before):
            self._kept = call
        return call

    def drop_setup(self) -> None:
        self._kept = None

    def _with_wait(self, call: Call) -> tuple[Any, tuple[float, float]]:
        before = seconds_waited()
        output, seconds = self._sampler(call)
        return output, (seconds, seconds_waited() - before)

    def sample_cpu_time(self) -> None:
        self.metrics.sample_cpu_time(self._sampler, self._repeats)

    def final_checks(self, fresh: untimed_work.Fresh) -> None:
        """The checks that cost calls of their own."""
        calls = self._calls
        if calls.reported or not self._samples:
            return
        seconds = statistics.median(self._samples)
        if self._clock.device != "cpu":
            self._check_launches(seconds)
        if calls.workload._inputs:
            untimed_work.check_fresh_inputs(calls, fresh, min(self._samples))
        is_suspect = untimed_work.looks_cached(calls, self._probes, seconds, self._repeats)
        # New inputs have ruled a cache out, unless the seed does not change them.
        if is_suspect and self.inputs.equal(fresh(0).of(calls.context)):
            self._flags.append("maybe_cached")

    def _check_launches(self, seconds: float) -> None:
        if seconds < 4 * min(self._probes).launching:  # A first call may launch far more slowly.
            self._probes.append(self._calls.checked(self._clock.probe, self.inputs))
        kernels = untimed_work.checked_kernels(self._calls, self.inputs, min(self._probes), seconds)
        if kernels is None:
            self._flags.append("kernels_unseen")
        self._kernels = kernels or []

    def report(self) -> dict[str, Any]:
        calls, clock, reported = self._calls, self._clock, self._calls.reported
        seconds, probe = statistics.median(self._samples or [0.0]), min(self._probes)
        is_timed = self._samples and not reported
        if is_timed and clock.is_launch_bound(probe, seconds, calls.is_prepared_anew):
            self._flags.append("launch_bound")
        work = calls.workload._work
        return {
            "metric": reported.metric if reported else "time",
            "unit": reported.unit if reported else "s",
            "timer": "self_reported" if reported else clock.timer,
            "cache": None if reported else clock.cache,
            "seconds": seconds,
            "waited": [] if reported else self._waited,
            "work": work and float(bind(work[0], (), calls.context)()),
            "errors": calls.errors,
            "kernels": self._kernels,
            "metrics": self.metrics.found,
            "lacking": self.metrics.lacking,
            "flags": self._flags,
            "rounding": calls.rounding or None,
        }


def _never() -> None:
    raise AssertionError("a call with set-up is not repeated")
