"""The labels of an axis that a comparison's subject may be set against."""

import re
from collections.abc import Iterator, Sequence

from citeark.linking.candidates import Candidate, Pool
from citeark.linking.cells import Axis
from citeark.linking.cues import MOST_PICKS, NAMED, Cues
from citeark.linking.roles import Choice, Firmness
from citeark.linking.terms import stems
from citeark.model.grouping import grouped

RIVALS = re.compile(
    r"(?i)\b(?:other|existing|prior|previous|best|strongest|fastest|baselines?|art|sota"
    r"|compet\w+|alternatives?)\b"
)
_NOT_REPEATED = "baseline: a repeat names another"
FEW_POINTS = 3
"""Between some two points of a longer curve there is any ratio."""


def mark_the_strongest(cues: Cues, axis: Axis, found: Sequence[Candidate]) -> None:
    """ "Than the next best" and "than other methods" are about the rival that comes closest."""
    if cues.roles[axis.index].baseline:
        return
    said = said_strongest(cues)
    own = cues.names.own.variants(axis)
    found = [one for one in found if own.isdisjoint(x.labels[axis.index] for x in one.baselines)]
    alike = grouped(found, lambda one: (*one.subjects, one.measure, one.statistics, one.average))
    for rivals in alike.values():
        strongest = min(rivals, key=lambda one: one.values[0].value)
        for one in rivals if rivals[1:] else ():
            if one is strongest:
                one.pool = one.pool.cued(f"baseline: the strongest, {said}")
            else:
                one.pool = one.pool.cued(guess=said == "as said")


def said_strongest(cues: Cues) -> str:
    return "as said" if RIVALS.search(cues.words.baseline or "") else "not said"


def baselines_of(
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
    if plainer := _without_what_is_named(cues, subject, others):
        yield [plainer], pool.cued(f"baseline: {NAMED[Firmness.SENTENCE]}", guess=True)
        return
    if members := [label for label in cues.names.members(axis, said) if label in others]:
        of_a_kind = pool.cued(f"baseline: {NAMED[Firmness.SENTENCE]}", among=len(members), name=1)
        yield from (([label], of_a_kind) for label in members)
        if cues.form not in ("range", "up to"):
            return
        # A range over "other emulators" is not just over those whose names have that word.
        pool, labels = pool.cued(guess=True), [*labels, *members]
    if 0 < len(others) <= MOST_PICKS and not axis.is_of_metrics:
        is_elsewhere = any(one.baseline for one in cues.roles)
        is_another = is_elsewhere or (re.search(r"[A-Z]", said) and not RIVALS.search(said))
        is_guess = bool(is_another or others[1:] or (said and not RIVALS.search(said)))
        cue = "baseline: " + ("not the one named" if is_another else "any")
        cue += ", the only one" * (not others[1:])
        if is_of_cases:
            others = [label for label in others if label[:1].isdigit()]
        rest = [label for label in others if label not in labels]
        rivals = [label for label in others if label not in cues.names.own.variants(axis)]
        are_several = re.search(r"[a-zA-Z](?<![su])e?s$", said)
        repeated = cues.in_a_repeat(rivals)
        for label, marks, among in cues.picks("baseline", axis, rest):
            if cues.is_midway(axis, label, FEW_POINTS):
                continue
            own = ("baseline: own",) * (label in roles.own)
            if are_several and rivals[1:]:
                own += (f"{cues.form}: one baseline, of several said",)
            own += (_NOT_REPEATED,) * bool(repeated and label not in repeated)
            yield [label], pool.cued(cue, *marks, *own, among=among, guess=is_guess)
        pool = pool.cued(*(_NOT_REPEATED,) * (0 < len(repeated) < len(rivals)))
        if rivals[1:] and (cues.is_of_many or cues.is_average) and not axis.is_of_numbers:
            as_said = ("baseline: every one, of several said",) * bool(are_several)
            yield rivals, pool.cued(cue, f"{cues.form}: every baseline", *as_said, guess=True)


def _without_what_is_named(cues: Cues, subject: str, others: Sequence[str]) -> str | None:
    """What "caching" gains is that of "batching + caching" over "batching"."""
    *kept, added = (part.strip() for part in subject.split("+"))
    said = set(stems(cues.statement.sentence))
    if cues.words.baseline or not (kept and stems(added) and said.issuperset(stems(added))):
        return None
    is_added = not said.intersection(stems(" ".join(kept)))
    return next((x for x in others if is_added and stems(x) == stems("+".join(kept))), None)
