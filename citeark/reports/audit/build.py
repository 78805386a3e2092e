"""Builds the audit from findings, their verdicts and their evidence. It decides nothing."""

import shlex
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from citeark._version import __version__
from citeark.model.base import Reading
from citeark.model.conclusions import Conclusion
from citeark.model.evidence.evidence import Evidence
from citeark.model.finding.claim import Claim
from citeark.model.finding.figure import Figure
from citeark.model.finding.finding import Finding
from citeark.model.grouping import collected, grouped
from citeark.model.listing import listed
from citeark.model.params import Value, show_params, show_value
from citeark.model.scored import ScoredClaim, entries_of
from citeark.model.verdicts import ClaimVerdict
from citeark.reports.audit import model, provenance, statements
from citeark.reports.audit.model import Audit, DatasetAudit, ResultView
from citeark.reports.wording import counts
from citeark.reports.wording.conclusions import conclusions_of
from citeark.reports.wording.counts import count_published, published, section_of
from citeark.reports.wording.discrepancies import discrepancies_of
from citeark.reports.wording.formatting import joined, unique
from citeark.reports.wording.names import dataset_name
from citeark.reports.wording.phrases import LABEL_ORDER
from citeark.reports.wording.review import Review
from citeark.reports.wording.values import as_worded, reading_name, show_band

_MOST_VALUES = 16


@dataclass(frozen=True)
class Scored:
    """A finding with its verdicts, and the files that they are from."""

    finding: Finding
    claims: list[ScoredClaim]
    files: list[Evidence]
    evidence: Sequence[str]
    """What to give as --evidence for these results."""
    flags: Sequence[str]
    """And with what other options to read it."""
    drifts: dict[str, list[str]]
    """By claim, how the files that quote it differ from it."""

    @property
    def entries(self) -> list[ClaimVerdict]:
        return entries_of(self.claims)

    def options(self, reading: Reading | None) -> list[str]:
        evidence = [word for name in self.evidence for word in ("--evidence", name)]
        return [*evidence, *self.flags, *(["--reading", reading] if reading else [])]


def build_audit(scored: Sequence[Scored], only: Sequence[str], reading: Reading | None) -> Audit:
    papers = grouped(scored, lambda item: item.finding.paper_key or item.finding.id)
    conclusions = conclusions_of((item.finding, item.claims) for item in scored)
    claims, values = count_published(result for item in scored for result in item.entries)
    return Audit(
        tool=f"citeark {__version__}",
        only=list(only),
        reading=reading,
        claims=claims,
        figure_cells=values,
        conclusions=conclusions,
        papers=[_Paper(group, conclusions, reading).audit() for group in papers.values()],
    )


class _Paper:
    def __init__(
        self, scored: Sequence[Scored], conclusions: Sequence[Conclusion], reading: Reading | None
    ) -> None:
        self._scored, self._reading = scored, reading
        self._findings = findings = {item.finding.name: item.finding for item in scored}
        self._results = results = [result for item in scored for result in item.entries]
        self._review = Review.of_findings(
            conclusions, findings, discrepancies_of(findings.values())
        )
        self._conclusions = {(c.finding, c.id): c for c in self._review.conclusions}
        self._anchors = anchors = statements.Anchors(results)
        self._causes = statements.causes_of(results, anchors)
        self._shared = {m.text for cause in self._causes for m in cause.messages if m.about[1:]}
        claims = {(f.name, c.id): (f, c) for f in findings.values() for c in f.all_claims}
        self._stated = [(*claims[result.finding, result.id], result) for result in results]
        self._assumptions, self._notes = statements.notes_of(self._stated, anchors)
        notes = (*self._assumptions, *self._notes)
        self._note_numbers = collected((ref.anchor, n.number) for n in notes for ref in n.about)
        self._sources = list(
            {repr(f.source): f.source for f in findings.values() if f.source}.values()
        )

    def audit(self) -> model.PaperAudit:
        results, anchors, first = self._results, self._anchors, self._scored[0].finding
        sections = grouped(results, section_of)
        claims, figures = [], []
        for item in self._scored:
            for claim in item.finding.worded_claims:
                if group := sections.get((item.finding.name, claim.id)):
                    claims.append(self._claim(item, claim, group))
            for figure in item.finding.figures:
                if group := sections.get((item.finding.name, figure.id)):
                    figures.append(self._figure(item, figure, group))
        # Evidence in memory has no name of its own, but its copies share their rows.
        used = (file for item in self._scored for file in item.files)
        files = {(file.address, file.digest or id(file.measurements)): file for file in used}
        claim_counts, figure_counts = count_published(results)
        drifted = {(item.finding.name, claim) for item in self._scored for claim in item.drifts}
        return model.PaperAudit(
            name=first.paper or first.id,
            title=next((s.title for s in self._sources if s.title), first.paper or first.id),
            sources=self._sources,
            bottom_line=self._review.bottom_line,
            discrepancies=list(self._review.discrepancies),
            summary=" ".join(f"{line}." for line in counts.count_lines(results)),
            claim_verdicts=claim_counts,
            figure_verdicts=figure_counts,
            claimed_on=anchors.statements((result, self._device(result)) for result in results),
            highlights=statements.highlights_of(self._stated, drifted, anchors),
            bodies=_datasets([*claims, *(cell for figure in figures for cell in figure.cells)]),
            causes=self._causes,
            claims=sorted(claims, key=self._rank),
            figures=figures,
            questions=statements.questions_of(self._review, self._stated, anchors),
            assumptions=self._assumptions,
            notes=self._notes,
            stand_ins=provenance.substitutes_of(self._stated, anchors),
            approaches=provenance.approaches_of(results, anchors),
            runs=provenance.runs_of(files.values()),
            findings=[
                model.FindingUsed(name=name, path=finding.address, digest=finding.digest)
                for name, finding in self._findings.items()
            ],
        )

    def _rank(self, claim: model.ClaimAudit) -> int:
        conclusion = self._conclusions[claim.finding, claim.id]
        return -1 if conclusion.headline else LABEL_ORDER.index(conclusion.label)

    def _device(self, result: ClaimVerdict) -> str:
        is_open = "device" in self._findings[result.finding].todo
        unnamed = "a device yet to be named" if is_open else "no particular device"
        return result.claimed_device or unnamed

    def _section(self, item: Scored, claim: Claim, results: list[ClaimVerdict]) -> dict[str, Any]:
        finding, name = item.finding, section_of(results[0])[1]
        [ref] = self._anchors.refs(results)
        command = shlex.join(["citeark", "verify", finding.address, "--claim", name])
        several = len({source.version for source in self._sources}) > 1
        version = finding.source.version if finding.source and several else None
        return {
            "finding": finding.name,
            "id": name,
            "name": ref.name,
            "anchor": ref.anchor,
            "at": joined(results[0].at, version, by="; ") or None,
            "claimed_device": self._device(results[0]),
            "obstacles": statements.obstacles_of(results, self._shared, item.options(None)),
            "remarks": self._note_numbers.get(ref.anchor, []),
            "score_command": joined(command, shlex.join(item.options(self._reading)), by=" "),
            "measure_command": f"{command} --run" if finding.can_measure(claim) else None,
        }

    def _claim(self, item: Scored, claim: Claim, results: list[ClaimVerdict]) -> model.ClaimAudit:
        views = _views(results)
        deciding = [view for view in views if view.entry.verdict != "unresolved"]
        closest = counts.nearest([result for result in results if result.pairs] or results)
        return model.ClaimAudit(
            **self._section(item, claim, results),
            says=claim.says,
            sides=self._conclusions[item.finding.name, claim.id].compares,
            sentences=unique(place.sentence for place in claim.places),
            drifts=item.drifts.get(claim.id, []),
            unstated=list(claim.unstated),
            todo=item.finding.todo_of(claim),
            meaning=_meaning(item.finding, claim, as_worded(closest)),
            verdict=published(results),
            settled_on=[view.label for view in deciding],
            independent=bool(deciding) and all(view.entry.independent for view in deciding),
            results=views,
        )

    def _figure(
        self, item: Scored, figure: Figure, results: list[ClaimVerdict]
    ) -> model.FigureAudit:
        values = [
            model.FigureValue(
                params=cell.params,
                label=cell.label,
                verdict=published(group),
                results=_views(group),
            )
            for group in counts.by_claim(results).values()
            if (cell := group[0].figure)
        ]
        return model.FigureAudit(
            **self._section(item, figure.bars[0], results),
            unit=figure.unit,
            across=next(iter(figure.across)),
            verdicts=count_published(results)[1],
            cells=values,
            bodies=_datasets(values),
        )


def _views(results: Sequence[ClaimVerdict]) -> list[ResultView]:
    """Of one claim. One with no evidence keeps its result, which has no dataset."""
    views = []
    for result in results:
        name = dataset_name(result, results) if result.device else None
        label = name or "No evidence"
        if name and result.origin == "reported":
            name = None if result.has_reason("device_mismatch") else "Reported numbers"
        views.append(
            ResultView(label=label, body=name, here=counts.on_its_data(result), entry=result)
        )
    return sorted(views, key=lambda view: view.body is None)


def _datasets(claims: Iterable[model.Judged]) -> list[DatasetAudit]:
    named = ((view.entry, view.body) for claim in claims for view in claim.results if view.body)
    datasets = [
        DatasetAudit(
            name=name,
            origin=results[0].origin or "measured",
            devices=unique(result.device for result in results),
            is_elsewhere=all(result.has_reason("device_mismatch") for result in results),
        )
        for name, results in counts.by_text(named).items()
    ]
    return sorted(datasets, key=lambda dataset: (not dataset.is_independent, dataset.name))


def _meaning(finding: Finding, claim: Claim, result: ClaimVerdict) -> str:
    """Of the claim as the finding states it, whatever was substituted for its arms."""
    within = "within " if None not in result.band and len(set(result.band)) > 1 else ""
    meaning = joined(f"{result.scale} is {within}{show_band(result)}", _readings(result))
    if claim.todo:
        return f"Taken to mean: {meaning}. What it is said of is yet to be decided."
    parts = {
        "Taken to mean": meaning,
        "Subject": show_params(claim.subject),
        "Baseline": show_params(claim.baseline or {}),
        "Configurations": "; ".join(
            f"{n} = {_values(v)}" for n, v in finding.axes_of(claim).items()
        ),
    }
    return " ".join(f"{name}: {text}." for name, text in parts.items() if text)


def _values(values: Sequence[Value]) -> str:
    """A long axis is left to the table of configurations."""
    texts = list(map(show_value, values))
    if len(texts) > _MOST_VALUES:
        return f"{', '.join(texts[:3])}, …, {texts[-1]} ({len(texts)} values)"
    return listed(texts)


def _readings(result: ClaimVerdict) -> str:
    leads = {"some": "in", "every": "in", "ends": "at"}
    names = listed([f"{leads.get(r, 'as the')} {reading_name(r, result)}" for r in result.readings])
    if result.reading_chosen_by:
        return f"{names} (the {result.reading_chosen_by}'s choice)"
    if len(result.readings) == 1:
        return names
    several = len(result.pairs) + len(result.missing) > 1
    return "in every fair reading, since the words name no statistic" if several else ""
