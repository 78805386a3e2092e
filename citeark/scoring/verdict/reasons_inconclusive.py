"""The reasons that come from the values: why readings stay open, or which way a claim is wrong."""

import math
from collections.abc import Callable, Iterator

from citeark.model.base import Reading
from citeark.model.conclusions import Remedy
from citeark.model.listing import counted, listed, some_of
from citeark.model.verdicts import Reason, ReasonCode
from citeark.scoring.samples.diagnostics import NOTICEABLE_BIAS
from citeark.scoring.statistics.aggregates import Summary
from citeark.scoring.statistics.effect_sizes import basis_of
from citeark.scoring.verdict.direction import good_side, is_of_unknown_owner
from citeark.scoring.verdict.evaluation import Case
from citeark.scoring.verdict.notes import is_stated, repeat_hint

MOST_ADVISED = 20
"""Processes. A value that more would not decide is at the edge for any practical purpose."""
STEADIER = "Find the cause of the slow calls. If it is the machine, measure on a quiet one."
NEWEST_ALONE = (
    "Score the newest run alone, or state each run's commit, so that other code is kept apart."
)


def value_reasons(case: Case) -> Iterator[Reason]:
    decision, analysis = case.decision, case.counted
    if decision.answer == "refuted":
        yield _refutation(case)
    if decision.answer != "unresolved":
        return
    holding = [reading for reading, outcome in decision.outcomes.items() if outcome == "holds"]
    failing = [reading for reading, outcome in decision.outcomes.items() if outcome == "fails"]
    if holding and failing:
        yield Reason(
            code="ambiguous_aggregation",
            message=f"The words allow several readings. It holds as {listed(holding)}, and "
            f"fails as {listed(failing)}.",
            next="Find out which statistic is meant and pin it, with `reading` in the claim or "
            "with --reading.",
            command=case.command("--reading", next(iter(decision.outcomes))),
        )
    if decision.saving_senses:
        sense = decision.saving_senses[0]
        yield Reason(code="ambiguous_wording", message=sense.message, next=sense.next)
    if runs := decision.dissenting_runs():
        newest = describe_newest(case, runs)
        message = f"{newest} gives another answer than all runs together."
        yield Reason(code="runs_disagree", message=message, next=NEWEST_ALONE)
        return
    if unstable := decision.unstable():
        message = "Some calls take far longer than the rest, so medians and arithmetic means do "
        message += f"not agree on {listed(unstable)}."
        yield case.to_measure("unstable_timing", message, STEADIER)
    if imprecise := decision.imprecise():
        target = decision.question.target
        remedy = more_precision(
            case,
            lambda summary: all(summary.margin(r, target).outcome != "open" for r in imprecise),
        )
        which = f" for {listed(imprecise)}" if case.pairing.cells > 1 else ""
        message = f"The interval reaches over an edge of the accepted range{which}."
        if remedy.doubt == "drift" and analysis:
            message += f" It covers a drift of up to {analysis.drift:.0%} over the rounds."
        command = None if remedy.options is None else case.measuring_command(*remedy.options)
        yield Reason(
            code="unstable_timing" if remedy.doubt == "drift" else "insufficient_precision",
            message=message,
            next=remedy.action,
            command=command,
        )


def describe_newest(case: Case, runs: set[str]) -> str:
    assert case.body
    found = [run for name, run in case.body.runs.items() if name in runs]
    which = "The newest run" if all(run.date for run in found) else "A run that may be the newest"
    return f"{which}, in {some_of(sorted({run.address for run in found}))},"


def more_precision(case: Case, decides: Callable[[Summary], bool]) -> Remedy:
    """What it would take until `decides` is true of the intervals."""

    def more_runs(action: str, options: list[str] | None = None) -> Remedy:
        return Remedy(doubt="too_few_runs", action=action, options=options)

    assert case.body
    pairs = [pair for pair in case.pairing.pairs if not pair.set_aside]
    bases = {basis_of(pair, case.pairing) for pair in pairs}
    if case.counted and case.counted.drift:
        action = "Find out why calls change as a process goes on: warm-up, a leak, or heat."
        return Remedy(doubt="drift", action=action)
    is_imported = case.body.origin == "imported"
    if is_imported and bases != {"between_processes"}:
        if "assumed" in bases:
            return more_runs(f"Make the noise known: {repeat_hint(case.body)}.")
        if is_stated(case):
            return more_runs(
                "Have the tool keep its samples, or give the files of five or more runs."
            )
    if "assumed" in bases:
        return more_runs("Repeat the measurement, so that its noise is known.", [])
    if bases <= {"rounding", "exact"}:
        action = "Get the values with more digits, or measure them."
        return Remedy(doubt="rounding", action=action, options=[])
    percentile = case.pairing.percentile
    if percentile not in (None, 50):
        return more_runs(
            f"Take more samples: few of them lie beyond a p{percentile:g}.",
            ["--rounds", str(4 * max(pair.repeats for pair in pairs))],
        )
    have = min(pair.processes for pair in pairs)
    growth = case.decision.growth_needed(decides, most=max(MOST_ADVISED / have, 2))
    if growth is None:
        action = "The value is at the edge of the accepted range: more runs are unlikely to decide."
        if (error := math.expm1(case.pairing.control_error)) > NOTICEABLE_BIAS:
            action = (
                f"A configuration timed against itself is off by {error:.1%}, and nothing nearer "
                "to the accepted range's edge can be decided. Measure on a quieter machine."
            )
        return Remedy(doubt="at_the_edge", action=action)
    if is_imported:
        return more_runs(
            f"About {math.ceil(growth)} times as many repeats would decide it, if the values stay "
            "as they are."
        )
    total = max(math.ceil(have * growth), 5 if have == 1 else 0)
    return more_runs(
        f"About {counted(total - have, 'more process')} ({total} in all) would "
        "decide it, if the values stay as they are.",
        ["--processes", str(total)],
    )


def _refutation(case: Case) -> Reason:
    """Better than claimed only if every reading that was scored fails on the good side."""
    assert case.counted
    decision, high = case.decision, good_side(case)
    or_better = decision.question.target.opened(high)
    # With no cell in the accepted range, `some` fails on the bad side as soon as one cell is there.
    readings: list[Reading] = ["every" if item == "some" else item for item in decision.outcomes]
    is_better = all(decision.margin(item, or_better).outcome != "fails" for item in readings)
    is_better = is_better and not is_of_unknown_owner(case)
    values = case.counted.typical.values().tolist()
    worse = sum(or_better.band.margin(value, value).outcome == "fails" for value in values)
    cells = f"{worse} of {len(values)} measured configurations are worse than the accepted range"
    step = "Restate the claim with the measured values"
    if case.pairing.cells == 1:
        message = f"The value is {'better' if is_better else 'worse'} than the accepted range."
    elif is_better:
        message = f"Every reading fails on the good side{f', though {cells}' if worse else ''}."
    else:
        message = f"Every reading fails, and {cells}."
        step += ", or narrow it to where it holds"
    code: ReasonCode = "better_than_claimed" if is_better else "worse_than_claimed"
    return Reason(code=code, message=message, next=f"{step}.")
