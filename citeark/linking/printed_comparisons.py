"""The cells that print a comparison, as a speedup does, and what that is over."""

import math
from functools import lru_cache

from citeark.linking.candidates import Pool
from citeark.linking.cells import Axis, Results
from citeark.linking.cues import Cues
from citeark.linking.roles import Firmness
from citeark.linking.terms import stems


def against_unshown(cues: Cues, whole: Pool) -> Pool:
    """A printed speedup is over what its caption or its labels name."""
    said, results = cues.words.baseline or "", cues.results
    named = [roles for roles in cues.roles if roles.baseline]
    scale = _scale_labels(results)
    whole = whole.narrowed(
        [x for x in whole.pairs if x[0].number and scale.isdisjoint(enumerate(x[0].labels))]
    )
    if any(_is_scaled_otherwise(cues, axis, whole) for axis in results.axes):
        return whole.narrowed([])
    if any(roles.own for roles in named):
        return whole.cued("printed: its baseline is a label", guess=True)
    if not said or named:
        return whole
    if set(stems(said)) <= set(stems(results.source.caption)):
        return whole.cued("printed: its caption names the baseline", name=1)
    return whole.cued("printed: nothing names the baseline", guess=True)


@lru_cache(maxsize=256)
def _scale_labels(results: Results) -> set[tuple[int, str]]:
    """With their axes, the labels whose cells are all 1: what the others are relative to."""
    labelled = [(label, cell) for cell in results.cells for label in enumerate(cell.labels)]
    others = {label for label, cell in labelled if not math.isclose(cell.number, 1, rel_tol=0.005)}
    return {label for label, _ in labelled} - others


def _is_scaled_otherwise(cues: Cues, axis: Axis, whole: Pool) -> bool:
    """The named baseline has cells of its own, and they are neither 1× nor 0%."""
    named = cues.roles[axis.index].baseline
    if not named or named.firmness < Firmness.SENTENCE:
        return False
    cells = (cell for cell, _ in whole.pairs if cell.labels[axis.index] in named.labels)
    scaled = [x for x in cells if x.quantity == "ratio" or cues.results.is_relative(x)]
    is_one = any(math.isclose(cell.number, 1, rel_tol=0.01) for cell in scaled)
    # In "2× over Elm and 3× over Oak", the labels may say what each speedup is over.
    return bool(scaled) and not is_one and bool(cues.roles[axis.index].own)
