"""Wordings in and around a number that tell a result from a setting or another's figure.

Each is one of the number's cues. None decides alone: `ownership` adds their fitted weights.
"""

import math
import re
from collections.abc import Callable
from typing import Literal

from citeark.documents.claims.mentions import Mention, significant_digits
from citeark.documents.claims.own_name import name_pattern
from citeark.parsing.predicate import Predicate
from citeark.units import parse_unit

Scope = Literal["heading", "earlier", "sentence", "before", "lead", "clause", "number", "after"]
"""`earlier` is the paragraph up to the sentence, and `before` the sentence up to the number. `lead`
is that without the first items of the number's list, and `clause` its end, from the last break."""
Texts = dict[Scope, str]

_LIST = re.compile(
    r"(?:(?:from |between )?[~∼≈<>]?(?<![\d.,])\d[\d.,]* ?(?:[%×]|[A-Za-zµ/]{1,8})?"
    r"(?: \([^()]*\))?(?:,|,? and|,? or| to) ){1,8}$"
)
_BREAK = re.compile(r"[,;] |— ?| (?:but|while|whereas|which|and (?:we|it|the)) |\b(?=(?:if|when) )")
_REACH = 300
"""In characters."""


def texts_around(mention: Mention, own: str | None) -> Texts:
    """In them, the name of the authors' work reads "our"."""
    start, end = mention.number
    pieces = mention.sentence[:start], mention.sentence[start:end], mention.sentence[end:]
    before, number, after = (name_pattern(own).sub("our", one) if own else one for one in pieces)
    lead = _LIST.sub("", before[-_REACH:])
    return {
        "heading": mention.passage.section or "",
        "earlier": mention.earlier,
        "sentence": before + number + after,
        "before": before,
        "lead": lead,
        "clause": _BREAK.split(lead)[-1],
        "number": number,
        "after": after,
    }


Sign = Callable[[Predicate, Texts], object]


def _words(scope: Scope, pattern: str) -> Sign:
    search = re.compile(pattern, re.I).search
    return lambda _, texts: search(texts[scope])


def _of_level(scope: Scope, pattern: str) -> Sign:
    """It says nothing of a comparison: "with 5 GB" is a setting, and "with 5x the speed" is not."""
    shows = _words(scope, pattern)
    return lambda words, texts: is_level(words) and shows(words, texts)


def is_level(words: Predicate) -> bool:
    return bool(words.before or not words.needs_baseline)


def _is_size(words: Predicate, _: Texts) -> bool:
    return words.kind == "absolute" and parse_unit(words.unit or "").is_size


def _is_power_of_two(words: Predicate, texts: Texts) -> bool:
    return _is_size(words, texts) and words.high >= 1 and math.log2(words.high).is_integer()


def _is_round(words: Predicate, _: Texts) -> bool:
    """A bandwidth is often rounded, where another number is chosen."""
    is_amount = words.kind in ("absolute", "share") and "B/s" not in (words.unit or "")
    return is_amount and words.form == "point" and len(significant_digits(words)) == 1


def _is_bigger(words: Predicate, _: Texts) -> bool:
    is_extent = words.metric in ("size", "memory", "parameters", None)
    return words.direction == "higher" and is_extent and words.low >= 1


def _is_a_title(_: Predicate, texts: Texts) -> bool:
    """Of a work that a README links to."""
    words = re.findall(r"\b[A-Za-z]{4,}", texts["sentence"])
    is_below = texts["heading"] not in ("", texts["sentence"])
    return is_below and len(words) > 2 and sum(one[0].isupper() for one in words) > 0.7 * len(words)


CITATION = r"(?:\[(?:cite|\d[\d, –-]*)\]|\bet al\b\.?|, (?:19|20)\d\d[a-z]?\))"
_HEARSAY = (
    r"(?:\b(?:(?:ha(?:s|ve) (?:\w+ly |been )|was |were |are )(?:shown|reported|estimated)"
    r"|reportedly|(?:the|their|its) authors|they (?:report|claim|show|f[io]u?nd)"
    r"|(?:prior|previous|earlier|recent|past|other|existing) (?:works?|stud(?:y|ies)|research"
    r"|papers?) (?:\[[^]]*\] )?(?:ha[sve]+|\w+ed|shows?|reports?|finds?|found)\b)"
    rf"|(?:{CITATION}|(?<!this )paper|latter|which) (?:report|claim|showed|found|observed)"
    r"|\bare reporting|\b(?:prior|previous|recent) work \[[^]]*\]"
    rf"|(?:^in|according to) {CITATION})(?!.*\b(?:our|we)\b)"
)
_RIVALS = (
    r"(?:^|, )(?:(?:these|such|other|existing|previous|prior|past|most|many|traditional) "
    r"(?:\w+ ){0,2}(?:systems|tools|approaches|methods|techniques|works?|variants)|they|their)\b"
    r"|\b(?:systems|engines|tools|approaches) like\b"
)
OF_OTHERS: dict[str, Sign] = {
    "hearsay": _words("before", _HEARSAY),
    "rivals": _words("before", _RIVALS),
    "cites only": _words("sentence", rf"^(?!.*\b(?:our|we|figure|fig|table)\b).*{CITATION}"),
    "cited subject": _words("before", rf"^(?!our)\S+ {CITATION} (?!.*\bour\b)"),
    # After "than", a citation only goes with the baseline's name.
    "cited source": _words(
        "after", rf"^(?:(?!than|over|compared)[^,;.\d(]){{0,60}}{CITATION}(?:[.,;]|$)"
    ),
    "title": _is_a_title,
}

_FINDING = (
    r"\b(?:we|our \w+) (?:\w+ )?(?:find|found|observ|show|measured|achiev|obtain|saw|see|get"
    r"|reach|demonstr)|\bour (?:own )?(?:tests|evaluation|measurements|benchmarks?)\b"
    r"|(?:results?|experiments?|evaluation) (?:\w+ )?(?:show|indicate|demonstrate)"
)
_ACHIEVING = (
    r"\b(?:achiev|attain|obtain|reach|yield|deliver|sustain|scor(?:e[sd]|ing)|retain|impos"
    r"|maintain|incur|enabl|result(?:s|ed|ing) in|l(?:eads?|eading|ed) to|outperform|surpass)"
)
_WORKING = (
    r"\b(?:t(?:akes?|ook)|spen[dt]|consum|(?:de)?compress|(?:en|de)code|finish|complet|brings?"
    r"|r[au]ns? (?:at|in)|process(?:es)?\b|pars|saves?)"
)
_MEASURE = r"(?:latenc|throughput|speed|frame.rate|accura|recall|precis|overhead|usage|footprint)"
FLOAT = r"\b(?:Fig(?:ure|\.)|Table|Tab\.)s? ?[\dIVX\[]"
_OF_A_RESULT: dict[str, Sign] = {
    "finding": _words("before", _FINDING),
    "ours": _words("before", r"\b(?:our|my|this (?:paper|work)|the proposed)\b"),
    "achieving": _words("clause", _ACHIEVING),
    "working": _of_level("clause", _WORKING),
    "measure": _words("clause", rf"{_MEASURE}|\btimes?\b"),
    "sparing": _words("lead", r"\b(?:only|just|mere(?:ly)?) (?:an? )?$"),
    "for a case": _of_level("after", r"^(?: ?/ ?| (?:per|on|for|with) )\w"),
    "statistic": _words("sentence", r"\b(?:on average|mean|geomean|median|respectively)\b"),
    "contrast": _words("sentence", r"\b(?:while|whereas|vs\b|versus|compared|in contrast)"),
    "float": _words("sentence", FLOAT),
    "earlier float": _words("earlier", FLOAT),
    "change": _words(
        "after", r"^ (?:faster|slower|speed-?up|improve|reduct|less|fewer|lower|over)"
    ),
    "reached": _of_level("lead", r"\bto $"),
}

_SETTING = (
    r"\b(?:(?:threshold|target|budget|limit|sl[ao]|timeout|interval|period|window|deadline|pool"
    r"|constraint|workload|data ?set|dictionary|snr|tolerance|address space|multiple)s?"
    r"|(?:learning|sampling|arrival|request) rates?|(?:load|expansion|scaling|scale|skew) factors?"
    r"|(?:batch|block|page|chunk|buffer|cache|context|input|step|cluster) ?sizes?)\b"
)
_INPUT = (
    r"\b(?:string|object|allocation|request|page|block|chunk|offset|key|sample|utterance|file"
    r"|application|data|task|job|input|message|record|value|length)s?"
)
_CHOICE = (
    r"\b(?:we (?:\w+ly |also |then |still |first |have |instead |further ){0,2}(?:use[ds]?\b|fix"
    r"|keep|kept|limit|inject|extend|g[ai]ve|allocat|ensur|reserv|sampl|split|select|test|train"
    r"|(?:introduce|increase|reduced?)\b|compare|lower|stud|scale|evaluat|experiment|adjust"
    r"|average|augment|analy|generat|restrict|filter)"
    r"|(?:(?-i:set)(?:s|ting)? (?:the|to|a)|cho+ses?|choosing|configured?|var(?:y|ied|ying) the"
    r"|(?:is|are|was|were) (?:varied|fixed)|var(?:ies|ied) from|simulating|recommend|capped"
    r"|initiali[sz]ed|limiting|default(?:s|ing) to|prefer|(?:up|down)sample[sd]?|r[au]ns? for)\b)"
    r"(?!.*\b(?:achiev|obtain|result|speed up|f[io]u?nd|observ))"
)
_CONDITION = (
    r"^(?:\w+ )?(?:if|when(?:ever)?|unless|until|once|assuming|given|suppose"
    r"|as(?! (?:shown|a|well|much)))\b(?!.*\b(?:we|it)\b)"
)
_SUPPOSITION = (
    r"\b(?:would|might|should|must|suppos(?:e|ing)|assum(?:e|es|ing)|consider|imagine|say|goal"
    r"|hypothetical\w*|this example|to illustrate|expect(?:ed)?|estimate|in theory|let['’]s)\b"
)
_DATA_SHEET = (
    r"\b(?:L[123]|DRAM|SSDs?|flash|prices?)\b|data.?sheet|\bports? \d|round-trip|[GT]bps|\dHz"
    r"|billion FLOPs|\d cycles?\b(?! per|/)"
)
_NO_RESULTS = (
    r"workload|data ?set|training|configur|implement|discuss|limitat|appendix|algorithm"
    r"|design|format|option|upcoming|roadmap|to.?do"
)
_PREPOSITION = r"(?:of|on|for|in|and|than|under|with|at)\b"
_OF_A_SETTING: dict[str, Sign] = {
    "choice": _words("clause", _CHOICE),
    "condition": _of_level("clause", _CONDITION),
    "supposition": _words("before", _SUPPOSITION),
    "in theory": _words(
        "before", r"\b(?:if|unless|unable to|requiring|theoretical\w*|potentially)\b[^,]*$"
    ),
    "as a rule": _words(
        "before", r"\b(?:typical|generally|often|common(?:ly)?|modern|sometimes|standard)\b"
    ),
    "of each": _words("before", r"\b(?:each|every|any)\b"),
    "modal": _words("clause", r"\b(?:will|could|may|cannot)\b"),
    "having": _words(
        "clause", r"\b(?:has|having|contain(?:s|ing)?|consists?|holds?|models? with)\b"
    ),
    # "A limit of 5 ms", "files of 5 MB", "a 5 ms limit".
    "setting of": _words(
        "lead", rf"{_SETTING}(?:(?: \S+){{0,3}}? ?(?:of|is|was|are|were|to|by|[(=:]))? ?$"
    ),
    "input of": _of_level("lead", rf"{_INPUT}(?: that are| of|,)? ?\(?$"),
    "setting after": _of_level("after", rf"^(?:[ -](?!{_PREPOSITION})\w+){{0,2}} {_SETTING}"),
    "attribute": _of_level("lead", r"\b(?:an?|the|each|every|with|under|on|for|during|after) $"),
    "distance": _words("after", r"^ (?:away|long|early|each|too|in duration)\b"),
    "extent": _words("after", r"^ (?:\w+ ){0,3}(?:size|parameters|context|number of)\b"),
    "larger": _words(
        "after", r"^ (?:\w+ )?(?:larger|longer|bigger|deeper|wider|more \w+s\b|as many)"
    ),
    "factor": _words("lead", r"(?<!by )\b(?:an?|the|with) (?:\w+ )?factors? (?:of )?$"),
    "equation": _words("lead", r"(?:=|\bequals?|[\d)] ≈|\b[a-z] [<>]) ?$"),
    "data sheet": _of_level("sentence", _DATA_SHEET),
    # Also "the reasons are twofold".
    "legend": _words(
        "sentence", r"^\w+ means\b|\bin bold\b|\bdenotes?\b|\b(?:is|are) \w+-?fold[.:]"
    ),
    "heading": _words("heading", _NO_RESULTS),
    "duration": _of_level("number", r"(?<![\d.])\d+ (?:hours|days)$"),
    "size": _is_size,
    "power of two": _is_power_of_two,
    "round": _is_round,
    "bigger": _is_bigger,
    "bare factor": lambda words, _: words.needs_baseline and not (words.direction or words.metric),
}
SIGNS = OF_OTHERS | _OF_A_RESULT | _OF_A_SETTING
