"""The flags for reading another tool's results, as keywords of the API's functions."""

from collections.abc import Mapping, Sequence
from dataclasses import fields, replace
from typing import Any, TypedDict

from citeark.errors import suggest
from citeark.importers.options import ImportOptions


class ImportFlags(TypedDict, total=False):
    """Each is named as its flag, and as its key of `[tool.citeark]`."""

    format: str | None
    unit: str | Mapping[str, str] | None
    metric: str | None
    device: str | None
    pattern: str | Sequence[str]
    file_pattern: str | None
    param: Mapping[str, str]
    values: str | Sequence[str]
    column: Mapping[str, str]
    decimal: str | None
    ignore_failure: bool


_FIELDS = {"pattern": "patterns", "param": "params", "column": "columns"}


def import_options(options: ImportOptions | None, flags: Mapping[str, Any]) -> ImportOptions:
    """A flag replaces its field of `options`."""
    known = {one.name for one in fields(ImportOptions)}
    given = {}
    for name, value in flags.items():
        field = (
            "units" if name == "unit" and isinstance(value, Mapping) else _FIELDS.get(name, name)
        )
        if field not in known:
            fix = suggest(name, ImportFlags.__annotations__)
            raise TypeError(f"unexpected keyword argument '{name}'; {fix}")
        if value is not None:
            given[field] = value
    return replace(options or ImportOptions(), **given)
