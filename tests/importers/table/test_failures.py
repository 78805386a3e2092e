"""A table's failed rows are no results, and unlike work does not pair."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import citeark
from citeark.api.import_ import load_evidence
from tests.importers.results import imported, saved
from tests.importers.tables import passes, statuses, two_arms

FAILED_NOTES = [
    *("partial run", "partial", "returned empty result", "no output", "output was truncated"),
    *("stopped early", "only 3 of 10 files", "invalid result", "OOM", "timeout", "crashed on NaN"),
    *("crashed after the fix", "fixed seed; crashed", "previously fine but crashed"),
    *("failed on invalid input", "crash not fixed", "raised ValueError", "OOM at step 3"),
    *("fixed size OOM", "crashed with larger heap", "returns error on every row", "did not run"),
    *("partial (disk full)", "not all requests completed", "0 rows returned"),
]
HARMLESS_NOTES = [
    *("within margin of error", "fixed timeout bug", "after crash fix", "previously crashed"),
    *("fail-fast mode", "panic=abort", "invalid UTF-8 input", "skips invalid rows"),
    *("raises error on NaN", "OOM at larger sizes", "no longer crashes", "segfault fixed"),
    *("partial sort", "empty input", "no output buffering", "out of memory on bigger inputs"),
]
PROSE = [
    "OOM = out of memory",
    "*DNF* means that a run timed out.",
    "Fixes #12 (crash on empty input)",
    "Benchmarks (lower is better). Parsers that failed the conformance suite are not listed.",
    "Entries marked DNF did not finish.",
    "Results after fixing the OOM:",
    "The old parser crashes on deep nesting.",
]
FAULTS = [
    *((name, "1000", "0") for name in ("errors", "Errors", "error", "n_errors", "errorCount")),
    *((name, "7", "0") for name in ("failures", "failed", "Failed requests", "Failure Count")),
    *((name, "7", "0") for name in ("timeouts", "socket_errors", "non_2xx", "http_5xx", "KO")),
    *((name, "7", "0") for name in ("mismatches", "dropped", "exceptions", "crashes", "nfail")),
    *((name, "500", "200") for name in ("status_code", "status", "HTTP", "responseCode", "code")),
    *((name, "11", "0") for name in ("signal", "exit", "retcode", "errno", "exit_status")),
    *((name, "false", "true") for name in ("ok", "pass", "is_valid", "converged", "output_match")),
    *((name, "0", "1") for name in ("success", "checksum_ok", "tests_passed", "results_match")),
    *((name, "FAILED", "") for name in ("notes", "comment", "remarks", "info", "state")),
    ("errors", '"1,000"', "0"),
    ("errors", "12 (3%)", "0"),
    ("errors/s", "3.5", "0"),
    ("http_status", "0", "200"),
    ("http_status", "503 Service Unavailable", "200 OK"),
    ("signal", "SIGSEGV", ""),
    ("error_rate", "0.4", "0.0"),
    ("Error %", "40.00%", "0.00%"),
    ("success_rate", "0.4", "1.0"),
    ("success_pct", "99", "100"),
    ("Success rate (%)", "40", "100"),
    ("requests,successful", "100,60", "100,100"),
    ("verdict", "FAIL", "PASS"),
    ("check", "✗", "✓"),
    ("status", "", "ok"),
    ("notes", "crashed after 3 of 100 calls", "fine"),
    ("notes", "wrong output", ""),
    ("max_abs_error", "nan", "1e-7"),
    ("loss", "nan", "0.3"),
    ("avg_errors", "2.5", "0"),
    ("passed", "3/10", "10/10"),
    ("returncode", "None", "0"),
    ("notes", "skipped", ""),
    *(("notes", note, "") for note in FAILED_NOTES),
]
UNLIKE = [
    *((name, "10", "100000") for name in ("rows", "n_results", "output_bytes", "out_kb", "xyz")),
    *((name, "10", "100000") for name in ("iterations", "completed", "count", "tokens", "result")),
    ("checksum", "123456789", "123456788"),
    ("checksum", "3.25", "3.26"),
    ("sha256", "ab12cd34", "ef56ab78"),
    ("dataset", "small", "large"),
    ("build_type", "Release", "Debug"),
    ("timer", "perf_counter", "process_time"),
    ("max_abs_error", "812.5", "1e-7"),
    ("sorted", "no", "yes"),
    ("data_mb", "10", "1000"),
    ("notes", "", "debug build"),
]
HARMLESS = [
    *((name, "0", "0") for name in ("errors", "failed", "timeouts", "exit_code", "error_rate")),
    *((name, "10", "100000") for name in ("comparisons", "swaps", "cache_misses", "page_faults")),
    ("status_code", "200", "204"),
    ("success_rate", "100%", "100%"),
    ("requests,successful", "450,450", "100,100"),
    ("iterations", "4500", "1000"),
    ("rows", "1000", "1000"),
    ("rows", "1000", ""),
    ("checksum", "ab12", "ab12"),
    ("timeout", "30", "30"),
    ("error", "0.02", "0.05"),
    ("max_abs_error", "1e-3", "0"),
    ("correct", "yes", ""),
    ("notes", "no errors", "0 failed"),
    ("notes", "with error handling", "timeout=30"),
    *(("notes", note, "") for note in HARMLESS_NOTES),
    ("language", "Rust", "C"),
    ("commit", "abc1234", "abc1234"),
    ("speedup", "4.5x", "1x"),
    ("pass", "fwd", "fwd"),
    ("two_pass", "false", "false"),
    ("response_size", "512", "512"),
    ("B/op,allocs/op", "0,0", "16,2"),
]
LOG_LINES = [
    "FAILED",
    "ERROR: worker 3 died",
    "[error] cannot open the input",
    "Segmentation fault (core dumped)",
    "Traceback (most recent call last):",
    "ValueError: no rows",
    "# new timed out",
    "Killed",
    "3 requests failed, 97 ok",
    "exit status 2",
    "new,FAILED",
    "thread 'main' panicked at src/main.rs:3",
    "CUDA out of memory. Tried to allocate 2 GiB.",
    "The benchmark failed with exit code 1.",
    "invalid input",
]


@pytest.mark.parametrize("first", [False, True])
@pytest.mark.parametrize(("header", "bad", "good"), FAULTS)
def test_a_column_that_tells_of_a_failure_voids_its_row(header, bad, good, first):
    rows = imported(two_arms(header, bad, good, first)).measurements
    assert [row.status == "ok" for row in rows if row.metric == "time"] == [False, True]


@pytest.mark.parametrize("first", [False, True])
@pytest.mark.parametrize(("header", "new", "old"), UNLIKE)
def test_unlike_work_does_not_pass(header, new, old, first):
    assert not passes(two_arms(header, new, old, first))


@pytest.mark.parametrize(("header", "new", "old"), HARMLESS)
def test_other_columns_do_no_harm(header, new, old):
    assert passes(two_arms(header, new, old))


def test_a_column_can_be_skipped():
    text = two_arms("errors,rows", "5,10", "0,1000")
    assert passes(text, options={"columns": {"errors": "ignore", "rows": "ignore"}})


def test_in_a_wide_table_a_column_is_about_its_implementation():
    header = "n,new_ms,old_ms,new_{0},old_{0}\n1,2.01,9.04,"
    assert statuses(header.format("errors") + "7,0\n") == ["crashed", "ok"]
    assert statuses(header.format("status") + "200,500\n") == ["ok", "crashed"]
    assert statuses("n,new_ms,old_ms,errors\n1,2.01,9.04,7\n") == ["crashed", "crashed"]
    assert not passes(header.format("rows") + "10,1000\n")
    assert passes(header.format("rows") + "1000,1000\n")
    assert passes(header.format("swaps") + "10,1000\n")


def test_a_success_rate_is_still_a_result():
    claim = {"subject": {"impl": "new"}}
    assert passes(two_arms("Success rate (%)", "97.5", "99"), "over 90% success rate", **claim)


def test_errors_in_a_row_of_their_own():
    text = "impl,metric,value,unit\nnew,time,2.01,ms\nold,time,9.04,ms\nnew,errors,{},count\n"
    assert (passes(text.format(0)), passes(text.format(7))) == (True, False)


def test_a_benchmark_may_be_named_for_a_failure():
    rows = "".join(f"{name},new,2.01\n{name},old,9.04\n" for name in ("timeout", "parse"))
    assert passes(f"scenario,impl,time_ms\n{rows}")


@pytest.mark.parametrize("at", [0, 1, 2, 3])
@pytest.mark.parametrize("line", LOG_LINES)
def test_a_failure_among_the_lines_is_rejected(line, at):
    lines = ["impl,n,time_ms", "new,1,2.01", "old,1,9.04"]
    text = "\n".join([*lines[:at], line, *lines[at:], ""])
    with pytest.raises(citeark.InputError, match=f"out:{at + 1}: .* --ignore-failure"):
        imported(text)


MARKDOWN = "| impl | time_ms |\n|---|---|\n| new | 2.01 |\n| old | 9.04 |\n"


@pytest.mark.parametrize("line", PROSE + [line for line in LOG_LINES if line[0] != "#"])
def test_prose_around_a_markdown_table_is_no_failure(line):
    assert passes(f"{line}\n\n{MARKDOWN}") == passes(f"{MARKDOWN}\n{line}\n") == (line in PROSE)


@pytest.mark.parametrize("versions", [("2.0", "1.0"), ("2", "1"), ("1.10", "1.9"), ("2.0.1", "2")])
def test_arms_that_are_numbers_pair(versions):
    subject, baseline = ({"version": version} for version in versions)
    text = "version,time_ms\n{},2.01\n{},9.04\n".format(*versions)
    assert passes(text, subject=subject, baseline=baseline)


@pytest.mark.parametrize("first", [False, True])
def test_the_version_of_each_library_is_a_description(first):
    text = two_arms("version", "2.1.0", "0.9", first)
    assert passes(text)
    assert {row.params["version"] for row in imported(text).measurements} == {"2.1.0", 0.9}
    both = imported(text + two_arms("version", "2.2.0", "0.9", first).partition("\n")[2])
    assert {row.params["version"] for row in both.measurements} == {"2.1.0", "2.2.0", 0.9}


@pytest.mark.parametrize("first", [False, True])
@pytest.mark.parametrize("name", ["iterations", "requests", "tokens", "output_bytes", "threads"])
def test_a_column_that_only_tells_the_arms_apart_is_named(name, first, caplog):
    text = two_arms(f"{name},n", "1000,8", "3000,8", first)
    assert not passes(text)
    assert f"(--column NAME=ignore lets them): {name}\n" in caplog.text
    assert passes(text, options={"columns": {name: "ignore"}})


def test_a_size_that_one_arm_lacks_is_not_named(caplog):
    imported("impl,n,time_ms\nnew,1,2.01\nold,1,9.04\nnew,2,4.01\n")
    assert "ignore" not in caplog.text


def test_other_lines_are_skipped():
    table = "impl,n,time_ms\nnew,1,2.01\nold,1,9.04\n"
    assert passes(f"Error handling\nwarning: failed to pin a core\n{table}2 passed; 0 failed\n")
    assert passes(f"{table}FAILED\n", options={"ignore_failure": True})


@pytest.mark.parametrize("end", ["new,2", "ne", "new,2,", "new,2,2.0", "new,2,2"])
def test_a_last_row_that_is_cut_off(end):
    text = "impl,n,time_ms\nold,1,9.041\nold,2,9.042\nnew,1,2.011\n"
    with pytest.raises(citeark.InputError, match=":5: the last row seems to be cut off"):
        imported(text + end)
    assert passes(text + "new,2,2.012")


def test_a_repeat_with_no_value_voids_the_others():
    assert statuses("impl,run,time_ms\nnew,1,2.01\nnew,2,\nnew,3,2.02\n") == ["not_run"]
    assert statuses("impl,pid,time_ms\nnew,1,2.01\nnew,2,\n") == ["not_run"]
    assert statuses("run,new_ms,old_ms\n1,2.01,9.04\n2,2.02,\n") == ["ok", "ok"]


def test_results_that_are_rejected_are_not_skipped_in_a_folder():
    saved(two_arms("n", 1, 1), "results/1.csv")
    saved(two_arms("n", 1, 1) + "FAILED\n", "results/2.csv")
    with pytest.raises(citeark.InputError, match=r"2\.csv:4"):
        load_evidence("results")


@given(
    st.lists(st.sampled_from(FAULTS + UNLIKE + HARMLESS), max_size=3),
    st.sampled_from([None, *FAULTS]),
    st.lists(st.sampled_from([*LOG_LINES, "", "starting"]), max_size=1),
    st.randoms(use_true_random=False),
)
def test_no_column_line_or_order_turns_a_failing_gate_green(added, fault, lines, random):
    times = ("time_ms", "2.01", "9.04") if fault else ("time_ms", "8.01", "9.04")
    columns = [("impl", "new", "old"), times, *added, *([fault] if fault else [])]
    random.shuffle(columns)
    header, *rows = map(",".join, zip(*columns, strict=True))
    rows += lines
    random.shuffle(rows)
    assert not passes("\n".join([header, *rows, ""]))
