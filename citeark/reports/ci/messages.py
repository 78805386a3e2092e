"""What all of the gate's outputs say alike. Each escapes it in its own way."""

from collections import Counter
from collections.abc import Iterator, Sequence

from citeark.model.gate import Cause, Check, GatedClaim, GateResult, Status
from citeark.model.listing import counted
from citeark.model.params import show_params
from citeark.model.verdicts import ClaimVerdict, Pair
from citeark.reports.summary.formatting import number, span, with_unit
from citeark.reports.summary.values import as_worded, worded_interval

STATUSES: dict[Status, str] = {
    "failed": "failed",
    "allowed": "allowed",
    "passed": "passed",
    "as_recorded": "as recorded",
}
"""In the order in which people want to see them."""
_MOST_FILES = 4


def headline(result: GateResult) -> str:
    counts = Counter(claim.status for claim in result.claims)
    tally = ", ".join(
        f"{counts[status]} {word}" for status, word in STATUSES.items() if counts[status]
    )
    warned = sum(bool(claim.warnings) for claim in result.claims)
    return (
        f"The gate {'passes' if result.passed else 'fails'}. "
        f"{counted(len(result.claims), 'claim')}: {tally}"
        f"{f'; {warned} with a warning' if warned else ''}."
    )


def worst_first(claims: Sequence[GatedClaim]) -> list[GatedClaim]:
    """A regression must not hide behind the many claims that only lack evidence."""

    def rank(claim: GatedClaim) -> tuple[int, bool, bool]:
        falls_short = any(c.counts and "fails" in c.readings.values() for c in claim.checks)
        return list(STATUSES).index(claim.status), not falls_short, not claim.warnings

    return sorted(claims, key=rank)


def name_of(claim: GatedClaim) -> str:
    return f"{claim.finding}/{claim.id}"


def place_of(claim: GatedClaim) -> str:
    return ":".join(str(part) for part in (claim.file, claim.line) if part)


def sources(result: GateResult) -> Iterator[str]:
    named = result.evidence[: _MOST_FILES - (len(result.evidence) > _MOST_FILES)]
    for used in named:
        yield f"Evidence: {used.path} ({used.origin}, {used.device})"
    if more := len(result.evidence) - len(named):
        yield f"Evidence: {counted(more, 'more file')}"
    if result.policy:
        yield f"Policy: {'; '.join(result.policy)}"


def said(cause: Cause) -> str:
    return f"{cause.code}: {cause.message}" + (f" Next: {cause.next}" if cause.next else "")


def causes(claim: GatedClaim) -> list[str]:
    return [*map(said, claim.reasons), *(f"warning, {said(cause)}" for cause in claim.warnings)]


def details(claim: GatedClaim) -> list[str]:
    return causes(claim) + measured(claim)


def measured(claim: GatedClaim) -> list[str]:
    """The values against what they need to be; with several bodies of evidence, a line each."""
    if len(claim.checks) == 1:
        return [_values(check) for check in claim.checks if check.entry.pairs]
    return list(map(_on_body, claim.checks))


def _on_body(check: Check) -> str:
    entry = check.entry
    body = (
        f"on {entry.device} ({', '.join(filter(None, [entry.origin, entry.dataset, entry.timer]))})"
    )
    if not check.counts:
        return f"not counted {body}: it is further from the claim's scope"
    values = _values(check) if entry.pairs else "no cell has a value"
    return f"{'holds' if check.holds else 'not shown'} {body}: {values}"


def _values(check: Check) -> str:
    entry, band = as_worded(check.entry), worded_interval(check.entry, check.band)
    needed = span(band, entry.unit)
    if entry.predicate.strict and band == entry.band:
        needed = needed.replace("≤", "<").replace("≥", ">")
    ordered = sorted(entry.pairs, key=lambda pair: pair.value)
    if len(ordered) == 1 and not entry.missing:
        return f"{_value(ordered[0], entry.unit)}; needs {needed} ({entry.scale})"
    cells = [pair.params for pair in ordered] + [gap.params for gap in entry.missing]
    varying = {k for cell in cells for k in cell | cells[0] if cell.get(k) != cells[0].get(k)}
    ends = " to ".join(
        f"{_value(pair, entry.unit)} at "
        + show_params({name: value for name, value in pair.params.items() if name in varying})
        for pair in ([ordered[0], ordered[-1]] if ordered[1:] else ordered)
    )
    covered = f"{len(ordered)} of {len(cells)} cells"
    return f"{ends}, over {covered}; needs {needed} {_asked_of(check, entry)} ({entry.scale})"


def _asked_of(check: Check, entry: ClaimVerdict) -> str:
    if "every" in check.readings or {"min", "max"} <= check.readings.keys():
        return "in every cell"
    return "as " + " and ".join(
        f"{name}, which is {number(own.value)} [{span(own.interval)}]"
        if (own := entry.readings.get(name)) and own.value is not None and own.interval
        else name
        for name in check.readings
    )


def _value(pair: Pair, unit: str) -> str:
    return f"{with_unit(number(pair.value), unit)} [{span(pair.interval)}]"
