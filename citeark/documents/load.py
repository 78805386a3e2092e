"""Picks the reader for a file."""

from pathlib import Path

from citeark.documents.document import Document
from citeark.documents.readers.files import LARGEST_PDF, is_pdf, read_bounded, read_source
from citeark.documents.readers.markdown import read_html, read_markdown
from citeark.documents.readers.plain_text import read_plain, read_rst
from citeark.errors import InputError

_LATEX = (".tex", ".ltx", ".latex")
_READERS = {
    **dict.fromkeys((".md", ".markdown", ".mdx", ".qmd", ".rmd"), read_markdown),
    **dict.fromkeys((".html", ".htm"), read_html),
    **dict.fromkeys((".txt", ".text", ".adoc"), read_plain),
    ".rst": read_rst,
}


def is_document(path: Path) -> bool:
    return path.suffix.lower() in (*_READERS, *_LATEX) or path.name.lower() == "readme"


def read_paper(path: Path, shown: str) -> Document:
    """A PDF is known by its content, since a download often has no suffix."""
    data = read_bounded(path, shown, LARGEST_PDF)
    if not data or data.isspace():
        raise InputError(f"{shown}: the file is empty; fetch it again")
    if path.suffix.lower() == ".pdf" and b"%PDF-" not in data[:1024]:
        raise InputError(f"{shown} is no PDF, in spite of its name; fetch it again")
    if is_pdf(data) or path.suffix.lower() == ".pdf":
        from citeark.documents.readers.pdf.reader import read_pdf

        return read_pdf(data, path, shown)
    return read_text_document(path, shown)


def read_text_document(path: Path, shown: str) -> Document:
    text, suffix = read_source(path, shown), path.suffix.lower()
    if suffix in _LATEX or (suffix not in _READERS and "\\begin{document}" in text):
        from citeark.documents.readers.latex.reader import read_latex

        return read_latex(text, path, shown)
    return _READERS.get(suffix, read_plain)(text, path)
