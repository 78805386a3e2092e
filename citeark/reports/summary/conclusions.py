"""Puts a scored claim's conclusion into words. Every medium shows these same words."""

from collections.abc import Iterable, Iterator, Sequence

from citeark.model.base import NOT_INDEPENDENT
from citeark.model.conclusions import (
    FALLS_SHORT,
    Assessment,
    Conclusion,
    DatasetLine,
    Doubt,
    Label,
    LabelBasis,
    Statistic,
)
from citeark.model.evidence.evidence import UNKNOWN_DEVICE
from citeark.model.finding.claim import OUT_OF_MEMORY, Claim
from citeark.model.finding.figure import Bar
from citeark.model.finding.finding import Finding
from citeark.model.listing import counted, cut, listed, some_of
from citeark.model.params import Value, value_key
from citeark.model.scored import ScoredClaim, ScoredFinding, labelled
from citeark.model.verdicts import ClaimVerdict
from citeark.reports.summary import names, next_steps
from citeark.reports.summary.counts import nearest
from citeark.reports.summary.formatting import capitalised, with_unit
from citeark.reports.summary.reasons import CAUTIONS
from citeark.reports.summary.values import show_amount, show_band, show_range

OWN_NUMBERS = "the paper's own numbers"
CONTRADICTED = f"contradicted by {OWN_NUMBERS}"
REVERSES = "the effect reverses"
LABELS: dict[Label, str] = {
    "overstated": "overstated",
    "best_case_only": "best case only",
    "mixed": "mixed",
    "understated": "understated",
    "inconclusive": "inconclusive",
    "holds_on_average": "holds on average",
    "holds": "holds",
    "not_checked": "not checked",
}
_ELSEWHERE: dict[Label, str] = {
    "overstated": "not reached",
    "best_case_only": "not reached",
    "understated": "exceeded",
}
"""A result on other hardware is never the paper's error."""
_STATISTICS: dict[Statistic, str] = {
    "geomean": "geometric mean",
    "mean": "arithmetic mean",
    "median": "median",
    "best": "best case",
    "worst": "worst case",
}
_DOUBTS: dict[Doubt, str] = {
    "too_few_runs": "the uncertainty crosses an edge of the accepted range ({}), and more runs "
    "would help",
    "at_the_edge": "a value is at the edge of the accepted range ({}), so more runs are unlikely "
    "to help",
    "rounding": "the printed figures are rounded too coarsely to place it inside or outside the "
    "accepted range ({}), so it takes more digits, not more runs",
    "unstable_timing": "slow calls make medians and means disagree, and more runs would help only "
    "on a steadier machine",
    "runs_disagree": "the newest run and the earlier ones disagree, so they may be of different "
    "code",
    "drift": "calls change as a process goes on, by enough to cross an edge of the accepted range "
    "({}), so more runs would not help",
    "two_senses": "the words have two senses that the evidence treats differently, so more runs "
    "would not help",
    "averages_differ": "the arithmetic and the geometric mean lie on either side of the accepted "
    "range ({}), so more runs would not help",
    "unknown_direction": "it is outside the accepted range ({}), but nothing says which way is "
    "better, so more runs would not help",
}
_ORIGINS = {"reported": "paper's own numbers", "modelled": "model"}
_MOST_LISTED = 3


def label_name(label: Label, basis: LabelBasis | None) -> str:
    if basis == "own_numbers" and label == "overstated":
        return "contradicted"
    return _ELSEWHERE.get(label, LABELS[label]) if basis == "other_hardware" else LABELS[label]


def suggested(one: Conclusion) -> str:
    """The suggestion as a sentence. One from other hardware does not correct the paper."""
    lead = "Those runs support" if one.basis == "other_hardware" else "The evidence supports"
    return f"{lead} “{one.suggestion}”." if one.suggestion else ""


def conclusions_of(scored: Iterable[ScoredFinding]) -> list[Conclusion]:
    """Headline claims come first."""
    found = [
        _Wording(finding, claim, one).conclusion()
        for finding, own in scored
        for claim, one in zip(finding.all_claims, own, strict=True)
    ]
    return sorted(found, key=lambda one: not one.headline)


def _assessed(entries: Iterable[ClaimVerdict]) -> list[tuple[ClaimVerdict, Assessment]]:
    return [(entry, entry.assessment) for entry in entries if entry.assessment]


class _Wording:
    def __init__(self, finding: Finding, claim: Claim, scored: ScoredClaim) -> None:
        self._finding, self._claim, self._scored = finding, claim, scored
        entries = scored.entries
        self._deciding = _assessed(labelled(entries, scored.basis))
        self._claimed = finding.device_of(claim)
        claimed = [self._claimed] if self._claimed else []
        used = [entry.device for entry in entries if entry.device]
        # The claimed device needs its full name only to be told from another of its model.
        used += claimed if any(entry.has_reason("device_mismatch") for entry in entries) else []
        self._devices = names.short_devices(claimed) | names.short_devices(used)

    def conclusion(self) -> Conclusion:
        finding, claim, scored = self._finding, self._claim, self._scored
        closest = nearest(scored.entries, by_label=True)
        obstacles = []
        if scored.label == "not_checked":
            obstacles = list(next_steps.obstacles(finding, claim, closest, self._devices))
            obstacles += [
                next_steps.Obstacle(
                    f"{OWN_NUMBERS} lack {_of(e) - a.cells} of {_of(e)} settings", "runs"
                )
                for e, a in _assessed(scored.entries)
                if a.basis == "own_numbers" and e is not closest and a.cells < _of(e)
            ]
            obstacles = obstacles or [next_steps.Obstacle("no evidence speaks to it", "evidence")]
        is_final = scored.basis == "as_published" and not any(a.remedy for _, a in self._deciding)
        remarks = list(self._remarks())
        causes = listed([one.cause for one in obstacles[:_MOST_LISTED]])
        return Conclusion(
            finding=finding.name,
            id=claim.id,
            says=claim.says,
            headline=claim.headline,
            label=scored.label,
            basis=scored.basis,
            own_numbers=scored.own_numbers,
            sentence=self._unchecked(causes) if obstacles else self._sentence(remarks),
            suggestion=scored.suggestion,
            paper=names.paper_title(finding),
            at=claim.location,
            about=claim.about,
            figure=claim.figure if isinstance(claim, Bar) else None,
            claimed_device=self._claimed,
            compares=names.comparison_name(finding, claim),
            phrase=f"not checked: {causes}" if obstacles else self._phrase(),
            accepted=show_band(self._deciding[0][0] if self._deciding else closest),
            datasets=self._datasets(),
            remarks=[*remarks, *self._assumption()],
            missing=obstacles[0].missing if obstacles else None,
            cautions=list(dict.fromkeys(self._cautions())),
            differences=self._differences(),
            next=None if is_final else next_steps.step_for(finding, claim, closest, self._devices),
        )

    def _by_label(self) -> list[list[tuple[ClaimVerdict, Assessment]]]:
        labels = dict.fromkeys(found.label for _, found in self._deciding)
        return [[one for one in self._deciding if one[1].label == label] for label in labels]

    def _outcome(self, group: Sequence[tuple[ClaimVerdict, Assessment]]) -> str:
        """Of datasets with one label: "holds on average on an H100 and an H200"."""
        found = group[0][1]
        name = label_name(found.label, found.basis)
        if found.basis in ("own_numbers", "model") and len(self._deciding) == len(group):
            return f"{name} by {OWN_NUMBERS if found.basis == 'own_numbers' else 'a model'}"
        places = some_of([self._place(entry) for entry, _ in group])
        by = f" by {OWN_NUMBERS}" if found.basis == "own_numbers" else ""
        is_unnamed = places == "an unnamed device" and found.basis == "as_published"
        is_partly = (found.label, found.basis) == ("best_case_only", "other_hardware")
        but = ", except in its best settings" if is_partly else ""
        return name if is_unnamed else f"{name}{by} on {places}{but}"

    def _place(self, entry: ClaimVerdict) -> str:
        which = self._which(entry, [one for one, _ in self._deciding])
        return names.with_article(self._devices[entry.device or ""]) + (which and f" ({which})")

    def _which(self, entry: ClaimVerdict, among: Sequence[ClaimVerdict]) -> str:
        """What tells a dataset from others of its device."""
        alike = [one for one in among if one.device == entry.device]
        facts = [(one.origin, one.dataset, one.timer or "unnamed timer") for one in (entry, *alike)]
        return ", ".join(
            own for own, *all_ in zip(*facts, strict=True) if own and set(all_) != {own}
        )

    def _phrase(self) -> str:
        outcomes = "; ".join(map(self._outcome, self._by_label()))
        return f"mixed: {outcomes}" if self._scored.label == "mixed" else outcomes

    def _sentence(self, remarks: Sequence[str]) -> str:
        groups, aside = self._by_label(), ""
        if self._scored.basis == "other_hardware":
            aside = f" (the claim is for {names.with_article(self._devices[self._claimed or ''])})"
        if self._scored.label == "mixed":
            parts = (f"{self._outcome(group)}, with {self._values(group)}" for group in groups)
            first = f"mixed{aside}: {'; '.join(parts)}"
        else:
            first = f"{self._outcome(groups[0])}{aside}: {self._values(groups[0])}"
        second = "; ".join([*remarks, *self._by_own_numbers(), *self._assumption()])
        return " ".join(f"{capitalised(one)}." for one in (first, second) if one)

    def _unchecked(self, causes: str) -> str:
        """With the values of the fullest dataset, so that a part of a grid is not lost."""
        partial = _assessed(self._scored.entries)
        if not partial:
            return f"Not checked: {causes}."
        entry, found = max(partial, key=lambda one: one[1].cells)
        source = OWN_NUMBERS if found.basis == "own_numbers" else "the evidence"
        cells = counted(found.cells, "setting")
        values = self._values([(entry, found)])
        return f"Not checked: {causes}. What there is in {source}, {cells}, comes to {values}."

    def _values(self, group: Sequence[tuple[ClaimVerdict, Assessment]]) -> str:
        entry, first = group[0]
        found = [own for _, own in group]
        if self._claim.metric == OUT_OF_MEMORY:
            return "it ran out of memory" if first.low else "it ran"
        typical = _amounts(entry, [one.typical for one in found])
        if all(one.cells == 1 for one in found):
            return typical
        low, high = min(one.low for one in found), max(one.high for one in found)
        parts = [_STATISTICS[first.statistic], f"range {show_range(entry, low, high)}"]
        means = [one.geomean.value for one, _ in group if one.geomean]
        if first.statistic in ("best", "worst") and means:
            parts.insert(1, f"{_STATISTICS['geomean']} {_amounts(entry, means)}")
        return f"{typical} ({'; '.join(parts)})"

    def _by_own_numbers(self) -> Iterator[str]:
        own = _assessed(labelled(self._scored.entries, "own_numbers"))
        if own and self._scored.basis != "own_numbers":
            name = label_name(self._scored.own_numbers or "mixed", "own_numbers")
            values = _amounts(own[0][0], [found.typical for _, found in own])
            if name == "contradicted":
                yield f"it is {CONTRADICTED} ({values})"
            else:
                yield f"{OWN_NUMBERS} give {values} ({name})"

    def _assumption(self) -> Iterator[str]:
        labels = {*(found.label for _, found in self._deciding), self._scored.own_numbers}
        if labels & {*FALLS_SHORT} and (assumed := self._claim.assumes or self._finding.assumes):
            more = f", and {len(assumed) - 1} more" if assumed[1:] else ""
            yield f"this rests on an assumption: “{assumed[0].rstrip('.')}”{more}"

    def _remarks(self) -> Iterator[str]:
        """What the typical value and the range do not show."""
        if not self._deciding:
            return
        entry, first = self._deciding[0]
        found = [own for _, own in self._deciding]
        typical = next((r for name, r in entry.readings.items() if name == first.statistic), None)
        if (
            self._scored.label == "inconclusive"
            and first.cells > 1
            and typical
            and typical.outcome == "fails"
        ):
            yield "its typical value is not as claimed"
        for remedy in dict.fromkeys(one.remedy.doubt for one in found if one.remedy):
            yield _DOUBTS[remedy].format(show_band(entry))
        if worst := max(found, key=lambda one: one.reversed_cells).reversed_cells:
            several = len({one.reversed_cells for one in found}) > 1
            share = f" in {'up to ' * several}{worst} of {first.cells} settings"
            yield REVERSES + (share if first.cells > 1 else "")
        if self._scored.label != "overstated":
            for end in sorted(set.intersection(*(set(one.unreached) for one in found))):
                which = "low" if end == entry.predicate.low else "high"
                unit = "%" if entry.predicate.kind == "percent_change" else entry.unit
                yield f"no setting reaches the claimed {which} end, {with_unit(f'{end:g}', unit)}"
        if self._scored.label == "understated" and list(entry.readings) == ["every"]:
            yield "some setting is outside the claimed limit, though on the good side"
        yield from self._where(entry, first)
        yield from self._partial()
        if left_out := max(len(one.left_out) for one, _ in self._deciding):
            yield f"the baseline ran out of memory in {counted(left_out, 'more setting')}"
        if self._claim.about == "algorithm" and all(one.independent for one, _ in self._deciding):
            yield "an independent implementation of the algorithm was run"

    def _partial(self) -> Iterator[str]:
        """Measurements with gaps give no label, but may point another way than the rest."""
        bases = ("as_published", self._scored.basis)
        partial = [
            (entry, found)
            for entry, found in _assessed(self._scored.entries)
            if found.label == "not_checked" and found.basis in bases
        ]
        if partial:
            entry, found = max(partial, key=lambda one: one[1].cells)
            device = names.with_article(self._devices[entry.device or ""])
            cells = f"{found.cells} of {counted(_of(entry), 'setting')}"
            typical = f"{show_amount(entry, found.typical)} ({_STATISTICS[found.statistic]})"
            yield f"on {device} it is left open, with {typical} over {cells}"

    def _where(self, entry: ClaimVerdict, first: Assessment) -> Iterator[str]:
        """A simple region in which it holds, or else its weakest setting."""
        if self._scored.label not in ("holds_on_average", "best_case_only", "overstated"):
            return
        region, is_exception = entry.holds_where, self._scored.label == "best_case_only"
        is_shared = all(one.holds_where == region for one, _ in self._deciding)
        parts = region.description.split(" and ") if region else []
        if region and len(parts) == len(region.where) in (1, 1 + is_exception):
            is_large = region.cells * (3 if is_exception else 2) >= region.of
            if is_large and (is_shared or is_exception):
                conditions = map(self._condition, parts, region.where.items())
                yield f"as claimed{self._on(entry, is_shared)} for {', '.join(conditions)}"
                return
        if first.weakest and first.low < first.high:
            is_shared = all(one.weakest == first.weakest for _, one in self._deciding)
            setting = names.settings_name(self._finding, first.weakest)
            yield f"weakest{self._on(entry, is_shared)} at {setting}"

    def _on(self, entry: ClaimVerdict, is_shared: bool) -> str:
        return "" if is_shared else f" on {self._place(entry)}"

    def _condition(self, text: str, where: tuple[str, list[Value]]) -> str:
        """Such as "length ≥ 2048", by the finding's names."""
        name, values = where
        if values[1:] and (values[3:] or not isinstance(values[0], str)):
            called = self._finding.names.get(name)
            return text.replace(name, called if isinstance(called, str) else name, 1)
        return names.setting_name(self._finding, name, values)

    def _datasets(self) -> list[DatasetLine]:
        """The paper's own numbers first, as what the measurements are held against."""
        shown = sorted(_assessed(self._scored.entries), key=lambda one: one[0].origin != "reported")
        lines = []
        for entry, found in shown:
            assert entry.device and entry.origin
            alike = [one for one, _ in shown if one.origin == entry.origin]
            source = _ORIGINS.get(entry.origin, entry.origin)
            device = self._devices[entry.device]
            is_plain = entry.origin in NOT_INDEPENDENT and not alike[1:] and len(device) > 16
            is_plain = is_plain or entry.device.startswith(UNKNOWN_DEVICE)
            parts = [source, "" if is_plain else device, self._which(entry, alike)]
            cells = counted(_of(entry), "setting")
            cells = cells if found.cells == _of(entry) else f"{found.cells} of {cells}"
            lines.append(
                DatasetLine(
                    name=", ".join(filter(None, parts)),
                    device=entry.device,
                    origin=entry.origin,
                    timer=entry.timer,
                    dataset=entry.dataset,
                    basis=found.basis,
                    label=found.label,
                    typical=show_amount(entry, found.typical),
                    range=show_range(entry, found.low, found.high) if found.cells > 1 else None,
                    statistic=_STATISTICS[found.statistic],
                    cells=cells,
                )
            )
        return lines

    def _differences(self) -> list[str]:
        said = (note for entry, _ in self._deciding for note in entry.notes)
        texts = (note.message.rstrip(".") for note in said if note.code == "difference")
        return [f"{capitalised(text)}." for text in dict.fromkeys(texts)]

    def _cautions(self) -> Iterator[str]:
        for entry, _ in self._deciding:
            for note in (one for one in entry.notes if one.code in CAUTIONS):
                is_own_words = note.code == "assumed_noise"
                yield note.message if is_own_words else f"{capitalised(CAUTIONS[note.code])}."
        measured = [one for one in self._scored.entries if one.origin not in NOT_INDEPENDENT]
        if self._deciding and any(entry.has_reason("incorrect_output") for entry in measured):
            yield "A run gave wrong outputs."
        if self._deciding and (unused := _unused_alternatives(self._scored.entries)):
            yield f"No pair has {some_of(unused)}, which a selector lists."


def _unused_alternatives(entries: Sequence[ClaimVerdict]) -> list[str]:
    """Such as one that is mistyped. An imported name may be spelt otherwise in each dataset."""
    unused: dict[tuple[int, int], str] = {}
    used = set()
    for entry in entries:
        sides = (*entry.subject.values(), *(entry.baseline or {}).values())
        for at, values in ((at, own) for at, own in enumerate(sides) if isinstance(own, list)):
            seen = {value_key(value) for pair in entry.pairs for value in pair.params.values()}
            for place, value in enumerate(values):
                unused[at, place] = cut(value)
                used |= {(at, place)} if value_key(value) in seen else set()
    return [name for key, name in unused.items() if key not in used]


def _amounts(entry: ClaimVerdict, values: Sequence[float]) -> str:
    texts = list(dict.fromkeys(show_amount(entry, value) for value in values))
    return show_range(entry, min(values), max(values)) if texts[_MOST_LISTED:] else listed(texts)


def _of(entry: ClaimVerdict) -> int:
    return len(entry.pairs) + len(entry.missing)
