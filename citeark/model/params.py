"""The parameters that name a cell, and when two of them are the same."""

import itertools
import math
import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Annotated

from pydantic import Strict

from citeark.model.base import Finite, Whole

Value = Annotated[str, Strict()] | Whole | Annotated[bool, Strict()] | Finite | None
Params = dict[str, Value]
Selector = Mapping[str, Value | list[Value]]
"""Picks cells by their parameters. A list admits any of its values."""

Written = Mapping[tuple[str, float], str]
"""By parameter and number, the text of each value that its number does not print as: 0.10."""

IMPLEMENTATION = "impl"
"""The parameter that names an implementation."""

SUBJECT, BASELINE, ARM = "subject", "baseline", "arm"
"""They stand in for the names that a paper does not give its arms, as values of `impl` or `ARM`."""

NAME, CASE = "name", "case"
"""Of an imported cell: what its tool calls it, and that without its parameters."""

LONGEST_VALUE = 40
"""Of what is printed whole."""

ValueKey = tuple[int, float | str]
CellKey = tuple[tuple[str, ValueKey], ...]

_NUMBER, _FLAG, _TEXT, _NULL = range(4)


@lru_cache(maxsize=1 << 16, typed=True)
def value_key(value: Value) -> ValueKey:
    """A sortable key on which 512, 512.0 and "512" agree, but true and 1 do not.

    Text counts as a number only if the number prints the same: version "1.10" is not 1.1.
    """
    if value is None:
        return _NULL, ""
    if isinstance(value, bool):
        return _FLAG, value
    if not isinstance(value, str):
        return _NUMBER, value
    if value.lower() in ("true", "false"):
        return _FLAG, value.lower() == "true"
    for kind in (int, float):
        try:
            number = kind(value)
            if str(number) == value and math.isfinite(number):
                return _NUMBER, number
        except (ValueError, OverflowError):
            continue
    return _TEXT, value


def is_number(key: ValueKey) -> bool:
    return key[0] == _NUMBER


@lru_cache(maxsize=1 << 16, typed=True)
def _item(name: str, value: Value) -> tuple[str, ValueKey]:
    """Keys that share their items take less memory, and compare more quickly."""
    return name, value_key(value)


@lru_cache(maxsize=1 << 12, typed=True)
def _key(names: tuple[str, ...], *values: Value) -> CellKey:
    return tuple(sorted(map(_item, names, values)))


def cell_key(params: Mapping[str, Value]) -> CellKey:
    return _key(tuple(params), *params.values())


def alternatives(selector: Selector) -> list[Params]:
    """The plain selectors that one with lists stands for."""
    lists = [given if isinstance(given, list) else [given] for given in selector.values()]
    return [dict(zip(selector, values, strict=True)) for values in itertools.product(*lists)]


def differences(selector: Selector, other: Selector) -> list[tuple[str, Value]]:
    """The values by which a selector differs from another."""
    items = (item for choice in alternatives(selector) for item in choice.items())
    return [(name, value) for name, value in items if other.get(name) != selector[name]]


def selector_key(selector: Selector) -> frozenset[CellKey]:
    return frozenset(map(cell_key, alternatives(selector)))


def varying(cells: Sequence[Params]) -> list[str]:
    """The parameters that tell the cells apart."""
    names = dict.fromkeys(name for cell in cells for name in cell)
    return [n for n in names if len({(n in cell, value_key(cell.get(n))) for cell in cells}) > 1]


def identifying(cells: Sequence[Params]) -> list[str]:
    """The varying parameters, less those that follow from the rest. Long values go first."""
    names = varying(cells)
    if not names[1:]:
        return names
    columns = {n: [(n in cell, value_key(cell.get(n))) for cell in cells] for n in names}
    lengths = {
        name: max(len(str(key[1])) for _, key in set(column)) for name, column in columns.items()
    }

    def distinct(among: list[str]) -> int:
        return len(set(zip(*(columns[name] for name in among), strict=True)))

    for name in sorted(names, key=lambda n: (n in (NAME, CASE), lengths[n]), reverse=True):
        # A value that will be cut short cannot stand for one that is read whole.
        is_cut = lengths[name] > LONGEST_VALUE
        rest = [n for n in columns if n != name and (is_cut or lengths[n] <= LONGEST_VALUE)]
        if distinct(rest) == distinct([*rest, name]):
            del columns[name]
    return list(columns)


def show_value(value: Value | list[Value]) -> str:
    if isinstance(value, list):
        return "|".join(map(show_value, value))
    if isinstance(value, bool):
        return str(value).lower()
    return "null" if value is None else str(value)


def is_version(name: str) -> bool:
    """Whether a parameter of this name tells the version of an implementation."""
    return bool(re.fullmatch(r"(?i)((lib|library|impl|package|tool)[ _-]?)?(version|ver)", name))


def is_commit(name: str) -> bool:
    """Whether a parameter of this name tells which commit was measured."""
    return bool(re.search(r"(?i)(commit([ _-]?(id|hash))?|sha|git[ _-]?(rev|hash))$", name))


def is_spelt_in(value: Value, name: str) -> bool:
    """As a word of its own: 51 is not in sort[512]."""
    word = re.escape(show_value(value))
    return bool(re.search(rf"(?<![^\W_]){word}(?![^\W_])", name, re.IGNORECASE))


def show_params(params: Selector) -> str:
    return ", ".join(f"{name}={show_value(value)}" for name, value in params.items())
