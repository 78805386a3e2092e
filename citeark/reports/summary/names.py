"""What readers call a paper, a device, a setting, and the two sides of a claim."""

import re
from collections.abc import Iterable

from citeark.model.devices import device_key
from citeark.model.evidence.evidence import UNKNOWN_DEVICE
from citeark.model.finding.claim import Claim
from citeark.model.finding.finding import Finding
from citeark.model.listing import cut
from citeark.model.params import (
    CASE,
    IMPLEMENTATION,
    NAME,
    Selector,
    Value,
    selector_key,
    show_value,
)
from citeark.reports.summary.formatting import shortened

_DETAILS = re.compile(
    r"\b(NVIDIA|Tesla|GeForce|\d+ ?GB|HBM\w*|SXM\d?|PCIe|\d+-Core|Processor|CPU)\b|\((R|TM)\)|@.*",
    re.IGNORECASE,
)
_LONGEST_NAME = 48
_MOST_SETTINGS = 4


def paper_title(finding: Finding) -> str | None:
    """ "FlashAttention-2", without what follows its colon."""
    title = finding.source and finding.source.title
    return title.partition(": ")[0] if title else finding.paper_key


def short_devices(devices: Iterable[str]) -> dict[str, str]:
    """Such as H100. A device keeps its full name where the short one fits another too."""
    short = {name: _short_device(name) for name in devices}
    return {
        name: own
        if len({device_key(other) for other in short if short[other] == own}) == 1
        else shortened(name, _LONGEST_NAME)
        for name, own in short.items()
    }


def _short_device(name: str) -> str:
    if name.startswith(UNKNOWN_DEVICE):
        return "unnamed device"
    words = (word.strip("-") for word in _DETAILS.sub(" ", name).split())
    return shortened(" ".join(filter(None, words)) or name, _LONGEST_NAME)


def with_article(device: str) -> str:
    """ "An H100" and "a T4", but "8x A100" and "FlatAttention's chip"."""
    if re.match(r"\d|\S+'s |(an?|the|my|our) ", device, re.IGNORECASE):
        return device
    vowel_sounds = "AEFHILMNORSX" if re.match(r"[A-Z][A-Z0-9]", device) else "AEIOU"
    return f"{'an' if device[0].upper() in vowel_sounds else 'a'} {device}"


def setting_name(
    finding: Finding, name: str, value: Value | list[Value], is_side: bool = False
) -> str:
    """Such as "length 512", "causal" or "Triton". A word that names a side stands alone."""
    if isinstance(value, list):
        return " or ".join(setting_name(finding, name, one, is_side) for one in value)
    known = finding.names.get(name)
    if isinstance(known, dict) and show_value(value) in known:
        return known[show_value(value)]
    called = known if isinstance(known, str) else name
    if isinstance(value, bool):
        return called if value else f"not {called}"
    is_word = is_side and isinstance(value, str) and value[:1].isalpha()
    is_label = known is None and (is_word or name in (IMPLEMENTATION, CASE, NAME))
    return cut(value) if is_label else f"{called} {cut(value)}"


def settings_name(finding: Finding, params: Selector, is_side: bool = False) -> str:
    """An implementation comes first."""
    names = sorted(params, key=lambda name: name != IMPLEMENTATION)
    shown = [setting_name(finding, name, params[name], is_side) for name in names]
    return ", ".join(shown[:_MOST_SETTINGS] + ["…"] * bool(shown[_MOST_SETTINGS:]))


def comparison_name(finding: Finding, claim: Claim) -> str:
    """Such as "FlashAttention-2 against Triton, backward". What both sides share is said once."""
    subject, baseline = claim.subject, claim.baseline or {}
    shared = {
        name: value
        for name, value in subject.items()
        if name in baseline and selector_key({name: value}) == selector_key({name: baseline[name]})
    }
    sides = (
        settings_name(
            finding, {name: one for name, one in side.items() if name not in shared}, True
        )
        for side in (subject, baseline)
    )
    narrowed = {name: values[0] for name, values in claim.where.items() if len(values) == 1}
    unsaid = {
        name: value
        for name, value in narrowed.items()
        if name not in subject
        and setting_name(finding, name, value, True) not in claim.says.split(", ")[1:]
    }
    parts = [settings_name(finding, shared, True), " against ".join(filter(None, sides))]
    return ", ".join(filter(None, [*parts, settings_name(finding, unsaid, True)]))
