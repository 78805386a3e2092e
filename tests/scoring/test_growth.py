"""Claims on how a metric grows, as a fitted exponent."""

import pydantic
import pytest

from tests.support import codes, finding, noisy, row, score

SIZES = [100, 200, 400, 800]
RATE = {"metric": "throughput", "unit": "calls/s", "work": 1}


def linear(metric="memory", predicate="at most 1.1", grid=SIZES, **more):
    return finding(
        "linear",
        grid and {"n": grid},
        predicate=predicate,
        subject={"impl": "new"},
        metric=metric,
        growth_in="n",
        **more,
    )


def sizes(power, among=SIZES, **params):
    return [row("new", [8.0 * n**power], "memory", "B", {"n": n, **params}) for n in among]


@pytest.mark.parametrize(("power", "verdict"), [(0, "supported"), (1, "supported"), (2, "refuted")])
def test_bytes_give_an_exact_exponent(power, verdict):
    entry = score(linear(), sizes(power))
    [pair] = entry.pairs
    assert (entry.verdict, pair.basis, pair.value) == (verdict, "exact", pytest.approx(power))
    assert entry.scale == "exponent of memory in n"
    assert codes(entry) == ["worse_than_claimed"] * (verdict == "refuted")


def test_each_series_has_its_own_and_one_can_break_a_bound():
    entry = score(linear(), sizes(1, kind="a") + sizes(2, kind="b"))
    assert [(pair.params, pair.value) for pair in entry.pairs] == [
        ({"kind": "a"}, 1),
        ({"kind": "b"}, 2),
    ]
    assert entry.verdict == "refuted"


@pytest.mark.parametrize("last", [None, "out_of_memory", "incorrect"])
def test_a_series_with_a_gap_has_no_exponent(last):
    rest = [row("new", last, "memory", params={"n": 800})] if last else []
    entry = score(linear(), sizes(1, SIZES[:-1]) + rest)
    assert (entry.verdict, entry.pairs) == ("unresolved", [])


def test_times_give_an_interval_and_meet_the_protocol():
    rows = [one for n in SIZES for one in noisy("new", n**1.5, {"n": n}, noise=0.02)]
    entry = score(linear("time", "1.5", top={"protocol": {"repeats": 30}}), rows)
    low, high = entry.pairs[0].interval
    assert entry.verdict == "supported" and 1.48 < low < high < 1.52
    short = score(linear("time", "1.5", top={"protocol": {"repeats": 31}}), rows)
    assert codes(short) == ["protocol_shortfall"]


def test_a_falling_rate_is_a_growing_time():
    rows = [one for n in SIZES for one in noisy("new", 1e6 / n, {"n": n}, **RATE)]
    assert score(linear("time"), rows).pairs[0].value == pytest.approx(1, abs=0.01)
    assert score(linear("throughput"), rows).pairs[0].value == pytest.approx(-1, abs=0.01)


def test_rounded_figures_blur_the_exponent():
    rows = [row("new", [value], "memory", "GB", {"n": n}) for n, value in ((100, 1), (200, 2))]
    assert score(linear(grid=[100, 200]), rows, origin="reported").here == "unresolved"


def test_another_metric_or_one_size_gives_none():
    times = [one for n in SIZES for one in noisy("new", n, {"n": n})]
    assert codes(score(linear(), times)) == ["metric_unavailable"]
    assert score(linear(grid=None), sizes(1, [100])).verdict == "unresolved"


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"predicate": "under 5 MB"}, "bare number"),
        ({"metric": None}, "name the `metric`"),
        ({"grid": [100]}, "two or more values of n"),
        ({"grid": [0, 100]}, "above 0"),
    ],
)
def test_a_claim_with_no_exponent_is_refused(change, cause):
    with pytest.raises(pydantic.ValidationError, match=cause):
        linear(**change)


def test_a_stall_does_not_flatten_the_line():
    rows = [one for n in SIZES for one in noisy("new", (n / 100) ** 1.25, {"n": n})]
    for one in rows:
        one["samples"][0] = 200.0
    entry = score(linear("time"), rows)
    assert entry.pairs[0].value == pytest.approx(1.25, abs=0.01)
    assert entry.verdict == "unresolved"  # By plain means it hardly grows.


def test_a_percentile_is_fitted_only_where_it_is_stated():
    def rows(metric):
        return [one for n in SIZES for one in noisy("new", n, {"n": n}, metric=metric)]

    assert codes(score(linear("p99_latency"), rows("time"))) == ["metric_unavailable"]
    assert score(linear("p99_latency"), rows("p99_latency")).verdict == "supported"


@pytest.mark.parametrize(("size", "time"), [(200, 2.25), (105, 1.04)])
def test_the_noise_of_lone_values_carries_into_the_exponent(size, time):
    rows = [row("new", [value], params={"n": n}) for n, value in ((100, 1.0), (size, time))]
    assert score(linear("time", grid=[100, size]), rows).verdict == "unresolved"
