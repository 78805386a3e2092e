"""Words and evidence that are easy to misread. A misreading is a wrong verdict."""

import pytest

import citeark
from tests.support import codes, evidence, finding, noisy, notes, ratio_rows, row, score

ALONE = {"subject": {"impl": "new"}}


def two(new, old, metric="time", unit="ms", **more):
    return noisy("new", new, metric=metric, unit=unit, **more) + noisy(
        "old", old, metric=metric, unit=unit, **more
    )


def outcome(entry):
    return codes(entry)[0] if entry.reasons else entry.verdict


RATE = ("throughput", "tokens/s")
ACCURACY = ("accuracy", "%")


@pytest.mark.parametrize(
    ("says", "values", "expected"),
    [
        ("at least 80% of cuBLAS", (50, 100, *RATE), "worse_than_claimed"),
        ("over 90% of cuBLAS", (2, 1), "worse_than_claimed"),
        ("80% of the baseline", (80, 100, *RATE), "supported"),
        ("80% of the baseline", (0.8, 1), "ambiguous_wording"),
        ("80% of the baseline's time", (0.8, 1), "supported"),
        ("95% as fast as C", (1, 0.95), "supported"),
        ("at least 90% as fast as C", (1, 0.8), "worse_than_claimed"),
        ("50% as much memory", (50, 100, "memory", "MB"), "supported"),
        ("2.03 ± 0.05 times faster", (1, 2.03), "supported"),
        ("2.03x +/- 0.05 faster", (1, 2.03), "supported"),
        ("no slower than 1.1x", (1, 1), "supported"),
        ("no slower than 1.1x", (1.2, 1), "worse_than_claimed"),
        ("no worse than 10% slower", (1, 1), "supported"),
        ("2x faster or better", (1, 3), "supported"),
        ("better than 2x faster", (1, 3), "supported"),
        ("less than 1% accuracy loss", (49.3, 50, *ACCURACY), "ambiguous_wording"),
        ("2% higher accuracy", (52, 50, *ACCURACY), "ambiguous_wording"),
        ("2% higher accuracy", (45, 50, *ACCURACY), "worse_than_claimed"),
        ("2 points higher accuracy", (0.78, 0.76, "accuracy", "score"), "metric_unavailable"),
        ("2x more tokens per second", (200, 100, *RATE), "supported"),
        ("2x faster", (200, 100, "tokens_per_second", "tokens/s"), "supported"),
        ("10x smaller", (1, 10, "size", "MB"), "supported"),
        ("10x less memory", (1, 10, "size", "MB"), "metric_unavailable"),
        ("50% less VRAM", (50, 100, "ram", "MB"), "metric_unavailable"),
    ],
)
def test_comparisons(says, values, expected):
    assert outcome(score(finding(says), two(*values, noise=0.0005))) == expected


@pytest.mark.parametrize(
    ("says", "value", "metric", "unit", "expected"),
    [
        ("F1 above 0.9", 0.5, "f1", "fraction", "worse_than_claimed"),
        ("F1 above 0.9", 50, "f1", "%", "worse_than_claimed"),
        ("F1 of 0.91", 0.91, "f1", "fraction", "supported"),
        ("F1 above 0.9", 50, "f1", "score", "metric_unavailable"),
        ("error below 0.01", 0.005, "error", "fraction", "supported"),
        ("error below 0.5", 0.7, "error", "%", "metric_unavailable"),
        ("accuracy of 0.99", 0.95, "accuracy", "score", "worse_than_claimed"),
        ("76.1%", 73, "top1", "%", "worse_than_claimed"),
        ("76.1 ± 0.2% accuracy", 76.1, *ACCURACY, "supported"),
        ("better than 90% accuracy", 95, *ACCURACY, "supported"),
        ("5.0 ms ± 0.2 ms", 5, "time", "ms", "supported"),
        ("faster than 5 ms", 3, "time", "ms", "supported"),
        ("no worse than 5 ms", 6, "time", "ms", "worse_than_claimed"),
        ("faster than 100 tokens/s", 300, *RATE, "supported"),
        ("1000 tokens/s", 1000, "tokens_per_second", "tokens/s", "supported"),
        ("73% MFU", 73, "mfu", "%", "supported"),
        ("max latency under 5 ms", 4, "max_latency", "ms", "supported"),
        ("max latency under 5 ms", 4, "latency", "ms", "supported"),
        ("tail latency under 5 ms", 4, "latency", "ms", "metric_unavailable"),
    ],
)
def test_levels(says, value, metric, unit, expected):
    assert (
        outcome(score(finding(says, **ALONE), noisy("new", value, metric=metric, unit=unit)))
        == expected
    )


@pytest.mark.parametrize(
    "says", ["max latency under 5 ms", "always under 5 ms", "worst-case under 5 ms"]
)
def test_one_slow_call_refutes_a_worst_case(says):
    assert score(finding(says, **ALONE), [row("new", [3.0] * 99 + [8.0])]).verdict == "refuted"


def test_one_count_beyond_a_bound_refutes_it():
    rows = [row("new", [1] * 29 + [9], "allocations", "count")]
    assert score(finding("at most 3 allocations", **ALONE), rows).verdict == "refuted"


@pytest.mark.parametrize(
    ("says", "named", "other", "unit"),
    [
        ("50% less VRAM", "vram", "ram", "MB"),
        ("50% less peak memory", "peak_memory", "memory", "MB"),
        ("50% lower latency", "latency", "time", "ms"),
        ("50% less CPU time", "cpu_time", "time", "ms"),
    ],
)
def test_the_metric_that_the_words_name_wins(says, named, other, unit):
    assert (
        score(finding(says), two(50, 100, named, unit) + two(7, 7, other, unit)).verdict
        == "supported"
    )


def test_words_that_fit_two_metrics_pick_neither():
    memory = two(6, 10, "ram", "MB")
    assert outcome(score(finding("40% less"), memory + two(1, 1))) == "metric_unavailable"
    assert (
        outcome(score(finding("40% less memory"), memory + two(1, 1, "vram", "MB")))
        == "metric_unavailable"
    )
    assert score(finding("40% less", metric="ram"), memory + two(1, 1)).verdict == "supported"


def test_the_baseline_s_type_after_of_is_no_qualifier():
    claim = finding(
        "half the memory of fp32", subject={"dtype": "fp16"}, baseline={"dtype": "fp32"}
    )
    assert claim.claims[0].parsed.qualifiers == ()


def test_none_left_is_all_of_it_saved():
    rows = [row("new", [0], "allocations", "allocs"), row("old", [5], "allocations", "allocs")]
    for says in ("100% fewer allocations", "at least 50% fewer allocations"):
        entry = score(finding(says), rows)
        assert (entry.verdict, entry.pairs[0].ratio, entry.pairs[0].subject.value) == (
            "supported",
            0,
            0,
        )
    assert "N% less" in score(finding("at least 2x fewer allocations"), rows).reasons[0].message


def test_lone_scores_are_not_exact():
    rows = [row("new", [76.3], *ACCURACY), row("old", [76.1], *ACCURACY)]
    assert (
        outcome(score(finding("at least 0.1 points higher accuracy"), rows))
        == "insufficient_precision"
    )
    whole = [row("new", [5], "perplexity", "1")]
    assert score(finding("perplexity under 5.1", **ALONE), whole).pairs[0].basis == "assumed"


def test_processes_that_got_through_do_not_speak_for_those_that_lacked_memory():
    rows = (
        noisy("new", 1.0, processes=1)
        + noisy("old", 2.0)
        + [row("new", "out_of_memory", process=1)]
    )
    assert outcome(score(finding(), rows)) == "incomplete_grid"
    [entry] = citeark.verify(
        finding(),
        [
            evidence(rows, run="a", created="2026-01-01"),
            evidence(two(1, 2), run="b", created="2026-01-02"),
        ],
    ).claims
    assert entry.verdict == "supported" and "unused_samples" in notes(entry)


@pytest.mark.parametrize(
    ("second", "expected"),
    [
        (two(1, 1, "latency"), "runs_disagree"),
        (two(1000, 1000, *RATE, work=1), "runs_disagree"),
        (two(1000, 500, *RATE, work=1), "supported"),
        (two(1000, 1000, *RATE), "metric_unavailable"),
    ],
    ids=["latency", "rate", "rate that agrees", "rate with no work"],
)
def test_a_second_run_counts_whatever_its_unit(second, expected):
    runs = [evidence(two(1, 2), run="a"), evidence(second, run="b")]
    assert outcome(citeark.verify(finding(), runs).claims[0]) == expected


def test_a_file_that_has_grown_is_no_second_run():
    rows = [row("new", [1.0]), row("old", [2.03])]
    files = [evidence(rows), evidence([*rows, row("other", [1.0])])]
    assert (
        citeark.verify(finding("at least 2x faster"), files).claims[0].pairs[0].basis == "assumed"
    )


@pytest.mark.parametrize(
    ("declared", "here"),
    [({"grid": {"impl": ["new", "old"]}}, "unresolved"), ({"where": {"n": [1, 2]}}, "refuted")],
)
def test_up_to_is_refuted_only_where_every_axis_is_declared(declared, here):
    assert score(finding("up to 3x faster", **declared), ratio_rows([1, 2])).here == here


def test_a_share_is_never_taken_of_the_wrong_peak():
    claim, rows = (
        finding("73% of peak", **ALONE),
        noisy("new", 114, metric="throughput", unit="TFLOPS", dtype="fp32"),
    )
    assert outcome(score(claim, rows, device="NVIDIA A100-SXM4-80GB")) == "metric_unavailable"
    many = noisy("new", 1800, metric="throughput", unit="TFLOPS")
    assert (
        score(finding("1800 TFLOPS", **ALONE), many, device="8x NVIDIA A100-SXM4-80GB").verdict
        == "supported"
    )


def test_a_misspelt_parameter_is_named():
    assert "did you mean 'n'" in score(finding(where={"nn": 1}), ratio_rows([2])).reasons[0].next


@pytest.mark.parametrize(
    ("value", "metric", "unit"),
    [
        (-3, "allocations", "count"),
        (76, "accuracy", "fraction"),
        (140, *ACCURACY),
        (1, "latency", "parsec"),
        (1, "p99", "MB"),
        (-1, "cpu_time", "ms"),
    ],
)
def test_impossible_values_are_refused(value, metric, unit):
    with pytest.raises(ValueError, match=metric):
        evidence([row("new", [value], metric, unit)])
