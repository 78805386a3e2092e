"""Which files are code, and which of them a word may name."""

import glob
import os
import re
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

PYTHON = (".py", ".pyx")
SHELL = (".sh", ".bash", ".zsh", ".mk")
JAVASCRIPT = (".js", ".mjs", ".cjs", ".ts", ".mts", ".cts", ".jsx", ".tsx")
SCRIPTS = (".rb", ".pl", ".pm", ".lua", ".r", ".jl", ".php", ".awk", ".sql", ".exs")
C_FAMILY = (".c", ".h", ".cc", ".cpp", ".hpp", ".cu", ".cuh")
BUILT = (".so", ".dylib", ".node", ".wasm", ".jar", ".class", ".pyz", ".ptx", ".cubin")
_CODE = (*PYTHON, *SHELL, *JAVASCRIPT, *SCRIPTS, *C_FAMILY, *BUILT, ".go", ".rs", ".java")
_PROGRAM_STARTS = (b"#!", b"\x7fELF", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe")
_NOT_SOURCE = frozenset({"node_modules", "site-packages", "target", "__pycache__"})


def is_readable(path: Path) -> bool:
    return os.path.isfile(path) and os.access(path, os.R_OK)  # noqa: PTH113 (never raises)


def content_of(path: Path, most: int = -1) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(most)
    except OSError:
        return b""


@cache
def is_code(path: Path) -> bool:
    return is_readable(path) and (
        path.suffix.lower() in _CODE
        or (os.access(path, os.X_OK) and content_of(path, 4).startswith(_PROGRAM_STARTS))
    )


def joined(folder: Path, name: str) -> Path:
    """A `..` is taken as the system takes it, from where a link leads."""
    path = folder / name
    return Path(os.path.realpath(path.parent), path.name) if ".." in path.parts else path


def named_by(word: str, folders: Iterable[Path]) -> Iterator[Path]:
    """The files that it names from any of the folders. A * stands for any part of a name, and
    finds code alone."""
    if "\0" in word:
        return
    for folder in dict.fromkeys(folders):
        names = [word]
        if "*" in word and not word.startswith("/"):
            names = sorted(glob.glob(re.sub(r"\*+", "*", word), root_dir=folder))  # noqa: PTH207
        paths = (joined(folder, name) for name in names)
        yield from filter(is_code if "*" in word else is_readable, paths)


@cache
def sources_under(folder: Path, endings: tuple[str, ...]) -> list[Path]:
    found = []
    for place, inner, names in os.walk(folder):
        if "pyvenv.cfg" in names and Path(place) != folder:
            inner.clear()
            continue
        inner[:] = [name for name in inner if name[0] != "." and name not in _NOT_SOURCE]
        found += [Path(place, name) for name in names if name.endswith(endings)]
    return sorted(filter(is_readable, found))
