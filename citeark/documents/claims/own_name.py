"""What the authors call their work, and where a text names it."""

import re
from collections import Counter
from functools import lru_cache

from citeark.documents.document import Document
from citeark.documents.outline import sections_of
from citeark.parsing.lexicon.function_words import FUNCTION_WORDS

NAME = r"[^\W\d_][\w+]*(?:[-.][\w+]+)*"
_INTRODUCING = (
    r"\b(?:[Ww]e|[Tt]his (?:paper|work)|[Hh]ere) (?:\w+ly |also |first )?"
    r"(?:present|propose|introduce|describe|develop|release)s? "
)
_CALLING = (
    r"(?:\bwe call |\b(?:[Ww]e|[Oo]ur|[Tt]his)\b[^.]{0,200}? "
    r"(?:called|named|dubbed|termed(?: as)?) "
    r"|\bresulting \w+ \(?(?:called|named) "
    r"|\b[Oo]ur (?:[a-z-]+ )?(?:system|method|approach|tool|framework|prototype|solution"
    r"|model|estimator|algorithm),? )"
)
_SPELLED_OUT = r"(?:(?:an? )?[A-Z]|the )(?:[\w-]* ){1,6}\(([A-Z][\w-]+)\)"
_NAMED = re.compile(
    rf"(?:{_INTRODUCING}|{_CALLING}){_SPELLED_OUT}"
    rf"|{_INTRODUCING}(?!(?:an?|the) )({NAME}(?: [A-Z]\w*){{0,3}})(?=[,:.—–]| [(—–-]| an? )"
    rf"|{_INTRODUCING}(?:an?|the) (?:[a-z-]+ ){{0,6}}[a-z]+, (?:the )?({NAME})[,.]"
    rf"|{_CALLING}({NAME})"
    rf"|\b(?:shows?|demonstrates?) that (?:[^.,]{{1,60}}, )?({NAME}) (?:achieves|outperforms)"
)
_ACTS = r"(?:['’]s| (?:can|is|has|also|does|(?!(?:as|this|its|thus)\b)[a-z]+[a-rt-z]s))\b"
_ACTOR = re.compile(
    rf"(?:^|[.,] |\b(?:that|because|while|since|how) )(?:[Tt]he )?"
    rf"(?=\S[\w-]*[A-Z\d])({NAME}){_ACTS}"
)
"""A name with more than one capital, as the subject of a clause."""
_EMOJI = re.compile(r"(?<!\S):[a-z_]+:(?!\S)")
_ABBREVIATION = r"\(([A-Z]\w*[A-Z]\w*)\)"
_FEWEST_ACTS = 8
_MOST_NAMES = 20
_VARIANT = r"(?:-[A-Za-z0-9]+)+| \d+(?:\.\d+)?[BMK]\b"


def own_name(document: Document) -> str | None:
    """ "Mesh" in "Mesh: Compacting …" or "We present Mesh".

    Of several such names it is the first, unless a later one is used far more. The last of them is
    the abstract's name that most often does something in the paper.
    """
    prose = [one.text for one in document.passages if one.role == "prose"]
    opening = [text for text in prose if len(text) > 30][:25]
    full_title = _EMOJI.sub("", document.source.get("title", ""))
    title = re.split(r":| [-–—] ", full_title)[0].strip()
    titled = re.sub(r"^\W+|[^\w+]+$", "", title) if len(title.split()) <= 3 else ""
    found = (next(filter(None, one.groups())) for text in opening for one in _NAMED.finditer(text))
    named = [name for name in found if not name.split()[0].islower() or name in title.split()]
    named = [name for name in named if name not in FUNCTION_WORDS]
    whole = " ".join(prose)
    if title:
        named += re.findall(rf"{re.escape(title)} \(([A-Z]\w+)\)", whole)[:1]
    named += _main_actor(document, whole)
    named = named or _coined_in(title, whole)
    uses: dict[str, float] = {}
    named = [name for name in named if name[2:] or (name[1:] and name.isupper())]
    names = dict.fromkeys(filter(None, (titled, *named)))
    for rank, name in enumerate(list(names)[:_MOST_NAMES], 1):
        spellings = Counter(re.findall(rf"(?<!\w){re.escape(name)}(?!\w)", whole, re.I))
        usual = spellings.most_common(1)[0][0] if spellings else name
        count = len(named_in(whole, name))
        if count > 1 or (name == title and " " not in name):
            uses[usual if name.isupper() else name] = count / rank**3
    return max(uses, key=uses.__getitem__, default=None)


def _coined_in(title: str, whole: str) -> list[str]:
    """As in "Quick Zip (QZip)", there or in the text, and in "QuickZip for …"."""
    spelled = rf"(?i:{re.escape(title)})(?: \w+)? ?{_ABBREVIATION}"
    short = re.findall(_ABBREVIATION, title) or re.findall(spelled, whole) * (" " in title)
    return short[:1] or re.findall(r"^[A-Z][a-z]+-?[A-Z][a-z]+(?= [a-z\d]|$)", title)


def _main_actor(document: Document, whole: str) -> list[str]:
    """None that is cited, or that the abstract has before it turns to the paper."""
    sections = zip(document.passages, sections_of(document), strict=True)
    abstract = " ".join(one.text for one, section in sections if section.part == "abstract")
    turn = re.search(r"\b(?:we|our|this (?:paper|work))\b", abstract, re.I)
    for name, count in Counter(_ACTOR.findall(whole) if turn else ()).most_common(2):
        first = name_pattern(name).search(abstract)
        is_new = turn and first and first.start() > turn.start() and count >= _FEWEST_ACTS
        if is_new and not re.search(rf"{re.escape(name)}\)? ?\[(?:\d|cite)", whole):
            return [name]
    return []


@lru_cache(maxsize=16)
def name_pattern(name: str) -> re.Pattern[str]:
    """In any case but lower, unless it is written so. Its group is the variant, as in "Bolt 8B"."""
    spelled = "-?".join(map(re.escape, name))  # A PDF may have broken it at the end of a line.
    start = "" if name.islower() else f"(?!(?-i:{re.escape(name.lower())}))"
    return re.compile(rf"(?<![\w-]){start}{spelled}({_VARIANT})?(?!\w)", re.I)


def named_in(text: str, name: str | None) -> list[str]:
    """Each time that the text has the name, with its variant."""
    return [name + variant for variant in name_pattern(name).findall(text)] if name else []
