"""Finds the files that a figure includes, and reads the plots of those that are PDFs."""

import os
import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from citeark.documents.floats import Float
from citeark.documents.plots.budget import Budget
from citeark.documents.plots.figures import FigureFile, with_plots_of_files
from citeark.documents.readers.latex.floats import Included
from citeark.errors import InputError, errors_of
from citeark.store import limits
from citeark.store.files import is_pdf, is_visible_in, read_bounded

_RASTER = (".png", ".jpg", ".jpeg")
_POINTS = {"": 1, "bp": 1, "px": 1, "pt": 72 / 72.27, "mm": 72 / 25.4, "cm": 72 / 2.54, "in": 72}
_LENGTH = re.compile(rf"(-?(?:[0-9]{{1,5}}(?:\.[0-9]*)?|\.[0-9]+)) ?({'|'.join(_POINTS)})(?: +|$)")


class Graphics:
    def __init__(self, folder: Path, paths: Sequence[str]) -> None:
        """`paths` are those of \\graphicspath."""
        self._folder, self._paths, self._budget = folder, ("", *paths), Budget()

    def read(self, figure: Float, included: Sequence[tuple[str, Included]]) -> Float:
        if len(included) > limits.FIGURE_FILES:
            return replace(figure, not_read=f"it includes over {limits.FIGURE_FILES} files")
        files, causes = [], []
        for title, one in included:
            try:
                with errors_of(one.name[:80]):
                    files.append(self._file(one, title))
            except InputError as error:
                causes.append(str(error))
        if files:
            figure = with_plots_of_files(figure, files, self._budget)
        return replace(figure, not_read="; ".join(filter(None, (figure.not_read, *causes))) or None)

    def _file(self, included: Included, title: str) -> FigureFile:
        name = re.sub(r'[{}"]', "", included.name)
        converted = f"{name.removesuffix('.eps')}-eps-converted-to.pdf"
        names = [converted] if name.endswith(".eps") else []
        names += [*(name + end for end in ("", ".pdf", *_RASTER)), converted, f"{name}.eps"]
        paths = (self._folder / path / one for one in names for path in self._paths)
        if not (path := next(filter(os.path.isfile, paths), None)):
            raise InputError("there is no such file")
        if not is_visible_in(path, self._folder):
            raise InputError("it is hidden or outside the paper's folder")
        if path.suffix.lower() in _RASTER:
            raise InputError("it is a raster image")
        if path.suffix.lower() != ".pdf" or not is_pdf(
            data := read_bounded(path, limits.PDF_BYTES)
        ):
            raise InputError("it is no PDF; check the paper's PDF instead")
        page = re.search(r"\bpage *= *([0-9]{1,4})", included.options)
        return FigureFile(data, int(page[1]) if page else 1, _trim(included.options), title)


def _trim(options: str) -> tuple[float, ...]:
    """What is cut off at the left, bottom, right and top."""
    found = re.search(r"\b(trim|viewport) *=([^,]*)", options)
    if not found or not re.search(r"\bclip\b(?! *= *false)", options):
        return (0, 0, 0, 0)
    text = re.sub(r"[{}]", " ", found[2]).strip()
    lengths = tuple(float(number) * _POINTS[unit] for number, unit in _LENGTH.findall(text))
    if found[1] == "viewport" or len(lengths) != 4 or _LENGTH.sub("", text):
        raise InputError("only a part of it is shown; check the paper's PDF instead")
    return lengths
