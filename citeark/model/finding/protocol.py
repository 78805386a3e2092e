"""How often a finding asks to be measured."""

import math
from typing import Self

from pydantic import Field, model_validator

from citeark.model.base import Record, Whole


class Protocol(Record):
    """How often to measure. What is stated here is also the least that evidence must have."""

    repeats: Whole | None = Field(None, ge=1, description="Samples of a cell, in all. Default 30.")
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

    def schedule(self) -> tuple[int, int]:
        """The processes, and the rounds in each, that meet this protocol."""
        repeats = self.repeats or 30
        if self.rounds:
            return self.processes or math.ceil(repeats / self.rounds), self.rounds
        processes = self.processes or min(5, repeats)
        return processes, math.ceil(repeats / processes)
