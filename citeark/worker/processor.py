"""The name of this machine's processor."""

import os
import platform
import re
import subprocess
import sys
from pathlib import Path

_CPUINFO = Path("/proc/cpuinfo")


def processor_name() -> str:
    """On ARM, Linux gives only the numbers of the maker and the core, and lscpu their names."""
    unnamed = f"{platform.machine()} CPU"
    if sys.platform == "darwin":
        return _printed("/usr/sbin/sysctl", "-n", "machdep.cpu.brand_string").strip() or unnamed
    info = _CPUINFO.read_text() if _CPUINFO.exists() else ""
    if names := _values("model name", info):
        return names[0]
    listing = _printed("lscpu")
    if names := _values("Model name", listing):
        return " ".join([*_values("Vendor ID", listing)[:1], " + ".join(names)])
    numbers = [*_values("CPU implementer", info), *_values("CPU part", info)]
    return f"{unnamed} ({' '.join(numbers)})" if numbers else unnamed


def _values(key: str, text: str) -> list[str]:
    found = (" ".join(one.split()) for one in re.findall(rf"^\s*{key}[ \t]*:(.*)", text, re.M))
    return [one for one in dict.fromkeys(found) if one not in ("", "-", "unknown")]


def _printed(*command: str) -> str:
    try:
        return subprocess.check_output(
            command, env=os.environ | {"LC_ALL": "C"}, stderr=subprocess.DEVNULL, timeout=10
        ).decode(errors="replace")
    except (OSError, subprocess.SubprocessError):
        return ""
