"""The one place where the bytes of a file become text."""

import math
from contextlib import suppress
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from charset_normalizer import CharsetMatch

_ENCODINGS = ["utf_32", "utf_16", "utf_8", "cp1252", "latin_1"]
"""The first that fits is right. The first two need a byte order mark, and the last fits all."""
_WITHOUT_MARK: dict[tuple[bool, ...], list[str]] = {
    (True, False) * 2: ["utf_16_le"],
    (False, True) * 2: ["utf_16_be"],
}
"""By which of the first four bytes are not zero. Some Windows tools leave out the mark."""


def decode(data: bytes) -> str:
    """With no byte order mark."""
    if b"\0" not in data:
        with suppress(UnicodeDecodeError):
            return data.decode("utf-8-sig")
    return str(_fitting(data))


def codec_of(data: bytes) -> str:
    """One that gives the same bytes back, with any byte order mark as a character."""
    name = min(_fitting(data).could_be_from_charset, key=_order(data).index)
    if name in ("utf_16", "utf_32"):
        return name + ("_le" if data.startswith(b"\xff\xfe") else "_be")
    return name


def _order(data: bytes) -> list[str]:
    return _WITHOUT_MARK.get(tuple(map(bool, data[:4])), []) + _ENCODINGS


def _fitting(data: bytes) -> "CharsetMatch":
    from charset_normalizer import from_bytes  # Slow to load, and UTF-8 does without.

    order = _order(data)
    # The library's own ranking goes by how much the text looks like prose, which tables do not:
    # it takes "2×" in UTF-8 for Windows-1252. So nothing is ruled out for its looks.
    fitting = from_bytes(
        data,
        cp_isolation=order,
        threshold=math.inf,
        steps=1,
        chunk_size=16,
        preemptive_behaviour=False,
    )
    return min(fitting, key=lambda match: min(map(order.index, match.could_be_from_charset)))


def as_utf8(data: bytes) -> bytes:
    """Large evidence is mostly ASCII, and is then not copied."""
    if data.isascii() and b"\0" not in data:
        return data
    return decode(data).replace("\0", "").encode()  # A damaged log may hold NULs.
