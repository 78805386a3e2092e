"""Scores a bundle: each finding on the evidence that it was bundled with, and on nothing else."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path

from citeark.api.inputs import Findings, Name, narrowed
from citeark.errors import InputError
from citeark.model.base import Reading
from citeark.model.evidence.evidence import Evidence
from citeark.model.finding.finding import Finding
from citeark.model.scored import ScoredFinding
from citeark.model.verdicts import Found
from citeark.scoring.score import Scorer
from citeark.store.bundle import Bundle, is_bundle, opened

Part = tuple[Finding, list[Evidence]]


def bundle_among(findings: Findings, is_alone: bool = True) -> Name | None:
    """The bundle, if just one is named. `is_alone`: no option brings evidence of its own.

    With anything else, an unpacked one is a folder of findings like any other.
    """
    given = findings if isinstance(findings, list | tuple) else [findings]
    found = [one for one in given if isinstance(one, str | os.PathLike) and one and is_bundle(one)]
    if found and is_alone and not given[1:]:
        return found[0]
    for name in (one for one in found if not Path(one).is_dir()):
        raise InputError(
            f"{name}: a bundle is scored alone, on its own evidence; for anything else, unpack it "
            "and name its `findings` folder"
        )
    return None


def parts_of(bundle: Bundle, claims: Sequence[str] = ()) -> list[Part]:
    files = {finding.name: own for finding, own in bundle.parts}
    findings = narrowed([finding for finding, _ in bundle.parts], claims or bundle.manifest.claims)
    return [(finding, files[finding.name]) for finding in findings]


def score_parts(parts: Iterable[Part], reading: Reading | None) -> list[ScoredFinding]:
    scorers: dict[tuple[int, ...], Scorer] = {}
    return [
        (finding, scorers.setdefault(tuple(map(id, files)), Scorer(files)).score(finding, reading))
        for finding, files in parts
    ]


def score_bundle(
    name: Name, reading: Reading | None, claims: Sequence[str] = ()
) -> tuple[list[ScoredFinding], list[tuple[Evidence, Found]]]:
    """With the files that they were scored on."""
    with opened(name) as bundle:
        parts = parts_of(bundle, claims)
    scored = score_parts(parts, reading or bundle.manifest.reading)
    return scored, [(file, "given") for _, files in parts for file in files]
