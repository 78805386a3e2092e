"""Joins the documents that a tool appended to one file, so that they are imported together."""

from collections import defaultdict
from dataclasses import replace

from citeark.importers.common.records import Results, Stamp
from citeark.importers.to_evidence import run_of


def joined(documents: list[Results]) -> list[Results]:
    """Those of one tool and set-up become one, in which each is a run."""
    if len(documents) < 2:
        return documents
    alike: dict[object, dict[str, Results]] = defaultdict(dict)
    for one in documents:
        software = [item for item in one.environment.items() if isinstance(item[1], str)]
        # One with no benchmark stays apart, to be refused.
        alike[one.tool, one.host, bool(one.benchmarks), *software].setdefault(run_of(one), one)
    return [_as_runs(list(own.values())) for own in alike.values()]


def _as_runs(documents: list[Results]) -> Results:
    if len(documents) == 1:
        return documents[0]
    numbers: dict[tuple[int, Stamp], int] = {}
    for at, document in enumerate(documents):
        for row in (row for one in document.benchmarks for row in one.rows):
            own = row.stamp or Stamp()
            number = numbers.setdefault((at, own), len(numbers))
            row.stamp = Stamp(
                own.created or document.created, own.commit or document.commit, number
            )
    benchmarks = [one for document in documents for one in document.benchmarks]
    return replace(documents[-1], benchmarks=benchmarks, created=None, commit=None)
