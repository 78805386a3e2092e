"""A program that a finding times."""

import re
from typing import Annotated, Literal, Self

from pydantic import (
    BeforeValidator,
    Field,
    SerializerFunctionWrapHandler,
    model_serializer,
    model_validator,
)

from citeark.model.base import AlsoWrittenAs, Record, Text
from citeark.model.evidence.measurement import check_unit


class Command(Record):
    """A program of the `command` workload. `{name}` in an argument stands for that parameter."""

    run: list[str] = Field(min_length=1, description="The program and its arguments. No shell.")
    env: dict[str, str] = {}
    reads: Text | None = Field(
        None, description="A regular expression whose group is the number to take, not the time."
    )
    unit: Text | None = None
    metric: Text = "time"
    decimal: Literal[".", ","] | None = Field(
        None, description="The decimal mark of what `reads` matches, where 1,050 leaves it open."
    )

    @model_serializer(mode="wrap")
    def _as_stated(self, dump: SerializerFunctionWrapHandler):  # type: ignore[no-untyped-def]
        """Stored evidence holds a digest of this, so a key that is not used must not show."""
        return {key: value for key, value in dump(self).items() if key != "decimal" or value}

    @model_validator(mode="after")
    def _reading_is_complete(self) -> Self:
        if (self.reads is None) != (self.unit is None) or (
            self.metric != "time" and not self.reads
        ):
            raise ValueError("`reads` needs a `unit`, and `unit` and `metric` need `reads`; add it")
        if self.decimal and not self.reads:
            raise ValueError("`decimal` needs `reads`; add it")
        if self.reads and self.unit:
            check_unit(self.metric, self.unit)
            try:
                groups = re.compile(self.reads).groups
            except re.error as error:
                raise ValueError(f"`reads` is no regular expression: {error}; correct it") from None
            if groups > 1:
                raise ValueError("`reads` has several groups; write all but the number as (?:…)")
        return self


def _as_mapping(value: object) -> object:
    if isinstance(value, str) or (isinstance(value, dict) and isinstance(value.get("run"), str)):
        raise ValueError("no shell is used; give program and arguments as a list: [sort, -n, file]")
    return {"run": value} if isinstance(value, list) else value


ListOrCommand = Annotated[
    Command,
    BeforeValidator(_as_mapping),
    AlsoWrittenAs({"type": "array", "items": {"type": "string"}, "minItems": 1}),
]
