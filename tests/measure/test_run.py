"""Anyone's workload, in real worker processes."""

import getpass
import json
import socket
import subprocess
import sys
import venv
from pathlib import Path

import pytest

import citeark
from citeark.measure.redact import scrubbed
from tests.support import (
    cli,
    fault_of,
    finding_document,
    measure,
    notes,
    rows_for,
    save,
    workload_finding,
)

SLEEPS = """
import os, time
workload = citeark.Workload()

@workload.implementation("new")
def new(n):
    with open("calls", "a") as log:
        print(os.getpid(), "new", n, file=log)
    time.sleep(0.001)

@workload.implementation("old")
def old(n):
    with open("calls", "a") as log:
        print(os.getpid(), "old", n, file=log)
    time.sleep(0.01)

@workload.implementation("unneeded")
def unneeded(n):
    raise AssertionError
"""


def calls():
    return [tuple(line.split()) for line in Path("calls").read_text().splitlines()]


@pytest.mark.slow
def test_init_writes_a_pair_that_runs_as_it_stands():
    cli("init")
    done = cli("verify", "finding.yaml", "--run", "--json")
    verdicts = json.loads(done.stdout)
    [entry], [used] = verdicts["claims"], verdicts["evidence"]
    assert [(pair["processes"], pair["repeats"]) for pair in entry["pairs"]] == [(5, 30)] * 3
    assert entry["here"] != "refuted" and entry["geomean"]["value"] > 2
    assert "% done" in done.stderr and "left" in done.stderr
    assert [str(path) for path in Path("evidence").rglob("*") if path.is_file()] == [used["path"]]
    assert json.loads(cli("verify", "finding.yaml", "--json").stdout)["claims"] == [entry]
    assert "exists already" in cli("init", status=2).stderr


@pytest.mark.slow
def test_processes_are_fresh_and_the_order_is_seeded_and_interleaved():
    path = workload_finding(SLEEPS, grid={"n": [1]})
    first, same, other = (
        measure(path, f"{at}.json", processes=2, rounds=8, seed=seed)
        for at, seed in enumerate((1, 1, 2))
    )
    assert len({pid for pid, *_ in calls()}) == 6
    slots = [[row.slots for row in run.measurements] for run in (first, same, other)]
    assert slots[0] == slots[1] != slots[2]
    rows = [row for row in (*first.measurements, *first.controls) if row.process == 0]
    assert all(
        sorted(places) == [0, 1, 2] for places in zip(*(row.slots for row in rows), strict=True)
    )
    [entry] = citeark.verify(path, first).claims
    assert 1.5 < entry.pairs[0].ratio < 11
    assert "unchecked_output" in notes(entry) and {"control", "control_off"} & set(notes(entry))


def test_only_needed_cells_are_measured_and_shared_ones_once():
    path = workload_finding(SLEEPS, ("new", "old"), {"n": [1, 2, 3]}, where={"n": [1, 2]})
    [first] = citeark.load_findings(path)
    second = first.model_copy(update={"id": "g"})
    measured = measure([first, second])
    assert sorted(tuple(row.params.values()) for row in measured.measurements) == [
        ("new", 1), ("new", 2), ("old", 1), ("old", 2),
    ]  # fmt: skip
    assert set(measured.findings) == {"f", "g"}


def test_a_plan_lists_the_cells_and_estimates_the_time():
    path = workload_finding(SLEEPS, ("new", "absent", "old"), {"n": [1, 2]})
    plan = citeark.plan(path)
    assert sorted(cell.params["impl"] for cell in plan.cells if not cell.skipped) == [
        "new",
        "new",
        "old",
        "old",
    ]
    assert plan.seconds > 2 * 30 * 0.011
    text = cli("run", path, "--plan").stdout
    assert "impl=old, n=2" in text and "estimated time" in text and "Not timed: impl=absent" in text
    assert not list(Path().glob("*.json*"))


@pytest.mark.parametrize(("metric", "warns"), [("memroy", True), ("energy", False)])
def test_a_mistyped_metric_shows_before_measuring(metric, warns):
    source = """
        workload = citeark.Workload()
        for name in ("new", "old"):
            workload.implementation(name)(lambda: None)
    """
    path = workload_finding(source, says="2x less", metric=metric)
    assert ("did you mean" in cli("run", path, "--plan").stderr) == warns


def test_set_up_work_memory_and_further_metrics():
    source = """
    import time
    workload = citeark.Workload()
    workload.inputs(lambda n: list(range(n, 0, -1)))
    workload.reference(sorted)
    workload.work("item")(lambda n: n)
    workload.metric("size", "count")(lambda output, data: len(output))

    @workload.implementation("new")
    def in_place(data):
        time.sleep(0.05)
        own = list(data)
        return citeark.Timed(lambda: own.reverse() or own.copy())

    @workload.implementation("old")
    def wasteful(data):
        return sorted(data * 4)[::4]
    """
    path = workload_finding(source, grid={"n": [5000]}, says="at least 3x less memory")
    [claim] = citeark.load_findings(path)
    size = claim.claims[0].model_copy(update={"id": "size", "metric": "size"})
    measured = measure(claim.model_copy(update={"claims": [*claim.claims, size]}))
    by_metric = {row.metric: row for row in rows_for(measured, "new")}
    assert max(by_metric["time"].samples) < 50 and by_metric["time"].work == 5000
    assert by_metric["size"].samples == [5000]
    assert citeark.verify(path, measured).claims[0].verdict == "supported"


def test_two_versions_of_a_package_in_two_interpreters_are_interleaved():
    for name, delay in (("new", 0.001), ("old", 0.01)):
        venv.create(name, symlinks=True)
        site = next(Path(name).glob("lib/*/site-packages"))
        save(
            site / "library.py",
            f"import time\n__version__ = '{name}'\ndef f(): time.sleep({delay})",
        )
    save("library.py", "raise AssertionError('the checkout must not shadow an environment')")
    source = """
    workload = citeark.Workload()

    @workload.implementation("new", python="new/bin/python", package="library")
    @workload.implementation("lost", python="lost/bin/python")
    @workload.implementation("old", python="old/bin/python", package="library")
    def call(impl):
        import library
        with open("calls", "a") as log:
            print(impl, library.__version__, file=log)
        library.f()
    """
    path = workload_finding(source, ("new", "lost", "old"))
    measured = measure(path, rounds=10, seed=0)
    assert set(calls()) == {("new", "new"), ("old", "old")}
    assert sum(a != b for a, b in zip(calls(), calls()[1:], strict=False)) >= 10
    assert measured.implementations["old"].version.startswith("library old, Python 3.")
    assert fault_of(measured, "lost")[0] == "unavailable"
    assert citeark.verify(path, measured).claims[0].pairs[0].ratio > 1.5


def commands(says="at least 1.01x faster", grid=None, **programs):
    return save(
        "f.yaml", finding_document(says, grid, {"workload": "command", "commands": programs})
    )


def test_commands_are_timed_and_never_see_a_shell():
    record = "import sys; open('arguments', 'w').write(repr(sys.argv[1:]))"
    path = commands(
        grid={"text": ["a b; touch owned $(id)"]},
        new=[sys.executable, "-S", "-c", record, "{text}", "{print}", "*"],
        old=["sleep", "0.2"],
    )
    measured = measure(path, rounds=2)
    assert Path("arguments").read_text() == repr(["a b; touch owned $(id)", "{print}", "*"])
    assert not Path("owned").exists() and min(rows_for(measured, "old")[0].samples) >= 200


def test_a_number_that_a_command_prints():
    def printing(text):
        return {
            "run": ["echo", text],
            "reads": r"rate: (\S+)",
            "unit": "req/s",
            "metric": "throughput",
        }

    path = commands("3x faster", new=printing("ok rate: 1,500,000"), old=printing("rate: 5.000e5"))
    [entry] = citeark.verify(path, measure(path)).claims
    assert (entry.verdict, entry.pairs[0].ratio) == ("supported", pytest.approx(3))
    unclear = measure(
        commands(new=printing("rate: 1 rate: 2"), old=printing("rate: 1,500")), "x.json"
    )
    assert "2 different numbers" in fault_of(unclear, "new")[1]
    assert "no plain number" in fault_of(unclear, "old")[1]


def test_a_command_that_fails_or_is_absent_is_a_status():
    measured = measure(
        commands(new=[sys.executable, "-c", "exit('broke')"], old=["no-such-program"])
    )
    assert (
        fault_of(measured, "new")[0] == "crashed"
        and "status 1: broke" in fault_of(measured, "new")[1]
    )
    assert fault_of(measured, "old")[0] == "unavailable"


@pytest.mark.parametrize(
    ("source", "grid", "expected"),
    [
        ("1 / 0", {}, r"ZeroDivisionError.*w\.py:2"),
        ("other = citeark.Workload()", {}, "use :other"),
        (SLEEPS, {"n": [1], "size": [1]}, "'size' has no effect"),
        (SLEEPS + "workload.inputs(lambda m: ())", {"n": [1]}, "inputs need 'm'"),
    ],
    ids=["raises", "misnamed", "idle parameter", "missing parameter"],
)
def test_a_workload_that_does_not_fit_is_refused_before_any_timing(source, grid, expected):
    with pytest.raises(citeark.CitearkError, match=expected):
        measure(workload_finding(source, grid=grid))
    assert not Path("calls").exists() and not list(Path().glob("e.json*"))


def test_evidence_names_no_host_user_or_path(monkeypatch):
    source = SLEEPS.replace("raise AssertionError", "open(os.path.abspath('absent'))")
    measure(workload_finding(source, ("unneeded", "old"), {"n": [1]}))
    assert (
        "…/absent" in Path("e.json").read_text()
        and str(Path.cwd()) not in Path("e.json").read_text()
    )
    monkeypatch.setattr(socket, "gethostname", lambda: "node7.lab.example")
    monkeypatch.setattr(getpass, "getuser", lambda: "asmith")
    assert (
        scrubbed("asmith@node7 in /data/asmith/x.py, 3 GB/s") == "<user>@<host> in …/x.py, 3 GB/s"
    )


def test_scoring_runs_nothing_that_a_finding_names():
    path = workload_finding("open('ran', 'w')")
    cli("verify", path)
    cli("validate", path)
    assert not Path("ran").exists()


def test_a_gpu_workload_without_torch_says_what_to_install():
    hidden = """
        import importlib.metadata as metadata, sys

        sys.modules["torch"] = None
        find = metadata.distribution
        metadata.distribution = lambda name: find("no-such-package" if name == "torch" else name)
    """
    save("site/sitecustomize.py", hidden)
    command = [sys.executable, "-m", "citeark", "verify", "flashattention-2/causal-gain", "--run"]
    done = subprocess.run(
        command, env={"PYTHONPATH": ":".join(["site", *sys.path])}, capture_output=True
    )
    assert done.returncode == 2 and b"citeark[kernels]" in done.stderr


@pytest.mark.parametrize("text", ["-L/home/alice/lib", "file:///home/alice/q", "A:/Users/alice"])
def test_no_home_folder_survives(text):
    assert "alice" not in scrubbed(text)


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_memory_that_python_does_not_see_is_counted():
    source = """
    import mmap
    workload = citeark.Workload()

    @workload.implementation("new")
    def mapped():
        with mmap.mmap(-1, 30_000_000) as pages:
            for at in range(0, len(pages), 4096):
                pages[at] = 1

    workload.implementation("old")(lambda: len(bytes(6000)))
    """
    path = workload_finding(source, says="at least 50% less memory")
    [entry] = citeark.verify(path, measure(path)).claims
    assert entry.verdict == "refuted" and entry.pairs[0].subject.value == pytest.approx(
        3e7, rel=0.1
    )


@pytest.mark.skipif(sys.platform != "linux", reason="a limit of Linux")
def test_a_program_too_small_to_weigh_gets_no_figure():
    path = commands("2x less memory", new=["true"], old=[sys.executable, "-c", "b'a' * 10**8"])
    measured = measure(path, rounds=1)
    [entry] = citeark.verify(path, measured).claims
    assert entry.verdict == "unresolved" and "cannot be seen" in entry.reasons[0].message
    assert [
        row.samples[0] > 1e8 for row in rows_for(measured, "old") if row.metric == "memory"
    ] == [True]


def test_a_run_names_the_commit_that_it_measured():
    def git(*arguments):
        identity = ["-c", "user.name=test", "-c", "user.email=test@example.org"]
        return subprocess.check_output(["git", *identity, *arguments], text=True).strip()

    def commit():
        return measure(path, force=True, rounds=1).commit

    path = workload_finding("""
        workload = citeark.Workload()
        workload.implementation("new")(lambda: 1)
        workload.implementation("old")(lambda: 1)
    """)
    git("init", "-q")
    assert commit() is None
    git("add", path)
    git("commit", "-qm", "The finding")
    assert commit() == f"{git('rev-parse', 'HEAD')}-dirty"
    git("add", "w.py")
    git("commit", "-qm", "Its workload")
    assert commit() == git("rev-parse", "HEAD")
    Path("w.py").write_text(Path("w.py").read_text() + "# edited\n")
    assert commit().endswith("-dirty")
