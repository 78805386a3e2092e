"""The terms in which a sentence and a label are compared, and a document's abbreviations."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from citeark.parsing.lexicon.function_words import FUNCTION_WORDS

_TAIL = r"99\^?t[hℎ](?: ?%-?t?ile|[ -][Pp]ercentile)?|\b[pP]99\b(?!\.[0-9])"
_PART = re.compile(rf"w/o|(?P<tail>{_TAIL})|[^\W\d_]+|[0-9]+(?:,[0-9]{{3}})*(?:\.[0-9]+)*|\+")
_ENDING = re.compile(r"(?<=\w{3})(?:ations?|ions?|ing|ed|es|e|(?<!s)s)$")
_CITATION = re.compile(r"\[(?:cite|ref|[0-9, –-]+)\]|\([A-Z][^()]{1,60}\b(?:19|20)\d\d[a-z]?\)")
_REFERENCE = re.compile(
    r"(?:\b(?i:tab(?:les?|s?\.)|fig(?:ures?|s?\.?)|sec(?:tions?|s?\.)|appendix|eq(?:uations?|n?\.)"
    r"|chapter|footnote|page)|§) ?(?:(?:[A-Z]\.?)?[0-9]+(?:\.[0-9]+)*[a-h]?|[IVX]+|[A-H])\b"
    r"(?:(?:,? and |, | & |[–-])[0-9]{1,2}\b(?![.,][0-9]| ?[×%]))*(?![.,][0-9]| ?[×%])"
    r"|\b(?i:(?:th(?:e|is|at|ese)|following|same) (?:table|figure)s?)\b"
)
_SPELLINGS = {"w/o": "without", "no": "without", "avg": "average", "mem": "memory", "ours": "our"}
_SPELLINGS |= dict.fromkeys(("computation", "computations", "madd", "madds", "macs"), "flops")
_SPELLINGS |= dict.fromkeys(("parameter", "parameters"), "params")
_KEPT = frozenset({"without", "our", "total", "peak", "overall"})
_DEFINED = re.compile(r" \(([A-Z][A-Za-z]{0,5}[A-Z])s?\)")
_AMOUNT = re.compile(
    r"(?<![\w.^])(?:(2|10)\^([-−]?[0-9]{1,2})|([0-9]+(?:,[0-9]{3})*(?:\.[0-9]+)?(?:e[-+]?[0-9]{1,2})?)"
    r"(?: ?([kKMG])(?:i?B)?\b| (million|billion)|(?![\w.]\w)))"
)
_MULTIPLES = {"k": 1e3, "K": 1e3, "M": 1e6, "G": 1e9, "million": 1e6, "billion": 1e9, None: 1}


class Term(NamedTuple):
    text: str
    start: int
    end: int


def without_citations(text: str) -> str:
    return _CITATION.sub(lambda found: " " * len(found[0]), text)


@lru_cache(maxsize=1 << 14)
def terms_in(text: str) -> tuple[Term, ...]:
    """Stems, with letters and digits apart, and without citations and the small words."""
    text = without_citations(text)
    terms = []
    for found in _PART.finditer(text):
        word = unicodedata.normalize("NFKC", found[0]).lower().replace(",", "")
        word = found.lastgroup or _SPELLINGS.get(word, word)
        is_in_a_name = found[0].isupper() and (found.start() > 0 or len(text) < 3)
        is_possessive = word == "s" and text[found.start() - 1 : found.start()] in ("'", "’")
        if (word not in FUNCTION_WORDS or word in _KEPT or is_in_a_name) and not is_possessive:
            terms.append(Term(_ENDING.sub("", word), *found.span()))
    return tuple(terms)


@lru_cache(maxsize=1 << 10)
def without_references(sentence: str) -> str:
    """With blanks for "Table 1" and its like, which name neither a label "table" nor one "1"."""
    return _REFERENCE.sub(lambda found: " " * len(found[0]), sentence)


@lru_cache(maxsize=1 << 14)
def stems(text: str) -> tuple[str, ...]:
    return tuple(term.text for term in terms_in(text))


def amounts_in(text: str) -> Iterator[tuple[float, int, int]]:
    """Each number that may be a setting, such as 4096, 1M or 2^20, with its start and end."""
    for found in _AMOUNT.finditer(text):
        if found[1]:
            yield float(found[1]) ** int(found[2].replace("−", "-")), *found.span()
        else:
            yield float(found[3].replace(",", "")) * _MULTIPLES[found[4] or found[5]], *found.span()


def spelled_out(text: str, abbreviations: Mapping[str, str], caption: str = "") -> str:
    """A label's "compr." or "Decomp" is the word of its caption that starts so."""
    words = re.findall(r"[^\W\d_]{6,}", caption.lower())

    def in_full(found: re.Match[str]) -> str:
        short = found[1].lower()
        is_cut = short.isalpha() and len(short) > 3 - len(found[2]) and short not in words
        longer = (word for word in words if is_cut and word.startswith(short))
        return abbreviations.get(found[1]) or next(longer, found[0])

    return re.sub(r"(\w+)(\.?)", in_full, text)


def abbreviations_in(texts: Iterable[str]) -> dict[str, str]:
    """What each stands for, from "Product Quantization (PQ)"."""
    known: dict[str, str] = {}
    for text in texts:
        for found in _DEFINED.finditer(text):
            letters = [sign.lower() for sign in found[1] if sign.isupper()]
            words = re.findall(
                r"(?:[^\W_]|\ufffd)+", text[max(found.start() - 100, 0) : found.start()]
            )
            for count in range(2, min(len(letters) + 2, len(words)) + 1):
                initials = "".join(word[0].lower() for word in words[-count:])
                if re.fullmatch(".*".join(f"[{sign}\ufffd]" for sign in letters), initials):
                    known.setdefault(found[1], " ".join(words[-count:]))
                    break
    return known
