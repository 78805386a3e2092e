"""The unit of work and of recovery: some rounds of one block in one process."""

import math
import random
from dataclasses import dataclass, field
from typing import Any

from citeark.measure.code import Changes
from citeark.measure.plan import Block, Cell
from citeark.model.evidence.measurement import Status


@dataclass(frozen=True, slots=True)
class Task:
    block: Block
    cells: list[Cell]
    """Those to time. In a controlled block the first is there again at the end."""
    process: int
    rounds: range
    seed: int
    warmups: int
    guarded: bool
    """Runs the guards that cost extra calls. Each block does so once."""
    patience: float = math.inf
    """Seconds after which the other blocks go first."""
    gc: bool = True

    @property
    def control(self) -> int | None:
        return len(self.cells) - 1 if self.block.controlled else None

    @property
    def input_seed(self) -> int:
        return random.Random(f"{self.seed}/{self.block.number}/{self.process}").getrandbits(31)

    def order(self, round: int) -> list[int]:
        generator = random.Random(f"{self.seed}/{self.block.number}/{self.process}/{round}")
        return generator.sample(range(len(self.cells)), len(self.cells))


@dataclass(slots=True)
class Result:
    """Cells are known by their place in the task."""

    task: Task
    failures: dict[int, tuple[Status, str]] = field(default_factory=dict)
    samples: dict[int, list[float]] = field(default_factory=dict)
    slots: dict[int, list[int]] = field(default_factory=dict)
    reports: dict[int, dict[str, Any]] = field(default_factory=dict)
    state: dict[str, Any] | None = None
    code: Changes = field(default_factory=dict)
    abandoned: bool = False
    setup_seconds: float = 0.0
    round_seconds: float = 0.0
