"""Finds torch and the compilers before any time is spent, and gives their command lines."""

import importlib.util
import json
import os
import re
import shutil
import subprocess
import sys
import sysconfig
from dataclasses import dataclass
from pathlib import Path

from citeark.errors import InputError
from citeark.releases.cache import EXTENSION, Runtime
from citeark.releases.pinned import (
    CXX_FLAGS,
    NVCC_FLAGS,
    SUPPORTED_GPUS,
    BuildError,
    CudaRelease,
    target_of,
)

PROBE = (sys.executable, "-P", str(Path(__file__).resolve().with_name("probe.py")))
_LEFT_OUT = "citeark_left_out.cpp"


@dataclass(frozen=True)
class Torch:
    version: str
    cuda: str | None
    capability: list[int] | None
    folder: str
    abi_flag: str
    cudart: str | None
    """The CUDA runtime that torch has loaded, which an extension has to share."""

    @property
    def runtime(self) -> Runtime:
        return Runtime(self.version, self.cuda)


@dataclass(frozen=True)
class Toolchain:
    torch: Torch
    target: str
    nvcc: str
    nvcc_version: str
    cxx: str
    nm: str
    python_headers: Path


def find_torch() -> Torch:
    if importlib.util.find_spec("torch") is None:
        raise BuildError("building needs torch; install it with: pip install 'citeark[kernels]'")
    done = subprocess.run(PROBE, capture_output=True, text=True, errors="replace")
    if done.returncode:
        why = done.stderr.strip().rpartition("\n")[2] or f"exit status {done.returncode}"
        raise BuildError(f"torch cannot be imported: {why}")
    torch = Torch(**json.loads(done.stdout.splitlines()[-1]))
    if torch.cuda is None:
        raise BuildError(f"torch {torch.version} has no CUDA support; install a build that has")
    return torch


def choose_target(torch: Torch, arch: str | None) -> str:
    if arch is not None:
        if not (found := re.fullmatch(r"(?:sm_?)?(\d{1,2})\.?(\d)a?", arch.lower())):
            raise InputError(f"--arch '{arch}' is no GPU architecture; write it as sm_90 or 9.0")
        major, minor = map(int, found.groups())
    elif torch.capability:
        major, minor = torch.capability
    else:
        raise BuildError("torch finds no GPU; name the one to build for, as in --arch sm_90")
    if target := target_of((major, minor)):
        return target
    raise BuildError(f"these releases need {SUPPORTED_GPUS}, not {major}.{minor}")


def find_toolchain(torch: Torch, target: str) -> Toolchain:
    nvcc, version = _find_nvcc(torch.cuda or "")
    wanted = os.environ.get("CXX") or "c++"
    cxx, nm = shutil.which(wanted), shutil.which("nm")
    if not cxx:
        raise BuildError(f"found no C++ compiler '{wanted}'; install g++, or name one in CXX")
    if not nm:
        raise BuildError("found no nm; install binutils")
    headers = Path(sysconfig.get_path("include"))
    if not (headers / "Python.h").is_file():
        raise BuildError(f"found no Python.h in {headers}; install Python's development files")
    # Compilers run in another folder. A link is not followed, since its name may matter.
    nvcc, cxx, nm = (str(Path(program).absolute()) for program in (nvcc, cxx, nm))
    return Toolchain(torch, target, nvcc, version, cxx, nm, headers)


def _find_nvcc(cuda: str) -> tuple[str, str]:
    major = cuda.partition(".")[0]
    advice = f"install CUDA {major}'s toolkit, and put nvcc on PATH or set CUDA_HOME"
    if home := os.environ.get("CUDA_HOME"):
        nvcc, place = shutil.which(Path(home, "bin", "nvcc")), f" in CUDA_HOME, {home}"
    else:
        nvcc, place = shutil.which("nvcc") or shutil.which("/usr/local/cuda/bin/nvcc"), ""
    if not nvcc:
        raise BuildError(f"found no nvcc{place}; {advice}")
    said = subprocess.run([nvcc, "--version"], capture_output=True, text=True, errors="replace")
    found = re.search(r"\bV((\d+)\.[\d.]+)", said.stdout)
    if not found:
        raise BuildError(f"{nvcc} does not say its version; {advice}")
    if found[2] != major:
        raise BuildError(f"nvcc is {found[1]}, but torch is built with CUDA {cuda}; {advice}")
    return str(nvcc), found[1]


def compile_command(release: CudaRelease, tools: Toolchain, source: str) -> list[str]:
    """nvcc hands a .cpp file to the host's compiler, along with the toolkit's headers."""
    torch = Path(tools.torch.folder)
    # The authors' C++17, unless torch's headers reject it.
    aten = torch / "include/ATen/ATen.h"
    standard = "c++20" if aten.is_file() and b"202002L" in aten.read_bytes() else "c++17"
    headers = [torch / "include", torch / "include/torch/csrc/api/include", tools.python_headers]
    # torch includes cuBLAS's and cuSPARSE's, which a bare compiler lacks and its wheels bring.
    headers += sorted(torch.parent.glob("nvidia/cu*/include"))
    code = f"arch={tools.target.replace('sm', 'compute')},code={tools.target}"
    return [
        *(tools.nvcc, "-ccbin", tools.cxx, "-Xcompiler", "-fPIC"),
        *((*NVCC_FLAGS, "-gencode", code) if source.endswith(".cu") else CXX_FLAGS),
        f"-std={standard}",
        f"-DTORCH_EXTENSION_NAME={release.extension}",
        "-DTORCH_API_INCLUDE_EXTENSION_H",
        tools.torch.abi_flag,
        *(f"-I{folder}" for folder in release.includes),
        *(word for folder in headers for word in ("-isystem", str(folder))),
        *("-c", source, "-o", f"{source}.o"),
    ]


def link_command(release: CudaRelease, tools: Toolchain, folder: Path) -> list[str]:
    """With no search path for libraries: torch has loaded them all by the time they are needed."""
    objects = [f"{source}.o" for source in release.sources]
    symbols = subprocess.run([tools.nm, "-P", *objects], cwd=folder, capture_output=True, text=True)
    (folder / _LEFT_OUT).write_text(_left_out_source(release, symbols.stdout))
    return [
        *(tools.cxx, "-shared", "-fPIC", tools.torch.abi_flag, "-o", EXTENSION),
        # The releases share names of functions with each other and with later ones.
        "-Wl,-Bsymbolic-functions",
        *(_LEFT_OUT, *objects, f"-L{Path(tools.torch.folder, 'lib')}"),
        *("-lc10", "-lc10_cuda", "-ltorch_cpu", "-ltorch_cuda", "-ltorch", "-ltorch_python"),
        *filter(None, [tools.torch.cudart]),
    ]


def _left_out_source(release: CudaRelease, symbols: str) -> str:
    """Makes each launcher that `nm -P` lists as undefined throw. Unbound, it would abort."""
    rows = [row[:2] for row in map(str.split, symbols.splitlines()) if len(row) > 1]
    defined = {name for name, kind in rows if kind != "U"}
    missing = {name for name, _ in rows if re.search(release.launchers, name)} - defined
    throw = 'throw std::runtime_error("this kernel was not compiled");'
    functions = [f'extern "C" void {name}() {{ {throw} }}\n' for name in sorted(missing)]
    return "".join(["#include <stdexcept>\n", *functions])
