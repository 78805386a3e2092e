"""Metric names: which are the same thing, and which way is good."""

import re
from functools import lru_cache

from citeark.parsing.lexicon.phrase_table import Phrases, any_of, word_set
from citeark.parsing.tokenizer import Tokens

SPEED = "speed"
"""Only in the parser: a predicate says "faster" or "slower" on the metric "time"."""
TIME = "time"
THROUGHPUT = "throughput"
MEMORY = "memory"
CPU_TIME = "cpu time"

_SYNONYMS = {
    "speed|speeds|performance": SPEED,
    "time|latency|latencies|runtime|run time|run-time|duration|wall time|real time": TIME,
    "throughput|bandwidth|goodput": THROUGHPUT,
    "cpu time|processor time": CPU_TIME,
    "memory|ram|vram|rss|footprint|peak memory|memory usage|memory use|memory footprint": MEMORY,
}
_BOUNDED = (
    "accuracy|precision|recall|f1|auc|coverage|success rate|hit rate|pass rate|top1|top-1|top5"
    "|top-5|exact match|miou"
)
_SCORES = f"{_BOUNDED}|bleu"
_ERRORS = "error|error rate|rmse|wer|perplexity|miss rate|failure rate"
_COSTS = (
    "energy|power|cost|traffic|size|allocations|allocs|instructions|cycles|calls|launches|misses"
    "|blocks|parameters|flops|iterations|steps|bytes"
)
_OTHERS = f"{_SCORES}|{_ERRORS}|{_COSTS}|efficiency".split("|")
_OTHERS = [name for name in _OTHERS if not name.startswith("top")]  # "Top-1 accuracy" is accuracy.

_NO_METRICS = (
    "memory bound|memory intensive|memory constrained|time series|high performance|carbon footprint"
)
METRICS = Phrases({**_SYNONYMS, **{name: name for name in _OTHERS}, _NO_METRICS: None})
_CANONICAL = {word: name for words, name in _SYNONYMS.items() for word in words.split("|")}
_GOOD_HIGH = Phrases(
    {
        f"{_SCORES}|efficiency|throughput|bandwidth|goodput|score|utilisation|utilization": True,
        f"{_ERRORS}|{_COSTS}|time|latency|runtime|memory|loss|overhead|errors": False,
        "slowdown|delay|makespan|ttft|tpot|itl|jct": False,
    }
)
_ACCURACY_LIKE = Phrases({f"bleu|{_ERRORS}|score|acc|loss": False, _BOUNDED: True})
"""Whether the score lies between 0 and 1, or between 0 and 100."""
_OF_A_DEVICE = any_of(
    "time|latency|throughput|bandwidth|cycle|power|energy|utilisation|utilization|mfu"
)
_LEVEL_ENDINGS = tuple(word_set("rate rates ratio success efficiency ation downtime uptime bility"))
_IN_CPU_TIME = re.compile(r"(^\W*(the )?|\b(in|of) (total )?)(cpu|processor)[ _-]time", re.I)
_PERCENTILE = re.compile(
    r"(?<![a-z0-9])(?:p([1-9][0-9](?:\.?9+)?)|([1-9][0-9]?(?:\.[0-9]+)?)(?:st|nd|rd|th)"
    r"[\s_-]percentile)(?![a-z0-9])",
    re.IGNORECASE,
)


def find_percentile(text: str) -> float | None:
    """99 in "p99 latency" and "99th percentile"; 99.9 in "p99.9" and "p999"."""
    if not (found := _PERCENTILE.search(text)):
        return None
    if found[2]:
        return float(found[2])
    digits = found[1].replace(".", "")
    return float(f"{digits[:2]}.{digits[2:]}")


@lru_cache(maxsize=1024)
def canonical_metric(name: str) -> tuple[str, float | None]:
    """One name for a metric's spellings, and its percentile: "p99_latency" is ("time", 99)."""
    percentile = find_percentile(name)
    rest = " ".join(_PERCENTILE.sub(" ", name).lower().replace("_", " ").split())
    canonical = _CANONICAL.get(rest or TIME) or {"alloc": "allocation"}.get(
        singular := rest.removesuffix("s"), singular
    )
    return (TIME if canonical == SPEED else canonical), percentile


@lru_cache(maxsize=1024)
def higher_is_better(metric: str) -> bool | None:
    """None for a name that does not tell. The last known word counts: "test error"."""
    for spelling in (metric, f"{metric}s"):
        if found := _GOOD_HIGH.within(Tokens(spelling)):
            return found[-1]
    return None


@lru_cache(maxsize=1024)
def _scores_in(metric: str) -> list[bool]:
    return _ACCURACY_LIKE.within(Tokens(metric))


def is_accuracy_like(metric: str) -> bool:
    return bool(_scores_in(metric))


def is_level(metric: str) -> bool:
    """Whether a percentage of it is a level, as a rule, and no change."""
    return is_accuracy_like(metric) or metric.endswith(_LEVEL_ENDINGS)


def is_bounded_score(metric: str) -> bool:
    """ "Top-1 error" and "accuracy loss" are not."""
    return any(_scores_in(metric)) and higher_is_better(metric) is True


@lru_cache(maxsize=1024)
def depends_on_device(metric: str) -> bool:
    return bool(_OF_A_DEVICE.find(Tokens(canonical_metric(metric)[0])))


def is_error(metric: str) -> bool:
    return is_accuracy_like(metric) and higher_is_better(metric) is False


def is_listed(metric: str) -> bool:
    """Whether `METRICS` gives this name."""
    return metric in _OTHERS or metric in _SYNONYMS.values()


@lru_cache(maxsize=1024)
def is_any_size(metric: str, says: str) -> bool:
    """ "30% smaller" and "9 bits per key" are about bytes, and do not say of what."""
    named = set(METRICS.within(Tokens(says))) - {"bytes", "parameters", SPEED, TIME}
    return canonical_metric(metric)[0] in (MEMORY, "byte") and not named


@lru_cache(maxsize=1024)
def on_its_clock(metric: str, says: str) -> str | None:
    """CPU time for "2x faster in CPU time". None if the words name it, yet may mean wall time."""
    if metric != TIME or CPU_TIME not in METRICS.within(Tokens(says)):
        return metric
    return CPU_TIME if _IN_CPU_TIME.search(says) else None


def names_one(text: str) -> bool:
    return bool(METRICS.find(Tokens(text)))
