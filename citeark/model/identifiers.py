"""DOIs and arXiv ids, in the ways that people and tools write them, and ids made from names."""

import html
import re
from urllib.parse import unquote

_DOI = r"10(?:\.[0-9]+)+/\S+"
_RESOLVER = re.compile(r"(?:https?://)?(?:dx\.|www\.)?doi\.org/", re.IGNORECASE)
_LABEL = re.compile(r"(?:info:doi/|(?:urn:)?doi[\s:]+)?", re.IGNORECASE)
_DOI_IN_TEXT = re.compile(rf"(?<![0-9])(?<![0-9]\.)(?=10\.[0-9]{{4}})({_DOI})")
_CLOSERS = {")": "(", "]": "[", ">": "<", "}": "{"}

_ARXIV_ID = r"[0-9]{4}[. ][0-9]{4,5}(?![0-9])|[a-z-]{2,12}(?:\.[a-z]{2})?/[0-9]{7}(?![0-9])"
# A bare number may be a page or a part of a DOI, so it counts only after a label.
_ARXIV = re.compile(
    r"(?:arxiv(?:\.org/(?:pdf|html)/|[\s.:,/-]{0,3}(?:(?:preprint|e-?prints?|id)[\s:,]{0,3})?)"
    rf"|\babs[/-])({_ARXIV_ID})",
    re.IGNORECASE,
)


def as_doi(text: str | None) -> str | None:
    """The DOI, if the text is one: bare, after `doi:`, or as an address at doi.org."""
    text = (text or "").strip()
    if label := _LABEL.match(text):
        text = text[label.end() :]
    if resolver := _RESOLVER.match(text):
        text = unquote(text[resolver.end() :])
    text = re.sub(r"&(?:lt|gt|amp);", lambda entity: html.unescape(entity[0]), text)
    return text if re.fullmatch(_DOI, text) and text.isprintable() else None


def doi_in(text: str | None) -> str | None:
    """The DOI that a printed citation names. With several, none is known to be its own."""
    found = _DOI_IN_TEXT.findall(unquote(text or ""))
    return _only({doi.lower(): doi for doi in map(_without_punctuation, found)})


def arxiv_in(*texts: str | None) -> str | None:
    """The arXiv id in the first of the texts that names just one."""
    for text in texts:
        found = [name.replace(" ", ".").lower() for name in _ARXIV.findall(text or "")]
        if only := _only({name: name for name in found}):
            return only
    return None


def slug(name: str, word: str = r"[^\W_]+", longest: int = 60) -> str:
    """Its words in lower case, joined by dashes. Empty if it has none."""
    return "-".join(re.findall(word, name.lower()))[:longest].strip("-")


def _only(found: dict[str, str]) -> str | None:
    return next(iter(found.values())) if len(found) == 1 else None


def _without_punctuation(doi: str) -> str:
    doi = doi.rstrip(".,;:\"”'’")
    opener = _CLOSERS.get(doi[-1])
    return doi[:-1].rstrip(".") if opener and doi.count(opener) < doi.count(doi[-1]) else doi
