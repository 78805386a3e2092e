"""Cells that a statement may be about, and the value that they give."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from citeark.linking import closeness
from citeark.linking.arithmetic import Amount, Average, Measure, Pair, Statistic
from citeark.linking.cells import Axis, Cell, Results
from citeark.linking.cues import weight_of
from citeark.linking.measures import may_measure
from citeark.linking.references import Tie
from citeark.linking.statements import Statement
from citeark.model.finding.claim import Claim
from citeark.parsing.predicate import Predicate


class Pool(NamedTuple):
    """Pairs of cells, as far as they have been narrowed down."""

    pairs: Sequence[Pair]
    cues: tuple[str, ...] = ()
    rivals: float = 1
    """Among how many choices with the same cues their weight is shared."""
    weight: float = 1
    guesses: int = 0
    """How often the words left a choice open."""
    names: float = 0
    """How many labels they gave."""

    def narrowed(
        self,
        pairs: Sequence[Pair],
        *cues: str,
        among: float = 1,
        guess: bool = False,
        name: float = 0,
    ) -> "Pool":
        _, own, rivals, weight, guesses, names = self
        weight *= weight_of(cues) / among
        return Pool(pairs, own + cues, rivals * among, weight, guesses + guess, names + name)

    @property
    def has_a_guessed_label(self) -> bool:
        """It was narrowed to a row or a column that no word names."""
        return any(cue.endswith(": any label") for cue in self.cues)

    def cued(self, *cues: str, among: float = 1, guess: bool = False, name: float = 0) -> "Pool":
        return self.narrowed(self.pairs, *cues, among=among, guess=guess, name=name)


@dataclass(eq=False)
class Candidate:
    statement: Statement
    claim: Claim | None
    results: Results
    tie: Tie
    arm: Axis | None
    """The axis on which subject and baseline differ."""
    measure: Measure
    pool: Pool
    statistics: tuple[Statistic, ...]
    """One for each of the words' numbers."""
    amounts: Sequence[Amount]
    """One for each pair, or else for each of `groups`."""
    groups: Sequence[Sequence[Pair]] = ()
    """The pairs that are averaged first, such as those of each rival."""
    average: Average = "mean"

    @property
    def words(self) -> Predicate:
        """As they are read here."""
        return self.claim.parsed if self.claim else self.statement.words

    @property
    def subjects(self) -> list[Cell]:
        return [cell for cell, _ in self.pool.pairs]

    @property
    def baselines(self) -> list[Cell]:
        """One for each subject, or none."""
        return [cell for _, cell in self.pool.pairs if cell]

    @cached_property
    def values(self) -> list[Amount]:
        return [self.measure.result(self.amounts, one, self.words) for one in self.statistics]

    @cached_property
    def is_within(self) -> bool:
        """The words are fair to it, if not exact."""
        words = self.statement.words
        return all(closeness.is_within(words, *x) for x in closeness.written(words, self.values))

    @cached_property
    def is_of_the_metric(self) -> bool:
        return bool(may_measure(self.statement, self.pool.pairs[0][0]))

    @property
    def is_circular(self) -> bool:
        """A number in a table is held against that table only as worked out from its own row."""
        passage = self.statement.passage
        if passage.role != "table":
            return False
        own = {cell for cell in self.results.cells if cell.source.location in passage.locations}
        return bool(own) and not (self.baselines and own.issuperset(self.subjects))

    @property
    def is_reversed(self) -> bool:
        """The effect goes against the words, whatever its size."""
        words, value = self.words, self.values[-1].value
        if words.kind == "ratio":
            return (value - 1) * (words.high - 1) < 0
        return words.needs_baseline and not words.before and value * words.high < 0

    @property
    def is_a_gain(self) -> bool:
        """The greater the words' number, the better for their subject."""
        words, measure = self.words, self.measure
        better = {"time": "lower", "throughput": "higher"}.get(measure.metric, measure.better)
        return words.needs_baseline and words.direction in ("faster", "better", better)

    @property
    def is_exact(self) -> bool:
        """The words' numbers are those of the cells, as far as their digits go."""
        written = closeness.written(self.statement.words, self.values)
        return not any(closeness.is_misquoted(*item) for item in written)

    @cached_property
    def arms(self) -> frozenset[str]:
        """The labels that it compares."""
        return frozenset(cell.labels[self.arm.index] for cell in self.cells if self.arm)

    @cached_property
    def deciding(self) -> set[frozenset[Cell | None]]:
        """The cells that give each of its values: all, or the one pair of an extreme."""
        if self.statistics[0] not in ("min", "max"):
            return {frozenset(cell for pair in self.pool.pairs for cell in pair)}
        each = [self.measure.as_worded(amount, self.words) for amount in self.amounts]
        groups = self.groups or [[pair] for pair in self.pool.pairs]
        return {frozenset(chain(*groups[each.index(value)])) for value in self.values}

    @cached_property
    def cells(self) -> frozenset[Cell]:
        return frozenset(cell for pair in self.pool.pairs for cell in pair if cell)
