"""Builds the audit from findings, their verdicts and their evidence. It decides nothing."""

import shlex
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from citeark._version import __version__
from citeark.model.base import Reading
from citeark.model.conclusions import Conclusion
from citeark.model.evidence.evidence import Evidence
from citeark.model.finding.claim import Claim
from citeark.model.finding.figure import Figure
from citeark.model.finding.finding import Finding
from citeark.model.scored import ScoredClaim, entries_of
from citeark.model.verdicts import ClaimVerdict
from citeark.reports.audit import provenance
from citeark.reports.audit.answers import bodies_of, published_of, results_of, tally_of
from citeark.reports.audit.labels import meaning_of, summary_of
from citeark.reports.audit.model import (
    Audit,
    Cell,
    ClaimAudit,
    FigureAudit,
    FindingUsed,
    PaperAudit,
)
from citeark.reports.audit.names import Names
from citeark.reports.audit.questions import highlights_of, questions_of
from citeark.reports.audit.reasons import causes_of, obstacles_of, remarks_of
from citeark.reports.summary.conclusions import LABELS, conclusions_of
from citeark.reports.summary.counts import STANDINGS, by_claim, nearest, published, tally
from citeark.reports.summary.reasons import shown_as
from citeark.reports.summary.review import Review
from citeark.reports.summary.values import as_worded


@dataclass(frozen=True)
class Scored:
    """A finding with its verdicts, and the files that they are from."""

    finding: Finding
    claims: list[ScoredClaim]
    files: list[Evidence]
    evidence: Sequence[str]
    """What to give as --evidence for these entries."""
    flags: Sequence[str]
    """And with what other options to read it."""
    drifts: dict[str, list[str]]
    """By claim, how the files that it is tied to differ from it."""

    @property
    def entries(self) -> list[ClaimVerdict]:
        return entries_of(self.claims)

    def options(self, reading: Reading | None) -> list[str]:
        evidence = [word for name in self.evidence for word in ("--evidence", name)]
        return [*evidence, *self.flags, *(["--reading", reading] if reading else [])]


def build_audit(scored: Sequence[Scored], only: Sequence[str], reading: Reading | None) -> Audit:
    papers: dict[str, list[Scored]] = defaultdict(list)
    for one in scored:
        papers[one.finding.paper_key or one.finding.id].append(one)
    conclusions = conclusions_of((one.finding, one.claims) for one in scored)
    claims, cells = published_of([entry for one in scored for entry in one.entries])
    return Audit(
        tool=f"citeark {__version__}",
        only=list(only),
        reading=reading,
        claims=claims,
        figure_cells=cells,
        conclusions=conclusions,
        papers=[_Paper(own, conclusions, reading).audit() for own in papers.values()],
    )


class _Paper:
    def __init__(
        self, scored: Sequence[Scored], conclusions: Sequence[Conclusion], reading: Reading | None
    ) -> None:
        self._scored, self._reading = scored, reading
        self._findings = [one.finding for one in scored]
        self._entries = entries = [entry for one in scored for entry in one.entries]
        own = {finding.name for finding in self._findings}
        self._conclusions = {(c.finding, c.id): c for c in conclusions if c.finding in own}
        self._undecided = {finding.name for finding in self._findings if "device" in finding.todo}
        self._names = names = Names(entries)
        self._causes = causes_of(entries, names)
        self._shared = {m.text for cause in self._causes for m in cause.messages if m.about[1:]}
        claims = {(f.name, claim.id): (f, claim) for f in self._findings for claim in f.all_claims}
        self._stated = [(*claims[entry.finding, entry.id], entry) for entry in entries]
        self._assumptions, self._notes = remarks_of(self._stated, names)
        self._remarks: dict[str, list[int]] = defaultdict(list)
        for remark in (*self._assumptions, *self._notes):
            for ref in remark.about:
                self._remarks[ref.anchor].append(remark.number)
        sources = (finding.source for finding in self._findings if finding.source)
        self._sources = list({repr(source): source for source in sources}.values())

    def audit(self) -> PaperAudit:
        entries, names, first = self._entries, self._names, self._findings[0]
        shown: dict[tuple[str, str], list[ClaimVerdict]] = defaultdict(list)
        for entry in entries:
            shown[shown_as(entry)].append(entry)
        claims, figures = [], []
        for one in self._scored:
            name = one.finding.name
            for claim in one.finding.claims:
                claims += [self._claim(one, claim, own)] if (own := shown[name, claim.id]) else []
            for figure in one.finding.figures:
                own = shown[name, figure.id]
                figures += [self._figure(one, figure, own)] if own else []
        cells = [cell for figure in figures for cell in figure.cells]
        # Evidence in memory has no name of its own, but its copies share their rows.
        used = (file for one in self._scored for file in one.files)
        files = {(file.address, file.digest or id(file.measurements)): file for file in used}
        tallies, review = published_of(entries), Review.of(list(self._conclusions.values()))
        drifted = {(one.finding.name, claim) for one in self._scored for claim in one.drifts}
        return PaperAudit(
            name=first.paper or first.id,
            title=next((s.title for s in self._sources if s.title), first.paper or first.id),
            sources=self._sources,
            bottom_line=review.bottom_line,
            summary=summary_of(*tallies),
            claim_verdicts=tallies[0],
            figure_verdicts=tallies[1],
            claimed_on=names.statements((entry, self._device(entry)) for entry in entries),
            highlights=highlights_of(self._stated, drifted, names),
            bodies=bodies_of(r for own in (claims, cells) for one in own for r in one.results),
            causes=self._causes,
            claims=sorted(claims, key=self._rank),
            figures=figures,
            questions=questions_of(review, self._stated, names),
            assumptions=self._assumptions,
            notes=self._notes,
            stand_ins=provenance.stand_ins_of(self._stated, names),
            approaches=provenance.approaches_of(entries, names),
            runs=provenance.runs_of(files.values()),
            findings=[
                FindingUsed(name=finding.name, path=finding.address, digest=finding.digest)
                for finding in self._findings
            ],
        )

    def _rank(self, claim: ClaimAudit) -> tuple[bool, int]:
        conclusion = self._conclusions[claim.finding, claim.id]
        return (False, 0) if conclusion.headline else (True, list(LABELS).index(conclusion.label))

    def _device(self, entry: ClaimVerdict) -> str:
        is_open = entry.finding in self._undecided
        return entry.claimed_device or (
            "a device yet to be named" if is_open else "no particular device"
        )

    def _section(self, one: Scored, claim: Claim, own: list[ClaimVerdict]) -> dict[str, Any]:
        finding, [ref], (_, name) = one.finding, self._names.refs(own), shown_as(own[0])
        command = ["citeark", "verify", finding.address, "--claim", name]
        several = len({source.version for source in self._sources}) > 1
        version = finding.source.version if finding.source and several else None
        return {
            "finding": finding.name,
            "id": name,
            "name": ref.name,
            "anchor": ref.anchor,
            "at": "; ".join(filter(None, [own[0].at, version])) or None,
            "claimed_device": self._device(own[0]),
            "obstacles": obstacles_of(own, self._shared, one.options(None)),
            "remarks": self._remarks[ref.anchor],
            "score_command": shlex.join([*command, *one.options(self._reading)]),
            "measure_command": shlex.join([*command, "--run"])
            if finding.can_measure(claim)
            else None,
        }

    def _claim(self, one: Scored, claim: Claim, own: list[ClaimVerdict]) -> ClaimAudit:
        results = results_of(own)
        settling = [result for result in results if result.entry.verdict != "unresolved"]
        telling = nearest([entry for entry in own if entry.pairs] or own)
        return ClaimAudit(
            **self._section(one, claim, own),
            says=claim.says,
            sides=self._conclusions[one.finding.name, claim.id].compares,
            sentences=list(dict.fromkeys(p.sentence for p in claim.places if p.sentence)),
            drifts=one.drifts.get(claim.id, []),
            unstated=list(claim.unstated),
            todo=one.finding.todo_of(claim),
            meaning=meaning_of(one.finding, claim, as_worded(telling)),
            verdict=STANDINGS[published(own)],
            settled_on=[result.label for result in settling],
            independent=bool(settling) and all(result.entry.independent for result in settling),
            results=results,
        )

    def _figure(self, one: Scored, figure: Figure, own: list[ClaimVerdict]) -> FigureAudit:
        cells = [
            Cell(
                params=cell.params,
                label=cell.label,
                verdict=STANDINGS[published(entries)],
                results=results_of(entries),
            )
            for entries in by_claim(own)
            if (cell := entries[0].figure)
        ]
        return FigureAudit(
            **self._section(one, figure.bars[0], own),
            unit=figure.unit,
            across=next(iter(figure.across)),
            verdicts=tally_of(tally(own)),
            cells=cells,
            bodies=bodies_of(result for cell in cells for result in cell.results),
        )
