"""No header or number of a table is given a meaning that it may lack."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

import citeark
from tests.importers.results import imported, saved, verdict
from tests.importers.tables import passes

RATES = """it_s rows/s qps MB_s ops_sec tokens_s req_s tok_per_s opsPerSec inserts_per_second
    per_sec GiB_sec gflops fps Mbps ops_per_ms txn_s msgs_sec throughput_pages_s ops-s items.sec"""
EITHER = """inserts_sec ops_ms throughput_s throughput_ms queries_s reads_sec writes_s events_sec
    hashes_s frames_s steps_s iter_s lookups_us bytes_ms MB_ms calls_ns widgets_sec speed_s rate_s
    bandwidth_sec insertsSec avg_inserts_sec count_s M_s tps_s transactions_second
    rows_read_sec tokens_per_gpu_s ops_seconds"""
TIMES = """time_s elapsed_sec latency_ms insert_ms query_s sort_sec inserts_time_s inserts_seconds
    ms_per_op ns/op s/it per_op_ms process_ms wall_s real_s mean_s runtime_secs speed_ms total_s"""


def metrics_of(header, cells="2.01", **options):
    return [row.metric for row in imported(f"impl,{header}\nnew,{cells}\n", **options).measurements]


@pytest.mark.parametrize("header", [*RATES.split(), "Ops (per sec)", "inserts / sec"])
def test_a_rate(header):
    assert metrics_of(header) == ["throughput"]


@pytest.mark.parametrize("header", [*TIMES.split(), "Inserts (s)", "time / s", "Reads [ms]"])
def test_a_time(header):
    assert metrics_of(header) == ["time"]


@pytest.mark.parametrize("header", EITHER.split())
def test_a_time_or_a_rate(header):
    with pytest.raises(citeark.InputError, match=f"time or a rate.* --unit '{header}="):
        metrics_of(header)
    assert metrics_of(header, units={header: "ops/s"}) == ["throughput"]
    assert metrics_of(header, units={header: "s"}) == ["time"]


def test_a_plural_may_name_an_implementation():
    for new, old in (("pandas", "polars"), ("kmeans", "dbscan"), ("redis", "postgres")):
        sides = {"subject": {"impl": new}, "baseline": {"impl": old}}
        assert passes(f"n,{new}_s,{old}_s\n1,2.01,9.04\n", **sides)
    with pytest.raises(citeark.InputError, match="time or a rate"):
        imported("n,new_inserts_sec,old_inserts_sec\n1,2.01,9.04\n")


@pytest.mark.parametrize(
    ("header", "expected"),
    [
        ("user_s", "user_time"),
        ("sys_time_ms", "system_time"),
        ("utime_ms", "user_time"),
        ("cputime_s", "cpu_time"),
        ("CPU time (s)", "cpu_time"),
        ("process_time_s", "cpu_time"),
        ("real_s,user_s,sys_s", "time user_time system_time"),
        ("fastest_ms", "fastest_time"),
        ("max_ms", "max_time"),
        ("peak_latency_ms", "peak_time"),
        ("99th percentile (ms)", "p99_time"),
        ("99% (ms)", "p99_time"),
        ("p99_9_ms", "p99.9_time"),
        ("stddev_ms", "stddev_time"),
        ("jitter_ms", "jitter_time"),
        ("setup_ms,ops/s", "setup_time throughput"),
        ("time,compile_ms", "compile_time"),
        ("duration_s,latency_ms", "test_time time"),
        ("file_mb", "file_memory"),
        ("heap_mb", "memory"),
    ],
)
def test_what_is_not_the_typical_wall_time_has_its_own_name(header, expected):
    assert metrics_of(header, ",".join("3" * len(header.split(",")))) == expected.split()


def test_cpu_time_in_a_wide_table_or_by_a_timer():
    rows = imported("n,new_cpu_ms,old_cpu_ms\n1,2.01,9.04\n").measurements
    assert [(r.params["impl"], r.metric) for r in rows] == [
        ("new", "cpu_time"),
        ("old", "cpu_time"),
    ]
    sides = {"subject": {"impl": "gpu"}, "baseline": {"impl": "cpu"}}
    assert passes("n,gpu_ms,cpu_ms\n1,2.01,9.04\n", **sides)
    assert metrics_of("timer,time_ms", "process_time,2.01") == ["cpu_time"]


def test_a_median_is_no_mean():
    [row] = imported("impl,median_ms\nnew,2.5 ± 0.1\n").measurements
    assert (row.summary.median, row.summary.mean) == (2.5, None)


@pytest.mark.parametrize(
    "cell", ["2m", "1.2k", "<1", ">100", "~3", "1-2", "1.5*", "1.5²", "1.5a", "1.5[1]", "1m30s"]
)
@pytest.mark.parametrize("other", ["2.5", "3m"])
def test_a_number_is_not_read_in_part(cell, other):
    with pytest.raises(citeark.InputError, match="is no number"):
        imported(f"impl,n,time_ms\nnew,1,{cell}\nold,1,{other}\n")


@pytest.mark.parametrize(
    ("cell", "value"),
    [
        *((cell, 1200) for cell in ("1.2k", "1 200", "1'200", "1.2e3", "**1200**", "1,200.0")),
        ("1.2M", 1.2e6),
        ("1200 ± 2%", 1200),
    ],
)
def test_a_number_is_read_whole(cell, value):
    [row] = imported(f"| impl | ops/s |\n|---|---|\n| new | {cell} |\n").measurements
    assert (row.unit, row.samples or [row.summary.mean]) == ("ops/s", [approx(value)])


def test_a_thousands_separator_that_splits_a_cell():
    with pytest.raises(citeark.InputError, match="quotation marks"):
        imported("impl,time_ms,notes\nnew,1,050,\nold,900,\n")


@pytest.mark.parametrize("header,other", [("python", "3.11"), ("lib", "3.11"), ("x", "3.9")])
def test_a_version_stays_text(header, other):
    rows = imported(f"{header},time_ms\n3.10,2.01\n{other},9.04\n").measurements
    assert rows[0].params[header] == "3.10"


@pytest.mark.parametrize(
    "text",
    [
        "impl,time_s\nnew,0.001\nold,0.003\n",
        "n,new_ms,old_ms\n1,1,3\n",
        "impl,time_ms\n" + "new,1\nold,3\n" * 5,
        "impl,mean_ms,std_ms,runs\nnew,1,0,50\nold,3,0,50\n",
        "| impl | time |\n|-|-|\n| new | 1 ms |\n| old | 3 ms |\n",
    ],
)
def test_few_digits_widen_the_interval(text):
    assert not passes(text)
    assert passes(text, "at least 1.4x faster")


def test_dropped_zeros_are_no_lack_of_digits():
    rows = imported("n,new_ms,old_ms\n1,1,3.25\n2,1.25,3.75\n3,1.75,4.25\n").measurements
    assert rows[0].rounding == approx(0.005)


LLAMA = """\
| model | size | params | backend | ngl | test | t/s |
| --- | ---: | ---: | --- | --: | ---: | ---: |
| toy F16 | 14.00 GiB | 7.50 B | CUDA | 99 | tg128 | 40.10 ± 0.10 |
| toy Q4 | 4.20 GiB | 7.50 B | CUDA | 99 | tg128 | {} ± 0.30 |

build: {} (12)
"""


def test_llama_bench_in_markdown():
    text, sides = LLAMA.format("120.30", "abc1234"), ({"model": "toy Q4"}, {"model": "toy F16"})
    evidence = imported(text)
    assert {(row.metric, row.unit) for row in evidence.measurements} == {("throughput", "tokens/s")}
    assert evidence.commit == "abc1234"
    assert verdict("3x faster", *sides, saved(text)).verdict == "supported"
    appended = imported(text + LLAMA.format("60.30", "def5678"))
    assert [run.commit for run in appended.runs.values()] == ["abc1234", "def5678"]


def test_llama_bench_in_csv():
    text = "build_commit,build_number,cpu_info,gpu_info,n_gen,test_time,avg_ns,stddev_ns,avg_ts\n"
    text += "abc1234,7,Z9,Acme G1,64,2031-02-03T04:05:06Z,3000000000,1000000,21.333333\n"
    text += "def5678,8,Z9,Acme G1,64,2031-02-04T04:05:06Z,1000000000,1000000,64.000000\n"
    new, old = {"build_commit": "def5678"}, {"build_commit": "abc1234"}
    assert passes(text, "3x faster", subject=new, baseline=old, device="Acme G1")
    assert passes(text, "64 tokens/s", subject=new)


def test_a_count_of_parameters_is_no_memory():
    text = "model,params,ms\nsmall,1.5 B,2.01\nlarge,7.5 B,9.04\n"
    assert {row.metric for row in imported(text).measurements} == {"time"}
    assert passes(text, subject={"model": "small"}, baseline={"model": "large"})


@given(
    st.lists(st.integers(1, 10**7), min_size=4, max_size=4),
    st.sampled_from([",", ";", "\t", "|"]),
    st.sampled_from([(".", ""), (".", ","), (",", "."), (",", " "), (".", "'"), (",", "")]),
    st.sampled_from(["\n", "\r\n"]),
    st.booleans(),
)
def test_a_table_saved_another_way_reads_the_same(cents, delimiter, marks, end, is_grouped):
    cases = [(impl, n) for impl in ("new", "old") for n in (1, 2)]
    lines = [["impl", "n", "time_ms"]]
    for (impl, n), value in zip(cases, cents, strict=True):
        number = f"{value / 100:,.2f}".translate({ord("."): marks[0], ord(","): marks[1]})
        lines.append(["" if is_grouped and n > 1 else impl, str(n), f'"{number}"'])
    rows = imported(end.join(map(delimiter.join, lines))).measurements
    assert [(row.params["impl"], row.params["n"], row.samples) for row in rows] == [
        (*case, [value / 100]) for case, value in zip(cases, cents, strict=True)
    ]
