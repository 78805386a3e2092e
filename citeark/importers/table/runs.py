"""Which rows of a table are of one run."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from typing import NamedTuple

from citeark.importers.common.dates import Moment, moments_of
from citeark.importers.common.records import Stamp

_BETWEEN_SAMPLES = 60
"""Seconds. A case that is measured again after this long was run again."""
_BETWEEN_RUNS = 6 * 3600
"""Seconds. After a pause this long, any case is of a new run."""


class Place(NamedTuple):
    """Where a row stands in its table's history."""

    case: Hashable
    sample: Hashable | None
    """What no other row of its case has in one run, such as the number of its repeat."""
    block: int
    """How many headers stand above it."""
    date: str
    commit: str


def stamps_of(places: Sequence[Place]) -> list[Stamp]:
    """Rows may each have a time of their own, so a run lasts until a case comes again."""
    moments = moments_of({place.date for place in places})
    groups: dict[object, list[int]] = defaultdict(list)
    for at, place in enumerate(places):
        groups[place.commit, place.date in moments or place.date].append(at)
    stamps = [Stamp()] * len(places)
    known: dict[tuple[str | None, str | None], int] = defaultdict(int)
    undated = Moment(0, None)
    for rows in groups.values():
        timed = sorted((moments.get(places[at].date, undated).seconds, at) for at in rows)
        for run in _runs(timed, places):
            first = places[run[0]]
            key = moments.get(first.date, undated).iso, first.commit or None
            stamp = Stamp(*key, known[key] or None)
            known[key] += 1
            for at in run:
                stamps[at] = stamp
    return stamps


def _runs(timed: list[tuple[float, int]], places: Sequence[Place]) -> list[list[int]]:
    runs: list[list[int]] = [[]]
    latest: dict[Hashable, tuple[float, int]] = {}
    samples: set[Hashable] = set()
    before = timed[0][0]
    for seconds, at in timed:
        case, sample, block, _, _ = places[at]
        last, last_block = latest.get(case, (seconds, block))
        is_again = seconds - last >= _BETWEEN_SAMPLES or block != last_block
        if is_again or (case, sample) in samples or seconds - before >= _BETWEEN_RUNS:
            runs.append([])
            latest, samples = {}, set()
        runs[-1].append(at)
        latest[case], before = (seconds, block), seconds
        if sample is not None:
            samples.add((case, sample))
    return runs
