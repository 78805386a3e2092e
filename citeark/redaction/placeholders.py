"""What stands in the place of a secret. Nothing here looks at the machine."""

import hashlib

from citeark.redaction.spans import spans_in

PLACEHOLDER = "<secret>"
TAG_DIGITS = 2
"""One password in 256 has the same tag, so a tag cannot confirm a guess."""
Known = tuple[str, ...]
"""Secrets that are hidden wherever they stand."""


def without_secrets(text: str, known: Known = (), with_tags: bool = False) -> str:
    parts, end = [], 0
    for start, stop in spans_in(text, known):
        parts += [text[end:start], tagged(text[start:stop]) if with_tags else PLACEHOLDER]
        end = stop
    return "".join(parts) + text[end:]


def tagged(secret: str) -> str:
    return f"<secret:{tag_of(secret)}>"


def tag_of(text: str, digits: int = TAG_DIGITS) -> str:
    return hashlib.sha256(f"citeark {text}".encode(errors="replace")).hexdigest()[:digits]
