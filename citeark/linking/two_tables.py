"""Ranges whose ends are in different tables: "1.3–10× over Elm", of the whole evaluation."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import permutations

from citeark.linking.candidates import Candidate
from citeark.linking.cells import Axis, Cell, Results
from citeark.linking.references import Tie
from citeark.model.grouping import grouped

_MOST_COMPARISONS, _MOST_PARTS = 3, 6


def over_two_tables(found: Sequence[Candidate]) -> Iterator[Candidate]:
    """`found` are a range's candidates in single tables. Each pair of them is tried of which one
    has the least value of both, and the other the greatest."""
    compared = (one for one in found if one.arm and len(one.arms) == 2 and not one.groups)
    ranked = sorted(compared, key=lambda one: -one.pool.weight)
    for same in list(grouped(ranked, _comparison).values())[:_MOST_COMPARISONS]:
        distinct = grouped(same, lambda one: (one.results, *one.values)).values()
        parts = [first for first, *_ in distinct][:_MOST_PARTS]
        total = sum(one.pool.weight for one in parts)
        for low, high in permutations(parts, 2):
            is_ordered = all(a < b for a, b in zip(low.values, high.values, strict=True))
            if is_ordered and low.results is not high.results:
                first, second = sorted((low, high), key=lambda one: -one.pool.weight)
                yield _joined(first, second, total / second.pool.weight)


def _comparison(one: Candidate) -> object:
    assert one.arm
    cell = one.subjects[0]
    return cell.labels[one.arm.index], one.arms, one.measure, cell.unit, one.results.source.kind


def _joined(first: Candidate, second: Candidate, among: float) -> Candidate:
    """On a table of just their cells, whose rows say which table each is from."""
    cells: dict[Cell, Cell] = {}
    for part in (first, second):
        assert part.arm
        at = part.arm.index
        for pair in part.pool.pairs:
            case = ", ".join(x for index, x in enumerate(pair[0].labels) if x and index != at)
            for cell in filter(None, pair):
                row, column = (f"{part.results.name}: {case}",), (cell.labels[at],)
                value = replace(cell.source, row=row, column=column, cell=None)
                cells[cell] = replace(cell, labels=row + column, source=value)
    sources = sorted((one.results.source for one in (first, second)), key=lambda x: x.number or "")
    source = replace(
        sources[0],
        number=" and ".join(one.number or f"at {one.location}" for one in sources),
        row_headers=("case",),
        values=tuple(cell.source for cell in cells.values()),
    )
    sides = (tuple(dict.fromkeys(cell.labels[at] for cell in cells.values())) for at in (0, 1))
    axes = tuple(
        Axis(at, "case" * (not at), not at, labels, False, {label: label for label in labels})
        for at, labels in enumerate(sides)
    )
    both = (*first.pool.pairs, *second.pool.pairs)
    pairs = [(cells[subject], baseline and cells[baseline]) for subject, baseline in both]
    cue = f"in its {first.statement.place}: a range over two tables"
    return replace(
        first,
        results=Results(source, axes, tuple(cells.values())),
        tie=min(first.tie, second.tie, Tie.PARAGRAPH),
        arm=axes[1],
        pool=first.pool.narrowed(pairs, cue, among=among, guess=True),
        amounts=[*first.amounts, *second.amounts],
    )
