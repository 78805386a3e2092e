"""Turns "is it as claimed?" into "is it at least as good as claimed?"."""

import math
import re
from dataclasses import replace

from citeark.parsing.lexicon import metrics
from citeark.scoring.hypothesis.tolerance import Band, Target, target_of
from citeark.scoring.statistics.effect_sizes import Analysis, analyse
from citeark.scoring.verdict.decide import Decision, Question
from citeark.scoring.verdict.evaluation import Case
from citeark.scoring.wording.ownership import may_be_of_a_rival

# A unit or one known word suggests a direction that the rest of a name may turn round.
_WANTED = re.compile(
    r"sav(?:ed|ing)|reduc|free|spare|remain|headroom|capacity|gain|speed.?up|improve|uptime"
    r"|battery|life|between"
)
_UNWANTED = re.compile(r"error|fail|miss|drop|los[st]|fault|alloc|retr[yi]|timeout|degrad")


def is_of_unknown_owner(case: Case) -> bool:
    """If it is a rival's code, what looks better than claimed is worse."""
    is_cost = case.pairing.scale.gain is False
    return not case.claim.better and may_be_of_a_rival(case.claim, is_cost)


def high_is_good(case: Case) -> bool | None:
    """On the scale of the band. None where a guess could let a regression through."""
    claim, scale = case.claim, case.pairing.scale
    direction = claim.parsed.direction
    if scale.gain is None:
        return None
    if is_of_unknown_owner(case):
        return None
    if direction == "slower" and claim.better == "higher":
        # Of a rival's time. With rates in the evidence, it could as well be said of those.
        return all(pair.subject.unit.is_time for pair in case.pairing.pairs) or None
    if claim.better or direction in ("faster", "slower"):
        return scale.high_is_good
    more_is_good = scale.high_is_good != scale.inverted
    name = claim.metric or scale.metric
    if claim.growth_in and metrics.higher_is_better(name) != more_is_good:
        return None
    return (
        None
        if (_UNWANTED if more_is_good else _WANTED).search(name.lower())
        else scale.high_is_good
    )


def good_side(case: Case) -> bool:
    """Whether high is good. Where nobody can tell, a larger effect counts as the better one."""
    high = high_is_good(case)
    return case.pairing.scale.high_is_good if high is None else high


def is_one_sided(band: Band) -> bool:
    return math.isinf(band.low.slack) or math.isinf(band.high.slack)


def bounds_good_side(band: Band, high: bool | None) -> bool:
    """As "at most 2x faster" and "at least 5 ms" do."""
    return high is not None and math.isfinite((band.high if high else band.low).at)


def opened(case: Case) -> Case:
    """The case with the good side of each band open, and without `ends` unless that is pinned."""
    if (high := high_is_good(case)) is None:
        return case
    question = _as_meant(case, high)
    question = replace(
        question,
        readings=tuple(one for one in question.readings if one != "ends") or question.readings,
        target=_open_target(question.target, high),
        senses=[s._replace(target=_open_target(s.target, high)) for s in question.senses],
    )
    return _asking(case, question, case.counted)


def _as_meant(case: Case, high: bool) -> Question:
    """Of a rival, "up to 3x slower" is a best case, though it seems to cap the good side."""
    question, claim = case.decision.question, case.claim
    words, band = claim.parsed, question.target.band
    if not (words.form == "up_to" and is_one_sided(band) and bounds_good_side(band, high)):
        return question
    return replace(
        question,
        readings=question.readings if case.chooser else ("max",),
        target=target_of(words, claim.tolerance, falls=case.pairing.scale.falls, gain=True),
        senses=(),
    )


def at_face_value(case: Case) -> Case:
    """As if the cells that have a value were all there are, and all were sound.

    To allow a gap in the evidence must not excuse the values beside it.
    """
    question, pairing = case.decision.question, case.pairing
    is_whole = question.refutable and not question.unknown and not case.unread
    if not pairing.pairs or is_whole:
        return case
    analysis = analyse(pairing.pairs, pairing, case.claim.assumed_noise)
    question = replace(question, cells=len(pairing.pairs), unknown=0, refutable=True)
    return _asking(case, question, analysis)


def _asking(case: Case, question: Question, analysis: Analysis | None) -> Case:
    if question.readings == ("ends",):  # With their good sides open, one cell can meet both.
        question = replace(question, cells=max(question.cells, 2))
    return replace(case, counted=analysis, decision=Decision(question, analysis))


def _open_target(target: Target, high: bool) -> Target:
    """A bound keeps its one edge: without it, "at least 2x slower" would pass any value."""
    return Target(*(band if is_one_sided(band) else band.opened(high) for band in target))
