"""The other places that give a statement's number. The body's say where a summary's is from."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import cache

from citeark.linking.statements import Statement
from citeark.parsing.predicate import Predicate

_MOST = 20
_FARTHEST = 0.03
"""9× may be 8.8× rounded, but 2× says too little to stand for 2.4×."""


class Repeats:
    def __init__(self, statements: Sequence[Statement]) -> None:
        numbers = [(n, one) for one in statements for n in {one.words.low, one.words.high}]
        numbers.sort(key=lambda item: item[0])
        self._numbers = [number for number, _ in numbers]
        self._statements = [one for _, one in numbers]
        self.of = cache(self._of)

    def _of(self, statement: Statement) -> list[Statement]:
        """In other paragraphs, with as many digits or more. Each end of a range counts."""
        words, found = statement.words, []
        for number, step in {*zip((words.low, words.high), words.steps, strict=True)}:
            reach = min(step, _FARTHEST * abs(number)) if statement.place == "summary" else 0
            first = bisect_left(self._numbers, number - reach / 2)
            found += self._statements[first : bisect_right(self._numbers, number + 0.99 * reach)][
                :_MOST
            ]
        return [
            one
            for one in dict.fromkeys(found if statement.mention else ())
            if one.passage is not statement.passage and _scale(one.words) == _scale(words)
        ]


def _scale(words: Predicate) -> str | None:
    """A score is written with and without its %."""
    return "×" if words.kind == "ratio" else words.unit if words.kind == "absolute" else None
