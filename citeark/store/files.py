"""Files in and out: reads of bounded size, and writes that cannot be half done."""

import gzip
import hashlib
import io
import os
import secrets
import stat
import zlib
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import suppress
from itertools import islice
from pathlib import Path

from citeark.errors import InputError, errors_of
from citeark.model.base import DIGEST_PREFIX
from citeark.store import limits
from citeark.store.decoding import as_utf8, codec_of

_GZIP, _ZIP = b"\x1f\x8b", b"PK\x03\x04"
_KEPT_CHUNKS = 8
_OF_NOTHING = DIGEST_PREFIX + hashlib.sha256().hexdigest()
_FILE_KINDS = {stat.S_IFDIR: "a folder", stat.S_IFCHR: "a device", stat.S_IFBLK: "a device"}


def read_bounded(path: Path, most: int, allow_pipe: bool = False) -> bytes:
    """A pipe is for a path that the user gave: one that a file names might never end."""
    try:
        status = path.stat()
        if not (stat.S_ISREG(status.st_mode) or (allow_pipe and stat.S_ISFIFO(status.st_mode))):
            kind = _FILE_KINDS.get(stat.S_IFMT(status.st_mode), "not a regular file")
            raise InputError(f"this is {kind}; name a file")
        _check_size("the file", status.st_size, most)
        with path.open("rb") as file:
            return file.read() if status.st_size else b"".join(_chunks(file, "it", most))
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", error)
        raise InputError(f"cannot be read: {cause}; check the path") from None


def start_of(path: Path, size: int = 1024) -> bytes | None:
    """None unless it is a file that can be read. A pipe is left unread."""
    with suppress(OSError, ValueError):
        if path.is_file():
            with path.open("rb") as file:
                return file.read(size)
    return None


def is_workbook(data: bytes) -> bool:
    return data.startswith(_ZIP) and b"xl/workbook.xml" in data


def read_bytes(
    path: Path, display_name: str, most: int = limits.EVIDENCE_BYTES, allow_workbook: bool = False
) -> bytes:
    """A file's content, decompressed if it is gzip."""
    with errors_of(display_name):
        data = read_bounded(path, most, allow_pipe=True)
        if data.startswith(_ZIP) and not (allow_workbook and is_workbook(data)):
            raise InputError(
                "this is a zip archive; unpack it. `verify` takes a bundle as it is, and a "
                "workbook of results must be xlsx or CSV"
            )
        is_gzip = data.startswith(_GZIP)
        return _decompressed(data, min(most, limits.DECOMPRESSED_BYTES)) if is_gzip else data


def _check_size(what: str, size: int, most: int) -> None:
    if size > most:
        raise InputError(f"{what} is over the limit of {most // limits.MIB} MiB; split it")


def _chunks(file: io.BufferedIOBase, what: str, most: int) -> Iterator[bytes]:
    size = 0
    while chunk := file.read(limits.MIB):
        _check_size(what, size := size + len(chunk), most)
        yield chunk


def _decompressed(data: bytes, most: int) -> bytes:
    """The size in a gzip file may be false, so a first pass counts, and keeps only a few MiB."""
    try:
        with gzip.GzipFile(fileobj=io.BytesIO(data)) as file:
            chunks = _chunks(file, "its decompressed size", most)
            start = b"".join(islice(chunks, _KEPT_CHUNKS))
            if not (rest := sum(map(len, chunks))):
                return start
            file.seek(0)
            return file.read(len(start) + rest)
    except (OSError, EOFError, zlib.error):
        raise InputError("the gzip data is damaged or cut off; copy it again") from None


def read_utf8(path: Path, display_name: str, most: int = limits.EVIDENCE_BYTES) -> bytes:
    """Of one of citeark's own files, however it was saved."""
    data = as_utf8(read_bytes(path, display_name, most))
    check_not_empty(data, display_name)
    return data


def check_not_empty(data: bytes, display_name: str) -> None:
    if not data or data.isspace():
        raise InputError(f"{display_name}: the file is empty; `citeark schema` shows the formats")


def digest_of_file(path: Path) -> str:
    with path.open("rb") as file:
        return DIGEST_PREFIX + hashlib.file_digest(file, "sha256").hexdigest()


def digest_if_file(path: Path) -> str | None:
    """A stranger's evidence may name a pipe or a device, which would never end."""
    try:
        if not path.is_file():
            return None
        # The files of /proc claim to be empty, and are not read.
        return digest_of_file(path) if path.stat().st_size else _OF_NOTHING
    except (OSError, ValueError):
        return None


def is_pdf(data: bytes) -> bool:
    return data[:1024].lstrip().startswith(b"%PDF-")


def is_visible_in(path: Path, folder: Path, allowed: Collection[str] = ()) -> bool:
    """With links followed. Hidden files and folders, such as .env and .git, hold secrets, so they
    count as outside unless `allowed`."""
    real, root = Path(os.path.realpath(path)), os.path.realpath(folder)
    return real.is_relative_to(root) and not any(
        part.startswith(".") and part not in allowed for part in real.relative_to(root).parts
    )


def files_under(folder: Path, suffixes: Collection[str]) -> list[Path]:
    """At any depth, in a fixed order, without hidden files and folders."""
    found = []
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not name.startswith(".")]
        found += [Path(parent, name) for name in names if not name.startswith(".")]
    ends = tuple(suffixes)
    return sorted(path for path in found if path.name.lower().endswith(ends) and not _is_pipe(path))


def _is_pipe(path: Path) -> bool:
    """One that nobody writes to would be waited on for ever."""
    with suppress(OSError):
        return path.is_fifo()
    return False


def tagged(path: Path, tag: str) -> Path:
    """Another name beside it: run.json.gz becomes run-TAG.json.gz."""
    is_packed = path.suffix.lower() == ".gz"
    plain, packed = (path.with_suffix(""), path.suffix) if is_packed else (path, "")
    return path.with_name(f"{plain.stem}-{tag}{plain.suffix}{packed}")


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
    stale = {path: content for path, content in contents.items() if not _holds(path, content)}
    for path in stale:
        check_writable(path, overwrite)
    for path, content in stale.items():
        write_atomically(path, content, overwrite)


def _holds(path: Path, content: str | bytes) -> bool:
    with suppress(OSError):
        data = content.encode() if isinstance(content, str) else content
        return path.is_file() and path.stat().st_size == len(data) and path.read_bytes() == data
    return False


def edited_in_place(path: Path, edit: Callable[[str], str]) -> bytes:
    """The new content of a user's own file, in its own encoding. Nothing is written."""
    data = read_bounded(path, limits.FINDING_BYTES)
    codec = codec_of(data)
    try:
        return edit(data.decode(codec)).encode(codec)
    except UnicodeError:
        raise InputError(
            f"its encoding, {codec}, cannot hold the change; save it as UTF-8"
        ) from None


def replace_content(path: Path, content: str | bytes) -> None:
    """A link stays a link, and the file keeps its permissions."""
    target = path.resolve()
    mode = target.stat().st_mode
    if not os.access(target, os.W_OK):
        raise InputError(f"{path}: the file is read-only; make it writable, or change a copy")
    write_atomically(target, content, overwrite=True)
    with suppress(OSError):
        target.chmod(mode)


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
            if not overwrite:
                # Unlike a rename, a link fails if another writer came first.
                with suppress(OSError):  # Not all file systems have links.
                    return os.link(draft, path)
                if os.path.lexists(path):
                    raise _exists(path)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"{path}: cannot be written: {error.strerror}") from None
