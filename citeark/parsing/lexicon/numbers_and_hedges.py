"""Words for numbers, and for what marks a number as a ratio, a percentage or a bound."""

from itertools import product

from citeark.parsing.lexicon.phrase_table import Phrases, any_of, nouns, verbs, word_set
from citeark.parsing.predicate import Direction, Extent, Form

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
NUMBER_WORDS = {
    **{word: value for value, word in enumerate(_SMALL.split())},
    **{word: 10 * value for value, word in enumerate(_TENS.split(), start=2)},
}
# Powers of ten, in any case.
MAGNITUDES = {
    word: power
    for words, power in {
        "hundred": 2,
        "k thousand thousands": 3,
        "lakh lakhs": 5,
        "million millions mn mln mil mio": 6,
        "crore crores": 7,
        "billion billions bn bln": 9,
        "trillion trillions tn trn": 12,
        "quadrillion": 15,
    }.items()
    for word in words.split()
}
# Only before a rate or what is counted: elsewhere "7B" names a model, and "5m" may be minutes.
LETTER_MAGNITUDES = {"m": 6, "mm": 6, "b": 9, "g": 9, "t": 12}
DENOMINATORS: Phrases[int] = Phrases(
    {
        "half": 2,
        nouns("third"): 3,
        nouns("quarter|fourth"): 4,
        nouns("fifth"): 5,
        nouns("sixth"): 6,
        nouns("seventh"): 7,
        nouns("eighth"): 8,
        nouns("ninth"): 9,
        nouns("tenth"): 10,
        "twentieth": 20,
        "hundredth": 100,
        "thousandth": 1000,
    }
)
# Ratios with no numeral: the value, and the direction that the word itself has.
RATIO_WORDS: Phrases[tuple[float, Direction | None]] = Phrases(
    {
        "twice": (2, None),
        "thrice": (3, None),
        verbs("double"): (2, "higher"),
        verbs("triple|treble"): (3, "higher"),
        verbs("quadruple"): (4, "higher"),
        verbs("halve"): (0.5, "lower"),
        "double precision": None,
    }
)
SPELLED_UNITS = word_set(
    "nanosecond microsecond millisecond second minute hour kilobyte megabyte gigabyte terabyte"
)
SHORT_TIMES = word_set("ns us µs μs ms sec")
MONEY = word_set("usd dollar dollars cent cents eur euro euros gbp rmb yuan")
ORDERS = any_of("order of magnitude|orders of magnitude|orders of magnitudes|order of magnitudes")
TIMES = any_of("x|times|fold|folds|-fold|-times|-x")
PERCENT = any_of("%|percent|percents|per cent|-percent|pct")
POINTS = any_of(
    nouns("point|percentage point|percent point|% point|absolute point|-point|%-point|% pt"),
    "-percentage point|absolute percentage points|pts|pp|p.p.|p.p|ppt|%p|% pp|% percentage points",
    but="point cloud|point clouds|point of view|points of view|point of failure",
)
# A bare number after one of these and "of" or "is" is a ratio.
FACTORS = any_of(
    nouns("factor|speedup|speed up|slowdown|compression ratio|speedup ratio|acceleration ratio"),
    but=nouns("scale factor|scaling factor|discount factor|load factor|replication factor"),
)

# Before a number: the form, and whether a bound leaves out the number itself.
LEADS: Phrases[tuple[Form, bool]] = Phrases(
    {
        "around|about|approximately|approx|approx.|roughly|nearly|almost|close to|circa|ca.|~"
        "|near|near-|something like|on the order of|in the order of|some|somewhere around"
        "|approaching|approaches|approached|nearing|nears|neared|virtually": ("approx", False),
        "up to|up to-|upto|as much as|as high as|as large as|as many as|maximum of|max of|peak of"
        "|as great as|as big as|topping out at|tops out at|maxing out at|maxes out at|a high of"
        "|a best of|peaks at|peaking at|peaked at|peaks of|at best|maximally|at maximum"
        "|max.|(up to)": ("up_to", False),
        "at least|at the very least|at a minimum|at minimum|minimum of|lower bound of|≥"
        "|at or above|greater than or equal to": ("at_least", False),
        "over|more than|greater than|higher than|larger than|longer than|above|beyond|>|north of"
        f"|{verbs('exceed|surpass')}|in excess of|upwards of|upward of|crossing|crosses": (
            "at_least",
            True,
        ),
        "brings us up to|bringing us up to|gets us up to": None,
        "at most|within|within ±|at or below|less than or equal to|bounded by|upper bound of"
        "|capped at|limited to|≤": ("at_most", False),
        "under|less than|fewer than|lower than|smaller than|shorter than|below|sub|sub-|<": (
            "at_most",
            True,
        ),
    }
)
# These also cover the noun phrases that follow: "up to 3x speedup and 5x energy savings".
WIDE_LEADS = any_of(
    "up to|upto|as much as|as high as|as large as|maximum of|max of|at least|minimum of|at most"
)
# Before a strict bound: the value is near it.
NARROWLY = any_of("just|barely|slightly|marginally|a little|a bit|a touch|a hair|a shade|a tad")
OPPOSITES: dict[Form, Form] = {"at_least": "at_most", "at_most": "at_least"}
TRAILS: Phrases[Form] = Phrases(
    {
        "or more|or higher|or greater|or longer|or above|and above|and higher|and beyond"
        "|and up|+|-plus|at least": "at_least",
        "or less|or lower|or fewer|or shorter|or below|or under|and below|and under"
        "|at most": "at_most",
        "and up to|and upto": None,
        "at best|at peak|at maximum|at the maximum|(max)|(max.)|(maximum)|(peak)|at max"
        "|in the best case|(best case)": "up_to",
        "or so": "approx",
    }
)
# Bounds in terms of good and bad: whether the good side is open, whether the number itself is
# left out, and the direction of a ratio that has no other.
JUDGING_LEADS: Phrases[tuple[bool, bool, Direction | None]] = Phrases(
    {
        "faster than|quicker than": (True, True, "faster"),
        "better than|beats": (True, True, None),
        "no slower than|never slower than|not slower than": (True, False, "slower"),
        "no worse than|never worse than|not worse than": (True, False, "worse"),
        "at worst": (True, False, None),
        "slower than": (False, True, "slower"),
        "worse than": (False, True, None),
        "no faster than": (False, False, "faster"),
        "no better than": (False, False, None),
    }
)
JUDGING_TRAILS = Phrases({"or better|or faster|at worst": True, "or worse|or slower": False})
# "A maximum speedup of 3x": other words stand between these and the number.
EXTREMES: Phrases[Form] = Phrases(
    {
        "maximum|max|maximal|peak|best case": "up_to",
        "highest speedup|largest speedup|highest gain|largest gain|largest reduction": "up_to",
        "minimum|min": "at_least",
        "budget|limit|deadline": "at_most",
        "budget increase|budget reduction": None,
        "peak memory|peak gpu memory|peak ram|peak vram|peak rss|peak power": None,
    }
)
# These make a time that of the slowest call.
WORST_CASE = any_of(
    "max|maximum|maximal|worst|p100|slowest|longest|highest|peaks at|peaking at|peaked at",
    "tops out at|maxes out at",
    "|".join(f"peak {noun}" for noun in ("latency", "latencies", "time", "response", "delay")),
    "peak pause|peak request|peak query|peak frame",
)
_CALLS = nouns("call|request|query|operation|op|lookup|frame|invocation|response|iteration|run")
_CELLS = nouns("benchmark|case|test|input|size|workload|configuration|setting|scenario|dataset")


def _combined(firsts: str, seconds: str) -> str:
    return "|".join(map(" ".join, product(firsts.split("|"), seconds.split("|"))))


# Words that leave no exception.
UNIVERSALS: Phrases[Extent] = Phrases(
    {
        _combined("on|in|for|at|across|over|under|with", "every|all|any|each"): "cell",
        _combined("every|all|any", _CELLS): "cell",
        "everywhere|universally|uniformly|regardless|irrespective|whatever|no matter|on both"
        "|across the board|in no case": "cell",
        f"always|never|ever|{verbs('guarantee')}|consistently|invariably|reliably|constantly"
        "|unconditionally|deterministically|without exception|without fail|no exceptions"
        "|at all times|at any time|at no point|at no time|every time|each time|every single"
        "|all the time|all of the time|hard limit|hard bound|hard deadline": "sample",
        _combined("every|all|any|no|not one|not a single", _CALLS): "sample",
        _combined("on every|for every|on all|for all|on any|for any|in every", _CALLS): "sample",
        _combined("almost|nearly|not|virtually", "always|never|all|every|everywhere"): None,
        _combined("on|in|for|across", "all but"): None,
        "at all|in all,|all in all|always on|than ever|not guaranteed|no guarantee": None,
        _combined("than", "any|all|every"): None,
    }
)
# Words that may stand between a number and the word that leads up to it.
FILLERS = word_set(
    """a an the just only well even merely mere still also impressive remarkable significant
    substantial notable whopping staggering massive modest further another respectively similar
    comparable competitive striking dramatic considerable sizable sizeable huge noticeable
    noteworthy outstanding exceptional unprecedented astonishing marginal negligible minimal slight
    tiny respectable solid typically usually generally often"""
)
RANGE_SIGNS = any_of("-|~|to|-to|-to-|to-")
# What may stand between one of `FACTORS` and its number.
FACTOR_LINKS = word_set("of from ranging ranges reaches reaching")
# A hyphen after these joins no name: "sub-5 ms".
PREFIXES = word_set("sub to near")
# "From 10% to 30%" is a range after these, and else a before and an after.
RANGING = any_of(
    verbs("range|vary"),
    "varies|varied|spanning|spans|anywhere|by|of|speedups|gains|improvements|savings|reductions",
    verbs("save"),
)
# These make it a range even from a few words away.
VARYING = any_of(
    "range|ranges|ranged|ranging|vary|varies|varied|varying|fluctuates",
    but="long range|wide range|range of",
)
