"""What a paper's claims and figures are called in its audit, and the anchors that lead to them."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from citeark.model.finding.claim import Claim
from citeark.model.finding.finding import Finding
from citeark.model.verdicts import ClaimVerdict
from citeark.reports.audit.model import Ref, Statement
from citeark.reports.summary.counts import by_claim, by_text, grouped, section_of
from citeark.reports.summary.formatting import unique

_LONGEST_SLUG = 60

Stated = tuple[Finding, Claim, ClaimVerdict]
"""A result, with the claim as its finding states it."""


def slugs(names: Iterable[str]) -> list[str]:
    """Safe in a file name and in a link, and no two alike."""
    taken: dict[str, None] = {}
    seen = Counter[str]()
    for name in names:
        slug = stem = re.sub(r"[^a-z0-9]+", "-", name.lower())[:_LONGEST_SLUG].strip("-") or "x"
        while slug in taken:
            seen[stem] += 1
            slug = f"{stem}-{seen[stem] + 1}"
        taken[slug] = None
    return list(taken)


class Anchors:
    def __init__(self, results: Sequence[ClaimVerdict]) -> None:
        keys = unique(map(section_of, results))
        several = len({finding for finding, _ in keys}) > 1
        names = [
            f"{finding.rpartition('/')[2]}/{name}" if several else name for finding, name in keys
        ]
        self._known = dict(zip(keys, zip(names, slugs(names), strict=True), strict=True))

    def refs(self, results: Iterable[ClaimVerdict]) -> list[Ref]:
        refs = []
        for key, group in grouped(results, section_of).items():
            name, slug = self._known[key]
            says, cells = (None, len(by_claim(group))) if group[0].figure else (group[0].says, 0)
            refs.append(Ref(name=name, anchor=f"claim-{slug}", says=says, cells=cells))
        return refs

    def statements(self, said: Iterable[tuple[ClaimVerdict, str]]) -> list[Statement]:
        """Each text once, the most widely shared first."""
        statements = [
            Statement(text=text, about=self.refs(results), on=unique(r.device for r in results))
            for text, results in by_text(said).items()
        ]
        return sorted(statements, key=lambda statement: weight(statement.about), reverse=True)


def weight(refs: Sequence[Ref]) -> tuple[int, int]:
    """A figure weighs as one claim, so that its hundred bars do not drown the prose."""
    return len(refs), sum(ref.cells for ref in refs)
