"""A bundle: findings with the evidence that each was scored on, as a zip or unpacked.

A zip may be a stranger's. Only the files that its manifest lists are taken out, into a temporary
folder, each as a plain file.
"""

import hashlib
import io
import os
import stat
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from pydantic import Field, ValidationError

from citeark.errors import InputError
from citeark.model.base import DIGEST_PREFIX, Reading, Record, Version
from citeark.model.evidence.evidence import Evidence
from citeark.model.finding.finding import Finding
from citeark.store.decoding import decode
from citeark.store.evidence_file import read_evidence
from citeark.store.files import read_bytes
from citeark.store.finding_file import read_finding
from citeark.store.redacted import redacted_finding

MANIFEST = "citeark-bundle.json"
MOST_FILES = 10_000
MOST_BYTES = 2**30
"""Of all files together, unpacked."""
_LARGEST_MANIFEST = 2**24
_CHUNK = 2**20
_NO_DATE = (1980, 1, 1, 0, 0, 0)
_UNIX = 3
_AGAIN = "write it again with `citeark report --bundle`"


class Manifest(Record):
    citeark: Version
    claims: list[str] = Field(description="The patterns of --claim.")
    reading: Reading | None
    findings: dict[str, list[str]] = Field(min_length=1, description="Each with its evidence.")
    files: dict[str, str] = Field(max_length=MOST_FILES, description="Each with its SHA-256.")


class Bundle(NamedTuple):
    """Addresses are paths within it."""

    folder: Path
    manifest: Manifest
    parts: list[tuple[Finding, list[Evidence]]]


def is_bundle(name: str | os.PathLike[str]) -> bool:
    is_zip = os.fspath(name).lower().endswith(".zip") and not os.path.isdir(name)  # noqa: PTH112
    return is_zip or os.path.isfile(Path(name, MANIFEST))  # noqa: PTH113 (is_file may raise)


def digest_of_file(path: Path) -> str:
    with path.open("rb") as file:
        return DIGEST_PREFIX + hashlib.file_digest(file, "sha256").hexdigest()


def zipped(folder: Path) -> bytes:
    """With no dates or owners, so that the same files give the same bytes."""
    buffer = io.BytesIO()
    names = sorted(p.relative_to(folder).as_posix() for p in folder.rglob("*") if p.is_file())
    with zipfile.ZipFile(buffer, "w") as archive:
        for name in names:
            member = zipfile.ZipInfo(name, _NO_DATE)
            member.create_system, member.external_attr = _UNIX, (stat.S_IFREG | 0o644) << 16
            archive.writestr(member, (folder / name).read_bytes(), zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


@contextmanager
def opened(name: str | os.PathLike[str]) -> Iterator[Bundle]:
    path = Path(name)
    with tempfile.TemporaryDirectory(prefix="citeark-") as scratch:
        try:
            if path.is_dir():
                bundle = _read(
                    path, _manifest(read_bytes(path / MANIFEST, MANIFEST, _LARGEST_MANIFEST))
                )
            else:
                bundle = _read(Path(scratch), _unpack(path, Path(scratch)))
        except InputError as error:
            raise InputError(f"{path}: {error}") from None
        except OSError as error:
            raise InputError(f"{path}: cannot be read: {error.strerror}; check it") from None
        yield bundle


def _manifest(data: bytes) -> Manifest:
    try:
        manifest = Manifest.model_validate_json(decode(data))
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"])) or "its text"
        raise InputError(f"{MANIFEST}: {place}: {first['msg']}; {_AGAIN}") from None
    for name in manifest.files:
        if {"", ".", ".."} & set(name.split("/")) or set(name) & set("\\:\0"):
            raise InputError(f"{MANIFEST}: files: '{name}' is no path inside the bundle; {_AGAIN}")
    for finding, files in manifest.findings.items():
        if unlisted := [name for name in (finding, *files) if name not in manifest.files]:
            raise InputError(f"{MANIFEST}: files: '{unlisted[0]}' is not listed; {_AGAIN}")
    return manifest


def _unpack(path: Path, folder: Path) -> Manifest:
    try:
        with zipfile.ZipFile(path) as archive:
            members = {member.filename: member for member in archive.infolist()}
            # Unpacking a bundle and zipping its folder again puts that folder in front.
            found = [name for name in members if name.rpartition("/")[2] == MANIFEST]
            if len(found) != 1:
                raise InputError(f"it is not one bundle; {_AGAIN}")
            front = found[0].removesuffix(MANIFEST)
            _check_size([members[found[0]]], _LARGEST_MANIFEST)
            manifest = _manifest(b"".join(_chunks(archive, members[found[0]])))
            if absent := [name for name in manifest.files if front + name not in members]:
                raise InputError(f"{absent[0]} is missing; {_AGAIN}")
            _check_size([members[front + name] for name in manifest.files], MOST_BYTES)
            for name in manifest.files:
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                with (folder / name).open("xb") as file:
                    file.writelines(_chunks(archive, members[front + name]))
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError) as error:
        raise InputError(f"not a readable zip ({error}); get the file again") from None
    return manifest


def _check_size(members: list[zipfile.ZipInfo], most: int) -> None:
    if sum(member.file_size for member in members) > most:
        raise InputError(f"it unpacks to over {most // 2**20} MiB; bundle fewer findings")


def _chunks(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> Iterator[bytes]:
    """zipfile stops at the declared size, but only these two methods expand a bit at a time."""
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise InputError(f"{member.filename} has an unusual compression; {_AGAIN}")
    with archive.open(member) as file:
        yield from iter(lambda: file.read(_CHUNK), b"")


def _read(folder: Path, manifest: Manifest) -> Bundle:
    for name, digest in manifest.files.items():
        path = folder / name
        if not path.is_file() or not path.resolve().is_relative_to(folder.resolve()):
            raise InputError(f"{name} is missing; unpack the bundle again")
        if digest_of_file(path) != digest:
            raise InputError(
                f"{name} has changed since it was bundled; restore it, or score the unpacked "
                "files as they are: citeark verify findings --evidence evidence"
            )
    names = dict.fromkeys(name for own in manifest.findings.values() for name in own)
    evidence = {name: read_evidence(folder / name, name) for name in names}
    parts = [
        (
            redacted_finding(read_finding(folder / finding, finding)),
            [evidence[name] for name in own],
        )
        for finding, own in manifest.findings.items()
    ]
    return Bundle(folder, manifest, parts)
