"""A claim's cells as a table: one parameter across, the others down."""

from collections import Counter
from typing import NamedTuple

from citeark.model.listing import cut, cut_params
from citeark.model.params import Params, ValueKey, identifying, value_key, varying
from citeark.model.verdicts import ClaimVerdict, Pair
from citeark.reports.summary.formatting import WIDTH, number, plain, wrapped

_MARKS = {"inside": " ", "below": "↓", "above": "↑", "undecided": "?"}
GAPS = {"out_of_memory": "oom", "incorrect": "wrong", "crashed": "crash", "timed_out": "hung"}
LEGEND = {
    "↓": "below the band",
    "↑": "above the band",
    "?": "interval over an edge",
    "!": "set aside",
    "·": "no value",
    "oom": "out of memory",
}
_INDENT = "    "
_WIDEST_LABEL = 64
_WIDEST_HEAD = 20


class _Entry(NamedTuple):
    params: Params
    text: str
    mark: str


def mark_of(pair: Pair) -> str:
    return "!" if pair.set_aside else _MARKS[pair.position]


def _entries(verdict: ClaimVerdict) -> list[_Entry]:
    return [_Entry(pair.params, number(pair.value), mark_of(pair)) for pair in verdict.pairs] + [
        _Entry(gap.params, GAPS.get(gap.status, "·"), " ")
        for gap in (*verdict.missing, *verdict.left_out)
    ]


def has_one_cell(verdict: ClaimVerdict) -> bool:
    return len(verdict.pairs) == 1 and not verdict.missing and not verdict.left_out


def legend(verdicts: list[ClaimVerdict]) -> str:
    drawn = [one for one in verdicts if one.pairs and not has_one_cell(one)]
    used = {sign for one in drawn for _, *signs in _entries(one) for sign in signs}
    return "   ".join(f"{sign} {meaning}" for sign, meaning in LEGEND.items() if sign in used)


def draw_grid(verdict: ClaimVerdict, with_constants: bool = True) -> list[str]:
    """What no cell differs in is said once, and what follows from the rest not at all."""
    entries = _entries(verdict)
    cells = [entry.params for entry in entries]
    differing = varying(cells)
    fixed = {name: value for name, value in cells[0].items() if name not in differing}
    heading = wrapped(cut_params(fixed), f"{_INDENT}at ") if fixed and with_constants else []
    axes = {name: _shown_values(name, cells) for name in identifying(cells)}
    entries = [e._replace(params={n: v for n, v in e.params.items() if n in axes}) for e in entries]
    return heading + (_table(entries, axes) if axes else [])


def _shown_values(name: str, cells: list[Params]) -> dict[ValueKey, str]:
    """Long values are cut. Those that then look alike are numbered."""
    texts = {value_key(cell[name]): plain(cut(cell[name])) for cell in cells if name in cell}
    seen = Counter[str]()
    for key, text in texts.items():
        seen[text] += 1
        texts[key] = f"{text} #{seen[text]}" if seen[text] > 1 else text
    return texts


def _table(entries: list[_Entry], axes: dict[str, dict[ValueKey, str]]) -> list[str]:
    narrow = [name for name, own in axes.items() if max(map(len, own.values())) <= _WIDEST_HEAD]
    across = max(narrow or axes, key=lambda name: len(axes[name]))
    rows: dict[tuple[ValueKey, ...], tuple[str, dict[ValueKey, str]]] = {}
    for entry in entries:
        rest = {
            name: entry.params[name] for name in axes if name != across and name in entry.params
        }
        key = tuple(value_key(rest.get(name)) for name in axes)
        label = ", ".join(f"{plain(n)}={axes[n][value_key(value)]}" for n, value in rest.items())
        row = rows.setdefault(key, (label, {}))[1]
        row[value_key(entry.params.get(across))] = entry.text + entry.mark

    corner = plain(across)
    left = max(len(corner), *(len(label) for label, _ in rows.values()))
    heads = {key: f"{axes[across][key]} " for key in sorted(axes[across])}
    width = 2 + max(*map(len, heads.values()), *(len(entry.text) + 1 for entry in entries))
    if left > _WIDEST_LABEL or not narrow or any(across not in e.params for e in entries):
        return _listed(entries, axes, across if narrow else None)
    keys = list(heads)
    fit = (WIDTH - len(_INDENT) - left) // width
    lines = []
    for start in range(0, len(keys), fit):
        shown = keys[start : start + fit]
        for label, cells in [(corner, heads), *(rows[key] for key in sorted(rows))]:
            if any(key in cells for key in shown):
                texts = "".join(cells.get(key, "").rjust(width) for key in shown)
                lines.append(f"{_INDENT}{label:{left}}{texts}".rstrip())
    return lines


def _listed(
    entries: list[_Entry], axes: dict[str, dict[ValueKey, str]], across: str | None
) -> list[str]:
    """For names too long to head a column or a row: they are said once, above their values."""
    names = list(dict.fromkeys(name for e in entries for name in e.params if name != across))
    rows: dict[tuple[ValueKey, ...], list[_Entry]] = {}
    for entry in entries:
        rows.setdefault(tuple(value_key(entry.params.get(n)) for n in names), []).append(entry)
    heads = [", ".join(names), f"{across}→value" if across else "value"]
    lines = wrapped(": ".join(filter(None, heads)), _INDENT)
    for own in rows.values():
        label = ", ".join(axes[n][value_key(own[0].params[n])] for n in names if n in own[0].params)
        values = (
            (f"{cut(e.params[across])}→" if across in e.params else "") + e.text + e.mark.strip()
            for e in own
        )
        lines += wrapped(f"{label}: {' '.join(values)}".removeprefix(": "), _INDENT, _INDENT * 2)
    return lines
