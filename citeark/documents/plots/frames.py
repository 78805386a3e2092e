"""Finds what may be the frame of a plot."""

from collections import Counter

from citeark.documents.plots.axes import is_rule
from citeark.documents.plots.drawing import Box, Shape, X, Y

_SMALLEST = 15
"""Of a frame's sides, in points."""
_MOST_FRAMES = 400
SAME = 0.8
"""How far two drawings of one edge may be apart, given the width of its line."""


def frames_in(shapes: list[Shape]) -> list[Box]:
    """Rectangles, clips, two lines that make a corner, and grids of lines of one length."""
    # Excel clips each shape a little beyond its edge, and matplotlib each marker.
    padded = {s.clip for s in shapes if s.clip.is_like(s.box, 2.5 if s.is_rectangle else 6.5)}
    padded -= {clip for clip, count in Counter(s.clip for s in shapes).items() if count > 4}
    boxes = {shape.clip for shape in shapes} - padded
    rules: dict[int, set[Box]] = {X: set(), Y: set()}
    for shape in shapes:
        if shape.is_rectangle:
            along = X if shape.box.length(X) > shape.box.length(Y) else Y
            if not is_rule(shape, along):
                boxes.add(shape.visible)
            elif shape.box.length(along) > _SMALLEST:  # Office may draw a line so.
                rules[along].add(shape.visible.flattened(along))
        elif shape.is_box and not shape.stroke:  # And a frame as its outline.
            boxes.add(shape.visible)
        elif shape.stroke and len(shape.points) <= 5 and not shape.is_curved:
            for side in map(Box.around, zip(shape.points, shape.points[1:], strict=False)):
                for along in (X, Y):
                    if side.length(1 - along) < 0.1 and side.length(along) > _SMALLEST:
                        rules[along].add(side.cut(shape.clip))
    if len(rules[X]) * len(rules[Y]) < _MOST_FRAMES**2:
        boxes |= {
            Box(upright.left, level.bottom, level.right, upright.top)
            for level in rules[X]
            for upright in rules[Y]
            if abs(level.left - upright.left) < SAME and abs(level.bottom - upright.bottom) < SAME
        }
    boxes |= _around_bars(
        rules[Y], [shape.visible for shape in shapes if shape.is_rectangle], boxes
    )
    for along, lines in rules.items():
        # The lines of plots in a row may pass for one grid.
        ends = {(round(box.low(along)), round(box.high(along))) for box in boxes}
        boxes |= {
            grid
            for grid in _grids(lines, along)
            if (round(grid.low(along)), round(grid.high(along))) not in ends
        }
    frames: list[Box] = []
    # The upper part of a broken axis is low.
    large = [
        b for b in boxes if _SMALLEST < b.length(X) < 1e6 and _SMALLEST / 2 < b.length(Y) < 1e6
    ]
    for box in sorted(large, key=lambda box: (-box.area, box))[:_MOST_FRAMES]:
        if not any(box.is_like(frame, 0.1) for frame in frames):
            frames.append(box)
    return frames


def _around_bars(uprights: set[Box], rectangles: list[Box], frames: set[Box]) -> set[Box]:
    """R draws bars beside a vertical axis, with no frame at all."""
    found = set()
    for line in uprights if len(uprights) < 20 else ():
        end = min(
            (o.left for o in uprights if o.left > line.left and o.gap(line, Y) < 0), default=1e9
        )
        bars = [
            b for b in rectangles if -3 < b.bottom - line.bottom < 0.1 and line.left < b.left < end
        ]
        if len(bars) > 1 and not any(
            abs(f.left - line.left) < SAME > abs(f.top - line.top) for f in frames
        ):
            found.add(Box.union([line, *bars]))
    return found


def _grids(lines: set[Box], along: int) -> set[Box]:
    runs: list[list[Box]] = []
    across = 1 - along
    for line in sorted(lines, key=lambda b: (round(b.low(along)), round(b.high(along)), b[across])):
        run = runs[-1] if runs else []
        step = line[across] - run[-1][across] if run else 0
        is_aligned = run and all(abs(line[i] - run[0][i]) < SAME for i in (along, along + 2))
        if is_aligned and step < 0.2:
            continue
        if is_aligned and (len(run) == 1 or abs(step - run[1][across] + run[0][across]) < SAME):
            run.append(line)
        else:
            runs.append([line])
    return {Box.union(run) for run in runs if len(run) > 2}
