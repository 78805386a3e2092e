"""What every reader gives: passages of plain text, in which each character knows its place."""

import re
from bisect import bisect_right
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, NamedTuple

from citeark.documents.headings import names_bibliography, run_in_heading

Role = Literal["prose", "heading", "table", "code", "bibliography"]

_INVISIBLE = re.compile(
    r"[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad"
    r"\u200b-\u200f\u202a-\u202e\u2060-\u2069\ud800-\udfff\ufeff\ufffe\uffff]"
)
_LIGATURES = str.maketrans(
    {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "ﬅ": "st", "ﬆ": "st"}
)
_MOST_WARNINGS = 40
_SPACES = re.compile(r"\s+")


class Spot(NamedTuple):
    file: Path
    line: int | None = None
    page: int | None = None

    def __str__(self) -> str:
        return f"page {self.page}" if self.page else f"{self.file.name}:{self.line}"


@dataclass(frozen=True, slots=True)
class Passage:
    """A paragraph, a heading, a row of a table or a block of code, on one line."""

    text: str
    role: Role
    section: str | None
    offsets: list[int]
    spots: list[Spot]
    """Of the text from each of `offsets` on."""

    def spot_at(self, offset: int) -> Spot:
        return self.spots[max(bisect_right(self.offsets, offset) - 1, 0)]


@dataclass(slots=True)
class Document:
    """A reader calls `add` for each piece of a passage, and then `end`."""

    passages: list[Passage] = field(default_factory=list)
    source: dict[str, str] = field(default_factory=dict)
    """The keys of a finding's `source` that the document leaves in no doubt."""
    warnings: list[str] = field(default_factory=list)
    section: str | None = None
    in_bibliography: bool = False
    _pieces: list[tuple[str, Spot]] = field(default_factory=list)

    def warn(self, message: str) -> None:
        if len(self.warnings) < _MOST_WARNINGS and message not in self.warnings:
            self.warnings.append(message)
        elif len(self.warnings) == _MOST_WARNINGS:
            self.warnings.append("further warnings are not shown")

    def add(self, text: str, spot: Spot) -> None:
        text = _SPACES.sub(" ", _INVISIBLE.sub("", text).translate(_LIGATURES))
        if not self._pieces or self._pieces[-1][0].endswith(" "):
            text = text.lstrip()
        if text:
            self._pieces.append((text, spot))

    def add_lines(self, text: str, file: Path, line: int) -> None:
        """`text` starts on `line`."""
        for number, piece in enumerate(text.split("\n"), line):
            self.add(f" {piece}" if number > line else piece, Spot(file, number))

    def add_typeset(self, line: str, spot: Spot) -> None:
        """A printed line, which may start with its heading."""
        found = run_in_heading(line)
        if found and (self.section is None or found[1].lower() != "abstract"):
            self.add_passage(found[1].capitalize(), spot, "heading")
            line = line[found.end() :]
        self.add(line, spot)

    def add_passage(self, text: str, spot: Spot, role: Role) -> None:
        self.end()
        self.add(text, spot)
        self.end(role)

    def end_outside_section(self) -> None:
        """For a float or a footnote that is printed among the references."""
        outer = self.section, self.in_bibliography
        self.section, self.in_bibliography = None, False
        self.end()
        self.section, self.in_bibliography = outer

    def end(self, role: Role = "prose") -> Passage | None:
        pieces, self._pieces = self._pieces, []
        if not pieces:
            return None
        text = "".join(piece for piece, _ in pieces).rstrip()
        if role == "heading":
            self.section, self.in_bibliography = text, names_bibliography(text)
        offsets = [0]
        for piece, _ in pieces[:-1]:
            offsets.append(offsets[-1] + len(piece))
        role = "bibliography" if self.in_bibliography else role
        self.passages.append(Passage(text, role, self.section, offsets, [s for _, s in pieces]))
        return self.passages[-1]
