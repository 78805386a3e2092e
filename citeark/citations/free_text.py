"""Reads a citation that was deposited as one line of print."""

import re

from citeark.citations.titles import normalised, words
from citeark.model.finding.finding import Source

_WORD = re.compile(r"[^\W_]+|[+&]")
# After a colon, a dash or a plain space the title goes on, as it does in "X, revisited".
_END = re.compile(
    r"\s*(?:$|[.?!](?!\d)|[;\"”’'»(\[]|,(?!\s*[a-z])|,?\s*(?:ar[Xx]iv|https?:)|,\s*(?:in|pp|vol)\b)"
)
_END_WITHOUT_AUTHORS = re.compile(r"[\s\"”’'»,]*(?:$|\.(?!\d)|\(?\d{4})")
_AFTER_NAMES = re.compile(r"(?i:et|al|and|others)|\d{4}[a-z]?|[^\W\d_]|[A-Z]{2,3}")
_OF_ADDRESSES = {"http", "https", "www", "dx", "doi", "org", "url", "available", "online", "at"}


def has_title(text: str, source: Source) -> bool:
    """Whether the source's title is the whole title of the citation, not a part of a longer one.

    It must open the citation, or follow its authors with nothing but initials and a year between.
    """
    title, tokens = normalised(source.title), list(_WORD.finditer(text))
    spelt = [normalised(token[0]) for token in tokens]
    for start in range(len(tokens)):
        rest, end = title, start
        while rest and end < len(tokens) and spelt[end] and rest.startswith(spelt[end]):
            rest, end = rest[len(spelt[end]) :], end + 1
        if rest:
            continue
        before, after = [token[0] for token in tokens[:start]], tokens[end - 1].end()
        if all(word.isdigit() for word in before):
            return bool(_END_WITHOUT_AUTHORS.match(text, after))
        gap = text[tokens[start - 1].end() : tokens[start].start()]
        is_set_off = bool(gap.strip()) or before[-1].isdigit()
        return is_set_off and _ends_in_author(before, source) and bool(_END.match(text, after))
    return False


def only_mentions_arxiv_id(text: str, source: Source) -> bool:
    """Whether other people's names or words lead up to the id, as in a comment on the paper."""
    said = words(text.lower().partition("arxiv")[0])
    own = {word for word in said if word.isalpha()} - _OF_ADDRESSES
    return bool(own) and not own & _names(source) and normalised(source.title) not in "".join(said)


def _names(source: Source) -> set[str]:
    return {word for name in source.authors for word in words(name) if len(word) > 1}


def _ends_in_author(before: list[str], source: Source) -> bool:
    names = _names(source)
    for word in reversed(before):
        if normalised(word) in names:
            return True
        if not _AFTER_NAMES.fullmatch(word):
            break
    return False
