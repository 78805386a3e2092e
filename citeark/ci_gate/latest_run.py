"""The gate judges the newest code on each device. This finds the evidence that it replaces."""

from collections.abc import Callable, Sequence

from citeark.model.evidence.evidence import Evidence
from citeark.model.evidence.pooling import differing, setting_of
from citeark.model.params import CellKey, Params, cell_key, is_commit
from citeark.scoring.samples.dataset import Body
from citeark.scoring.verdict.evaluation import Case

Changes = Callable[[Evidence], Sequence[str] | None]
"""What differs between the code that a run recorded and the code at hand. None if unknown."""


def _cell_of(params: Params) -> CellKey:
    """An imported file of several commits has each as a parameter too, for a claim to select."""
    return cell_key({name: value for name, value in params.items() if not is_commit(name)})


def superseded(cases: Sequence[Case], changes: Changes) -> set[Body]:
    """A run of the code at hand replaces one of other code. Else a later run of other code does,
    if it has every cell again. One with no date neither replaces nor is replaced."""
    cells: dict[Body, set[CellKey]] = {
        case.body: {_cell_of(m.params) for m in case.matching.matches if m.subject}
        for case in cases
        if case.body
    }
    if len(cells) < 2:
        return set()
    edits = {body: max(map(changes, body.files), key=bool) for body in cells}
    settings = {body: setting_of(body.facts) for body in cells}

    def replaces(new: Body, old: Body) -> bool:
        if settings[new] != settings[old]:
            return False
        if None not in (edits[new], edits[old]) and bool(edits[new]) != bool(edits[old]):
            return bool(edits[old])
        is_later = bool(new.date and old.date and new.date > old.date)
        is_other_code = any(fact.kind == "code" for fact in differing([new.facts, old.facts]))
        return is_later and is_other_code and cells[old] <= cells[new]

    newest_first = list(reversed(cells))
    return {old for old in cells if any(replaces(new, old) for new in newest_first)}
