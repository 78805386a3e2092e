"""A number in a finding is read whole, and a version is no number."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import citeark
from citeark.parsing.parser import parse_declared
from citeark.store.finding_file import parse_finding
from tests.support import ROOT, codes, evidence, finding, noisy, ratio_rows, score

NEW = {"subject": {"impl": "new"}}


@pytest.mark.parametrize(
    ("written", "value"),
    [
        *((one, 2e6) for one in ("2m", "2M", "2 m", "2mn", "2MM", "2 MILLION", "2-million", "2e6")),
        *((one, 2e6) for one in ("2·10⁶", "2*10^6", "2,000,000", "2.000.000", "2 000 000")),
        *((one, 2e9) for one in ("2b", "2B", "2bn", "2 Bn", "2G")),
        ("1.5k", 1500),
        ("1 234 567", 1234567),
        ("2 500 000", 2500000),
        ("two hundred thousand", 2e5),
        ("two dozen", 24),
    ],
)
def test_a_number_is_read_whole(written, value):
    [claim] = parse_declared(f"Over {written} requests per second")
    assert (claim.form, claim.low, claim.unit) == ("at_least", value, "requests/second")


@pytest.mark.parametrize(
    "says",
    [
        "over 2kk req/s",
        "over 1e100 req/s",
        "over 10**6 req/s",
        "under 1m 30s",
        "under 1:30 min",
        "1½x faster",
        "1 1/2x faster",
        "1·5x faster",
        "over one hundred and fifty req/s",
        "30?40% less memory",
        "30..40% less memory",
        "30\ufffd40% less memory",
    ],
)
def test_a_number_that_cannot_be_read_whole_is_refused(says):
    assert not citeark.parse(f"It needs {says}.")
    with pytest.raises(ValueError, match="holds no claim"):
        finding(says)


def test_a_sign_stays_with_its_number():
    [claim] = parse_declared("-9 to 2 points higher accuracy")
    assert (claim.low, claim.high) == (-9, 2)


def test_a_letter_with_no_noun_is_no_magnitude():
    with pytest.raises(ValueError, match="can be read whole"):
        finding("over 2m", **NEW)


@settings(max_examples=100, derandomize=True, deadline=None, database=None)
@given(
    st.sampled_from(
        ["{}–{}% less", "{} — {}x faster", "{}.{}× faster", "≥{}.{}x faster", "under {}.{} µs"]
    ),
    st.integers(2, 40),
    st.integers(41, 99),
    st.sampled_from(["cp1252", "latin-1", "ascii"]),
)
def test_no_number_is_taken_from_garbled_words(form, low, high, codec):
    garbled = form.format(low, high).encode().decode(codec, errors="replace")
    assert parse_declared(garbled) == []
    [other] = citeark.parse(f"It is {garbled}. It is also 7x smaller.")
    assert other.low == 7


@pytest.mark.parametrize(
    ("says", "ratio", "expected"),
    [
        ("0.5x slower", 1 / 1.5, ["ambiguous_wording"]),
        ("0.5x slower", 1 / 2, ["ambiguous_wording"]),
        ("0.5x slower", 2, ["ambiguous_wording"]),
        ("0.5x slower", 1 / 9, ["worse_than_claimed"]),
        ("0.5x faster", 1.5, ["ambiguous_wording"]),
        ("0.5x faster", 0.6, ["ambiguous_wording"]),
        ("0.5-2x slower", 1 / 1.5, []),
        ("0.5-2x slower", 1 / 2.8, ["ambiguous_wording"]),
        ("0.5x as fast", 0.5, []),
        ("a speedup of 0.5x", 0.5, []),
    ],
)
def test_a_factor_below_one_may_be_what_is_added(says, ratio, expected):
    assert codes(score(finding(says), ratio_rows([ratio]))) == expected


@pytest.mark.parametrize(
    ("rate", "verdict"), [(5, "refuted"), (50, "unresolved"), (2e4, "supported")]
)
def test_a_point_may_mark_thousands(rate, verdict):
    rows = noisy("new", rate, metric="throughput", unit="req/s")
    assert score(finding("over 10.000 req/s", **NEW), rows).verdict == verdict


def read(text):
    return parse_finding(f"citeark: 1\nid: f\n{text}", ROOT / "f.yaml", "f.yaml")


FORMS = [
    "claims: [{id: c, says: 5 ms, subject: {impl: new, NAME: TEXT}}]",
    "claims: [{id: c, says: 5 ms, subject: {impl: new}, where: {NAME: TEXT}}]",
    "grid: {NAME: [TEXT]}\nclaims: [{id: c, says: 5 ms, subject: {impl: new}}]",
    "stand_ins: [{for: {impl: x}, use: {impl: new, NAME: TEXT}}]\n"
    "claims: [{id: c, says: 5 ms, subject: {impl: x}}]",
    "figures: [{id: t, unit: ms, where: {impl: new}, across: {NAME: [TEXT]}, rows: [values: [5]]}]",
    "figures: [{id: t, unit: ms, down: NAME, across: {impl: new},"
    " rows: [{cell: TEXT, values: [5]}]}]",
]


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize(
    ("name", "text", "meant", "other"),
    [
        ("version", "1.10", "1.10", "1.1"),
        ("version", "1.10", "1.10", 1.1),
        ("lib", "1.10", "1.10", "1.1"),
        ("id", "010", "010", 10),
        ("label", "1e3", "1e3", 1000),
        ("at", "1234e56", "1234e56", "1234e57"),
        ("of", "1234e567", "1234e567", "x"),
        ("of", "0012345", "0012345", 12345),
        ("dropout", "0.10", 0.1, 0.2),
        ("dropout", "0.10", "0.1", "0.2"),
        ("conversion", "0.10", 0.1, 0.2),
        ("p", "1.0", 1, 2),
        ("n", "1e3", 1000, 100),
        ("n", "010", 10, 8),
    ],
)
def test_a_value_selects_what_was_written(form, name, text, meant, other):
    claim = read(form.replace("NAME", name).replace("TEXT", text))
    rows = noisy("new", 5.0, {name: meant}) + noisy("new", 50.0, {name: other})
    [entry] = citeark.verify(claim, evidence(rows)).claims
    assert (entry.here, len(entry.pairs)) == ("supported", 1)


@pytest.mark.parametrize(("name", "value"), [("version", 1.1), ("lib", "1.1")])
def test_a_version_that_the_evidence_lacks_selects_no_other(name, value):
    claim = read(FORMS[0].replace("NAME", name).replace("TEXT", "1.10"))
    assert not score(claim, noisy("new", 5.0, {name: value})).pairs


def test_releases_side_by_side_stay_apart_and_numbers_keep_their_digest():
    claims = "claims: [{id: c, says: 5 ms}]"
    assert read(f"grid: {{lib: [1.1, 1.10]}}\n{claims}").grid == {"lib": [1.1, "1.10"]}
    first, second = (read(f"grid: {{p: {one}}}\n{claims}") for one in ("0.10", "0.1"))
    assert first.digest == second.digest
