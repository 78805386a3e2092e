"""Where a claim's words plainly name other code than its selectors do."""

from collections.abc import Iterator

from citeark.model.finding.claim import Claim
from citeark.model.finding.finding import Finding
from citeark.model.params import IMPLEMENTATION, show_params, show_value
from citeark.parsing.conditions.code_names import (
    VERSION,
    Binding,
    is_none_of,
    is_one_of,
    terms_of_name,
)
from citeark.parsing.conditions.sentence import baseline_names, compares_with_all
from citeark.parsing.lexicon.stems import vocabulary_of
from citeark.scoring.samples.dataset import Dataset


def misnamed_arms(finding: Finding, claim: Claim, dataset: Dataset) -> Iterator[str]:
    if claim.baseline is None:
        return
    said = claim.worded_subject
    subject, baseline = claim.arm_values
    # "Sorting is 2x faster" names the task.
    is_a_task = said.endswith("ing") and claim.parsed.direction in ("faster", "better", "lower")
    if said and not is_a_task and is_one_of(said, baseline) and not is_one_of(said, subject):
        yield f"The words are about '{said}', which is the claim's `baseline`."
    chosen = show_params(dict(baseline))
    assumed = " ".join((*claim.assumes, *finding.assumes)).lower()
    named = [n for n in baseline_names(claim.says, claim.parsed) if n.lower() not in assumed]
    is_assumed = bool(claim.parsed.baseline) and not named
    with_all = compares_with_all(claim.says, claim.parsed) and not is_assumed
    if not (named or with_all):
        return
    others = _other_code(dataset, subject, baseline)
    if with_all and others:
        listed = ", ".join(sorted(value for _, value in others))
        yield f"The words compare with all others, but `baseline` leaves out {listed}."
        return
    for name in named:
        ours, theirs = (
            terms_of_name(name) & _vocabulary(finding, dataset, arm) for arm in (subject, baseline)
        )
        if theirs and not theirs < ours and not VERSION.fullmatch(name):
            continue
        is_another = is_one_of(name, subject + others) and not is_one_of(name, baseline)
        if is_another or is_none_of(name, baseline, claim.says):
            yield f"The words compare with '{name}', but `baseline` selects {chosen}."


def _other_code(dataset: Dataset, subject: list[Binding], baseline: list[Binding]) -> list[Binding]:
    """What the evidence has in the baseline's place, beside the two arms."""
    names = {name for name, _ in baseline}
    known = {
        (name, show_value(cell.params[name]))
        for cell in dataset.select({})
        for name in names & cell.params.keys()
    }
    return list(known - {*subject, *baseline})


def _vocabulary(finding: Finding, dataset: Dataset, items: list[Binding]) -> frozenset[str]:
    """Of the values, of what `names` calls them, and of the code that they ran."""
    texts = []
    for name, value in items:
        texts += [value, finding.name_for(name, value)]
        ran = (file.implementations.get(value) for file in dataset.files if name == IMPLEMENTATION)
        texts += [item.identity for item in ran if item]
    return vocabulary_of(" ".join(texts))
