"""Where a sentence has a label's words: in a row, in part, joined or shortened."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache

from citeark.linking.terms import Term, terms_in

SUFFIX = re.compile(r"[-‐+]?\w|[ ]?v?[0-9]+(?:\.[0-9]+)?[BMK]\b")
_LETTERS = r"[\w-]{0,12}"
LEAST_SHARE = 0.3


def shortened_to(label: str, sentence: str) -> Iterator[tuple[int, int]]:
    """A plot may have room only for "Q-S" and "HS", of "Quick-Sort" and "Heapsort"."""
    if re.fullmatch("[A-Z](?:-?[A-Z]){1,2}", label) and label not in sentence:
        first, *rest = list(label.replace("-", ""))
        name = rf"(?<=[ (]){first}(?=[\w-]{{4}})(?i:{_LETTERS.join(['', *rest, ''])})"
        yield from (found.span() for found in re.finditer(name, sentence))


@lru_cache(maxsize=1 << 10)
def places_in(sentence: str) -> dict[str, list[int]]:
    places = defaultdict(list)
    for index, term in enumerate(terms_in(sentence)):
        places[term.text].append(index)
    return dict(places)


@lru_cache(maxsize=1 << 12)
def letters_of(text: str) -> str:
    return re.sub(r"[-‐_ \xad]", "", text).lower()


@lru_cache(maxsize=1 << 10)
def joined_words(sentence: str) -> dict[str, list[tuple[int, int]]]:
    """Where each word stands, without its hyphens: "Silo-R" is "SiloR", and also "Silo R"."""
    places = defaultdict(list)
    for found in re.finditer(r"[^\W\d][\w‐+-]{3,}(?![\w‐+-]|\.\d)", sentence):
        if not found[0].islower() and not SUFFIX.match(sentence, found.end()):
            places[letters_of(found[0])].append(found.span())
    return dict(places)


@lru_cache(maxsize=1 << 10)
def uses_of(spellings: tuple[tuple[tuple[str, ...], ...], ...]) -> Counter[str]:
    """How many labels have each term."""
    return Counter(term for spelt in spellings for term in {t for one in spelt for t in one})


def runs_of(
    spelling: tuple[str, ...], terms: Sequence[Term], places: Mapping[str, list[int]]
) -> Iterator[tuple[int, int, int]]:
    """The stretches of the sentence that follow the label: their length, first and last term."""
    for offset, term in enumerate(spelling):
        for first in places.get(term, ()):
            if offset and first and terms[first - 1].text == spelling[offset - 1]:
                continue
            pairs = zip(spelling[offset:], terms[first:], strict=False)
            same = [ours == theirs.text for ours, theirs in pairs]
            count = [*same, False].index(False)
            yield count, first, first + count - 1


def share_of(
    spelling: tuple[str, ...],
    run: Sequence[Term],
    places: Mapping[str, list[int]],
    uses: Counter[str],
    labels: int,
) -> float:
    """How much of what tells the label from the others is in the sentence. A digit or a letter
    counts only beside a word of the label."""
    telling = [term for term in spelling if uses[term] < labels or labels == 1]
    in_run = {term.text for term in run}
    is_sized = len(run) > 1 and run[0].text[0].isdigit() and run[0].end == run[1].start
    if not in_run.intersection(telling) or not (is_sized or any(map(is_word, in_run))):
        return 0
    found = [term for term in telling if term in in_run or (is_word(term) and term in places)]
    is_the_head = spelling[0] in in_run and uses[spelling[0]] == 1
    return max(len(found) / len(telling), LEAST_SHARE * is_the_head)


def is_word(term: str) -> bool:
    return term.isalpha() and len(term) > 1
