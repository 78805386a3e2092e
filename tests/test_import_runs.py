"""A tool's file that holds several runs."""

from citeark import ImportOptions
from citeark.importers.assembling import assemble, run_of
from citeark.importers.results import Benchmark, Input, Results, Row, Stamp


def evidence_of(*stamps):
    rows = [Row("time", "ms", [1.0 + at], stamp=stamp) for at, stamp in enumerate(stamps)]
    results = Results(None, [Benchmark("sort", "sort", [row]) for row in rows])
    (evidence,) = assemble(results, run_of(results), {}, Input("r.csv", ImportOptions()))
    return evidence


def test_one_stamp_is_the_files_own():
    evidence = evidence_of(Stamp("2024-01-02", "abc1234"))
    assert (evidence.created, evidence.commit, evidence.runs) == ("2024-01-02", "abc1234", {})
    assert evidence.measurements[0].run is None


def test_each_stamp_is_a_run_that_keeps_its_id_as_the_file_grows():
    stamps = [Stamp(f"2024-01-0{day}", f"abc123{day}") for day in (1, 2, 3)]
    evidence = evidence_of(*stamps)
    stated = [evidence.runs[row.run] for row in evidence.measurements]
    assert [Stamp(one.created, one.commit) for one in stated] == stamps
    assert (evidence.created, evidence.commit) == (None, None)
    assert len(evidence.by_cell()) == 1
    assert list(evidence_of(*stamps[:2]).runs) == list(evidence.runs)[:2]
