"""`parse`: the predicates in a text."""

import json
import sys
from pathlib import Path
from typing import Annotated

import typer

from citeark.errors import InputError


def parse(
    text: Annotated[str | None, typer.Argument(help="A phrase or a sentence.")] = None,
    lines: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Parse each line of a file, or of - for stdin."),
    ] = None,
    says: Annotated[
        bool,
        typer.Option("--says", help="Read it as a finding's `says`, which needs no cue: 72%."),
    ] = False,
    as_json: Annotated[
        bool, typer.Option("--json", help="Print a JSON line for each text.")
    ] = False,
) -> None:
    """Show the predicates that a text holds."""
    if (text is None) == (lines is None):
        raise InputError("give either a text or --lines FILE")

    from citeark.parsing import parser
    from citeark.reports.terminal.predicates import describe_predicates
    from citeark.store.decoding import decode
    from citeark.store.files import read_bytes

    texts = [text or ""]
    if lines is not None:
        data = sys.stdin.buffer.read() if str(lines) == "-" else read_bytes(lines, str(lines))
        whole = decode(data).replace("\r\n", "\n").replace("\r", "\n")
        texts = whole.removesuffix("\n").split("\n") if whole else []
    for one in texts:
        read = parser.parse_declared if says else parser.parse
        found = read(one.encode(errors="replace").decode())
        if as_json:
            print(
                json.dumps({"claims": [predicate.model_dump(mode="json") for predicate in found]})
            )
        else:
            print(describe_predicates(found))
