"""Short phrases about the parts of a finished audit. HTML and Markdown use the same ones."""

from collections.abc import Iterator, Sequence

from citeark.model.finding.figure import OOM
from citeark.model.finding.finding import Source
from citeark.model.listing import counted, listed, some_of
from citeark.reports.audit.labels import ANSWERS, READINGS
from citeark.reports.audit.model import (
    Audit,
    Body,
    Cause,
    ClaimAudit,
    FigureAudit,
    ImplementationUsed,
    PaperAudit,
    Ref,
    Remark,
    Result,
    Section,
)
from citeark.reports.audit.names import extent
from citeark.reports.audit.prose import title_of
from citeark.reports.audit.tables import sides_of
from citeark.reports.summary.conclusions import label_name
from citeark.reports.summary.formatting import shortened, wrapped
from citeark.reports.summary.reasons import CAUTIONS, REFUTATIONS
from citeark.reports.summary.review import Review
from citeark.reports.summary.values import show_range

_MOST_IN_PLACE = 3
"""A note that more claims share is given once, under the method."""


def citation(source: Source, title: str) -> str:
    other = source.title if source.title != title else None
    parts = [", ".join(source.authors), other, str(source.year or ""), source.version]
    return " · ".join(filter(None, parts)) + " ·" * bool(any(parts) and (source.doi or source.url))


def narrowings(audit: Audit, with_names: bool = True) -> Iterator[str]:
    if audit.only:
        names = (
            f": only the claims named {listed(audit.only, 'or')}"
            if with_names
            else " of the claims"
        )
        yield f"This is a selection{names}."
    if audit.reading:
        yield f"The checker chose one reading for every claim: {READINGS[audit.reading]}."


def review_of(audit: Audit, paper: PaperAudit) -> Review:
    names = {finding.name for finding in paper.findings}
    return Review.of([one for one in audit.conclusions if one.finding in names])


def outcome(audit: Audit, paper: PaperAudit) -> Iterator[str]:
    """For the terminal, so that a report on a draft or on no evidence is not sent unseen."""
    review = review_of(audit, paper)
    yield from wrapped(f"{review.title}: {review.bottom_line}. {review.footing}".strip(), rest="  ")
    if drafts := sum(bool(claim.todo) for claim in paper.claims):
        yield f"  Not checked: {counted(drafts, 'claim')} with a TODO; see `citeark validate`."


def warnings(paper: PaperAudit, review: Review) -> Iterator[str]:
    """With no ids, for a review."""
    for one in paper.highlights:
        quotes = [f"“{shortened(ref.says, 60)}”" if ref.says else "a figure" for ref in one.about]
        yield f"{one.text}: {some_of(quotes)}."
    yield from review.cautions()


def named(refs: Sequence[Ref]) -> str:
    names = ", ".join(ref.name for ref in refs)
    return names if len(refs) == 1 and not refs[0].cells else f"{extent(refs)}: {names}"


def reach(cause: Cause) -> str:
    return f"Holds back {extent(cause.holds_back) or 'no verdict'}."


def columns(paper: PaperAudit) -> list[Body]:
    """The bodies that give some claim a label."""
    used = {r.body for claim in paper.claims for r in claim.results if r.entry.assessment}
    return [body for body in paper.bodies if body.name in used]


def strict(claim: ClaimAudit) -> str:
    how = ", by an independent implementation" if claim.independent else ""
    where = f", on {listed(claim.settled_on)}{how}" if claim.settled_on else ""
    return f"{ANSWERS[claim.verdict].partition(',')[0]}{where}"


def label_of(result: Result) -> str:
    found = result.entry.assessment
    return label_name(found.label, found.basis) if found else "no label"


def values(result: Result) -> str:
    """The range of the cells, with all that keeps it from being the claim's."""
    entry = result.entry
    cells = len(entry.pairs) + len(entry.missing) + len(entry.left_out)
    aside = sum(bool(pair.set_aside) for pair in entry.pairs)
    found = [pair.value for pair in entry.pairs]
    parts = [
        show_range(entry, min(found), max(found)) if found else "no value",
        f"{len(entry.pairs)} of {cells} cells" * (0 < len(entry.pairs) < cells),
        f"{aside} set aside" * bool(aside),
        "another device" * entry.has_reason("device_mismatch"),
        result.stand_in,
    ]
    return ", ".join(filter(None, parts))


def agreement(figure: FigureAudit, body: Body) -> str:
    """How far off a body is, which counts of labels do not tell."""
    shares = [
        pair.value / float(cell.label)
        for cell in figure.cells
        for result in cell.results
        for pair in result.shown.pairs
        if result.body == body.name and cell.label != OOM and float(cell.label)
        if not pair.set_aside
    ]
    ends = dict.fromkeys(f"{share:.0%}" for share in (min(shares), max(shares))) if shares else ()
    own = (one for cell in figure.cells for one in cell.results if one.body == body.name)
    aside = "" if any(one.entry.assessment for one in own) else " They give no label."
    return f"the values are {' to '.join(ends)} of the printed ones.{aside}" if ends else ""


def standing(result: Result) -> Iterator[str]:
    """What explains the readings of one dataset."""
    entry = result.entry
    yield from (reason.message for reason in entry.reasons if reason.code in REFUTATIONS)
    if result.stand_in:
        yield f"Scored: {sides_of(entry)}."
    if titles := [title_of(r.code).lower() for r in entry.reasons if r.code not in REFUTATIONS]:
        yield f"Noted: {'; '.join(titles)}."


def sorted_remarks(section: Section, every: Sequence[Remark]) -> tuple[list[Remark], list[Remark]]:
    """Those to give in place, and those to point at."""
    own = [every[number - 1] for number in section.remarks]
    is_figure = isinstance(section, FigureAudit)  # Its assumptions bear on many verdicts at once.
    near = [one for one in own if not one.about[_MOST_IN_PLACE:] or (is_figure and not one.on)]
    return near, [one for one in own if all(one is not other for other in near)]


def remark(one: Remark) -> str:
    return f"On {listed(one.on)}. {one.text}" if one.on else one.text


def remark_name(one: Remark) -> str:
    kind = f"caution: {CAUTIONS[one.code]}" if one.code in CAUTIONS else one.code.replace("_", " ")
    return f"{kind} [{one.number}]"


def called(one: ImplementationUsed) -> str:
    return "; ".join(filter(None, [one.identity, one.version, *one.failures])) or "not recorded"


def error_of(one: ImplementationUsed) -> str:
    return "not recorded" if one.largest_error is None else f"{one.largest_error:.2g}"
