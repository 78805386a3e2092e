"""One claim against one dataset: everything that its explanation draws on."""

import shlex
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from citeark.model.base import Reading
from citeark.model.finding.claim import Claim
from citeark.model.finding.figure import Bar
from citeark.model.finding.finding import Finding
from citeark.model.params import ValueKey, value_key
from citeark.model.peaks import DTYPES
from citeark.model.verdicts import Chooser, Reason, ReasonCode
from citeark.parsing.lexicon import metrics
from citeark.scoring.hypothesis.effect_scale import OTHER_SENSE, Scale, Sense, scale_of
from citeark.scoring.hypothesis.tolerance import target_of
from citeark.scoring.pairing.claim_datasets import names_of
from citeark.scoring.pairing.derived_metrics import derive, derived_metric
from citeark.scoring.pairing.hardware_limits import HEADROOM, USUAL_DTYPE, Hardware
from citeark.scoring.pairing.match import Matching, match_all, selectors_of
from citeark.scoring.pairing.pairs import Pairing, pair_up
from citeark.scoring.samples.dataset import Body
from citeark.scoring.statistics.aggregates import readings_of
from citeark.scoring.statistics.effect_sizes import Analysis, analyse
from citeark.scoring.verdict.decide import Decision, Question
from citeark.scoring.wording.check import use_words
from citeark.units import BYTES, PERCENT


@dataclass(frozen=True, slots=True)
class Case:
    finding: Finding
    claim: Claim
    body: Body | None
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

    @property
    def question(self) -> Question:
        return self.decision.question

    @property
    def scale(self) -> Scale:
        return self.pairing.scale

    def asking(self, question: Question, analysis: Analysis | None) -> "Case":
        if question.readings == ("ends",):  # With their good sides open, one cell can meet both.
            question = replace(question, cells=max(question.cells, 2))
        return replace(self, counted=analysis, decision=Decision(question, analysis))

    def at_face_value(self) -> "Case":
        """As if the cells that have a value were all there are, and all were sound.

        To allow a gap in the evidence must not excuse the values beside it.
        """
        question, pairs = self.question, self.pairing.pairs
        if not pairs or (question.refutable and not question.unknown and not self.unread):
            return self
        question = replace(question, cells=len(pairs), unknown=0, refutable=True)
        return self.asking(question, analyse(pairs, self.pairing, self.claim.assumed_noise))

    def command(self, *options: str) -> str:
        return shlex.join(["citeark", "verify", *self.finding.arguments_for(self.claim), *options])

    def to_measure(self, code: ReasonCode, message: str, step: str) -> Reason:
        """A reason that a run would remove, with the command for that run."""
        return Reason(code=code, message=message, next=step, command=self.measuring_command())

    def measuring_command(self, *options: str) -> str | None:
        return self.command("--run", *options) if self.finding.can_measure(self.claim) else None


def cases_of(
    finding: Finding, claim: Claim, bodies: Sequence[Body], reading: Reading | None
) -> Iterator[Case]:
    """The claim on each dataset and timer that bears on it, or else once on no evidence."""
    if finding.todo_of(claim):  # A selector that is not filled in would take any cell.
        bodies = []
    if isinstance(claim, Bar):  # A figure would always agree with itself.
        bodies = [body for body in bodies if body.origin != "reported"]
    relevant = match_all(finding, claim, bodies)
    names = names_of(list(relevant))
    for body, matching in relevant.items():
        scored, matching = derive(finding, claim, body, matching)
        for pairing in pair_up(finding, scored, body, matching):
            case = decide(finding, claim, body, matching, pairing, reading)
            yield replace(case, dataset_name=names.get(body) or None)
    if not relevant:
        metric = derived_metric(claim) or claim.metric or claim.parsed.metric or metrics.TIME
        scale = scale_of(claim, metric, None)
        nothing = Matching(selectors_of(claim), [], [], relevant=False)
        yield decide(finding, claim, None, nothing, Pairing(scale, "", None), reading)


def decide(
    finding: Finding,
    claim: Claim,
    body: Body | None,
    matching: Matching,
    pairing: Pairing,
    asked: Reading | None,
) -> Case:
    scale = pairing.scale
    pairs = [pair for pair in pairing.pairs if not pair.set_aside]
    analysis = analyse(pairs, pairing, claim.assumed_noise) if pairs else None
    readings, chooser = readings_of(claim, scale, pairing.cells, asked)
    senses = scale.senses
    if analysis and body:
        values = analysis.typical.values()
        if len(readings) > 1 and values.min() <= 0:
            readings = tuple(reading for reading in readings if reading != "geomean")
        senses += _other_peaks(finding, body, pairing, float(values.max()))
        senses += _as_points(claim, pairing)
    best_case = claim.parsed.form == "up_to" and scale.gain is not False
    question = Question(
        readings,
        scale.target,
        senses,
        scale.falls,
        cells=pairing.cells,
        unknown=pairing.cells - len(pairs),
        refutable=not (best_case and {"max", "some"} & set(readings))
        or _is_declared(finding, claim, matching),
    )
    decision = Decision(question, analysis)
    unread: tuple[Reason, ...] = ()
    if body and analysis:
        use = use_words(finding, claim, body, matching, pairing, decision)
        if use.narrowed:
            return decide(finding, claim, body, *use.narrowed, asked)
        if unread := use.unread:
            analysis, decision = None, Decision(question, None)
    return Case(finding, claim, body, matching, pairing, analysis, decision, chooser, unread)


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


def _as_points(claim: Claim, pairing: Pairing) -> tuple[Sense, ...]:
    """ "2% higher accuracy" may mean 2 points, which is another factor for each baseline."""
    words, scale = claim.parsed, pairing.scale
    baselines = [pair.baseline for pair in pairing.pairs if pair.baseline]
    if words.kind != "percent_change" or any(b.unit.dimension != PERCENT for b in baselines):
        return ()
    senses = []
    for level in sorted({side.middle for side in baselines if side.middle > words.high}):
        low, high, *steps = (
            number * 100 / level for number in (words.low, words.high, *words.steps)
        )
        other = words.model_copy(update={"low": low, "high": high, "steps": tuple(steps)})
        target = target_of(other, claim.tolerance, falls=scale.falls, gain=scale.gain)
        step = "Say which is meant, as points or as a factor."
        senses.append(Sense(target, f"{OTHER_SENSE}: {words.text} in points.", step))
    return tuple(senses)


def _other_peaks(finding: Finding, body: Body, pairing: Pairing, best: float) -> tuple[Sense, ...]:
    """Where nothing names a type, "peak" may be that of any type that the rates could be in."""
    assumed = [(kind, peak) for kind, dtype, peak in pairing.peaks if not dtype and kind != BYTES]
    if not assumed:
        return ()
    dimension, usual = min(assumed)
    hardware = Hardware(finding, body.device)
    return tuple(
        Sense(
            pairing.scale.target.times(peak / usual),
            f"The evidence may fit the {dtype} peak, though not the {USUAL_DTYPE} one.",
            "Say which peak is meant, with `dtype` in the finding.",
        )
        for dtype in DTYPES
        if (peak := hardware.peak(dimension, dtype)) and best / 100 * usual <= HEADROOM * peak
    )
