"""Turns validation errors into a short list that names file, place and fix, each fault once."""

import operator
import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from pydantic import BaseModel
from pydantic_core import ErrorDetails

from citeark.errors import InputError, suggest
from citeark.model.base import FORMAT_VERSION

Location = tuple[int | str, ...]

_SHOWN = 8
_UNKNOWN_KEY = ("extra_forbidden", "unexpected_keyword_argument")
_MAPPING = "must be a mapping of keys to values"
_FIXES = {
    "dict_type": _MAPPING,
    "model_type": _MAPPING,
    "dataclass_type": _MAPPING,
    "list_type": "must be a list, such as [1, 2]",
    "string_type": "must be text; put it in quotes",
    "float_type": "must be a number, without quotes",
    "int_type": "must be a whole number, without quotes",
    "finite_number": "must be a finite number; record a failed call as a `status`",
    "string_too_short": "must not be empty",
    "too_short": "must not be empty",
    "string_pattern_mismatch": "must be one word, with no space or slash",
}


def check_version(document: object, shown: str, kind: str) -> dict[str, Any]:
    if not isinstance(document, dict) or "citeark" not in document:
        line = "citeark: 1" if kind == "finding" else '"citeark": 1'
        raise InputError(
            f"{shown}: not a citeark {kind} file: it must be a mapping with the format version, "
            f"{line}; see `citeark schema {kind}`"
        )
    version = document["citeark"]
    if isinstance(version, float) and version.is_integer():
        version = document["citeark"] = int(version)
    if type(version) is int and version > FORMAT_VERSION:
        raise InputError(
            f"{shown}: citeark: format version {version} is newer than this release reads "
            f"({FORMAT_VERSION}); upgrade citeark"
        )
    if type(version) is not int or version != FORMAT_VERSION:
        raise InputError(
            f"{shown}: citeark: {_brief(version)} is no format version; write {FORMAT_VERSION}"
        )
    return document


def explain(
    errors: Iterable[ErrorDetails],
    document: object,
    model: type[BaseModel],
    place_of: Callable[[Location], str],
) -> InputError:
    """`place_of` gives the file, and the line if it is known."""
    schema = model.model_json_schema()
    faults: dict[Location, str] = {}
    for error in errors:
        location = _within(document, error["loc"], keep_last=error["type"].startswith("missing"))
        faults.setdefault(location, _describe(error, location, schema))
    # A misspelt key is also a missing one.
    meant = {
        (*location[:-1], found[1])
        for location, fault in faults.items()
        if (found := re.match(r"unknown key; did you mean '(.*)'", fault))
    }
    kinds: dict[tuple[object, ...], list[Location]] = {}
    for location, fault in faults.items():
        if location not in meant or not fault.startswith("is missing"):
            keys = [part for part in location if isinstance(part, str)]
            kinds.setdefault((*keys, re.sub(r"[-+.\d]+", "", fault)), []).append(location)
    lines = []
    for first, *others in list(kinds.values())[:_SHOWN]:
        head, newline, marked = faults[first].partition("\n")
        more = f" (and {len(others)} more like it)" if others else ""
        where = ": ".join(filter(None, [place_of(first), show_location(first)]))
        lines.append(f"{where}: {head}{more}{newline}{marked}")
    if len(kinds) > _SHOWN:
        lines.append(f"and {len(kinds) - _SHOWN} more kinds of fault")
    return InputError("\n".join(lines))


def show_location(location: Location) -> str:
    parts = (f"[{part}]" if isinstance(part, int) else f".{part}" for part in location)
    return "".join(parts).lstrip(".")


def _within(document: Any, location: Location, keep_last: bool) -> Location:
    """Without the names of union members, which pydantic appends."""
    for depth, part in enumerate(location):
        is_container = isinstance(document, list | dict)
        keys = range(len(document)) if isinstance(document, list) else document
        if not is_container or part not in keys:
            return location if keep_last else location[:depth]
        document = operator.getitem(document, part)
    return location


def _describe(error: ErrorDetails, location: Location, schema: dict[str, Any]) -> str:
    kind, given = error["type"], error["input"]
    if kind in _UNKNOWN_KEY:
        return f"unknown key; {suggest(str(location[-1]), _keys_at(schema, location[:-1]))}"
    if kind.startswith("missing"):
        return "is missing; add it"
    if kind == "value_error":
        return str(error["ctx"]["error"])
    if kind == "literal_error":
        valid = re.findall(r"'([^']*)'", error["ctx"]["expected"])
        return f"{_brief(given)} is not valid; {suggest(str(given), valid)}"
    if kind == "string_type" and error["loc"][-1] == "str":  # A parameter's union.
        return f"must be one finite number, text, true or false (it is {_brief(given)})"
    fix = _FIXES.get(kind) or error["msg"].replace("Input should", "must")
    return f"{fix} (it is {_brief(given)})"


def _brief(value: object) -> str:
    text = {"None": "null", "True": "true", "False": "false", "nan": "NaN"}.get(
        repr(value), repr(value)
    )
    return text if len(text) <= 40 else f"{text[:39]}…"


def _keys_at(schema: dict[str, Any], location: Location) -> list[str]:
    def resolved(node: object) -> Iterator[dict[str, Any]]:
        if isinstance(node, dict):
            if "$ref" in node:
                yield from resolved(schema["$defs"][node["$ref"].rpartition("/")[2]])
            for option in node.get("anyOf", ()):
                yield from resolved(option)
            yield node

    nodes = [schema]
    for part in location:
        inner = (
            node.get("items")
            if isinstance(part, int)
            else node.get("properties", {}).get(part, node.get("additionalProperties"))
            for node in nodes
        )
        nodes = [found for node in inner for found in resolved(node)]
    return [key for node in nodes for key in node.get("properties", ())]
