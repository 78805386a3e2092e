"""Holds measurements against the device's data sheet."""

import re
from collections.abc import Sequence
from functools import cached_property

from citeark.model.devices_and_peaks import HALF_RATE_DEVICES, Dtype, Peak, admits, find_peaks
from citeark.model.finding.finding import Finding
from citeark.scoring.samples.arm import Arm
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


def is_too_short(arm: Arm, metric: str) -> bool:
    """Whether no machine could do anything in that time. A time for each item may be any."""
    floor = _SHORTEST_CALL if arm.single_calls else _SHORTEST_SHARE
    return 0 < arm.least < floor and arm.unit.is_time and not _SPREAD.search(metric)


class Hardware:
    def __init__(self, finding: Finding, device: str) -> None:
        self.device = device
        self._dtype, self._own_sheets = finding.dtype, finding.peaks

    @cached_property
    def sheets(self) -> Sequence[Peak]:
        return find_peaks(self.device, self._own_sheets)

    def peak(self, dimension: str, dtype: Dtype | None) -> float | None:
        """In base units per second. None unless all sheets that may apply agree."""
        if dimension == BYTES:
            values = {sheet.bandwidth and sheet.bandwidth * 1e9 for sheet in self.sheets}
        elif dimension in _OPERATIONS:
            rates = [sheet.tflops.get(dtype or USUAL_DTYPE) for sheet in self.sheets]
            values = {rate and rate * 1e12 for rate in rates}
        else:
            return None
        return values.pop() if len(values) == 1 else None

    def excess(self, arm: Arm) -> float:
        """How many times the hardware's limit the arm claims to reach; 0 if it is possible."""
        work = 1 if arm.per_work else arm.work and arm.work[0]
        if not (work and arm.is_timing and self.sheets):
            return 0
        rate = work / arm.middle
        limit = self._limit(arm.counted.dimension, arm.dtype or self._dtype)
        if limit and arm.is_warm and arm.counted.dimension == BYTES:
            limit *= _CACHE_GAIN
        return rate / limit if limit and rate > HEADROOM * limit else 0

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
        doubles = any(admits(name, self.device) for name in HALF_RATE_DEVICES)
        return max(rates, default=0) * 1e12 * (2 if doubles else 1)
