"""Tells a broken file of ours from a sound file of another kind."""

import shlex
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from citeark.errors import InputError

SKIPPED = "%s is skipped: it is another kind of file"
_PAPERS = {
    ".pdf": "a PDF",
    ".tex": "LaTeX",
    **dict.fromkeys((".md", ".markdown", ".mdx"), "Markdown"),
    **dict.fromkeys((".html", ".htm"), "a web page"),
    **dict.fromkeys((".rst", ".adoc"), "a text"),
}


class ForeignFile(InputError):
    """An error if the file was named, but only a warning if it merely lay in a folder."""

    def __init__(self, message: str, is_near: bool = False) -> None:
        super().__init__(message)
        self.is_near = is_near
        """It may well hold results, so the warning says why they could not be read."""

    @classmethod
    @contextmanager
    def unless(cls, document: object, has_one_of: tuple[str, ...]) -> Iterator[None]:
        """Turns an error about a document with none of these keys into this one."""
        try:
            yield
        except InputError as error:
            if isinstance(document, dict) and document.keys() & set(has_one_of):
                raise
            raise cls(str(error)) from None

    @classmethod
    @contextmanager
    def if_paper(cls, path: Path, shown: str) -> Iterator[None]:
        """Turns an error about a finding that is in fact a paper or a README into this one."""
        try:
            yield
        except InputError:
            if not (kind := _kind_of_paper(path)):
                raise
            raise cls(
                f"{shown}: this is {kind}, not a finding; draft one from its claims with: "
                f"citeark extract {shlex.quote(shown)} -o finding.yaml"
            ) from None


def _kind_of_paper(path: Path) -> str | None:
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                if file.read(1024).lstrip().startswith(b"%PDF-"):
                    return _PAPERS[".pdf"]
    is_readme = path.name.lower() in ("readme", "readme.txt")
    return "a text" if is_readme else _PAPERS.get(path.suffix.lower())
