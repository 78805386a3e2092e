"""Which paper this is. Papers also print the identifiers of others, so only its own marks count."""

import re

from citeark.model.identifiers import doi_in

_STAMP = re.compile(
    r"arXiv:(\d{4}\.\d{4,5}|[a-z-]+/\d{7})(v\d+)\s+\[[\w.-]+\]\s+\d{1,2} \w{3} \d{4}"
)
_DOI_LINE = re.compile(
    r"^(?:(?:DOI|Digital Object Identifier):? ?|https?://(?:dx\.)?doi\.org/){1,2}([!-~]+) ?$",
    re.IGNORECASE | re.MULTILINE,
)
_NOT_OWN = re.compile(r"xxx|nnn|1122445|^10\.(?:5281|6084)/", re.IGNORECASE)
"""The placeholders of templates, and the archives in which a paper keeps its data."""


def identify_page(text: str) -> dict[str, str]:
    """From a first page: arXiv's stamp in the margin, or a DOI that has a line to itself."""
    if stamp := _STAMP.search(text):
        return {
            "version": f"arXiv {stamp[2]}",
            "doi": f"10.48550/arXiv.{stamp[1]}",
            "url": f"https://arxiv.org/abs/{stamp[1]}{stamp[2]}",
        }
    front = re.split(r"(?im)^\W*(?:references|bibliography)\s*$", text)[0]
    dois = {text for text in _DOI_LINE.findall(front) if _is_doi(text)}
    return own_doi(*dois) if len(dois) == 1 else {}


def own_doi(text: str) -> dict[str, str]:
    return {"doi": text} if _is_doi(text) and not _NOT_OWN.search(text) else {}


def _is_doi(text: str) -> bool:
    """Not one that the end of a line cuts short."""
    return doi_in(text) == text and text[-1] not in "-/_"
