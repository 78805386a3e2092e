"""The correctness checks that need no GPU, each tripped in a real worker."""

import copy
import math
import random
from types import SimpleNamespace

import pytest
import scipy.sparse

import citeark
from citeark.worker.checks.outputs import Incorrect, Tolerance, compare
from tests.support import (
    evidence,
    fault_of,
    finding,
    measure,
    notes,
    row,
    rows_for,
    workload_finding,
)

SOURCE = """
import ctypes, os, time
import numpy as np
workload = citeark.Workload()
workload.inputs(lambda: np.random.rand(300, 300))
workload.reference(lambda x: np.sin(x @ x))
state = {}
right = lambda x: np.sin(x @ x)

def implementation(function):
    return workload.implementation(function.__name__)(function)

def count(name):
    state[name] = state.get(name, 0) + 1
    return state[name]

@implementation
def sound(x):
    print("output of a workload is no reply")
    return right(x)

@implementation
def own_buffer(x):
    return np.sin(x @ x, out=state.setdefault("buffer", np.empty_like(x)))

@implementation
def wrong(x):
    return right(x) * 1.001

@implementation
def nan(x):
    return np.where(x == x.max(), np.nan, right(x))

@implementation
def misshapen(x):
    return right(x)[None]

@implementation
def mutates(x):
    out = right(x)
    x[0, 0] += 1
    return out

@implementation
def cached(x):
    return state.setdefault("cached", right(x))

@implementation
def cached_copy(x):
    return state.setdefault("copy", right(x)).copy()

@implementation
def memoised(x):
    if id(x) not in state:
        time.sleep(0.1)
        state[id(x)] = x, right(x)
    return state[id(x)][1].copy()

@implementation
def wrong_later(x):
    return right(x) + (count("later") == 4)

@implementation
def lazy(x):
    yield right(x)

@implementation
def raises(x):
    raise KeyError("k")

@implementation
def exits(x):
    os._exit(3)

@implementation
def segfaults(x):
    return right(x) if count("segfault") < 4 else ctypes.string_at(0)

@implementation
def hangs(x):
    time.sleep(600)

@implementation
def too_large(x):
    return np.empty(2**55)

@implementation
def needs_package(x):
    import no_such_package
"""
FAULTS = {
    "wrong": ("incorrect", "relative error of 0.001"),
    "nan": ("incorrect", "NaN"),
    "misshapen": ("incorrect", "shape"),
    "mutates": ("incorrect", "changes its inputs"),
    "cached": ("incorrect", "right at first"),
    "cached_copy": ("incorrect", "right at first"),
    "memoised": ("incorrect", "its output is cached"),
    "wrong_later": ("incorrect", "right at first"),
    "lazy": ("incorrect", "lazy"),
    "raises": ("crashed", "KeyError: 'k' (w.py:"),
    "exits": ("crashed", "status 3"),
    "segfaults": ("crashed", "signal 11"),
    "hangs": ("timed_out", "within 3 s"),
    "too_large": ("out_of_memory", "memory"),
    "needs_package": ("unavailable", "no_such_package"),
}


@pytest.fixture(scope="module")
def measured(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(tmp_path_factory.mktemp("guards"))
        patch.setenv("CITEARK_LOCK_DIR", ".")
        return measure(
            workload_finding(SOURCE, ("own_buffer", *FAULTS, "sound")), processes=2, timeout=3
        )


@pytest.mark.parametrize("name", FAULTS)
def test_a_mistake_costs_its_cell_and_is_not_tried_again(measured, name):
    status, message = fault_of(measured, name)
    assert (status, FAULTS[name][1] in message) == (FAULTS[name][0], True), message
    assert len(rows_for(measured, name)) == 1


@pytest.mark.parametrize("name", ["sound", "own_buffer"])
def test_the_rest_of_the_block_is_timed(measured, name):
    assert [(row.status, len(row.samples)) for row in rows_for(measured, name)] == [("ok", 3)] * 2


def test_an_output_that_is_an_input_is_not_overwritten():
    source = """
    workload = citeark.Workload()
    workload.inputs(lambda: [[1, 2], [3]])
    workload.reference(lambda rows: [1, 2])
    workload.implementation("new")(lambda rows: rows[0])
    workload.implementation("old")(lambda rows: rows.clear() or [1, 2])
    """
    measured = measure(workload_finding(source))
    assert [fault_of(measured, name)[0] for name in ("new", "old")] == ["ok", "incorrect"]


def test_a_result_cached_by_its_parameters_supports_nothing():
    source = """
    import functools, time
    workload = citeark.Workload()
    workload.implementation("new")(functools.cache(lambda: time.sleep(0.01)))
    workload.implementation("old")(lambda: time.sleep(0.01))
    """
    path = workload_finding(source)
    [entry] = citeark.verify(path, measure(path)).claims
    assert (entry.verdict, entry.reasons[0].code) == ("unresolved", "implausible_measurement")
    assert "impl=new" in notes(entry)["maybe_cached"]


def test_objects_among_the_inputs_are_watched_and_never_overwritten():
    source = """
    import concurrent.futures, types
    import numpy as np
    workload = citeark.Workload()
    words = lambda: np.array(["b", "a"])
    workload.inputs(lambda: types.SimpleNamespace(_x=np.ones(9), words=words(), xs=[2, 1]))
    workload.reference(lambda p: np.ones(3))
    padded = np.ones(3)
    workload.implementation("list")(lambda p: p.xs.sort() or np.ones(3))
    workload.implementation("strings")(lambda p: p.words.sort() or np.ones(3))
    workload.implementation("future")(lambda p: concurrent.futures.Future())
    workload.implementation("buffer", keeps_output=True)(lambda p: padded)
    workload.implementation("view")(lambda p: p._x[:3])
    """
    names = ("list", "strings", "future", "buffer", "view")
    measured = measure(workload_finding(source, names))
    assert [fault_of(measured, name)[0] for name in names] == ["incorrect"] * 3 + ["ok"] * 2


def test_a_wrong_output_of_the_control_voids_its_cell():
    source = """
    import itertools, time
    workload, calls = citeark.Workload(), itertools.count(1)
    workload.reference(lambda: 0)
    # Calls 1 and 2 warm the cell up, and 3 and 4 its control.
    workload.implementation("new")(lambda: time.sleep(0.001) or int(next(calls) == 3))
    workload.implementation("old")(lambda: 0)
    """
    assert fault_of(measure(workload_finding(source)), "new")[0] == "incorrect"


def test_the_tolerance_follows_the_coarsest_type():
    numpy = pytest.importorskip("numpy")
    exact = numpy.linspace(0, 1, 50)
    assert compare(exact, exact.astype("float32"), Tolerance())["output"] > 1e-9
    assert compare(1.000001, 1.0, Tolerance(of_inputs=1e-3))
    with pytest.raises(Incorrect, match="tolerance="):
        compare(1.000001, 1.0, Tolerance())
    with pytest.raises(Incorrect):
        compare(numpy.arange(9999), numpy.arange(9999).clip(1), Tolerance(of_inputs=1e-3))


def test_records_and_sparse_matrices_are_compared_by_their_content():
    one, other = (SimpleNamespace(matrix=scipy.sparse.eye(3) * factor) for factor in (1, 2))
    assert compare(one, copy.deepcopy(one), Tolerance()) == {"matrix": 0}
    with pytest.raises(Incorrect):
        compare(one, other, Tolerance())


def test_a_broken_reference_blames_no_implementation():
    source = SOURCE.replace("lambda x: np.sin(x @ x))", "lambda x: 1 / 0)")
    status, message = fault_of(measure(workload_finding(source, ("sound", "wrong"))), "wrong")
    assert status == "crashed" and message.startswith("The reference failed")


@pytest.mark.parametrize(
    ("found", "expected", "agree"),
    [
        (0.1 + 0.2, 0.3, True),
        (10**20 + 1, 10**20, False),
        (math.nan, 1.0, False),
        ((1, [2.0, "a"]), [1, (2, "a")], True),
        ({"a": 1}, {"a": 1, "b": 2}, False),
        ([1, 2], [1, 2, 3], False),
        (None, [1], False),
    ],
)
def test_plain_values(found, expected, agree):
    if agree:
        assert max(compare(found, expected, Tolerance()).values(), default=0) < 1e-9
    else:
        with pytest.raises(Incorrect):
            compare(found, expected, Tolerance())


@pytest.mark.parametrize("library", ["numpy", pytest.param("torch", marks=pytest.mark.slow)])
def test_arrays(library):
    module = pytest.importorskip(library)
    expected = module.ones((100_000, 4))
    expected[0, 0] = -math.inf
    found = expected * 1
    assert compare(found, expected, Tolerance()) == {"output": 0}
    found[5] = 0
    with pytest.raises(Incorrect, match="a row"):
        compare(found, expected, Tolerance(0.01))


def simulated(effect):
    """Five processes of a block of two cells and a control, with a factor on each call."""
    generator, rows = random.Random(0), []
    for process in range(5):
        own = [
            row(name, [], process=process, block=0, rounds=[], slots=[])
            for name in ("new", "old", "new")
        ]
        before = None
        for round in range(10):
            for slot, at in enumerate(generator.sample(range(3), 3)):
                own[at]["samples"].append(
                    generator.gauss(1, 0.003) * effect(at, round, slot, before)
                )
                own[at]["rounds"].append(round)
                own[at]["slots"].append(slot)
                before = at
        rows += own
    measurements = [one for at, one in enumerate(rows) if at % 3 < 2]
    return notes(citeark.verify(finding(), evidence(measurements, controls=rows[2::3])).claims[0])


@pytest.mark.parametrize(
    ("effect", "code", "said"),
    [
        (lambda at, round, slot, before: 1, "control", "gives 1.00"),
        (lambda at, round, slot, before: 1.05 if at == 2 else 1, "control_off", "gives 1.05"),
        (lambda at, round, slot, before: 1.01**round, "drift", "longer"),
        (
            lambda at, round, slot, before: 0.9 if slot == 0 else 1,
            "order_effect",
            "first in their round",
        ),
        (
            lambda at, round, slot, before: 1.1 if before == 1 else 1,
            "order_effect",
            "after (impl=old)",
        ),
    ],
)
def test_control_drift_and_order(effect, code, said):
    found = simulated(effect)
    assert said in found[code] and set(found) - {code} <= {"control"}


def test_drift_in_a_real_run_is_warned_of(caplog):
    source = """
    import itertools
    workload, calls = citeark.Workload(), itertools.count(20)
    for name in ("new", "old"):
        workload.implementation(name)(lambda: citeark.Measured(next(calls), "ms"))
    """
    measure(workload_finding(source), processes=3, rounds=8)
    assert "Drift" in caplog.text
