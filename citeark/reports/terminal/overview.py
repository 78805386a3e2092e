"""The first screen of `verify`: the conclusions, in 40 lines for a paper and 15 for a claim."""

from collections.abc import Sequence
from itertools import compress

from citeark.model.conclusions import HOLDING, Conclusion, DatasetLine, Step
from citeark.model.verdicts import ClaimVerdict, Verdicts
from citeark.reports.summary.conclusions import CONTRADICTED, label_name, suggested
from citeark.reports.summary.formatting import WIDTH, capitalised, clipped, shortened, wrapped
from citeark.reports.summary.names import short_devices, with_article
from citeark.reports.summary.next_steps import first_step
from citeark.reports.summary.reasons import FOUND, as_command
from citeark.reports.summary.review import Review, by_paper, first_place, in_a_line, quoted
from citeark.reports.summary.values import as_worded
from citeark.reports.terminal.grid import draw_grid, has_one_cell, legend

LINES_FOR_A_PAPER = 40
LINES_FOR_A_CLAIM = 15
_MOST_DATASETS = 4


def render_summary(verdicts: Verdicts) -> str:
    source = _source(verdicts)
    if len(verdicts.conclusions) == 1:
        return "\n".join(_one_claim(verdicts.conclusions[0], verdicts.claims, source)) + "\n"
    papers = [
        Review.of(own).fitted(
            _paper, lambda text: text.count("\n") + len(source) < LINES_FOR_A_PAPER
        )
        for own in by_paper(verdicts.conclusions)
    ]
    return "\n".join(["\n\n".join(papers), *source]) + "\n"


def _source(verdicts: Verdicts) -> list[str]:
    found = ", and ".join(dict.fromkeys(FOUND[used.found] for used in verdicts.evidence))
    text = f"Evidence: {found or 'none was given, found in ./evidence, or shipped'}."
    return wrapped(f"{text} --details gives every claim, reading, reason and path.")


def _paper(review: Review) -> str:
    lines = clipped(f"{shortened(review.title, 60)}: {review.bottom_line}. {review.footing}", 3)
    lines.append("")
    for at, one in enumerate(review.main, 1):
        lines += _in_full(one, f"{at}. ")
    if review.listed:
        lines += [*["Also:"] * bool(review.main), *_in_a_line(review.listed)]
    if counts := " ".join(review.counts()):
        lines += [*[""] * (bool(lines[-1]) and not review.listed), *clipped(counts, 6)]
    ending = _cautions(review.cautions()) + _step(first_step(review.conclusions))
    return "\n".join([*lines, *[""] * bool(lines[-1]), *ending])


def _heading(one: Conclusion) -> str:
    """A claim with no place in a source goes by its id."""
    compares = f": {one.compares}" if one.compares else ""
    return f"{quoted(one)}{compares} ({first_place(one) or shortened(one.id, 40)})"


def _in_full(one: Conclusion, number: str = "", most_lines: int = 4) -> list[str]:
    indent = " " * len(number)
    phrase = one.phrase
    # A paper's opening lines name the device of its claims; one claim alone has none.
    if not number and one.basis == "other_hardware" and one.claimed_device:
        [claimed] = short_devices([one.claimed_device]).values()
        phrase += f" (the claim is for {with_article(claimed)})"
    text = " ".join(f"{capitalised(part)}." for part in (phrase, *one.remarks))
    advice = suggested(one)
    lines = wrapped(f"{text} {advice}".strip(), indent)
    if lines[most_lines:]:
        lines = clipped(text, most_lines - bool(advice), indent) + clipped(advice, 1, indent)
    return [*clipped(_heading(one), 2, number), *lines, *_datasets(one, f"{indent}  ")]


def _datasets(one: Conclusion, indent: str) -> list[str]:
    """A line each. What their numbers are is said once, beside them if there is room."""
    room = _MOST_DATASETS - (len(one.datasets) > _MOST_DATASETS)
    ranked = sorted(one.datasets, key=lambda d: (d.origin != "reported", d.label == "not_checked"))
    shown = [line for line in one.datasets if line in ranked[:room]]
    if not shown:
        return []
    usual = _telling(shown, one)
    rows = [_row(line, usual, one) for line in shown]
    keys = [f"{usual.statistic} (range), {usual.cells}"] if usual.range else []
    keys.append(f"accepted: {one.accepted}")
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = []
    for *values, note in rows:
        text = "  ".join(t.ljust(size) for t, size in zip(values, widths, strict=False) if size)
        if keys and not note and len(f"{indent}{text}  {keys[0]}") <= WIDTH:
            note = keys.pop(0)
        lines.append(f"{text}  {note}".rstrip())
    if keys[:-1] or (keys and one.label not in HOLDING):
        lines.append("; ".join(keys))
    if more := len(one.datasets) - len(shown):
        lines.append(f"and {more} more datasets")
    return [part for line in lines for part in wrapped(line, indent, f"{indent}    ")]


def _telling(lines: Sequence[DatasetLine], one: Conclusion) -> DatasetLine:
    """The first of those that the label is from."""
    return min(lines, key=lambda line: (line.basis != one.basis, line.label == "not_checked"))


def _row(line: DatasetLine, usual: DatasetLine, one: Conclusion) -> list[str]:
    """Its name, typical value and range, and how it differs from the usual one."""
    label = label_name(line.label, line.basis)
    notes = [
        CONTRADICTED if label == "contradicted" else label,
        line.statistic,
        line.cells,
    ]
    differs = [
        line.label != one.label,
        line.statistic != usual.statistic,
        line.cells != usual.cells,
    ]
    span, unit = line.range or "", line.typical.lstrip("-0123456789.e+")
    span = span if " to " in span else span.removesuffix(unit)
    return [line.name, line.typical, span and f"({span})", ", ".join(compress(notes, differs))]


def _in_a_line(conclusions: Sequence[Conclusion]) -> list[str]:
    rows = []
    for one in conclusions:
        compares = one.compares.removeprefix(f"{one.paper} ")
        name = f"{quoted(one, 40)} {compares}" if one.at else f"{one.id} {quoted(one, 40)}"
        rows.append((name.strip(), shortened(in_a_line(one, in_short=True), 54)))
    left = min(max(len(name) for name, _ in rows), WIDTH - 4 - max(len(text) for _, text in rows))
    return [f"  {shortened(name, left):{left}}  {text}" for name, text in rows]


def _cautions(cautions: Sequence[str], most_lines: int = 3) -> list[str]:
    return clipped(" ".join(cautions), most_lines, "Caution: ")


def _step(step: Step | None) -> list[str]:
    if step is None:
        return []
    return clipped(step.action, 3, "Next: ") + (as_command(step.command) if step.command else [])


def _one_claim(one: Conclusion, entries: Sequence[ClaimVerdict], source: list[str]) -> list[str]:
    """The grid gets the lines that are left."""
    ending = [*_cautions(one.cautions, 2), *_step(one.next), *source]
    lines = _in_full(one, most_lines=3)
    room = LINES_FOR_A_CLAIM - len(lines) - len(ending)
    return [*lines, *(_grid(one, entries, room) if one.datasets else []), *ending]


def _grid(one: Conclusion, entries: Sequence[ClaimVerdict], room: int) -> list[str]:
    """Of the dataset that the label is from, if at least half of it fits."""
    line = _telling(one.datasets, one)
    entry = next(
        as_worded(entry)
        for entry in entries
        if (entry.device, entry.origin, entry.dataset, entry.timer)
        == (line.device, line.origin, line.dataset, line.timer)
    )
    grid = [] if has_one_cell(entry) else draw_grid(entry, with_constants=False)
    if len(grid) >= room >= max(len(grid) // 2 + 2, 4):
        grid[room - 2 :] = [f"    and {len(grid) - room + 2} more lines"]
    if not 0 < len(grid) < room:
        return []
    unit = f", in {entry.unit}" if entry.unit not in ("", "×") else ""
    marks = legend([entry]).replace("the band", "accepted")
    return [shortened(f"  {capitalised(line.name)}{unit}   {marks}".rstrip(), WIDTH), *grid]
