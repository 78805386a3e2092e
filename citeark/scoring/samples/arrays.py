"""Statistics along an array's last axis. On small ones, numpy's own spend their time on options."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]


def mean_of(array: Floats) -> Floats:
    mean: Floats = np.add.reduce(array, -1) / array.shape[-1]
    return mean


def median_of(array: Floats) -> Floats:
    ordered, (half, is_odd) = np.sort(array), divmod(array.shape[-1], 2)
    upper: Floats = ordered[..., half]
    return upper if is_odd else (ordered[..., half - 1] + upper) / 2


def order_statistics(rows: Floats) -> list[tuple[float, float, float]]:
    """The least, the median and the greatest of each row."""
    ordered, size = np.sort(rows), rows.shape[1]
    picked = ordered.take((0, (size - 1) // 2, size // 2, -1), 1).tolist()
    return [(least, (below + above) / 2, greatest) for least, below, above, greatest in picked]
