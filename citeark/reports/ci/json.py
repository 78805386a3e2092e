"""The result as JSON that is safe in a log."""

from typing import TextIO

from citeark.model.gate import GateResult
from citeark.reports.ci.logs import inert_json
from citeark.reports.json import json_parts


def write_json(result: GateResult, stream: TextIO) -> None:
    for part in json_parts(result):
        stream.write(inert_json(part))
