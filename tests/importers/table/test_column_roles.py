"""Any CSV or TSV file, in the layouts and spellings that people use."""

import pytest
from pytest import approx

import citeark
from citeark.importers.common.headers import parse_header
from tests.importers.results import imported, rows_of, saved, verdict

NEW, OLD = {"impl": "new"}, {"impl": "old"}


def figures(text, **options):
    return {
        (row.params["case"], row.metric): (row.unit, row.samples) if row.samples else row.status
        for row in imported(text, **options).measurements
    }


@pytest.mark.parametrize(
    "text",
    [
        "impl,n,time_ms\nnew,1024,1.5\nold,1024,1250.25\n",
        "IMPL\tN\tTIME (MS)\nnew\t1024\t1.5\nold\t1024\t1250.25\n",
        "sep=;\nOur results;;\n;;\nimpl;n;Time [ms]\nnew;1.024;1,5\n\nold;1.024;1.250,25\n",
        'impl,n,timeMs\nnew,"1,024",1.5\nold,"1,024","1,250.25"\nTotal,,1251.75\n',
        "n,new (ms),old (ms)\n1024.0,1.5,1 250.25\nmean,1.5,1250.25\n",
        "n,new,old\n-,ms,ms\n1024,1.5,1.25025e3\n",
        "| n | new | old |\n|---|---|---|\n| 1024 | 1.5 ms | 1250.25 ms |\n",
        ",impl,n,metric,value,unit\n0,new,1024,speed,1.5,ms\n1,old,1024,speed,1250.25,ms\n",
        "starting, please wait\n# impl,n,time in ms\nnew,1024,1.5\nwarn: slow\nold,1024,1250.25\n",
        "impl,n,ms,speedup,notes\nnew,1024,1.5,833.5,good\n"
        "impl,n,ms,speedup,notes\nold,1024,1250.25,1,\n",
    ],
)
def test_one_table_in_many_forms(text):
    entry = verdict("over 800x faster", NEW, OLD, saved(text), where={"n": 1024})
    [pair] = entry.pairs
    assert (pair.subject.value, pair.baseline.value, entry.missing) == (1.5, 1250.25, [])


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("cudnn BF16 (TFlops/s fwd + bwd)", ("cudnn BF16", "TFlops/s", None, None, "fwd_bwd")),
        ("Torch (native)", ("Torch (native)", None, None, None, None)),
        ("new_time_mean_us", ("new", "us", "time", "mean", None)),
        ("tokens_per_s", ("", "tokens/s", None, None, None)),
        ("time/ms", ("", "ms", "time", None, None)),
        ("Peak Mem Mb", ("", "MB", "memory", None, None)),
        ("max_rss_kb", ("", "kb", "memory", None, None)),
        ("S", ("S", None, None, None, None)),
    ],
)
def test_what_a_header_says(text, parts):
    header = parse_header(text)
    assert (header.rest, header.unit, header.metric, header.statistic, header.which_pass) == parts


def test_repeats_are_samples_and_processes_stay_apart():
    long = "impl,pid,run,time\nnew,7,1,1.5 ms\nnew,7,2,1600 us\nnew,9,1,1.7 ms\n"
    assert [(r.process, r.samples) for r in imported(long).measurements] == [
        (0, approx([1.5, 1.6])),
        (1, [1.7]),
    ]
    assert figures("impl,run1,run2\nnew,1.5,1.6\n", unit="s") == {
        ("new", "time"): ("s", [1.5, 1.6])
    }


def test_statistics_are_no_samples():
    text = "impl,mean_ms,std_us,n,min_ms,max_ms,p99_ms\nnew,1.5,100,30,1.1,2.1,2.0\n"
    evidence = imported(text)
    [row] = rows_of(evidence)
    assert (row.samples, row.summary.mean, row.summary.stddev, row.summary.count) == (
        None,
        1.5,
        approx(0.1),
        30,
    )
    assert row.params.keys() == {"name", "case", "impl"}
    assert rows_of(evidence, "p99_time")[0].samples == [2.0]
    wide = imported("n,a_mean_s,a_std_s,b_mean_s,b_std_s\n1,1.5,0.1,2.5,0.2\n")
    assert [(r.params["impl"], r.summary.stddev) for r in wide.measurements] == [
        ("a", 0.1),
        ("b", 0.2),
    ]


def test_quantiles_devices_and_metrics_in_columns():
    text = (
        "kernel,provider,metric_name,metric_unit,y_value_50,y_value_20,y_value_80,gpu_name,timestamp\n"
        "norm,new,speed,ms,1.0,0.5,1.5,Acme G1,2031-02-03 04:05:06\n"
        "norm,old,speed,ms,2.0,2.0,2.0,Acme G1,2031-02-04 04:05:06\n"
        "norm,new,memory,MB,20.5,20.5,20.5,Acme G1,2031-02-05 04:05:06\n"
        "norm,old,memory,MB,41.0,41.0,41.0,Acme G1,2031-02-06 04:05:06\n"
    )
    sides = {"provider": "new"}, {"provider": "old"}, saved(text)
    assert verdict("50% less memory", *sides, device="Acme G1").verdict == "supported"
    assert verdict("2x faster", *sides).verdict == "unresolved"
    assert min(run.created for run in imported(text).runs.values()) == "2031-02-03T04:05:06"


@pytest.mark.parametrize(
    ("cell", "status"),
    [("OOM", "out_of_memory"), ("timeout", "timed_out"), ("FAILED", "crashed")]
    + [(cell, "not_run") for cell in ("", "n/a", "0", "-1", "inf", "#DIV/0!")],
)
def test_a_failure_in_a_cell(cell, status):
    assert figures(f"n,new_ms,old_ms\n1,1.5,{cell}\n")["old", "time"] == status


def test_one_failed_repeat_voids_the_others():
    text = "impl,time_ms,correct\nnew,1.5,1\nnew,1.6,0\nold,2.5,1\nold,0,1\n"
    assert figures(text) == {("new", "time"): "incorrect", ("old", "time"): "not_run"}


def test_what_a_run_put_out_does_not_keep_arms_from_pairing(caplog):
    text = "benchmark,name,command,duration,lines\nwords,new,a -x,1.5,70\nwords,old,b -y,3.0,68\n"
    entry = verdict("2x faster", {"name": "new"}, {"name": "old"}, saved(text), {"unit": "s"})
    assert (entry.verdict, entry.pairs[0].params) == ("supported", {"benchmark": "words"})
    assert "command, lines" in caplog.text


def test_two_machines_are_no_repeats_and_have_no_names():
    evidence = imported("impl,host,user,time_s\nnew,annas-laptop,anna,1.5\nnew,bobs-pc,bob,2.5\n")
    assert [row.params["machine"] for row in evidence.measurements] == [1, 2]
    assert "anna" not in evidence.model_dump_json()


def test_options_name_columns_and_units():
    text = "who,k,a,b\nnew,1,10,7\nold,1,20,8\n"
    options = {"columns": {"who": "impl", "b": "ignore"}, "values": "a", "units": {"A": "J"}}
    assert figures(text, metric="energy", **options) == {
        ("new", "energy"): ("J", [10]),
        ("old", "energy"): ("J", [20]),
    }
    assert figures("impl;time_ms\nnew;1,250\n", decimal=",") == {("new", "time"): ("ms", [1.25])}


@pytest.mark.parametrize(
    ("text", "options", "expected"),
    [
        ("impl,time\nnew,1.5\n", {}, "'time' states no unit"),
        ("impl;time_ms\nnew;1,250\n", {}, "out:2: time_ms: '1,250' may have .* --decimal"),
        ("impl;time_ms\nnew;1,25\nold;2.5\n", {}, "another decimal mark"),
        ("impl,time_ms\nnew,1,25\n", {}, "out:2: the row has 3 cells and the header 2"),
        ("impl,time_ms\nnew,1.5\nold,about 2\n", {}, "out:3: time_ms: 'about 2' is no number"),
        ("n,new,old\n1,10,20\n", {"unit": "s"}, "--values"),
        ("n,share,a,b\n1,0.1,1.5,2.5\n1,0.2,1.6,2.6\n", {"unit": "s"}, "--values"),
        ("impl,time_s,load\nnew,1.5,0.31\nnew,1.6,0.47\n", {}, "'load' could be a parameter"),
        ("impl,time_s\nnew,1.5\n", {"values": "tme_s"}, "did you mean 'time_s'"),
        ("impl,time_s\nnew,1.5\n", {"columns": {"impl": "ignroe"}}, "did you mean 'ignore'"),
        ("1,2.5\n3,4.5\n", {}, "needs a header"),
    ],
)
def test_an_ambiguous_table_is_rejected(text, options, expected):
    with pytest.raises(citeark.InputError, match=expected):
        imported(text, **options)


@pytest.mark.parametrize(
    ("header", "cells", "options", "expected"),
    [
        ("time_ms,time_s", "1500,1.5", {}, {"time": ("ms", [1500]), "time_s": ("s", [1.5])}),
        ("time,throughput,accuracy", "1.5,9.5,0.5", {"unit": "ms"}, {"time": ("ms", [1.5])}),
        ("throughput_img_s", "9.5", {}, {"throughput": ("img/s", [9.5])}),
        ("throughput_pages_s", "9.5", {}, {"throughput": ("pages/s", [9.5])}),
        ("tokens_s", "9.5", {}, {"throughput": ("tokens/s", [9.5])}),
        ("BestTime_ns,AvgTime_ns,WorstTime_ns", "1,2,3", {}, {"time": ("ns", [2])}),
        ("Seconds,mem_mb", "1.5,3", {}, {"time": ("s", [1.5]), "memory": ("MB", [3])}),
        ("durationMillis", "3", {}, {"time": ("ms", [3])}),
    ],
)
def test_each_column_keeps_its_own_metric_and_unit(header, cells, options, expected):
    found = figures(f"impl,{header}\nnew,{cells}\n", **options)
    assert {metric: figure for (_, metric), figure in found.items()} == expected


@pytest.mark.parametrize(
    ("header", "good", "bad", "status"),
    [
        ("exit_code", "0", "139", "crashed"),
        ("timed_out", "False", "True", "timed_out"),
        ("oom", "0", "1", "out_of_memory"),
        ("status", "✓", "✗", "crashed"),
        ("status", "Finished", "time_limit", "timed_out"),
        ("result", "SAT", "TIMEOUT", "timed_out"),
        ("verified", "PASS", "FAIL", "incorrect"),
        ("error", "", "no such kernel", "crashed"),
        ("status,correct", "ok,yes", "ok,no", "incorrect"),
    ],
)
def test_a_column_that_tells_how_a_run_ended(header, good, bad, status):
    found = figures(f"impl,time_ms,{header}\nnew,1.5,{good}\nold,0.5,{bad}\n")
    assert list(found.values()) == [("ms", [1.5]), status]


def test_an_unknown_outcome_is_not_guessed():
    with pytest.raises(citeark.InputError, match=r":2: status: 'infeasible' .* 'status=ignore'"):
        imported("impl,time_ms,status\nnew,1.5,infeasible\n")


def test_ids_of_runs_and_names_of_people_are_no_parameters():
    rows = (f"r{at},annas-pc,anna,{impl},{at}.5\n" for at, impl in enumerate(["new", "new", "old"]))
    row = imported(f"run_id,computer_name,author,impl,time_s\n{''.join(rows)}").measurements[0]
    assert (row.params, row.samples) == ({"name": "new", "case": "new"} | NEW, [0.5, 1.5])
    assert len(imported("id,new_ms,old_ms\na,1.5,3\nb,2.5,5\n").measurements) == 4


@pytest.mark.parametrize(
    "text",
    [
        "impl,512,1024\nnew,1.5,2.5\nold,3.0,5.0\n",
        "n,Triton,Torch\n512,1.5,3\n1024,2.5,5\n",
        "impl,try,ms\nnew,run1,1.5\nnew,run2,2.5\nnew,mean,2\nold,run1,3\nold,run2,5\nold,mean,4\n",
    ],
)
def test_no_value_becomes_a_parameter_and_no_mean_a_cell(text):
    rows = imported(text, unit="ms").measurements
    assert sorted(one for row in rows for one in row.samples) == [1.5, 2.5, 3, 5]


def test_phases_are_no_implementations():
    assert list(figures("name,compile_ms,infer_ms\na,9.5,1.5\n")) == [
        ("a", "compile_time"),
        ("a", "infer_time"),
    ]
