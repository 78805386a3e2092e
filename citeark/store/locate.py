"""Finds findings and evidence: by path, in a folder, or among the bundled files."""

import logging
import os
from collections.abc import Callable, Collection, Iterator
from pathlib import Path

from citeark.errors import InputError, suggest
from citeark.model.evidence.evidence import Evidence
from citeark.model.finding.finding import Finding
from citeark.store.evidence_file import EVIDENCE_SUFFIXES, read_evidence
from citeark.store.files import files_under
from citeark.store.finding_file import FINDING_SUFFIXES, read_finding
from citeark.store.validation_errors import SKIPPED, ForeignFile

LOCAL_EVIDENCE = Path("evidence")

_log = logging.getLogger("citeark")


def bundled(folder: str) -> Path:
    """A wheel has the data inside the package; a checkout has it beside the package."""
    package = Path(__file__).resolve().parent.parent
    return (package / "shipped" if (package / "shipped").is_dir() else package.parent) / folder


def catalogue() -> list[Finding]:
    """The findings that come with citeark."""
    return [read_finding(path, name) for name, path in _catalogue_paths().items()]


def _catalogue_paths() -> dict[str, Path]:
    root = bundled("findings")
    paths = files_under(root, FINDING_SUFFIXES)
    return dict(sorted((path.relative_to(root).with_suffix("").as_posix(), path) for path in paths))


def load_findings(name: str | os.PathLike[str]) -> list[Finding]:
    """From a file, a folder, a catalogue name, or a paper's name in the catalogue."""
    text = os.fspath(name)
    if not text:
        raise InputError("the finding's name is empty; `citeark list` shows the catalogue")
    path = Path(text)
    if os.path.exists(path) and not path.is_dir():  # noqa: PTH110 (Path.exists may raise)
        return [read_finding(path, text)]
    is_folder = os.path.isdir(path)  # noqa: PTH112
    if is_folder and (found := list(_findings_under(path))):
        return found
    known = _catalogue_paths()
    wanted = text.strip("/")
    if matches := [key for key in known if wanted in (key, key.partition("/")[0])]:
        return [read_finding(known[key], key) for key in matches]
    if is_folder:
        raise InputError(f"{text}: the folder holds no finding (*.yaml); `citeark init` writes one")
    raise InputError(f"{text}: no such file, folder or catalogue name; {suggest(wanted, known)}")


def load_anything(
    name: str, read: Callable[[Path], list[Evidence]], suffixes: Collection[str]
) -> Iterator[Finding | Evidence | InputError]:
    """Whatever a path or a catalogue name holds. An error in one file does not hide the next.

    `read` takes evidence, and a named file of results with one of the `suffixes`.
    """
    path = Path(name)
    is_folder = os.path.isdir(path)  # noqa: PTH112
    paths = files_under(path, FINDING_SUFFIXES + EVIDENCE_SUFFIXES) if is_folder else [path]
    if not paths:
        yield InputError(f"{name}: the folder holds no finding or evidence; check the path")
    for file in paths:
        try:
            if file.suffix.lower() in suffixes:
                yield from read(file)
            else:
                yield from load_findings(file)
        except InputError as error:
            if is_folder and isinstance(error, ForeignFile):
                _log.warning(SKIPPED, file)
            else:
                yield error


def bundled_evidence() -> list[Evidence]:
    root = bundled("evidence")
    return [
        read_evidence(path, path.relative_to(root.parent).as_posix())
        for path in files_under(root, EVIDENCE_SUFFIXES)
    ]


def _findings_under(folder: Path) -> Iterator[Finding]:
    for path in files_under(folder, FINDING_SUFFIXES):
        try:
            yield read_finding(path, str(path))
        except ForeignFile:
            _log.warning(SKIPPED, path)
