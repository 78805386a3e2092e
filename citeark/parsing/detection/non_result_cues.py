"""Signs that a number is no result, whatever its cues. `results` says which count for what."""

from citeark.parsing.detection import result_cues
from citeark.parsing.grammar.context_window import Context
from citeark.parsing.grammar.noun_phrase import is_verb, measure_in
from citeark.parsing.lexicon import comparatives, function_words, topics
from citeark.units import parse_unit


def is_zero(context: Context) -> bool:
    """ "0x" starts a hexadecimal number."""
    return context.items[-1].high.value == 0


def is_a_frequency(context: Context) -> bool:
    """ "Fails a third of the time", but not "runs in a third of the time"."""
    of_time = any(
        context.tokens.reads(context.tail.start, one) for one in ("of the time", "the time")
    )
    taken = (
        context.link_word in ("in", "to")
        or result_cues.is_spent(context)
        or result_cues.is_sparing(context)
    )
    return of_time and not taken and not result_cues.stands_alone(context)


def changes_a_setting(context: Context) -> object:
    """ "The timeout is raised from 5 s to 9 s"."""
    tokens, link = context.tokens, context.link
    setting = topics.SETTINGS.last(tokens, context.before(7))
    if setting is None or tokens[setting.start].compound or result_cues.is_achieved(context):
        return False
    if context.link_word not in (*function_words.COPULAS, "from", "to", "of"):
        return False
    if context.link_word == "of" and setting.stop < link - 2:
        return False
    return not (measure_in(tokens, range(setting.stop, link)) or measure_in(tokens, context.head))


def is_supposed(context: Context) -> object:
    """ "If it takes over 5 s", "must stay below 2 GB"."""
    near = context.before(8)
    found = topics.SUPPOSING.last(context.tokens, near)
    if found and context.tokens[found.start].word == "targeting":  # "A design targeting X takes"
        return not any(is_verb(context.tokens, at) for at in range(found.stop, near.stop))
    return found and "," not in context.tokens.words[found.stop : near.stop]


def is_a_make_up(context: Context) -> bool:
    """ "Accounts for half of the emissions" compares nothing."""
    verb = context.link - (context.link_word in ("for", "up"))
    return context.next_word == "of" and bool(topics.MAKING_UP.starting(context.tokens, verb))


def is_a_span(context: Context) -> bool:
    """ "The inputs span four orders of magnitude", "an order-of-magnitude estimate"."""
    last = context.items[-1]
    if last.spelling != "orders" or result_cues.comparison_follows(context):
        return False
    if context.head:
        return context.tokens[last.stop - 1].compound and not result_cues.measure_follows(context)
    return context.link_word in ("span", "spans", "spanning", "spanned", "across", "covering")


def grows_an_input(context: Context) -> object:
    """ "As the workload grows by 100x"."""
    tokens, verb = context.tokens, context.link - (context.link_word == "by")
    is_condition = not {"when", "as", "if"}.isdisjoint(tokens.words[max(verb - 5, 0) : verb])
    tables = (topics.INPUTS, topics.SETTINGS)
    is_input = any(table.ending(tokens, verb) for table in tables)
    return is_condition and is_input and not context.head


def is_of_people(context: Context) -> object:
    """ "60% of respondents", "70% of papers"."""
    found = topics.POPULATIONS.find(context.tokens, context.complement)
    return context.next_word == "of" and any(
        not context.tokens[one.start].compound for one in found
    )


def is_a_condition(context: Context) -> object:
    """ "2x faster at 95% recall", but not "runs at 95% utilisation"."""
    placed = context.link_word in ("at", "on", "for", "under", "despite") and context.head
    return placed and not topics.RUNNING.ending(context.tokens, context.link)


def is_a_duration(context: Context) -> object:
    """ "Trained for 3 days", "after 5 s", "3 days ago"."""
    lasts = context.link_word in ("for", "after", "with", "on") and not result_cues.is_sparing(
        context
    )
    lasts = lasts and not result_cues.is_timed(context)
    lasts = lasts or (context.link_word == "at" and context.items[0].unit in ("h", "hours"))
    dated = context.next_word in (
        "ago",
        "later",
        "earlier",
        "old",
        "after",
        "before",
        "ahead",
        "into",
    )
    if context.next_word in ("after", "before"):  # Not so in "9 s before, 3 s after".
        dated = context.tokens[context.tail.start + 1].kind == "word"
    return (lasts or (dated and not context.is_pair)) and not measure_in(
        context.tokens, context.head
    )


def is_a_badge(context: Context) -> bool:
    """ "100% test coverage" describes a project, where "reaches 93% coverage" is a result."""
    words = context.tokens.words[context.head.start : context.head.stop]
    is_badge = words[-1:] == ("coverage",) and context.items[0].high.value == 100
    is_badge = is_badge or words[-2:] == ("test", "coverage")
    return is_badge and not result_cues.is_achieved(context)


def is_material(context: Context) -> bool:
    """ "Ten hours of robot play", but not "ten hours of training"."""
    tokens, what = context.tokens, context.complement
    if tokens.reads(context.link - 1, "duration of"):  # "Clips with a mean duration of 9 s"
        return bool(topics.CONDITIONS.find(tokens, context.before(9)))
    if context.next_word != "of" or parse_unit(context.items[-1].unit or "").scale < 60:
        return False
    return not measure_in(tokens, what) and not topics.EFFORTS.find(tokens, what)


def is_held(context: Context) -> bool:
    """ "At the same latency of 5 ms", but not "reaches the same accuracy of 90%"."""
    tokens, held = context.tokens, topics.HELD.last(context.tokens, context.before(8))
    if (
        not held
        or context.link_word != "of"
        or any(
            is_verb(tokens, at) or tokens[at].word == "," for at in range(held.stop, context.link)
        )
    ):
        return False
    at = held.start - 1 - (tokens[held.start - 1].word in function_words.ARTICLES)
    return tokens[at].word in ("at", "under", "given", "for")


def is_a_tried_rate(context: Context) -> bool:
    """ "Holds at fault rates up to 40%", but not "fails at a rate of 40%"."""
    tokens, noun = context.tokens, context.link - (context.link_word in ("of", "from"))
    if context.link_word in ("from", "to"):  # "As the noise ratio rises to 50%"
        verb = comparatives.CHANGE_VERBS.ending(tokens, context.link)
        if verb and topics.CONDITIONS.ending(tokens, verb.start):
            return True
    placed = {"at", "under", "across"}.intersection(tokens.words[max(noun - 3, 0) : noun])
    return tokens[noun].word in ("rates", "ratios", "levels") and bool(placed)


def scales_an_input(context: Context) -> object:
    """ "On tasks that are 4x longer", "the corpus is 10x larger"."""
    if context.next_word not in ("larger", "longer", "bigger"):
        return False
    tokens, at = context.tokens, context.link
    if tokens[context.head.stop].word == "than" and topics.COLLECTIONS.find(
        tokens, context.tail[:9]
    ):
        return True
    if context.link_word not in function_words.COPULAS:
        is_object = tokens[at - 1].word in ("on", "a", "with", "to")  # "On inputs 9x longer"
        return is_object and topics.INPUTS.ending(tokens, at + 1)
    if "whose" in (near := tokens.words[max(at - 4, 0) : at]):
        at -= len(near) - near.index("whose")
    at -= tokens[at - 1].word in ("that", "which")
    return topics.INPUTS.ending(tokens, at - (tokens[at - 1].word == ","))


def is_arranged(context: Context) -> bool:
    """ "We sweep the power from 150 W to 400 W", but not "we inject faults, and it takes 5 ms"."""
    tokens, near = context.tokens, context.before(22)
    verb = topics.ARRANGING.last(tokens, near)
    if (
        not verb
        or result_cues.is_a_lead(context)
        or comparatives.CHANGE_NOUNS.find(tokens, context.head)
    ):
        return False
    return not any(
        is_verb(tokens, at)
        or topics.RUNNING.starting(tokens, at)
        or comparatives.CHANGE_VERBS.starting(tokens, at)
        or tokens[at].word in (*function_words.COPULAS, "which", "that", "where", "it", ";", "find")
        or (tokens[at - 1].word in (",", "and") and tokens[at].word.endswith(("ing", "ed")))
        for at in range(verb.stop, near.stop)
    )


def is_a_trend(context: Context) -> object:
    """ "Grows by 10x per year", "is projected to grow 4-fold"."""
    tokens = context.tokens
    moves = context.link_word == "by" or comparatives.CHANGE_VERBS.starting(tokens, context.link)
    is_forecast = topics.FORECASTS.find(tokens, context.before(5))
    return moves and (is_forecast or topics.GROWTH.find(tokens, context.tail[:2]))


def is_a_trigger(context: Context) -> object:
    """ "If it regresses by more than 5%", "whenever the load exceeds 80%"."""
    return context.items[0].strict and is_supposed(context)


def sizes_the_scene(context: Context) -> object:
    """ "For a 4x longer context", "on a dataset 100 times the size"."""
    tokens, head = context.tokens, context.head
    if tokens.reads(head.start, "the size"):
        return topics.INPUTS.ending(tokens, context.link + 1)
    is_placed = context.link_word in ("on", "for", "under", "during", "despite")
    grows = context.next_word in ("larger", "longer", "bigger")
    return is_placed and grows and topics.INPUTS.find(tokens, head)
