"""Shards, merging, and a real local Ray cluster."""

import os
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

import citeark
from tests.support import cli, evidence, measure, ratio_rows, workload_finding

SOURCE = """
import os, signal, time
workload = citeark.Workload()

@workload.implementation("new")
@workload.implementation("old")
def call(impl, n):
    with open("calls", "a") as log:
        print(os.getppid(), n, impl, file=log)
    if n == 4 and os.path.exists("kill"):
        os.remove("kill")
        os.kill(os.getppid(), signal.SIGKILL)
        time.sleep(600)
    return citeark.Measured(1 if impl == "new" else n, "ms")
"""
GRID = {"n": [2, 3, 4, 5, 6]}


@pytest.mark.slow
def test_shards_split_the_grid_with_pairs_whole_and_merge_again():
    path = workload_finding(SOURCE, grid=GRID)
    shards = [measure(path, f"shards/{at}.json", shard=(at, 3), processes=2) for at in (1, 2, 3)]
    sizes = [Counter(row.params["n"] for row in shard.measurements) for shard in shards]
    assert sizes == [{2: 4, 5: 4}, {3: 4, 6: 4}, {4: 4}]
    assert "2/3" in cli("merge", "shards/1.json", "shards/3.json", "-o", "part.json").stderr
    assert cli("merge", "shards", "-o", "all.json").stderr == ""
    [entry] = citeark.verify(path, "all.json").claims
    assert [entry] == citeark.verify(path, "shards").claims
    assert (entry.verdict, [pair.ratio for pair in entry.pairs]) == ("supported", GRID["n"])


@pytest.mark.parametrize(
    ("other", "expected"),
    [
        ({"device": "L4"}, "device"),
        ({"origin": "reported"}, "origin"),
        ({"implementations": {"new": {"identity": "f", "version": "2"}}}, "has new 2, but"),
        ({"run": "r"}, "other samples"),
    ],
)
def test_files_that_do_not_belong_together_are_not_merged(other, expected):
    first = evidence(
        ratio_rows([2]), run="r", implementations={"new": {"identity": "f", "version": "1"}}
    )
    with pytest.raises(citeark.InputError, match=expected):
        citeark.merge([first, evidence(ratio_rows([3]), **other)], "out.json")
    assert not Path("out.json").exists()


@pytest.mark.slow
def test_ray_tries_a_lost_worker_s_block_again(monkeypatch):
    pytest.importorskip("ray")
    if (os.cpu_count() or 1) < 2:
        pytest.skip("needs two cores")
    monkeypatch.setenv("RAY_ADDRESS", "local")
    path = workload_finding(SOURCE, grid=GRID)
    Path("kill").touch()
    done = cli("run", path, "-o", "e.json", "--executor", "ray", "--workers", 2, "--processes", 3)
    assert "worker was lost" in done.stderr and not Path("kill").exists()
    [entry] = citeark.verify(path, "e.json").claims
    assert [(pair.ratio, pair.processes, pair.repeats) for pair in entry.pairs] == [
        (n, 3, 18) for n in GRID["n"]
    ]
    calls = [tuple(line.split()) for line in Path("calls").read_text().splitlines()]
    assert len({station for station, *_ in calls}) >= 2
    finished = {call for call in calls if call[1] != "4"}
    assert all((station, n, "old") in finished for station, n, _ in finished)


def test_ray_absent_says_what_to_install():
    program = "import sys, citeark.cli; sys.modules['ray'] = None; citeark.cli.main()"
    arguments = ["run", workload_finding(SOURCE, grid=GRID), "-o", "e.json", "--executor", "ray"]
    done = subprocess.run(
        [sys.executable, "-c", program, *arguments],
        capture_output=True,
        env={"PYTHONPATH": ":".join(sys.path)},
    )
    assert done.returncode == 2 and b"citeark[ray]" in done.stderr
