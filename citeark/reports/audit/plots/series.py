"""What the plots show: a claim's pairs against its accepted range, and a figure's bars."""

from collections.abc import Sequence

from citeark.model.finding.figure import OOM
from citeark.model.listing import listed
from citeark.model.params import Params, is_number, show_params, value_key, varying
from citeark.model.verdicts import Gap, Pair
from citeark.reports.audit import model
from citeark.reports.audit.plots import layout
from citeark.reports.audit.plots.layout import Plot, PlotCell, Point, SeriesStyle
from citeark.reports.audit.tables import aligned
from citeark.reports.summary.counts import grouped
from citeark.reports.summary.formatting import joined, unique
from citeark.reports.summary.values import quantity_of, show_band
from citeark.reports.summary.vocabulary import FAILURES

_FILLED, _HOLLOW = 6, 3
"""How many shapes the page has for measurements, and for what is reported or modelled."""
_LEAST_ACROSS = 3
_MOST_PANELS = 48
_RANK = "configuration, in order of value"


def series_of(
    views: Sequence[model.ResultView], datasets: Sequence[model.DatasetAudit]
) -> dict[str, SeriesStyle]:
    """A device keeps its shape all through a paper. What was not measured is hollow."""
    measured = [dataset.name for dataset in datasets if dataset.is_independent]
    by_label = grouped((view for view in views if view.entry.pairs), lambda view: view.label)
    hollow = [label for label in by_label if label not in measured]
    series = {}
    for label, group in by_label.items():
        caveat = joined(
            "another device" if all(v.entry.has_reason("device_mismatch") for v in group) else "",
            group[0].substitute if all(view.substitute for view in group) else "",
        )
        if label in hollow:
            series[label] = SeriesStyle(f"h{hollow.index(label) % _HOLLOW}", caveat)
        else:
            series[label] = SeriesStyle(f"m{measured.index(label) % _FILLED}", caveat)
    return series


def claim_plots(claim: model.ClaimAudit, datasets: Sequence[model.DatasetAudit]) -> list[Plot]:
    """Of the evidence that gives a label. One, unless that was scored on different scales."""
    styles, plots = series_of(claim.results, datasets), []
    labelled = (view for view in claim.results if view.entry.assessment)
    for views in grouped(
        labelled, lambda v: (v.worded.scale, v.worded.unit, v.worded.band)
    ).values():
        result, cells = views[0].worded, [_cell(*row) for row in aligned(views)]
        across = _across(cells)
        names = [name for name in varying([cell.params for cell in cells]) if name != across]
        if len(layout.panels_of(cells, names)) > _MOST_PANELS:
            cells, across, names = _ranked(cells), _RANK, []
        used = {view.label: styles[view.label] for view in views}
        plot = layout.laid_out(cells, quantity_of(result), across, used, result.band, names)
        plots.append(plot._replace(band_text=show_band(result)))
    return plots


def _cell(params: Params, found: dict[str, Pair | Gap]) -> PlotCell:
    """An empty one says why, if it was tried."""
    points = [Point(label, pair) for label, pair in found.items() if isinstance(pair, Pair)]
    failures = unique(FAILURES.get(gap.status) for gap in found.values() if isinstance(gap, Gap))
    return PlotCell(params, points, failure=failures[0] if failures and not points else "")


def _bar(value: model.FigureValue) -> PlotCell:
    points = [Point(view.label, pair) for view in value.results for pair in view.worded.pairs]
    names = unique(
        show_params({n: v for n, v in view.entry.subject.items() if value.params.get(n) != v})
        or "for the baseline"
        for view in value.results
        if view.substitute and view.entry.pairs
    )
    note = f"substitute: {listed(names)}" if names else ""
    return PlotCell(
        value.params, [] if value.label == OOM else points, value.label, note, value.verdict
    )


def _ranked(cells: Sequence[PlotCell]) -> list[PlotCell]:
    """Hundreds of rows would be pages long. In order of value, they fit one panel."""
    in_order = sorted((c for c in cells if c.values), key=lambda cell: cell.values[0].pair.value)
    return [
        PlotCell({_RANK: rank}, cell.values, name=f"{show_params(cell.params)}: ")
        for rank, cell in enumerate(in_order, 1)
    ]


def figure_plots(figure: model.FigureAudit, datasets: Sequence[model.DatasetAudit]) -> list[Plot]:
    """A figure with several series gets a row of panels for each, on a scale of its own."""
    cells = list(map(_bar, figure.cells))
    marks = series_of([view for cell in figure.cells for view in cell.results], datasets)
    across = _across(cells, figure.across)
    down = [name for name in varying([cell.params for cell in cells]) if name != across]
    series = layout.panels_of(cells, down[:1] if across and down[1:] else [])
    plots, has_verdicts = [], figure.verdicts.unresolved < len(cells)
    for title, group in series.items():
        plot = layout.laid_out(
            group, figure.unit or "value", across, marks, None, down[bool(title) :]
        )
        if title and len(notes := {panel.note for panel in plot.panels}) == 1:
            panels = [panel._replace(note="") for panel in plot.panels]
            plot = plot._replace(note=notes.pop(), panels=panels)
        if title and not any(cell.values for cell in group):
            plot = plot._replace(note="not measured")
        plots.append(plot._replace(title=title, has_verdicts=has_verdicts))
    return plots


def _across(cells: Sequence[PlotCell], only: str | None = None) -> str | None:
    """The parameter with most values, of those that every configuration has as a number."""
    sizes = {}
    for name in [only] if only else cells[0].params:
        keys = {value_key(cell.params.get(name)) for cell in cells}
        if len(keys) >= _LEAST_ACROSS and all(map(is_number, keys)):
            sizes[name] = len(keys)
    return max(sizes, key=sizes.__getitem__, default=None)
