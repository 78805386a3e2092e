"""Signs that a number in running text is a result."""

from citeark.parsing.detection.rules import Rules, Sort
from citeark.parsing.grammar.context_window import Context
from citeark.parsing.grammar.noun_phrase import is_content, is_verb, measure_in
from citeark.parsing.lexicon import metrics, topics
from citeark.parsing.lexicon.comparatives import (
    CHANGE_NOUNS,
    CHANGE_VERBS,
    COMPARATIVES,
    COMPARISONS,
    CONTESTS,
    CROSSINGS,
    GAPS,
)
from citeark.parsing.lexicon.function_words import ARTICLES, COPULAS, PREPOSITIONS
from citeark.parsing.lexicon.numbers_and_hedges import VARYING
from citeark.parsing.lexicon.variant_words import QUALIFIERS

STATING = COPULAS | {"of", "to", "from", "at", "by", "(", ",", "-"}
RULES = Rules()
_MEASURED: tuple[Sort, ...] = ("factor", "time", "size", "link", "cost")


@RULES.add(*_MEASURED, "times", "twice", "fraction", "share")
def measure_follows(context: Context) -> object:
    """ "90% accuracy", "3 GB of memory"."""
    owned = context.next_word == "of" or context.first.spelling == "digits"
    return measure_in(context, context.head) or (owned and measure_in(context, context.complement))


@RULES.add(*_MEASURED, "share")
def measure_leads(context: Context) -> object:
    """ "A latency of 5 ms", but not "accuracy with 10% labels" or "the size for 5 MB"."""
    link = context.link_word
    if context.head and context.first.marker == "percent":
        return link == "of" and measure_in(context, range(context.link - 1, context.link))
    if link in STATING or is_verb(context, context.link):
        return measure_in(context, range(context.governor.start - 3, context.governor.stop))
    return link not in PREPOSITIONS and measure_in(context, context.left[-3:])


@RULES.add("factor", "times", "twice")
def comparison_follows(context: Context) -> object:
    """ "Three times faster", "twice the", "twice as", "5 times over"."""
    owned = context.next_word == "the" and context.last.spelling == "digits"
    is_linked = owned or context.next_word in ("that", "as", "over", "compared")
    return is_linked or (COMPARATIVES | CHANGE_NOUNS | GAPS).find(context, context.head)


@RULES.add("fraction", "share")
def as_follows(context: Context) -> object:
    """ "Half as long", "half that of Wren"."""
    is_of = context.reads(context.tail.start, "that of")
    return is_of or (context.next_word == "as" and context.head)


@RULES.add(*_MEASURED, "times")
def change_leads(context: Context) -> object:
    """ "Cut to 5 ms", "a gain of five times"."""
    return (CHANGE_VERBS | CHANGE_NOUNS | CONTESTS).find(context, context.governor)


@RULES.add("fraction", "share", "part")
def is_moved(context: Context) -> object:
    """ "Cut to 5%", "cut by half", "cut in half"."""
    crossed = CROSSINGS.ending(context, context.first.start + 1)
    linked = crossed or context.link_word in ("to", "from", "by", "in")
    # The verb of "rises by 9 points, to 87%" stands before the other number.
    window = context.before(11) if context.reads(context.link - 1, ", to") else context.governor
    return linked and CHANGE_VERBS.find(context, window)


@RULES.add("share", "part", "time", "link", "cost")
def is_achieved(context: Context) -> object:
    """ "Reaches 90%", "achieves a U of 90%"."""
    if context.link_word == "averages":
        return True
    if context.link_word == "of" and topics.RECORDS.ending(context, context.link):
        return True
    index = context.governor.start if context.link_word == "of" else context.link
    return topics.ACHIEVING.starting(context, index)


@RULES.add("time", "size", "cost")
def is_spent(context: Context) -> object:
    """ "Takes 5 s", "needs 2 GB"."""
    return topics.SPENDING.find(context, context.governor)


@RULES.add(*_MEASURED)
def is_sparing(context: Context) -> bool:
    """ "Only 5 s", "under 2 GB"."""
    first = context.first
    stops = range(context.link + 1, first.start + 2)
    return first.form == "at_most" or any(topics.SPARING.ending(context, index) for index in stops)


@RULES.add("share", "time", "size", "cost")
def is_a_pair(context: Context) -> bool:
    """ "9 ms vs 3 ms", "beats the other's 70%"."""
    return context.is_pair or (context.link_word.endswith("'s") and not context.head)


@RULES.add("factor")
def is_qualified(context: Context) -> bool:
    """A count has no "up to" or decimals, and needs a noun: "4x V2 boards"."""
    last = context.last
    if last.form != "point" or last.spelling != "digits" or QUALIFIERS.find(context, context.head):
        return True
    is_inside = context.link > context.sentence.start
    is_version = is_inside and context[context.link].written[0].isupper()
    return not is_version and (last.low.step < 1 or not context.head)


@RULES.add("times", "twice")
def is_no_count(context: Context) -> bool:
    """Nothing is run "2.5 times", or "by five times"."""
    return context.last.low.step < 1 or context.link_word == "by"


@RULES.add(*_MEASURED)
def stands_alone(context: Context) -> bool:
    """The clause says nothing else, as in a list of results."""
    labelled = context.link_word == ":" and len(context.left) <= 4
    return not context.head and (labelled or not context.where(is_content, context.left))


@RULES.add("time")
def is_quick(context: Context) -> bool:
    """Milliseconds are seldom a setting, nor is a time that something is done in."""
    return is_done_in(context) or is_timed(context) or _scale(context) < 1


def is_timed(context: Context) -> bool:
    """Nobody chooses 5.9 s."""
    high = context.first.high
    return high.step < 1 < high.value and _scale(context) <= 1


def _scale(context: Context) -> float:
    return context.first.parsed_unit.scale


@RULES.add("cost")
def is_per_item(context: Context) -> bool:
    """ "2 pJ per bit"."""
    return context.next_word in ("per", "/") or "/" in (context.last.unit or "")


@RULES.add("bare")
def counts_events(context: Context) -> object:
    """ "Zero allocations", "5 instructions per byte"."""
    is_a_cost = context.last.parsed_unit.dimension in ("instruction", "allocation")
    return is_a_cost or topics.COUNTED_EVENTS.starting(context, context.last.stop)


@RULES.add("bare")
def is_in_another_unit(context: Context) -> object:
    """ "A gain of 2 dB"."""
    told = measure_follows(context) or measure_leads(context) or is_achieved(context)
    told = told or is_spent(context) or change_leads(context) or comparison_follows(context)
    return told and topics.OTHER_UNITS.starting(context, context.last.stop)


@RULES.add("verb")
def moves_a_measure(context: Context) -> object:
    """ "Halves the latency" and "throughput doubles", but not "doubling the batch size"."""
    about = context.head or context.governor[-4:]
    last = context.last
    # "Nearly doubles it" and "halves the work" are results, whatever their object.
    halves = last.high.value < 1 and context.next_word in ARTICLES
    told = measure_in(context, about) or last.form != "point" or halves
    return told and not topics.SETTINGS.find(context, about)


@RULES.add("part", "link")
def is_run(context: Context) -> object:
    """ "Runs at 120 Hz", but not "links operating at 100 Gbps"."""
    running = topics.RUNNING.ending(context, context.link)
    is_main = context[context.link - 1].word != "operating"
    return context.link_word == "at" and running and is_main


@RULES.add("cost")
def is_done_in(context: Context) -> bool:
    """ "Trains in 8 GPU-hours"."""
    return context.link_word == "in" or context[context.first.start].word == "within"


@RULES.add("time")
def is_a_lead(context: Context) -> object:
    """ "3 minutes faster"."""
    found = COMPARATIVES.starting(context, context.head.start)
    return found and found.meaning in ("faster", "slower")


@RULES.add("part")
def measure_is(context: Context) -> object:
    """ "Its size is 20% of theirs"."""
    linked = context.link_word in (*COPULAS, "to", "at")
    return linked and measure_in(context, context.governor)


@RULES.add("share", "part")
def peak_follows(context: Context) -> object:
    window = context.right[:10] if context.next_word == "of" else context.head
    return topics.PEAK.find(context, window)


@RULES.add("share", "part")
def is_little_of_a_cost(context: Context) -> object:
    """ "Using only 20% of the tokens", "with just 20% of the memory"."""
    spent = is_spent(context) or measure_follows(context)
    return (is_sparing(context) and spent) or (is_spent(context) and measure_follows(context))


@RULES.add("part")
def is_part_of_a_metric(context: Context) -> object:
    """ "At 5% of the cost". After an unknown verb it may be what is kept or what is cut."""
    named = set(metrics.METRICS.within(context, context.complement))
    return context.link_word in ("at", "with", "in", "to", ",", "(") and named - {"traffic"}


@RULES.add("part")
def counts_successes(context: Context) -> object:
    """ "Succeeds in 86% of cases"."""
    went_well = (topics.SUCCEEDING | topics.ACHIEVING).find(context, context.left)
    tried = topics.TRIALS.find(context, context.right[:7])
    return context.link_word in ("in", "for", "on") and went_well and tried


@RULES.add("part")
def is_a_part_of_the_cost(context: Context) -> object:
    """ "Copies account for 80% of the runtime"."""
    named = metrics.METRICS.within(context, context.complement)
    accounts = context[context.link - 1].word.startswith("account")
    return accounts and {metrics.TIME, metrics.MEMORY}.intersection(named)


@RULES.add("share")
def is_a_listed_score(context: Context) -> object:
    """ "Reaches 4.1 on A, 97% on B", "beats Wren with 97% on B", "exceeds 97% on B"."""
    if context.next_word != "on":
        return False
    if context.link_word in (",", "and", ":"):
        return topics.ACHIEVING.find(context, context.before(20))
    near = context.before(8) if context.link_word == "with" else range(0)
    return CONTESTS.find(context, near) or CONTESTS.starting(context, context.first.start)


@RULES.add("share")
def is_stated(context: Context) -> bool:
    """ "TSR remains 98%": an acronym that no table lists, and its level."""
    name = context[context.link - 1].written
    is_linked = context.link_word in COPULAS - {":", "="}
    return is_linked and name.isupper() and len(name) > 1 and not context.head


@RULES.add("share")
def names_a_level(context: Context) -> object:
    """ "81% validity", "a utility of 74%"."""
    stated = not context.head and context.link_word in STATING
    return topics.LEVELS.find(context, context.left[-4:] if stated else context.head)


@RULES.add("share")
def is_exact(context: Context) -> bool:
    """What is chosen is round, so "84.3%" was measured. Not so a count: "12 cases (4.3%)"."""
    first = context.first
    if first.high.step >= 1 or first.high.value < 1:
        return False
    if not _speaks_of_results(context):
        return False
    before = (context[index] for index in context.before(3))
    counted = any(token.kind == "number" and not token.glued for token in before)
    is_first = context.left.start > context.link
    opens = is_first or context.link_word in ("that", ",", "", ".", "and", "or")
    goes_on = bool(context.head) or context.next_word in COPULAS  # "We find 55.4% fail"
    return not (context.link_word == "(" and counted) and not (opens and goes_on)


def _speaks_of_results(context: Context) -> object:
    sentence = context.sentence
    cues = topics.ACHIEVING | topics.LEVELS | topics.RECORDS | CONTESTS | COMPARISONS
    return measure_in(context, sentence) or cues.find(context, sentence)


@RULES.add("share")
def is_a_spread(context: Context) -> object:
    """ "The error of the fit on small inputs ranges between 7% and 22%"."""
    verb = context.link + (context.link_word != "from")
    varies = context.first.form == "range" and VARYING.ending(context, verb)
    return varies and measure_in(context, context.left)


@RULES.add("share")
def is_exceeded(context: Context) -> object:
    """ "Utilisation on large inputs exceeds 90%"."""
    is_verb_lead = CONTESTS.starting(context, context.first.start)
    return is_verb_lead and measure_in(context, context.left)


@RULES.add("part")
def is_an_object(context: Context) -> bool:
    """ "Hides 42% of the wait" and "is right 42% of the time", unlike "forms 42% of them"."""
    index = context.link
    if not is_content(context, index) or topics.COMPOSING.starting(context, index):
        return False
    is_subject = context[context.complement.stop].word in COPULAS  # "Shows 9% of them are"
    if is_subject or context.first.low.value == 100:
        return False
    is_inflected = context[index].written.islower() and context[index].word.endswith(("s", "ing"))
    return is_inflected or context.reads(context.tail.start, "of the time")


@RULES.add("part")
def is_borne_out(context: Context) -> object:
    """ "94% of the answers are correct"."""
    index = context.complement.stop
    is_linked = context[index].word in COPULAS
    return is_linked and topics.SUCCEEDING.find(context, range(index + 1, index + 3))


@RULES.add("part")
def is_of_a_yardstick(context: Context) -> object:
    """ "95% of cuBLAS", "94% of an oracle"."""
    whole = context.complement
    if not whole or context.first.low.value < 50:
        return False
    name = context[whole.start].written
    is_product = not name.islower() and not name.istitle() and not name.endswith("s")
    is_alone = len(whole) == 1 or measure_in(context, whole[-1:])
    return (is_product and is_alone) or topics.IDEALS.ending(context, whole.stop)
