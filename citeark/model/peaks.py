"""Data-sheet peaks: dense rates, without the doubling that vendors quote for sparsity."""

import re
from collections.abc import Sequence
from typing import Literal, get_args

from pydantic import Field

from citeark.model.base import Positive, Record, Text
from citeark.model.devices import admits

Dtype = Literal["fp64", "fp32", "tf32", "fp16", "bf16", "fp8", "fp4", "int8"]
DTYPES: tuple[Dtype, ...] = get_args(Dtype)

_SEVERAL = re.compile(
    r"(?<![\w-])(?!1\b|1[x×])[0-9]+ ?[x×](?![a-z])|\s[x×] ?(?!1\b)[0-9]+\b|(?i:\b[dh]gx)"
)
"""As in "8x A100", "A100 x 8" and "DGX A100", which one card's sheet does not describe."""
_DTYPE_SPELLINGS = {"double": "fp64", "float": "fp32", "half": "fp16", "bfloat16": "bf16"}


class Peak(Record):
    """What one device can do at best."""

    device: Text
    tflops: dict[Dtype, Positive] = Field({}, description="Dense TFLOP/s (TOP/s for int8).")
    bandwidth: Positive | None = Field(None, description="Of device memory, in GB/s.")
    source: Text | None = None


def canonical_dtype(name: object) -> Dtype | None:
    """ "fp16" for "float16", "torch.half" and "FP16"; None for a name that is no known type."""
    text = str(name).lower().removeprefix("torch.")
    text = _DTYPE_SPELLINGS.get(text) or text.split("_")[0].replace("float", "fp")
    return next((dtype for dtype in DTYPES if text in (dtype, dtype.replace("fp", "f"))), None)


def _sheet(device: str, source: str, bandwidth: float, **tflops: float) -> Peak:
    return Peak.model_validate(
        {"device": device, "source": source, "bandwidth": bandwidth, "tflops": tflops}
    )


_V100 = "NVIDIA V100 data sheet (1165301)"
_A100 = "NVIDIA A100 data sheet (1758950)"
_H100 = "NVIDIA H100 Tensor Core GPU architecture white paper"
_ADA = "NVIDIA Ada GPU architecture white paper"
_AMPERE = {"fp64": 19.5, "fp32": 19.5, "tf32": 156, "fp16": 312, "bf16": 312, "int8": 624}
_HOPPER = {"fp64": 67, "fp32": 67, "tf32": 495, "fp16": 989, "bf16": 989, "fp8": 1979, "int8": 1979}
_NVL = {"fp64": 60, "fp32": 60, "tf32": 418, "fp16": 835, "bf16": 835, "fp8": 1671, "int8": 1671}

# Where matrix units serve a type, the value is theirs, with FP32 accumulation.
# fmt: off
PEAKS = (
    _sheet("V100 SXM2", _V100, 900, fp64=7.8, fp32=15.7, fp16=125),
    _sheet("V100 PCIe", _V100, 900, fp64=7, fp32=14, fp16=112),
    _sheet("V100S", _V100, 1134, fp64=8.2, fp32=16.4, fp16=130),
    _sheet("T4", "NVIDIA T4 data sheet (951643)", 320, fp32=8.1, fp16=65, int8=130),
    _sheet("A100 SXM4 40GB", _A100, 1555, **_AMPERE),
    _sheet("A100 SXM4 80GB", _A100, 2039, **_AMPERE),
    _sheet("A100 PCIe 40GB", _A100, 1555, **_AMPERE),
    _sheet("A100 PCIe 80GB", _A100, 1935, **_AMPERE),
    _sheet("L4", _ADA, 300, fp32=30.3, tf32=60, fp16=121, bf16=121, fp8=242, int8=242),
    _sheet("L40S", "NVIDIA L40S data sheet", 864,
           fp32=91.6, tf32=183, fp16=362, bf16=362, fp8=733, int8=733),
    _sheet("RTX 4090", _ADA, 1008,
           fp32=82.6, tf32=82.6, fp16=165.2, bf16=165.2, fp8=330.3, int8=660.6),
    _sheet("H100 SXM5", _H100, 3350, **_HOPPER),
    _sheet("H100 PCIe", _H100, 2000,
           fp64=51, fp32=51, tf32=378, fp16=756, bf16=756, fp8=1513, int8=1513),
    _sheet("H100 NVL", "NVIDIA H100 data sheet", 3900, **_NVL),
    _sheet("H200 SXM", "NVIDIA H200 data sheet", 4800, **_HOPPER),
    _sheet("H200 NVL", "NVIDIA H200 data sheet", 4800, **_NVL),
    _sheet("B200", "NVIDIA Blackwell data sheet, HGX B200", 7700,
           fp64=37, fp32=75, tf32=1100, fp16=2250, bf16=2250, fp8=4500, fp4=9000, int8=4500),
    _sheet("MI300X", "AMD Instinct MI300X data sheet", 5300,
           fp64=163.4, fp32=163.4, tf32=653.7, fp16=1307.4, bf16=1307.4, fp8=2614.9, int8=2614.9),
)
# fmt: on

HALF_RATE_DEVICES = ("RTX 4090",)
"""GeForce cards reach twice the listed fp16 and fp8 rates if they accumulate in fp16."""


def find_peaks(device: str, extra: Sequence[Peak] = ()) -> list[Peak]:
    """The sheets that may describe `device`: several for a name as vague as "H100".

    A finding's own sheets come before the built-in ones.
    """
    several = _SEVERAL.search(device)
    for table in (extra, () if several else PEAKS):
        if exact := [peak for peak in table if admits(peak.device, device)]:
            return exact
    if several or not any(map(str.isdigit, device)):
        return []
    return [peak for peak in PEAKS if admits(device, peak.device)]
