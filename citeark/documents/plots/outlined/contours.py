"""The contours of a filled shape, and a description of them that varies little with the font."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from citeark.documents.plots.drawing import Box, Point

Contour = NDArray[np.complex128]
"""The corners of a polygon, with the first one again at the end."""
Vector = NDArray[np.float32]

_CURVE = [((1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t**3) for t in (1 / 3, 2 / 3)]
_SAMPLES = (np.arange(160) + 0.5) / 160
_GRID = np.linspace(-0.5, 0.5, 7)
_BLUR = 0.1
_DIRECTIONS = np.exp(-2j * np.pi * np.arange(8) / 8)


def contour_of(points: list[Point], hull: list[Point]) -> Contour:
    """`hull` has the control points of the curves between `points` as well."""
    ends = {*map(id, points), id(hull[-1])}
    corners: list[complex] = []
    controls: list[complex] = []
    for point in hull:
        if id(point) not in ends:
            controls.append(complex(*point))
            continue
        end = complex(*point)
        if controls and corners:
            p, q, r = corners[-1], controls[0], controls[-1]
            corners += [a * p + b * q + c * r + d * end for a, b, c, d in _CURVE]
        corners.append(end)
        controls = []
    return np.array([*corners, corners[0]])


def is_inside(inner: Contour, outer: Contour) -> bool:
    """By how often `outer` winds around some of its points."""
    rays = outer - inner[:: 1 + len(inner) // 4, None]
    return bool((abs(np.angle(rays[:, 1:] * rays[:, :-1].conj()).sum(1)) > 3).all())


def oriented(contour: Contour, is_hole: bool) -> Contour:
    """With its ink to the left of each edge."""
    is_anticlockwise = (contour[:-1].conj() @ contour[1:]).imag > 0
    return contour[::-1] if is_anticlockwise == is_hole else contour


def box_of(contours: Sequence[Contour]) -> Box:
    points = np.concatenate(contours)
    xs, ys = points.real.tolist(), points.imag.tolist()
    return Box(min(xs), min(ys), max(xs), max(ys))


def features_of(contours: Sequence[Contour], box: Box) -> Vector:
    """How much edge runs in each of eight directions near each point of a grid. Its norm is 1."""
    starts = np.concatenate([one[:-1] for one in contours])
    edges = np.concatenate([one[1:] for one in contours]) - starts
    starts = starts - complex(*box.centre)
    # Narrow and wide fonts are made more alike, but a stroke is not made a square.
    longer = max(box.length(0), box.length(1))
    width, height = (max(box.length(d), longer / 50) ** 0.7 * longer**0.3 for d in (0, 1))
    starts, edges = (z.real / width + 1j * (z.imag / height) for z in (starts, edges))
    lengths = abs(edges)
    ends = lengths.cumsum()
    along = _SAMPLES * ends[-1]
    index = ends.searchsorted(along)
    directions = edges[index] / lengths[index]
    points = starts[index] + directions * (along - ends[index] + lengths[index])
    shares = np.maximum(0, 1 - abs(np.angle(directions[:, None] * _DIRECTIONS)) * (4 / np.pi))
    xs, ys = (
        np.exp(((at[:, None] - _GRID) / _BLUR) ** 2 / -2) for at in (points.real, points.imag)
    )
    sums = ((xs[:, :, None] * ys[:, None]).reshape(len(points), -1).T @ shares).ravel()
    features: Vector = np.sqrt(sums / sums.sum()).astype(np.float32)
    return features
