"""The verdicts in 100 columns. The details say each reason and each note once."""

from collections import Counter
from collections.abc import Sequence

from citeark.model.conclusions import Conclusion
from citeark.model.listing import cut_params
from citeark.model.params import show_params
from citeark.model.verdicts import ClaimVerdict, End, ReadingResult, Verdicts
from citeark.reports.summary.conclusions import suggested
from citeark.reports.summary.counts import by_claim, nearest, show_tally, tally, worded
from citeark.reports.summary.formatting import WIDTH, number, span, with_unit, wrapped
from citeark.reports.summary.reasons import FOUND, explain, notes, shown_as
from citeark.reports.summary.values import as_worded, show_band
from citeark.reports.terminal import figures
from citeark.reports.terminal.grid import draw_grid, has_one_cell, legend
from citeark.reports.terminal.overview import render_summary


def render(verdicts: Verdicts, details: bool = False) -> str:
    summary = render_summary(verdicts)
    if not details:
        return summary
    entries = list(map(as_worded, verdicts.claims))
    sections = [_evidence(verdicts), *_in_full(verdicts, entries), _tally(entries)]
    return (
        "\n\n".join([summary.rstrip(), *("\n".join(lines) for lines in sections if lines)]) + "\n"
    )


def _numbered(entries: Sequence[ClaimVerdict]) -> dict[str, int]:
    codes = dict.fromkeys(reason.code for entry in entries for reason in entry.reasons)
    return {code: at for at, code in enumerate(codes, 1)}


def _in_full(verdicts: Verdicts, entries: list[ClaimVerdict]) -> list[list[str]]:
    numbers = _numbered(entries)
    tables = {key: own for key, own in figures.by_figure(entries).items() if by_claim(own)[1:]}
    alone = [e for e in entries if not e.figure or shown_as(e) not in tables]
    claims = {(own[0].finding, own[0].id): own for own in by_claim(alone)}
    sections = []
    for conclusion in verdicts.conclusions:
        if own := claims.get((conclusion.finding, conclusion.id)):
            sections += [_conclusion(conclusion), *(_dataset(entry, numbers) for entry in own)]
    sections.append(wrapped(marks) if (marks := legend(alone)) else [])
    sections += [_whole_figure(*key, own, numbers) for key, own in tables.items()]
    if any(entry.pairs for own in tables.values() for entry in own):
        sections.append(["printed→found, with the answer here:", figures.LEGEND])
    is_given = any(used.found == "given" for used in verdicts.evidence)
    sections += [explain(entries, code, at, is_given) for code, at in numbers.items()]
    return [*sections, notes(entries)]


def _whole_figure(
    finding: str, figure: str, entries: list[ClaimVerdict], numbers: dict[str, int]
) -> list[str]:
    place = f" ({entries[0].at})" if entries[0].at else ""
    codes = {reason.code for own in by_claim(entries) for reason in nearest(own).reasons}
    marks = "".join(f" [{at}]" for code, at in numbers.items() if code in codes)
    return [
        *wrapped(f"{finding} {figure}{place}", rest="  "),
        *_field("verdict", f"{show_tally(tally(entries))}{marks}"),
        *figures.redraw(entries),
    ]


def _evidence(verdicts: Verdicts) -> list[str]:
    lines = []
    for used in verdicts.evidence:
        kind = f"{used.origin}{', reduced' if used.reduced else ''}"
        lines += wrapped(f"{used.path} ({FOUND[used.found]}; {kind})", "Evidence: ")
    return list(dict.fromkeys(lines)) or [
        "Evidence: none that bears on this was given, in ./evidence, or shipped"
    ]


def _field(name: str, text: str) -> list[str]:
    return wrapped(text, f"  {name:9}")


def _conclusion(one: Conclusion) -> list[str]:
    place = f" ({one.at})" if one.at else ""
    lines = wrapped(f'{one.finding} {one.id}: "{one.says}"{place}', rest="  ")
    return lines + wrapped(f"{one.sentence} {suggested(one)}".strip(), "  ")


def _dataset(entry: ClaimVerdict, numbers: dict[str, int]) -> list[str]:
    marks = "".join(f" [{numbers[reason.code]}]" for reason in entry.reasons)
    how = ", on an independent implementation" * entry.independent
    lines = _field("verdict", f"{worded(entry, entry.verdict).upper()}{how}{marks}")
    if entry.device:
        how = ", ".join(filter(None, [entry.origin, entry.dataset, entry.timer]))
        aside = "; it gives no label" if entry.pairs and not entry.assessment else ""
        lines += _field("here", f"{worded(entry, entry.here)}, on {entry.device} ({how}){aside}")
    lines += _field("band", f"{show_band(entry)}, of {entry.scale}")
    if not entry.pairs:
        return lines
    sides = [show_params(side) or "any" for side in (entry.subject, entry.baseline) if side]
    if sides:
        lines += _field("subject", " against ".join(sides))
    is_lone = has_one_cell(entry)
    lines += _field("value", _lone_pair(entry)) if is_lone else draw_grid(entry)
    if (mean := entry.geomean) and not is_lone:
        value = with_unit(number(mean.value), entry.unit)
        lines += _field("geomean", f"{value} over {mean.cells} of {mean.of} cells ({mean.label})")
    if entry.reading_chosen_by:
        lines += _field("reading", f"chosen by the {entry.reading_chosen_by}")
    for outcome in ("holds", "fails", "open"):
        own = {name: r for name, r in entry.readings.items() if r.outcome == outcome}
        found = [name if is_lone else _reading(name, result) for name, result in own.items()]
        lines += _packed(f"  {outcome:9}", found)
    if region := entry.holds_where:
        cells = f"{region.cells} of {region.of} cells"
        lines += _field("in band", f"{region.description} ({cells}), found after the fact")
    if entry.fragility:
        lines += _field("leeway", entry.fragility.message)
    return lines


def _lone_pair(entry: ClaimVerdict) -> str:
    [pair] = entry.pairs
    text = f"{with_unit(number(pair.value), entry.unit)} [{span(pair.interval)}]"
    if pair.baseline:
        amounts = (with_unit(number(a.value), a.unit) for a in (pair.subject, pair.baseline))
        text += f", from {' against '.join(amounts)}"
    return f"{text}, at {cut_params(pair.params)}" if pair.params else text


def _packed(label: str, items: Sequence[str]) -> list[str]:
    """As many to a line as fit, none of them split."""
    lines: list[str] = []
    for item in items:
        if lines and len(lines[-1]) + 2 + len(item) < WIDTH:
            lines[-1] += f", {item}"
        else:
            lines += wrapped(item, " " * len(label) if lines else label)
    return lines


def with_interval(result: ReadingResult | End) -> str:
    if result.value is None or result.interval is None:
        return ""
    return f" {number(result.value)} [{span(result.interval)}]"


def _reading(name: str, result: ReadingResult) -> str:
    if result.low and result.high:
        ends = (
            f"{which}{with_interval(end)} {end.outcome}"
            for which, end in (("low", result.low), ("high", result.high))
        )
        return f"{name} ({', '.join(ends)})"
    return name + with_interval(result)


def _tally(entries: Sequence[ClaimVerdict]) -> list[str]:
    claims = [entry for entry in entries if not entry.figure]
    rows = {
        "As published": tally(claims),
        "Figure cells": tally(entry for entry in entries if entry.figure),
        "Here": Counter(worded(entry, entry.here) for entry in claims if entry.assessment),
    }
    return [
        line
        for name, counts in rows.items()
        if counts
        for line in wrapped(show_tally(counts), f"{name + ':':14}")
    ]
