"""Each number of the prose, with the words that may say what it is about."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise

from citeark.documents.claims.mentions import Mention, is_of_a_float
from citeark.documents.claims.ownership import MAY_BE_OWN
from citeark.documents.document import Document, Location, Passage, sentences
from citeark.documents.extract_claims import StatedClaim
from citeark.documents.outline import SUMMARIES, sections_of
from citeark.parsing.grammar.noun_phrase import is_content
from citeark.parsing.grammar.number_with_unit import Quantity
from citeark.parsing.grammar.quantity import find_quantities
from citeark.parsing.lexicon import function_words
from citeark.parsing.predicate import Kind, Predicate
from citeark.parsing.tokenizer import Tokens

Span = tuple[int, int]

_KINDS: dict[str, Kind] = {"times": "ratio", "percent": "share"}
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
_HAS_RESULT = re.compile(r"[0-9]\.[0-9]|[0-9]{3}|[0-9] ?%")
_OF_NO_RESULTS = ("related_work", "examples", "changelog")
_SMALL_WORDS = 0.12
_LOOK_BACK = 800
_YEAR = re.compile(r"(?:19|20)[0-9]{2}")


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
    def earlier(self) -> list[str]:
        """The sentences just before its own, the nearest first."""
        end = self.passage.text.find(self.sentence)
        text = self.passage.text[max(end - _LOOK_BACK, 0) : max(end, 0)]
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


def statements_of(document: Document, claims: Sequence[StatedClaim]) -> list[Statement]:
    """Those of the document's own claims, and the other numbers that may be quoted from a cell."""
    mentions: dict[tuple[int, int], list[tuple[Mention, StatedClaim]]] = defaultdict(list)
    for claim in claims:
        for mention in claim.mentions:
            mentions[id(mention.passage), mention.start].append((mention, claim))
    found: list[Statement] = []
    for passage, section in zip(document.passages, sections_of(document), strict=True):
        is_own = passage.role == "prose" and section.part not in _OF_NO_RESULTS
        for start, end in sentences(passage.text):
            sentence = passage.text[start:end].rstrip(" |•◦▪")
            own = mentions.pop((id(passage), start), [])
            if own or (is_own and _HAS_RESULT.search(sentence) and _is_prose(passage, sentence)):
                found += _of_sentence(sentence, passage, start, own)
    return found


def _is_prose(passage: Passage, sentence: str) -> bool:
    """The text of a printed table is among a PDF's paragraphs too."""
    words = sentence.lower().split()
    small = sum(word in function_words.FUNCTION_WORDS for word in words)
    return not is_of_a_float(passage, sentence) and small >= _SMALL_WORDS * len(words)


def is_own(claim: StatedClaim) -> bool:
    return claim.folded in MAY_BE_OWN


def _of_sentence(
    sentence: str, passage: Passage, offset: int, mentions: list[tuple[Mention, StatedClaim]]
) -> list[Statement]:
    tokens = Tokens(sentence)
    numbers = {item: _span(tokens, item) for item in find_quantities(tokens)}
    found: list[Statement] = []
    for mention, claim in mentions:
        words, span = mention.predicate, mention.number
        found.append(
            Statement(words, sentence, passage, mention.location, span, mention, claim, found)
        )
    claimed = [one.words.span if one.words.before else one.number for one in found]
    for item, span in numbers.items():
        if not any(overlap(span, other) for other in claimed) and _may_be_quoted(tokens, item):
            place = passage.location_at(offset + span[0])
            found.append(
                Statement(_words(tokens, item), sentence, passage, place, span, beside=found)
            )
    found.sort(key=lambda statement: statement.number)
    return [statement for statement in found if not statement.claim or is_own(statement.claim)]


def _span(tokens: Tokens, item: Quantity) -> Span:
    return tokens[item.start].start, tokens[item.stop - 1].end


def overlap(first: Span, second: Span) -> bool:
    return first[0] < second[1] and second[0] < first[1]


def _may_be_quoted(tokens: Tokens, item: Quantity) -> bool:
    """It has digits enough for a result, and is no count, and no part of a name or a reference."""
    start, end = _span(tokens, item)
    text = tokens.text[start:end]
    is_glued = re.search(r"(?:\w-|[\w^/=@]|= )$", tokens.text[max(start - 2, 0) : start])
    is_glued = is_glued or re.match(r"[\w^/]|-\w", tokens.text[end : end + 2])
    is_named = tokens[item.start - 1].word in function_words.LABELS or _YEAR.fullmatch(text)
    is_of_a_name = text.isdigit() and re.search(r"\b[A-Z]{3,} $", tokens.text[:start])
    is_size = re.search(r"[0-9] ?[KkMBT]$", text)
    is_count = re.fullmatch("[0-9,]+", text) and is_content(tokens, item.stop)
    is_plain = item.spelling == "digits" and item.form == "point" and item.low.value > 0
    return (
        is_plain
        and bool(_HAS_RESULT.search(text))
        and not (is_glued or is_named or is_of_a_name or is_size or is_count)
    )


def _words(tokens: Tokens, item: Quantity) -> Predicate:
    start, end = _span(tokens, item)
    return Predicate(
        kind=_KINDS.get(item.marker, "absolute"),
        form="point",
        low=item.low.value,
        high=item.low.value,
        span=(start, end),
        text=tokens.text[start:end],
        unit=item.unit,
        steps=(item.low.step, item.low.step),
    )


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
