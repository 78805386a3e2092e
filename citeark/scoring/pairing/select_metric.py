"""Which of the evidence's metrics a claim is about. Where it cannot be told, none is."""

import re
from collections.abc import Mapping
from functools import lru_cache
from itertools import permutations
from typing import NamedTuple

from citeark.model.finding.claim import Claim
from citeark.parsing.lexicon import metrics
from citeark.parsing.lexicon.stems import terms_of
from citeark.parsing.predicate import AND
from citeark.units import Unit, parse_unit

_TIMING = (metrics.TIME, metrics.THROUGHPUT)
_GENERIC = (*_TIMING, metrics.MEMORY)
_NO_PHASES = frozenset(
    terms_of(
        "time latency duration elapsed runtime throughput rate speed memory rss ram usage size "
        "wall real cpu gpu user system sys total mean avg median min max peak per sec second op"
    )
)
"""These words of a metric's name do not say of which part of the work it is."""
_PHASE_ENDING = re.compile(r"(?<=\w{4})(up|ation)$")
_SETS_APART = re.compile(
    r" (after|before|including|excluding|with|without|plus|and|or|than|from|thanks|because|due"
    r"|despite|except|when|if|once|by|our|new|old|this) "
)
_LATENCY = re.compile(r" (latenc|respon[ds])")
_REQUESTS = parse_unit("req/s")
_HOST_OR_DEVICE = {"ram": "host", "rss": "host", "vram": "device"}


class MetricChoice(NamedTuple):
    metric: str
    usable: list[str]
    """Names in the evidence, best first. A later one serves where the earlier ones are absent."""
    percentile: float | None
    error: str | None = None


@lru_cache(maxsize=1024)
def _words(text: str) -> str:
    return " " + " ".join(re.findall(r"[^\W_]+", text.lower())) + " "


def _family(name: str) -> str:
    return metrics.canonical_metric(name)[0]


def choose_metric(claim: Claim, units: Mapping[str, Unit]) -> MetricChoice:
    """`units` has each metric of the claim's configurations."""
    words, said = claim.parsed, _words(claim.metric or claim.says)
    spoken = sorted((name for name in units if _words(name) in said), key=len, reverse=True)
    named = [claim.metric] if claim.metric else _named(claim, spoken)
    if len(named) > 1:
        return _tie(named[0], named)
    metric = next(iter(named), None)
    if metric is None:
        # "40% less" and "72%" leave the metric to the evidence; "2x" alone means speed.
        open_ended = words.direction in ("higher", "lower") or claim.baseline is None
        others = [name for name in units if _family(name) not in _TIMING]
        if open_ended and others and len(units) > 1:
            return _tie(metrics.TIME, list(units))
        metric = next(iter(units)) if open_ended and len(units) == 1 else metrics.TIME
    if not claim.metric:
        if not (clocked := metrics.on_its_clock(metric, claim.says)):
            return _tie(metric, [metric, metrics.CPU_TIME])
        metric = clocked
        sizes = [name for name, unit in units.items() if unit.is_size]
        if sizes and metrics.is_any_size(metric, claim.says) and not set(sizes) & set(spoken):
            if len(set(map(_family, sizes))) > 1:
                return _tie(metric, sizes)
            metric = metric if _family(metric) == _family(sizes[0]) else sizes[0]
    percentile = metrics.canonical_metric(metric)[1] or words.percentile
    if percentile is None and words.aggregate == "median" and " latency " in _words(claim.says):
        percentile = 50
    if percentile is None:
        percentile = _extreme_sample(claim)
    if percentile == 100 and _is_a_maximum(metric):
        percentile = None
    if percentile == 100 and not claim.metric and _family(metric) == metrics.TIME:
        stated = [name for name, unit in units.items() if unit.is_time and _is_a_maximum(name)]
        if len(stated) == 1:
            return MetricChoice(stated[0], stated, None)

    # "max_latency" is the very thing that "max latency" speaks of, and no sample to reduce.
    longest = spoken[0] if spoken and not claim.metric else None
    if longest and " " in _words(longest).strip() and _family(longest) not in _GENERIC:
        return MetricChoice(longest, [longest], metrics.canonical_metric(longest)[1])
    # Where its own words say what is measured, those of a number beside it do not count.
    own = words.text if claim.picked and (words.metric or "?") in words.text else claim.says
    if (
        percentile is None
        and " tail " in _words(own)
        and " tail " not in _words(claim.metric or "")
    ):
        return MetricChoice(metric, [], None, "'tail' is no percentile; name one, such as p99")
    if not claim.metric and (phase := _of_a_phase(claim, metric, percentile, units)):
        return phase
    if _LATENCY.search(said) and _family(metric) == metrics.TIME:
        units, only = _latencies(units)
        if only and percentile is None:
            return only
    ranks = {name: _rank(name, metric, percentile, spoken, said) for name in units}
    ranked = sorted((rank, name) for name, rank in ranks.items() if rank)
    if not ranked:
        return _by_unit_or_word(claim, metric, percentile, spoken, units)
    best = [name for rank, name in ranked if rank == ranked[0][0]]
    if len({_words(name) for name in best}) > 1:
        return _tie(metric, best)
    usable = [name for _, name in ranked]
    if _family(metric) not in _TIMING or _words(usable[0]) == _words(claim.metric or ""):
        usable = best
    return MetricChoice(metric, usable, percentile)


def _latencies(units: Mapping[str, Unit]) -> tuple[Mapping[str, Unit], MetricChoice | None]:
    """Requests overlap, so their rate says nothing of how long each takes. This gives the metrics
    that are left, and the choice for words with no percentile if only percentiles are."""
    stated = {n: metrics.canonical_metric(n)[1] for n in units if _family(n) == metrics.TIME}
    serves = any(u.per_second and u.dimension == _REQUESTS.dimension for u in units.values())
    left = {n: unit for n, unit in units.items() if not (unit.per_second and (stated or serves))}
    if not stated or None in stated.values():
        return left, None
    if medians := [name for name, percentile in stated.items() if percentile == 50]:
        return left, MetricChoice(metrics.TIME, medians, 50)
    error = f"the evidence gives only {' and '.join(stated)}; say so in the words, such as p99"
    return left, MetricChoice(metrics.TIME, [], None, error)


def _of_a_phase(
    claim: Claim, metric: str, percentile: float | None, units: Mapping[str, Unit]
) -> MetricChoice | None:
    """`startup_time` for "starts 3x faster" and "3x faster startup"."""
    family = _family(metric)
    if family not in _GENERIC or all(_family(name) in _GENERIC for name in units):
        return None
    words = _words(claim.says).replace(_words(claim.parsed.baseline or ""), " ").split()
    said = {term: index for index, word in enumerate(words) for term in _phase_terms(word)}
    phases = {
        name: terms
        for name, unit in units.items()
        if (unit.is_timing if family in _TIMING else unit.is_size)
        and metrics.canonical_metric(name)[1] in (None, percentile)
        and _family(name) not in _GENERIC
        and (terms := _phase_terms(_family(name)))
        and terms <= said.keys()
    }
    named = [name for name in phases if not any(phases[name] < more for more in phases.values())]
    if not named:
        return None
    if len(named) > 1:
        return _tie(metric, named)
    # "3x faster after startup" and "the new build is 3x faster" may be about the whole.
    first = min(said[term] for term in phases[named[0]])
    if _SETS_APART.search(_words(" ".join(words[max(first - 3, 0) : first]))) and len(units) > 1:
        return _tie(metric, [*named, metric])
    return MetricChoice(named[0], named, percentile)


def _phase_terms(text: str) -> set[str]:
    """The same for "starts" and "startup", and for "compiles" and "compilation"."""
    return {_PHASE_ENDING.sub("", term) for term in terms_of(text)} - _NO_PHASES - {"up"}


def _extreme_sample(claim: Claim) -> float | None:
    """The percentile of the one sample that can break an "always": 100 or 0.

    Of a rate it is taken on the time for one item, so 100 is the lowest rate.
    """
    words = claim.parsed
    if not words.every or words.aggregate or claim.baseline is not None or claim.growth_in:
        return None
    unit = parse_unit(words.unit or "")
    if words.of_peak or not (words.every == "sample" or unit.is_time):
        return None
    if words.is_bound:
        return 100 if (words.form == "at_most") != unit.per_second else 0
    return 100 if unit.is_time else None


def _is_a_maximum(name: str) -> bool:
    return bool(re.search(" (max|maximum|worst|p100) ", _words(name)))


def _named(claim: Claim, spoken: list[str]) -> list[str]:
    """The metrics that the words name. `spoken` has the evidence's names that occur in them."""
    words, said = claim.parsed, _words(claim.says)
    distinct = [
        name
        for index, name in enumerate(spoken)
        if not any(_words(name) in _words(longer) for longer in spoken[:index])
    ]
    for first, second in permutations(distinct, 2):
        if any(f"{_words(first)}{link}{_words(second)}" in said for link in ("and", "or")):
            return [first, second]
    if words.metric is None:
        return distinct
    if AND in words.metric or metrics.is_listed(words.metric):
        return words.metric.split(AND)
    # Any other noun gives way to the evidence's own name for it: "faults" for "page faults".
    if inside := [name for name in distinct if _words(name) in _words(words.metric)]:
        return inside
    return distinct if words.kind == "share" and claim.baseline is None else [words.metric]


def _rank(
    name: str, metric: str, percentile: float | None, spoken: list[str], said: str
) -> tuple[object, ...] | None:
    family, (its_family, stated) = _family(metric), metrics.canonical_metric(name)
    if stated not in (None, percentile) or not (
        its_family == family or {its_family, family} <= set(_TIMING)
    ):
        return None
    places = {place for word, place in _HOST_OR_DEVICE.items() if f" {word} " in said}
    if places and _HOST_OR_DEVICE.get(name, min(places)) not in places:
        return None
    named = -len(name) if name in spoken else 0
    return stated != percentile, its_family != family, named, name != its_family


def _tie(metric: str, names: list[str]) -> MetricChoice:
    return MetricChoice(metric, [], None, f"the words could mean {' or '.join(sorted(names))}")


def _is_more_done(claim: Claim, metric: str) -> bool:
    """ "3x as many requests" is of their rate, where "fewer requests" may be of those it sends."""
    is_more = claim.parsed.direction == "higher" and claim.parsed.low >= 1
    return is_more and metrics.higher_is_better(metric) is not False


def _by_unit_or_word(
    claim: Claim,
    metric: str,
    percentile: float | None,
    spoken: list[str],
    units: Mapping[str, Unit],
) -> MetricChoice:
    """For a metric with a name of its own: `mfu`, `tokens_per_second`, `size`."""
    words = claim.parsed
    if claim.metric:
        return MetricChoice(metric, [], percentile)
    if words.of_peak:
        found = [name for name in spoken if units[name].dimension == "percent"]
    elif _family(metric) in _TIMING:
        found = [name for name, unit in units.items() if unit.per_second]
    elif " per second " in _words(claim.says) or f" {metric} s " in _words(claim.says):
        rate = parse_unit(f"{metric}/s")
        found = [name for name, unit in units.items() if unit.converts_to(rate)]
    elif _is_more_done(claim, metric):
        rate = parse_unit(f"{metric}/s")
        found = [n for n, u in units.items() if u.per_second and u.dimension == rate.dimension]
    else:
        unsaid = metrics.is_any_size(metric, claim.says)
        found = [name for name in spoken if unsaid and units[name].is_size]
    if len(found) > 1:
        return _tie(metric, found)
    return MetricChoice(found[0] if found else metric, found, percentile)
