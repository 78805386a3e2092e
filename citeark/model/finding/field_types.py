"""The kinds of value in a finding, with their short forms."""

import math
from typing import Annotated

from pydantic import AfterValidator, BeforeValidator, Field, StringConstraints, WithJsonSchema

from citeark.model.base import Text
from citeark.model.params import Selector, Value, show_value, value_key

MOST_ALTERNATIVES = 100


def _share(value: object) -> float:
    """ "3%" and 0.03 are the same; a bare 3 could be either 3% or 300%."""
    share: object = value
    if isinstance(value, str) and value.strip().endswith("%"):
        try:
            share = float(value.strip().strip("±%").replace(",", ".")) / 100
        except ValueError:
            share = None
    if isinstance(share, bool) or not isinstance(share, int | float) or not 0 <= share < 1:
        raise ValueError(f"{value!r} is not a share from 0 to under 100%; write it like 3%")
    return float(share)


def _listed(value: object) -> object:
    return value if isinstance(value, list | tuple) else [value]


def _distinct(selector: Selector) -> Selector:
    """Each alternative once, and a list of one as its value."""
    lists = {
        name: list({value_key(value): value for value in values}.values())
        for name, values in selector.items()
        if isinstance(values, list)
    }
    if empty := [name for name, values in lists.items() if not values]:
        raise ValueError(f"{empty[0]} lists no value; add one")
    if math.prod(map(len, lists.values())) > MOST_ALTERNATIVES:
        raise ValueError(f"it lists over {MOST_ALTERNATIVES} alternatives; move some to `where`")
    return {**selector, **{name: kept if kept[1:] else kept[0] for name, kept in lists.items()}}


def _keys_as_text(names: object) -> object:
    return (
        {show_value(key): name for key, name in names.items()} if isinstance(names, dict) else names
    )


Share = Annotated[
    float,
    BeforeValidator(_share),
    WithJsonSchema(
        {
            "anyOf": [
                {"type": "string", "pattern": "%$"},
                {"type": "number", "minimum": 0, "exclusiveMaximum": 1},
            ]
        }
    ),
]
Name = Annotated[str, StringConstraints(pattern=r"^[^\s/\\]+$", max_length=200)]
Values = Annotated[
    list[Value],
    Field(min_length=1),
    BeforeValidator(_listed, json_schema_input_type=Value | list[Value]),
]
Texts = Annotated[list[Text], BeforeValidator(_listed, json_schema_input_type=str | list[str])]
Side = Annotated[dict[str, Value | list[Value]], AfterValidator(_distinct)]
ValueNames = Annotated[dict[str, Text], BeforeValidator(_keys_as_text)]
