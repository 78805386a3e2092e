"""When two wordings make one claim."""

from citeark.parsing.predicate import Predicate

_FILLERS = frozenset({"a", "an", "the", "[cite]", "gpu", "gpus", "nvidia"})
_SPEEDS = {"time", "throughput"}
_GAINS = {("time", "faster"), ("throughput", "higher"), ("throughput", "faster")}


def quantity_of(words: Predicate) -> tuple[object, ...]:
    return words.form, words.low, words.high, words.hedged, words.strict, words.narrow


def have_one_sense(ours: Predicate, theirs: Predicate) -> bool:
    """ "Outperforms it by 3x" repeats "3x faster", and "3x less memory" does not."""
    metrics = {ours.metric, theirs.metric}
    return (ours.kind, ours.unit, _way(ours)) == (theirs.kind, theirs.unit, _way(theirs)) and (
        len(metrics) == 1 or (None in metrics and bool(metrics & _SPEEDS))
    )


def _way(words: Predicate) -> str | None:
    way = words.metric, words.direction
    # A third of the time is 3x faster, but 30% less time is not 30% faster.
    is_gain = way in _GAINS or (way == ("time", "lower") and words.kind == "ratio")
    return "better" if is_gain else words.direction


def change_of_scope(ours: Predicate, theirs: Predicate) -> str | None:
    """What the two state differently beside their quantity. What is not named may be anything."""
    differs = {
        "statistic": (ours.aggregate, ours.percentile) != (theirs.aggregate, theirs.percentile),
        "metric": not have_one_sense(ours, theirs) or ours.of_peak != theirs.of_peak,
        "scope": set(ours.qualifiers) != set(theirs.qualifiers),
        "baseline": not _agree(ours.baseline, theirs.baseline),
        "device": not _agree(ours.device, theirs.device),
    }
    return next((name for name, does in differs.items() if does), None)


def _agree(ours: str | None, theirs: str | None) -> bool:
    """ "cuBLAS" is "the cuBLAS library"."""
    first, second = (set((name or "").lower().split()) - _FILLERS for name in (ours, theirs))
    return first <= second or second <= first
