"""Follows Python's imports, wherever in a file they stand."""

import os
import re
from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase
from pathlib import Path

from citeark.worker.code.files import (
    C_FAMILY,
    is_code,
    is_readable,
    joined,
    named_by,
    sources_under,
)
from citeark.worker.code.interpreter import listing, own_interpreter
from citeark.worker.code.references import References
from citeark.worker.code.scope import Found, Scope

_MODULE = re.compile(r"[^\W\d]\w*(?:\.\w+)*")
_MOST_LEVELS_UP = 3


class Imports:
    def __init__(self, found: Found) -> None:
        self._found = found
        self._known: dict[tuple[str, Path, Scope], object] = {}
        """Each import, with what was known when it was last resolved."""
        self._done: set[tuple[object, ...]] = set()

    def read(self, references: References, folder: Path, scope: Scope) -> None:
        """`folder` is that of the file."""
        found, near = self._found, (folder, scope.folder)
        levels = max(min(references.steps_up - 1, _MOST_LEVELS_UP), 0)
        above = (*near, *folder.parents[:levels])
        found.words.update(filter(_MODULE.fullmatch, references.strings))
        if references.changes_path:
            names = [one for one in references.strings if "*" not in one]
            paths = (joined(base, name) for base in above for name in (".", *sorted(names)))
            found.added_roots |= dict.fromkeys(filter(os.path.isdir, paths))
        for text in references.strings:
            is_vague = text.endswith("*") or text.count("*") > 2
            if not is_vague and (references.loads_files or not Path(text).name.startswith("*.")):
                found.add_named(text, near if "*" in text else above, scope.uncertain)
        for text in references.written:
            found.outputs.update(file for file in named_by(text, near) if not is_code(file))
        exported = references.exported if "__init__.py" in listing(folder) else ()
        for name in filter(None, (*references.modules, *(f".{name}" for name in exported))):
            self._known.setdefault((name, folder if name[0] in ".*" else scope.folder, scope), None)

    def add(self, name: str, scope: Scope) -> None:
        self._known.setdefault((name, scope.folder, scope), None)

    def resolve(self) -> None:
        """Done anew as more is read, since a later file may add a folder or a word."""
        for (name, folder, scope), then in list(self._known.items()):
            now = len(self._found.added_roots), "*" in name and len(self._found.words)
            if now == then:
                continue
            self._known[name, folder, scope] = now
            if "*" in name:
                self._computed(name, folder, scope.uncertain)
            else:
                self._plain(name, folder, scope)

    def _plain(self, name: str, folder: Path, scope: Scope) -> list[Path]:
        """Gives the folders of its submodules."""
        bare = name.lstrip(".")
        if not name or (bare and not _MODULE.fullmatch(bare)):
            return []
        level = len(name) - len(bare)
        if level:
            package = joined(folder, "../" * (level - 1) + "__init__.py")
            self._found.add(filter(is_readable, [package]), scope)
            return self._locate(bare, (package.parent,), scope, False)
        places = self._locate(name, scope.roots, scope, bool(scope.python))
        for root in self._found.added_roots:
            places = places + self._locate(name, (root,), scope.uncertain, False)
        return places

    def _locate(self, name: str, places: Sequence[Path], scope: Scope, ask: bool) -> list[Path]:
        python, parts = scope.python or own_interpreter(), name.split(".") if name else []
        for depth in range(1, len(parts) + 1):
            file, places = python.find(".".join(parts[:depth]), places, ask)
            if file and not self._take(file, scope):
                return []
            if not places:
                break
            ask &= file is None
        return list(places)

    def _take(self, file: Path, scope: Scope) -> bool:
        """Whether it is local code."""
        if (scope.python or own_interpreter()).is_standard(file):
            return False
        if (file, scope) not in self._done:
            if self._found.add_installed(file):
                return False
            self._done.add((file, scope))
            self._found.add(filter(is_readable, [file]), scope)
            if file.suffix == ".so":
                self._found.add(_beside_extension(file), scope.uncertain)
        return True

    def _computed(self, pattern: str, folder: Path, scope: Scope) -> None:
        """Any module that fits. A name that could be anything is taken to be a neighbour's."""
        prefix, dot, last = pattern.partition("*")[0].rpartition(".")
        wanted = pattern[len(prefix + dot) :]
        if dot:
            places = self._plain(prefix if prefix.strip(".") else prefix + dot, folder, scope)
        elif last:
            places = [*scope.roots, *self._found.added_roots]
        else:
            places = [folder]
            for word in sorted(self._found.words):
                if fnmatchcase(word, pattern) and _MODULE.fullmatch(word):
                    for root in (*scope.roots[:1], *self._found.added_roots, scope.folder):
                        self._locate(word, (root,), scope, False)
        for place in places:
            is_package = bool(dot) or "__init__.py" in listing(place)
            for name in sorted(_modules_in(place, is_package)):
                if fnmatchcase(name, wanted) or fnmatchcase(name, f"{wanted}.*"):
                    self._locate(name, (place,), scope, False)


def _modules_in(folder: Path, at_any_depth: bool) -> Iterator[str]:
    if at_any_depth:
        paths = [one.relative_to(folder) for one in sources_under(folder, (".py", ".so"))]
    else:
        paths = [Path(name) for name in listing(folder) if name.endswith((".py", ".so"))]
    for path in paths:
        name = ".".join((*path.parts[:-1], path.name.partition(".")[0]))
        yield name.removesuffix(".__init__")


def _beside_extension(file: Path) -> list[Path]:
    """Its source, and the modules of its package, any of which it may import unseen."""
    stem, folder = file.name.partition(".")[0], file.parent
    own = [folder / (stem + suffix) for suffix in (".py", ".pyx", *C_FAMILY)]
    package = sources_under(folder, (".py", ".so")) if "__init__.py" in listing(folder) else []
    return [*filter(is_readable, own), *package]
