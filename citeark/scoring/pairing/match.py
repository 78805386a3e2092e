"""Finds a claim's cells in a dataset and matches subject with baseline."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, NamedTuple, get_args

from citeark.errors import InputError, suggest
from citeark.model.evidence.measurement import ENDED_AT_ONCE
from citeark.model.finding.claim import Claim
from citeark.model.finding.finding import Finding
from citeark.model.finding.paper import StandIn
from citeark.model.params import (
    CASE,
    IMPLEMENTATION,
    NAME,
    CellKey,
    Params,
    Selector,
    Value,
    ValueKey,
    alternatives,
    cell_key,
    is_commit,
    is_spelt_in,
    is_version,
    selector_key,
    show_params,
    value_key,
)
from citeark.parsing.lexicon.variant_words import contradicted
from citeark.scoring.pairing.declared_versions import other_versions
from citeark.scoring.samples.dataset import Cell, Dataset
from citeark.scoring.samples.spelling import Numerals

Role = Literal["subject", "baseline"]
_Arms = dict[Role, dict[CellKey, dict[CellKey, Cell]]]
"""Each arm's cells, by what they pair on and then by their selector's alternative."""


class Match(NamedTuple):
    """One cell of the claim. An arm that the evidence lacks is None."""

    params: Params
    subject: Cell | None
    baseline: Cell | None

    @property
    def cells(self) -> list[Cell]:
        return [cell for cell in (self.subject, self.baseline) if cell]


@dataclass(frozen=True)
class Matching:
    selectors: dict[Role, Selector]
    stand_ins: list[StandIn]
    matches: list[Match]
    relevant: bool
    """The dataset knows one of the arms, though perhaps not in the claim's cells."""
    devices: tuple[str, ...] = ()
    """Of all the measurements that have cells of the claim."""

    @cached_property
    def cells(self) -> list[Cell]:
        return [
            cell for _, subject, baseline in self.matches for cell in (subject, baseline) if cell
        ]


def implementation_of(selector: Selector) -> Selector:
    return {IMPLEMENTATION: selector[IMPLEMENTATION]} if IMPLEMENTATION in selector else selector


def selectors_of(claim: Claim) -> dict[Role, Selector]:
    if claim.baseline is None:
        return {"subject": claim.subject}
    return {"subject": claim.subject, "baseline": claim.baseline}


def relevant(found: dict[Dataset, Matching]) -> dict[Dataset, Matching]:
    """Those that have cells of the claim, or else those that know one of its arms."""
    with_cells = [dataset for dataset in found if found[dataset].cells]
    kept = with_cells or [dataset for dataset in found if found[dataset].relevant]
    devices = tuple(dataset.device for dataset in with_cells if dataset.is_independent)
    return {dataset: replace(found[dataset], devices=devices) for dataset in kept}


def match_cells(finding: Finding, claim: Claim, dataset: Dataset) -> Matching:
    selectors, declared, where = selectors_of(claim), finding.axes_of(claim), claim.where
    stand_ins = finding.stand_ins
    if finding.written:
        numerals = Numerals(finding.written, (cell.params for cell in dataset.select({})))
        selectors = {role: numerals.selector(choice) for role, choice in selectors.items()}
        declared, where = numerals.axes(declared), numerals.axes(where)
        stand_ins = list(map(numerals.stand_in, stand_ins))
    selectors, stand_ins = _with_stand_ins(stand_ins, selectors, dataset)
    stand_ins += other_versions(finding, selectors.values(), dataset)
    if dataset.origin == "imported":
        spelling = dataset.spelling
        selectors = {role: spelling.selector(choice) for role, choice in selectors.items()}
        declared, where = spelling.axes(declared), spelling.axes(where)
        if claim.pair_on:
            claim = claim.model_copy(update={"pair_on": list(map(spelling.name, claim.pair_on))})
    named = {name for selector in selectors.values() for name in selector}
    if claim.baseline is not None:
        # An imported case's full name differs between the arms, so it never pairs.
        named |= {
            NAME,
            *(_implied(selectors, named, dataset) if dataset.origin == "imported" else ()),
        }
    axes = {name: values for name, values in declared.items() if name not in named}
    allowed = {name: set(map(value_key, values)) for name, values in (where | axes).items()}
    if claim.pair_on is not None:
        axes = {name: values for name, values in axes.items() if name in claim.pair_on}
    pinned = {name: values[0] for name, values in where.items() if len(values) == 1}
    required = {name: value for name, value in pinned.items() if name in axes}

    listed = _listed_names(selectors)
    arms: _Arms = {"subject": {}, "baseline": {}}
    for role, selector in selectors.items():
        names = listed[role]
        for cell in dataset.select(selector, required):
            if (key := _pair_key(claim, cell, named, allowed, axes)) is None:
                continue
            which = tuple([item for item in cell.key if item[0] in names]) if names else ()
            if (other := arms[role].setdefault(key, {}).setdefault(which, cell)) is not cell:
                raise _two_candidates(finding, claim, role, other, cell)
    _check_pairing(finding, claim, arms)

    found = {
        key: next(iter(candidates.values()))
        for key, candidates in (arms["baseline"] | arms["subject"]).items()
    }
    points = {key: cell.params for key, cell in found.items()}
    places = {name: {value_key(v): i for i, v in enumerate(axis)} for name, axis in axes.items()}
    place_of = {key: _place_in(places, key) for key in found}
    covered = set(place_of.values())
    for place in itertools.product(*(axis.values() for axis in places.values())) if axes else ():
        if place not in covered:
            point = {name: axes[name][index] for name, index in zip(axes, place, strict=True)}
            key = cell_key(point)
            points[key], place_of[key] = point, place

    matches, has_lists = [], any(listed.values())
    for _, key in sorted(zip(place_of.values(), place_of, strict=True)):
        point = {name: points[key][name] for name in axes | dict(key) if name not in pinned}
        for subject in _that_ran(arms["subject"].get(key)):
            for baseline in _that_ran(arms["baseline"].get(key)):
                chosen = _chosen(subject, baseline, listed) if has_lists else {}
                matches.append(Match(point | chosen, subject, baseline))
    if dataset.flagged and found:
        matches += _unseen_parts(dataset, selectors, allowed, axes)
    is_known = bool(found) or any(dataset.select(selector) for selector in selectors.values())
    return Matching(selectors, stand_ins, matches, is_known)


def _unseen_parts(
    dataset: Dataset,
    selectors: dict[Role, Selector],
    allowed: dict[str, set[ValueKey]],
    axes: dict[str, list[Value]],
) -> Iterator[Match]:
    """A case that failed before it named its parts may have held cells of the claim."""
    choices = [dict(cell_key(item)) for items in selectors.values() for item in alternatives(items)]
    for cell in dataset.select({}):
        if not any(ENDED_AT_ONCE in (row.flags or ()) for _, row in cell.failures):
            continue
        items = dict(cell.key)
        fitting = [item for item in choices if all(items.get(k, v) == v for k, v in item.items())]
        is_seen = axes.keys() <= items.keys() and any(
            item.keys() <= items.keys() for item in fitting
        )
        if fitting and not is_seen and all(items[k] in allowed[k] for k in allowed.keys() & items):
            yield Match(cell.params, cell, cell)


def _listed_names(selectors: dict[Role, Selector]) -> dict[Role, dict[str, str]]:
    """The parameters that have alternatives, and what a pair calls each."""
    subject, baseline = (
        [name for name, values in selectors.get(role, {}).items() if isinstance(values, list)]
        for role in get_args(Role)
    )
    return {
        "subject": {name: name for name in subject},
        "baseline": {name: f"baseline {name}" if name in subject else name for name in baseline},
    }


def _chosen(
    subject: Cell | None, baseline: Cell | None, listed: dict[Role, dict[str, str]]
) -> Params:
    arms = zip((subject, baseline), listed.values(), strict=True)
    return {
        shown: cell.params[name] for cell, names in arms if cell for name, shown in names.items()
    }


def _that_ran(found: dict[CellKey, Cell] | None) -> Sequence[Cell | None]:
    """Each alternative that was run makes a pair. Only if none was is the cell missing."""
    if not found:
        return [None]
    cells = list(found.values())
    return cells if len(cells) == 1 else [cell for cell in cells if cell.attempted] or cells[:1]


def _implied(selectors: dict[Role, Selector], named: set[str], dataset: Dataset) -> set[str]:
    """The parameters that only say again how the selectors tell the arms apart.

    Who compares the names sort[new] and sort[old] means their `impl` to differ.
    """

    def repeats(key: str, params: Params) -> bool:
        labels = (NAME, CASE, IMPLEMENTATION)
        # Each arm is scored on its own code.
        if is_commit(key) or (is_version(key) and len({p.get(key) for p in first + second}) == 2):
            return True
        return (
            NAME in named and (key == CASE or is_spelt_in(params[key], str(params.get(NAME))))
        ) or any(
            params.get(other) == params[key] for other in named if key in labels or other in labels
        )

    first, second = ([cell.params for cell in dataset.select(item)] for item in selectors.values())
    return {
        key
        for key in {key for params in first + second for key in params} - named
        if {p.get(key) for p in first}.isdisjoint(p.get(key) for p in second)
        and all(repeats(key, params) for params in first + second if key in params)
    }


def _with_stand_ins(
    stand_ins: list[StandIn], original: dict[Role, Selector], dataset: Dataset
) -> tuple[dict[Role, Selector], list[StandIn]]:
    """A substitute replaces only what was never run, not what ran and failed."""
    selectors = dict(original)
    used = []
    for stand_in in stand_ins:
        changes = {
            role: changed
            for role, selector in selectors.items()
            if selector is original[role] and (changed := stand_in.applied_to(selector))
        }
        trial = selectors | changes
        distinct = len(set(map(selector_key, trial.values()))) == len(trial)
        needed = changes and distinct and not dataset.attempted(stand_in.replaces)
        if needed and dataset.attempted(stand_in.use):
            selectors = trial
            used.append(stand_in)
    return selectors, used


def _pair_key(
    claim: Claim,
    cell: Cell,
    named: set[str],
    allowed: dict[str, set[ValueKey]],
    axes: dict[str, list[Value]],
) -> CellKey | None:
    """What the cell pairs on. None if it is outside the claim."""
    qualifiers, pair_on, key = claim.parsed.qualifiers, claim.pair_on, []
    for item in cell.key:
        name, value = item
        if name in allowed and value not in allowed[name]:
            return None
        if qualifiers and name not in named and contradicted(qualifiers, name, cell.params[name]):
            return None
        if name not in named if pair_on is None else name in pair_on:
            key.append(item)
    return tuple(key) if axes.keys() <= cell.params.keys() else None


def _place_in(places: dict[str, dict[ValueKey, int]], key: CellKey) -> tuple[int, ...]:
    """The index of its value on each axis."""
    values = dict(key)
    return tuple([indexes[values[name]] for name, indexes in places.items()])


def _check_pairing(finding: Finding, claim: Claim, arms: _Arms) -> None:
    place = f"{finding.address}: claim '{claim.id}'"
    subject, baseline = (
        {id(cell): cell for cells in arm.values() for cell in cells.values()}
        for arm in arms.values()
    )
    for key, cell in subject.items():
        if key in baseline:
            raise InputError(
                f"{place}: `subject` and `baseline` both select ({show_params(cell.params)}); "
                "name the parameter that tells them apart in both"
            )
    if claim.pair_on:
        known = {name for cell in (subject | baseline).values() for name in cell.params}
        if known and (unknown := sorted(set(claim.pair_on) - known)):
            raise InputError(
                f"{place}: `pair_on` lists '{unknown[0]}', which the evidence does not have; "
                f"{suggest(unknown[0], known)}"
            )


def _two_candidates(
    finding: Finding, claim: Claim, role: Role, first: Cell, second: Cell
) -> InputError:
    differing = ", ".join(sorted({name for name, _ in set(first.key) ^ set(second.key)}))
    other_fix = " or to `pair_on`" if claim.pair_on is not None else ""
    return InputError(
        f"{finding.address}: claim '{claim.id}': `{role}` leaves two candidates for one pair: "
        f"({show_params(first.params)}) and ({show_params(second.params)}); add {differing} to "
        f"`{role}`{other_fix}"
    )
