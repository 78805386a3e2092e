"""What must hold of any evidence."""

import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import citeark
from citeark.model.evidence.merge import merge_evidence
from tests.support import (
    cli,
    evidence,
    evidence_document,
    finding,
    finding_document,
    ratio_rows,
    save,
    score,
)

pytestmark = pytest.mark.slow

ratios = st.lists(st.floats(0.5, 4), min_size=1, max_size=6)
words = st.sampled_from(
    [
        "around 2x faster",
        "1.5–3x faster",
        "up to 3x faster",
        "at least 1.2x faster",
        "30% faster",
        "2x faster on average",
        "a median speedup of 2x",
        "up to 50% overhead",
        "40% less time",
    ]
)
runs = st.fixed_dictionaries(
    {
        "noise": st.sampled_from([0.001, 0.05]),
        "processes": st.sampled_from([1, 2, 5]),
        "rounds": st.sampled_from([1, 6]),
    }
)
seeds = st.integers(0, 1000)


def grid_of(values):
    return {"n": list(range(1, len(values) + 1))}


def assert_same(one, other):
    """Equal but for the last digits of floats."""
    if isinstance(one, dict):
        assert one.keys() == other.keys()
        one, other = list(one.values()), list(other.values())
    if isinstance(one, list | tuple):
        for pair in zip(one, other, strict=True):
            assert_same(*pair)
    else:
        assert one == (pytest.approx(other, rel=1e-8) if isinstance(one, float) else other)


def claims_json(claim, files):
    return [entry.model_dump_json() for entry in citeark.verify(claim, files).claims]


@given(ratios, runs)
def test_swapping_the_sides_inverts_every_ratio(values, run):
    rows = ratio_rows(values, **run)
    swapped = finding(subject={"impl": "old"}, baseline={"impl": "new"})
    for one, other in zip(score(finding(), rows).pairs, score(swapped, rows).pairs, strict=True):
        assert one.ratio * other.ratio == pytest.approx(1)
        if one.basis != "assumed":
            assert one.interval[0] * other.interval[1] == pytest.approx(1)


@given(words, ratios, runs, seeds)
def test_units_change_nothing(says, values, run, seed):
    rows, generator = ratio_rows(values, **run), random.Random(seed)
    converted = []
    for one in rows:
        unit, factor = generator.choice([("s", 1e-3), ("µs", 1e3), ("us", 1e3), ("ns", 1e6)])
        converted.append(one | {"unit": unit, "samples": [s * factor for s in one["samples"]]})
    claim = finding(says, grid_of(values))
    assert_same(score(claim, rows).model_dump(), score(claim, converted).model_dump())


@given(words, ratios, runs, seeds)
def test_row_order_and_splitting_a_run_change_nothing(says, values, run, seed):
    rows, generator = ratio_rows(values, **run), random.Random(seed)
    mixed, cut = generator.sample(rows, len(rows)), generator.randrange(len(rows))
    parts = [evidence(part, run="r") for part in (mixed[cut:], mixed[:cut])]
    claim = finding(says, grid_of(values))
    assert claims_json(claim, parts) == claims_json(claim, evidence(rows, run="r"))


@given(words, ratios, runs, st.sampled_from(["r", None]))
def test_a_file_given_twice_adds_no_precision(says, values, run, run_id):
    rows, claim = ratio_rows(values, **run), finding(says, grid_of(values))
    twice = [evidence(rows, run=run_id), evidence(rows[::-1], run=run_id)]
    assert claims_json(claim, twice) == claims_json(claim, twice[0])


@given(words, ratios, runs, st.sampled_from(["r", None]))
def test_merged_files_score_as_they_do_apart(says, values, run, run_id):
    files = [evidence(ratio_rows(values, seed=s, **run), run=run_id and f"r{s}") for s in (1, 2)]
    claim, merged = finding(says, grid_of(values)), merge_evidence(files)
    assert claims_json(claim, merged) == claims_json(claim, files)
    assert claims_json(claim, [merged, *files]) == claims_json(claim, files)


@given(words, ratios, runs, seeds)
def test_removing_cells_never_makes_or_flips_a_decision(says, values, run, seed):
    generator, claim = random.Random(seed), finding(says, grid_of(values))
    rows = ratio_rows(values, **run)
    gone = {
        (impl, n) for impl in ("new", "old") for n in claim.grid["n"] if generator.random() < 0.25
    }
    fewer = score(claim, [one for one in rows if tuple(one["params"].values()) not in gone])
    assert fewer.here in ("unresolved", score(claim, rows).here)
    assert bool(fewer.reasons) == (fewer.verdict != "supported")
    if fewer.pairs:
        assert fewer.geomean.cells == len(values) - len({n for _, n in gone})
        assert fewer.geomean.of == len(values)


@pytest.mark.slow
def test_the_same_input_gives_the_same_bytes(monkeypatch):
    values = [1.2, None, 2, 3]
    save("f.yaml", finding_document("1.5–3x faster", grid_of(values)))
    for device in ("L4", "H200", "T4"):
        save(f"e/{device}.json", evidence_document(ratio_rows(values), device))
    outputs = set()
    for seed in "12":
        monkeypatch.setenv("PYTHONHASHSEED", seed)
        outputs.add(cli("verify", "f.yaml", "--evidence", "e", "--json").stdout)
    assert len(outputs) == 1
