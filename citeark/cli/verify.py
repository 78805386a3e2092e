"""`verify` and `run`, which share the options of a run."""

import gc
import json
import sys
import time
from collections.abc import Iterator
from dataclasses import asdict, replace
from pathlib import Path
from typing import Annotated, Any

from citeark.cli.console import ProgressLine
from citeark.cli.import_ import import_options
from citeark.cli.options import Claims, Findings, Json, option, with_flags
from citeark.errors import InputError
from citeark.importers.options import ImportOptions
from citeark.measure.options import RunOptions, parse_duration, parse_shard


def run_options(
    *,
    everything: Annotated[
        bool, option("--all", help="Measure the workload's whole grid, needed or not.")
    ] = False,
    shard: Annotated[
        str | None, option(metavar="I/N", help="Measure one part, such as 1/4.")
    ] = None,
    processes: Annotated[
        int | None, option(help="Fresh processes. Default: the finding's, or 5.")
    ] = None,
    rounds: Annotated[
        int | None, option(help="Samples in a process. Default: the finding's, or 6.")
    ] = None,
    seed: Annotated[
        int | None, option(help="Seeds inputs and order. Default: a random one.")
    ] = None,
    budget: Annotated[
        str | None, option(help="Stop in time, such as 90s or 5m.", metavar="TIME")
    ] = None,
    until_decided: Annotated[
        bool, option("--until-decided", help="Add processes until the claims are settled.")
    ] = False,
    timer: Annotated[
        str,
        option(help="On a GPU: events (default), or graph for very short calls.", metavar="NAME"),
    ] = "events",
    gc: Annotated[
        bool | None,
        option(
            "--gc/--no-gc",
            help="Python's garbage collector in timed calls. Default: the finding's, or on.",
        ),
    ] = None,
    timeout: Annotated[
        str | None, option(help="For one call. Default: 2m.", metavar="TIME")
    ] = None,
    executor: Annotated[str, option(help="local (default) or ray.", metavar="NAME")] = "local",
    workers: Annotated[
        int | None, option(help="Ray workers. Default: one for each GPU, or node.")
    ] = None,
    resume: Annotated[bool, option("--resume", help="Go on from the last finished block.")] = False,
    force: Annotated[
        bool, option("--force", help="Replace earlier output or an unfinished run.")
    ] = False,
) -> RunOptions:
    checked_later: dict[str, Any] = {"timer": timer, "executor": executor}
    return RunOptions(
        everything=everything,
        shard=None if shard is None else parse_shard(shard),
        processes=processes,
        rounds=rounds,
        seed=seed,
        budget=None if budget is None else parse_duration(budget, "--budget"),
        until_decided=until_decided,
        gc=gc,
        timeout=RunOptions.timeout if timeout is None else parse_duration(timeout, "--timeout"),
        workers=workers,
        resume=resume,
        force=force,
        **checked_later,
    )


def _in_turn(runs: int, options: RunOptions, began: float) -> Iterator[tuple[int, RunOptions]]:
    """Each run's place and its share of a budget, which counts from the start of the command.

    The first run is the largest. It goes last, so that it gets whatever the others leave.
    """
    for at in reversed(range(runs)):
        if options.budget is None:
            yield at, options
        else:
            left = options.budget - (time.monotonic() - began)
            yield at, replace(options, budget=max(left / (at + 1), 1e-3))


@with_flags("reading_in", import_options, without=["commit"])
@with_flags("options", run_options, without=["everything", "shard"])
def verify(
    findings: Findings,
    evidence: Annotated[
        list[str] | None,
        option(
            "--evidence",
            "-e",
            metavar="PATH",
            help="Evidence or a benchmark tool's results, or a folder of them; may be repeated. "
            "Default: ./evidence, then the shipped runs.",
        ),
    ] = None,
    run: Annotated[bool, option("--run", help="Measure here first, into ./evidence.")] = False,
    reading: Annotated[
        str | None,
        option(
            metavar="R", help="Score only geomean, mean, median, min, max, some, every or ends."
        ),
    ] = None,
    claim: Claims = None,
    details: Annotated[
        bool, option("--details", help="Also show every reading, reason and path.")
    ] = False,
    as_json: Json = False,
    *,
    options: RunOptions,
    reading_in: ImportOptions,
) -> None:
    """Say what the evidence shows of each claim of a paper or finding."""
    began = time.monotonic()
    if not run and options != RunOptions():
        raise InputError("options for measuring need --run; add it, or leave them out")

    if not run:
        gc.disable()  # The process soon ends, and what it reads holds no cycles.

    from citeark.api import verify as verifying
    from citeark.api.bundle import bundle_among
    from citeark.api.forking import spread
    from citeark.api.inputs import evidence_from, findings_from, narrowed
    from citeark.model.verdicts import Found
    from citeark.reports.json import write_json
    from citeark.reports.terminal.details import render

    chosen = verifying.check_reading(reading)
    bundle = bundle_among(findings, is_alone=not evidence and not run)
    loaded = [] if bundle else narrowed(findings_from(findings), claim or ())
    files: list[tuple[Any, Found]] = [
        (f, "given") for f in evidence_from(evidence or (), reading_in)
    ]
    if bundle:
        verdicts = verifying.verify_bundle(bundle, chosen, claim or ())
    elif run:
        from citeark.api.run import run_into_local_evidence, runs_of

        runs = runs_of(loaded)
        for at, share in _in_turn(len(runs), options, began):
            progress = ProgressLine()
            files.append((run_into_local_evidence(runs[at], share, progress), "measured now"))
            progress.clear()
        verdicts = verifying.verify_on(loaded, files, chosen)
    elif files:
        verdicts = verifying.verify_on(loaded, files, chosen, spread)
    else:
        verdicts = verifying.verify_on_default(loaded, chosen, spread, reading_in)
    if as_json:
        write_json(verdicts, sys.stdout)
    else:
        sys.stdout.write(render(verdicts, details))
    _never_free(files, verdicts)


def _never_free(*objects: object) -> None:
    """Freeing a large file row by row takes a tenth of the command's time, and serves nobody."""
    cycle: list[object] = [*objects]
    cycle.append(cycle)
    gc.freeze()


@with_flags("options", run_options)
def run(
    findings: Findings,
    output: Annotated[
        Path | None,
        option(
            "--output",
            "-o",
            metavar="FILE",
            help="For the evidence; further workloads' go beside it.",
        ),
    ] = None,
    plan: Annotated[
        bool, option("--plan", help="List the cells, and estimate the time from trial calls.")
    ] = False,
    claim: Claims = None,
    as_json: Annotated[bool, option("--json", help="With --plan, print JSON.")] = False,
    *,
    options: RunOptions,
) -> None:
    """Measure the cells that a finding's claims need, and write the evidence."""
    began = time.monotonic()
    if not plan and (output is None or as_json):
        raise InputError("say where the evidence goes with -o FILE; only --plan prints a result")

    from citeark.api import run as measuring
    from citeark.api.inputs import findings_from, narrowed
    from citeark.reports.terminal.runs import describe_evidence, describe_plan

    runs = measuring.runs_of(narrowed(findings_from(findings), claim or ()))
    if output is None or plan:
        for planned in (measuring.plan(own, options) for own in runs):
            print(json.dumps(asdict(planned)) if as_json else describe_plan(planned))
        return
    paths = measuring.outputs_for(runs, output, options)
    for at, share in _in_turn(len(runs), options, began):
        progress = ProgressLine()
        evidence = measuring.run(runs[at], paths[at], share, on_progress=progress)
        progress.clear()
        print(describe_evidence(evidence))
