"""What `citeark parse` shows: each predicate in a line."""

from collections.abc import Sequence
from itertools import compress

from citeark.parsing.predicate import Level, Predicate
from citeark.reports.wording.formatting import wrapped


def describe_predicates(found: Sequence[Predicate]) -> str:
    lines = []
    for claim in found:
        before = claim.before
        facts = {
            "unit": claim.unit,
            "before": before and f"{_numbers(before)} {before.unit or ''}".strip(),
            "metric": claim.metric,
            "percentile": claim.percentile and f"{claim.percentile:g}",
            "direction": claim.direction,
            "aggregate": claim.aggregate and claim.aggregate + " of each case" * claim.of_samples,
            "every": claim.every,
            "qualifiers": " ".join(claim.qualifiers),
            "baseline": claim.baseline,
            "device": claim.device,
        }
        parts = [f"{claim.kind} {_numbers(claim.level)}"]
        parts += compress(["hedged", "of peak"], [claim.hedged, claim.of_peak])
        parts += [f"{name} {value}" for name, value in facts.items() if value]
        lines += wrapped(f'"{claim.text}": {", ".join(parts)}', rest="  ")
    return "\n".join(lines) or "no claim"


def _numbers(level: Level) -> str:
    return f"{level.form} {level.low:g}" + (
        f" to {level.high:g}" if level.high != level.low else ""
    )
