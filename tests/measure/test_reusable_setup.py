"""`Timed(..., reusable=True)`: one set-up serves a block's samples, where memory allows."""

import time
import weakref

import pytest

import citeark
from citeark.worker.block import BlockRunner
from citeark.worker.timers.cpu import Clock
from tests.support import fault_of, measure, rows_for, workload_finding


class Roomy(Clock):
    def may_keep(self, size):
        return True


class State:
    pass


def opened(implementation, clock, **about):
    """The block, and the failures that it reports."""
    workload, sent = citeark.Workload(), []
    workload.inputs(lambda seed: [seed])
    workload.reference(lambda values: values[0])
    workload.implementation("one", **about)(implementation)
    runner = BlockRunner(workload, clock, sent.append)
    runner.open([(0, "one", {})], seed=0, warmups=1)
    return runner, lambda: [message["message"] for message in sent if "failed" in message]


@pytest.mark.parametrize(
    ("reusable", "clock", "about", "setups"),
    [
        (True, Roomy, {}, 1),
        (False, Roomy, {}, 4),
        (True, Clock, {}, 4),
        (True, Roomy, {"overwrites_inputs": True}, 4),
    ],
)
def test_the_set_ups_of_four_samples(reusable, clock, about, setups):
    made, called = [], []

    def one(values):
        made.append(1)
        return citeark.Timed(lambda: called.append(1) or values[0], reusable=reusable)

    runner, _ = opened(one, clock(), **about)
    made.clear()
    called.clear()
    assert all(runner.time([0] * 4))
    assert (len(made), len(called)) == (setups, 4)


def test_a_call_that_does_not_bear_reuse_is_incorrect():
    def one(values):
        left = list(values)
        return citeark.Timed(lambda: left.pop() if left else None, reusable=True)

    runner, failures = opened(one, Roomy())
    runner.time([0, 0])
    assert "right at first and wrong later" in failures()[0]


def test_a_call_that_remembers_its_first_result_is_incorrect():
    def one(values):
        known = []

        def call():
            if not known:
                time.sleep(0.03)
                known.append(values[0])
            return known[0]

        return citeark.Timed(call, reusable=True)

    runner, failures = opened(one, Roomy())
    runner.time([0] * 3)
    runner.close([0], {})
    assert "its output is cached" in failures()[0]


def test_a_kept_set_up_is_freed_before_the_last_checks():
    states, others = weakref.WeakSet(), []

    def one(values):
        others.append(len(states))
        states.add(state := State())
        return citeark.Timed(lambda: state and values[0], reusable=True)

    runner, failures = opened(one, Roomy())
    runner.time([0, 0])
    assert len(states) == 1
    runner.close([0], {})
    assert (others, failures()) == ([0, 0, 0], [])


@pytest.mark.gpu
@pytest.mark.slow
def test_on_a_gpu_only_what_leaves_room_for_the_other_cells_is_kept():
    source = """
        import collections, torch
        workload = citeark.Workload(device="cuda", warmups=1)
        FREE, made = torch.cuda.mem_get_info()[0], collections.Counter()

        def share(part):
            return torch.empty(int(part * FREE), dtype=torch.uint8, device="cuda")

        def holding(name, part):
            @workload.implementation(name)
            def run():
                made[name] += 1
                held, count = share(part), made[name]
                call = lambda: held[:8].zero_().numel() and citeark.Measured(count, "ms")
                return citeark.Timed(call, reusable=True)

        workload.implementation("hungry")(lambda: share(0.75)[:8].zero_() + 1)
        holding("small", 0.01)
        holding("large", 0.3)
    """
    measured = measure(workload_finding(source, ("hungry", "small", "large")), rounds=4)
    assert fault_of(measured, "hungry")[0] == "ok"
    counts = [len(set(rows_for(measured, name)[0].samples)) for name in ("small", "large")]
    assert counts == [1, 4]
