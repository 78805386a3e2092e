"""Joins evidence files."""

import logging
from pathlib import Path

from citeark.api.inputs import EvidenceFiles, Name, evidence_from
from citeark.model.evidence.evidence import Evidence
from citeark.model.evidence.merge import merge_evidence
from citeark.store.evidence_file import write_evidence
from citeark.store.files import check_writable

_log = logging.getLogger("citeark")


def merge(evidence: EvidenceFiles, output: Name, *, force: bool = False) -> Evidence:
    """Joins shards or runs of one device into a file that scores as they do together."""
    check_writable(Path(output), force)
    merged = merge_evidence(evidence_from(evidence))
    shards = set(merged.protocol.shards if merged.protocol else ())
    counts = {
        int(n) for shard in shards if (n := shard.partition("/")[2]).isdecimal() and len(n) < 7
    }
    wanted = [f"{at}/{count}" for count in sorted(counts) for at in range(1, count + 1)]
    if lacking := [shard for shard in wanted if shard not in shards]:
        _log.warning("%d of the shards are missing: %s", len(lacking), ", ".join(lacking[:12]))
    return write_evidence(merged, Path(output), force)
