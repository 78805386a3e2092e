"""What the formats share."""

import hashlib
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Annotated, Any, Literal, get_args

import orjson
from pydantic import BaseModel, ConfigDict, Field, Strict, StringConstraints

FORMAT_VERSION = 1
DIGEST_PREFIX = "sha256:"
_CANONICAL = json.JSONEncoder(
    sort_keys=True, separators=(",", ":"), allow_nan=False, check_circular=False
)
_EXPONENT = re.compile(rb"e(?<=[0-9]e)")
_ITEMS_AT_ONCE = 64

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
    digest = hashlib.sha256()
    for part in _canonical_parts(document):
        digest.update(part)
    return DIGEST_PREFIX + digest.hexdigest()


def _canonical_parts(document: Any) -> Iterator[bytes]:
    """A mapping's lists come a few items at a time."""
    if not (document and isinstance(document, dict)):
        yield _canonical(document)
        return
    for index, (key, value) in enumerate(sorted(document.items())):
        yield (b"," if index else b"{") + _canonical(key) + b":"
        if value and isinstance(value, list):
            for start in range(0, len(value), _ITEMS_AT_ONCE):
                yield b"," if start else b"["
                yield _canonical(value[start : start + _ITEMS_AT_ONCE])[1:-1]
            yield b"]"
        else:
            yield _canonical(value)
    yield b"}"


def _canonical(value: Any) -> bytes:
    """As Python's encoder writes it. orjson is ten times as fast, and writes the same but for
    escapes, NaN (as null), and numbers that are very small or very large."""
    with suppress(orjson.JSONEncodeError):
        text = orjson.dumps(value, option=orjson.OPT_SORT_KEYS)
        differs = any(sign in text for sign in (b"\\", b"\x7f", b"null", b"0.0000"))
        if text.isascii() and not differs and not _EXPONENT.search(text):
            return text
    return _CANONICAL.encode(value).encode()
