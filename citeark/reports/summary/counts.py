"""Counts answers. "Better than claimed" is kept apart from "worse"."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import Literal, get_args

from citeark.model.base import NOT_INDEPENDENT
from citeark.model.verdicts import Answer, ClaimVerdict

BETTER, WORSE = "refuted (better than claimed)", "refuted (worse than claimed)"
CONFLICT = "in conflict"
_ORDER = ("supported", WORSE, BETTER, CONFLICT, "unresolved")

Standing = Literal[
    "supported", "worse_than_claimed", "better_than_claimed", "in_conflict", "unresolved"
]
STANDINGS: dict[str, Standing] = dict(zip(_ORDER, get_args(Standing), strict=True))
"""What JSON calls each answer."""


def worded(entry: ClaimVerdict, answer: Answer) -> str:
    if answer != "refuted":
        return answer
    return BETTER if entry.has_reason("better_than_claimed") else WORSE


def by_claim(entries: Iterable[ClaimVerdict]) -> list[list[ClaimVerdict]]:
    own: dict[tuple[str, str], list[ClaimVerdict]] = defaultdict(list)
    for entry in entries:
        own[entry.finding, entry.id].append(entry)
    return list(own.values())


def nearest(own: Sequence[ClaimVerdict], by_label: bool = False) -> ClaimVerdict:
    """The entry of a claim that comes closest to settling it: a measurement, on its device.

    With `by_label`, one that a label leaves in doubt comes before one that it settles.
    """
    return min(
        own,
        key=lambda entry: (
            not by_label and entry.verdict == "unresolved",
            entry.origin in NOT_INDEPENDENT,
            entry.has_reason("device_mismatch"),
            by_label and not (entry.assessment and entry.assessment.remedy),
            len(entry.reasons),
        ),
    )


def published(entries: Iterable[ClaimVerdict]) -> str:
    """Of one claim: it is settled by whichever body of evidence is in its scope."""
    settled = {worded(entry, entry.verdict) for entry in entries} - {"unresolved"}
    return CONFLICT if len(settled) > 1 else next(iter(settled), "unresolved")


def tally(entries: Iterable[ClaimVerdict]) -> Counter[str]:
    return Counter(map(published, by_claim(entries)))


def show_tally(counts: Counter[str]) -> str:
    return ", ".join(f"{counts[answer]} {answer}" for answer in _ORDER if counts[answer])


def as_fields(counts: Counter[str]) -> dict[str, int]:
    return {name: counts[answer] for answer, name in STANDINGS.items()}
