"""Predicates for people."""

from collections.abc import Sequence

from citeark.parsing.predicate import Predicate
from citeark.reports.summary.formatting import wrapped


def describe_predicates(found: Sequence[Predicate]) -> str:
    lines = []
    for one in found:
        numbers = f"{one.low:g}" if one.low == one.high else f"{one.low:g} to {one.high:g}"
        facts = {
            "unit": one.unit,
            "metric": one.metric,
            "percentile": one.percentile and f"{one.percentile:g}",
            "direction": one.direction,
            "aggregate": one.aggregate,
            "every": one.every,
            "qualifiers": " ".join(one.qualifiers),
            "baseline": one.baseline,
            "device": one.device,
        }
        parts = [f"{one.kind} {one.form} {numbers}", *["hedged"] * one.hedged]
        parts += ["of peak"] * one.of_peak + [f"{k} {value}" for k, value in facts.items() if value]
        lines += wrapped(f'"{one.text}": {", ".join(parts)}', rest="  ")
    return "\n".join(lines) or "no claim"
