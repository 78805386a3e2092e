"""The command that builds authors' own releases."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from citeark.errors import InputError

if TYPE_CHECKING:
    from citeark.releases.cache import Build


def build(
    names: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="NAME", help="Such as flash2 or flash-attn==2.0.4. With none, list them."
        ),
    ] = None,
    archive: Annotated[
        list[Path] | None,
        typer.Option(metavar="PATH", help="A source archive, or a folder of them: no download."),
    ] = None,
    arch: Annotated[
        str | None,
        typer.Option("--arch", metavar="ARCH", help="Such as sm_90. Default: this machine's GPU."),
    ] = None,
    jobs: Annotated[
        int | None,
        typer.Option(
            "--jobs", "-j", metavar="N", min=1, help="Compilers at once. Default: what fits."
        ),
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Replace what is built.")] = False,
) -> None:
    """Download and compile a paper's own kernels, into a cache."""
    if sys.platform != "linux":
        raise InputError("the authors' releases build on Linux only")
    from citeark.releases import compilation
    from citeark.releases.modules import cached_module, extract_module
    from citeark.releases.pinned import CudaRelease, PythonRelease, release_named

    if names:
        releases, archives = list(dict.fromkeys(map(release_named, names))), archive or ()
        for release in (one for one in releases if isinstance(one, PythonRelease)):
            found = None if force else cached_module(release)
            folder = (found or extract_module(release, archives)).parent
            print(f"{release.name}: {_state(not found)} in {folder}", flush=True)
        if compiled := [one for one in releases if isinstance(one, CudaRelease)]:
            compilation.build(compiled, _tell, archives=archives, arch=arch, jobs=jobs, force=force)
    elif archive or arch is not None or jobs or force:
        raise InputError("name what to build, as in: citeark build flash2 flash1 triton_ops")
    else:
        _list()


def _state(is_new: bool) -> str:
    return "built" if is_new else "already built"


def _tell(built: "Build", is_new: bool) -> None:
    state = _state(is_new)
    print(f"{built.release.name}: {state} for {built.target} in {built.folder}", flush=True)


def _list() -> None:
    from citeark.releases.cache import builds_of, releases_folder
    from citeark.releases.modules import cached_module
    from citeark.releases.pinned import RELEASES, BuildError, PythonRelease
    from citeark.releases.toolchain import choose_target, find_torch

    torch, target = None, None
    try:
        torch = find_torch()
        target = choose_target(torch, None)
        here = f"Here: torch {torch.version}, {target}"
    except BuildError as error:
        here = f"Here: {error}"
    for release in RELEASES:
        if isinstance(release, PythonRelease):
            state = "built" if cached_module(release) else "not built"
        else:
            built = builds_of(release, torch.runtime) if torch else {}
            state = f"built for {' and '.join(built)}" if built else "not built"
            if built and target and target not in built:
                state += f", not for {target}"
        print(f"{release.name}  {release.requirement}  {state}")
    print(f"{here}\nCache: {releases_folder()}")
