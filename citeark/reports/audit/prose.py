"""What every audit says about causes and method, whatever the paper."""

_CAUSES = {
    "no_evidence": ("No evidence", "Nothing at hand counts for these claims."),
    "device_mismatch": (
        "Evidence from another device",
        "A result on one device neither supports nor refutes a claim about another.",
    ),
    "implementation_unavailable": (
        "An implementation was not run",
        "The evidence lacks a program that the claim names.",
    ),
    "implementation_substituted": (
        "A stand-in was measured",
        "Another program or release took the place of the one that the claim names.",
    ),
    "not_independent": (
        "Reported or modelled, not measured",
        "The evidence is the source's own numbers, or a model's.",
    ),
    "metric_unavailable": (
        "The metric was not recorded",
        "The evidence does not give the quantity that is claimed.",
    ),
    "incorrect_output": ("A wrong output", "A result was wrong, which voids its timing."),
    "implausible_measurement": (
        "An implausible measurement",
        "A value is beyond what the device can do, or seems cached.",
    ),
    "incomplete_grid": (
        "An incomplete grid",
        "Cells that have no value, or were not declared, could decide it.",
    ),
    "protocol_shortfall": (
        "The run fell short of the protocol",
        "It had too few repeats, or a reduced size.",
    ),
    "ambiguous_aggregation": (
        "The readings disagree",
        "The words allow several statistics. On this evidence, some hold and some fail.",
    ),
    "ambiguous_wording": ("The words leave something open", "The evidence does not settle it."),
    "runs_disagree": ("Runs disagree", "The newest run gives another answer than all together."),
    "unstable_timing": ("Unstable timing", "Some calls stall, or they drift over time."),
    "insufficient_precision": (
        "Not precise enough",
        "An interval reaches over an edge of the band, so the value could be on either side.",
    ),
}


def title_of(code: str) -> str:
    return _CAUSES[code][0]


def gloss_of(code: str) -> str:
    return _CAUSES[code][1]


PROSE = {
    "causes": "Why the strict verdict on a claim is unresolved, which does not mean that the "
    "claim is wrong. Each claim counts on the evidence that comes nearest to settling it.",
    "marks": "✓ holds, ✗ overstated, + understated, ≠ mixed, ? undecided, · no value, oom out of "
    "memory. A value with no mark is from evidence that gives no label.",
    "no_label": "A time, a rate or a share of peak from other hardware says nothing about a claim, "
    "and neither does a stand-in or a reduced run. These values are kept for reference.",
    "acm": "The terms are those of ACM's Artifact Review and Badging policy, version 1.1. This "
    "report awards no badge.",
    "digests": "A digest changes if its file is edited. It does not show who measured, "
    "or that anyone did.",
}

METHOD = {
    "Labels": "A claim holds if every fair reading does, and holds on average if its typical value "
    "is in the band. That value is the geometric mean, unless the words name another statistic. "
    "It is understated if the typical value is better than the band, and best case only if that "
    "is worse but some cell reaches the band. It is overstated if no cell does, or if the words "
    "promise every cell and one is worse. It is inconclusive if an interval crosses an edge.",
    "Basis": "The label is from the best evidence at hand: runs as published, then runs of the "
    "same programs on other hardware, then the paper's own numbers, then a model.",
    "Band": "A written number stands for a band: ±5%, or ±10% after a hedge such as “around”, or "
    "its rounding if that is more, but at most a quarter of the way to no effect. A bound such as "
    "“at least” has no slack. This is citeark's convention, not the source's.",
    "Intervals": "Cells of subject and baseline are paired. Where several processes were run, "
    "each gives one ratio, and those give a 95% t interval. The table of a claim's cells says of "
    "which kind its intervals are. In a plot, an interval may be shorter than its mark.",
    "Readings": "Where the words name no statistic, every fair one is scored. A reading holds if "
    "its whole interval is in the band, fails if all of it is outside, and is otherwise open. A "
    "cell with no value could have any.",
    "Strict verdict": "It is for programs. It is decided only where all readings agree, in a full "
    "measurement on the claimed device and implementation or, for a claim about an algorithm, of "
    "an independent implementation.",
    "Besides": "The geometric mean, the region in the band and the leeway describe the cells, and "
    "change no answer. The leeway says what the answer here would be with another tolerance in "
    "the place of the band's ±5% or ±10%.",
}
