"""What the workloads need to know of a way to compute attention."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import torch
from torch import Tensor

import citeark

Attention = Callable[[Tensor, Tensor, Tensor, bool], Tensor]


class Passes(NamedTuple):
    """The calls to time. Both give [batch, heads, seq_len, head_dim] tensors, or views as such."""

    forward: Callable[[], Tensor]
    backward: Callable[[Tensor], Sequence[Tensor]]
    """From the output of `forward` to the gradients of q, k and v. It may be called again."""


Prepare = Callable[[Tensor, Tensor, Tensor, Tensor, bool], Passes]
"""Takes q, k, v, the gradient of the output, and whether to mask."""


@dataclass(frozen=True)
class Implementation:
    name: str
    prepare: Prepare
    about: Mapping[str, Any] = field(default_factory=dict)
    """Arguments for `Workload.implementation`."""
    rearranges: bool = False
    """`prepare` copies the inputs into another layout, which is not timed."""
    for_backward: Prepare | None = None
    """Takes the place of `prepare` where the backward pass is timed, and may tune it."""

    def add_to(self, workload: citeark.Workload) -> None:
        @workload.implementation(self.name, **self.about)
        def run(q: Tensor, k: Tensor, v: Tensor, grad: Tensor, causal: bool, pass_: str) -> object:
            if pass_ not in ("forward", "backward") or not isinstance(causal, bool):
                raise ValueError("pass is forward, backward or combined; causal is true or false")
            tuned = self.for_backward if pass_ == "backward" else None
            passes = (tuned or self.prepare)(q, k, v, grad, causal)
            if pass_ == "backward":
                out, names = passes.forward(), ("dq", "dk", "dv")
                return citeark.Timed(
                    lambda: dict(zip(names, passes.backward(out), strict=True)), reusable=True
                )
            if self.rearranges:
                return citeark.Timed(lambda: {"out": passes.forward()}, reusable=True)
            return {"out": passes.forward()}


class Absent(NamedTuple):
    """An implementation that cannot be had here. Nothing else may take its name."""

    name: str
    because: str
    identity: str

    def add_to(self, workload: citeark.Workload) -> None:
        workload.unavailable(self.name, self.because, identity=self.identity)


def through_autograd(attention: Attention) -> Prepare:
    """For a differentiable function that takes the inputs as they are."""

    def prepare(q: Tensor, k: Tensor, v: Tensor, grad: Tensor, causal: bool) -> Passes:
        return Passes(
            lambda: attention(q, k, v, causal),
            lambda out: torch.autograd.grad(out, (q, k, v), grad, retain_graph=True),
        )

    return prepare
