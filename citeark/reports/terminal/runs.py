"""A run's plan, and a line on what an evidence file holds."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from citeark.model.evidence.evidence import Evidence
from citeark.model.evidence.measurement import Measurement
from citeark.model.listing import counted, list_params
from citeark.model.params import Params, show_params
from citeark.reports.summary.formatting import duration, number, plain, wrapped

if TYPE_CHECKING:
    from citeark.measure.dry_run import RunPlan


def describe_cells(cells: Iterable[Sequence[Measurement]]) -> str:
    """A cell counts as failed if any of its rows did."""
    counts = Counter(
        next((row.status for row in reversed(rows) if row.status != "ok"), "ok") for rows in cells
    )
    kinds = ", ".join(
        f"{count} {status.replace('_', ' ')}" for status, count in counts.most_common()
    )
    return counted(counts.total(), "cell") + (f" ({kinds})" if kinds else "")


def describe_evidence(evidence: Evidence) -> str:
    cells = describe_cells(evidence.by_cell().values())
    return plain(f"{evidence.address}: {cells}, {evidence.origin} on {evidence.environment.device}")


def describe_plan(plan: "RunPlan") -> str:
    lines = []
    skipped: dict[str, list[Params]] = defaultdict(list)
    for cell in plan.cells:
        if cell.skipped:
            skipped[cell.skipped].append(cell.params)
        else:
            lines += wrapped(
                show_params(cell.params), f"{number(1e3 * (cell.seconds or 0), 2):>9} ms  "
            )
    timed = len(plan.cells) - sum(map(len, skipped.values()))
    for why, cells in skipped.items():
        lines += wrapped(
            f"{list_params(cells)} ({counted(len(cells), 'cell')}: {why})", "Not timed: "
        )
    if plan.reduced:
        lines += wrapped(plan.reduced, "Reduced: ")
    lines += wrapped(
        f"{counted(timed, 'cell')} × {counted(plan.processes, 'process')} × "
        f"{counted(plan.rounds, 'round')} on {plan.device}: estimated time {duration(plan.seconds)}"
        f", from trial calls of {plan.tried}. Inputs and references take further time."
    )
    return "\n".join(lines)
