"""Writes each paper's verdicts.json, and the tables that end its README.md, from the bundled runs.

python -m scripts.papers [PAPER...]
"""

import json
import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from citeark.api.scores import bundled_verdicts
from citeark.errors import suggest
from citeark.model.conclusions import Conclusion, DatasetLine
from citeark.model.finding.finding import Finding
from citeark.model.verdicts import ClaimVerdict, Verdicts
from citeark.reports.wording.counts import by_claim, grouped, published
from citeark.reports.wording.formatting import capitalised, joined, wrapped
from citeark.reports.wording.markdown_escape import code, escaped
from citeark.reports.wording.paper import summary_of
from citeark.reports.wording.phrases import count_labels, short_label
from citeark.reports.wording.review import Review
from citeark.reports.wording.vocabulary import label_name
from citeark.store.files import write_all
from citeark.store.layout import VERDICTS_FILE, bundled, paper_names
from citeark.store.locate import findings_of

MARK = "<!-- `python -m scripts.papers` writes the rest of this page. -->"


def generated(paper: str, findings: Sequence[Finding], verdicts: Verdicts) -> dict[Path, str]:
    folder = bundled("findings") / paper
    page, review = folder / "README.md", Review.of(verdicts.conclusions)
    text = page.read_text(encoding="utf-8") if page.exists() else f"# {escaped(review.title)}"
    parts = [text.partition(MARK)[0].rstrip(), MARK, *_sections(review)]
    return {
        folder / VERDICTS_FILE: _verdicts_text(paper, findings, verdicts),
        page: "\n\n".join(parts) + "\n",
    }


def _verdicts_text(paper: str, findings: Sequence[Finding], verdicts: Verdicts) -> str:
    """A claim to a line, so that a diff shows what changed."""
    results = by_claim(verdicts.claims)
    conclusions = [
        claim.model_dump(include={"finding", "id", "label", "basis", "own_numbers"})
        | {"verdict": published(results[claim.finding, claim.id])}
        | (
            {}
            if claim.figure
            else {"results": list(map(_answer, results[claim.finding, claim.id]))}
        )
        for claim in verdicts.conclusions
    ]
    document = {"citeark": 1, **summary_of(paper, findings, verdicts), "conclusions": conclusions}
    compact = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode

    def member(value: object) -> str:
        is_list = isinstance(value, list)
        return "[\n" + ",\n".join(map(compact, value)) + "\n]" if is_list else compact(value)

    return "{\n" + ",\n".join(f'"{key}":{member(one)}' for key, one in document.items()) + "\n}\n"


def _answer(result: ClaimVerdict) -> dict[str, object]:
    kept = result.model_dump(include={"device", "origin", "verdict", "here"}, exclude_none=True)
    return kept | {"reasons": [reason.code for reason in result.reasons]}


def _sections(review: Review) -> Iterator[str]:
    yield "## Conclusions"
    opening = f"{capitalised(review.bottom_line)}. {review.footing}"
    yield "\n".join(wrapped(escaped(opening)))
    for finding, claims in grouped(review.conclusions, lambda claim: claim.finding).items():
        yield f"### `{finding}`"
        figures = grouped(claims, lambda claim: claim.figure)
        if prose := figures.pop(None, []):
            heads = ["Claim", "Of", "Where", "Conclusion", "Value (range)"]
            yield _table(heads, map(_claim_row, prose))
        if figures:
            yield _table(["Figure", "Values", "Conclusions"], map(_figure_row, figures.values()))


def _claim_row(claim: Conclusion) -> list[str]:
    words, label = f"“{escaped(claim.says)}”", short_label(claim)
    if claim.own_numbers and claim.basis != "own_numbers":
        label += f"; by its own numbers: {label_name(claim.own_numbers, 'own_numbers')}"
    return [
        joined(f"**{words}**" if claim.headline else words, code(claim.id), by="<br>"),
        escaped(claim.compares),
        escaped(claim.at or ""),
        escaped(joined(label, claim.missing, by=": needs ")),
        "<br>".join(escaped(_value(line)) for line in claim.datasets),
    ]


def _value(line: DatasetLine) -> str:
    spread = f" ({line.range})" if line.range not in (None, line.typical) else ""
    return f"{line.name}: {line.typical}{spread}"


def _figure_row(values: Sequence[Conclusion]) -> list[str]:
    first = values[0]
    return [escaped(first.at or str(first.figure)), str(len(values)), count_labels(values)]


def _table(heads: list[str], rows: Iterable[list[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in (heads, ["---"] * len(heads), *rows))


def main() -> None:
    known = paper_names()
    for paper in sys.argv[1:] or known:
        if paper not in known:
            sys.exit(f"the catalogue has no paper '{paper}'; {suggest(paper, known)}")
        findings = findings_of([paper])
        write_all(generated(paper, findings, bundled_verdicts(findings)), overwrite=True)


if __name__ == "__main__":
    main()
