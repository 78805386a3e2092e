"""Where a declared claim's quantity, subject and baseline stand among its words."""

from functools import lru_cache

from citeark.parsing.attributes.baseline import name_at
from citeark.parsing.grammar.bare_comparison import find_comparisons
from citeark.parsing.grammar.noun_phrase import is_content, is_verb
from citeark.parsing.grammar.number_with_unit import Quantity
from citeark.parsing.grammar.quantity import find_quantities
from citeark.parsing.lexicon import comparatives, conditions, function_words, topics
from citeark.parsing.parser import parse_running
from citeark.parsing.predicate import AND, Predicate
from citeark.parsing.tokenizer import Tokens

BREAKS = frozenset(",;()[]:.!")
_ADJECTIVE_ENDINGS = ("er", "ly", "ed", "ing", "ble", "ive", "ate", "ent", "less", "safe", "ect")
_PRONOUNS = ("it", "we", "this", "our")


class Sentence(Tokens):
    """`claim` is the one that was read from `text`, if any was."""

    def __init__(self, text: str, claim: Predicate | None) -> None:
        super().__init__(text)
        self.claim = claim
        self.quantities = {item.start: item for item in find_quantities(self)}
        spans = (range(item.start, item.stop) for item in self.quantities.values())
        self.in_quantities = {index for span in spans for index in span}
        candidates = (*self.quantities.values(), *find_comparisons(self))
        claimed = next(filter(self._is_own, candidates), None)
        self.quantity = range(claimed.start, claimed.stop) if claimed else range(0)
        self.before = self._before()
        self.baseline = self._baseline()
        self.subject = self._subject()
        self.taken = {*self.quantity, *self.before, *self.baseline, *self._of_other_claims()}
        """The tokens whose meaning is known."""

    def _is_own(self, quantity: Quantity) -> bool:
        if not (claim := self.claim):
            return False
        is_inside = claim.span[0] <= self[quantity.stop - 1].start < claim.span[1]
        return is_inside and (quantity.low.value, quantity.high.value) == (claim.low, claim.high)

    def _before(self) -> range:
        """The "from 24 GB" of a claim with two ends."""
        claim = self.claim
        if not claim or not claim.before:
            return range(0)
        for item in self.quantities.values():
            is_inside = claim.span[0] <= self[item.stop - 1].start < claim.span[1]
            if is_inside and item.start not in self.quantity and item.low.value == claim.before.low:
                links = self.positions(range(item.start - 5, item.start), {"from"})
                return range(max(links, default=item.start), item.stop)
        return range(0)

    def _of_other_claims(self) -> list[int]:
        """Where `predicate` has picked one of several. What leads up to the first covers all."""
        claim = self.claim
        if not claim or len(self.quantities) < 2:
            return []
        spans = [item.span for item in parse_running(self.text)]
        first = min((start for start, _ in spans), default=0)
        end = max((end for _, end in spans if end <= claim.span[0]), default=0)
        between = (
            self[index] for index in range(self.quantity.start) if end and self[index].start >= end
        )
        end = max((item.end for item in between if item.word in (",", "and")), default=end)
        following = min((start for start, _ in spans if start >= claim.span[1]), default=None)
        return [
            index
            for index in range(len(self))
            if first <= self[index].start < end or (following and self[index].start >= following)
        ]

    def _baseline(self) -> range:
        named = (self.claim and self.claim.baseline) or ""
        for link in comparatives.BASELINE_LINKS.find(self):
            word, name = self[link.start].word, name_at(self, link.stop)
            if word == "than" and link.start not in self.in_quantities:
                name = name or name_at(self, link.stop + 1)  # "Than in a list"
            elif name and name.meaning not in named:
                continue
            if name:
                is_a_route = word == "over" and conditions.CHANNELS.ending(self, name.stop)
                return range(0) if is_a_route else range(link.start, name.stop)
        names = (name_at(self, index) for index in range(len(self)) if named)
        return next((range(n.start, n.stop) for n in names if n and n.meaning == named), range(0))

    def _subject(self) -> range:
        """From the last break before the first verb up to that, or else up to the quantity."""
        start, stop = 0, min(self.quantity.start, (self.before or self.quantity).start)
        for index in range(stop):
            word = self.free(index)
            acts = is_verb(self, index) or topics.RUNNING.starting(self, index)
            if word in ("is", "are", "was", "were", "has", "have") or (acts and word[-3:] != "ing"):
                stop = index
                break
            if word in BREAKS and not self[index + 1].glued:
                start = index + 1
        if conditions.OPENERS.starting(self, start):  # "On Linux it is"
            start = min(self.positions(range(start + 2, stop), _PRONOUNS), default=stop)
        return range(start, stop)


@lru_cache(maxsize=4096)
def subject_words(text: str, claim: Predicate) -> str:
    """What the sentence is about: the "grep" of "on Linux, grep is 3x slower"."""
    sentence = Sentence(text, claim)
    return sentence.plain(sentence.subject)


@lru_cache(maxsize=4096)
def baseline_names(text: str, claim: Predicate) -> tuple[str, ...]:
    """All that it compares with: "than json, ujson and orjson", but not "than json and safer"."""
    sentence = Sentence(text, claim)
    index = sentence.baseline.stop
    names = claim.baseline.split(AND) if claim.baseline else []
    listed: list[str] = []
    while sentence.baseline and (joiner := function_words.LIST_JOINERS.starting(sentence, index)):
        name = name_at(sentence, joiner.stop)
        if not name or is_verb(sentence, joiner.stop) or name.stop in sentence.in_quantities:
            break
        is_praise = name.meaning.islower() and name.meaning.endswith(_ADJECTIVE_ENDINGS)
        is_one_word = " " not in name.meaning and not is_content(sentence, name.stop)
        is_name = is_one_word and not is_praise and not sentence[name.stop - 1].compound
        if not (is_name or conditions.RIVALS.starting(sentence, joiner.stop)):
            break
        listed.append(name.meaning)
        index = name.stop
        if sentence[joiner.stop - 1].word != ",":
            names += listed
    return tuple(dict.fromkeys(names))


@lru_cache(maxsize=4096)
def compares_with_all(text: str, claim: Predicate) -> bool:
    """ "Than any other library", "than the next fastest", "than all of them"."""
    sentence = Sentence(text, claim)
    for link in comparatives.BASELINE_LINKS.find(sentence):
        index = link.stop + (sentence[link.stop].word in function_words.ARTICLES)
        compares = sentence[link.start].word != "over" or link.stop in sentence.baseline
        if compares and conditions.RIVALS.starting(sentence, index):
            return True
    return any(map(names_all_rivals, baseline_names(text, claim)))


def names_all_rivals(name: str) -> bool:
    return bool(conditions.RIVALS.starting(Tokens(name), 0))
