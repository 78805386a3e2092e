"""Where builds are kept. No path is recorded in one, so the cache can be moved or copied."""

import hashlib
import json
import os
import sysconfig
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
    if own := os.environ.get("CITEARK_CACHE_DIR"):
        return Path(own).expanduser().absolute() / "releases"
    shared = Path(os.environ.get("XDG_CACHE_HOME", ""))
    return (shared if shared.is_absolute() else Path.home() / ".cache") / "citeark" / "releases"


def cannot_build(error: OSError) -> BuildError:
    return BuildError(
        f"cannot build in {releases_folder()}: {error}; CITEARK_CACHE_DIR names another place"
    )


def folder_of(release: CudaRelease, runtime: Runtime, target: str) -> Path:
    recipe = release.sha256, release.sources, release.includes, CXX_FLAGS, NVCC_FLAGS
    key = hashlib.sha256(json.dumps([recipe, runtime]).encode()).hexdigest()[:16]
    return releases_folder() / f"{release.project}-{release.version}-{target}-{key}"


def write_manifest(folder: Path, release: CudaRelease, runtime: Runtime, nvcc: str) -> None:
    about = {"release": release.requirement, "sha256": release.sha256, **runtime._asdict()}
    sizes = {name: (folder / name).stat().st_size for name in (INTERFACE, EXTENSION)}
    text = json.dumps({**about, "nvcc": nvcc, "sizes": sizes}, indent=2)
    (folder / MANIFEST).write_text(f"{text}\n", encoding="utf-8")


def builds_of(release: CudaRelease, runtime: Runtime) -> dict[str, Build]:
    """By target. One that was copied only in part does not count."""
    found = {}
    for target in TARGETS:
        folder = folder_of(release, runtime, target)
        try:
            manifest = json.loads((folder / MANIFEST).read_bytes())
            sizes = {name: (folder / name).stat().st_size for name in (INTERFACE, EXTENSION)}
            if sizes == manifest["sizes"]:
                found[target] = Build(release, target, manifest["nvcc"], folder)
        except (OSError, ValueError, KeyError, TypeError):
            continue
    return found
