"""Scores findings on the evidence that is given, or else on what can be found."""

import gc
import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from typing import Unpack

from citeark.api.bundle import bundle_among, score_bundle
from citeark.api.code_changes import CodeChanges
from citeark.api.import_flags import ImportFlags, import_options
from citeark.api.inputs import (
    EvidenceFiles,
    Findings,
    Name,
    evidence_from,
    findings_from,
    local_evidence,
    narrowed,
)
from citeark.errors import InputError, suggest
from citeark.importers.options import ImportOptions
from citeark.model.base import READINGS, Reading
from citeark.model.devices import device_key
from citeark.model.evidence.evidence import Evidence
from citeark.model.evidence.pooling import of_newest_source
from citeark.model.finding.finding import Finding
from citeark.model.listing import cut_params
from citeark.model.scored import ScoredFinding, entries_of
from citeark.model.verdicts import ClaimVerdict, EvidenceUsed, Found, Verdicts
from citeark.reports.summary.conclusions import conclusions_of
from citeark.scoring.score import Mapper, Scorer, across_devices, is_for
from citeark.scoring.verdict.reasons_missing_data import OF_A_DRAFT
from citeark.store import locate

_log = logging.getLogger("citeark")


def verify(
    findings: Findings,
    evidence: EvidenceFiles | None = None,
    *,
    reading: Reading | None = None,
    claim: str | Sequence[str] = (),
    importing: ImportOptions | None = None,
    **flags: Unpack[ImportFlags],
) -> Verdicts:
    """Scores each claim. It never runs anything that a finding names.

    Without `evidence`, a finding is scored on ./evidence if that has its cells, and else on the
    runs that ship with citeark. Other tools' results are read as `importing` says.
    """
    check_reading(reading)
    importing = import_options(importing, flags)
    claims = [claim] if isinstance(claim, str) else claim
    with without_collection():
        if bundle := bundle_among(findings, is_alone=evidence is None):
            return verify_bundle(bundle, reading, claims)
        loaded = narrowed(findings_from(findings), claims)
        if evidence is None:
            return verify_on_default(loaded, reading, importing=importing)
        files = evidence_from(evidence, importing)
        return verify_on(loaded, [(file, "given") for file in files], reading)


def verify_bundle(name: Name, reading: Reading | None, claims: Sequence[str] = ()) -> Verdicts:
    return verdicts_of(*score_bundle(name, reading, claims))


def check_reading(reading: str | None) -> Reading | None:
    if reading is not None and reading not in READINGS:
        raise InputError(f"--reading: '{reading}' is no reading; {suggest(reading, READINGS)}")
    return next((known for known in READINGS if known == reading), None)


def verify_on(
    findings: Sequence[Finding],
    files: Sequence[tuple[Evidence, Found]],
    reading: Reading | None,
    each: Mapper = map,
) -> Verdicts:
    return verdicts_of(score_on(findings, [file for file, _ in files], reading, each), files)


def score_on(
    findings: Sequence[Finding], files: Sequence[Evidence], reading: Reading | None, each: Mapper
) -> list[ScoredFinding]:
    warn_if_unused(findings, files)
    scorer = Scorer(files)
    return [(finding, scorer.score(finding, reading, each)) for finding in findings]


def warn_if_unused(findings: Sequence[Finding], files: Sequence[Evidence]) -> None:
    if files and not any(is_for(finding, file) for finding in findings for file in files):
        _log.warning("the evidence is not used: it is of another workload, or for other findings")


@contextmanager
def without_collection() -> Iterator[None]:
    """Rows form no cycles, and scanning a million of them again and again doubles the time."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


def verify_on_default(
    findings: Sequence[Finding],
    reading: Reading | None,
    each: Mapper = map,
    importing: ImportOptions | None = None,
) -> Verdicts:
    scored, used = score_on_default(findings, reading, each, importing)
    return verdicts_of(scored, [file for files in used for file in files])


def score_on_default(
    findings: Sequence[Finding],
    reading: Reading | None,
    each: Mapper,
    importing: ImportOptions | None,
) -> tuple[list[ScoredFinding], list[list[tuple[Evidence, Found]]]]:
    """With the files that each finding was scored on."""
    in_checkout = locate.LOCAL_EVIDENCE.resolve() == locate.shipped("evidence")
    local = Scorer([] if in_checkout else _of_newest_source(local_evidence(importing)))
    shipped = cache(lambda: Scorer(locate.shipped_evidence()))
    scored: list[ScoredFinding] = []
    used: list[list[tuple[Evidence, Found]]] = []
    for finding in findings:
        found: Found = "local"
        scorer, files = local, local.files_bearing_on(finding)
        # A claim with no selector would take any cell for its own, of whatever workload.
        if not files and (finding.workload or all(claim.subject for claim in finding.all_claims)):
            scorer, found = shipped(), "local" if in_checkout else "shipped"
            files = scorer.files_bearing_on(finding)
        _warn_if_changed(finding, files)
        own = scorer.score(finding, reading, each)
        scored.append((finding, own))
        used.append([(file, found) for file in files_behind(entries_of(own), files)])
    return scored, used


def files_behind(entries: Sequence[ClaimVerdict], files: Sequence[Evidence]) -> list[Evidence]:
    scored = {(device_key(entry.device), entry.origin) for entry in entries if entry.device}
    return [file for file in files if (device_key(file.environment.device), file.origin) in scored]


def _of_newest_source(files: list[Evidence]) -> list[Evidence]:
    """After an edit and a new run, the earlier runs are of code that no longer exists."""
    newest = of_newest_source(files)
    kept = set(map(id, newest))
    for file in (file for file in files if id(file) not in kept):
        _log.warning("%s is not used: a newer run has another workload source", file.address)
    return newest


def _warn_if_changed(finding: Finding, files: Sequence[Evidence]) -> None:
    changes = CodeChanges(finding)
    for file in files:
        if edited := changes.since(file):
            _log.warning("%s is of earlier code: %s has changed", file.address, edited[0])


def show_imported_cells(entries: list[ClaimVerdict], files: list[Evidence]) -> None:
    """Nobody chose the parameters of an imported file, so a selector may well miss them."""
    imported = [file for file in files if file.origin == "imported" and file.measurements]
    paired = {(entry.finding, entry.id) for entry in entries if entry.pairs}
    unpaired = (r for e in entries if (e.finding, e.id) not in paired for r in e.reasons)
    codes = {reason.code for reason in unpaired if reason.message != OF_A_DRAFT}
    if imported and codes & {"no_evidence", "implementation_unavailable"}:
        _log.warning(
            "a claim finds no cells. %s has cells such as (%s): select by those parameters, or "
            "read others from the names with --pattern",
            imported[0].address,
            cut_params(imported[0].measurements[0].params),
        )


def evidence_used(files: Sequence[tuple[Evidence, Found]]) -> list[EvidenceUsed]:
    used = {
        (file.address, file.run or "", file.environment.device): EvidenceUsed(
            path=file.address,
            found=found,
            device=file.environment.device,
            origin=file.origin,
            run=file.run,
            reduced=file.reduced,
        )
        for file, found in files
    }
    return [used[key] for key in sorted(used)]


def verdicts_of(
    scored: Sequence[ScoredFinding], files: Sequence[tuple[Evidence, Found]]
) -> Verdicts:
    entries = entries_of(claim for _, own in scored for claim in own)
    show_imported_cells(entries, [file for file, _ in files])
    return Verdicts(
        conclusions=conclusions_of(scored),
        claims=entries,
        across_devices=across_devices(entries),
        evidence=evidence_used(files),
    )
