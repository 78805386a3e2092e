"""JSON Schema 2020-12 for the three formats, generated from their models."""

import json
from typing import Literal

from jsonschema import Draft202012Validator
from pydantic import BaseModel

from citeark.model.evidence.evidence import Evidence
from citeark.model.finding.finding import Finding
from citeark.model.verdicts import Verdicts

Format = Literal["finding", "evidence", "verdicts"]
MODELS: dict[Format, type[BaseModel]] = {
    "finding": Finding,
    "evidence": Evidence,
    "verdicts": Verdicts,
}


def schema_text(name: Format) -> str:
    schema = {
        "$schema": Draft202012Validator.META_SCHEMA["$id"],
        **MODELS[name].model_json_schema(),
    }
    Draft202012Validator.check_schema(schema)
    return json.dumps(schema, indent=2, ensure_ascii=False) + "\n"
