"""What a paper's claims and bodies of evidence are called, and the anchors that lead to them."""

from collections import Counter
from collections.abc import Iterable, Sequence

from citeark.model import identifiers
from citeark.model.finding.claim import Claim
from citeark.model.finding.finding import Finding
from citeark.model.listing import counted
from citeark.model.verdicts import ClaimVerdict
from citeark.reports.audit.model import Ref, Statement
from citeark.reports.summary.reasons import owners, shown_as

REPORTED = "Reported numbers"

_LONGEST_SLUG = 60

Stated = tuple[Finding, Claim, ClaimVerdict]
"""An entry, with the claim as its finding states it."""


def slugs(names: Iterable[str]) -> list[str]:
    """Safe in a file name and in a link, and no two alike."""
    taken: dict[str, None] = {}
    seen = Counter[str]()
    for name in names:
        slug = stem = identifiers.slug(name, "[a-z0-9]+", _LONGEST_SLUG) or "x"
        while slug in taken:
            seen[stem] += 1
            slug = f"{stem}-{seen[stem] + 1}"
        taken[slug] = None
    return list(taken)


class Names:
    def __init__(self, entries: Sequence[ClaimVerdict]) -> None:
        self._says = {shown_as(entry): None if entry.figure else entry.says for entry in entries}
        keys = list(self._says)
        several = len({finding for finding, _ in keys}) > 1
        names = [f"{finding.rpartition('/')[2]}/{own}" if several else own for finding, own in keys]
        anchors = (f"claim-{slug}" for slug in slugs(names))
        self._known = dict(zip(keys, zip(names, anchors, strict=True), strict=True))

    def refs(self, entries: Iterable[ClaimVerdict]) -> list[Ref]:
        cells: dict[tuple[str, str], set[str]] = {}
        for entry in entries:
            cells.setdefault(shown_as(entry), set()).update([entry.id] if entry.figure else [])
        return [
            Ref(name=name, anchor=anchor, says=self._says[key], cells=len(own))
            for key, own in cells.items()
            for name, anchor in [self._known[key]]
        ]

    def statements(self, said: Iterable[tuple[ClaimVerdict, str]]) -> list[Statement]:
        """Each text once, the most widely shared first."""
        found = [
            Statement(text=text, about=self.refs(own), on=devices_of(own))
            for text, own in owners(said).items()
        ]
        return sorted(found, key=lambda one: weight(one.about), reverse=True)


def devices_of(entries: Iterable[ClaimVerdict]) -> list[str]:
    return list(dict.fromkeys(entry.device for entry in entries if entry.device))


def weight(refs: Sequence[Ref]) -> tuple[int, int]:
    """A figure weighs as one claim, so that its hundred bars do not drown the prose."""
    return len(refs), sum(ref.cells for ref in refs)


def extent(refs: Sequence[Ref]) -> str:
    return how_many(sum(not ref.cells for ref in refs), sum(ref.cells for ref in refs))


def how_many(claims: int, cells: int) -> str:
    parts = [counted(claims, "claim")] * bool(claims)
    return ", ".join(parts + [counted(cells, "figure cell")] * bool(cells))


def labels_of(entries: Sequence[ClaimVerdict]) -> list[str]:
    """For the entries of one claim. A device may have several: by timer, or by code."""
    labels = [f"{e.device}{'' if e.origin == 'measured' else f' ({e.origin})'}" for e in entries]
    labels = [
        ", ".join(filter(None, [one, e.dataset])) for one, e in zip(labels, entries, strict=True)
    ]
    timers = {label: set[str | None]() for label in labels}
    for label, entry in zip(labels, entries, strict=True):
        timers[label].add(entry.timer)
    return [
        f"{label}, {entry.timer or 'unnamed timer'}" if len(timers[label]) > 1 else label
        for label, entry in zip(labels, entries, strict=True)
    ]
