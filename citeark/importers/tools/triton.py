"""The CSV of Triton's perf_report: x columns, then a value for each provider.

Its fixed settings survive only in the file's name.
"""

import re
from dataclasses import replace
from pathlib import PurePath

from citeark.importers.common.headers import family_of, parse_header
from citeark.importers.common.name_patterns import value_of
from citeark.importers.common.records import Input, Results
from citeark.importers.table.reader import read_tables
from citeark.importers.table.rows import Table
from citeark.importers.tools.flash_attention import attention_flops
from citeark.model.params import Params
from citeark.parsing.lexicon import metrics
from citeark.units import FLOP, parse_unit

_TUTORIAL = re.compile(r"-batch([0-9]+)-head([0-9]+)-d([0-9]+)-(fwd|bwd)\b")
_LEGEND = re.compile(r"(.+?) \(((?:[^()]|\([^()]*\))*)\)")
_SETTING = re.compile(r"-?\b(\w+)=([^-]+)")


def _stem(source: Input) -> str:
    return re.sub(r"(?i)(\.[ct]sv|\.txt)?(\.gz)?$", "", PurePath(source.name).name, count=1)


def fits(table: Table, source: Input) -> bool:
    """It prints even the sizes as floats, with as many decimals as the values."""
    if _TUTORIAL.search(_stem(source)) or re.search(r"[(\[]", _label(table) or ""):
        return True
    sizes = [re.fullmatch(r"[0-9]+[.,](0+)", row[0]) for row in table.rows]
    if len(table.header) < 2 or not all(sizes) or parse_header(table.header[0]).metric:
        return False
    decimals = len(sizes[0][1]) if sizes[0] else 0
    value = re.compile(rf"-?[0-9]+[.,][0-9]{{{decimals}}}|-?inf|nan|", re.IGNORECASE)
    return all(value.fullmatch(row[-1]) for row in table.rows)


def _label(table: Table) -> str | None:
    """Newer versions write each column as "provider (ylabel)". A provider may end in (FP16)."""
    found = _LEGEND.fullmatch(table.header[-1][:300])
    if not found or len(table.header) < 2:
        return None
    header = parse_header(found[2])
    return found[2] if header.unit or header.metric or not found[2] else None


def _without_label(table: Table, source: Input) -> tuple[Table, Input]:
    """Leaves each provider its unit. What else the label says is of the metric."""
    if (label := _label(table)) is None:
        return table, source
    stated, suffix, options = parse_header(label), f" ({label})", source.options
    unit = f" ({stated.unit})" if stated.unit else ""
    header = [n.removesuffix(suffix) + unit if n.endswith(suffix) else n for n in table.header]
    percentile = metrics.find_percentile(label)
    if not options.metric and family_of(stated.unit or options.unit or "") == metrics.TIME:
        if re.search(r"(?i)\bcpu[ _-]?time", label):
            options = replace(options, metric="cpu_time")
        elif percentile not in (None, 50):
            options = replace(options, metric=f"p{percentile:g}_time")
    return replace(table, header=header), replace(source, options=options)


def settings_in_name(source: Input) -> Params:
    return {key: value_of(text) for key, text in _SETTING.findall(_stem(source))}


def read(table: Table, source: Input) -> Results:
    stem, fixed = _stem(source), settings_in_name(source)
    if shape := _TUTORIAL.search(stem):
        keys = ("batch", "heads", "head_dim", "pass")
        fixed |= dict(zip(keys, map(value_of, shape.groups()), strict=True))
    # Two plots may have the same columns, as the passes of one kernel do.
    if not source.options.file_pattern:
        fixed["plot"] = _SETTING.sub("", _TUTORIAL.sub("", stem))
    table, source = _without_label(table, source)
    results = read_tables([table], source, fixed, is_plot=True)
    results.tool = "Triton perf_report"
    hidden = int(shape[2]) * int(shape[3]) if shape else None
    for benchmark in results.benchmarks:
        params = benchmark.params
        length = next((value for key, value in params.items() if key.upper() == "N_CTX"), None)
        work = attention_flops(params, params.get("batch"), length, hidden)
        for row in benchmark.rows:
            row.averaged = row.status == "ok"
            unit = parse_unit(row.unit or "")
            if work and (unit.is_time or unit.dimension == FLOP):
                row.work, row.work_unit = work, "FLOP"
    return results
