"""What a claim's words ask of each pair. Words that ask the same give the same pairs."""

import re
from functools import lru_cache
from typing import NamedTuple

from citeark.model.finding.claim import Claim
from citeark.scoring.hypothesis.effect_scale import Mode, Nature, Scale
from citeark.scoring.pairing.select_metric import MetricChoice
from citeark.units import Item, item_of, per_item

_PER_NOUN = re.compile(r"\bper[\s_](?:(?:input|output|model)[\s_])?([^\W\d_]+)", re.IGNORECASE)


class Quantity(NamedTuple):
    """Pairing goes by this, and never reads the words."""

    metric: str
    nature: Nature
    mode: Mode
    inverted: bool
    of_peak: bool
    unit: str
    error: str | None
    """So far, as in the `Scale`."""
    usable: tuple[str, ...]
    percentile: float | None
    of_means: bool
    qualifiers: tuple[str, ...]
    written_unit: str | None
    item: Item | None
    """The byte or key that a cost is for."""
    bound: str | None
    """The form of a level that no sample may pass."""
    may_be_fraction: bool
    """No number of a level or a difference is above 1."""


def quantity_of(claim: Claim, choice: MetricChoice, scale: Scale) -> Quantity:
    words, is_level = claim.parsed, scale.mode == "level"
    is_mean_time = is_level and words.aggregate == "mean" and scale.nature == "time"
    is_bound = is_level and words.is_bound and not words.aggregate
    return Quantity(
        *(scale.metric, scale.nature, scale.mode, scale.inverted, scale.of_peak, scale.unit),
        error=scale.error,
        usable=tuple(choice.usable),
        percentile=choice.percentile,
        of_means=is_mean_time and choice.percentile is None,
        qualifiers=words.qualifiers,
        written_unit=words.unit,
        item=per_item(words.unit or "") or item_named_in(claim.predicate or claim.says),
        bound=words.form if is_bound else None,
        may_be_fraction=scale.mode != "ratio" and words.high <= 1,
    )


@lru_cache(maxsize=1024)
def item_named_in(text: str) -> Item | None:
    found = _PER_NOUN.search(text)
    return item_of(found[1]) if found else None
