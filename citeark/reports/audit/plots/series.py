"""What the plots show: a claim's pairs against its band, a figure's bars against the evidence."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from citeark.model.finding.figure import OOM
from citeark.model.params import is_number, show_params, value_key, varying
from citeark.model.verdicts import Gap, Pair
from citeark.reports.audit.cells import aligned
from citeark.reports.audit.labels import quantity_of
from citeark.reports.audit.model import Body, ClaimAudit, FigureAudit, Result
from citeark.reports.audit.plots.layout import Plot, Point, Series, Spot, grouped, laid_out
from citeark.reports.audit.tables import stand_ins_in
from citeark.reports.summary.values import show_band
from citeark.reports.terminal.grid import GAPS

_FILLED, _HOLLOW = 6, 3
"""How many shapes the page has for measurements, and for what is reported or modelled."""
_LEAST_ACROSS = 3
_MOST_PANELS = 48
_RANK = "cell, in order of value"


def series_of(results: Sequence[Result], bodies: Sequence[Body]) -> dict[str, Series]:
    """A device keeps its shape all through a paper. What was not measured is hollow."""
    measured = [body.name for body in bodies if body.is_independent]
    by_label: dict[str, list[Result]] = defaultdict(list)
    for result in (one for one in results if one.shown.pairs):
        by_label[result.label].append(result)
    hollow = [label for label in by_label if label not in measured]
    series = {}
    for label, own in by_label.items():
        caveats = ["another device"] * all(r.shown.has_reason("device_mismatch") for r in own)
        caveats += [own[0].stand_in] * all(result.stand_in for result in own)
        if label in hollow:
            mark = f"h{hollow.index(label) % _HOLLOW}"
        else:
            mark = f"m{measured.index(label) % _FILLED}"
        series[label] = Series(mark, ", ".join(caveats))
    return series


def claim_plots(claim: ClaimAudit, bodies: Sequence[Body]) -> list[Plot]:
    """Of the evidence that gives a label. One, unless that was scored on different scales."""
    marks = series_of(claim.results, bodies)
    scales: dict[object, list[Result]] = defaultdict(list)
    for result in (one for one in claim.results if one.shown.assessment):
        scales[result.shown.scale, result.shown.unit, result.shown.band].append(result)
    plots = []
    for results in scales.values():
        entry = results[0].shown
        cells = [
            Spot(params, list(_values(own)), failure=_failure(own))
            for params, own in aligned(results)
        ]
        across = _across(cells)
        names = [name for name in varying([cell.params for cell in cells]) if name != across]
        if len(grouped(cells, names)) > _MOST_PANELS:
            cells, across, names = _ranked(cells), _RANK, []
        own_marks = {result.label: marks[result.label] for result in results}
        plot = laid_out(cells, quantity_of(entry), across, own_marks, entry.band, names)
        plots.append(plot._replace(band_text=show_band(entry)))
    return plots


def _values(found: dict[str, Pair | Gap]) -> Iterator[Point]:
    for label, pair in found.items():
        if isinstance(pair, Pair):
            yield Point(label, pair.value, pair.interval, bool(pair.set_aside))


def _failure(found: dict[str, Pair | Gap]) -> str:
    """Why a cell is empty, if it was tried."""
    gaps = [gap for gap in found.values() if isinstance(gap, Gap)]
    failures = (GAPS[gap.status] for gap in gaps if gap.status in GAPS)
    return next(failures, "") if len(gaps) == len(found) else ""


def _ranked(cells: Sequence[Spot]) -> list[Spot]:
    """Hundreds of rows would be pages long. In order of value, they fit one panel."""
    in_order = sorted((cell for cell in cells if cell.values), key=lambda c: c.values[0].value)
    return [
        Spot({_RANK: rank}, cell.values, name=f"{show_params(cell.params)}: ")
        for rank, cell in enumerate(in_order, 1)
    ]


def figure_plots(figure: FigureAudit, bodies: Sequence[Body]) -> list[Plot]:
    """A figure with several series gets a row of panels for each, on a scale of its own."""
    cells = []
    for cell in figure.cells:
        pairs = [(one, pair) for one in cell.results for pair in one.shown.pairs]
        values = [
            Point(r.label, p.value, p.interval, bool(p.set_aside))
            for r, p in pairs * (cell.label != OOM)
        ]
        cells.append(Spot(cell.params, values, cell.label, stand_ins_in(cell), cell.verdict))
    marks = series_of([result for cell in figure.cells for result in cell.results], bodies)
    across = _across(cells, figure.across)
    down = [name for name in varying([cell.params for cell in cells]) if name != across]
    series = grouped(cells, down[:1] if across and down[1:] else [])
    plots = []
    for title, own in series.items():
        plot = laid_out(own, figure.unit or "value", across, marks, None, down[bool(title) :])
        if title and len(notes := {panel.note for panel in plot.panels}) == 1:
            panels = [panel._replace(note="") for panel in plot.panels]
            plot = plot._replace(note=notes.pop(), panels=panels)
        if title and not any(cell.values for cell in own):
            plot = plot._replace(note="not measured")
        plots.append(
            plot._replace(title=title, has_verdicts=figure.verdicts.unresolved < len(cells))
        )
    return plots


def _across(cells: Sequence[Spot], only: str | None = None) -> str | None:
    """The parameter with most values, of those that every cell has as a number."""
    sizes = {}
    for name in [only] if only else cells[0].params:
        keys = {value_key(cell.params.get(name)) for cell in cells}
        if len(keys) >= _LEAST_ACROSS and all(map(is_number, keys)):
            sizes[name] = len(keys)
    return max(sizes, key=sizes.__getitem__, default=None)
