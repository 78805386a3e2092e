"""The datasets that one claim is scored on, and what tells them apart."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from citeark.model.evidence.evidence import Evidence
from citeark.model.evidence.pooling import (
    GC,
    SOURCE,
    Fact,
    Facts,
    describe,
    differing,
    pools_of,
    setting_of,
)
from citeark.model.finding.claim import Claim
from citeark.model.finding.finding import Finding
from citeark.scoring.pairing.match import match_cells
from citeark.scoring.samples.dataset import Dataset
from citeark.scoring.samples.duplicate_runs import without_copies

_MOST_NAMED = 3


class DatasetIndex:
    def __init__(self, files: Sequence[Evidence]) -> None:
        self.datasets = _in_order(Dataset(pool) for pool in pools_of(without_copies(files)))
        self._joined: dict[tuple[Dataset, Dataset], Dataset] = {}
        alike: dict[object, list[Dataset]] = defaultdict(list)
        for dataset in self.datasets:
            alike[
                setting_of(dataset.facts), dataset.facts.get(SOURCE), dataset.facts.get(GC)
            ].append(dataset)
        self._comparable = [datasets for datasets in alike.values() if datasets[1:]]

    def of_claim(self, finding: Finding, claim: Claim) -> list[Dataset]:
        """A claim may compare two commits or versions. So a dataset with only the subject is joined
        with the newest that has only the baseline."""
        if claim.baseline is None or not self._comparable:
            return self.datasets
        joined: list[Dataset] = []
        used: set[Dataset] = set()
        for datasets in self._comparable:
            arms = {dataset: _arms_in(finding, claim, dataset) for dataset in datasets}
            subjects = [dataset for dataset in datasets if arms[dataset] == (True, False)]
            baselines = [dataset for dataset in datasets if arms[dataset] == (False, True)]
            if subjects and baselines:
                latest = max(filter(None, (dataset.date for dataset in baselines)), default=None)
                newest = [dataset for dataset in baselines if dataset.date in (None, latest)]
                joined += [self._join(item, other) for item in subjects for other in newest]
                used.update(subjects, baselines)
        return _in_order([*(dataset for dataset in self.datasets if dataset not in used), *joined])

    def _join(self, subject: Dataset, baseline: Dataset) -> Dataset:
        if (subject, baseline) not in self._joined:
            self._joined[subject, baseline] = Dataset.joining(subject, baseline)
        return self._joined[subject, baseline]


def _arms_in(finding: Finding, claim: Claim, dataset: Dataset) -> tuple[bool, bool]:
    matches = match_cells(finding, claim, dataset).matches
    return (
        any(match.subject and match.subject.attempted for match in matches),
        any(match.baseline and match.baseline.attempted for match in matches),
    )


def _in_order(datasets: Iterable[Dataset]) -> list[Dataset]:
    """Measurements come before what a source reports or a model gives, and the oldest first."""

    def rank(dataset: Dataset) -> tuple[object, ...]:
        age = dataset.date.timestamp() if dataset.date else 0
        facts = sorted(dataset.facts.items()), sorted((dataset.baseline_facts or {}).items())
        return not dataset.is_independent, dataset.device, dataset.origin, age, facts

    return sorted(datasets, key=rank)


def names_of(datasets: Sequence[Dataset]) -> dict[Dataset, str]:
    """For those that share a device and an origin with another: what differs."""
    alike: dict[object, list[Dataset]] = defaultdict(list)
    for dataset in datasets:
        alike[setting_of(dataset.facts)[:2]].append(dataset)
    names = {}
    for group in (group for group in alike.values() if group[1:]):
        subjects = _told_apart([dataset.facts for dataset in group])
        baselines = _told_apart([dataset.baseline_facts or {} for dataset in group])
        for dataset, subject, baseline in zip(group, subjects, baselines, strict=True):
            against = f"against {baseline}" if baseline and dataset.baseline_facts else ""
            names[dataset] = f"{subject} {against}".strip()
    return names


def _told_apart(runs: Sequence[Facts]) -> list[str]:
    """By as few facts as will do."""
    chosen: list[Fact] = []
    distinct = 1
    for fact in differing(runs):
        if (count := len({tuple(map(item.get, [*chosen, fact])) for item in runs})) > distinct:
            chosen.append(fact)
            distinct = count
    return [describe(facts, chosen[:_MOST_NAMED]) for facts in runs]
