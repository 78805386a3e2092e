"""Cells that are a percentile already, and no samples for the scorer to take it of."""

import re

from citeark.linking.candidates import Candidate
from citeark.linking.terms import stems
from citeark.parsing.lexicon import metrics

_ORDINAL = re.compile(r"(?<=[0-9])\^?t[hℎ](?: ?%-?t?ile)?")


def metric_of(link: Candidate) -> str:
    """With the percentile or the tail that its words ask for. Cells that miss the number must have
    that in their own labels, as they may else be the means beside it."""
    assert link.claim
    metric, fits = link.measure.metric, link.is_within
    labels = " ".join((*link.subjects[0].labels, link.results.source.caption * fits))
    stated = metrics.find_percentile(_ORDINAL.sub("th percentile ", labels))
    if said := link.words.percentile:
        return f"p{said:g} {metric}" if fits or stated == said else metric
    if "tail" not in stems(link.claim.says) or metric == metrics.THROUGHPUT:
        return metric
    return f"p{stated:g} {metric}" if stated else f"{'tail ' * ('tail' in stems(labels))}{metric}"
