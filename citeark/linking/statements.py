"""Each number of the prose, with the words that may say what it is about."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise

from citeark.documents.claims.mentions import Mention
from citeark.documents.document import Location, Passage, sentences
from citeark.documents.extract_claims import StatedClaim
from citeark.documents.outline import SUMMARIES
from citeark.parsing.predicate import Predicate

Span = tuple[int, int]

_BREAK = re.compile(
    r"[;,] (?:and |while |whereas |but )?| (?:and|while|whereas|but|vs\.?|versus|than|to) "
    r"| compared (?:to|with) | \((?=[^()]*$)"
)
_OTHER_CLAUSE = re.compile(
    r";|, with the |,? \b(?:but|while|whereas|although|though|because|since)\b"
)
_COMMENT = re.compile(
    r", (?:\w+ly |far )?(?:surpass|outperform|beat|exceed|match|show|demonstrat|highlight|prov"
    r"|indicat|confirm|suggest|establish|underscor)\w*ing "
)
_LEADS_TO_A_RIVAL = re.compile(
    r"\b(?:vs\.?|versus|against|compared (?:to|with)|(?<!range )(?<!ranges )(?<!ranging )from) $"
)
_LOOK_BACK = 800


@dataclass(frozen=True, eq=False)
class Statement:
    words: Predicate
    sentence: str
    passage: Passage
    location: Location
    number: Span
    """Where its number stands in the sentence."""
    mention: Mention | None = None
    """None for a number that is only quoted, as in "it scores 84.3"."""
    claim: StatedClaim | None = None
    beside: list["Statement"] = field(default_factory=list, repr=False)
    """All of its sentence, in order."""

    @cached_property
    def clause(self) -> Span:
        """The words that are nearer to it, by the sentence's breaks, than to another number, and
        that no "but" or "while" sets apart from it."""
        apart = list({other.number: other for other in self.beside}.values())
        apart.sort(key=lambda other: other.number)
        cuts = [0, *(first.cut(second) for first, second in pairwise(apart)), len(self.sentence)]
        index = [other.number for other in apart].index(self.number)
        start, end = cuts[index], cuts[index + 1]
        before = list(_OTHER_CLAUSE.finditer(self.sentence, start, self.number[0]))
        after = _OTHER_CLAUSE.search(self.sentence, self.number[1], end)
        return before[-1].start() if before else start, after.start() if after else end

    @cached_property
    def alike(self) -> list["Statement"]:
        """The other numbers of its sentence that have its kind and unit."""
        own = self.words.kind, self.words.unit
        same = (one for one in self.beside if (one.words.kind, one.words.unit) == own)
        return [one for one in same if not overlap(one.number, self.number)]

    @cached_property
    def comment(self) -> int:
        """Where the sentence turns to what the result means, as in ", surpassing all others"."""
        found = _COMMENT.search(self.sentence, self.number[1])
        return found.start() if found else len(self.sentence)

    @cached_property
    def start(self) -> int:
        """Where its sentence stands in its passage."""
        return max(self.passage.text.find(self.sentence), 0)

    @cached_property
    def earlier(self) -> list[str]:
        """The sentences just before its own, the nearest first."""
        text = self.passage.text[max(self.start - _LOOK_BACK, 0) : self.start]
        return [text[slice(*span)] for span in sentences(text)][:-4:-1]

    @cached_property
    def ends(self) -> list["Statement"]:
        return list(_ends_of(self)) if self.mention else []

    @property
    def place(self) -> str:
        """A paper's summaries repeat the results of its body."""
        is_first = self.is_headline and self.claim and self.claim.mentions[0] is self.mention
        part = self.mention and self.mention.section.part
        return "summary" if is_first or part in SUMMARIES else "body"

    @property
    def is_headline(self) -> bool:
        return bool(self.claim and self.claim.is_headline)

    @property
    def is_of_baseline(self) -> bool:
        """The second of "51.7 vs. 44.9", and the first of "from 61 ms to 10 ms"."""
        start = self.number[0]
        is_led = _LEADS_TO_A_RIVAL.search(self.sentence, max(start - 20, 0), start)
        return bool(is_led) and not self.words.needs_baseline and not self.words.strict

    def cut(self, following: "Statement") -> int:
        """Where its words end, and those of the next number begin."""
        start, end = self.number[1], following.number[0]
        start = self.words.span[1] if start < self.words.span[1] <= end else start
        found = list(_BREAK.finditer(self.sentence, start, end))
        firm = [item for item in found if item[0].strip() not in ("than", "to", "(")] or found
        depths = [self._depth(item.start()) for item in firm]
        firm = [item for item, depth in zip(firm, depths, strict=True) if depth == min(depths)]
        strong = [item for item in firm if re.search(";|wh|but|, and", item[0])] or firm[-1:]
        return strong[0].start() if strong else start

    def _depth(self, at: int) -> int:
        return self.sentence.count("(", 0, at) - self.sentence.count(")", 0, at)


def overlap(first: Span, second: Span) -> bool:
    return first[0] < second[1] and second[0] < first[1]


def _ends_of(statement: Statement) -> Iterator[Statement]:
    """The two numbers of "from 1.6× (wiki) to 3.8× (names)", each as a number that is quoted."""
    words, (start, end) = statement.words, statement.number
    if words.before:
        start, end = words.span
        levels = [(words.before.low, words.before.steps[0], words.before.unit)]
    elif words.form == "range":
        levels = [(words.low, words.steps[0], words.unit)]
    else:
        return
    levels.append((words.high, words.steps[1], words.unit))
    numbers = list(
        re.compile(r"[0-9][0-9,]*(?:\.[0-9]+)?").finditer(statement.sentence, start, end)
    )
    beside = [other for other in statement.beside if other is not statement]
    for level, step, unit in levels:
        for found in (item for item in numbers if float(item[0].replace(",", "")) == level):
            suffix = re.match(r" ?[×%]|x\b|", statement.sentence[found.end() :])
            span = found.start(), found.end() + len(suffix[0] if suffix else "")
            quoted = Predicate(
                kind="share" if words.kind == "percent_change" else words.kind,
                form="point",
                low=level,
                high=level,
                span=span,
                text=statement.sentence[slice(*span)],
                unit=unit,
                metric=words.metric,
                steps=(step, step),
            )
            beside.append(
                Statement(
                    quoted,
                    statement.sentence,
                    statement.passage,
                    statement.location,
                    span,
                    beside=beside,
                )
            )
            break
    yield from beside[len(statement.beside) - 1 :]
