"""Tensors and NumPy arrays behind one interface. Neither library is imported for this."""

import math
import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

_TOLERANCES = {"bfloat16": 3e-2, "float16": 5e-3, "float32": 1e-3, "complex64": 1e-3}
"""float32 allows for TF32, which many GPU kernels use."""
_EIGHT_BITS = 0.15
DOUBLE_TOLERANCE = 1e-9


class Distance(NamedTuple):
    overall: float
    """The norm of the difference over that of the reference."""
    worst_row: float
    """One wrong row among a million hardly moves `overall`."""


def is_tensor(value: object) -> bool:
    torch = sys.modules.get("torch")
    return torch is not None and isinstance(value, torch.Tensor)


def is_any_array(value: object) -> bool:
    """Of strings or objects too."""
    numpy = sys.modules.get("numpy")
    return is_tensor(value) or (numpy is not None and isinstance(value, numpy.ndarray))


def is_array(value: Any) -> bool:
    return is_tensor(value) or (is_any_array(value) and value.dtype.kind in "biufc")


def is_of_a_parameter(array: Any) -> bool:
    """A model's weights, or a view of them."""
    if not is_tensor(array):
        return False
    base = array if array._base is None else array._base
    return isinstance(base, sys.modules["torch"].nn.Parameter)


def tolerance_of(array: Any) -> float:
    name = str(array.dtype).removeprefix("torch.")
    if "float" not in name and "complex" not in name:
        return 0.0
    return _EIGHT_BITS if name.startswith("float8") else _TOLERANCES.get(name, DOUBLE_TOLERANCE)


def copy_of(array: Any) -> Any:
    return array.detach().clone() if is_tensor(array) else array.copy()


def unchanged(array: Any, copy: Any) -> bool:
    if array.shape != copy.shape or array.dtype != copy.dtype:
        return False
    if is_tensor(array) and array.layout != sys.modules["torch"].strided:
        return True
    if not is_tensor(array) and array.dtype.hasobject:
        return bool(array.tobytes() == copy.tobytes())  # The same objects, in the same order.
    if is_tensor(array) and array.equal(copy):
        return True
    return bool(((array == copy) | ((array != array) & (copy != copy))).all())


def surely_unchanged(values: Sequence[Any], copies: Sequence[Any]) -> bool:
    """For several tensors of one device, in one wait for it. False means only: look at each."""
    both = [*values, *copies]
    if len(values) < 2 or not all(map(is_tensor, both)):
        return False
    torch, pairs = sys.modules["torch"], list(zip(values, copies, strict=True))
    alike = all((value.shape, value.dtype) == (copy.shape, copy.dtype) for value, copy in pairs)
    if not alike or {(value.device, value.layout) for value in both} != {
        (both[0].device, torch.strided)
    }:
        return False
    return not torch.stack([torch.ne(*_in_words(*pair)).any() for pair in pairs]).any()


def _in_words(*tensors: Any) -> Sequence[Any]:
    """As 64-bit words where the layout allows it, which a GPU compares far more quickly."""
    with suppress(RuntimeError):
        return [tensor.detach().view(-1).view(sys.modules["torch"].int64) for tensor in tensors]
    return tensors


def alike(found: Any, expected: Any) -> tuple[Any, Any]:
    """Both as tensors on one device, or both as arrays."""
    if is_tensor(found) or is_tensor(expected):
        torch = sys.modules["torch"]

        def tensor(value: Any) -> Any:
            exact = isinstance(value, float)
            return torch.as_tensor(value, dtype=torch.float64 if exact else None).detach()

        found = tensor(found)
        return found, tensor(expected).to(found.device)
    numpy = sys.modules["numpy"]
    return numpy.asarray(found), numpy.asarray(expected)


def distance(found: Any, expected: Any) -> Distance:
    """Of two arrays of one shape, from `alike`. NaN if only `found` has a NaN or an infinity."""
    if not math.prod(found.shape):
        return Distance(0.0, 0.0)
    if not tolerance_of(found) and not tolerance_of(expected):
        share = float((found != expected).sum()) / math.prod(found.shape)
        return Distance(share, 0.0)
    measure = _tensor_distance if is_tensor(found) else _array_distance
    result = measure(found, expected, careful=False)
    return result if math.isfinite(result.overall) else measure(found, expected, careful=True)


def _summary(errors: Any, sizes: Any) -> tuple[Any, Any]:
    typical = (sizes**2).mean() ** 0.5
    typical = typical + (typical == 0)  # Against a reference of zeros, the error is absolute.
    return (errors**2).mean() ** 0.5 / typical, (errors / (sizes + typical)).max()


def _tensor_distance(found: Any, expected: Any, careful: bool) -> Distance:
    """`careful` skips infinities and NaNs that the reference has too."""
    torch = sys.modules["torch"]
    wide = torch.float32 if found.element_size() <= 2 and not careful else torch.float64
    expected = expected.to(torch.complex128 if expected.is_complex() else wide)
    if found.element_size() == 1:
        found = found.to(wide)
    difference = expected - found
    if careful:
        same = (found == expected) | (found.isnan() & expected.isnan())
        difference = difference.masked_fill(same, 0)
        expected = expected.nan_to_num(0, 0, 0)
    rows = (x if x.dim() > 1 else x.reshape(-1, 1) for x in (difference, expected))
    errors, sizes = (torch.linalg.vector_norm(x, dim=-1) for x in rows)
    return Distance(*torch.stack(_summary(errors, sizes)).tolist())


def _array_distance(found: Any, expected: Any, careful: bool) -> Distance:
    numpy = sys.modules["numpy"]
    with numpy.errstate(all="ignore"):
        expected = expected.astype(numpy.result_type(expected, numpy.float64))
        difference = expected - found
        if careful:
            same = (found == expected) | (numpy.isnan(found) & numpy.isnan(expected))
            difference = numpy.where(same, 0, difference)
            expected = numpy.nan_to_num(expected, posinf=0, neginf=0)
        rows = (x if x.ndim > 1 else x.reshape(-1, 1) for x in (difference, expected))
        errors, sizes = (numpy.linalg.norm(x, axis=-1) for x in rows)
        return Distance(*map(float, _summary(errors, sizes)))


def extent(array: Any) -> tuple[int, int]:
    """The addresses of the memory that an array is a view of."""
    if is_tensor(array):
        try:
            storage = array.untyped_storage()
            return storage.data_ptr(), storage.data_ptr() + storage.nbytes()
        except RuntimeError:
            return 0, 0
    while is_array(array.base) and not is_tensor(array.base):
        array = array.base
    start = array.__array_interface__["data"][0]
    return start, start + array.nbytes


def overwrite(array: Any) -> None:
    """With NaN, or with the pattern 0x55 where the type has none. A read-only array stays."""
    filler = math.nan if tolerance_of(array) else 0x55
    with suppress(RuntimeError, ValueError, TypeError):
        if is_tensor(array):
            array.data.fill_(filler)
        else:
            array.fill(filler)
