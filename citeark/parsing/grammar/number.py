"""The grammar of a number. A rule takes a position, and gives None if it does not match there."""

import re
import unicodedata
from decimal import Decimal
from typing import NamedTuple

from citeark.parsing.grammar.noun_phrase import is_content, is_verb, noun_phrase
from citeark.parsing.lexicon import numbers_and_hedges, topics
from citeark.parsing.lexicon.phrase_table import Found
from citeark.parsing.tokenizer import Tokens
from citeark.units import COUNT, parse_unit

_LONGEST = 30
_LARGE = ("hundred", "thousand", "million", "billion")
_GROUP_MARKS = re.compile(r"\\,|[{}'’_\s]")
_COMMA_GROUPS = re.compile(r"(?!0,)[0-9]+(?:(?:,[0-9]{2})*,[0-9]{3})+(?:\.[0-9]+)?")
_SPACED_GROUPS = re.compile(r"[1-9][0-9]{0,2}(?:[ \u00a0][0-9]{3})+(?:[.,][0-9]+)?")
_MOST_GROUPS = 5
_POINT_GROUPS = re.compile(r"[1-9][0-9]{0,2}(?:\.[0-9]{3})+(?:,[0-9]+|\.[0-9]{3})")


class Number(NamedTuple):
    value: float
    step: float
    """One unit of the last written digit."""

    def times(self, factor: float) -> "Number":
        return Number(float(f"{self.value * factor:.14g}"), float(f"{self.step * factor:.14g}"))


def number(tokens: Tokens, index: int) -> Found[Number] | None:
    """number := (numeral | spelled) (magnitude magnitude? | "dozen")?"""
    found = _numeral(tokens, index) or _spelled(tokens, index)
    if found and tokens[found.stop].word == "dozen":
        return Found(found.meaning.times(12), index, found.stop + 1)
    for _ in range(2):  # "Two hundred thousand"
        if not found or not (power := magnitude(tokens, found.stop)):
            break
        found = Found(found.meaning.times(10**power.meaning), index, power.stop)
    return found


def magnitude(tokens: Tokens, index: int) -> Found[int] | None:
    """magnitude := "-"? MAGNITUDE | "M" | LETTER, before a rate or what is counted"""
    place = index + (tokens[index].word == "-" and tokens[index].glued and tokens[index + 1].glued)
    token = tokens[place]
    power = 6 if token.written == "M" else numbers_and_hedges.MAGNITUDES.get(token.word)
    if not power and (letter := numbers_and_hedges.LETTER_MAGNITUDES.get(token.word)):
        noun = place + 1 + (tokens[place + 1].word == "+")
        unit = parse_unit(tokens[noun].written)
        counts = unit.per_second or (unit.known and unit.converts_to(parse_unit(COUNT)))
        is_counted = tokens[noun].kind == "word" and counts and token.word in "mb"
        power = letter if is_counted or rate(tokens, noun) else None
    return Found(power, index, place + 1) if power else None


def rate(tokens: Tokens, index: int) -> Found[str] | None:
    """rate := NAME* WORD{1,3} ("/" | "per") (TIME | ENERGY), as in "output tokens per second" """
    return _rate(tokens, index) or _named_rate(tokens, index)


def _named_rate(tokens: Tokens, index: int) -> Found[str] | None:
    """ "TPC-C New-Order transactions", with "per second" there or after "and 9 queries"."""
    unit = parse_unit(tokens[index].written)
    if unit.known and not unit.converts_to(parse_unit(COUNT)):
        return None
    words = noun_phrase(tokens, index)
    noun = words.stop - 1
    names = (tokens[place] for place in range(index, noun))
    if not words or any(name.written.islower() and not name.compound for name in names):
        return None
    if found := _rate(tokens, noun):
        return found._replace(start=index)
    other = _numeral(tokens, words.stop + 1) if tokens[words.stop].word == "and" else None
    if not other or not topics.OPERATIONS.starting(tokens, noun):
        return None
    is_shared = tokens.reads(noun_phrase(tokens, other.stop).stop, "per second")
    return Found(f"{tokens[noun].written}/second", index, words.stop) if is_shared else None


def _rate(tokens: Tokens, index: int) -> Found[str] | None:
    if _is_a_size_of_each(tokens, index):
        found = rate(tokens, index + 3)
        return found and found._replace(start=index)
    if parse_unit(tokens[index].written).is_size and tokens[index + 1].word == "of":
        found = rate(tokens, index + 2)  # "GB of text per second"
        each = found and found.meaning.partition("/")[2]
        return found and Found(f"{tokens[index].written}/{each}", index, found.stop)
    for item in range(index, index + 3):
        if not is_content(tokens, item) or tokens[item].word in numbers_and_hedges.MONEY:
            break
        is_apart = parse_unit(tokens[index].written).known or is_verb(tokens, index + 1)
        if item == index + 2 and is_apart:
            break
        if tokens[item + 1].word in ("/", "per") or tokens.reads(item + 1, "a second"):
            written = f"{tokens[item].written}/{tokens[item + 2].written}"
            if parse_unit(written).per_second or tokens[item + 2].written in ("J", "joule"):
                return Found(written, index, item + 3)
    return None


def _is_a_size_of_each(tokens: Tokens, index: int) -> bool:
    """The "128-dimensional" of "9,000 128-dimensional vectors", after another number."""
    is_joined = tokens[index + 1].word == "-" and tokens[index + 1].glued
    is_second = tokens[index].kind == "number" and not tokens[index].glued
    return is_second and is_joined and tokens[index + 2].kind == "word"


def _numeral(tokens: Tokens, index: int) -> Found[Number] | None:
    """numeral := DIGITS POWER? | DIGITS ("×" | "·" | "*") "10" POWER | DIGITS (" " DIGITS)+"""
    if tokens[index].kind != "number" or not (plain := _digits(tokens[index].word)):
        return None
    if tokens[index + 1].kind == "power" and tokens[index].word in ("2", "10"):
        value = plain.value ** _exponent(tokens[index + 1].word)
        return Found(Number(value, value), index, index + 2)
    ten = index + 1 + (tokens[index + 1].word in ("x", "·", "⋅"))
    if tokens[ten].word == "10" and tokens[ten + 1].kind == "power":
        gap = tokens.text[tokens[index].end : tokens[ten].start].strip()
        if ten > index + 1 or gap in ("*", "\\cdot"):  # These are markup, and no tokens.
            return Found(plain.times(10.0 ** _exponent(tokens[ten + 1].word)), index, ten + 2)
    return _spaced(tokens, index) or Found(plain, index, index + 1)


def _spaced(tokens: Tokens, index: int) -> Found[Number] | None:
    """ "1 200", but not "Llama 2 405" or a row of numbers."""
    before = tokens[index - 1]
    is_named = before.written[:1].isupper() and not numbers_and_hedges.LEADS.ending(tokens, index)
    if tokens[index + 1].kind != "number" or before.kind == "number" or is_named:
        return None
    for stop in range(min(index + _MOST_GROUPS, len(tokens)), index + 1, -1):
        written = tokens.quote(range(index, stop))
        if _SPACED_GROUPS.fullmatch(written) and (value := _digits(written.replace(",", "."))):
            return Found(value, index, stop)
    return None


def _digits(written: str) -> Number | None:
    """A comma before three digits marks thousands, and any other is a decimal comma."""
    if len(written) > _LONGEST:
        return None
    digits, e, exponent = _GROUP_MARKS.sub("", written).replace("−", "-").partition("e")
    if _COMMA_GROUPS.fullmatch(digits):
        digits = digits.replace(",", "")
    elif _POINT_GROUPS.fullmatch(digits):
        digits = digits.replace(".", "")
    if (digits := digits.replace(",", ".")).count(".") > 1:
        return None  # A version.
    exact = Decimal(digits + e + exponent)
    return Number(float(exact), 10.0 ** int(exact.as_tuple().exponent))


def _exponent(power: str) -> float:
    return float(unicodedata.normalize("NFKC", power).strip("^{}").replace("−", "-"))


def _spelled(tokens: Tokens, index: int) -> Found[Number] | None:
    """spelled := TENS UNITS? | UNITS "and a half"? | "half"? "a", before a magnitude"""
    word = tokens[index].word
    if word == "a" and tokens[index + 1].word in _LARGE:
        return Found(Number(1, 1), index, index + 1)
    is_half = tokens.reads(index, "half a") or tokens.reads(index, "a half")
    if is_half and tokens[index + 2].word in _LARGE:
        return Found(Number(0.5, 0.1), index, index + 2)
    if (value := numbers_and_hedges.NUMBER_WORDS.get(word)) is None:
        return None
    if tokens.reads(index + 1, "and a half"):
        return Found(Number(value + 0.5, 0.1), index, index + 4)
    units = numbers_and_hedges.NUMBER_WORDS.get(tokens[index + 1].word, 0)
    if value >= 20 and 0 < units < 10:
        return Found(Number(value + units, 1), index, index + 2)
    return Found(Number(value, 1), index, index + 1)


def fraction(tokens: Tokens, index: int) -> Found[Number] | None:
    """fraction := DIGIT "/" DIGITS | ("a" | spelled) DENOMINATOR | "half" """
    token = tokens[index]
    if token.kind == "fraction":
        above, below = map(int, re.findall("[0-9]+", token.word))
        stop = index + 1
    elif token.word == "half":
        above, below, stop = 1, 2, index + 1
    elif tokens[index + 1].compound and not token.compound:  # "A third-party"
        return None
    elif denominator := numbers_and_hedges.DENOMINATORS.starting(tokens, index + 1):
        above = 1 if token.word == "a" else numbers_and_hedges.NUMBER_WORDS.get(token.word, 0)
        below, stop = denominator.meaning, denominator.stop
    else:
        return None
    # A half is taken as 0.5 would be, and any other fraction as closely, for its size.
    return Found(Number(above / below, 0.2 / below), index, stop) if 0 < above < below else None


def folded(word: str) -> Number | None:
    """folded := "twofold" | "tenfold" | "hundredfold" | ..."""
    stem = word.removesuffix("fold")
    if stem == word:
        return None
    if power := numbers_and_hedges.MAGNITUDES.get(stem):
        return Number(10**power, 10**power)
    return Number(value, 1) if (value := numbers_and_hedges.NUMBER_WORDS.get(stem)) else None
