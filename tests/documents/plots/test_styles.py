"""A sample of the figures that `benchmarks.plots` reads back."""

import pytest

from tests.documents.plots.styles import misread, plotted, read

ONE_PANEL = [0, 3, 6, 7, 8]
HARD = [1132, 1154, 6024, 7115, 8231]
"""A minor tick is nearer to a label than its own is; a negative bar is very short; the grid of a
plot without labels frames some of its labelled bars; a legend shows three points to a name;
two level bars with their numbers look like a legend."""
OTHERS = [pytest.param(seed, marks=pytest.mark.slow) for seed in (1, 2, 4, 5, *range(9, 17), *HARD)]


@pytest.mark.parametrize("seed", [*ONE_PANEL, *OTHERS])
def test_made_up_data_is_read_back(seed):
    figure = plotted(seed)
    plots = read(figure.pdf)
    assert misread(figure, plots) == []
    assert len(plots.values) == len(figure.truth)
