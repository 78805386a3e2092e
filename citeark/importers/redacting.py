"""Takes secrets out of another tool's results, before anything is cut short or digested."""

from dataclasses import replace

from citeark.importers.common.records import Results
from citeark.model.params import CASE, NAME, Params
from citeark.redaction.placeholders import without_secrets
from citeark.redaction.text import environment_secrets, redacted
from citeark.store.redacted import changed, changes_of


def without_secret_names(results: Results) -> Results:
    """For the run's id, which would else confirm a guess at a password."""
    names = {name: without_secrets(name) for name in {one.name for one in results.benchmarks}}
    if all(new == old for old, new in names.items()):
        return results
    return replace(results, benchmarks=[replace(b, name=names[b.name]) for b in results.benchmarks])


def redact(results: Results, extra: Params) -> Params:
    """In place. `extra` has the parameters that every case gets, and is returned redacted."""
    known, benchmarks = environment_secrets(), results.benchmarks
    cells: list[Params] = [{NAME: one.name, CASE: one.case} for one in benchmarks]
    cells += [own for one in benchmarks for own in (one.in_name, one.params)]
    changes = changes_of([extra, *cells], known)
    for one in benchmarks if changes else ():
        one.name = changes.get((NAME, one.name), one.name)
        one.case = changes.get((CASE, one.case), one.case)
        one.in_name, one.params = changed(one.in_name, changes), changed(one.params, changes)
    for row in (row for one in benchmarks for row in one.rows if row.message):
        row.message = redacted(row.message or "", known)
    return changed(extra, changes)
