"""Imports a build under a name of its own, so that releases of one package can share a process."""

import functools
import importlib.util
import sys
from pathlib import Path
from types import ModuleType

from citeark.releases.cache import EXTENSION, INTERFACE, Build


@functools.cache
def load_interface(build: Build) -> ModuleType:
    """The authors' Python interface, bound to this build. torch must be imported already."""
    prefix, name = f"citeark_{build.release.name}", build.release.extension
    extension = load_module(f"{prefix}.{name}", build.folder / EXTENSION)
    # An installed flash_attn has, or will import, an extension of the same name.
    other, sys.modules[name] = sys.modules.get(name), extension
    try:
        return load_module(f"{prefix}.interface", build.folder / INTERFACE)
    finally:
        del sys.modules[name]
        if other:
            sys.modules[name] = other


def load_module(name: str, path: Path) -> ModuleType:
    """Its relative imports start from `name`. It takes no place in `sys.modules`."""
    spec = importlib.util.spec_from_file_location(name, path)
    assert spec and spec.loader
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module
