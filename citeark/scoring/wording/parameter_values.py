"""A parameter's value as words would name it: `use_cache: true` is "cached", 4096 is "4k"."""

import math
import re
from functools import lru_cache

from citeark.model.params import Value, is_number, show_value, value_key
from citeark.parsing.conditions.requirement import Limit
from citeark.parsing.lexicon.qualifiers import qualifier_of
from citeark.parsing.lexicon.stems import opposite, terms_of, vocabulary_of
from citeark.units import parse_unit

_ON = ("true", "on", "yes", "enabled", "1")
_OFF = ("false", "off", "no", "disabled", "0", "none", "null")
_WARM, _COLD, _CACHED = terms_of("warm cold cached")
_AMOUNT = re.compile(r"([0-9]+(?:\.[0-9]+)?(?:e[-+]?[0-9]{1,2})?) ?([kmg]i?b?|b)?", re.IGNORECASE)
_UNIT_IN_NAME = re.compile(r"[\W_]([kmg]i?b)$", re.IGNORECASE)


@lru_cache(maxsize=1 << 14)
def terms_of_value(name: str, value: str, may_be_a_switch: bool) -> frozenset[str]:
    """A switch answers to its own name, or to the absence of that."""
    terms = set() if is_number(value_key(value)) else set(vocabulary_of(value))
    terms |= vocabulary_of(qualifier_of(name, value) or "")
    is_cache = _CACHED in vocabulary_of(name)
    if may_be_a_switch and (value.lower() in _ON or (is_cache and value.lower() == "hit")):
        terms |= vocabulary_of(name)
    elif may_be_a_switch and (value.lower() in _OFF or (is_cache and value.lower() == "miss")):
        terms |= set(map(opposite, vocabulary_of(name)))
    if terms & {_COLD, opposite(_CACHED), opposite(_WARM)}:
        return frozenset(terms - {_CACHED} | {_COLD, opposite(_CACHED)})
    return frozenset(terms | {_WARM, _CACHED} if terms & {_WARM, _CACHED} else terms)


def is_amount(value: Value) -> bool:
    return bool(_AMOUNT.fullmatch(show_value(value)))


def is_within(limit: Limit, name: str, value: Value) -> bool:
    """A "k" or an "MB" may stand for a power of two, in the words as in the value."""
    if "." in limit.term and limit.term.endswith("0") and limit.low >= 1:  # 3.10 is not 3.1.
        return show_value(value) == limit.term
    unit = parse_unit(limit.unit or "")
    if not (found := _AMOUNT.fullmatch(show_value(value))):
        return False
    suffix = found[2] or "".join(_UNIT_IN_NAME.findall(name))
    power = "kmg".find(suffix[0].lower()) + 1 if suffix else 0
    scale = unit.scale if unit.is_size else 1
    numbers = [float(found[1]) * base**power / scale for base in (1000, 1024)]
    if limit.strict:
        return any(limit.low < number < limit.high for number in numbers)
    if not limit.term:
        rounded = (numbers[0] / 1.024**step for step in (1, 2, 3))
        numbers += [round(one) for one in rounded if math.isclose(one, round(one))]
    return any(limit.low <= number <= limit.high for number in numbers)
