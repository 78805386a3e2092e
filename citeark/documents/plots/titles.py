"""Gives each plot and each of its axes the title that stands next to it."""

import math
import re
from collections.abc import Mapping
from dataclasses import replace
from itertools import chain

from citeark.documents.plots.drawing import Box, Label, X, Y
from citeark.documents.plots.labels import in_phrases, joined
from citeark.documents.plots.panels import Panel
from citeark.documents.plots.ticks import number_in

_SUBCAPTION = re.compile(r"\(?[a-z]\)")
_UNIT = re.compile(r"[(\[][^()]{2,20}[)\]]")
"""It may stand above its axis."""
_BAR_NUMBER = re.compile(r"[-+\d.,]+ ?[%×x]?")
_LONGEST = 110
"""A longer text is a paragraph."""


def add_titles(panels: list[Panel], labels: list[Label]) -> list[Label]:
    """`labels` are those that no axis or legend took. Returns those that are still left."""
    blocks = joined(in_phrases(labels))
    outside = [a for a in blocks if not any(p.frame.holds(a.box.centre) for p in panels)]
    subcaptions = [label for label in outside if _SUBCAPTION.match(label.text)]
    sources = {panel.source for panel in panels}
    free = [a for a in outside if a.source in sources and len(a.text) < _LONGEST]
    # A tall bar's number may stand above the frame, but a title is no smaller than the ticks.
    smallest = min((label.size for panel in panels for label in panel.taken), default=0)
    free = [a for a in free if not (number_in(a.text) and a.size < 0.95 * smallest)]
    extents = {p: Box.union([p.frame, *(label.box for label in p.taken)]) for p in panels}
    bare = {panel: box.top for panel, box in extents.items()}
    headings = _headings(free, extents)

    def take(panel: Panel, among: list[Label], along: int, far_side: bool = False) -> Label | None:
        if not far_side:
            among = [label for label in among if label not in headings]
        is_first = extents[panel].top == bare[panel]
        extent = panel.frame if far_side and along == X and is_first else extents[panel]
        label = _next_to(extent, panel.frame, among, along, far_side)
        if not label:
            return None
        extents[panel] = Box.union((extents[panel], label.box))
        for rest in (free, subcaptions):
            rest[:] = [other for other in rest if other is not label]
        return label

    for panel in (panel for panel in panels if panel.twins[Y].ticks):
        panel.twins[Y] = replace(panel.twins[Y], heading=take(panel, free, Y, far_side=True))
    titles = [
        {p: take(p, [a for a in free if a not in subcaptions], along) for p in panels}
        for along in (X, Y)
    ]
    below = {panel: take(panel, subcaptions, X) for panel in panels}
    for panel in panels:
        units = [label for label in free if _UNIT.fullmatch(label.text)]
        titles[Y][panel] = titles[Y][panel] or take(panel, units, X, far_side=True)
    above = {panel: take(panel, free, X, far_side=True) for panel in panels}
    if len(panels) == 1 or not all(above.values()):  # Then a number is that of a bar.
        above = {
            p: a if a and not _BAR_NUMBER.fullmatch(a.text) else None for p, a in above.items()
        }
    above = _spread(above, Y)
    last = [p for p in panels if not any(_is_left_of(p.frame, other.frame) for other in panels)]
    # Beside ticks on the right stands their title.
    last = [p for p in last if not any(a.box.left > p.frame.right for a in p.taken)]
    beside = _spread({p: take(p, free, Y, far_side=True) if p in last else None for p in panels}, X)
    whole = Box.union(extents.values())
    for along in (X, Y):
        common = _next_to(whole, whole, [a for a in free if a not in subcaptions], along)
        for panel, title in _spread(titles[along], 1 - along).items():
            panel.axes[along] = replace(panel.axes[along], heading=title or common)
    groups = _over_groups(free, extents)
    inside = {p: [a for a in blocks if p.frame.holds(a.box.centre)] for p in panels}
    for panel, title in _inner_titles(inside).items():
        above[panel] = above[panel] or title
    used = {axis.heading for panel in panels for axis in panel.axes}
    for panel in panels:
        parts = groups.get(panel), above[panel], beside[panel], below[panel]
        panel.title = ", ".join(label.text for label in parts if label)
        used.update(parts)
    return [a for a in (*free, *chain(*inside.values())) if a not in used]


def _inner_titles(inside: Mapping[Panel, list[Label]]) -> dict[Panel, Label]:
    """A subcaption within its frame, or else a phrase at the top of each of several plots."""
    phrases = {
        panel: [a for a in labels if not a.angle and re.search(r"[^\W\d]{2}", a.text)]
        for panel, labels in inside.items()
    }
    lettered = {p: [a for a in found if _SUBCAPTION.match(a.text)] for p, found in phrases.items()}
    if any(lettered.values()):
        return {panel: found[0] for panel, found in lettered.items() if found}
    tops = {
        panel: [a for a in found if panel.frame.top - a.box.top < 1.5 * a.size]
        for panel, found in phrases.items()
    }
    if all(len(found) == 1 for found in tops.values()):
        titles = {panel: found[0] for panel, found in tops.items()}
        return titles if len({label.text for label in titles.values()}) > 1 else {}
    return {}


def _is_left_of(one: Box, other: Box) -> bool:
    return one.right <= other.left + 1 and one.gap(other, Y) < 0


def _over_groups(labels: list[Label], extents: Mapping[Panel, Box]) -> dict[Panel, Label]:
    """The titles above the top row, if each is centred over two or more of its plots."""
    top = max(box.top for box in extents.values())
    row = [panel for panel, box in extents.items() if box.top > top - 10]
    line = [a for a in labels if not a.angle and 0 < a.box.bottom - top < 3 * a.size]
    if len(line) < 2:
        return {}
    nearest = {p: min(line, key=lambda a: abs(a.box.middle(X) - p.frame.middle(X))) for p in row}
    for label in line:
        frames = [panel.frame for panel in row if nearest[panel] is label]
        if len(frames) < 2:
            return {}
        group = Box.union(frames)
        if abs(group.middle(X) - label.box.middle(X)) > 0.1 * group.length(X):
            return {}
    return nearest


def _spread(titles: Mapping[Panel, Label | None], along: int) -> dict[Panel, Label | None]:
    """The only title in a row or column of one drawing's plots is for all of them."""
    spread = {}
    for panel, title in titles.items():
        line = {
            other_title
            for other, other_title in titles.items()
            if other_title
            and other.source == panel.source
            and all(abs(other.frame[i] - panel.frame[i]) < 1 for i in (1 - along, 3 - along))
        }
        spread[panel] = title or (line.pop() if len(line) == 1 else None)
    return spread


def _headings(labels: list[Label], extents: Mapping[Panel, Box]) -> set[Label]:
    """A label between two rows is the lower plot's if it stands as the top row's titles do, or
    nearer to that plot than to what the upper one prints.
    """
    above = {p: a for p in extents if (a := _next_to(p.frame, p.frame, labels, X, far_side=True))}
    rises = {panel: label.box.bottom - panel.frame.top for panel, label in above.items()}
    drops = {
        panel: min(
            (
                box.bottom - label.box.top
                for other, box in extents.items()
                if box.spans(X, label.box.middle(X)) and other.frame.bottom > label.box.top
            ),
            default=math.inf,
        )
        for panel, label in above.items()
    }
    usual = [rises[panel] for panel in above if drops[panel] == math.inf]
    return {
        label
        for panel, label in above.items()
        if rises[panel] < min(drops[panel], 1.1 * label.size)
        or any(abs(rises[panel] - rise) < 0.15 * label.size for rise in usual)
    }


def _next_to(
    extent: Box, frame: Box, labels: list[Label], along: int, far_side: bool = False
) -> Label | None:
    across = 1 - along

    def gap(label: Label) -> float:
        if far_side:
            return label.box.low(across) - extent.high(across)
        return extent.low(across) - label.box.high(across)

    def is_aligned(label: Label) -> bool:
        if along == X and far_side and abs(label.box.left - frame.left) < label.size:
            beside = [
                a for a in labels if frame.spans(X, a.box.left) and abs(gap(a) - gap(label)) < 1
            ]
            return all(other is label for other in beside)
        return abs(label.box.middle(along) - frame.middle(along)) < 0.2 * frame.length(along)

    near = [
        label
        for label in labels
        if abs(label.angle) == 90 * along
        and -0.4 * label.size < gap(label) < 3.2 * label.size
        and is_aligned(label)
    ]
    return min(near, key=gap, default=None)
