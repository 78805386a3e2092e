"""The line of each claim in its finding's file."""

import os
from pathlib import Path

from citeark.model.finding.finding import Finding
from citeark.store.files import read_text
from citeark.store.finding_file import FINDING_SUFFIXES
from citeark.store.yaml_loader import YamlDocument


def claim_lines(finding: Finding) -> dict[str, int]:
    """By the id of a claim or a figure. Empty for a finding of the catalogue, or in memory."""
    path = Path(finding.address)
    is_read = finding.address != finding.name or path.suffix in FINDING_SUFFIXES
    if not (is_read and os.path.isfile(path)):  # noqa: PTH113 (Path.is_file may raise)
        return {}
    text = YamlDocument(read_text(path, finding.address), "", frozenset(), frozenset())
    places = {
        **{one.id: ("claims", at, "says") for at, one in enumerate(finding.claims)},
        **{one.id: ("figures", at) for at, one in enumerate(finding.figures)},
    }
    return {name: int(text.place_of(place).rpartition(":")[2]) for name, place in places.items()}
