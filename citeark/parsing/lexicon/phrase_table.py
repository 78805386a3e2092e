"""Tables from phrases to meanings, and their look-up among tokens."""

from collections.abc import Mapping
from typing import Any, Generic, NamedTuple, TypeVar

from citeark.parsing.tokenizer import Tokens

T = TypeVar("T")


class Found(NamedTuple, Generic[T]):
    """A phrase that covers the tokens from `start` up to `stop`."""

    meaning: T
    start: int
    stop: int


class Phrases(Generic[T]):
    """A table from phrases, given as "one|or another", to a meaning.

    The longest match wins, so a longer phrase that means None hides a shorter one: "lower bound".
    Case does not count, nor does a hyphen between words.
    """

    def __init__(self, table: Mapping[str, T | None]) -> None:
        self._meanings: dict[tuple[str, ...], T | None] = {
            _words(phrase): meaning
            for phrases, meaning in table.items()
            for phrase in phrases.split("|")
        }
        self._from_first: dict[str, int] = {}
        self._from_last: dict[str, int] = {}
        for words in sorted(self._meanings, key=len):
            self._from_first[words[0]] = self._from_last[words[-1]] = len(words)

    def _longest(self, tokens: Tokens, index: int) -> tuple[T | None, int]:
        for length in range(self._from_first.get(tokens[index].word, 0), 0, -1):
            if (words := tokens.words[index : index + length]) in self._meanings:
                return self._meanings[words], index + len(words)
        return None, index + 1

    def starting(self, tokens: Tokens, index: int) -> Found[T] | None:
        if tokens[index].word not in self._from_first:  # As a rule.
            return None
        meaning, stop = self._longest(tokens, index)
        return None if meaning is None else Found(meaning, index, stop)

    def ending(self, tokens: Tokens, stop: int) -> Found[T] | None:
        for length in range(min(stop, self._from_last.get(tokens[stop - 1].word, 0)), 0, -1):
            if (words := tokens.words[stop - length : stop]) in self._meanings:
                meaning = self._meanings[words]
                return None if meaning is None else Found(meaning, stop - length, stop)
        return None

    def find(self, tokens: Tokens, window: range | None = None) -> list[Found[T]]:
        """The phrases that start in `window`, or anywhere, left to right."""
        window = range(len(tokens)) if window is None else window
        found: list[Found[T]] = []
        stop = 0
        for index, word in enumerate(
            tokens.between(window.start, window.stop), max(window.start, 0)
        ):
            if word in self._from_first and index >= stop:
                meaning, stop = self._longest(tokens, index)
                if meaning is not None:
                    found.append(Found(meaning, index, stop))
        return found

    def first(self, tokens: Tokens, window: range) -> Found[T] | None:
        return next(iter(self.find(tokens, window)), None)

    def last(self, tokens: Tokens, window: range) -> Found[T] | None:
        return next(reversed(self.find(tokens, window)), None)

    def within(self, tokens: Tokens, window: range | None = None) -> list[T]:
        return [item.meaning for item in self.find(tokens, window)]

    def __or__(self, other: "Phrases[Any]") -> "Phrases[Any]":
        return _Either(self, other)


class _Either(Phrases[Any]):
    """Two tables, each asked by itself, so that neither hides a phrase of the other."""

    def __init__(self, left: Phrases[Any], right: Phrases[Any]) -> None:
        self._left, self._right = left, right

    def starting(self, tokens: Tokens, index: int) -> Found[Any] | None:
        return self._left.starting(tokens, index) or self._right.starting(tokens, index)

    def ending(self, tokens: Tokens, stop: int) -> Found[Any] | None:
        return self._left.ending(tokens, stop) or self._right.ending(tokens, stop)

    def find(self, tokens: Tokens, window: range | None = None) -> list[Found[Any]]:
        return self._left.find(tokens, window) + self._right.find(tokens, window)


def _words(phrase: str) -> tuple[str, ...]:
    plain = phrase.isascii() and phrase.replace(" ", "").isalpha() and phrase != "x"
    return tuple(phrase.lower().split()) if plain else Tokens(phrase).words


def any_of(*phrases: str, but: str | None = None) -> Phrases[bool]:
    """A table with no meanings to tell apart. `but` lists longer phrases that do not count."""
    return Phrases({"|".join(phrases): True, **({but: None} if but else {})})


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


def _with_s(word: str) -> str:
    if word.endswith("y") and word[-2] not in "aeou":
        return f"{word[:-1]}ies"
    return f"{word}es" if word.endswith(("s", "x", "ch", "sh")) else f"{word}s"


def nouns(singulars: str) -> str:
    """Each with its plural."""
    return "|".join(f"{noun}|{_with_s(noun)}" for noun in singulars.split("|"))


def verbs(stems: str) -> str:
    """Each with its regular forms. Irregular ones are listed beside the call."""
    forms = []
    for verb in stems.split("|"):
        root = verb.removesuffix("e")
        forms += [verb, _with_s(verb), f"{root}ed", f"{root}ing"]
    return "|".join(forms)
