"""The simplest part of a grid in which every cell is in the accepted range."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from citeark.model.listing import cut
from citeark.model.params import Params, Value, ValueKey, is_number, value_key
from citeark.model.verdicts import Region

WORTH_A_CONDITION = 1.5
"""A further condition must cover more than this many times the cells."""
_MOST_CONDITIONS = 3
_MOST_TRIALS = 2000
_MOST_BITS = 1 << 30
"""An axis takes a bit for each cell and value. One with more is no part of a simple region."""
_MOST_NAMED = 8


class _Axis(NamedTuple):
    name: str
    values: list[Value]
    cells: list[int]
    """For each value, a bit for each cell that has it."""
    ordered: bool


class _Restriction(NamedTuple):
    axis: _Axis
    places: tuple[int, ...]
    cells: int


def find_region(cells: Sequence[Params], inside: Sequence[bool]) -> Region | None:
    """A cell that is missing or undecided counts as not inside."""
    if not any(inside) or len(cells) < 2:
        return None
    total = len(cells)
    if all(inside):
        return Region(description="every configuration", where={}, cells=total, of=total)
    bad = _bits([index for index, good in enumerate(inside) if not good])
    axes = _axes(cells)
    best: tuple[_Restriction, ...] = ()
    covered = 0
    starts: list[tuple[tuple[_Restriction, ...], int]] = [((), (1 << total) - 1)]
    for _ in range(_MOST_CONDITIONS):
        found = [
            (*conditions, last)
            for conditions, within in starts
            for axis in axes
            if all(axis is not condition.axis for condition in conditions)
            for last in _clean_parts(axis, within, bad)
        ]
        top = max(found, key=lambda region: region[-1].cells.bit_count(), default=None)
        if top and top[-1].cells.bit_count() > WORTH_A_CONDITION * covered:
            best, covered = top, top[-1].cells.bit_count()
        if WORTH_A_CONDITION * covered >= sum(inside):
            break
        starts = _narrowed(starts, axes, bad)
    if not best:
        return None
    best = tuple(sorted(best, key=lambda condition: axes.index(condition.axis)))
    return Region(
        description=" and ".join(map(_describe, best)),
        where={c.axis.name: [c.axis.values[index] for index in c.places] for c in best},
        cells=covered,
        of=total,
    )


def _axes(cells: Sequence[Params]) -> list[_Axis]:
    axes = []
    for name in dict.fromkeys(name for cell in cells for name in cell):
        places: dict[ValueKey, list[int]] = {}
        for index, cell in enumerate(cells):
            places.setdefault(value_key(cell.get(name)), []).append(index)
        if 1 < len(places) <= _MOST_BITS // len(cells):
            keys = sorted(places)
            values = [cells[places[key][-1]].get(name) for key in keys]
            bits = [_bits(places[key]) for key in keys]
            axes.append(_Axis(name, values, bits, all(map(is_number, keys))))
    return axes


def _bits(places: list[int]) -> int:
    """Setting one bit after another in an int would copy it each time."""
    octets = bytearray(places[-1] // 8 + 1)
    for index in places:
        octets[index // 8] |= 1 << index % 8
    return int.from_bytes(octets, "little")


def _condition(axis: _Axis, places: Sequence[int], within: int) -> _Restriction:
    return _Restriction(axis, tuple(places), sum(axis.cells[index] for index in places) & within)


def _clean_parts(axis: _Axis, within: int, bad: int) -> Iterator[_Restriction]:
    """The longest runs of values with no bad cell; of unordered values, all such together."""
    run: list[int] = []
    for index, cells in enumerate(axis.cells):
        if not cells & within & bad:
            if cells & within or axis.ordered:
                run.append(index)
        elif run and axis.ordered:
            yield _condition(axis, run, within)
            run = []
    if run:
        yield _condition(axis, run, within)


def _narrowed(
    starts: list[tuple[tuple[_Restriction, ...], int]], axes: list[_Axis], bad: int
) -> list[tuple[tuple[_Restriction, ...], int]]:
    """Each start with one plain condition more: one value, or all up to or from a value."""
    narrowed = []
    for conditions, within in starts:
        for axis in axes[axes.index(conditions[-1].axis) + 1 if conditions else 0 :]:
            count = len(axis.values)
            if count * count > _MOST_TRIALS:
                continue
            parts = [range(index, index + 1) for index in range(count)]
            if axis.ordered:
                parts += [
                    p
                    for index in range(1, count - 1)
                    for p in (range(index, count), range(index + 1))
                ]
            for part in parts:
                condition = _condition(axis, part, within)
                if condition.cells & ~bad:
                    narrowed.append(((*conditions, condition), condition.cells))
        if len(narrowed) > _MOST_TRIALS:
            break
    return narrowed


def _describe(condition: _Restriction) -> str:
    axis, places = condition.axis, condition.places
    texts = [cut(axis.values[index]) for index in places]
    if len(places) == 1 or not axis.ordered:
        if len(texts) > _MOST_NAMED:
            texts[_MOST_NAMED - 1 :] = [f"one of {len(texts) - _MOST_NAMED + 1} more"]
        return f"{axis.name} = {' or '.join(texts)}"
    if places[-1] == len(axis.values) - 1:
        return f"{axis.name} ≥ {texts[0]}"
    if places[0] == 0:
        return f"{axis.name} ≤ {texts[-1]}"
    return f"{texts[0]} ≤ {axis.name} ≤ {texts[-1]}"
