"""A figure is declared once as a table, scored cell by cell, and summarised once."""

import json

import pytest

import citeark
from citeark.reports.terminal.details import render
from tests.support import cli, codes, evidence, evidence_document, noisy, row, save

TABLE = """
citeark: 1
id: f
figures:
  - id: fig
    unit: ms
    down: [impl]
    across: {n: [1, 2, 3]}
    rows:
      - {cell: [new], values: [1.0, 2.00, null]}
      - {cell: [old], values: [4, OOM, oom]}
"""
ROWS = [
    *noisy("new", 1.0, {"n": 1}),
    *noisy("new", 3.0, {"n": 2}),
    *noisy("old", 2.0, {"n": 1}),
    *noisy("old", 9.0, {"n": 2}),
    row("old", "out_of_memory", params={"n": 3}),
]


def test_each_value_is_a_claim_on_its_cell():
    entries = citeark.verify(save("f.yaml", TABLE), evidence(ROWS)).claims
    assert [(entry.id, entry.says, entry.verdict, *codes(entry)) for entry in entries] == [
        ("fig:new,1", "1.0 ms", "supported"),
        ("fig:new,2", "2.00 ms", "refuted", "worse_than_claimed"),
        ("fig:old,1", "4 ms", "refuted", "better_than_claimed"),
        ("fig:old,2", "out of memory", "refuted", "better_than_claimed"),
        ("fig:old,3", "out of memory", "supported"),
    ]
    assert entries[1].figure.params == {"impl": "new", "n": 2}


@pytest.mark.parametrize("others", [["crashed"], ["not_run"], ["out_of_memory", [1.0]]], ids=str)
def test_another_failure_settles_no_claim_of_running_out(others):
    rows = [row("old", one, params={"n": 3}, process=at) for at, one in enumerate(others)]
    assert citeark.verify(save("f.yaml", TABLE), evidence(rows)).claims[-1].here == "unresolved"


def test_running_out_for_only_some_of_another_parameter_is_ambiguous():
    rows = [
        *noisy("old", 1.0, {"n": 3, "b": 1}),
        row("old", "out_of_memory", params={"n": 3, "b": 2}),
    ]
    entry = citeark.verify(save("f.yaml", TABLE), evidence(rows)).claims[-1]
    assert codes(entry) == ["ambiguous_aggregation"]


def test_a_row_may_count_the_failures_itself():
    rows = [row("old", [1], "out_of_memory", "count", {"n": 3})]
    assert citeark.verify(save("f.yaml", TABLE), evidence(rows)).claims[-1].here == "supported"


def test_a_figure_is_not_scored_on_itself():
    entries = citeark.verify(save("f.yaml", TABLE), evidence(ROWS, origin="reported")).claims
    assert {(entry.here, *codes(entry)) for entry in entries} == {("unresolved", "no_evidence")}


def test_bars_may_be_ratios():
    table = TABLE.replace("unit: ms", "unit: x faster\n    baseline: {impl: old}")
    path = save("f.yaml", table.replace("1.0, 2.00", "2, 2").replace("- {cell: [old]", "#"))
    entries = citeark.verify(path, evidence(ROWS)).claims
    assert [(entry.says, entry.here) for entry in entries] == [
        ("2x faster", "supported"),
        ("2x faster", "refuted"),
    ]


def test_it_is_redrawn_once():
    text = render(citeark.verify(save("f.yaml", TABLE), evidence(ROWS)), details=True)
    assert text.count("verdict") == 1
    assert [
        line.split() for line in text.splitlines() if line.startswith(("    new", "    old"))
    ] == [
        ["new", "1.0→0.999✓", "2.00→3.00✗"],
        ["old", "4→2.00+", "oom→ran+", "oom→oom✓"],
    ]


def test_one_cell_can_be_asked_for():
    paths = save("f.yaml", TABLE), "-e", save("e.json", evidence_document(ROWS))
    assert "accepted: 1.9–2.1 ms" in cli("verify", *paths, "--claim", "fig:new,2").stdout
    assert (
        len(json.loads(cli("verify", *paths, "--claim", "*old*", "--json").stdout)["claims"]) == 3
    )
    assert "did you mean 'fig'" in cli("verify", *paths, "--claim", "figg", status=2).stderr


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("2.00, null", "2.00", r"f.yaml:5: figures\[0\]: rows\[0\] has 2 in `values`"),
        ("cell: [old]", "cell: [old, 1]", "has 2 in `cell`, but `down` has 1"),
        ("cell: [old]", "cell: [new]", "two values for impl=new, n=1"),
        ("2.00", "fast", r"f.yaml:10: .*'fast' is no value"),
        ("2.00", ".nan", "is no value"),
        ("3]}", "3], m: [1]}", "names one parameter"),
        ("unit: ms", "unit: x faster\n    baseline: {impl: x}", "does not say which arm"),
        ("down: [impl]", "down: [n]", "name n twice"),
        ("unit: ms", "unit: x faster", "'1.0x faster' at impl=new, n=1: .* add a `baseline`"),
    ],
)
def test_a_faulty_table_is_refused(old, new, cause):
    with pytest.raises(citeark.InputError, match=cause):
        citeark.load_findings(save("f.yaml", TABLE.replace(old, new)))
