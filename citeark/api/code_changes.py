"""Holds the code that a run recorded against the files at hand. It reads them, and runs nothing."""

import hashlib
from pathlib import Path

from citeark.model.base import DIGEST_PREFIX
from citeark.model.evidence.evidence import Evidence
from citeark.model.finding.finding import Finding


class CodeChanges:
    def __init__(self, finding: Finding) -> None:
        self._finding = finding
        self._entry = finding.workload_file[0] if finding.workload_file else None
        self._folder = (Path(finding.address).parent / (self._entry or "commands")).parent
        self._digests: dict[str, str | None] = {}

    def since(self, run: Evidence) -> list[str] | None:
        """The files that differ or are gone. None if that cannot be told."""
        if not (self._entry or self._finding.commands) or not (run.files or run.workload_entry):
            return None
        changed = [name for name, digest in run.files.items() if self._digest(name) != digest]
        changed += [
            name for name, one in run.built_files.items() if self._digest(name) not in (None, one)
        ]
        if not self._finding.has_entry(run.workload_entry):
            changed.append(Path(self._entry).name if self._entry else "the finding's `commands`")
        return sorted(set(changed)) if changed or run.files or run.built_files else None

    def _digest(self, name: str) -> str | None:
        if name not in self._digests:
            self._digests[name] = _digest_of(self._folder / name)
        return self._digests[name]


def _digest_of(path: Path) -> str | None:
    """A stranger's evidence may name a pipe or a device, which would never end."""
    try:
        if not path.is_file():
            return None
        digest = hashlib.sha256()
        if path.stat().st_size:  # The files of /proc claim to be empty.
            with path.open("rb") as file:
                digest = hashlib.file_digest(file, "sha256")
    except (OSError, ValueError):
        return None
    return DIGEST_PREFIX + digest.hexdigest()
