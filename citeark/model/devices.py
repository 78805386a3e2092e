"""Device names across their spellings."""

import re
from functools import lru_cache

_VENDORS = frozenset({"nvidia", "amd", "intel", "apple", "tesla", "geforce", "instinct"})
_FILLER = frozenset(
    {"gpu", "tensor", "core", "r", "tm", "graphics", "processor", "accelerator", "chip", "silicon"}
)
_SLICES = frozenset({"mig", "vgpu"})
_VARIANTS = _SLICES | {"ti", "super", "laptop", "mobile", "max", "pro", "ultra", "d", "ada"}
_VARIANTS |= {"xt", "xtx"}
"""Words that make another product of a name: an "RTX 3080 Ti" is no "RTX 3080"."""

# Drivers leave out what the data sheets put in. Each rule: these words imply those.
_IMPLIED = [
    ({"b200"}, {"sxm"}),
    ({"mi300x"}, {"oam"}),
    *(({card}, {"pcie"}) for card in ("l4", "t4", "l40s", "l40", "a10", "a30", "a40")),
    ({"v100"}, {"volta"}),
    *(({card}, {"ampere"}) for card in ("a100", "a800", "a10", "a30", "a40", "a6000", "3090")),
    *(({card}, {"hopper"}) for card in ("h100", "h200", "h800", "h20", "gh200")),
    *(({card}, {"blackwell"}) for card in ("b100", "b200", "b300", "gb200", "gb300", "5090")),
]
# In GB, of the cards that come in one size. A variant's counts only for that variant.
_MEMORY = [
    (set(name.split()), f"{size}gb")
    for size, names in {
        8: "rtx 2080|rtx 2080 super|rtx 3070|rtx 3070 ti|rtx 3060 ti|rtx 4060|gtx 1080",
        11: "rtx 2080 ti|gtx 1080 ti",
        12: "rtx 3080 ti|rtx 4070|rtx 4070 super|rtx 4070 ti|rtx 5070",
        16: "t4|a4000|rtx 4080|rtx 4080 super|rtx 4070 ti super|rtx 5070 ti|rtx 5080",
        24: "l4|a10|a10g|a30|a5000|rtx 3090|rtx 3090 ti|rtx 4090|rtx 4090 d|7900 xtx",
        32: "rtx 5090|mi100",
        48: "l40|l40s|l20|a40|a6000|rtx 6000 ada",
        64: "mi210",
        80: "h100 sxm|h100 pcie",
        94: "h100 nvl",
        128: "mi250|mi250x|mi300a",
        141: "h200",
        180: "b200",
        192: "mi300x",
        256: "mi325x",
    }.items()
    for name in names.split("|")
]
_FORMS = frozenset({"sxm", "pcie", "nvl"})
_VIRTUAL = re.compile(r"\bgrid\b|\b(?:[ahlptv][0-9]+[a-z]{0,2}|rtx ?\w+)(?:-[0-9])?-[0-9]+[abcq]\b")
"""A vGPU profile: "GRID A100-4C", "NVIDIA A10-8Q"."""
_SERVER = re.compile(r"\b[dh]gx[\s-]*([ahbv][0-9]00)\b(?:[\s-]*(?:[3-9][0-9]{2}|1[0-9]{3})\s?gb)?")
"""It holds cards of that model in the SXM form, and may be named by the memory of them all."""
_MAC = re.compile(r"\b(?:macbook|imac|mac)\b(?: (?:pro|air|mini|studio)\b)?")


def _words(name: str) -> set[str]:
    text = name.lower().replace("pci-e", "pcie")
    text = _SERVER.sub(r"\1 sxm", text)
    text += " vgpu" if _VIRTUAL.search(text) else ""
    text += " mig" if re.search(r"\b[1-7]g\.[0-9]+gb", text) else ""
    if re.search(r"\bm[1-9]\b", text):  # The "Pro" of a "MacBook Pro" is not that of its chip.
        text = _MAC.sub(" ", text)
    if "b200" in text:  # It was announced with its raw size.
        text = re.sub(r"\b192(?=\s?g)", "180", text)
    text = re.sub(r"(?<![a-z0-9])([0-9]+)\s?gi?b?(?![a-z0-9])", r"\1gb", text)
    text = re.sub(r"(?<![a-z0-9])(rtx|gtx)(?=[0-9])", r"\1 ", text)
    text = re.sub(r"(?<=[0-9]{4})(ti|d)(?![a-z0-9])", r" \1", text)
    text = re.sub(r"sxm[\s-]?[0-9](?![a-z0-9])", "sxm", text)
    return set(re.findall(r"[^\W_]+(?:\.[0-9]+)?", text))


def _stated(name: str) -> set[str]:
    """The words that tell devices apart. The kind of memory only ever implies the form."""
    words = _words(name)
    if {"h100", "hbm3"} <= words and not words & _FORMS:
        words.add("sxm")
    telling = {word for word in words - _VENDORS - _FILLER if not re.match("hbm|gddr", word)}
    return telling or words - _FILLER or words


@lru_cache(maxsize=1024)
def device_key(name: str) -> frozenset[str]:
    """Equal for two spellings of one device."""
    words = _stated(name)
    if "h200" in words and not words & _FORMS:
        words.add("sxm")  # The driver calls the SXM part plain "NVIDIA H200".
    for needed, implied in _IMPLIED:
        if needed <= words:
            words |= implied
    if not any(word.endswith("gb") for word in words):
        variants = words & _VARIANTS
        words |= {size for card, size in _MEMORY if card <= words and variants <= card}
    return frozenset(words)


@lru_cache(maxsize=1024)
def admits(claimed: str, actual: str) -> bool:
    """Whether `actual` is a device that `claimed` describes. A bare "A100" admits any A100."""
    if " or " in claimed:
        return any(admits(item, actual) for item in re.split(",? or |, ", claimed))
    wanted, have = _stated(claimed), device_key(actual)
    if wanted <= _VENDORS:
        return wanted <= _words(actual)
    family_only = not any(character.isdigit() for character in "".join(wanted))
    return wanted <= have and (family_only or wanted & _VARIANTS == have & _VARIANTS)


def kind_of(name: str) -> str:
    """ "gpu" or "cpu" where the name tells, and else nothing."""
    text = name.lower()
    if re.search(r"\b(?:gpu|nvidia|geforce|tesla|radeon|instinct|[rg]tx|[ahvb][12]00)\b", text):
        return "gpu"
    return "cpu" if re.search(r"\b(?:cpu|xeon|epyc|ryzen|core|processor|apple m\d)", text) else ""
