"""`init`: a finding and a workload to start from."""

from pathlib import Path
from typing import Annotated

import typer

from citeark.errors import InputError

_TEMPLATES = Path(__file__).resolve().parent.parent / "templates"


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
