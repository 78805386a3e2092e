"""What a conclusion says beside its label and its values."""

from collections.abc import Iterator, Sequence
from functools import partial

from citeark.model.base import NOT_INDEPENDENT
from citeark.model.conclusions import FALLS_SHORT, HOLDING, Assessment
from citeark.model.listing import counted, cut, listed, some_of
from citeark.model.params import Value, value_key
from citeark.model.verdicts import ClaimVerdict
from citeark.reports.wording import names
from citeark.reports.wording import vocabulary as words
from citeark.reports.wording.claim_results import ClaimResults, assessed_of, baselines_of, size_of
from citeark.reports.wording.formatting import configurations, sentence, unique, with_unit
from citeark.reports.wording.values import as_worded, show_amount, show_band
from citeark.reports.wording.vocabulary import STATISTICS

WRONG_OUTPUTS = "A run gave wrong outputs, or its arms got different inputs."
REVERSES = "the effect reverses"
ENDS = ("the least is ", "the greatest is ")
_MOST_EXCEPTED = 3


def remarks_on(results: ClaimResults) -> Iterator[str]:
    """What the typical value and the range do not show."""
    if not results.deciding:
        return
    result, first, label = results.deciding[0], results.found[0], results.scored.label
    failing = [name for name, reading in result.readings.items() if reading.outcome == "fails"]
    if label == "inconclusive" and first.cells > 1 and first.statistic in failing:
        yield "its typical value is not as claimed"
    for doubt in unique(found.remedy.doubt for found in results.found if found.remedy):
        is_printed = (doubt, results.scored.basis) == ("rounding", "own_numbers")
        text = words.TOO_COARSE if is_printed else words.DOUBTS[doubt]
        yield text.format(f"the accepted range ({show_band(result)})")
    if label in HOLDING and result.predicate.is_bound and results.claim.tolerance:
        yield f"the finding's tolerance widens the limit to {show_band(result)}"
    yield from _by_the_baseline(results)
    reversals = {found.reversed_cells for found in results.found}
    if most := max(reversals):
        share = f"{'up to ' if len(reversals) > 1 else ''}{configurations(most, first.cells)}"
        yield f"{REVERSES} in {share}" if first.cells > 1 else REVERSES
    if result.predicate.form == "range" and label != "overstated":
        yield from _other_ends(results)
    if label == "understated" and list(result.readings) == ["every"]:
        yield "some configuration is outside the claimed limit, though on the good side"
    if label in ("holds_on_average", *FALLS_SHORT) and not is_the_claimed_average(result):
        yield from _where(results, result, first)
    yield from _partial(results)
    if left_out := max(len(other.left_out) for other in results.deciding):
        yield f"the baseline ran out of memory in {counted(left_out, 'more configuration')}"
    if results.claim.about == "algorithm" and all(other.independent for other in results.deciding):
        yield "an independent implementation of the algorithm was run"


def is_the_claimed_average(result: ClaimVerdict) -> bool:
    """Its words ask for no more than an average, so "holds on average" is no reservation."""
    said, found = result.predicate, result.assessment
    is_stated = said.aggregate and not said.every and result.reading_chosen_by == "paper"
    return bool(is_stated and found and found.label == "holds_on_average")


def _other_ends(results: ClaimResults) -> Iterator[str]:
    """Those of a claimed range that are not reached or, where it holds on average, are passed."""
    said, first = results.deciding[0].predicate, results.deciding[0]
    is_averaged = results.scored.label == "holds_on_average"
    unit = "%" if said.kind == "percent_change" else first.unit
    for name, end, beyond in zip(ENDS, (said.low, said.high), ("below", "above"), strict=True):
        is_low = (beyond == "below") != (first.percent == "less")
        result, found = min(
            assessed_of(results.deciding), key=lambda x: x[1].low if is_low else -x[1].high
        )
        every = result.readings.get("every")
        is_passed = is_averaged and every and every.outcome == "fails"
        is_passed = is_passed and any(pair.position == beyond for pair in as_worded(result).pairs)
        if is_passed or end in found.unreached:
            value = show_amount(result, found.low if is_low else found.high)
            yield f"{name}{value}, not {with_unit(f'{end:g}', unit)}"


def _by_the_baseline(results: ClaimResults) -> Iterator[str]:
    """Of a claim with two ends, so that the label is not taken to be the subject's."""
    for result, found in baselines_of(assessed_of(results.deciding))[:1]:
        if found.label in (*FALLS_SHORT, "understated"):
            room = "more" if found.label == "understated" else "less"
            yield f"the baseline is not {show_band(result)}, which leaves {room} to gain"


def _partial(results: ClaimResults) -> Iterator[str]:
    """Measurements with gaps give no label, but may point another way than the rest."""
    bases = ("as_published", results.scored.basis)
    gapped = [(r, f) for r, f in results.assessed if f.label == "not_checked" and f.basis in bases]
    if gapped:
        result, found = max(gapped, key=lambda pair: pair[1].cells)
        device = names.with_article(results.devices[result.device or ""])
        typical = f"{show_amount(result, found.typical)} ({STATISTICS[found.statistic]})"
        cells = configurations(found.cells, size_of(result))
        yield f"on {device} it is left open, with {typical} over {cells}"


def _where(results: ClaimResults, result: ClaimVerdict, first: Assessment) -> Iterator[str]:
    """A simple subgroup in which it holds, or else its weakest configuration."""
    region, is_exception = result.holds_where, results.scored.label == "best_case_only"
    is_shared = all(other.holds_where == region for other in results.deciding)
    parts = region.description.split(" and ") if region else []
    on = f" on {results.place(result)}"
    if region and len(parts) == len(region.where) in (1, 1 + is_exception):
        is_large = region.cells * (3 if is_exception else 2) >= region.of
        if is_large and (is_shared or is_exception):
            conditions = map(
                partial(_condition, results), parts, region.where, region.where.values()
            )
            yield f"as claimed{'' if is_shared else on} for {', '.join(conditions)}"
            return
    if first.weakest and first.low < first.high and first.statistic != "best":
        on = "" if all(found.weakest == first.weakest for found in results.found) else on
        yield f"weakest{on} at {names.params_name(results.finding, first.weakest)}"


def _condition(results: ClaimResults, text: str, name: str, values: list[Value]) -> str:
    """Such as "length ≥ 2048", by the finding's names."""
    cells = [pair.params for result in results.deciding for pair in result.pairs]
    cells += [gap.params for result in results.deciding for gap in result.gaps]
    others = [x for x in dict.fromkeys(cell.get(name) for cell in cells) if x not in values]
    if isinstance(values[0], str) and 0 < len(others) < min(len(values), _MOST_EXCEPTED + 1):
        return f"all but {listed([names.params_name(results.finding, {name: x}) for x in others])}"
    if values[1:] and (values[3:] or not isinstance(values[0], str)):
        called = results.finding.names.get(name)
        return text.replace(name, called if isinstance(called, str) else name, 1)
    return names.params_name(results.finding, {name: values})


def cautions_on(results: ClaimResults) -> Iterator[str]:
    if not results.deciding:
        return
    for note in (note for result in results.deciding for note in result.notes):
        if caution := words.CAUTIONS.get(note.code):
            yield note.message if note.code == "assumed_noise" else sentence(caution)
    measured = (r for r in results.scored.entries if r.origin not in NOT_INDEPENDENT)
    if any(result.has_reason("incorrect_output") for result in measured):
        yield WRONG_OUTPUTS
    if unused := _unused_alternatives(results.scored.entries):
        yield f"No pair has {some_of(unused)}, which a selector lists."


def _unused_alternatives(results: Sequence[ClaimVerdict]) -> list[str]:
    """Such as one that is mistyped. An imported name may be spelt otherwise in each dataset."""
    unused: dict[tuple[int, int], str] = {}
    used = set()
    for result in results:
        wanted = enumerate((*result.subject.values(), *(result.baseline or {}).values()))
        for index, values in ((i, item) for i, item in wanted if isinstance(item, list)):
            seen = {value_key(value) for pair in result.pairs for value in pair.params.values()}
            for place, value in enumerate(values):
                unused[index, place] = cut(value)
                used |= {(index, place)} if value_key(value) in seen else set()
    return [name for key, name in unused.items() if key not in used]
