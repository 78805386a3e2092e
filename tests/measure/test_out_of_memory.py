"""A lack of memory costs its own cell, and citeark itself must not be the cause of one."""

import gc
import importlib
import logging
import weakref

import pytest

import citeark
from citeark.worker.block import BlockRunner
from citeark.worker.timers.cpu import Clock
from tests.support import fault_of, measure, workload_finding


class Large:
    pass


@pytest.mark.parametrize("where", ["implementation", "reference"])
def test_what_a_failed_call_held_is_free_before_memory_is_given_back(where):
    held, alive = [], []

    def greedy():
        large = Large()
        large.cycle = large
        held.append(weakref.ref(large))
        gc.collect()  # It is now old, as after a long call.
        raise MemoryError

    class Watching(Clock):
        def stop(self):
            alive.append(held[0]() is not None)

    workload = citeark.Workload()
    workload.implementation("one")(greedy if where == "implementation" else lambda: 1)
    workload.reference(greedy if where == "reference" else lambda: 1)
    BlockRunner(workload, Watching(), lambda _: None).open([(0, "one", {})], seed=0, warmups=1)
    assert alive == [False]


@pytest.mark.parametrize(("waits", "kept"), [([True], 2.0), ([False], 1.0), ([True, True], 2.0)])
def test_a_sample_that_waited_for_the_drivers_memory_is_taken_again_once(waits, kept):
    times, waited = iter([1.0, 2.0, 3.0]), iter(waits)

    class Crowded(Clock):
        def sampler(self, call, probe, repeatable):
            return lambda call: (call(), next(times))

        def reserved_memory(self):
            return next(waited)

    workload = citeark.Workload()
    workload.implementation("one")(lambda: 1)
    runner = BlockRunner(workload, Crowded(), lambda _: None)
    runner.open([(0, "one", {})], seed=0, warmups=1)
    assert runner.time([0]) == [kept]


@pytest.mark.gpu
@pytest.mark.slow
def test_the_clock_sees_when_the_allocator_goes_to_the_driver():
    torch, cuda = map(importlib.import_module, ("torch", "citeark.worker.timers.cuda"))
    clock = cuda.EventClock()
    clock.start()

    def call():
        torch.empty(2**30, dtype=torch.uint8, device="cuda")

    sample, seen = clock.sampler(call, clock.probe(call)[1], True), []
    torch.cuda.empty_cache()
    for _ in range(2):
        sample(call)
        seen.append(clock.reserved_memory())
    assert seen == [True, False]


def test_a_fault_whose_numbers_vary_is_said_once(caplog):
    source = """
        workload = citeark.Workload()
        workload.implementation("old")(lambda n: n)

        @workload.implementation("new")
        def new(n):
            raise RuntimeError(f"cannot take {n * 1.5} GiB")
    """
    with caplog.at_level(logging.WARNING, "citeark"):
        measured = measure(workload_finding(source, grid={"n": [1, 22, 333]}))
    assert "499.5 GiB" in fault_of(measured, "new", n=333)[1]
    keys = [record.once for record in caplog.records if hasattr(record, "once")]
    assert (len(keys), len(set(keys))) == (3, 1)


def test_a_process_that_is_done_holds_nothing_while_the_next_is_timed(monkeypatch):
    monkeypatch.setattr("os.cpu_count", lambda: 16)
    source = """
        import os, pathlib
        workload = citeark.Workload()
        workload.implementation("old")(lambda: citeark.Measured(1, "ms"))

        @workload.implementation("new", compiles=True)
        def new():
            pathlib.Path(f"{os.getpid()}.pid").touch()
            seen = pathlib.Path().glob("*.pid")
            return citeark.Measured(sum(os.path.exists(f"/proc/{f.stem}") for f in seen), "ms")
    """
    measured = measure(workload_finding(source), processes=3)
    alive = [row.samples[-1] for row in measured.measurements if row.params["impl"] == "new"]
    assert alive == [3, 2, 1]


@pytest.mark.gpu
@pytest.mark.slow
def test_on_a_gpu_a_large_cell_fits_beside_small_ones_and_after_one_that_does_not():
    source = """
        import torch
        workload = citeark.Workload(device="cuda")
        kept = []

        def share():
            return torch.empty(int(0.4 * FREE), dtype=torch.uint8, device="cuda")

        FREE = torch.cuda.mem_get_info()[0]

        @workload.implementation("greedy")
        def greedy():
            first, second, third = share(), share(), share()

        @workload.implementation("large")
        def large():
            first, second = share(), share()
            return first[:8].zero_() + second[:8].zero_()

        @workload.implementation("small")
        def small():
            kept.append(torch.zeros(2**26, dtype=torch.uint8, device="cuda"))
    """
    names = ("greedy", "large", "small")
    measured = measure(workload_finding(source, names))
    assert [fault_of(measured, name)[0] for name in names] == ["out_of_memory", "ok", "ok"]
