"""Reads BibTeX and BibLaTeX. Libraries split the file and spell out its TeX; comments and
joined values, which they leave out, are handled here.
"""

import logging
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from bibtexparser import model
from bibtexparser.middlewares.names import (
    parse_single_name_into_parts,
    split_multiple_persons_names,
)
from bibtexparser.splitter import Splitter
from pylatexenc.latex2text import LatexNodes2Text

from citeark.citations.records import Work
from citeark.citations.titles import marked_notices, tidy, year_in
from citeark.errors import InputError
from citeark.model.identifiers import arxiv_in, as_doi, doi_in

_MOST_LISTED = 8
_NO_WORKS = ("set", "xdata", "control", "ieeetranbstctl")
_VENUES = ("journal", "journaltitle", "booktitle", "howpublished", "eventtitle")
_INHERITED = ("year", "date", "booktitle")

_Fields = dict[str, str]

# Without a handler, their own warnings would be printed beside ours.
for _library in ("bibtexparser", "pylatexenc"):
    logging.getLogger(_library).addHandler(logging.NullHandler())
_START = r"(?<!\w)@(?!(?i:comment)\b)\w+[ \t]*[{(]"
_OUTSIDE = re.compile(rf"%.*|({_START})")
_INSIDE = re.compile(rf'^[ \t]*(?:%|{_START})|(?<!\\)[{{}}"%)]', re.MULTILINE)
_INNER_QUOTE = "\ue000"
_DELIMITER = re.compile(r'(?<!\\)[{}"]')
_BARE = re.compile(r'[^\s#{}"=]+')
_JOIN = re.compile(r"\s*#\s*")
_LONGEST_VALUE = 2**20
_TEX = re.compile(r"[\\$~`]|--|''")
_UNPRINTED = re.compile(r"\\(?:noopsort|href|hspace)\{[^{}]*\}|(?<!\\)\\-")
_ARGUMENT = re.compile(r"\{[^}]")
_SIGNS = {"less": "<", "greater": ">", "underscore": "_"}
_NAMED_SIGN = re.compile(rf"\$?\\(?:text)?({'|'.join(_SIGNS)})\b[$ ]?")
_STYLE = re.compile(
    r"em|bf|it|rm|sc|sf|sl|tt|cal|\w+(?:shape|series|family|size|font)|small|large|relax|protect"
    r"|unskip|ignorespaces|xspace|(?:allow|no|line)?break|\W*"
)


def read_bibtex(text: str, display_name: str, skipped: list[str]) -> list[Work]:
    """A broken entry goes to `skipped`, as BibTeX too reads on, unless no entry is whole."""
    errors: list[tuple[int, str]] = []
    entries = list(_entries(_entries_alone(text), errors))
    lines = [
        f"{display_name}:{line + 1}: not valid BibTeX: {' '.join(why.split())}"
        for line, why in errors
    ]
    if errors and not entries:
        raise InputError("\n".join(lines[:_MOST_LISTED]))
    skipped += lines
    by_key = {key.lower(): fields for key, fields in entries}
    works = []
    for key, fields in entries:
        parent = by_key.get(fields.get("crossref", "").lower(), {})
        works.append(_work(key, {n: parent[n] for n in _INHERITED if n in parent} | fields))
    return works


def _entries(text: str, errors: list[tuple[int, str]]) -> Iterator[tuple[str, _Fields]]:
    strings: _Fields = {}
    for block in Splitter(text).split().blocks:
        # An entry whose key or field is there twice is still an entry.
        while isinstance(block, model.ParsingFailedBlock) and block.ignore_error_block:
            block = block.ignore_error_block
        if isinstance(block, model.ParsingFailedBlock):
            head = block.raw.partition("\n")[0].partition(",")[0][:60]
            errors.append((block.start_line, f"{head} breaks off; check its braces and commas"))
        elif isinstance(block, model.String):
            strings[block.key.lower()] = _value_of(block.value, strings) or ""
        elif isinstance(block, model.Entry) and block.entry_type not in _NO_WORKS:
            fields: _Fields = {}
            before = len(errors)
            for field in block.fields:
                value = _value_of(field.value, strings)
                if value is None or len(field.key.split()) != 1:
                    fix = "put its value in braces, with a comma after it"
                    errors.append((field.start_line, f"'{field.key[:60]}' of {block.key}: {fix}"))
                elif value.strip():
                    fields.setdefault(field.key.lower(), value.strip())
            if len(errors) == before:
                yield block.key, fields


def _work(key: str, fields: _Fields) -> Work:
    written, url = _verbatim(fields.get("doi")), _verbatim(fields.get("url"))
    doi = as_doi(written) or doi_in(written) or as_doi(url)
    title = _from_tex(fields.get("title"))
    archive = fields.get("archiveprefix") or fields.get("eprinttype") or "arXiv"
    places = [
        f"{archive}:{fields.get('eprint', '')}",
        f"arXiv:{fields.get('arxivid') or fields.get('arxiv', '')}",
        *(fields.get(name) for name in (*_VENUES, "volume", "number", "eid", "note")),
    ]
    return Work(
        key=key or None,
        doi=doi,
        arxiv=arxiv_in(doi, url, *map(_verbatim, places)),
        title=title,
        subtitle=_from_tex(fields.get("subtitle")),
        year=year_in(_verbatim(fields.get("year"))) or year_in(fields.get("date")),
        authors=_names(fields.get("author", "")),
        venue=_from_tex(next((fields[name] for name in _VENUES if name in fields), None)),
        url=url,
        notices=marked_notices(title, fields.get("pubstate")),
    )


def _names(text: str) -> list[str]:
    names = []
    for name in split_multiple_persons_names(re.sub(r"\s+", " ", text)):
        # With three commas it is no single name, and to reorder it would make it worse.
        if 0 < name.count(",") < 3:
            parts = parse_single_name_into_parts(name, strict=False)
            name = " ".join(parts.first + parts.von + parts.last + parts.jr)
        names.append(_from_tex(name))
    return [name for name in names if name and name != "others"]


def _entries_alone(text: str) -> str:
    """Without comments and the prose between entries. Each entry stays on its line."""
    # The library does not count a line that ends in a backslash.
    text = re.sub(r"\r\n?", "\n", text).replace("\\\n", "\\ \n") + "\n"
    kept, offset, searched = [], 0, 0
    while found := _OUTSIDE.search(text, searched):
        searched = found.end()
        if found[1]:
            kept += ["\n" * text.count("\n", offset, found.start()), found[1]]
            offset = searched = _keep_entry(text, found.end(), kept)
    return "".join(kept)


def _keep_entry(text: str, offset: int, kept: list[str]) -> int:
    """Returns its end. BibTeX knows no comments within an entry, but Biber and authors do."""
    closer, depth, is_quoted = ")" if text[offset - 1] == "(" else "}", 0, False
    while found := _INSIDE.search(text, offset):
        kept.append(text[offset : found.start()])
        mark, offset = found[0].strip(), found.end()
        in_value = depth > 0 or is_quoted
        if mark[0] == "@":
            return found.start()
        if mark == "%" and (not in_value or text[found.start() - 1] == "\n"):
            end = text.index("\n", offset)
            if not in_value or _depth(text[offset:end]) == 0:
                mark, offset = "", end
        elif mark == '"' and depth == 0:
            is_quoted = not is_quoted
        elif mark == '"' and is_quoted:  # The library would end the value here.
            mark = _INNER_QUOTE
        kept.append(mark)
        if mark == closer and not in_value:
            return offset
        depth += _depth(mark)
    kept.append(text[offset:])
    return len(text)


def _depth(text: str) -> int:
    return text.count("{") - text.count("}")


def _value_of(written: str, strings: Mapping[str, str]) -> str | None:
    """value: part ('#' part)*, where a part is in braces, in quotes, or bare. None if it is not.

    A name that no @string defines stands for itself.
    """
    parts, offset, length = [], 0, 0
    while offset < len(written):
        if bare := _BARE.match(written, offset):
            end, part = bare.end(), strings.get(bare[0].lower(), bare[0])
        else:
            end = _end_of_part(written, offset)
            part = written[offset + 1 : end - 1]
        join = _JOIN.match(written, end)
        length += len(part)
        if end == offset or (end < len(written) and not join) or length > _LONGEST_VALUE:
            return None
        parts.append(part)
        offset = join.end() if join else end
    return "".join(parts).replace(_INNER_QUOTE, '"')


def _end_of_part(written: str, start: int) -> int:
    closer, depth = {"{": "}", '"': '"'}.get(written[start]), 0
    for mark in _DELIMITER.finditer(written, start + 1):
        if depth == 0 and mark[0] == closer:
            return mark.end()
        depth += _depth(mark[0])
    return start


class _Converter(LatexNodes2Text):  # type: ignore[misc]
    def macro_node_to_text(self, node: Any) -> str:
        """The library drops a macro that it cannot spell, though it may be a word of the title."""
        spec = self.latex_context.get_macro_spec(node.macroname)
        if spec and spec.simplify_repl:
            return str(super().macro_node_to_text(node))
        if arguments := node.nodeargd and list(filter(None, node.nodeargd.argnlist)):
            return str(self.nodelist_to_text(arguments))
        wraps_text = _ARGUMENT.match(node.parsing_state.s, node.pos + node.len)
        is_word = not wraps_text and not _STYLE.fullmatch(node.macroname)
        return str(node.macroname + node.macro_post_space) if is_word else ""


_CONVERTER = _Converter()


def _from_tex(value: str | None) -> str | None:
    value = tidy(_UNPRINTED.sub("", value or "")) or ""
    if _TEX.search(value):
        # A lone dollar sign opens no formula.
        special = "%&#$" if len(re.findall(r"(?<!\\)\$", value)) % 2 else "%&#"
        # It fails in many ways on a macro that lacks its arguments.
        with suppress(Exception):
            return tidy(_CONVERTER.latex_to_text(re.sub(rf"(?<!\\)([{special}])", r"\\\1", value)))
    return tidy(re.sub(r"[{}]", "", value))


def _verbatim(value: str | None) -> str | None:
    """An identifier or an address, without the escapes that exporters put into it."""
    value = _NAMED_SIGN.sub(lambda found: _SIGNS[found[1]], value or "")
    return " ".join(re.sub(r"\\(?:url|doi)\b|[\\{}]", "", value).split()) or None
