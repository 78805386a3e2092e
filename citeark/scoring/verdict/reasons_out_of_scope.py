"""Why evidence may answer for itself but not for the claim as published."""

from collections.abc import Iterator

from citeark.model.devices import admits
from citeark.model.evidence.evidence import UNKNOWN_DEVICE
from citeark.model.evidence.pooling import GC
from citeark.model.finding.finding import StandIn
from citeark.model.params import show_params
from citeark.model.verdicts import Reason
from citeark.parsing.lexicon import metrics
from citeark.scoring.verdict.evaluation import Case


def scope_reasons(case: Case) -> Iterator[Reason]:
    """With any of these, the verdict is unresolved whatever the answer `here`."""
    body = case.body
    if body is None:
        return
    claimed = case.finding.device_of(case.claim)
    if claimed and not admits(claimed, body.device):
        message = f"The claim is about {claimed}; the evidence is from {body.device}."
        is_unknown = body.device.startswith(UNKNOWN_DEVICE)
        flag = ", or name the device with --device" if is_unknown else ""
        yield case.to_measure("device_mismatch", message, f"Measure on {claimed}{flag}.")
    stand_ins = case.matching.stand_ins
    if stand_ins and not stand_ins_settle(case):
        yield Reason.joining(
            "implementation_substituted",
            [describe_stand_in(stand_in) for stand_in in stand_ins],
            next="Add evidence from the implementation that the claim names.",
            command=None,
        )
    if not body.is_independent:
        what = {"reported": "the source's own values", "modelled": "a model's output"}
        yield Reason(
            code="not_independent",
            message=f"The evidence is {what[body.origin]}, not a measurement.",
            next="Measure the claim, or import someone else's measurements.",
            command=case.measuring_command() if body.origin == "reported" else None,
        )
    if body.reduced:
        message = f"The run was reduced: {body.reduced}."
        step = "Measure the workload at its full size."
        yield case.to_measure("protocol_shortfall", message, step)
    asked = case.finding.protocol.gc
    if asked is not None and (used := body.facts.get(GC)) and (used == "on") != asked:
        message = f"The run had garbage collection {used}, and the finding asks otherwise."
        step = "Measure with the finding's protocol."
        yield case.to_measure("protocol_shortfall", message, step)


def stand_ins_settle(case: Case) -> bool:
    """Any implementation of an algorithm shows its counts, errors and growth. None shows another
    one's time, rate or power."""
    claim, scale = case.claim, case.scale
    is_timing = scale.nature != "plain" or claim.parsed.of_peak
    of_the_code = is_timing or metrics.depends_on_device(scale.metric)
    return claim.about == "algorithm" and bool(claim.growth_in or not of_the_code)


def describe_stand_in(stand_in: StandIn) -> str:
    because = f": {stand_in.because.rstrip('.')}" if stand_in.because else ""
    use, replaced = show_params(stand_in.use), show_params(stand_in.replaces)
    return f"{use} is a substitute for {replaced}{because}."
