import numpy as np
import pytest
from scipy import stats

from citeark.scoring.samples.distributions import binomial_tail, t_quantile, t_quantiles


@pytest.mark.parametrize("degrees", [1, 1.2, 2, 3, 4, 6.5, 9, 29, 149, 1000, 30_000, 10**6])
def test_t_quantiles_are_scipys(degrees):
    for risk in (0.5, 0.2, 0.05, 0.01, 0.05 / 24, 1e-5, 1e-9, 1e-14):
        expected = stats.t.isf(risk / 2, degrees)
        precision = 1e-13 * max(1, degrees / 10)
        assert t_quantile(degrees, risk) == pytest.approx(expected, rel=precision)


@pytest.mark.parametrize("size", [1, 2, 30, 49, 150, 1440, 10**6])
def test_binomial_tails_are_scipys(size):
    for count in {0, 1, size // 100, size // 50, size // 49, size // 20, size // 2, size}:
        expected = stats.binom.sf(count - 1, size, 0.02)
        assert binomial_tail(count, size, 0.02) == pytest.approx(expected, rel=1e-7, abs=1e-250)


@pytest.mark.parametrize("distinct", [1, 3, 40])
def test_few_and_many_degrees_of_freedom_give_the_same_quantiles(distinct):
    degrees = 2.5 + np.arange(40) % distinct
    found = np.broadcast_to(t_quantiles(degrees, 0.01), degrees.shape)
    assert found == pytest.approx(stats.t.isf(0.005, degrees), rel=1e-9)
