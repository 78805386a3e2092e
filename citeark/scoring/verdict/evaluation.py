"""One claim against one dataset: everything that its explanation draws on."""

import shlex
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from citeark.model.base import Reading
from citeark.model.devices_and_peaks import DTYPES
from citeark.model.finding.claim import BaselineEnd, Claim
from citeark.model.finding.figure import Bar
from citeark.model.finding.finding import Finding
from citeark.model.params import ValueKey, cell_key, value_key
from citeark.model.verdicts import Answer, Chooser, Gap, Reason, ReasonCode
from citeark.parsing.lexicon import metrics
from citeark.scoring.claim_words.check import use_words
from citeark.scoring.hypothesis.effect_scale import OTHER_MEANING, Meaning, Scale, scale_of
from citeark.scoring.hypothesis.tolerance import target_of
from citeark.scoring.pairing.claim_datasets import names_of
from citeark.scoring.pairing.derived_metrics import derive, derived_metric
from citeark.scoring.pairing.hardware_limits import HEADROOM, USUAL_DTYPE, Hardware
from citeark.scoring.pairing.match import Match, Matching, relevant, selectors_of
from citeark.scoring.pairing.pairs import Pairing
from citeark.scoring.samples.dataset import Dataset
from citeark.scoring.statistics.aggregates import readings_of
from citeark.scoring.statistics.decision import Decision, Question
from citeark.scoring.statistics.effect_sizes import Analysis
from citeark.scoring.verdict.steps import Steps
from citeark.units import BYTES, PERCENT


@dataclass(frozen=True, slots=True)
class Evaluation:
    steps: Steps
    claim: Claim
    dataset: Dataset | None
    matching: Matching
    pairing: Pairing
    counted: Analysis | None
    """Of the pairs that are not excluded."""
    decision: Decision
    chooser: Chooser | None
    unread: tuple[Reason, ...] = ()
    """Of words that cannot be used. With any, no pair counts."""
    dataset_name: str | None = None
    """What tells its dataset from others of that device and origin."""
    before: "Evaluation | None" = None
    """Of "from 24 GB to 1 MB": the baseline's end. The other fields are then the subject's."""

    @property
    def finding(self) -> Finding:
        return self.steps.finding

    @property
    def ends(self) -> list["Evaluation"]:
        """Each by itself, the subject's first. Most claims have only that."""
        return [replace(self, before=None), self.before] if self.before else [self]

    @property
    def answer(self) -> Answer:
        answers = {end.decision.answer for end in self.ends}
        return min(answers, key=("refuted", "unresolved", "supported").index)

    def of_its_end(self, message: str) -> str:
        """A message about its values, with the arm that they are of if the claim has two ends."""
        if not self.claim.parsed.before:
            return message
        arm = "baseline" if isinstance(self.claim, BaselineEnd) else "subject"
        return f"For the {arm}, {message[0].lower()}{message[1:]}"

    @property
    def question(self) -> Question:
        return self.decision.question

    @property
    def scale(self) -> Scale:
        return self.pairing.scale

    def asking(self, question: Question, analysis: Analysis | None) -> "Evaluation":
        if question.readings == ("ends",):  # With their good sides open, one cell can meet both.
            question = replace(question, cells=max(question.cells, 2))
        return replace(self, counted=analysis, decision=Decision(question, analysis))

    def at_face_value(self) -> "Evaluation":
        """As if the cells that have a value were all there are, and all were sound.

        To allow a gap in the evidence must not excuse the values beside it.
        """
        if self.before:
            subject, before = (end.at_face_value() for end in self.ends)
            return replace(subject, before=before)
        question, pairs = self.question, self.pairing.pairs
        if not pairs or (question.refutable and not question.unknown and not self.unread):
            return self
        question = replace(question, cells=len(pairs), unknown=0, refutable=True)
        return self.asking(question, self.steps.analyse(pairs, self.pairing, self.claim))

    def command(self, *options: str) -> str:
        return shlex.join(["citeark", "verify", *self.finding.arguments_for(self.claim), *options])

    def to_measure(self, code: ReasonCode, message: str, step: str) -> Reason:
        """A reason that a run would remove, with the command for that run."""
        return Reason(code=code, message=message, next=step, command=self.measuring_command())

    def measuring_command(self, *options: str) -> str | None:
        return self.command("--run", *options) if self.finding.can_measure(self.claim) else None


def evaluate(
    steps: Steps, claim: Claim, datasets: Sequence[Dataset], reading: Reading | None
) -> Iterator[Evaluation]:
    """The claim on each dataset and timer that bears on it, or else once on no evidence."""
    if steps.finding.todo_of(claim):  # A selector that is not filled in would take any cell.
        datasets = []
    if isinstance(claim, Bar):  # A figure would always agree with itself.
        datasets = [dataset for dataset in datasets if dataset.origin != "reported"]
    matchings = relevant({dataset: steps.match(claim, dataset) for dataset in datasets})
    names = names_of(list(matchings))
    for dataset, matching in matchings.items():
        scored, matching = derive(steps.finding, claim, dataset, matching)
        for pairing in _pairings(steps, scored, dataset, matching):
            evaluation = decide(steps, claim, dataset, matching, pairing, reading)
            if name := names.get(dataset):
                evaluation = replace(evaluation, dataset_name=name)
            yield _with_before(evaluation, reading)
    if not matchings:
        nothing = Matching(selectors_of(claim), [], [], relevant=False)
        [pairing] = _pairings(steps, claim, None, nothing)
        yield _with_before(decide(steps, claim, None, nothing, pairing, reading), reading)


def _pairings(
    steps: Steps, claim: Claim, dataset: Dataset | None, matching: Matching
) -> list[Pairing]:
    """Of a claim with two ends, those of one arm's own values."""
    of_baseline = isinstance(claim, BaselineEnd)
    if claim.parsed.before:
        claim = claim.model_copy(update={"baseline": None})
        own = [Match(p, b if of_baseline else s, None) for p, s, b in matching.matches]
        matching = replace(matching, matches=own)
    if dataset is None:
        metric = derived_metric(claim) or claim.metric or claim.parsed.metric or metrics.TIME
        return [Pairing(scale_of(claim, metric, None), "", None)]
    pairings = steps.pair_up(claim, dataset, matching)
    for pairing in pairings if of_baseline else ():
        pairing.missing = [gap.model_copy(update={"side": "baseline"}) for gap in pairing.missing]
    return pairings


def _with_before(subject: Evaluation, asked: Reading | None) -> Evaluation:
    """The baseline's end, in the configurations that the words have left to the subject's."""
    if not subject.claim.parsed.before:
        return subject
    steps, dataset, matching = subject.steps, subject.dataset, subject.matching
    fields: dict[str, Any] = {name: getattr(subject.claim, name) for name in Claim.model_fields}
    claim = BaselineEnd.model_construct(**fields)
    pairings = _pairings(steps, claim, dataset, matching)
    pairing = min(pairings, key=lambda item: item.timer != subject.pairing.timer)
    seen = {cell_key(cell.params) for cells in (pairing.pairs, pairing.missing) for cell in cells}
    pairing.missing += [
        Gap(params=pair.params, side="baseline", status="missing")
        for pair in subject.pairing.pairs
        if cell_key(pair.params) not in seen  # There it was measured for another metric only.
    ]
    before = decide(steps, claim, dataset, matching, pairing, asked)
    if subject.unread or not subject.counted:  # Then nothing shows that its words are met.
        before = replace(before.asking(before.question, None), unread=subject.unread)
    return replace(subject, before=replace(before, dataset_name=subject.dataset_name))


def decide(
    steps: Steps,
    claim: Claim,
    dataset: Dataset | None,
    matching: Matching,
    pairing: Pairing,
    asked: Reading | None,
) -> Evaluation:
    finding, scale = steps.finding, pairing.scale
    pairs = [pair for pair in pairing.pairs if not pair.set_aside]
    analysis = steps.analyse(pairs, pairing, claim) if pairs else None
    readings, chooser = readings_of(claim, scale, pairing.cells, asked)
    meanings = scale.meanings
    if analysis and dataset:
        values = analysis.typical.values
        if len(readings) > 1 and values.min() <= 0:
            readings = tuple(reading for reading in readings if reading != "geomean")
        meanings += _other_peaks(finding, dataset, pairing, float(values.max()))
        meanings += _as_points(claim, pairing)
    best_case = claim.parsed.form == "up_to" and scale.gain is not False
    question = Question(
        readings,
        scale.target,
        meanings,
        scale.falls,
        cells=pairing.cells,
        unknown=pairing.cells - len(pairs),
        refutable=not (best_case and {"max", "some"} & set(readings))
        or _is_declared(finding, claim, matching),
    )
    decision = Decision(question, analysis)
    unread: tuple[Reason, ...] = ()
    if dataset and analysis and not isinstance(claim, BaselineEnd):
        use = use_words(finding, claim, dataset, matching, pairing, decision)
        if use.narrowed:
            return decide(steps, claim, dataset, *use.narrowed, asked)
        if unread := use.unread:
            analysis, decision = None, Decision(question, None)
    return Evaluation(steps, claim, dataset, matching, pairing, analysis, decision, chooser, unread)


def _is_declared(finding: Finding, claim: Claim, matching: Matching) -> bool:
    """Whether the finding lists the values of every parameter that the claim's cells range over."""
    axes = finding.axes_of(claim)
    others: dict[str, set[ValueKey]] = defaultdict(set)
    for match in matching.matches:
        for name in match.params.keys() - axes.keys():
            others[name].add(value_key(match.params[name]))
    if any(len(values) > 1 for values in axes.values()):
        return all(len(values) == 1 for values in others.values())
    return bool(finding.grid) and not others


def _as_points(claim: Claim, pairing: Pairing) -> tuple[Meaning, ...]:
    """ "2% higher accuracy" may mean 2 points, which is another factor for each baseline."""
    words, scale = claim.parsed, pairing.scale
    baselines = [pair.baseline for pair in pairing.pairs if pair.baseline]
    if words.kind != "percent_change" or any(b.unit.dimension != PERCENT for b in baselines):
        return ()
    meanings = []
    for level in sorted({arm.middle for arm in baselines if arm.middle > words.high}):
        low, high, *steps = (
            number * 100 / level for number in (words.low, words.high, *words.steps)
        )
        other = words.model_copy(update={"low": low, "high": high, "steps": tuple(steps)})
        target = target_of(other, claim.tolerance, falls=scale.falls, gain=scale.gain)
        step = "Say which is meant, as points or as a factor."
        meanings.append(Meaning(target, f"{OTHER_MEANING}: {words.text} in points.", step))
    return tuple(meanings)


def _other_peaks(
    finding: Finding, dataset: Dataset, pairing: Pairing, best: float
) -> tuple[Meaning, ...]:
    """Where nothing names a type, "peak" may be that of any type that the rates could be in."""
    assumed = [(kind, peak) for kind, dtype, peak in pairing.peaks if not dtype and kind != BYTES]
    if not assumed:
        return ()
    dimension, usual = min(assumed)
    hardware = Hardware(finding, dataset.device)
    return tuple(
        Meaning(
            pairing.scale.target.times(peak / usual),
            f"The evidence may fit the {dtype} peak, though not the {USUAL_DTYPE} one.",
            "Say which peak is meant, with `dtype` in the finding.",
        )
        for dtype in DTYPES
        if (peak := hardware.peak(dimension, dtype)) and best / 100 * usual <= HEADROOM * peak
    )
