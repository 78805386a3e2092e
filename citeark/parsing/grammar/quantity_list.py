"""The grammar of a list: quantities that share their marker, their form and the words around."""

from dataclasses import replace

from citeark.parsing.grammar.noun_phrase import is_content, is_of_samples, measure_in
from citeark.parsing.grammar.number_with_unit import Quantity
from citeark.parsing.grammar.range import is_step_and_level
from citeark.parsing.lexicon import function_words, topics
from citeark.parsing.lexicon import numbers_and_hedges as amounts
from citeark.parsing.lexicon.comparatives import AGGREGATES, CHANGE_NOUNS
from citeark.parsing.tokenizer import Tokens

_LONGEST = 12
"""A longer run of numbers is several lists, so that the work for one number has a bound."""


def find_lists(tokens: Tokens, quantities: list[Quantity]) -> list[list[Quantity]]:
    """list := quantity (LIST_JOINER quantity)* | "from" quantity "to" quantity"""
    runs: list[list[Quantity]] = []
    for quantity in quantities:
        if runs and _goes_on(tokens, runs[-1], quantity):
            runs[-1].append(quantity)
        else:
            runs.append([quantity])
    marked = (_share_marker(tokens, run) for run in runs)
    return [_share_form(tokens, items) for run in marked for items in _split(tokens, run)]


def _goes_on(tokens: Tokens, run: list[Quantity], quantity: Quantity) -> bool:
    """A pair is complete where another sort of number follows: "9 vs 3 req/s, 2 ms vs 6 ms"."""
    is_pair = len(run) == 2 and function_words.PAIR_JOINERS.starting(tokens, run[0].stop)
    if len(run) == _LONGEST or (is_pair and quantity.unit != run[-1].unit):
        return False
    if is_pair and tokens[quantity.start - 1].word in ("a", "an"):  # "From 9% to 3%, a 67% cut"
        return False
    return _joiner(tokens, run[-1], quantity) is not None


def _joiner(tokens: Tokens, first: Quantity, second: Quantity) -> str | None:
    joiner = function_words.LIST_JOINERS.starting(tokens, first.stop)
    joiner = joiner or function_words.PAIR_JOINERS.starting(tokens, first.stop)
    stop = joiner.stop if joiner else first.stop
    if stop == first.stop or not 0 <= second.start - stop <= 1:
        return None
    if is_step_and_level(tokens, first, second):
        return None
    filled = stop == second.start or tokens[stop].word in amounts.FILLERS
    return tokens[stop - 1].word if filled else None


def _share_marker(tokens: Tokens, run: list[Quantity]) -> list[Quantity]:
    """ "1.5 and 2.1 times faster", and "speedups of 1.5 and 2.1"."""
    first, last = run[0], run[-1]
    if len(run) == 1:
        return run
    if first.marker == "times" and tokens[first.stop - 1].kind == "number":
        counts = is_content(tokens, last.stop)
        return run if counts else [q.marked_like(first) if q.marker == "bare" else q for q in run]
    if tokens[last.start - 1].word == "=":  # "9% for n=1 to n=14"
        return run
    if _omits_its_unit(tokens, run):
        return [first, last.marked_like(first)]
    closed = _joiner(tokens, run[-2], last) != ","
    if last.marker == "percent" and (first.spelling != last.spelling or first.low.value > 1000):
        return run  # "On one and 80% on the other"
    if closed and all(q.marker == "bare" for q in run[:-1]) and _stands_free(tokens, first):
        return [*(quantity.marked_like(last) for quantity in run[:-1]), last]
    return run


def _omits_its_unit(tokens: Tokens, run: list[Quantity]) -> bool:
    """ "950.5 req/s versus 610.2", "from 16 bytes to 7"."""
    first, last = run[0], run[-1]
    is_pair = len(run) == 2 and tokens[first.stop].word in ("vs", "versus", "instead", "compared")
    is_pair = is_pair or (
        len(run) == 2 and (tokens[first.start - 1].word, tokens[first.stop].word) == ("from", "to")
    )
    is_bare = last.marker == "bare" and not is_content(tokens, last.stop)
    return is_pair and first.marker == "unit" and is_bare


def _stands_free(tokens: Tokens, quantity: Quantity) -> bool:
    """Not so the first number of "Llama 2 and 3x faster", or of "a length of 512 and 3x"."""
    index = quantity.start - 1
    if tokens[index].word == "of":
        noun = range(index - 2, index)
        named = CHANGE_NOUNS.find(tokens, noun) or measure_in(tokens, noun)
        is_result = named or AGGREGATES.ending(tokens, index)
        return bool(is_result) and not topics.SETTINGS.ending(tokens, index)
    is_year = quantity.low.step == 1 and 1900 < quantity.low.value < 2100
    return not is_year and bool(
        tokens[index].kind != "word"
        or quantity.form != "point"
        or (tokens[index].word in function_words.FUNCTION_WORDS and not _is_a_place(tokens, index))
        or (topics.ACHIEVING | topics.SPENDING | AGGREGATES).ending(tokens, index + 1)
        or (quantity.low.step < 1 and tokens[index].written.islower())  # "Trains 1.4 and 2.2 times"
    )


def _split(tokens: Tokens, run: list[Quantity]) -> list[list[Quantity]]:
    """Unlike quantities are a list only by "respectively". Nor is "up to 3x and 2x on average"."""
    after = run[-1].stop
    markers = {quantity.marker for quantity in run}
    mixes = markers == {"unit"} or not markers & {"unit", "bare"}
    if "respectively" in tokens.words[after : after + 2] and mixes:
        return [run]
    # "Reaches 92%, 3% more than before", but not "8%, 2% gains".
    is_plural = tokens[after].word.endswith("s") and CHANGE_NOUNS.starting(tokens, after)
    if len(run) == 2 and _joiner(tokens, *run) == "," and not is_plural:
        return [run[:1], run[1:]]
    lists = [[run[0]]]
    for quantity in run[1:]:
        first = lists[-1][0]
        is_adverb = tokens[quantity.stop].word in ("on", "in", "(")
        mean = AGGREGATES.starting(tokens, quantity.stop + 1) if is_adverb else None
        averaged = mean and not is_of_samples(tokens, mean)
        bounds = (first.form == "up_to", quantity.form == "up_to")
        apart = bounds == (False, True) or (averaged and bounds == (True, False) and len(run) == 2)
        is_alike = quantity.marker == first.marker and not _has_own_noun(tokens, first, quantity)
        if is_alike and not apart:
            lists[-1].append(quantity)
        else:
            lists.append([quantity])
    return lists


def _has_own_noun(tokens: Tokens, first: Quantity, quantity: Quantity) -> bool:
    """The second of "35 FPS and 28 ms mean latency"."""
    unlike = not first.parsed_unit.converts_to(quantity.parsed_unit)
    return unlike and is_content(tokens, quantity.stop)


def _share_form(tokens: Tokens, items: list[Quantity]) -> list[Quantity]:
    """ "Up to 2x and 3x" bounds both, where "from about 9 ms to 3 ms" hedges one."""
    if function_words.PAIR_JOINERS.starting(tokens, items[0].stop):
        return items
    return [with_form_of(items[0], item) for item in items]


def with_form_of(first: Quantity, item: Quantity) -> Quantity:
    if (first.form, item.form) == ("up_to", "approx") and first.hedged:  # "Up to ~2x and ~3x"
        return replace(item, form="up_to")
    if first.form in ("point", "range") or item.form not in ("point", "range"):
        return item
    if (first.form, item.form) == ("approx", "range"):
        return replace(item, hedged=True)
    return replace(item, form=first.form, hedged=first.hedged, strict=first.strict)


def _is_a_place(tokens: Tokens, index: int) -> bool:
    """The "at" of "from 60% at 512 to 80%"."""
    return tokens[index].word == "at" and tokens[index - 1].kind in ("percent", "times")
