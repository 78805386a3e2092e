"""Which files are code, which of them a word may name, and those that have been found."""

import glob
import os
import re
from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path

from citeark.worker.code.interpreter import Interpreter, distribution_of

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


@dataclass(frozen=True)
class Scope:
    folder: Path
    """The working directory."""
    env: tuple[tuple[str, str], ...] = ()
    python: Interpreter | None = None
    """None where it is not known which one runs a file, so that no version can be told."""
    roots: tuple[Path, ...] = ()
    """Where Python looks for modules."""
    is_certain: bool = True
    """Otherwise a file is only named, and may be the workload's output."""

    @property
    def uncertain(self) -> "Scope":
        return replace(self, is_certain=False)

    @property
    def for_scripts(self) -> "Scope":
        return replace(self, python=None, roots=(), is_certain=False)

    def with_variable(self, name: str, value: str) -> "Scope":
        return replace(self, env=tuple((dict(self.env) | {name: value}).items()))


@dataclass
class FoundCode:
    words: set[str] = field(default_factory=set)
    """Arguments, names and strings, any of which a computed import may be given."""
    counts: Callable[[Path], bool] = bool
    files: defaultdict[str, set[Path]] = field(default_factory=lambda: defaultdict(set))
    """By their kind, as `citeark.measure.code` defines it."""
    outputs: set[Path] = field(default_factory=set)
    versions: dict[str, set[str]] = field(default_factory=dict)
    added_roots: dict[Path, None] = field(default_factory=dict)
    """Folders that some file may put on sys.path."""
    waiting: deque[tuple[Path, Scope, str | None]] = field(default_factory=deque)
    _seen: set[tuple[Path, Scope, str | None]] = field(default_factory=set)

    def add(self, files: Iterable[Path], scope: Scope, language: str | None = None) -> None:
        for file in files:
            if (entry := (file, scope, language)) not in self._seen:
                self._seen.add(entry)
                self.waiting.append(entry)

    def add_named(self, word: str, folders: Iterable[Path], scope: Scope) -> None:
        for file in named_by(word, folders):
            if is_code(file):
                self.add([file], scope)
            else:
                self.files["data"].add(file)

    def unread(self) -> Iterator[tuple[Path, Scope, str | None]]:
        while self.waiting:
            file, scope, language = self.waiting.popleft()
            if self.counts(file):
                self.files["certain" if scope.is_certain else "named"].add(file)
                yield file, scope, language

    def add_version(self, name: str, version: str) -> None:
        self.versions.setdefault(name, set()).add(version)

    def add_installed(self, file: Path) -> bool:
        """Whether it belongs to a distribution, whose version then stands for it."""
        if installed := distribution_of(file):
            self.add_version(installed.name, installed.version)
            self.files["record"].add(installed.record)
        return bool(installed)
