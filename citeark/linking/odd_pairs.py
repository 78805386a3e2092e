"""Pairs of cells that have a ratio by chance, since no author would compare them unannounced."""

import math
import re

from citeark.linking.candidates import Candidate
from citeark.linking.cells import Axis
from citeark.linking.names import Names
from citeark.linking.terms import amounts_in

_SIZED = re.compile(r"(.*[^\W\d])[ -]([0-9.]+ ?[KMB])")
_SCALES = re.compile(r"(?i)\b(?:scal|increas|doubl|grow|from [0-9])")


def is_an_odd_pair(link: Candidate, names: Names) -> bool:
    if not link.arm or len(link.arms) != 2:
        return False
    ours, theirs = (side[0].labels[link.arm.index] for side in (link.subjects, link.baselines))
    named = names.named(link.arm, link.statement.sentence)
    if any(one.label == theirs and one.is_whole for one in named):
        return False
    is_a_setting = link.arm.is_of_numbers and any(one.label == ours for one in named)
    return _differ_twice(ours, theirs, link.arm) or (
        is_a_setting and _is_of_a_series(link, theirs, names)
    )


def _differ_twice(ours: str, theirs: str, arm: Axis) -> bool:
    """ "Quill 1B" and "Elm 7B" do, if the table pairs its sizes: "Elm 1B", and "Quill 7B"."""
    sized = {x: found for x in arm.labels if (found := _SIZED.fullmatch(x))}
    sizes = {x: size for x in sized for size, *_ in amounts_in(sized[x][2]) if size > 0}
    if not (ours in sizes and theirs in sizes) or sized[ours][1] == sized[theirs][1]:
        return False

    def nearest(label: str, like: str) -> str:
        family = (x for x in sizes if sized[x][1] == sized[like][1])
        return min(family, key=lambda x: abs(math.log(sizes[x] / sizes[label])))

    return nearest(ours, theirs) != theirs and nearest(theirs, ours) != ours


def _is_of_a_series(link: Candidate, baseline: str, names: Names) -> bool:
    """ "Caching brings 2× on 32 GPUs" is against another series there, and not against 16 GPUs.
    Against one GPU, it may well be."""
    sentence = link.statement.sentence
    if link.statement.words.baseline or _SCALES.search(sentence) or re.match(r"[01]\b", baseline):
        return False
    return any(
        one.is_whole and one.start < link.statement.number[0]
        for axis in link.results.axes
        if axis is not link.arm and axis.labels[1:] and not (axis.of_rows or axis.is_of_metrics)
        for one in names.named(axis, sentence)
    )
