"""How a hatch or a gradient looks, wherever it is placed."""

import hashlib
import re
from typing import Any

from pdfminer.pdftypes import PDFStream, dict_value, list_value, resolve1, resolve_all, stream_value

from citeark.documents.plots.drawing import Paint

_COLOUR = re.compile(rb"((?:[\d.]{1,20}\s){3}|(?<![\d.]\s)(?<!\S)[\d.]{1,20}\s)(?i:r?g|scn?)\s")
_LINE_WIDTH = re.compile(rb"(?<!\S)[\d.]{1,20} w\s")
"""Files that share a legend may draw one hatch more or less thickly."""
_GROUND = re.compile(_COLOUR.pattern + rb"\s*0 0 [\d.]+ [\d.]+ re\s+f\s")


def plain_paint(parts: tuple[float, ...]) -> Paint:
    """Of grey, RGB or CMYK."""
    if len(parts) == 4:
        parts = tuple((1 - part) * (1 - parts[3]) for part in parts[:3])
    return Paint(tuple(round(part, 2) for part in (parts * 3 if len(parts) == 1 else parts)))


def pattern_paint(pattern: Any, given: tuple[float, ...] = ()) -> Paint:
    """`given` is the colour of a pattern that has none of its own."""
    if not isinstance(pattern, PDFStream):
        function = resolve1(dict_value(pattern or {}).get("Shading", {})).get("Function")
        return Paint((), pattern=_digest(_end_colours(function)))
    data = pattern.get_data()
    for inner in dict_value(dict_value(pattern.get("Resources", {})).get("XObject", {})).values():
        data = re.sub(rb"/\w+", b"", data) + stream_value(inner).get_data()
    ground = _GROUND.search(data, 0, 300)
    data = data.replace(ground[0], b"", 1) if ground else data
    inks = [plain_paint(given).colour] if given else list(map(_colour, _COLOUR.finditer(data)))
    form = _digest(b" ".join(_LINE_WIDTH.sub(b"", _COLOUR.sub(b"", data)).split()))
    return Paint(_colour(ground) if ground else (), 1, form, tuple(dict.fromkeys(inks)))


def _colour(found: re.Match[bytes]) -> tuple[float, ...]:
    return plain_paint(tuple(map(float, found[1].split()))).colour


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:12]


def _end_colours(function: Any) -> bytes:
    """Of a gradient, whose steps between them depend on its length."""
    function = resolve1(function)
    if isinstance(function, PDFStream):
        return function.get_data()[:3] + function.get_data()[-3:]
    if isinstance(function, dict) and "Functions" not in function:
        return repr(resolve_all([function.get("C0"), function.get("C1")])).encode()
    parts = function["Functions"] if isinstance(function, dict) else function or []
    return b"".join(map(_end_colours, list_value(parts)))
