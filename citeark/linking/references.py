"""How closely the text ties a sentence to each table and figure."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from enum import IntEnum
from functools import lru_cache

from citeark.documents.document import Document, Location, Passage
from citeark.documents.floats import Float
from citeark.documents.outline import sections_of
from citeark.documents.tables.layout import NO_NUMBERS
from citeark.linking.cells import Results
from citeark.linking.roles import Choice, Firmness
from citeark.linking.statements import Statement
from citeark.linking.terms import stems

_NUMBER = r"(?:[A-Z]\.?)?[0-9]+(?:\.[0-9]+)?|[IVX]{1,6}\b"
_PANEL = r"(?: ?\(?[a-h]\b\)?)?"
_REFERENCE = re.compile(
    rf"\b(?i:(tab)(?:les?|s?\.)|fig(?:ures?|s?\.?)) ?"
    rf"((?:{_NUMBER}){_PANEL}"
    rf"(?:(?:,? and |, | & |[–-])(?:{_NUMBER}){_PANEL}(?![.0-9]*[×%x])){{0,6}})"
)
_OF_ANOTHER = re.compile(r",? (?:of|in|from) (?:\[|their |[\w-]+ et al|[\w &-]{1,30} [\[(]\d)")
REFERS_TO_IT = "refers to it"
_CAPTION_TERMS, _FEW = 8, 3

Key = tuple[str, str]


class Tie(IntEnum):
    ELSEWHERE = 0
    """The sentence refers to another."""
    NONE = 1
    SECTION = 2
    PARAGRAPH = 3
    SENTENCE = 4
    """Also a sentence of its caption."""


@lru_cache(maxsize=1 << 12)
def references_in(text: str) -> frozenset[Key]:
    return frozenset(
        ("table" if found[1] else "figure", number)
        for found in _REFERENCE.finditer(text)
        for number in re.findall(_NUMBER, found[2])
    )


def missing_floats(document: Document) -> dict[Key, Location]:
    """What the text refers to and no reader found, with its first mention. An image, or a float
    with no number, may be any of its kind.
    """
    known = {(one.kind, (one.number or "").replace(".", "")) for one in document.floats}
    known |= {("figure", "")} if document.images else set()
    missing: dict[Key, Location] = {}
    for passage in (one for one in document.passages if one.role == "prose"):
        for found in _REFERENCE.finditer(passage.text):
            is_variable = found[0][0].islower() and found[2][0].isalpha()  # "tables T1 and T2"
            if is_variable or _OF_ANOTHER.match(passage.text, found.end()):
                continue
            for kind, number in sorted(references_in(found[0])):
                if known.isdisjoint([(kind, ""), (kind, number.replace(".", ""))]):
                    missing.setdefault((kind, number), passage.location_at(found.start()))
    return missing


def panels_of(statement: Statement, results: Results) -> dict[int, Choice]:
    """By axis, the labels for the "(b)" of "Figure 3(b)", in its sentence or else its paragraph."""
    source = results.source
    reference = rf"\bFig(?:ures?|s?\.?) ?{re.escape(source.number or '-')} ?\(?([a-h])\b"
    for text, firmness in (
        (statement.sentence, Firmness.IMPLIED),
        (statement.passage.text, Firmness.IN_PART),
    ):
        letters = re.findall(reference, text) if source.kind == "figure" else []
        for axis in results.axes if letters else ():
            if labels := [x for x in axis.labels if any(f"({one})" in x for one in letters)]:
                return {axis.index: Choice(tuple(labels), firmness)}
    return {}


class References:
    def __init__(self, document: Document, floats: Sequence[Float]) -> None:
        self._unread = [one for one in floats if one.not_read != NO_NUMBERS and not one.values]
        self._has_images = bool(document.images)
        self._of_section: dict[str | None, set[Key]] = defaultdict(set)
        self._captions: dict[int, Float] = {}
        self._neighbours: dict[int, list[Float]] = defaultdict(list)
        starts = {stems(one.caption)[:_CAPTION_TERMS]: one for one in floats if one.caption}
        prose = [passage for passage in document.passages if passage.role == "prose"]
        self._in_captions = Counter(term for one in floats for term in set(stems(one.caption)))
        self.of_the_unread = set[str]().union(*map(self._telling, self._unread))
        """The telling words of the captions of what was not read."""
        placed = zip(document.passages, sections_of(document), strict=True)
        self._appendix = {passage.section for passage, section in placed if section.in_appendix}
        self._last: dict[int, frozenset[Key]] = {}
        latest: dict[str | None, frozenset[Key]] = defaultdict(frozenset)
        for passage in prose:
            text = re.sub(rf"^(?i:table|fig(?:ure|\.)) ?(?:{_NUMBER}) ?[:.|] ?", "", passage.text)
            if captioned := starts.get(stems(text[:300])[:_CAPTION_TERMS]):
                self._captions[id(passage)] = captioned
            else:
                self._of_section[passage.section] |= (own := references_in(passage.text))
                self._last[id(passage)] = frozenset() if own else latest[passage.section]
                latest[passage.section] = own or latest[passage.section]
        for one in (one for one in floats if not one.number and one.location.line):
            for passage in _around(one, prose):
                self._neighbours[id(passage)].append(one)

    def cues(
        self, statement: Statement, source: Float, repeats: Sequence[Statement]
    ) -> Iterator[str]:
        """What else speaks for a table. `repeats` give the same number elsewhere."""
        if repeats := [one for one in repeats if one.place == "body"]:
            yield f"table: a repeat of its {statement.place} {self._of_repeats(repeats, source)}"
        if (cited := references_in(statement.passage.text)) and self.tie(
            statement, source
        ) < Tie.PARAGRAPH:
            is_unread = any((one.kind, one.number) in cited for one in self._unread)
            yield f"table: the paragraph refers to {'an unread one' if is_unread else 'another'}"
        if (source.kind, source.number) in self._last.get(id(statement.passage), ()):
            yield "table: last referred to"
        page, own = source.location.page, statement.location.page
        if page and own and abs(page - own) < 2:
            yield f"table: on the {'same' if page == own else 'next'} page"
        if source.section in self._appendix:
            yield "table: in an appendix"
        shared = self._telling(source) & set(stems(statement.sentence))
        if shared:
            yield f"table: its caption shares {'words' if len(shared) > 1 else 'a word'}"
        yield f"table: a {source.kind}"

    def _of_repeats(self, repeats: Sequence[Statement], source: Float) -> str:
        tie = max(self.tie(one, source) for one in repeats)
        if tie >= Tie.PARAGRAPH:
            return REFERS_TO_IT
        if any((source.kind, source.number) in self._last.get(id(x.passage), ()) for x in repeats):
            return "follows a reference to it"
        if tie == Tie.SECTION:
            return "is in its section"
        is_elsewhere = any(self._of_section[one.passage.section] for one in repeats)
        return "is by another" if is_elsewhere else "is by none"

    def _telling(self, source: Float) -> set[str]:
        """The words of its caption that few other captions have."""
        terms = filter(str.isalpha, stems(source.caption))
        return {term for term in terms if self._in_captions[term] <= _FEW}

    def may_mean_unread(self, statement: Statement, tie: Tie) -> bool:
        """Whether something that was not read is tied to it as closely as that."""
        if tie <= Tie.SECTION:
            return self._has_images or bool(self._unread)
        return any(self.tie(statement, one) >= tie for one in self._unread)

    def tie(self, statement: Statement, source: Float) -> Tie:
        passage, key = statement.passage, (source.kind, source.number or "")
        near = references_in(statement.sentence[slice(*statement.clause)])
        captioned = self._captions.get(id(passage))
        if captioned is source or key in near:
            return Tie.SENTENCE
        if key in references_in(statement.sentence):
            return Tie.PARAGRAPH if near else Tie.SENTENCE
        if captioned or references_in(statement.sentence):
            return Tie.ELSEWHERE
        is_next = any(one is source for one in self._neighbours[id(passage)])
        if is_next or key in references_in(passage.text):
            return Tie.PARAGRAPH
        is_inside = source.section == passage.section and not source.location.page
        return Tie.SECTION if is_inside or key in self._of_section[passage.section] else Tie.NONE


def _around(source: Float, prose: Sequence[Passage]) -> list[Passage]:
    """A table with no number goes with the paragraphs just above and below it."""
    line = source.location.line or 0
    lines = [
        (passage.locations[0].line or 0, passage)
        for passage in prose
        if passage.section == source.section and passage.locations[0].file == source.location.file
    ]
    above = [passage for at, passage in lines if at < line]
    return [*above[-1:], *[passage for at, passage in lines if at > line][:1]]
