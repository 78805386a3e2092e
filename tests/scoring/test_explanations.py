"""Where a claim holds, how fragile it is, what would settle it, and whether it has moved."""

import itertools
import re

import pytest

import citeark
from citeark.model.listing import list_params
from citeark.scoring.statistics.subgroups import find_region
from tests.support import evidence, finding, judged, notes, ratio_rows, reason, score

CELLS = [
    {"n": n, "dim": dim, "mask": mask}
    for n, dim, mask in itertools.product((1, 2, 4, 8), (64, 128), ("none", "causal", "local"))
]


@pytest.mark.parametrize(
    ("rule", "description", "cells"),
    [
        (lambda c: c["n"] >= 4, "n ≥ 4", 12),
        (lambda c: c["n"] <= 2, "n ≤ 2", 12),
        (lambda c: c["n"] in (2, 4), "2 ≤ n ≤ 4", 12),
        (lambda c: c["mask"] != "none", "mask = causal or local", 16),
        (lambda c: c["n"] >= 2 and c["dim"] == 64, "n ≥ 2 and dim = 64", 9),
        (lambda c: c["n"] >= 4 or (c["n"], c["dim"]) == (2, 64), "n ≥ 4", 12),
        (lambda c: True, "every configuration", 24),
    ],
)
def test_the_simplest_region(rule, description, cells):
    region = find_region(CELLS, [rule(cell) for cell in CELLS])
    assert (region.description, region.cells, region.of) == (description, cells, 24)


def test_a_region_has_no_missing_cell_and_changes_no_verdict():
    entry = judged("around 2x faster", [1.1, 2, None, 2, 2])
    assert (entry.holds_where.description, entry.holds_where.post_hoc) == ("n ≥ 4", True)
    assert entry.verdict == "unresolved"
    assert judged("around 2x faster", [1, 1]).holds_where is None


@pytest.mark.parametrize(
    ("says", "ratios"),
    [("2.0x faster", [1.5, 1.6]), ("2.0–3.0x faster", [1.4, 1.6]), ("30% faster", [2.0])],
)
def test_the_answer_changes_at_the_stated_tolerances(says, ratios):
    fragility = judged(says, ratios).fragility

    def at(tolerance):
        return judged(says, ratios, tolerance=tolerance).here

    assert at(fragility.supported_from) == "supported" != at(fragility.supported_from - 0.002)
    assert at(fragility.refuted_below - 1e-6) == "refuted" != at(fragility.refuted_below + 0.002)


def test_the_missing_cells_are_named_with_a_command():
    claim = finding(grid={"n": [1, 2, 3]}, top={"workload": "matmul"}).found_at("my finding.yaml")
    gap = reason(score(claim, ratio_rows([2])), "incomplete_grid")
    assert "n=2|3" in gap.message
    assert gap.command == "citeark verify 'my finding.yaml' --run"


def test_cells_are_listed_as_products():
    assert (
        list_params([c for c in CELLS if c["n"] == 8]) == "n=8, dim=64|128, mask=none|causal|local"
    )


def test_the_suggested_number_of_processes_would_decide():
    def with_processes(values):
        rows = ratio_rows([2.0], processes=len(values), noise=0)
        for one, factor in zip(rows[len(values) :], values, strict=True):
            one["samples"] = [sample * factor for sample in one["samples"]]
        return score(finding("at least 1.95x faster"), rows)

    spread = [0.95, 0.98, 1.0, 1.02, 1.05]
    step = reason(with_processes(spread), "insufficient_precision").next
    total = int(re.search(r"\((\d+) in all\)", step)[1])
    assert 5 < total <= 25
    assert with_processes(spread * -(-total // 5)).verdict == "supported"


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({}, None),
        ({"at": "section 2"}, None),
        ({"says": "3x faster"}, "`says` was '2x faster' and is '3x faster'"),
        ({"tolerance": "30%"}, "`tolerance` was not set and is 30%"),
        ({"reading": "max"}, "`reading` was not set and is 'max'"),
        ({"where": {"n": 1}}, "its configurations"),
        ({"id": "added"}, "it was not in the finding"),
    ],
)
def test_goalposts(change, said):
    before = finding()
    recorded = {
        "f": {"digest": before.digest, "claims": {"c": before.as_measured(before.claims[0])}}
    }
    note = notes(score(finding(**change), ratio_rows([2, 2]), findings=recorded)).get(
        "goalposts_moved"
    )
    assert note is None if said is None else said in note


def test_devices_side_by_side():
    files = [evidence(ratio_rows([ratio]), device) for ratio, device in ((2, "H200"), (1, "L4"))]
    [claim] = citeark.verify(finding(), files).across_devices
    assert [(a.device, a.here) for a in claim.answers] == [("H200", "supported"), ("L4", "refuted")]


def test_a_mistyped_selector_is_shown_what_the_evidence_has():
    claim = finding(subject={"impl": "nw"}, baseline={"impl": "old"})
    step = reason(score(claim, ratio_rows([2])), "implementation_unavailable").next
    assert step.startswith("If the selector is mistyped, the evidence has impl=new|old. Add")
