"""Series, places and panels get the names that the figure gives them, and no others."""

from dataclasses import replace
from pathlib import Path

import pytest
from matplotlib.figure import Figure

from citeark.documents.document import Location
from citeark.documents.plots.drawing import Box, Drawing, Label
from citeark.documents.plots.layout import layout_of
from citeark.documents.plots.reader import read_plots
from tests.documents.plots.styles import drawn, pdf_of, read
from tests.documents.plots.test_content import page, text
from tests.documents.plots.test_left_out import LINE, axes
from tests.documents.plots.test_values import NAMES


def plot():
    figure = Figure(figsize=(4, 3))
    return figure, figure.subplots()


def places(figure):
    plots = read(pdf_of(figure, bbox_inches="tight"))
    assert plots.not_read is None
    return {value.row[1]: round(value.number, 1) for value in plots.values}


def test_points_between_the_ticks_of_a_falling_axis():
    figure, ax = plot()
    ax.plot([40, 35, 30, 20], [1, 2, 3, 4], "o-")
    ax.set(xlim=(42, 18), xticks=[40, 30, 20])
    assert places(figure) == {"40": 1, "35": 2, "30": 3, "20": 4}


def test_points_near_a_tick_that_has_no_mark():
    figure, ax = plot()
    ax.plot([1, 2, 40, 79], [1, 2, 3, 4], "o-")
    ax.set(xlim=(0, 80))
    ax.tick_params(bottom=False)
    assert places(figure) == {"1": 1, "2": 2, "40": 3, "79": 4}


def test_the_last_label_of_an_axis_may_be_moved_inwards():
    figure, ax = plot()
    ax.plot([150, 250, 500], [1, 2, 4], "o-")
    ax.set(xlim=(100, 500), xticks=[100, 200, 300, 400, 500])
    ax.get_xticklabels()[-1].set_horizontalalignment("right")
    assert places(figure) == {"150": 1, "250": 2, "500": 4}


@pytest.mark.parametrize("height", [3.6, 4.1])
@pytest.mark.parametrize(
    ("labels", "are_names"),
    [(NAMES, True), (["7B", "13B", "30B"], True), (["1.2x", "2.5x", "3.1x"], False)],
)
def test_names_over_the_bars(height, labels, are_names):
    figure, ax = plot()
    ax.bar([0, 1, 2], [1, 2, 3])
    ax.set(xticks=[], ylim=(0, 4))
    for place, label in enumerate(labels):
        ax.text(place, height, label, ha="center")
    values = read(pdf_of(figure)).values
    assert [value.row[1] for value in values] == (list(labels) if are_names else [])


def test_the_dot_of_an_error_bar_is_no_series():
    figure, ax = plot()
    ax.bar(NAMES, [1, 2, 3], color="red")
    ax.errorbar(NAMES, [1, 2, 3], 0.3, fmt="o", color="red")
    assert places(figure) == dict(zip(NAMES, [1, 2, 3], strict=True))


def test_a_further_legend_does_not_overrule_the_nearest():
    figure = Figure(figsize=(8, 6))
    grid = figure.subplots(2, 2)
    for ax in grid.ravel():
        for step in range(3):
            ax.plot(NAMES, [step, step + 2, step + 1])
    grid[0, 0].legend(["Ash", "Elm", "Oak"])
    grid[0, 1].legend(["Cod", "Eel"])
    values = read(pdf_of(figure)).values
    assert {value.row[0] for value in values if value.column[1] == "Ash"} == {"panel 1", "panel 3"}


def test_numbers_beside_points_are_no_legend():
    dot = "{0} rg 97 {1} m 100 {2} l 103 {1} l 100 {3} l h f "
    points = (("1 0 0", 100, "20.0"), ("0 0 1", 85, "15.0"))
    marks = "".join(
        dot.format(c, y, y + 3, y - 3) + "0 g " + text(106, y - 3, n) for c, y, n in points
    )
    assert layout_of(drawn(page(axes() + marks))).legends == []


def test_names_beside_lines_are_no_legend_for_markers_that_they_stand_near():
    dot = "{0} rg 97 {1} m 100 {2} l 103 {1} l 100 {3} l h f "
    marks = dot.format("1 0 0", 100, 103, 97) + dot.format("0 0 1", 90, 93, 87)
    names = "0 g " + LINE * 8 + text(110, 97, "Ash") + text(110, 82, "Elm")
    assert layout_of(drawn(page(axes() + marks + names))).legends == []


def test_a_high_exponent_is_no_tick_of_its_own():
    power = "BT /F 8 Tf 22 {0} Td (10) Tj /F 5.6 Tf 9 5.6 Td ({1}) Tj ET "
    ticks = "".join(
        f"37 {y} m 40 {y} l S " + power.format(y - 4, n) for n, y in enumerate((40, 70, 100, 130))
    )
    names = "".join(text(98 + 60 * index, 28, name) for index, name in enumerate("abc"))
    values = read(page(f"40 130 m 40 40 l 230 40 l S {ticks}{names}{LINE}")).values
    assert [value.number for value in values] == pytest.approx([10**0.5, 100, 10**2.5], rel=0.01)


def test_a_subcaption_that_is_justified_and_hyphenated():
    lines = "BT /F 8 Tf 90 16 Td [(\\(a\\)) -900 (Short) -900 (mes-)] TJ ET " + text(90, 7, "sages")
    values = read(page(axes() + lines + LINE)).values
    assert {value.row[0] for value in values} == {"(a) Short messages"}


def test_heads_that_the_page_sets_over_included_files():
    figure = Figure(figsize=(8, 3))
    for number, ax in enumerate(figure.subplots(1, 2), 1):
        ax.bar(NAMES, [number] * 3)
    file = drawn(pdf_of(figure))
    heads = [
        Label(name, box := Box(x - 20, 200, x + 20, 207), box, 10, 0, (0, 0, 0), 999, 0)
        for name, x in (("Reads", 170), ("Writes", 415))
    ]
    included = [[replace(one, source=1) for one in part] for part in (file.shapes, file.labels)]
    layout = layout_of(Drawing(included[0], included[1] + heads))
    values = read_plots(layout, Location(Path("paper.pdf"))).values
    assert {value.row[0]: round(value.number) for value in values} == {"Reads": 1, "Writes": 2}


def test_a_rate_in_title_case_is_no_time():
    figure, ax = plot()
    ax.bar(NAMES, [1, 2, 3])
    ax.set_ylabel("Queries Per Second")
    assert {v.unit for v in read(pdf_of(figure, bbox_inches="tight")).values} == {
        "Queries Per Second"
    }
