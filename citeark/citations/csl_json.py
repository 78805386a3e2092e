"""Reads Crossref's JSON and CSL-JSON. The first grew out of the second, so one reader serves."""

import json
import re
from collections.abc import Iterator
from typing import Any

from citeark.citations.identifiers import arxiv_in, as_doi, doi_in
from citeark.citations.records import Notice, Reference, Work
from citeark.citations.titles import marked_notices, tidy, year_in
from citeark.errors import InputError

# `created`, `deposited` and `indexed` tell of the record, not of the work.
_DATES = ("issued", "published", "published-print", "published-online", "posted")
_NAME_PARTS = ("given", "dropping-particle", "non-dropping-particle", "family", "suffix")
_OF_OTHER_FORMATS = {"authors", "authorships", "creators", "contributors", "$schema", "citeark"}
_SIGNS = {"author", "issued", "container-title", "reference", "type", "id", "doi"}
_SPACE = re.compile(r"\s*")


class _Object:
    """A JSON object that knows its place, and gives its values in the types that are wanted."""

    def __init__(self, value: Any, shown: str, path: str = "") -> None:
        self._shown, self._path = shown, path
        if not isinstance(value, dict):
            raise self.fault("must be a JSON object; export the record again")
        self.fields: dict[str, Any] = value

    def fault(self, message: str, key: str = "") -> InputError:
        path = f"{self._path}.{key}".strip(".")
        return InputError(": ".join(filter(None, [self._shown, path, message])))

    def values(self, key: str) -> list[Any]:
        """Either format has a list in places where the other has a single value."""
        value = self.fields.get(key)
        return value if isinstance(value, list) else [] if value is None else [value]

    def objects(self, key: str, text_as: str | None = None) -> Iterator["_Object"]:
        is_list = isinstance(self.fields.get(key), list)
        for at, value in enumerate(self.values(key)):
            if value is not None:
                own = {text_as: value} if text_as and isinstance(value, str | int) else value
                yield _Object(own, self._shown, f"{self._path}.{key}" + f"[{at}]" * is_list)

    def text(self, *keys: str) -> str | None:
        """The first that is not blank."""
        for key in keys:
            for value in self.values(key):
                if isinstance(value, dict | list | bool):
                    raise self.fault("must be text; correct it", key)
                if value is not None and (text := tidy(str(value))):
                    return text
        return None


def read_json(text: str, shown: str) -> list[Work]:
    works = []
    for document in _documents(text, shown):
        is_list = isinstance(document, list)
        for at, item in enumerate(document if is_list else [document]):
            works += _works(_Object(item, shown, f"[{at}]" * is_list))
    return works


def _documents(text: str, shown: str) -> Iterator[Any]:
    """One, or one after another, as in JSON Lines."""
    decoder, at = json.JSONDecoder(strict=False, parse_int=str, parse_float=str), 0
    while (space := _SPACE.match(text, at)) and space.end() < len(text):
        try:
            document, at = decoder.raw_decode(text, space.end())
        except json.JSONDecodeError as error:
            raise InputError(
                f"{shown}:{error.lineno}:{error.colno}: not valid JSON: "
                f"{error.msg.removesuffix(' at').lower()}; correct it, or export the record again"
            ) from None
        except RecursionError:
            raise InputError(f"{shown}: nested too deeply to be a citation record") from None
        yield document


def _works(record: _Object) -> list[Work]:
    if "message" in record.fields:
        kind = record.text("message-type")
        if kind not in (None, "work", "work-list") or record.text("status") not in (None, "ok"):
            raise record.fault(
                f"Crossref's answer is of the type '{kind or record.text('status')}', not a work; "
                "save the answer to /works/DOI"
            )
        return [work for one in record.objects("message") for work in _listed_works(one)]
    return _listed_works(record)


def _listed_works(record: _Object) -> list[Work]:
    return list(map(_work, record.objects("items") if "items" in record.fields else [record]))


def _work(record: _Object) -> Work:
    keys = record.fields.keys()
    is_work = "DOI" in keys or {"id", "type"} <= keys or ("title" in keys and keys & _SIGNS)
    if not is_work or (keys & _OF_OTHER_FORMATS and "author" not in keys):
        raise record.fault(
            "neither a Crossref work nor a CSL-JSON item; export the record as one, or as BibTeX"
        )
    key, url, title = record.text("id"), record.text("URL", "url"), record.text("title")
    doi = _doi(record) or as_doi(url) or as_doi(key)
    venue = record.text("container-title", "event-title")
    issued = next(filter(None, (_date(record, name) for name in _DATES)), None)
    # A notice that took the place of its work updates its own DOI.
    updates = _notices(record, "update-to")
    own = [one for one in updates if doi and (one.doi or "").lower() == doi.lower()]
    notices = _distinct(_notices(record, "updated-by") + own)
    # It is a word in CSL-JSON, and an object in Crossref's record of a preprint.
    status = next(record.objects("status", text_as="type"), None)
    said = (status.text("type"), _date(status, "update")) if status else (None, None)
    marked = marked_notices(title, *said)
    return Work(
        key=key,
        doi=doi,
        arxiv=arxiv_in(doi, url, record.text("number"), venue, record.text("note")),
        title=title,
        subtitle=record.text("subtitle"),
        year=year_in(issued or record.text("year")),
        authors=_authors(record),
        venue=venue,
        url=url,
        notices=notices + [one for one in marked if all(n.type != one.type for n in notices)],
        updates=[one for one in updates if one not in own],
        references=list(map(_reference, record.objects("reference", text_as="unstructured"))),
    )


def _reference(record: _Object) -> Reference:
    text = record.text("unstructured")
    doi = _doi(record) or doi_in(text)
    # Without an article's title, that of the book or series is the work's, unless it is "arXiv".
    containers = list(filter(None, map(record.text, ("volume-title", "series-title"))))
    titles = (one for one in containers if not one.lower().startswith("arxiv"))
    title = record.text("article-title") or next(titles, None)
    venue = record.text("journal-title") or next((one for one in containers if one != title), None)
    numbered = " ".join(filter(None, [venue, record.text("volume")]))
    return Reference(
        key=record.text("key"),
        doi=doi,
        arxiv=arxiv_in(doi, numbered, text),
        title=title,
        year=year_in(record.text("year")),
        authors=_authors(record),
        venue=venue,
        text=text,
        notices=marked_notices(title),
    )


def _doi(record: _Object) -> str | None:
    written = record.text("DOI", "doi")
    return as_doi(written) or doi_in(written) or written


def _authors(record: _Object) -> list[str]:
    names = (
        " ".join(filter(None, map(one.text, _NAME_PARTS))) or one.text("literal", "name")
        for one in record.objects("author", text_as="literal")
    )
    return list(filter(None, names))


def _date(record: _Object, key: str) -> str | None:
    for date in record.objects(key, text_as="raw"):
        parts = date.values("date-parts")
        first = parts[0] if parts and isinstance(parts[0], list) else parts
        numbers = [part.zfill(2) for part in first if isinstance(part, str) and part]
        return tidy("-".join(numbers)) or date.text("raw", "literal", "date-time")
    return None


def _notices(record: _Object, key: str) -> list[Notice]:
    return _distinct(
        [
            Notice(
                type=re.sub(r"[ -]", "_", (one.text("type", "label") or "update").lower()),
                doi=_doi(one),
                date=_date(one, "updated"),
            )
            for one in record.objects(key)
        ]
    )


def _distinct(notices: list[Notice]) -> list[Notice]:
    """The publisher and Retraction Watch often report the same notice."""
    return list({(one.type, (one.doi or "").lower()): one for one in notices}.values())
