"""The typed form of a claim."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

Kind = Literal["ratio", "percent_change", "points", "share", "absolute"]
Form = Literal["point", "approx", "range", "up_to", "at_least", "at_most"]
Aggregate = Literal["mean", "geomean", "median"]
Extent = Literal["cell", "sample"]
Direction = Literal["faster", "slower", "higher", "lower", "better", "worse"]

AND = " and "
"""Joins the metrics, or the baselines, of a claim that names several."""


class Level(BaseModel):
    """One end of "from 24 GB to 1 MB". Its fields are those of a predicate."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    form: Form
    low: float
    high: float
    unit: str | None
    hedged: bool
    strict: bool
    narrow: bool
    steps: tuple[float, float]


class Predicate(BaseModel):
    """What a phrase asserts. Numbers are as written: 40% is 40, and 1.2 PFLOPs/s is 1.2."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    kind: Kind
    form: Form
    low: float
    high: float
    aggregate: Aggregate | None = None
    of_samples: bool = Field(
        False,
        description="The aggregate is each configuration's own, and `up_to` picks among them: "
        "'up to 2x lower mean latency'.",
    )
    span: tuple[int, int] = Field(description="Start and end of `text` in the input.")
    text: str
    unit: str | None = None
    metric: str | None = Field(None, description="What is compared, if the words say.")
    percentile: float | None = Field(None, description="99 for 'p99 latency'.")
    direction: Direction | None = None
    qualifiers: tuple[str, ...] = Field((), description="Such as 'backward' and 'causal'.")
    hedged: bool = Field(False, description="'Around' and its like, also before a range.")
    strict: bool = Field(False, description="'Over' and 'under', as against 'at least', 'at most'.")
    narrow: bool = Field(False, description="'Just over', 'slightly less than': near the bound.")
    every: Extent | None = Field(
        None, description="'cell' for 'on every benchmark'; 'sample' for 'always' and 'never'."
    )
    of_peak: bool = Field(False, description="A share of what the device can do.")
    steps: tuple[float, float] = Field(
        description="One unit of the last written digit of `low` and of `high`."
    )
    baseline: str | None = Field(None, description="What it is compared with, as the text says.")
    device: str | None = Field(None, description="The hardware, as the text names it.")
    before: Level | None = Field(
        None, description="The baseline's 24 GB in 'from 24 GB to 1 MB'. The subject's is `low`."
    )

    @property
    def overall_aggregate(self) -> Aggregate | None:
        """The one that is taken over the configurations."""
        return None if self.of_samples else self.aggregate

    @property
    def is_bound(self) -> bool:
        return self.form in ("at_least", "at_most")

    @property
    def needs_baseline(self) -> bool:
        compares = self.kind in ("ratio", "percent_change", "points") or self.direction
        return bool(compares or self.before)

    @property
    def level(self) -> Level:
        return Level(**{name: getattr(self, name) for name in Level.model_fields})

    def from_other_end(self) -> "Predicate":
        """Of a claim with two ends: the baseline's value, with the subject's as `before`."""
        assert self.before
        return self.model_copy(update={**dict(self.before), "before": self.level})
