"""What may be a table: the rows between rules of one width, or those next to a caption."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from citeark.documents.readers.pdf.captions import Caption
from citeark.documents.readers.pdf.phrases import Box, Phrase, box_around, lines_in
from citeark.documents.readers.pdf.tables.columns import cells_of
from citeark.documents.readers.pdf.tables.rules import Rules
from citeark.documents.tables.cell_text import is_value

SUBCAPTION = re.compile(r"\(?[a-h]\) \S")
_NARROWEST = 40
_SAME_END = 3.5
_BESIDE = 70
_NARROWEST_PAGE = 320
_TALLEST_HEADER = 40
_DOUBLE_RULE = 4.5
"""In points."""
_LONGEST_PAUSE = 10
"""The phrases from elsewhere that a page may draw between two of one table."""


class Region(NamedTuple):
    box: Box
    phrases: list[Phrase]
    is_ruled: bool = True
    title: str = ""
    """Where a table has parts, such as "(a) Forward"."""


class PageText(NamedTuple):
    phrases: Sequence[Phrase]
    """Without those of the captions."""
    captions: Sequence[Caption]
    rules: Rules

    def band(self, across: Box, top: float, bottom: float) -> list[Phrase]:
        return [
            phrase
            for phrase in self.phrases
            if top < phrase.box.middle < bottom and phrase.box.overlap(across) > 1
        ]

    def beside(self, caption: Caption) -> list[Box]:
        box, others = caption.box, (other.box for other in self.captions)
        return [o for o in others if abs(o.middle - box.middle) < _BESIDE and o.overlap(box) < 0]

    def has_caption(self, across: Box, top: float, bottom: float) -> bool:
        return any(
            top < line.box.middle < bottom and line.box.overlap(across) > 0
            for caption in self.captions
            for line in caption.lines
        )


def ruled_regions(page: PageText) -> list[Region]:
    rules = [rule for rule in page.rules.horizontal if rule.width >= _NARROWEST]
    regions: list[Region] = []
    for widest in sorted(rules, key=lambda rule: -rule.width):
        if widest not in rules:
            continue
        alike = [
            rule
            for rule in rules
            if max(abs(rule.left - widest.left), abs(rule.right - widest.right)) < _SAME_END
        ]
        rules = [rule for rule in rules if rule not in alike]
        for stack in _stacks(alike, page):
            region = _region(stack, page)
            if region and not any(_repeats(region, wider) for wider in regions):
                regions.append(region)
                rules = [rule for rule in rules if not _holds(region.box, rule)]
    return regions


def _repeats(region: Region, wider: Region) -> bool:
    return 2 * len(set(region.phrases) & set(wider.phrases)) > len(region.phrases)


def _holds(box: Box, rule: Box) -> bool:
    return box.top - 3 < rule.top < box.bottom + 3 and rule.overlap(box) > rule.width / 2


def _stacks(rules: list[Box], page: PageText) -> Iterator[list[Box]]:
    stack = rules[:1]
    for rule in rules[1:]:
        if not _encloses_rows(stack[-1], rule, page):
            yield stack
            stack = []
        stack.append(rule)
    yield stack


def _encloses_rows(upper: Box, lower: Box, page: PageText) -> bool:
    phrases = page.band(upper, upper.top, lower.top)
    if page.has_caption(upper, upper.top, lower.top):
        return False
    if not phrases:
        return lower.top - upper.top < _DOUBLE_RULE
    if any(_sticks_out(phrase, upper, 2) for phrase in phrases):
        return False
    lines = lines_in(phrases)
    ys = [upper.top, *(line[0].y for line in lines), lower.top]
    size = max(phrase.size for phrase in phrases)
    if any(below - above > 3.6 * size for above, below in pairwise(ys)):
        return False
    alone = [line[0] for line in lines if len(line) == 1]
    is_title = len(alone) == len(lines) and any(SUBCAPTION.match(one.text) for one in alone)
    is_spaced = lower.top - upper.top > (1.2 * len(lines) + 0.9) * size
    full = sum(one.is_prose and one.box.width > 0.9 * upper.width for one in alone)
    return not (is_title and is_spaced) and full < 2


def _sticks_out(phrase: Phrase, across: Box, sizes: float) -> bool:
    return phrase.box.width - phrase.box.overlap(across) > sizes * phrase.size


def _region(stack: list[Box], page: PageText) -> Region | None:
    """Its header may be above its first rule, and rows below its last."""
    box = box_around(stack)
    inner = page.rules.within(box._replace(left=box.left + 6, right=box.right - 6)).vertical
    taller = box_around([box, *inner])
    if _holds_rows(taller, box, page):
        box = taller
    inside = page.band(box, box.top, box.bottom)
    is_closed = len(lines_in(inside)) > 2 and len(stack) > 2
    above = _rows_beyond(box, box.top, -1, page, 0.9)
    below = _rows_beyond(box, box.bottom, 1, page, 1.0)
    if is_closed and not _has_numbers(below[:1]):
        below = []
    phrases = [*inside, *(phrase for line in (*above, *below) for phrase in line)]
    phrases = _drawn_together(phrases, page)
    if len(lines := lines_in(phrases)) < 2 or (len(stack) < 2 and not _has_numbers(lines)):
        return None
    return Region(box_around([box, *(phrase.box for phrase in phrases)]), phrases)


def _drawn_together(phrases: list[Phrase], page: PageText) -> list[Phrase]:
    """Without what lies unseen beneath a table, as the cropped text of a figure may."""
    own = {id(phrase) for phrase in phrases if not phrase.is_sideways}
    places = [at for at, phrase in enumerate(page.phrases) if id(phrase) in own]
    cuts = [at for at, (a, b) in enumerate(pairwise(places), 1) if b - a > _LONGEST_PAUSE]
    runs = [places[start:stop] for start, stop in pairwise([0, *cuts, len(places)])]
    main = [page.phrases[at] for at in max(runs, key=len)]
    others = [phrase for phrase in phrases if phrase not in main] if cuts else []
    if not any(_covers(one, other) for one in others for other in main):
        return phrases
    return main + [phrase for phrase in others if phrase.is_sideways]


def _covers(a: Phrase, b: Phrase) -> bool:
    return a.box.overlap(b.box) > a.size / 2 and abs(a.y - b.y) < 0.6 * a.size and not a.is_sideways


def _holds_rows(taller: Box, box: Box, page: PageText) -> bool:
    """As far as the rules between its columns reach, unless they are a drawing's."""
    added = page.band(box, taller.top, box.top) + page.band(box, box.bottom, taller.bottom)
    is_near = box.top - taller.top < _TALLEST_HEADER
    is_clear = not page.has_caption(box, taller.top, taller.bottom)
    return is_near and is_clear and not any(_sticks_out(one, box, 2) for one in added)


def _has_numbers(lines: list[list[Phrase]]) -> bool:
    return any(is_value(cell.text) for line in lines for cell in cells_of(line, [])[1:])


def _rows_beyond(
    across: Box, edge: float, sign: int, page: PageText, first_gap: float
) -> list[list[Phrase]]:
    """Going up or down from `edge`, until a gap, a caption or a paragraph."""
    band = page.band(across, *sorted((edge, sign * 1e9)))
    rows: list[list[Phrase]] = []
    kept, gap = 0, first_gap
    for line in lines_in(band)[::sign]:
        box, size = box_around(phrase.box for phrase in line), max(one.size for one in line)
        near, far = (box.top, box.bottom)[::sign]
        is_row = len(cells_of(line, [])) > 1 and not _is_running_text(line)
        if (
            sign * (near - edge) > gap * size
            or page.has_caption(across, *sorted((edge, box.middle)))
            or any(_sticks_out(phrase, across, 2) for phrase in line)
            or (not is_row and (_is_running_text(line) or SUBCAPTION.match(line[0].text)))
            or len(rows) > kept + 2
        ):
            break
        rows.append(line)
        is_title = abs(box.centre - across.centre) < size / 2
        is_spanning = sign < 0 < kept and (
            is_title or box.left > cells_of(rows[0], [])[0].box.right
        )
        kept = len(rows) if is_row or (is_spanning and len(rows) < kept + 3) else kept
        edge, gap = far, 1.1
    return rows[:kept]


def _is_running_text(line: list[Phrase]) -> bool:
    is_row = len(line) > 2 or (len(line) == 2 and is_value(line[-1].text))
    return any(one.is_prose for one in line) and not is_row


def unruled_regions(caption: Caption, page: PageText) -> Iterator[Region]:
    """The rows of numbers above a caption, and those below."""
    across = _text_column(caption, page)
    for edge, sign in ((caption.box.top, -1), (caption.box.bottom, 1)):
        rows = _rows_beyond(across, edge, sign, page, 3)
        if sum(_has_numbers([row]) for row in rows) >= max(2, len(rows) / 4):
            phrases = [phrase for row in rows for phrase in row]
            yield Region(box_around(phrase.box for phrase in phrases), phrases, is_ruled=False)


def _text_column(caption: Caption, page: PageText) -> Box:
    """Up to the paragraphs and the other captions beside it, if there are any."""
    box = caption.box
    prose = [phrase.box for phrase in page.phrases if phrase.is_prose and len(phrase.text) > 40]
    own = [other for other in prose if other.overlap(box) > 0]
    beside = [other for other in prose if other.overlap(box) < 0 and len(prose) - len(own) > 4]
    left = max((other.right for other in beside if other.right < box.left), default=-1e9)
    right = min((other.left for other in beside if other.left > box.right), default=1e9)
    if len(prose) > 4:  # The line numbers of a review copy stand in the margins.
        text = box_around([box, *prose])
        if text.width > _NARROWEST_PAGE:
            left, right = max(left, text.left - 4), min(right, text.right + 4)
    for other in page.beside(caption):
        if other.centre < box.centre:
            left = max(left, (other.right + box.left) / 2)
        else:
            right = min(right, (other.left + box.right) / 2)
    return box._replace(left=left + 1, right=right - 1)
