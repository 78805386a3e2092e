"""Reads a GPU's clock, power and throttle reasons. It never changes a setting."""

import importlib
from collections.abc import Callable
from contextlib import suppress
from time import perf_counter
from typing import Any

_THROTTLES = {
    0x04: "power_cap",
    0x08: "hardware_slowdown",
    0x20: "software_thermal",
    0x40: "hardware_thermal",
    0x80: "power_brake",
}
_OLDER_NAMES = {
    "TemperatureV": "Temperature",
    "CurrentClocksEventReasons": "CurrentClocksThrottleReasons",
}
"""For a driver or a binding that lacks the present one. CUDA 14 removes them."""
_PERIOD = 0.1


class Monitor:
    """Whatever NVML or the card does not offer is left out of the record."""

    def __init__(self, uuid: str) -> None:
        self._nvml: Any = None
        try:
            nvml = importlib.import_module("pynvml")
            nvml.nvmlInit()
            self._handle = nvml.nvmlDeviceGetHandleByUUID(f"GPU-{uuid}")
            self._nvml = nvml
        except Exception:
            pass
        self.reset()

    def _read(self, query: str, *arguments: int, then: Callable[[Any], Any] = int) -> Any:
        if self._nvml is None:
            return None
        for name in filter(None, (query, _OLDER_NAMES.get(query))):
            if function := getattr(self._nvml, f"nvmlDeviceGet{name}", None):
                with suppress(self._nvml.NVMLError):
                    return then(function(self._handle, *arguments))
        return None

    def settings(self) -> dict[str, Any]:
        if self._nvml is None:
            return {}
        found = {
            "driver": str(self._nvml.nvmlSystemGetDriverVersion()),
            "power_limit_w": self._read("EnforcedPowerLimit", then=lambda mw: mw // 1000),
            "max_clock_mhz": self._read("MaxClockInfo", self._nvml.NVML_CLOCK_SM),
        }
        return {name: value for name, value in found.items() if value is not None}

    def reset(self) -> None:
        self._seen: list[tuple[Any, ...]] = []
        self._next = 0.0

    def observe(self) -> None:
        if self._nvml is None or perf_counter() < self._next:
            return
        self._seen.append(
            (
                self._read("ClockInfo", self._nvml.NVML_CLOCK_SM),
                self._read("PowerUsage"),
                self._read("TemperatureV", self._nvml.NVML_TEMPERATURE_GPU),
                self._read("CurrentClocksEventReasons"),
                self._read("ComputeRunningProcesses", then=len)
                if len(self._seen) % 5 == 0
                else None,
            )
        )
        self._next = perf_counter() + _PERIOD

    def state(self) -> dict[str, Any] | None:
        if not self._seen:
            return None
        clocks, powers, temperatures, masks, processes = (
            [value for value in column if value is not None]
            for column in zip(*self._seen, strict=True)
        )
        return {
            "clock_mhz": [min(clocks), max(clocks)] if clocks else None,
            "power_w": round(max(powers) / 1000) if powers else None,
            "temperature_c": max(temperatures, default=None),
            "throttled": [name for bit, name in _THROTTLES.items() if any(m & bit for m in masks)],
            "processes": max(processes, default=None),
        }
