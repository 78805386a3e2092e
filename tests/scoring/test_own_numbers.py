"""A sentence against the paper's own values, taken `as_printed`, as `check` does."""

import pytest

import citeark
from tests.support import evidence, finding, row


def scored(says, pairs, origin="reported", metric="time", unit="ms", as_printed=True, **claim):
    """Each pair has the subject's value and any baseline's, as printed."""
    rows = [
        row(impl, [float(text)], metric, unit, {"n": n}, rounding=half_digit(text))
        for n, pair in enumerate(pairs)
        for impl, text in zip(("new", "old"), pair.split(), strict=False)
    ]
    arms = {} if " " in pairs[0] else {"baseline": None}
    stated = finding(says, {"n": list(range(len(pairs)))}, **arms, **claim, as_printed=as_printed)
    return citeark.verify(stated, evidence(rows, origin=origin))


def half_digit(text):
    return 0.5 * 10 ** -len(text.partition(".")[2])


def label(*args, **keywords):
    [conclusion] = scored(*args, **keywords).conclusions
    return conclusion.label


@pytest.mark.parametrize(
    ("says", "pairs", "expected"),
    [
        ("25.3x faster", ["3 76"], "holds"),
        ("up to 1.8x faster", ["0.6 1.08", "0.6 0.9"], "holds"),
        ("within 7.9 ms", ["7.9"], "holds"),
        ("10x to 23x faster", ["1.1 11", "0.9 15", "0.67 15.4"], "holds"),
        ("up to 1.8x lower average latency", ["0.60 1.08", "0.60 0.66", "0.60 0.70"], "holds"),
        # As printed they miss it, though other values that round to them would not.
        ("at least 3.3x faster", ["6.5 21.3"], "inconclusive"),
        ("1.5x faster", ["3 4"], "inconclusive"),
        ("more than 2x faster", ["1.0 2.0"], "inconclusive"),
        ("2.5x faster", ["3.0 4.0"], "overstated"),
    ],
)
def test_values_count_as_printed_and_fail_only_however_rounded(says, pairs, expected):
    assert label(says, pairs) == expected


def test_so_do_differences():
    pairs = ["17.5 18.2"]
    assert label("0.7 points lower perplexity", pairs, metric="perplexity", unit="ppl") == "holds"


def test_the_accepted_range_is_the_usual_one():
    assert label("20x faster", ["1.000 18.500"]) == "overstated"


def test_each_configuration_is_placed_by_the_same_rule():
    [entry] = scored("10x to 23x faster", ["1.1 11", "0.67 15.4", "0.6 15"]).claims
    assert [pair.position for pair in entry.pairs] == ["inside", "inside", "undecided"]


def test_unless_a_claim_asks_for_that_the_whole_interval_counts():
    assert label("25.3x faster", ["3 76"], as_printed=False) == "inconclusive"


@pytest.mark.parametrize("origin", ["measured", "imported", "modelled"])
def test_other_evidence_keeps_its_interval(origin):
    assert label("25.3x faster", ["3 76"], origin) == "inconclusive"
