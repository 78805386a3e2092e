"""Reads a file of citation records. Its content tells the format, since names often do not."""

import re

from citeark.citations.csl_json import read_json
from citeark.citations.records import Work
from citeark.errors import InputError
from citeark.store.decoding import decode

_JSON = re.compile(r'\s*(?:\{|\[\s*(?:[{\["\]]|$))')
_BIBTEX = re.compile(r"@\w+\s*[{(]")
_FORMATS = "give Crossref JSON, CSL-JSON, BibTeX or a DOI"


def read_records(data: bytes, display_name: str, skipped: list[str]) -> list[Work]:
    """The errors of entries that are left out are added to `skipped`."""
    if data.startswith(b"%PDF"):
        raise InputError(
            f"{display_name}: this is a paper, which `citeark extract` reads; {_FORMATS}"
        )
    text = decode(data)
    if _JSON.match(text):
        works = read_json(text, display_name)
    elif _BIBTEX.search(text):
        from citeark.citations.bibtex import read_bibtex  # Its libraries are slow to load.

        works = read_bibtex(text, display_name, skipped)
    elif re.search(r'"(?:DOI|title)"\s*:', text):
        raise InputError(
            f"{display_name}:1: not valid JSON: other text comes before it; remove that"
        )
    else:
        works = []
    if not works:
        raise InputError(f"{display_name}: holds no citation record; {_FORMATS}")
    return works
