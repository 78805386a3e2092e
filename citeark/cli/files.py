"""The commands that list, write, check and join files."""

import json
import sys
from pathlib import Path
from typing import Annotated

import typer

from citeark.errors import InputError, suggest

_TEMPLATES = Path(__file__).resolve().parent.parent / "templates"


def list_catalogue(
    details: Annotated[
        bool, typer.Option("--details", help="Also name each paper's findings and claims.")
    ] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
) -> None:
    """List the papers that ship with citeark, each with its bottom line on the shipped runs."""
    from citeark.api.forking import spread
    from citeark.api.verify import verify_on
    from citeark.reports.terminal.catalogue import describe_catalogue, listing
    from citeark.store.locate import catalogue, shipped_evidence

    findings = catalogue()
    verdicts = verify_on(findings, [(file, "shipped") for file in shipped_evidence()], None, spread)
    if as_json:
        print(json.dumps(listing(findings, verdicts), ensure_ascii=False))
    else:
        print(describe_catalogue(findings, verdicts, details))


def init(folder: Annotated[Path, typer.Argument(help="Where to write them.")] = Path()) -> None:
    """Write a finding and its workload, which run as they stand."""
    from citeark.store.files import write_atomically

    # As a .yaml, the template would be taken for a finding of the folder `citeark`.
    templates = {folder / "finding.yaml": "finding.yaml.txt", folder / "workload.py": "workload.py"}
    paths = list(templates)
    for path in paths:
        if path.exists():
            raise InputError(f"{path} exists already; move it, or name another folder")
    for path in paths:
        write_atomically(path, (_TEMPLATES / templates[path]).read_text(encoding="utf-8"))
    print(f"Wrote {paths[0]} and {paths[1]}. Next:\n  citeark verify {paths[0]} --run")


def validate(
    paths: Annotated[
        list[str], typer.Argument(metavar="PATH...", help="Findings, evidence, or folders of them.")
    ],
) -> None:
    """Check findings and evidence, and that claims still stand in the files that they name.

    Nothing is scored or run. For a draft, it lists what is left to decide.
    """
    from citeark.api.import_ import SUFFIXES, load_evidence
    from citeark.documents.check_quotes import find_anchors
    from citeark.model.finding.finding import Finding
    from citeark.reports.summary.formatting import plain
    from citeark.reports.terminal.runs import describe_evidence
    from citeark.reports.terminal.todo import describe_finding
    from citeark.store.locate import load_anything

    faults = []
    for path in paths:
        for loaded in load_anything(path, load_evidence, (*SUFFIXES, ".gz")):
            if isinstance(loaded, InputError):
                faults.append(str(loaded))
            elif isinstance(loaded, Finding):
                drifts = [anchor for anchor in find_anchors(loaded) if anchor.fault]
                faults += [plain(f"{loaded.address}: {anchor}") for anchor in drifts]
                if not drifts:
                    print(describe_finding(loaded, "ok  "))
            else:
                print(f"ok  {describe_evidence(loaded)}")
    if faults:
        raise InputError("\n".join(faults))


def merge(
    files: Annotated[list[str], typer.Argument(metavar="FILE...", help="Evidence, or folders.")],
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="FILE", help="The joined file.")
    ],
    force: Annotated[bool, typer.Option("--force", help="Replace the output.")] = False,
) -> None:
    """Join shards or runs from one device into one evidence file."""
    from citeark.api import run
    from citeark.reports.terminal.runs import describe_evidence

    print(describe_evidence(run.merge(files, output, force=force)))


def schema(
    name: Annotated[
        str | None, typer.Argument(help="finding, evidence or verdicts. Default: all three.")
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FOLDER", help="Write NAME.schema.json there."),
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Replace a file that differs.")] = False,
) -> None:
    """Print the JSON Schema of a format."""
    from citeark.store.files import write_all
    from citeark.store.schemas import MODELS, schema_text

    texts = {known: schema_text(known) for known in MODELS if name in (None, known)}
    if not texts:
        raise InputError(f"'{name}' is no format; {suggest(name or '', MODELS)}")
    if output:
        write_all({output / f"{known}.schema.json": text for known, text in texts.items()}, force)
    elif name:
        sys.stdout.write(*texts.values())
    else:
        every = {known: json.loads(text) for known, text in texts.items()}
        print(json.dumps(every, indent=2, ensure_ascii=False))
