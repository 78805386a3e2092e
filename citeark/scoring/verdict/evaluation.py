"""One claim against one body of evidence: everything that its explanation draws on."""

import shlex
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace

from citeark.model.base import Reading
from citeark.model.finding.claim import Claim
from citeark.model.finding.figure import Bar
from citeark.model.finding.finding import Finding
from citeark.model.params import ValueKey, value_key
from citeark.model.peaks import DTYPES
from citeark.model.verdicts import Chooser, Reason
from citeark.parsing.lexicon import metrics
from citeark.scoring.hypothesis.effect_scale import Sense, scale_of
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
    """Of the pairs that are not set aside."""
    decision: Decision
    chooser: Chooser | None
    dataset: str | None = None
    """What tells its body from others of that device and origin."""
    unread: tuple[Reason, ...] = ()
    """Of words that cannot be used. With any, no pair counts."""

    def command(self, *options: str) -> str:
        return shlex.join(["citeark", "verify", *self.finding.arguments_for(self.claim), *options])

    def measuring_command(self, *options: str) -> str | None:
        return self.command("--run", *options) if self.finding.can_measure(self.claim) else None


def cases_of(
    finding: Finding, claim: Claim, bodies: list[tuple[Body, Hardware]], reading: Reading | None
) -> Iterator[Case]:
    """The claim on each body and timer that bears on it, or else once on no evidence."""
    if finding.todo_of(claim):  # A selector that is not filled in would take any cell.
        bodies = []
    if isinstance(claim, Bar):  # A figure would always agree with itself.
        bodies = [one for one in bodies if one[0].origin != "reported"]
    matched = match_all(finding, claim, bodies)
    relevant = [found for found in matched if found[2].cells] or [
        found for found in matched if found[2].relevant
    ]
    names = names_of([body for body, _, _ in relevant]) if relevant[1:] else {}
    for body, hardware, matching in relevant:
        scored, matching = derive(claim, body, matching, hardware)
        for pairing in pair_up(finding, scored, body, matching, hardware):
            case = decide(finding, claim, body, matching, pairing, reading)
            yield replace(case, dataset=names[body]) if names.get(body) else case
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
    return Case(finding, claim, body, matching, pairing, analysis, decision, chooser, unread=unread)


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
        senses.append(
            Sense(
                target_of(other, claim.tolerance, falls=scale.falls, gain=scale.gain),
                f"The evidence may fit the other sense of the words: {words.text} in points.",
                "Say which is meant, as points or as a factor.",
            )
        )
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
