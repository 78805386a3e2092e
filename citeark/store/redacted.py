"""Findings and evidence without their secrets. Both name a cell alike, so they still meet."""

import copy
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from typing import Any

from citeark.errors import InputError
from citeark.model.base import DIGEST_PREFIX
from citeark.model.evidence.evidence import Evidence
from citeark.model.evidence.measurement import Measurement
from citeark.model.finding.finding import Finding
from citeark.model.params import Params
from citeark.redaction import names
from citeark.redaction.placeholders import PLACEHOLDER, TAG_DIGITS, Known
from citeark.redaction.text import (
    environment_secrets,
    parameter_changes,
    redacted,
    redacted_command,
    redacted_variables,
    secrets_given,
    secrets_of,
)

Changes = Mapping[tuple[str, object], str]

_SELECTORS = ("subject", "baseline", "where", "across", "for", "use")
_ROWS = {"measurements", "controls", "device_states"}


def redacted_finding(finding: Finding) -> Finding:
    """Its cells and commands. Its words and paths lead to other files, so they stay."""
    document = _document_of(finding)
    places = list(_values_in(document))
    items = [(name, holder[key]) for name, holder, key in places]
    changes = parameter_changes(items, environment_secrets() + _filled_in(finding))
    commands = {name: redacted_command(own) for name, own in document.get("commands", {}).items()}
    if not changes and commands == document.get("commands", {}):
        return finding
    for name, holder, key in places:
        holder[key] = changes.get((name, holder[key]), holder[key])
    for name, called in document.get("names", {}).items():
        if isinstance(called, dict):
            document["names"][name] = {changes.get((name, k), k): v for k, v in called.items()}
    new = Finding.model_validate(document | {"commands": commands})
    return finding.redacted_as(new, {new: old for (_, old), new in changes.items()})


def originals_of(findings: Iterable[Finding]) -> dict[str, object]:
    """What a workload is given for each redacted value of a parameter."""
    originals: dict[str, object] = {}
    for finding in findings:
        for new, old in finding.originals.items():
            if originals.setdefault(new, old) != old:
                raise InputError(
                    f"{finding.address}: '{new}' stands for another value in another finding; run "
                    "each into a file of its own"
                )
    return originals


def finding_to_share(finding: Finding) -> dict[str, Any]:
    """As a document, with its words and paths redacted too."""
    document: dict[str, Any] = _texts(
        _document_of(finding), partial(redacted, known=environment_secrets())
    )
    return document


def _document_of(finding: Finding) -> dict[str, Any]:
    return finding.model_dump(mode="json", by_alias=True, exclude_defaults=True)


def _values_in(document: dict[str, Any]) -> Iterator[tuple[str, Any, Any]]:
    """Each value of a parameter: the parameter's name, and where the value is kept."""
    parts = [one for key in ("claims", "figures", "stand_ins") for one in document.get(key, ())]
    selectors = [document.get("grid"), *(one.get(key) for one in parts for key in _SELECTORS)]
    for selector in (one for one in selectors if isinstance(one, dict)):
        for name, own in selector.items():
            if isinstance(own, list):
                yield from ((name, own, at) for at in range(len(own)))
            else:
                yield name, selector, name
    for figure in document.get("figures", ()):
        for cell in (row.get("cell") or () for row in figure["rows"]):
            yield from ((name, cell, at) for at, name in enumerate(figure.get("down", ())))


def _filled_in(finding: Finding) -> Known:
    """The values that a command takes for a secret, as in --token={t}."""
    found = []
    for name, values in finding.grid.items() if finding.commands else ():
        for value in (one for one in values if isinstance(one, str) and len(one) > 3):
            for command in finding.commands.values():
                words = [*command.run, *map("=".join, command.env.items())]
                text = "\0".join(["", *(word.replace(f"{{{name}}}", value) for word in words)])
                found += [value] if value in secrets_of(text) else []
    return tuple(found)


def changes_of(cells: Iterable[Params], known: Known) -> Changes:
    """A secret in a cell's name may also be the whole value of one of its parameters."""
    items = {item for params in cells for item in params.items()}
    changes = parameter_changes(items, known)
    inner = {one for _, text in changes if isinstance(text, str) for one in secrets_of(text)}
    alone = {value for _, value in items if value in inner and not names.is_ordinary(str(value))}
    return parameter_changes(items, known + tuple(map(str, alone))) if alone else changes


def changed(params: Params, changes: Changes) -> Params:
    return {name: changes.get((name, value), value) for name, value in params.items()}


def redacted_evidence(evidence: Evidence, known: Known = ()) -> Evidence:
    """The same object, if it holds no secret. The digest stays that of what was read."""
    known += environment_secrets()
    hidden = partial(redacted, known=known)
    cells = [rows[0].params for rows in evidence.by_cell().values()]
    cells += [row.params for row in evidence.controls]
    changes = changes_of([*cells, *(state.params for state in evidence.device_states)], known)
    messages = {row.message for row in evidence.measurements if row.message}

    def redacted_row(row: Measurement) -> Measurement:
        row = copy.copy(row)
        row.params, row.message = changed(row.params, changes), row.message and hidden(row.message)
        return row

    update: dict[str, Any] = {}
    if changes or any(hidden(one) != one for one in messages):
        update["measurements"] = list(map(redacted_row, evidence.measurements))
        update["controls"] = list(map(redacted_row, evidence.controls))
        update["device_states"] = [
            one.model_copy(update={"params": changed(one.params, changes)})
            for one in evidence.device_states
        ]
    head = evidence.model_dump(mode="json", exclude=_ROWS, exclude_defaults=True)
    new = _texts(head, hidden)
    for name, value in new["environment"].items():
        if isinstance(value, str) and names.is_secret(name, value, "parameter"):
            new["environment"][name] = PLACEHOLDER
    for own in new.get("implementations", {}).values():
        if "environment" in own:
            own["environment"] = redacted_variables(own["environment"])
    if new != head:
        valid = Evidence.model_validate(new | {"measurements": []})
        update |= {key: getattr(valid, key) for key in new}
    return evidence.model_copy(update=update) if update else evidence


def without_secrets_of(evidence: Evidence, finding: Finding) -> Evidence:
    """Stored evidence may repeat a finding's secrets, or have digests that confirm a guess."""
    old = finding.unredacted
    if old is finding:
        return evidence
    given = tuple(one for own in old.plain_commands.values() for one in secrets_given(own))
    evidence = redacted_evidence(evidence, given)
    update: dict[str, Any] = {}
    if evidence.workload_entry == old.workload_entry != finding.workload_entry:
        update["workload_entry"] = finding.workload_entry
        if digest := evidence.workload_digest:
            update["workload_digest"] = digest[: len(DIGEST_PREFIX) + TAG_DIGITS]
    if (then := evidence.findings.get(finding.name)) and then.digest != finding.digest:
        claims = dict(then.claims)
        for was, now in zip(old.all_claims, finding.all_claims, strict=True):
            if claims.get(was.id) == old.as_measured(was):
                claims[was.id] = finding.as_measured(now)
        own = then.model_copy(update={"digest": finding.digest, "claims": claims})
        update["findings"] = evidence.findings | {finding.name: own}
    return evidence.model_copy(update=update) if update else evidence


def _texts(value: Any, hidden: Callable[[str], str]) -> Any:
    if isinstance(value, dict):
        return {key: _texts(own, hidden) for key, own in value.items()}
    if isinstance(value, list):
        return [_texts(own, hidden) for own in value]
    return hidden(value) if isinstance(value, str) else value
