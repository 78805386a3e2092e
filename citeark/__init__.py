"""Checks the performance claims of papers and READMEs against measured evidence.

The names below are the public API. Each loads on first use, so that the command line starts at
once and a workload can import citeark in an interpreter that lacks its dependencies.
"""

import importlib
from typing import TYPE_CHECKING

from citeark._version import __version__

if TYPE_CHECKING:
    from citeark.api.cite import cite
    from citeark.api.extract import Draft, extract
    from citeark.api.gate import gate
    from citeark.api.import_ import import_results, load_evidence
    from citeark.api.report import report
    from citeark.api.run import merge, plan, run
    from citeark.api.verify import verify
    from citeark.citations.records import Citations
    from citeark.errors import CitearkError, InputError, MeasurementError
    from citeark.importers.options import ImportOptions
    from citeark.measure.dry_run import RunPlan
    from citeark.measure.options import RunOptions
    from citeark.measure.progress import Progress
    from citeark.model.evidence.evidence import Evidence
    from citeark.model.finding.finding import Finding
    from citeark.model.gate import GateResult
    from citeark.model.verdicts import Verdicts
    from citeark.parsing.parser import parse
    from citeark.parsing.predicate import Predicate
    from citeark.reports.audit.model import Audit
    from citeark.store.locate import catalogue, load_findings
    from citeark.workload import Measured, Reduced, Timed, Unavailable, Workload

__all__ = [
    "Audit",
    "Citations",
    "CitearkError",
    "Draft",
    "Evidence",
    "Finding",
    "GateResult",
    "ImportOptions",
    "InputError",
    "Measured",
    "MeasurementError",
    "Predicate",
    "Progress",
    "Reduced",
    "RunOptions",
    "RunPlan",
    "Timed",
    "Unavailable",
    "Verdicts",
    "Workload",
    "__version__",
    "catalogue",
    "cite",
    "extract",
    "gate",
    "import_results",
    "load_evidence",
    "load_findings",
    "merge",
    "parse",
    "plan",
    "report",
    "run",
    "verify",
]

_HOMES = {
    "api.cite": "cite",
    "api.extract": "extract Draft",
    "api.gate": "gate",
    "api.import_": "import_results load_evidence",
    "api.run": "merge plan run",
    "api.report": "report",
    "api.verify": "verify",
    "citations.records": "Citations",
    "parsing.parser": "parse",
    "parsing.predicate": "Predicate",
    "errors": "CitearkError InputError MeasurementError",
    "importers.options": "ImportOptions",
    "measure.dry_run": "RunPlan",
    "measure.options": "RunOptions",
    "measure.progress": "Progress",
    "model.evidence.evidence": "Evidence",
    "model.finding.finding": "Finding",
    "model.gate": "GateResult",
    "model.verdicts": "Verdicts",
    "reports.audit.model": "Audit",
    "store.locate": "catalogue load_findings",
    "workload": "Measured Reduced Timed Unavailable Workload",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        for home, names in _HOMES.items():
            if name in names.split():
                return getattr(importlib.import_module(f"citeark.{home}"), name)
        raise AttributeError(f"module 'citeark' has no attribute '{name}'")

    def __dir__() -> list[str]:
        return __all__
