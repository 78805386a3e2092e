"""A failed run is never a result, however its tool says so."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

import citeark
from tests.importers import results as made
from tests.importers.results import around, imported, passes, rows_of, saved, verdict
from tests.support import reason, save

CLAIM = "at least 2x faster", {"impl": "new"}, {"impl": "old"}
HEAD = "goos: linux\ngoarch: amd64\npkg: sort\ncpu: Acme Z9\n"
END = "PASS\nok  \tsort\t1.2s\n"
FAILED = "exit status 1\nFAIL\tsort\t1.2s\nFAIL\n"


def line(impl, n, time):
    return f"BenchmarkSort/impl={impl}/n={n}-8   \t 1000\t {time} ns/op\t 16 B/op\t 1 allocs/op\n"


GOOD = line("old", 1, 1000) + line("new", 1, 100)
BAD = line("old", 2, 1000) + line("new", 2, 900)
ENDINGS = {
    "panic: index out of range": f"panic: index out of range\n\ngoroutine 1 [running]:\n{FAILED}",
    "panic: test timed out": f"BenchmarkOther-8 \tpanic: test timed out after 1s\n{FAILED}",
    "fatal error: out of memory": "fatal error: out of memory\n",
    "signal: killed": "signal: killed\nFAIL\tsort\t1.2s\nFAIL\n",
    "signal: interrupt": "^Csignal: interrupt\n",
    "exit status 1": f"2031/01/02 03:04:05 no database\n{FAILED}",
    "exit status 3": "PASS\nleaked 2 goroutines\nexit status 3\nFAIL\tsort\t1.2s\n",
    "FAIL of BenchmarkSort": f"--- FAIL: BenchmarkSort\n    a_test.go:5: wrong\nFAIL\n{FAILED}",
    "[build failed]": f"{END}FAIL\theap [build failed]\nFAIL\n",
    "FAIL: TestHeap": f"{END}--- FAIL: TestHeap (0.00s)\nFAIL\nFAIL\theap\t0.1s\nFAIL\n",
    "cut off": "BenchmarkOther-8   \t",
    "is cut off": "BenchmarkOther-8   \t 1000\t 12 ns/",
    "log is cut off": f"{END}goos: linux\ngoarch: amd64\npkg: heap\n",
}


def events(text, *more):
    every = [{"Action": "output", "Output": one} for one in text.splitlines(True)] + list(more)
    return "".join(json.dumps({"Package": "sort"} | one) + "\n" for one in every)


@pytest.mark.parametrize("wrap", [str, events])
@pytest.mark.parametrize("cause", ENDINGS)
def test_a_go_run_that_failed_says_why(cause, wrap):
    path = saved(wrap(HEAD + GOOD + ENDINGS[cause]))
    assert cause in reason(verdict(*CLAIM, path), "incomplete_grid").message
    assert not passes(*CLAIM, path)
    assert passes(*CLAIM, path, ignore_failure=True) == (cause != "FAIL of BenchmarkSort")


@pytest.mark.parametrize(
    "text",
    [
        GOOD,
        GOOD.rstrip(),
        HEAD + GOOD,
        f"PASS\n{GOOD}ok  \tsort\t1.2s\n",
        f"{HEAD}panic: recovered\nexit status 1\n{GOOD}{END}",
        f"{HEAD}{GOOD}--- BENCH: BenchmarkSort\n    a_test.go:5: panic: not really\n",
        f"{HEAD}BenchmarkSort\n{GOOD}BenchmarkIdle\n{END}?   \tcmd\t[no test files]\n",
        f"{HEAD}{GOOD}--- FAIL: BenchmarkB/impl=b\n    a.go:5: exit status 1\nFAIL\n{FAILED}",
        events(HEAD + GOOD + END, {"Action": "pass"}),
    ],
)
def test_go_results_that_are_whole_still_pass(text):
    assert passes(*CLAIM, saved(text))


@pytest.mark.parametrize(
    "event", [{"Action": "start"}, {"Action": "fail"}, {"Action": "fail", "Test": "BenchmarkSort"}]
)
def test_go_events_tell_of_a_failure_or_a_cut_without_their_output(event):
    assert not passes(*CLAIM, saved(events(HEAD + GOOD, event)))


@pytest.mark.parametrize(("own", "status"), [("", "ok"), ("    a_test.go:9: wrong\n", "crashed")])
def test_a_go_parent_fails_its_children_only_by_its_own_fault(own, status):
    child = "--- FAIL: BenchmarkSort/impl=new/n=2\n    a_test.go:5: wrong\n"
    rows = rows_of(imported(f"{HEAD}{GOOD}{child}--- FAIL: BenchmarkSort\n{own}FAIL\n{FAILED}"))
    assert [(row.params["procs"], row.status) for row in rows] == [(8, status)] * 2 + [
        (8, "crashed")
    ]


def test_a_go_failure_before_the_header_is_of_that_package():
    rows = rows_of(imported(f"--- FAIL: BenchmarkFirst\n{HEAD}{GOOD}FAIL\n{FAILED}"))
    assert [(row.params["pkg"], row.status) for row in rows[1:]] == [
        ("sort", "ok"),
        ("sort", "crashed"),
    ]


def test_a_go_benchmark_that_skips_late_has_no_zero_allocations():
    [row] = imported(f"{HEAD}BenchmarkA-8\t0\tNaN ns/op\t0 B/op\t0 allocs/op\n{END}").measurements
    assert row.status == "not_run"


@pytest.mark.parametrize(
    "text", ["FAIL\tsort [build failed]\nFAIL\n", f"panic: no\n{FAILED}", "[\n]\n"]
)
def test_a_run_that_left_no_result_is_not_skipped_in_a_folder(text):
    save("runs/1.txt", HEAD + GOOD + END)
    save("runs/2.txt", text)
    with pytest.raises(citeark.InputError, match=r"2\.txt: .* again"):
        verdict(*CLAIM, "runs")


@given(st.integers(0, 9), st.sampled_from(list(ENDINGS.values())), st.booleans())
def test_no_failure_turns_a_failing_go_log_green(at, ending, goes_on):
    lines = (HEAD + GOOD + BAD + END).splitlines(True)
    rest = ["\n", *lines[at:]] if goes_on else []
    assert not passes(*CLAIM, saved("".join([*lines[:at], ending, *rest])))


@given(st.integers(len("BenchmarkS"), len(BAD) - 1))
def test_no_cut_within_a_line_turns_a_failing_go_log_green(length):
    assert not passes(*CLAIM, saved(HEAD + GOOD + BAD[:length]))


@pytest.mark.parametrize(
    ("code", "status"),
    [
        *((code, "crashed") for code in (None, 126, 127, 134, 137, 139, -1073741819, 0xC0000005)),
        (124, "timed_out"),
        *((code, "ok") for code in (1, 2, 128, 255, -1)),
    ],
)
def test_hyperfine_ignores_only_a_commands_own_exit_code(code, status):
    file = made.hyperfine(made.command("new", [0.1, 0.2], exit_codes=[1, code]))
    assert rows_of(imported(file, ignore_failure=True))[0].status == status


def test_google_benchmark_csv_has_skips_and_errors():
    text = "name,iterations,real_time,cpu_time,time_unit,bytes_per_second,items_per_second,label,"
    text += 'error_occurred,error_message,"hits"\n"BM_a",9,12.3456,12.3456,ns,,,,,,3\n'
    text += '"BM_b",,,,,,,,false,"no avx"\n"BM_c",,,,,,,,true,"bad input"\n'
    assert [(row.status, row.message) for row in rows_of(imported(text))] == [
        ("ok", None),
        ("not_run", "no avx"),
        ("crashed", "bad input"),
    ]


@pytest.mark.parametrize(("succeeded", "status"), [(10, "ok"), (7, "crashed")])
def test_google_benchmark_aggregates_hide_no_failed_repetition(succeeded, status):
    file = made.google_benchmark(made.aggregate("BM_a", "mean", 5, iterations=succeeded))
    assert rows_of(imported(file))[0].status == status


def test_jmh_reports_the_forks_before_a_failed_one():
    [row] = imported([made.jmh_result("a", 1.0, rawData=[around(1)])]).measurements
    assert (row.status, row.message) == ("crashed", "only 1 of 2 forks finished")


@pytest.mark.parametrize(
    "ending",
    [
        "Traceback (most recent call last):\n  ...\nRuntimeError: CUDA error: launch failure\n",
        "Killed\n",
        "### causal=True, headdim=64, batch_size=4, seqlen=8192 ###\n",
    ],
)
def test_a_flash_attention_log_that_breaks_off(ending):
    claim = "at least 1.5x faster", {"impl": "Fast"}, {"impl": "Slow"}
    whole = "".join(made.FLASH_LOG.splitlines(True)[:3])
    assert passes(*claim, saved(ending + whole))
    assert not passes(*claim, saved(whole + ending))
    assert passes(*claim, saved(whole + ending), ignore_failure=True)
