"""Asks torch, in a process of its own: python probe.py [EXTENSION].

It prints what a compiler needs to know as JSON, or loads the extension with every symbol resolved.
"""

import ctypes
import json
import os
import sys
from pathlib import Path

import torch

if sys.argv[1:]:
    ctypes.CDLL(sys.argv[1], os.RTLD_NOW)
else:
    maps = Path("/proc/self/maps")
    mapped = maps.read_text(errors="replace").splitlines() if maps.exists() else []
    facts = {
        "version": str(torch.__version__),
        "cuda": torch.version.cuda,
        "capability": torch.cuda.get_device_capability() if torch.cuda.is_available() else None,
        "folder": str(Path(torch.__file__).resolve().parent),
        "abi_flag": f"-D_GLIBCXX_USE_CXX11_ABI={torch.compiled_with_cxx11_abi():d}",
        "cudart": next((line[line.index("/") :] for line in mapped if "/libcudart" in line), None),
    }
    print(json.dumps(facts))
