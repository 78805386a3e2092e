"""The grammar of a percentile. Written as "99% latency", it looks like a quantity and is none."""

from itertools import takewhile

from citeark.parsing.lexicon import function_words, metrics, topics
from citeark.parsing.lexicon.comparatives import CHANGE_WORDS
from citeark.parsing.lexicon.numbers_and_hedges import LEADS
from citeark.parsing.lexicon.phrase_table import Found, any_of
from citeark.parsing.tokenizer import Tokens

_MARKS = any_of("%|th|^th|th %")
_ENDINGS = any_of("percentile|-percentile|tile|-tile|ile|-ile|'ile")
_USUAL = ("50", "75", "90", "95", "99", "99.5", "99.9", "99.99", "99.999", "100")
_LONGEST_MEASURE, _LONGEST_LIST = 4, 3


def percentile_at(tokens: Tokens, index: int) -> Found[float] | None:
    """percentile := "p" DIGITS | ORDINAL "percentile" | label, of a time or with an ENDING"""
    if (label := percentile_label(tokens, index)) and label.meaning:
        return Found(float(tokens[index].word), index, label.stop)
    is_ordinal = tokens[index].kind == "number" and tokens[index + 2].word == "percentile"
    words = range(index, index + (3 if is_ordinal else 1))
    percentile = metrics.find_percentile(tokens.quote(words))
    return Found(percentile, index, words.stop) if percentile else None


def percentile_label(tokens: Tokens, index: int) -> Found[bool] | None:
    """label := DIGITS MARK (ENDING | (JOINER DIGITS MARK)* measure, which another number sizes)

    As in "the 99%-tile" and "cuts the 99% latency by 3x". It means False where the measure is no
    time, as its samples may then be counted from either end.
    """
    if tokens[index].word not in _USUAL or not (mark := _MARKS.starting(tokens, index + 1)):
        return None
    if ending := _ENDINGS.starting(tokens, mark.stop):
        return Found(True, index, ending.stop)
    start = mark.stop
    for _ in range(_LONGEST_LIST):
        is_joined = tokens[start].word in ("/", "and", "to", ",")
        is_listed = is_joined and tokens[start + 1].word in _USUAL
        start += 3 if is_listed and tokens[start + 2].word == "%" else 0
    near = range(start, start + _LONGEST_MEASURE)
    words = range(start, start + len(list(takewhile(lambda at: _is_a_noun(tokens, at), near))))
    if not (metrics.METRICS | topics.MEASURES).find(tokens, words):
        return None
    if CHANGE_WORDS.find(tokens, range(start, words.stop + 1)):  # "A 99% latency cut of 3 ms"
        return None
    is_time = tokens.has(words, ("latency", "latencies"))
    is_named = tokens[start].word == "tail" or tokens[mark.stop - 1].word == "th"
    links = ("by", "of", "is", "was", "from") if is_time else ("by",)
    if (is_time and is_named) or _is_sized(tokens, words.stop, links, is_time):
        return Found(is_time, index, mark.stop)
    return None


def _is_a_noun(tokens: Tokens, index: int) -> bool:
    return tokens[index].kind == "word" and tokens.free(index) not in function_words.FUNCTION_WORDS


def _is_sized(tokens: Tokens, index: int, links: tuple[str, ...], is_time: bool) -> bool:
    """ "By up to 9%", and of a time also "under 5 ms"."""
    after = index + (tokens[index].word in links)
    lead = LEADS.starting(tokens, after)
    number = lead.stop if lead else after
    is_marked = tokens.has(range(number + 1, number + 5), ("%", "x", "times"))
    is_linked = number > index if is_time else after > index and is_marked
    return is_linked and tokens[number].kind == "number"
