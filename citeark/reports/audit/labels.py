"""The audit's own words for answers, reasons, readings and predicates."""

from collections.abc import Sequence

from citeark.model.finding.claim import Claim
from citeark.model.finding.finding import Finding
from citeark.model.listing import counted, listed
from citeark.model.params import (
    Value,
    show_params,
    show_value,
)
from citeark.model.verdicts import ClaimVerdict
from citeark.reports.audit.model import Tally
from citeark.reports.summary.counts import STANDINGS, Standing
from citeark.reports.summary.values import show_band
from citeark.reports.terminal.figures import MARKS as _MARKS

ANSWERS: dict[Standing, str] = {
    "supported": "supported",
    "worse_than_claimed": "refuted, worse",
    "better_than_claimed": "refuted, better",
    "in_conflict": "in conflict",
    "unresolved": "unresolved",
}
MARKS = {standing: _MARKS.get(answer, "≠") for answer, standing in STANDINGS.items()}
OUTCOMES = {"holds": "✓", "fails": "✗", "open": "?"}
READINGS = {
    "geomean": "geometric mean",
    "mean": "mean",
    "median": "median",
    "min": "least effect",
    "max": "greatest effect",
    "some": "some cell",
    "every": "every cell",
    "ends": "both ends",
}
BASES = {
    "between_processes": "95% intervals between processes",
    "within_process": "95% intervals within one process or run",
    "assumed": "assumed intervals",
    "rounding": "intervals from rounding",
    "exact": "exact values",
}

_MOST_VALUES = 16
_WHERE = {
    "min": "in the cell with the least effect",
    "max": "in the cell with the greatest effect",
    "some": "in some cell",
    "every": "in every cell",
    "ends": "from its low end to its high end",
}


def for_scale(reading: str, entry: ClaimVerdict) -> str:
    """Only a comparison has an effect."""
    return reading if entry.baseline is not None else reading.replace("effect", "value")


def quantity_of(entry: ClaimVerdict) -> str:
    return entry.scale + f" ({entry.unit})" * (entry.unit not in ("", "×"))


def summary_of(claims: Tally, cells: Tally) -> str:
    def sentence(tally: Tally, noun: str) -> str:
        better = tally.better_than_claimed
        parts = [
            f"{tally.supported} supported",
            f"{tally.refuted} refuted" + f" ({better} better than claimed)" * bool(better),
            *[f"{tally.in_conflict} in conflict"] * bool(tally.in_conflict),
            f"{tally.unresolved} unresolved",
        ]
        return f"{counted(tally.total, noun)}: {listed(parts)}."

    kinds = ((claims, "claim"), (cells, "figure cell"))
    return " ".join(sentence(tally, noun) for tally, noun in kinds if tally.total)


def meaning_of(finding: Finding, claim: Claim, entry: ClaimVerdict) -> str:
    """Of the claim as the finding states it, whatever stood in for its sides."""
    low, high = entry.band
    band = "within " * (None not in entry.band and low != high) + show_band(entry)
    sentences = [f"Taken to mean: {entry.scale} is {band}{for_scale(_readings(entry), entry)}."]
    if claim.todo:
        return f"{sentences[0]} What it is said of is yet to be decided."
    sides = {"Subject": claim.subject, "Baseline": claim.baseline}
    sentences += [f"{role}: {show_params(side)}." for role, side in sides.items() if side]
    axes = [f"{name} = {_values(values)}" for name, values in finding.axes_of(claim).items()]
    return " ".join(sentences + [f"Cells: {'; '.join(axes)}."] * bool(axes))


def _values(values: Sequence[Value]) -> str:
    """A long axis is left to the table of cells."""
    texts = list(map(show_value, values))
    if len(texts) > _MOST_VALUES:
        return f"{', '.join(texts[:3])}, …, {texts[-1]} ({len(texts)} values)"
    return listed(texts)


def _readings(entry: ClaimVerdict) -> str:
    names = listed([_WHERE.get(one) or f"as the {READINGS[one]}" for one in entry.readings])
    if entry.reading_chosen_by:
        return f", {names} (the {entry.reading_chosen_by}'s choice)"
    if len(entry.readings) == 1:
        return f", {names}"
    several = len(entry.pairs) + len(entry.missing) > 1
    return ", in every fair reading, since the words name no statistic" * several
