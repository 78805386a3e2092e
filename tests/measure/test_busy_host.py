"""The correctness checks on a made-up GPU whose host wakes late, as a shared machine's does."""

import pytest

import citeark
from citeark.worker.block import BlockRunner
from citeark.worker.checks import inputs as snapshots
from citeark.worker.timers.cpu import Clock, Probe, Trace

KERNEL = 4e-4
LATE = 1e-3


class MadeUpGpu(Clock):
    device = "cuda"
    cold_factor = 3.0

    def __init__(self, *, late=0.0, hidden=0.0, profiler=True):
        self.late, self.hidden, self.profiler = late, hidden, profiler

    def probe(self, call):
        output = call()
        trailing = self.late + (self.hidden if output else 0)
        return output, Probe(KERNEL + trailing, 0, trailing)

    def once(self, call):
        return call(), KERNEL

    def sampler(self, call, probe, repeatable):
        return self.once

    def escapes(self, probe, seconds):
        return probe.trailing > 5e-5

    def trace(self, call, probe):
        return Trace(["kernel"], self.hidden) if self.profiler else None


def outcome(clock):
    workload = citeark.Workload()
    workload.inputs(lambda seed: seed)
    workload.implementation("one")(lambda seed: "output")
    said = []
    runner = BlockRunner(workload, clock, said.append)
    runner.open([(0, "one", {})], seed=0, warmups=1)
    runner.time([0, 0, 0])
    reports = runner.close([0], {})["cells"]
    return reports[0]["flags"] if reports else said[-1]["message"]


def test_a_late_host_is_no_hidden_work():
    assert outcome(MadeUpGpu(late=LATE)) == []
    assert outcome(MadeUpGpu(late=LATE, profiler=False)) == ["kernels_unseen"]


def test_hidden_work_is_found_with_and_without_the_profiler():
    assert "escapes the timer" in outcome(MadeUpGpu(late=LATE, hidden=2e-3))
    assert "the timer sees 0.4 ms" in outcome(MadeUpGpu(hidden=2e-3, profiler=False))


@pytest.mark.slow
def test_several_tensors_are_compared_in_one_wait(monkeypatch):
    torch = pytest.importorskip("torch")
    inputs = (torch.ones(3), torch.ones(2, 2), torch.ones(1))
    before = snapshots.snapshot(inputs)
    with monkeypatch.context() as patch:
        patch.delattr("citeark.worker.checks.arrays.unchanged")
        assert snapshots.unchanged(inputs, before)
    inputs[1][1, 1] = torch.nan
    assert not snapshots.unchanged(inputs, before)
    assert snapshots.unchanged(inputs, snapshots.snapshot(inputs))
