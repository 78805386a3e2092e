"""The releases that citeark can build, and what it compiles or takes of each."""

from dataclasses import dataclass

from citeark.errors import CitearkError, InputError, suggest

_PYPI_FILES = "https://files.pythonhosted.org/packages"

CXX_FLAGS = ("-O3",)
NVCC_FLAGS = (
    "-O3",
    "--expt-relaxed-constexpr",
    "--expt-extended-lambda",
    "--use_fast_math",
    "--ptxas-options=-v",
)
"""Those of both releases' setup.py, less -lineinfo, whose tables for profilers would be most of a
build's size, and less the ones that only undo torch's defaults."""


class BuildError(CitearkError):
    """A release could not be fetched, compiled or loaded."""


@dataclass(frozen=True)
class Release:
    """An archive on PyPI, pinned by its hash."""

    name: str
    project: str
    version: str
    url: str
    sha256: str

    @property
    def requirement(self) -> str:
        return f"{self.project}=={self.version}"

    @property
    def title(self) -> str:
        return f"{self.project} {self.version}"

    @property
    def archive(self) -> str:
        return self.url.rpartition("/")[2]


@dataclass(frozen=True)
class CudaRelease(Release):
    """A source archive, from which an extension for torch is compiled."""

    extension: str
    interface: str
    """The Python file that imports the extension. Paths are from the archive's top folder."""
    sources: tuple[str, ...]
    includes: tuple[str, ...]
    launchers: str
    """Matches the symbols of kernel launchers, some of which are in files that are left out."""
    dtypes: tuple[str, ...]
    head_dims: tuple[int, ...]


@dataclass(frozen=True)
class PythonRelease(Release):
    """A wheel, of which one module is run as part of the package that is installed."""

    module: str
    module_sha256: str

    @property
    def member(self) -> str:
        return f"{self.module.replace('.', '/')}.py"


_SOURCE = "csrc/flash_attn"

FLASH2 = CudaRelease(
    name="flash2",
    project="flash-attn",
    version="2.0.4",
    url=f"{_PYPI_FILES}/81/29/7b1efb88be914d74d984848fb6cf3afcb7777f9120a989954d988bd37382/"
    "flash_attn-2.0.4.tar.gz",
    sha256="048dd6b61bbab3d49ed71530effa43cf36c9eb60e075c747fa2178e35b275e75",
    extension="flash_attn_2_cuda",
    interface="flash_attn/flash_attn_interface.py",
    sources=(
        *(
            f"{_SOURCE}/src/flash_{pass_}_hdim{head_dim}_{dtype}_sm80.cu"
            for pass_ in ("fwd", "bwd")
            for head_dim in (64, 128, 256)
            for dtype in ("fp16", "bf16")
        ),
        f"{_SOURCE}/flash_api.cpp",
    ),
    includes=(_SOURCE, f"{_SOURCE}/src", "csrc/cutlass/include"),
    launchers=r"run_mha_(fwd|bwd)_",
    dtypes=("float16", "bfloat16"),
    head_dims=(64, 128, 256),
)
FLASH1 = CudaRelease(
    name="flash1",
    project="flash-attn",
    version="1.0.9",
    url=f"{_PYPI_FILES}/96/9c/0550790c1f94bb223abd67cdeaece462c0ac56b5cf2cf84080a593e57987/"
    "flash_attn-1.0.9.tar.gz",
    sha256="7c7e29ce25c6135f7291d39d8ce96481b6de0dc14e85eae73d1e5b6258d43ed9",
    extension="flash_attn_cuda",
    interface="flash_attn/flash_attn_interface.py",
    sources=(
        *(
            f"{_SOURCE}/src/fmha_{pass_}_hdim{head_dim}.cu"
            for pass_ in ("bwd", "fwd")
            for head_dim in (64, 128)
        ),
        f"{_SOURCE}/fmha_api.cpp",
    ),
    includes=(_SOURCE, f"{_SOURCE}/src", f"{_SOURCE}/cutlass/include"),
    launchers=r"run_fmha_",
    dtypes=("float16", "bfloat16"),
    head_dims=(64, 128),
)
TRITON_OPS = PythonRelease(
    name="triton_ops",
    project="triton",
    version="2.1.0",
    url=f"{_PYPI_FILES}/5c/c1/54fffb2eb13d293d9a429fead3646752ea190de0229bcf3d591ba2481263/"
    "triton-2.1.0-0-cp311-cp311-manylinux2014_x86_64.manylinux_2_17_x86_64.whl",
    sha256="919b06453f0033ea52c13eaf7833de0e57db3178d23d4e04f9fc71c4f2c32bf8",
    module="triton.ops.flash_attention",
    module_sha256="d01e412bcc9d8f913cfed340ad33ebe6e564cef50d470ee9786a56c5b1fe3b0c",
)
RELEASES: tuple[CudaRelease | PythonRelease, ...] = (FLASH2, FLASH1, TRITON_OPS)

TARGETS = ("sm_80", "sm_90")
SUPPORTED_GPUS = "compute capability 8.x or 9.0 (Ampere, Ada or Hopper)"


def release_named(name: str) -> CudaRelease | PythonRelease:
    def folded(text: str) -> str:
        return text.lower().replace("_", "-").replace(" ", "")

    known = {
        spelling: release
        for release in RELEASES
        for spelling in (release.name, release.requirement)
    }
    for spelling, release in known.items():
        if folded(spelling) == folded(name):
            return release
    raise InputError(f"'{name}' is no pinned release; {suggest(name, known)}")


def target_of(capability: tuple[int, int]) -> str | None:
    """The authors compile once for all of 8.x. Their entry points reject anything after 9.0."""
    if capability[0] == 8:
        return "sm_80"
    return "sm_90" if capability == (9, 0) else None
