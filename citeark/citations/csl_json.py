"""Reads Crossref's JSON and CSL-JSON. The first grew out of the second, so one reader serves."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

from citeark.citations.records import Notice, Reference, Work
from citeark.citations.titles import marked_notices, tidy, year_in
from citeark.errors import InputError, errors_of
from citeark.model.identifiers import arxiv_in, as_doi, doi_in

# `created`, `deposited` and `indexed` tell of the record, not of the work.
_DATES = ("issued", "published", "published-print", "published-online", "posted")
_NAME_PARTS = ("given", "dropping-particle", "non-dropping-particle", "family", "suffix")
_OF_OTHER_FORMATS = {"authors", "authorships", "creators", "contributors", "$schema", "citeark"}
_SIGNS = {"author", "issued", "container-title", "reference", "type", "id", "doi"}
_SPACE = re.compile(r"\s*")


class _Object:
    """A JSON object that knows its place, and gives its values in the types that are wanted."""

    def __init__(self, value: Any, path: str = "") -> None:
        self._path = path
        if not isinstance(value, dict):
            raise self.error("must be a JSON object; export the record again")
        self.fields: dict[str, Any] = value

    def error(self, message: str, key: str = "") -> InputError:
        path = f"{self._path}.{key}".strip(".")
        return InputError(f"{path}: {message}" if path else message)

    def values(self, key: str) -> list[Any]:
        """Either format has a list in places where the other has a single value."""
        value = self.fields.get(key)
        return value if isinstance(value, list) else [] if value is None else [value]

    def objects(self, key: str, text_as: str | None = None) -> Iterator["_Object"]:
        path, is_list = f"{self._path}.{key}", isinstance(self.fields.get(key), list)
        for index, value in enumerate(self.values(key)):
            if value is not None:
                fields = {text_as: value} if text_as and isinstance(value, str | int) else value
                yield _Object(fields, f"{path}[{index}]" if is_list else path)

    def text(self, *keys: str) -> str | None:
        """The first that is not blank."""
        for key in keys:
            for value in self.values(key):
                if isinstance(value, dict | list | bool):
                    raise self.error("must be text; correct it", key)
                if value is not None and (text := tidy(str(value))):
                    return text
        return None


def read_json(text: str, display_name: str) -> list[Work]:
    works: list[Work] = []
    for document in _documents(text, display_name):
        is_list = isinstance(document, list)
        for index, item in enumerate(document if is_list else [document]):
            with errors_of(display_name):
                works += _works(_Object(item, f"[{index}]" if is_list else ""))
    return works


def _documents(text: str, display_name: str) -> Iterator[Any]:
    """One, or one after another, as in JSON Lines."""
    decoder, offset = json.JSONDecoder(strict=False, parse_int=str, parse_float=str), 0
    while (space := _SPACE.match(text, offset)) and space.end() < len(text):
        try:
            document, offset = decoder.raw_decode(text, space.end())
        except json.JSONDecodeError as error:
            raise InputError(
                f"{display_name}:{error.lineno}:{error.colno}: not valid JSON: "
                f"{error.msg.removesuffix(' at').lower()}; correct it, or export the record again"
            ) from None
        except RecursionError:
            raise InputError(f"{display_name}: nested too deeply to be a citation record") from None
        yield document


def _works(record: _Object) -> Iterator[Work]:
    """Crossref wraps a work, or a list of `items`, in a `message`."""
    is_answer = "message" in record.fields
    kind, status = (record.text(key) if is_answer else None for key in ("message-type", "status"))
    if kind not in (None, "work", "work-list") or status not in (None, "ok"):
        raise record.error(
            f"Crossref's answer is of the type '{kind or status}', not a work; "
            "save the answer to /works/DOI"
        )
    for body in record.objects("message") if is_answer else [record]:
        yield from map(_work, body.objects("items") if "items" in body.fields else [body])


def _work(record: _Object) -> Work:
    keys = record.fields.keys()
    is_work = "DOI" in keys or {"id", "type"} <= keys or ("title" in keys and keys & _SIGNS)
    if not is_work or (keys & _OF_OTHER_FORMATS and "author" not in keys):
        raise record.error(
            "neither a Crossref work nor a CSL-JSON item; export the record as one, or as BibTeX"
        )
    key, url, title = record.text("id"), record.text("URL", "url"), record.text("title")
    doi = _doi(record) or as_doi(url) or as_doi(key)
    venue = record.text("container-title", "event-title")
    issued = next(filter(None, (_date(record, name) for name in _DATES)), None)
    # A notice that took the place of its work updates its own DOI.
    updates = _distinct(_notices(record, "update-to"))
    in_place = [notice for notice in updates if doi and (notice.doi or "").lower() == doi.lower()]
    notices = _distinct([*_notices(record, "updated-by"), *in_place])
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
        notices=notices
        + [notice for notice in marked if all(n.type != notice.type for n in notices)],
        updates=[notice for notice in updates if notice not in in_place],
        references=list(map(_reference, record.objects("reference", text_as="unstructured"))),
    )


def _reference(record: _Object) -> Reference:
    text = record.text("unstructured")
    doi = _doi(record) or doi_in(text)
    # Without an article's title, that of the book or series is the work's, unless it is "arXiv".
    containers = list(filter(None, map(record.text, ("volume-title", "series-title"))))
    titles = (name for name in containers if not name.lower().startswith("arxiv"))
    title = record.text("article-title") or next(titles, None)
    venue = record.text("journal-title") or next(
        (name for name in containers if name != title), None
    )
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
        " ".join(filter(None, map(author.text, _NAME_PARTS))) or author.text("literal", "name")
        for author in record.objects("author", text_as="literal")
    )
    return list(filter(None, names))


def _date(record: _Object, key: str) -> str | None:
    for date in record.objects(key, text_as="raw"):
        parts = date.values("date-parts")
        first = parts[0] if parts and isinstance(parts[0], list) else parts
        numbers = [part.zfill(2) for part in first if isinstance(part, str) and part]
        return tidy("-".join(numbers)) or date.text("raw", "literal", "date-time")
    return None


def _notices(record: _Object, key: str) -> Iterator[Notice]:
    for update in record.objects(key):
        kind = re.sub(r"[ -]", "_", (update.text("type", "label") or "update").lower())
        yield Notice(type=kind, doi=_doi(update), date=_date(update, "updated"))


def _distinct(notices: Iterable[Notice]) -> list[Notice]:
    """The publisher and Retraction Watch often report the same notice."""
    return list({(notice.type, (notice.doi or "").lower()): notice for notice in notices}.values())
