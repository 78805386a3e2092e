"""The cell of a number in a list, such as "74.8 on Trivia and 44.1 on Algebra".

The list's other numbers are those of their cells, so whatever the sentence says before the list
is true of that row. Only the number's own label is left to find.
"""

import math
import re
from collections.abc import Iterable, Sequence

from citeark.linking.candidates import Candidate
from citeark.linking.names import Names
from citeark.linking.terms import without_citations

_FARTHEST = 1.25
_ITEM = r"# (?:\w+ )?(?:on|in|for) (?:the )?@(?: benchmark| dataset| task)?"
_LIST = re.compile(rf"{_ITEM}(?:, |,? and )(?:an? )?{_ITEM}(?:[,.;]| and |$)")


def listed_cell(
    candidates: Iterable[Candidate], beside: Sequence[Candidate], names: Names
) -> Candidate | None:
    """Of a number that is no cell's. `beside` are the firm links of its paragraph."""
    single = [one for one in candidates if _is_one_cell(one)]
    if not single or any(one.is_exact for one in single):
        return None
    sentence = single[0].statement.sentence
    mates = [x for x in beside if x.statement.sentence == sentence and _is_one_cell(x)]
    found = {
        one.cells: one
        for mate in mates
        for one in single
        if mate.is_exact and _are_listed(one, mate, names) and _is_written_alike(one)
    }
    return next(iter(found.values())) if len(found) == 1 else None


def _is_one_cell(one: Candidate) -> bool:
    words = one.statement.words
    is_plain = words.form == "point" and not (words.hedged or words.needs_baseline)
    is_printed = one.measure.operation == "printed" and one.subjects[0].source.printed
    return bool(is_plain and is_printed and len(one.cells) == 1)


def _is_written_alike(one: Candidate) -> bool:
    """It has its cell's digits and about its size, and its table prints it nowhere."""
    words, cell = one.statement.words, one.subjects[0]
    return (
        math.isclose(words.steps[0], 2 * cell.source.rounding)
        and 1 / _FARTHEST < cell.number / words.low < _FARTHEST
        and not any(math.isclose(other.number, words.low) for other in one.results.cells)
    )


def _are_listed(one: Candidate, mate: Candidate, names: Names) -> bool:
    """Their cells are in one row or column, and each number is followed by its cell's label."""
    ours, theirs = one.subjects[0].labels, mate.subjects[0].labels
    axes = one.results.axes if one.results is mate.results else ()
    if len({axis.of_rows for axis in axes if ours[axis.index] != theirs[axis.index]}) != 1:
        return False
    sentence, spans = one.statement.sentence, []
    for link, own, other in ((one, ours, theirs), (mate, theirs, ours)):
        named = (
            (naming.start, naming.end)
            for axis in axes
            for naming in names.named(axis, sentence)
            if not naming.goes_on and naming.label == own[axis.index] != other[axis.index]
        )
        label = min((span for span in named if span[0] > link.statement.number[0]), default=None)
        if not label:
            return False
        spans += [(*link.statement.number, "#"), (*label, "@")]
    text = without_citations(sentence)
    for start, end, sign in sorted(spans, reverse=True):
        text = f"{text[:start]}{sign}{text[end:]}"
    return bool(_LIST.match(re.sub(r" +(?=[ ,.;])", "", text[min(spans)[0] :])))
