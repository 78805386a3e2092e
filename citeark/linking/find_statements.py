"""Finds the numbers of the prose: those of claims, and those that may be quoted from a cell."""

import re
from collections import defaultdict
from collections.abc import Sequence

from citeark.documents.claims.mentions import Mention, is_of_a_float
from citeark.documents.claims.ownership import MAY_BE_OWN
from citeark.documents.document import Document, Passage, sentences
from citeark.documents.extract_claims import StatedClaim
from citeark.documents.outline import sections_of
from citeark.linking.statements import Span, Statement, overlap
from citeark.parsing.grammar.noun_phrase import is_content
from citeark.parsing.grammar.number_with_unit import Quantity
from citeark.parsing.grammar.quantity import find_quantities
from citeark.parsing.lexicon import function_words
from citeark.parsing.predicate import Kind, Predicate
from citeark.parsing.tokenizer import Tokens

_KINDS: dict[str, Kind] = {"times": "ratio", "percent": "share"}
_HAS_RESULT = re.compile(r"[0-9]\.[0-9]|[0-9]{3}|[0-9] ?%")
_OF_NO_RESULTS = ("related_work", "examples", "changelog")
_SMALL_WORDS = 0.12
_YEAR = re.compile(r"(?:19|20)[0-9]{2}")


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
