"""Keeps text from files as text, and tells what may become a link."""

import re
from urllib.parse import quote

from markupsafe import Markup

from citeark.model.finding.finding import Source
from citeark.model.identifiers import as_doi
from citeark.reports.summary import markdown_escape
from citeark.reports.summary.formatting import plain

_WEB = re.compile(r"https?://[^\s/?#\\]+\S*", re.IGNORECASE)
_KEY = re.compile(r"`([\w: -]+)`")


def links_of(source: Source) -> list[tuple[str, str | None]]:
    """Each address as written, with a target only if it is a DOI or on the web."""
    links = []
    for text in filter(None, [source.doi, source.url]):
        target = None
        if doi := as_doi(plain(text)):
            target = f"https://doi.org/{quote(doi, safe='/:;')}"
        elif _WEB.fullmatch(plain(text)):
            target = quote(plain(text), safe="/:?#=&%+,;@~")
        links.append((text, target))
    return links


def with_code(text: str) -> Markup:
    """HTML in which the `keys` that a message names are set as code."""
    parts = _KEY.split(plain(text))
    code = Markup("<code>{}</code>")
    return Markup().join(code.format(part) if at % 2 else part for at, part in enumerate(parts))


def with_spans(text: str) -> Markup:
    """The same in Markdown."""
    keys = r"(?<!\S)\\`([a-z]+(?:[_: -]+[a-z]+)*)\\`(?![^\s,.;:])"
    return Markup(re.sub(keys, r"`\1`", markdown_escape.escaped(text)))


def code_span(text: str) -> Markup:
    return Markup(markdown_escape.code(text))
