"""Copies the inputs into the layout that a package wants, so that the timed calls need no copy.

The gradient is copied too: the backward of each view then hands the kernel a contiguous tensor.
"""

from collections.abc import Callable
from functools import partial

import torch
from torch import Tensor

from attention.implementation import Passes


def _by_token(tensor: Tensor) -> Tensor:
    return tensor.detach().transpose(1, 2).clone(memory_format=torch.contiguous_format)


def separate(
    attention: Callable[[Tensor, Tensor, Tensor], Tensor],
    q: Tensor,
    k: Tensor,
    v: Tensor,
    grad: Tensor,
) -> Passes:
    """For a function of three [batch, seq_len, heads, head_dim] tensors that returns a fourth."""
    inputs = [_by_token(tensor).requires_grad_() for tensor in (q, k, v)]
    incoming = _by_token(grad).transpose(1, 2)
    backward = partial(torch.autograd.grad, inputs=inputs, grad_outputs=incoming, retain_graph=True)
    return Passes(
        lambda: attention(*inputs).transpose(1, 2),
        lambda out: [one.transpose(1, 2) for one in backward(out)],
    )


def packed(
    attention: Callable[[Tensor], Tensor], q: Tensor, k: Tensor, v: Tensor, grad: Tensor
) -> Passes:
    """For a function of one [batch, seq_len, 3, heads, head_dim] tensor."""
    parts = [tensor.detach().transpose(1, 2) for tensor in (q, k, v)]
    qkv = torch.stack(parts, 2).contiguous().requires_grad_()
    incoming = _by_token(grad).transpose(1, 2)
    backward = partial(torch.autograd.grad, inputs=qkv, grad_outputs=incoming, retain_graph=True)
    return Passes(
        lambda: attention(qkv).transpose(1, 2),
        lambda out: backward(out)[0].permute(2, 0, 3, 1, 4).unbind(),
    )
