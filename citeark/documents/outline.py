"""The part of a paper or README that each passage stands in, as its headings tell."""

import re
from collections.abc import Iterator
from itertools import takewhile
from typing import Literal, NamedTuple

from citeark.documents.document import Document, Passage

Part = Literal[
    "abstract",
    "introduction",
    "related_work",
    "background",
    "method",
    "setup",
    "results",
    "examples",
    "conclusion",
    "changelog",
]
SUMMARIES: tuple[Part, ...] = ("abstract", "introduction", "conclusion")

_NAMES: dict[Part, str] = {
    "changelog": r"^(?:change ?logs?|changes|(?:release|version) (?:notes|history)|releases|history"
    r"|what['’]s new.*|(?:latest |recent )?(?:news|updates)"
    r"|(?:older|previous) (?:versions|releases)"
    r"|unreleased|\[?(?:v|version |release )\d+\.\d.*|\[?\d+\.\d+\.\d+\]?(?:$| ?[-–(:].*))$",
    "abstract": r"^abstract\b",
    "related_work": r"(?:related|prior|previous|existing|other) (?:works?|art|research|approaches)"
    r"|literature|^(?:the )?state of the art$"
    r"|(?:related|other|similar|downstream) (?:projects|packages)"
    r"|projects using|^(?:users|who uses.*|see also|community.*|sponsors|contributing)$"
    r"|further reading|^blog|reading (?:list|materials?)|^citations?$|^citing|^acknowledg",
    "examples": r"\bprompts?\b|evaluation formats?|(?:sample|example) (?:outputs|generations)"
    r"|qualitative examples",
    "introduction": r"^(?:\w+ )?introduction|^(?:our )?contributions?$",
    "conclusion": r"^(?:.* and )?(?:conclu|summary$|summary and)",
    "setup": r"set-?ups?$|settings?$|hyper-? ?parameters|methodology$|test ?bed|^data ?sets?$"
    r"|(?:implementation|training|experimental) details|^(?:hardware|platforms?|baselines)$"
    r"|^(?:[\w-]*training )?data(?: collection| construction)?$|environment$|recipe$",
    "results": r"evaluat|experiment|results|benchmark|empirical|measurements|case stud|ablation"
    r"|^performance|comparisons?$",
    "background": r"background|preliminar|^motivation|^problem|definitions|notation|future work",
}
"""The first that fits counts."""
_PATTERNS = {part: re.compile(names, re.I) for part, names in _NAMES.items()}
_LABEL = re.compile(
    r"(?:(?P<number>\d{1,2}(?:\.\d{1,2})*)\.?|(?P<roman>[IVX]{2,5}\.?|[IVX]\.)"
    r"|(?P<letter>[A-H](?:\.\d{1,2})*)\.?) +(?=[^\W\d])"
)
_APPENDIX = re.compile(r"appendi[xc]|supplementa", re.I)
_ENCLOSING = ("changelog", "related_work", "examples")
"""Their subsections belong to them, whatever those are called."""
_SHOWS = re.compile(r"perform|speed|fast|compar|efficien|features|highlights|overview|tl;dr", re.I)
"""The other headings under which a README gives its results."""
_SHORTEST_ABSTRACT = 400
"""In characters."""


class Section(NamedTuple):
    part: Part | None
    """None before the first heading, and in the instructions of a README."""
    in_appendix: bool = False


class _Heading(NamedTuple):
    depth: int | None
    """As its label tells."""
    level: int
    """As its markup does."""
    number: int | None
    part: Part | None


def sections_of(document: Document) -> list[Section]:
    """One for each passage. A paper's unnamed sections are its method, up to its first results."""
    passages = document.passages
    found = list(_as_named(passages))
    parts = {section.part for section in found}
    is_markup = any(one.locations[0].file.suffix.lower() in (".md", ".rst") for one in passages[:1])
    is_paper = "introduction" in parts and ("conclusion" in parts or not is_markup)
    if "abstract" not in parts and not is_paper:
        return [Section(_in_a_readme(*pair)) for pair in zip(passages, found, strict=True)]
    for index, passage in enumerate(takewhile(lambda one: not one.section, passages)):
        if "abstract" not in parts and len(passage.text) > _SHORTEST_ABSTRACT:
            found[index] = Section("abstract")  # Journals print no heading above it.
    unnamed: Part | None = None
    for index, section in enumerate(found):
        if section.part == "results" or (section.part == "introduction" and unnamed is None):
            unnamed = "results" if section.part == "results" else "method"
        if section.part in (None, "changelog"):
            is_versioned = section.part and "abstract" not in parts
            found[index] = section if is_versioned else section._replace(part=unnamed)
    return found


def _in_a_readme(passage: Passage, section: Section) -> Part | None:
    if section.part in _ENCLOSING:
        return section.part
    is_shown = section.part in ("introduction", "results") or _SHOWS.search(passage.section or "")
    return "results" if is_shown else None


def _as_named(passages: list[Passage]) -> Iterator[Section]:
    outer: list[_Heading] = []
    has_references = has_ended = in_appendix = has_roman = False
    section, name = Section(None), None
    for passage in passages:
        has_references |= passage.role == "bibliography"
        has_ended |= has_references
        if passage.section and (passage.role == "heading" or passage.section != name):
            name = passage.section
            label = _LABEL.match(name)
            has_roman |= bool(label and label["roman"])
            heading = _heading(name, label, passage.level, has_roman and not has_ended)
            while outer and _is_closed(outer[-1], heading):
                outer.pop()
            outer.append(heading)
            is_lettered = bool(has_ended and label and label["letter"] and heading.depth == 1)
            in_appendix |= is_lettered or bool(_APPENDIX.match(name, label.end() if label else 0))
            if heading.part == "introduction" and not has_references and outer[0] is heading:
                has_ended = in_appendix = False  # What came before was the table of contents.
            if heading.part == "examples" and not in_appendix:  # The paper may be about prompts.
                outer[-1] = heading._replace(part=None)
            section = Section(_part_of(outer), in_appendix)
            has_ended |= section.part == "conclusion" and bool(outer[0].part)
        yield section


def _heading(name: str, label: re.Match[str] | None, level: int, under_roman: bool) -> _Heading:
    words = name[label.end() :] if label else name
    # Small capitals often come out of a PDF as "R ESULTS".
    words = re.sub(r"\b([A-Z]) (?=[A-Z]{2})", r"\1", words)
    words = re.sub(r"^\W+|[^\w)\]]+$", "", words) if not words.startswith("[") else words
    part = next((part for part, names in _PATTERNS.items() if names.search(words)), None)
    if not label:
        return _Heading(None, level, None, part)
    depth = 1 + label[0].rstrip(". ").count(".") + bool(label["letter"] and under_roman)
    return _Heading(
        depth, level, int(label["number"].split(".")[0]) if label["number"] else None, part
    )


def _is_closed(earlier: _Heading, heading: _Heading) -> bool:
    """ "3.1" ends section 2, even if the heading of section 3 was missed."""
    follows = earlier.number is not None and heading.number == earlier.number + 1
    ours, theirs = earlier.depth, heading.depth
    is_outside = ours >= theirs if ours and theirs else earlier.level >= heading.level
    is_outside &= not (theirs and theirs > 1 and earlier.level == heading.level and not ours)
    return is_outside or follows or earlier.part == "abstract"


def _part_of(outer: list[_Heading]) -> Part | None:
    parts = [heading.part for heading in outer if heading.part]
    if enclosing := [part for part in parts if part in _ENCLOSING]:
        return enclosing[0]
    if len(outer) > 1 and outer[-1].number and outer[-1].part in ("conclusion", "results"):
        return outer[0].part or (None if outer[-1].part == "conclusion" else "results")
    return parts[-1] if parts else None
