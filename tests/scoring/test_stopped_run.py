"""A check that stopped early: the wrong GPU, two configurations, five repeats, no baseline."""

import random

import pytest

import citeark
from citeark.reports.terminal.details import render
from tests.support import codes, evidence, reason, row

TFLOPS = {
    ("flash2", 512): (49.9, 30.2),
    ("flash2", 8192): (57.5, 58.0),
    ("eager", 512): (6.0, 7.5),
    ("eager", 8192): None,
}
ALWAYS = {"device_mismatch", "incomplete_grid", "protocol_shortfall"}


@pytest.fixture(scope="module")
def stopped_early():
    generator, rows = random.Random(0), []
    for (impl, length), rates in TFLOPS.items():
        forward = 4 * 16384 * length * 2048
        works = {"forward": forward, "backward": 2.5 * forward, "combined": 3.5 * forward}
        times = rates and [forward / rates[0] / 1e9, 2.5 * forward / rates[1] / 1e9]
        for at, (name, work) in enumerate(works.items()):
            params = {"seq_len": length, "head_dim": 64, "causal": False, "pass": name}
            middle = times and [*times, sum(times)][at]
            samples = times and [middle * generator.gauss(1, 0.01) for _ in range(5)]
            rows.append(row(impl, samples or "out_of_memory", params=params, work=work))
    return evidence(rows, "NVIDIA L4")


@pytest.fixture(scope="module")
def verdicts(stopped_early):
    names = [f"flashattention-2/{name}" for name in ("causal-gain", "speedups", "throughput")]
    return citeark.verify(names, stopped_early)


def test_nothing_in_the_whole_paper_is_settled(stopped_early):
    verdicts = citeark.verify("flashattention-2", stopped_early)
    assert {(entry.verdict, entry.here) for entry in verdicts.claims} == {("unresolved",) * 2}
    assert {one.label for one in verdicts.conclusions} == {"not_checked"}
    assert len(render(verdicts).splitlines()) <= 40 and render(verdicts).count("$ citeark") == 1
    assert (
        render(verdicts, details=True).count("A100 80GB SXM4; the evidence is from NVIDIA L4") == 1
    )


def test_every_claim_is_unresolved_for_the_right_reasons(verdicts):
    assert {(entry.verdict, entry.here) for entry in verdicts.claims} == {("unresolved",) * 2}
    lacks_baseline = {"over-flash1", "over-triton", "forward-triton", "backward-triton"}
    assert len(verdicts.claims) == 9
    for entry in verdicts.claims:
        expected = ALWAYS | (
            {"implementation_unavailable"} if entry.id in lacks_baseline else set()
        )
        assert sorted(codes(entry)) == sorted(expected), entry.id


def test_what_was_measured_is_still_shown(verdicts):
    by_id = {entry.id: entry for entry in verdicts.claims}
    eager = by_id["over-pytorch"]
    assert [pair.params["seq_len"] for pair in eager.pairs] == [512]
    assert [gap.params["seq_len"] for gap in eager.left_out] == [8192]
    assert [pair.value for pair in by_id["peak"].pairs] == pytest.approx([49.9, 57.5], rel=0.02)
    assert "triton_ops" in reason(by_id["backward-triton"], "implementation_unavailable").message


def test_each_reason_is_said_once(verdicts):
    text = render(verdicts, details=True).removeprefix(render(verdicts))
    for said in (*ALWAYS, "implementation_unavailable", "is from NVIDIA L4", "no impl=triton_ops"):
        assert text.count(said) == 1, said
    assert text.count("Next:") == 4
    assert max(map(len, text.splitlines())) <= 100
