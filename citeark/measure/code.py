"""The code that a run measures: the project's files, their digest, and edits during the run."""

import hashlib
import json
import os
import re
import tempfile
import time
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Literal, NamedTuple, get_args

from citeark.errors import MeasurementError
from citeark.measure.redact import scrubbed
from citeark.model.base import DIGEST_PREFIX
from citeark.model.evidence.evidence import Evidence
from citeark.model.evidence.pooling import moment_of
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
Kind = Literal["certain", "named", "data", "late", "record"]
"""A file is `certain` to be code, or only `named` by some, and then may prove to be an output.
So may `data`, which is named and is not code.
A `late` one showed only once it was loaded. A `record` is an installed distribution's."""
_NAMED = ("named", "data")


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
        root = root_of(self._folder)
        ignored = ignored_paths(root) if root else set()
        # A checkout that ignores the folder is not the project's.
        self._root = root if ignored.isdisjoint(_lineage(self._folder)) else None
        self._tracked = tracked_files(self._root) if self._root else set()
        self._ignored = ignored if self._root else set()

    def name_of(self, file: str) -> str | None:
        """Its path from the folder, if it is the project's own."""
        path = _with_real_folder(file)
        if self._is_own(path) and self._is_own(Path(os.path.realpath(path))):
            return Path(os.path.relpath(path, self._folder)).as_posix()
        return None

    def listing_of(self, file: str) -> Listing | None:
        """Of an own file. None if its path may name a user or a host."""
        path = _with_real_folder(file)
        if path in self._tracked:
            return "files"
        folders = Path(os.path.relpath(path, self._folder)).parts[:-1]
        if any(scrubbed(part) != part for part in folders) or not path.name.isprintable():
            return None
        return "files" if self._ignored.isdisjoint(_lineage(path)) else "built_files"

    def is_input(self, file: str) -> bool:
        """Whether a data file counts as code. A finding or evidence does not: a run changes it."""
        path = _with_real_folder(file)
        if path not in self._tracked or file.endswith(".json.gz"):
            return False
        with suppress(OSError):
            return path.stat().st_size <= _LARGEST_INPUT and not _OURS.search(path.read_bytes())
        return False

    def _is_own(self, path: Path) -> bool:
        common = Path(os.path.commonpath([path, self._folder]))
        parts = path.relative_to(common).parts
        if not parts or not _INSTALLED.isdisjoint(parts) or _is_in_environment(common, parts):
            return False
        if path in self._tracked:
            return common == self._folder or not _is_shared(common)
        if _is_shared(common):  # A workload in a home folder has tools' folders beside it.
            is_tool = parts[0].startswith(".") or parts[0] in ("usr", "bin", "lib", "opt", "home")
            return common == self._folder and (len(parts) == 1 or not is_tool)
        return not self._root or path.is_relative_to(self._root)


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


class File(NamedTuple):
    kind: Kind
    digest: str
    name: str | None = None
    """From the workload's folder, if it is the project's own."""
    listing: Listing | None = None


Changes = dict[str, File | None]
"""By absolute path. None is an output."""


def _digest_of(path: str) -> str | None:
    with suppress(OSError), Path(path).open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
    return None


def _stamp(path: str) -> tuple[int, int, int] | None:
    with suppress(OSError):
        found = Path(path).stat()
        return found.st_mtime_ns, found.st_size, found.st_ino
    return None


def _edited(path: str, file: File) -> MeasurementError:
    return MeasurementError(
        f"the workload's source has changed during the run, in {file.name or Path(path).name}; "
        "restore it, or start again with --force"
    )


@dataclass(frozen=True)
class Code:
    commands: str = ""
    """What the digest covers besides files."""
    files: Mapping[str, File] = field(default_factory=dict)
    alternatives: tuple[frozenset[str], ...] = ()
    is_sharded: bool = False
    """Shards may load different late files, and must have one digest all the same."""

    @property
    def digest(self) -> str:
        skipped = ("record", "late") if self.is_sharded else ("record",)
        counted = [file for file in self.files.values() if file.kind not in skipped]
        digest = hashlib.sha256(self.commands.encode())
        for content in sorted({file.digest for file in counted}):
            digest.update(bytes.fromhex(content))
        if names := sorted({(file.name, file.digest) for file in counted if file.name}):
            digest.update(json.dumps(names).encode())
        return DIGEST_PREFIX + digest.hexdigest()

    def listed(self, listing: Listing = "files") -> dict[str, str]:
        files = (file for file in self.files.values() if file.listing == listing)
        return dict(sorted((file.name or "", DIGEST_PREFIX + file.digest) for file in files))

    @property
    def recorded(self) -> dict[str, Any]:
        """What evidence holds of it."""
        return {"workload_digest": self.digest, **{k: self.listed(k) for k in get_args(Listing)}}

    def agrees_with(self, other: "Code") -> bool:
        """Of two machines, of which one may not have written its outputs yet."""
        lone = self.files.keys() ^ other.files.keys()
        named = [path for path in lone if {**self.files, **other.files}[path].kind in _NAMED]
        return self._without(named).digest == other._without(named).digest

    def _without(self, outputs: Iterable[str]) -> "Code":
        gone = set(outputs)
        gone = gone.union(*(group for group in self.alternatives if not group.isdisjoint(gone)))
        gone -= {path for path, file in self.files.items() if file.kind == "certain"}
        return replace(self, files={k: file for k, file in self.files.items() if k not in gone})

    def with_changes(self, changes: Changes, has_samples: bool) -> "Code":
        """Until a first sample is kept, a workload may build the files that it names."""
        files = dict(self.files)
        for path, file in changes.items():
            known = files.get(path)
            if file and known and has_samples and file.digest != known.digest:
                raise _edited(path, known)
            if file and (known or file.kind == "late"):
                files[path] = file._replace(kind=known.kind) if known else file
        return replace(self, files=files)._without(path for path in changes if not changes[path])

    def continuing(self, earlier: Evidence, folder: str) -> "Code":
        """With the late files that an earlier part of the run found, and without its outputs.
        Those are the files written since, if leaving them out gives that part's digest."""
        files = dict(self.files)
        for name in earlier.files.keys() - self.listed().keys():
            path = os.path.normpath(Path(os.path.realpath(folder), name))
            if Path(path).is_file() and (digest := _digest_of(path)):
                files[path] = File("late", digest, name, "files")
        began = then.timestamp() - 1 if (then := moment_of(earlier.created)) else 0.0
        now = replace(self, files=files)
        without = now._without(
            path
            for path, file in files.items()
            if file.kind in _NAMED
            and file.name not in earlier.files
            and (file.listing == "files" or (_stamp(path) or (0,))[0] / 1e9 > began)
        )
        return without if without.digest == earlier.workload_digest else now


class Watch:
    """Looks at the files between the steps of a block. An output is written by every call, so
    both while warming up and while timing; an edit comes once."""

    def __init__(self, folder: str | None) -> None:
        self._project = Project(folder) if folder else None
        self._stamps: dict[str, tuple[int, int, int] | None] = {}
        self._began = time.time_ns()
        self._is_first_block = True
        self._early: set[str] = set()
        self._seen: set[str] = set()
        self.files: dict[str, File] = {}

    def add(self, path: str, kind: Kind, if_listed: bool = False) -> File | None:
        if path in self._seen and (kind != "certain" or path not in self.files):
            return None
        self._seen.add(path)
        name = self._project.name_of(path) if self._project and kind != "record" else None
        listing = self._project.listing_of(path) if name and self._project else None
        if if_listed and listing != "files":
            return None
        if kind == "data" and not (name and self._project and self._project.is_input(path)):
            return None
        stamp, digest = _stamp(path), "" if kind == "record" else _digest_of(path)
        is_output = kind == "data" and stamp and stamp[0] >= self._began
        if digest is not None and not is_output:
            self._stamps[path], self.files[path] = stamp, File(kind, digest, name, listing)
        return self.files.get(path)

    def any_written(self) -> bool:
        return any(stamp and stamp[0] >= self._began for stamp in self._stamps.values())

    def _written(self) -> set[str]:
        before, self._stamps = self._stamps, {path: _stamp(path) for path in self.files}
        return {path for path, stamp in self._stamps.items() if stamp != before[path]}

    def after_warm_up(self) -> None:
        self._early |= self._written()

    def after_block(self, loaded: Iterable[str], has_failures: bool) -> Changes:
        early, late, self._early = self._early, self._written(), set()
        changes: Changes = {}
        for path in sorted(early | late):
            file, digest = self.files[path], _digest_of(path)
            may_be_made = file.kind in (*_NAMED, "late") and path in early
            is_written_data = file.kind == "data" and self._is_first_block
            if may_be_made and (path in late or digest is None or is_written_data):
                changes[path] = None
            elif digest and digest != file.digest and may_be_made:
                changes[path] = None if has_failures else file._replace(digest=digest)
            elif digest != file.digest:
                raise _edited(path, file)
        self.files = {path: file for path, file in (self.files | changes).items() if file}
        self._is_first_block = False
        added = {path: self.add(path, "late", if_listed=True) for path in loaded}
        return changes | {path: file for path, file in added.items() if file}
