import pytest

import citeark


@pytest.mark.parametrize(
    ("text", "kind", "form", "low", "high"),
    [
        ("2x faster", "ratio", "point", 2, 2),
        ("around 2x backward speedup", "ratio", "approx", 2, 2),
        ("1.7–1.8× causal gain", "ratio", "range", 1.7, 1.8),
        ("a speedup of 3 to 10 times", "ratio", "range", 3, 10),
        ("up to 3x faster", "ratio", "up_to", 3, 3),
        ("up to 2-3x faster", "ratio", "up_to", 2, 3),
        ("at least 2x faster", "ratio", "at_least", 2, 2),
        ("over 2x faster", "ratio", "at_least", 2, 2),
        ("20% faster", "percent_change", "point", 20, 20),
        ("uses 40% less memory", "percent_change", "point", 40, 40),
        ("up to 73% of peak", "share", "up_to", 73, 73),
        ("76.1% accuracy", "share", "point", 76.1, 76.1),
        ("up to 230 TFLOPs/s", "absolute", "up_to", 230, 230),
        ("latency under 5 ms", "absolute", "at_most", 5, 5),
    ],
)
def test_forms(text, kind, form, low, high):
    [found] = citeark.parse(text)
    assert (found.kind, found.form, found.low, found.high) == (kind, form, low, high)
    assert text[slice(*found.span)] == found.text


def test_qualifiers_direction_and_unit_are_kept():
    assert citeark.parse("around 2x backward speedup")[0].qualifiers == ("backward",)
    assert citeark.parse("1.7–1.8× causal gain")[0].qualifiers == ("causal",)
    [memory] = citeark.parse("uses 40% less memory")
    assert (memory.metric, memory.direction) == ("memory", "lower")
    assert citeark.parse("up to 230 TFLOPs/s")[0].unit == "TFLOPs/s"


@pytest.mark.parametrize(
    ("text", "unit"),
    [
        ("sub-millisecond latency", "millisecond"),
        ("sub-ms latency", "ms"),
        ("sub-second startup", "second"),
        ("It answers with subsecond latency.", "second"),
    ],
)
def test_sub_before_a_unit_is_under_one_of_it(text, unit):
    [found] = citeark.parse(text)
    assert (found.form, found.high, found.unit, found.strict) == ("at_most", 1, unit, True)


def test_over_is_kept_apart_from_at_least():
    assert citeark.parse("over 2x faster")[0].strict
    assert not citeark.parse("at least 2x faster")[0].strict


@pytest.mark.parametrize(
    ("text", "aggregate"),
    [("2x faster on average", "mean"), ("a geomean speedup of 2x", "geomean"), ("2x faster", None)],
)
def test_stated_statistic(text, aggregate):
    assert citeark.parse(text)[0].aggregate == aggregate


def test_claims_come_in_order():
    found = citeark.parse("It is 3x faster and needs 25% less memory.")
    assert [(one.low, one.direction) for one in found] == [(3, "faster"), (25, "lower")]


@pytest.mark.parametrize("text", ["", "It is fast.", "a 3x3 convolution", "trained on 8x A100"])
def test_no_claim(text):
    assert citeark.parse(text) == []
