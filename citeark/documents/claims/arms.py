"""What a claim compares, by the document's own names. A name in doubt is left out."""

import re
from functools import lru_cache
from itertools import dropwhile

from citeark.documents.claims.mentions import Mention
from citeark.documents.claims.own_name import NAME, name_pattern, named_in
from citeark.documents.document import sentences
from citeark.parsing.grammar.noun_phrase import is_verb
from citeark.parsing.lexicon import function_words, metrics, topics
from citeark.parsing.lexicon.phrase_table import word_set
from citeark.parsing.predicate import AND
from citeark.parsing.tokenizer import Tokens

_LONGEST_BASELINE = 4
"""In words."""
_LINKS = r"than|(?:compared|relative) (?:to|with)|over|vs\.?|versus|(?:fast|quick) as|outperforms?"
_NEW_CLAUSE = re.compile(r";|\b(?:while|whereas|but|and) (?:the |[A-Z])|\bwhich\b")
_COMPARISON = re.compile(r"\b(?:than|over|compared|vs)\b")
_NO_NAMES = word_set("CPU GPU RAM SOTA SoTA SQL Baseline")
_VERBS = word_set(
    """is are was were has have had can could does did runs ran gets got gives yields offers shows
    provides performs outperforms beats needs imposes incurs suffers exhibits obtains delivers
    attains compresses decompresses"""
)
_NO_SUBJECTS = word_set("and or but to , then while by of for also")
_ADVERBS = word_set("also still only even now thus already then")
_CLAUSE_OPENERS = word_set("that while whereas but where when because since although though if so")
_LABELS = word_set("table figure fig algorithm section equation")
_OUR_WORK = re.compile(
    r"(?:our|the proposed) (?:method|approach|system|algorithm|technique|model|tool|solution"
    r"|implementation|design|scheme|framework|prototype)",
    re.I,
)
_OPENING = re.compile(r"^(?:[^,]{1,80}, )?(?:[Tt]he (?:[a-z]+ ){1,3}of )?")
_WE_GAIN = re.compile(r"we (?:\w+ )?(?:achieve|obtain|outperform|improve)", re.I)
_OF_THE_RIVAL = re.compile(r"\b(?:compared (?:to|with) |(?:than|outperform|surpass)[^,;]*\()$")
_OF_RIVALS = re.compile(
    r"(?:^|\b(?:while|whereas|but) )(?:these|they|their|other|existing|pr(?:ior|evious))\b"
    r"|\b(?:while|whereas) the\b",
    re.I,
)
_KINDS = word_set(
    """version implementation allocator library baseline model method kernel system
    algorithm approach module package engine"""
)
_USUAL = word_set("conventional traditional original default standard vanilla hand-optimized")
_VAGUE = word_set(
    """other others existing previous prior best next fastest state any all same corresponding base
    our ours its their first second original current default average before usual baseline own one
    most such traditional conventional competing similar comparable alternative equivalent size
    time ever case required needed expected necessary what cpu
    earlier past recent work respective"""
)


def subject_of(mention: Mention, own: str | None) -> str | None:
    """The subject of the claim's verb, if that is a name or stands for the authors' work."""
    words, sentence = mention.predicate, mention.sentence
    applied = re.match(rf" (?:(?:with|for|using|in) |\()({NAME})", sentence[words.span[1] :])
    if applied and (ours := named_in(applied[1], own)) and not words.baseline:
        return ours[0]
    before = sentence[: mention.number_at if mention.number_at > words.span[0] else words.span[1]]
    is_anothers = words.kind == "absolute" and applied and _is_name(applied[1])
    is_the_rivals = not words.needs_baseline and _OF_THE_RIVAL.search(before)
    if is_anothers or is_the_rivals or re.search(r"\b(?:vs\.?|versus) ", before):
        return None
    is_summary = mention.section.part in ("abstract", "conclusion") or not mention.passage.section
    earlier = mention.earlier
    texts = [before, *(earlier[start:end] for start, end in list(sentences(earlier))[:-4:-1])]
    said = next((one for one in map(_grammatical_subject, texts) if one.lower() != "it"), "")
    ours = named_in(said, own)
    if ours and not re.search(r"\b(?:and|or|than|without)\b", said):
        return ours[-1]
    if _OUR_WORK.fullmatch(said):
        return own
    is_first = any(text.startswith(said) for text in texts)  # Then any word has a capital.
    is_plain = (
        is_first
        and said[1:].islower()
        and not re.search(rf"[a-z,] {re.escape(said)}", mention.passage.text)
    )
    if said and _is_name(said) and not is_plain and said != words.baseline:
        return said
    opening = before if own and name_pattern(own).match(before) else _OPENING.sub("", before)
    if own and (name_pattern(own).match(opening) or _WE_GAIN.match(opening)):
        is_apart = _NEW_CLAUSE.search(opening) or named_in(words.baseline or "", own)
        if not is_apart and words.needs_baseline:
            return (named_in(opening, own) or [own])[0]
    # A summary is about the authors' work, whatever it calls that.
    return own if is_summary and not _OF_RIVALS.search(before) else None


@lru_cache(maxsize=1024)
def _grammatical_subject(text: str) -> str:
    """Of the last verb that has one of its own."""
    tokens = Tokens(text)
    for index in reversed(range(1, len(tokens))):
        word = tokens.free(index)
        acts = word in _VERBS or is_verb(tokens, index) or topics.RUNNING.starting(tokens, index)
        if not acts or word.endswith("ing"):
            continue
        words = text[: tokens[index].start].split()
        while words and (words[-1] in _ADVERBS or words[-1].endswith("ly")):
            words.pop()
        last = words[-1].lower() if words else ","
        if last not in _NO_SUBJECTS | _VERBS and not last.endswith(","):
            return _noun_phrase_ending(words)
    return ""


def _noun_phrase_ending(words: list[str]) -> str:
    """With what it belongs to, as in "the overhead of X"."""
    kept: list[str] = []
    for word in reversed(words[-8:]):
        if kept and (word[-1] in ",;:" or word.lower() in _CLAUSE_OPENERS):
            break
        kept.insert(0, word.lstrip('(“"'))
        if word.lower() in ("we", "it", "that", "which"):
            break
    return " ".join(kept)


def _is_name(text: str) -> bool:
    words = text.split()
    first = words[0].lower()
    if (
        words[3:]
        or not re.search(r"^[^\W\d]|^\d[A-Z]{2}", text)
        or first in function_words.FUNCTION_WORDS | _LABELS
    ):
        return False
    return all(re.fullmatch(rf"{NAME}|\d[\w.]*", word) and not word.islower() for word in words)


def baseline_of(mention: Mention) -> str | None:
    """ "Existing methods" and "the next best" name nothing. Several are joined by `AND`."""
    named, sentence = mention.predicate.baseline or _carried_over(mention), mention.sentence
    if not named or not mention.predicate.needs_baseline:
        return None
    given = [one.baseline or "" for one in mention.beside]
    listed = re.search(rf"{re.escape(named)}(?: ?\[[^]]*\])?(,|,? and) ({NAME})", sentence)
    goes_on = listed and (listed.start() > mention.number[0] or "and" in listed[1])
    is_unread = listed and goes_on and _is_name(listed[2]) and listed[2] not in " ".join(given)
    if is_unread and given.count(named) > 1:
        return None  # The numbers may go with a list of names, of which only the first was read.
    glossed = re.search(rf"{re.escape(named)} \((?:i\.e\., )?({NAME})\)", sentence)
    if glossed and _VAGUE.intersection(re.findall(r"[a-z]+", named)):  # "The next best (X)"
        return glossed[1]
    names = [_baseline(name, sentence) for name in named.split(AND)]
    return AND.join(filter(None, names)) if all(names) else None


def _carried_over(mention: Mention) -> str | None:
    """In "trains 9x faster than X, and tests 5x faster", where the subject stays the same."""
    words = mention.predicate
    earlier = [one for one in mention.beside if one.span < words.span and one.baseline]
    if len({one.baseline for one in earlier}) != 1 or earlier[-1].direction != words.direction:
        return None
    between = mention.sentence[earlier[-1].span[1] : mention.number[0]]
    goes_on = not _NEW_CLAUSE.search(between)
    is_open = not _COMPARISON.search(mention.sentence, mention.number[1])
    return earlier[-1].baseline if goes_on and is_open and words.direction else None


def _baseline(phrase: str, sentence: str) -> str | None:
    """The name in "the second-best solution ZFP", or a short description: "a flat scan"."""
    words = re.sub(r"['’]s(?: [\d.]+)?$", "", phrase).split()
    while words and words[-1].lower().removesuffix("s") in _KINDS:
        words.pop()
    is_plural = re.search(r" [a-z-]*[a-rtv-z]s$", phrase) or phrase.startswith(("other ", "our "))
    last = max((index for index, word in enumerate(words) if _is_vague(word)), default=-1)
    name = " ".join(dropwhile(str.islower, words[last + 1 :]))
    if name and _is_name(name) and not (is_plural or name in _NO_NAMES or "'s" in name):
        is_variant = last < 0 and len(words) <= _LONGEST_BASELINE and words[0] not in _USUAL
        return " ".join(words) if is_variant and _is_compared(words, sentence) else name
    short = " ".join(words)
    is_described = words and len(words) <= _LONGEST_BASELINE and last < 0 and not is_plural
    if not is_described or short in _NO_NAMES or metrics.names_one(short):
        return None
    if re.search(r"['’]s\b|^[a-z]+ing\b|^[a-z-]+ed$|^half$| alone$", short):
        return None
    is_bare = short == phrase and not words[1:] and re.search(rf"the {re.escape(short)}", sentence)
    if short != phrase and re.fullmatch(r"[a-z ]+(?:-[a-z]+)+", short):
        return None  # Only the adjectives of "a strong single-scale baseline" are left.
    is_named = not words[0].islower()
    return short if is_named or (_is_compared(words, sentence) and not is_bare) else None


def _is_vague(word: str) -> bool:
    return bool(_VAGUE.intersection(re.findall(r"[a-z]+", word.lower()))) and not word.isupper()


def _is_compared(words: list[str], sentence: str) -> bool:
    """It is what a comparison leads to, or is listed after that."""
    name = re.escape(" ".join(words))
    pattern = rf"\b(?:{_LINKS}) (?:[^.;]{{0,60}}(?:,| and) )?(?:the |an? )?{name}(?!\w| of\b)"
    return bool(re.search(pattern, sentence, re.I))
