"""Counts what a content stream draws, before the slow work of running it."""

import re
import zlib
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field

from pdfminer.pdftypes import LITERALS_FLATE_DECODE, PDFStream

from citeark.store import limits

_SEGMENT = re.compile(rb"[\s)\]>](?:[mlcvy]|re|Do|T[jJ])(?=\s)")
_BYTES_OF_SEGMENT = 60
"""More than most segments take, so that other content counts against the limits as well."""
_MOST_BYTES = limits.FIGURE_SEGMENTS * _BYTES_OF_SEGMENT


@dataclass
class Budget:
    """One for each document."""

    left: int = limits.DOCUMENT_SEGMENTS
    tries: int = limits.OUTLINED_GLYPHS
    """How many more shapes may be tried as glyphs."""
    placed: set[Hashable] = field(default_factory=set)
    """The large drawings so far, with their places. One that comes again is a logo."""

    def spend(self, count: int) -> str | None:
        """Says which limit that many segments pass, if any."""
        if count > limits.FIGURE_SEGMENTS:
            return f"it has over {limits.FIGURE_SEGMENTS:,} segments, which is the limit"
        if count > self.left:
            return (
                f"the document's figures have over {limits.DOCUMENT_SEGMENTS:,} segments, "
                "which is the limit"
            )
        self.left -= count
        return None


def segments_in(streams: Sequence[PDFStream]) -> int:
    count = 1
    for stream in streams:
        if count > limits.FIGURE_SEGMENTS or _is_too_long(stream):
            return limits.FIGURE_SEGMENTS + 1
        data = stream.get_data()
        steps = len(_SEGMENT.findall(data, 0, _MOST_BYTES)) + 3 * data.count(b" Do")
        count += max(len(data) // _BYTES_OF_SEGMENT, steps)
    return count


def _is_too_long(stream: PDFStream) -> bool:
    """Without unpacking all of it."""
    filters = [name for name, _ in stream.get_filters()]
    if (
        not stream.rawdata
        or stream.decipher
        or not filters
        or filters[0] not in LITERALS_FLATE_DECODE
    ):
        return False
    try:
        return len(zlib.decompressobj().decompress(stream.rawdata, _MOST_BYTES)) == _MOST_BYTES
    except zlib.error:
        return False  # pdfminer gets over some damage.
