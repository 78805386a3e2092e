"""Finds the word of change among those that lead up to a quantity: "[cuts] the time by 9%"."""

from citeark.parsing.attributes.direction import any_change
from citeark.parsing.grammar.context_window import Context
from citeark.parsing.grammar.noun_phrase import is_content, is_verb, measure_in
from citeark.parsing.lexicon import comparatives, function_words, metrics, quantities
from citeark.parsing.lexicon.phrase_table import Found
from citeark.parsing.predicate import Direction
from citeark.parsing.tokenizer import Tokens

LEVEL_LINKS = ("to", "from", "→")


def change_before(context: Context) -> Found[Direction] | None:
    """before := change ... "by" | CHANGE_NOUN ... | CHANGE_VERB object"""
    tokens, link, governor = context.tokens, context.link_word, context.governor
    if comparatives.CROSSINGS.ending(tokens, context.items[0].start + 1):
        return None
    if link == "(" and (_follows_a_level(context) or context.is_pair) and _is_plain(context):
        return None
    if moved := _side_before(context) or _transfer(context) or _price(context):
        return moved
    if link == "by" or _stands_for_by(context):
        return _verb_before(tokens, context.left) or any_change(tokens, context.left)
    if link == "than" and context.next_word != "of":
        return comparatives.COMPARATIVES.ending(tokens, context.link)
    if subject := _change_as_subject(context):
        return subject
    noun = comparatives.CHANGE_NOUNS.last(tokens, governor)
    if link in LEVEL_LINKS and (not _is_range(context) or context.is_pair):
        # "Cut to 40%" gives the level that was reached, but an overhead is a change at any level.
        moved_thing = range(max(governor.start - 2, context.left.start), governor.start)
        noun = noun or comparatives.CHANGE_NOUNS.last(tokens, moved_thing)
        return noun if noun and noun.meaning in comparatives.LEVELLESS else None
    gains = ("better", "higher", "faster")
    if noun and link == "of" and noun.stop == context.link and noun.meaning in gains:
        return noun  # "A gain of 3% mAP"
    if measure_in(tokens, context.head) and not _is_object(context):
        return None
    if noun and link in (*function_words.COPULAS, "has", "have") and _is_no_subject(context, noun):
        return None
    if link in ("at", "for", "on") and not (noun and _leads_straight_to(context, noun)):
        return None
    if noun and _is_where_it_ends(context) and _is_used_as_verb(tokens, noun):
        return None
    if noun and (context.next_word != "of" or noun.stop > context.link):
        return noun
    if link in (":", "("):
        return _comparative_before(context)
    if (
        link in function_words.PREPOSITIONS | function_words.COPULAS
        or link.endswith("'s")
        or _is_multiple(context)
    ):
        return None
    if _is_where_it_ends(context):
        return None
    verb = _verb_before(tokens, governor)
    return verb if context.next_word != "of" or _is_object(context) else None


def _is_plain(context: Context) -> bool:
    """No overhead or speedup stands before the bracket, which would be a change at any level."""
    noun = comparatives.CHANGE_NOUNS.last(context.tokens, context.left[-3:])
    is_percent = context.items[0].marker == "percent"
    return is_percent and not (noun and noun.meaning in comparatives.LEVELLESS)


def _follows_a_level(context: Context) -> bool:
    """ "A jump to high win rates (95%)", but not "a drop in accuracy (2%)"."""
    tokens, link = context.tokens, context.link
    measure = measure_in(tokens, range(link - 1, link))
    is_high = context.items[0].low.value > 50 and context.items[0].marker == "percent"
    return is_high and measure is not None and metrics.is_level(measure.meaning)


def _is_where_it_ends(context: Context) -> bool:
    """ "Raises the rate above 90%" and "beats Wren 88% vs 71%" give levels."""
    first = context.items[0]
    crosses = context.tokens[first.start].word in ("above", "below")
    return first.marker == "percent" and (crosses or context.is_pair)


def _leads_straight_to(context: Context, noun: Found[Direction]) -> bool:
    """ "The overhead stays at 2%", but not "wins on gain faults at 97%"."""
    rest = range(noun.stop, context.link)
    is_kept = any(context.tokens[at].word in function_words.COPULAS for at in rest)
    return context.link_word == "at" and (not rest or is_kept or noun.meaning == "worse")


def _is_used_as_verb(tokens: Tokens, noun: Found[Direction]) -> bool:
    """ "Lifts the rate", "boosts recall"."""
    has_object = tokens[noun.stop].word in function_words.ARTICLES or is_content(tokens, noun.stop)
    return has_object and comparatives.CHANGE_VERBS.starting(tokens, noun.start) is not None


def _is_no_subject(context: Context, noun: Found[Direction]) -> bool:
    """ "Despite the loss, recall is 80%" and "recall after compression is 80%"."""
    tokens = context.tokens
    placed = tokens[noun.start - 1].word in ("after", "before", "under", "with", "without")
    follows_one = placed and measure_in(tokens, range(noun.start - 3, noun.start))
    between = tokens.words[noun.stop : context.link]  # "It drops to recall = 40%"
    return bool(follows_one) or "," in between or (context.link_word == "=" and "to" in between)


def _stands_for_by(context: Context) -> bool:
    """ "Beats it from 5% to 9%", "beats it up to 4%", "cuts it at an average of 4%"."""
    tokens, link, first = context.tokens, context.link_word, context.items[0]
    if link == "at" and not context.head and tokens.reads(context.link + 1, "an average of"):
        return bool(comparatives.CHANGE_VERBS.find(tokens, context.governor))
    bounded = (
        first.form == "up_to" and link not in function_words.PREPOSITIONS | function_words.JOINERS
    )
    verb = _verb_before(tokens, context.left)
    beats = verb and comparatives.CONTESTS.starting(tokens, verb.start)
    is_last = verb and not any(is_verb(tokens, at) for at in range(verb.stop, context.left.stop))
    return bool(beats and is_last) and (bounded or _is_range(context))


def _change_as_subject(context: Context) -> Found[Direction] | None:
    """ "The saving can reach 40%" and "the gain in recall grows to 9%"."""
    tokens, verb = context.tokens, context.link - (context.link_word == "to")
    if (
        context.head
        or context.next_word == "of"
        or not comparatives.ARRIVING.starting(tokens, verb)
    ):
        return None
    noun = comparatives.CHANGE_NOUNS.last(tokens, range(max(verb - 7, context.left.start), verb))
    if not noun:
        return None
    if tokens.reads(verb - 1, ", reaching") and not _may_be_a_level(tokens, noun.stop, verb):
        return noun  # "A cut in start-up time, reaching 9%"
    between = range(noun.stop, verb)
    if any(tokens[at].word in (",", "and", "it", "we", "that", "which") for at in between):
        return None
    is_subject = tokens[noun.stop].word in function_words.PREPOSITIONS or not any(
        is_content(tokens, at) and tokens[at].word not in quantities.FILLERS for at in between
    )
    return noun if is_subject else None


def _may_be_a_level(tokens: Tokens, start: int, stop: int) -> bool:
    """What "gains in accuracy, reaching 90%" reaches is the accuracy."""
    if stop - start == 1:
        return tokens[start - 1].word not in ("reduction", "reductions", "savings", "speedups")
    measure = measure_in(tokens, range(start, stop))
    return measure is None or measure.meaning not in (metrics.TIME, metrics.MEMORY)


def _side_before(context: Context) -> Found[Direction] | None:
    """ "Latency is down 30%" and "down by 30%", but not "slows down" or "make up 30%"."""
    tokens, stop = context.tokens, context.link + (context.link_word != "by")
    side = comparatives.SIDES.ending(tokens, stop)
    if (
        not side
        or tokens[stop].word == "the"
        or comparatives.CHANGE_VERBS.last(tokens, context.governor)
    ):
        return None
    is_arrow = tokens[side.start].kind == "sign"
    return side if is_arrow or measure_in(tokens, range(stop - 4, stop - 1)) else None


def _transfer(context: Context) -> Found[Direction] | None:
    """ "Adds 5% latency" and "costs 5% of the speed", but not "costs 5% of the memory"."""
    tokens, head = context.tokens, context.head
    verb = comparatives.TRANSFERS.ending(tokens, context.link + 1)
    if not verb or context.items[0].marker == "times":
        return None
    stop = head.stop + 4 if context.next_word == "to" else context.complement.stop
    measure = measure_in(tokens, range(head.start, stop))
    if verb.meaning == "worse" and not head and context.next_word in ("in", "on"):
        return verb  # "Costs 2% in area"
    if measure and verb.meaning == "worse":
        is_good = measure.meaning == metrics.SPEED or metrics.higher_is_better(measure.meaning)
        return verb if is_good else None
    return verb if measure and not metrics.is_level(measure.meaning) else None


def _price(context: Context) -> Found[Direction] | None:
    """ "At a CPU cost of 2%" and "at a 2% CPU cost", but not "at a cost of 2% of theirs"."""
    tokens, link = context.tokens, context.link
    if context.items[0].marker != "percent" or context.next_word == "of":
        return None
    noun = link - 1 if context.link_word == "of" else context.head.stop - 1
    opener = link - 4 if context.link_word == "of" else link
    is_priced = tokens[noun].word == "cost" and tokens.reads(opener, "at a")
    return Found("worse", noun, noun + 1) if is_priced else None


def _comparative_before(context: Context) -> Found[Direction] | None:
    """ "Less wear (30%)" and "cuts the time (30%)", but not "higher accuracy (90%)"."""
    tokens, near = context.tokens, context.left[-7:]
    measure = measure_in(tokens, near[-5:]) or measure_in(tokens, near)
    if context.is_pair or (measure and metrics.is_level(measure.meaning)):
        return None
    verb = measure and context.link_word == "(" and comparatives.CHANGE_VERBS.last(tokens, near)
    found = comparatives.COMPARATIVES.last(tokens, near[-5:]) or verb or None
    # "Beats human performance (60%)" and "superior performance (84%)" give a score.
    is_score = tokens[context.link - 1].word == "performance" and context.items[0].low.value > 50
    return None if is_score and found and found.meaning == "better" else found


def _is_multiple(context: Context) -> bool:
    """ "Beats a model 10x its size": the verb is not about the size."""
    return (
        context.next_word in function_words.OWNERS
        and measure_in(context.tokens, context.head) is not None
    )


def _is_range(context: Context) -> bool:
    return context.link_word == "from" and context.items[0].form == "range"


def _is_object(context: Context) -> bool:
    """ "Saves 40% of the memory" and "saves users 40% memory"."""
    before = range(max(context.link - 1, context.left.start), context.link + 1)
    verb = comparatives.CHANGE_VERBS.last(context.tokens, before)
    return bool(verb) and context.link_word not in function_words.PREPOSITIONS


def _verb_before(tokens: Tokens, window: range) -> Found[Direction] | None:
    """The last sure verb, or else the first word that can be one: "cuts the drop in speed"."""
    verbs = comparatives.CHANGE_VERBS.find(tokens, window)
    verbs = [verb for verb in verbs if tokens[verb.start - 1].word not in function_words.ARTICLES]
    sure = [verb for verb in verbs if is_verb(tokens, verb.start)]
    comparative = comparatives.COMPARATIVES.ending(tokens, window.stop - 1) if window else None
    verb = comparative or (sure[-1] if sure else verbs[0] if verbs else None)
    if verb and comparatives.CONTESTS.starting(tokens, verb.start) and _is_passive(tokens, verb):
        return verb._replace(meaning="worse" if verb.meaning == "better" else "better")
    return verb


def _is_passive(tokens: Tokens, verb: Found[Direction]) -> bool:
    """ "Is outperformed by 2x"."""
    return (
        tokens[verb.start].word.endswith("ed")
        and tokens[verb.start - 1].word in function_words.COPULAS
    )
