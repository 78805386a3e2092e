"""Fits the weights that tell a document's own results from its other numbers.

    python -m scripts.claim_weights --list PAPER ... > LABELS
    python -m scripts.claim_weights LABELS

The first lists each number as "?", its file and its words. Replace "?" by 1 for a result that the
authors measured or derived, and by 0 for any other number. The second prints how well documents
that were left out of the fit are drafted, and rewrites citeark/documents/claims/weights.tsv.
"""

import argparse
import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.sparse import csr_matrix
from scipy.special import expit

from citeark.documents.claims.cues import Cues
from citeark.documents.claims.mentions import Mention, find_mentions
from citeark.documents.claims.own_name import own_name
from citeark.documents.claims.ownership import WEIGHTS, is_in_a_sample, log_odds, why_folded
from citeark.documents.load import read_paper
from citeark.model.grouping import grouped

FOLDS, FEWEST_DOCUMENTS, FULL_COUNT, LEAST_WEIGHT = 5, 8, 30, 0.04
"""A document with more numbers than the third counts for less than their number."""
SHRINKAGE = {"sign": 0.5, "sentence:": 12, "clause:": 8, "before:": 6, "after:": 6, "number:": 3}
"""By a cue's first word. The further off a word stands, the less it is trusted."""


class Labelled(NamedTuple):
    path: str
    mentions: list[Mention]
    cues: list[set[str]]
    labels: dict[int, bool]
    """By the index of the mention."""


def words_of(mention: Mention) -> str:
    at = mention.number_at
    return f"{mention.sentence[max(at - 110, 0) : at]}»{mention.sentence[at : at + 60]}".strip()


def labelled(path: str, marks: dict[str, str]) -> Labelled:
    document = read_paper(Path(path), path)
    mentions = [one for one in find_mentions(document) if not is_in_a_sample(one)]
    cues = list(map(Cues(document, own_name(document), mentions).of, mentions))
    given = enumerate(marks.get(words_of(one), "?") for one in mentions)
    return Labelled(path, mentions, cues, {at: mark == "1" for at, mark in given if mark != "?"})


def shrinkage_of(cue: str) -> float:
    is_adjacent = {"follows", "precedes", "opens"}.intersection(cue.split()[:2])
    return SHRINKAGE.get(cue.split()[0], 3 if is_adjacent else 1)


def fitted(documents: Sequence[Labelled]) -> dict[str, float]:
    """A logistic regression, with each weight drawn towards zero."""
    seen = Counter(c for one in documents for c in {c for at in one.labels for c in one.cues[at]})
    names = sorted(cue for cue, count in seen.items() if count >= FEWEST_DOCUMENTS)
    column = {name: at for at, name in enumerate(names)}
    rows = [(one, at) for one in documents for at in one.labels]
    cells = [
        (row, column[c]) for row, (one, at) in enumerate(rows) for c in one.cues[at] if c in column
    ]
    shown = csr_matrix((np.ones(len(cells)), tuple(np.array(cells).T)), (len(rows), len(names)))
    is_own = np.array([one.labels[at] for one, at in rows], float)
    share = np.array([min(1, FULL_COUNT / len(one.labels)) ** 0.5 for one, _ in rows])
    shrinkage = np.array([shrinkage_of(name) for name in names])

    def loss(weights: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        odds = shown @ weights
        value = share @ (np.logaddexp(0, odds) - is_own * odds) + shrinkage @ weights**2
        return value, shown.T @ (share * (expit(odds) - is_own)) + 2 * shrinkage * weights

    best = minimize(loss, np.zeros(len(names)), jac=True, method="L-BFGS-B").x
    return {
        name: round(one, 2)
        for name, one in zip(names, best, strict=True)
        if abs(one) >= LEAST_WEIGHT
    }


def left_out(documents: Sequence[Labelled]) -> Iterator[tuple[Labelled, list[float]]]:
    """The odds in each document, by weights that were fitted without it."""
    folds = grouped(documents, lambda one: zlib.crc32(Path(one.path).name.encode()) % FOLDS)
    for fold in folds.values():
        weights = fitted([one for other in folds.values() if other is not fold for one in other])
        yield from ((one, log_odds(one.mentions, one.cues, weights)) for one in fold)


def report(documents: Sequence[Labelled]) -> None:
    counts: dict[str, Counter[tuple[bool, bool]]] = {"papers": Counter(), "READMEs": Counter()}
    for one, odds in left_out(documents):
        for at, is_own in one.labels.items():
            is_drafted = not why_folded(one.mentions[at], one.cues[at], odds[at])
            counts["READMEs" if "readme" in one.cues[at] else "papers"][is_drafted, is_own] += 1
    for genre, count in counts.items():
        right, stray, lost = count[True, True], count[True, False], count[False, True]
        print(
            f"{genre}: {stray} of {right + stray} drafted numbers are no own results; "
            f"{right} of {right + lost} own results are drafted"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--list", action="store_true")
    parser.add_argument("files", nargs="+")
    options = parser.parse_args()
    if options.list:
        for path in options.files:
            found = (one for one in labelled(path, {}).mentions if not one.section.in_appendix)
            print(*(f"?\t{path}\t{words_of(one)}" for one in found), sep="\n")
        return
    lines = (line for file in options.files for line in Path(file).read_text("utf-8").split("\n"))
    rows = grouped((line.split("\t") for line in lines if line), lambda row: row[1])
    documents = [labelled(path, {row[2]: row[0] for row in own}) for path, own in rows.items()]
    report(documents)
    WEIGHTS.write_text("".join(f"{w:g}\t{cue}\n" for cue, w in fitted(documents).items()), "utf-8")


if __name__ == "__main__":
    main()
