"""Warnings for the reader, and questions for the authors. Each is a sentence that stands alone."""

from collections.abc import Iterator, Sequence

from citeark.model.conclusions import FALLS_SHORT, Conclusion
from citeark.model.listing import some_of
from citeark.model.verdicts import ClaimVerdict, ReasonCode
from citeark.reports.audit.model import Statement
from citeark.reports.audit.names import Names, Stated
from citeark.reports.summary.names import short_devices, with_article
from citeark.reports.summary.next_steps import DRAFT_COMPLETED
from citeark.reports.summary.review import Review, first_place, quoted

Question = tuple[str, list[Conclusion]]

_UNSTATED = {
    "baseline": "What is the baseline for {}?",
    "device": "Which hardware is behind {}?",
    "statistic": "Is an average or a best case meant by {}?",
}
_OF_REASONS: dict[ReasonCode, str] = {
    "ambiguous_wording": "What exactly does {} mean, and under which conditions?",
    "incorrect_output": "How were the outputs behind {} checked, and to what tolerance?",
    "metric_unavailable": "What exactly was measured for {}, and how?",
}


def highlights_of(
    stated: Sequence[Stated], drifted: set[tuple[str, str]], names: Names
) -> list[Statement]:
    entries = [entry for _, _, entry in stated]
    groups = {
        "The words are no longer in their file": [
            entry for entry in entries if (entry.finding, entry.id) in drifted
        ],
        "An output was wrong": [e for e in entries if e.has_reason("incorrect_output")],
        "Drafts, which are not checked yet": [e for f, claim, e in stated if f.todo_of(claim)],
    }
    return [Statement(text=text, about=names.refs(own)) for text, own in groups.items() if own]


def questions_of(review: Review, stated: Sequence[Stated], names: Names) -> list[Statement]:
    """Disagreements come first."""
    own: dict[tuple[str, str], list[Stated]] = {}
    for one in stated:
        own.setdefault((one[2].finding, one[2].id), []).append(one)

    def entries(about: Sequence[Conclusion]) -> list[ClaimVerdict]:
        return [entry for one in about for _, _, entry in own[one.finding, one.id]]

    claims = review.claims
    asked = [
        *_on_shortfalls(review),
        *_on_averages(review),
        *_on_data(review),
        *_on_figures(review),
    ]
    for code, question in _OF_REASONS.items():
        about = [one for one in claims if any(e.has_reason(code) for e in entries([one]))]
        asked.append((question.format(_quotes(about)), about))
    for key, question in _UNSTATED.items():
        about = [
            one
            for one in claims
            for finding, claim, _ in own[one.finding, one.id][:1]
            if key in claim.unstated and finding.todo_of(claim)
        ]
        asked.append((question.format(_quotes(about)), about))
    return [
        Statement(text=text, about=names.refs(entries(about))) for text, about in asked if about
    ]


def _quotes(about: Sequence[Conclusion]) -> str:
    return some_of([quoted(one, 60) for one in about])


def _named(one: Conclusion) -> str:
    return quoted(one, 60) + (f" ({first_place(one)})" if one.at else "")


def _on_shortfalls(review: Review) -> Iterator[Question]:
    best_cases = [one for one in review.claims if one.own_numbers == "best_case_only"]
    yield (
        f"Do you mean {_quotes(best_cases)} as a best case, as your own numbers suggest?",
        best_cases,
    )
    for one in (one for one in review.claims if one.own_numbers != "best_case_only"):
        short = [line for line in one.datasets if line.label in FALLS_SHORT]
        line = next((line for line in short if line.basis in ("own_numbers", one.basis)), None)
        if line is None or (line.basis == "other_hardware" and not one.headline):
            continue
        values = line.range or line.typical
        if line.basis == "own_numbers":
            yield f"How does {_named(one)} follow from your own numbers, {values}?", [one]
        elif line.basis == "other_hardware":
            device = with_article(short_devices([line.device])[line.device])
            yield f"Do you expect {_named(one)} to carry over to {device}?", [one]
        else:
            yield (
                f"Under what conditions does {_named(one)} hold, given that we get {values}?",
                [one],
            )


def _on_figures(review: Review) -> Iterator[Question]:
    if bars := [one for one in review.conclusions if one.figure and one.label == "overstated"]:
        places = some_of([first_place(one) or "the figure" for one in bars])
        yield f"Under what conditions were the values of {places} obtained?", bars


def _on_averages(review: Review) -> Iterator[Question]:
    about = [one for one in review.leading if one.label == "holds_on_average"]
    yield f"Which summary of the settings is meant by {_quotes(about)}?", about


def _on_data(review: Review) -> Iterator[Question]:
    """That a draft has no evidence is the checker's business."""
    about = [
        one
        for one in review.claims
        if one.basis != "as_published" and one.missing != DRAFT_COMPLETED
    ]
    claimed = [one.claimed_device for one in about if one.claimed_device]
    where = f" from {with_article(short_devices(claimed[:1])[claimed[0]])}" if claimed else ""
    yield f"Can you share the raw measurements{where}, with the script and versions used?", about
