"""The characters of the standard fonts, which PDFium has built in, and a shape's likeness to them.

Lengths are shares of a font's size, at which its capitals are `DIGIT_HEIGHT` high.
"""

import ctypes
import math
import string
from collections.abc import Iterator, Sequence
from contextlib import closing
from functools import cache
from itertools import product
from typing import Any, NamedTuple

import numpy as np
import pypdfium2
import pypdfium2.raw as pdfium
from numpy.typing import NDArray

from citeark.documents.plots.drawing import Box, X, Y
from citeark.documents.plots.labels import DIGIT_HEIGHT
from citeark.documents.plots.outlined.contours import (
    Contour,
    Vector,
    box_of,
    contour_of,
    features_of,
    is_inside,
    oriented,
)
from citeark.documents.plots.paths import pieces_of

_FONTS = (
    "Helvetica", "Helvetica-Bold", "Helvetica-Oblique", "Times-Roman", "Times-Bold",
    "Times-Italic", "Courier", "Courier-Bold", "Symbol",
)  # fmt: skip
_RARE = "#&*°"
_CHARACTERS = string.ascii_letters + string.digits + "%()[]+-–=/.,:<>_$@×·µ" + _RARE
_SYMBOLS = "αβγδεθλπρστφω∆Σ≤≥±≈∞→"
_RARITY = 0.025
"""What it adds to the distance, since a mistaken a is likelier than a true alpha."""
_LIGATURES = ("fi", "fl", "ff", "ti", "tt", "ft")
_STEMS = (("1", 0.72, 0.17, 0.04, 0.15), ("1", 0.72, 0.12, 0.04, 0), ("l", 0.75, 0.09, 0, 0.09))
"""As in DejaVu Sans, Futura and DejaVu Serif: the height, the flag and its droop, and the foot."""
_NEAREST = 64
_ASPECT = 0.04
"""What it adds to the distance if one shape is e times as wide for its height as the other."""


class Template(NamedTuple):
    text: str
    box: Box
    advance: float
    features: Vector


class Match(NamedTuple):
    """The templates that are most like a shape, the nearest first."""

    templates: list[Template]
    distances: Vector
    """0 for the same shape. Of two fonts' drawings of a character, 99% are within 0.13."""
    bottoms: Vector
    tops: Vector


def match_of(contours: Sequence[Contour], box: Box) -> Match:
    templates, features, (rarities, aspects, bottoms, tops) = _table()
    distances = 1 - features @ features_of(contours, box) + _ASPECT * (aspects - _aspect(box)) ** 2
    distances += rarities
    nearest = distances.argsort()[:_NEAREST]
    chosen = [templates[index] for index in nearest.tolist()]
    return Match(chosen, distances[nearest], bottoms[nearest], tops[nearest])


def _aspect(box: Box) -> float:
    """Thin strokes are alike, however thin."""
    thin = 0.1 * max(box.length(X), box.length(Y))
    return math.log((box.length(X) + thin) / (box.length(Y) + thin))


@cache
def _table() -> tuple[list[Template], Vector, NDArray[np.float32]]:
    with closing(pypdfium2.PdfDocument.new()) as pdf:
        templates = [template for name in _FONTS for template in _templates(pdf, name)]
    measures = [
        (_RARITY * (one.text in _RARE + _SYMBOLS), _aspect(one.box), one.box.bottom, one.box.top)
        for one in templates
    ]
    return templates, np.array([t.features for t in templates]), np.array(measures, np.float32).T


def _templates(pdf: pypdfium2.PdfDocument, name: str) -> Iterator[Template]:
    font = pdfium.FPDFText_LoadStandardFont(pdf, name.encode())
    glyphs = {
        character: _glyph(font, character)
        for character in ("7" + _SYMBOLS if name == "Symbol" else _CHARACTERS)
    }
    pdfium.FPDFFont_Close(font)
    scale = DIGIT_HEIGHT / box_of(glyphs.get("H", glyphs["7"])[0]).top
    drawn = [(text.replace("–", "-"), *glyph) for text, glyph in glyphs.items()]
    for text, contours, advance in [*drawn, *_variants(name, glyphs)]:
        scaled = [scale * contour for contour in contours]
        box = box_of(scaled)
        yield Template(text, box, scale * advance, features_of(scaled, box))


def _variants(
    name: str, glyphs: dict[str, tuple[list[Contour], float]]
) -> Iterator[tuple[str, list[Contour], float]]:
    """Forms that other fonts have and these lack."""
    if name in ("Helvetica", "Times-Roman"):
        for text in _LIGATURES:
            (first, start), (second, advance) = glyphs[text[0]], glyphs[text[1]]
            yield text, [*first, *(one + 0.9 * start for one in second)], 0.9 * start + advance
    if name in ("Helvetica", "Helvetica-Oblique"):
        slant = 0.2 * ("Oblique" in name)
        for (text, *measures), width in product(_STEMS, (0.1, 0.17)):
            contour = _stem(width, *measures)
            yield text, [contour + slant * contour.imag], 0.56 if text == "1" else 0.22 + width
    if name in ("Helvetica", "Helvetica-Bold", "Times-Roman"):
        # DejaVu's J hangs under the line, an l may have a tail, and an a be a short d.
        contours, advance = glyphs["j"]
        stem = min(contours, key=lambda one: one.imag.min())
        yield "J", [stem + 0.2j * (stem.imag > 0.3)], advance
        yield "l", [(0.2 - stem.conj() + 0.21j)[::-1]], advance + 0.08
        contours, advance = glyphs["d"]
        top = box_of(glyphs["o"][0]).top
        yield "a", [one.real + 1j * np.minimum(one.imag, top) for one in contours], advance


def _stem(width: float, height: float, flag: float, droop: float, foot: float) -> Contour:
    left, right, bar = 0.2 - width / 2, 0.2 + width / 2, 0.6 * width
    tip, top = left - flag + 1j * (height - droop), 1j * height
    corners = [left - foot, right + foot, right + foot + 1j * bar, right + 1j * bar, right + top]
    corners += [left + top, tip, tip - 1j * bar, left + top - 1j * bar, left + 1j * bar]
    return np.array([*corners, left - foot + 1j * bar, left - foot])


def _glyph(font: Any, character: str) -> tuple[list[Contour], float]:
    """With its advance."""
    glyph = pdfium.FPDFFont_GetGlyphPath(font, ord(character), 1)
    x, y = ctypes.c_float(), ctypes.c_float()
    path: list[Any] = []
    for index in range(pdfium.FPDFGlyphPath_CountGlyphSegments(glyph)):
        segment = pdfium.FPDFGlyphPath_GetGlyphPathSegment(glyph, index)
        pdfium.FPDFPathSegment_GetPoint(segment, x, y)
        operator = "lcm"[pdfium.FPDFPathSegment_GetType(segment)]
        if operator == "c" and path[-1][0] == "c" and len(path[-1]) < 7:
            path[-1] += (x.value, y.value)
        else:
            path.append((operator, x.value, y.value))
    # At the size 1, `pieces_of` would take near points for one.
    pieces = pieces_of(path, (100, 0, 0, 100, 0, 0))
    contours = [contour_of(points, hull) / 100 for points, hull, _ in pieces]
    holes = [any(is_inside(a, b) for b in contours if b is not a) for a in contours]
    pdfium.FPDFFont_GetGlyphWidth(font, ord(character), 1, x)
    return list(map(oriented, contours, holes)), x.value
