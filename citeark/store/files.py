"""Files in and out: reads of bounded size, and writes that cannot be half done."""

import gzip
import io
import os
import secrets
import stat
import zlib
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from citeark.errors import InputError
from citeark.store import limits
from citeark.store.decoding import as_utf8

_GZIP, _ZIP = b"\x1f\x8b", b"PK\x03\x04"


def read_bytes(path: Path, shown: str, most: int = limits.EVIDENCE_BYTES) -> bytes:
    """A file's content, decompressed if it is gzip. A pipe will do, but no device."""
    try:
        with path.open("rb") as file:
            facts = os.fstat(file.fileno())
            if stat.S_ISCHR(facts.st_mode) or stat.S_ISBLK(facts.st_mode):
                raise InputError(f"{shown}: this is a device; name a file")
            if facts.st_size > most:
                raise _too_large(shown, "the file", most)
            data = file.read() if facts.st_size else b"".join(_chunks(file, shown, "it", most))
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", error)
        raise InputError(f"{shown}: cannot be read: {cause}; check the path") from None
    if data.startswith(_ZIP):
        raise InputError(
            f"{shown}: this is a zip archive; unpack it. `verify` takes a bundle as it is, and a "
            "workbook must be saved as CSV"
        )
    if data.startswith(_GZIP):
        return _decompressed(data, shown, min(most, limits.DECOMPRESSED_BYTES))
    return data


def _too_large(shown: str, what: str, most: int) -> InputError:
    return InputError(f"{shown}: {what} is over the limit of {most // limits.MIB} MiB; split it")


def _chunks(file: io.BufferedIOBase, shown: str, what: str, most: int) -> Iterator[bytes]:
    size = 0
    while chunk := file.read(limits.MIB):
        size += len(chunk)
        if size > most:
            raise _too_large(shown, what, most)
        yield chunk


def _decompressed(data: bytes, shown: str, most: int) -> bytes:
    """The size in a gzip file may be false, so a first pass counts and keeps nothing."""
    try:
        with gzip.GzipFile(fileobj=io.BytesIO(data)) as file:
            size = sum(map(len, _chunks(file, shown, "its decompressed size", most)))
            file.seek(0)
            return file.read(size)
    except (OSError, EOFError, zlib.error):
        raise InputError(f"{shown}: the gzip data is damaged or cut off; copy it again") from None


def read_text(path: Path, shown: str, most: int | None = None) -> str:
    return read_utf8(path, shown, most).decode()


def read_utf8(path: Path, shown: str, most: int | None = None) -> bytes:
    """Of one of citeark's own files, however it was saved."""
    is_finding = path.suffix.lower() in (".yaml", ".yml")
    most = most or (limits.FINDING_BYTES if is_finding else limits.EVIDENCE_BYTES)
    data = as_utf8(read_bytes(path, shown, most))
    if not data or data.isspace():
        raise InputError(f"{shown}: the file is empty; `citeark schema` shows what it should hold")
    return data


def files_under(folder: Path, suffixes: Collection[str]) -> list[Path]:
    """At any depth, in a fixed order, without hidden files and folders."""
    found = []
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not name.startswith(".")]
        found += [Path(parent, name) for name in names if not name.startswith(".")]
    return sorted(path for path in found if path.suffix.lower() in suffixes and not _is_pipe(path))


def _is_pipe(path: Path) -> bool:
    """One that nobody writes to would be waited on for ever."""
    try:
        return stat.S_ISFIFO(path.stat().st_mode)
    except OSError:
        return False


def check_writable(path: Path, overwrite: bool) -> None:
    """Fails before the work is done, where `write_atomically` would fail after it."""
    if path.is_dir():
        raise InputError(f"{path} is a folder; name a file")
    if path.exists() and not overwrite:
        raise _exists(path)


def _exists(path: Path) -> InputError:
    return InputError(f"{path} exists already; choose another name, or replace it with --force")


def write_all(contents: Mapping[Path, str | bytes], overwrite: bool) -> None:
    """Nothing is written unless all can be. A file that is up to date is no obstacle."""
    stale = {path: own for path, own in contents.items() if not _holds(path, own)}
    for path in stale:
        check_writable(path, overwrite)
    for path, content in stale.items():
        write_atomically(path, content, overwrite)


def _holds(path: Path, content: str | bytes) -> bool:
    with suppress(OSError):
        data = content.encode() if isinstance(content, str) else content
        return path.is_file() and path.stat().st_size == len(data) and path.read_bytes() == data
    return False


def write_atomically(path: Path, content: str | bytes, overwrite: bool = False) -> None:
    check_writable(path, overwrite)
    draft = path.with_name(f".citeark-{secrets.token_hex(6)}.tmp")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with draft.open("xb") as file:
                file.write(content.encode() if isinstance(content, str) else content)
                file.flush()
                os.fsync(file.fileno())
            if overwrite or not _linked(draft, path):
                draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"{path}: cannot be written: {error.strerror}") from None


def _linked(draft: Path, path: Path) -> bool:
    """A link, unlike a rename, fails if another writer came first. Not all file systems have it."""
    try:
        os.link(draft, path)
    except OSError:
        if os.path.lexists(path):
            raise _exists(path) from None
        return False
    return True
