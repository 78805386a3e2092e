"""The result as JSON, a claim to a line."""

import json
from typing import TextIO

from pydantic import BaseModel

from citeark.model.gate import GateResult
from citeark.reports.ci.logs import inert_json


def write_json(result: GateResult, stream: TextIO) -> None:
    head = _dumped(result, without={"claims"}).removesuffix("}")
    stream.write(f'{head},"claims":[')
    for at, claim in enumerate(result.claims):
        stream.write(f"{',' if at else ''}\n{_dumped(claim)}")
    stream.write("\n]}\n")


def _dumped(record: BaseModel, without: set[str] | None = None) -> str:
    try:
        text = record.model_dump_json(exclude=without)
    except ValueError:  # A file's name need not be valid Unicode.
        text = json.dumps(record.model_dump(exclude=without), separators=(",", ":"))
    return inert_json(text)
