"""Finds a page's captions: "Table 3:", "TABLE III", "Figure 2." and "Fig. 2"."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import Literal, NamedTuple

from citeark.documents.readers.pdf.phrases import Box, Phrase, box_around
from citeark.documents.readers.typography import Hyphens
from citeark.errors import InputError
from citeark.store import limits

MAY_HAVE_CAPTION = re.compile(r"T ?ab(?:le|\.)|F ?ig", re.IGNORECASE)
_LABEL = re.compile(
    r"(?:(?P<table>T ?(?:able|ABLE|ab\.))|F ?(?:igure|IGURE|ig\.?|IG\.?)) ?"
    r"(?P<bracket>\()?(?P<number>(?:[A-Z][.-]?)?\d{1,3}(?:[.-]\d{1,2})?|[IVXL]{1,6})"
    r"(?(bracket)\))(?: ?(?P<mark>[:|—–]|\.(?!\d)|- ) ?|$| (?=[A-Z]|\(?cont(?:inued\)?$|\.|'d)))"
)
_LONGEST = 30
"""In lines."""


class Caption(NamedTuple):
    kind: Literal["table", "figure"]
    number: str
    text: str
    """Without its label."""
    box: Box
    lines: tuple[Phrase, ...]


def captions_in(phrases: Sequence[Phrase]) -> list[Caption]:
    captions: list[Caption] = []
    for index, phrase in enumerate(phrases):
        label = _LABEL.match(phrase.text)
        if label and not phrase.is_sideways and not _is_in_paragraph(phrase, label, phrases):
            lines = _lines(phrase, phrases[index + 1 : index + _LONGEST], label)
            texts = [line.text for line in lines]
            hyphens = Hyphens(other.text for other in phrases)
            text = "".join(map(hyphens.before, texts, [*texts[1:], ""]))[label.end() :].strip()
            is_listed = ". . ." in text or "...." in text
            is_cell = label["table"] and not (label["mark"] or text)
            if not is_listed and not is_cell:
                kind: Literal["table", "figure"] = "table" if label["table"] else "figure"
                box = box_around(line.box for line in lines)
                captions.append(Caption(kind, label["number"], text, box, tuple(lines)))
        if len(captions) > limits.PAGE_CAPTIONS:
            raise InputError(f"a page has over {limits.PAGE_CAPTIONS} captions; check the file")
    return captions


def _is_in_paragraph(phrase: Phrase, label: re.Match[str], phrases: Sequence[Phrase]) -> bool:
    """A sentence that ends with "in Table 3." may do so at the start of a line."""
    for other in phrases:
        step = (phrase.y - other.y) / phrase.size
        if abs(step) < 0.3 and 0 <= phrase.box.left - other.box.right < 1.5 * phrase.size:
            if not label["mark"] and other is not phrase:
                return True
        elif 0.3 < step < 1.5 and abs(other.size - phrase.size) < 0.05 * phrase.size:
            is_above = abs(other.box.left - phrase.box.left) < 2 * phrase.size and other.is_prose
            if is_above and not (other.text.endswith(".") and label["mark"]):
                return True
    return False


def _lines(first: Phrase, following: Sequence[Phrase], label: re.Match[str]) -> list[Phrase]:
    """`following` are in the order in which they are drawn."""
    lines, box, current = [first], first.box, first.box
    for phrase, after in zip(following, [*following[1:], None], strict=False):
        last, size = lines[-1], max(lines[-1].size, phrase.size)
        is_bare = len(lines) == 1 and label.end() == len(first.text)
        if _LABEL.match(phrase.text) and label["mark"] and last.text.endswith("."):
            break
        if abs(phrase.y - last.y) < 0.3 * size and 0 < phrase.box.left - last.box.right < 3 * size:
            current = box_around([current, phrase.box])
        else:
            is_next = 0.5 * size < phrase.y - last.y < (2 if is_bare else 1.55) * size
            is_alike = is_bare or abs(phrase.size - last.size) < 0.22 * size
            is_centred = abs(phrase.box.centre - box.centre) < size
            is_flush = -size < phrase.box.left - box.left < 6 * size
            is_full = is_bare or is_centred or current.right > box.right - 4 * size
            is_within = is_bare or is_centred or phrase.box.right < box.right + 4 * size
            is_row = after and abs(after.y - phrase.y) < 0.3 * size and not phrase.is_prose
            is_row = is_row or (_has_columns(phrase) and abs(phrase.box.right - box.right) > 2)
            if is_row or not (is_next and is_alike and is_full and is_within):
                break
            if not (is_centred or is_flush):
                break
            current = phrase.box
        lines.append(phrase)
        box = box_around([box, phrase.box])
    return lines


def _has_columns(phrase: Phrase) -> bool:
    """Or else it is a justified line."""
    return sum(b.left - a.right > 0.65 * phrase.size for a, b in pairwise(phrase.words)) > 1
