"""Where builds are kept. No path is recorded in one, so the cache can be moved or copied."""

import hashlib
import json
import os
import sysconfig
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from citeark.releases.pinned import CXX_FLAGS, NVCC_FLAGS, TARGETS, BuildError, CudaRelease

MANIFEST = "build.json"
INTERFACE = "interface.py"
EXTENSION = "extension.so"


class Runtime(NamedTuple):
    """What an extension is bound to, other than the GPU."""

    torch: str
    cuda: str | None
    python: str = sysconfig.get_config_var("SOABI")
    """Such as cpython-312-x86_64-linux-gnu, which also names the processor and system."""


@dataclass(frozen=True)
class Build:
    release: CudaRelease
    target: str
    nvcc: str
    folder: Path


def releases_folder() -> Path:
    if named := os.environ.get("CITEARK_CACHE_DIR"):
        return Path(named).expanduser().absolute() / "releases"
    # Imported here, since a worker loads this module, and may have no more than its workload needs.
    from platformdirs.unix import Unix

    return Unix("citeark").user_cache_path / "releases"


def cannot_build(error: OSError) -> BuildError:
    return BuildError(
        f"cannot build in {releases_folder()}: {error}; CITEARK_CACHE_DIR names another place"
    )


def folder_of(release: CudaRelease, runtime: Runtime, target: str) -> Path:
    recipe = release.sha256, release.sources, release.includes, CXX_FLAGS, NVCC_FLAGS
    key = hashlib.sha256(json.dumps([recipe, runtime]).encode()).hexdigest()[:16]
    return releases_folder() / f"{release.project}-{release.version}-{target}-{key}"


def _sizes(folder: Path) -> dict[str, int]:
    return {name: (folder / name).stat().st_size for name in (INTERFACE, EXTENSION)}


def write_manifest(folder: Path, release: CudaRelease, runtime: Runtime, nvcc: str) -> None:
    about = {"release": release.requirement, "sha256": release.sha256, **runtime._asdict()}
    text = json.dumps({**about, "nvcc": nvcc, "sizes": _sizes(folder)}, indent=2)
    (folder / MANIFEST).write_text(f"{text}\n", encoding="utf-8")


def builds_of(release: CudaRelease, runtime: Runtime) -> dict[str, Build]:
    """By target. One that was copied only in part does not count."""
    found = {}
    for target in TARGETS:
        folder = folder_of(release, runtime, target)
        with suppress(OSError, ValueError, KeyError, TypeError):
            manifest = json.loads((folder / MANIFEST).read_bytes())
            if _sizes(folder) == manifest["sizes"]:
                found[target] = Build(release, target, manifest["nvcc"], folder)
    return found
