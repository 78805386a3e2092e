"""The peak memory of a call on the CPU."""

import ctypes
import re
import sys
import tracemalloc
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from citeark.workload import Unavailable

_RESIDENT_NOISE = 2**20


def peak_bytes(prepared: Callable[[], Callable[[], object]]) -> float:
    """Python's allocators count exactly, and NumPy reports to them. What other libraries take
    shows only as growth of the resident size, which counts where it is clearly the larger."""
    call = prepared()
    tracemalloc.start()
    try:
        call()
        traced = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    resident = _resident_growth(prepared())
    if resident is not None and resident > 1.5 * traced + _RESIDENT_NOISE:
        return resident
    if "torch" in sys.modules and (resident is None or traced < _RESIDENT_NOISE):
        raise Unavailable(
            "torch's memory on the CPU is too small to see; give a gauge with @workload.peak_memory"
        )
    return traced


def _resident_growth(call: Callable[[], object]) -> int | None:
    with suppress(OSError, AttributeError):
        ctypes.CDLL(None).malloc_trim(0)  # Else the call would reuse pages that are resident.
    try:
        Path("/proc/self/clear_refs").write_text("5")  # Resets the high-water mark.
        before = resident_peak()
    except OSError:
        return None
    call()
    return resident_peak() - before


def resident_peak() -> int:
    found = re.search(r"VmHWM:\s*(\d+) kB", Path("/proc/self/status").read_text())
    if not found:
        raise OSError("no high-water mark")
    return int(found[1]) * 1024
