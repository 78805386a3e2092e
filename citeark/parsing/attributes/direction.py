"""The word that makes a quantity a change, and says which way it goes: in, after or before it."""

from citeark.parsing.grammar.context_window import REACH, Context
from citeark.parsing.grammar.noun_phrase import (
    has_verb,
    is_content,
    is_verb,
    measure_in,
    noun_phrase,
)
from citeark.parsing.grammar.number_with_unit import Quantity
from citeark.parsing.lexicon import metrics, numbers_and_hedges, topics
from citeark.parsing.lexicon.comparatives import (
    ARRIVING,
    CHANGE_NOUNS,
    CHANGE_VERBS,
    CHANGE_WORDS,
    COMPARATIVES,
    CONTESTS,
    CROSSINGS,
    LEVELLESS,
    SIDES,
    TRANSFERS,
    VIRTUES,
)
from citeark.parsing.lexicon.function_words import ARTICLES, COPULAS, JOINERS, OWNERS, PREPOSITIONS
from citeark.parsing.lexicon.phrase_table import Found
from citeark.parsing.predicate import Direction
from citeark.parsing.tokenizer import Tokens

_JUDGED: dict[Direction, Direction] = {"higher": "better", "lower": "worse"}
LEVEL_LINKS = ("to", "from", "→")


def own_change(context: Context, quantity: Quantity) -> Found[Direction] | None:
    """ "Halves", "+3%" and "within 3% of" need no other word."""
    index = quantity.start
    if quantity.direction:
        return Found(quantity.direction, index, quantity.stop)
    if context[index].word != "within" or (quantity.marker == "percent" and _is_an_error(context)):
        return None
    return Found("worse", index, quantity.stop)


def _is_an_error(context: Context) -> bool:
    """ "Within 1% error" and "the error stays within 1%", but not "within 1% error of Wren"."""
    head = context.head
    before = metrics.METRICS.within(context, context.left[-7:])[-1:]
    named = metrics.METRICS.within(context, head) if head else before
    return context[head.stop].word != "of" and any(map(metrics.is_error, named))


def change_after(context: Context) -> Found[Direction] | None:
    """after := COMPARATIVE | ... CHANGE_NOUN | CHANGE_VERB | "above" | "below", in the head"""
    head = context.head
    nouns = [noun for noun in CHANGE_NOUNS.find(context, head) if _is_last(context, noun)]
    if context[head.start].word == "as" and VIRTUES.find(context, head):
        return Found("better", head.start, head.start + 1)  # "Twice as energy-efficient"
    if comparative := COMPARATIVES.first(context, head):
        if comparative.meaning in ("higher", "lower") and VIRTUES.find(context, head):
            return comparative._replace(meaning=_JUDGED[comparative.meaning])
        # In "20% extra speedup" the noun says what is meant.
        adds = context[comparative.start].word in ("extra", "additional") and nouns
        return nouns[-1] if adds and nouns[-1].meaning != "worse" else comparative
    if nouns:
        # An overhead that is reduced is a gain: "a 40% overhead reduction".
        return next((noun for noun in nouns if noun.meaning == "lower"), nouns[0])
    if not head and (noun := _noun_in_complement(context) or _passive_after(context)):
        return noun
    side = SIDES.starting(context, head.start)
    if side and not context[head.start].compound and not context.is_pair:
        rest = noun_phrase(context, side.stop)
        is_under = context[side.start].word == "under"
        return None if is_under and topics.CIRCUMSTANCES.find(context, rest) else side
    if head and context[head.stop].word in ("saved", "gained", "shaved"):  # "90% time saved"
        return CHANGE_VERBS.starting(context, head.stop)
    verb = CHANGE_VERBS.starting(context, head.start) if head else None
    return verb if verb and not context[head.start].word.endswith("ing") else None


def _noun_in_complement(context: Context) -> Found[Direction] | None:
    """ "40% in area savings", but not "40% of the savings"."""
    words = context.complement
    if len(words) < 2 or words.start != context.tail.start + 1 or context.link_word == "by":
        return None
    if context[words.start].word in ("extra", "additional"):  # "2% of extra space"
        return COMPARATIVES.starting(context, words.start)
    noun = CHANGE_NOUNS.ending(context, words.stop)
    is_gain = noun and noun.meaning in ("lower", "better") and noun.start in words[1:]
    return noun if is_gain else None


def _passive_after(context: Context) -> Found[Direction] | None:
    """ "40% of the memory can be saved"."""
    index = context.complement.stop
    index += context[index].word in ("can", "could", "will")
    is_saved = context[index].word in COPULAS and context[index + 1].word in ("saved", "reduced")
    is_part = context.next_word == "of" and context.first.marker == "percent"
    return CHANGE_VERBS.starting(context, index + 1) if is_saved and is_part else None


def _is_last(context: Context, noun: Found[Direction]) -> bool:
    """Not so in "compression speed" and "reduction kernel speedup"."""
    rest = range(noun.stop, context.head.stop)
    timed = {metrics.SPEED, metrics.TIME, metrics.THROUGHPUT, "faster", "slower"}
    later = (*metrics.METRICS.within(context, rest), *CHANGE_NOUNS.within(context, rest))
    if context[noun.stop].word == "error":  # "Speedup error"
        return False
    return noun.meaning != "lower" or timed.isdisjoint(later)


def any_change(tokens: Tokens, *windows: range) -> Found[Direction] | None:
    """The last word of change in the first window that has one."""
    for window in windows:
        if found := CHANGE_WORDS.find(tokens, window):
            return max(found, key=lambda item: item.start)
    return None


def change_before(context: Context) -> Found[Direction] | None:
    """before := change ... "by" | CHANGE_NOUN ... | CHANGE_VERB object"""
    link, governor = context.link_word, context.governor
    if CROSSINGS.ending(context, context.first.start + 1):
        return None
    if link == "(" and (_follows_a_level(context) or context.is_pair) and _is_plain(context):
        return None
    if moved := _side_before(context) or _transfer(context) or _price(context):
        return moved
    if link == "by" or _stands_for_by(context):
        is_cut_short = len(context.left) == REACH  # By a long list of those that it beats.
        far = CONTESTS.last(context, context.before(2 * REACH)) if is_cut_short else None
        near = _verb_before(context, context.left) or any_change(context, context.left)
        return near or (far and CHANGE_VERBS.starting(context, far.start))
    if link == "than" and context.next_word != "of":
        return COMPARATIVES.ending(context, context.link)
    if subject := _change_as_subject(context):
        return subject
    noun = CHANGE_NOUNS.last(context, governor)
    if link in LEVEL_LINKS and (not _is_range(context) or context.is_pair):
        # "Cut to 40%" gives the level that was reached, but an overhead is a change at any level.
        moved_thing = range(max(governor.start - 2, context.left.start), governor.start)
        noun = noun or CHANGE_NOUNS.last(context, moved_thing)
        return noun if noun and noun.meaning in LEVELLESS else None
    gains = ("better", "higher", "faster")
    if noun and link == "of" and noun.stop == context.link and noun.meaning in gains:
        return noun  # "A gain of 3% mAP"
    if measure_in(context, context.head) and not _is_object(context):
        return None
    if noun and link in (*COPULAS, "has", "have") and _is_no_subject(context, noun):
        return None
    if link in ("at", "for", "on") and not (noun and _leads_straight_to(context, noun)):
        return None
    if noun and _is_where_it_ends(context) and _is_used_as_verb(context, noun):
        return None
    if noun and (context.next_word != "of" or noun.stop > context.link):
        return noun
    if link in (":", "("):
        return _comparative_before(context)
    is_linked = link in PREPOSITIONS | COPULAS or link.endswith("'s")
    if is_linked or _is_multiple(context) or _is_where_it_ends(context):
        return None
    verb = _verb_before(context, governor)
    return verb if context.next_word != "of" or _is_object(context) else None


def _is_plain(context: Context) -> bool:
    """No overhead or speedup stands before the bracket, which would be a change at any level."""
    noun = CHANGE_NOUNS.last(context, context.left[-3:])
    is_percent = context.first.marker == "percent"
    return is_percent and not (noun and noun.meaning in LEVELLESS)


def _follows_a_level(context: Context) -> bool:
    """ "A jump to high win rates (95%)", but not "a drop in accuracy (2%)"."""
    link = context.link
    measure = measure_in(context, range(link - 1, link))
    is_high = context.first.low.value > 50 and context.first.marker == "percent"
    return is_high and measure is not None and metrics.is_level(measure.meaning)


def _is_where_it_ends(context: Context) -> bool:
    """ "Raises the rate above 90%" and "beats Wren 88% vs 71%" give levels."""
    first = context.first
    crosses = context[first.start].word in ("above", "below")
    return first.marker == "percent" and (crosses or context.is_pair)


def _leads_straight_to(context: Context, noun: Found[Direction]) -> bool:
    """ "The overhead stays at 2%", but not "wins on gain faults at 97%"."""
    rest = range(noun.stop, context.link)
    is_kept = context.has(rest, COPULAS)
    return context.link_word == "at" and (not rest or is_kept or noun.meaning == "worse")


def _is_used_as_verb(tokens: Tokens, noun: Found[Direction]) -> bool:
    """ "Lifts the rate", "boosts recall"."""
    has_object = tokens[noun.stop].word in ARTICLES or is_content(tokens, noun.stop)
    return has_object and CHANGE_VERBS.starting(tokens, noun.start) is not None


def _is_no_subject(context: Context, noun: Found[Direction]) -> bool:
    """ "Despite the loss, recall is 80%" and "recall after compression is 80%"."""
    placed = context[noun.start - 1].word in ("after", "before", "under", "with", "without")
    follows_one = placed and measure_in(context, range(noun.start - 3, noun.start))
    between = context.words[noun.stop : context.link]  # "It drops to recall = 40%"
    return bool(follows_one) or "," in between or (context.link_word == "=" and "to" in between)


def _stands_for_by(context: Context) -> bool:
    """ "Beats it from 5% to 9%", "beats it up to 4%", "cuts it at an average of 4%"."""
    link, first = context.link_word, context.first
    if link == "of" and sized_by(context):
        return True
    if link == "at" and not context.head and context.reads(context.link + 1, "an average of"):
        return bool(CHANGE_VERBS.find(context, context.governor))
    bounded = first.form == "up_to" and link not in PREPOSITIONS | JOINERS
    verb = _verb_before(context, context.left)
    beats = verb and CONTESTS.starting(context, verb.start)
    is_last = verb and not has_verb(context, range(verb.stop, context.left.stop))
    return bool(beats and is_last) and (bounded or _is_range(context))


def sized_by(context: Context) -> str | None:
    """The "absolute" of "by an absolute success rate of 9%"."""
    for index in context.positions(context.left[-7:], ("absolute", "relative")):
        if context[index - 2].word == "by" and noun_phrase(context, index).stop == context.link:
            return context[index].word
    return None


def _change_as_subject(context: Context) -> Found[Direction] | None:
    """ "The saving can reach 40%" and "the gain in recall grows to 9%"."""
    verb = context.link - (context.link_word == "to")
    if context.head or context.next_word == "of" or not ARRIVING.starting(context, verb):
        return None
    noun = CHANGE_NOUNS.last(context, range(max(verb - 7, context.left.start), verb))
    if not noun:
        return None
    if context.reads(verb - 1, ", reaching") and not _may_be_a_level(context, noun.stop, verb):
        return noun  # "A cut in start-up time, reaching 9%"
    between = range(noun.stop, verb)
    if context.has(between, (",", "and", "it", "we", "that", "which")):
        return None
    words = {context[index].word for index in context.where(is_content, between)}
    is_subject = context[noun.stop].word in PREPOSITIONS or words <= numbers_and_hedges.FILLERS
    return noun if is_subject else None


def _may_be_a_level(tokens: Tokens, start: int, stop: int) -> bool:
    """What "gains in accuracy, reaching 90%" reaches is the accuracy."""
    if stop - start == 1:
        return tokens[start - 1].word not in ("reduction", "reductions", "savings", "speedups")
    measure = measure_in(tokens, range(start, stop))
    return measure is None or measure.meaning not in (metrics.TIME, metrics.MEMORY)


def _side_before(context: Context) -> Found[Direction] | None:
    """ "Latency is down 30%" and "down by 30%", but not "slows down" or "make up 30%"."""
    stop = context.link + (context.link_word != "by")
    side = SIDES.ending(context, stop)
    if not side or context[stop].word == "the" or CHANGE_VERBS.last(context, context.governor):
        return None
    is_arrow = context[side.start].kind == "sign"
    return side if is_arrow or measure_in(context, range(stop - 4, stop - 1)) else None


def _transfer(context: Context) -> Found[Direction] | None:
    """ "Adds 5% latency" and "costs 5% of the speed", but not "costs 5% of the memory"."""
    head = context.head
    verb = TRANSFERS.ending(context, context.link + 1)
    if not verb or context.first.marker == "times":
        return None
    stop = head.stop + 4 if context.next_word == "to" else context.complement.stop
    measure = measure_in(context, range(head.start, stop))
    if verb.meaning == "worse" and not head and context.next_word in ("in", "on"):
        return verb  # "Costs 2% in area"
    if measure and verb.meaning == "worse":
        is_good = measure.meaning == metrics.SPEED or metrics.higher_is_better(measure.meaning)
        return verb if is_good else None
    return verb if measure and not metrics.is_level(measure.meaning) else None


def _price(context: Context) -> Found[Direction] | None:
    """ "At a CPU cost of 2%" and "at a 2% CPU cost", but not "at a cost of 2% of theirs"."""
    link = context.link
    if context.first.marker != "percent" or context.next_word == "of":
        return None
    noun = link - 1 if context.link_word == "of" else context.head.stop - 1
    opener = link - 4 if context.link_word == "of" else link
    is_priced = context[noun].word == "cost" and context.reads(opener, "at a")
    return Found("worse", noun, noun + 1) if is_priced else None


def _comparative_before(context: Context) -> Found[Direction] | None:
    """ "Less wear (30%)" and "cuts the time (30%)", but not "higher accuracy (90%)"."""
    near = context.left[-7:]
    measure = measure_in(context, near[-5:]) or measure_in(context, near)
    if context.is_pair or (measure and metrics.is_level(measure.meaning)):
        return None
    verb = measure and context.link_word == "(" and CHANGE_VERBS.last(context, near)
    found = COMPARATIVES.last(context, near[-5:]) or verb or None
    # "Beats human performance (60%)" and "superior performance (84%)" give a score.
    is_score = context[context.link - 1].word == "performance" and context.first.low.value > 50
    return None if is_score and found and found.meaning == "better" else found


def _is_multiple(context: Context) -> bool:
    """ "Beats a model 10x its size": the verb is not about the size."""
    return context.next_word in OWNERS and measure_in(context, context.head) is not None


def _is_range(context: Context) -> bool:
    return context.link_word == "from" and context.first.form == "range"


def _is_object(context: Context) -> bool:
    """ "Saves 40% of the memory" and "saves users 40% memory"."""
    before = range(max(context.link - 1, context.left.start), context.link + 1)
    verb = CHANGE_VERBS.last(context, before)
    return bool(verb) and context.link_word not in PREPOSITIONS


def _verb_before(tokens: Tokens, window: range) -> Found[Direction] | None:
    """The last sure verb, or else the first word that can be one: "cuts the drop in speed"."""
    verbs = CHANGE_VERBS.find(tokens, window)
    verbs = [verb for verb in verbs if tokens[verb.start - 1].word not in ARTICLES]
    sure = [verb for verb in verbs if is_verb(tokens, verb.start)]
    comparative = COMPARATIVES.ending(tokens, window.stop - 1) if window else None
    verb = comparative or (sure[-1] if sure else verbs[0] if verbs else None)
    if not verb or not CONTESTS.starting(tokens, verb.start):
        return verb
    if tokens[verb.start].word.endswith("ed") and tokens[verb.start - 1].word in COPULAS:
        # "Is outperformed by 2x"
        return verb._replace(meaning="worse" if verb.meaning == "better" else "better")
    return verb
