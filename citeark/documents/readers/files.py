"""Opens a source: only a regular file of bounded size, in whichever encoding it was saved."""

import os
import re
import stat
from pathlib import Path

from citeark.errors import InputError
from citeark.store.decoding import decode

LARGEST_TEXT = 2 * 2**20
LARGEST_PDF = 256 * 2**20

_COLOUR = re.compile(r"\x1b\[[\d;]*m")
_ARCHIVES = (b"\x1f\x8b", b"PK\x03\x04", b"BZh9", b"\xfd7zXZ")


def read_bounded(path: Path, shown: str, most: int) -> bytes:
    try:
        status = os.stat(path)  # noqa: PTH116
        if not stat.S_ISREG(status.st_mode):
            kind = "a folder" if stat.S_ISDIR(status.st_mode) else "not a regular file"
            raise InputError(f"{shown} is {kind}; name a file")
        if status.st_size > most:
            raise InputError(f"{shown} is larger than {most >> 20} MiB; split it")
        with path.open("rb") as file:
            return file.read(status.st_size)
    except (OSError, ValueError) as error:
        why = getattr(error, "strerror", error)
        raise InputError(f"{shown}: cannot be read: {why}; check the path") from None


def is_pdf(data: bytes) -> bool:
    return data[:1024].lstrip().startswith(b"%PDF-")


def read_source(path: Path, shown: str) -> str:
    data = read_bounded(path, shown, LARGEST_TEXT)
    if data.startswith(_ARCHIVES):
        raise InputError(f"{shown} is an archive or a Word file; unpack it, or save it as a PDF")
    text = decode(data)
    if "\0" in text or is_pdf(data):
        raise InputError(f"{shown} is not text; save it as UTF-8 text")
    return _COLOUR.sub("", text).replace("\r\n", "\n").replace("\r", "\n")
