"""Numbers the tables and figures, and gives each its caption, its labels and its `tabular`s."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from citeark.documents.document import Location
from citeark.documents.floats import Float
from citeark.documents.readers.latex.tabular import Tabular
from citeark.documents.tables.grid import CellBudget, Grid
from citeark.documents.tables.values import joined_parts, with_values

Kind = Literal["table", "figure"]
_FLOATS: dict[str, Kind] = {
    **dict.fromkeys(("table", "wraptable", "sidewaystable", "SCtable", "margintable"), "table"),
    **dict.fromkeys(("longtable", "xltabular", "longtabu"), "table"),
    **dict.fromkeys(("figure", "wrapfigure", "sidewaysfigure", "SCfigure"), "figure"),
    **dict.fromkeys(("marginfigure", "teaserfigure"), "figure"),
}
_PARTS = frozenset({"subtable", "subfigure"})
_BOXES = frozenset({"minipage", "center"})
_NO_FLOATS = frozenset({"algorithm", "listing"})


class Included(NamedTuple):
    """A call of \\includegraphics."""

    name: str
    options: str


ReadFigure = Callable[[Float, list[tuple[str, Included]]], Float]
"""Takes each file with its subcaption."""


@dataclass(slots=True)
class Caption:
    kind: Kind
    number: str
    location: Location
    section: str | None
    text: str = ""
    """Filled in once it is printed, which is after its paragraph."""


@dataclass(slots=True)
class _Part:
    content: Grid | Included
    location: Location
    section: str | None
    title: Caption | None = None


@dataclass(slots=True)
class _Scope:
    name: str
    kind: Kind | None
    items: list[Caption | _Part] = field(default_factory=list)
    title: Caption | None = None
    parts: int = 0


class FloatCollector:
    def __init__(self) -> None:
        self.labels: dict[str, tuple[Kind, str]] = {}
        self.tabulars: list[Tabular] = []
        """Those that are open."""
        self.graphics_paths: list[str] = []
        self._scopes = [_Scope("", None)]
        self._counts: dict[Kind, int] = {"table": 0, "figure": 0}
        self._budget = CellBudget()
        self._current: Caption | None = None
        self._found: list[tuple[Caption | None, list[_Part]]] = []

    def begin(self, name: str) -> None:
        name = name.rstrip("*")
        if name in _FLOATS or name in _NO_FLOATS:
            self._scopes.append(_Scope(name, _FLOATS.get(name)))
            self._current = None
        elif name in _PARTS or name in _BOXES:
            self._scopes.append(_Scope(name, self._scopes[-1].kind))

    def end(self, name: str) -> None:
        if self._scopes[1:] and self._scopes[-1].name == name.rstrip("*"):
            scope = self._scopes.pop()
            outer = self._scopes[-1]
            has_caption = any(isinstance(item, Caption) for item in scope.items)
            if (
                scope.name in _FLOATS
                or not outer.kind
                or (scope.name == "minipage" and has_caption)
            ):
                self._pair(scope.items)
            else:
                title = scope.title or (outer.title if scope.name in _BOXES else None)
                for item in scope.items:
                    if isinstance(item, _Part):
                        item.title = item.title or title
                outer.items += scope.items
            if not outer.kind:
                self._current = None

    def caption(
        self, kind: str | None, is_of_part: bool, location: Location, section: str | None
    ) -> Caption | None:
        """`kind` is that of \\captionof."""
        scope = self._scopes[-1]
        known = _FLOATS.get(kind or "") or scope.kind
        if not known:
            return None
        if is_of_part or (scope.name in _PARTS and not kind):
            outer = next((one for one in reversed(self._scopes) if one.name in _FLOATS), scope)
            is_counted = any(isinstance(item, Caption) for item in outer.items)
            number = f"{self._counts[known] + (not is_counted)}{chr(ord('a') + outer.parts % 26)}"
            outer.parts += 1
            self._current = scope.title = Caption(known, number, location, section)
        else:
            self._counts[known] += 1
            self._current = Caption(known, str(self._counts[known]), location, section)
            scope.items.append(self._current)
        return self._current

    def label(self, name: str) -> None:
        if self._current:
            self.labels[name] = self._current.kind, self._current.number

    def end_tabular(self, section: str | None) -> None:
        """One that has a single column only sets the lines of the cell that it is in."""
        tabular = self.tabulars.pop()
        grid, scope = tabular.finished(), self._scopes[-1]
        if self.tabulars and not any(cell.column for cell in grid.cells):
            for cell in grid.cells:
                if cell.is_bold:
                    self.tabulars[-1].bold()
                self.tabulars[-1].text(f" {cell.text} ", cell.location)
        elif grid.cells:
            title = scope.title if scope.name in _FLOATS else None
            scope.items.append(_Part(grid, tabular.location, section, title))

    def graphic(self, name: str, options: str, location: Location) -> None:
        scope = self._scopes[-1]
        if scope.kind == "figure":
            title = scope.title if scope.name in _FLOATS else None
            scope.items.append(_Part(Included(name, options), location, None, title))

    def _pair(self, items: list[Caption | _Part]) -> None:
        """Several captions in one float are all above their tables, or all below."""
        found: list[tuple[Caption | None, list[_Part]]] = []
        step = 1 if items and isinstance(items[0], Caption) else -1
        for item in items[::step]:
            if isinstance(item, Caption):
                found.append((item, []))
            elif found and found[-1][0]:
                found[-1][1].append(item)
            else:
                found.append((None, [item]))
        if len(captions := [one for one, _ in found if one]) == 1:
            found = [(captions[0], [part for _, parts in found for part in parts])]
        self._found += [(caption, parts[::step]) for caption, parts in found[::step]]

    def floats(self, read_figure: ReadFigure | None) -> list[Float]:
        while self._scopes[1:]:
            self.end(self._scopes[-1].name)
        for item in self._scopes[0].items:
            self._pair([item])
        return [
            _float(caption, parts, read_figure, self._budget)
            for caption, parts in self._found
            if caption or isinstance(parts[0].content, Grid)
        ]


def _float(
    caption: Caption | None, parts: list[_Part], read_figure: ReadFigure | None, budget: CellBudget
) -> Float:
    first = caption or parts[0]
    start = Float(
        kind=caption.kind if caption else "table",
        number=caption.number if caption else None,
        caption=caption.text if caption else "",
        section=first.section,
        location=first.location,
    )
    titled = [(part.title.text if part.title else "", part.content) for part in parts]
    files = [(title, one) for title, one in titled if isinstance(one, Included)]
    if files and read_figure:
        return read_figure(start, files)
    read = [
        (title, with_values(start, one, budget)) for title, one in titled if isinstance(one, Grid)
    ]
    if (table := joined_parts(start, read)).values or (read and start.kind == "table"):
        return table
    return replace(start, not_read="what it shows is not in the LaTeX source; use the PDF")
