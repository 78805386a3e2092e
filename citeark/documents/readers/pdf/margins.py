"""Takes the running heads and page numbers off a PDF's pages."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median_low

from citeark.documents.readers.pdf.lines import Line

_PAGE_NUMBER = re.compile(r"^\W*(?:page )?\d+(?:(?::| of |/)\d+)?\b\W*|\W*\b\d+(?::\d+)?\W*$", re.I)


def without_margins(pages: Sequence[Sequence[Line]]) -> list[Line]:
    lines = [line for page in pages for line in page]
    edges = {line for page in pages for line in _at_the_edges(page)}
    repeats = Counter(text for _, text in {(one.page, _without_page_number(one)) for one in edges})

    def recurs(line: Line, times: int) -> bool:
        """What may be a claim must stand once more."""
        text = _without_page_number(line)
        return not text or repeats[text] >= times + bool(re.search(r"\d ?[x×%]|\.$", text))

    running = {line for line in edges if recurs(line, 2)}
    # A head that names the section may stand once only. It is known by its height on the page.
    pages_at: dict[int, set[int]] = defaultdict(set)
    for line in edges:
        if line in running or line.text.endswith(f" {line.page}"):
            pages_at[round(line.y)].add(line.page)
    inner = [line.y for line in lines if line not in edges]
    top, bottom = min(inner, default=0) - 5, max(inner, default=0) + 5
    for line in edges if inner else ():
        if len(pages_at[round(line.y)]) > 1 and not top < line.y < bottom and recurs(line, 1):
            running.add(line)
    return [line for line in lines if line not in running]


def _at_the_edges(lines: Sequence[Line]) -> Iterator[Line]:
    """The top and bottom rows, where a gap sets them off that is wider than the usual one."""
    steps = [b.y - a.y for a, b in pairwise(lines) if b.y > a.y]
    usual = median_low(steps) if len(steps) > 4 else 0
    for sign in (1, -1):
        inwards = sorted(lines, key=lambda line: sign * line.y)
        for at, (line, following) in enumerate(pairwise(inwards[:5]), 1):
            if abs(following.y - line.y) > max(1.7 * line.size, 1.1 * usual):
                yield from inwards[:at]
                break


def _without_page_number(line: Line) -> str:
    return _PAGE_NUMBER.sub("", line.text[:200])
