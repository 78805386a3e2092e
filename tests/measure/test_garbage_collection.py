"""Python's garbage collector is part of the protocol, and each call pays for its own garbage."""

import gc
from pathlib import Path

import pytest

import citeark
from citeark.measure.workload_spec import by_workload
from tests.support import (
    cli,
    finding,
    finding_document,
    measure,
    rows_for,
    save,
    workload_finding,
)

STATES = """
import gc
workload = citeark.Workload()

@workload.implementation("new")
@workload.implementation("old")
def call(impl):
    state = gc.isenabled() + 10 * (gc.get_threshold()[0] == 7)
    if impl == "old":
        (gc.disable if gc.isenabled() else gc.enable)()
        gc.set_threshold(7)
    return citeark.Measured(1 + state, "ms")
"""


@pytest.mark.parametrize(
    ("at_load", "stated", "option", "expected"),
    [
        ("", None, None, True),
        ("", False, None, False),
        ("", False, True, True),
        ("", None, False, False),
        ("gc.disable()", None, None, False),
        ("gc.disable()", True, None, True),
    ],
)
def test_the_setting_is_recorded_and_no_call_changes_it(at_load, stated, option, expected):
    path = workload_finding(STATES + at_load, top={"protocol": {"gc": stated}})
    measured = measure(path, gc=option)
    assert measured.protocol.gc is expected
    assert {sample for row in measured.measurements for sample in row.samples} == {1 + expected}


def test_the_command_line_sets_it_and_a_resumed_run_keeps_it():
    path = workload_finding(STATES)
    cli("run", path, "-o", "e.json", "--no-gc", "--processes", 1, "--rounds", 3)
    resumed = measure(path, resume=True, processes=2)
    assert resumed.protocol.gc is False
    assert [row.samples for row in resumed.measurements] == [[1] * 3] * 4


def test_findings_that_differ_in_it_get_a_run_each():
    [on] = citeark.load_findings(workload_finding(STATES))
    protocol = on.protocol.model_copy(update={"gc": False})
    off = on.model_copy(update={"id": "g", "protocol": protocol})
    assert len(by_workload([on, off])) == 2
    with pytest.raises(citeark.InputError, match="a file of its own"):
        measure([on, off])


def test_it_is_no_setting_of_a_command():
    top = {"workload": "command", "commands": {"new": ["true"], "old": ["true"]}}
    path = save("f.yaml", finding_document(top=top))
    assert measure(path).protocol.gc is None
    with pytest.raises(citeark.InputError, match="its own"):
        measure(path, "off.json", gc=False)


def test_a_finding_that_does_not_set_it_keeps_its_digest():
    plain = finding(top={"protocol": {"repeats": 10}})
    assert plain.model_dump(exclude_defaults=True)["protocol"] == {"repeats": 10}
    assert plain.digest != finding(top={"protocol": {"repeats": 10, "gc": False}}).digest


GARBAGE = """
import gc, time
workload = citeark.Workload()
workload.inputs(lambda: [[n] for n in range(5000)])
current, kept = [], []

class Cycle:
    def __init__(self, owner):
        self.owner, self.cycle = owner, self
    def __del__(self):
        with open("freed", "a") as log:
            print(self.owner, *current, file=log)
        time.sleep(0.05)

@workload.implementation("litters")
def litters(data):
    kept.extend([] for _ in range(1000))
    Cycle("litters")
    time.sleep(0.001)

@workload.implementation("set_up")
def set_up(data):
    own = Cycle("set_up")
    return citeark.Timed(lambda: own and None)

@workload.implementation("collects")
def collects(data):
    current.append("during another's call")
    visible = len(gc.get_objects())
    gc.collect()
    current.clear()
    return citeark.Measured(1 + visible, "ms")
"""


@pytest.mark.parametrize("is_on", [True, False])
def test_a_call_pays_for_its_own_cycles_and_sees_no_others(is_on):
    path = workload_finding(GARBAGE, ("set_up", "litters", "collects"))
    measured = measure(path, gc=is_on, rounds=2)
    least = {name: min(rows_for(measured, name)[0].samples) for name in ("litters", "set_up")}
    assert (least["litters"] > 40, least["set_up"] > 40) == (is_on, False)
    assert set(Path("freed").read_text().splitlines()) == {"litters", "set_up"}
    assert max(rows_for(measured, "collects")[0].samples) < 100


@pytest.mark.parametrize("library", ["numpy", pytest.param("torch", marks=pytest.mark.slow)])
def test_checking_an_output_makes_no_garbage_to_charge_a_call_with(library):
    from citeark.worker.checks import inputs, outputs

    module = pytest.importorskip(library)
    output = {"a": module.ones((3, 3)), "b": [1.5, module.ones(2)]}
    for _ in range(2):
        gc.collect()
        before = inputs.snapshot(output)
        outputs.compare(output, before, outputs.Tolerance())
        inputs.unchanged(output, before)
    assert gc.collect() == 0


@pytest.mark.gpu
@pytest.mark.slow
def test_inputs_in_a_cycle_leave_the_gpu_after_their_block():
    source = """
    import torch
    workload = citeark.Workload(device="cuda")

    class Inputs:
        def __init__(self, n):
            self._data, self._cycle = torch.zeros(2**28, dtype=torch.uint8, device="cuda"), self

    workload.inputs(Inputs)
    for name in ("new", "old"):
        workload.implementation(name)(
            lambda inputs: citeark.Measured(torch.cuda.memory_allocated(), "B", "held")
        )
    """
    measured = measure(workload_finding(source, grid={"n": [1, 2, 3, 4]}))
    held = [sample for row in measured.measurements for sample in row.samples]
    assert max(held) - min(held) < 2**27
