"""Whether running text presents a number as a result: one cue is enough, barring a veto."""

from citeark.parsing.attributes.kind import Effect
from citeark.parsing.detection import hardware_specs, non_result_cues, result_cues
from citeark.parsing.detection.experiment_settings import counts_work
from citeark.parsing.detection.rules import Sort
from citeark.parsing.grammar.context_window import Context
from citeark.units import BYTES, FLOP, is_count, parse_unit


def is_result(context: Context, effect: Effect) -> bool:
    if effect.kind in ("percent_change", "points"):
        return effect.told and not non_result_cues.RULES.match("change", context)
    sort = _sort(context, effect)
    is_cued = sort in ("bandwidth", "work") or result_cues.RULES.match(sort, context)
    return is_cued and not is_vetoed(context, effect)


def is_vetoed(context: Context, effect: Effect) -> bool:
    sort = _sort(context, effect)
    return non_result_cues.RULES.match(sort, context) or hardware_specs.RULES.match(sort, context)


def is_specified(context: Context) -> bool:
    """It is what a data sheet or a requirement gives."""
    return bool(hardware_specs.is_specified(context) or non_result_cues.is_supposed(context))


def _sort(context: Context, effect: Effect) -> Sort:
    last = context.last
    if last.marker in ("percent", "points"):
        return "part" if context.next_word == "of" else "share"
    if effect.kind == "ratio":
        if last.spelling in ("verb", "fraction"):
            return last.spelling
        word = context[last.stop - 1].word
        if word in ("twice", "thrice"):
            return "twice"
        return "times" if word.endswith(("times", "fold", "folds")) else "factor"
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
