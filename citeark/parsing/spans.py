"""The stretch of text that states a claim, so that it can be quoted and read again alone."""

from collections.abc import Sequence
from typing import Any

from citeark.parsing.grammar.context_window import Context
from citeark.parsing.grammar.noun_phrase import noun_phrase
from citeark.parsing.grammar.number_with_unit import Quantity
from citeark.parsing.lexicon.phrase_table import Found

_PAIRS = (("(", ")"), ("{", "}"), ("$", "$"), ("`", "`"), ("**", "**"))


def span_of(context: Context, quantity: Quantity, cues: Sequence[Found[Any]]) -> tuple[int, int]:
    """The quantity with the words that gave it its meaning, as far as no other stands between."""
    tokens, start, stop = context.tokens, quantity.start, quantity.stop
    if quantity is context.items[0]:
        start = min([start, *(cue.start for cue in cues if cue.start in context.left)])
        while start > context.left.start and tokens[start].compound and tokens[start - 1].compound:
            start -= 1
    if quantity is context.items[-1]:
        stops = [cue.stop for cue in cues if cue.start in context.tail]
        described = context.complement if context.next_word == "of" else context.head
        if stops := stops + [described.stop] * bool(described):
            stop = min(noun_phrase(tokens, max(stops)).stop, context.tail.stop)
    return _balanced(tokens.text, tokens[start].start, tokens[stop - 1].end)


def _balanced(text: str, start: int, end: int) -> tuple[int, int]:
    """With the brackets and marks that it has one half of, where the other is next to it."""
    for opener, closer in _PAIRS * 2:
        opened, closed = text.count(opener, start, end), text.count(closer, start, end)
        odd = opener == closer and opened % 2
        if (opened > closed or odd) and text.startswith(closer, end):
            end += len(closer)
        elif (opened < closed or odd) and text.endswith(opener, 0, start):
            start -= len(opener)
    return start, end
