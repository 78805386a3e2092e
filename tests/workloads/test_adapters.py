"""The adapters, against made-up packages that compute attention on the CPU, and on a GPU."""

import importlib
import sys
from pathlib import Path

import pytest

import citeark
from citeark.environments import declarations
from citeark.environments.cache import find_build
from citeark.environments.machine import gpu_architecture
from citeark.workload import ENVIRONMENT_FOLDERS
from tests.support import fault_of, finding, measure, save

pytestmark = pytest.mark.slow
torch = pytest.importorskip("torch")
adapters = importlib.import_module("attention.adapters")
flash_attn, triton_ops = adapters.flash_attn, adapters.triton_ops
reference = importlib.import_module("attention.reference")
Absent = importlib.import_module("attention.implementation").Absent
TorchDispatchMode = importlib.import_module("torch.utils._python_dispatch").TorchDispatchMode

KERNEL = '''
import time, torch
from torch.utils._python_dispatch import _disable_current_modes as unseen

class Kernel(torch.autograd.Function):
    """Like an extension, it wants dense tensors, and torch does not see what it does."""

    @staticmethod
    def forward(ctx, function, *inputs):
        assert all(one.is_contiguous() for one in inputs)
        with unseen(), torch.enable_grad():
            ctx.inputs = [one.detach().requires_grad_() for one in inputs]
            ctx.out = function(*(one.double() for one in ctx.inputs))
            return ctx.out.detach().to(inputs[0].dtype).contiguous()

    @staticmethod
    def backward(ctx, grad):
        assert grad.is_contiguous()
        with unseen():
            grads = torch.autograd.grad(ctx.out, ctx.inputs, grad.double())
            return None, *(one.contiguous() for one in grads)

def by_head(q, k, v, causal, scale=None):
    return torch.nn.functional.scaled_dot_product_attention(q, k, v, is_causal=causal, scale=scale)

def by_token(q, k, v, causal):
    return by_head(*(one.transpose(-3, -2) for one in (q, k, v)), causal).transpose(-3, -2)
'''
SECOND = """
def flash_attn_qkvpacked_func(qkv, dropout_p=0.0, softmax_scale=None, causal=False):
    assert dropout_p == 0 and softmax_scale is None
    return Kernel.apply(lambda qkv: by_token(*qkv.unbind(2), causal), qkv)
"""
FIRST = """
def flash_attn_unpadded_qkvpacked_func(
    qkv, cu_seqlens, max_seqlen, dropout_p, softmax_scale=None, causal=False
):
    with unseen():
        lengths = cu_seqlens.diff().tolist()
    assert cu_seqlens.dtype == torch.int32 and max_seqlen == max(lengths)
    assert dropout_p == 0 and softmax_scale is None
    each = lambda qkv: [by_token(*one.unbind(1), causal) for one in qkv.split(lengths)]
    return Kernel.apply(lambda qkv: torch.cat(each(qkv)), qkv)
"""
THIRD = """
def flash_attn_func(q, k, v, softmax_scale=None, causal=False):
    return Kernel.apply(lambda *inputs: by_token(*inputs, causal), q, k, v)"""
XFORMERS = """
MemoryEfficientAttentionCutlassOp, MemoryEfficientAttentionFlashAttentionOp = "cutlass", "flash"
class LowerTriangularMask: pass
used = []
def memory_efficient_attention(query, key, value, attn_bias=None, p=0.0, scale=None, *, op=None):
    used.append(op)
    causal = isinstance(attn_bias, LowerTriangularMask)
    return Kernel.apply(lambda *inputs: by_token(*inputs, causal), query, key, value)
"""
TRITON = """
from .. import trial
def attention(q, k, v, causal, sm_scale, sequence_parallel=False, /):
    def hook(_):
        time.sleep(0.1 * (sequence_parallel is trial.slow))
        if sequence_parallel is trial.failing:
            raise trial.error()
    trial.used.append(sequence_parallel)
    out = Kernel.apply(lambda *inputs: by_head(*inputs, causal, sm_scale), q, k, v)
    out.register_hook(hook)
    return out
"""
PACKAGES = {
    "flash_attn 2": ("flash_attn", "flash_attn/flash_attn_interface", SECOND),
    "flash_attn 1": ("flash_attn", "flash_attn/flash_attn_interface", FIRST),
    "flash3": ("flash3", "flash_attn_3/flash_attn_interface", THIRD),
    "flash3 beta": ("flash3", "flash_attn_interface", f"{THIRD}, None"),
    "xformers_cutlass": ("xformers_cutlass", "xformers/ops", XFORMERS),
    "xformers_flash": ("xformers_flash", "xformers/ops", XFORMERS),
    "triton_ops": ("triton_ops", "triton/trial", "used, slow, failing, error = [], 0, 0, OSError"),
}
BUILT = {"flash2": SECOND, "flash1": FIRST}
RELEASES = declarations.of_paper("flashattention-2")
TOPS = ("flash_attn", "flash_attn_3", "flash_attn_interface", "xformers", "triton")


class OnGpu(torch.Tensor):
    is_cuda = True
    __torch_function__ = torch._C._disabled_torch_function_impl


class Work(TorchDispatchMode):
    """The operations that would each launch a kernel."""

    def __init__(self):
        super().__init__()
        self.seen = []

    def __torch_dispatch__(self, function, types, args=(), kwargs=None):
        self.seen += [] if function.is_view else [str(function)]
        return function(*args, **kwargs or {})


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Gives the adapter of a made-up package, which hides any real one."""

    def ours():
        return [name for name in sys.modules if name.partition(".")[0] in TOPS]

    def load_file(name, path, load=flash_attn.load_file):
        return load(name, path.with_suffix(".py"))

    def add(case, code=None):
        if case in BUILT:
            extension = flash_attn.RELEASES[case].extension
            save(f"{case}/{extension}.py", code or KERNEL + BUILT[case])
            save(f"{case}/flash_attn_interface.py", f"from {extension} import *")
            return named(case)
        name, path, own = PACKAGES[case]
        for folder in Path(path).parents[:-1]:
            save(f"site/{folder}/__init__.py", "")
        save(f"site/{path}.py", code or KERNEL + own)
        if name == "triton_ops":
            save("triton_ops/wheel/triton/ops/flash_attention.py", KERNEL + TRITON)
        if name == "flash_attn":
            metadata = f"Name: flash-attn\nVersion: {case[-1]}.0.9"
            save(f"site/flash_attn-{case[-1]}.0.9.dist-info/METADATA", metadata)
        monkeypatch.syspath_prepend(tmp_path / "site")
        return named(name)

    # A dispatch mode imports this, and with it the real Triton, which can be loaded only once.
    importlib.import_module("torch._dynamo")
    for name in ours():
        monkeypatch.delitem(sys.modules, name)
    monkeypatch.setattr(citeark, "environment_folder", tmp_path.joinpath)
    monkeypatch.setattr(flash_attn, "load_file", load_file)
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    monkeypatch.setattr(torch.cuda, "synchronize", lambda: None)
    yield add
    flash_attn.interface_of.cache_clear()
    triton_ops._attention.cache_clear()
    for name in ours():
        del sys.modules[name]


def named(name):
    [found] = [one for one in adapters.adapters() if one.name == name]
    return found


def inputs(shape=(2, 3, 128, 64), dtype=torch.float16, device="cpu", kind=OnGpu):
    torch.manual_seed(0)
    made = [torch.randn(shape, device=device).to(dtype).as_subclass(kind) for _ in range(4)]
    return [one.requires_grad_(at < 3) for at, one in enumerate(made)]


def assert_right(out, grads, arguments, causal, tolerance):
    q, k, v, grad = arguments
    expected = reference.exact_attention(q, k, v, causal, None)
    expected |= reference.exact_attention(q, k, v, causal, grad)
    for found, (name, right) in zip([out, *grads], expected.items(), strict=True):
        assert (found.shape, found.dtype) == (q.shape, q.dtype)
        assert (found.float() - right).norm() < tolerance * right.norm(), name


@pytest.mark.parametrize("case", [*BUILT, *PACKAGES])
@pytest.mark.parametrize(
    ("shape", "causal"),
    [((2, 3, 128, 64), False), ((2, 3, 128, 64), True), ((1, 1, 256, 128), True)],
)
def test_results_are_right_and_the_timed_calls_copy_nothing(install, case, shape, causal):
    adapter, arguments = install(case), inputs(shape)
    with Work() as untimed:
        passes = adapter.prepare(*arguments, causal)
    with Work() as timed:
        out = passes.forward()
        grads = passes.backward(out)
    assert timed.seen == []
    assert adapter.rearranges == bool(untimed.seen)
    assert_right(out, grads, arguments, causal, 1e-3)
    for one in (out, *grads):
        one.data.fill_(torch.nan)
    assert all(map(torch.equal, arguments, inputs(shape)))


@pytest.mark.parametrize("case", [*BUILT, *PACKAGES])
def test_a_broken_package_or_a_cpu_tensor_is_unavailable(install, case):
    adapter = install(case, "raise OSError('undefined symbol: at_something')")
    with pytest.raises(citeark.Unavailable, match="need a GPU"):
        adapter.prepare(*inputs(kind=torch.Tensor), False)
    with pytest.raises(citeark.Unavailable, match="undefined symbol: at_something"):
        adapter.prepare(*inputs(), False)


def test_a_module_that_a_release_needs_is_named(install):
    with pytest.raises(citeark.Unavailable, match="No module named 'no_einops'"):
        install("flash2", "import no_einops").prepare(*inputs(), False)


@pytest.mark.parametrize(
    ("case", "shape", "dtype", "why"),
    [
        ("flash2", (1, 1, 128, 32), torch.float16, "64, 128, 256, not float16 with 32"),
        ("flash2", (1, 1, 128, 64), torch.float32, "not float32 with 64"),
        ("flash1", (1, 1, 128, 256), torch.bfloat16, "64, 128, not bfloat16 with 256"),
        ("triton_ops", (1, 1, 100, 64), torch.float16, "a multiple of 128"),
        ("triton_ops", (1, 1, 128, 256), torch.float16, "head_dim 16, 32, 64 or 128"),
    ],
)
def test_a_shape_with_no_kernel_is_unavailable(install, case, shape, dtype, why):
    with pytest.raises(citeark.Unavailable, match=why):
        install(case).prepare(*inputs(shape, dtype), False)


@pytest.mark.parametrize(
    ("said", "kind", "shown"),
    [
        (
            "It does not support:\n q\n`f` is not supported because:\n K > 9",
            citeark.Unavailable,
            "K > 9",
        ),
        ("backward requires A100", citeark.Unavailable, "backward requires A100"),
        ("illegal memory access", RuntimeError, "illegal memory access"),
    ],
)
def test_a_refusal_is_unavailable_and_a_fault_stays_one(install, said, kind, shown):
    code = f"def flash_attn_func(*_, causal): raise RuntimeError({said!r})"
    with pytest.raises(kind, match=f"^{shown}$"):
        install("flash3", code).prepare(*inputs(), False).forward()


@pytest.mark.parametrize("family", ["cutlass", "flash"])
def test_xformers_is_forced_to_its_op(install, family):
    install(f"xformers_{family}").prepare(*inputs(), False).forward()
    assert sys.modules["xformers.ops"].used == [family]


@pytest.mark.parametrize("loses_by", ["slow", "failing"])
@pytest.mark.parametrize("loser", [False, True])
def test_triton_gets_its_faster_backward_which_is_chosen_once_for_its_inputs(
    install, loses_by, loser
):
    adapter, arguments = install("triton_ops"), inputs()
    trial = importlib.import_module("triton.trial")
    setattr(trial, loses_by, loser)
    adapter.for_backward(*arguments, False)
    trial.used.clear()
    adapter.for_backward(*arguments, False).forward()
    assert trial.used == [not loser]
    setattr(trial, loses_by, not loser)
    adapter.for_backward(*inputs(), False).forward()
    assert trial.used[-1] == loser


def test_triton_does_not_fall_back_to_its_slower_setting_for_lack_of_memory(install):
    adapter, trial = install("triton_ops"), importlib.import_module("triton.trial")
    trial.failing, trial.error = True, torch.OutOfMemoryError
    with pytest.raises(torch.OutOfMemoryError):
        adapter.for_backward(*inputs(), False)


def test_what_is_missing_says_how_to_get_it(install, monkeypatch):
    monkeypatch.setattr(importlib.util, "find_spec", lambda _: None)
    found = [one for one in adapters.adapters() if isinstance(one, Absent)]
    hints = {
        "flash_attn": "pip install flash-attn",
        "flash3": "hopper",
        "xformers_cutlass": "pip install xformers",
        "xformers_flash": "pip install xformers",
        "flash3_arxiv": "July 2024, which citeark does not build",
        "flash2_5_8": "FlashAttention-2 2.5.8, which citeark does not build",
        "cudnn_9_1": "cuDNN 9.1.1.17, which citeark does not build",
        "triton_3_0": "Triton 3.0",
        "eager_2_3": "PyTorch 2.3.0, which citeark does not build",
        "eager_2023": "July 2023, which citeark does not build",
    }
    assert [one.name for one in found] == list(hints)
    assert [one.name for one in found if hints[one.name] not in one.because] == []
    assert len({one.identity for one in found}) == len(found)


def test_listing_the_adapters_imports_none_of_them(install):
    found = [install(case, "raise SystemExit") for case in (*BUILT, *PACKAGES)]
    assert not [one for one in found if isinstance(one, Absent)]
    assert not set(TOPS) & set(sys.modules)


def comparison(subject, baseline, **grid):
    sides = {"subject": {"impl": subject}, "baseline": {"impl": baseline}}
    return finding("2x faster", grid, {"workload": "attention"}, **sides)


def test_an_unbuilt_release_and_a_broken_package_stop_nothing(install, monkeypatch, tmp_path):
    monkeypatch.setenv("CITEARK_CACHE_DIR", str(tmp_path / "cache"))
    install("flash3", "raise OSError('built for another torch')")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "site"))
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "")
    cell = {"seq_len": [128], "head_dim": [64], "causal": [True], "pass": ["forward"]}
    measured = measure(comparison("flash2", "flash3", **cell))
    status, message = fault_of(measured, "flash2")
    assert status == "unavailable" and "GPU" in message
    status, message = fault_of(measured, "flash3")
    assert status == "unavailable" and "built for another torch" in message


@pytest.fixture
def real(monkeypatch):
    """Gives the adapter of a package that is installed or built. It builds none."""

    def adapter_of(name):
        if environment := RELEASES.get(name):
            built = find_build(environment, gpu_architecture()) or pytest.skip("it is not built")
            monkeypatch.setitem(ENVIRONMENT_FOLDERS, name, str(built.folder))
        if isinstance(adapter := named(name), Absent):
            pytest.skip(adapter.because)
        return adapter

    return adapter_of


@pytest.mark.gpu
@pytest.mark.parametrize("name", [*BUILT, *dict.fromkeys(case[0] for case in PACKAGES.values())])
@pytest.mark.parametrize("dtype", [torch.float16, torch.bfloat16], ids=["fp16", "bf16"])
@pytest.mark.parametrize("head_dim", [64, 128, 256])
@pytest.mark.parametrize("length", [333, 1024])
def test_a_real_package_agrees_with_the_reference(real, name, dtype, head_dim, length):
    adapter = real(name)
    arguments = inputs((2, 3, length, head_dim), dtype, "cuda", torch.Tensor)
    for causal in (False, True):
        try:
            passes = (adapter.for_backward or adapter.prepare)(*arguments, causal)
            out = passes.forward()
            grads = passes.backward(out)
        except citeark.Unavailable as why:
            has_all = torch.cuda.get_device_capability() in ((8, 0), (9, 0))
            release = flash_attn.RELEASES.get(name)
            assert not (release and has_all and head_dim in release.head_dims), why
            pytest.skip(str(why))
        limit = 2e-3 if dtype == torch.float16 else 1.6e-2
        assert_right(out, grads, arguments, causal, limit)
        assert_right(out, passes.backward(out), arguments, causal, limit)


@pytest.mark.gpu
@pytest.mark.parametrize("baseline", ["flash1", "triton_ops"])
def test_two_real_releases_are_measured_in_one_run(real, baseline):
    for name in ("flash2", baseline):
        real(name)
    grid = {"seq_len": [512], "head_dim": [64], "causal": [True], "pass": ["forward", "backward"]}
    measured = measure(comparison("flash2", baseline, **grid))
    for name in ("flash2", baseline):
        assert fault_of(measured, name) == ("ok", "")
        assert RELEASES[name].pins.items() <= measured.implementations[name].environment.items()
