"""The words of a PDF's pages, each with its position, as PDFium gives them."""

import ctypes
import math
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import lru_cache
from itertools import pairwise, repeat
from typing import Any, Literal, NamedTuple

import pypdfium2
from pypdfium2 import raw

from citeark.errors import InputError

MOST_PAGES = 2000
MOST_CHARACTERS = 8_000_000

# Digits stand apart, since they may be an exponent or the mark of a footnote.
_PIECE = re.compile(r"[0-9]+|[^0-9 \n\t\xa0]+")
_WIDE, _APART = 0.65, 0.5
"""In font sizes: more than a digit takes, and more than a space."""
_TYPEWRITER = re.compile(rb"mono(?!t)|monl|courier|consol|code|(?:cm|sf|tx|1x)tt", re.IGNORECASE)
_BOLD = re.compile(rb"bold|black|demi|medi(?!um)|cmbx|sfbx|[a-z]TB", re.IGNORECASE)


Face = Literal["plain", "bold", "typewriter"]
Style = tuple[float, int, Face]
"""Size, quarter turns and face."""
Styles = Callable[[int], Style]


class Word(NamedTuple):
    """In points, turned so that the text runs to the right and `y` grows downwards."""

    text: str
    left: float
    right: float
    y: float
    size: float
    face: Face
    glued: bool
    """No space comes before it."""


class Page(NamedTuple):
    words: list[Word]
    """In the order in which they are drawn, and without those that run another way."""
    text: str
    has_image: bool
    turns: int
    """The quarters of a turn by which `words` are turned."""
    sideways: dict[int, list[Word]]
    """The other words, by their own turns."""


def read_pages(data: bytes) -> tuple[list[Page], str]:
    """With the title in the file's metadata."""
    try:
        with closing(pypdfium2.PdfDocument(data)) as pdf:
            return list(_pages(pdf)), _title(pdf)
    except pypdfium2.PdfiumError as error:
        if re.search("password|security", str(error), re.IGNORECASE):
            raise InputError(
                "the PDF is encrypted and needs a password; save a copy without one, "
                "such as with `qpdf --decrypt --password=…`"
            ) from None
        raise InputError("the PDF is damaged or cut short; fetch it again") from None


def _title(pdf: Any) -> str:
    try:
        return str(pdf.get_metadata_value("Title"))
    except UnicodeDecodeError:
        return ""


def _pages(pdf: Any) -> Iterator[Page]:
    too_long = InputError(
        f"the PDF has over {MOST_PAGES:,} pages or {MOST_CHARACTERS:,} characters; split it"
    )
    if len(pdf) > MOST_PAGES:
        raise too_long
    characters = 0
    for page in pdf:
        layer = page.get_textpage()
        characters += (count := layer.count_chars())
        if characters > MOST_CHARACTERS:
            raise too_long
        text = _text(layer.raw, count)
        images = page.get_objects([raw.FPDF_PAGEOBJ_IMAGE])
        has_image = count < 200 and any(True for _ in images)
        by_turns = _words(layer.raw, text)
        turns = max(by_turns, key=lambda one: sum(len(w.text) for w in by_turns[one]), default=0)
        yield Page(by_turns.pop(turns, []), text, has_image, turns, by_turns)
        layer.close()
        page.close()


def _text(layer: Any, count: int) -> str:
    """One character for each of PDFium's, which its own text of a page does not promise."""
    codes = map(raw.FPDFText_GetUnicode, repeat(layer), range(count))
    text = "".join(map(chr, map(min, codes, repeat(sys.maxunicode))))
    # PDFium gives a hyphen at the end of a line the code that TeX's fonts have for ×.
    return re.sub(
        "\x02", lambda one: "-" if raw.FPDFText_IsHyphen(layer, one.start()) == 1 else one[0], text
    ).replace("\r\n", "\n\n")


def _pieces(layer: Any, text: str, style_at: Styles) -> Iterator[tuple[int, int]]:
    for piece in _PIECE.finditer(text):
        start, end = piece.span()
        for index in range(start, end - 1) if "-" in piece[0] else ():
            if text[index] == "-" and raw.FPDFText_IsHyphen(layer, index) == 1:
                yield start, index + 1
                start = index + 1
        if text[start].isdigit() and end - start > 1:  # The 6 of 10⁶ is in another size.
            sizes = [style_at(index)[0] for index in (start, end - 1)]
            if sizes[0] != sizes[1]:
                cut = next(index for index in range(start, end) if style_at(index)[0] != sizes[0])
                yield start, cut
                start = cut
        yield start, end


def _size(layer: Any, index: int) -> tuple[float, int]:
    """With the quarter turns of the text."""
    matrix = raw.FS_MATRIX()
    raw.FPDFText_GetMatrix(layer, index, matrix)
    size = abs(raw.FPDFText_GetFontSize(layer, index)) * math.hypot(matrix.c, matrix.d)
    angle = math.atan2(matrix.b, matrix.a) / (math.pi / 2)
    if not math.isfinite(size + angle) or abs(angle - round(angle)) > 0.2:
        return 0.0, -1  # A watermark.
    return size, round(angle) % 4


@lru_cache(maxsize=256)
def _face(font: bytes) -> Face:
    return "typewriter" if _TYPEWRITER.search(font) else "bold" if _BOLD.search(font) else "plain"


def _styles(layer: Any) -> Styles:
    """Size, turns and face are asked for once for each run of text that the page draws."""
    font = ctypes.create_string_buffer(128)
    known: dict[bytes, Style] = {}

    def style_at(index: int) -> Style:
        run = bytes(raw.FPDFText_GetTextObject(layer, index))  # Its address.
        if run not in known or not any(run):
            font[0] = b"\0"
            raw.FPDFText_GetFontInfo(layer, index, font, len(font), None)
            known[run] = (*_size(layer, index), _face(font.value))
        return known[run]

    return style_at


def _words(layer: Any, text: str) -> dict[int, list[Word]]:
    x, y, box = ctypes.c_double(), ctypes.c_double(), raw.FS_RECTF()
    style_at = _styles(layer)

    def word_at(start: int, end: int, style: Style, glued: bool = False) -> Word:
        size, turns, face = style
        raw.FPDFText_GetCharOrigin(layer, start, x, y)
        raw.FPDFText_GetLooseCharBox(layer, end - 1, box)
        left, right, down = (
            (x.value, box.right, -y.value),
            (y.value, box.top, x.value),
            (-x.value, -box.left, y.value),
            (-y.value, -box.bottom, -x.value),
        )[turns]
        if size < 2:  # A bitmap font's size says nothing.
            size = max(box.top - box.bottom, 1.0)
        word = text[start:end]
        if not word.isascii():
            word = word.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        return Word(word, left, right, down, size, face, glued)

    by_turns: dict[int, list[Word]] = {}
    last = -1
    for start, end in _pieces(layer, text, style_at):
        word = word_at(start, end, style := style_at(start), start == last)
        if (turns := style[1]) >= 0 and math.isfinite(sum(word[1:5])):
            words = [word]
            # PDFium puts no space between single signs that are evenly set, as a row of digits is.
            if end - start > 1 and word.right - word.left > _WIDE * word.size * (end - start):
                signs = [word_at(index, index + 1, style) for index in range(start, end)]
                if all(b.left - a.right > _APART * a.size for a, b in pairwise(signs)):
                    words = signs
            by_turns.setdefault(turns, []).extend(words)
        last = end
    return by_turns
