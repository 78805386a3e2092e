"""What a claim still needs: why it is not checked, and the one step that would help most."""

import json
import shlex
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from citeark.model.conclusions import Conclusion, Remedy, Step
from citeark.model.finding.claim import Claim
from citeark.model.finding.finding import Finding
from citeark.model.listing import list_params, listed
from citeark.model.params import IMPLEMENTATION, Selector, alternatives, identifying, show_value
from citeark.model.verdicts import ClaimVerdict, Reason
from citeark.releases.pinned import RELEASES
from citeark.reports.summary.names import settings_name, with_article
from citeark.reports.summary.reasons import REFUTATIONS

DRAFT_COMPLETED = "its draft completed"
_NO_RUN_HELPS = ("incorrect_output", "implausible_measurement", "metric_unavailable")
"""The same run again would meet these again."""


class Obstacle(NamedTuple):
    cause: str
    missing: str


def obstacles(
    finding: Finding, claim: Claim, entry: ClaimVerdict, devices: Mapping[str, str]
) -> Iterator[Obstacle]:
    """What keeps this evidence from giving a label. The gravest comes first."""
    if finding.todo_of(claim):
        yield Obstacle("it is still a draft", DRAFT_COMPLETED)
        return
    if need := finding.needs_of(claim):
        yield Obstacle(f"it needs {need.rstrip('.')}", need.rstrip("."))
        return
    if entry.has_reason("no_evidence") and not entry.not_run:
        yield Obstacle("no evidence covers it", "evidence")
        return
    if entry.has_reason("ambiguous_wording") and not entry.assessment:
        yield Obstacle("some of its words cannot be used", "words that can be scored")
    if entry.has_reason("incorrect_output"):
        yield Obstacle("a wrong output voids its timings", "runs with right outputs")
    if entry.has_reason("implausible_measurement"):
        yield Obstacle("some measurements are implausible", "plausible measurements")
    if entry.not_run:
        names = _names(finding, entry.not_run)
        is_replaced = entry.has_reason("implementation_substituted")
        cause = f"only a stand-in for {names} was run" if is_replaced else f"no run has {names}"
        yield Obstacle(cause, f"runs of {names}")
    elif entry.has_reason("implementation_substituted"):
        yield Obstacle("only a stand-in was run", "runs of the implementation that it names")
    if entry.has_reason("metric_unavailable"):
        where = f" in {sum(g.status == 'no_metric' for g in entry.missing)} settings"
        cause = f"the evidence does not give its quantity{where if entry.pairs else ''}"
        yield Obstacle(cause, "evidence of its quantity")
    if entry.has_reason("protocol_shortfall"):
        yield Obstacle("the run was smaller or shorter than it asks", "a full run")
    if entry.has_reason("incomplete_grid") and not entry.not_run:
        yield _incomplete(entry)
    if entry.has_reason("device_mismatch") and not entry.assessment:
        used, claimed = (
            with_article(devices[one or ""]) for one in (entry.device, entry.claimed_device)
        )
        cause = f"the runs are from {used} instead of {claimed}"
        yield Obstacle(cause, f"runs on {claimed}")


def _incomplete(entry: ClaimVerdict) -> Obstacle:
    if lacking := len(entry.missing):
        cause = f"{lacking} of {lacking + len(entry.pairs)} settings"
        return Obstacle(f"{cause} {'has' if lacking == 1 else 'have'} no value", "more settings")
    if not entry.pairs:
        return Obstacle("the baseline always ran out of memory", "sizes that the baseline can run")
    cause = "no setting at hand reaches it, but its best case may be among others"
    return Obstacle(cause, "the list of its settings")


def step_for(
    finding: Finding, claim: Claim, entry: ClaimVerdict, devices: Mapping[str, str]
) -> Step | None:
    """From the evidence that comes nearest to the claim as published."""
    if need := finding.needs_of(claim):
        return Step(action=f"It needs {need.rstrip('.')}.", command=None)
    remedy = entry.assessment.remedy if entry.assessment else None
    is_in_scope = entry.assessment and entry.assessment.basis == "as_published"
    reasons = [reason for reason in entry.reasons if reason.code not in REFUTATIONS]
    if remedy and is_in_scope and remedy.doubt != "missing_cells":
        return _from_remedy(finding, claim, remedy)
    if not finding.grid and (narrower := _narrowing(entry)):
        action = f"If the claim is only about the settings that have a value, add `{narrower}`."
        return Step(action=action, command=None)
    if entry.pairs and (gaps := [g.params for g in entry.missing if g.status == "no_metric"]):
        cells = [*gaps, *(pair.params for pair in entry.pairs)]
        names = identifying(cells)
        where = list_params([{name: gap[name] for name in names if name in gap} for gap in gaps])
        action = f"Measure its quantity at {where}; or leave that out with `where`."
        return Step(action=action, command=None)
    if stubborn := next(_stubborn(finding, entry), None):
        if stubborn.code != "implementation_unavailable" or not entry.not_run:
            return _from_reason(stubborn)
        absent = _names(finding, entry.not_run)
        return Step(action=f"Add runs of {absent}. {stubborn.message}", command=None)
    if entry.origin == "modelled":
        return None
    if not finding.can_measure(claim):
        own = [reason for reason in reasons if reason.code != "device_mismatch"]
        return next(map(_from_reason, own if not entry.assessment else reasons), None)
    is_elsewhere = not entry.device or entry.has_reason("device_mismatch")
    is_new = is_elsewhere or entry.origin == "reported"
    device = entry.claimed_device if is_new else None
    lacking = entry.not_run if not is_new else []
    what = _names(finding, lacking)
    parts = ["Measure", what, device and f"on {with_article(devices[device])}"]
    action = " ".join(filter(None, parts if what or device else ["Measure it in full"]))
    build = _pinned(finding, [claim.subject, claim.baseline or {}] if is_new else lacking)
    command = _command(build, [*finding.arguments_for(claim), "--run"])
    return Step(action=f"{action}.", command=command, build=build)


def _narrowing(entry: ClaimVerdict) -> str | None:
    """A `where` that leaves out just the cells in which a tool recorded another quantity."""
    if not entry.pairs or {gap.status for gap in entry.missing} != {"no_metric"}:
        return None
    for name in entry.pairs[0].params:
        kept = dict.fromkeys(pair.params.get(name) for pair in entry.pairs)
        if len(kept) <= 3 and all(gap.params.get(name) not in kept for gap in entry.missing):
            return f"where: {json.dumps({name: list(kept)}, ensure_ascii=False)}"
    return None


def _stubborn(finding: Finding, entry: ClaimVerdict) -> Iterator[Reason]:
    """The reasons that a build and a run would leave as they are."""
    was_tried = any(gap.status == "unavailable" for gap in entry.missing) or entry.has_reason(
        "implementation_substituted"
    )
    is_buildable = len(_pinned(finding, entry.not_run)) == len(entry.not_run) > 0
    for reason in entry.reasons:
        is_absent = reason.code == "implementation_unavailable" and was_tried and not is_buildable
        is_unread = reason.code == "ambiguous_wording" and not entry.assessment
        has_failed = reason.code == "incomplete_grid" and any(
            gap.status in ("crashed", "timed_out") for gap in entry.missing
        )
        if is_absent or is_unread or has_failed or reason.code in _NO_RUN_HELPS:
            yield reason


def _from_reason(reason: Reason) -> Step:
    return Step(action=f"{reason.message} {reason.next}", command=reason.command)


def _from_remedy(finding: Finding, claim: Claim, remedy: Remedy) -> Step:
    can_run = remedy.options is not None and finding.can_measure(claim)
    command = _command([], [*finding.arguments_for(claim), "--run", *(remedy.options or ())])
    return Step(action=remedy.action, command=command if can_run else None)


def _pinned(finding: Finding, selectors: Sequence[Selector]) -> list[str]:
    """The releases that `citeark build` provides for them. Only built-in workloads use any."""
    if finding.workload_file or finding.commands:
        return []
    plain = (one for selector in selectors for one in alternatives(selector))
    names = {show_value(one.get(IMPLEMENTATION)) for one in plain}
    return [release.name for release in RELEASES if release.name in names]


def _names(finding: Finding, selectors: Sequence[Selector]) -> str:
    return listed([settings_name(finding, one, True) for one in selectors])


def _command(build: Sequence[str], arguments: Sequence[str]) -> str:
    commands = [["citeark", "build", *build]] if build else []
    return " && ".join(map(shlex.join, [*commands, ["citeark", "verify", *arguments]]))


def first_step(conclusions: Sequence[Conclusion]) -> Step | None:
    """Of a headline claim if it can, and with a command. One serves all the findings of a paper."""
    ranked = sorted(conclusions, key=lambda c: (not c.headline, not (c.next and c.next.command)))
    steps = [(one.finding, one.next) for one in ranked if one.next]
    first = steps[0][1] if steps else None
    alike = [(name, step) for name, step in steps if first and step.action == first.action]
    papers = {name.rpartition("/")[0] for name, _ in alike}
    is_by_name = all(f" verify {name} " in (step.command or "") for name, step in alike)
    if not first or len(dict(alike)) < 2 or len(papers) > 1 or not is_by_name or "" in papers:
        return first
    build = [one.name for one in RELEASES if any(one.name in step.build for _, step in alike)]
    return Step(action=first.action, command=_command(build, [*papers, "--run"]), build=build)
