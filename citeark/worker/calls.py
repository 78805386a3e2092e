"""Sets up one cell's calls and checks what they do. Every call is checked, timed or not."""

import math
import reprlib
from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from citeark.worker.checks import arrays, outputs, unfinished_work
from citeark.worker.checks.outputs import Incorrect
from citeark.worker.inputs import CallInputs, Params, SetupFailed, bind
from citeark.worker.timers.cpu import Call, Clock
from citeark.worker.timers.garbage import Collector
from citeark.workload import Measured, Timed, Workload

_Result = TypeVar("_Result")


class Calls:
    def __init__(
        self, workload: Workload, clock: Clock, collector: Collector, name: str, params: Params
    ) -> None:
        self.workload, self.clock, self.collector = workload, clock, collector
        self.implementation = workload._implementations[name]
        self.context = {"device": clock.device, "impl": name, **params}
        self.has_setup = False
        self.is_reusable = False
        """Whether one set-up may serve several calls."""
        self.reported: Measured | None = None
        """The last value, if the implementation measures itself."""
        self.rounding = 0.0
        self.errors: dict[str, float] = {}
        self._called = self._was_right = False

    @property
    def is_prepared_anew(self) -> bool:
        return self.has_setup or self.implementation.overwrites_inputs

    def bound(
        self, function: Callable[..., _Result], inputs: CallInputs, *arguments: object
    ) -> "partial[_Result]":
        """A function of the workload, with the parameters that it takes."""
        return bind(function, arguments, {"seed": inputs.seed, **self.context})

    def whole(self, inputs: CallInputs) -> "partial[Any]":
        """The implementation, with its set-up if it has one."""
        function = self.implementation.function
        assert function
        arguments = inputs.copied() if self.implementation.overwrites_inputs else inputs.arguments
        return self.bound(function, inputs, *arguments)

    def prepared(self, inputs: CallInputs, kept: Call | None = None) -> Call:
        """`kept` is an earlier result for the same inputs, whose set-up is reusable."""
        self.collector.before_setup()
        call = kept or self._set_up(inputs)
        self.collector.before_call()
        return call

    def _set_up(self, inputs: CallInputs) -> Call:
        """The call to time. Only a first call shows whether the function is itself the set-up."""
        call = self.whole(inputs)
        if self._called:
            return _timed_part(call) if self.has_setup else call

        def first() -> Any:
            output = call()
            if not isinstance(output, Timed):
                return output
            self.has_setup = True
            self.is_reusable = output.reusable and not self.implementation.overwrites_inputs
            return output.call()

        self._called = True
        return first

    def checked(
        self,
        how: Callable[[Call], tuple[Any, _Result]],
        inputs: CallInputs,
        call: Call | None = None,
    ) -> _Result:
        """`how` makes the call, and gives its output and the result."""
        call = call or self.prepared(inputs)  # The output may be a view of what it holds.
        output, result = how(call)
        if not inputs.are_intact():
            inputs.renew()
            raise Incorrect("it changes its inputs; overwrites_inputs=True gives each call a copy")
        if isinstance(output, Measured):
            self._take_reported(output)
        elif self.workload._model_of:
            raise Incorrect("it is a model, so its own time means nothing; return citeark.Measured")
        else:
            self._check_and_overwrite(output, inputs)
        self._was_right = True
        return result

    def _take_reported(self, new: Measured) -> None:
        if not math.isfinite(new.value):
            raise Incorrect(f"it reports a {new.metric} of {new.value}")
        if (old := self.reported) and (new.metric, new.unit) != (old.metric, old.unit):
            raise Incorrect(f"it reports {old.unit} at one time and {new.unit} at another")
        self.reported, self.rounding = new, max(self.rounding, new.rounding or 0)

    def _check_and_overwrite(self, output: Any, inputs: CallInputs) -> None:
        try:
            self._check(output, inputs)
        except Incorrect as error:
            if not self._was_right:
                raise
            raise Incorrect(
                f"it was right at first and wrong later: {error}. Checked outputs are "
                "overwritten, so one that is cached or left unwritten fails in this way; see "
                "keeps_output"
            ) from None
        finally:
            if not self.implementation.keeps_output:
                inputs.protected.overwrite(list(outputs.parts_of(output)))

    def _check(self, output: Any, inputs: CallInputs) -> None:
        if not self._was_right:
            self._check_timeable(output)
        if self.workload._reference is None:
            if outputs.has_nan(output):
                raise Incorrect("output holds NaN")
            return
        expected = inputs.expected({"seed": inputs.seed, **self.context})
        if equivalence := self.workload._equivalence:
            _check_equivalent(self.bound(equivalence, inputs, output, expected))
            return
        tolerance = inputs.tolerance
        if self.implementation.tolerance is not None:
            tolerance = outputs.Tolerance(self.implementation.tolerance)
        for place, error in outputs.compare(output, expected, tolerance).items():
            self.errors[place] = max(error, self.errors.get(place, 0.0))

    def _check_timeable(self, output: Any) -> None:
        if kind := unfinished_work.lazy_part(output, is_compared=bool(self.workload._reference)):
            raise Incorrect(
                f"it returns {kind}, whose lazy work would not be timed; {unfinished_work.HINT}"
            )
        for part in outputs.parts_of(output):
            if self.clock.device == "cpu" and arrays.is_tensor(part) and part.device.type != "cpu":
                raise Incorrect(
                    'a CPU timer misses its work on the GPU; use Workload(device="cuda")'
                )


def _check_equivalent(check: "partial[Any]") -> None:
    try:
        if outputs.truth_of(check()):
            return
        output, expected = map(reprlib.repr, check.args)
        why = f"it is {output}, and that is {expected}"
    except AssertionError as error:
        why = str(error).strip().partition("\n")[0][:200] or "an assertion fails"
    except Exception as error:
        raise SetupFailed("the equivalence check") from error
    raise Incorrect(f"output is not equivalent to the reference's: {why}")


def _timed_part(set_up: "partial[Any]") -> Call:
    output = set_up()
    if not isinstance(output, Timed):
        raise Incorrect("it returns citeark.Timed at one time and not at another")
    call = partial(output.call)
    vars(call)["inputs"] = set_up.args  # It may have only the address of a copy.
    return call
