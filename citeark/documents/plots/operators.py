"""Splits a content stream into its operators, several times as fast as pdfminer's parser."""

import codecs
import re
from collections.abc import Iterator
from typing import Any

from pdfminer.psparser import LIT

_INSIDE = rb"[^()\\]++|\\."
_TOKEN = re.compile(
    rb"((?:[-+]?(?:\d++\.?\d*+|\.\d++)\s*+)++)"
    rb"|(\((?:%s|\((?:%s|\((?:%s)*+\))*+\))*+\)?)"
    % (_INSIDE, _INSIDE, _INSIDE)
    + rb"|BI\s*+/.{0,300}?\sID\s.*?(?:\sEI(?!\S)|\Z)|%[^\r\n]*+|<<|<[\s0-9A-Fa-f]*+>|[\[\]]"
    rb"|/?[^\s()<>\[\]{}/%]++",
    re.DOTALL,
)
_NUMBER = re.compile(rb"[-+]?(?:\d+\.?\d*|\.\d+)")
_ESCAPE = re.compile(rb"\\(?:([0-7]{1,3})|\r\n?|\n|(.))", re.DOTALL)
_ESCAPED = {b"n": b"\n", b"r": b"\r", b"t": b"\t", b"b": b"\b", b"f": b"\f"}
_IN_NAME = re.compile(rb"#([0-9A-Fa-f]{2})")


def operators_in(data: bytes) -> Iterator[tuple[bytes, list[Any]]]:
    """Each with its operands. An inline image is "EI", with none. Dictionaries are not kept."""
    operands: list[Any] = []
    outer: list[list[Any]] = []
    for found in _TOKEN.finditer(data):
        token, first = found[0], found[0][:1]
        if found.lastindex == 1:
            operands += map(float, _NUMBER.findall(token))
        elif first == b"(":
            operands.append(_ESCAPE.sub(_unescaped, token[1:-1]))
        elif first == b"/":
            name = _IN_NAME.sub(lambda code: codecs.decode(code[1], "hex"), token[1:])
            operands.append(LIT(name.decode(errors="replace")))
        elif first == b"[":
            outer.append(operands)
            operands = []
        elif first == b"]":
            array, operands = operands, outer.pop() if outer else []
            operands.append(array)
        elif first == b"<":
            digits = b"".join(token[1:-1].split())
            operands.append(codecs.decode(digits + b"0" * (len(digits) % 2), "hex"))
        elif first != b"%" and not outer:
            yield (b"EI", []) if token[:2] == b"BI" else (token, operands)
            operands = []


def _unescaped(escape: re.Match[bytes]) -> bytes:
    if escape[1]:
        return bytes([int(escape[1], 8) % 256])
    return _ESCAPED.get(escape[2], escape[2] or b"")
