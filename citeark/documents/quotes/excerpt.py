"""Cuts a claim's `says` out of its sentence: few words, verbatim, that mean what they did there."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from citeark.parsing.parser import declared_claims, parse_running
from citeark.parsing.predicate import Predicate

_REACH = 24
"""In words, to either side."""
_STARTS = re.compile(r"(?<![^\s—])[(\[“\"‘*_]*(?=[^\s(\[“\"‘*_])")
_ENDS = re.compile(r"(?<=[^\s.,;:!?)\]”\"’*_])(?=[.,;:!?)\]”\"’*_]*(?![^\s—]))")
_PAUSE = re.compile(r"[,;:)]| \(| (?:and|while|but|with) ")


def meaning_of(predicate: Predicate) -> tuple[object, ...]:
    """All that scoring reads."""
    fields = predicate.model_dump(exclude={"span", "text", "baseline", "device"})
    return tuple((fields | {"qualifiers": frozenset(predicate.qualifiers)}).values())


def words_for(sentence: str, claims: Sequence[Predicate], index: int) -> tuple[str, str | None]:
    """`says`, and the `predicate` that picks the claim where no words hold it alone."""
    claim = claims[index]
    floor = claims[index - 1].span[1] if index else 0
    ceiling = claims[index + 1].span[0] if index + 1 < len(claims) else len(sentence)
    starts, ends = _starts(sentence, claim, floor), _ends(sentence, claim, ceiling)
    wanted = meaning_of(claim)
    closed = [claim.span[1]] if sentence.endswith((")", "]"), 0, claim.span[1]) else []

    def alone(start: int, end: int) -> Predicate | None:
        found = declared_claims(sentence[start:end])
        return found[0] if len(found) == 1 and meaning_of(found[0]) == wanted else None

    paused = next((end for end in ends if _PAUSE.match(sentence, end)), None)
    for widest in dict.fromkeys(filter(None, [paused, *ends[-1:], *ends[:1]])):
        for start in starts:
            if found := alone(start, widest):
                # The baseline is kept where it is at hand: it tells like claims apart.
                named = found.baseline if found.baseline == claim.baseline else None
                fits = (
                    end
                    for end in (*closed, *ends)
                    if (reading := alone(start, end)) and (not named or reading.baseline == named)
                )
                return _balanced(sentence, start, next(fits)), None
    return _picked(sentence, claim)


def _starts(sentence: str, claim: Predicate, floor: int) -> list[int]:
    """Of words, from the claim outwards."""
    start = claim.span[0]
    found = [word.end() for word in _STARTS.finditer(sentence, floor, start + 1)]
    return [offset for offset in reversed(found) if offset <= start][:_REACH]


def _ends(sentence: str, claim: Predicate, ceiling: int) -> list[int]:
    found = (word.start() for word in _ENDS.finditer(sentence, claim.span[1]))
    return [offset for offset in islice(found, _REACH) if offset <= ceiling]


def _balanced(sentence: str, start: int, end: int) -> str:
    words = sentence[start:end]
    for opener, closer in ("()", "[]"):
        if words.count(opener) > words.count(closer) and sentence.startswith(closer, end):
            return words + closer
    return words


def _picked(sentence: str, claim: Predicate) -> tuple[str, str | None]:
    wanted = meaning_of(claim)

    def holds(start: int, end: int) -> bool:
        return any(
            other.span[0] + start == claim.span[0] and meaning_of(other) == wanted
            for other in parse_running(sentence[start:end])
        )

    whole = len(sentence)
    start = next((offset for offset in _starts(sentence, claim, 0) if holds(offset, whole)), 0)
    end = next((offset for offset in _ends(sentence, claim, whole) if holds(start, offset)), whole)
    says = _balanced(sentence, start, end)
    span = claim.span[0] - start, claim.span[1] - start
    return says, next((part for part in _around(says, *span) if says.count(part) == 1), says)


def _around(text: str, start: int, end: int) -> Iterator[str]:
    """The quantity, and then with more and more of the words after it and before it."""
    yield text[start:end]
    after = [word.start() for word in _ENDS.finditer(text, end)][1:4]
    before = [word.end() for word in _STARTS.finditer(text, 0, start)][::-1][:3]
    for last, first in zip(
        [*after, *[end] * len(before)], [*[start] * len(after), *before], strict=True
    ):
        if len(parse_running(text[first:last])) <= 1:
            yield text[first:last]
