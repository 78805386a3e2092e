"""Writes the papers' own figures and tables as `reported` evidence, from the catalogue.

    python -m scripts.reported [FOLDER]

Each value is declared once, in a finding. Run this after changing one.
"""

import sys
from collections.abc import Iterator
from decimal import Decimal
from pathlib import Path
from typing import Any

import citeark
from citeark.model.finding.figure import OOM
from citeark.model.params import Params, Value
from citeark.store.evidence_file import write_evidence

FOLDER = Path(__file__).resolve().parent.parent / "evidence" / "reported"

Row = dict[str, Any]

# File: the finding, its figures, and the findings or papers whose prose they bear on.
FROM_FIGURES = {
    "flashattention-2-a100": (
        "flashattention-2/figures",
        ["figure-4", "figure-5", "figure-6"],
        ["flashattention-2"],
    ),
    "flashattention-2-h100": ("flashattention-2/figures", ["figure-7"], ["flashattention-2"]),
    "flashattention-2-training": ("flashattention-2/training", ["table-1"], []),
    "flashattention-3-arxiv": (
        "flashattention-3/arxiv-figures",
        ["figure-5", "figure-6"],
        ["flashattention-3/arxiv", "flashattention-3/flash2-share", "flatattention/h100"],
    ),
    "flashattention-3-ablation": ("flashattention-3/arxiv-ablation", ["table-2"], []),
    "flashattention-3-error": ("flashattention-3/arxiv-error", ["table-3"], []),
    "flatattention-tiles": ("flatattention/models", ["table-2"], []),
}
# File: the finding, the device, the source, and values that stand in running text.
FROM_TEXT = {
    "flashattention-2-hardware": (
        "flashattention-2/hardware",
        "A100",
        "sections 1 and 3.1",
        [
            ({"part": "matmul_units"}, "throughput", "312", "TFLOP/s"),
            ({"part": "fp32_units"}, "throughput", "19.5", "TFLOP/s"),
        ],
    ),
    "flatattention-design": (
        "flatattention/against-h100",
        "FlatAttention's simulated chip beside an H100",
        "table I and section V-C; the H100's bandwidth is from NVIDIA's data sheet",
        [
            ({"chip": "flat", "part": "hbm"}, "throughput", "2", "TB/s"),
            ({"chip": "h100", "part": "hbm"}, "throughput", "3.35", "TB/s"),
            ({"chip": "flat", "part": "die"}, "area", "457", "mm2"),
            ({"chip": "h100", "part": "die"}, "area", "814", "mm2"),
        ],
    ),
}
_STANDARD: dict[Value, Value] = {"eager_2023": "eager"}
"""A bar is the figure of one program. The prose speaks of standard attention in general."""
_PASSES = {"forward": 1.0, "backward": 2.5, "combined": 3.5}


def row(params: Params, metric: str, label: str, unit: str) -> Row:
    if label == OOM:
        return {"params": params, "metric": metric, "status": "out_of_memory"}
    rounding = float(Decimal(5).scaleb(int(Decimal(label).as_tuple().exponent) - 1))
    values = {"unit": unit, "samples": [float(label)], "rounding": rounding}
    return {"params": params, "metric": metric, **values}


def attention_work(cell: dict[str, Any]) -> Row:
    """As both papers count it. A causal rate goes back to a time through it."""
    flops = 4 * 16384 * 2048 * cell["seq_len"] * _PASSES[cell["pass"]] / (1 + cell["causal"])
    return {"work": flops, "work_unit": "FLOP"}


def evidence(
    finding: citeark.Finding, device: str, place: str, rows: list[Row], others: list[str]
) -> citeark.Evidence:
    assert finding.source
    return citeark.Evidence.model_validate(
        {
            "citeark": 1,
            "origin": "reported",
            "source": f"{finding.source.title} ({finding.source.version}), {place}",
            "applies_to": others or [finding.name],
            "workload": finding.workload,
            "environment": {"device": device},
            "measurements": rows,
        }
    )


def files() -> Iterator[tuple[str, citeark.Evidence]]:
    for file, (name, ids, others) in FROM_FIGURES.items():
        [finding] = citeark.load_findings(name)
        figures = [figure for figure in finding.figures if figure.id in ids]
        rows = []
        for figure in figures:
            metric = figure.metric or figure.bars[0].parsed.metric or ""
            for bar in figure.bars:
                work = attention_work(bar.cell) if finding.workload == "attention" else {}
                cell = {key: _STANDARD.get(value, value) for key, value in bar.cell.items()}
                rows.append(row(cell, metric, bar.label, figure.unit or metric) | work)
        [device] = {finding.device_of(figure.bars[0]) or "" for figure in figures}
        place = ", ".join(figure.at or figure.id for figure in figures)
        yield file, evidence(finding, device, place, rows, others)
    for file, (name, device, place, values) in FROM_TEXT.items():
        [finding] = citeark.load_findings(name)
        rows = [row(dict(params), *rest) for params, *rest in values]
        yield file, evidence(finding, device, place, rows, [])


def main() -> None:
    folder = Path(sys.argv[1]) if sys.argv[1:] else FOLDER
    for name, made in files():
        write_evidence(made, folder / f"{name}.json", overwrite=True)


if __name__ == "__main__":
    main()
