"""Whether a mention is a result of the document's own, or else what it is."""

import re
from typing import Literal

from citeark.documents.claims.mentions import Mention
from citeark.documents.claims.own_name import named_in
from citeark.documents.claims.signs import OF_A_RESULT, OF_A_SETTING, OF_OTHERS, texts_around
from citeark.documents.document import Document, sentences
from citeark.documents.outline import Part, sections_of
from citeark.units import parse_unit

Folded = Literal["appendix", "other_work", "background", "changelog"]

_OF_PART: dict[Part | None, int] = {
    "abstract": 5,
    "conclusion": 4,
    "introduction": 2,
    "results": 1,
    None: 1,
    "background": -2,
    "setup": -3,
    "method": -1,
    "related_work": -5,
}
"""The weight that a number starts with, on the scale of `signs`. It needs more than zero.
Those of the two summaries are raised, since a lost headline costs more than a stray one."""
_OF_A_CONDITION = -4
"""Of a value that the document has as a condition anywhere: "at 90% recall", "with 8 GB pages"."""
_VALUE = r"(\d[\d.,]*) ?(%|[A-Za-zµ/]{1,6})"
_CONDITION = re.compile(
    rf"\b(?i:at|under|with|using|for) (?:an? )?{_VALUE} (?!on|of|in|for|and|with|to|per)[a-z]"
)
_PROPOSAL = re.compile(
    r"\b(?:we (?:\w+ )?(?:present|propose|introduce|describe|develop|design|show|buil[dt])"
    r"|(?:in )?this (?:paper|work|article)|contributions|^our)",
    re.I,
)
_DIALOGUE = re.compile(r"(?:^|[.?] )(?:Q|Question|Answer|Prompt|User|Human|Assistant): |\bPROMPT\b")


class Ownership:
    def __init__(self, document: Document, own: str | None) -> None:
        self._own = own
        self._on_the_field = _on_the_field(document, own)
        texts = (passage.text for passage in document.passages if passage.role == "prose")
        self._conditions = {value for text in texts for value in _CONDITION.findall(text)}

    def folded(self, mention: Mention) -> Folded | None:
        part, words = self.part_of(mention), mention.predicate
        if part == "changelog":
            return "changelog"
        if mention.passage.role == "badge":  # A share there is the tests' coverage.
            return "background" if words.kind == "share" else None
        texts = texts_around(mention, self._own)
        result, others, setting = (
            sum(sign.weight for sign in signs if sign.shows(words, texts))
            for signs in (OF_A_RESULT, OF_OTHERS, OF_A_SETTING)
        )
        setting += _OF_A_CONDITION if self.is_a_condition(mention) else 0
        if part == "abstract":  # It has no room for settings, but may quote others.
            result = setting = 0
        if _OF_PART[part] + result + others + setting <= 0:
            is_theirs = others < setting or mention.section.part == "related_work"
            return "other_work" if is_theirs else "background"
        return "appendix" if mention.section.in_appendix else None

    def is_a_condition(self, mention: Mention) -> bool:
        value = re.search(rf"{_VALUE}$", mention.sentence[slice(*mention.number)])
        is_level = not mention.predicate.needs_baseline
        return bool(is_level and value and value.groups() in self._conditions)

    def part_of(self, mention: Mention) -> Part | None:
        """The part that its place is most like. A README's top sums it up, and the sizes and
        times among its instructions are those of a design."""
        if (id(mention.passage), mention.start) in self._on_the_field:
            return "related_work"
        if mention.section.part or not mention.passage.section:
            return mention.section.part or "conclusion"
        is_rate = parse_unit(mention.predicate.unit or "").per_second
        return None if mention.predicate.needs_baseline or is_rate else "method"


def is_in_a_sample(mention: Mention) -> bool:
    """Of a model's prompts or answers."""
    part = mention.section.part
    return part == "examples" or bool(part and _DIALOGUE.search(mention.passage.text))


def _on_the_field(document: Document, own: str | None) -> set[tuple[int, int]]:
    """The sentences of an introduction before it turns to the paper, by passage and start."""
    found: set[tuple[int, int]] = set()
    for passage, section in zip(document.passages, sections_of(document), strict=True):
        is_opening = section.part == "introduction" and passage.role == "prose"
        for start, end in sentences(passage.text) if is_opening else ():
            sentence = passage.text[start:end]
            if _PROPOSAL.search(sentence) or named_in(sentence, own):
                return found
            found.add((id(passage), start))
    return set()
