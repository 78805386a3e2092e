"""All that speaks for or against a number being a result of the document's own, each by name."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from citeark.documents.claims.arms import subject_of
from citeark.documents.claims.mentions import Mention, significant_digits
from citeark.documents.claims.own_name import named_in
from citeark.documents.claims.signs import CITATION, FLOAT, SIGNS, Texts, is_level, texts_around
from citeark.documents.document import Document, Passage, sentences
from citeark.documents.outline import Part, sections_of
from citeark.parsing.lexicon import metrics
from citeark.units import parse_unit

_VALUE = r"(\d[\d.,]*) ?(%|[A-Za-zµ/]{1,6})"
_CONDITION = re.compile(
    rf"\b(?i:at|under|with|using|for) (?:an? )?{_VALUE} (?!on|of|in|for|and|with|to|per)[a-z]"
)
_TURNS = {
    "abstract": re.compile(r"\b(?:we|our|this (?:paper|work|article)|results)\b", re.I),
    "introduction": re.compile(
        r"\b(?:we (?:\w+ )?(?:present|propose|introduce|describe|develop|design|show|buil[dt])"
        r"|this (?:paper|work|article)|contributions|^our)",
        re.I,
    ),
}
"""Where each turns from the field to the paper."""
BRIEF = "brief"
_SHORTEST_ARTICLE = 4000
"""In characters."""
_WORD = re.compile(r"[a-z]+|\d[\d.,]*|[(),:=%×]")
_ENDING = re.compile(r"(?<=...)(?:ing|e[ds]?|(?<!s)s|ly)$")
_STEM, _NEAR, _CLAUSE = 7, 4, 14
"""In letters, and the other two in words."""


class Cues:
    def __init__(self, document: Document, own: str | None, mentions: Sequence[Mention]) -> None:
        self._own = own
        parts = [section.part for section in sections_of(document)]
        placed = list(zip(document.passages, parts, strict=True))
        self._on_the_field = {
            place
            for opening, turn in _TURNS.items()
            for place in _on_the_field([one for one, part in placed if part == opening], turn, own)
        }
        is_paper = "abstract" in parts or "introduction" in parts
        # A paper with no evaluation of its own, such as a survey, has the numbers of others.
        self._genre = "readme" if not is_paper else "paper" if "results" in parts else "survey"
        texts = (passage.text for passage in document.passages if passage.role == "prose")
        self._is_brief = sum(len(one.text) for one in document.passages) < _SHORTEST_ARTICLE
        self._conditions = {value for text in texts for value in _CONDITION.findall(text)}
        self._parts: dict[object, set[Part | None]] = defaultdict(set)
        for one in mentions:
            self._parts[one.predicate.kind, one.predicate.high].add(one.section.part)

    def of(self, mention: Mention) -> set[str]:
        texts, words = texts_around(mention, self._own), mention.predicate
        signs = (f"sign {name}" for name, shows in SIGNS.items() if shows(words, texts))
        sort = "level" if is_level(words) else "change"
        return {
            *signs,
            *self._of_place(mention, sort),
            *_of_predicate(mention, sort),
            *_of_words(texts, sort),
        }

    def _of_place(self, mention: Mention, sort: str) -> Iterator[str]:
        part, words = self._part_of(mention), mention.predicate
        yield from (self._genre, f"{part}", f"{part} {sort}", f"{part} {self._genre}")
        yield from [BRIEF] * self._is_brief
        yield "caption" if mention.is_in_caption else mention.passage.role
        if subject := subject_of(mention, self._own):
            yield f"subject {'ours' if named_in(subject, self._own) else 'named'}"
        rarity = "rare" if significant_digits(words)[1:] else "round"
        for other in self._parts[words.kind, words.high] - {mention.section.part}:
            yield f"{rarity} also in {other}"
        value = re.search(rf"{_VALUE}$", mention.sentence[slice(*mention.number)])
        if value and not words.needs_baseline and value.groups() in self._conditions:
            yield "a condition elsewhere"  # "At 90% recall", "with 8 GB pages"

    def _part_of(self, mention: Mention) -> Part | None:
        """The part that its place is most like. A README's top sums it up, and the sizes and
        times among its instructions are those of a design."""
        if (id(mention.passage), mention.start) in self._on_the_field:
            return "related_work"
        if mention.section.part or not mention.passage.section:
            return mention.section.part or "conclusion"
        is_rate = parse_unit(mention.predicate.unit or "").per_second
        return None if mention.predicate.needs_baseline or is_rate else "method"


def _of_predicate(mention: Mention, sort: str) -> Iterator[str]:
    words = mention.predicate
    unit = parse_unit(words.unit or "")
    metric = words.metric if not words.metric or metrics.is_listed(words.metric) else "other"
    yield from (words.kind, f"{words.kind} {words.direction}", f"{sort} {words.form}")
    yield f"{words.kind} digits {min(len(significant_digits(words)), 3)}"
    yield f"{sort} metric {metric}"
    yield f"unit {unit.dimension if unit.known else None}{' rate' * unit.per_second}"
    yield f"claims {min(len(mention.beside), 3)}"
    stated: dict[str, object] = {f"{sort} decimal": words.steps[1] < 1, "two ends": words.before}
    stated |= {"baseline": words.baseline, "aggregate": words.aggregate}
    yield from (name for name, is_stated in stated.items() if is_stated)


def _of_words(texts: Texts, sort: str) -> Iterator[str]:
    lead, after, sentence = _stems(texts["lead"]), _stems(texts["after"]), _stems(texts["sentence"])
    yield from (f"{sort} follows {' '.join(lead[-1:])}", f"follows {' '.join(lead[-2:])}")
    yield from (f"{sort} precedes {' '.join(after[:1])}", f"precedes {' '.join(after[:2])}")
    yield f"opens {' '.join(sentence[:1])}"
    yield f"numbers {min(10 * sentence.count('0') // max(len(sentence), 1), 3)}"
    windows = {"number": _stems(texts["number"]), "before": lead[-_NEAR:], "after": after[:_NEAR]}
    windows |= {"clause": _stems(texts["clause"])[-_CLAUSE:], "sentence": sentence}
    yield from (f"{name}: {stem}" for name, stems in windows.items() for stem in stems)


def _stems(text: str) -> list[str]:
    """All numbers read "0", all citations "cite", and all references to a float "figure"."""
    text = re.sub(FLOAT, " figure ", re.sub(CITATION, " cite ", text)).lower()
    return [
        "0" if one[0].isdigit() else _ENDING.sub("", one)[:_STEM] for one in _WORD.findall(text)
    ]


def _on_the_field(
    opening: Sequence[Passage], turn: re.Pattern[str], own: str | None
) -> set[tuple[int, int]]:
    """Its sentences before it turns to the paper, by passage and start."""
    found: set[tuple[int, int]] = set()
    for passage in opening:
        for start, end in sentences(passage.text) if passage.role == "prose" else ():
            sentence = passage.text[start:end]
            if turn.search(sentence) or named_in(sentence, own):
                return found
            found.add((id(passage), start))
    return set()
