"""Two plots, one right over the other, are one if the upper's axis goes on from the lower's."""

from dataclasses import replace

from citeark.documents.plots.drawing import Box, X, Y
from citeark.documents.plots.panels import Panel


def lower_parts(panels: list[Panel]) -> dict[Panel, Panel]:
    """By the upper part."""
    return {up: low for up in panels for low in panels if _goes_on(low, up)}


def _goes_on(lower: Panel, upper: Panel) -> bool:
    below, above = lower.axes[Y], upper.axes[Y]
    if not (below.scale and above.scale and below.ticks and lower.source == upper.source):
        return False
    return (
        all(abs(lower.frame[i] - upper.frame[i]) < 0.1 for i in (0, 2))
        and -0.1 < upper.frame.bottom - lower.frame.top < 1.5 * below.labels[0].size
        and above.scale.at(upper.frame.bottom) > 0.999 * below.scale.at(lower.frame.top)
        and len({below.title, above.title} - {""}) < 2
    )


def wholes(panels: list[Panel], lower: dict[Panel, Panel]) -> dict[Panel, list[Panel]]:
    """Each plot with its parts, the lowest first."""
    plots = {}
    for panel in (panel for panel in panels if panel not in lower):
        parts = [panel]
        while above := [upper for upper in lower if lower[upper] is parts[-1]]:
            parts.append(above[0])
        frame, taken = Box.union(p.frame for p in parts), [a for p in parts for a in p.taken]
        whole = replace(panel, frame=frame, taken=taken, axes=[*panel.axes], twins=[*panel.twins])
        plots[whole if parts[1:] else panel] = parts
    return plots


def join(parts: list[Panel], whole: Panel) -> None:
    """Where the whole has no title for an axis, that of any part serves."""
    for along in (X, Y):
        headings = (panel.axes[along].heading for panel in (whole, *parts))
        heading = next(filter(None, headings), None)
        for part in parts:
            part.axes[along] = replace(part.axes[along], heading=heading)
    for part in parts:
        part.title, part.categories = whole.title, whole.categories
