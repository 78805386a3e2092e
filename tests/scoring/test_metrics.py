"""Rates, peaks, memory, percentiles, counts and scores, each in its own direction."""

import random

import pytest

from citeark.model.devices_and_peaks import PEAKS, find_peaks
from tests.support import codes, finding, noisy, notes, row, score

ALONE = {"subject": {"impl": "new"}}
A100 = "NVIDIA A100-SXM4-80GB"


def rate(impl, value, unit="TFLOP/s", **more):
    return noisy(impl, value, metric="throughput", unit=unit, **more)


@pytest.mark.parametrize("unit", ["TFLOPS", "TFLOP/s", "TFLOPs/s"])
def test_spellings_of_a_rate(unit):
    assert score(finding("0.23 PFLOPs/s", **ALONE), rate("new", 230, unit)).verdict == "supported"


def test_rates_go_back_to_times_where_the_work_differs():
    rows = rate("new", 180, work=1e12) + rate("old", 200, work=2e12)
    assert score(finding(), rows).pairs[0].ratio == pytest.approx(1.8, rel=0.01)
    assert score(finding("2x higher throughput"), rows).pairs[0].ratio == pytest.approx(
        0.9, rel=0.01
    )


def test_a_time_becomes_a_rate_only_with_its_work():
    claim = finding("200 TFLOPs/s", **ALONE)
    assert score(claim, noisy("new", 5.0, work=1e12)).verdict == "supported"
    assert codes(score(claim, noisy("new", 5.0))) == ["metric_unavailable"]


@pytest.mark.parametrize(
    ("says", "metric", "unit", "new", "old", "why"),
    [
        ("2x less memory", "memory", "MiB", 100, 200, []),
        ("40% less memory", "memory", "GB", 6, 10, []),
        ("40% less memory", "memory", "GB", 9, 10, ["worse_than_claimed"]),
        ("40% less memory", "memory", "GB", 2, 10, ["better_than_claimed"]),
        ("3x higher throughput", "throughput", "tokens/s", 300, 100, []),
        ("3x higher throughput", "throughput", "tokens/s", 100, 300, ["worse_than_claimed"]),
        ("3x faster", "throughput", "req/s", 300, 100, []),
        ("50% fewer allocations", "allocations", "count", 5, 10, []),
        ("2 points higher accuracy", "accuracy", "%", 78, 76, []),
        ("2 points higher accuracy", "accuracy", "%", 74, 76, ["worse_than_claimed"]),
        ("2x less memory", "time", "ms", 1, 2, ["metric_unavailable"]),
    ],
)
def test_directions(says, metric, unit, new, old, why):
    rows = [row(impl, [v] * 5, metric, unit) for impl, v in (("new", new), ("old", old))]
    entry = score(finding(says), rows)
    assert (codes(entry), entry.verdict == "supported") == (why, not why)


@pytest.mark.parametrize(
    ("value", "why"), [(0.762, []), (0.70, ["worse_than_claimed"]), (0.80, ["better_than_claimed"])]
)
def test_accuracy(value, why):
    rows = noisy("new", value, metric="accuracy", unit="fraction")
    assert codes(score(finding("76.1% accuracy", **ALONE), rows)) == why


@pytest.mark.parametrize("says", ["2x higher tail throughput", "2x lower tail latency"])
def test_a_tail_is_not_scored_on_the_usual_throughput(says):
    rates = {"metric": "throughput", "unit": "ops/s"}
    rows = noisy("new", 200, **rates) + noisy("old", 100, **rates)
    assert score(finding("2x higher throughput", metric="throughput"), rows).verdict == "supported"
    assert score(finding(says, metric="throughput"), rows).verdict == "unresolved"


def latencies(count, tail):
    generator = random.Random(1)
    return [row("new", [generator.uniform(1, 2) + tail * (at % 25 == 0) for at in range(count)])]


@pytest.mark.parametrize(
    ("count", "tail", "verdict"),
    [(2000, 0, "supported"), (2000, 9, "refuted"), (30, 0, "unresolved")],
)
def test_a_percentile_needs_samples_beyond_it(count, tail, verdict):
    assert (
        score(finding("p99 latency under 5 ms", **ALONE), latencies(count, tail)).verdict == verdict
    )


@pytest.mark.parametrize(
    ("device", "fp16"),
    [
        ("Tesla V100-SXM2-32GB", 125),
        ("Tesla T4", 65),
        (A100, 312),
        ("NVIDIA L4", 121),
        ("NVIDIA L40S", 362),
        ("NVIDIA GeForce RTX 4090", 165.2),
        ("NVIDIA H100 80GB HBM3", 989),
        ("NVIDIA H100 PCIe", 756),
        ("NVIDIA H200", 989),
        ("NVIDIA B200", 2250),
        ("AMD Instinct MI300X", 1307.4),
    ],
)
def test_drivers_names_find_one_data_sheet(device, fp16):
    assert [sheet.tflops["fp16"] for sheet in find_peaks(device)] == [fp16]
    assert all(sheet.source and sheet.bandwidth for sheet in PEAKS)


def test_a_share_is_of_the_peak_of_the_evidence_s_device_and_type():
    claim = finding("73% of peak", **ALONE)
    entry = score(claim, rate("new", 228, dtype="bf16"), device=A100)
    assert entry.verdict == "supported" and "312 TFLOP/s" in notes(entry)["peak"]
    assert score(claim, rate("new", 228, dtype="bf16")).verdict == "refuted"
    assert score(claim, rate("new", 114, dtype="tf32"), device=A100).verdict == "supported"
    assert codes(score(claim, rate("new", 114), device=A100)) == ["ambiguous_wording"]


def test_a_share_of_bandwidth():
    entry = score(finding("80% of peak bandwidth", **ALONE), rate("new", 1631, "GB/s"), device=A100)
    assert entry.verdict == "supported"


@pytest.mark.parametrize("device", ["Acme Z9", "H100"])
def test_an_unknown_or_vague_device_has_no_peak_until_the_finding_gives_one(device):
    rows = rate("new", 73, dtype="fp16")
    assert codes(score(finding("73% of peak", **ALONE), rows, device=device)) == [
        "metric_unavailable"
    ]
    top = {"peaks": [{"device": device, "tflops": {"fp16": 100}}]}
    assert (
        score(finding("73% of peak", top=top, **ALONE), rows, device=device).verdict == "supported"
    )


@pytest.mark.parametrize(
    "rows",
    [rate("new", 900, dtype="fp16"), noisy("new", 1.0, work=9e11, work_unit="FLOP")],
    ids=["rate", "time"],
)
def test_a_cell_faster_than_the_hardware_supports_nothing(rows):
    entry = score(finding("at least 200 TFLOPs/s", **ALONE), rows, device=A100)
    assert (entry.here, codes(entry)) == ("unresolved", ["implausible_measurement"])
    assert entry.pairs[0].set_aside and entry.geomean is None


@pytest.mark.parametrize(
    ("says", "here"),
    [
        ("2x faster", "supported"),
        ("100% faster", "supported"),
        ("2x lower latency", "supported"),
        ("50% less latency", "supported"),
        ("2x slower", "refuted"),
    ],
)
def test_a_latency_in_cycles_is_a_time(says, here):
    rows = [
        one
        for impl, cycles in (("new", 100), ("old", 200))
        for one in noisy(impl, cycles, metric="latency", unit="cycles")
    ]
    entry = score(finding(says), rows)
    assert (entry.here, "throughput" in entry.scale) == (here, False)


def test_a_percentile_of_zeros():
    rows = [row("new", [0] * 2000, metric="memory", unit="B")]
    assert score(finding("p99 memory under 5 MB", **ALONE), rows).verdict == "supported"


@pytest.mark.parametrize("says", ["2x lower latency", "responds 2x faster", "2x faster responses"])
@pytest.mark.parametrize(
    ("latency", "verdict"),
    [("latency", "refuted"), ("p50", "refuted"), ("p99", "unresolved"), (None, "unresolved")],
)
def test_a_rate_of_requests_is_no_latency(says, latency, verdict):
    rows = [
        one
        for impl, rate, time in (("new", 4000, 12), ("old", 2000, 4))
        for one in noisy(impl, rate, metric="throughput", unit="req/s")
        + (noisy(impl, time, metric=latency) if latency else [])
    ]
    assert score(finding(says), rows).verdict == verdict
    if latency != "latency":
        assert score(finding("2x faster"), rows).verdict == "supported"


@pytest.mark.parametrize(
    "says",
    [
        "saves at least 5 ms",
        "at least 5 ms faster",
        "reduces latency by at least 5 ms",
        "adds less than 50 ms of overhead",
    ],
)
def test_a_difference_is_not_scored_on_a_total(says):
    rows, alone = noisy("new", 130), {"subject": {"impl": "new"}}
    assert codes(score(finding(says, **alone), rows)) == ["metric_unavailable"]
    assert score(finding(says, metric="time", **alone), rows).verdict != "unresolved"


@pytest.mark.parametrize("says", ["150 ms or less", "cuts latency to under 150 ms", "< 150 ms"])
def test_a_total_is(says):
    assert score(finding(says, subject={"impl": "new"}), noisy("new", 130)).verdict == "supported"


@pytest.mark.parametrize(
    ("measured", "values", "keys"),
    [
        (("throughput", "req/s"), (27, 10), {"metric": "throughput", "better": "higher"}),
        (("throughput", "req/s"), (27, 10), {"metric": "time", "better": "lower"}),
        (("throughput", "req/s"), (27, 10), {"better": "higher"}),
        (("throughput", "req/s"), (27, 10), {"better": "lower"}),
        (("goodput", "MB/s"), (27, 10), {"metric": "goodput", "better": "higher"}),
        (("faults", "faults/s"), (10, 27), {"metric": "faults", "better": "lower"}),
        (("uptime", "s"), (27, 10), {"metric": "uptime", "better": "higher"}),
    ],
)
def test_better_is_said_of_the_metric_however_it_is_compared(measured, values, keys):
    def verdict(new, old):
        about = {"params": {"n": 1}, "metric": measured[0], "unit": measured[1]}
        rows = noisy("new", new, **about) + noisy("old", old, **about)
        return score(finding("outperforms by up to 2.7x", {"n": [1]}, **keys), rows).verdict

    assert (verdict(*values), verdict(*values[::-1])) == ("supported", "refuted")


@pytest.mark.parametrize(
    ("better", "reason"), [("higher", "better_than_claimed"), ("lower", "worse_than_claimed")]
)
def test_with_no_metric_better_is_said_of_the_one_in_the_words(better, reason):
    stated = finding("2x the throughput", better=better)
    assert codes(score(stated, noisy("new", 10) + noisy("old", 40))) == [reason]
