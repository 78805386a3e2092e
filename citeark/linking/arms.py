"""The subjects and baselines that a comparison may have in a table, and their pairs of cells."""

import math
import re
from collections.abc import Iterator, Sequence

from citeark.documents.tables.cell_text import IN_BRACKETS
from citeark.linking.arithmetic import Pair
from citeark.linking.candidates import Candidate, Pool
from citeark.linking.cells import Axis, Cell, Results
from citeark.linking.cues import IN_PART, MOST_PICKS, NAMED, Cues
from citeark.linking.roles import Choice, Firmness, Roles
from citeark.linking.terms import stems
from citeark.model.grouping import grouped

_RIVALS = re.compile(
    r"(?i)\b(?:other|existing|prior|previous|best|strongest|fastest|baselines?|art|sota"
    r"|compet\w+|alternatives?)\b"
)

_NOT_REPEATED = "baseline: a repeat names another"
_FEW_POINTS = 3


def compared(cues: Cues, axis: Axis, whole: Pool) -> Iterator[Pool]:
    """Each subject with each baseline that the words allow on this axis."""
    roles = cues.roles[axis.index]
    cells = (cell for cell, _ in whole.pairs if IN_BRACKETS not in cell.labels)
    by_label = grouped(cells, lambda cell: cell.labels[axis.index])
    labels = [label for label in by_label if label and label not in axis.summaries]
    for subject, pool in _subjects(cues, axis, _as_an_arm(cues, roles, whole), labels):
        others = [label for label in labels if label != subject]
        for baselines, one in _baselines(cues, axis, pool, subject, others):
            one = one.cued(f"{cues.speaks}: {_sides(cues, axis, subject, baselines)}")
            if one.weight < cues.floor.weight:
                continue
            pairs = [
                pair
                for label in baselines
                for pair in _paired(cues.results, axis, by_label[subject], by_label[label])
            ]
            is_one = all(cell and math.isclose(cell.number, 1, rel_tol=0.002) for _, cell in pairs)
            if not (is_one or roles.baseline):
                # Against a rival that happens to have 1×, a ratio is just the printed one.
                pairs = pairs if baselines[1:] else [x for x in pairs if not _is_neutral(x[1])]
            if pairs:
                yield one.narrowed(pairs, *("baseline: scaled to 1",) * is_one)


def _is_neutral(cell: Cell | None) -> bool:
    return bool(cell and cell.quantity == "ratio" and math.isclose(cell.number, 1, rel_tol=0.005))


def _sides(cues: Cues, axis: Axis, subject: str, baselines: Sequence[str]) -> str:
    """Most comparisons, and nearly all of a summary, set the paper's system against a rival."""
    if not (own := cues.names.own.variants(axis)):
        kind = "settings" if subject[0].isdigit() else "labels"
        is_elsewhere = any(roles.own for roles in cues.roles)
        return f"two {kind}, {'beside its system' if is_elsewhere else 'without its system'}"
    ours, theirs = ("own" if x in own else "another" for x in (subject, baselines[0]))
    return f"{ours} against {theirs}"


def whose(cues: Cues, cell: Cell) -> str:
    """Of a cell that is compared with none."""
    own = [(cues.names.own.variants(axis), cell.labels[axis.index]) for axis in cues.results.axes]
    if not any(labels for labels, _ in own):
        return "a cell, without its system"
    return "an own cell" if any(label in labels for labels, label in own) else "another's cell"


def mark_the_strongest(cues: Cues, axis: Axis, found: Sequence[Candidate]) -> None:
    """ "Than the next best" and "than other methods" are about the rival that comes closest."""
    if cues.roles[axis.index].baseline:
        return
    said = said_strongest(cues)
    for rivals in grouped(found, lambda c: (*c.subjects, c.measure, c.statistics)).values():
        strongest = min(rivals, key=lambda one: one.values[0].value)
        for one in rivals if rivals[1:] else ():
            if one is strongest:
                one.pool = one.pool.cued(f"baseline: the strongest, {said}")
            else:
                one.pool = one.pool.cued(guess=said == "as said")


def said_strongest(cues: Cues) -> str:
    return "as said" if _RIVALS.search(cues.words.baseline or "") else "not said"


def against_unshown(cues: Cues, whole: Pool) -> Pool:
    """A printed speedup is over what its caption or its labels name."""
    said, results = cues.words.baseline or "", cues.results
    named = [roles for roles in cues.roles if roles.baseline]
    if any(_is_scaled_otherwise(cues, axis, whole) for axis in results.axes):
        return whole.narrowed([])
    if any(roles.own for roles in named):
        return whole.cued("printed: its baseline is a label", guess=True)
    if not said or named:
        return whole
    if set(stems(said)) <= set(stems(results.source.caption)):
        return whole.cued("printed: its caption names the baseline", name=1)
    return whole.cued("printed: nothing names the baseline", guess=True)


def _is_scaled_otherwise(cues: Cues, axis: Axis, whole: Pool) -> bool:
    """The named baseline has cells of its own, and they are neither 1× nor 0%."""
    named = cues.roles[axis.index].baseline
    if not named or named.firmness < Firmness.SENTENCE:
        return False
    cells = (cell for cell, _ in whole.pairs if cell.labels[axis.index] in named.labels)
    scaled = [x for x in cells if x.quantity == "ratio" or cues.results.is_relative(x)]
    is_one = any(math.isclose(cell.number, 1, rel_tol=0.01) for cell in scaled)
    # In "2× over Elm and 3× over Oak", the labels may say what each speedup is over.
    return bool(scaled) and not is_one and bool(cues.roles[axis.index].own)


def _as_an_arm(cues: Cues, roles: Roles, whole: Pool) -> Pool:
    """Rivals stand beside the paper's own system, unless the words name one elsewhere."""
    if roles.baseline and roles.baseline.firmness > Firmness.IN_PART:
        return whole
    if not roles.own and any(other.own or other.baseline for other in cues.roles):
        return whole.cued("arms: the systems are on another axis", guess=True)
    prints_ratios = all(cell.quantity == "ratio" for cell in cues.results.cells)
    if prints_ratios and not cues.words.baseline and not roles.baseline:
        return whole.cued("arms: the cells are ratios", guess=True)
    return whole


def _subjects(cues: Cues, axis: Axis, whole: Pool, labels: list[str]) -> Iterator[tuple[str, Pool]]:
    roles = cues.roles[axis.index]
    named = roles.named or cues.implied.get(axis.index)
    is_firm = bool(named and named.firmness > Firmness.IN_PART)
    said = [x for x in named.labels if is_firm or x not in roles.own] if named else []
    for label, marks, among in cues.picks("subject", axis, [x for x in said if x in labels]):
        assert named
        cue, is_guess = f"subject: {NAMED[named.firmness]}", not is_firm or len(named.labels) > 1
        own = ("subject: named, and own",) * (label in roles.own)
        name = 1 if is_firm else IN_PART
        yield label, whole.cued(cue, *own, *marks, among=among, guess=is_guess, name=name)
    ours = [label for label in roles.own if label in labels and label not in said]
    for label, marks, among in cues.picks("subject", axis, ours):
        cue = "subject: own, " + ("not named" if is_firm else "said" if cues.is_ours else "unsaid")
        is_guess = is_firm or len(roles.own) > 1 or not cues.is_ours
        yield label, whole.cued(cue, *marks, among=among, guess=is_guess, name=1)
    if not (roles.own or is_firm or axis.is_of_metrics) and 1 < len(labels) <= MOST_PICKS:
        rest = [label for label in labels if label not in said]
        is_guess = len(labels) > 2 or not roles.baseline
        # The paper's own row stands out in some way, whatever it is called.
        may_be_plain = roles.baseline and not (cues.is_ours and rest[2:])
        for label, marks, among in cues.picks("subject", axis, rest):
            if (marks or may_be_plain) and not _is_midway(cues, axis, label):
                yield label, whole.cued("subject: any", *marks, among=among, guess=is_guess)


def _is_midway(cues: Cues, axis: Axis, label: str) -> bool:
    """Between some two points of a curve there is any ratio. So one that the words do not name is
    an end of it."""
    is_a_curve = cues.results.source.kind == "figure" and len(axis.labels) > _FEW_POINTS
    is_an_end = {"first", "last"}.intersection(cues.names.marks(cues.results, axis)[label])
    return is_a_curve and axis.is_of_numbers and not is_an_end


def _baselines(
    cues: Cues, axis: Axis, pool: Pool, subject: str, others: list[str]
) -> Iterator[tuple[Sequence[str], Pool]]:
    roles = cues.roles[axis.index]
    named, said = roles.baseline, cues.words.baseline or ""
    # A system may be compared with itself at another setting, but not on another input.
    is_of_cases = not roles.own and any(x.own or x.baseline for x in cues.roles if x is not roles)
    is_hinted = roles.named and (roles.named.firmness > Firmness.IN_PART or not is_of_cases)
    if not named and roles.named and is_hinted and subject in (*roles.own, roles.named.labels[0]):
        named = Choice(roles.named.labels, Firmness.IN_PART)
    if labels := [label for label in named.labels if label in others] if named else []:
        assert named
        cue, is_weak = f"baseline: {NAMED[named.firmness]}", named.firmness == Firmness.IN_PART
        is_guess = is_weak or len(labels) > 1
        yield from (
            ([x], pool.cued(cue, among=len(labels), guess=is_guess, name=1)) for x in labels
        )
        if labels[1:]:
            # Of a list of numbers, each may go with one of the names.
            is_guess = is_weak or sum(bool(one.mention) for one in cues.statement.beside) > 1
            is_guess |= len(set(map(cues.names.terms_of, labels))) < len(labels)
            yield labels, pool.cued(cue, "baseline: all that are named", guess=is_guess, name=1)
        if not is_weak:
            return
    if members := [label for label in cues.names.members(axis, said) if label in others]:
        of_a_kind = pool.cued(f"baseline: {NAMED[Firmness.SENTENCE]}", among=len(members), name=1)
        yield from (([label], of_a_kind) for label in members)
    elif 0 < len(others) <= MOST_PICKS and not axis.is_of_metrics:
        is_elsewhere = any(one.baseline for one in cues.roles)
        is_another = is_elsewhere or (re.search(r"[A-Z]", said) and not _RIVALS.search(said))
        is_guess = bool(is_another or others[1:] or (said and not _RIVALS.search(said)))
        cue = "baseline: " + ("not the one named" if is_another else "any")
        cue += ", the only one" * (not others[1:])
        if is_of_cases:
            others = [label for label in others if label[:1].isdigit()]
        rest = [label for label in others if label not in labels]
        rivals = [label for label in others if label not in cues.names.own.variants(axis)]
        repeated = cues.in_a_repeat(rivals)
        for label, marks, among in cues.picks("baseline", axis, rest):
            if _is_midway(cues, axis, label):
                continue
            own = ("baseline: own",) * (label in roles.own)
            own += (_NOT_REPEATED,) * bool(repeated and label not in repeated)
            yield [label], pool.cued(cue, *marks, *own, among=among, guess=is_guess)
        pool = pool.cued(*(_NOT_REPEATED,) * (0 < len(repeated) < len(rivals)))
        if rivals[1:] and (cues.is_of_many or cues.is_average):
            yield rivals, pool.cued(cue, f"{cues.form}: every baseline", guess=True)


def _paired(
    results: Results, arm: Axis, subjects: Sequence[Cell], baselines: Sequence[Cell]
) -> list[Pair]:
    """On every other axis, except those that only describe the arm, as a model's size does."""
    shared = [
        axis.index
        for axis in results.axes
        if axis is not arm
        and (
            (axis.of_rows != arm.of_rows and not results.restates(axis, arm))
            or axis.is_of_metrics
            or any(
                len({cell.labels[axis.index] for cell in side}) > 1
                for side in (subjects, baselines)
            )
        )
    ]

    def key(cell: Cell) -> object:
        return cell.unit, cell.quantity, *(cell.labels[index] for index in shared)

    partners = {key(cell): cell for cell in baselines if cell.number > 0}
    return [
        (cell, partners[key(cell)])
        for cell in subjects
        if cell.number > 0 and key(cell) in partners
    ]
