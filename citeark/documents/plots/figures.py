"""Fills in a figure's values, from a PDF's page or from the files that LaTeX includes."""

import io
from collections.abc import Sequence
from dataclasses import replace
from statistics import median
from typing import NamedTuple

import pdfplumber
from pdfplumber.page import Page

from citeark.documents.floats import Float
from citeark.documents.plots.budget import Budget
from citeark.documents.plots.drawing import Box, Drawing, Point, X, Y
from citeark.documents.plots.interpreter import DAMAGED, drawing_of
from citeark.documents.plots.labels import turned
from citeark.documents.plots.layout import Layout, layout_of
from citeark.documents.plots.legends import Legend
from citeark.documents.plots.reader import read_plots
from citeark.documents.plots.regions import regions_of

_LARGEST_TEXT = 10
_APART = 300
"""How far from each other files are laid, in points, so that none takes another's labels."""


class FigureFile(NamedTuple):
    data: bytes
    page: int
    trim: tuple[float, ...]
    """What is cut off at the left, bottom, right and top."""
    title: str


def with_plots(
    page: Page,
    floats: Sequence[Float],
    captions: Sequence[Sequence[float]],
    budget: Budget,
    earlier: list[Legend],
) -> list[Float]:
    """`captions` has the left, top, right and bottom of each, from the page's top left corner.
    `earlier` has the legends of the pages before, and gets this page's.
    """
    boxes = [Box(a, page.height - d, c, page.height - b) for a, b, c, d in captions]
    figures = [index for index, one in enumerate(floats) if one.kind == "figure"]
    filled = list(floats)
    if figures:
        drawing = drawing_of(page, budget)
        tables = [box for index, box in enumerate(boxes) if index not in figures]
        whole = Box(0, 0, page.width, page.height)
        regions = regions_of([boxes[index] for index in figures], tables, whole, drawing)
        layouts = [layout_of(drawing.within(region)) for region in regions]
        for index, layout in zip(figures, layouts, strict=True):
            elsewhere = _legends_for(layout, layouts, earlier)
            plots = read_plots(layout, floats[index].location, elsewhere)
            filled[index] = replace(floats[index], **plots._asdict())
        earlier += [legend for layout in layouts for legend in layout.legends]
    return filled


def _legends_for(layout: Layout, page: list[Layout], earlier: list[Legend]) -> list[list[Legend]]:
    """One legend may serve a page, or a whole paper. Default styles recur with other names, so
    a figure that may have a legend of its own takes none from afar.
    """
    others = [legend for other in page if other is not layout for legend in other.legends]
    if layout.legends:
        whole = Box.union(legend.box for legend in layout.legends)
        return [[legend for legend in others if legend.box.gap(whole, Y) < 0]]
    above = [other.legends for other in page[: page.index(layout)] if other.legends]
    return above[-1:] + ([] if layout.has_other_words else [others, earlier + others])


def with_plots_of_files(figure: Float, files: Sequence[FigureFile], budget: Budget) -> Float:
    """They are read as one drawing, since one file may hold the legend of the others."""
    whole, titles, start = Drawing(), {}, 0.0
    for source, file in enumerate(files, 1):
        try:
            with pdfplumber.open(io.BytesIO(file.data), pages=[file.page]) as pdf:
                [page] = pdf.pages
                left, bottom, right, top = file.trim
                shown = Box(left, bottom, page.width - right, page.height - top)
                drawing = drawing_of(page, budget, shown, source)
        except Exception:  # pdfminer has no one error for a damaged file.
            return replace(figure, not_read=DAMAGED)
        # LaTeX shrinks a file until its text is about as large as the page's.
        scale = min(1, _LARGEST_TEXT / median([label.size for label in drawing.labels] or [1]))
        place = _Placement(scale, (start, -start - scale * shown.top))
        whole.extend(place.drawing(drawing))
        titles[place.box(shown)] = file.title
        start += scale * max(shown.right, shown.top) + _APART
    return replace(figure, **read_plots(layout_of(whole, titles), figure.location)._asdict())


class _Placement(NamedTuple):
    scale: float
    origin: Point

    def point(self, point: Point) -> Point:
        return self.origin[X] + self.scale * point[X], self.origin[Y] + self.scale * point[Y]

    def box(self, box: Box) -> Box:
        return Box(*self.point(box[:2]), *self.point(box[2:]))

    def drawing(self, drawing: Drawing) -> Drawing:
        shapes = [
            replace(
                shape,
                points=[self.point(point) for point in shape.points],
                box=self.box(shape.box),
                clip=self.box(shape.clip),
                dash=tuple(self.scale * length for length in shape.dash),
                width=self.scale * shape.width,
            )
            for shape in drawing.shapes
        ]
        labels = [
            replace(
                label,
                box=self.box(label.box),
                upright=self._replace(origin=turned(self.origin, -label.angle)).box(label.upright),
                size=self.scale * label.size,
            )
            for label in drawing.labels
        ]
        return Drawing(shapes, labels, [self.box(box) for box in drawing.images], drawing.skipped)
