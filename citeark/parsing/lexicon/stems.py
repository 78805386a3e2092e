"""One form for a word, so that a claim's "cached" meets the evidence's `use_cache`."""

import re
from functools import lru_cache
from itertools import pairwise

from citeark.parsing.lexicon import conditions

NOT = "!"
"""Before a term, its absence."""

_PART = re.compile(r"[^\W\d_]+|[0-9]+(?:\.[0-9]+)*")
_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")
_DENIED = re.compile(r"(?:un|non?)(cach|sort|batch|compress|contend|fus|causal|mask|simd|avx|gil)")
_DENIALS = ("no", "non", "not", "without")
_ENDING = re.compile(r"(?<=\w{3})(?:ing|ed|es|e|(?<!s)s)$")


def stem(word: str) -> str:
    if denied := _DENIED.match(word):
        return NOT + stem(word[denied.start(1) :])
    known = conditions.SYNONYMS.get(word) or conditions.SYNONYMS.get(short := _ENDING.sub("", word))
    return _ENDING.sub("", known) if known else short


def opposite(term: str) -> str:
    return term.removeprefix(NOT) if term.startswith(NOT) else NOT + term


def terms_of(text: str) -> list[str]:
    """Letters and digits apart: "AVX-512" and "avx512" have the same."""
    terms = []
    for word in re.findall(r"[^\W_]+(?:\.[0-9]+)*", text.lower()):
        terms += [word] if word in conditions.SYNONYMS else _PART.findall(word)
    return [
        opposite(stem(term)) if before in _DENIALS else stem(term)
        for before, term in pairwise(["", *terms])
        if term not in _DENIALS
    ]


@lru_cache(maxsize=1 << 14)
def vocabulary_of(name: str) -> frozenset[str]:
    """The terms that a name answers to: "BM_ParseLarge" to "parse", and "3.12.1" to "3.12"."""
    terms = {*terms_of(name), *terms_of(_HUMP.sub(" ", name))}
    return frozenset(terms | {term.rsplit(".", 1)[0] for term in terms if term.count(".") > 1})
