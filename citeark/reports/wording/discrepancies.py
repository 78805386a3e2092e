"""The places where a paper disagrees with itself. `check` finds them, and its folder keeps them."""

from collections.abc import Iterable, Sequence

from citeark.model.checked import Discrepancy
from citeark.model.finding.finding import Finding
from citeark.reports.wording.formatting import clipped, shortened, unique

MOST_DISCREPANCIES = 3
"""In a short review. Its details give the rest."""


def discrepancy_text(one: Discrepancy) -> str:
    which = f"{shortened(one.says, 80)} in " if one.kind != "abstract" and one.sentence else ""
    return f"{which}“{one.excerpt}” ({one.at}). {one.message}"


def discrepancies_of(findings: Iterable[Finding]) -> list[str]:
    return unique(text for finding in findings for text in finding.discrepancies)


def discrepancy_lines(texts: Sequence[str], most: int) -> list[str]:
    lines = [line for text in texts[:most] for line in clipped(text, 4, "!  ")]
    return lines + [f"!  and {len(texts) - most} more"] * (len(texts) > most)
