"""Splits a passage into sentences."""

import re
from collections.abc import Iterator

_LONGEST = 1200
_END = re.compile(r"""[.!?]["'”’)\]]{0,3} (?=["'“‘(\[]?[^\W_])|(?<=[。！？])| [•◦▪|] """)
_ABBREVIATION = re.compile(
    r"(?<![\w/])(?:vs|e\.g|i\.e|cf|al|approx|ca|resp|avg|max|figs?|eqn?s?|tab|(?<!\d )sec|refs?"
    r"|alg|incl|w\.r\.t|(?<![\d.] )(?-i:[A-WYZ]))\.$",
    re.IGNORECASE,
)


def sentences(text: str) -> Iterator[tuple[int, int]]:
    """The start and end of each. Text that never ends one is cut at spaces."""
    start = 0
    for end in (*_ends(text), len(text)):
        while end - start > _LONGEST:
            cut = text.rfind(" ", start + 1, start + _LONGEST) + 1 or start + _LONGEST
            yield start, cut
            start = cut
        if end > start:
            yield start, end
        start = end


def _ends(text: str) -> Iterator[int]:
    for found in _END.finditer(text):
        at = found.start()
        # A name such as "zstd" may start a sentence, but only after a plain full stop.
        is_plain = found[0] == ". " and not text.endswith(("etc", "."), 0, at)
        goes_on = (
            text[at : at + 1] in ".!?"
            and text[found.end() : found.end() + 1].islower()
            and not is_plain
        )
        if not goes_on and not _ABBREVIATION.search(text, max(at - 8, 0), at + 1):
            yield found.end()
