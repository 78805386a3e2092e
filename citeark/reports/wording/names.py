"""What readers call a paper, a device, a dataset, a configuration, and the two arms of a claim."""

import re
from collections.abc import Iterable, Sequence

from citeark.model.devices_and_peaks import device_key
from citeark.model.evidence.evidence import UNKNOWN_DEVICE
from citeark.model.finding.claim import Claim
from citeark.model.finding.finding import Finding
from citeark.model.listing import cut
from citeark.model.params import (
    ARM,
    BASELINE,
    CASE,
    IMPLEMENTATION,
    NAME,
    SUBJECT,
    Selector,
    Value,
    selector_key,
    show_params,
    show_value,
)
from citeark.model.verdicts import ClaimVerdict
from citeark.reports.wording.formatting import joined, shortened

_DETAILS = re.compile(
    r"\b(NVIDIA|Tesla|GeForce|\d+ ?GB|HBM\w*|SXM\d?|PCIe|\d+-Core|Processor|CPU)\b|\((R|TM)\)|@.*",
    re.IGNORECASE,
)
_LONGEST_NAME = 48
_MOST_PARAMS = 4


def paper_title(finding: Finding) -> str | None:
    """ "FlashAttention-2", without what follows its colon."""
    title = finding.source and finding.source.title
    return title.partition(": ")[0] if title else finding.paper_key


def short_devices(devices: Iterable[str]) -> dict[str, str]:
    """Such as H100. A device keeps its full name where the short one fits another too."""
    short = {name: _short_device(name) for name in devices}
    return {
        name: model
        if len({device_key(other) for other in short if short[other] == model}) == 1
        else shortened(name, _LONGEST_NAME)
        for name, model in short.items()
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


def a_device(name: str) -> str:
    return with_article(_short_device(name))


def distinction(result: ClaimVerdict, among: Sequence[ClaimVerdict]) -> str:
    """What tells a dataset from the others of its device."""
    alike = [result, *(other for other in among if other.device == result.device)]
    traits = [(other.origin, other.dataset, other.timer or "unnamed timer") for other in alike]
    return joined(*(values[0] for values in zip(*traits, strict=True) if len(set(values)) > 1))


def dataset_name(result: ClaimVerdict, among: Sequence[ClaimVerdict] = ()) -> str:
    """Such as "H100 (measured, cuda_events)". `among` a claim's results, the usual goes unsaid."""
    origin, timer = result.origin, result.timer
    if among:
        alike = [r for r in among if (r.origin, r.dataset) == (origin, result.dataset)]
        origin, timer = None if origin == "measured" else origin, distinction(result, alike)
    traits = joined(origin, result.dataset, timer)
    return f"{result.device} ({traits})" if traits else f"{result.device}"


def arms_of(result: ClaimVerdict) -> str:
    """As scored, with any substitute in place."""
    arms = (arm for arm in (result.subject, result.baseline) if arm is not None)
    return " against ".join(show_params(arm) or "any configuration" for arm in arms)


def params_name(finding: Finding, params: Selector, is_arm: bool = False) -> str:
    """Such as "Triton, length 512, causal". An implementation comes first."""
    names = sorted(params, key=lambda name: name != IMPLEMENTATION)
    texts = [_param_name(finding, name, params[name], is_arm) for name in names]
    return joined(*texts[:_MOST_PARAMS], "…" if texts[_MOST_PARAMS:] else "")


def _param_name(finding: Finding, name: str, value: Value | list[Value], is_arm: bool) -> str:
    """A word that names an arm stands alone."""
    if isinstance(value, list):
        return " or ".join(_param_name(finding, name, item, is_arm) for item in value)
    known = finding.names.get(name)
    if isinstance(known, dict) and show_value(value) in known:
        return known[show_value(value)]
    called = known if isinstance(known, str) else name
    if isinstance(value, bool):
        return called if value else f"not {called}"
    is_word = is_arm and isinstance(value, str) and value[:1].isalpha()
    is_label = known is None and (is_word or name in (IMPLEMENTATION, CASE, NAME))
    return cut(value) if is_label else f"{called} {cut(value)}"


def comparison_name(finding: Finding, claim: Claim) -> str:
    """Such as "FlashAttention-2 against Triton, backward". What both arms share is said once."""
    subject, baseline = claim.subject, claim.baseline or {}
    shared = {
        name: value
        for name, value in subject.items()
        if name in baseline and selector_key({name: value}) == selector_key({name: baseline[name]})
    }
    arms = ({name: arm[name] for name in arm if name not in shared} for arm in (subject, baseline))
    unsaid: Selector = {
        name: values[0]
        for name, values in claim.where.items()
        if len(values) == 1 and name not in subject
        if _param_name(finding, name, values[0], True) not in claim.says.split(", ")[1:]
    }
    ours, theirs = (params_name(finding, arm, True) for arm in arms)
    is_unnamed = baseline == {IMPLEMENTATION: BASELINE} and bool(finding.needs_of(claim))
    compared = joined(ours, "" if is_unnamed else theirs, by=" against ")
    if list(subject.values()) == [SUBJECT]:
        shared, compared = {}, "" if theirs in ("", BASELINE) else f"against {theirs}"
    elif (subject.get(ARM), baseline.get(ARM)) == (SUBJECT, BASELINE):
        compared = ""
    return joined(params_name(finding, shared, True), compared, params_name(finding, unsaid, True))
