"""Whether running text presents a number as a result.

Each sort of number has its cues, of which one is enough, and its doubts, which overrule them.
"""

from collections.abc import Callable
from typing import NamedTuple

from citeark.parsing.attributes.kind import Sense
from citeark.parsing.detection import hardware_specs, percentage_cues
from citeark.parsing.detection import non_result_cues as doubts
from citeark.parsing.detection import result_cues as cues
from citeark.parsing.detection.experiment_settings import counts_work
from citeark.parsing.grammar.context_window import Context
from citeark.units import BYTES, FLOP, is_count, parse_unit

_REPEATS = ("times", "fold", "folds")

Rule = Callable[[Context], object]


def is_result(context: Context, sense: Sense) -> bool:
    if sense.kind in ("percent_change", "points"):
        return sense.told and not any(doubt(context) for doubt in _NO_CHANGE)
    cued = any(cue(context) for cue in _SORTS[_sort(context, sense)].cues)
    return cued and not is_doubted(context, sense)


def is_doubted(context: Context, sense: Sense) -> bool:
    return any(doubt(context) for doubt in _SORTS[_sort(context, sense)].doubts)


def is_specified(context: Context) -> bool:
    """It is what a data sheet or a requirement gives."""
    return bool(hardware_specs.is_specified(context) or doubts.is_supposed(context))


def _sort(context: Context, sense: Sense) -> str:
    last = context.items[-1]
    if last.marker in ("percent", "points"):
        return "part" if context.next_word == "of" else "share"
    if sense.kind == "ratio":
        if last.spelling in ("verb", "fraction"):
            return last.spelling
        word = context.tokens[last.stop - 1].word
        if word in ("twice", "thrice"):
            return "twice"
        return "times" if word.endswith(_REPEATS) else "factor"
    if last.unit is None:
        return "bare"
    unit = parse_unit(last.unit)
    if is_count(unit) and unit.known and unit.dimension not in (BYTES, FLOP):
        return "bare"  # "4 tokens per request"
    if unit.is_time or unit.is_size:
        return "time" if unit.is_time else "size"
    if last.unit in ("m/s", "km/s", "km/h"):
        return "link"
    if unit.per_second and not counts_work(last.unit):
        return "link" if last.unit.endswith(("bps", "b/s", "Hz", "bit/s")) else "bandwidth"
    is_cost = unit.dimension in ("watt", "joule") or "-" in last.unit  # "GPU-hours"
    is_cost = is_cost or last.unit == "FLOPs"  # With no prefix they are a count, as a rule.
    return "cost" if is_cost else "work"


class _Sort(NamedTuple):
    cues: tuple[Rule, ...]
    doubts: tuple[Rule, ...] = ()


_MEASURED = (
    cues.measure_follows,
    cues.measure_leads,
    cues.change_leads,
    cues.is_sparing,
    cues.stands_alone,
)
_SET_UP = (
    doubts.changes_a_setting,
    hardware_specs.describes_a_machine,
    doubts.is_supposed,
    hardware_specs.sets_the_scene,
    doubts.is_held,
    doubts.is_arranged,
)
_OFFERED = (hardware_specs.is_recorded, doubts.is_held, doubts.is_arranged)
_NO_CHANGE = (doubts.is_of_people, doubts.is_a_trend, doubts.is_a_trigger)
_NO_FACTOR = (
    doubts.scales_an_input,
    doubts.grows_an_input,
    doubts.sizes_the_scene,
    doubts.is_a_span,
    doubts.is_a_trend,
    doubts.is_arranged,
)
_SORTS = {
    "factor": _Sort(
        (cues.is_qualified, cues.comparison_follows, *_MEASURED),
        (doubts.is_zero, *_NO_FACTOR),
    ),
    "times": _Sort(
        (cues.is_no_count, cues.comparison_follows, cues.measure_follows, cues.change_leads),
        _NO_FACTOR,
    ),
    "twice": _Sort((cues.comparison_follows, cues.measure_follows, cues.is_no_count)),
    "verb": _Sort((cues.moves_a_measure,)),
    "fraction": _Sort(
        (cues.measure_follows, cues.as_follows, cues.is_moved),
        (doubts.is_of_people, doubts.is_a_frequency, doubts.is_a_make_up),
    ),
    "share": _Sort(
        (
            cues.measure_follows,
            cues.measure_leads,
            percentage_cues.peak_follows,
            cues.as_follows,
            cues.is_achieved,
            cues.is_moved,
            cues.is_a_pair,
            percentage_cues.is_stated,
            percentage_cues.names_a_level,
            percentage_cues.is_a_listed_score,
            percentage_cues.is_exact,
            percentage_cues.is_exceeded,
            percentage_cues.is_little_of_a_cost,
        ),
        (
            doubts.is_a_condition,
            doubts.is_a_tried_rate,
            doubts.is_held,
            doubts.is_a_badge,
            doubts.is_a_trigger,
            doubts.is_arranged,
        ),
    ),
    "part": _Sort(
        (
            percentage_cues.peak_follows,
            percentage_cues.measure_is,
            cues.is_achieved,
            cues.is_moved,
            percentage_cues.is_little_of_a_cost,
            cues.is_run,
            percentage_cues.is_part_of_a_metric,
            percentage_cues.counts_successes,
            percentage_cues.is_an_object,
            percentage_cues.is_borne_out,
            percentage_cues.is_of_a_yardstick,
            percentage_cues.is_a_part_of_the_cost,
        ),
        (doubts.is_of_people,),
    ),
    "time": _Sort(
        (
            *_MEASURED,
            cues.is_quick,
            cues.is_a_lead,
            cues.is_spent,
            cues.is_achieved,
            cues.is_a_pair,
        ),
        (doubts.is_a_duration, doubts.is_material, doubts.is_zero, *_SET_UP),
    ),
    "size": _Sort(
        (*_MEASURED, cues.is_spent, cues.is_a_pair),
        (
            hardware_specs.is_a_capacity,
            hardware_specs.is_a_layout,
            hardware_specs.sizes_an_input,
            hardware_specs.sizes_a_thing,
            *_SET_UP,
        ),
    ),
    "link": _Sort(
        (*_MEASURED, cues.is_achieved, cues.is_run),
        (hardware_specs.describes_a_machine, hardware_specs.sets_the_scene, *_OFFERED),
    ),
    "bandwidth": _Sort(
        (cues.always,),
        (hardware_specs.describes_a_machine, hardware_specs.is_a_daily_flow, *_OFFERED),
    ),
    "work": _Sort(
        (cues.always,), (hardware_specs.is_a_load, hardware_specs.rates_a_machine, *_OFFERED)
    ),
    "cost": _Sort(
        (
            *_MEASURED,
            cues.is_a_pair,
            cues.is_per_item,
            cues.is_spent,
            cues.is_achieved,
            cues.is_done_in,
        ),
        (hardware_specs.describes_a_machine, doubts.changes_a_setting, doubts.is_arranged),
    ),
    "bare": _Sort((cues.is_a_tally, cues.is_in_another_unit), (hardware_specs.is_a_clock,)),
}
