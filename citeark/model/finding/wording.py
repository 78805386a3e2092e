"""Turns a claim's `says` into its one predicate, or rejects it, with the place marked."""

import re
from functools import lru_cache

from citeark.parsing.lexicon import quantities
from citeark.parsing.lexicon.qualifiers import QUALIFIERS
from citeark.parsing.parser import declared_claims, is_loose, parse
from citeark.parsing.predicate import Predicate
from citeark.parsing.tokenizer import Tokens

_WIDTH = 96
_UNREAD_NUMBER = re.compile(r"(?<![\w(])[0-9]+[^\s0-9]|[^\x00-\x7f] ?[0-9]")


@lru_cache(maxsize=4096)
def read_claim(says: str, explicit: str | None) -> Predicate:
    """Raises ValueError, which the finding's reader places."""
    if explicit is None:
        return _only_claim("says", says)
    if numbers := [item for item in parse(says) if not is_loose(item)]:
        raise ValueError(
            f"`says` has a number of its own, so `predicate` would override the source; remove "
            f"`predicate`, or set `tolerance` or `reading` instead{_marked(says, numbers)}"
        )
    predicate = _only_claim("predicate", explicit)
    tokens = Tokens(says)
    everywhere = range(len(tokens))
    qualifiers = (*QUALIFIERS.within(tokens, everywhere), *predicate.qualifiers)
    extents = (*quantities.UNIVERSALS.within(tokens, everywhere), *filter(None, [predicate.every]))
    return predicate.model_copy(
        update={
            "qualifiers": tuple(dict.fromkeys(qualifiers)),
            "every": max(extents, key=lambda item: item == "sample", default=None),
        }
    )


def _only_claim(key: str, text: str) -> Predicate:
    found = list(declared_claims(text))
    if not found and _UNREAD_NUMBER.search(text):
        raise ValueError(
            f"`{key}` holds no claim whose number can be read whole; write it in plain digits "
            f"with its unit, such as '2 million req/s' or '30-40% less'{_marked(text, [])}"
        )
    if not found:
        raise ValueError(
            f"`{key}` holds no claim; write a quantity such as '2x faster' or 'under 5 ms', or, "
            f"for words with no number, add `predicate:` beside `says`{_marked(text, [])}"
        )
    if len(found) > 1:
        raise ValueError(
            f"`{key}` holds {len(found)} claims; give each its own entry, with only its own "
            f"words{_marked(text, found)}"
        )
    [predicate] = found
    if predicate.kind == "ratio" and predicate.low <= 0:
        raise ValueError(f"a ratio must be above 0; correct the number{_marked(text, found)}")
    falls = predicate.kind == "percent_change" and predicate.direction == "lower"
    if falls and predicate.high > 100:
        raise ValueError(f"nothing falls by over 100%; write it as a factor{_marked(text, found)}")
    return predicate


def _marked(text: str, found: list[Predicate]) -> str:
    line = "".join(" " if character.isspace() else character for character in text)
    marks = [" " if found else "^"] * len(line)
    for predicate in found:
        start, end = predicate.span
        marks[start:end] = "^" * (end - start)
    parts = (slice(start, start + _WIDTH) for start in range(0, len(line), _WIDTH))
    return "".join(f"\n    {line[part]}\n    {''.join(marks[part])}".rstrip() for part in parts)
