"""Student's t and the binomial distribution.

Importing scipy.special takes a quarter of the time of a whole `verify`, and a value takes a
hundred times as long without it. So single values are computed here, and arrays by scipy.
"""

import math
from functools import lru_cache
from statistics import NormalDist

import numpy as np

from citeark.scoring.samples.arrays import Floats

_PRECISION = 1e-15
_MOST_STEPS = 100
_FEW = 8
_DIGITS = 8
"""Degrees of freedom that agree in these decimals are the same."""


def t_quantile(degrees: float, risk: float) -> float:
    """The value that |t| exceeds with that chance."""
    return _t_quantile(round(degrees, _DIGITS), risk)


@lru_cache(maxsize=4096)
def _t_quantile(degrees: float, risk: float) -> float:
    """Newton's method on logarithms, in which the tail is concave, so that it always converges."""
    a, t = degrees / 2, -NormalDist().inv_cdf(risk / 2)
    for _ in range(_MOST_STEPS):
        tail, slope = _beta(a, 0.5, t * t / degrees)
        step = math.log(tail / risk) * tail / (2 * slope)
        t *= math.exp(step)
        if abs(step) < math.sqrt(_PRECISION):
            break
    return t


def t_quantiles(degrees: Floats, risk: float) -> Floats | float:
    """One for each, or one for all."""
    distinct: set[float] = set()
    for one in set(degrees.tolist()):
        distinct.add(round(one, _DIGITS))
        if len(distinct) > _FEW:
            from scipy import special

            return np.asarray(special.stdtrit(degrees, 1 - risk / 2))
    if len(distinct) == 1:
        return t_quantile(distinct.pop(), risk)
    return np.array([t_quantile(one, risk) for one in degrees.tolist()])


def binomial_heads(size: int, chance: float) -> Floats:
    """For each count below `size`, the chance of at most that many events in `size` trials."""
    from scipy import special

    return np.asarray(special.bdtr(np.arange(size), size, chance))


def binomial_tail(count: int, size: int, chance: float) -> float:
    """The chance of at least `count` events in `size` trials."""
    return _beta(count, size - count + 1, (1 - chance) / chance)[0] if count else 1.0


def _beta(a: float, b: float, odds: float) -> tuple[float, float]:
    """The regularised incomplete beta function at 1 / (1 + odds), and its fall with log(odds)."""
    x, rest = 1 / (1 + odds), odds / (1 + odds)
    log_beta = math.lgamma(a) + math.lgamma(b) - math.lgamma(a + b)
    slope = math.exp(-a * math.log1p(odds) - b * math.log1p(1 / odds) - log_beta)
    if x < (a + 1) / (a + b + 2):
        return slope / (a * _fraction(a, b, x)), slope
    return 1 - slope / (b * _fraction(b, a, rest)), slope


def _fraction(a: float, b: float, x: float) -> float:
    """The continued fraction of DLMF 8.17.22, by Lentz's method."""
    value, above, below, step, index = 1.0, 1.0, 0.0, 0.0, 0
    while abs(step - 1) > _PRECISION:
        index += 1
        m, is_odd = divmod(index, 2)
        term = -(a + m) * (a + b + m) if is_odd else m * (b - m)
        term *= x / ((a + index - 1) * (a + index))
        above, below = 1 + term / above, 1 / (1 + term * below)
        value *= (step := above * below)
    return value
