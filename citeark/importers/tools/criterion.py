"""The raw.csv of Criterion.rs. Its `value` is an input, and a sample is the total of a loop."""

from collections import defaultdict

from pydantic import Field

from citeark.importers.common.json_documents import Part, typed
from citeark.importers.common.name_patterns import value_of
from citeark.importers.common.records import Benchmark, Input, Results, Row
from citeark.model.params import IMPLEMENTATION, Params


class _Sample(Part):
    group: str
    function: str = ""
    value: str = ""
    sample_measured_value: float
    unit: str
    iteration_count: int = Field(ge=1, le=2**64)


class _File(Part):
    samples: list[_Sample]


def from_table(records: list[dict[str, str]], preamble: str) -> object | None:
    return {"samples": records} if _Sample.model_fields.keys() <= records[0].keys() else None


def read(document: object, source: Input) -> Results:
    cases: dict[tuple[str, str, str, str], list[float]] = defaultdict(list)
    for sample in typed(_File, document, source).samples:
        key = sample.group, sample.function, sample.value, sample.unit
        cases[key].append(sample.sample_measured_value / sample.iteration_count)
    benchmarks = []
    for (group, function, value, unit), samples in cases.items():
        parts = {IMPLEMENTATION: function, "value": value}
        params: Params = {key: value_of(text) for key, text in parts.items() if text}
        row = Row("time" if unit == "ns" else unit, unit, samples, averaged=True)
        name = "/".join(filter(None, (group, function, value)))
        benchmarks.append(Benchmark(name, group, [row], in_name=params))
    return Results("Criterion.rs", benchmarks)
