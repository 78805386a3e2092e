"""Of a box plot, the medians are read."""

import pytest
from matplotlib.figure import Figure

from tests.documents.plots.styles import pdf_of, read

SAMPLES = [[1, 2, 3, 7, 19], [2, 4, 5, 11, 25], [6, 8, 12, 13, 14]]
NAMES = ["wiki", "urls", "gcc"]


def values_of(ax):
    plots = read(pdf_of(ax.figure, bbox_inches="tight"))
    return {(v.row[1], *v.column): round(v.number, 1) for v in plots.values}, plots.not_read


@pytest.mark.parametrize(
    "style",
    [{}, {"patch_artist": True}, {"showmeans": True}, {"showmeans": True, "meanline": True}],
)
def test_medians_are_read_and_called_so(style):
    ax = Figure(figsize=(4, 3)).subplots()
    ax.boxplot(SAMPLES, **style)
    ax.set_xticks([1, 2, 3], NAMES)
    ax.set_ylabel("time")
    found, cause = values_of(ax)
    assert found == {(n, "median time", ""): m for n, m in zip(NAMES, (3, 5, 12), strict=True)}
    assert "only the medians" in cause


def test_the_cap_of_an_error_bar_is_no_median():
    ax = Figure(figsize=(4, 3)).subplots()
    ax.bar(NAMES, [3, 5, 9], 0.3, yerr=1)
    ax.hlines([2, 4, 8], [-0.15, 0.85, 1.85], [0.15, 1.15, 2.15], color="black")
    assert values_of(ax) == ({("wiki", "", ""): 3, ("urls", "", ""): 5, ("gcc", "", ""): 9}, None)
