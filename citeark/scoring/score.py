"""Scores findings against evidence. No input or output happens here."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from citeark.model.base import Reading
from citeark.model.evidence.evidence import Evidence
from citeark.model.finding.finding import Finding
from citeark.model.scored import ScoredClaim
from citeark.model.verdicts import AcrossDevices, ClaimVerdict, DeviceAnswer
from citeark.scoring.conclusion.combine import conclude
from citeark.scoring.pairing.claim_datasets import DatasetIndex
from citeark.scoring.pairing.match import selectors_of
from citeark.scoring.verdict.evaluation import Evaluation, evaluate
from citeark.scoring.verdict.steps import Steps


class Scorer:
    """Indexes evidence once, however many findings are scored on it."""

    def __init__(self, files: Sequence[Evidence]) -> None:
        self._files = files
        self._datasets: dict[tuple[int, ...], DatasetIndex] = {}

    def _datasets_for(self, finding: Finding) -> DatasetIndex:
        usable = tuple(index for index, file in enumerate(self._files) if is_for(finding, file))
        if usable not in self._datasets:
            self._datasets[usable] = DatasetIndex([self._files[index] for index in usable])
        return self._datasets[usable]

    def files_bearing_on(self, finding: Finding) -> list[Evidence]:
        """The files of each dataset that has an arm or a substitute of the finding."""
        claims = [claim for claim in finding.all_claims if not finding.todo_of(claim)]
        selectors = [item for claim in claims for item in selectors_of(claim).values()]
        selectors += [stand_in.use for stand_in in finding.stand_ins]
        return [
            file
            for dataset in self._datasets_for(finding).datasets
            if any(map(dataset.select, selectors))
            for file in dataset.files
        ]

    def evaluations(
        self, finding: Finding, reading: Reading | None = None
    ) -> Iterator[list[Evaluation]]:
        """Those of each claim in turn, for a caller that needs no conclusion or suggestion."""
        index = self._datasets_for(finding)
        for claim in finding.all_claims:
            yield list(evaluate(Steps(finding), claim, index.of_claim(finding, claim), reading))

    def score(self, finding: Finding, reading: Reading | None = None) -> list[ScoredClaim]:
        """One for each of the finding's claims, in their order."""
        return [
            conclude(evaluations, reading) for evaluations in self.evaluations(finding, reading)
        ]


def is_for(finding: Finding, file: Evidence) -> bool:
    """Two workloads may use the same parameters for different things, and even the same name."""
    if file.applies_to and not {finding.name, finding.paper}.intersection(file.applies_to):
        return False
    if not (finding.workload and file.workload):
        return True
    is_own = finding.name in file.findings or finding.has_entry(file.workload_entry)
    return is_own and finding.workload_name == file.workload


def across_devices(results: Sequence[ClaimVerdict]) -> list[AcrossDevices]:
    answers: dict[tuple[str, str], list[DeviceAnswer]] = defaultdict(list)
    for result in results:
        if result.device and result.origin:
            answers[result.finding, result.id].append(
                DeviceAnswer(
                    device=result.device,
                    origin=result.origin,
                    here=result.here,
                    geomean=result.geomean,
                )
            )
    return [
        AcrossDevices(finding=finding, id=claim, answers=found)
        for (finding, claim), found in answers.items()
        if len(found) > 1
    ]
