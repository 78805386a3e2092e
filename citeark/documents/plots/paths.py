"""From the paths that a page paints to shapes."""

import math
from collections.abc import Iterator
from typing import Any

from pdfminer.utils import Matrix

from citeark.documents.plots.drawing import NEAR, Point, Shape, X, Y


def is_same_shape(earlier: Shape, later: Shape) -> bool:
    is_alike = (earlier.is_rectangle and later.is_rectangle) or len(earlier.points) == len(
        later.points
    )
    # The thin parts of a stack are near each other.
    thickness = min(map(later.box.length, (X, Y)))
    slack = min(0.2, 0.01 + thickness / 3) if earlier.fill and later.fill else 0.2
    # MATLAB fills all the bars of a series before it draws their edges.
    is_edge = earlier.is_rectangle and not (later.fill or earlier.stroke)
    is_soon = later.order - earlier.order <= (40 if is_edge else 4)
    # The hole of a small o is near its edge.
    is_hole = later.order == earlier.order and later.is_curved and later.box != earlier.box
    return is_soon and not is_hole and earlier.box.is_like(later.box, slack) and is_alike


def painted_again(earlier: Shape, later: Shape) -> bool:
    """Adds `later`'s paints to `earlier`, unless they are two shapes that happen to coincide."""
    under, over = earlier.fill, later.fill
    is_one_edge = not earlier.stroke or later.stroke in (None, earlier.stroke)
    if over and over.pattern and under and not under.pattern:
        earlier.fill = over._replace(colour=over.colour or under.colour, opacity=under.opacity)
    elif over and (not under or under.is_white) and is_one_edge:
        earlier.fill = over
    elif over not in (None, under) or not (is_one_edge or (under and later.is_rectangle)):
        return False
    if later.stroke:
        earlier.stroke, earlier.dash, earlier.width = later.stroke, later.dash, later.width
    return True


def pieces_of(path: Any, matrix: Matrix) -> Iterator[tuple[list[Point], list[Point], bool]]:
    """The points of each, these with its curves' control points, and whether it is closed."""
    points: list[Point] = []
    hull: list[Point] = []
    is_closed = False
    a, b, c, d, e, f = matrix
    for operator, *numbers in (*path, ("m", 0, 0)):
        if operator == "m":
            if len(points) > 2 and math.dist(points[0], points[-1]) < NEAR / 6:
                yield points[:-1], hull, True
            elif len(points) > 1:
                yield points, hull, is_closed
            points, hull, is_closed = [], [], False
        if operator == "h":
            is_closed = True
        else:
            for index in range(0, len(numbers), 2):
                x, y = numbers[index], numbers[index + 1]
                hull.append((a * x + c * y + e, b * x + d * y + f))
            points.append(hull[-1])
