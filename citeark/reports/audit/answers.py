"""Counts the verdicts as published, and sorts entries into bodies of evidence."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from citeark.model.base import NOT_INDEPENDENT
from citeark.model.verdicts import ClaimVerdict
from citeark.reports.audit.model import Body, Result, Tally
from citeark.reports.audit.names import REPORTED, devices_of, labels_of
from citeark.reports.summary.counts import STANDINGS, as_fields, tally, worded


def tally_of(counts: Counter[str]) -> Tally:
    return Tally(**as_fields(counts))


def published_of(entries: Sequence[ClaimVerdict]) -> tuple[Tally, Tally]:
    claims, cells = (tally(e for e in entries if bool(e.figure) == kind) for kind in (False, True))
    return tally_of(claims), tally_of(cells)


def results_of(entries: Sequence[ClaimVerdict]) -> list[Result]:
    """Of one claim. One with no evidence keeps its entry, which has no body."""
    results = []
    for label, entry in zip(labels_of(entries), entries, strict=True):
        body: str | None = label
        if entry.origin == "reported":
            body = None if entry.has_reason("device_mismatch") else REPORTED
        if not entry.device:
            label, body = "No evidence", None
        here = STANDINGS[worded(entry, entry.here)]
        results.append(Result(label=label, body=body, here=here, entry=entry))
    return sorted(results, key=lambda result: result.body is None)


def bodies_of(results: Iterable[Result]) -> list[Body]:
    by_name: dict[str, list[ClaimVerdict]] = defaultdict(list)
    for result in results:
        if result.body:
            by_name[result.body].append(result.entry)
    bodies = [
        Body(
            name=name,
            origin=own[0].origin or "measured",
            devices=devices_of(own),
            is_elsewhere=all(entry.has_reason("device_mismatch") for entry in own),
        )
        for name, own in by_name.items()
    ]
    return sorted(bodies, key=lambda body: (body.origin in NOT_INDEPENDENT, body.name))
