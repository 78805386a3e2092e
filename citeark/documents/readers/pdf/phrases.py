"""Runs of words with no wide gap in them: a line of a paragraph, or of a table's cell."""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from citeark.documents.document import clean
from citeark.documents.readers.pdf.lines import parted, space_between
from citeark.documents.readers.pdf.words import Page, Word
from citeark.documents.readers.typography import with_signs_restored

_ASCENT, _DESCENT = 0.75, 0.2
_WIDEST_SPACE = 1.25
"""In font sizes, even in a justified line."""


class Box(NamedTuple):
    """In points, with `top` above `bottom` and less than it."""

    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def centre(self) -> float:
        return (self.left + self.right) / 2

    @property
    def middle(self) -> float:
        return (self.top + self.bottom) / 2

    def overlap(self, other: "Box") -> float:
        """From left to right. Less than 0 is a gap."""
        return min(self.right, other.right) - max(self.left, other.left)

    def turned(self, turns: int, shift: complex = 0) -> "Box":
        """By quarters of a turn, as the text of a `Page` is."""
        if not turns % 4 and not shift:
            return self
        a, b = (complex(*corner) * 1j ** (turns % 4) + shift for corner in (self[:2], self[2:]))
        return Box(
            min(a.real, b.real), min(a.imag, b.imag), max(a.real, b.real), max(a.imag, b.imag)
        )


def box_around(boxes: Iterable[Box]) -> Box:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return Box(min(lefts), min(tops), max(rights), max(bottoms))


class Phrase(NamedTuple):
    text: str
    box: Box
    y: float
    """Of its baseline."""
    size: float
    words: tuple[Word, ...]
    is_sideways: bool = False

    @property
    def is_bold(self) -> bool:
        return next((word.face == "bold" for word in self.words if word.text[0].isalnum()), False)

    @property
    def is_prose(self) -> bool:
        return len(self.text) > 30 and len(re.findall(r"(?<!\S)[a-z]{2,}\b", self.text)) > 3


def phrases_of(page: Page) -> list[Phrase]:
    phrases = _with_ticks_lowered([phrase_of(run) for run in parted(page.words, _are_apart)])
    for turns, words in page.sideways.items():
        for phrase in map(phrase_of, parted(words, _are_apart)):
            box = phrase.box.turned(page.turns - turns)
            y = box.middle + (_ASCENT - _DESCENT) / 2 * phrase.size
            phrases.append(phrase._replace(box=box, y=y, is_sideways=True))
    return [phrase for phrase in phrases if phrase.text]


def _with_ticks_lowered(phrases: list[Phrase]) -> list[Phrase]:
    """TeX's root sign, which serves as a tick, hangs from a baseline far above that of its row."""
    for index, tick in enumerate(phrases):
        near = phrases[max(0, index - 1) : index + 12] if tick.text == "√" else ()
        if y := next((one.y for one in near if 0.55 < (one.y - tick.y) / tick.size < 0.9), None):
            phrases[index] = phrase_of([word._replace(y=y) for word in tick.words])
    return phrases


def _are_apart(last: Word, word: Word) -> bool:
    size = max(word.size, last.size)
    shift = 0.25 if abs(word.size - last.size) < 0.05 * size else 0.6
    is_elsewhere = abs(word.y - last.y) > shift * size or word.left < last.left - size
    return is_elsewhere or word.left - last.right > _WIDEST_SPACE * size


def phrase_of(words: Sequence[Word]) -> Phrase:
    main = max(words, key=lambda word: (word.text[0].isalnum(), round(word.size, 1)))
    text, was_shifted = words[0].text, False
    for last, word in pairwise(words):
        is_small, space = word.size < 0.9 * main.size, space_between(last, word)
        is_raised = is_small and word.y < main.y - 0.15 * main.size
        is_lowered = is_small and word.y > main.y + 0.08 * main.size
        if is_raised and not was_shifted:
            space = "^"
        elif is_lowered and not was_shifted and last.text[-1] in "0123456789%":
            space = "_"
        elif not space and last.text.isdigit() and word.text.isdigit() and last.size != word.size:
            space = " "
        text, was_shifted = text + space + word.text, is_raised or is_lowered
    box = Box(
        min(word.left for word in words),
        main.y - _ASCENT * main.size,
        max(word.right for word in words),
        main.y + _DESCENT * main.size,
    )
    return Phrase(clean(with_signs_restored(text)).strip(), box, main.y, main.size, tuple(words))


def lines_in(phrases: Iterable[Phrase]) -> list[list[Phrase]]:
    """From the top, each from the left."""
    lines: list[list[Phrase]] = []
    for phrase in sorted(phrases, key=lambda phrase: phrase.y):
        first = lines[-1][0] if lines else None
        if not first or phrase.y - first.y > 0.3 * max(phrase.size, first.size):
            lines.append([])
        lines[-1].append(phrase)
    return [sorted(line, key=lambda phrase: phrase.box.left) for line in lines]
