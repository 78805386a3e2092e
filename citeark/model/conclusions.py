"""What the evidence says about a claim's sentence: on one dataset, and over all of them."""

from typing import Literal

from pydantic import Field

from citeark.model.base import Origin, Record
from citeark.model.finding.claim import About
from citeark.model.params import Params

Label = Literal[
    "overstated",
    "best_case_only",
    "mixed",
    "understated",
    "inconclusive",
    "holds_on_average",
    "holds",
    "not_checked",
]
"""In the order in which a reader needs to hear of them."""
FALLS_SHORT: tuple[Label, ...] = ("overstated", "best_case_only")
HOLDING: tuple[Label, ...] = ("holds", "holds_on_average")

LabelBasis = Literal["as_published", "other_hardware", "own_numbers", "model"]
"""The best comes first."""
Average = Literal["geomean", "mean", "median"]
Statistic = Literal[Average, "best", "worst"]
Doubt = Literal[
    "too_few_runs",
    "at_the_edge",
    "control_off",
    "rounding",
    "runs_disagree",
    "unstable_timing",
    "drift",
    "load",
    "two_senses",
    "averages_differ",
    "unknown_direction",
    "missing_cells",
    "undeclared_grid",
]


class Remedy(Record):
    """What keeps a dataset from deciding, and what would change that."""

    doubt: Doubt
    action: str
    options: list[str] | None = Field(None, description="Of `verify --run`, if a run would help.")


class Assessment(Record):
    """The label on one dataset. Values are on the scale of the accepted range."""

    label: Label
    basis: LabelBasis
    statistic: Statistic = Field(description="What the words name, or else the geometric mean.")
    typical: float = Field(description="That statistic of the configurations that count.")
    low: float
    high: float
    cells: int
    weakest: Params = Field(description="What tells the worst configuration from the others.")
    reversed_cells: int = Field(description="In how many the effect goes the other way.")
    unreached: list[float] = Field(
        description="The ends of a claimed range that no configuration reaches."
    )
    so_far: Label | None = Field(
        description="If configurations lack a value: the label of the others."
    )
    remedy: Remedy | None = Field(description="If it is inconclusive or not checked.")


class DatasetLine(Record):
    """One dataset of a conclusion, in words."""

    name: str
    device: str
    origin: Origin
    timer: str | None
    dataset: str | None = None
    basis: LabelBasis
    label: Label
    typical: str
    range: str | None
    statistic: str
    cells: str


class Step(Record):
    action: str
    command: str | None


class Conclusion(Record):
    """One claim against all of its evidence."""

    finding: str
    id: str
    says: str
    pick: str | None = Field(None, description="The part of `says` that is this claim, of several.")
    headline: bool
    label: Label
    basis: LabelBasis | None
    own_numbers: Label | None = Field(description="The label on the paper's own values.")
    sentence: str
    suggestion: str | None = Field(description="Words for `says` that the evidence supports.")
    paper: str | None = Field(description="Its short title; null if the finding names no source.")
    at: str | None
    about: About
    figure: str | None = Field(description="The id of the figure of which it is one value.")
    reported_in: str | None = Field(None, description="The table or plot that `check` linked.")
    claimed_device: str | None
    compares: str = Field(description="Its subject and baseline, by the finding's `names`.")
    phrase: str = Field(description="The label and its basis, in a few words.")
    accepted: str = Field(description="The accepted range, in words.")
    datasets: list[DatasetLine]
    remarks: list[str] = Field(description="What the datasets' values do not show.")
    missing: str | None = Field(description="What it needs, if it is not checked.")
    cautions: list[str]
    differences: list[str] = Field(description="How the runs differ from the source's own.")
    next: Step | None
