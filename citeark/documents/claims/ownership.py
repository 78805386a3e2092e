"""Whether a mention is a result of the document's own, or else what it is.

The weights of its cues add up to the log odds that it is. scripts/claim_weights.py fits them.
"""

import math
import re
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Literal

from citeark.documents.claims.cues import BRIEF
from citeark.documents.claims.mentions import Mention
from citeark.documents.claims.signs import OF_OTHERS
from citeark.model.grouping import grouped

Folded = Literal["doubtful", "appendix", "other_work", "background", "changelog"]
MAY_BE_OWN: tuple[Folded | None, ...] = (None, "doubtful", "appendix")

WEIGHTS = Path(__file__).with_name("weights.tsv")
_SURE, _POSSIBLE = 1.25, 0.0
"""The log odds that a drafted number needs, and one that `check` still tries to link."""
_SURE_IN = {"abstract": -1.0, "introduction": 0.9, "conclusion": -0.3, BRIEF: 0.0}
"""By cue. A lost headline costs more than a stray one, and a brief draft is quickly read."""
_OWN_SHARE = 0.75
_NEIGHBOURS: list[tuple[float, Callable[[Mention], object]]] = [
    (0.75, lambda one: (id(one.passage), one.start)),
    (0.2, lambda one: id(one.passage)),
    (0.65, lambda one: one.passage.section),
    (0.25, lambda _: None),
]
"""Results come in runs, and so do settings: in a sentence, a paragraph, a section and a paper."""
_OF_OTHERS = {f"sign {name}" for name in OF_OTHERS}
_EXAMPLE = re.compile(r"\((?:e\.g\.|say|for example|for instance|such as),? ?$")
_DIALOGUE = re.compile(r"(?:^|[.?] )(?:Q|Question|Answer|Prompt|User|Human|Assistant): |\bPROMPT\b")


@cache
def fitted_weights() -> dict[str, float]:
    rows = (line.split("\t") for line in WEIGHTS.read_text("utf-8").splitlines())
    return {cue: float(weight) for weight, cue in rows}


def log_odds(
    mentions: Sequence[Mention], cues: Sequence[set[str]], weights: Mapping[str, float]
) -> list[float]:
    """Of each mention of one document."""
    alone = [math.fsum(weights.get(cue, 0) for cue in own) for own in cues]
    leaning = [math.tanh(one / 2) for one in alone]
    odds = [_OWN_SHARE * one for one in alone]
    for weight, place in _NEIGHBOURS:
        places = list(map(place, mentions))
        for group in grouped(range(len(mentions)), places.__getitem__).values():
            total = sum(leaning[index] for index in group)
            for index in group:
                odds[index] += weight * (total - leaning[index]) / len(group)
    return odds


def why_folded(mention: Mention, cues: set[str], odds: float) -> Folded | None:
    part = mention.section.part
    if part == "changelog":
        return "changelog"
    if mention.passage.role == "badge":  # A share there is the tests' coverage.
        return "background" if mention.predicate.kind == "share" else None
    if _is_an_example(mention):
        return "background"
    if "abstract change" in cues and cues.isdisjoint(_OF_OTHERS):
        return None  # Once an abstract has turned to the paper, what it compares is the paper's.
    if odds > min([_SURE, *(_SURE_IN[cue] for cue in cues & _SURE_IN.keys())]):
        return "appendix" if mention.section.in_appendix else None
    if odds > _POSSIBLE:
        return "doubtful"
    return "other_work" if cues & _OF_OTHERS or part == "related_work" else "background"


def _is_an_example(mention: Mention) -> bool:
    """Of the values that something may have: "a high rate (e.g., 95 Mbps)"."""
    start, end = mention.number
    is_alone = _EXAMPLE.search(mention.sentence, 0, start) and mention.sentence.startswith(")", end)
    return bool(is_alone) and not mention.predicate.needs_baseline


def is_in_a_sample(mention: Mention) -> bool:
    """Of a model's prompts or answers."""
    part = mention.section.part
    return part == "examples" or bool(part and _DIALOGUE.search(mention.passage.text))
