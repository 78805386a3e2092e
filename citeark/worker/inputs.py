"""The inputs of a block's cells and their reference outputs, each made once."""

import random
import sys
from typing import Any

from citeark.worker.binding import Params, bind, taken
from citeark.worker.checks import inputs
from citeark.worker.checks.outputs import Tolerance
from citeark.workload import Workload


class SetupFailed(Exception):
    """The workload's own inputs or reference failed, which is no fault of an implementation."""


class Inputs:
    def __init__(self, workload: Workload, context: Params) -> None:
        self._workload, self._context = workload, context
        self.seed = context["seed"]
        self.renew()

    def renew(self) -> None:
        """Makes them again, after something has changed them."""
        _seed_generators(self.seed)
        function = self._workload._inputs
        try:
            made = bind(function, (), self._context)() if function else ()
        except Exception as error:
            raise SetupFailed("the inputs") from error
        self.arguments: tuple[Any, ...] = made if isinstance(made, tuple) else (made,)
        self.protected = inputs.Protected()
        self.protected.add(self.arguments)
        self.tolerance = Tolerance(self._workload._tolerance, self.protected.tolerance)
        self._before = inputs.snapshot(self.arguments)
        self._expected: dict[str, Any] = {}

    def are_intact(self) -> bool:
        return inputs.unchanged(self.arguments, self._before)

    def equal(self, other: "Inputs") -> bool:
        return inputs.unchanged(other.arguments, self._before)

    def expected(self, context: Params) -> Any:
        reference = self._workload._reference
        assert reference
        key = repr(taken(reference, context, len(self.arguments)))
        if key not in self._expected:
            try:
                output = bind(reference, self.arguments, context)()
            except Exception as error:
                raise SetupFailed("the reference") from error
            if not self.are_intact():
                self.renew()
                raise SetupFailed("the reference") from ValueError("it changes its inputs")
            self._expected[key] = output
            self.protected.add(output)
        return self._expected[key]


class InputCache:
    """Cells that agree on the parameters that the inputs take share them."""

    def __init__(self, workload: Workload, seed: int) -> None:
        self._workload, self._seed = workload, seed
        self._made: dict[str, Inputs] = {}

    def of(self, context: Params) -> Inputs:
        context = {"seed": self._seed, **context}
        function = self._workload._inputs
        key = repr(taken(function, context)) if function else ""
        if key not in self._made:
            self._made[key] = Inputs(self._workload, context)
        return self._made[key]


def _seed_generators(seed: object) -> None:
    number = seed % 2**32 if isinstance(seed, int) else 0
    random.seed(number)
    if numpy := sys.modules.get("numpy"):
        numpy.random.seed(number)
    if torch := sys.modules.get("torch"):
        torch.manual_seed(number)
