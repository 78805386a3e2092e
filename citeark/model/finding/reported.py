"""A paper's own tables and plotted values. They are evidence of the origin `reported`."""

import ast
import operator
from collections.abc import Callable
from decimal import Decimal
from functools import cached_property, lru_cache
from itertools import zip_longest
from typing import Annotated, Any, Self

from pydantic import Field, ValidationError, model_validator

from citeark.model.base import Finite, Record, Text, Version
from citeark.model.evidence.evidence import UNKNOWN_DEVICE, Environment, Evidence
from citeark.model.evidence.measurement import Measurement, validate_rows
from citeark.model.finding.field_types import Texts
from citeark.model.finding.figure import OOM, Row, Table
from citeark.model.finding.finding import ANY_DEVICE
from citeark.model.finding.paper import Paper
from citeark.model.params import Params, cell_key, show_params
from citeark.parsing.parser import parse

_OPERATORS: dict[type, Callable[[float, float], float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
}


class ReportedRow(Row):
    within: list[Annotated[Finite, Field(ge=0)] | None] | None = Field(
        None, description="How far each value may be off, if not by half of its last digit."
    )

    @model_validator(mode="after")
    def _has_one_for_each_value(self) -> Self:
        if self.within is not None and len(self.within) != len(self.values):
            raise ValueError("`within` has one number, or null, for each of `values`")
        return self


class ReportedTable(Table):
    rows: list[ReportedRow] = Field(min_length=1)  # type: ignore[assignment]
    work: Text | float | None = Field(
        None, description="Of one call: a number, or arithmetic on parameters, such as 2 * n * n."
    )
    work_unit: Text | None = None

    @cached_property
    def measurements(self) -> list[Measurement]:
        metric = self.metric or next((one.metric for one in parse(f"at most {self.says('2')}")), "")
        if not metric:
            raise ValueError("its unit does not tell what was measured; add `metric`")
        errors = (
            error
            for row in self.rows
            for label, error in zip_longest(row.values, row.within or ())
            if label is not None
        )
        rows = [
            self._row(self.where | place, metric, label, error)
            for (place, label), error in zip(self.labels, errors, strict=True)
        ]
        try:
            return validate_rows(rows)
        except ValidationError as error:
            raise ValueError(error.errors()[0]["msg"].removeprefix("Value error, ")) from None

    def _row(self, cell: Params, metric: str, label: str, error: float | None) -> dict[str, Any]:
        work = None if self.work is None else _work_of(str(self.work), cell)
        row = {"params": cell, "metric": metric, "work": work, "work_unit": self.work_unit}
        if label == OOM:
            return row | {"status": "out_of_memory"}
        rounding = float(f"5e{int(Decimal(label).as_tuple().exponent) - 1}")
        rounding = rounding if error is None else error
        return row | {"unit": self.unit or metric, "samples": [float(label)], "rounding": rounding}

    @model_validator(mode="before")
    @classmethod
    def _is_of_one_arm(cls, table: Any) -> Any:
        if isinstance(table, dict) and "baseline" in table:
            raise ValueError(
                "evidence holds each arm's own values, and no ratios; enter those, or move the "
                "table to a finding's `figures`"
            )
        return table

    @model_validator(mode="after")
    def _values_are_measurements(self) -> Self:
        _ = self.measurements
        return self


class Reported(Record):
    """A file of a paper's `reported` folder."""

    citeark: Version
    device: Text | None = Field(None, description="Default: that of the paper.")
    workload: Text | None = Field(None, description="It serves no finding that names another.")
    applies_to: Texts = Field(
        [], description="The only findings that it serves: each an id, or another paper/id."
    )
    figures: list[ReportedTable] = Field(min_length=1)

    def evidence_of(self, paper: Paper) -> list[Evidence]:
        """One for each device."""
        by_device: dict[str, list[ReportedTable]] = {}
        for table in self.figures:
            device = table.device or self.device or paper.device or ANY_DEVICE
            device = UNKNOWN_DEVICE if device.lower() == ANY_DEVICE else device
            by_device.setdefault(device, []).append(table)
        name, source = str(paper.paper), paper.source
        title = (source and source.title) or name
        title += f" ({source.version})" if source and source.version else ""
        served = [one if "/" in one else f"{name}/{one}" for one in self.applies_to]
        return [
            Evidence(
                citeark=1,
                origin="reported",
                source=", ".join([title, *dict.fromkeys(one.at or one.id for one in tables)]),
                applies_to=served or [name],
                workload=self.workload,
                environment=Environment(device=device),
                measurements=[row for table in tables for row in table.measurements],
            )
            for device, tables in by_device.items()
        ]

    @model_validator(mode="after")
    def _states_each_value_once(self) -> Self:
        holders: dict[object, ReportedTable] = {}
        for table in self.figures:
            for row in table.measurements:
                key = cell_key(row.params), row.metric, table.device or self.device
                if (first := holders.setdefault(key, table)) is not table:
                    raise ValueError(
                        f"{first.id} and {table.id} both give the {row.metric} at "
                        f"{show_params(row.params)}; keep one, or tell them apart with `where`"
                    )
        return self


@lru_cache(maxsize=16)
def _tree_of(formula: str) -> ast.expr:
    return ast.parse(formula, mode="eval").body


def _work_of(formula: str, cell: Params) -> float:
    def value_of(node: ast.expr) -> float:
        match node:
            case ast.Constant(value=int() | float() as number):
                return float(number)
            case ast.Name(id=name) if (value := cell[name]) is not None:
                return float(value)
            case ast.BinOp(left=left, op=sign, right=right):
                return _OPERATORS[type(sign)](value_of(left), value_of(right))
        raise ValueError

    try:
        return value_of(_tree_of(formula))
    except (SyntaxError, ValueError, KeyError, ArithmeticError, RecursionError, MemoryError):
        raise ValueError(
            f"`work` gives no number at {show_params(cell)}; use only numbers, parameters that "
            "are numbers, + - * / and brackets"
        ) from None
