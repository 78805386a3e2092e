"""Places a plot's cells in panels.

Places are percentages, so that a plot fits any width while its text keeps its size.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from citeark.model.finding.figure import OOM
from citeark.model.params import Params, show_params, value_key
from citeark.model.verdicts import Interval
from citeark.reports.audit.plots.axis import Axis, short_labels
from citeark.reports.summary.counts import Standing
from citeark.reports.summary.formatting import number, span

_LABEL_ROOM = 32


class Point(NamedTuple):
    series: str
    value: float
    interval: Interval
    set_aside: bool


@dataclass
class Spot:
    """A cell, with all that is drawn for it."""

    params: Params
    values: list[Point] = field(default_factory=list)
    printed: str | None = None
    note: str = ""
    verdict: Standing = "unresolved"
    failure: str = ""
    name: str = ""


class Series(NamedTuple):
    mark: str
    caveat: str


class Dot(NamedTuple):
    mark: str
    along: float
    at: float
    low: float
    high: float
    set_aside: bool
    title: str


class Slot(NamedTuple):
    along: float
    label: str
    bar: tuple[float, float] | None
    text: str
    verdict: Standing


class Panel(NamedTuple):
    title: str
    note: str
    slots: list[Slot]
    dots: dict[str, list[Dot]]
    """By series."""


class Plot(NamedTuple):
    """With `across`, panels stand side by side and values go up. Without, each cell is a row."""

    quantity: str
    across: str | None
    series: dict[str, Series]
    ticks: list[tuple[float, str]]
    band: tuple[float, float] | None
    panels: list[Panel]
    band_text: str = ""
    has_verdicts: bool = False
    title: str = ""
    note: str = ""


def grouped(cells: Sequence[Spot], names: Sequence[str]) -> dict[str, list[Spot]]:
    groups: dict[str, list[Spot]] = defaultdict(list)
    for cell in cells:
        groups[show_params({n: cell.params[n] for n in names if n in cell.params})].append(cell)
    return groups


def laid_out(
    cells: Sequence[Spot],
    quantity: str,
    across: str | None,
    marks: dict[str, Series],
    band: Interval | None,
    names: Sequence[str],
) -> Plot:
    """`names` tell the panels apart."""
    values = [one for cell in cells for one in cell.values]
    printed = [float(cell.printed) for cell in cells if cell.printed not in (None, OOM)]
    shown = [*printed, *(one.value for one in values), *(e for e in band or () if e is not None)]
    # A very wide interval runs off the plot, so that it does not squash the values.
    ends = [
        e for v in values for e in v.interval if e is not None and abs(e - v.value) < abs(v.value)
    ]
    axis = Axis([*shown, *ends], from_zero=band is None)
    groups = grouped(cells, names)
    sizes = sorted({_size(cell, across) for cell in cells})
    labels = dict(zip(sizes, short_labels(sizes, _LABEL_ROOM), strict=True))
    untitled = "no parameters given" * (len(groups) > 1)
    panels = [
        _panel(name or untitled, own, across, labels, axis, marks) for name, own in groups.items()
    ]
    quantity += ", on a log scale" * axis.is_log
    return Plot(quantity, across, marks, axis.ticks, band and axis.stretch(band), panels)


def _size(cell: Spot, across: str | None) -> float:
    return float(value_key(cell.params[across])[1]) if across else 0


def _panel(
    title: str,
    cells: Sequence[Spot],
    across: str | None,
    labels: dict[float, str],
    axis: Axis,
    marks: dict[str, Series],
) -> Panel:
    by_size = {_size(cell, across): cell for cell in cells}
    width, series = 100 / len(labels), list(marks)
    apart = width * min(0.16 if across else 0.3, 0.8 / max(len(series), 1))
    slots, dots = [], defaultdict(list)
    for at, (size, label) in enumerate(labels.items()):
        cell, along = by_size.get(size, Spot({})), (at + 0.5) * width
        bar = None
        if cell.printed is not None and cell.printed != OOM:
            bar = axis.stretch((0, float(cell.printed)))
        slots.append(Slot(round(along, 1), label, bar, cell.printed or cell.failure, cell.verdict))
        for one in cell.values:
            shift = (series.index(one.series) - (len(series) - 1) / 2) * apart
            text = f"{cell.name}{number(one.value)} [{span(one.interval)}]"
            text += ", set aside" * one.set_aside
            place = round(along + shift, 1), axis.place(one.value), *axis.stretch(one.interval)
            dots[one.series].append(Dot(marks[one.series].mark, *place, one.set_aside, text))
    note = ", ".join(dict.fromkeys(cell.note for cell in cells if cell.note))
    return Panel(title, note, slots, dots)
