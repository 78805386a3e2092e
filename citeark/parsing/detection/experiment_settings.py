"""Knows the numbers of an experiment's settings by their neighbours.

They are dropped before clauses are read, so that they cut no claim off from its verb, as in "cuts
the time for [4 GB] files by 30%".
"""

import re

from citeark.parsing.grammar.noun_phrase import is_verb, measure_in, named_measure, noun_phrase
from citeark.parsing.grammar.number_with_unit import Quantity
from citeark.parsing.lexicon import hardware, metrics, topics
from citeark.parsing.lexicon.comparatives import CHANGE_NOUNS, COMPARATIVES
from citeark.parsing.lexicon.function_words import ARTICLES, COPULAS
from citeark.parsing.lexicon.variant_words import QUALIFIERS
from citeark.parsing.tokenizer import Tokens
from citeark.units import BYTES, parse_unit

_OPERATORS = frozenset({"+", "=", "^", "·", "∗"})
_PLURAL_NUMBER = re.compile(r"(19|20)[0-9]0s|[2-5]0[6-9]0s|10+s of")


def describes_hardware(tokens: Tokens, quantity: Quantity) -> bool:
    """ "8x A100", "A100 80GB" and "on a 16GB card": no claim, even where one is declared."""
    after = range(quantity.stop, quantity.stop + 4)
    is_least = (quantity.form, quantity.marker) == ("at_least", "times")
    is_needed = is_least and hardware.PARTS.find(tokens, after) and not measure_in(tokens, after)
    if quantity.form != "point" and not is_needed:  # "At least an 8x A100 node"
        return False
    if quantity.marker == "times":
        family = hardware.FAMILIES.find(tokens, range(quantity.start - 2, quantity.start))
        placed = tokens.reads(quantity.start - 1, "on") and tokens[quantity.stop - 1].written == "X"
        is_model = (family or placed) and quantity.low.value > 1000  # "Ryzen 7950X"
        is_part = is_model or _is_product(tokens, quantity.stop)
        return is_part and not _compares(tokens, quantity)
    if not quantity.unit or not parse_unit(quantity.unit).is_size:
        return False
    before = quantity.start - 1 - (tokens[quantity.start - 1].word in ("-", "("))
    return bool(
        _is_product(tokens, before - (tokens[before].word in hardware.VARIANTS))
        or hardware.MODEL.fullmatch(tokens[quantity.stop].word)
        or (tokens[before + 1].word == "(" and hardware.PARTS.ending(tokens, before + 1))
        or tokens.reads(before - 1, "on a")
    )


def _is_product(tokens: Tokens, index: int) -> bool:
    token = tokens[index]
    if token.kind != "word" or QUALIFIERS.starting(tokens, index) or named_measure(tokens, index):
        return False
    numbered = token.written[0].isupper() and any(map(str.isdigit, token.word))
    is_model = numbered or hardware.MODEL.fullmatch(token.word)
    return bool(is_model) and not metrics.find_percentile(token.word)


def _compares(tokens: Tokens, quantity: Quantity) -> bool:
    head = noun_phrase(tokens, quantity.stop)
    is_allowed = tokens[head.stop - 1].word in topics.ALLOWANCES  # "Overhead budget"
    named = CHANGE_NOUNS.find(tokens, head) and not is_allowed
    return bool(COMPARATIVES.find(tokens, head) or named)


def is_experiment_setting(tokens: Tokens, quantity: Quantity) -> bool:
    if _is_a_chosen_rate(tokens, quantity):
        return True
    return not _compares(tokens, quantity) and any(rule(tokens, quantity) for rule in _RULES)


def _is_a_chosen_rate(tokens: Tokens, quantity: Quantity) -> bool:
    """ "At a 50% compression ratio" and "at a compression rate of 4x"."""
    after = topics.KNOBS.starting(tokens, quantity.stop)
    link = quantity.start - 1
    before = tokens[link].word == "of" and topics.KNOBS.ending(tokens, link)
    index = (before.start if before else quantity.start) - 1
    index -= tokens[index].word in ARTICLES
    return bool(before or after) and tokens[index].word in ("at", "under")


def _describes_a_thing(tokens: Tokens, quantity: Quantity) -> bool:
    """ "90% sparsity", "five-fold cross-validation", "4x NVIDIA GPUs", "10 hours of audio"."""
    if quantity.spelling == "verb" or _is_a_cost_each(quantity):
        return False
    if counts_work(quantity.unit):  # "30 fps video"
        is_video = topics.FOOTAGE.find(tokens, noun_phrase(tokens, quantity.stop)[-1:])
        return quantity.form == "point" and bool(is_video)
    index = quantity.stop + (tokens[quantity.stop].word == "-" and tokens[quantity.stop].glued)
    if topics.LEVELS.ending(tokens, noun_phrase(tokens, index).stop):  # "L2 cache residency"
        return False
    is_amount = quantity.marker == "unit" or quantity.spelling == "fraction"
    if is_amount and tokens[index].word == "of":
        index += 1 + (tokens[index + 1].word in ARTICLES)
    head = noun_phrase(tokens, index)
    is_time = quantity.parsed_unit.is_time  # "9 ms of CPU" is what was spent.
    is_no_count = is_time or (quantity.marker == "times" and quantity.high.step < 1)
    things = topics.CONDITIONS
    if not is_no_count:
        things |= hardware.PARTS | hardware.FAMILIES
    if not (stops := [found.stop for found in things.find(tokens, head)]):
        return tokens[index].word in hardware.VENDORS
    # The last noun counts: "5 ms network latency" and "90% GPU utilisation" are results.
    return not measure_in(tokens, range(max(stops), head.stop))


def _is_a_cost_each(quantity: Quantity) -> bool:
    """ "5 ms per query"."""
    return "/" in (quantity.unit or "") and quantity.parsed_unit.is_time


def counts_work(unit: str | None) -> bool:
    """A rate of tokens or FLOPs is a result, where one of bytes or hertz may be a data sheet's."""
    parsed = parse_unit(unit or "")
    return parsed.per_second and parsed.dimension != BYTES and (unit or "").lower() != "hz"


def _is_a_setting(tokens: Tokens, quantity: Quantity) -> bool:
    """ "A timeout of 5 s", "is set to 10%", "every 2 ms"."""
    if tokens.reads(quantity.stop, "of the time"):  # "A fix 60% of the time"
        return False
    index = quantity.start + (tokens[quantity.start].word in ("capped", "limited"))
    while index > quantity.start - 3 and tokens[index - 1].word in ("of", "to", "at", *COPULAS):
        index -= 1
    is_reached = topics.ACHIEVING.find(tokens, range(index - 5, index))
    if is_reached and tokens[index - 1].word in ("frequency", "factor"):
        return False  # A chip's clock and a load factor are results where they are reached.
    tables = (topics.SETTINGS, topics.SETTING_VERBS)
    if quantity.marker == "times":
        return tokens.reads(index - 1, "set to")
    is_bandwidth = quantity.parsed_unit.per_second and not counts_work(quantity.unit)
    if is_bandwidth and topics.COLLECTIONS.ending(tokens, index):
        return False  # "Reads the corpus at 500 MB/s"
    return any(table.ending(tokens, index) for table in tables)


def _resizes_an_input(tokens: Tokens, quantity: Quantity) -> bool:
    """ "Upscaled 4x", "we downsample the images by a factor of 4"."""
    index = quantity.start - (tokens[quantity.start - 1].word in ARTICLES)
    index -= tokens[index - 1].word in ("by", "at", "to")
    if tokens[index - 2].word == "the" and not is_verb(tokens, index - 1):
        index -= 2
    return quantity.marker == "times" and topics.RESIZING.ending(tokens, index) is not None


def _is_a_yardstick(tokens: Tokens, quantity: Quantity) -> bool:
    """The last number of "70% of the 312 TFLOPS peak"."""
    index = quantity.start - 1 - (tokens[quantity.start - 1].word in ARTICLES)
    return quantity.marker == "unit" and tokens.reads(index - 1, "% of")


def _is_an_attribute(tokens: Tokens, quantity: Quantity) -> bool:
    """ "A 30-second pause" and "64 KB read latency", but not "a 5-ms latency"."""
    if quantity.parsed_unit.is_size and quantity.form == "point":
        named = metrics.METRICS.within(tokens, noun_phrase(tokens, quantity.stop))
        if metrics.TIME in named or metrics.THROUGHPUT in named:
            return True
    before, last = tokens[quantity.stop - 2], tokens[quantity.stop - 1]
    hyphenated = before.word == "-" or (before.compound and last.compound)
    is_many = quantity.high.value > 1
    singular = is_many and quantity.unit in ("cycle", "byte", "hour", "minute", "day")
    if quantity.marker != "unit" or quantity.form != "point" or not (hyphenated or singular):
        return False
    return not measure_in(tokens, noun_phrase(tokens, quantity.stop))


def _glosses_a_thing(tokens: Tokens, quantity: Quantity) -> bool:
    """ "Huge pages (2 MiB)", "large (2 MiB) pages" and "the corpus (300 h)"."""
    unit = quantity.parsed_unit
    if not (unit.is_size or (unit.is_time and unit.scale >= 3600)) or quantity.form == "at_most":
        return False
    if (tokens[quantity.start - 1].word, tokens[quantity.stop].word) != ("(", ")"):
        return False
    before = topics.CONDITIONS.ending(tokens, quantity.start - 1)
    return bool(before or topics.CONDITIONS.starting(tokens, quantity.stop + 1))


def _glosses_a_setting(tokens: Tokens, quantity: Quantity) -> bool:
    """ "A strict deadline (≤100 ms)", "slow links (20 Gbps)" and "from 16 to 256 workers (16x)"."""
    index = quantity.start - 1
    if tokens[index].word != "(":
        return False
    if quantity.marker == "times":
        counted = tokens[index - 2].kind == "number" and tokens[index - 3].word == "to"
        noun = tokens[index - 1]
        return counted and noun.word.endswith("s") and not parse_unit(noun.written).known
    if quantity.marker == "percent":  # "At low load (30%)"
        return tokens[index - 1].word in ("load", "sparsity", "selectivity")
    is_link = (quantity.unit or "").endswith("bps") and hardware.PARTS.ending(tokens, index)
    setting = (topics.SETTINGS | topics.CIRCUMSTANCES).ending(tokens, index)
    is_set = setting and not counts_work(quantity.unit)
    is_bound = quantity.form in ("at_most", "at_least") or not quantity.parsed_unit.is_time
    return quantity.marker == "unit" and bool((is_set and is_bound) or is_link)


def _glosses_a_device(tokens: Tokens, quantity: Quantity) -> bool:
    """ "A Jetson Nano (8 GB, 15 W)"."""
    unit = quantity.parsed_unit
    near = range(quantity.start - 1, quantity.start - 7, -1)
    index = next((index for index in near if tokens[index].word in ("(", ")")), None)
    if index is None or tokens[index].word != "(" or not (unit.is_size or unit.dimension == "watt"):
        return False
    index -= 1 + (tokens[index - 1].kind == "number")
    is_model = (
        hardware.MODEL.fullmatch(tokens[index].word) or tokens[index].word in hardware.VARIANTS
    )
    is_device = is_model or (hardware.FAMILIES | hardware.PARTS).ending(tokens, index + 1)
    return bool(is_device) and quantity.form == "point" and quantity.high.step >= 1


def _is_a_spread(tokens: Tokens, quantity: Quantity) -> bool:
    """ "90% accuracy (±2% across runs)" and "90% accuracy [88%, 92%]"."""
    around = (tokens[quantity.start - 1].word, tokens[quantity.stop].word)
    opens = around == ("[", ",") and "]" in tokens.words[quantity.stop : quantity.stop + 5]
    closes = around == (",", "]") and "[" in tokens.between(quantity.start - 5, quantity.start)
    return opens or closes or tokens.reads(quantity.start - 2, "( ±")


def _is_a_plural(tokens: Tokens, quantity: Quantity) -> bool:
    """ "The 1990s", "two 4090s" and "100s of users" are no seconds."""
    if quantity.unit != "s" or not tokens[quantity.stop - 1].glued:
        return False
    written = f"{tokens[quantity.stop - 2].word}s {tokens[quantity.stop].word}"
    return _PLURAL_NUMBER.match(written) is not None


def _is_a_percentile(tokens: Tokens, quantity: Quantity) -> bool:
    """ "The 5%-tile" and "the 99%ile"."""
    index = quantity.stop + (tokens[quantity.stop].word in ("-", "'"))
    return quantity.marker == "percent" and tokens[index].word in ("tile", "ile")


def _is_in_a_formula(tokens: Tokens, quantity: Quantity) -> bool:
    """ "y = 2x + 1" and "3 × n"."""
    before = tokens[quantity.start - 1]
    last, after = tokens[quantity.stop - 1], tokens[quantity.stop]
    if quantity.marker != "times" or "times" not in (last.kind, tokens[quantity.stop - 2].kind):
        return False
    index = quantity.stop + (after.word in ("-", "/", "(") or last.word == "+")
    operand, rest = tokens[index], tokens[index + 1]
    is_variable = operand.kind == "word" and len(operand.word) == 1 and operand.word != "a"
    is_variable = is_variable and not (rest.glued and rest.word[2:].isalpha())  # "(c_name)"
    assigned = before.word == "=" and not CHANGE_NOUNS.ending(tokens, quantity.start - 1)
    adds = last.word == "+" and after.kind == "number"
    applied = after.word in _OPERATORS or after.kind == "power" or before.word in _OPERATORS - {"="}
    divides = tokens.reads(quantity.start - 2, "/ (")
    return is_variable or assigned or adds or applied or divides


def _is_in_a_table(tokens: Tokens, quantity: Quantity) -> bool:
    """What is left of a table: numbers with only spaces or rules between them."""
    before, after = tokens[quantity.start - 1], tokens[quantity.stop]
    if before.word in ("|", "&") and (after.word in ("|", "&") or after.kind == "edge"):
        return True
    if after.kind == "number" and not noun_phrase(tokens, quantity.stop):
        return True
    value = quantity.start - 1 - (before.kind != "number")
    marked = before.kind in ("times", "percent") or parse_unit(before.written).known
    follows = tokens[value].kind == "number" and (marked or "." in before.word)
    return follows and tokens[quantity.start].kind != "word" and before.kind != "sign"


def _is_in_a_log(tokens: Tokens, quantity: Quantity) -> bool:
    """ "a=1 b=2 c=3 time=5ms" and "L1: 7.6 L2: 7.7 M: 6.4 (51 Kops/s)"."""
    signs = tokens.positions(range(quantity.start - 15, quantity.start), (":", "="))
    values = [sign + 1 for sign in signs if tokens[sign + 1].kind == "number"]
    return sum(tokens[value + 2].word in (":", "=") for value in values) > 1


_RULES = (
    _describes_a_thing,
    _is_a_setting,
    _resizes_an_input,
    _is_a_yardstick,
    _is_an_attribute,
    _glosses_a_thing,
    _glosses_a_setting,
    _glosses_a_device,
    _is_a_spread,
    _is_a_plural,
    _is_a_percentile,
    _is_in_a_formula,
    _is_in_a_table,
    _is_in_a_log,
)
