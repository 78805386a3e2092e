"""Every claim that a document makes, with the places that repeat it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import filterfalse

from citeark.documents.claims.arms import baseline_of, subject_of
from citeark.documents.claims.cues import Cues
from citeark.documents.claims.mentions import Mention, find_mentions
from citeark.documents.claims.own_name import named_in, own_name
from citeark.documents.claims.ownership import (
    MAY_BE_OWN,
    Folded,
    fitted_weights,
    is_in_a_sample,
    log_odds,
    why_folded,
)
from citeark.documents.claims.repeats import MOST_SUMMARIES, restates, with_repeats
from citeark.documents.claims.setup import model_of
from citeark.documents.document import Document
from citeark.documents.outline import SUMMARIES, Part, sections_of
from citeark.documents.quotes.equivalence import agree

__all__ = ["Mention", "StatedClaim", "find_claims"]

_MOST_HEADLINES = 10
"""Of those that no abstract marks."""


@dataclass(frozen=True, slots=True)
class StatedClaim:
    """A claim of the document, however often it is made."""

    mentions: tuple[Mention, ...]
    """In order of appearance."""
    is_headline: bool
    subject: str | None
    baseline: str | None
    device: str | None
    """These three as its sentences name them. None where they leave a doubt."""
    folded: Folded | None = None
    """Why it is none of the document's main results. In an appendix, it is still its own."""


def find_claims(document: Document) -> list[StatedClaim]:
    """Headline claims come first and folded ones last, each in order of appearance."""
    own = own_name(document)
    mentions = list(filterfalse(is_in_a_sample, find_mentions(document)))
    cues = list(map(Cues(document, own, mentions).of, mentions))
    reasons = map(why_folded, mentions, cues, log_odds(mentions, cues, fitted_weights()))
    ours: list[Mention] = []
    sure: set[int] = set()
    others: dict[Folded, list[Mention]] = {}
    for mention, why in zip(mentions, reasons, strict=True):
        is_ours = why in MAY_BE_OWN or any(restates(mention, one) for one in ours[:MOST_SUMMARIES])
        (others.setdefault(why, []) if why and not is_ours else ours).append(mention)
        sure.update([id(mention)] if why in (None, "appendix") else [])

    def why_all_folded(repeats: list[Mention]) -> Folded | None:
        if sure.isdisjoint(map(id, repeats)):
            return "doubtful"
        return "appendix" if repeats[0].section.in_appendix else None

    claims = [_stated(repeats, own, why_all_folded(repeats)) for repeats in with_repeats(ours)]
    is_paper = any(section.part in SUMMARIES for section in sections_of(document))
    headlines = set(map(id, _headlines([one for one in claims if not one.folded], is_paper, own)))
    claims = [replace(claim, is_headline=id(claim) in headlines) for claim in claims]
    claims += [_stated(one, None, why) for why in others for one in with_repeats(others[why])]
    return sorted(claims, key=lambda claim: (bool(claim.folded), not claim.is_headline))


def _stated(mentions: list[Mention], own: str | None, folded: Folded | None) -> StatedClaim:
    subject = _agreed(subject_of(one, own) for one in mentions)
    baseline = _agreed(map(baseline_of, mentions))
    return StatedClaim(
        tuple(mentions),
        is_headline=False,
        subject=subject,
        baseline=baseline if baseline != subject else None,
        device=next(filter(None, (model_of(one.predicate.device or "") for one in mentions)), None),
        folded=folded,
    )


def _agreed(names: Iterable[str | None]) -> str | None:
    """The first mention's, or else the one that the others agree on."""
    first, *others = names
    given = list(filter(None, others))
    is_agreed = given and all(agree(given[0], name) for name in given)
    return first or (given[0] if is_agreed else None)


def _headlines(claims: list[StatedClaim], is_paper: bool, own: str | None) -> list[StatedClaim]:
    """The abstract's, and some of the other summaries. A README may have no summary."""

    def stated_in(part: Part | None) -> list[StatedClaim]:
        return [claim for claim in claims if any(_leads(one, part) for one in claim.mentions)]

    abstract = stated_in("abstract")
    known = set(map(id, abstract))
    # An introduction opens with what motivates the work, and ends with its results.
    results = [one for one in stated_in("introduction")[::-1] if not _illustrates(one, own)]
    summaries = [*stated_in(None), *stated_in("conclusion"), *results]
    others = list({id(claim): claim for claim in summaries if id(claim) not in known}.values())
    if not (abstract or others or is_paper):
        compared = [claim for claim in claims if claim.mentions[0].predicate.baseline]
        others = sorted(
            stated_in("results") or compared,
            key=lambda one: not one.mentions[0].predicate.direction,
        )
    return abstract + others[:_MOST_HEADLINES]


def _illustrates(claim: StatedClaim, own: str | None) -> bool:
    """An example that does not speak of the authors' work shows the problem, and no result."""
    sentence = claim.mentions[0].sentence
    names = ("we", "our", "it", *re.split("[- ]", own or ""))  # "Zip-Max" is also "Zip-8B-Max".
    is_ours = any(named_in(sentence, name) for name in names)
    return sentence.startswith(("For example", "For instance")) and not is_ours


def _leads(mention: Mention, part: Part | None) -> bool:
    is_there = mention.section.part == part if part else not mention.passage.section
    return is_there and not mention.is_in_caption and mention.passage.role != "table"
