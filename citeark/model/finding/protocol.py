"""What a finding says of its runs: how often to measure, and which programs to time."""

import math
import re
from typing import Annotated, Literal, Self

from pydantic import (
    BeforeValidator,
    Field,
    SerializerFunctionWrapHandler,
    model_serializer,
    model_validator,
)

from citeark.model.base import AlsoWrittenAs, Record, Text, Whole
from citeark.model.evidence.measurement import check_unit


class Protocol(Record):
    """How often to measure. What is stated here is also the least that evidence must have."""

    repeats: Whole | None = Field(
        None, ge=1, description="Samples of a configuration, in all. Default 30."
    )
    processes: Whole | None = Field(None, ge=1, description="Fresh processes. Default 5.")
    rounds: Whole | None = Field(None, ge=1, description="Samples in each process.")
    gc: bool | None = Field(
        None, description="Whether Python collects garbage in timed calls. Default true."
    )

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if self.repeats and self.processes and self.rounds:
            if self.repeats != self.processes * self.rounds:
                raise ValueError("repeats must be processes × rounds; leave one of the three out")
        elif self.repeats and self.repeats < (self.processes or self.rounds or 0):
            raise ValueError("repeats counts the samples of all processes; raise it")
        return self

    @property
    def least_repeats(self) -> int:
        return self.repeats or (self.processes or 1) * (self.rounds or 1)

    def is_met_by(self, repeats: int, processes: int) -> bool:
        return repeats >= self.least_repeats and processes >= (self.processes or 1)

    def schedule(self) -> tuple[int, int]:
        """The processes, and the rounds in each, that meet this protocol."""
        repeats = self.repeats or 30
        if self.rounds:
            return self.processes or math.ceil(repeats / self.rounds), self.rounds
        processes = self.processes or min(5, repeats)
        return processes, math.ceil(repeats / processes)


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
