"""Words such as "backward" and "causal", and the parameter values that contradict them."""

from collections.abc import Iterable

from citeark.parsing.lexicon.phrase_table import Phrases

# Within a family the qualifiers exclude each other. Each lists its spellings.
_FAMILIES = {
    "pass": {
        "forward": "forward|fwd",
        "backward": "backward|bwd",
        "combined": "combined|forward+backward|fwd+bwd|fwd_bwd|forward-backward|fwd-bwd",
    },
    "mask": {
        "causal": "causal|causally",
        "non-causal": "non-causal|noncausal|non causal|unmasked|no mask|without causal"
        "|without a causal|no causal",
    },
    "phase": {"training": "training|train", "inference": "inference"},
    "stage": {"prefill": "prefill", "decode": "decode|decoding"},
    "dtype": {
        "fp64": "fp64|float64",
        "fp32": "fp32|float32",
        "tf32": "tf32",
        "fp16": "fp16|float16",
        "bf16": "bf16|bfloat16",
        "fp8": "fp8|float8",
        "int8": "int8",
    },
}
_FAMILY_OF = {name: family for family, members in _FAMILIES.items() for name in members}
_SPELLINGS = {words: name for members in _FAMILIES.values() for name, words in members.items()}
_VALUES = {word: name for words, name in _SPELLINGS.items() for word in words.split("|")}

QUALIFIERS = Phrases(_SPELLINGS)


def qualifier_of(param: str, value: object) -> str | None:
    """The qualifier that a parameter stands for: `causal: false` is "non-causal"."""
    text = str(value).lower().removeprefix("torch.")
    if param.lower() in ("causal", "is_causal"):
        if text in ("true", "1", "yes"):
            return "causal"
        return "non-causal" if text in ("false", "0", "no") else None
    if param.lower() == "mask" and text in ("none", "false"):
        return "non-causal"
    return _VALUES.get(text)


def contradicted(qualifiers: Iterable[str], param: str, value: object) -> str | None:
    """The qualifier that rules out this parameter value, if there is one."""
    if not qualifiers or not (actual := qualifier_of(param, value)):
        return None
    stated = [name for name in qualifiers if _FAMILY_OF[name] == _FAMILY_OF[actual]]
    # "Forward and backward" may mean each of them or their sum.
    if actual in stated or (actual == "combined" and len(stated) > 1):
        return None
    return stated[0] if stated else None
