"""A value that moves one way over the rounds of every process has no one true size."""

import numpy as np
from scipy import special

from citeark.scoring.samples.diagnostics import NOTICEABLE_EFFECT
from citeark.scoring.statistics.replicates import Floats

_RISK = 0.01
_FEWEST_ROUNDS = 4
_ENOUGH_PROCESSES = 3


def drift_of(series: Floats, counts: tuple[int, ...], cells: int) -> Floats:
    """For each row, how far its first and last rounds lie from its middle; 0 if that may be chance.

    Processes that drift alike agree with each other, so an interval between them misses it. On a
    straight line, the two halves' medians are as far apart as each end is from the middle.
    """
    parts = np.split(series, np.cumsum(counts[:-1]), axis=1)
    halves = [
        part[:, -(count // 2) :] - part[:, : count // 2]
        for part, count in zip(parts, counts, strict=True)
        if count >= _FEWEST_ROUNDS
    ]
    if not halves:
        return np.zeros(len(series))
    if len(halves) >= _ENOUGH_PROCESSES:
        steps = np.column_stack([_medians(own) for own in halves])
    else:
        steps = np.hstack(halves)
    size, step = steps.shape[1], np.abs(steps.mean(axis=1))
    if not (step > NOTICEABLE_EFFECT).any():
        return np.zeros(len(series))
    error = steps.std(axis=1, ddof=1) / np.sqrt(size)
    half = special.stdtrit(size - 1, 1 - _RISK / cells / 2) * error
    return np.where(step > np.maximum(half, NOTICEABLE_EFFECT), step, 0.0)


def _medians(rows: Floats) -> Floats:
    ordered, size = np.sort(rows, axis=1), rows.shape[1]
    return (ordered[:, size // 2] + ordered[:, (size - 1) // 2]) / 2
