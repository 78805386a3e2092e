"""Each wording is scored in its own sense, and the opposite outcome refutes it."""

import pytest

from tests.support import codes, finding, noisy, row, score

TIME, MEMORY, ENERGY = ("time", "ms"), ("memory", "MB"), ("energy", "J")
RATE, ACCURACY, ERROR = ("throughput", "req/s"), ("accuracy", "%"), ("error", "%")


def two(new, old, metric, unit):
    sides = (("new", new), ("old", old))
    return [
        one for impl, v in sides for one in noisy(impl, v, metric=metric, unit=unit, noise=2e-4)
    ]


@pytest.mark.parametrize(
    ("says", "new", "old", "metric"),
    [
        ("halves the latency", 5, 10, TIME),
        ("halves the throughput", 5, 10, RATE),
        ("halves the speed", 10, 5, TIME),
        ("halves the speed", 5, 10, RATE),
        ("more than halves the memory", 2, 10, MEMORY),
        ("cuts the time in half", 5, 10, TIME),
        ("cuts the time by more than half", 2, 10, TIME),
        ("raises the throughput by half", 15, 10, RATE),
        ("doubles the speed", 5, 10, TIME),
        ("quadruples the throughput", 40, 10, RATE),
        ("reduces latency by 3x", 10, 30, TIME),
        ("reduces the memory by a factor of three", 10, 30, MEMORY),
        ("latency falls by 3x", 10, 30, TIME),
        ("latency falls by 30%", 7, 10, TIME),
        ("improves the latency by 3x", 10, 30, TIME),
        ("a threefold reduction in energy", 10, 30, ENERGY),
        ("3x more energy-efficient", 10, 30, ENERGY),
        ("twice as energy-efficient", 10, 20, ENERGY),
        ("a 3x compression ratio", 10, 30, MEMORY),
        ("2x higher compression ratio", 6, 3, ("compression_ratio", "1")),
        ("wins at twice the memory", 20, 10, MEMORY),
        ("a third of the memory", 10, 30, MEMORY),
        ("a third less memory", 20, 30, MEMORY),
        ("cuts the memory by a third", 20, 30, MEMORY),
        ("cuts the memory by two thirds", 10, 30, MEMORY),
        ("cuts the memory to a third", 10, 30, MEMORY),
        ("cuts the memory to less than a third", 5, 30, MEMORY),
        ("1/8 of the time", 1, 8, TIME),
        ("a third as fast", 30, 10, TIME),
        ("saves 40% of the memory", 6, 10, MEMORY),
        ("+30% faster", 10, 13, TIME),
        ("a slowdown of 3", 30, 10, TIME),
        ("×3 speedup", 10, 30, TIME),
        ("an order of magnitude slower", 10, 1, TIME),
        ("two orders of magnitude less memory", 1, 100, MEMORY),
        ("one to two orders of magnitude faster", 1, 40, TIME),
        ("over two orders of magnitude faster", 1, 400, TIME),
        ("reduces the error by 2 percentage points", 4, 6, ERROR),
        ("improves the error by 2 pp", 4, 6, ERROR),
        ("a 3-point drop in accuracy", 70, 73, ACCURACY),
        ("a 10% absolute gain in accuracy", 60, 50, ACCURACY),
        ("a latency reduction of -3% to 20%", 8.3, 10, TIME),
        ("a throughput gain of -3% to 20%", 11.6, 10, RATE),
        ("accuracy 3 points below the baseline", 70, 73, ACCURACY),
        ("gains 3 accuracy points", 73, 70, ACCURACY),
        ("accuracy is down 3 points", 70, 73, ACCURACY),
        ("costs 3 points of accuracy", 70, 73, ACCURACY),
        ("loses 1 point of accuracy", 72, 73, ACCURACY),
        ("throughput is up 30%", 13, 10, RATE),
        ("brings the latency down 2x", 5, 10, TIME),
        ("adds 30% to the latency", 13, 10, TIME),
        ("an extra 30% of memory", 13, 10, MEMORY),
        ("avoids 80% of the energy", 2, 10, ENERGY),
        ("saves a quarter of the memory", 7.5, 10, MEMORY),
        ("a 30% relative reduction in latency", 7, 10, TIME),
        ("a 2x performance hit", 20, 10, TIME),
        ("a speedup of -20%", 12, 10, TIME),
        ("is outperformed by 2x", 20, 10, TIME),
        ("2x compression speed", 5, 10, TIME),
        ("2x throughput with less tuning", 20, 10, RATE),
        ("2x on the loss kernel", 5, 10, TIME),
        ("2x with fewer threads", 20, 10, RATE),
        ("2x lower overhead", 20, 10, RATE),
    ],
)
def test_a_comparison_holds_one_way_only(says, new, old, metric):
    assert score(finding(says), two(new, old, *metric)).verdict == "supported"
    assert score(finding(says), two(old, new, *metric)).verdict == "refuted"


@pytest.mark.parametrize(
    ("says", "fits", "misses"),
    [
        ("no case is more than 10% slower", 9, 13),
        ("never regresses by more than 10%", 9, 13),
        ("with no slowdown above 10%", 9, 13),
        ("within ±10%", 10.4, 13),
        ("costs under 10% of the throughput", 10.4, 13),
        ("2x faster or more", 2, 7),
        ("at worst 2x faster", 2, 7),
        ("min 2x speedup", 2, 7),
        ("half the time or less", 2, 7),
    ],
)
def test_a_bound_is_open_on_its_own_side(says, fits, misses):
    assert score(finding(says), two(fits, 10, *TIME)).verdict == "supported"
    assert score(finding(says), two(misses, 10, *TIME)).verdict == "refuted"


@pytest.mark.parametrize("says", ["2x QPS", "2x more requests per second"])
def test_a_rate_by_another_name_is_still_a_rate(says):
    assert score(finding(says, metric="time"), two(5, 10, *TIME)).verdict == "supported"


@pytest.mark.parametrize(
    ("says", "metric", "advice"),
    [
        ("the baseline is 2x slower", TIME, "about the baseline"),
        ("2x higher energy efficiency", ENERGY, "rises where the metric falls"),
        ("skips 50% of the time", TIME, "a change or what is left"),
        ("under 5% impact on latency", TIME, "a change or what is left"),
        ("an accuracy gap under 1 point", ACCURACY, "rises or falls"),
    ],
)
def test_words_that_could_be_scored_backwards_get_no_verdict(says, metric, advice):
    for values in ((5, 10), (20, 10)):
        entry = score(finding(says, metric=metric[0]), two(*values, *metric))
        assert entry.verdict == "unresolved" and advice in entry.reasons[0].message


@pytest.mark.parametrize(
    ("says", "metric", "unit", "fits", "misses"),
    [
        ("at most 1 GiB", "memory", "MB", 1070, 1080),
        ("at most 1 GB", "memory", "MiB", 950, 960),
        ("at least 8 Gbps", "throughput", "MB/s", 1010, 990),
        ("at least 2 GiB/s", "throughput", "GB/s", 2.16, 2.13),
        (r"under \SI{5}{\micro\second}", "time", "ns", 4900, 5100),
        ("under a second", "time", "ms", 990, 1010),
        ("under a minute and a half", "time", "s", 80, 100),
        ("no request takes more than 5 ms", "time", "ms", 3, 6),
        ("less than or equal to 5 ms", "time", "ms", 3, 6),
        ("5 ms at most", "time", "ms", 3, 6),
        ("limited to 5 ms", "time", "ms", 3, 6),
        ("a 5 ms budget", "time", "ms", 3, 6),
        ("never drops below 1 200 req/s", "throughput", "req/s", 2000, 1100),
        ("accuracy never drops below 90%", "accuracy", "%", 95, 85),
        ("within 2% error", "error", "%", 1, 3),
        ("at least 1,5 Mpps", "throughput", "packets/s", 1.6e6, 1.4e6),
        ("at least 12 000 TPS", "throughput", "tokens/s", 12100, 11900),
    ],
)
def test_units(says, metric, unit, fits, misses):
    claim = finding(says, subject={"impl": "new"})
    for value, verdict in ((fits, "supported"), (misses, "refuted")):
        rows = noisy("new", value, metric=metric, unit=unit, noise=2e-4)
        assert score(claim, rows).verdict == verdict


@pytest.mark.parametrize("says", ["zero allocations", "zero heap allocations", "0 allocs/op"])
@pytest.mark.parametrize(("count", "verdict"), [(0, "supported"), (1, "refuted")])
def test_zero_allocations(says, count, verdict):
    rows = [row("new", [count] * 5, "allocations", "allocs/op")]
    assert score(finding(says, subject={"impl": "new"}), rows).verdict == verdict


@pytest.mark.parametrize("says", ["bloats the memory by 2x", "moves it by 50%"])
@pytest.mark.parametrize("values", [(20, 10), (5, 10)])
def test_an_unknown_verb_is_given_no_direction(says, values):
    entry = score(finding(says, metric="memory"), two(*values, *MEMORY))
    assert entry.verdict == "unresolved" and "rises or falls" in entry.reasons[0].message


def counts(**metrics):
    return [
        row(impl, [value], metric, "count")
        for metric, new in metrics.items()
        for impl, value in (("new", new), ("old", 100))
    ]


@pytest.mark.parametrize(
    "says",
    [
        "40% fewer spills and stalls",
        "40% fewer spills or stalls",
        "40% fewer spills/stalls",
        "cuts spills and stalls by 40%",
        "40% less for spills and stalls",
    ],
)
def test_two_metrics_are_a_tie_until_the_claim_names_one(says):
    rows = counts(spills=60, stalls=100)
    entry = score(finding(says), rows)
    assert codes(entry) == ["metric_unavailable"]
    assert "spills or stalls" in entry.reasons[0].message
    assert score(finding(says, metric="spills"), rows).verdict == "supported"
    assert score(finding(says, metric="stalls"), rows).verdict == "refuted"


def test_evidence_for_one_of_two_metrics_supports_neither():
    says, rows = "40% lower latency and memory", two(10, 6, *RATE)
    assert codes(score(finding(says), two(6, 10, *TIME))) == ["metric_unavailable"]
    assert score(finding(says, metric="time"), rows).verdict == "supported"


@pytest.mark.parametrize("name", ["page_faults", "faults"])
def test_a_noun_finds_the_evidence_s_name_for_it(name):
    assert score(finding("40% fewer page faults"), counts(**{name: 60})).verdict == "supported"


def test_a_finding_may_put_its_own_figure_to_loose_words_only():
    claim = finding("a third of the memory", predicate="at most 0.4x the memory")
    assert score(claim, two(2, 10, *MEMORY)).verdict == "supported"
    finding("zero allocations", predicate="at most 0 allocations", subject={"impl": "new"})
    with pytest.raises(ValueError, match="number of its own"):
        finding("half the memory", predicate="at most 0.6x the memory")


@pytest.mark.parametrize(
    ("says", "ratio", "verdict"),
    [
        ("just under 3x faster", 2.9, "supported"),
        ("just under 3x faster", 1.0, "refuted"),
        ("just under 3x faster", 3.1, "refuted"),
        ("slightly more than 2x faster", 2.1, "supported"),
        ("slightly more than 2x faster", 1.9, "refuted"),
        ("slightly more than 2x faster", 9.0, "refuted"),
        ("a little over 40% less time", 1 / 0.58, "supported"),
        ("a little over 40% less time", 1 / 0.2, "refuted"),
        ("a worst-case speedup of 2x", 5.0, "unresolved"),
    ],
)
def test_words_that_keep_near_a_bound_or_speak_of_one_cell(says, ratio, verdict):
    assert score(finding(says), two(10, 10 * ratio, *TIME)).verdict == verdict


@pytest.mark.parametrize("says", ["as low as 5 ms", "down to 5 ms"])
def test_a_best_case_is_scored_only_on_the_reading_that_the_finding_names(says):
    rows = [one for n, ms in enumerate((5, 50)) for one in noisy("new", ms, {"n": n})]
    words = {"says": says, "subject": {"impl": "new"}}
    assert codes(score(finding(**words), rows)) == ["metric_unavailable"]
    assert score(finding(**words, reading="min"), rows).verdict == "supported"


def test_a_gain_with_a_minus_sign_is_not_taken_for_a_loss():
    assert (
        score(finding("-23% improvement in throughput"), two(7.7, 10, *RATE)).here == "unresolved"
    )
    assert score(finding("-23% improvement in latency"), two(7.7, 10, *TIME)).here == "supported"
