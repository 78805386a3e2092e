"""The gate judges the newest code on each device. This finds the evidence that it replaces."""

from collections.abc import Callable, Sequence

from citeark.model.evidence.evidence import Evidence
from citeark.model.evidence.pooling import differing, setting_of
from citeark.model.params import CellKey, Params, cell_key, is_commit
from citeark.scoring.samples.dataset import Dataset
from citeark.scoring.verdict.evaluation import Evaluation

Changes = Callable[[Evidence], Sequence[str] | None]
"""What differs between the code that a run recorded and the code at hand. None if unknown."""


def _cell_of(params: Params) -> CellKey:
    """An imported file of several commits has each as a parameter too, for a claim to select."""
    return cell_key({name: value for name, value in params.items() if not is_commit(name)})


def superseded(evaluations: Sequence[Evaluation], changes: Changes) -> set[Dataset]:
    """A run of the code at hand replaces one of other code. Else a later run of other code does,
    if it has every cell again. One with no date neither replaces nor is replaced."""
    cells: dict[Dataset, set[CellKey]] = {
        evaluation.dataset: {_cell_of(m.params) for m in evaluation.matching.matches if m.subject}
        for evaluation in evaluations
        if evaluation.dataset
    }
    if len(cells) < 2:
        return set()
    edits = {dataset: max(map(changes, dataset.files), key=bool) for dataset in cells}
    settings = {dataset: setting_of(dataset.facts) for dataset in cells}

    def replaces(new: Dataset, old: Dataset) -> bool:
        if settings[new] != settings[old]:
            return False
        if None not in (edits[new], edits[old]) and bool(edits[new]) != bool(edits[old]):
            return bool(edits[old])
        is_later = bool(new.date and old.date and new.date > old.date)
        is_other_code = any(fact.kind == "code" for fact in differing([new.facts, old.facts]))
        return is_later and is_other_code and cells[old] <= cells[new]

    newest_first = list(reversed(cells))
    return {old for old in cells if any(replaces(new, old) for new in newest_first)}
