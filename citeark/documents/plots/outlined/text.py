"""Puts labels in the place of the shapes that draw them."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from citeark.documents.plots.budget import Budget
from citeark.documents.plots.drawing import Drawing, Shape
from citeark.documents.plots.labels import Glyph, labels_of
from citeark.documents.plots.outlined.lines import Line, lines_in
from citeark.documents.plots.outlined.parts import Outlines, runs_in, slants_in

_FEWEST = 5
"""Of the different characters of a page. Fewer may be markers that look like some."""


def with_outlined_text(drawing: Drawing, budget: Budget) -> Drawing:
    runs = runs_in(drawing.shapes)
    if len({len(shape.hull) for run in runs for shape in run}) < _FEWEST:
        return drawing
    slants, outlines = slants_in(runs), Outlines(budget)
    angles = [0, 90, *slants, *(angle - 90 for angle in slants), -90]
    lines = [line for run in runs for line in lines_in(outlines.parts_of(run), angles, outlines)]
    if budget.tries < 0 or len({text for line in lines for text in line.spelling.texts}) < _FEWEST:
        return drawing
    taken = {shape for line in lines for shape in _shapes(line)}
    shapes = [shape for shape in drawing.shapes if shape not in taken]
    labels = [
        replace(label, is_outlined=True)
        for line in _evened(lines)
        for label in labels_of(_glyphs(line), shapes)
    ]
    # Figma lays unseen text over its outlines, and a shadow is the text once more.
    once = {(a.text, round(a.box.left), round(a.box.bottom)): a for a in labels}.values()
    labels = [
        a for a in once if not any(a.box.distance(b.box) < -0.3 * a.size for b in drawing.labels)
    ]
    labels = sorted(drawing.labels + labels, key=lambda label: label.order)
    # What was painted next to what tells legends and the lines of a label, so a line counts once.
    skipped = sorted(
        {s.order for s in taken} - {s.order for s in shapes} - {a.order for a in labels}
    )
    for shape in shapes:
        shape.order -= bisect_left(skipped, shape.order)
    labels = [replace(a, order=a.order - bisect_left(skipped, a.order)) for a in labels]
    return replace(drawing, shapes=shapes, labels=labels)


def _shapes(line: Line) -> Iterator[Shape]:
    return (shape for glyph in line.glyphs for shape in glyph.shapes)


def _evened(lines: Sequence[Line]) -> Iterator[Line]:
    """Sizes and baselines that measure nearly the same are the same: that of the longest line."""
    sizes: list[float] = []
    baselines: dict[tuple[int, float], list[float]] = defaultdict(list)
    for line in sorted(lines, key=lambda line: -len(line.glyphs)):
        size = _like(line.spelling.size, sizes, 0.085 * line.spelling.size)
        baseline = _like(line.spelling.baseline, baselines[line.angle, size], 0.02 * size)
        yield line._replace(spelling=line.spelling._replace(size=size, baseline=baseline))


def _like(value: float, known: list[float], slack: float) -> float:
    same = next((other for other in known if abs(other - value) < slack), None)
    if same is None:
        known.append(value)
    return value if same is None else same


def _glyphs(line: Line) -> Iterator[Glyph]:
    """As a font would have set them: those of a word touch."""
    spelling, first = line.spelling, next(_shapes(line))
    boxes = [glyph.box for glyph in line.glyphs]
    assert first.fill
    rest = line.angle, first.fill.colour, first.order, first.source
    start, size = spelling.span[0], spelling.size
    for index, (text, shift) in enumerate(zip(spelling.texts, spelling.shifts, strict=True)):
        is_last = index + 1 == len(boxes)
        end = spelling.span[1] if is_last else (boxes[index].right + boxes[index + 1].left) / 2
        space = 0.1 * size * spelling.spaces[index]
        if space:
            space = max(space, end - boxes[index].right - 0.06 * size)
            # A typewriter's space is as wide as that between two labels, but a path is one text.
            is_one_path = len({glyph.shapes[0].order for glyph in line.glyphs}) == 1
            space = min(space, 0.25 * size) if is_one_path else space
        baseline = spelling.baseline + 0.3 * size * shift
        yield Glyph(text, start, baseline, end - space - start, size * (0.7 if shift else 1), *rest)
        start = end + space
