"""Lines find their markers and names, and notes are no series."""

import matplotlib as mpl
import numpy as np
import pytest
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from tests.documents.plots.styles import pdf_of, read
from tests.documents.plots.test_values import NAMES, about, numbers, one_plot

LOW, HIGH = [1, 2, 3], [4, 6, 5]
BOTH = {("", "Ours"): about(*LOW), ("", "Theirs"): about(*HIGH)}


@pytest.mark.parametrize("x", [np.linspace(0, 25, 600), np.linspace(0, 5, 100) ** 2])
def test_a_dense_line_is_read_at_the_ticks_and_at_its_end(x):
    with mpl.rc_context({"path.simplify": False}):
        figure, ax = one_plot()
        ax.plot(x, 100 + x**2)
        ax.set_xticks([0, 10, 20])
        found, cause = numbers(figure)
    assert found == {("", ""): about(100, 200, 500, 725, names=["0", "10", "20", "25"])}
    assert "only at the ticks" in cause


def test_a_smooth_line_is_read_at_its_markers():
    figure, ax = one_plot()
    ax.plot(x := np.linspace(1, 3, 41), x**2, "o-", markevery=20)
    found, cause = numbers(figure)
    assert found == {("", ""): about(1, 4, 9, names=["1.0", "2.0", "3.0"])}
    assert "only at its markers" in cause


def test_a_fit_that_meets_some_of_its_points_gives_the_points():
    figure, ax = one_plot()
    ax.plot([1, 2, 3, 4], [1, 2, 3.5, 4], "ro")
    ax.plot([1, 4], [1, 4], "r-")
    ax.set_xticks([1, 2, 3, 4])
    assert numbers(figure) == ({("", ""): about(1, 2, 3.5, 4, names="1234")}, None)


def test_a_line_may_double_back():
    figure, ax = one_plot()
    ax.plot([1, 2, 3, 3], [1, 2, 4, 9], "o-")
    ax.set_xticks([1, 2, 3])
    names = ["1", "2", "3 (1 of 2)", "3 (2 of 2)"]
    assert numbers(figure) == ({("", ""): about(1, 2, 4, 9, names=names)}, None)


def test_lines_that_run_together_keep_their_own_markers():
    figure, ax = one_plot()
    ax.plot(NAMES, [1, 2, 3], "k-o", label="Ours")
    ax.plot(NAMES, [1, 2, 5], "k-s", label="Theirs")
    ax.legend()
    assert numbers(figure) == ({("", "Ours"): about(1, 2, 3), ("", "Theirs"): about(1, 2, 5)}, None)


def test_arrows_and_highlights_are_no_series():
    figure, ax = one_plot()
    ax.plot([1, 2, 3, 4], [1, 2, 3, 4], "r-o", label="Ours")
    ax.plot([4], [4], "r*", markersize=12)
    ax.annotate("best", (3.9, 4), (2.5, 3.7), arrowprops={"arrowstyle": "-|>", "color": "k"})
    ax.set_xticks([1, 2, 3, 4])
    ax.legend(loc="lower right")
    assert numbers(figure) == ({("", "Ours"): about(1, 2, 3, 4, names="1234")}, None)


def test_a_legend_may_name_colour_and_dash_apart():
    figure, ax = one_plot()
    for colour, name, values in (("C0", "Ours", LOW), ("C1", "Theirs", HIGH)):
        ax.plot(NAMES, values, color=colour, label=name)
        ax.plot(NAMES, [10 + value for value in values], "--", color=colour)
    dashes = [Line2D([], [], color="k", ls=ls, label=n) for ls, n in (("-", "mean"), ("--", "p99"))]
    ax.legend(handles=[*ax.get_legend_handles_labels()[0], *dashes])
    found, cause = numbers(figure)
    assert (len(found), cause) == (4, None)
    assert (found["", "Ours, p99"], found["", "Theirs, mean"]) == (about(11, 12, 13), about(*HIGH))


def test_bars_may_be_the_samples_of_lines_and_round_their_colour_otherwise():
    figure, ax = one_plot()
    ax.plot(NAMES, LOW, color=(0.9, 0.2, 0.2))
    ax.plot(NAMES, HIGH, color="blue")
    samples = [mpl.patches.Patch(fc=(0.9, 0.21, 0.2)), mpl.patches.Patch(fc="blue")]
    ax.legend(samples, ["Ours", "Theirs"])
    assert numbers(figure) == (BOTH, None)


@pytest.mark.parametrize(("height", "found"), [(1.7, BOTH), (3.2, {})])
def test_black_text_names_a_line_only_if_it_is_much_nearer_to_it(height, found):
    figure, ax = one_plot()
    ax.plot(NAMES, LOW, NAMES, HIGH)
    ax.text(0.3, height, "Ours")
    ax.text(1.4, 5.7, "Theirs")
    assert numbers(figure)[0] == found


@pytest.mark.parametrize("draw", ["plot", "bar"])
def test_twin_axes_are_told_apart_by_the_order_of_painting(draw):
    figure, ax = one_plot()
    ax.plot(NAMES, [100, 200, 300], color="blue", label="Ours")
    getattr(ax.twinx(), draw)(NAMES, HIGH, color="red", alpha=0.5, label="Theirs")
    figure.legend(loc="upper center", ncols=2)
    assert numbers(figure) == (BOTH | {("", "Ours"): about(100, 200, 300)}, None)


def test_a_legend_between_two_plots_is_no_axis():
    figure = Figure(figsize=(4, 5))
    plots = figure.subplots(2, sharex=True)
    for ax, names in zip(plots, (["One", "Two"], ["Ours", "Theirs"]), strict=True):
        ax.plot(NAMES, LOW, NAMES, HIGH)
        ax.legend(names, loc="lower center", bbox_to_anchor=(0.5, 0.95), ncols=2, frameon=False)
    found, cause = numbers(figure)
    assert (found["panel 2", "Theirs"], len(found), cause) == (about(*HIGH), 4, None)


def names_of_lines(lines, texts):
    figure = Figure(figsize=(4, 3))
    ax = figure.subplots()
    for heights, colour in lines:
        ax.plot([1, 2, 3], heights, "o-", color=colour)
    for x, y, text, colour in texts:
        ax.text(x, y, text, color=colour, ha="center")
    values = read(pdf_of(figure, bbox_inches="tight")).values
    return {value.column[1]: round(value.number, 1) for value in values}


def test_a_name_in_a_lines_colour_may_be_a_percentile():
    lines = [([1, 2, 3], "red"), ([4, 6, 9], "blue")]
    texts = [(2, 2.5, "avg", "red"), (2, 7, "99%", "blue")]
    assert names_of_lines(lines, texts) == {"avg": 3, "99%": 9}


def test_a_name_between_two_lines_is_that_of_the_one_that_has_none():
    lines = [([1, 1, 1], "red"), ([2.2, 2.2, 9], "blue")]
    texts = [(1.4, 1.35, "Ours", "black"), (2.4, 6.2, "Theirs", "black")]
    assert names_of_lines(lines, texts) == {"Ours": 1, "Theirs": 9}
    assert names_of_lines(lines, texts[:1]) == {}
