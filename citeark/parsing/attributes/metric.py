"""What a list of quantities is about: its metrics, its statistic and its qualifiers."""

from typing import TypeVar

from citeark.parsing.attributes.kind import Effect
from citeark.parsing.grammar.bare_comparison import name_after
from citeark.parsing.grammar.context_window import Context
from citeark.parsing.grammar.noun_phrase import (
    begins_clause,
    is_content,
    is_verb,
    measure_in,
    named_measure,
    noun_phrase,
)
from citeark.parsing.grammar.percentile import percentile_at
from citeark.parsing.lexicon import function_words, metrics, topics
from citeark.parsing.lexicon.comparatives import (
    AGGREGATES,
    BASELINE_LINKS,
    CHANGE_NOUNS,
    COMPARATIVES,
    CONTESTS,
    IMPLIED_METRICS,
)
from citeark.parsing.lexicon.phrase_table import Found, Phrases, word_set
from citeark.parsing.lexicon.variant_words import QUALIFIERS
from citeark.parsing.tokenizer import Tokens

T = TypeVar("T")

_SETTING_OPENERS = word_set("at on for with when , and across using without despite")
_FIGURES = word_set("numbers figures values results rates gains speedups improvements")
_NO_NOUNS = QUALIFIERS | AGGREGATES | COMPARATIVES | CHANGE_NOUNS
_AMOUNTS = (("number", "of"), ("amount", "of"))


def nearest(context: Context, phrases: Phrases[T]) -> Found[T] | None:
    """What follows a number binds tighter than what leads up to it."""
    return phrases.first(context, context.right) or phrases.last(context, context.left)


def find_metrics(context: Context, effect: Effect) -> list[Found[str]]:
    """Several where the words list them: "less time and memory". "In-memory" names none."""
    found = _metrics(context, effect)
    before = (context[one.start - 1] for one in found)
    return [] if any(token.word == "in" and token.compound for token in before) else found


def _metrics(context: Context, effect: Effect) -> list[Found[str]]:
    if change := _greater_change(context, effect):
        return [change]
    compares = effect.change is not None and effect.change.meaning in ("higher", "lower")
    told = range(effect.change.start, effect.change.stop + 1) if effect.change else range(0)
    implied = IMPLIED_METRICS.first(context, context.head)
    implied = implied or IMPLIED_METRICS.first(context, told)
    if _is_of_earlier_figures(context):
        implied = None
    windows = _windows(context, effect)
    for window in windows:
        if context.words[window.stop - 1 : window.stop + 1] in _AMOUNTS and window:
            window = noun_phrase(context, window.stop + 1)
        if found := measure_in(context, window):
            return _listed(context, window, _in_full(context, window, found), nouns_count=compares)
        if compares and (noun := _noun(context, window)):
            return [implied] if implied else _listed(context, window, noun, nouns_count=True)
    start = subject_of(context, context.governor.start).start
    before = metrics.METRICS.last(context, range(start, context.left.stop))
    is_speed = effect.change is not None and effect.change.meaning in ("faster", "slower")
    if (
        before
        and (implied or is_speed)
        and "," in context.between(before.stop, context.link + is_speed)
    ):
        before = None
    if before and context.reads(_bracket_before(context, before.start), "( e . g"):
        before = None
    further = _first_metric(context) or _passive_subject(context, effect)
    further = further or before or implied or find_affected(context)
    if not further and context.first.marker == "bare":  # "An FID score of 7.2"
        score = topics.SCORES.first(context, context.governor)
        is_named = score and not context[score.start].word.startswith("score")
        further = named_measure(context, score.start) if score and is_named else None
    other = measure_in(context, context.governor)
    if other and not further and effect.kind == "share":
        return [_in_full(context, context.governor, other)]
    return [further] if further else []


def _bracket_before(context: Context, index: int) -> int:
    """The last one, opening or closing."""
    return max(context.positions(range(context.left.start, index), ("(", ")")), default=-1)


def _passive_subject(context: Context, effect: Effect) -> Found[str] | None:
    """ "The [latency] of cold calls can be cut by"."""
    verb = effect.change
    if not verb or verb.stop != context.link or context.link_word != "by":
        return None
    is_passive = context.has(range(verb.start - 2, verb.start), function_words.COPULAS)
    if not is_passive or CONTESTS.starting(context, verb.start):
        return None
    before = range(context.left.start, verb.start)
    start = max(context.positions(before, (",", "that", "and")), default=before.start)
    article = next(iter(context.positions(range(start, verb.start), {"the"})), None)
    return None if article is None else measure_in(context, noun_phrase(context, article + 1))


def _is_of_earlier_figures(context: Context) -> bool:
    """ "These numbers are 50% larger" is about whatever the numbers were, and not about a size."""
    subject = subject_of(context, context.link + 1)
    is_predicate = context.link_word in function_words.COPULAS and bool(subject)
    return is_predicate and context[subject[-1]].word in _FIGURES


def _windows(context: Context, effect: Effect) -> list[range]:
    """The noun phrases that can name the metric, the likeliest first."""
    change = effect.change
    head, complement = context.head, context.complement
    if context.first.spelling == "none" and name_after(context, context.first) == head.start:
        return []  # The head is the baseline.
    if change and change.start in head:
        # "40% [less] memory", "a 40% memory [saving]" and "a 40% [cut] in memory".
        return [range(change.stop, head.stop), range(head.start, change.start), complement]
    if not change or change.start not in context.left or CONTESTS.starting(context, change.start):
        return [head, complement]
    index = change.stop + (context[change.stop].word in ("in", "of"))
    index += context[index].word in function_words.ARTICLES | {"both"}
    object_ = noun_phrase(context, index)
    object_ = range(object_.start, min(object_.stop, context.left.stop))
    # "[Cuts] the memory by 40%", "a memory [saving] of 40%" and "memory [falls] by 40%".
    subject = subject_of(context, change.start)
    if not is_verb(context, change.start) and not object_ and measure_in(context, subject):
        return [subject]
    return [object_, head, complement]


def subject_of(context: Context, verb: int) -> range:
    """The noun phrase before a verb: "[mean latency] is cut"."""
    start = stop = verb - (context[verb - 1].word in function_words.COPULAS)
    while start > max(context.left.start, stop - 5) and is_content(context, start - 1):
        start -= 1
    return range(start, stop)


def _in_full(tokens: Tokens, window: range, found: Found[str]) -> Found[str]:
    """ "Detection rate", and not just "rate"."""
    before = _noun(tokens, range(max(window.start, found.start - 2), found.start))
    if before is None or metrics.is_listed(found.meaning):
        return found
    return Found(tokens.plain(range(before.start, found.stop)).lower(), before.start, found.stop)


def _greater_change(context: Context, effect: Effect) -> Found[str] | None:
    """ "2x higher speedup" compares two speedups, and not two times."""
    head, change = context.head, effect.change
    if not change or change.meaning != "higher" or not COMPARATIVES.starting(context, change.start):
        return None
    words = range(change.stop, head.stop)
    noun = CHANGE_NOUNS.last(context, words) if change.start in head else None
    if noun is None or noun.meaning == "worse" or metrics.METRICS.starting(context, noun.stop):
        return None
    return Found(context.plain(range(words.start, noun.stop)).lower(), words.start, noun.stop)


def _noun(tokens: Tokens, window: range) -> Found[str] | None:
    """ "Page faults" in "3x fewer page faults": a metric that no table lists."""
    words = tokens.where(_is_noun, window)
    is_a_pass = QUALIFIERS.find(tokens, window[:1]) and tokens[window[-1]].word in ("pass", "phase")
    if is_a_pass or not words or tokens[words[-1]].word in ("percentile", "tile", "ile"):
        return None
    name = tokens.plain(range(words[0], words[-1] + 1)).lower()
    return Found(name, words[0], words[-1] + 1)


def _is_noun(tokens: Tokens, index: int) -> bool:
    is_adverb = tokens.free(index).endswith("ly")
    return is_content(tokens, index) and not is_adverb and not _NO_NOUNS.starting(tokens, index)


def _listed(
    context: Context, window: range, first: Found[str], nouns_count: bool
) -> list[Found[str]]:
    """metrics := metric ("," metric)* ","? ("and" | "or") metric"""
    found, index = [first], window.stop
    limit = context.left.stop if first.start in context.left else context.tail.stop
    while joiner := function_words.LIST_JOINERS.starting(context, index):
        phrase = noun_phrase(context, joiner.stop + (context[joiner.stop].word == "the"))
        if not phrase or phrase.stop > limit or begins_clause(context, phrase):
            break
        known = measure_in(context, phrase)
        if known and known.start > phrase.start and not named_measure(context, first.start):
            return [known]  # "Read and write latency"
        last = context[phrase[-1]].word
        is_one = " " not in context.quote(phrase)
        is_noun = last.endswith("s") or (is_one and not last.endswith(("ed", "ing")))
        if not (other := known or (_noun(context, phrase) if nouns_count and is_noun else None)):
            break
        found, index = [*found, other], phrase.stop
        if context[joiner.stop - 1].word != ",":
            return found
    return [first]


def _first_metric(context: Context) -> Found[str] | None:
    """Further right, until the settings begin."""
    right = context.right
    modified = QUALIFIERS.ending(context, context.head.stop)  # "Less forward and backward time"
    rest = range(context.head.stop + bool(modified), right.stop)
    stop = context.until(rest, _SETTING_OPENERS)
    found = metrics.METRICS.first(context, range(right.start, stop))
    return found and measure_in(context, noun_phrase(context, found.start))


def find_affected(context: Context) -> Found[str] | None:
    """ "An overhead of 4% on response time", but not "4% on memory tests"."""
    words = noun_phrase(context, context.head.stop + 1)
    found = measure_in(context, words) if context[context.head.stop].word == "on" else None
    return found if found and found.stop == words.stop else None


def find_percentile(context: Context) -> Found[float] | None:
    places = (*context.right, *reversed(context.left))
    return next(filter(None, (percentile_at(context, index) for index in places)), None)


def find_qualifiers(context: Context, of_is_baseline: bool) -> list[Found[str]]:
    """In "faster than fp16 in the backward pass", only "backward" describes the subject."""
    found = []
    tail = context.own_tail
    for window in (context.left, tail):
        index, in_baseline = window.start, False
        while index < window.stop:
            qualifier = QUALIFIERS.starting(context, index)
            if qualifier and not in_baseline:
                found.append(qualifier)
            elif BASELINE_LINKS.starting(context, index) or (
                of_is_baseline and window is tail and context.free(index) == "of"
            ):
                in_baseline = True
            elif context.free(index) in ("in", "on", "for", "during", ","):
                in_baseline = False
            index = qualifier.stop if qualifier else index + 1
    return found


def find_object(context: Context, earlier: Effect) -> list[Found[str]]:
    """The "stalls" of "cuts spills by 9% and stalls by 5%", whose verb is that of `earlier`.

    In "cuts the memory of A by 9% and B by 5%" the object is the same.
    """
    verb = earlier.change
    if not verb or CONTESTS.starting(context, verb.start):
        return []
    start = next((index for index in context.left if is_content(context, index)), context.link)
    window = noun_phrase(context, start)
    named = metrics.METRICS.first(context, range(verb.stop, start))
    is_owner = named and context[noun_phrase(context, named.start).stop].word == "of"
    found = measure_in(context, window) or (None if is_owner else _noun(context, window))
    return [found] if found else []
