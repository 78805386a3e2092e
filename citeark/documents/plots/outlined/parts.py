"""Finds the filled shapes that may be glyphs, or parts of one such as the dot of an i."""

import cmath
import math
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby, pairwise
from typing import NamedTuple

from citeark.documents.plots.budget import Budget
from citeark.documents.plots.drawing import Box, Shape, X, Y
from citeark.documents.plots.outlined.contours import (
    Contour,
    box_of,
    contour_of,
    is_inside,
    oriented,
)
from citeark.documents.plots.outlined.templates import Match, match_of

_SMALLEST, _LARGEST = 0.03, 60
"""In points."""
_PLAIN, _MOST_POINTS = 6, 400
_MOST_INKS = 50
_MOST_ALIKE = 20
"""More contours in a row with as many points are markers or dashes."""


@dataclass(eq=False)
class Outline:
    """What the parts of one shape and size have in common, so that it is matched once."""

    contours: list[Contour]
    """From the part's origin."""
    turns: dict[int, "Outline"] = field(default_factory=dict)

    def upright(self, angle: int) -> "Outline":
        """As it looks if its text runs at that angle."""
        if angle and angle not in self.turns:
            turn = cmath.rect(1, -math.radians(angle))
            self.turns[angle] = Outline([turn * contour for contour in self.contours])
        return self.turns[angle] if angle else self

    @cached_property
    def box(self) -> Box:
        return box_of(self.contours)

    @cached_property
    def match(self) -> Match:
        return match_of(self.contours, self.box)


class Part(NamedTuple):
    """A contour with its holes."""

    shapes: list[Shape]
    outline: Outline
    origin: complex

    def upright(self, angle: int) -> "Part":
        origin = self.origin * cmath.rect(1, -math.radians(angle))
        return Part(self.shapes, self.outline.upright(angle), origin)

    @property
    def box(self) -> Box:
        (left, bottom, right, top), x, y = self.outline.box, self.origin.real, self.origin.imag
        return Box(left + x, bottom + y, right + x, top + y)


class Outlines:
    """Those of a page."""

    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self._known: dict[Hashable, Outline] = {}

    def parts_of(self, shapes: Sequence[Shape]) -> list[Part]:
        return [self._part(one) for _, path in groupby(shapes, _order) for one in _nested([*path])]

    def joined(self, parts: Sequence[Part]) -> Part:
        origin = parts[0].origin
        key = tuple((part.outline, _rounded(part.origin - origin)) for part in parts)
        if key not in self._known:
            moved = [one + part.origin - origin for part in parts for one in part.outline.contours]
            self._known[key] = Outline(moved)
        return Part([shape for part in parts for shape in part.shapes], self._known[key], origin)

    def _part(self, shapes: list[Shape]) -> Part:
        hull = shapes[0].hull
        origin = complex(*hull[0])
        some = [shapes[0].box[:2], shapes[0].box[2:], *hull[1 :: 1 + len(hull) // 6]]
        key = (len(shapes), len(hull), *(_rounded(complex(*point) - origin) for point in some))
        if key not in self._known:
            contours = [contour_of(shape.points, shape.hull) - origin for shape in shapes]
            self._known[key] = Outline([oriented(one, i > 0) for i, one in enumerate(contours)])
        return Part(shapes, self._known[key], origin)


def runs_in(shapes: Sequence[Shape]) -> list[list[Shape]]:
    """Small shapes that are painted alike and one after the other, as glyphs are."""
    runs: list[list[Shape]] = []
    for paint, painted in groupby(shapes, _paint):
        runs.append([])
        for _, alike in groupby(painted if paint else (), lambda s: max(len(s.hull), _PLAIN)):
            if len(some := list(alike)) > _MOST_ALIKE:
                runs.append([])
            else:
                runs[-1] += some
    runs = [run for run in runs if any(len(shape.hull) > _PLAIN for shape in run)]
    # A picture has many shapes, each in a colour of its own.
    inks = Counter(shape.fill for run in runs for shape in run)
    is_picture = len(inks) > _MOST_INKS
    return [run for run in runs if not is_picture or len(run) > 3 or inks[run[0].fill] > 40]


def slants_in(runs: Sequence[Sequence[Shape]]) -> list[int]:
    """The angles under 90 degrees at which text may run, from the square corners of its glyphs."""
    votes: Counter[int] = Counter()
    for shape in {len(s.hull) + s.box.area // 0.1 * 1j: s for run in runs for s in run}.values():
        ends, size = set(map(id, shape.points)), max(map(shape.box.length, (X, Y)))
        edges = [
            complex(*b) - complex(*a) if id(a) in ends and id(b) in ends else 0
            for a, b in pairwise(shape.hull)
        ]
        for a, b in pairwise(edges):
            longer = max(a, b, key=abs)
            if a and b and abs(longer) > 0.25 * size and abs((a / b).real) < 0.05 * abs(a / b):
                votes[round(math.degrees(cmath.phase(longer))) % 90] += 1
    slants: list[int] = []
    for angle, count in votes.most_common(6):
        if count > 2 and 8 < angle < 82 and all(abs(angle - other) > 4 for other in slants):
            slants.append(angle)
    return slants[:3]


def _paint(shape: Shape) -> Hashable:
    left, bottom, right, top = shape.box
    is_small = _SMALLEST < right - left < _LARGEST > top - bottom > _SMALLEST
    if not (shape.fill and is_small and 2 < len(shape.hull) < _MOST_POINTS) or shape.fill.pattern:
        return None
    return (shape.fill, shape.stroke) if shape.clip.holds(shape.box.centre) else None


def _nested(path: list[Shape]) -> Iterator[list[Shape]]:
    """Each outer contour, and then its holes."""
    holes: dict[Shape, list[Shape]] = {shape: [] for shape in path}
    for index, inner in enumerate(path if path[1:] else ()):
        for outer in path[max(0, index - 4) : index + 5]:
            if outer is not inner and outer in holes and _holds(outer, inner):
                holes[outer] += [inner, *holes.pop(inner)]
                break
    return ([outer, *inside] for outer, inside in holes.items())


def _holds(outer: Shape, inner: Shape) -> bool:
    return outer.box.contains(inner.box) and is_inside(
        contour_of(inner.points, inner.points), contour_of(outer.points, outer.hull)
    )


def _order(shape: Shape) -> int:
    return shape.order


def _rounded(offset: complex) -> tuple[int, int]:
    return round(offset.real * 20), round(offset.imag * 20)
