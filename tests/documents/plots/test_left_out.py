"""A figure of which some data are not read says so."""

import numpy as np
import pytest
from matplotlib.figure import Figure

from tests.documents.plots.styles import pdf_of, read
from tests.documents.plots.test_content import FILLED, page, text
from tests.documents.plots.test_values import NAMES


def facet_of_another_size(ax):
    ax.bar(["a", "b"], [4, 5])
    ax.set_yticks([])


def line_without_a_scale(ax):
    ax.plot(NAMES, [1, 5, 2])
    ax.axis("off")


def pie(ax):
    ax.pie([3, 4, 5])


def picture(ax):
    ax.imshow(np.eye(9))
    ax.axis("off")


@pytest.mark.parametrize(
    ("draw", "cause"),
    [
        (facet_of_another_size, "no axis with a scale was found for a part of it"),
        (line_without_a_scale, "no axis with a scale was found for a part of it"),
        (pie, "no axis with a scale was found for a part of it"),
        (picture, "a part of it is a raster image"),
    ],
)
def test_a_part_beside_a_plot(draw, cause):
    figure = Figure(figsize=(7, 3))
    first, second = figure.subplots(1, 2, width_ratios=(3, 2))
    first.bar(NAMES, [1, 2, 3])
    draw(second)
    plots = read(pdf_of(figure))
    assert [value.number for value in plots.values] == pytest.approx([1, 2, 3], abs=0.01)
    assert plots.not_read == cause


def test_a_legend_and_a_table_of_the_values_are_no_further_part():
    figure = Figure(figsize=(5, 3))
    ax = figure.subplots()
    ax.bar(list("abcd"), [1, 2, 3, 4], label="Ours")
    ax.legend(loc="upper left", bbox_to_anchor=(1.05, 1))
    ax.table([["1", "2", "3", "4"]] * 2, bbox=(0, -0.5, 1, 0.25))
    plots = read(pdf_of(figure, bbox_inches="tight"))
    assert (len(plots.values), plots.not_read) == (4, None)


def test_raster_points_under_a_named_line():
    figure = Figure(figsize=(4, 3))
    ax = figure.subplots()
    ax.scatter([1, 2, 3], [3, 1, 4], rasterized=True)
    ax.plot([1, 2, 3], [1, 3, 4], label="Fit")
    ax.legend()
    assert read(pdf_of(figure)).not_read == "a part of it is a raster image"


def test_points_beside_level_bars():
    figure = Figure(figsize=(4, 3))
    ax = figure.subplots()
    ax.barh(NAMES, [1, 2, 3])
    ax.scatter([4, 5, 3.5], NAMES, color="red")
    plots = read(pdf_of(figure))
    assert [value.number for value in plots.values] == pytest.approx([1, 2, 3], abs=0.01)
    assert plots.not_read == "its bars are read, but not its lines or points"


def axes(mark="37 {0} m 40 {0} l S "):
    """Both run from 0 to 30."""
    upright = "".join(mark.format(40 + 3 * n) + text(26, 37 + 3 * n, n) for n in (0, 10, 20, 30))
    level = "".join(
        f"{40 + 6 * n} 37 m {40 + 6 * n} 40 l S " + text(36 + 6 * n, 28, n) for n in (10, 20, 30)
    )
    return f"0.5 w 40 130 m 40 40 l 220 40 l S {upright}{level}"


LINE = "1 0 0 RG 100 55 m 160 100 l 220 115 l S "


def test_a_box_at_the_edge_of_a_plot_of_lines_is_no_level_bar():
    plots = read(page(axes() + LINE + "0.9 g 40 124 150 6 re f "))
    assert plots.values == ()
    assert "may be level bars" in plots.not_read


def test_filled_tick_marks_are_no_level_bars():
    plots = read(page(axes("40 {0} 3 0.2 re f ") + LINE))
    assert [value.number for value in plots.values] == pytest.approx([5, 20, 25], abs=0.1)


def test_shading_far_above_a_plot_is_not_of_its_figure():
    names = "".join(text(78 + 60 * index, 28, name) for index, name in enumerate("abc"))
    grid = "".join(f"40 {y} m 240 {y} l S " + text(28, y - 3, y - 40) for y in (40, 70, 100, 130))
    cells = "0 0.5 0 rg 40 180 60 10 re f 110 170 60 10 re f "
    plots = read(page(f"40 40 m 40 130 l S {grid}{names}{FILLED}{cells}"))
    assert (len(plots.values), plots.not_read) == (3, None)
