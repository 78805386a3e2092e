"""Each correctness check, tripped by a real kernel on a GPU."""

import pytest

import citeark
from tests.support import ROOT, fault_of, finding, measure, notes, rows_for

pytestmark = [pytest.mark.gpu, pytest.mark.slow]

SOUND = ["sound", "joined_stream", "own_buffer"]
FAULTS = {
    "side_stream": ("incorrect", "side stream"),
    "head_start": ("incorrect", "side stream"),
    "cached": ("incorrect", "cached"),
    "cached_copy": ("incorrect", "cached"),
    "memoised": ("incorrect", "its output is cached"),
    "mutates": ("incorrect", "changes its inputs"),
    "freed_memory": ("incorrect", "right at first"),
    "nan": ("incorrect", "NaN"),
    "one_bad_row": ("incorrect", "row of output"),
    "wrong_later": ("incorrect", "right at first and wrong later"),
    "falls_back": ("unavailable", "fell back"),
    "too_large": ("out_of_memory", "Out of memory"),
    "hangs": ("timed_out", "No answer"),
    "illegal_address": ("crashed", "illegal"),
}


def faulty(names, n):
    claims = [
        {"id": name, "says": "2x faster", "subject": {"impl": name}, "baseline": {"impl": "sound"}}
        for name in names
        if name != "sound"
    ]
    workload = f"{ROOT}/tests/workloads/faulty_gpu.py:workload"
    return finding(grid={"n": [n]}, top={"workload": workload, "claims": claims})


@pytest.fixture(scope="module")
def measured(tmp_path_factory):
    output = tmp_path_factory.mktemp("guards") / "e.json"
    return measure(faulty([*SOUND, *FAULTS], 8192), output, rounds=4, timeout=12)


@pytest.mark.parametrize("name", FAULTS)
def test_a_mistake_costs_its_cell(measured, name):
    status, message = fault_of(measured, name)
    assert (status, FAULTS[name][1] in message) == (FAULTS[name][0], True), message


@pytest.mark.parametrize("name", SOUND)
def test_sound_kernels_in_the_same_block_are_timed(measured, name):
    [row] = rows_for(measured, name)
    assert (row.status, len(row.samples), row.flags) == ("ok", 4, None), row.message
    assert (row.timer, row.cache) == ("cuda_events", "l2_flushed")
    assert measured.implementations[name].kernels


def test_a_short_cell_is_flagged_and_a_graph_times_it_apart():
    claim = faulty(["own_buffer"], 64)
    events, graph = (measure(claim, f"{timer}.json", timer=timer) for timer in ("events", "graph"))
    by_timer = {entry.timer: entry for entry in citeark.verify(claim, [events, graph]).claims}
    assert set(by_timer) == {"cuda_events, l2_flushed", "cuda_graph, warm"}
    slow, quick = by_timer["cuda_events, l2_flushed"], by_timer["cuda_graph, warm"]
    assert "--timer graph" in notes(slow)["launch_bound"]
    assert "launch_bound" not in notes(quick)
    assert quick.pairs[0].subject.value < slow.pairs[0].subject.value


def test_another_process_on_the_gpu_is_recorded_and_warned_of():
    import torch

    held = torch.zeros(1, device="cuda")
    claim = finding(
        "at least 1.5x faster",
        {"columns": [4096]},
        {"workload": "softmax"},
        subject={"impl": "fused"},
        baseline={"impl": "composed"},
    )
    measured = measure(claim, rounds=10)
    assert held.is_cuda and measured.device_states[0].other_processes >= 1
    [entry] = citeark.verify(claim, measured).claims
    assert entry.verdict == "supported"
    assert "shared_device" in notes(entry)


def test_peak_memory_on_the_gpu():
    claim = finding(
        "2x less memory",
        {"n": [2048]},
        {"workload": "matmul"},
        subject={"impl": "torch"},
        baseline={"impl": "blocked"},
    )
    [entry] = citeark.verify(claim, measure(claim)).claims
    assert entry.pairs[0].subject.value == 2 * 2048**2
    assert entry.pairs[0].ratio == pytest.approx(2)
