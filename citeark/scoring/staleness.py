"""Earlier runs are pooled with the newest one. They must not outvote a regression in it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from citeark.model.base import Reading
from citeark.model.evidence import Evidence
from citeark.model.gate import Cause
from citeark.model.params import Selector
from citeark.scoring.admission import DIRTY, moment_of
from citeark.scoring.analysis import basis_of
from citeark.scoring.bodies import Body
from citeark.scoring.case import Case, cases_of
from citeark.scoring.hardware import Hardware
from citeark.scoring.opening import opened
from citeark.scoring.sides import SPOILING

_STEP = "Gate the newest run alone: remove those of earlier code."


def files_with(body: Body, selectors: Iterable[Selector]) -> list[Evidence]:
    keys = {cell.key for selector in selectors for cell in body.select(selector)}
    return [file for file in body.files if not file.by_cell().keys().isdisjoint(keys)]


class NewestRuns:
    def __init__(self, reading: Reading | None) -> None:
        self._reading = reading
        self._bodies: dict[tuple[int, ...], Body] = {}

    def shortfalls(self, case: Case, body: Body) -> Iterator[tuple[Cause, bool]]:
        """Of a claim that holds on the pool, each with whether it fails the claim. A shortfall
        is put down to chance among runs of one commit, or where a run is a mere sample."""
        measuring = files_with(body, [case.matching.selectors["subject"]])
        commits = {file.commit for file in measuring}
        is_same_code = len(commits) == 1 and all(one and not one.endswith(DIRTY) for one in commits)
        is_other_code = len(commits - {None}) > 1
        for file, alone in self._alone(case, body):
            if broken := list(filter(_is_broken, alone)):
                message = f"{file.address} alone falls short; other runs make up for it."
                cause = Cause(code="worse_than_claimed", message=message, next=_STEP)
                yield cause, is_other_code or not (is_same_code or all(map(_is_one_sample, broken)))

    def held_back(self, case: Case, body: Body) -> Iterator[Cause]:
        """Of a claim that does not hold on the pool."""
        for file, alone in self._alone(case, body):
            if all(one.decision.answer == "supported" for one in alone):
                message = f"{file.address} alone holds, but other runs are pooled with it."
                yield Cause(code="mixed_versions", message=message, next=_STEP)
                return

    def _alone(self, case: Case, body: Body) -> Iterator[tuple[Evidence, list[Case]]]:
        """The claim on each run that may be the newest, in place of what it measured again."""
        measuring = files_with(body, [case.matching.selectors["subject"]])
        for run in _maybe_newest(measuring):
            key = id(body), *map(id, run)
            own = self._bodies.get(key) or self._bodies.setdefault(key, _replacing(body, run))
            if own is not body:
                bodies = [(own, Hardware(case.finding, own.device))]
                alone = cases_of(case.finding, case.claim, bodies, self._reading)
                yield run[0], list(map(opened, alone))


def _maybe_newest(files: list[Evidence]) -> list[list[Evidence]]:
    """A run with no date may always be. One run on its own is compared with nothing."""
    runs: dict[object, list[Evidence]] = defaultdict(list)
    for file in files:
        runs[file.run or id(file)].append(file)
    newest = max(filter(None, (moment_of(file.created) for file in files)), default=None)
    return [
        run
        for run in runs.values()
        if len(runs) > 1 and any(moment_of(file.created) in (None, newest) for file in run)
    ]


def _replacing(body: Body, run: list[Evidence]) -> Body:
    """The body without what other runs have on the cells of this one. Their other cells stay."""
    measured = {key for file in run for key in file.by_cell()}
    others = [file for file in body.files if all(file is not own for own in run)]
    if all(measured.isdisjoint(file.by_cell()) for file in others):
        return body
    files = list(run)
    for file in others:
        if rows := [r for key, own in file.by_cell().items() if key not in measured for r in own]:
            files.append(file.model_copy(update={"measurements": rows}))
    return Body(files)


def _is_one_sample(case: Case) -> bool:
    """A tool that prints lone values is repeated by running it again."""
    return {basis_of(pair, case.pairing) for pair in case.pairing.pairs} == {"assumed"}


def _is_broken(case: Case) -> bool:
    """A run that merely lacks cells or precision is not."""
    failed = any(gap.status in SPOILING and gap.side != "baseline" for gap in case.pairing.missing)
    outcomes = case.decision.outcomes.values()
    return "fails" in outcomes or (failed and case.decision.answer != "supported")
