"""The command lines that compile and link a release, from the top of its unpacked source."""

import re
from collections.abc import Sequence
from pathlib import Path

from citeark.releases.cache import EXTENSION
from citeark.releases.pinned import CXX_FLAGS, NVCC_FLAGS, CudaRelease
from citeark.releases.toolchain import Toolchain

LEFT_OUT = "citeark_left_out.cpp"


def objects_of(release: CudaRelease) -> list[str]:
    return [f"{source}.o" for source in release.sources]


def compile_command(release: CudaRelease, tools: Toolchain, source: str) -> list[str]:
    common = [
        f"-std={_standard(tools)}",
        f"-DTORCH_EXTENSION_NAME={release.extension}",
        "-DTORCH_API_INCLUDE_EXTENSION_H",
        _abi(tools),
        *(f"-I{folder}" for folder in release.includes),
        *(word for folder in _headers(tools) for word in ("-isystem", str(folder))),
        *("-c", source, "-o", f"{source}.o"),
    ]
    # nvcc hands a .cpp file to the host's compiler, along with the toolkit's headers.
    nvcc = [tools.nvcc, "-ccbin", tools.cxx, "-Xcompiler", "-fPIC"]
    if not source.endswith(".cu"):
        return [*nvcc, *CXX_FLAGS, *common]
    code = f"arch={tools.target.replace('sm', 'compute')},code={tools.target}"
    return [*nvcc, *NVCC_FLAGS, "-gencode", code, *common]


def link_command(release: CudaRelease, tools: Toolchain) -> list[str]:
    """With no search path for libraries: torch has loaded them all by the time they are needed."""
    return [
        *(tools.cxx, "-shared", "-fPIC", _abi(tools), "-o", EXTENSION),
        # The releases share names of functions with each other and with later ones.
        "-Wl,-Bsymbolic-functions",
        LEFT_OUT,
        *objects_of(release),
        f"-L{Path(tools.torch.folder, 'lib')}",
        *("-lc10", "-lc10_cuda", "-ltorch_cpu", "-ltorch_cuda", "-ltorch", "-ltorch_python"),
        *filter(None, [tools.torch.cudart]),
    ]


def left_out_source(release: CudaRelease, listing: Sequence[str]) -> str:
    """Makes each launcher that `nm -P` lists as undefined throw. Unbound, it would abort."""
    rows = [row[:2] for row in map(str.split, listing) if len(row) > 1]
    defined = {name for name, kind in rows if kind != "U"}
    missing = {name for name, _ in rows if re.search(release.launchers, name)} - defined
    throw = 'throw std::runtime_error("this kernel was not compiled");'
    functions = [f'extern "C" void {name}() {{ {throw} }}\n' for name in sorted(missing)]
    return "".join(["#include <stdexcept>\n", *functions])


def _abi(tools: Toolchain) -> str:
    return f"-D_GLIBCXX_USE_CXX11_ABI={tools.torch.cxx11_abi:d}"


def _standard(tools: Toolchain) -> str:
    """The authors' C++17, unless torch's headers refuse it."""
    header = Path(tools.torch.folder, "include", "ATen", "ATen.h")
    return "c++20" if header.is_file() and b"202002L" in header.read_bytes() else "c++17"


def _headers(tools: Toolchain) -> list[Path]:
    """torch includes cuBLAS's and cuSPARSE's, which a bare compiler lacks and its wheels bring."""
    torch = Path(tools.torch.folder)
    own = [torch / "include", torch / "include/torch/csrc/api/include", tools.python_headers]
    return [*own, *sorted(torch.parent.glob("nvidia/cu*/include"))]
