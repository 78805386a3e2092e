"""Text that is drawn as filled paths is read like any other, or else marked as unsure."""

import io

import pdfplumber
import pytest
from matplotlib.figure import Figure

from citeark.documents.plots.budget import Budget
from citeark.documents.plots.interpreter import drawing_of
from tests.documents.plots.styles import FONTS, misread, outline_text, pdf_of, plotted, read

NAMES = ["wiki", "urls", "gcc"]
TEXTS = ["Latency (ms)", "0.25", "1,500", "-10", "100%", "1e6", "Q1", "Input size", "w/o SIMD"]


def outlined(figure):
    outline_text(figure)
    return pdf_of(figure, bbox_inches="tight")


def labels_in(figure, budget=None):
    with pdfplumber.open(io.BytesIO(outlined(figure))) as pdf:
        return drawing_of(pdf.pages[0], budget or Budget()).labels


def page_of(texts, **style):
    figure = Figure(figsize=(12, 2))
    for index, text in enumerate(texts):
        figure.text(index / len(texts), 0.5, text, **style)
    return figure


def bars(heights=(2, 5, 9), names=NAMES):
    ax = Figure(figsize=(4, 3)).subplots()
    ax.bar(names, heights)
    ax.set_ylabel("Time (ms)")
    return ax


@pytest.mark.parametrize("font", FONTS)
@pytest.mark.parametrize("angle", [0, 90, 35, -45])
def test_text_is_read_at_its_angle(font, angle):
    labels = labels_in(page_of(TEXTS, family=font, rotation=angle))
    assert [(label.text, label.angle) for label in labels] == [(text, angle) for text in TEXTS]


def test_a_raised_digit_is_a_power():
    labels = labels_in(page_of(["$10^2$", "102", "$10^{-3}$", "$2^{16}$", "Size"]))
    assert [label.text for label in labels] == ["10^2", "102", "10^-3", "2^16", "Size"]


def test_markers_are_no_letters():
    ax = Figure(figsize=(4, 3)).subplots()
    for index, marker in enumerate("o*PXhpd"):
        ax.plot(NAMES, [index] * 3, marker, color="black", mew=0)
    ax.set(ylabel="Time", yticks=[])
    assert [label.text for label in labels_in(ax.figure)] == [*NAMES, "Time"]


def test_a_row_of_close_markers_is_no_row_of_dots():
    ax = Figure(figsize=(3, 2)).subplots()
    ax.plot(range(1, 19), [100 / x for x in range(1, 19)], "o", mew=0, ms=5)
    ax.set_ylabel("Time (ms)")
    assert len(read(outlined(ax.figure)).values) == 18


def test_a_letter_that_is_not_known_is_marked():
    plots = read(outlined(bars(names=["wiki", "urls ♣", "gcc"]).figure))
    assert [value.row[1] for value in plots.values] == ["wiki", "urls ?", "gcc"]
    assert "not certain" in plots.not_read


def test_a_factor_with_an_unknown_glyph_gives_no_values():
    ax = bars()
    ax.text(0, 1.02, "×1♣", transform=ax.transAxes)
    plots = read(outlined(ax.figure))
    assert plots.values == ()
    assert "scaled" in plots.not_read


def test_two_ticks_do_not_confirm_each_other():
    ax = bars()
    ax.set_yticks([0, 8])
    assert len(read(pdf_of(ax.figure)).values) == 3
    plots = read(outlined(ax.figure))
    assert plots.values == ()
    assert "too few" in plots.not_read


def test_a_number_over_a_cut_off_bar_is_not_taken():
    ax = bars((2, 5, 10))
    ax.set_ylim(0, 10)
    ax.text(2, 10.1, "83", ha="center")
    assert read(pdf_of(ax.figure)).values[2].number == 83
    assert read(outlined(ax.figure)).values[2].number is None


def test_past_the_limit_no_text_is_read():
    assert labels_in(page_of(TEXTS), Budget(tries=20)) == []


@pytest.mark.parametrize(
    "seed",
    [0, 3, *(pytest.param(seed, marks=pytest.mark.slow) for seed in (4, 5, 6, 7, 9, 10, 11))],
)
def test_made_up_data_is_read_back(seed):
    figure = plotted(seed, FONTS[seed % len(FONTS)])
    plots = read(figure.pdf)
    assert misread(figure, plots) == []
    assert len(plots.values) == len(figure.truth)
