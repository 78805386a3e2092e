"""`list`: the catalogue."""

import json
from typing import Annotated

import typer

from citeark.cli.options import Json


def list_catalogue(
    details: Annotated[
        bool, typer.Option("--details", help="Also name each paper's findings and claims.")
    ] = False,
    as_json: Json = False,
) -> None:
    """List the papers that come with citeark, each with its bottom line on the bundled runs."""
    from citeark.api.scores import bundled_verdicts
    from citeark.reports.terminal.catalogue import describe_catalogue, listing
    from citeark.store.locate import catalogue

    findings = catalogue()
    verdicts = bundled_verdicts(findings)
    if as_json:
        print(json.dumps(listing(findings, verdicts), ensure_ascii=False))
    else:
        print(describe_catalogue(findings, verdicts, details))
