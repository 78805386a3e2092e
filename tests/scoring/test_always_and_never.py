""" "Always", "never" and "on every benchmark" leave no exception."""

import pytest

import citeark
from tests.support import codes, evidence, finding, outcomes, ratio_rows, row, score

NEW = {"subject": {"impl": "new"}}
LATENCIES = [
    "never exceeds 5 ms",
    "is never slower than 5 ms",
    "always under 5 ms",
    "guaranteed under 5 ms",
    "a guaranteed latency of at most 5 ms",
    "every request completes in under 5 ms",
    "all queries finish within 5 ms",
    "no request takes more than 5 ms",
    "under 5 ms on every benchmark",
    "under 5 ms in all cases",
    "consistently below 5 ms",
    "under 5 ms, without exception",
    "peak latency under 5 ms",
    "max latency under 5 ms",
    "worst-case latency under 5 ms",
    "under 5 ms in the worst case",
    "the slowest call takes under 5 ms",
    "latency peaks at 5 ms",
]


def calls(slowest, **more):
    return [
        row("new", [2.0] * 99 + [slowest if process == 0 else 2.1], process=process, **more)
        for process in range(5)
    ]


def passes(claim, rows, **options):
    return citeark.gate(claim, evidence(rows), **options).passed


@pytest.mark.parametrize("says", LATENCIES)
def test_one_slow_call_breaks_a_latency(says):
    claim = finding(says, **NEW)
    assert score(claim, calls(4.0)).verdict == "supported"
    assert score(claim, calls(100.0)).verdict == "refuted"
    assert not passes(claim, calls(100.0), reading="median")


@pytest.mark.parametrize("rows", [calls(4.0, averaged=True), [row("new", [2.0])]])
def test_means_and_lone_values_do_not_show_every_call(rows):
    assert codes(score(finding("never exceeds 5 ms", **NEW), rows)) == ["metric_unavailable"]


def test_a_stated_maximum_is_the_slowest_call():
    rows = [*calls(4.0), row("new", [50.0], "max_latency")]
    assert score(finding("never exceeds 5 ms", **NEW), rows).verdict == "refuted"


@pytest.mark.parametrize(
    "says",
    ["under 5 ms", "almost always under 5 ms", "median latency under 5 ms on every benchmark"],
)
def test_other_words_allow_a_slow_call(says):
    assert score(finding(says, **NEW), calls(6.0)).verdict == "supported"


@pytest.mark.parametrize(
    ("says", "metric", "unit", "usual", "odd"),
    [
        ("never drops below 1000 req/s", "throughput", "req/s", 2000.0, 900.0),
        ("power never exceeds 300 W", "power", "W", 200.0, 310.0),
        ("accuracy is always above 90%", "accuracy", "%", 95.0, 89.0),
    ],
)
def test_never_is_about_each_sample_of_any_metric(says, metric, unit, usual, odd):
    claim = finding(says, **NEW)
    assert score(claim, [row("new", [usual] * 50, metric, unit)]).verdict == "supported"
    assert score(claim, [row("new", [usual] * 50 + [odd], metric, unit)]).verdict == "refuted"


@pytest.mark.parametrize(
    "says",
    [
        "always over 2x faster",
        "over 2x faster on every benchmark",
        "consistently more than 2x faster",
        "In all cases, it is over 2x faster",
        "over 2x faster across the board",
        "over 2x faster regardless of input size",
        "over 2x faster on average on every benchmark",
        "up to 9x faster on each benchmark",
    ],
)
@pytest.mark.parametrize("reading", [None, "geomean", "max"])
def test_no_reading_loosens_every_cell(says, reading):
    rows = ratio_rows([9, 9, 1.5])
    entry = score(finding(says), rows, reading)
    assert (outcomes(entry), entry.reading_chosen_by) == ({"every": "fails"}, "paper")
    assert not passes(finding(says, reading=reading), rows, reading=reading)
    assert passes(finding(says), ratio_rows([9, 9]))


def test_an_average_across_all_cells_is_one_number():
    claim = finding("over 2x faster on average across all benchmarks")
    assert score(claim, ratio_rows([9, 9, 1.5])).verdict == "supported"


def test_the_words_beside_a_predicate_count():
    claim = finding("always ahead", predicate="over 1x faster")
    assert outcomes(score(claim, ratio_rows([9, 0.5]), "geomean")) == {"every": "fails"}
