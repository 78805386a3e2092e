import pytest

from citeark.documents.tables.cell_text import Notation, has_decimal_comma, number_in, parts_of
from citeark.documents.tables.stated_units import unit_of_caption, unit_of_label


@pytest.mark.parametrize(
    ("text", "value", "unit", "rounding", "spread"),
    [
        ("1,234", 1234, None, 0.5, None),
        ("12 345.60 ms", 12345.6, "ms", 0.005, None),
        ("−0.5%", -0.5, "%", 0.05, None),
        ("3.1x", 3.1, "×", 0.05, None),
        ("×2", 2, "×", 0.5, None),
        ("4.3x faster", 4.3, "× faster", 0.05, None),
        ("1.2k", 1200, None, 50, None),
        ("38 Billion", 38e9, None, 5e8, None),
        ("7B", 7, "B", 0.5, None),
        ("85.2 ± 0.3†", 85.2, None, 0.05, 0.3),
        ("85.2_±0.3", 85.2, None, 0.05, 0.3),
        ("85.2 (±0.3)", 85.2, None, 0.05, 0.3),
        ("1.5 ± 0.1 ms", 1.5, "ms", 0.05, 0.1),
        ("2.0 s ± 100 ms", 2, "s", 0.05, 0.1),
        ("200 ms ± 5%", 200, "ms", 0.5, 10),
        ("2.5 × 10^−3", 0.0025, None, 5e-5, None),
        ("1.08e-3", 0.00108, None, 5e-6, None),
        ("10^6", 1e6, None, 0, None),
        ("3.5^2", 3.5, None, 0.05, None),
        ("71.3^a", 71.3, None, 0.05, None),
        ("12.0 [3]", 12, None, 0.05, None),
        ("2m23s", 143, "s", 0.5, None),
        ("~500", 500, None, 50, None),
    ],
)
def test_a_number_is_exact_to_its_last_digit(text, value, unit, rounding, spread):
    number = number_in(text)
    assert (number.value, number.unit) == (pytest.approx(value), unit)
    assert (number.rounding, number.spread) == (pytest.approx(rounding), pytest.approx(spread))


@pytest.mark.parametrize(
    "text",
    [
        "OOM",
        "–",
        "<0.1",
        "1.2.3",
        "5-shot",
        "A100",
        "12.3 45.6",
        "1,23",
        "8x22B",
        "1e999",
        "3 of 5",
    ],
)
def test_what_is_not_one_number_gives_none(text):
    assert number_in(text) is None


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("12 (1.5x)", [("12", None), ("1.5x", "in brackets")]),
        ("85.2 +0.3", [("85.2", None), ("+0.3", "in brackets")]),
        ("3.1 / OOM", [("3.1", None), ("OOM", None)]),
        ("2–3%", [("2", "from"), ("3%", "to")]),
        ("SC: 74.8cyc/b", [("74.8cyc/b", "SC")]),
        ("9MB, 4%", [("9MB", None), ("4%", None)]),
        ("2 h, 30 s", [("2 h, 30 s", None)]),
        ("1 + 63", [("1 + 63", None)]),
        ("2024/03/01", [("2024/03/01", None)]),
    ],
)
def test_a_cell_may_hold_several_values(text, parts):
    assert parts_of(text) == parts


def test_a_comma_is_a_decimal_mark_only_where_a_number_proves_it():
    assert has_decimal_comma(["1,500", "0,5"])
    assert not has_decimal_comma(["1,500", "2,000"])
    assert not has_decimal_comma(["0,5", "1.25"])
    assert number_in("1,500", Notation(has_decimal_comma=True)).value == 1.5


@pytest.mark.parametrize(
    ("label", "unit"),
    [
        ("Time (ms) ↓", "ms"),
        ("compr. [MB/s]", "MB/s"),
        ("Latency in µs", "µs"),
        ("Size, GiB", "GiB"),
        ("TFLOPs/s", "TFLOPs/s"),
        ("Speedup (x)", "×"),
        ("Params (M)", "M"),
        ("Llama 7 B", None),
        ("Ours (min)", None),
        ("Total indexing time (TIT)", None),
        ("train (S)", None),
        ("Tokens/GPU/s", None),
    ],
)
def test_the_unit_of_a_label(label, unit):
    assert unit_of_label(label) == unit


def test_a_caption_with_two_units_states_none():
    assert unit_of_caption("Query times in ms at 10 GB/s.") == "ms"
    assert unit_of_caption("Runtime (ms). Best in bold, second best underlined.") == "ms"
    assert unit_of_caption("Time (ms) and memory (GB).") is None
