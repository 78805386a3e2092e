"""Splits the parts that were painted one after the other into lines of text, at any angle."""

from collections.abc import Iterator, Sequence
from statistics import median
from typing import NamedTuple

from citeark.documents.plots.drawing import Box, X, Y
from citeark.documents.plots.outlined.context import FARTHEST
from citeark.documents.plots.outlined.parts import Outlines, Part
from citeark.documents.plots.outlined.spelling import Spelling, spelling_of
from citeark.documents.plots.ticks import UNSURE

_LONGEST = 200
_IN_PARTS = {*"ij%:=≤≥±≈", "fi", "ti"}
_PLAIN = set("lI.,-_/:=+*×xXoO<>()[]@#&$·°→∆±≈∞" + UNSURE)
"""Markers, arrows and bars look like these."""
_TYPICAL = 0.12


class Line(NamedTuple):
    angle: int
    glyphs: list[Part]
    """Turned upright."""
    spelling: Spelling
    parts: int

    @property
    def merit(self) -> float:
        return sum(FARTHEST - cost for cost in self.spelling.costs)


def lines_in(parts: Sequence[Part], angles: Sequence[int], outlines: Outlines) -> Iterator[Line]:
    """`angles` has the likeliest first."""
    found = dict(_lines_by_start(parts, angles, outlines))
    used = {index for start, line in found.items() for index in range(start, start + line.parts)}
    for start, line in found.items():
        # What is left of "1e6" is another number.
        beside = [
            parts[i]
            for i in (start - 1, start + line.parts)
            if 0 <= i < len(parts) and i not in used
        ]
        own = Box.union(part.box for part in parts[start : start + line.parts])
        if len(line.glyphs) > 4 or all(
            own.distance(p.box) > 0.25 * line.spelling.size for p in beside
        ):
            yield line


def _lines_by_start(
    parts: Sequence[Part], angles: Sequence[int], outlines: Outlines
) -> Iterator[tuple[int, Line]]:
    start, last = 0, angles[0]
    while start < len(parts) and outlines.budget.tries >= 0:
        best: Line | None = None
        for angle in dict.fromkeys((last, *angles)):
            line = _line(parts[start : start + _LONGEST], angle, outlines)
            # A lone 6 at one angle is a 9 at another.
            if line and len(line.glyphs) == 1 and angle not in (0, 90, last):
                continue
            if line and (not best or line.merit > best.merit + 0.01):
                best = line
            if best and best.merit > 0.6 * FARTHEST * max(len(best.glyphs), 3):
                break
        if best:
            yield start, best
        start, last = (start + best.parts, best.angle) if best else (start + 1, last)


def _line(parts: Sequence[Part], angle: int, outlines: Outlines) -> Line | None:
    """The one that starts with the first of `parts`."""
    row = [parts[0].upright(angle)]
    extent = row[0].box
    for part in parts[1:]:
        part = part.upright(angle)
        if not _follows(row[-1], part, extent):
            break
        if len(row) > 3 and not any(map(_is_like_a_letter, row[-4:])):
            break
        row.append(part)
        extent = Box.union((extent, part.box))
    outlines.budget.tries -= len(row) + 2  # A line takes as long as two more parts.
    if not any(map(_is_like_a_letter, row)):
        return None
    glyphs = list(_glyphs(row, outlines))
    spelling = spelling_of(glyphs)
    is_mark = [
        c > FARTHEST and len(g.shapes) == 1 and len(g.shapes[0].points) <= 4
        for g, c in zip(glyphs, spelling.costs, strict=True)
    ]
    # A legend's sample may stand close before a name, and the next one close after it.
    if is_mark[0]:
        return None
    if is_mark[-1] and spelling.spaces[-2]:
        return _line(parts[: len(row) - 1], angle, outlines)
    is_text = median(spelling.costs) < _TYPICAL and _is_telling(spelling.texts)
    return Line(angle, glyphs, spelling, len(row)) if is_text else None


def _is_like_a_letter(part: Part) -> bool:
    """Or a digit."""
    match = part.outline.match
    return bool(match.distances[0] < FARTHEST) and match.templates[0].text.isalnum()


def _is_telling(texts: list[str]) -> bool:
    """Not a row of markers, which may pass for dots."""
    return not set(texts) <= _PLAIN and 3 * sum(t.isalnum() or t == "%" for t in texts) >= len(
        texts
    )


def _follows(last: Part, part: Part, extent: Box) -> bool:
    before, box = last.box, part.box
    # An i may start with its dot, and a number with its sign.
    height = max(extent.length(Y), box.length(Y), min(box.length(X), before.length(X)))
    is_one_path = last.shapes[0].order == part.shapes[0].order
    if (
        box.left - extent.right > (1 + 0.4 * is_one_path) * height
        or extent.gap(box, Y) > 0.4 * height
    ):
        return False
    is_next = box.middle(X) > before.middle(X) + 0.25 * (before.length(X) + box.length(X))
    if not is_one_path:
        return is_next
    is_piece = min(box.length(Y), before.length(Y)) < 0.65 * height
    return is_next or (is_piece and box.gap(before, X) < 0.5 * height)


def _glyphs(row: list[Part], outlines: Outlines) -> Iterator[Part]:
    """Parts that stand over each other are one glyph, unless they are only kerned."""
    start = 0
    while start < len(row):
        glyph, count = row[start], 1
        for size in (3, 2):
            some = row[start : start + size]
            if len(some) == size and _are_stacked(some):
                match = (whole := outlines.joined(some)).outline.match
                costs = [part.outline.match.distances[0] for part in some]
                # Some fonts draw a K or a Q in two strokes, of which one is no character.
                is_one = match.templates[0].text in _IN_PARTS or max(costs) > FARTHEST
                if is_one and match.distances[0] < 0.8 * FARTHEST:
                    glyph, count = whole, size
                    break
        yield glyph
        start += count


def _are_stacked(parts: list[Part]) -> bool:
    if parts[0].shapes[0].order != parts[-1].shapes[0].order:
        return False
    boxes = [part.box for part in parts]
    tallest = max(boxes, key=lambda box: box.length(Y))
    return all(box.gap(tallest, X) < 0 for box in boxes)
