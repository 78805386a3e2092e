"""Decides between the characters that a glyph may be, by its neighbours."""

import re
from collections.abc import Iterable

from citeark.documents.plots.ticks import UNSURE

FARTHEST = 0.18
"""The cost from which a shape is not a template's character."""
_MARGIN, _DIGIT_MARGIN = 0.004, 0.012
"""How much more any other character must cost."""
_CHANGE = 0.012
"""The cost of an unusual neighbour."""
_UNUSUAL = re.compile(r"[a-z][\dA-Z]|[\d.][a-df-jl-wyzIOSZ|]|[|IO]\.|\|\d|[A-Z]0")
"""Not so are the pairs of "Q1", "1e6" and "4K"."""
_NUMBER = re.compile(r"(?!O\d|[lO|]+$)[-\d.,%lO|]+")
_TWINS = {"O": "0", "l": "1"}

Options = dict[str, float]
"""The cost of each. Many fonts draw l and I alike, and both are "|" here."""


def options_of(costs: Iterable[tuple[float, str]]) -> Options:
    ranked = sorted(costs, reverse=True)
    options = {text: cost for cost, text in ranked if cost < ranked[-1][0] + 6 * _CHANGE}
    if {"l", "I"} <= options.keys() and abs(options["l"] - options["I"]) < 2 * _CHANGE:
        options["|"] = min(options.pop("l"), options.pop("I"))
    return options


def best_of(options: Options) -> str:
    return min(options, key=options.__getitem__)


def as_number(options: list[Options]) -> list[Options]:
    """Among digits alone, an l is a 1 and an O a 0."""
    if not _NUMBER.fullmatch("".join(map(best_of, options))):
        return options
    return [{t: cost for t, cost in one.items() if _TWINS.get(t) not in one} for one in options]


def texts_of(options: list[Options], spaces: list[bool]) -> list[str]:
    texts: list[str] = []
    for index, own in enumerate(options):
        before = texts[-1] if index and not spaces[index - 1] else ""
        after = "" if spaces[index] or not options[index + 1 :] else best_of(options[index + 1])
        ranked = sorted((c + _change(before, t) + _change(t, after), t) for t, c in own.items())
        (cost, text), (second, rival) = [*ranked, (1, "")][:2]
        margin = _DIGIT_MARGIN if text.isdigit() and rival.isdigit() else _MARGIN
        is_sure = second - cost > margin or text.lower() == rival.lower()
        digit, letter = sorted((text, rival))
        if not is_sure and _TWINS.get(letter) == digit:
            text = letter if (before + after).isalpha() else digit
            is_sure = text != "l" or bool(before)  # It may be "1e6" or "1st".
        texts.append(text if is_sure and own[text] < FARTHEST else UNSURE)
    return _with_strokes_named(texts, spaces)


def _change(first: str, second: str) -> float:
    return _CHANGE * bool(_UNUSUAL.fullmatch(first[-1:] + second[:1]))


def _with_strokes_named(texts: list[str], spaces: list[bool]) -> list[str]:
    """A plain stroke is an I among capitals, and before a consonant at the start of a word.
    Gill Sans draws its 1 so.
    """
    named = list(texts)
    for index in (index for index, text in enumerate(texts) if text == "|"):
        before = named[index - 1] if index and not spaces[index - 1] else ""
        after = "".join(texts[index + 1 : index + 2]) * (not spaces[index])
        if before.isalpha():
            named[index] = "I" if before.isupper() and not after.islower() and after != "|" else "l"
        elif before.isdigit() or after.isdigit():
            named[index] = "1"
        else:
            named[index] = "l" if after in set("aeiouy") else "I"
    return named
