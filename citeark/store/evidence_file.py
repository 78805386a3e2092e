"""Reads and writes evidence as strict JSON."""

import json
from decimal import Decimal
from pathlib import Path
from typing import Any

import jiter
from pydantic import ValidationError
from pydantic_core import ErrorDetails

from citeark.errors import InputError
from citeark.model.evidence.evidence import Evidence
from citeark.model.evidence.measurement import validate_rows
from citeark.store import limits
from citeark.store.digests import digest_for, is_edited
from citeark.store.files import read_utf8, write_atomically
from citeark.store.foreign import ForeignFile
from citeark.store.redacted import redacted_evidence
from citeark.store.validation_errors import check_version, explain

EVIDENCE_SUFFIXES = (".json",)

_ROWS_AT_ONCE = 2000
_MOST_ERRORS = 100_000


def _decode(data: bytes, shown: str) -> Any:
    """NaN passes here, so that validation can say in which measurement it is."""
    if not data or data.isspace():
        raise InputError(f"{shown}: the file is empty; `citeark schema` shows what it should hold")
    try:
        return jiter.from_json(data, catch_duplicate_keys=True)
    except ValueError as error:
        fault, _, place = str(error).partition(" at line ")
        place = place and f":{place.replace(' column ', ':')}"
        fix = "evidence is one strict JSON object, with no comments or trailing commas"
        if fault.startswith("recursion"):
            fault, fix = f"nested over the limit of {limits.JSON_DEPTH} levels", "flatten it"
        if fault.startswith("Detected duplicate"):
            fault, fix = fault.removeprefix("Detected "), "remove one"
        raise InputError(f"{shown}{place}: not valid JSON: {fault}; {fix}") from None


def read_evidence(path: Path, shown: str) -> Evidence:
    return parse_evidence(read_utf8(path, shown), shown)


def parse_evidence(data: bytes, shown: str) -> Evidence:
    return redacted_evidence(parse_unredacted(data, shown))


def parse_unredacted(data: bytes, shown: str) -> Evidence:
    document = _decode(data, shown)
    if isinstance(document, dict) and "claims" in document and "measurements" not in document:
        raise ForeignFile(
            f"{shown}: this holds claims or verdicts, not evidence; name another file"
        )
    with ForeignFile.unless(document, has_one_of=("citeark", "measurements")):
        document = check_version(document, shown, "evidence")
    edited = is_edited(document)
    reported = document.get("origin") == "reported"
    written = json.loads(data, parse_float=Decimal) if reported else None
    evidence = _validated(document, shown)
    if edited:
        raise InputError(
            f"{shown}: digest: the content has changed since it was written; restore the file, "
            "or remove `digest` to use it as edited"
        )
    if written:
        for row, raw in zip(evidence.measurements, written["measurements"], strict=True):
            if row.rounding is None and row.samples:
                last_digit = max(int(Decimal(one).as_tuple().exponent) for one in raw["samples"])
                row.rounding = 10.0 ** min(last_digit, 100) / 2
    return evidence.found_at(shown)


def _validated(document: dict[str, Any], shown: str) -> Evidence:
    """Rows replace their raw form a few at a time, so that a large file is not held twice."""
    errors: list[ErrorDetails] = []
    rows = document.get("measurements")
    for start in range(0, len(rows) if isinstance(rows, list) else 0, _ROWS_AT_ONCE):
        assert isinstance(rows, list)
        part = slice(start, start + _ROWS_AT_ONCE)
        try:
            rows[part] = validate_rows(rows[part])
        except ValidationError as error:
            for one in error.errors():
                one["loc"] = ("measurements", start + int(one["loc"][0]), *one["loc"][1:])
                errors.append(one)
            if len(errors) > _MOST_ERRORS:
                break
    try:
        evidence = Evidence.model_validate(document | {"measurements": []} if errors else document)
    except ValidationError as error:
        errors = error.errors() + errors
    if errors:
        raise explain(errors, document, Evidence, lambda _: shown)
    return evidence


def _whole_as_int(value: Any) -> Any:
    """Many JSON tools write 2.0 back as 2, which must not look like an edit."""
    if isinstance(value, dict):
        return {key: _whole_as_int(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_whole_as_int(item) for item in value]
    whole = isinstance(value, float) and value.is_integer() and abs(value) < 2**53
    return int(value) if whole else value


def to_document(evidence: Evidence) -> dict[str, Any]:
    evidence = redacted_evidence(evidence)
    dumped = evidence.model_dump(mode="json", exclude_defaults=True)
    for row, written in zip(evidence.measurements, dumped["measurements"], strict=True):
        if row.summary:  # Scripts rely on `samples` for the figure of every row that is ok.
            written["samples"] = [row.summary.centre]
    document: dict[str, Any] = _whole_as_int(dumped)
    return document | {"digest": digest_for(document)}


def write_evidence(evidence: Evidence, path: Path, overwrite: bool = False) -> Evidence:
    """One row to a line, so that the file reads and diffs well. Returns it with its digest."""

    def compact(value: Any) -> str:
        return json.dumps(value, ensure_ascii=False, allow_nan=False)

    def member(value: Any) -> str:
        if isinstance(value, list) and value:
            return "[\n  " + ",\n  ".join(map(compact, value)) + "\n ]"
        return json.dumps(value, ensure_ascii=False, indent=1).replace("\n", "\n ")

    evidence = redacted_evidence(evidence)
    document = to_document(evidence)
    members = ",\n".join(f" {compact(key)}: {member(value)}" for key, value in document.items())
    write_atomically(path, f"{{\n{members}\n}}\n", overwrite)
    return evidence.model_copy(update={"digest": document["digest"]}).found_at(str(path))
