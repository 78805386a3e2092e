"""Measures bars: upright or level, grouped or stacked."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import chain, pairwise

from citeark.documents.plots.axes import Axis
from citeark.documents.plots.drawing import Box, Label, Shape, UnreadableError, X, Y
from citeark.documents.plots.marks import Patch, patch_of
from citeark.documents.plots.panels import Panel
from citeark.documents.plots.printed import with_printed
from citeark.documents.plots.scales import Scale, Tick
from citeark.documents.plots.series import Reading, Series
from citeark.documents.plots.ticks import number_in

_TOUCH = 0.25
"""How far apart two edges may be that are meant to be the same."""


@dataclass(eq=False)
class Bar:
    shape: Shape
    patch: Patch
    start: float
    end: float
    is_stacked: bool = False


@dataclass
class Bars:
    along: int
    """The dimension of their values."""
    bars: list[Bar]

    @property
    def is_stacked(self) -> bool:
        return any(bar.is_stacked for bar in self.bars)


def bars_in(panel: Panel, rectangles: list[Shape], hatches: list[Shape]) -> Bars | None:
    """None if no rectangle stands on the base of an axis."""
    options = []
    for along in (Y, X):
        if scale := panel.axes[along].scale:
            base = _base(rectangles, along, panel.frame, scale)
            if base is not None:
                options.append(Bars(along, _standing(rectangles, hatches, along, base)))
    options.sort(key=lambda option: -len(option.bars))
    if len(options) == 2 and len(options[0].bars) == len(options[1].bars):
        raise UnreadableError("its bars could be upright or level")
    return options[0] if options else None


def _base(rectangles: list[Shape], along: int, frame: Box, scale: Scale) -> float | None:
    """Bars start at 0, at 1 for a ratio, or at the frame."""
    edges = [e for s in rectangles for e in (s.visible.low(along), s.visible.high(along))]
    bases = [
        edge
        for edge in edges
        if edge < frame.low(along) + 0.6
        or any(abs(scale.at(edge) - base) <= scale.uncertainty(edge) for base in (0, 1))
    ]
    lows = Counter(round(shape.visible.low(along), 1) for shape in rectangles)
    if scale.is_log and lows and lows.most_common(1)[0][1] == len(rectangles) > 2:
        bases.append(rectangles[0].visible.low(along))
    distinct = sorted({round(base, 2) for base in bases})
    return max(distinct, key=lambda b: sum(abs(e - b) < _TOUCH for e in edges), default=None)


def _standing(rectangles: list[Shape], hatches: list[Shape], along: int, base: float) -> list[Bar]:
    bars: list[Bar] = []
    for shape in sorted(rectangles, key=lambda shape: shape.visible.low(along)):
        low, high = shape.visible.low(along), shape.visible.high(along)
        patch = patch_of(shape, hatches)
        under = [b for b in bars if _share_a_place(b.shape, shape, along)]
        if under and abs(under[-1].end - low) < _TOUCH and under[-1].end > under[-1].start:
            under[-1].is_stacked = True
            bars.append(Bar(shape, patch, low, shape.box.high(along), is_stacked=True))
        elif abs(low - base) < min(_TOUCH, abs(high - base)):
            bars.append(Bar(shape, patch, base, shape.box.high(along)))
        elif abs(high - base) < _TOUCH:
            bars.append(Bar(shape, patch, base, shape.box.low(along)))
    return bars


def _share_a_place(one: Shape, other: Shape, along: int) -> bool:
    return all(abs(one.box[i] - other.box[i]) < _TOUCH for i in (1 - along, 3 - along))


def measure_bars(found: Bars, panel: Panel, scale: Scale, labels: list[Label]) -> list[Series]:
    along, across = found.along, 1 - found.along
    bars = sorted(found.bars, key=lambda bar: bar.shape.box.middle(across))
    for one, other in pairwise(bars):
        overlap = -one.shape.box.gap(other.shape.box, across)
        is_stack = one.is_stacked and other.is_stacked and abs(one.start - other.start) > 0
        if overlap > 0.6 * one.shape.box.length(across) and not is_stack:
            raise UnreadableError("its bars cover each other, and may or may not be stacked")
    base = min(bar.start for bar in bars)
    if found.is_stacked and (scale.is_log or abs(scale.at(base)) > 2 * scale.uncertainty(base)):
        raise UnreadableError("its stacked bars do not show their lowest parts from 0")
    by_patch: dict[Patch, list[Bar]] = defaultdict(list)
    for bar in bars:
        by_patch[bar.patch].append(bar)
    categories = _categories(list(by_patch.values()), panel.axes[across], across)
    readings = {bar: _reading(bar, categories[bar], base, scale) for bar in bars}
    places = {bar: (bar.shape.visible, readings[bar]) for bar in bars}
    printed = dict(zip(bars, with_printed(list(places.values()), labels, along), strict=True))
    series = []
    for patch, members in by_patch.items():
        own = [printed[bar] for bar in members]
        for index, bar in enumerate(members):
            if not own[index].printed and (scale.is_of_labels or _is_cut(bar, found, panel)):
                own[index] = _past_the_axis(bar, own[index], labels, along, panel.frame, scale)
        is_whole = all(reading.number is not None for reading in own)
        doubt = None if is_whole else "a bar reaches the end of its axis"
        middles = [bar.shape.box.middle(across) for bar in members]
        feet = [(at, base) if along == Y else (base, at) for at in middles]
        series.append(Series(patch, None, None, own, feet, members[0].shape.order, doubt=doubt))
    return series


def _is_cut(bar: Bar, found: Bars, panel: Panel) -> bool:
    """Some programs end a bar at the frame, whatever its value. Shares do end at 100%."""
    frame, along = panel.frame, found.along
    is_at_end = abs(bar.end - frame.high(along)) < _TOUCH
    last = [tick for tick in panel.axes[along].ticks if abs(tick.position - bar.end) < _TOUCH]
    is_share = bool(last) and last[0].name in ("100%", "100", "1", "1.0", "1.00")
    is_whole = is_at_end and is_share and (bar.is_stacked or last[0].name == "100%")
    return not frame.spans(along, bar.end, -0.1) and not is_whole


def _past_the_axis(
    bar: Bar, reading: Reading, labels: list[Label], along: int, frame: Box, scale: Scale
) -> Reading:
    """Its number is the one that is printed at its end, if the axis stops short of that."""
    box = bar.shape.visible
    near = [
        (label, number)
        for label in labels
        if box.spans(1 - along, label.box.middle(1 - along))
        and label.box.spans(along, frame.high(along), 1.5 * label.size)
        and (number := number_in(label.text))
    ]
    # Where the bar's whole length is drawn under the frame, the label has failed to agree with it.
    is_cropped = abs(bar.end - frame.high(along)) < 2 and not (bar.is_stacked or scale.is_of_labels)
    if len(near) == 1 and is_cropped and scale.factor == 1:
        label, number = near[0]
        if number.suffix in ("", scale.unit) and number.value > scale.at(frame.high(along)):
            return Reading(reading.category, number.value, number.rounding, label)
    return Reading(reading.category, None)


def _reading(bar: Bar, category: str, base: float, scale: Scale) -> Reading:
    number, uncertainty = scale.at(bar.end), scale.uncertainty(bar.end)
    if bar.is_stacked and bar.start > base:
        number -= scale.at(bar.start)
        uncertainty += scale.uncertainty(bar.start)
    return Reading(category, number, uncertainty)


def _by_gaps(series: list[list[Bar]], ticks: tuple[Tick, ...], across: int) -> dict[Bar, str]:
    """Where bars stand close in one group at each tick, and no series is twice in a group."""
    groups: list[list[Bar]] = []
    for bar in sorted(chain(*series), key=lambda bar: bar.shape.box.middle(across)):
        box = bar.shape.box
        if not groups or box.gap(groups[-1][-1].shape.box, across) > 0.3 * box.length(across):
            groups.append([])
        groups[-1].append(bar)
    if len(groups) != len(ticks) or any(
        len({bar.patch for bar in group}) < len(group)
        or not Box.union(bar.shape.box for bar in group).spans(across, tick.position, 1)
        for group, tick in zip(groups, ticks, strict=True)
    ):
        return {}
    return {bar: tick.name for group, tick in zip(groups, ticks, strict=True) for bar in group}


def _categories(series: list[list[Bar]], axis: Axis, across: int) -> dict[Bar, str]:
    """Each series keeps one distance from the ticks, and has one bar at most for each."""
    ticks = axis.ticks
    if not ticks or (len(ticks) == 1 and all(len(bars) == 1 for bars in series)):
        if any(len(bars) > 1 for bars in series):
            raise UnreadableError("its bars have no labels")
        return {bars[0]: ticks[0].name if ticks else "" for bars in series}
    if grouped := _by_gaps(series, ticks, across):
        return grouped
    step = min((b.position - a.position for a, b in pairwise(ticks)), default=1e9)
    categories: dict[Bar, str] = {}
    for bars in series:
        middles = [bar.shape.box.middle(across) for bar in bars]
        nearest = [min(ticks, key=lambda tick: abs(tick.position - at)) for at in middles]
        is_whole = len(bars) == len(ticks)
        chosen = list(ticks) if is_whole else nearest
        offsets = [at - tick.position for at, tick in zip(middles, chosen, strict=True)]
        is_steady = max(offsets) - min(offsets) < 0.3 * step
        is_near = max(map(abs, offsets)) < (0.9 if is_whole else 0.45) * step
        if len(set(chosen)) < len(chosen) or not is_steady or not is_near:
            raise UnreadableError("its bars do not stand one to a label")
        categories |= {bar: tick.name for bar, tick in zip(bars, chosen, strict=True)}
    for tick in ticks:
        group = [bar.shape.box for bar, name in categories.items() if name == tick.name]
        if len(group) == len(series) and not Box.union(group).spans(across, tick.position, 1):
            raise UnreadableError("its bars do not stand one to a label")
    in_order = sorted(categories, key=lambda bar: bar.shape.box.middle(across))
    changes = sum(categories[a] != categories[b] for a, b in pairwise(in_order))
    if changes != len(set(categories.values())) - 1:
        raise UnreadableError("its bars do not stand one to a label")
    return categories
