"""Labels that a sentence names for its number, and that a link's cells do not have."""

import re
from collections.abc import Collection

from citeark.linking.candidates import Candidate
from citeark.linking.cells import Axis, Cell
from citeark.linking.names import Names
from citeark.linking.references import Tie
from citeark.linking.roles import Firmness, roles_of
from citeark.linking.statements import Statement
from citeark.linking.terms import stems

OF_A_MEAN = re.compile(r"(?i)\b(?:averag\w+|avg|mean|geomean|overall|across|in total)\b")
_COUNTED = re.compile(r"(?<![\w.-])([0-9]+)-([a-z]{3,})")


def names_another(
    statement: Statement, link: Candidate, names: Names, cells: Collection[Cell] = ()
) -> bool:
    """The statement names a row or a column for its number, and the link's cells, or those given,
    are in another."""
    if statement.is_of_baseline:  # In "A cuts it from 61 ms", that is not A's number.
        return False
    axes = link.results.axes
    found = list(zip(axes, roles_of(statement, axes, names), strict=True))
    # A row that its own clause names is not overruled by the name of a group of rows elsewhere.
    has_row = any(
        axis.of_rows
        and roles.named
        and roles.named.firmness != Firmness.SENTENCE
        and link.subjects[0].labels[axis.index] in filter(_is_a_name, roles.named.labels)
        for axis, roles in found
    )
    for axis, roles in found:
        least = Firmness.SENTENCE if axis.of_rows and not has_row else Firmness.CLAUSE
        inner = [link.subjects[0].labels[x.index] for x in axes[axis.index + 1 :] if x.of_rows]
        if link.subjects[0].labels[axis.index] in axis.metrics and link.is_of_the_metric:
            continue
        if inner and (has_row or not any(inner)):
            continue
        if not roles.named or roles.named.firmness < least or axis.is_of_metrics:
            continue
        said = {x for x in roles.named.labels if roles.is_a_setting or _is_a_name(x)} - axis.metrics
        labels = {cell.labels[axis.index] for cell in cells or link.cells}
        # The names that an average is taken over may be given with it.
        may_be_of_all = len(said) > 1 or OF_A_MEAN.search(statement.sentence)
        summaries = axis.summaries if may_be_of_all else ()
        anywhere = {one.label for one in names.named(axis, statement.sentence)}
        is_within = any(set(stems(x)) < set(stems(label)) for x in said for label in labels)
        if said and not is_within and not labels & {"", *anywhere, *roles.own, *summaries}:
            return True
    return False


def is_of_another_case(statement: Statement, link: Candidate, names: Names) -> bool:
    """The words leave no doubt of that, in a summary either."""
    axes = (axis for axis in link.results.axes if not axis.is_of_metrics)
    return any(
        _is_of_another_row(statement, link, axis, names) or _counts_otherwise(statement, link, axis)
        for axis in axes
    )


def _is_of_another_row(statement: Statement, link: Candidate, axis: Axis, names: Names) -> bool:
    """The number of "a 26 GB Elm model" is not Oak's."""
    named = (one for one in names.named(axis, statement.sentence) if one.is_whole)
    following = (one.label for one in named if one.start == statement.number[1] + 1)
    said = set(filter(_is_a_name, following)) - axis.metrics
    labels = {cell.labels[axis.index] for cell in link.cells}
    return bool(said and axis.of_rows and not link.arm) and labels.isdisjoint({"", *said})


def _counts_otherwise(statement: Statement, link: Candidate, axis: Axis) -> bool:
    """It says "2-way", as another label does, and the link's has "1-way"."""
    sentence, others = statement.sentence, [one.number for one in statement.alike]
    start = max((end for _, end in others if end <= statement.number[0]), default=0)
    end = min((start for start, _ in others if start >= statement.number[1]), default=None)
    said = _counts(sentence[start:end]) & _counts(*axis.labels)
    ours = _counts(*(cell.labels[axis.index] for cell in link.subjects))
    agreed = ours & _counts(sentence)
    nouns = [{noun for _, noun in counts} for counts in (said, ours, agreed)]
    return bool((nouns[0] & nouns[1]) - nouns[2])


def _counts(*texts: str) -> set[tuple[str, str]]:
    return set(_COUNTED.findall(" ".join(texts).lower()))


def goes_against_the_words(link: Candidate) -> bool:
    """It lacks the baseline that they name, and their subject or their case too. No fit of its
    number makes up for that."""
    cues = (cue for cue in link.pool.cues if "not the one named" in cue or "own, unsaid" in cue)
    against = {cue.partition(":")[0] for cue in cues}
    return "baseline" in against and len(against) > 1 and link.tie < Tie.PARAGRAPH


def _is_a_name(label: str) -> bool:
    return label[:1].isalpha()
