"""What has been found for one implementation, and the setting in which a file is read."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

from citeark.worker.code.files import is_code, named_by
from citeark.worker.code.installed import distribution_of
from citeark.worker.code.interpreter import Interpreter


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


@dataclass
class Found:
    words: set[str] = field(default_factory=set)
    """Arguments, names and strings, any of which a computed import may be given."""
    counts: Callable[[Path], bool] = bool
    files: dict[Path, bool] = field(default_factory=dict)
    """Each with whether it is certain."""
    data: set[Path] = field(default_factory=set)
    """Files that are named in full and are not code, such as a configuration file."""
    outputs: set[Path] = field(default_factory=set)
    versions: dict[str, set[str]] = field(default_factory=dict)
    records: set[Path] = field(default_factory=set)
    added_roots: dict[Path, None] = field(default_factory=dict)
    """Folders that some file may put on sys.path."""
    _waiting: deque[tuple[Path, Scope, str | None]] = field(default_factory=deque)
    _seen: set[tuple[Path, Scope, str | None]] = field(default_factory=set)

    def add(self, files: Iterable[Path], scope: Scope, language: str | None = None) -> None:
        for file in files:
            if (entry := (file, scope, language)) not in self._seen:
                self._seen.add(entry)
                self._waiting.append(entry)

    def add_named(self, word: str, folders: Iterable[Path], scope: Scope) -> None:
        named = list(named_by(word, folders))
        self.add(filter(is_code, named), scope)
        self.data.update(file for file in named if not is_code(file))

    def unread(self) -> Iterator[tuple[Path, Scope, str | None]]:
        while self._waiting:
            file, scope, language = self._waiting.popleft()
            if self.counts(file):
                self.files[file] = scope.is_certain or self.files.get(file, False)
                yield file, scope, language

    def add_version(self, name: str, version: str) -> None:
        self.versions.setdefault(name, set()).add(version)

    def add_installed(self, file: Path) -> bool:
        """Whether it belongs to a distribution, whose version then stands for it."""
        if installed := distribution_of(file):
            self.add_version(installed.name, installed.version)
            self.records.add(installed.record)
        return bool(installed)
