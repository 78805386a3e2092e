"""The steps from a claim's selectors to its estimates, each taken once."""

from collections.abc import Sequence

from citeark.model.finding.claim import Claim
from citeark.model.finding.finding import Finding
from citeark.scoring.pairing.match import Match, Matching, match_cells
from citeark.scoring.pairing.pairs import Paired, Pairing, pair_up
from citeark.scoring.pairing.quantity import Quantity
from citeark.scoring.samples.dataset import Dataset
from citeark.scoring.statistics.effect_sizes import Analysis, analyse


class Steps:
    """For one claim, and for the other words that are tried as its suggestion.

    What is known by its `id` is kept beside the result, so that no other object gets that id.
    """

    def __init__(self, finding: Finding) -> None:
        self.finding = finding
        self._matchings: dict[tuple[Dataset, tuple[str, ...]], Matching] = {}
        self._pairings: dict[int, tuple[list[Match], dict[Quantity, list[Pairing]]]] = {}
        self._analyses: dict[tuple[int, ...], tuple[Sequence[Paired], Analysis]] = {}

    def match(self, claim: Claim, dataset: Dataset) -> Matching:
        """Of the words, only their qualifiers select cells."""
        if (key := (dataset, claim.parsed.qualifiers)) not in self._matchings:
            self._matchings[key] = match_cells(self.finding, claim, dataset)
        return self._matchings[key]

    def pair_up(self, claim: Claim, dataset: Dataset, matching: Matching) -> list[Pairing]:
        _, known = self._pairings.setdefault(id(matching.matches), (matching.matches, {}))
        return pair_up(self.finding, claim, dataset, matching, known)

    def analyse(self, pairs: Sequence[Paired], pairing: Pairing, claim: Claim) -> Analysis:
        if (key := tuple(map(id, pairs))) not in self._analyses:
            self._analyses[key] = pairs, analyse(pairs, pairing, claim)
        return self._analyses[key][1]
