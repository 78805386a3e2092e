"""A paper's causes, assumptions and notes, each said once."""

import re
import shlex
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import get_args

from citeark.model.finding.claim import OUT_OF_MEMORY
from citeark.model.finding.figure import Bar
from citeark.model.listing import counted, listed
from citeark.model.verdicts import ClaimVerdict, Note, NoteCode, Reason, ReasonCode
from citeark.reports.audit.labels import READINGS
from citeark.reports.audit.model import Cause, Obstacle, Remark
from citeark.reports.audit.names import Names, Stated, weight
from citeark.reports.audit.prose import gloss_of, title_of
from citeark.reports.summary.counts import by_claim, nearest
from citeark.reports.summary.reasons import REFUTATIONS

_ASSUMED: tuple[NoteCode, ...] = (
    "assumption",
    "difference",
    "explicit_predicate",
    "assumed_noise",
    "peak",
)

Said = list[tuple[ClaimVerdict, Reason]]


def _reasons(entries: Sequence[ClaimVerdict]) -> Said:
    return [(e, reason) for e in entries for reason in e.reasons if reason.code not in REFUTATIONS]


def holding_back(entries: Sequence[ClaimVerdict]) -> Said:
    """Of each unresolved claim, the reasons of the evidence that comes nearest to settling it."""
    return _reasons([e for e in map(nearest, by_claim(entries)) if e.verdict == "unresolved"])


def causes_of(entries: Sequence[ClaimVerdict], names: Names) -> list[Cause]:
    holding, every = holding_back(entries), _reasons(entries)
    causes = []
    for code in get_args(ReasonCode):
        own = [(entry, reason) for entry, reason in holding if reason.code == code]
        messages = names.statements((e, part) for e, reason in own for part in reason.parts)
        said = {one.text for one in messages}
        others = [(e, p) for e, r in every if r.code == code for p in r.parts if p not in said]
        if own or others:
            causes.append(
                Cause(
                    code=code,
                    title=title_of(code),
                    meaning=gloss_of(code),
                    holds_back=names.refs(entry for entry, _ in own),
                    messages=messages,
                    steps=names.statements((entry, reason.next) for entry, reason in own),
                    elsewhere=names.statements(others),
                )
            )
    return sorted(causes, key=lambda cause: weight(cause.holds_back), reverse=True)


def obstacles_of(
    entries: Sequence[ClaimVerdict], shared: set[str], options: Sequence[str]
) -> list[Obstacle]:
    """For one claim or figure. The `shared` messages are left to the causes."""

    def in_full(reason: Reason) -> str | None:
        words = shlex.split(reason.command or "")
        if not words or words[-1] == "--run":  # The section has that command anyway.
            return None
        return shlex.join(words if "--run" in words else [*words, *options])

    by_code: dict[ReasonCode, list[Reason]] = {}
    for _, reason in holding_back(entries):
        by_code.setdefault(reason.code, []).append(reason)
    is_figure = bool(entries[0].figure)
    return [
        Obstacle(
            code=code,
            title=title_of(code),
            messages=list(dict.fromkeys(p for r in own for p in r.parts if p not in shared)),
            steps=_steps(own, is_figure),
            commands=list(dict.fromkeys(filter(None, map(in_full, _hungriest(own))))),
        )
        for code, own in by_code.items()
    ]


def _steps(reasons: Sequence[Reason], is_figure: bool) -> list[str]:
    counts = Counter(reason.next for reason in _hungriest(reasons))
    if not is_figure or len(counts) == 1:
        return list(counts)
    return [f"For {counted(count, 'cell')}: {step}" for step, count in counts.items()]


def _hungriest(reasons: Sequence[Reason]) -> list[Reason]:
    """Of the cells that ask for more processes, the one that asks for most speaks for all."""
    asks = [re.search(r" --processes ([0-9]+)$", reason.command or "") for reason in reasons]
    asking = [(int(ask[1]), one) for ask, one in zip(asks, reasons, strict=True) if ask]
    most = max(asking, key=lambda one: one[0])[1] if asking else reasons[0]
    return [most if ask else one for ask, one in zip(asks, reasons, strict=True)]


def remarks_of(stated: Sequence[Stated], names: Names) -> tuple[list[Remark], list[Remark]]:
    """The assumptions, and the other notes. They are numbered together."""
    said = [(entry, note) for _, _, entry in stated for note in entry.notes]
    said += [(entry, Note(code="assumption", message=text)) for entry, text in _choices(stated)]
    remarks: list[Remark] = []
    for code in dict.fromkeys((*_ASSUMED, "control_off", "control", *get_args(NoteCode))):
        for one in names.statements((e, note.message) for e, note in said if note.code == code):
            on = [] if code in _ASSUMED else one.on
            remarks.append(Remark(**dict(one) | {"on": on}, code=code, number=len(remarks) + 1))
    assumptions = [remark for remark in remarks if remark.code in _ASSUMED]
    return assumptions, remarks[len(assumptions) :]


def _choices(stated: Sequence[Stated]) -> Iterator[tuple[ClaimVerdict, str]]:
    """What a finding or the checker decided with a key, and so left no note of."""
    for finding, claim, entry in stated:
        if claim.tolerance is not None and claim.metric != OUT_OF_MEMORY:
            yield entry, f"The finding sets the tolerance to {100 * claim.tolerance:g}%."
        if entry.reading_chosen_by in ("finding", "checker"):
            chosen = listed([READINGS[reading] for reading in entry.readings])
            yield entry, f"The {entry.reading_chosen_by} chose one reading: {chosen}."
        if entry.pairs and not entry.claimed_device:
            yield (
                entry,
                "The claim is for no particular device, so evidence from any device counts.",
            )
        is_declared = finding.grid or any(values[1:] for values in claim.where.values())
        if len(entry.pairs) > 1 and not is_declared and not isinstance(claim, Bar):
            yield entry, "The finding declares no grid, so the cells are those in the evidence."
