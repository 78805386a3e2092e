"""What the gate finds: what `gate --json` prints, and what `--expect` records of it."""

from typing import Literal

from pydantic import Field

from citeark.model.base import Origin, Reading, Record, Version
from citeark.model.verdicts import (
    Answer,
    ClaimVerdict,
    EvidenceUsed,
    Interval,
    NoteCode,
    Outcome,
    ReasonCode,
)

Allowable = Literal[ReasonCode, "unknown_direction", "broken_bound", "drift", "draft"]
"""What a policy may excuse. The other codes come from the policy itself."""
CauseCode = Literal[
    Allowable,
    NoteCode,
    "no_digest",
    "too_old",
    "other_commit",
    "changed_verdict",
    "needless_allowance",
    "one_sided",
]
Status = Literal["passed", "as_recorded", "allowed", "failed"]


class Cause(Record):
    code: CauseCode
    message: str
    next: str | None = Field(None, description="What would mend it.")


class Check(Record):
    """The gate's question, put to one dataset."""

    counts: bool = Field(description="False for evidence outside the claim's scope.")
    holds: bool = Field(description="This evidence shows it to be at least as good as claimed.")
    band: Interval = Field(description="The claim's accepted range, with its good side open.")
    readings: dict[Reading, Outcome]
    entry: ClaimVerdict = Field(description="As `verify` gives it.")


class GatedClaim(Record):
    finding: str
    id: str
    says: str
    file: str | None = Field(description="The text that it stands in, or else its finding.")
    line: int | None
    status: Status
    reasons: list[Cause] = Field(description="Why it fails, or would without an allowance.")
    warnings: list[Cause]
    checks: list[Check]


class GateResult(Record):
    """Whether each claim is at least as good as claimed."""

    citeark: Version = 1
    passed: bool
    claims: list[GatedClaim]
    faults: list[Cause] = Field(description="What fails the gate, apart from any one claim.")
    evidence: list[EvidenceUsed]
    policy: list[str] = Field(description="Each setting in force that is not the default.")

    def __bool__(self) -> bool:
        """So that `assert citeark.gate(...)` fails with the gate."""
        return self.passed


class RecordedAnswer(Record):
    """No measured value is kept, so that a new run with the same answers changes nothing."""

    device: str | None
    origin: Origin | None
    timer: str | None
    verdict: Answer
    here: Answer
    holds: bool
    reasons: list[ReasonCode]


class RecordedClaim(Record):
    finding: str
    id: str
    says: str
    band: Interval
    passes: bool = Field(description="Whether it would pass with no snapshot and no allowance.")
    answers: list[RecordedAnswer]


class Recorded(Record):
    citeark: Version
    claims: list[RecordedClaim]
