"""Made-up tables before the gate."""

import citeark
from citeark.importers.options import ImportOptions
from tests.importers.results import imported, saved
from tests.support import finding


def passes(text, says="at least 2x faster", options=None, **claim):
    """A refusal is no pass."""
    importing = ImportOptions(**options or {})
    try:
        return citeark.gate(finding(says, **claim), saved(text), importing=importing).passed
    except citeark.InputError:
        return False


def two_arms(header, new, old, first=False):
    """`new` is 4.5 times as fast, with more columns after the time or before it."""
    if first:
        return f"impl,{header},time_ms\nnew,{new},2.01\nold,{old},9.04\n"
    return f"impl,time_ms,{header}\nnew,2.01,{new}\nold,9.04,{old}\n"


def statuses(text, **options):
    return [row.status for row in imported(text, **options).measurements]
