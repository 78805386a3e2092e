"""Where a declared claim's quantity, subject and baseline stand among its words."""

from functools import lru_cache

from citeark.parsing.attributes.baseline import name_at
from citeark.parsing.grammar.noun_phrase import is_content, is_verb
from citeark.parsing.grammar.number_with_unit import Quantity
from citeark.parsing.grammar.quantity import find_quantities
from citeark.parsing.lexicon import comparatives, conditions, function_words, topics
from citeark.parsing.parser import parse
from citeark.parsing.predicate import AND, Predicate
from citeark.parsing.tokenizer import Tokens

BREAKS = frozenset(",;()[]:.!")
_ADJECTIVE_ENDINGS = ("er", "ly", "ed", "ing", "ble", "ive", "ate", "ent", "less", "safe", "ect")
_PRONOUNS = ("it", "we", "this", "our")


class Sentence:
    """`claim` is the one that was read from `text`, if any was."""

    def __init__(self, text: str, claim: Predicate | None) -> None:
        self.tokens, self.claim = Tokens(text), claim
        self.quantities = {one.start: one for one in find_quantities(self.tokens)}
        self.in_quantities = {
            at for one in self.quantities.values() for at in range(one.start, one.stop)
        }
        own = next(filter(self._is_own, self.quantities.values()), None)
        self.quantity = range(own.start, own.stop) if own else range(0)
        self.baseline = self._baseline()
        self.subject = self._subject()
        self.taken = {*self.quantity, *self.baseline, *self._of_other_claims()}
        """The tokens whose meaning is settled."""

    def _is_own(self, quantity: Quantity) -> bool:
        if not (claim := self.claim):
            return False
        is_inside = claim.span[0] <= self.tokens[quantity.stop - 1].start < claim.span[1]
        return is_inside and (quantity.low.value, quantity.high.value) == (claim.low, claim.high)

    def _of_other_claims(self) -> list[int]:
        """Where `predicate` has picked one of several. What leads up to the first covers all."""
        tokens, claim = self.tokens, self.claim
        if not claim or len(self.quantities) < 2:
            return []
        spans = [one.span for one in parse(tokens.text)]
        first = min((start for start, _ in spans), default=0)
        end = max((end for _, end in spans if end <= claim.span[0]), default=0)
        between = (
            tokens[at] for at in range(self.quantity.start) if end and tokens[at].start >= end
        )
        end = max((one.end for one in between if one.word in (",", "and")), default=end)
        following = min((start for start, _ in spans if start >= claim.span[1]), default=None)
        return [
            at
            for at in range(len(tokens))
            if first <= tokens[at].start < end or (following and tokens[at].start >= following)
        ]

    def _baseline(self) -> range:
        tokens = self.tokens
        everywhere, named = range(len(tokens)), (self.claim and self.claim.baseline) or ""
        for table in (comparatives.COMPARISONS, comparatives.CONTESTS):
            for link in table.find(tokens, everywhere):
                is_than = tokens[link.start].word == "than"
                follows_than = is_than and link.start not in self.in_quantities
                # "Than in a list"
                name = name_at(tokens, link.stop) or (
                    name_at(tokens, link.stop + 1) if follows_than else None
                )
                if name and (follows_than or name.meaning in named):
                    is_a_route = tokens[link.start].word == "over" and conditions.CHANNELS.ending(
                        tokens, name.stop
                    )
                    return range(0) if is_a_route else range(link.start, name.stop)
        names = (name_at(tokens, at) for at in everywhere if named)
        return next((range(n.start, n.stop) for n in names if n and n.meaning == named), range(0))

    def _subject(self) -> range:
        """From the last break before the first verb up to that, or else up to the quantity."""
        tokens, start, stop = self.tokens, 0, self.quantity.start
        for at in range(stop):
            word = tokens.free(at)
            acts = is_verb(tokens, at) or topics.RUNNING.starting(tokens, at)
            if word in ("is", "are", "was", "were", "has", "have") or (acts and word[-3:] != "ing"):
                stop = at
                break
            if word in BREAKS and not tokens[at + 1].glued:
                start = at + 1
        if conditions.OPENERS.starting(tokens, start):  # "On Linux it is"
            start = next(
                (at for at in range(start + 2, stop) if tokens[at].word in _PRONOUNS), stop
            )
        return range(start, stop)


@lru_cache(maxsize=4096)
def subject_words(text: str, claim: Predicate) -> str:
    """What the sentence is about: the "grep" of "on Linux, grep is 3x slower"."""
    sentence = Sentence(text, claim)
    return sentence.tokens.plain(sentence.subject)


@lru_cache(maxsize=4096)
def baseline_names(text: str, claim: Predicate) -> tuple[str, ...]:
    """All that it compares with: "than json, ujson and orjson", but not "than json and safer"."""
    sentence = Sentence(text, claim)
    tokens, at = sentence.tokens, sentence.baseline.stop
    names = claim.baseline.split(AND) if claim.baseline else []
    listed: list[str] = []
    while sentence.baseline and (joiner := function_words.LIST_JOINERS.starting(tokens, at)):
        name = name_at(tokens, joiner.stop)
        if not name or is_verb(tokens, joiner.stop) or name.stop in sentence.in_quantities:
            break
        is_praise = name.meaning.islower() and name.meaning.endswith(_ADJECTIVE_ENDINGS)
        is_one_word = " " not in name.meaning and not is_content(tokens, name.stop)
        is_name = is_one_word and not is_praise and not tokens[name.stop - 1].compound
        if not (is_name or conditions.RIVALS.starting(tokens, joiner.stop)):
            break
        listed.append(name.meaning)
        at = name.stop
        if tokens[joiner.stop - 1].word != ",":
            names += listed
    return tuple(dict.fromkeys(names))


@lru_cache(maxsize=4096)
def compares_with_all(text: str, claim: Predicate) -> bool:
    """ "Than any other library", "than the next fastest", "than all of them"."""
    tokens = Tokens(text)
    links = [
        link.stop + (tokens[link.stop].word in function_words.ARTICLES)
        for table in (comparatives.COMPARISONS, comparatives.CONTESTS)
        for link in table.find(tokens, range(len(tokens)))
        if tokens[link.start].word != "over" or link.stop in Sentence(text, claim).baseline
    ]
    names = map(Tokens, baseline_names(text, claim))
    return any(conditions.RIVALS.starting(tokens, at) for at in links) or any(
        conditions.RIVALS.starting(name, 0) for name in names
    )
