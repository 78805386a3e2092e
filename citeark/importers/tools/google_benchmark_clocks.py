"""What Google Benchmark divides its figures by, which depends on a case's name and on the version.

Here a time is the wall time of one iteration on one thread, and a rate is that of all threads in a
second of wall time.
"""

import re
from collections.abc import Iterable
from typing import Literal, NamedTuple

Era = Literal["before 1.9.0", "before 1.9.5", "since 1.9.5"]
"""1.9.0 stopped dividing wall time by the threads. That left rates per thread, until 1.9.5."""

_VERSION = re.compile(r"v?([0-9]{1,4})\.([0-9]{1,4})\.([0-9]{1,4})([-.][0-9]+\b)?")
_FIRST_STATED = (1, 8, 4)
_CLEARLY_LESS = 0.8


class Clock(NamedTuple):
    """Of one case."""

    threads: int
    settings: frozenset[str]
    era: Era | None

    @property
    def is_manual(self) -> bool:
        return "manual_time" in self.settings

    @property
    def is_of_process(self) -> bool:
        return "process_time" in self.settings

    @property
    def rates_by_cpu(self) -> bool:
        return self.settings.isdisjoint(("real_time", "manual_time"))

    def factor(self, key: str, is_rate: bool) -> int | None:
        """What makes up for the threads. None if that depends on a version that is not known."""
        is_divided = key == "real_time" or (key == "cpu_time" and self.is_of_process)
        if self.threads == 1 or not (is_rate or is_divided):
            return 1
        if self.era is None:
            return None
        return self.threads if self.era == ("before 1.9.5" if is_rate else "before 1.9.0") else 1


def era_of(version: object, timings: Iterable[tuple[Clock, float, float]]) -> Era | None:
    """`version` is None in a context that has no such key. `timings` have real and CPU time."""
    if version is None:
        return "before 1.9.0"
    if found := _VERSION.match(str(version)):
        release = tuple(map(int, found.groups()[:3]))
        is_between = found[4] and release in ((1, 8, 5), (1, 9, 4))
        if release >= _FIRST_STATED and not is_between:
            if release < (1, 9, 0):
                return "before 1.9.0"
            return "before 1.9.5" if release < (1, 9, 5) else "since 1.9.5"
    # No thread is busy for longer than it runs.
    is_divided = any(
        clock.threads > 1 and real < _CLEARLY_LESS * cpu
        for clock, real, cpu in timings
        if not (clock.is_manual or clock.is_of_process)
    )
    return "before 1.9.0" if is_divided else None
