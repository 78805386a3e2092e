"""Numbers that are only a part of what was written. Each rule finds the rest beside one."""

import re

from citeark.parsing.grammar import number
from citeark.parsing.grammar.number_with_unit import Quantity
from citeark.parsing.lexicon import quantities
from citeark.parsing.tokenizer import Tokens

_UNREAD_SIGN = r"(?:[?…·⋅:'’]|\.\.+|\*\*)"
_BEFORE = re.compile(
    rf"[0-9]{_UNREAD_SIGN}$"  # "30?40%", "1:30 min"
    r"|(?<![\w.])[0-9]+[hm] $"  # "1m 30s"
    r"|(?<![\w.])[0-9]+ [1-9]/$"  # "1 1/2x"
)
_AFTER = re.compile(
    rf"{_UNREAD_SIGN}[0-9]| ?[¼-¾⅐-⅞]|[eE][-+−]?[0-9]|[hm] ?[0-9]+[ms]\b"
    r"|(?: [1-9]|(?<=[0-9] [1-9]))/[1-9][x×%]"
)
_SUFFIX = re.compile(r"[kmbgt]{1,2}x?")
_REACH = 8
"""In characters."""


def is_fragment(tokens: Tokens, quantity: Quantity) -> bool:
    first = tokens[quantity.start]
    if first.kind != "number":
        return quantity.spelling == "words" and _is_in_a_long_number(tokens, quantity)
    text = tokens.text
    after = tokens[quantity.start + 1]
    # "2kk req/s": the letters are no known magnitude, and no part of the unit.
    is_skipped = (
        quantity.unit
        and not quantity.unit.lower().startswith(after.word)
        and not number.magnitude(tokens, quantity.start + 1)
    )
    return bool(
        _BEFORE.search(text, max(first.start - _REACH, 0), first.start)
        or (_AFTER.match(text, first.end) and tokens[quantity.start + 3].kind != "power")
        or (
            is_skipped
            and after.glued
            and _SUFFIX.fullmatch(after.word)
            and quantity.form != "range"
        )
    )


def _is_in_a_long_number(tokens: Tokens, quantity: Quantity) -> bool:
    """ "Two hundred fifty" and "one hundred and fifty"."""

    def is_joint(at: int) -> bool:
        rest = at + 1 + (tokens[at + 1].word == "and")
        return tokens[at].word in ("hundred", "thousand") and (
            tokens[rest].word in quantities.NUMBER_WORDS
        )

    return any(map(is_joint, range(quantity.start - 2, quantity.stop)))


def has_unread_suffix(tokens: Tokens, quantity: Quantity) -> bool:
    """ "2m" alone may be millions, minutes or metres."""
    after = tokens[quantity.stop]
    return quantity.marker == "bare" and after.glued and bool(_SUFFIX.fullmatch(after.word))
