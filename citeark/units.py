"""Units as people spell them, reduced to a dimension and a scale."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

TIME = "time"
BYTES = "bytes"
PERCENT = "percent"
FLOP = "flop"
COUNT = "count"
CALLGRIND = "callgrind"
"""The timer of counted instructions."""


@dataclass(frozen=True)
class Unit:
    """`scale` turns a value into the dimension's base: seconds, bytes, percent or one item.

    A rate has the dimension of what it counts, per second. A spelling that this module does not
    know is a dimension of its own, so it compares only with itself.
    """

    dimension: str
    scale: float = 1.0
    per_second: bool = False
    known: bool = True

    @cached_property
    def is_time(self) -> bool:
        return self.dimension == TIME and not self.per_second

    @cached_property
    def is_size(self) -> bool:
        return self.dimension == BYTES and not self.per_second

    @cached_property
    def is_timing(self) -> bool:
        """A time or a rate."""
        return self.is_time or self.per_second

    def converts_to(self, other: "Unit") -> bool:
        """A bare count ("count", "1/s") stands for any item, but not for a physical quantity."""
        if self.per_second != other.per_second:
            return False
        dimensions = {self.dimension, other.dimension}
        return len(dimensions) == 1 or (COUNT in dimensions and not dimensions & _PHYSICAL)


def _spellings(table: dict[str, float]) -> dict[str, float]:
    return {name: scale for names, scale in table.items() for name in names.split()}


_SECONDS = _spellings(
    {
        "ps picosecond": 1e-12,
        "ns nsec nanosecond": 1e-9,
        "us μs usec μsec microsecond": 1e-6,
        "ms msec millisecond": 1e-3,
        "s sec second": 1.0,
        "min minute": 60.0,
        "h hr hour": 3600.0,
        "day": 86400.0,
    }
)
_PREFIXES = _spellings(
    {
        "k kilo": 1e3,
        "m mega": 1e6,
        "g giga": 1e9,
        "t tera": 1e12,
        "p peta": 1e15,
        "e exa": 1e18,
        "ki kibi": 2.0**10,
        "mi mebi": 2.0**20,
        "gi gibi": 2.0**30,
        "ti tebi": 2.0**40,
        "pi pebi": 2.0**50,
    }
)
_ITEMS = {
    spelling: names.split()[0]
    for names in (
        "flop",
        "op operation",
        "token tok",
        "request req",
        "query querie",
        "frame",
        "image img",
        "iteration iter it",
        "element elem",
        "allocation alloc",
        "message msg",
        "count 1 item",
        "sample",
        "row",
        "call",
        "block",
        "instruction",
    )
    for spelling in names.split()
}
_WORKED_ON = re.compile(
    "param(eter)?|weight|key|entry|char(acter)?|value|number|float|integer|record|string|pixel"
)
"""What else a cost may be given for each of: "9 bits per key"."""
_FIXED = {
    "%": Unit(PERCENT),
    "percent": Unit(PERCENT),
    "fraction": Unit(PERCENT, 100.0),
    "as printed": Unit("as printed"),
    "hz": Unit(COUNT, per_second=True),
    "cycle": Unit("cycle"),
    "cycles": Unit("cycle"),
}
_PER_SECOND = {
    "fps": "frame",
    "qps": "query",
    "rps": "request",
    "iops": "op",
    "pps": "packet",
    "tps": COUNT,  # Tokens or transactions.
    "teps": "edge",
}
_EACH_SECOND = re.compile(f"([kmgt]?)({'|'.join(_PER_SECOND)})", re.IGNORECASE)
_SMALL_PREFIXES = {"": 1.0, "p": 1e-12, "n": 1e-9, "μ": 1e-6, "u": 1e-6, "m": 1e-3, "k": 1e3}
_PHYSICAL = frozenset({TIME, BYTES, PERCENT, FLOP, "cycle", "joule", "watt"})
_PER = re.compile(r"\s*/\s*|[\s_]per[\s_]", re.IGNORECASE)


def _seconds(text: str) -> float | None:
    lower = text.lower()
    return _SECONDS.get(lower) or (_SECONDS.get(lower.removesuffix("s")) if lower[2:] else None)


def _item(text: str) -> Unit | None:
    if text in ("B", "b") or text.lower() in ("byte", "bytes", "bit", "bits"):
        return Unit(BYTES, 1 / 8 if text == "b" or text.lower().startswith("bit") else 1.0)
    name = _ITEMS.get(text.lower()) or _ITEMS.get(text.lower().removesuffix("s"))
    return Unit(name) if name else None


def _amount(text: str) -> Unit | None:
    """Bytes or items with an optional prefix: "MiB", "TFLOP", "k tokens"."""
    if text.islower() and re.fullmatch(r"[kmgtp]i?b", text):
        text = text.upper()  # "mb" is sloppy for MB; only "Mb" means bits.
    if item := _item(text):
        return item
    for prefix, scale in _PREFIXES.items():
        if text.lower().startswith(prefix) and (item := _item(text[len(prefix) :].lstrip())):
            return Unit(item.dimension, scale * item.scale)
    return None


def _label(text: str) -> Unit:
    name = text.lower().removesuffix("s")
    return Unit(f"{name}s" if name == TIME else name, known=False)  # "3 times" is no duration.


def _simple(text: str) -> Unit:
    if fixed := _FIXED.get(text.lower()):
        return fixed
    if seconds := _seconds(text):
        return Unit(TIME, seconds)
    if text[-1:] in ("J", "W") and (scale := _SMALL_PREFIXES.get(text[:-1])):
        return Unit("joule" if text[-1] == "J" else "watt", scale)
    if each := _EACH_SECOND.fullmatch(text):
        prefix, name = each[1].lower(), each[2].lower()
        return Unit(_PER_SECOND[name], _PREFIXES.get(prefix, 1.0), per_second=True)
    # Papers write a rate as "TFLOPS" and as "TFLOPs".
    rate = re.fullmatch(r"(?i:(.*flop|[kmgtp]op)s)|(.*[bB])ps", text)
    counted = rate[2] if rate and rate[2] else rate[1] if rate else text
    if rate and rate[2] and counted.islower():
        counted = counted[:-1].upper() + "b"
    if amount := _amount(counted):
        return Unit(amount.dimension, amount.scale, per_second=bool(rate))
    return _label(text)


@lru_cache(maxsize=1024)
def parse_unit(text: str) -> Unit:
    """Never fails: see `Unit.known`."""
    text = unicodedata.normalize("NFKC", text).strip()
    parts = _PER.split(text)
    if len(parts) == 1:
        return _simple(text)
    if len(parts) == 2 and (seconds := _seconds(parts[1])):
        amount = _amount(parts[0] or COUNT) or _label(parts[0])
        return Unit(amount.dimension, amount.scale / seconds, per_second=True)
    if len(parts) == 2 and (_item(parts[1]) or _WORKED_ON.fullmatch(parts[1].lower())):
        return _simple(parts[0])  # "ns/op" and "B/op": a measurement is per call anyway.
    return _label(text)


def conversion(given: str, wanted: str) -> float | None:
    """The factor that takes a value from one unit to the other. None if they do not convert."""
    first, second = parse_unit(given), parse_unit(wanted)
    return first.scale / second.scale if first.converts_to(second) else None


class Item(NamedTuple):
    """What a cost is given for each of."""

    name: str
    is_part: bool
    """A call works on many of them, where it may well be one request or one frame."""


def item_of(noun: str) -> Item:
    """The same for all of its spellings."""
    if known := _item(noun):
        name = ("byte" if known.scale == 1 else "bit") if known.is_size else known.dimension
        return Item(name, known.dimension in _PHYSICAL)
    name = re.sub("ies?$", "y", noun.lower()).removesuffix("s")
    name = {"param": "parameter", "char": "character"}.get(name, name)
    return Item(name, bool(_WORKED_ON.fullmatch(name)))


@lru_cache(maxsize=1024)
def per_item(text: str) -> Item | None:
    """The key of "bits per key", which `parse_unit` leaves out. None for a rate."""
    _, *rest = _PER.split(text.strip())
    return item_of(rest[0]) if len(rest) == 1 and not _seconds(rest[0]) else None


def is_count(unit: Unit) -> bool:
    """Whether whole values in this unit are tallies, which have no measuring error."""
    return not unit.per_second and unit.dimension not in _PHYSICAL - {BYTES, FLOP}


def significant_digits(text: str) -> int:
    """Of a printed number with no exponent."""
    return len(re.sub(r"\D", "", text).lstrip("0"))


def half_digit(text: str) -> float:
    """How far a printed number may be from the value that it was rounded from."""
    digits, _, exponent = text.lower().partition("e")
    power = int(exponent) if re.fullmatch(r"[-+]?[0-9]{1,3}", exponent) else 0
    return 10.0 ** min(max(power - len(digits.partition(".")[2]), -300), 300) / 2
