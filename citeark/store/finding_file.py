"""Reads a finding."""

import hashlib
from contextlib import suppress
from pathlib import Path

from pydantic import ValidationError

from citeark.model.base import DIGEST_PREFIX
from citeark.model.finding.finding import Finding
from citeark.store.files import read_text
from citeark.store.foreign import ForeignFile
from citeark.store.numerals import without_numerals
from citeark.store.validation_errors import check_version, explain
from citeark.store.yaml_loader import YamlDocument

FINDING_SUFFIXES = (".yaml", ".yml")

_LARGEST_WORKLOAD = 2**24
_TEXT_KEYS = frozenset(
    {"id", "paper", "at", "says", "predicate", "title", "version", "doi", "device", "commands"}
    | {"values", "file", "part_of", "section", "phrase", "sentence"}
)
_VALUE_KEYS = frozenset({"subject", "baseline", "where", "grid", "for", "use", "across", "cell"})


def read_finding(path: Path, shown: str) -> Finding:
    return parse_finding(read_text(path, shown), path, shown)


def parse_finding(source: str, path: Path, shown: str) -> Finding:
    text = YamlDocument(source, shown, _TEXT_KEYS, _VALUE_KEYS)
    if isinstance(text.value, dict) and "measurements" in text.value:
        raise ForeignFile(f"{shown}: this is evidence, not a finding; give it with --evidence")
    with ForeignFile.unless(text.value, has_one_of=("citeark", "claims", "figures")):
        document, written = without_numerals(check_version(text.value, shown, "finding"))
    try:
        finding = Finding.model_validate(document)
    except ValidationError as error:
        raise explain(error.errors(), document, Finding, text.place_of) from None
    return finding.as_written(written).found_at(shown, _digest_of_workload(path.parent, finding))


def _digest_of_workload(folder: Path, finding: Finding) -> str | None:
    if not finding.workload_file:
        return None
    path = folder / finding.workload_file[0]
    with suppress(OSError, ValueError):
        if path.is_file() and path.stat().st_size < _LARGEST_WORKLOAD:
            return DIGEST_PREFIX + hashlib.sha256(path.read_bytes()).hexdigest()
    return None
