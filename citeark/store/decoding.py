"""The one place where the bytes of a file become text."""

import math

_ENCODINGS = ["utf_32", "utf_16", "utf_8", "cp1252", "latin_1"]
"""The first that fits is right. The first two need a byte order mark, and the last fits all."""
_WITHOUT_MARK: dict[tuple[bool, ...], list[str]] = {
    (True, False) * 2: ["utf_16_le"],
    (False, True) * 2: ["utf_16_be"],
}
"""By which of the first four bytes are not zero. Some Windows tools leave out the mark."""


def decode(data: bytes) -> str:
    """With no byte order mark."""
    from charset_normalizer import from_bytes  # Slow to load, and plain ASCII does without.

    order = _WITHOUT_MARK.get(tuple(map(bool, data[:4])), []) + _ENCODINGS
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
    return str(min(fitting, key=lambda match: min(map(order.index, match.could_be_from_charset))))


def as_utf8(data: bytes) -> bytes:
    """Large evidence is mostly ASCII, and is then not copied."""
    if data.isascii() and b"\0" not in data:
        return data
    return decode(data).replace("\0", "").encode()  # A damaged log may hold NULs.
