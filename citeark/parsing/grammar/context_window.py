"""Finds the words that belong to a list of quantities.

It [cuts the peak memory by] 40% [on long inputs compared with the old one].
   left                          tail
It gives a 2x [throughput gain] [in decoding] over the old one.
              head              complement

`left` and `tail` reach to the ends of the clause, or to the words about a neighbouring list. `link`
is the word that leads up to the list, past any "about" and "an average of": here "by" and "gives".
"""

from collections.abc import Callable
from copy import copy
from functools import cached_property
from itertools import zip_longest

from citeark.parsing.grammar.noun_phrase import complement_after, head_after, is_verb, noun_phrase
from citeark.parsing.grammar.number_with_unit import Quantity
from citeark.parsing.lexicon import comparatives, function_words, quantities, topics
from citeark.parsing.lexicon.qualifiers import QUALIFIERS
from citeark.parsing.tokenizer import Tokens

REACH = 30
"""How many tokens to either side can describe a quantity. It keeps parsing linear."""
_LONGEST_PHRASE = 8


class Context(Tokens):
    """The tokens of a text, seen from one list of quantities.

    The words before `floor` are about the list before, and the next list starts at `following`.
    """

    def __init__(
        self, tokens: Tokens, items: list[Quantity], floor: int, following: int | None
    ) -> None:
        self.text, self.words, self._tokens = tokens.text, tokens.words, tokens._tokens
        self.items, self.first, self.last = items, items[0], items[-1]
        start, stop = self.first.start, self.last.stop
        self.head = head_after(self, stop)
        self.complement = complement_after(self, self.head)
        self.left = range(_back(self, start, max(floor, start - REACH), _ends_clause), start)
        self.tail = _tail(self, stop, self.head, following)
        self.sentence = range(
            _back(self, start, max(0, start - 2 * REACH), _ends_sentence),
            _on(self, stop, min(len(self), stop + 2 * REACH), _ends_sentence),
        )
        self.link = _link(self, start)
        self.link_word, self.next_word = self.free(self.link), self.free(stop)

    def with_items(self, items: list[Quantity]) -> "Context":
        """The same words around quantities of another form."""
        other = copy(self)
        other.items, other.first, other.last = items, items[0], items[-1]
        other.next_word = self.free(other.last.stop)
        return other

    def before(self, count: int) -> range:
        """Up to `count` tokens of its sentence, whichever quantity they belong to."""
        start = self.first.start
        return range(max(start - count, self.sentence.start), start)

    @cached_property
    def is_pair(self) -> bool:
        """ "9 ms vs 3 ms" and "from 9 ms to 3 ms"."""
        joiner = function_words.PAIR_JOINERS.starting(self, self.first.stop)
        return len(self.items) == 2 and joiner is not None

    @cached_property
    def is_contrasted(self) -> bool:
        """ "Against 70% for the other" and "the other's 70%"."""
        compared = comparatives.COMPARISONS.ending(self, self.link + 1)
        return compared is not None or self.link_word.endswith("'s")

    @cached_property
    def right(self) -> range:
        """Its own tail, up to where that turns to the baseline."""
        tail = self.own_tail
        comparison = comparatives.COMPARISONS.first(self, tail)
        return range(tail.start, comparison.start if comparison else tail.stop)

    @cached_property
    def own_tail(self) -> range:
        """The tail, up to where it goes on to another statement: ", allowing us to ..."."""
        for at in range(self.head.stop, self.tail.stop):
            word, before = self[at].word, self[at - 1].word
            goes_on = word.endswith("ing") and not QUALIFIERS.starting(self, at) and word != "using"
            if (before in (",", "and") and is_verb(self, at)) or (
                before == "," and (goes_on or word == "which")
            ):
                return range(self.tail.start, at - 1)
        return self.tail

    @cached_property
    def governor(self) -> range:
        """The end of `left`, from its last verb or joint: "[a mean speedup over C of] 2x"."""
        start = self.link
        while start > self.left.start and not is_verb(self, start):
            if self.free(start - 1) in ("with", "which", "that", "whose") or (
                self.free(start - 1) == "," and start < self.link - 3
            ):
                break
            start -= 1
        return range(max(start, self.left.start), self.left.stop)


def contexts(tokens: Tokens, lists: list[list[Quantity]]) -> list[Context]:
    found: list[Context] = []
    for items, following in zip_longest(lists, (items[0].start for items in lists[1:])):
        found.append(Context(tokens, items, found[-1].tail.stop if found else 0, following))
    return found


def _ends_sentence(tokens: Tokens, at: int) -> bool:
    if tokens.words[at] not in (".", "!", "?"):
        return False
    after = tokens[at + 1]
    return (
        not after.written[:1].islower() and tokens[at - 1].word not in function_words.ABBREVIATIONS
    )


def _ends_clause(tokens: Tokens, at: int) -> bool:
    return tokens.words[at] in function_words.CLAUSE_BREAKS or _ends_sentence(tokens, at)


def _back(tokens: Tokens, at: int, limit: int, ends: Callable[[Tokens, int], bool]) -> int:
    while at > limit and not ends(tokens, at - 1):
        at -= 1
    return at


def _on(tokens: Tokens, at: int, limit: int, ends: Callable[[Tokens, int], bool]) -> int:
    while at < limit and not ends(tokens, at):
        at += 1
    return at


def _link(tokens: Tokens, start: int) -> int:
    at = start - 1
    while at > start - _LONGEST_PHRASE:
        if tokens[at].word in quantities.FILLERS:
            at -= 1
        elif sparing := topics.SPARING.ending(tokens, at + 1):
            at = sparing.start - 1
        elif found := comparatives.AGGREGATES.ending(tokens, at + (tokens[at].word != "of")):
            if not tokens.has(
                range(found.start - 1, found.start + 1), ("a", "an", "on", "by", "(")
            ):
                break
            at = found.start - 1
        else:
            break
    return at


def _tail(tokens: Tokens, stop: int, head: range, following: int | None) -> range:
    limit = min(len(tokens) if following is None else following, stop + REACH)
    end = _on(tokens, stop, limit, _ends_clause)
    if end != following:
        return range(stop, end)
    # The words up to the next quantity are divided where a new verb or phrase begins.
    between = range(min(head.stop, end) if head.start == stop else stop, end)
    joiners = [
        at
        for at in between
        if (tokens.free(at) in function_words.JOINERS and not _in_name(tokens, at))
        or tokens.reads(at, "as well as")
    ]
    verbs = [at for at in between if is_verb(tokens, at) and tokens[at].word != "using"]
    if verbs:
        return range(stop, max((at for at in joiners if at < verbs[-1]), default=verbs[-1]))
    if anew := [at for at in joiners if tokens.reads(at, ", and the")]:
        return range(stop, anew[-1])
    if not joiners and (phrase := _led_by_a_noun(tokens, between)) is not None:
        return range(stop, phrase)
    uses = end - 1 if tokens[end - 1].word == "using" else end
    return range(stop, joiners[-1] if joiners else max(uses, stop))


def _led_by_a_noun(tokens: Tokens, between: range) -> int | None:
    """Where "at an overhead of" starts, which belongs to the number after it."""
    for at in reversed(between[-9:]):
        if tokens[at].word in ("at", "for") and tokens[at + 1].word in ("a", "an"):
            return at if tokens[noun_phrase(tokens, at + 2).stop].word == "of" else None
    return None


def _in_name(tokens: Tokens, at: int) -> bool:
    return tokens[at].compound or (tokens[at].written == "-" and tokens[at].glued)
