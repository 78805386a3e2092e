"""Signs that a number is no result, whatever its cues."""

from citeark.parsing.detection import result_cues
from citeark.parsing.detection.rules import Rules
from citeark.parsing.grammar.context_window import Context
from citeark.parsing.grammar.noun_phrase import has_verb, is_verb, measure_in
from citeark.parsing.lexicon import topics
from citeark.parsing.lexicon.comparatives import CHANGE_NOUNS, CHANGE_VERBS
from citeark.parsing.lexicon.function_words import ARTICLES, COPULAS

RULES = Rules()


@RULES.add("factor", "time")
def is_zero(context: Context) -> bool:
    """ "0x" starts a hexadecimal number."""
    return context.last.high.value == 0


@RULES.add("fraction")
def is_a_frequency(context: Context) -> bool:
    """ "Fails a third of the time", but not "runs in a third of the time"."""
    of_time = any(context.reads(context.tail.start, item) for item in ("of the time", "the time"))
    is_spent = result_cues.is_spent(context) or result_cues.is_sparing(context)
    taken = is_spent or context.link_word in ("in", "to")
    return of_time and not taken and not result_cues.stands_alone(context)


@RULES.add("time", "size", "cost")
def changes_a_setting(context: Context) -> object:
    """ "The timeout is raised from 5 s to 9 s"."""
    link = context.link
    setting = topics.SETTINGS.last(context, context.before(7))
    if setting is None or context[setting.start].compound or result_cues.is_achieved(context):
        return False
    if context.link_word not in (*COPULAS, "from", "to", "of"):
        return False
    if context.link_word == "of" and setting.stop < link - 2:
        return False
    return not (measure_in(context, range(setting.stop, link)) or measure_in(context, context.head))


@RULES.add("time", "size")
def is_supposed(context: Context) -> object:
    """ "If it takes over 5 s", "must stay below 2 GB"."""
    near = context.before(8)
    found = topics.SUPPOSING.last(context, near)
    if found and context[found.start].word == "targeting":  # "A design targeting X takes"
        return not has_verb(context, range(found.stop, near.stop))
    return found and "," not in context.words[found.stop : near.stop]


@RULES.add("fraction")
def is_a_make_up(context: Context) -> bool:
    """ "Accounts for half of the emissions" compares nothing."""
    verb = context.link - (context.link_word in ("for", "up"))
    return context.next_word == "of" and bool(topics.MAKING_UP.starting(context, verb))


@RULES.add("factor", "times")
def is_a_span(context: Context) -> bool:
    """ "The inputs span four orders of magnitude", "an order-of-magnitude estimate"."""
    last = context.last
    if last.spelling != "orders" or result_cues.comparison_follows(context):
        return False
    if context.head:
        return context[last.stop - 1].compound and not result_cues.measure_follows(context)
    return context.link_word in ("span", "spans", "spanning", "spanned", "across", "covering")


@RULES.add("factor", "times")
def grows_an_input(context: Context) -> object:
    """ "As the workload grows by 100x"."""
    verb = context.link - (context.link_word == "by")
    is_condition = not {"when", "as", "if"}.isdisjoint(context.between(verb - 5, verb))
    is_input = (topics.INPUTS | topics.SETTINGS).ending(context, verb)
    return is_condition and is_input and not context.head


@RULES.add("fraction", "part", "change")
def is_of_people(context: Context) -> object:
    """ "60% of respondents", "70% of papers"."""
    found = topics.POPULATIONS.find(context, context.complement)
    return context.next_word == "of" and any(not context[item.start].compound for item in found)


@RULES.add("share")
def is_a_condition(context: Context) -> object:
    """ "2x faster at 95% recall", but not "runs at 95% utilisation"."""
    placed = context.link_word in ("at", "on", "for", "under", "despite") and context.head
    return placed and not topics.RUNNING.ending(context, context.link)


@RULES.add("time")
def is_a_duration(context: Context) -> object:
    """ "Trained for 3 days", "after 5 s", "3 days ago"."""
    is_measured = result_cues.is_sparing(context) or result_cues.is_timed(context)
    lasts = context.link_word in ("for", "after", "with", "on") and not is_measured
    lasts = lasts or (context.link_word == "at" and context.first.unit in ("h", "hours"))
    dated = context.next_word in ("ago", "later", "earlier", "old", "ahead", "into")
    if context.next_word in ("after", "before"):  # Not so in "9 s before, 3 s after".
        dated = context[context.tail.start + 1].kind == "word"
    return (lasts or (dated and not context.is_pair)) and not measure_in(context, context.head)


@RULES.add("share")
def is_a_badge(context: Context) -> bool:
    """ "100% test coverage" describes a project, where "reaches 93% coverage" is a result."""
    words = context.words[context.head.start : context.head.stop]
    is_badge = words[-1:] == ("coverage",) and context.first.high.value == 100
    is_badge = is_badge or words[-2:] == ("test", "coverage")
    return is_badge and not result_cues.is_achieved(context)


@RULES.add("time")
def is_material(context: Context) -> bool:
    """ "Ten hours of robot play", but not "ten hours of training"."""
    what = context.complement
    if context.reads(context.link - 1, "duration of"):  # "Clips with a mean duration of 9 s"
        return bool(topics.CONDITIONS.find(context, context.before(9)))
    if context.next_word != "of" or context.last.parsed_unit.scale < 60:
        return False
    return not measure_in(context, what) and not topics.EFFORTS.find(context, what)


@RULES.add("share", "time", "size", "link", "bandwidth", "work")
def is_held(context: Context) -> bool:
    """ "At the same latency of 5 ms", but not "reaches the same accuracy of 90%"."""
    held = topics.HELD.last(context, context.before(8))
    if not held or context.link_word != "of":
        return False
    between = range(held.stop, context.link)
    if has_verb(context, between) or context.has(between, {","}):
        return False
    index = held.start - 1 - (context[held.start - 1].word in ARTICLES)
    return context[index].word in ("at", "under", "given", "for")


@RULES.add("share")
def is_a_tried_rate(context: Context) -> bool:
    """ "Holds at fault rates up to 40%", but not "fails at a rate of 40%"."""
    noun = context.link - (context.link_word in ("of", "from"))
    if context.link_word in ("from", "to"):  # "As the noise ratio rises to 50%"
        verb = CHANGE_VERBS.ending(context, context.link)
        if verb and topics.CONDITIONS.ending(context, verb.start):
            return True
    placed = {"at", "under", "across"}.intersection(context.between(noun - 3, noun))
    return context[noun].word in ("rates", "ratios", "levels") and bool(placed)


@RULES.add("factor", "times")
def scales_an_input(context: Context) -> object:
    """ "On tasks that are 4x longer", "the corpus is 10x larger"."""
    if context.next_word not in ("larger", "longer", "bigger"):
        return False
    index = context.link
    is_compared = context[context.head.stop].word == "than"
    if is_compared and topics.COLLECTIONS.find(context, context.tail[:9]):
        return True
    if context.link_word not in COPULAS:
        is_object = context[index - 1].word in ("on", "a", "with", "to")  # "On inputs 9x longer"
        return is_object and topics.INPUTS.ending(context, index + 1)
    if "whose" in (near := context.between(index - 4, index)):
        index -= len(near) - near.index("whose")
    index -= context[index - 1].word in ("that", "which")
    return topics.INPUTS.ending(context, index - (context[index - 1].word == ","))


@RULES.add("factor", "times", "share", "time", "size", "link", "bandwidth", "work", "cost")
def is_arranged(context: Context) -> bool:
    """ "We sweep the power from 150 W to 400 W", but not "we inject faults, and it takes 5 ms"."""
    near = context.before(22)
    verb = topics.ARRANGING.last(context, near)
    if not verb or result_cues.is_a_lead(context) or CHANGE_NOUNS.find(context, context.head):
        return False
    return not any(
        is_verb(context, index)
        or topics.RUNNING.starting(context, index)
        or CHANGE_VERBS.starting(context, index)
        or context[index].word in (*COPULAS, "which", "that", "where", "it", ";", "find")
        or (context[index - 1].word in (",", "and") and context[index].word.endswith(("ing", "ed")))
        for index in range(verb.stop, near.stop)
    )


@RULES.add("factor", "times", "change")
def is_a_trend(context: Context) -> object:
    """ "Grows by 10x per year", "is projected to grow 4-fold"."""
    moves = context.link_word == "by" or CHANGE_VERBS.starting(context, context.link)
    is_forecast = topics.FORECASTS.find(context, context.before(5))
    return moves and (is_forecast or topics.GROWTH.find(context, context.tail[:2]))


@RULES.add("share", "change")
def is_a_trigger(context: Context) -> object:
    """ "If it regresses by more than 5%", "whenever the load exceeds 80%"."""
    return context.first.strict and is_supposed(context)


@RULES.add("factor", "times")
def sizes_the_scene(context: Context) -> object:
    """ "For a 4x longer context", "on a dataset 100 times the size"."""
    head = context.head
    if context.reads(head.start, "the size"):
        return topics.INPUTS.ending(context, context.link + 1)
    is_placed = context.link_word in ("on", "for", "under", "during", "despite")
    grows = context.next_word in ("larger", "longer", "bigger")
    return is_placed and grows and topics.INPUTS.find(context, head)
