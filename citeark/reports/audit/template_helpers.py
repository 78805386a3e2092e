"""The audit's fixed texts, and phrases about its parts. HTML and Markdown use the same ones."""

import re
from collections.abc import Iterator, Sequence
from urllib.parse import quote

from citeark.model.finding.figure import OOM
from citeark.model.finding.paper import Source
from citeark.model.identifiers import as_doi
from citeark.model.listing import counted, listed, some_of
from citeark.reports.audit import model
from citeark.reports.audit.model import Audit, NumberedNote, PaperAudit, Ref, ResultView
from citeark.reports.wording import vocabulary as words
from citeark.reports.wording.counts import how_many
from citeark.reports.wording.formatting import configurations, joined, plain, shortened, wrapped
from citeark.reports.wording.names import arms_of
from citeark.reports.wording.review import Review
from citeark.reports.wording.values import facts_of, show_range

PROSE = {
    "causes": "Why the strict verdict on a claim is unresolved, which does not mean that the "
    "claim is wrong. Each claim counts on the evidence that comes nearest to deciding it.",
    "marks": "✓ holds, ✗ overstated, + understated, ≠ mixed, ? undecided, · no value, oom out of "
    "memory. A value with no mark is from evidence that gives no label.",
    "no_label": "A time, a rate or a share of peak from other hardware says nothing about a claim, "
    "and neither does a substitute or a reduced run. These values are for reference.",
    "acm": "The terms are those of ACM's Artifact Review and Badging policy, version 1.1. This "
    "report awards no badge.",
    "digests": "A digest changes if its file is edited. It does not show who measured, "
    "or that anyone did.",
}
METHOD = {
    "Labels": "A claim holds if every fair reading does, and holds on average if its typical value "
    "is in the accepted range. That value is the geometric mean, unless the words name another "
    "statistic. It is understated if the typical value is better than the range, and best case "
    "only if that is worse but some configuration reaches the range. It is overstated if none "
    "does, or if the words promise every configuration and one is worse. It is inconclusive if an "
    "interval crosses an edge.",
    "Basis": "The label is from the best evidence at hand: runs as published, then runs of the "
    "same programs on other hardware, then the paper's own numbers, then a model.",
    "Accepted range": "A written number stands for a range: ±5%, or ±10% after a hedge such as "
    "“around”, or its rounding if that is more, but at most a quarter of the way to no effect. A "
    "bound such as “at least” has no tolerance. This is citeark's convention, not the source's.",
    "Intervals": "Subject and baseline are paired in each configuration. Where several processes "
    "were run, each gives one ratio, and those give a 95% t interval. A claim's table says of "
    "which kind its intervals are. In a plot, an interval may be shorter than its mark.",
    "Readings": "A reading is one interpretation of the words. Where they name no statistic, every "
    "fair one is scored. It holds if its whole interval is in the accepted range, fails if all of "
    "it is outside, and is otherwise open. A configuration with no value could have any.",
    "Strict verdict": "It is for programs. It is decided only where all readings agree, in a full "
    "measurement on the claimed device and implementation or, for a claim about an algorithm, of "
    "an independent implementation.",
    "Besides": "The geometric mean (geomean), the subgroup and the tolerance change no verdict. "
    "The subgroup was chosen after seeing the data. The tolerance says what the verdict on this "
    "data would be with another one in the place of ±5% or ±10%.",
}
_MOST_IN_PLACE = 3
"""A note that more claims share is given once, under the method."""
_WEB = re.compile(r"https?://[^\s/?#\\]+\S*", re.IGNORECASE)


def links_of(source: Source) -> list[tuple[str, str | None]]:
    """Each address as written, with a target only if it is a DOI or on the web."""
    links = []
    for text in filter(None, [source.doi, source.url]):
        target = None
        if doi := as_doi(plain(text)):
            target = f"https://doi.org/{quote(doi, safe='/:;')}"
        elif _WEB.fullmatch(plain(text)):
            target = quote(plain(text), safe="/:?#=&%+,;@~")
        links.append((text, target))
    return links


def citation(source: Source, title: str) -> str:
    other = source.title if source.title != title else None
    software = joined(*(f"{name} {version}" for name, version in source.software.items()))
    facts = other, str(source.year or ""), source.version, software and f"ran with {software}"
    text = joined(joined(*source.authors), *facts, by=" · ")
    return f"{text} ·" if text and (source.doi or source.url) else text


def narrowings(audit: Audit, with_names: bool = True) -> Iterator[str]:
    if audit.only:
        names = f": only the claims named {listed(audit.only, 'or')}"
        yield f"This is a selection{names if with_names else ' of the claims'}."
    if audit.reading:
        yield f"The checker chose one reading for every claim: {words.READINGS[audit.reading]}."


def review_of(audit: Audit, paper: PaperAudit) -> Review:
    names = {finding.name for finding in paper.findings}
    return Review.of_findings(audit.conclusions, names, paper.discrepancies)


def outcome(audit: Audit, paper: PaperAudit) -> Iterator[str]:
    """For the terminal, so that a report on a draft or on no evidence is not sent unseen."""
    yield from wrapped(review_of(audit, paper).opening, rest="  ")
    if drafts := sum(bool(claim.todo) for claim in paper.claims):
        yield f"  Not checked: {counted(drafts, 'claim')} with a TODO; see `citeark validate`."


def warnings(paper: PaperAudit, review: Review) -> Iterator[str]:
    """With no ids, for a review."""
    for item in paper.highlights:
        quotes = [f"“{shortened(ref.says, 60)}”" if ref.says else "a figure" for ref in item.about]
        yield f"{item.text}: {some_of(quotes)}."
    yield from review.cautions()


def extent(refs: Sequence[Ref]) -> str:
    return how_many(sum(not ref.cells for ref in refs), sum(ref.cells for ref in refs))


def named(refs: Sequence[Ref]) -> str:
    names = ", ".join(ref.name for ref in refs)
    return names if len(refs) == 1 and not refs[0].cells else f"{extent(refs)}: {names}"


def reach(cause: model.SharedReason) -> str:
    return f"Blocks {extent(cause.holds_back) or 'no verdict'}."


def columns(paper: PaperAudit) -> list[model.DatasetAudit]:
    """The datasets that give some claim a label."""
    used = {view.body for claim in paper.claims for view in claim.results if view.entry.assessment}
    return [dataset for dataset in paper.bodies if dataset.name in used]


def strict(claim: model.ClaimAudit) -> str:
    how = ", by an independent implementation" if claim.independent else ""
    where = f", on {listed(claim.settled_on)}{how}" if claim.settled_on else ""
    return f"{words.VERDICTS[claim.verdict]}{where}"


def label_of(view: ResultView) -> str:
    found = view.entry.assessment
    return words.label_name(found.label, found.basis) if found else "no label"


def facts(view: ResultView) -> list[tuple[str, str]]:
    """The tolerance matters only where the data is in the claim's scope."""
    is_in_scope = view.entry.assessment and view.entry.assessment.basis == "as_published"
    return [
        (name, text) for name, text in facts_of(view.worded) if is_in_scope or name != "tolerance"
    ]


def values(view: ResultView) -> str:
    """The range of the values, with all that keeps it from being the claim's."""
    result, found = view.entry, [pair.value for pair in view.entry.pairs]
    cells = len(found) + len(result.missing) + len(result.left_out)
    excluded = sum(bool(pair.set_aside) for pair in result.pairs)
    return joined(
        show_range(result, min(found), max(found)) if found else "no value",
        configurations(len(found), cells) if 0 < len(found) < cells else "",
        f"{excluded} excluded" if excluded else "",
        "another device" if result.has_reason("device_mismatch") else "",
        view.substitute,
    )


def agreement(figure: model.FigureAudit, dataset: model.DatasetAudit) -> str:
    """How far off a dataset is, which counts of labels do not tell."""
    found = [(c.label, v.worded) for c in figure.cells for v in c.results if v.body == dataset.name]
    shares = [
        pair.value / float(printed)
        for printed, result in found
        for pair in result.pairs
        if printed != OOM and float(printed) and not pair.set_aside
    ]
    ends = dict.fromkeys(f"{share:.0%}" for share in (min(shares), max(shares))) if shares else ()
    aside = "" if any(result.assessment for _, result in found) else " They give no label."
    return f"the values are {' to '.join(ends)} of the printed ones.{aside}" if ends else ""


def explanation(view: ResultView) -> Iterator[str]:
    """Of the readings of one dataset."""
    reasons = view.entry.reasons
    yield from (reason.message for reason in reasons if reason.code in words.REFUTATIONS)
    if view.substitute:
        yield f"Scored: {arms_of(view.entry)}."
    if titles := [words.REASONS[r.code].title.lower() for r in reasons if r.code in words.REASONS]:
        yield f"Noted: {'; '.join(titles)}."


def sorted_notes(section: model.Section, every: Sequence[NumberedNote]) -> list[list[NumberedNote]]:
    """Those to give in place, and those to point at."""
    notes = [every[number - 1] for number in section.remarks]
    is_figure = isinstance(section, model.FigureAudit)  # Its assumptions bear on many verdicts.
    near = [
        note for note in notes if not note.about[_MOST_IN_PLACE:] or (is_figure and not note.on)
    ]
    return [near, [note for note in notes if all(note is not other for other in near)]]


def note_text(note: NumberedNote) -> str:
    return f"On {listed(note.on)}. {note.text}" if note.on else note.text


def note_name(note: NumberedNote) -> str:
    caution = words.CAUTIONS.get(note.code)
    kind = "A/A test" if note.code == "control" else note.code.replace("_", " ")
    return f"{f'caution: {caution}' if caution else kind} [{note.number}]"


def called(used: model.ImplementationUsed) -> str:
    return joined(used.identity, used.version, *used.failures, by="; ") or "not recorded"


def error_of(used: model.ImplementationUsed) -> str:
    return "not recorded" if used.largest_error is None else f"{used.largest_error:.2g}"
