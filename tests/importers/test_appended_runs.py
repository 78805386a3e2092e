"""A tool's file that holds several runs."""

import pytest

import citeark
from citeark import ImportOptions
from citeark.api.import_ import import_results
from citeark.importers.common.records import Benchmark, Input, Results, Row, Stamp
from citeark.importers.to_evidence import assemble, run_of
from tests.importers import results as made
from tests.importers.results import around, imported, passes, saved, text_of, verdict
from tests.support import finding, save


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


def go(gain):
    return made.go(made.go_lines("BenchmarkNew", 900 / gain), made.go_lines("BenchmarkOld", 900))


def grepped(gain):
    return "".join(line for line in go(gain).splitlines(True) if line.startswith("Benchmark"))


def google_csv(gain):
    rows = (
        f'"Benchmark{name}",100,{one:g},{one:g},ns\n'
        for name, time in (("New", 900 / gain), ("Old", 900))
        for one in around(time)
    )
    return "name,iterations,real_time,cpu_time,time_unit\n" + "".join(rows)


def hyperfine(gain):
    pair = ("BenchmarkNew", around(9 / gain)), ("BenchmarkOld", around(9))
    return text_of(made.hyperfine(*(made.command(*one) for one in pair))) + "\n"


def flash_attention(gain):
    rates = ("New", 100 * gain), ("Old", 100)
    lines = (f"Benchmark{name} fwd: {rate:.2f} TFLOPs/s\n" for name, rate in rates)
    return "### causal=False, headdim=64, batch_size=4, seqlen=512 ###\n" + "".join(lines)


SIDES = {"case": "BenchmarkNew"}, {"case": "BenchmarkOld"}
GAINS = [5 + at / 10 for at in range(9)]


@pytest.mark.parametrize("tool", [go, grepped, google_csv, hyperfine, flash_attention])
def test_earlier_runs_in_a_file_do_not_outvote_the_last(tool):
    history = "".join(map(tool, GAINS))
    assert passes("2x faster on average", *SIDES, saved(history))
    [evidence] = import_results(saved(history + tool(1.1)), "e.json")
    assert len({row.run for row in evidence.measurements}) == 10
    assert not passes("2x faster on average", *SIDES, "e.json")


def test_a_last_go_run_that_broke_is_not_made_up_for_by_earlier_ones():
    history = go(5) + go(5.1)
    assert passes("at least 2x faster", *SIDES, saved(history))
    for last in (go(5.2).replace("PASS\nok", "panic: no\nFAIL"), "FAIL\tsort [build failed]\n"):
        assert not passes("at least 2x faster", *SIDES, saved(history + last))


def test_go_runs_have_the_dates_and_commits_that_the_log_states():
    stated = [("2031-01-02", "aaaa111", 1.1), ("2031-01-03", "bbbb222", 5)]
    path = saved("".join(f"date: {day}\ncommit: {sha}\n{go(gain)}" for day, sha, gain in stated))
    [evidence] = import_results(path)
    assert [(one.created, one.commit) for one in evidence.runs.values()] == [s[:2] for s in stated]
    assert passes("at least 2x faster", *SIDES, path)
    new, old = ({"case": "BenchmarkNew", "commit": sha} for sha in ("bbbb222", "aaaa111"))
    assert verdict("4.5x faster", new, old, path).verdict == "supported"


def test_go_benchmarks_that_were_run_one_by_one_are_one_run():
    text = "".join(made.go(made.go_lines(name, 100)) for name in ("BenchmarkA", "BenchmarkB"))
    assert [row.run for row in imported(text).measurements] == [None, None]


def test_pyperf_calibrates_anew_for_each_run_that_it_appends():
    file = made.pyperf()
    for benchmark in file["benchmarks"]:
        benchmark["runs"] = [
            run | {"metadata": {"date": f"2031-01-0{day} 10:00:0{at}"}}
            for day in (1, 2)
            for at, run in enumerate(benchmark["runs"])
        ]
    evidence = imported(file)
    dates = [evidence.runs[row.run].created[:10] for row in evidence.measurements]
    assert dates == (["2031-01-01"] * 5 + ["2031-01-02"] * 5) * 2


def test_a_go_benchmark_that_fails_before_its_parts_leaves_a_gap():
    lines = "BenchmarkA/impl=old-8 100 1000 ns/op\nBenchmarkA/impl=new-8 100 100 ns/op\n"
    failure = "--- FAIL: BenchmarkB\n    b_test.go:9: no input\nFAIL\nexit status 1\nFAIL\tx\t1s\n"
    log = save("go.txt", f"pkg: x\n{lines}{failure}")
    [claim] = citeark.gate(finding("at least 2x faster"), log).claims
    assert claim.status == "failed" and "FAIL of BenchmarkB" in claim.reasons[0].message
    assert citeark.gate(finding("at least 2x faster", where={"case": "BenchmarkA"}), log)
