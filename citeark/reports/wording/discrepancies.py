"""The places where a paper disagrees with itself. `check` finds them, and its folder keeps them."""

import re
from collections.abc import Iterable, Sequence

from citeark.model.checked import Discrepancy
from citeark.model.finding.finding import Finding
from citeark.reports.wording.formatting import clipped, shortened, unique

MOST_DISCREPANCIES = 3
"""In a short review. Its details give the rest."""
_LONGEST_QUESTION = 300
_EXCERPT = re.compile(r"^([^“]{1,80}) in “.*?” (?=\()")


def discrepancy_text(one: Discrepancy) -> str:
    which = f"{shortened(one.says, 80)} in " if one.kind != "abstract" and one.sentence else ""
    return f"{which}“{one.excerpt}” ({one.at}). {one.message}"


def discrepancy_question(text: str) -> str:
    """Without the words around its number, which the review has given already."""
    brief = _EXCERPT.sub(r"The text has \1 ", text)
    return f"{shortened(brief, _LONGEST_QUESTION)} Which is right?"


def discrepancies_of(findings: Iterable[Finding]) -> list[str]:
    return unique(text for finding in findings for text in finding.discrepancies)


def discrepancy_lines(texts: Sequence[str], most: int) -> list[str]:
    lines = [line for text in texts[:most] for line in clipped(text, 4, "!  ")]
    return lines + [f"!  and {len(texts) - most} more"] * (len(texts) > most)
