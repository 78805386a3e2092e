"""Tells which markers belong to which line."""

import math
from bisect import bisect
from collections import defaultdict
from itertools import pairwise

from citeark.documents.plots.drawing import NEAR, Point, Shape, UnreadableError, X, Y, distance_to
from citeark.documents.plots.marks import Marker, Style, Symbol, line_of
from citeark.store import limits


def take_markers(
    strokes: list[Shape], free: dict[Marker, None]
) -> dict[Shape, dict[Marker, Point]]:
    """Each line takes the markers of one style that stand on it. Lines may run together, so those
    choose first that have their markers' colour, the most of them, and are painted next to them.
    """
    markers, places = list(free), [marker.centre[X] for marker in free]
    crossings = sum(
        bisect(places, max(a[X], b[X]) + 2) - bisect(places, min(a[X], b[X]) - 2)
        for shape in strokes
        for a, b in pairwise(shape.points)
    )
    if crossings > limits.PLOT_CROSSINGS:
        most = f"{limits.PLOT_CROSSINGS:,}"
        raise UnreadableError(f"its lines pass markers over {most} times, which is the limit")
    options = []
    for shape in strokes if markers else ():
        is_error_bar = shape.runs_along(Y) and len(shape.points) == 2
        if max(map(shape.box.length, (X, Y))) < 3 or is_error_bar:
            continue
        for symbol, on_line in _markers_on(shape, markers, places).items():
            points = set(on_line.values())
            is_own = _has_colour_of(shape, symbol)
            is_whole = points >= set(shape.points)
            # A grid line may pass through points, and a legend's sample has one in its middle.
            is_plain = shape.runs_along(X) and not Style(None, line_of(shape)).is_coloured
            if len(points) > 1 and (is_whole or (is_own and not is_plain)):
                apart = min(abs(m.shapes[0].order - shape.order - 1) for m in on_line)
                options.append(((is_own, len(points), -apart), shape, on_line))
    owned: dict[Shape, dict[Marker, Point]] = {}
    for _, shape, on_line in sorted(options, key=lambda option: option[0], reverse=True):
        left = {marker: point for marker, point in on_line.items() if marker in free}
        if shape not in owned and len(at := {point: m for m, point in left.items()}) > 1:
            owned[shape] = {marker: point for point, marker in at.items()}
            for marker in at.values():
                del free[marker]
    return owned


def _has_colour_of(shape: Shape, symbol: Symbol) -> bool:
    assert shape.stroke
    return shape.stroke.colour in [paint.colour for paint in (symbol.fill, symbol.stroke) if paint]


def _markers_on(
    shape: Shape, markers: list[Marker], places: list[float]
) -> dict[Symbol, dict[Marker, Point]]:
    """Each with its corner of the line, or else its own centre. `places` are theirs, in order."""
    nearest: dict[Marker, tuple[float, Point]] = {}
    passed = []
    for a, b in pairwise(shape.points):
        (left, right), (low, high) = sorted((a[X], b[X])), sorted((a[Y], b[Y]))
        for marker in markers[bisect(places, left - 2) : bisect(places, right + 2)]:
            centre, slack = marker.centre, 2 * NEAR + 1.05 * marker.lopsidedness
            if not low - 2 < centre[Y] < high + 2:
                continue
            if (distance := distance_to(centre, a, b)) < slack + 0.3:
                corner = min((math.dist(centre, a), a), (math.dist(centre, b), b))
                if corner[0] < slack + 0.3 * _has_colour_of(shape, marker.symbol):
                    nearest[marker] = min(corner, nearest.get(marker, corner))
                elif distance < slack:
                    passed.append(marker)
    styles: dict[Symbol, dict[Marker, Point]] = defaultdict(dict)
    for marker in (*passed, *nearest):
        styles[marker.symbol][marker] = nearest[marker][1] if marker in nearest else marker.centre
    return styles
