"""A figure means what its tool means by it: its clock, its divisor, its build and its digits."""

import pytest
from pytest import approx

import citeark
from tests.importers import results as made
from tests.importers.results import around, imported, rows_of, saved, verdict
from tests.support import codes, reason

NEW, OLD = {"impl": "new"}, {"impl": "old"}
CASES = {"case": "BM_new"}, {"case": "BM_old"}


def google(runs, **context):
    return {"context": {"num_cpus": 8} | context, "benchmarks": runs}


@pytest.mark.parametrize("aggregates", [False, True])
@pytest.mark.parametrize("key", ["items_per_second", "rows/s"])
def test_google_benchmark_rates_are_per_second_of_wall_time(key, aggregates):
    def runs(name, wall, cpu):
        own = {"cpu_time": cpu, key: 1e9 / cpu}
        if aggregates:
            return [made.aggregate(name, one, wall, **own) for one in ("mean", "median")]
        return [made.repetition(name, one, **own) for one in [wall] * 3]

    path = saved(google(runs("BM_new", 400, 1) + runs("BM_old", 200, 190)))
    entry = verdict("at least 10x higher throughput", *CASES, path)
    assert (entry.verdict, entry.pairs[0].ratio) == ("refuted", approx(0.5))


@pytest.mark.parametrize(
    ("name", "key"), [("BM_a/real_time", "items_per_second"), ("BM_a", "rows/s")]
)
def test_google_benchmark_rates_by_wall_time_stay(name, key):
    runs = [made.repetition(name, one, cpu_time=5, **{key: 1e9 / one}) for one in (100, 125)]
    assert imported(google(runs)).measurements[-1].samples == [1e7, 8e6]


def on_threads(version, setting, threads, busy=0.01):
    """Each thread takes 400 ns for an item, and is busy for that share of it."""
    is_old = version in (None, "v1.8.5")
    real, cpu = 400 / (threads if is_old else 1), 400 * busy
    rate = 1e9 / (real if setting else cpu) * (threads if version in ("1.9.5", "v2.0.1") else 1)
    name = f"BM_a{setting}/threads:{threads}"
    return made.repetition(name, real, cpu_time=cpu, threads=threads, items_per_second=rate)


@pytest.mark.parametrize("setting", ["", "/real_time", "/manual_time"])
@pytest.mark.parametrize("version", [None, "v1.8.5", "v1.9.0", "v1.9.4", "1.9.5", "v2.0.1"])
def test_google_benchmark_threads_mean_one_thing_in_every_version(version, setting):
    context = {"library_version": version} if version else {}
    evidence = imported(google([on_threads(version, setting, n) for n in (1, 4)], **context))
    assert [row.samples for row in rows_of(evidence)] == [[400], [400]]
    assert [row.samples[0] for row in rows_of(evidence, "throughput")] == approx([2.5e6, 1e7])


def google_csv(*runs, preamble=""):
    rows = (f'"{r["name"]}",9,{r["real_time"]:.3f},{r["cpu_time"]:.3f},ns\n' for r in runs)
    return f"{preamble}name,iterations,real_time,cpu_time,time_unit\n{''.join(rows)}"


def test_google_benchmark_threads_of_an_unknown_version_compare_only_at_as_many():
    runs = [on_threads("v1.8.5", "", n) for n in (1, 4)]
    slow = [run | {"name": f"Slow{run['name']}", "real_time": run["real_time"] * 2} for run in runs]
    path = saved(google_csv(*runs, *slow))
    assert verdict("2x faster", {"case": "BM_a"}, {"case": "SlowBM_a"}, path).verdict == "supported"
    for says, baseline in (("4x faster", {"threads": 1}), ("under 300 ns", None)):
        entry = verdict(says, {"threads": 4}, baseline, path)
        assert "its version" in reason(entry, "metric_unavailable").message


def test_google_benchmark_with_less_wall_time_than_cpu_time_is_an_old_version():
    assert rows_of(imported(google_csv(on_threads(None, "", 4, busy=1))))[0].samples == [400]


@pytest.mark.parametrize(("build", "expected"), [("debug", "unresolved"), ("release", "supported")])
def test_a_debug_build_pairs_only_with_its_like(build, expected):
    warning = "***WARNING*** Library was built as DEBUG. Timings may be affected.\n"
    preamble = "2031-02-03T04:05:06+00:00\nRun on (8 X 2400 MHz CPU s)\n"
    new = saved(google([made.repetition("BM_new", 100)], library_build_type="release"), "new.json")
    run = made.repetition("BM_old", 300)
    for old in (
        google([run], library_build_type=build),
        google_csv(run, preamble=preamble + warning * (build == "debug")),
    ):
        assert verdict("over 2x faster", *CASES, [new, saved(old)]).verdict == expected


def test_other_tools_builds_and_timers():
    python = made.pyperf(python_config_args="'--with-pydebug'", python_gc="disabled")
    conditions = {row.conditions for row in imported(python).measurements}
    assert conditions == {"wall clock without garbage collection, debug build"}
    covered = made.go().replace("PASS\n", "PASS\ncoverage: 80.0% of statements\n")
    assert {row.build for row in imported(covered).measurements} == {"coverage"}
    manual = google([made.repetition("BM_new/manual_time", 1), made.repetition("BM_old", 2)])
    assert codes(verdict("2x faster", *CASES, saved(manual))) == ["metric_unavailable"]


def timed(impl, value, **options):
    return made.a_test(f"test_a[{impl}]", around(value), {"impl": impl}) | {"options": options}


@pytest.mark.parametrize(
    ("new", "old", "expected"),
    [
        (timed("new", 1e6, timer="perf_counter_ns"), timed("old", 2e-3, timer="time"), "supported"),
        (timed("new", 1, timer="process_time"), timed("old", 2), "unresolved"),
        (
            timed("new", 1, timer="process_time"),
            timed("old", 2, timer="process_time"),
            "unresolved",
        ),
        (timed("new", 1, timer="ticks"), timed("old", 2), "unresolved"),
        (timed("new", 1, timer="ticks"), timed("old", 2, timer="ticks"), "supported"),
        (timed("new", 1, disable_gc=True), timed("old", 2, disable_gc=False), "unresolved"),
        (timed("new", 1, disable_gc=True), timed("old", 2, disable_gc=True), "supported"),
    ],
)
def test_pytest_benchmark_pairs_like_timers(new, old, expected):
    path = saved(made.pytest_benchmark(new, old))
    assert verdict("2x faster", NEW, OLD, path).verdict == expected


@pytest.mark.parametrize(
    ("timer", "says", "options", "expected"),
    [
        ("process_time", "under 1 ms", {}, "unresolved"),
        ("process_time", "latency under 1 ms", {}, "unresolved"),
        ("process_time", "under 1 ms of CPU time", {}, "supported"),
        ("ticks", "under 1 ms", {}, "unresolved"),
        ("ticks", "under 1 ms", {"unit": "s"}, "supported"),
    ],
)
def test_pytest_benchmark_gives_a_wall_time_only_by_a_wall_clock(timer, says, options, expected):
    path = saved(made.pytest_benchmark(timed("new", 5e-5, timer=timer)))
    assert verdict(says, NEW, None, path, options).verdict == expected


@pytest.mark.parametrize(
    ("mode", "unit", "score"),
    [("ss", "ms/op", 100), ("avgt", "ms/op", 100), ("thrpt", "ops/s", 0.04)],
)
def test_jmh_values_are_of_one_call_of_a_batch(mode, unit, score):
    result = made.jmh_result("a", score, mode, unit) | {"measurementBatchSize": 50}
    result["secondaryMetrics"] = {"gc.alloc.rate.norm": {"score": 800, "scoreUnit": "B/op"}}
    first, *_, memory = imported([result]).measurements
    assert (first.samples[0], first.averaged, memory.summary.mean) == (approx(2), True, 16)


@pytest.mark.parametrize(
    "text",
    [
        'Benchmark,Mode,Samples,Score,"Score Error (99.9%)",Unit\n'
        "BM_new,avgt,25,0.000001,0.000000,s/op\nBM_old,avgt,25,0.000002,0.000000,s/op\n",
        "command,mean,stddev,median,user,system\nBM_new,0.01,0,0.01,0,0\nBM_old,0.02,0,0.02,0,0\n",
        "name,iterations,real_time,cpu_time,time_unit\nBM_new,9,1,1,ns\nBM_old,9,2,2,ns\n",
        google(
            [
                {"name": name, "real_time": time, "cpu_time": time, "time_unit": "ns"}
                for name, time in (("BM_new", 1), ("BM_old", 2))
            ]
        ),
    ],
)
def test_few_digits_widen_the_interval(text):
    low, high = verdict("2x faster", *CASES, saved(text)).pairs[0].interval
    assert low <= 1.001 and high >= 4.999


@pytest.mark.parametrize(("size", "expected"), [(8, "unresolved"), (0, "supported")])
def test_go_drops_the_fraction_of_an_allocation(size, expected):
    text = made.go(made.go_lines("BenchmarkA", 20, extra=f"\t{size} B/op\t0 allocs/op"))
    assert (
        verdict("zero allocations", {"case": "BenchmarkA"}, None, saved(text)).verdict == expected
    )


@pytest.mark.parametrize(
    "names",
    [
        {"/size-64": ("size-64", 1), "/size-64-2": ("size-64", 2)},
        {"/size-2": ("size-2", 1), "/size-2-2": ("size-2", 2)},
        {"/size-64": ("size-64", 1), "/size-4096": ("size-4096", 1)},
        {"/size-64": ("size-64", 1), "/empty": ("empty", 1)},
        {"/size-64-2": ("size-64", 2), "/size-64-4": ("size-64", 4)},
        {"": (None, 1), "-2": (None, 2)},
    ],
)
def test_go_prints_no_procs_of_1(names):
    rows = rows_of(imported("".join(f"BenchmarkPut{name}\t9\t100 ns/op\n" for name in names)))
    assert [(row.params.get("arg1"), row.params["procs"]) for row in rows] == list(names.values())


@pytest.mark.parametrize(
    ("name", "params"),
    [
        ("impl=new,n=10", {"impl": "new", "n": 10}),
        ("impl=new,_n=10", {"impl": "new", "n": 10}),
        ("shape=2,3", {"shape": "2,3"}),
        ("config={a=1,b=2}", {"config": "{a=1,b=2}"}),
    ],
)
def test_go_parameters_may_be_joined_by_commas(name, params):
    [row] = imported(f"BenchmarkA/{name}-8\t9\t100 ns/op\n").measurements
    assert row.params == {"name": f"BenchmarkA/{name}-8", "case": "BenchmarkA", "procs": 8} | params


@pytest.mark.parametrize(
    ("label", "metric", "unit"),
    [
        ("Time (us)", "time", "us"),
        ("GB/s", "throughput", "GB/s"),
        ("Peak memory [MB]", "memory", "MB"),
        ("CPU time (ms)", "cpu_time", "ms"),
        ("p99 latency (ms)", "p99_time", "ms"),
        ("", "time", "ms"),
    ],
)
def test_triton_writes_its_y_label_after_each_provider(label, metric, unit):
    text = f"N,Ours ({label}),Torch (jit) ({label})\n1.000000,1.500000,3.000000\n"
    rows = imported(text, unit="ms").measurements
    assert [(row.params["impl"], row.metric, row.unit) for row in rows] == [
        (impl, metric, unit) for impl in ("Ours", "Torch (jit)")
    ]


def test_nvbench_labels_each_timing_by_its_own_timer_and_cache():
    rows = imported(made.nvbench(made.state("new", 1e-5))).measurements
    assert {row.metric: (row.timer, row.cache) for row in rows} == {
        **dict.fromkeys(("time", "throughput", "bandwidth"), ("cuda_events", "l2_flushed")),
        "batch_time": ("cuda_events", "warm"),
        "cpu_time": ("cpu", "l2_flushed"),
    }


def test_hyperfine_has_a_reference_beside_commands_with_parameters():
    results = [made.command(f"sleep {n}", [n], parameters={"n": str(n)}) for n in (0.02, 0.03)]
    rows = rows_of(imported(made.hyperfine(made.command("sleep 0.01", [0.01]), *results)))
    assert [row.params["case"] for row in rows] == ["sleep 0.01", "sleep {n}", "sleep {n}"]


def test_a_tools_csv_has_its_numbers_read_whole():
    text = 'name,iterations,real_time,cpu_time,time_unit\nBM_a,9,"4,095",{},ns\n'
    assert rows_of(imported(text.format("20.5")))[0].samples == [4095]
    assert rows_of(imported(text.format('"20,5"')))[0].samples == [4.095]
    with pytest.raises(citeark.InputError, match="real_time"):
        imported(text.format("20"))
