"""Outside a worker, a parameter with a secret or a home folder is known only in redacted form."""

from collections.abc import Mapping, Sequence
from typing import Any

from citeark.redaction.text import environment_secrets, parameter_changes


class Originals:
    def __init__(self, of_findings: Mapping[str, object]) -> None:
        self._values = dict(of_findings)

    def redacted_grid(self, grid: Mapping[str, Sequence[object]]) -> dict[str, list[object]]:
        """The workload's own."""
        items = [(name, one) for name, own in grid.items() for one in own]
        changes = parameter_changes(items, environment_secrets())
        self._values = {new: old for (_, old), new in changes.items()} | self._values
        return {
            name: [
                changes.get((name, one), one) if isinstance(one, str | int) else one for one in own
            ]
            for name, own in grid.items()
        }

    def restored(self, params: dict[str, Any]) -> dict[str, Any]:
        return {k: self._values.get(v, v) if isinstance(v, str) else v for k, v in params.items()}
