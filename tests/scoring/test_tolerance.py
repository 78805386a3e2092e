import pytest

from tests.support import finding, judged, outcomes, row, score


def band(says, **claim):
    return score(finding(says, **claim), []).band


@pytest.mark.parametrize(
    ("says", "expected"),
    [
        ("around 2x faster", (1.75, 2.25)),
        ("around 1.7–1.8× faster", (1.53, 1.98)),
        ("20% faster", (1.15, 1.25)),
        ("10x faster", (9.5, 10.5)),
        ("2.00x faster", (1.9, 2.1)),
        ("1.04x faster", (1.03, 1.05)),
        ("40% less memory", (0.57, 0.63)),
        ("at least 2x faster", (2, None)),
        ("over 2x faster", (2, None)),
        ("up to 3x faster", (2.5, None)),
        ("up to 2-3x faster", (1.75, None)),
        ("up to 40% less memory", (None, 0.63)),
        ("up to 5% overhead", (None, 1.0625)),
    ],
)
def test_band_of_a_comparison(says, expected):
    assert band(says) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("says", "expected"),
    [
        ("76.1% accuracy", (74.905, 77.295)),
        ("73% of peak", (69.35, 76.65)),
        ("98% of peak", (97.5, 98.5)),
        ("under 5 ms", (None, 5)),
        ("about 200 TFLOPs/s", (180, 220)),
    ],
)
def test_band_of_a_level(says, expected):
    assert band(says, subject={"impl": "new"}) == pytest.approx(expected)


def test_tolerance_sets_the_band():
    assert band("around 2x faster", tolerance="3%") == pytest.approx((1.94, 2.06))


@pytest.mark.parametrize(
    ("says", "readings"),
    [
        ("around 2x faster", "geomean mean median min max some"),
        ("over 2x faster", "geomean mean median min max some"),
        ("2–3x faster", "geomean mean median every ends"),
        ("up to 3x faster", "max"),
        ("up to 5% overhead", "every"),
        ("at least 2x faster", "every"),
        ("2x faster on average", "geomean mean"),
        ("a median speedup of 2x", "median"),
    ],
)
def test_readings_follow_the_words(says, readings):
    assert list(outcomes(judged(says, [2, 3]))) == readings.split()


def test_one_cell_has_no_ends():
    assert "ends" not in outcomes(judged("2–3x faster", [2.5]))


def test_an_exact_value_on_the_edge_meets_at_least_but_not_over():
    rows = [row("new", [100], "memory", "B"), row("old", [200], "memory", "B")]
    assert score(finding("at least 2x less memory"), rows).verdict == "supported"
    assert score(finding("over 2x less memory"), rows).verdict == "refuted"
