"""Words that would be scored in another sense than they have."""

import re

from citeark.model.finding.claim import Claim
from citeark.parsing.grammar.noun_phrase import is_unknown_verb
from citeark.parsing.lexicon import comparatives, metrics
from citeark.parsing.predicate import Predicate
from citeark.parsing.tokenizer import Tokens

_OF_THE_BASELINE = re.compile(r"\W*(the )?baselines? (is|are|was|were|has|runs|takes|uses|needs)\b")
_AN_EXTREME = re.compile(
    r"\bas (low|little|few|small|fast|quick|quickly|short) as \W*\d|\bworst.case (speed|gain|sav)"
    r"|^\W*((latency|latencies|times?) )?down to \W*\d"  # With no verb, it mirrors "up to".
)
_SIGNED_GAIN = re.compile(r"[-−]\d.*\b(improve|gain|better)")


def misfit(claim: Claim, words: Predicate, good_high: bool | None) -> str | None:
    """Why the claim cannot be scored, and what to write instead."""
    said = claim.predicate or claim.says
    if _AN_EXTREME.search(said.lower()) and not claim.reading:
        return "the words are about one extreme cell; set `reading` to min or max"
    if claim.baseline is None:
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
        is_unknown_verb(tokens, at) or tokens.reads(at, "% over") for at in everywhere
    )
