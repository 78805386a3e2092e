"""Finds out which tool wrote a text, and has that tool's reader read it."""

import json
import re
import unicodedata
from collections.abc import Iterator
from itertools import islice
from typing import Any, Protocol

from citeark.errors import InputError
from citeark.importers.common.appended_runs import joined
from citeark.importers.common.records import Input, Results
from citeark.importers.options import FORMATS
from citeark.importers.table import reader as tables
from citeark.importers.table.rows import table_in
from citeark.importers.table.sniff import Excerpt, find_tables
from citeark.importers.tools import (
    csv_exports,
    flash_attention,
    go,
    google_benchmark,
    hyperfine,
    jmh,
    llama_bench,
    nvbench,
    pyperf,
    pytest_benchmark,
    triton,
)
from citeark.store import limits
from citeark.store.validation_errors import ForeignFile


class _Reader(Protocol):
    def fits(self, document: object) -> bool: ...
    def read(self, document: object, source: Input) -> Results: ...


_JSON: dict[str, _Reader] = {
    "pytest-benchmark": pytest_benchmark,
    "nvbench": nvbench,
    "pyperf": pyperf,
    "google-benchmark": google_benchmark,
    "hyperfine": hyperfine,
    "jmh": jmh,
}
_COLOURS = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")
_STAMPS = re.compile(r"^\[?[0-9]{4}-[0-9]{2}-[0-9]{2}T[0-9:.]{8,20}Z\]? ", re.MULTILINE)
"""What a CI service puts before each line of its log."""
_RAISED = re.compile(r"(?<=[0-9])[⁰¹²³⁴-⁹⁻①-⑳¼-¾]")
"""A footnote's mark or an exponent, which must not become one more digit of its number."""
_OPENING = re.compile(r'^[ \t]*(\{\s{0,200}"|\[\s{0,200}[{\[])', re.MULTILINE)
_TELLING_KEY = re.compile(r'"(?:benchmarks|results|primaryMetric|jmhVersion)"\s*:')
_C_NAN = re.compile(r'(?<=": )-?(?:nan(?:\(ind\))?|inf)(?=\s*[,}])|(?<=": )-NaN')
_RAW_PATH = re.compile(r'(?<="executable": ")[^"\n]{1,4096}(?=",\n)')
"""Before version 1.5, Google Benchmark did not escape the backslashes of a Windows path."""
_CONSOLES = {
    r"Time +CPU +Iterations": "--benchmark_out=FILE",
    r"Mode +(Cnt|Samples) +Score": "-rf json",
    r"Time \(mean ± σ\)": "--export-json FILE",
    r"Name \(time in ": "--benchmark-json FILE",
    r"Mean \+- std dev": "-o FILE",
}
_MOST_ATTEMPTS = 200


def read_results(text: str, source: Input) -> list[Results]:
    """Several only where one log holds those of several tools or set-ups."""
    wanted = source.options.format
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\0", "").lstrip("\ufeff")
    text = _STAMPS.sub("", _COLOURS.sub("", text))
    readers = [reader for name, reader in _JSON.items() if wanted in (None, name)]
    if readers and _TELLING_KEY.search(text):
        documents = list(_documents(text, source))
        found = [
            reader.read(document, source)
            for document in documents
            for reader in islice((one for one in readers if one.fits(document)), 1)
        ]
        if found:
            return joined(found)
    text = unicodedata.normalize("NFKC", _RAISED.sub(r"^\g<0>", text))
    export = next((flag for mark, flag in _CONSOLES.items() if re.search(mark, text)), None)
    if wanted in (None, "go") and not export and go.fits(text):
        return [go.read(text, source)]
    if wanted in (None, "flash-attention") and flash_attention.fits(text):
        return [flash_attention.read(text, source)]
    if not _OPENING.match(text.lstrip()) and (results := _read_table(text, source)):
        return results
    if export:
        message = f"{source.shown}: this is console output; have the tool write JSON, with {export}"
        raise ForeignFile(message, is_near=True)
    if re.fullmatch(r"\s*(\[\n\s*\]\s*)?", text):  # JMH writes such a list if all failed.
        # In a folder, it may be all that a crashed run has left. Only an empty log is usual.
        fault = ForeignFile if source.shown.endswith(".log") else InputError
        raise fault(f"{source.shown}: the file is empty; run the benchmark again, or remove it")
    if wanted:
        raise ForeignFile(f"{source.shown}: these are no results of {wanted}; check --format")
    raise ForeignFile(
        f"{source.shown}: neither evidence nor results in a known format ({', '.join(FORMATS)}); "
        "a table needs a header above its numbers"
    )


def _documents(text: str, source: Input) -> Iterator[object]:
    """Each JSON document that starts a line. One that seems to be results must be whole."""
    text = _RAW_PATH.sub("", _C_NAN.sub("NaN", text))
    decoder, at = json.JSONDecoder(strict=False), 0
    for _ in range(_MOST_ATTEMPTS):
        while found := _OPENING.search(text, at):
            try:
                document, at = decoder.raw_decode(text, found.start(1))
            except RecursionError:
                raise _too_deep(source) from None
            except ValueError as error:
                at = max(getattr(error, "pos", len(text)), found.end())
                if _TELLING_KEY.search(text, found.start(), at):
                    cause = getattr(error, "msg", "a number is too long").lower()
                    cause = "it is cut off" if not text[at:].strip() else cause
                    raise source.fault(
                        f"not valid JSON: {cause}; have the tool write the file again, apart "
                        "from other output",
                        getattr(error, "lineno", None),
                    ) from None
                break
            if _is_too_deep(document):
                raise _too_deep(source)
            yield document
        else:
            return
    source.warn("it has too many lines of broken JSON; the rest of it is not searched")


def _is_too_deep(document: Any) -> bool:
    level, depth = [document], 0
    while level and depth < limits.JSON_DEPTH:
        items = (item for one in level for item in (one.values() if isinstance(one, dict) else one))
        level, depth = [item for item in items if isinstance(item, (dict, list))], depth + 1
    return bool(level)


def _too_deep(source: Input) -> InputError:
    return source.fault(f"nested over the limit of {limits.JSON_DEPTH} levels; flatten it")


def _read_table(text: str, source: Input) -> list[Results] | None:
    wanted = source.options.format
    excerpts: list[Excerpt] = []
    try:
        if not (excerpts := find_tables(text, source)):
            return None
        every = [table_in(excerpt, source) for excerpt in excerpts]
        if len(every) == 1:
            [table] = every
            if exported := csv_exports.read(table, text, source):
                return joined(exported)
            if wanted == "triton" or (wanted is None and triton.fits(table, source)):
                return [triton.read(table, source)]
        if wanted in (None, "csv"):
            every = [llama_bench.plain(one) if llama_bench.fits(one) else one for one in every]
            return [tables.read_all(every, source, triton.settings_in_name(source))]
    except InputError as error:
        # Any folder may hold a table of something else. Results must not be skipped, or older
        # ones would stand for them.
        if any(excerpt.states_units for excerpt in excerpts):
            raise
        raise ForeignFile(str(error), is_near=True) from None
    return None
