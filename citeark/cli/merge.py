"""`merge`: one evidence file from several."""

from pathlib import Path
from typing import Annotated

import typer

from citeark.cli.options import Force, output_option


def merge(
    files: Annotated[list[str], typer.Argument(metavar="FILE...", help="Evidence, or folders.")],
    output: Annotated[Path, output_option("The joined file.")],
    force: Force = False,
) -> None:
    """Join shards or runs from one device into one evidence file."""
    from citeark.api import merge as api
    from citeark.reports.terminal.runs import describe_evidence

    print(describe_evidence(api.merge(files, output, force=force)))
