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
from citeark.scoring.samples.dataset import Body
from citeark.scoring.samples.duplicate_runs import without_copies

_MOST_NAMED = 3


class Datasets:
    def __init__(self, files: Sequence[Evidence]) -> None:
        self.bodies = _in_order(Body(pool) for pool in pools_of(without_copies(files)))
        self._joined: dict[tuple[Body, Body], Body] = {}
        alike: dict[object, list[Body]] = defaultdict(list)
        for body in self.bodies:
            alike[setting_of(body.facts), body.facts.get(SOURCE), body.facts.get(GC)].append(body)
        self._comparable = [bodies for bodies in alike.values() if bodies[1:]]

    def of_claim(self, finding: Finding, claim: Claim) -> list[Body]:
        """A claim may compare two commits or versions. So a dataset with only the subject is joined
        with the newest that has only the baseline."""
        if claim.baseline is None or not self._comparable:
            return self.bodies
        joined: list[Body] = []
        used: set[Body] = set()
        for bodies in self._comparable:
            sides = {body: _sides_in(finding, claim, body) for body in bodies}
            subjects = [body for body in bodies if sides[body] == (True, False)]
            baselines = [body for body in bodies if sides[body] == (False, True)]
            if subjects and baselines:
                latest = max(filter(None, (body.date for body in baselines)), default=None)
                newest = [body for body in baselines if body.date in (None, latest)]
                joined += [self._join(item, other) for item in subjects for other in newest]
                used.update(subjects, baselines)
        return _in_order([*(body for body in self.bodies if body not in used), *joined])

    def _join(self, subject: Body, baseline: Body) -> Body:
        if (subject, baseline) not in self._joined:
            self._joined[subject, baseline] = Body.joining(subject, baseline)
        return self._joined[subject, baseline]


def _sides_in(finding: Finding, claim: Claim, body: Body) -> tuple[bool, bool]:
    matches = match_cells(finding, claim, body).matches
    return (
        any(match.subject and match.subject.attempted for match in matches),
        any(match.baseline and match.baseline.attempted for match in matches),
    )


def _in_order(bodies: Iterable[Body]) -> list[Body]:
    """Measurements come before what a source reports or a model gives, and the oldest first."""

    def rank(body: Body) -> tuple[object, ...]:
        age = body.date.timestamp() if body.date else 0
        facts = sorted(body.facts.items()), sorted((body.baseline_facts or {}).items())
        return not body.is_independent, body.device, body.origin, age, facts

    return sorted(bodies, key=rank)


def names_of(bodies: Sequence[Body]) -> dict[Body, str]:
    """For those that share a device and an origin with another: what differs."""
    alike: dict[object, list[Body]] = defaultdict(list)
    for body in bodies:
        alike[setting_of(body.facts)[:2]].append(body)
    names = {}
    for group in (group for group in alike.values() if group[1:]):
        subjects = _told_apart([body.facts for body in group])
        baselines = _told_apart([body.baseline_facts or {} for body in group])
        for body, subject, baseline in zip(group, subjects, baselines, strict=True):
            against = f"against {baseline}" if baseline and body.baseline_facts else ""
            names[body] = f"{subject} {against}".strip()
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
