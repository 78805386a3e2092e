"""Groups a PDF's lines into headings, tables, and paragraphs that run on across pages."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Literal, NamedTuple

from citeark.documents.document import is_numbered_heading, is_usual_heading, names_bibliography
from citeark.documents.readers.pdf.lines import Line, commonest

_ENDS_SENTENCE = re.compile(r"[.!?:][\"”’)\]]?(?:\^\d+)?$")
_CANNOT_END = re.compile(
    r"(?:\S[-–—]|[,∼~≈≥≤<>]|\b(?:an?|the|and|or|by|to|of|than|over|under|is|are|at|least|most"
    r"|about|around|nearly|roughly|with|on|in|not))$"
)
CAPTION = re.compile(
    r"(?:Fig(?:ure|\.)|Table|Listing) ?\(?[\dIVX]+(?:\.\d+)?\)?(?:[.:|] |$| (?-i:[A-Z]))", re.I
)
LABEL = re.compile(r"(?:\d{1,2}(?:\.\d{1,2})*|[IVX]+|[A-H](?:\.\d{1,2})*)\.? [A-Z]")
_WORD = re.compile(r"(?<!\S)[a-z]{2,}(?![^\s,.])")
_NOTICE = re.compile("Permission to |This work is licensed |Copyright ")
_MOST_BETWEEN = 80


class TextBlock(NamedTuple):
    kind: Literal["body", "aside", "heading", "table"]
    lines: list[Line]


def blocks_of(lines: Sequence[Line], body: float, listed: Line | None) -> Iterator[TextBlock]:
    """`body` is the size of the text, and `listed` the line that starts the references."""
    return _joined(_with_plots(_without_labels(list(_blocks(lines, body, listed)))))


def _without_labels(blocks: list[TextBlock]) -> list[TextBlock]:
    """Where the headings are numbered, large words with no number are a figure's."""
    texts = {
        index: block.lines[0].text for index, block in enumerate(blocks) if block.kind == "heading"
    }
    others = [index for index, text in texts.items() if not LABEL.match(text)]
    for index in others if len(texts) - len(others) > 2 else ():
        if not is_usual_heading(texts[index]):
            blocks[index] = blocks[index]._replace(kind="aside")
    return blocks


def _with_plots(blocks: list[TextBlock]) -> list[TextBlock]:
    """The ticks and legend of a plot are drawn just before its caption, and end no sentence."""
    caption = None
    for index, (kind, lines) in reversed(list(enumerate(blocks))):
        first = lines[0]
        if CAPTION.match(first.text):
            caption = first if first.text[0] in "Ff" else None
        elif caption and kind != "heading" and _are_labels(lines, caption):
            blocks[index] = TextBlock("table", lines)
        else:
            caption = None
    return blocks


def _are_labels(lines: Sequence[Line], caption: Line) -> bool:
    return all(
        line.page == caption.page
        and line.y < caption.y
        and len(line.text) < (25 if lines[1:] else 45)
        and not (_ENDS_SENTENCE.search(line.text) or _CANNOT_END.search(line.text))
        for line in lines
    )


def _blocks(lines: Sequence[Line], body: float, listed: Line | None) -> Iterator[TextBlock]:
    pitch = commonest(
        ((b.y - a.y, 1) for a, b in pairwise(lines) if a.size == body and 0 < b.y - a.y < 3 * body),
        default=1.2 * body,
    )
    block: TextBlock | None = None
    in_references = False
    for line in lines:
        last = block.lines[-1] if block else None
        step = 1.3 * max(pitch / body, 1.15) * line.size
        is_next = bool(last and last.page == line.page and 0 < line.y - last.y < step)
        is_alike = bool(last and abs(last.size - line.size) < 0.07 * body)
        is_free = not (is_next and is_alike and last and not _ENDS_SENTENCE.search(last.text))
        is_free |= bool(block and block.kind == "heading" and LABEL.match(line.text))
        in_references |= line is listed
        if _is_heading(line, body, is_free, in_references):
            following = TextBlock("heading", [line])
            in_references = names_bibliography(line.text)
        elif _is_tabular(line):
            following = TextBlock("table", [line])
        else:
            is_aside = (
                line is listed or line.size < 0.93 * body or (is_free and CAPTION.match(line.text))
            )
            following = TextBlock("aside" if is_aside else "body", [line])
        if block and last and is_next and is_alike and line is not listed:
            if block.kind == "heading":
                runs_on = line.bold == last.bold and (line.bold or line.size > 1.1 * body)
                runs_on &= not LABEL.match(line.text) and not is_usual_heading(last.text)
            else:
                starts = (
                    line.is_note
                    or line.text.startswith("•")
                    or (is_free and CAPTION.match(line.text))
                )
                runs_on = not starts and not {block.kind, following.kind} & {"heading", "table"}
            if runs_on:
                block.lines.append(line)
                continue
        if block:
            yield block
        block = following
    if block:
        yield block


def _is_heading(line: Line, body: float, is_free: bool, in_references: bool) -> bool:
    """`is_free` says that it does not go on with the line above."""
    text = line.text
    if is_usual_heading(text):
        return line.size > 0.75 * body and (
            is_free or line.bold or text.isupper() or names_bibliography(text)
        )
    if not is_free or line.cells > 2 or len(text) > 90 or not re.search(r"[^\W\d]{3}", text):
        return False
    if text[-1] in ".,;:" or text[0].islower() or CAPTION.match(text) or ". . ." in text:
        return False
    if line.size > 1.15 * body:
        return line.page > 1 or bool(LABEL.match(text))
    if line.size < 0.93 * body:
        return False
    if line.bold or text.isupper():
        is_short = line.bold and line.cells == 1 and len(text.split()) < 7 and line.page > 1
        return bool(LABEL.match(text)) or (is_short and text[0].isalpha() and not in_references)
    # IEEE's subsections are lettered, as on the first page its authors' names are.
    numbered = re.sub(r"^[A-H]\. ", "1 ", text) if line.page > 1 else text
    return not in_references and is_numbered_heading(numbered)


def _is_tabular(line: Line) -> bool:
    words = line.text.replace("|", "").split()
    numbers = sum(bool(re.fullmatch(r"[(±+−-]?[\d.,]*\d[x×%)]*", word)) for word in words)
    has_cells = line.cells > 2 or (line.cells == 2 and line.text.split()[-2:-1] == ["|"])
    return (has_cells and numbers > 0) or (
        numbers > 2 and numbers > 0.6 * len(words) and "," not in line.text
    )


def _joined(blocks: Sequence[TextBlock]) -> Iterator[TextBlock]:
    """What interrupts a sentence comes after its paragraph."""
    paragraph: list[Line] = []
    held: list[TextBlock] = []
    resumes = 0
    for index, block in enumerate((*blocks, TextBlock("heading", []))):
        if paragraph and index > resumes and block.kind == "body":
            resumes = index + _interrupting(paragraph, blocks[index : index + _MOST_BETWEEN])
        if paragraph and (block.kind in ("aside", "table") or index < resumes):
            held.append(block)
        elif paragraph and block.kind == "body" and _goes_on(paragraph[-1], block.lines[0]):
            paragraph += block.lines
        elif paragraph and block.kind == "body" and _is_stray(paragraph[-1], block):
            held.append(block)
        else:
            yield from (ready for ready in (TextBlock("body", paragraph), *held) if ready.lines)
            paragraph, held = block.lines if block.kind == "body" else [], []
            if block.kind != "body" and block.lines:
                yield block


def _interrupting(paragraph: Sequence[Line], following: Sequence[TextBlock]) -> int:
    """How many blocks in the size of the text stand amid its sentence, as pseudocode may."""
    last = paragraph[-1]
    for count, (kind, lines) in enumerate(following if _is_running(paragraph[-3:]) else ()):
        first = lines[0]
        if kind == "heading" or first.page > last.page + 1:
            break
        if kind == "body" and _is_running(lines) and not _NOTICE.match(first.text):
            is_elsewhere = first.page > last.page or first.y < last.y
            return (
                count if is_elsewhere and first.text[0].islower() and _goes_on(last, first) else 0
            )
    return 0


def _is_running(lines: Sequence[Line]) -> bool:
    worded = sum(line.cells < 3 and len(_WORD.findall(line.text)) > 4 for line in lines)
    return 2 * worded >= len(lines) and not any("←" in line.text for line in lines)


def _is_unfinished(line: Line) -> bool:
    if _ENDS_SENTENCE.search(line.text):
        return False
    return len(line.text) > 25 or bool(_CANNOT_END.search(line.text))


def _goes_on(last: Line, line: Line) -> bool:
    if not _is_unfinished(last) or abs(last.size - line.size) > 0.1 * last.size:
        return False
    if line.face == "typewriter" != last.face:
        return False
    if _CANNOT_END.search(last.text) and line.text[0].isdigit() and " " in line.text:
        return True
    is_elsewhere = line.page > last.page or line.y < last.y
    is_full = len(line.text) > 25 or _ENDS_SENTENCE.search(line.text)
    return line.text[0].islower() or (is_elsewhere and bool(is_full) and line.text[0] != "•")


def _is_stray(last: Line, block: TextBlock) -> bool:
    """The labels of a figure, where it interrupts a sentence."""
    return _is_unfinished(last) and all(len(line.text) <= 25 for line in block.lines)
