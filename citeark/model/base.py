"""What the formats share."""

import hashlib
import json
from typing import Annotated, Any, Literal, get_args

from pydantic import BaseModel, ConfigDict, Field, Strict, StringConstraints

FORMAT_VERSION = 1
DIGEST_PREFIX = "sha256:"
_CANONICAL = json.JSONEncoder(
    sort_keys=True, separators=(",", ":"), allow_nan=False, check_circular=False
)

Version = Annotated[Literal[1], Field(description="The format version.")]
Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]
Finite = Annotated[float, Strict(), Field(allow_inf_nan=False)]
Positive = Annotated[Finite, Field(gt=0)]
Whole = Annotated[int, Strict()]

Origin = Literal["measured", "imported", "reported", "modelled"]
NOT_INDEPENDENT: tuple[Origin, ...] = ("reported", "modelled")
Reading = Literal["geomean", "mean", "median", "min", "max", "some", "every", "ends"]
READINGS: tuple[Reading, ...] = get_args(Reading)


class Record(BaseModel):
    # A command uses few of the validators, so each is built when it is first needed.
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)


class AlsoWrittenAs:
    """Adds a short form to a record's schema. Pydantic's own way fails in some releases."""

    def __init__(self, schema: dict[str, Any]) -> None:
        self._schema = schema

    def __get_pydantic_json_schema__(self, core: Any, handler: Any) -> dict[str, Any]:
        return {"anyOf": [handler(core), self._schema]}


def digest_of(document: Any) -> str:
    """SHA-256 of a JSON value. Layout and the order of keys do not count."""
    return DIGEST_PREFIX + hashlib.sha256(_CANONICAL.encode(document).encode()).hexdigest()
