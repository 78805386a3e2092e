"""Finds the words that belong to a list of quantities.

It [cuts the peak memory by] 40% [on long inputs compared with the old one].
   left                          tail
It gives a 2x [throughput gain] [in decoding] over the old one.
              head              complement
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from citeark.parsing.grammar.head_noun import complement_after, head_after
from citeark.parsing.grammar.noun_phrase import is_verb, noun_phrase
from citeark.parsing.grammar.number_with_unit import Quantity
from citeark.parsing.lexicon import comparatives, function_words, quantities, topics
from citeark.parsing.lexicon.qualifiers import QUALIFIERS
from citeark.parsing.tokenizer import Tokens

REACH = 30
"""How many tokens to either side can describe a quantity. It keeps parsing linear."""
_LONGEST_PHRASE = 8


@dataclass(frozen=True)
class Context:
    tokens: Tokens
    items: list[Quantity]
    left: range
    """From the start of the clause, or from the end of the words about the list before."""
    tail: range
    """To the end of the clause, or to the start of the words about the next list."""
    head: range
    """The noun phrase or comparative that follows."""
    complement: range
    """The noun phrase after the head and "in" or "of"."""
    link: int
    """The word that leads up to the list, past any "about" and "an average of"."""
    sentence: range

    @cached_property
    def link_word(self) -> str:
        return self.tokens.free(self.link)

    @cached_property
    def next_word(self) -> str:
        return self.tokens.free(self.items[-1].stop)

    def before(self, count: int) -> range:
        """Up to `count` tokens of its sentence, whichever quantity they belong to."""
        start = self.items[0].start
        return range(max(start - count, self.sentence.start), start)

    @cached_property
    def is_pair(self) -> bool:
        """ "9 ms vs 3 ms" and "from 9 ms to 3 ms"."""
        joiner = function_words.PAIR_JOINERS.starting(self.tokens, self.items[0].stop)
        return len(self.items) == 2 and joiner is not None

    @cached_property
    def is_contrasted(self) -> bool:
        """ "Against 70% for the other" and "the other's 70%"."""
        compared = comparatives.COMPARISONS.ending(self.tokens, self.link + 1)
        return compared is not None or self.link_word.endswith("'s")

    @cached_property
    def right(self) -> range:
        """Its own tail, up to where that turns to the baseline."""
        tail = self.own_tail
        comparison = comparatives.COMPARISONS.first(self.tokens, tail)
        return range(tail.start, comparison.start if comparison else tail.stop)

    @cached_property
    def own_tail(self) -> range:
        """The tail, up to where it goes on to another statement: ", allowing us to ..."."""
        tokens = self.tokens
        for at in range(self.head.stop, self.tail.stop):
            word, before = tokens[at].word, tokens[at - 1].word
            goes_on = (
                word.endswith("ing") and not QUALIFIERS.starting(tokens, at) and word != "using"
            )
            if (before in (",", "and") and is_verb(tokens, at)) or (
                before == "," and (goes_on or word == "which")
            ):
                return range(self.tail.start, at - 1)
        return self.tail

    @cached_property
    def governor(self) -> range:
        """The end of `left`, from its last verb or joint: "[a mean speedup over C of] 2x"."""
        tokens, start = self.tokens, self.link
        while start > self.left.start and not is_verb(tokens, start):
            if tokens.free(start - 1) in ("with", "which", "that", "whose") or (
                tokens.free(start - 1) == "," and start < self.link - 3
            ):
                break
            start -= 1
        return range(max(start, self.left.start), self.left.stop)


def contexts(tokens: Tokens, lists: list[list[Quantity]]) -> list[Context]:
    found: list[Context] = []
    floor = 0
    for index, items in enumerate(lists):
        start, stop = items[0].start, items[-1].stop
        following = lists[index + 1][0].start if index + 1 < len(lists) else None
        head = head_after(tokens, stop)
        left = range(_back(tokens, start, max(floor, start - REACH), ends_clause), start)
        tail = _tail(tokens, stop, head, following)
        sentence = range(
            _back(tokens, start, max(0, start - 2 * REACH), ends_sentence),
            _on(tokens, stop, min(len(tokens), stop + 2 * REACH), ends_sentence),
        )
        complement, link = complement_after(tokens, head), _link(tokens, start)
        found.append(Context(tokens, items, left, tail, head, complement, link, sentence))
        floor = tail.stop
    return found


def ends_sentence(tokens: Tokens, at: int) -> bool:
    if tokens.words[at] not in (".", "!", "?"):
        return False
    after = tokens[at + 1]
    return (
        not after.written[:1].islower() and tokens[at - 1].word not in function_words.ABBREVIATIONS
    )


def ends_clause(tokens: Tokens, at: int) -> bool:
    return tokens.words[at] in function_words.CLAUSE_BREAKS or ends_sentence(tokens, at)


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
            if not {"a", "an", "on", "by", "("} & {
                tokens[found.start - 1].word,
                tokens[found.start].word,
            }:
                break
            at = found.start - 1
        else:
            break
    return at


def _tail(tokens: Tokens, stop: int, head: range, following: int | None) -> range:
    limit = min(len(tokens) if following is None else following, stop + REACH)
    end = _on(tokens, stop, limit, ends_clause)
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
