"""Picks the characters of a line by their shapes and their places on it.

Lengths are shares of the font's size.
"""

import re
import string
from collections.abc import Sequence
from itertools import pairwise
from statistics import median
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from citeark.documents.plots.drawing import NEAR, Box, X, Y
from citeark.documents.plots.labels import DIGIT_HEIGHT
from citeark.documents.plots.outlined.context import (
    FARTHEST,
    Options,
    as_number,
    best_of,
    options_of,
    texts_of,
)
from citeark.documents.plots.outlined.parts import Part
from citeark.documents.plots.outlined.templates import Template

_SLACK, _MISPLACED = 0.03, 8
"""A glyph's top or bottom that is further off than this costs that times the square of the rest."""
_SCRIPT = 0.04
"""The cost of being raised or lowered."""
_SPACE, _WIDEST_DIGIT = 0.16, 0.8
_TALL = set(string.digits + string.ascii_uppercase) - set("JQ")
_ROUND = set("CGOS03689")
"""They reach a little past the others."""

_Costs = NDArray[np.float64]


class Spelling(NamedTuple):
    texts: list[str]
    costs: list[float]
    shifts: list[int]
    """1 for a glyph that is raised, and -1 for one that is lowered."""
    spaces: list[bool]
    """Whether one comes after each glyph."""
    span: tuple[float, float]
    """Where it starts and ends, with the room that a font leaves beside the ink."""
    size: float
    baseline: float


def spelling_of(glyphs: Sequence[Part]) -> Spelling:
    boxes, matches = [glyph.box for glyph in glyphs], [glyph.outline.match for glyph in glyphs]
    costs, shifts = _costs(glyphs, boxes)
    firsts = costs.argmin(1).tolist()
    templates = [match.templates[i] for match, i in zip(matches, firsts, strict=True)]
    shifted = [int(row[i]) for row, i in zip(shifts, firsts, strict=True)]
    size, baseline = _measured(
        [(b, t) for b, t, s in zip(boxes, templates, shifted, strict=True) if not s]
    )
    options = as_number(
        [
            _stop(box, size, baseline)
            or options_of(zip(row, (one.text for one in match.templates), strict=True))
            for box, match, row in zip(boxes, matches, costs.tolist(), strict=True)
        ]
    )
    spans = [_span(box, template, size) for box, template in zip(boxes, templates, strict=True)]
    nearest = [
        "^" if shift and best_of(one) not in ".," else best_of(one)
        for one, shift in zip(options, shifted, strict=True)
    ]
    spaces = _spaces(boxes, spans, nearest, size)
    texts = texts_of(options, spaces)
    # Alone, it is a tick, unless it is a circle or a plain stroke.
    if texts in (["O"], ["o"], ["l"]) and 0.35 < boxes[0].length(X) / boxes[0].length(Y) < 0.9:
        texts = ["1" if texts == ["l"] else "0"]
    least = [min(one.values()) for one in options]
    return Spelling(texts, least, shifted, spaces, (spans[0][0], spans[-1][1]), size, baseline)


def _costs(glyphs: Sequence[Part], boxes: list[Box]) -> tuple[_Costs, _Costs]:
    """By glyph and template, the cost and the shift, at the size and baseline that fit best."""
    matches = [glyph.outline.match for glyph in glyphs]
    distances, bottoms, tops = (np.array([match[i] for match in matches]) for i in (1, 2, 3))
    low, high = (np.array([box[i] for box in boxes])[:, None] for i in (1, 3))
    # Each of the tallest glyphs suggests some, since an o may be an O.
    tallest = (low - high)[:, 0].argsort()[:4]
    sizes = (np.maximum(high - low, NEAR) / (tops - bottoms))[tallest, :6]
    baselines = (low[tallest] - sizes * bottoms[tallest, :6]).reshape(-1, 1, 1)
    sizes = sizes.reshape(-1, 1, 1)
    low, high = (low - baselines) / sizes, (high - baselines) / sizes
    misfit = sum(np.maximum(abs(a - b) - _SLACK, 0) ** 2 for a, b in ((low, bottoms), (high, tops)))
    scale = (high - low) / (tops - bottoms)
    is_flat = tops - bottoms < 0.15
    rise = np.where(is_flat, low - 0.7 * bottoms, low - scale * bottoms)
    is_small = (scale > 0.55) & (scale < 0.87)
    is_raised = (rise > 0.2) & (rise < 0.65) & np.where(is_flat, bottoms > 0.1, is_small)
    is_lowered = (rise < -0.08) & (rise > -0.35) & is_small & (tops > 0.45)
    is_script = (is_raised | is_lowered) & (_MISPLACED * misfit > _SCRIPT)
    is_script[:, 0] = False
    costs = distances + np.where(is_script, _SCRIPT, _MISPLACED * misfit)
    best = np.minimum(costs.min(2), 1.5 * FARTHEST).sum(1).argmin()
    return costs[best], is_script[best] * np.sign(rise[best])


def _measured(glyphs: list[tuple[Box, Template]]) -> tuple[float, float]:
    """The size and baseline. Digits and capitals tell them best, and in any font alike."""
    if tall := [(box, one.text in _ROUND) for box, one in glyphs if one.text in _TALL]:
        height = median(box.length(Y) / (1 + 0.035 * is_round) for box, is_round in tall)
        return height / DIGIT_HEIGHT, median(box.middle(Y) for box, _ in tall) - height / 2
    glyphs = [(box, one) for box, one in glyphs if one.box.length(Y) > 0.68] or glyphs
    size = median(box.length(Y) / one.box.length(Y) for box, one in glyphs)
    return size, median(box.bottom - size * one.box.bottom for box, one in glyphs)


def _span(box: Box, template: Template, size: float) -> tuple[float, float]:
    """Digits are all of one width, however wide their ink."""
    if template.text.isdigit():
        half = max(0.275 * size, box.length(X) / 2 + 0.03 * size)
        return box.middle(X) - half, box.middle(X) + half
    before, after = (
        min(room, 0.09) for room in (template.box.left, template.advance - template.box.right)
    )
    return box.left - before * size, box.right + after * size


def _spaces(
    boxes: list[Box], spans: list[tuple[float, float]], texts: list[str], size: float
) -> list[bool]:
    steps = [(b.middle(X) - a.middle(X)) / size for a, b in pairwise(boxes)]
    pitch = median(steps or [0])
    is_typed = all(abs(step / pitch - round(step / pitch)) < 0.2 for step in steps if pitch > 0)
    if is_typed and len(steps) > 2 and 0.55 < pitch < _WIDEST_DIGIT and min(steps) > pitch / 2:
        return [*(step > 1.5 * pitch for step in steps), False]
    pairs = [a + b for a, b in pairwise(texts)]
    pitch = min((s for s, pair in zip(steps, pairs, strict=True) if pair.isdigit()), default=1)
    spaces = [
        step > min(pitch + _SPACE, _WIDEST_DIGIT) + 0.15 * (pair[0] == "-")
        if re.fullmatch(r"[-\d.,][\d.,]", pair)
        else (after[0] - before[1]) / size > _SPACE
        for step, pair, (before, after) in zip(steps, pairs, pairwise(spans), strict=True)
    ]
    return [*spaces, False]


def _stop(box: Box, size: float, baseline: float) -> Options | None:
    """A full stop and a comma have many forms, but only the comma hangs under the line."""
    bottom, top = (box.bottom - baseline) / size, (box.top - baseline) / size
    if not (0.06 < top < 0.24 and box.length(X) < 0.26 * size):
        return None
    return {".": 0.04} if abs(bottom) < 0.04 else {",": 0.04} if -0.3 < bottom < -0.08 else None
