"""Wall time of the two main jobs on a GPU, or of whole papers beside their estimates.

    python -m benchmarks.wall_time [-o FOLDER]
    python -m benchmarks.wall_time PAPER... [-o FOLDER] [--no-plan] [--processes N]

The main jobs start from empty Triton and CUDA caches. A paper is planned and then run, as by a
user, into FOLDER/PAPER/DEVICE.json.gz; build its environments first.
"""

import argparse
import logging
import os
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

import citeark
from benchmarks import cost
from citeark.api import run as measuring
from citeark.model.identifiers import slug
from citeark.store.evidence_file import read_evidence
from citeark.units import parse_unit

ROOT = Path(__file__).resolve().parent.parent
MOST_SECONDS = {
    "run benchmarks/five_kernels.yaml -o attention-grid.json": 75,
    "verify flashattention-2/causal-gain --run": 10,
}
MOST_FOR_A_PAPER = 600
MOST_ERROR = 1 / 3
MOMENTS = (0.25, 0.5, 0.75)


def seconds_of(command: str, folder: Path) -> float:
    with tempfile.TemporaryDirectory() as caches:
        environment = os.environ | {
            "PYTHONPATH": os.pathsep.join(filter(None, [str(ROOT), os.environ.get("PYTHONPATH")])),
            "TRITON_CACHE_DIR": f"{caches}/triton",
            "CUDA_CACHE_PATH": f"{caches}/cuda",
        }
        words = [str(ROOT / word) if word.endswith(".yaml") else word for word in command.split()]
        [job] = cost.in_turn(cost.command(*words), runs=1, cwd=folder, env=environment)
        return job.seconds


def timed_seconds(path: Path) -> float:
    rows = read_evidence(path, path.name).measurements
    timed = (row for row in rows if row.metric == "time" and row.params["pass"] != "combined")
    return sum(sum(row.samples) * parse_unit(row.unit).scale for row in timed)


def main_job(command: str, folder: Path) -> bool:
    seconds = seconds_of(command, folder)
    written = max(folder.rglob("*.json"), key=lambda path: path.stat().st_mtime)
    print(
        f"citeark {command}: {seconds:.1f} s (target {MOST_SECONDS[command]} s), of which the "
        f"timed kernels take {timed_seconds(written):.1f} s",
        flush=True,
    )
    return seconds <= MOST_SECONDS[command]


def bar_totals(reports: Sequence[citeark.Progress], end: float) -> list[float | None]:
    """The whole time that the progress line promised, at each moment up to `end`."""
    promises = [(one.elapsed, one.elapsed + one.left) for one in reports if one.left is not None]
    shown = ([total for then, total in promises if then <= moment * end] for moment in MOMENTS)
    return [totals[-1] if totals else None for totals in shown]


def paper(name: str, folder: Path, with_plan: bool, processes: int | None) -> bool:
    """Estimates are held against the time until the protocol is met. Further processes, for
    claims that are still open then, count towards the paper's time."""
    runs = measuring.runs_of(citeark.load_findings(name))
    options = citeark.RunOptions(force=True, processes=processes)
    paths = measuring.outputs_for(runs, folder / name / "DEVICE.json.gz", options)
    planned = needed = total = 0.0
    for findings, path in zip(runs, paths, strict=True):
        began = time.monotonic()
        plan = citeark.plan(findings, options).seconds if with_plan else 0.0
        planning, reports = time.monotonic() - began, list[citeark.Progress]()
        evidence = citeark.run(findings, path, options, on_progress=reports.append)
        citeark.verify(findings, evidence)
        seconds = time.monotonic() - began - planning
        device = slug(evidence.environment.device, longest=80)
        kept = path.replace(path.with_name(path.name.replace("DEVICE", device)))
        end = next((report.elapsed for report in reports if report.share == 1), seconds)
        bar = ", ".join(f"{one:.0f} s" if one else "none" for one in bar_totals(reports, end))
        promise = f"planned {plan:.0f} s (in {planning:.0f} s), " if with_plan else ""
        assert evidence.protocol
        print(
            f"  {kept.name}: {promise}took {end:.0f} s; each quarter's bar said {bar}; "
            f"{seconds:.0f} s with {evidence.protocol.processes} processes and scoring",
            flush=True,
        )
        planned, needed, total = planned + plan, needed + end, total + seconds
    error = planned / needed - 1 if with_plan else 0.0
    off = f"; the plan is off by {error:+.0%} (target {MOST_ERROR:.0%})" if with_plan else ""
    print(f"{name}: {total:.0f} s (target {MOST_FOR_A_PAPER} s){off}", flush=True)
    return total <= MOST_FOR_A_PAPER and abs(error) <= MOST_ERROR


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("papers", nargs="*")
    parser.add_argument("-o", dest="folder", type=Path, help="keeps the evidence")
    parser.add_argument("--no-plan", dest="plan", action="store_false", help="only runs them")
    parser.add_argument("--processes", type=int, help="exactly so many, with no further ones")
    arguments = parser.parse_args()
    logging.basicConfig(format="    %(message).160s")
    with tempfile.TemporaryDirectory() as scratch:
        folder = arguments.folder or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        met = [
            paper(name, folder, arguments.plan, arguments.processes) for name in arguments.papers
        ] or [main_job(command, folder) for command in MOST_SECONDS]
    sys.exit(None if all(met) else "a target is missed")


if __name__ == "__main__":
    main()
