"""What the words of one list of quantities say, before its neighbours are heard."""

from dataclasses import dataclass

from citeark.parsing.attributes import metric
from citeark.parsing.attributes.kind import Sense, sense_of
from citeark.parsing.attributes.statistic import find_aggregate
from citeark.parsing.detection import classifier
from citeark.parsing.grammar.context_window import Context
from citeark.parsing.lexicon.phrase_table import Found
from citeark.parsing.predicate import Aggregate


@dataclass(frozen=True, slots=True)
class Meaning:
    context: Context
    sense: Sense
    metrics: list[Found[str]]
    aggregate: Found[Aggregate] | None
    is_result: bool


def meaning_of(context: Context) -> Meaning:
    sense = sense_of(context)
    return Meaning(
        context,
        sense,
        metric.find_metrics(context, sense),
        find_aggregate(context),
        classifier.is_result(context, sense),
    )
