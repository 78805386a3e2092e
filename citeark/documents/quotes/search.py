"""Finds a phrase in a document word by word, so that "3x" is never part of "13x" or "1.3x"."""

import re
from collections import defaultdict
from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import NamedTuple

from citeark.documents.document import Document, Location, Passage

_WORD = re.compile(
    r"""
      (?P<number> (?:(?<![\w.])\.)? \d+ (?:[.,]\d+)* )
    | (?P<times>  [×✕⨯] | \\times | (?<=\d)[xX](?![^\W\d]) )
    | (?P<dash>   [-‐‑‒–—−]+ )
    | (?P<tilde>  [~∼] | \\sim )
    | (?P<quote>  ['‘’"“”] )
    | (?P<markup> \\[,;!] | [*_`$\\{}] )
    | [^\W\d_][^\W_]* (?:\.\d+)* | \S
    """,
    re.VERBOSE,
)
_ONE_SPELLING = {"times": "x", "dash": "-", "tilde": "~", "quote": "'"}
_NUMBER = "<number>"
_MOST_TRIED = 2000
_NEAR = 0.6


class Hit(NamedTuple):
    passage: Passage
    start: int
    end: int

    @property
    def text(self) -> str:
        return self.passage.text[self.start : self.end]

    @property
    def location(self) -> Location:
        return self.passage.location_at(self.start)

    def overlaps(self, other: "Hit") -> bool:
        return self.passage is other.passage and self.start < other.end and other.start < self.end


def _words(text: str) -> Iterator[tuple[str, int, int]]:
    for found in _WORD.finditer(text):
        if found.lastgroup != "markup":
            yield _ONE_SPELLING.get(found.lastgroup or "", found[0].casefold()), *found.span()


def words_of(text: str) -> list[str]:
    return [word for word, _, _ in _words(text)]


def likeness(ours: list[str], theirs: list[str]) -> float:
    """From 0 to 1. Another number in the same place counts half."""
    pairs = ((ours, theirs), (list(map(_shape, ours)), list(map(_shape, theirs))))
    return sum(SequenceMatcher(None, *pair, autojunk=False).ratio() for pair in pairs) / 2


def _shape(word: str) -> str:
    return _NUMBER if word.lstrip(".")[:1].isdigit() else word


class WordIndex:
    def __init__(self, document: Document) -> None:
        self._words: list[str] = []
        self._spans: list[tuple[Passage, int, int]] = []
        self._positions: dict[str, list[int]] = defaultdict(list)
        for passage in document.passages:
            for word, start, end in _words(passage.text):
                self._positions[word].append(len(self._words))
                self._words.append(word)
                self._spans.append((passage, start, end))

    def find(self, phrase: str) -> Iterator[Hit]:
        wanted = words_of(phrase)
        for offset, word in self._rarest_first(wanted)[:1]:
            for index in self._positions[word]:
                start, stop = index - offset, index - offset + len(wanted)
                is_there = start >= 0 and self._words[start:stop] == wanted
                if is_there and self._spans[start][0] is self._spans[stop - 1][0]:
                    yield self._hit(start, stop)

    def near(self, phrase: str) -> list[tuple[float, Hit]]:
        """Stretches that are much like the phrase, each with its likeness."""
        wanted = words_of(phrase)[:40]
        around = [
            (offset, index)
            for offset, word in self._rarest_first(wanted)
            for index in self._positions[word][:_MOST_TRIED]
        ]
        found = {}
        for offset, index in around[:_MOST_TRIED]:
            passage = self._spans[index][0]
            window = range(
                max(index - offset, 0), min(index - offset + len(wanted), len(self._words))
            )
            inside = [position for position in window if self._spans[position][0] is passage]
            if (stretch := (inside[0], inside[-1] + 1)) not in found:
                found[stretch] = likeness(wanted, self._words[slice(*stretch)])
        return [(score, self._hit(*stretch)) for stretch, score in found.items() if score >= _NEAR]

    def _rarest_first(self, words: list[str]) -> list[tuple[int, str]]:
        return sorted(enumerate(words), key=lambda pair: len(self._positions[pair[1]]))

    def _hit(self, start: int, stop: int) -> Hit:
        passage, first, _ = self._spans[start]
        return Hit(passage, first, self._spans[stop - 1][2])
