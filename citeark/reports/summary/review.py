"""A paper's conclusions, chosen and counted for a reader with a minute to spare."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from citeark.model.base import NOT_INDEPENDENT
from citeark.model.conclusions import HOLDING, Conclusion, LabelBasis
from citeark.model.listing import counted, listed, some_of
from citeark.reports.summary.conclusions import (
    CONTRADICTED,
    LABELS,
    OWN_NUMBERS,
    REVERSES,
    label_name,
)
from citeark.reports.summary.formatting import shortened
from citeark.reports.summary.names import short_devices, with_article

_MOST_MAIN = 6
_MOST_LISTED = 36
_LEAST_LISTED = 2
_MOST_NAMED = 3
_GLOSS = re.compile(r", (?:for )?which |; ")
_BASES: dict[LabelBasis, str] = {
    "as_published": "as published",
    "other_hardware": "other hardware",
    "own_numbers": "own numbers",
    "model": "a model",
}


def by_paper(conclusions: Iterable[Conclusion]) -> list[list[Conclusion]]:
    """The findings that name no source go together."""
    papers = defaultdict(list)
    for one in conclusions:
        papers[one.paper].append(one)
    return list(papers.values())


def _by_need(conclusions: Iterable[Conclusion]) -> list[Conclusion]:
    """What falls short comes first, and of that what rests on the claimed hardware."""
    order = list(LABELS)

    def rank(one: Conclusion) -> tuple[bool, bool, int]:
        is_notable = _is_notable(one)
        return not is_notable, is_notable and one.basis == "other_hardware", order.index(one.label)

    return sorted(conclusions, key=rank)


def short_label(one: Conclusion) -> str:
    """Such as "best case only (own numbers)"."""
    if one.label == "overstated" and one.basis == "own_numbers":
        return CONTRADICTED
    name = label_name(one.label, one.basis)
    return name if one.basis in (None, "as_published") else f"{name} ({_BASES[one.basis]})"


def quoted(one: Conclusion, width: int = 120) -> str:
    return f"“{shortened(one.says, width)}”"


def first_place(one: Conclusion) -> str:
    """ "Abstract" of "abstract, sections 1 and 4"."""
    place = (one.at or "").partition(", ")[0]
    return shortened(place, 40)


def context(one: Conclusion) -> str:
    """Such as "(FlashAttention-2 against Triton; section 4.1)"."""
    parts = "; ".join(filter(None, [one.compares, first_place(one)]))
    return f"({parts})" if parts else ""


def in_a_line(one: Conclusion, in_short: bool = False) -> str:
    """Its label and its typical values, and unless in short, that the effect reverses."""
    if _is_also_contradicted(one):
        return CONTRADICTED
    if one.missing:
        return f"{short_label(one)}: needs {_GLOSS.split(one.missing)[0]}"
    typical = dict.fromkeys(line.typical for line in one.datasets if line.basis == one.basis)
    reversal = [text for text in one.remarks if text.startswith(REVERSES) and not in_short]
    return "; ".join([f"{short_label(one)}, {listed(list(typical)[:2])}", *reversal])


def tally_of(conclusions: Sequence[Conclusion], in_short: bool = False) -> str:
    """Such as "3 hold on average and 1 is mixed". In short, the caller names the bases."""
    order = [*HOLDING, *LABELS]
    ranked = sorted(conclusions, key=lambda one: order.index(one.label))
    counts = Counter(_predicate(one, in_short) for one in ranked)
    parts = [f"{count} {_agreeing(words, count)}" for words, count in counts.items()]
    return ", ".join(parts) if in_short else listed(parts)


def _predicate(one: Conclusion, in_short: bool = False) -> str:
    name = label_name(one.label, one.basis)
    if name != LABELS[one.label] and not in_short:
        is_own = one.basis == "own_numbers"
        return f"is {name} {f'by {OWN_NUMBERS}' if is_own else 'on other hardware'}"
    if name == LABELS["best_case_only"]:
        return "holds in the best case only"
    return name if one.label in HOLDING else f"is {name}"


def _agreeing(predicate: str, count: int) -> str:
    verb, space, rest = predicate.partition(" ")
    return predicate if count == 1 else {"is": "are", "holds": "hold"}[verb] + space + rest


@dataclass(frozen=True)
class Review:
    """`main` is shown in full and `listed` in a line each. The rest is counted."""

    conclusions: Sequence[Conclusion]
    main: Sequence[Conclusion]
    listed: Sequence[Conclusion]

    @classmethod
    def of(cls, conclusions: Sequence[Conclusion]) -> "Review":
        review = cls(conclusions, (), ())
        leading, claims = review.leading, review.claims
        if not claims:
            return review
        if not leading[0].headline and len(leading) > _MOST_MAIN:
            return cls(conclusions, (), _by_need(claims)[:_MOST_LISTED])
        ids = set(map(id, leading))
        rest = [one for one in claims if id(one) not in ids]
        notable = [one for one in _by_need(rest) if _is_notable(one) or len(rest) <= _LEAST_LISTED]
        return cls(
            conclusions, leading[:_MOST_MAIN], [*leading[_MOST_MAIN:], *notable][:_MOST_LISTED]
        )

    def fitted(self, render: Callable[["Review"], str], fits: Callable[[str], bool]) -> str:
        """The text of the fullest review that fits, or else of the shortest."""
        review = self
        while not fits(text := render(review)) and (review.main or review.listed):
            main, lines = review.main, review.listed
            if len(lines) > _LEAST_LISTED + len(self.main) - len(main) or not main:
                review = replace(review, listed=lines[:-1])
            else:
                least = _by_need(main)[-1]
                main = [one for one in main if one is not least]
                review = replace(review, main=main, listed=[least, *lines])
        return text

    @property
    def claims(self) -> list[Conclusion]:
        """Without a figure's values and the facts about hardware, unless those are all there is."""
        prose = [one for one in self.conclusions if not one.figure]
        own = [one for one in prose if one.about != "hardware" or one.headline or _is_notable(one)]
        is_lone = len(self.conclusions) == 1
        return own or prose or list(self.conclusions[:is_lone])

    @property
    def leading(self) -> list[Conclusion]:
        claims = self.claims
        return [one for one in claims if one.headline] or claims

    @property
    def title(self) -> str:
        findings = list(dict.fromkeys(one.finding for one in self.conclusions))
        name = self.conclusions[0].paper
        return name or (findings[0] if len(findings) == 1 else counted(len(findings), "finding"))

    def _lead(self) -> tuple[list[Conclusion], str]:
        leading = self.leading or list(self.conclusions)
        noun = "main claim" if leading[0].headline else "claim" if self.claims else "printed value"
        return leading, noun

    @property
    def bottom_line(self) -> str:
        """Such as "of 4 main claims, 3 hold on average and 1 is mixed"."""
        leading, _ = self._lead()
        count = sum(map(_is_also_contradicted, leading))
        which = "it is" if len(leading) == 1 else f"{count} {'is' if count == 1 else 'are'}"
        return self._tally() + (f"; {which} {CONTRADICTED}" if count else "")

    def _tally(self) -> str:
        leading, noun = self._lead()
        if len(leading) == 1:
            return f"the {noun} {_predicate(leading[0])}"
        if {one.label for one in leading} == {"not_checked"}:
            return f"none of the {len(leading)} {noun}s is checked"
        if len(set(map(_predicate, leading))) == 1:
            every = "both" if len(leading) == 2 else f"all {len(leading)}"
            return f"{every} {noun}s {_agreeing(_predicate(leading[0]), len(leading))}"
        return f"of {counted(len(leading), noun)}, {tally_of(leading)}"

    @property
    def in_a_line(self) -> str:
        """The bottom line, with what it rests on unless that is the claims' own set-up."""
        leading, noun = self._lead()
        used = {one.basis for one in leading} - {None}
        bases = ", ".join(name for basis, name in _BASES.items() if basis in used)
        text = f"{noun}s: {tally_of(leading, in_short=True)}"
        return text if used <= {"as_published"} else f"{text} ({bases})"

    @property
    def footing(self) -> str:
        """The bases in a sentence, with the hardware."""
        leading, _ = self._lead()
        lines = [line for one in leading for line in one.datasets if line.label != "not_checked"]
        measured = list(dict.fromkeys(a.device for a in lines if a.origin not in NOT_INDEPENDENT))
        claimed = [one.claimed_device or "" for one in leading if one.basis == "other_hardware"]
        short = short_devices([*measured, *claimed])
        used, meant = (
            some_of([with_article(short[one]) for one in own]) for own in (measured, claimed)
        )
        bases = {one.basis for one in leading}
        parts = [f"runs on {used}"] if used else []
        parts += [OWN_NUMBERS] if "own_numbers" in bases else []
        parts += [_BASES["model"]] if "model" in bases else []
        if not parts or (parts == ["runs on an unnamed device"] and not meant):
            return ""
        if not used:
            return f"This rests on {listed(parts)}, not on a measurement."
        text = f"This rests on {', and on '.join(parts)}"
        return f"{text}; the claims are for {meant}." if meant else f"{text}."

    def _unshown(self) -> list[Conclusion]:
        shown = set(map(id, (*self.main, *self.listed)))
        return [one for one in self.claims if id(one) not in shown]

    def counts(self) -> Iterator[str]:
        """Sentences on all that is not shown."""
        unshown = self._unshown()
        if checked := [one for one in unshown if one.label != "not_checked"]:
            more = "more " if self.main or self.listed else ""
            published = sum(one.basis == "as_published" for one in checked)
            how = f" ({published or 'none'} run as published)" if published < len(checked) else ""
            yield f"Of {counted(len(checked), f'{more}claim')}{how}, {tally_of(checked)}."
        in_figures = [one for one in self.conclusions if one.figure and self.conclusions[1:]]
        values = [one for one in in_figures if one.label != "not_checked"]
        if values and self.claims:
            places = list(dict.fromkeys(first_place(one) or "a figure" for one in values))
            where = listed(places) if len(places) <= _MOST_NAMED else "its figures"
            short = {one.compares.partition(", ")[0] for one in values if one.label == "overstated"}
            others = {one.compares.partition(", ")[0] for one in values} - short
            whose = f" (only {min(short)}'s fall short)" if len(short) == 1 and others else ""
            count = counted(len(values), "checked value")
            yield f"Of {count} in {where}, {tally_of(values)}{whose}."
        unchecked = [one for one in unshown if one.label == "not_checked"]
        if parts := list(_unchecked(unchecked, len(in_figures) - len(values))):
            yield f"Not checked: {'; '.join(parts)}."
        if facts := len(self.conclusions) - len(in_figures) - len(self.claims):
            yield f"{counted(facts, 'hardware fact')} {'is' if facts == 1 else 'are'} left out."

    def of_figure(self, finding: str, figure: str) -> list[Conclusion]:
        return [one for one in self.conclusions if (one.finding, one.figure) == (finding, figure)]

    def cautions(self) -> list[str]:
        """Of the claims that are shown or that lead, each once."""
        shown = (*self.main, *self.listed, *self.leading)
        return list(dict.fromkeys(text for one in shown for text in one.cautions))

    def differences(self) -> list[str]:
        """The most particular first."""
        counts = Counter(text for one in self.main or self.listed for text in one.differences)
        return sorted(counts, key=counts.__getitem__)


def _is_notable(one: Conclusion) -> bool:
    return one.label not in (*HOLDING, "not_checked") or one.own_numbers == "overstated"


def _is_also_contradicted(one: Conclusion) -> bool:
    """By the paper's own numbers, when its label rests on something else."""
    return one.own_numbers == "overstated" and one.basis != "own_numbers"


def _unchecked(claims: Sequence[Conclusion], values: int) -> Iterator[str]:
    needs = Counter(_GLOSS.split(one.missing or "evidence")[0] for one in claims).most_common()
    for at, (need, count) in enumerate(needs[: _MOST_NAMED - 1]):
        which = str(count) if at else counted(count, "claim")
        yield f"{which} that need{'s' if count == 1 else ''} {shortened(need, 60)}"
    if rest := sum(count for _, count in needs[_MOST_NAMED - 1 :]):
        yield counted(rest, "other")
    if values:
        yield f"{counted(values, 'value')} of figures and tables"
