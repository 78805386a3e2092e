"""Bars in their less plain forms, and the axes that label them."""

import pytest
from matplotlib.figure import Figure
from matplotlib.patches import FancyBboxPatch, Patch

from citeark.documents.plots.reader import TOTAL
from tests.documents.plots.test_values import NAMES, about, numbers, one_plot


def test_stacks_side_by_side_each_have_a_total_under_the_name_of_their_colour():
    figure, ax = one_plot()
    for shift, colour, low in ((-0.2, "red", [1, 2, 3]), (0.2, "cyan", [2, 4, 6])):
        places = [shift, 1 + shift, 2 + shift]
        ax.bar(places, low, 0.4, fc=colour, ec="k", hatch="//")
        ax.bar(places, [1, 1, 2], 0.4, low, fc=colour, ec="k")
    ax.set(xticks=[0, 1, 2], xticklabels=NAMES, ylim=(0, 14))
    samples = [Patch(fc=fill, ec="k") for fill in ("red", "cyan", "white")]
    ax.legend([*samples, Patch(fc="white", ec="k", hatch="//")], ["Ours", "Theirs", "Run", "Load"])
    found, cause = numbers(figure)
    assert (found["", "Ours"], found["", "Theirs"]) == (about(2, 3, 5), about(3, 5, 8))
    assert (found["", "Theirs, Load"], len(found), cause) == (about(2, 4, 6), 6, None)


def test_shares_may_end_at_the_frame():
    figure, ax = one_plot()
    ax.bar(NAMES, [10, 20, 30], label="Load")
    ax.bar(NAMES, [90, 80, 70], bottom=[10, 20, 30], label="Run")
    ax.set_ylim(0, 100)
    figure.legend(loc="upper center", ncols=2)
    found, cause = numbers(figure)
    assert (found["", TOTAL], cause) == (about(100, 100, 100), None)


@pytest.mark.parametrize(("label", "number"), [("41.5", 41.5), ("2.5", None), ("41.5×", None)])
def test_a_bar_that_is_cut_off_has_the_larger_number_that_is_printed_at_its_end(label, number):
    figure, ax = one_plot()
    ax.bar(NAMES, [1, 4, 3])
    ax.set_ylim(0, 4)
    ax.text(1, 4.05, label, ha="center")
    assert numbers(figure)[0]["", ""]["urls"] == number


def test_bars_may_have_round_corners():
    figure, ax = one_plot()
    for place, height in enumerate([1, 2, 3]):
        ax.add_patch(FancyBboxPatch((place - 0.2, 0), 0.4, height, "round,pad=0,rounding_size=0.1"))
    ax.set(xticks=[0, 1, 2], xticklabels=NAMES, xlim=(-0.5, 2.5), ylim=(0, 4))
    assert numbers(figure) == ({("", ""): about(1, 2, 3)}, None)


def test_groups_may_lack_bars_and_stand_beside_their_ticks():
    figure, ax = one_plot()
    ax.bar([0, 1, 2], [1, 2, 3], 0.25, label="A")
    ax.bar([0.25, 1.25, 2.25], [1, 2, 3], 0.25, label="B")
    ax.bar([1.5, 2.5], [5, 6], 0.25, label="C")
    ax.set_xticks([0, 1, 2], NAMES)
    ax.legend()
    assert numbers(figure)[0]["", "C"] == about(5, 6, names=NAMES[1:])


@pytest.mark.parametrize(
    "names",
    [["best", "1", "2", "3", "4"], ["Alpha-8GB", "Alpha-80GB", "Alpha-16GB", "Beta", "Gamma"]],
    ids=["a word among numbers", "names that touch"],
)
def test_each_tick_has_its_label(names):
    figure, ax = one_plot()
    ax.bar(range(5), [1, 2, 3, 4, 5], tick_label=names)
    ax.tick_params(labelsize=7.3)
    assert numbers(figure) == ({("", ""): about(1, 2, 3, 4, 5, names=names)}, None)


def test_groups_of_labels_may_differ_in_size():
    figure, ax = one_plot()
    ax.bar(range(5), [1, 2, 3, 4, 5], tick_label=[*"xyzxy"])
    ax.text(1, -0.9, "CPU", ha="center")
    ax.text(3.5, -0.9, "GPU", ha="center")
    assert list(numbers(figure)[0]["", ""]) == ["CPU x", "CPU y", "CPU z", "GPU x", "GPU y"]


@pytest.mark.parametrize(
    ("ticks", "labels"),
    [([80, 82.5, 85, 87.5, 90], ["80", "82", "85", "88", "90"]), ([80, 90], ["80", "90"])],
    ids=["rounded", "two"],
)
def test_ticks_that_still_make_a_scale(ticks, labels):
    figure, ax = one_plot()
    ax.bar(NAMES, [81, 84, 89])
    ax.set(ylim=(79, 91), yticks=ticks, yticklabels=labels)
    assert numbers(figure) == ({("", ""): about(81, 84, 89)}, None)


def test_a_legend_may_lie_across_plots_whose_titles_stand_inside_them():
    figure = Figure(figsize=(6, 3))
    for ax, title in zip(figure.subplots(1, 2), ("(a) Reads", "(b) Writes"), strict=True):
        ax.bar([0, 1, 2], [1, 2, 3], 0.4, tick_label=NAMES)
        ax.bar([0.4, 1.4, 2.4], [2, 3, 4], 0.4)
        ax.set_ylim(0, 9)
        ax.text(0, 5, title)
    figure.legend(["Our own system", "Their system"], loc=(0.22, 0.74), ncols=2, columnspacing=7)
    found, cause = numbers(figure)
    assert (found["(b) Writes", "Our own system"], len(found), cause) == (about(1, 2, 3), 4, None)


def test_a_long_slanted_label_keeps_its_place():
    names = ["a", "b", "a much longer name than any other", "c"]
    figure, ax = one_plot()
    ax.bar(range(4), [1, 2, 3, 4], color=["C0", "C1", "C2", "C0"])
    ax.set_xticks(range(4), names, rotation=40, ha="right")
    assert numbers(figure) == ({("", ""): about(1, 2, 3, 4, names=names)}, None)


def test_bars_at_whole_numbers_need_no_tick_each():
    figure, ax = one_plot()
    ax.bar(range(1, 6), [5, 4, 3, 2, 1])
    ax.set_xticks([0, 2.5, 5])
    assert numbers(figure) == ({("", ""): about(5, 4, 3, 2, 1, names="12345")}, None)


def test_bars_that_stop_at_a_tick_under_larger_numbers_are_cut_off():
    figure, ax = one_plot()
    ax.bar(NAMES, [120, 300, 300])
    ax.set(ylim=(0, 400), yticks=[0, 100, 200, 300])
    ax.text(1, 305, "870", ha="center")
    first, *cut = numbers(figure)[0]["", ""].values()
    assert (round(first), cut) == (120, [870, None])


def test_stacks_on_a_log_axis():
    figure, ax = one_plot()
    ax.bar(NAMES, [10, 20, 30], label="Load", log=True)
    ax.bar(NAMES, [100, 200, 900], bottom=[10, 20, 30], label="Run")
    ax.set_ylim(0.1, 2000)
    figure.legend(loc="upper center", ncols=2)
    assert numbers(figure)[0]["", TOTAL] == about(110, 220, 930)


def test_parts_in_one_style_make_one_bar():
    figure, ax = one_plot()
    ax.bar(NAMES, [1, 2, 3], fc="red", ec="k")
    ax.bar(NAMES, [4, 1, 2], bottom=[1, 2, 3], fc="red", ec="k")
    assert numbers(figure) == ({("", ""): about(5, 3, 5)}, None)


def test_the_two_parts_of_a_broken_axis_are_one_plot():
    figure = Figure(figsize=(4, 3))
    upper, lower = figure.subplots(2, sharex=True, gridspec_kw={"hspace": 0.08})
    for ax, ends in ((upper, (80, 100)), (lower, (0, 5))):
        ax.bar([0, 1, 2], [1, 2, 3], 0.4, tick_label=NAMES, label="Ours")
        ax.bar([0.4, 1.4, 2.4], [4, 85, 95], 0.4, label="Theirs")
        ax.set_ylim(ends)
    upper.legend(loc="upper left")
    assert numbers(figure) == (
        {("", "Ours"): about(1, 2, 3), ("", "Theirs"): about(4, 85, 95)},
        None,
    )


def test_the_upper_part_of_a_broken_axis_may_be_low_and_a_legend_stand_across_the_break():
    figure = Figure(figsize=(3, 1.3))
    upper, lower = figure.subplots(2, sharex=True, height_ratios=(1, 4))
    for ax, ends in ((upper, (80, 100)), (lower, (0, 5))):
        ax.bar([0, 1, 2], [1, 2, 3], 0.4, tick_label=NAMES, label="Ours")
        ax.bar([0.4, 1.4, 2.4], [1, 85, 95], 0.4, label="Theirs")
        ax.set(ylim=ends, xlim=(-0.3, 2.7))
        ax.tick_params(labelsize=5)
    upper.set_yticks([80, 90, 100])
    figure.legend(*lower.get_legend_handles_labels(), loc=(0.15, 0.6), fontsize=5, frameon=False)
    found, cause = numbers(figure)
    assert (found["", "Theirs"], cause) == (about(1, 85, 95), None)


def test_bars_that_are_drawn_twice_are_read_once():
    figure, ax = one_plot()
    for _ in range(2):
        ours = ax.bar([0, 1, 2], [1, 2, 3], 0.4, color="red", tick_label=NAMES)
        theirs = ax.bar([0.4, 1.4, 2.4], [4, 5, 6], 0.4, color="blue")
    ax.legend([ours, theirs], ["Ours", "Theirs"])
    assert numbers(figure) == ({("", "Ours"): about(1, 2, 3), ("", "Theirs"): about(4, 5, 6)}, None)


def test_thin_parts_of_a_stack_stay_apart():
    figure, ax = one_plot()
    bottom = 0
    for name, height, hatch in (("A", 0.1, ""), ("B", 0.1, "//"), ("C", 0.1, "x"), ("D", 99, "")):
        ax.bar(NAMES, height, bottom=bottom, label=name, hatch=hatch, lw=0)
        bottom += height
    figure.legend(loc="upper center", ncols=4)
    found, cause = numbers(figure)
    assert (len(found), found["", TOTAL], cause) == (5, about(99.3, 99.3, 99.3), None)
