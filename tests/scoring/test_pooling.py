"""Runs pool only if they measured the same thing, and old runs never outvote the newest."""

import hashlib
import json
import os
import statistics
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import citeark
from citeark.model.evidence.merge import merge_evidence
from tests.support import (
    codes,
    evidence,
    evidence_document,
    finding,
    finding_document,
    noisy,
    notes,
    ratio_rows,
    row,
    save,
)

SAYS = "at least 2x faster"
WORSE = "worse_than_claimed"


def run(ratio, day=None, processes=5, **more):
    created = day and f"2026-01-{day:02}"
    rows = ratio_rows([ratio], seed=day or ratio, processes=processes)
    return evidence(rows, created=created, **more).found_at(f"run-{day or ratio}.json")


def lone(ratio, day=None, **more):
    rows = [row("new", [1.0]), row("old", [float(ratio)])]
    return evidence(rows, created=day and f"2026-01-{day:02}", **more)


def entries(*files, says=SAYS, **claim):
    return citeark.verify(finding(says, **claim), files).claims


def reasons(*files, claim=None, **policy):
    result = citeark.gate(claim or finding(SAYS), files, **policy)
    found = [cause.code for cause in result.claims[0].reasons]
    assert result.passed == (result.claims[0].status != "failed")
    return found


def arm(**stated):
    return {"implementations": {"new": {"identity": "f", **stated}}}


def on(**software):
    return {"environment": {"device": "cpu", **software}}


DIFFERENCES = {
    "commit": ({"commit": "a" * 40}, {"commit": "b" * 40}, "commit bbbbbbbb"),
    "one commit": ({"commit": "a" * 40}, {}, "commit not stated"),
    "edits": ({"commit": "abc1234"}, {"commit": "abc1234-dirty"}, "commit abc1234-dirty"),
    "source": ({"workload_digest": "one"}, {"workload_digest": "two"}, "workload source two"),
    "version": (arm(version="21.3"), arm(version="24.2"), "new 24.2"),
    "package": (
        arm(environment={"packaging": "21.3"}),
        arm(environment={"packaging": "24.2"}),
        "new with packaging 24.2",
    ),
    "python": (on(python="3.11.9"), on(python="3.13.0"), "python 3.13.0"),
    "gc": ({"protocol": {"gc": True}}, {"protocol": {"gc": False}}, "garbage collection off"),
}


@pytest.mark.parametrize(("first", "second", "name"), DIFFERENCES.values(), ids=DIFFERENCES)
def test_runs_that_differ_are_apart_in_verify_merge_and_gate(first, second, name):
    files = run(5, 1, **first), run(1.8, 2, **second)
    old, new = entries(*files)
    assert (old.verdict, new.verdict, new.dataset) == ("supported", "refuted", name)
    assert name in citeark.verify(finding(SAYS), files).conclusions[0].sentence
    assert reasons(*files) == [WORSE]
    with pytest.raises(citeark.InputError, match="keep them apart"):
        merge_evidence(files)


def test_the_state_of_a_machine_keeps_no_runs_apart():
    files = [run(3, day, **on(hostname=f"h{day}", load=day, driver=f"5.{day}")) for day in (1, 2)]
    [entry] = entries(*files)
    assert (entry.pairs[0].processes, entry.dataset) == (10, None)
    assert entries(merge_evidence(files))[0].pairs == entry.pairs


def test_shards_with_other_arms_pool():
    files = [
        evidence(noisy(impl, value), implementations={impl: {"identity": impl, "version": "1"}})
        for impl, value in (("new", 1), ("old", 3))
    ]
    [entry] = entries(*files)
    assert entry.verdict == "supported" and "separate_runs" not in notes(entry)


def test_a_version_that_is_a_parameter_keeps_no_runs_apart():
    files = [
        evidence(
            noisy("new", 1, {"py": python}) + noisy("old", 3, {"py": python}),
            **on(python=f"{python}.4"),
        )
        for python in ("3.11", "3.12")
    ]
    [entry] = entries(*files, grid={"py": ["3.11", "3.12"]})
    assert entry.verdict == "supported"


def side(impl, value, day, commit):
    return evidence(noisy(impl, value), created=f"2026-01-0{day}", commit=commit)


def test_a_claim_may_compare_two_commits():
    [entry] = entries(side("old", 3, 1, "a"), side("new", 1, 2, "b"))
    assert entry.verdict == "supported"
    assert "commit b, and the baseline with commit a" in notes(entry)["separate_runs"]
    files = side("old", 3, 1, "a"), side("new", 1, 2, "b"), side("new", 2, 3, "c")
    assert [one.verdict for one in entries(*files)] == ["supported", "refuted"]
    assert reasons(*files) == [WORSE]


def test_a_grid_is_not_filled_from_other_code():
    files = evidence(ratio_rows([3, None]), commit="a"), evidence(ratio_rows([None, 3]), commit="b")
    assert reasons(*files, claim=finding(SAYS, {"n": [1, 2]})) == ["incomplete_grid"] * 2


def test_a_file_of_several_commits_is_several_datasets():
    rows = ratio_rows([5], run="a") + ratio_rows([1], run="b")
    runs = {name: {"commit": name, "created": f"2026-01-0{n}"} for n, name in enumerate("ab", 1)}
    file = evidence(rows, runs=runs)
    assert [(one.dataset, one.verdict) for one in entries(file)] == [
        ("commit a", "supported"),
        ("commit b", "refuted"),
    ]
    assert reasons(file) == [WORSE]


def test_the_gate_judges_the_newest_code_on_each_device():
    slow, mended = run(1, 1, commit="a"), run(3, 2, commit="b")
    [claim] = citeark.gate(finding(SAYS), [slow, mended]).claims
    assert (claim.status, claim.warnings[0].code) == ("passed", "mixed_versions")
    assert reasons(run(1, 1, commit="a", device="L4"), mended) == [WORSE]
    assert reasons(run(1, commit="a"), mended) == [WORSE]


def test_a_later_run_replaces_nothing_in_another_environment_or_with_other_cells():
    assert reasons(run(1, 1, **on(python="3.11")), run(3, 2, **on(python="3.12"))) == [WORSE]
    wider = evidence(ratio_rows([3, 1]), created="2026-01-01", commit="a")
    assert reasons(wider, run(3, 2, commit="b")) == [WORSE]


@pytest.mark.parametrize("commit", [None, "a-dirty", "a"])
@pytest.mark.parametrize("make", [run, lone])
def test_old_runs_do_not_outvote_the_newest(make, commit):
    files = [make(9 + day / 10, day, commit=commit) for day in range(1, 12)]
    files.append(make(1.1, 20, commit=commit))
    for given_as in (files, [merge_evidence(files)]):
        [entry] = entries(*given_as)
        assert (entry.verdict, codes(entry)) == ("unresolved", ["runs_disagree"])
        assert entry.assessment.label == "inconclusive"
        assert reasons(*given_as, allow=["runs_disagree", "insufficient_precision"]) == [WORSE]


def test_a_newest_run_at_the_edge_is_not_outvoted():
    files = [lone(9 + day / 10, day) for day in range(1, 12)]
    assert reasons(*files, lone(1.98, 20)) == ["runs_disagree"]


def test_a_run_with_no_date_may_be_the_newest():
    files = [lone(9 + n / 10) for n in range(12)]
    assert reasons(*files) == []
    assert reasons(*files, lone(1.1)) == [WORSE]
    assert reasons(run(9, 1, processes=30), run(1.1)) == [WORSE]
    assert reasons(run(9, 1, processes=30), evidence(noisy("new", 9, {"n": 1}))) == [WORSE]


def test_runs_of_one_commit_with_no_dates_are_repeats():
    assert reasons(*(lone(ratio, commit="a") for ratio in (1.5, *range(5, 20)))) == []


def test_dates_count_with_their_time_zones():
    first = evidence(ratio_rows([1], processes=1), created="2026-01-01T12:00+09:00")
    second = evidence(ratio_rows([9], processes=30), created="2026-01-01T08:00Z")
    assert reasons(first, second) == []


def test_a_return_to_an_earlier_value_is_still_the_newest():
    files = [lone(1.1, 1), *(lone(9 + day / 10, day) for day in range(2, 20)), lone(1.1, 21)]
    assert reasons(*files) == [WORSE]


@pytest.mark.parametrize("created", ["2026-02-01", None])
def test_a_crash_in_the_newest_run_is_not_made_up_for(created):
    crash = evidence([row("new", "crashed", params={"n": 1})], created=created)
    assert reasons(run(9, 1), run(9, 2), crash) == ["incomplete_grid"]


def test_a_crash_in_an_older_run_is():
    crash = evidence([row("new", "crashed", params={"n": 1})], created="2025-01-01")
    assert reasons(crash, run(9, 1)) == []


def failed(status="crashed", created="2026-01-05", ratios=(None,), **more):
    rows = [*ratio_rows(ratios), row("new", status, params={"n": len(ratios)})]
    return evidence(rows, created=created, commit="b", **more)


def concluded(*files):
    return citeark.verify(finding(SAYS), files).conclusions[0]


@pytest.mark.parametrize("status", ["crashed", "timed_out", "out_of_memory", "incorrect"])
@pytest.mark.parametrize("created", ["2026-01-05", None])
@pytest.mark.parametrize("ratios", [[None], [3, None]])
def test_an_older_commit_gives_no_conclusion_where_the_newest_failed(status, created, ratios):
    files = run(3, 1, commit="a"), failed(status, created, ratios)
    conclusion = concluded(*files)
    assert (conclusion.label, conclusion.basis) == ("not_checked", None)
    assert "That is the newest run" in conclusion.sentence
    assert sorted(one.verdict for one in entries(*files)) == ["supported", "unresolved"]


def test_a_failure_leaves_the_conclusion_to_later_runs_and_other_devices():
    older = run(3, 1, commit="a")
    assert concluded(older, failed(), run(3, 9, commit="c")).label == "holds"
    assert concluded(older, failed(device="L4")).label == "holds"
    assert concluded(older, failed("not_run")).label == "holds"
    assert concluded(older, failed(), run(1, 1, device="L4")).label == "mixed"


def test_a_good_newest_run_that_older_ones_hold_back_is_named():
    [claim] = citeark.gate(finding(SAYS), [run(2, 1, 1), run(9, 2, 1)]).claims
    [cause] = claim.reasons
    assert cause.code == "runs_disagree" and "run-2.json" in cause.message


@given(st.lists(st.floats(0.5, 50), max_size=8), st.booleans(), st.sampled_from([run, lone]))
def test_no_older_or_undated_run_turns_a_failing_gate_green(ratios, dated, make):
    failing = make(1.5, 25 if dated else None)
    others = [make(ratio, day if dated else None) for day, ratio in enumerate(ratios, 1)]
    assert not citeark.gate(finding(SAYS), [failing, *others])


def test_one_run_in_two_formats_counts_once():
    times = {"new": [1.0, 1.08, 0.94, 1.06, 0.98, 1.11], "old": [2.1, 2.3, 1.95, 2.0, 2.2, 2.1]}
    stated = {
        name: {
            "command": name,
            "mean": statistics.fmean(own),
            "stddev": statistics.stdev(own),
            "median": statistics.median(own),
            "user": 0,
            "system": 0,
            "min": min(own),
            "max": max(own),
        }
        for name, own in times.items()
    }
    results = [one | {"times": times[name], "exit_codes": [0] * 6} for name, one in stated.items()]
    lines = [list(stated["new"]), *(one.values() for one in stated.values())]
    save("r/h.json", json.dumps({"results": results}))
    save("r/h.csv", "".join(",".join(map(str, line)) + "\n" for line in lines))
    claim = finding(SAYS, subject={"case": "new"}, baseline={"case": "old"})
    alone, both = (citeark.verify(claim, path).claims for path in ("r/h.json", "r"))
    assert [one.pairs for one in both] == [one.pairs for one in alone]
    citeark.merge("r", "merged.json")
    assert citeark.verify(claim, "merged.json").claims[0].pairs == alone[0].pairs


def recorded_run(name, ratio, day, *files):
    """As a run of the code as it stands now."""
    digests = {f: f"sha256:{hashlib.sha256(Path('b', f).read_bytes()).hexdigest()}" for f in files}
    [claim] = citeark.load_findings("f.yaml")
    more = {"workload": "b/w.py:w", "workload_entry": claim.workload_entry, "files": digests}
    more |= {"workload_digest": repr(digests), "created": f"2026-01-0{day}"}
    more["findings"] = {
        "f": {"digest": "d", "claims": {"c": claim.as_measured(claim.claims[0]).model_dump()}}
    }
    save(f"evidence/{name}.json", evidence_document(ratio_rows([ratio]), **more))


@pytest.fixture
def project():
    save("b/w.py", "raise SystemExit('the gate must not run this')\n")
    save("lib.py", "SPEED = 1\n")
    save("f.yaml", finding_document(SAYS, top={"workload": "b/w.py:w"}))
    recorded_run("first", 3, 1, "w.py", "../lib.py")
    assert citeark.gate("f.yaml")


@pytest.mark.parametrize("edit", ["lib.py", "b/w.py", "gone", "pipe"])
def test_evidence_of_code_that_has_changed_does_not_pass(project, edit):
    if edit.endswith(".py"):
        save(edit, "SPEED = 2\n")
    else:
        Path("lib.py").unlink()
        if edit == "pipe":
            os.mkfifo("lib.py")
    for policy in ({}, {"allow_claim": ["c"]}, {"expect": "record.json", "update": True}):
        [claim] = citeark.gate("f.yaml", **policy).claims
        assert (claim.status, claim.reasons[0].code) == ("failed", "changed_code")
    assert ("w.py" if edit == "b/w.py" else "lib.py") in claim.reasons[0].message


def test_a_run_that_lists_no_files_is_held_to_its_workload_file(project):
    recorded_run("first", 3, 1)
    assert citeark.gate("f.yaml")
    save("b/w.py", "edited = True\n")
    assert not citeark.gate("f.yaml")


def test_the_run_of_the_code_at_hand_counts_even_if_it_is_the_older(project):
    save("lib.py", "SPEED = 2\n")
    recorded_run("second", 1, 2, "w.py", "../lib.py")
    assert citeark.gate("f.yaml").claims[0].reasons[0].code == WORSE
    assert [one.verdict for one in citeark.verify("f.yaml").claims] == ["refuted"]
    save("lib.py", "SPEED = 1\n")
    result = citeark.gate("f.yaml")
    assert result and "Not counted, as of other code" in result.claims[0].warnings[0].message


def test_a_run_that_lists_no_files_does_not_stand_for_a_later_one(project):
    recorded_run("first", 3, 1)
    recorded_run("second", 3, 2, "w.py", "../lib.py")
    save("lib.py", "SPEED = 2\n")
    assert citeark.gate("f.yaml").claims[0].reasons[0].code == "changed_code"


def test_a_run_with_another_collector_is_not_what_the_finding_asks_for():
    claim = finding(SAYS, top={"protocol": {"gc": False}})
    on, off = (run(ratio, 1, protocol={"gc": gc}) for ratio, gc in ((5, True), (1, False)))
    assert reasons(on, claim=claim) == ["protocol_shortfall"]
    assert reasons(on, off, claim=claim) == [WORSE]
