"""A figure's cells together: as one line, or redrawn with each printed value beside ours."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from citeark.model.finding.figure import OOM
from citeark.model.params import show_value
from citeark.model.verdicts import ClaimVerdict
from citeark.reports.summary.counts import BETTER, WORSE, show_tally, worded
from citeark.reports.summary.formatting import WIDTH, number, plain, wrapped
from citeark.reports.terminal.grid import GAPS

MARKS = {"supported": "✓", WORSE: "✗", BETTER: "+", "unresolved": "?"}
LEGEND = "✓ supported   ✗ refuted, worse than claimed   + refuted, better   ? unresolved"

_WIDEST_LABEL = 50


def by_figure(entries: Iterable[ClaimVerdict]) -> dict[tuple[str, str], list[ClaimVerdict]]:
    own: dict[tuple[str, str], list[ClaimVerdict]] = defaultdict(list)
    for entry in entries:
        if entry.figure:
            own[entry.finding, entry.figure.id].append(entry)
    return own


def redraw(entries: Sequence[ClaimVerdict]) -> list[str]:
    """A table for each body of evidence that has some of the cells."""
    bodies: dict[str, list[ClaimVerdict]] = defaultdict(list)
    timers = {(e.device, e.origin): e.timer for e in reversed(entries) if e.pairs and e.timer}
    for entry in entries:
        if entry.pairs:
            is_oom = entry.figure and entry.figure.label == OOM  # No timer has a part in that.
            timer = timers.get((entry.device, entry.origin)) if is_oom else entry.timer
            how = ", ".join(filter(None, [entry.origin, entry.dataset, timer]))
            bodies[f"{entry.device} ({how})"].append(entry)
    lines = []
    for name, own in bodies.items():
        here = show_tally(Counter(worded(entry, entry.here) for entry in own))
        lines += wrapped(f"on {name}: {here}", f"  {'here':9}")
        failed = [e for e in entries if not e.pairs and e.device == own[0].device]
        lines += _table(entries, [*failed, *own])
    return lines


def found_for(entry: ClaimVerdict) -> str:
    """What the evidence has in the place of a printed value."""
    values = [pair.value for pair in entry.pairs]
    if not values:
        return GAPS.get(entry.missing[0].status, "·") if entry.missing else "·"
    if entry.figure and entry.figure.label == OOM:
        return OOM if all(values) else "ran"
    return number(values[0]) if len(values) == 1 else f"{len(values)} cells"


def _value(entry: ClaimVerdict | None) -> str:
    if entry is None:
        return "· "
    return found_for(entry) + (MARKS[worded(entry, entry.here)] if entry.pairs else " ")


def _table(every: Sequence[ClaimVerdict], measured: Sequence[ClaimVerdict]) -> list[str]:
    cells = {entry.id: entry.figure for entry in every if entry.figure}
    found = {entry.id: entry for entry in measured}
    *names, across = next(iter(cells.values())).params
    down = [name for name in names if len({repr(c.params[name]) for c in cells.values()}) > 1]
    rows: dict[str, dict[str, str]] = defaultdict(dict)
    for claim, cell in cells.items():
        label = plain(" ".join(show_value(cell.params[name]) for name in down))
        column = plain(show_value(cell.params[across]))
        rows[label][column] = f"{cell.label}→{_value(found.get(claim))}"
    heads = {column: f"{column} " for row in rows.values() for column in row}
    table = [(plain(" ".join(down)), heads), *rows.items()]
    left = min(max(len(label) for label, _ in table), _WIDEST_LABEL)
    width = min(1 + max(len(text) for _, row in table for text in row.values()), WIDTH - 4 - left)
    fit = (WIDTH - 4 - left) // width
    return [
        f"    {label[:left]:{left}}"
        + "".join(row.get(column, "")[: width - 1].rjust(width) for column in shown).rstrip()
        for start in range(0, len(heads), fit)
        if (shown := list(heads)[start : start + fit])
        for label, row in table
    ]
