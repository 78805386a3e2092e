"""The titles that tell apart the same cases in several tables of one file."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterable
from typing import NamedTuple

from citeark.importers.table.rows import Block

SECTION = "section"
_DATE = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}(?:[T ][0-9]{2}:[0-9]{2}(?::[0-9]{2})?Z?)?")
_REPEAT = re.compile(r"(?i)\b(run|trial|round|repeat|attempt) ?#?[0-9]+( ?(of|/) ?[0-9]+)?\b")
_LONGEST = 80


class Title(NamedTuple):
    section: str = ""
    date: str = ""


def titles_of(
    blocks: Iterable[Block], figures: Iterable[tuple[Hashable, Block]]
) -> dict[Block, Title]:
    """None has a title unless some figure is in two blocks. The shortest titles that will do."""
    homes: dict[Hashable, set[Block]] = defaultdict(set)
    for figure, block in figures:
        homes[figure].add(block)
    shared = {frozenset(own) for own in homes.values() if len(own) > 1}
    if not shared:
        return {}
    spellings = {block: _spellings(block) for block in blocks}
    choices = [{block: own[at] for block, own in spellings.items()} for at in range(3)]
    titles = max(choices, key=lambda one: sum(len({one[b] for b in own}) for own in shared))
    has_sections = any(len({titles[block].section for block in own}) > 1 for own in shared)
    return {block: one if has_sections else Title("", one.date) for block, one in titles.items()}


def _spellings(block: Block) -> list[Title]:
    found = []
    for parts in (block.headings[-1:], block.headings, (*block.headings, block.caption)):
        text = " / ".join(part.strip("*_:=- ")[:_LONGEST] for part in parts if part)
        date = _DATE.search(text)
        found.append(Title(_REPEAT.sub("", _DATE.sub("", text)).strip(), date[0] if date else ""))
    return found
