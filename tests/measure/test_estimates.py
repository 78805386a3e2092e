"""The time that a plan and the progress line promise, and the processes that start ahead."""

import itertools
import math
import threading
from pathlib import Path
from types import SimpleNamespace

import pytest

import citeark
from citeark.cli.console import ProgressLine
from citeark.measure import dry_run
from citeark.measure.cost import Cost, Costs
from citeark.measure.lock import holding
from citeark.measure.plan import CellBlock, GridCell
from citeark.measure.progress import Reporter
from citeark.measure.schedule import Schedule, TaskResult
from citeark.worker.timers.cpu import lock_name
from tests.support import cli, workload_finding

SOURCE = """
import time
workload = citeark.Workload(warmups=1)
workload.inputs(lambda n: time.sleep(n / 10))
workload.implementation("new")(lambda _: citeark.Measured(1, "ms"))
workload.implementation("old")(lambda _: citeark.Measured(2, "ms"))
"""


def costs_of(points):
    return Costs([CellBlock(at, own, [GridCell(own, "one")]) for at, own in enumerate(points)])


def reports_of(path, **options):
    reports = []
    citeark.run(path, "e.json", citeark.RunOptions(**options), on_progress=reports.append)
    return reports


def test_a_block_that_is_not_yet_timed_follows_those_like_it():
    costs = costs_of([{"kind": kind, "n": n} for kind in "ab" for n in (10, 100, 1000)])
    for number, seconds in {0: 1, 1: 100, 3: 5}.items():
        costs.learn(number, Cost(2 * seconds, seconds, 0))
    assert costs.of(1) == (200, 100, 0)
    assert [costs.of(number).round for number in (2, 4)] == pytest.approx([1e4, 500], rel=0.3)
    assert costs.of(4).setup == pytest.approx(2 * costs.of(4).round)


def test_only_the_first_block_pays_for_a_processs_start():
    costs = costs_of([{"file": name} for name in "abc"])
    costs.learn(0, Cost(60, 1, 0))
    costs.learn(1, Cost(2, 1, 0))
    assert [costs.of(number).setup for number in range(3)] == pytest.approx([60, 2, 2])


def test_a_wait_is_no_work(monkeypatch):
    now, reports = [0.0], []
    monkeypatch.setattr("time.monotonic", lambda: now[0])
    reporter = Reporter(reports.append)
    reporter.begin_timing()
    now[0] = 10
    reporter.report("timing", left=30)
    now[0] = 110
    reporter.waiting(100, is_over=False)
    reporter.waiting(0, is_over=True)
    now[0] = 120
    reporter.report("timing", left=20)
    reporter.report("timing", left=40)
    assert [(one.doing.split()[0], one.share, one.left) for one in reports] == [
        ("timing", 0.25, 30), ("waiting", 0.25, 30), ("timing", 0.25, 30), ("timing", 0.5, 20),
        ("timing", 0.5, 40),
    ]  # fmt: skip


def test_a_log_gets_a_line_for_a_wait_and_not_for_each_second_of_it(capsys):
    line = ProgressLine()
    for second in range(4):
        line(citeark.Progress("waiting", 0, second, None))
    assert capsys.readouterr().err == "[0 s] waiting\n"


def test_a_run_says_that_it_waits_for_another():
    path, doings, is_seen = workload_finding(SOURCE, grid={"n": [0]}), [], threading.Event()

    def heard(progress):
        doings.append(progress.doing)
        if "waiting" in progress.doing:
            is_seen.set()

    options = citeark.RunOptions(processes=1)
    run = threading.Thread(target=lambda: citeark.run(path, "e.json", options, on_progress=heard))
    with holding(lock_name(), math.inf):
        run.start()
        assert is_seen.wait(60)
    run.join()
    assert doings[-1] == "process 1 of 1"


def test_progress_never_steps_back_on_a_budget():
    reports = reports_of(workload_finding(SOURCE, grid={"n": [0]}), processes=2, budget=300)
    doings = ["loading the workload", "process 1 of 2", "process 2 of 2", "more rounds"]
    assert [report.doing for report in reports] == doings
    shares = [report.share for report in reports]
    assert shares == sorted(shares) and shares[-1] == 1


@pytest.mark.slow
def test_a_plan_counts_the_inputs_of_each_process_and_says_when_it_cannot_tell(monkeypatch):
    path = workload_finding(SOURCE, grid={"n": [1, 2, 4]})
    assert citeark.plan(path).seconds > 5 * 0.7
    monkeypatch.setattr(dry_run, "LONGEST_TRIAL", 0.05)
    plan = citeark.plan(path)
    assert (plan.tried, {cell.seconds for cell in plan.cells}) == (0, {None})


@pytest.mark.slow
def test_a_plan_leaves_out_what_it_has_compiled_itself():
    source = """
        import pathlib, time
        workload = citeark.Workload(warmups=1)
        workload.implementation("old")(lambda: citeark.Measured(2, "ms"))

        @workload.implementation("new", compiles=True)
        def new():
            if not (kernel := pathlib.Path("kernel")).exists():
                time.sleep(6)
                kernel.touch()
            return citeark.Measured(1, "ms")
    """
    assert citeark.plan(workload_finding(source), citeark.RunOptions(processes=1)).seconds < 6
    assert Path("kernel").exists()


def test_a_plan_shares_out_compiling_but_not_loading_and_takes_the_mean_round():
    class Pool:
        """Its first process compiles for 10 s, and a second loads for 1 s. A first round takes
        0.2 s, and each further one 0.02 s."""

        start_seconds = 0

        def together(self, blocks, processes):
            return processes

        def compile(self, blocks, processes, deadline):
            return 1 if processes.start else 10

        def run(self, task, deadline):
            rounds = len(task.rounds)
            return TaskResult(task, cost=Cost(0, (0.18 + 0.02 * rounds) / rounds, 0))

    blocks = [CellBlock(n, {"n": n + 1}, [GridCell({"n": n + 1}, "one")]) for n in range(13)]
    workload = SimpleNamespace(implementations={"one": SimpleNamespace(compiles=True)}, warmups=1)
    schedule = Schedule(SimpleNamespace(blocks=blocks), workload, 3, 5, 0, math.inf, True)
    clock = itertools.count(0, 100).__next__  # The fewest trials are enough.
    trials = dry_run._Trials(Pool(), schedule, SimpleNamespace(work_clock=clock))
    trials.make()
    assert trials.seconds() == pytest.approx(4 * 1 + 9 * (1 + 9 / 3) + 13 * 3 * 0.28)


@pytest.mark.slow
def test_a_plan_may_have_nothing_to_time():
    path = workload_finding(SOURCE, ("absent", "missing"), {"n": [1]})
    assert "0 configurations" in cli("run", path, "--plan").stdout


@pytest.mark.slow
def test_processes_start_ahead_in_each_environment_and_in_batches(monkeypatch):
    monkeypatch.setattr("os.cpu_count", lambda: 6)
    source = """
        import os, pathlib
        workload = citeark.Workload()
        pathlib.Path(f"{os.getpid()}.pid").touch()
        started = lambda: citeark.Measured(len(list(pathlib.Path().glob("*.pid"))), "ms")
        workload.implementation("new", compiles=True)(started)
        workload.implementation("old", env={"OTHER": "1"})(started)
    """
    reports_of(workload_finding(source), processes=4, rounds=1)
    rows = citeark.load_evidence("e.json")[0].measurements
    # Two at a time, each with a worker for either arm and one for the A/A test.
    assert [row.samples for row in rows if row.params["impl"] == "old"] == [[6], [6], [12], [12]]
    assert len(list(Path().glob("*.pid"))) == 12
