"""Whether the words for some code, such as "the old parser", fit the value of a parameter."""

import re

from citeark.parsing.lexicon import conditions, function_words
from citeark.parsing.lexicon.stems import stem, terms_of
from citeark.parsing.tokenizer import Tokens

Binding = tuple[str, str]
"""A parameter and its value."""

VERSION = re.compile(r"v?([0-9]+(?:\.[0-9]+)*)", re.IGNORECASE)


def terms_of_name(words: str) -> set[str]:
    """Those of "the old parser" are those of "old"."""
    tokens = Tokens(words)
    code = (tokens[item.start].word for item in conditions.CODE.find(tokens, range(1, len(tokens))))
    return set(terms_of(words)) - set(map(stem, (*code, *function_words.ARTICLES)))


def is_one_of(words: str, items: list[Binding]) -> bool:
    terms = terms_of_name(words)
    return bool(terms) and any(terms_of_name(value) == terms for _, value in items)


def is_none_of(words: str, items: list[Binding], says: str) -> bool:
    """Whether the words, which stand in `says`, plainly name other code than each item."""
    fits_none = bool(items) and all(is_unlike(words, value) for _, value in items)
    return fits_none and is_a_name(words, says)


def is_a_name(words: str, says: str) -> bool:
    """A description, such as "the standard library" or "sorting", may fit any selector."""
    has_article = re.search(rf"\b(an?|the) {re.escape(words)}", says)
    is_general = words.endswith("ing") or words.lower() in conditions.LABELS
    is_pronoun = words in ("them", "anything", "everything")
    return " " not in words and not (has_article or is_general or is_pronoun)


def is_unlike(words: str, value: str) -> bool:
    """Whether the value is plainly other code: not so `rg` for "ripgrep", nor `old` for any."""
    versions = [found[1] for item in (words, value) if (found := VERSION.fullmatch(item))]
    if versions:
        return len(versions) == 2 and not f"{versions[1]}.".startswith(f"{versions[0]}.")
    name, selected = (re.sub(r"[\W\d_]", "", text.lower()) for text in (words, value))
    parts = re.findall("[a-z]+", value.lower())
    if name in conditions.PRODUCTS and (known := conditions.PRODUCTS.keys() & parts):
        return all(conditions.PRODUCTS[part] != conditions.PRODUCTS[name] for part in known)
    if any(_is_a_namesake(name, part) for part in parts):
        return True
    is_description = len(parts) != 1 or selected.endswith(("ed", "ing"))
    if len(selected) < 2 or is_description or selected in conditions.LABELS:
        return False
    short, long = sorted((name, selected), key=len)
    letters = iter(long)
    is_short_for = all(letter in letters for letter in short) or short[:4] == long[:4]
    return not is_short_for and name not in conditions.LIBRARIES


def _is_a_namesake(name: str, other: str) -> bool:
    """ "ujson" is not `json`, but "libpcre" is `pcre`."""
    short, long = sorted((name, other), key=len)
    is_prefixed = len(short) > 3 and long.endswith(short)
    return is_prefixed and long.removesuffix(short) not in ("", "py", "lib", "gnu", "std")
