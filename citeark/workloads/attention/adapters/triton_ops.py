"""The FlashAttention-2 paper's Triton baseline: the pinned file, under the installed compiler."""

import math
from collections.abc import Callable
from functools import cache
from pathlib import Path
from time import perf_counter
from typing import Any

import torch
from torch import Tensor

import citeark
from citeark.releases.loading import load_module
from citeark.releases.modules import cached_module
from citeark.releases.pinned import PythonRelease
from citeark.workloads.attention.adapters.packages import on_gpu, version_of
from citeark.workloads.attention.implementation import (
    Absent,
    Implementation,
    Passes,
    through_autograd,
)

_BLOCK = 128
_TRIALS = 4


def built(release: PythonRelease) -> Implementation | Absent:
    identity = (
        f"{release.module}.attention of {release.title}, wheel sha256:{release.sha256}, "
        "with the sequence_parallel whose backward is faster"
    )
    if not (path := cached_module(release)):
        hint = f"build it with: citeark build {release.name}"
        return Absent(release.name, f"the kernel of {release.title} is not built; {hint}", identity)
    chosen: dict[object, bool] = {}

    def prepare(q: Tensor, k: Tensor, v: Tensor, grad: Tensor, causal: bool) -> Passes:
        length, head_dim = q.shape[-2:]
        # Its kernels check no bounds, so another length would read and write past the end.
        if length % _BLOCK or head_dim not in (16, 32, 64, 128):
            raise citeark.Unavailable(
                f"it needs a length that is a multiple of {_BLOCK}, and head_dim 16, 32, 64 or 128"
            )
        attention, scale = _attention_of(release, path), head_dim**-0.5

        def passes(parallel: bool) -> Passes:
            own = through_autograd(lambda *inputs: attention(*inputs, scale, parallel))
            return own(q, k, v, grad, causal)

        cell = q.shape, q.dtype, causal
        if cell not in chosen:
            chosen[cell] = _backward_seconds(passes, True) < _backward_seconds(passes, False)
        return passes(chosen[cell])

    about = {
        "identity": identity,
        "version": f"{release.member} of {release.title} (sha256:{release.module_sha256}), "
        f"compiled by triton {version_of('triton')}",
        "kernels": "_(fwd|bwd)_kernel",
        "compiles": True,
    }
    return Implementation(release.name, on_gpu(prepare), about)


@cache
def _attention_of(release: PythonRelease, path: Path) -> Any:
    try:
        return load_module(release.module, path).attention
    except Exception as error:
        why = " ".join(str(error).split())
        raise citeark.Unavailable(
            f"the kernel of {release.title} cannot be loaded: {why}"
        ) from None


def _backward_seconds(passes: Callable[[bool], Passes], parallel: bool) -> float:
    """The paper's script keeps the faster setting. The forward kernel does not depend on it.

    A setting that fails loses. If both do, the call that is checked shows why.
    """
    forward, backward = passes(parallel)
    least = math.inf
    try:
        for _ in range(_TRIALS):
            out = forward()
            torch.cuda.synchronize()
            start = perf_counter()
            backward(out)
            torch.cuda.synchronize()
            least = min(least, perf_counter() - start)
    except Exception:
        return math.inf
    return least
