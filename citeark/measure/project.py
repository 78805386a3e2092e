"""Which files are a project's own, and which of those another checkout of it has too."""

import os
import tempfile
from functools import cached_property
from pathlib import Path

from citeark.measure.redact import scrubbed
from citeark.store.git import ignored_paths, root_of, tracked_files

_INSTALLED = frozenset({"site-packages", "dist-packages", "node_modules"})
_ENVIRONMENT_MARKS = ("pyvenv.cfg", "conda-meta")
_ENVIRONMENT_FOLDERS = frozenset({"bin", "lib", "lib64", "libexec", "include", "share"})
_SHARED = "/ /usr /usr/local /opt /var /srv /mnt /tmp /private /private/tmp /nix /nix/store"
_HOMES = ("/home", "/Users")


def _is_shared(folder: Path) -> bool:
    """What lies in it belongs to no one project, and may be named after a user."""
    home = Path(os.path.realpath(os.path.expanduser("~")))  # noqa: PTH111 (never raises)
    return (
        str(folder) in (*_SHARED.split(), *_HOMES, os.path.realpath(tempfile.gettempdir()))
        or str(folder.parent) in _HOMES
        or home.is_relative_to(folder)
    )


class Project:
    """The checkout around a workload's folder. Without one, what lies in or near that folder."""

    def __init__(self, folder: str) -> None:
        self._folder = Path(os.path.realpath(folder))

    @cached_property
    def _checkout(self) -> tuple[Path, set[Path], set[Path]] | None:
        """Its root, the tracked files and the ignored paths. None if it ignores the folder."""
        root = root_of(self._folder)
        if root is None:
            return None
        tracked, ignored = tracked_files(root), ignored_paths(root)
        return (root, tracked, ignored) if ignored.isdisjoint(_lineage(self._folder)) else None

    def name_of(self, file: str) -> str | None:
        """Its path from the folder, if it is the project's own."""
        path = _with_real_folder(file)
        if self._is_own(path) and self._is_own(Path(os.path.realpath(path))):
            return Path(os.path.relpath(path, self._folder)).as_posix()
        return None

    def is_listed(self, file: str) -> bool:
        """Of an own file. A fresh checkout lacks what git ignores, such as a built program."""
        path = _with_real_folder(file)
        if self._checkout:
            _, tracked, ignored = self._checkout
            if path in tracked or not ignored.isdisjoint(_lineage(path)):
                return path in tracked
        folders = Path(os.path.relpath(path, self._folder)).parts[:-1]
        return all(scrubbed(part) == part for part in folders) and path.name.isprintable()

    def _is_own(self, path: Path) -> bool:
        common = Path(os.path.commonpath([path, self._folder]))
        parts = path.relative_to(common).parts
        if not parts or not _INSTALLED.isdisjoint(parts) or _is_in_environment(common, parts):
            return False
        if self._checkout and path in self._checkout[1]:
            return common == self._folder or not _is_shared(common)
        if _is_shared(common):  # A workload in a home folder has tools' folders beside it.
            is_tool = parts[0].startswith(".") or parts[0] in ("usr", "bin", "lib", "opt", "home")
            return common == self._folder and (len(parts) == 1 or not is_tool)
        return not self._checkout or path.is_relative_to(self._checkout[0])


def _with_real_folder(file: str) -> Path:
    """A link keeps its own name, so that pointing it elsewhere is a change."""
    return Path(os.path.realpath(Path(file).parent), Path(file).name)


def _lineage(path: Path) -> tuple[Path, ...]:
    return path, *path.parents


def _is_in_environment(folder: Path, parts: tuple[str, ...]) -> bool:
    for part in parts[:-1]:
        marks = (os.path.lexists(folder / mark) for mark in _ENVIRONMENT_MARKS)
        if part in _ENVIRONMENT_FOLDERS and any(marks):
            return True
        folder /= part
    return False
