"""Which files are a project's own, and which of those another checkout of it has too."""

import os
import re
import tempfile
from functools import cached_property
from pathlib import Path
from typing import Literal

from citeark.measure.redact import scrubbed
from citeark.store.git import ignored_paths, root_of, tracked_files

_INSTALLED = frozenset({"site-packages", "dist-packages", "node_modules"})
_ENVIRONMENT_MARKS = ("pyvenv.cfg", "conda-meta")
_ENVIRONMENT_FOLDERS = frozenset({"bin", "lib", "lib64", "libexec", "include", "share"})
_SHARED = "/ /usr /usr/local /opt /var /srv /mnt /tmp /private /private/tmp /nix /nix/store"
_HOMES = ("/home", "/Users")
_LARGEST_INPUT = 10_000_000
_OURS = re.compile(rb'^citeark: *\d|\A\{\s*"citeark": *\d', re.MULTILINE)

Listing = Literal["files", "built_files"]
"""The key of evidence that lists a file. A fresh checkout lacks what git ignores."""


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

    def listing_of(self, file: str) -> Listing | None:
        """Of an own file. None if its path may name a user or a host."""
        path = _with_real_folder(file)
        if self._checkout and path in self._checkout[1]:
            return "files"
        folders = Path(os.path.relpath(path, self._folder)).parts[:-1]
        if any(scrubbed(part) != part for part in folders) or not path.name.isprintable():
            return None
        is_ignored = self._checkout and not self._checkout[2].isdisjoint(_lineage(path))
        return "built_files" if is_ignored else "files"

    def is_input(self, file: str) -> bool:
        """Whether a data file counts as code. A finding or evidence does not: a run changes it."""
        path = _with_real_folder(file)
        if not self._checkout or path not in self._checkout[1] or file.endswith(".json.gz"):
            return False
        try:
            return path.stat().st_size <= _LARGEST_INPUT and not _OURS.search(path.read_bytes())
        except OSError:
            return False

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
