"""The grammar of one number, and the marker that says what kind of number it is."""

from dataclasses import dataclass, replace
from typing import Literal

from citeark.parsing.grammar import number
from citeark.parsing.grammar.noun_phrase import is_content, named_measure, noun_phrase
from citeark.parsing.grammar.number import Number
from citeark.parsing.lexicon import comparatives, hardware, numbers_and_hedges
from citeark.parsing.lexicon.function_words import ARTICLES
from citeark.parsing.lexicon.phrase_table import Found
from citeark.parsing.predicate import Direction, Form
from citeark.parsing.tokenizer import Tokens
from citeark.units import COUNT, Unit, parse_unit

Marker = Literal["times", "percent", "points", "unit", "bare"]
Spelling = Literal["digits", "words", "fraction", "orders", "verb", "none"]

_MOST_ORDERS = 30
_MACHINE_TIMES = ("seconds", "minutes", "hours", "days")
_NO_UNITS = ("B", "b", "S", "H", "US", "MS", "NS", "PS", "HR", "MIN", "SEC")
_AFTER_A_PART = ("of", "the", "as", "that", "its", "their")


@dataclass(frozen=True, slots=True)
class Quantity:
    """Covers the tokens from `start` up to `stop`."""

    start: int
    stop: int
    low: Number
    high: Number
    marker: Marker
    spelling: Spelling = "digits"
    unit: str | None = None
    form: Form = "point"
    hedged: bool = False
    strict: bool = False
    narrow: bool = False
    direction: Direction | None = None
    good_side_open: bool | None = None
    """After "better than" and its like, the form depends on which way is good."""
    lead_direction: Direction | None = None

    @property
    def parsed_unit(self) -> Unit:
        return parse_unit(self.unit or "")

    def marked_like(self, other: "Quantity") -> "Quantity":
        """The 2 of "2 to 3 ms" and of "2 and 3 orders of magnitude"."""
        if other.spelling == "orders" and self.high.value <= _MOST_ORDERS:
            low, high = _power_of_ten(self.low), _power_of_ten(self.high)
            return replace(self, low=low, high=high, marker="times", spelling="orders")
        return replace(self, marker=other.marker, unit=other.unit)


def number_with_unit(tokens: Tokens, index: int) -> Quantity | None:
    """number_with_unit := marked | ratio_word | part | one_of | sub_unit | prefixed"""
    for rule in (_one_of, sub_unit, _part, _marked, _ratio_word, _prefixed):
        if found := rule(tokens, index):
            return found
    return None


def _single(found: Found[Number], marker: Marker, spelling: Spelling = "digits") -> Quantity:
    return Quantity(found.start, found.stop, found.meaning, found.meaning, marker, spelling)


def _power_of_ten(orders: Number) -> Number:
    return Number(10.0**orders.value, 10.0**orders.value)


def _marked(tokens: Tokens, index: int) -> Quantity | None:
    """marked := number "+"? (ORDERS | TIMES | POINTS | PERCENT | unit)?"""
    if not (found := number.number(tokens, index)):
        return None
    plain = _single(found, "bare", "digits" if tokens[index].kind == "number" else "words")
    if tokens[found.stop].word == "+" and tokens[found.stop].glued:  # "100+ GB/s"
        plain = replace(plain, stop=found.stop + 1, form="at_least")
        if power := number.magnitude(tokens, plain.stop):  # "2+ million"
            many = plain.low.times(10**power.meaning)
            plain = replace(plain, stop=power.stop, low=many, high=many)
    stop = plain.stop
    orders = numbers_and_hedges.ORDERS.starting(tokens, stop + (tokens[stop].word == "-"))
    if orders and 0 < plain.low.value <= _MOST_ORDERS:
        return replace(plain.marked_like(replace(plain, spelling="orders")), stop=orders.stop)
    if tokens.reads(stop, "or more times"):
        return replace(plain, stop=stop + 3, marker="times", form="at_least")
    if times := numbers_and_hedges.TIMES.starting(tokens, stop):
        if _is_shape(tokens, times.stop - 1):
            return None
        return replace(plain, stop=times.stop, marker="times")
    if plain.low.value < 1000 and (points := _points(tokens, stop)):
        return replace(plain, stop=points, marker="points")
    if percent := numbers_and_hedges.PERCENT.starting(tokens, stop):
        return replace(plain, stop=percent.stop, marker="percent")
    if tokens[index].compound and tokens[stop].compound:  # "Zero-day"
        return plain
    if unit := _unit(tokens, stop + (tokens[stop].word == "-" and tokens[stop + 1].glued)):
        return _with_rest(tokens, replace(plain, stop=unit.stop, marker="unit", unit=unit.meaning))
    return plain


def _with_rest(tokens: Tokens, first: Quantity) -> Quantity:
    """duration := INTEGER TIME "and"? number TIME, as in "30 minutes and 14 seconds" """
    index = first.stop + (tokens[first.stop].word == "and")
    is_whole = first.parsed_unit.is_time and first.low.step == 1 and "/" not in (first.unit or "")
    if not is_whole or not (rest := number.number(tokens, index)):
        return first
    unit = parse_unit(tokens[rest.stop].written)
    is_next = unit.is_time and 1 <= unit.scale == first.parsed_unit.scale / 60
    if not is_next or rest.meaning.value >= 60 or "respectively" in tokens.words[index : index + 9]:
        return first
    total = rest.meaning._replace(value=60 * first.low.value + rest.meaning.value)
    return replace(first, stop=rest.stop + 1, low=total, high=total, unit=tokens[rest.stop].written)


def _is_shape(tokens: Tokens, sign: int) -> bool:
    """ "3x3", "3 x 3" and "8x7B", but not "2x 4-bit throughput"."""
    after = tokens[sign + 1]
    symmetric = after.glued or not tokens[sign].glued
    return tokens[sign].kind == "times" and after.kind == "number" and symmetric


def _points(tokens: Tokens, index: int) -> int | None:
    """points := POINTS | PERCENT? MEASURE POINTS, as in "2 BLEU points". Gives where it stops."""
    if points := numbers_and_hedges.POINTS.starting(tokens, index):
        last = tokens[points.stop - 1]  # "20% P&R area" and "95% PP attachment" name things.
        return None if last.written in ("P", "PP") and not last.glued else points.stop
    index += tokens[index].word == "%"
    named = named_measure(tokens, index)
    if named and (points := numbers_and_hedges.POINTS.starting(tokens, named.stop)):
        return points.stop
    # "4.5 RULER points": nobody counts things in decimals.
    name = noun_phrase(tokens, index) if "." in tokens[index - 1].word else range(0)
    found = numbers_and_hedges.POINTS.first(tokens, name[:5])
    return found.stop if found and tokens[found.start].word == "points" else None


def _unit(tokens: Tokens, index: int) -> Found[str] | None:
    """unit := rate | WORD ("/" WORD)?, if it is a time, a size, an energy or the like"""
    if rate := number.rate(tokens, index):
        return rate
    if tokens[index].kind != "word" or tokens[index].word in numbers_and_hedges.MONEY:
        return None
    after = tokens[index + 1]  # "90 FP16 TFLOPS"
    is_modifier = is_content(tokens, index) and not parse_unit(tokens[index].written).known
    is_rate = after.kind == "word" and parse_unit(after.written).per_second
    if is_modifier and is_rate and after.word != "flops":  # With no prefix they are a count.
        return Found(after.written, index, index + 2)
    if after.word == "cycles" and tokens[index].word in ("cpu", "gpu", "clock"):
        return _unit(tokens, index + 1)
    if tokens.reads(index, "wall clock"):
        return _unit(tokens, index + 2)
    written = tokens[index].written
    unit = parse_unit(written)
    if hardware.PARTS.starting(tokens, index) and after.word in _MACHINE_TIMES:
        return Found(f"{written}-{after.written}", index, index + 2)  # No time on a clock.
    # "7B" counts parameters, "16k tokens" and "8 bits" describe a setting.
    measured = unit.per_second or not unit.converts_to(parse_unit(COUNT))
    if each := _for_each(tokens, index):
        return each
    opens_a_compound = tokens[index].compound and not tokens[index].glued
    if opens_a_compound and written in ("cycle", "byte", "second"):
        return None  # "400 cycle-accurate runs"
    is_unit = unit.known and written not in _NO_UNITS and written.lower() != "bit"
    return Found(written, index, index + 1) if is_unit and measured else None


def _for_each(tokens: Tokens, index: int) -> Found[str] | None:
    """for_each := WORD ("/" | "per" "input"? | "a") ITEM, as in "bits per key" """
    link = tokens[index + 1].word
    item = index + 2 + (link == "per" and tokens[index + 2].word in ("input", "output", "model"))
    is_linked = link in ("/", "per") or (link == "a" and not is_content(tokens, item + 1))
    if not is_linked or tokens[item].kind != "word":
        return None
    each = f"{tokens[index].written}/{tokens[item].written}"
    is_efficiency = (
        tokens[item].word in ("w", "watt") and parse_unit(tokens[index].written).per_second
    )
    return Found(each, index, item + 1) if parse_unit(each).known or is_efficiency else None


def _ratio_word(tokens: Tokens, index: int) -> Quantity | None:
    """ratio_word := "twice" | "doubles" | "halves" | folded"""
    if ratio := numbers_and_hedges.RATIO_WORDS.starting(tokens, index):
        value, direction = ratio.meaning
        if tokens[index].word.endswith("le") and not _is_used_as_verb(tokens, index):
            return None
        word = Found(Number(value, 1 if value >= 1 else 0.1), index, ratio.stop)
        spelling: Spelling = "verb" if direction else "words"
        return replace(_single(word, "times", spelling), direction=direction)
    if times := number.folded(tokens[index].word):
        return _single(Found(times, index, index + 1), "times", "words")
    return None


def _is_used_as_verb(tokens: Tokens, index: int) -> bool:
    """ "Double the speed" and "can double throughput", but not "double buffering" or "<double>"."""
    is_hedged = tokens[index - 1].kind == "word" and numbers_and_hedges.LEADS.ending(tokens, index)
    led = tokens[index - 1].word in ("to", "can", "will", "may") or is_hedged
    return not tokens[index].compound and bool(led or tokens[index + 1].word in (*ARTICLES, "that"))


def _part(tokens: Tokens, index: int) -> Quantity | None:
    """part := fraction TRAIL?, before "of", "the", "as" or a comparative, or after "by" or "to"

    "A third of the time" is a factor, where "by a third" and "a third less" are changes.
    """
    if not (found := number.fraction(tokens, index)):
        return None
    lead = numbers_and_hedges.LEADS.ending(tokens, index)
    trail = numbers_and_hedges.TRAILS.starting(tokens, found.stop)
    stop = trail.stop if trail and tokens[trail.start].word == "or" else found.stop
    before, after = tokens[(lead.start if lead else index) - 1].word, tokens[stop].word
    factor = _single(found, "times", "fraction")
    is_half = found.meaning.value == 0.5
    saved = comparatives.CHANGE_VERBS.ending(tokens, lead.start if lead else index)
    if saved and not is_half and after == "of":  # "Saves a quarter of it"
        before = "by"
    if after != "as" and (before == "by" or comparatives.COMPARATIVES.starting(tokens, stop)):
        verb = comparatives.CHANGE_VERBS.last(tokens, range(index - 8, index))
        verb = verb or comparatives.COMPARATIVES.ending(tokens, (lead.start if lead else index) - 1)
        if not is_half or before != "by" or (verb and verb.meaning != "lower"):
            return _single(found._replace(meaning=found.meaning.times(100)), "percent", "fraction")
        return replace(factor, lead_direction="lower")
    if stop > found.stop and tokens[stop - 1].word in ("fewer", "less"):  # It is what is left.
        return replace(factor, lead_direction="higher")
    is_placed = after in _AFTER_A_PART or before == "to" or (is_half and before == "in")
    return factor if is_placed or tokens[stop + 1].kind == "fraction" else None


def _one_of(tokens: Tokens, index: int) -> Quantity | None:
    """one_of := "an"? "order of magnitude" | (LEAD | "half") ("a" | "an") UNIT "and a half"?"""
    if tokens[index].word == "order" and (
        orders := numbers_and_hedges.ORDERS.starting(tokens, index)
    ):
        if tokens[index - 1].word in ("multiple", "several", "many", "few"):
            return None
        start = index - (tokens[index - 1].word == "an")
        return _single(Found(Number(10, 10), start, orders.stop), "times", "orders")
    unit = index + 1 + (halved := tokens[index].word == "half")
    is_one = tokens[unit - 1].word in ("a", "an")
    if not is_one or tokens[unit].word not in numbers_and_hedges.SPELLED_UNITS:
        return None
    more = tokens.reads(unit + 1, "and a half")
    value = Number(0.5 + more, 0.1) if halved or more else Number(1, 1)
    single = _single(Found(value, index, unit + 1 + 3 * more), "unit", "words")
    if (rate := number.rate(tokens, unit)) and parse_unit(tokens[unit].word).is_size:
        return replace(single, stop=rate.stop, unit=rate.meaning)  # "A gigabyte per second"
    counted = halved or numbers_and_hedges.LEADS.ending(tokens, index)
    return replace(single, unit=tokens[unit].word) if counted else None


def sub_unit(tokens: Tokens, index: int) -> Quantity | None:
    """sub_unit := "sub" "-"? UNIT, as in "sub-millisecond", which is under one of them"""
    if not tokens[index].word.startswith("sub"):
        return None
    stop = index + 1 + (tokens[index].word == "sub")
    unit = tokens[stop - 1].word.removeprefix("sub")
    if unit not in numbers_and_hedges.SPELLED_UNITS | numbers_and_hedges.SHORT_TIMES:
        return None
    single = _single(Found(Number(1, 1), index, stop), "unit", "words")
    return replace(single, unit=unit, form="at_most", strict=True)


def _prefixed(tokens: Tokens, index: int) -> Quantity | None:
    """prefixed := "×" number, before a word of change or after "by" or FACTOR "of" """
    is_prefix = tokens[index].kind == "times" and tokens[index + 1].glued
    if not is_prefix or tokens[index - 1].kind == "number":
        return None
    found = number.number(tokens, index + 1)
    if not found or tokens.quote(range(index, index + 2)).lower() in ("x86", "x64"):
        return None
    follows = (comparatives.COMPARATIVES | comparatives.CHANGE_NOUNS).starting(tokens, found.stop)
    is_led = tokens[index - 1].word == "by" or tokens.reads(index - 2, "up to")
    cued = follows or is_led or numbers_and_hedges.FACTORS.find(tokens, range(index - 4, index))
    return _single(found._replace(start=index), "times") if cued else None
