"""The mark for what only a person can decide: `subject: TODO`. Giving the value removes it."""

from collections.abc import Mapping, Sequence
from typing import Any

from citeark.model.base import AlsoWrittenAs
from citeark.model.listing import listed

TODO = "TODO"
OR_TODO = AlsoWrittenAs({"const": TODO})


def with_todo_listed(document: Any, blanks: Mapping[str, object]) -> Any:
    """Moves the marks into the list `todo`, and gives the marked keys their value in `blanks`."""
    if not isinstance(document, dict) or not isinstance(todo := document.get("todo", []), list):
        return document
    marked = {
        key: blank
        for key, blank in blanks.items()
        if ((value := document.get(key)) is None and key in todo)
        or (isinstance(value, str) and value.upper() == TODO)
    }
    if not marked:
        return document
    return document | marked | {"todo": [*todo, *(key for key in marked if key not in todo)]}


def list_keys(keys: Sequence[str]) -> str:
    return listed([f"`{key}`" for key in keys])
