"""A sentence against the paper's own values: rounding on either side does not count against it."""

import pytest

import citeark
from tests.support import evidence, finding, row


def scored(says, pairs, origin="reported", metric="time", unit="ms", **claim):
    """Each pair has the subject's value and any baseline's, as printed."""
    rows = [
        row(impl, [float(text)], metric, unit, {"n": n}, rounding=half_digit(text))
        for n, pair in enumerate(pairs)
        for impl, text in zip(("new", "old"), pair.split(), strict=False)
    ]
    arms = {} if " " in pairs[0] else {"baseline": None}
    stated = finding(says, {"n": list(range(len(pairs)))}, **arms, **claim)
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


@pytest.mark.parametrize(
    ("says", "pairs", "expected"),
    [
        ("30-500x faster", ["1.000 31.800", "1.000 478.000"], "holds"),
        ("1% to 33% more time", ["100.620 100.000", "133.000 100.000"], "holds"),
        ("20x faster", ["1.000 18.500"], "holds"),
        ("20.0x faster", ["1.000 18.500"], "overstated"),
        ("20x faster", ["1.000 16.000"], "overstated"),
        ("2x faster", ["1.000 1.600"], "overstated"),
        ("10% more time", ["105.500 100.000"], "understated"),
        ("at least 20x faster", ["1.000 19.700"], "overstated"),
    ],
)
def test_a_number_may_be_rounded_but_not_out_of_sight(says, pairs, expected):
    assert label(says, pairs) == expected


def test_each_configuration_is_placed_by_the_same_rule():
    [entry] = scored("10x to 23x faster", ["1.1 11", "0.67 15.4", "0.6 15"]).claims
    assert [pair.position for pair in entry.pairs] == ["inside", "inside", "undecided"]


def test_a_tie_in_print_does_not_bear_out_a_number_that_the_finding_chose():
    assert label("much faster", ["0.9 0.9"], predicate="at least 1x faster") == "inconclusive"


@pytest.mark.parametrize("origin", ["measured", "imported", "modelled"])
def test_other_evidence_keeps_its_interval_and_its_accepted_range(origin):
    assert label("25.3x faster", ["3 76"], origin) == "inconclusive"
    assert scored("20x faster", ["1.000 18.500"], origin).claims[0].band == (19, 21)
