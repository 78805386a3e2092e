"""Holds measurements against the device's data sheet."""

import re
from collections.abc import Sequence

from citeark.model.devices import admits
from citeark.model.finding.finding import Finding
from citeark.model.peaks import HALF_RATE_DEVICES, Dtype, Peak, find_peaks
from citeark.scoring.samples.arm import Side
from citeark.units import BYTES, COUNT, FLOP

HEADROOM = 1.1
"""Cards boost above the clock that their data sheet assumes: an H100 by 8%."""
USUAL_DTYPE: Dtype = "fp16"
"""What "peak" means in papers on accelerators, when nothing names a type."""

_OPERATIONS = (FLOP, "op", COUNT)
_CACHE_GAIN = 100
"""All of a GPU's first-level caches together deliver up to some 50 times its memory's bandwidth."""
_SHORTEST_CALL = 1e-10
"""In seconds: less than a cycle of any processor."""
_SHORTEST_SHARE = 1e-11
"""Of a mean of many calls, which may have run side by side."""
_SPREAD = re.compile(r"(?<![a-z])per(?![a-z])|/|jitter|skew|dev|error")
"""In the name of a metric whose unit is a time, but which is not the time of a call."""


def is_too_short(side: Side, metric: str) -> bool:
    """Whether no machine could do anything in that time. A time for each item may be any."""
    floor = _SHORTEST_CALL if side.single_calls else _SHORTEST_SHARE
    return side.unit.is_time and 0 < side.least < floor and not _SPREAD.search(metric)


class Hardware:
    def __init__(self, finding: Finding, device: str) -> None:
        self.device = device
        self.sheets: Sequence[Peak] = find_peaks(device, finding.peaks)
        self._dtype = finding.dtype
        self._doubles = any(admits(name, device) for name in HALF_RATE_DEVICES)

    def peak(self, dimension: str, dtype: Dtype | None) -> float | None:
        """In base units per second. None unless all sheets that may apply agree."""
        if dimension == BYTES:
            figures = {sheet.bandwidth and sheet.bandwidth * 1e9 for sheet in self.sheets}
        elif dimension in _OPERATIONS:
            rates = [sheet.tflops.get(dtype or USUAL_DTYPE) for sheet in self.sheets]
            figures = {rate and rate * 1e12 for rate in rates}
        else:
            return None
        return figures.pop() if len(figures) == 1 else None

    def excess(self, side: Side) -> float | None:
        """How many times the hardware's limit the arm claims to reach, if that is impossible."""
        if not self.sheets or not side.is_timing:
            return None
        if side.per_work:
            rate = 1 / side.middle
        elif side.work:
            rate = side.work[0] / side.middle
        else:
            return None
        limit = self._limit(side.counted.dimension, side.dtype or self._dtype)
        if limit and side.is_warm and side.counted.dimension == BYTES:
            limit *= _CACHE_GAIN
        return rate / limit if limit and rate > HEADROOM * limit else None

    def _limit(self, dimension: str, dtype: Dtype | None) -> float | None:
        """The most generous value that may apply, so that no true measurement is thrown out."""
        if dimension == BYTES:
            return max(sheet.bandwidth or 0 for sheet in self.sheets) * 1e9
        if dimension not in _OPERATIONS:
            return None
        rates = []
        for sheet in self.sheets:
            # fp32 inputs may run on the tf32 units.
            dtypes: list[str | None] = [dtype, "tf32"] if dtype == "fp32" else [dtype]
            if dtype not in sheet.tflops:
                dtypes = [name for name in sheet.tflops if name != "int8" or dimension != FLOP]
            rates += [rate for name, rate in sheet.tflops.items() if name in dtypes]
        return max(rates, default=0) * 1e12 * (2 if self._doubles else 1)
