"""The other places that give a statement's number. The body's say where a summary's is from."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import cache

from citeark.linking.closeness import is_rough
from citeark.linking.statements import Statement
from citeark.model.grouping import grouped
from citeark.parsing.predicate import Predicate

SURE = "a repeat"
_MOST = 20
_FARTHEST = 0.03
"""9× may be 8.8× rounded, but 2× says too little to stand for 2.4×."""


class Repeats:
    def __init__(self, statements: Sequence[Statement]) -> None:
        numbers = [(n, one) for one in statements for n in {one.words.low, one.words.high}]
        numbers.sort(key=lambda item: item[0])
        self._numbers = [number for number, _ in numbers]
        self._statements = [one for _, one in numbers]
        self.of, self.in_the_body = cache(self._of), cache(self._in_the_body)

    def _of(self, statement: Statement) -> list[Statement]:
        """In other paragraphs, with as many digits or more. Each end of a range counts, and a
        summary's 1.8× may be the body's 82% more."""
        words, found = statement.words, list[Statement]()
        is_summary = statement.place == "summary"
        for number, step in {*zip((words.low, words.high), words.steps, strict=True)}:
            reach = min(step, _FARTHEST * abs(number)) if is_summary else 0
            found += (x for x in self._near(number, reach) if _scale(x.words) == _scale(words))
            if is_summary and words.kind == "ratio" and step < 1:
                gains = self._near(100 * (number - 1), 100 * reach)
                found += (one for one in gains if _is_a_gain(one.words))
        found = found if statement.mention else []
        return [one for one in dict.fromkeys(found) if one.passage is not statement.passage]

    def _near(self, number: float, reach: float) -> list[Statement]:
        first = bisect_left(self._numbers, number - reach / 2)
        return self._statements[first : bisect_right(self._numbers, number + 0.99 * reach)][:_MOST]

    def _in_the_body(self, statement: Statement) -> dict[str, list[Statement]]:
        """The `SURE` ones if it has any, and else those that are only equal."""
        words = statement.words
        is_rare = not is_rough(words)

        def kind(one: Statement) -> str:
            is_both = words.low != words.high and one.sentence in spanning
            is_same = one.claim is statement.claim or (is_rare and one.words.high == words.high)
            return SURE if is_same or is_both else "an equal number"

        body = [one for one in self.of(statement) if one.place == "body"]
        sentences = grouped(body, lambda one: one.sentence)
        spanning = {
            sentence
            for sentence, some in sentences.items()
            if len({end for one in some for end in (one.words.low, one.words.high)}) > 1
        }
        found = grouped(body, kind)
        return {SURE: found[SURE]} if SURE in found else found


def _is_a_gain(words: Predicate) -> bool:
    return words.kind == "percent_change" and words.direction in ("faster", "higher", "better")


def _scale(words: Predicate) -> str | None:
    """A score is written with and without its %."""
    return "×" if words.kind == "ratio" else words.unit if words.kind == "absolute" else None
