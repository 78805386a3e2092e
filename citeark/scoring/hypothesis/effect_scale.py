"""The scale of a claim's words: what is divided by what, and which way is good."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

from citeark.model.finding.claim import BaselineEnd, Claim
from citeark.parsing.grammar.noun_phrase import is_unknown_verb
from citeark.parsing.lexicon import comparatives, metrics
from citeark.parsing.predicate import AND, Direction, Predicate
from citeark.parsing.tokenizer import Tokens
from citeark.scoring.hypothesis.tolerance import ANYTHING, Target, target_of
from citeark.units import COUNT, Unit, parse_unit

Nature = Literal["time", "rate", "plain"]
Mode = Literal["ratio", "difference", "level"]

OTHER_MEANING = "The evidence may fit the other sense of the words"
SET_BETTER = "Set `better: higher` or `better: lower` in the claim."
_POINT_OF_THOUSANDS = re.compile(r"(?<![0-9.,])[1-9][0-9]{0,2}\.[0-9]{2}0(?![0-9.,])")
_OF_THE_BASELINE = re.compile(r"\W*(the )?baselines? (is|are|was|were|has|runs|takes|uses|needs)\b")
_TOTALS = (metrics.TIME, metrics.THROUGHPUT, metrics.MEMORY)
_STATISTICS: dict[float, str] = {0: "minimum", 50: "median", 100: "maximum"}
_A_DIFFERENCE = re.compile(
    r"\b(sav(es?|ed|ings?)|add(s|ed|ing)|shav(es?|ed)|overhead)\b|\bby ([a-z~]+ ){0,2}~?[0-9]"
    r"|[0-9] ?[^\s0-9]+ (faster|slower|quicker|sooner|longer|shorter|smaller|larger|less|more)\b"
)
"""As in "saves 5 ms", "cuts it by 5 ms" and "5 ms faster"."""
_AN_EXTREME = re.compile(
    r"\bas (low|little|few|small|fast|quick|quickly|short) as \W*\d|\bworst.case (speed|gain|sav)"
    r"|^\W*((latency|latencies|times?) )?down to \W*\d"  # With no verb, it mirrors "up to".
)
_SIGNED_GAIN = re.compile(r"[-−]\d.*\b(improve|gain|better)")


class Meaning(NamedTuple):
    """Another thing that the words may mean. A claim is refuted only in all of its senses."""

    target: Target
    message: str
    next: str
    is_as_likely: bool = False
    """Then the claim holds only if it does in this sense too."""


@dataclass(frozen=True, slots=True)
class Scale:
    metric: str
    nature: Nature
    mode: Mode
    inverted: bool
    """Baseline over subject, or baseline minus subject."""
    falls: bool
    """A larger effect is a smaller value, as in "40% less"."""
    high_is_good: bool
    gain: bool | None
    is_cost: bool
    """The words concede something. "Twice the memory" does, and "half the memory" does not."""
    of_peak: bool
    unit: str
    target: Target
    meanings: tuple[Meaning, ...]
    error: str | None
    """Why nothing can be scored on this scale."""

    def description(self, percentile: float | None) -> str:
        """`percentile` is the one that is taken of each arm's samples."""
        metric = self.metric
        if percentile is not None and not metrics.canonical_metric(metric)[1]:
            metric = f"{_STATISTICS.get(percentile, f'p{percentile:g}')} {metric}"
        if self.mode == "level":
            return "share of the device's peak" if self.of_peak else metric
        first, second = ("baseline", "subject") if self.inverted else ("subject", "baseline")
        sign = "÷" if self.mode == "ratio" else "−"
        return f"{first} {metric} {sign} {second} {metric}"


def scale_of(claim: Claim, metric: str, measured: Unit | None) -> Scale:
    """`measured` is the unit that the evidence has for `metric`, if it has one."""
    words = _words(claim)
    nature = _nature(claim, metric, measured)
    family, percentile = metrics.canonical_metric(metric)
    if family in (metrics.TIME, metrics.THROUGHPUT) and not percentile:
        metric = {"time": metrics.TIME, "rate": metrics.THROUGHPUT}.get(nature, family)
    good_high = _higher_is_better(claim, metric, nature, measured)
    if isinstance(claim, BaselineEnd) and good_high is not None:
        good_high = not good_high  # The worse the baseline is, the greater is the gain.
    mode: Mode = "level"
    if claim.baseline is not None and not words.before:
        mode = "difference" if words.kind == "points" else "ratio"

    # A latency in cycles converts to no rate, but "faster" means what it does of a time.
    spoken: Nature = "time" if nature == "plain" and family == metrics.TIME else nature
    direction = _direction(claim, spoken, good_high)
    error = None
    if mode != "level" and direction is None:
        error = f"the words do not say whether {metric} rises or falls; set `better` in the claim"
    # Only "X by 30%" with an unknown verb, or with none, leaves a change without a direction.
    is_change = words.kind == "percent_change" or (words.metric and words.kind != "share")
    if is_change and words.direction is None and mode != "level":
        error = f"the words do not say whether {metric} rises or falls; say 'less' or 'more'"
    error = error or _unsupported_wording(claim, words, metric, good_high)
    speed = direction in ("faster", "slower")
    # "40% less" and "halves" name the smaller factor itself; "2x less" names its inverse.
    falls = direction == "lower" and (words.kind == "percent_change" or words.high < 1)
    falls = falls and mode == "ratio"
    inverted = direction == "faster" or (direction == "lower" and not falls)
    if good_high is None and direction == "lower":
        good_high = False  # Nobody advertises a reduction of something good.
    high_is_good = words.form != "at_most" if good_high is None else good_high != inverted
    gain = None if good_high is None else high_is_good != falls

    is_level = mode == "level" and nature == "plain"
    top = None
    if is_level and words.kind == "share" and metrics.is_accuracy_like(metric):
        top = 100
    elif is_level and not words.unit and metrics.is_bounded_score(metric):
        top = 1 if words.high <= 1 else 100
    target = target_of(words, claim.tolerance, falls=falls, gain=gain, top=top)
    meanings: list[Meaning] = []
    vague = speed or (words.direction == "better" and spoken == "time")
    if words.kind == "percent_change" and vague and words.high < 100:
        meanings.append(_other_percentage(claim, falls, gain))
    of_speed = words.kind == "share" and direction == "faster" and words.direction is None
    if of_speed and not claim.metric and words.form != "at_least":
        message = f"{OTHER_MEANING}: {_percentage(words)} of the time."
        step = "Say whether it is a share of the baseline's speed or of its time."
        meanings.append(Meaning(target.times(1e-4).reciprocal(), message, step))
    meanings += _other_numbers(claim, falls, gain)
    if words.form == "up_to" and gain is None:
        message = f"'up to' promises a best case or caps a cost, and {metric} could be either."
        meanings.append(Meaning(Target(ANYTHING, ANYTHING, ANYTHING), message, SET_BETTER))
    unit = {"share": "%", "points": "points", "absolute": words.unit or ""}.get(words.kind, "×")
    of_peak = words.kind == "share" and mode == "level" and nature != "plain"
    is_fraction = words.high < {"ratio": 1, "share": 100}.get(words.kind, 0)
    is_cost = gain is False and not (mode == "ratio" and direction == "higher" and is_fraction)
    return Scale(
        metric, nature, mode, inverted, falls, high_is_good, gain, is_cost, of_peak, unit, target,
        tuple(meanings), error,
    )  # fmt: skip


def _words(claim: Claim) -> Predicate:
    """Of several metrics in the words, the claim's `metric` is the one that counts."""
    words = claim.parsed
    if claim.metric and words.metric and AND in words.metric:
        family = metrics.canonical_metric(claim.metric)[0]
        named = words.metric.split(AND)
        timing = [name for name in named if name in (metrics.TIME, metrics.THROUGHPUT)]
        metric = family if family in named or not timing else timing[0]
        return words.model_copy(update={"metric": metric})
    return words


def _nature(claim: Claim, metric: str, measured: Unit | None) -> Nature:
    """The words decide between a time and a rate; the evidence may be in either."""
    words = _words(claim)
    family = metrics.canonical_metric(metric)[0]
    rate = measured.per_second if measured else family == metrics.THROUGHPUT
    if not rate and not (measured.is_time if measured else family == metrics.TIME):
        return "plain"
    if words.kind == "absolute":
        return "rate" if words.unit and parse_unit(words.unit).per_second else "time"
    if _names_a_rate(claim.says, words.metric) or (
        words.kind == "share" and claim.baseline is None
    ):
        return "rate"
    # Less overhead is more throughput.
    said = (claim.predicate or claim.says)[: words.span[1]]
    is_cost = metrics.higher_is_better(words.metric or said) is False
    if not is_cost and words.direction in ("higher", "lower") and rate:
        return "rate"
    return "time"


def _names_a_rate(says: str, metric: str | None) -> bool:
    """ "2x the throughput", "2x QPS" and "2x more requests per second"."""
    if metric is None or metric in (metrics.TIME, metrics.THROUGHPUT):
        return metric == metrics.THROUGHPUT
    each = re.search(rf"{re.escape(metric)}\s*(per second|/s(ec)?\b)", says.lower())
    return bool(each) or parse_unit(metric).per_second


def _higher_is_better(
    claim: Claim, metric: str, nature: Nature, measured: Unit | None
) -> bool | None:
    if nature == "time" and claim.parsed.direction in ("faster", "slower"):
        return False
    if claim.better:
        # It is said of the named metric, but a rate may be compared as a time, or the reverse.
        of_a_rate = _is_rate(claim.metric, measured)
        is_converted = nature != "plain" and of_a_rate not in (None, nature == "rate")
        if claim.metric:
            return (claim.better == "higher") != is_converted
        if claim.parsed.metric or not is_converted:
            return claim.better == "higher"
    if nature != "plain":
        return nature == "rate"
    if claim.parsed.of_peak:
        return True
    named = metrics.higher_is_better(metric)
    return False if named is None and measured and measured.is_size else named


def _is_rate(metric: str | None, measured: Unit | None) -> bool | None:
    family = metrics.canonical_metric(metric)[0] if metric else None
    if family in (metrics.TIME, metrics.THROUGHPUT):
        return family == metrics.THROUGHPUT
    return measured.per_second if measured else None


def _may_be_speed(claim: Claim, nature: Nature) -> bool:
    """ "80% of cuBLAS" is of its speed, unless something says that it is of its time."""
    named = claim.metric or claim.parsed.metric
    return nature == "time" and (not named or metrics.canonical_metric(named)[0] != metrics.TIME)


def _direction(claim: Claim, nature: Nature, good_high: bool | None) -> Direction | None:
    """One of faster, slower, higher and lower, or None if "better" cannot be told."""
    words = claim.parsed
    direction = words.direction
    if claim.baseline is None:
        return "higher"
    if words.kind == "share" and direction is None:
        return "faster" if _may_be_speed(claim, nature) and words.form != "at_most" else "higher"
    if direction in ("higher", "lower"):
        return direction
    improves = direction not in ("slower", "worse")
    if nature == "time" and direction in ("faster", "slower"):
        return direction
    is_speed = nature == "time" and not good_high
    if is_speed and improves and (words.metric is None or words.high >= 100):
        return "faster"
    if good_high is None:
        return None
    return "higher" if good_high == improves else "lower"


def _percentage(words: Predicate) -> str:
    return f"{words.low:g}%" if words.low == words.high else f"{words.low:g}–{words.high:g}%"


def _other_percentage(claim: Claim, falls: bool, gain: bool | None) -> Meaning:
    """A change of speed by N% read as a change of time by N%, or the other way round."""
    words = claim.parsed
    other = target_of(words, claim.tolerance, falls=not falls, gain=gain)
    meaning = "more speed" if falls else "less time" if gain else "less speed"
    step = "Say which is meant, as a factor (1.3x faster) or as a time (30% less time)."
    return Meaning(other.reciprocal(), f"{OTHER_MEANING}: {_percentage(words)} {meaning}.", step)


def _other_numbers(claim: Claim, falls: bool, gain: bool | None) -> Iterator[Meaning]:
    """ "0.5x slower" may be 1.5 times the time or twice it, and "10.000 req/s" ten thousand."""
    words = claim.parsed

    def meaning(
        read: Callable[[float], float], unit: str, step: str, is_as_likely: bool
    ) -> Meaning:
        low, high = sorted(map(read, (words.low, words.high)))
        other = words.model_copy(update={"low": low, "high": high})
        text = "–".join(dict.fromkeys(f"{item:.10g}" for item in (round(low, 2), round(high, 2))))
        target = target_of(other, claim.tolerance, falls=falls, gain=gain)
        return Meaning(target, f"'{words.text}' may mean {text}{unit}.", step, is_as_likely)

    if words.kind == "ratio" and words.low < 1 and _has_comparative(words.text):
        step = "Say which is meant, as a factor above 1 or in percent: 1.5x slower, 40% less."
        is_below = words.high < 1
        if words.direction != "lower":
            yield meaning(lambda number: 1 + number, f"x {words.direction}", step, is_below)
        elif is_below:
            yield meaning(lambda number: 1 - number, "x as much", step, is_below)
        if words.direction == "slower" and is_below:
            yield meaning(lambda number: 1 / number, "x slower", step, is_below)
    unit = parse_unit(words.unit or "")
    is_count = words.unit and unit.converts_to(Unit(COUNT, per_second=unit.per_second))
    if words.kind == "absolute" and is_count and _POINT_OF_THOUSANDS.search(words.text):
        step = "Write the number with no separator, or with no zeros at its end."
        yield meaning(lambda number: 1000 * number, f" {words.unit}", step, is_as_likely=True)


def _has_comparative(text: str) -> bool:
    """ "0.5x faster", where "0.5x as fast" and "a speedup of 0.5x" have one sense."""
    tokens = Tokens(text)
    return any(
        tokens[item.start - 1].word in ("x", "times") and tokens[item.start].word != "as"
        for item in comparatives.COMPARATIVES.find(tokens, range(len(tokens)))
    )


def _unsupported_wording(
    claim: Claim, words: Predicate, metric: str, good_high: bool | None
) -> str | None:
    """Why the claim cannot be scored, and what to write instead."""
    said = claim.predicate or claim.says
    if _AN_EXTREME.search(said.lower()) and not claim.reading:
        return "the words are about one extreme configuration; set `reading` to min or max"
    if words.before:
        return None
    if claim.baseline is None:
        is_total = not claim.metric and metrics.canonical_metric(metric)[0] in _TOTALS
        if words.kind == "absolute" and is_total and _A_DIFFERENCE.search(said.lower()):
            return (
                "the words give a difference, and the evidence a total; restate them as a ratio "
                "with a `baseline`, or name the `metric` that holds the difference"
            )
        return None
    if _SIGNED_GAIN.match(words.text.lower()) and good_high is not False:
        return "the sign may say that it falls or that it gains; say 'less' or 'more'"
    if _OF_THE_BASELINE.match(said.lower()) and "baseline" not in str(claim.subject).lower():
        return "the words are about the baseline; say how the subject compares with it"
    is_merit = words.metric == "efficiency" or metrics.is_bounded_score(words.metric or "")
    is_factor = (words.direction, words.kind) == ("better", "ratio")
    if is_merit and good_high is False and not is_factor:
        return f"{words.metric} rises where the metric falls; say 'less' or 'more' of the metric"
    if words.kind == "share" and _may_be_a_change(Tokens(said)):
        return "the words may give a change or what is left; say 'less', 'more' or 'N% of'"
    return None


def _may_be_a_change(tokens: Tokens) -> bool:
    """ "Under 5% impact", "9% over the baseline" and "skips 80% of the calls"."""
    everywhere = range(len(tokens))
    return bool(comparatives.GAPS.find(tokens, everywhere)) or any(
        is_unknown_verb(tokens, index) or tokens.reads(index, "% over") for index in everywhere
    )
