"""Joins the mentions of one claim. A lost claim is worse than a double one."""

import re
from collections import defaultdict
from collections.abc import Iterable

from citeark.documents.claims.arms import baseline_of, subject_of
from citeark.documents.claims.mentions import Mention, significant_digits
from citeark.documents.outline import SUMMARIES
from citeark.documents.quotes.equivalence import agree, change_of_scope, measure_of, quantity_of
from citeark.parsing.lexicon import metrics, topics
from citeark.parsing.lexicon.function_words import FUNCTION_WORDS
from citeark.parsing.predicate import Predicate
from citeark.parsing.tokenizer import Tokens
from citeark.units import parse_unit

MOST_SUMMARIES = 30
"""The mentions of an abstract come first."""
_MOST_PLACES = 20
_FEWEST_SHARED = 3
_ROUNDING = 0.02
_NEAR = 120
"""In characters."""
_OF_A_NAME = re.compile(r"(?:\bof|,|\band) ([A-Z][\w+-]+) by (?:[a-z]+ ){0,3}$")
_SUMMARY = re.compile(
    r"\b(?:abstract|introduction|summary|conclu\w+|contributions|overview|highlights|features)\b",
    re.I,
)
_INPUT = re.compile(r"\bon (?:the )?(?!(?:average|an?|all|both|our|this|the)\b)([\w-]+)")
_RIVAL = re.compile(r"\b(?:than|[Cc]ompared (?:to|with)) (?:that of |the )?([A-Z][A-Za-z]+)")
_TELLS_OF_A_FLOAT = re.compile(r"\S+ \S*[^\s:.|] [a-z]{3}")
"""As "Table 7 shows" does, which opens no caption."""
_FLOAT = re.compile(r"\b(Fig|Tab)(?:ure|le|\.) ?(\d+)")
_SAME_METRIC = {"size": "memory", "throughput": "time"}
_OPPOSITES = ({"faster", "slower"}, {"higher", "lower"}, {"better", "worse"}, {"faster", "lower"})
"""The last, since 30% less time is not 30% faster."""


def with_repeats(mentions: Iterable[Mention]) -> list[list[Mention]]:
    """The mentions of each claim, in order of appearance."""
    claims: list[list[Mention]] = []
    alike: dict[object, list[list[Mention]]] = defaultdict(list)
    for mention in mentions:
        known = alike[quantity_of(mention.predicate)]
        repeated = [claim for claim in known[:_MOST_PLACES] if _repeats(mention, claim)]
        summaries = (claim for claim in claims[:MOST_SUMMARIES] if len(claim) < _MOST_PLACES)
        if repeated := repeated or [one for one in summaries if _bears_out(mention, one[0])]:
            max(repeated, key=lambda claim: _shared_words(claim[0], mention)).append(mention)
        else:
            claims.append([mention])
            known.append(claims[-1])
    return claims


def restates(mention: Mention, summary: Mention) -> bool:
    """The body bears out each result of the abstract, so the same number in like words is it."""
    return (
        summary.section.part == "abstract"
        and quantity_of(mention.predicate) == quantity_of(summary.predicate)
        and not _differ(summary, mention)
        and _shared_words(summary, mention) >= _FEWEST_SHARED
    )


def _bears_out(mention: Mention, summary: Mention) -> bool:
    """It says what a summary does, or more: "9.4x" for "up to 9.4x" and for "about 9x"."""
    ours, theirs = mention.predicate, summary.predicate
    is_plain = ours.form in ("point", "approx", theirs.form) and ours.low == ours.high
    is_gain = theirs.direction in ("faster", "better", "lower") or theirs.kind == "ratio"
    is_implied = theirs.form in ("point", "approx", ours.form) or (
        theirs.form == "up_to" and is_gain
    )
    if summary.section.part not in SUMMARIES or not (is_plain and is_implied) or ours.before:
        return False
    is_same = ours.high == theirs.high
    is_rounded = abs(ours.high - theirs.high) <= min(theirs.steps[1] / 2, _ROUNDING * theirs.high)
    if not is_same and not (is_rounded and ours.steps[1] < theirs.steps[1]):
        return False
    if _differ(summary, mention) or _is_of_another(mention, summary):
        return False
    shared = _shared_words(summary, mention)
    return shared >= (0 if is_same and _is_rare(theirs) else _FEWEST_SHARED + (not is_same))


def _repeats(mention: Mention, earlier: list[Mention]) -> bool:
    if len(earlier) >= _MOST_PLACES:
        return False
    is_likely = restates(mention, earlier[0]) or (
        mention.section.part and _is_rare(mention.predicate) and _may_be_one(mention, earlier)
    )
    is_like = is_likely and not any(_differ(one, mention) for one in earlier)
    return (is_like or _is_a_summary_of(mention, earlier)) and not any(
        _is_of_another(one, mention) or _is_of_another(mention, one) for one in earlier
    )


def _may_be_one(mention: Mention, earlier: list[Mention]) -> bool:
    """The body has so many numbers that two digits do recur there, in other words."""
    unit = mention.predicate.unit or ""
    of_its_unit = len(unit) > 1 and all(unit in one.sentence for one in (mention, *earlier))
    return (
        len(significant_digits(mention.predicate)) > 2
        or any(map(_is_in_summary, (mention, *earlier)))
        or any(_shared_words(one, mention) > of_its_unit for one in earlier)
    )


def _is_a_summary_of(mention: Mention, earlier: list[Mention]) -> bool:
    """A round number may well be about two things, so it is repeated only by the same sentence, or
    once in each summary and once outside them."""
    ours = mention.predicate
    if any(change_of_scope(ours, other.predicate) for other in earlier):
        return False
    if twins := [other for other in earlier if other.sentence == mention.sentence]:
        return all(other.predicate.span == ours.span for other in twins)
    if not _is_in_summary(mention) and not all(map(_is_in_summary, earlier)):
        return False
    return all(_are_apart(mention, other) for other in earlier)


def _shared_words(first: Mention, later: Mention) -> int:
    """Near their numbers, by the first letters of each word."""
    ours, theirs = (
        re.findall(r"[a-z][a-z0-9]+", one.sentence[max(start - _NEAR, 0) : end + _NEAR].lower())
        for one in (first, later)
        for start, end in [one.number]
    )
    stems = {word[:5] for word in ours if word not in FUNCTION_WORDS | {"up", "our"}}
    return len(stems.intersection(word[:5] for word in theirs))


def _is_of_another(named: Mention, other: Mention) -> bool:
    """One gives the number of something that the other's paragraph and heading do not name, or
    each gives it of a name of its own."""
    before = named.sentence[: named.number_at]
    if found := _OF_A_NAME.search(before[-80:]):
        around = f"{other.passage.section} {other.passage.text}"
        return found[1].casefold() not in around.casefold()
    subject = subject_of(named, None)
    is_unnamed = subject and subject.casefold() not in other.sentence.casefold()
    return bool(is_unnamed and not agree(subject, subject_of(other, None)))


def _is_rare(words: Predicate) -> bool:
    """A paper seldom comes by 42.5% twice."""
    digits = significant_digits(words)
    return len(digits) > 2 or (len(digits) == 2 and digits[1] != "5" and not 1 < words.high < 2)


def _differ(first: Mention, later: Mention) -> bool:
    """In what both leave no doubt of. The later may name a statistic that the first leaves open."""
    ours, theirs = first.predicate, later.predicate
    if first.passage is later.passage or _measure(ours) != _measure(theirs):
        return True
    if {_statistic(ours), _statistic(theirs)} == {"best case", "average"}:
        return True
    if first.section.part == "abstract" and len(significant_digits(ours)) > 2:
        return False  # Chance seldom repeats three digits, and the words are the looser there.
    if _are_of_other_cases(first, later) or _have_other_rivals(first, later):
        return True
    if ours.aggregate and ours.aggregate != theirs.aggregate:
        return True
    if set(ours.qualifiers) - set(theirs.qualifiers) and set(theirs.qualifiers) - set(
        ours.qualifiers
    ):
        return True
    senses = {_SAME_METRIC.get(one.metric or "", one.metric or "") for one in (ours, theirs)}
    ways = {ours.direction, theirs.direction}
    names = (baseline_of(first), baseline_of(later)), (ours.device, theirs.device)
    return (
        sum(map(metrics.is_listed, senses)) > 1
        or (len(senses) > 1 and "time" in senses and any(map(_is_a_measure, senses - {"time"})))
        or any(ways == opposites for opposites in _OPPOSITES)
        or not all(agree(*pair) for pair in names)
    )


def _statistic(words: Predicate) -> str | None:
    """ "Up to 2x on average" is the best of some averages, and may stand for either."""
    is_average = bool(words.overall_aggregate)
    if is_average == (words.form == "up_to"):
        return None
    return "average" if is_average else "best case"


def _measure(words: Predicate) -> object:
    """A score may be given with its percent sign, with its name or with neither."""
    is_bare = words.kind == "absolute" and not parse_unit(words.unit or "").known
    is_score = words.kind == "share" or (is_bare and "/" not in (words.unit or ""))
    return "score" if is_score else measure_of(words)


def _are_of_other_cases(first: Mention, later: Mention) -> bool:
    """Outside the summaries, each names another input, or another table or figure."""
    if _is_in_summary(first) or _is_in_summary(later):
        return False
    inputs = [set(_INPUT.findall(one.sentence, one.number[1])[:1]) for one in (first, later)]
    floats = [set(_FLOAT.findall(one.sentence)) for one in (first, later)]
    return any(ours and theirs and not ours & theirs for ours, theirs in (inputs, floats))


def _have_other_rivals(first: Mention, later: Mention) -> bool:
    """Each sentence compares with a name that the other does not have."""
    return all(
        (names := _RIVAL.findall(ours.sentence))
        and not any(name.casefold() in theirs.sentence.casefold() for name in names)
        for ours, theirs in ((first, later), (later, first))
    )


def _is_a_measure(metric: str) -> bool:
    return bool(topics.MEASURES.find(Tokens(metric)))


def _is_in_summary(mention: Mention) -> bool:
    section = mention.passage.section
    is_a_caption = mention.is_in_caption and not _TELLS_OF_A_FLOAT.match(mention.passage.text)
    is_apart = is_a_caption or mention.passage.role == "badge"
    return not section or is_apart or bool(_SUMMARY.search(section))


def _are_apart(ours: Mention, theirs: Mention) -> bool:
    if ours.passage is theirs.passage:
        return False
    if ours.passage.section or theirs.passage.section:
        return ours.passage.section != theirs.passage.section or bool(
            ours.section.part and _is_in_summary(ours)
        )
    return (
        ours.location.page != theirs.location.page
        or "badge" in (ours.passage.role, theirs.passage.role)
        or bool(ours.predicate.baseline and theirs.predicate.baseline)
    )
