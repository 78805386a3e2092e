"""How to run. The API exports this, so it imports nothing heavy."""

import math
import re
from dataclasses import dataclass
from typing import Literal

from citeark.errors import InputError

_SECONDS = {"": 1, "s": 1, "m": 60, "min": 60, "h": 3600}


@dataclass(frozen=True, kw_only=True)
class RunOptions:
    """Each field is the option of `citeark run` with its name; `everything` is --all."""

    processes: int | None = None
    rounds: int | None = None
    seed: int | None = None
    everything: bool = False
    budget: float | None = None
    """Seconds."""
    until_decided: bool = False
    shard: tuple[int, int] | None = None
    timer: Literal["events", "graph"] = "events"
    gc: bool | None = None
    """Whether Python collects garbage in timed calls. None leaves it to the finding."""
    timeout: float = 120.0
    """Seconds for one call, with its inputs, compiling and checks."""
    executor: Literal["local", "ray"] = "local"
    workers: int | None = None
    resume: bool = False
    force: bool = False

    def __post_init__(self) -> None:
        for name in ("processes", "rounds", "budget", "timeout", "workers"):
            value = getattr(self, name)
            if value is not None and not 0 < value < math.inf:
                raise InputError(f"--{name} must be above 0, not {value}")
        for name, valid in (("timer", ("events", "graph")), ("executor", ("local", "ray"))):
            if getattr(self, name) not in valid:
                raise InputError(f"--{name} must be {' or '.join(valid)}")
        if self.shard and not 1 <= self.shard[0] <= self.shard[1]:
            raise InputError("--shard counts from 1: the shards of four are 1/4 to 4/4")
        if self.shard and self.until_decided:
            raise InputError("one shard cannot decide a claim; drop --shard or --until-decided")
        if self.resume and self.force:
            raise InputError("--resume keeps earlier results and --force drops them; choose one")
        if self.workers and self.executor != "ray":
            raise InputError("--workers needs --executor ray")


def parse_duration(text: str, option: str) -> float:
    part = r"\s*([0-9]+(?:\.[0-9]*)?|\.[0-9]+)\s*(h|min|m|s|$)"
    if not re.fullmatch(f"(?:{part})+", text.strip().lower()):
        raise InputError(f"{option} '{text}' is no duration; write it like 90s, 5m or 1h30m")
    return sum(float(count) * _SECONDS[unit] for count, unit in re.findall(part, text.lower()))


def parse_shard(text: str) -> tuple[int, int]:
    if not (found := re.fullmatch(r"\s*([0-9]{1,9})\s*/\s*([0-9]{1,9})\s*", text)):
        raise InputError(f"--shard '{text}' is no shard; write it like 1/4")
    return int(found[1]), int(found[2])
