"""The baseline of a claim, as its sentence names it. Each rule gives where the name starts."""

from citeark.parsing.grammar.bare_comparison import name_after
from citeark.parsing.grammar.context_window import Context
from citeark.parsing.grammar.noun_phrase import (
    begins_clause,
    has_verb,
    is_a_marker,
    is_content,
    is_verb,
    measure_in,
    noun_phrase,
)
from citeark.parsing.lexicon import comparatives
from citeark.parsing.lexicon.function_words import ARTICLES, JOINERS, LIST_JOINERS, NAME_PREAMBLES
from citeark.parsing.lexicon.phrase_table import Found
from citeark.parsing.predicate import Kind
from citeark.parsing.tokenizer import Tokens

_LONGEST_NAME = 14
_MOST_NAMES = 6


def find_baselines(context: Context, kind: Kind) -> list[Found[str]]:
    """Several where the words list them: "over cuDNN and Triton"."""
    if kind == "absolute":
        return []
    if context.first.spelling == "none" and (index := name_after(context, context.first)):
        return _names(context, index)
    for rule in (
        (_owner,) if kind == "share" else (_compared_after, _owner, _contested, _opening, _closing)
    ):
        if (index := rule(context)) is not None and (found := _names(context, index)):
            return found
    return []


def _compared_after(context: Context) -> int | None:
    """ "Faster than X", "a gain over X"."""
    return _after_comparison(context, context.own_tail)


def _after_comparison(tokens: Tokens, window: range) -> int | None:
    for found in comparatives.COMPARISONS.find(tokens, window):
        spans = tokens[found.start].word == "over" and _is_a_sample(tokens, found.stop)
        if not tokens[found.start].compound and not spans:
            return found.stop
    return None


def _is_a_sample(tokens: Tokens, index: int) -> bool:
    """ "Over ten runs" and "over the test suite" name no baseline."""
    phrase = noun_phrase(tokens, index + (tokens[index].word in ARTICLES))
    return not phrase or bool(comparatives.SAMPLES.ending(tokens, phrase.stop))


def _owner(context: Context) -> int | None:
    """ "Half the memory of X", "twice as fast as X", "80% of X", but not "80% of the time"."""
    head, phrase = context.head, context.complement
    index = head.stop + (context.next_word == "that")
    if context.next_word == "as":
        return index + 1 if head and context[index].word == "as" else None
    if head and context[head.start].word.endswith("'s"):  # "2x X's throughput"
        return head.start
    if context[index].word != "of" or (head and context.next_word != "the"):
        return None
    measure = measure_in(context, phrase)
    if measure and context[phrase.stop].word == "of":
        return phrase.stop + 1
    words = context.quote(phrase)
    is_owner = "'s" in words.replace("’", "'") or "baseline" in words
    is_saved = comparatives.CHANGE_VERBS.ending(context, context.link + 1)  # "Cuts 9% of I/O"
    is_name = is_owner or not (measure or words.islower() or is_saved)
    compares = index > context.tail.start or context[context.first.start].word == "within"
    return index + 1 if is_name or compares else None


def _contested(context: Context) -> int | None:
    """ "Outperforms X by", and the Y of "beats X by 2x and Y by 3x"."""
    left = context.left
    if verb := comparatives.CONTESTS.last(context, left):
        return verb.stop
    if (index := _after_comparison(context, context.governor)) is not None:
        return index
    earlier = comparatives.CHANGE_VERBS.last(context, range(context.sentence.start, left.stop))
    beats = earlier and comparatives.CONTESTS.starting(context, earlier.start)
    if earlier and beats and context.link_word == "by":
        start = next((index for index in left if context[index].word not in JOINERS), context.link)
        return earlier.stop if start == context.link else start
    return None


def _opening(context: Context) -> int | None:
    """ "Compared with X, ..." covers each claim of its sentence."""
    before = range(context.sentence.start, context.first.start)
    found = comparatives.COMPARISONS.first(context, before)
    if found is None or found.stop - found.start < 2:
        return None
    belongs_to_another = context.where(is_a_marker, range(context.sentence.start, found.start))
    return None if belongs_to_another else found.stop


def _closing(context: Context) -> int | None:
    """So does a later comparison, if no verb stands between, or if it is the only one."""
    found = comparatives.COMPARISONS.find(context, context.sentence)
    found = [item for item in found if context[item.stop].kind != "number"]  # "(2 ms vs. 9 ms)"
    later = next((item for item in found if item.start >= context.tail.stop), None)
    if later is None or ";" in context.words[context.tail.start : later.start]:
        return None
    is_cut_off = has_verb(context, range(context.tail.stop, later.start))
    if is_cut_off and (len(found) > 1 or context[later.start].word == "over"):
        return None
    return _after_comparison(context, range(later.start, later.stop))


def _names(context: Context, index: int, nested: bool = False) -> list[Found[str]]:
    """names := name (("," name)* ","? "and" name)?"""
    if not (first := name_at(context, index)):
        return []
    # In "two systems, A and B" the names follow.
    counted = context[first.stop - 1].written.islower() and first.meaning.endswith("s")
    if counted and context[first.stop].word in (",", "(") and not nested:
        named = _names(context, first.stop + 1, nested=True)
        if len(named) > 1 and all(item.meaning[0].isupper() for item in named):
            return named
    found = [first]
    while len(found) < _MOST_NAMES and (joiner := LIST_JOINERS.starting(context, found[-1].stop)):
        other = name_at(context, joiner.stop)
        if not other or begins_clause(context, range(joiner.stop, other.stop)):
            break
        # Where one number has several baselines they are proper names, as a rule.
        is_ours = context[other.start].word in ("our", "its")
        if is_ours or (other.meaning.islower() and len(context.items) == 1):
            break
        found.append(other)
        if context[joiner.stop - 1].word == "and":
            return found
    return [first]


def name_at(tokens: Tokens, index: int) -> Found[str] | None:
    """name := PREAMBLE? ("using" | "both")? ARTICLE? noun_phrase name_end*"""
    if preamble := NAME_PREAMBLES.starting(tokens, index):
        index = preamble.stop
    index += tokens[index].word in ("using", "with", "both", "all", "even")
    index += tokens[index].written in ("a", "an", "the")
    phrase = noun_phrase(tokens, index + (tokens[index].word in ARTICLES))
    stop = phrase.stop
    if not phrase and tokens[index].written != "A":
        return None
    while stop < index + _LONGEST_NAME and (further := _name_end(tokens, stop)):
        stop = further
    opener = tokens[phrase.start]
    if phrase and opener.written.islower() and opener.word.endswith("ing"):
        stop = _action_end(tokens, stop)
    # "The old one based on" and "tools such as"
    stop -= stop > index + 1 and tokens.free(stop - 1).endswith(("ed", "such"))
    if comparatives.COMPARATIVES.ending(tokens, stop) and tokens[stop].word == "of":
        return None  # "The faster of A and B"
    words = range(index, stop)
    measure = measure_in(tokens, words)
    if measure and tokens[measure.start - 1].word.endswith("'s") and measure.start > index:
        return Found(tokens.plain(range(index, measure.start))[:-2], index, stop)  # "X's latency"
    return Found(tokens.plain(words), index, stop)


def _action_end(tokens: Tokens, index: int) -> int:
    """action_end := (ARTICLE noun_phrase)? (MANNER "a" noun_phrase)?, as in "summing in a loop" """
    if tokens[index].word in ARTICLES | {"it", "them"}:
        index = noun_phrase(tokens, index + 1).stop
    is_manner = tokens[index].word in ("in", "with", "through", "via")
    if is_manner and tokens[index + 1].word in ("a", "an"):
        index = noun_phrase(tokens, index + 2).stop
    return index


def _name_end(tokens: Tokens, index: int) -> int | None:
    """name_end := VERSION | "+" | "." noun_phrase, as in "cuDNN 9", "C++", "torch.compile" """
    token, after = tokens[index], tokens[index + 1]
    if tokens.reads(index - 1, "state of the art"):
        return noun_phrase(tokens, index + 2).stop
    if token.kind == "number" and after.glued and after.written.isupper() and after.kind == "word":
        return noun_phrase(tokens, index + 1).stop  # "3DGS"
    if token.kind == "number" and (not after.glued or after.word in (",", ".", ")")):
        return index + 1
    if token.glued and token.word == "." and after.glued and after.kind in ("word", "times"):
        return max(index + 2, noun_phrase(tokens, index + 1).stop)
    is_participle = token.word.endswith(("ed", "ing")) and token.word != "using"
    if is_participle and is_verb(tokens, index) and is_content(tokens, index + 1):
        return noun_phrase(tokens, index).stop  # "Older graph matching systems"
    return index + 1 if token.glued and token.word == "+" else None
