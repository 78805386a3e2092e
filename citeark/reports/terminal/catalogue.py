"""What `citeark list` shows: each paper's bottom line, and on request its findings."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from typing import Any

from citeark.model.finding.finding import Finding
from citeark.model.listing import counted
from citeark.model.verdicts import Verdicts
from citeark.reports.summary.counts import as_fields, show_tally, tally
from citeark.reports.summary.formatting import wrapped
from citeark.reports.summary.review import Review


def _by_paper(findings: Sequence[Finding]) -> dict[str, list[Finding]]:
    papers = defaultdict(list)
    for finding in findings:
        papers[finding.paper or finding.id].append(finding)
    return papers


def _names(findings: Sequence[Finding]) -> set[str]:
    return {finding.name for finding in findings}


def _tallies(names: Collection[str], verdicts: Verdicts) -> dict[str, Counter[str]]:
    own = [entry for entry in verdicts.claims if entry.finding in names]
    return {
        "claims": tally(entry for entry in own if not entry.figure),
        "figure_cells": tally(entry for entry in own if entry.figure),
    }


def tally_lines(names: Collection[str], verdicts: Verdicts, indent: str) -> list[str]:
    """Of the findings with these names: their claims, and their figure cells."""
    lines = []
    for kind, counts in _tallies(names, verdicts).items():
        if counts:
            label = counted(counts.total(), kind.replace("_", " ").removesuffix("s"))
            lines += wrapped(show_tally(counts), f"{indent}{label}: ")
    return lines


def listing(findings: Sequence[Finding], verdicts: Verdicts) -> dict[str, Any]:
    return {
        "papers": [
            {"name": paper, "bottom_line": _bottom_line(own, verdicts)}
            | {k: as_fields(v) for k, v in _tallies(_names(own), verdicts).items()}
            for paper, own in _by_paper(findings).items()
        ],
        "findings": [
            {
                "name": finding.name,
                "device": finding.device,
                "claims": [{"id": claim.id, "says": claim.says} for claim in finding.claims],
                "figures": [{"id": one.id, "cells": len(one.bars)} for one in finding.figures],
            }
            for finding in findings
        ],
    }


def _bottom_line(findings: Sequence[Finding], verdicts: Verdicts) -> str:
    names = _names(findings)
    return Review.of([one for one in verdicts.conclusions if one.finding in names]).in_a_line


def describe_catalogue(findings: Sequence[Finding], verdicts: Verdicts, details: bool) -> str:
    papers, lines = _by_paper(findings), []
    for paper, own in papers.items():
        lines.append(f"{paper:{max(map(len, papers))}}  {_bottom_line(own, verdicts)}")
        width = max(len(finding.name) for finding in own)
        for finding in own if details else ():
            lines += wrapped(", ".join(finding.ids), f"    {finding.name:{width}}  ")
    return "\n".join(lines)
