"""Two plots, one right over the other, are one if the upper's axis goes on from the lower's."""

from dataclasses import replace

from citeark.documents.plots.drawing import Y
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


def join(upper: Panel, lower: Panel) -> None:
    upper.categories = lower.categories
    title = ", ".join(dict.fromkeys(filter(None, (upper.title, lower.title))))
    heading = lower.axes[Y].heading or upper.axes[Y].heading
    for panel in (upper, lower):
        panel.title, panel.axes[Y] = title, replace(panel.axes[Y], heading=heading)
