"""Signs that a number in running text is a result. `results` says which count for what."""

from citeark.parsing.grammar.context_window import Context
from citeark.parsing.grammar.noun_phrase import is_content, is_verb, measure_in
from citeark.parsing.lexicon import comparatives, function_words, topics
from citeark.parsing.lexicon.qualifiers import QUALIFIERS
from citeark.units import parse_unit

STATING = function_words.COPULAS | {"of", "to", "from", "at", "by", "(", ",", "-"}


def always(context: Context) -> bool:
    return True


def measure_follows(context: Context) -> object:
    """ "90% accuracy", "3 GB of memory"."""
    tokens = context.tokens
    owned = context.next_word == "of" or context.items[0].spelling == "digits"
    return measure_in(tokens, context.head) or (owned and measure_in(tokens, context.complement))


def measure_leads(context: Context) -> object:
    """ "A latency of 5 ms", but not "accuracy with 10% labels" or "the size for 5 MB"."""
    tokens, link = context.tokens, context.link_word
    if context.head and context.items[0].marker == "percent":
        return link == "of" and measure_in(tokens, range(context.link - 1, context.link))
    if link in STATING or is_verb(tokens, context.link):
        return measure_in(tokens, range(context.governor.start - 3, context.governor.stop))
    return link not in function_words.PREPOSITIONS and measure_in(tokens, context.left[-3:])


def comparison_follows(context: Context) -> object:
    """ "Three times faster", "twice the", "twice as", "5 times over"."""
    tables = (comparatives.COMPARATIVES, comparatives.CHANGE_NOUNS, comparatives.GAPS)
    owned = context.next_word == "the" and context.items[-1].spelling == "digits"
    return (
        owned
        or context.next_word in ("that", "as", "over", "compared")
        or any(table.find(context.tokens, context.head) for table in tables)
    )


def as_follows(context: Context) -> object:
    """ "Half as long", "half that of Wren"."""
    is_of = context.tokens.reads(context.tail.start, "that of")
    return is_of or (context.next_word == "as" and context.head)


def change_leads(context: Context) -> object:
    """ "Cut to 5 ms", "a gain of five times"."""
    tables = (comparatives.CHANGE_VERBS, comparatives.CHANGE_NOUNS, comparatives.CONTESTS)
    return any(table.find(context.tokens, context.governor) for table in tables)


def is_moved(context: Context) -> object:
    """ "Cut to 5%", "cut by half", "cut in half"."""
    crossed = comparatives.CROSSINGS.ending(context.tokens, context.items[0].start + 1)
    linked = crossed or context.link_word in ("to", "from", "by", "in")
    # The verb of "rises by 9 points, to 87%" stands before the other number.
    window = (
        context.before(11) if context.tokens.reads(context.link - 1, ", to") else context.governor
    )
    return linked and comparatives.CHANGE_VERBS.find(context.tokens, window)


def is_achieved(context: Context) -> object:
    """ "Reaches 90%", "achieves a U of 90%"."""
    if context.link_word == "averages":
        return True
    if context.link_word == "of" and topics.RECORDS.ending(context.tokens, context.link):
        return True
    at = context.governor.start if context.link_word == "of" else context.link
    return topics.ACHIEVING.starting(context.tokens, at)


def is_spent(context: Context) -> object:
    """ "Takes 5 s", "needs 2 GB"."""
    return topics.SPENDING.find(context.tokens, context.governor)


def is_sparing(context: Context) -> bool:
    """ "Only 5 s", "under 2 GB"."""
    first = context.items[0]
    stops = range(context.link + 1, first.start + 2)
    return first.form == "at_most" or any(topics.SPARING.ending(context.tokens, at) for at in stops)


def is_a_pair(context: Context) -> bool:
    """ "9 ms vs 3 ms", "beats the other's 70%"."""
    return context.is_pair or (context.link_word.endswith("'s") and not context.head)


def is_qualified(context: Context) -> bool:
    """A count has no "up to" or decimals, and needs a noun: "4x V2 boards"."""
    tokens, last = context.tokens, context.items[-1]
    if last.form != "point" or last.spelling != "digits" or QUALIFIERS.find(tokens, context.head):
        return True
    is_version = context.link > context.sentence.start and tokens[context.link].written[0].isupper()
    return not is_version and (last.low.step < 1 or not context.head)


def is_no_count(context: Context) -> bool:
    """Nothing is run "2.5 times", or "by five times"."""
    return context.items[-1].low.step < 1 or context.link_word == "by"


def stands_alone(context: Context) -> bool:
    """The clause says nothing else, as in a list of results."""
    tokens = context.tokens
    labelled = context.link_word == ":" and len(context.left) <= 4
    return not context.head and (labelled or not any(is_content(tokens, at) for at in context.left))


def is_quick(context: Context) -> bool:
    """Milliseconds are seldom set-up, nor is a time that something is done in."""
    return is_done_in(context) or is_timed(context) or _scale(context) < 1


def is_timed(context: Context) -> bool:
    """Nobody chooses 5.9 s."""
    high = context.items[0].high
    return high.step < 1 < high.value and _scale(context) <= 1


def _scale(context: Context) -> float:
    return parse_unit(context.items[0].unit or "").scale


def is_per_item(context: Context) -> bool:
    """ "2 pJ per bit"."""
    return context.next_word in ("per", "/") or "/" in (context.items[-1].unit or "")


def is_a_tally(context: Context) -> object:
    """ "Zero allocations"."""
    return topics.TALLIES.starting(context.tokens, context.items[-1].stop)


def is_in_another_unit(context: Context) -> object:
    """ "A gain of 2 dB"."""
    told = measure_follows(context) or measure_leads(context) or is_achieved(context)
    return topics.OTHER_UNITS.starting(context.tokens, context.items[-1].stop) and (
        told or is_spent(context) or change_leads(context) or comparison_follows(context)
    )


def moves_a_measure(context: Context) -> object:
    """ "Halves the latency" and "throughput doubles", but not "doubling the batch size"."""
    tokens, about = context.tokens, context.head or context.governor[-4:]
    last = context.items[-1]
    # "Nearly doubles it" and "halves the work" are results, whatever their object.
    halves = last.high.value < 1 and context.next_word in function_words.ARTICLES
    told = measure_in(tokens, about) or last.form != "point" or halves
    return told and not topics.SETTINGS.find(tokens, about)


def is_run(context: Context) -> object:
    """ "Runs at 120 Hz", but not "links operating at 100 Gbps"."""
    running = topics.RUNNING.ending(context.tokens, context.link)
    is_main = context.tokens[context.link - 1].word != "operating"
    return context.link_word == "at" and running and is_main


def is_done_in(context: Context) -> bool:
    """ "Trains in 8 GPU-hours"."""
    return context.link_word == "in" or context.tokens[context.items[0].start].word == "within"


def is_a_lead(context: Context) -> object:
    """ "3 minutes faster"."""
    found = comparatives.COMPARATIVES.starting(context.tokens, context.head.start)
    return found and found.meaning in ("faster", "slower")
