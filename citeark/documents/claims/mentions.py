"""Each place where a document words a claim, whoever's it is. Ticks, cells and sums word none."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from citeark.documents.document import Document, Location, Passage, PassageKind, sentences
from citeark.documents.outline import SUMMARIES, Section, sections_of
from citeark.documents.quotes.excerpt import words_for
from citeark.documents.quotes.search import Hit
from citeark.documents.readers.typography import UNREADABLE
from citeark.parsing.grammar.quantity import find_quantities
from citeark.parsing.parser import parse_running, parse_summary
from citeark.parsing.predicate import Predicate
from citeark.parsing.tokenizer import Tokens

BARE_VALUES = (
    "the bare values of plots and tables are left out; add any under `figures` or `tables`"
)
_DOT_LEADER = ". . . . ."
"""Of a table of contents."""
_LOST_SIGN = re.compile(rf"\d ?{UNREADABLE}|{UNREADABLE} ?\d")
_GOES_BEFORE = re.compile(rf"(?:\^[−-]?|{UNREADABLE} ?)$")
"""What makes a number part of something else, as the 6 of 10^6 is."""
_SPLIT_THOUSANDS = re.compile(r"(?<![\d.,])(?<!\d, )\d{1,2}, (\d{3})(?![\d,.])")
"""TeX sets a space in "34,410", which then reads as a list."""
_COMPARES = re.compile(
    r"faster|slower|speed-?up|less|more|fewer|smaller|lower|higher|reduc|improv", re.I
)
_DEVIATION = re.compile(
    r"(?:σ|±|\+/-|\b(?:s\.?d|std|stdev|std\.? ?dev|standard (?:deviation|error)s?)\.?)"
    r"(?: ?[=:≈]| of| is| was| are| were)? ?(?:[a-z]+ ){0,2}$",
    re.I,
)
_OPERATOR_BEFORE = re.compile(r"[\d)] ?(?:[a-z]+ )?[*∗+·×] ?$")
_OPERATOR_AFTER = re.compile(r" ?(?:[*∗+·×=] ?[\d(]|[*∗+·=]$)")
_DIGIT = re.compile(r"\d")
_LOOK_BACK = 1200
"""In characters."""
_MOST_UNCUED = 50
_LONGEST_LABEL = 12
"""In words."""
_PROSE = re.compile(r"\b(?:the|is|are|was|we|our|it|than|and|to|a)\b", re.I)


@dataclass(frozen=True, slots=True)
class Mention:
    predicate: Predicate
    says: str
    pick: str | None
    """The part of `says` that is this claim, if it holds several."""
    sentence: str
    passage: Passage
    start: int
    """Of the sentence in the passage."""
    section: Section
    number: tuple[int, int]
    """Where its quantity stands in the sentence, with any hedge, bound and unit."""
    beside: tuple[Predicate, ...]
    """All the claims of its sentence, in order."""

    @property
    def hit(self) -> Hit:
        return Hit(self.passage, *(self.start + offset for offset in self.predicate.span))

    @property
    def location(self) -> Location:
        return self.hit.location

    @property
    def number_at(self) -> int:
        """Where the digits start, if there are any, and else the quantity."""
        digit = _DIGIT.search(self.sentence, *self.number)
        return digit.start() if digit else self.number[0]

    @property
    def earlier(self) -> str:
        """The last few sentences of its paragraph before its own."""
        return self.passage.text[max(self.start - _LOOK_BACK, 0) : self.start]

    @property
    def is_in_caption(self) -> bool:
        return self.passage.text.startswith(("Fig", "Table"))


def find_mentions(
    document: Document,
    skipped: Collection[PassageKind] = ("code", "bibliography"),
    with_cells: bool = False,
) -> Iterator[Mention]:
    """`with_cells` also takes a table's cells that compare nothing."""
    uncued: set[str] = set()
    for passage, section in zip(document.passages, sections_of(document), strict=True):
        if passage.role not in skipped:
            for start, end in sentences(passage.text):
                sentence = passage.text[start:end].rstrip(" |•◦▪")
                found = tuple(_parsed(sentence, section, uncued))
                if found and not with_cells and is_of_a_float(passage, sentence):
                    document.warn(BARE_VALUES)
                    continue
                for index in _readable(found, sentence, passage, start, document):
                    words, (says, pick) = found[index], words_for(sentence, found, index)
                    number = _quantity_in(sentence, words)
                    mention = Mention(
                        words, says, pick, sentence, passage, start, section, number, found
                    )
                    if not _is_no_quantity(mention):
                        yield mention


def _parsed(sentence: str, section: Section, uncued: set[str]) -> list[Predicate]:
    """`uncued` gathers the numbers that are results only by standing in a summary, so that
    their repeats are found too."""
    if _DOT_LEADER in sentence:
        return []
    found = parse_running(sentence)
    is_summary = section.part in SUMMARIES and len(uncued) < _MOST_UNCUED
    if not (is_summary and _DIGIT.search(sentence)) and not any(one in sentence for one in uncued):
        return found

    def is_new(words: Predicate) -> bool:
        """Within another claim's words, it would leave that one none of its own."""
        start, end = words.span
        return not any(
            one.high == words.high or (one.span[0] <= start and end <= one.span[1]) for one in found
        )

    further = {f"{one.high:g}": one for one in filter(is_new, parse_summary(sentence))}
    if is_summary:  # Outside the abstract, a round number needs its cue.
        is_any = section.part == "abstract"
        uncued.update(digits for digits, one in further.items() if is_any or one.steps[1] < 1)
    found = found + [one for digits, one in further.items() if digits in uncued]
    return sorted(found, key=lambda one: one.span)


@lru_cache(maxsize=1)
def _quantities(sentence: str) -> list[tuple[float, int, int]]:
    tokens = Tokens(sentence)
    found = find_quantities(tokens)
    return [(one.high.value, tokens[one.start].start, tokens[one.stop - 1].end) for one in found]


def _quantity_in(sentence: str, words: Predicate) -> tuple[int, int]:
    first, last = words.span
    spans = ((start, end) for high, start, end in _quantities(sentence) if high == words.high)
    return next(((start, end) for start, end in spans if start < last and first < end), words.span)


def _readable(
    found: Sequence[Predicate], sentence: str, passage: Passage, start: int, document: Document
) -> Iterator[int]:
    def warn(offset: int, what: str) -> None:
        near = sentence[max(offset - 30, 0) : offset + 30]
        document.warn(
            f'{passage.location_at(start + offset)}: {what} cannot be read; check "{near}"'
        )

    if (lost := _LOST_SIGN.search(sentence)) and _COMPARES.search(sentence):
        warn(lost.start(), "a sign")
    for index, predicate in enumerate(found):
        first, last = predicate.span
        is_split = _SPLIT_THOUSANDS.search(sentence, max(first - 12, 0), last + 1)
        if (
            (is_split and f"{predicate.high:g}" == is_split[1].lstrip("0"))
            or _GOES_BEFORE.search(sentence, max(first - 3, 0), first)
            or sentence.startswith(("^", UNREADABLE), last)
        ):
            warn(first, "a number")
        else:
            yield index


def significant_digits(words: Predicate) -> str:
    return f"{words.high:.10g}".replace(".", "").strip("0")


def is_of_a_float(passage: Passage, sentence: str) -> bool:
    """On a printed page, ticks, labels and stray cells are known by making no sentence."""
    if passage.role == "table":
        return not _COMPARES.search(sentence)
    if not passage.locations[0].page or passage.role == "heading":
        return False
    words = sentence.split()
    numbers = sum(word.lstrip("(<>≤≥∼~+−-")[:1].isdigit() for word in words)
    prose = len(_PROSE.findall(sentence))
    is_label = len(words) <= _LONGEST_LABEL and sentence[-1] not in ".,;" and not prose
    return is_label or (numbers > 3 and numbers > 0.3 * len(words) and prose < 0.05 * len(words))


def _is_no_quantity(mention: Mention) -> bool:
    """A heading's number, a standard deviation, or a term of a sum."""
    predicate, sentence, passage = mention.predicate, mention.sentence, mention.passage
    number, end = mention.number_at, predicate.span[1]
    if passage.role == "heading" and re.match(r"[\d.]+ [A-Z]", sentence) and not number:
        return predicate.kind == "absolute" or bool(passage.locations[0].page)
    before = sentence[max(number - 40, 0) : number]
    is_term = predicate.kind == "absolute" and (
        _OPERATOR_BEFORE.search(before)
        or _OPERATOR_AFTER.match(sentence, end)
        or re.search(r"\d ?[a-z]* [*∗+·] ?[\d(a-z]", predicate.text)
    )
    is_listed = predicate.needs_baseline and not sentence[mention.number[1] - 1].isdigit()  # 2x/3x
    is_quotient = (before.endswith("/") and not is_listed) or re.match(r"/\d+ ?=", sentence[end:])
    return bool(is_term or is_quotient or _DEVIATION.search(before))
