"""The Markdown and CSV of llama.cpp's llama-bench, put in the words of any other table."""

import re
from dataclasses import replace

from citeark.importers.table.rows import Table

_MARKDOWN = {"model", "size", "params", "test", "t/s"}
_CSV = {"build_commit", "avg_ns", "avg_ts"}
_RENAMED = {"t/s": "tokens/s", "avg_ts": "avg tokens/s", "stddev_ts": "stddev tokens/s"}
_FOLLOWING = {
    "size": "model",
    "params": "model",
    "model_size": "model_type",
    "model_n_params": "model_type",
    "model_filename": "model_type",
    "cpu_info": "gpu_info",
}
"""Columns that describe what another one names, and would keep two models or builds apart."""
_FOOTER = re.compile(r"build: ([0-9a-f]{7,40}) \([0-9]+\)")


def fits(table: Table) -> bool:
    return set(table.header) >= _MARKDOWN or set(table.header) >= _CSV


def plain(table: Table) -> Table:
    columns = {name: table.column(index) for index, name in enumerate(table.header)}
    if "gpu_info" in columns and "cpu_info" in columns:
        both = zip(columns["gpu_info"], columns["cpu_info"], strict=True)
        columns["gpu_info"] = [gpu or cpu for gpu, cpu in both]
    for name, other in _FOLLOWING.items():
        if name in columns and other in columns:
            pairs = set(zip(columns[name], columns[other], strict=True))
            if len(pairs) == len(set(columns[other])):
                del columns[name]
    footers = (_FOOTER.fullmatch(block.footer) for block in table.blocks)
    if any(commits := [found[1] if found else "" for found in footers]):
        columns["build_commit"] = commits
    header = [_RENAMED.get(name, name) for name in columns]
    return replace(table, header=header, rows=list(map(list, zip(*columns.values(), strict=True))))
