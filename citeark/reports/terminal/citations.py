"""What `citeark cite` shows: each work, what it builds on, and how those papers' claims stand."""

from collections.abc import Sequence

from citeark.citations.records import Citations, Notice, Reference, Work
from citeark.model.listing import counted
from citeark.reports.summary.formatting import plain, shortened, wrapped
from citeark.reports.terminal.catalogue import tally_lines

_AUTHORS_SHOWN = 3
_KEY_WIDTH = 24
_HOW = {"retraction": "", "withdrawal": " (withdrawn)", "removal": " (removed)"}
_MATCHED_BY = {
    "doi": "DOI",
    "arxiv": "arXiv id",
    "title_and_year": "title and year",
    "title": "title alone",
}


def describe_citations(found: Citations) -> str:
    # The entries of a bibliography have no references of their own, and read best as one list.
    alone = [work for work in found.works if work.references or len(found.works) == 1]
    listed = [work for work in found.works if not work.references and len(found.works) > 1]
    sections = [_work(work, found) for work in alone]
    if listed:
        sections.append(_list(listed, "work", found))
    if found.papers:
        sections.append(_standings(found))
    return "\n\n".join("\n".join(lines) for lines in sections)


def describe_filling(found: Citations, shown: str) -> str:
    if not found.filled:
        return plain(f"The source of {shown} agrees with the record; nothing was written.")
    return plain(f"Wrote {', '.join(found.filled)} to the source of {shown}.")


def _work(work: Work, found: Citations) -> list[str]:
    lines = wrapped(work.full_title or "(no title)")
    for facts in ([_authors(work), str(work.year or ""), work.venue], _identifiers(work)):
        if any(facts):
            lines += wrapped(", ".join(filter(None, facts)), "  ")
    lines += _remarks(work, "is", found, "  ")
    if not work.references:
        return [*lines, "  The record lists no references."]
    return [*lines, "", *_list(work.references, "reference", found)]


def _list(cited: Sequence[Reference], noun: str, found: Citations) -> list[str]:
    keys = [one.key or "" for one in cited]
    # Some publishers' keys repeat the whole DOI.
    if noun == "reference" and not all(0 < len(key) <= _KEY_WIDTH for key in keys):
        keys = [str(number) for number in range(1, len(cited) + 1)]
    width = min(max(map(len, keys)), _KEY_WIDTH)
    lines = []
    for heading, is_linked in (("In the catalogue", True), ("Not linked", False)):
        own = [pair for pair in zip(keys, cited, strict=True) if bool(pair[1].paper) == is_linked]
        if own:
            lines.append(f"{heading}: {len(own)} of {counted(len(cited), noun)}")
        for key, one in own:
            indent = " " * (width + 4)
            lines += wrapped(_brief(one), f"  {shortened(key, 60):{width}}  ", indent)
            lines += _remarks(one, "builds on" if noun == "reference" else "is", found, indent)
    return lines


def _brief(cited: Reference) -> str:
    if cited.text and not cited.title:
        return cited.text
    about = ", ".join(filter(None, [_authors(cited, 1), str(cited.year or "")]))
    name = cited.full_title or cited.venue
    parts = [name, about and f"({about})", *_identifiers(cited)]
    return " ".join(filter(None, parts)) or "(the record says nothing of it)"


def _authors(cited: Reference, most: int = _AUTHORS_SHOWN) -> str:
    return ", ".join(cited.authors[:most]) + " et al." * (len(cited.authors) > most)


def _identifiers(cited: Reference) -> list[str]:
    return [f"{kind}:{one}" for kind, one in (("doi", cited.doi), ("arXiv", cited.arxiv)) if one]


def _remarks(cited: Reference, verb: str, found: Citations, indent: str) -> list[str]:
    how = next((_HOW[one.type] for one in cited.notices if one.type in _HOW), "")
    remarks = [f"RETRACTED{how}"] * cited.retracted
    remarks += [f"notice: {_notice(one, 'see')}" for one in cited.notices if one.doi or one.date]
    if isinstance(cited, Work):
        remarks += [f"this is a notice: {_notice(one, 'of')}" for one in cited.updates]
    if cited.matched_by:
        versions = [
            version.name
            for paper in found.papers
            for version in paper.versions
            if cited.other_versions and version.findings[0] in cited.findings
        ]
        which = f" ({'; '.join(versions)})" if versions else ""
        remarks.append(f"{verb} {cited.paper}{which}, by {_MATCHED_BY[cited.matched_by]}")
    remarks += filter(None, [cited.doubt])
    return [line for one in remarks for line in wrapped(one, f"{indent}→ ")]


def _notice(notice: Notice, word: str) -> str:
    kind = notice.type.replace("_", " ") + (f" ({notice.date})" if notice.date else "")
    return f"{kind}{',' * (word == 'see')} {word} doi:{notice.doi}" if notice.doi else kind


def _standings(found: Citations) -> list[str]:
    lines = ["Their claims, as published; `citeark verify NAME` gives the reasons"]
    for paper in found.papers:
        [first, *others] = paper.versions
        version = "" if others or first.name == paper.name else f" ({first.name})"
        lines += [f"  {paper.name}{version}", *tally_lines(paper.findings, found.verdicts, "    ")]
        for one in paper.versions if others else []:
            lines += [f"    in {one.name}", *tally_lines(one.findings, found.verdicts, "      ")]
    return lines
