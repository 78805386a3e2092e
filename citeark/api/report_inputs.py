"""Gathers what an audit is built from: each finding's verdicts, evidence and rerun options."""

import os
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial, reduce
from pathlib import Path

from citeark.api.bundle import Part, parts_of, score_parts
from citeark.api.inputs import EvidenceFiles, evidence_from
from citeark.api.verify import files_behind, score_on, score_on_default, show_imported_cells
from citeark.documents.check_quotes import find_anchors
from citeark.importers.options import ImportOptions
from citeark.model.base import Reading
from citeark.model.evidence.evidence import Evidence
from citeark.model.finding.finding import Finding
from citeark.model.scored import entries_of
from citeark.redaction.text import environment_secrets, redacted_parameter
from citeark.reports.audit.build import Scored
from citeark.scoring.score import Mapper, Scorer
from citeark.store import locate
from citeark.store.bundle import Bundle
from citeark.store.redacted import without_secrets_of

_FLAGS = {"units": "--unit", "patterns": "--pattern", "params": "--param", "columns": "--column"}
_NOT_OF_VERIFY = ("format", "commit")


@dataclass(frozen=True)
class Request:
    """The arguments of `report` that bear on the verdicts."""

    evidence: EvidenceFiles | None
    reading: Reading | None
    claims: Sequence[str]
    reported: bool
    importing: ImportOptions | None
    each: Mapper = map


def score(findings: list[Finding], request: Request) -> list[Scored]:
    """As `verify` does. With `reported`, the papers' own numbers are added to any evidence."""
    evidence, importing = request.evidence, request.importing
    given = (
        [evidence] if isinstance(evidence, str | os.PathLike | Evidence) else list(evidence or ())
    )
    if evidence is None:
        scored, found = score_on_default(findings, request.reading, request.each, importing)
        used = [[file for file, _ in own] for own in found]
        files = [file for own in used for file in own]
    else:
        files = evidence_from(given, importing)
        scored = score_on(findings, files, request.reading, request.each)
        used = list(map(Scorer(files).files_bearing_on, findings))
    entries = [entries_of(claims) for _, claims in scored]
    show_imported_cells([entry for own in entries for entry in own], files)
    parts = list(zip(findings, map(files_behind, entries, used), strict=True))
    if request.reported:
        parts = _with_reported(parts)
        scored = score_parts(parts, request.reading)
    parts = _without_secrets(parts)
    names = [os.fspath(one) for one in given if not isinstance(one, Evidence)]
    return [
        Scored(finding, claims, behind, names, _flags(importing), _drifts(finding))
        for (finding, claims), (_, behind) in zip(scored, parts, strict=True)
    ]


def _without_secrets(parts: Sequence[Part]) -> list[Part]:
    findings = [finding for finding, _ in parts]
    return [
        (finding, [reduce(without_secrets_of, findings, file) for file in files])
        for finding, files in parts
    ]


def _flags(options: ImportOptions | None) -> list[str]:
    """The options for importing, as `verify` takes them."""
    flags, hidden = [], partial(redacted_parameter, known=environment_secrets())
    for field, given in vars(options or ImportOptions()).items():
        flag = _FLAGS.get(field) or f"--{field.replace('_', '-')}"
        if isinstance(given, Mapping):
            given = [f"{name}={hidden(name, str(value))}" for name, value in given.items()]
        if given is True:
            flags.append(flag)
        elif given and field not in _NOT_OF_VERIFY:
            flags += [f"{flag}={one}" for one in ([given] if isinstance(given, str) else given)]
    return flags


def _with_reported(parts: Sequence[Part]) -> list[Part]:
    """Only a file that names its paper: another could share no more than a parameter's name."""
    own = Scorer([f for f in locate.shipped_evidence() if f.origin == "reported" and f.applies_to])
    return [
        (finding, files)
        if any(file.origin == "reported" for file in files)
        else (finding, files + own.files_bearing_on(finding))
        for finding, files in parts
    ]


def score_bundled(bundle: Bundle, reading: Reading | None, claims: Sequence[str]) -> list[Scored]:
    parts = parts_of(bundle, claims)
    every = Scorer(list({id(file): file for _, files in bundle.parts for file in files}.values()))
    scored = []
    for (finding, files), (_, own) in zip(parts, score_parts(parts, reading), strict=True):
        paths = [file.address for file in files]
        used = files_behind(entries_of(own), Scorer(files).files_bearing_on(finding))
        others = {file.address for file in every.files_bearing_on(finding)} - set(paths)
        if not others or every.score(finding, reading) == own:
            paths = ["evidence"]
        drifts = _drifts(finding.found_at(str(bundle.folder / finding.address)))
        scored.append(Scored(finding, own, used, paths, [], drifts))
    return scored


def _drifts(finding: Finding) -> dict[str, list[str]]:
    """For each claim whose words are no longer in the file that it is tied to."""
    drifts = defaultdict(list)
    for anchor in (one for one in find_anchors(finding) if one.fault):
        name = Path(anchor.file).name
        drifts[anchor.claim].append(
            f"{name} now says “{anchor.wording}”."
            if anchor.wording
            else f"These words were not found in {name}."
        )
    return drifts
