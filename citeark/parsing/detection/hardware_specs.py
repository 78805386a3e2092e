"""Signs that a size or a rate describes a machine or its input, and is no result."""

from citeark.parsing.detection import result_cues
from citeark.parsing.grammar.context_window import Context
from citeark.parsing.grammar.noun_phrase import is_content, is_verb, measure_in
from citeark.parsing.lexicon import comparatives, function_words, hardware, metrics, topics
from citeark.units import parse_unit


def is_a_layout(context: Context) -> bool:
    """A few bytes are the size of a field, unless they are what a call or an item costs."""
    unit = context.items[-1].unit or ""
    if unit.startswith("bit"):
        return True
    is_cost = result_cues.is_per_item(context) or context.is_pair or _is_used(context)
    return parse_unit(unit).scale <= 1 and not is_cost and not result_cues.stands_alone(context)


def sizes_an_input(context: Context) -> bool:
    """ "Files over 2 GB" and "raises the buffer to 2 MB", but not "cuts the file to 2 MB"."""
    tokens, first = context.tokens, context.items[0]
    moves = comparatives.CHANGE_VERBS.within(tokens, context.left)
    around = range(context.governor.start - 3, context.complement.stop)
    if set(metrics.METRICS.within(tokens, around)) - {"size"} or "lower" in moves:
        return False
    near = context.before(7)
    if topics.CONDITIONS.find(tokens, near) or topics.SETTINGS.find(tokens, near):
        return not result_cues.is_spent(context) or first.form == "at_least"
    return "higher" in moves or (first.form == "at_least" and not result_cues.is_spent(context))


def sizes_a_thing(context: Context) -> bool:
    """ "For a 2 GB binary", "8 GB modules", "replies under 9 kB" and "2x faster at 1 KB"."""
    tokens, head, link = context.tokens, context.head, context.link
    if _is_used_up(context):
        return False
    if context.link_word in ("at", "for"):
        is_of_a_size = metrics.MEMORY in metrics.METRICS.within(tokens, context.governor)
        return not topics.RUNNING.ending(tokens, link) and not is_of_a_size
    if head and not measure_in(tokens, head) and not result_cues.comparison_follows(context):
        is_counted = context.items[0].form == "point" and link == context.items[0].start - 1
        is_stated = result_cues.measure_leads(context) and context.link_word != "of"
        is_input = tokens[head[-1]].word.endswith("s") or topics.STORED.ending(tokens, head.stop)
        return bool(is_input) and is_counted and not is_stated
    is_thing = is_content(tokens, link) and not is_verb(tokens, link)
    named = is_thing and (
        tokens[link].word.endswith("s") or not measure_in(tokens, range(link - 1, link + 1))
    )
    is_placed = not {"for", "on"}.isdisjoint(tokens.words[max(link - 4, 0) : link])
    is_large = context.items[0].form == "up_to" and tokens[link].word.endswith("s")
    return named and is_placed and (context.items[0].strict or is_large)


def _is_used_up(context: Context) -> bool:
    return context.is_pair or bool(topics.USAGE.find(context.tokens, context.head))


def is_a_load(context: Context) -> object:
    """ "Faster than Wren at 9 req/s", "5 ms at 9 req/s", not "runs at 9 req/s"."""
    tokens, near = context.tokens, context.before(9)
    placed = context.link_word in ("at", "under") and not topics.RUNNING.find(tokens, near)
    is_offered = parse_unit(context.items[0].unit or "").dimension in ("request", "query")
    timed = is_offered and parse_unit(tokens[context.link - 1].written).is_time
    begins = context.link == context.sentence.start or tokens[context.link - 1].word == ","
    opens = is_offered and begins and context.next_word == ","
    return (
        placed
        and not context.head
        and (timed or opens or comparatives.COMPARISONS.find(tokens, near))
    )


def describes_a_machine(context: Context) -> object:
    """ "Each node is equipped with ... 1 TB/s", "a GPU with 80 GB and 2 TB/s"."""
    tokens, start = context.tokens, context.items[0].start
    before = range(context.sentence.start, start)
    equipped = topics.EQUIPPING.last(tokens, before)
    if is_specified(context) or (equipped and not _moves_on(context, equipped.stop)):
        return True
    owner = hardware.PARTS.last(tokens, before[-16:])
    if not owner or tokens[owner.stop].word not in ("with", "has", "have"):
        return False
    return not _is_used(context) and not any(is_verb(tokens, at) for at in range(owner.stop, start))


def _moves_on(context: Context, start: int) -> object:
    """From the machine to what happened on it: "On a testbed of ..., the time falls to 5 ms"."""
    tokens, since = context.tokens, range(start, context.items[0].start)
    is_told = any(is_verb(tokens, at) and tokens[at].word.endswith("s") for at in since[-6:])
    is_timed = (
        parse_unit(context.items[0].unit or "").is_time
        and context.link_word in function_words.COPULAS
    )
    return (
        result_cues.is_done_in(context)
        or is_timed
        or (is_told and not result_cues.is_achieved(context))
    )


def is_specified(context: Context) -> bool:
    """ "Hardware: ... 9 TFLOPS", "a theoretical 2 TB/s" and "a GPU which has a peak of ..."."""
    tokens, governor = context.tokens, context.governor
    if topics.SPEC_LABELS.starting(tokens, context.sentence.start):
        return True
    if topics.ACHIEVING.find(tokens, governor) or context.is_pair:
        return False
    owner = hardware.PARTS.last(tokens, context.before(11))
    is_owned = owner is not None and tokens.reads(owner.stop, "which has")
    near = governor[-7:] if context.link_word == "of" else governor[-1:]
    return is_owned or bool(topics.RATED.find(tokens, near))


def is_a_capacity(context: Context) -> object:
    """ "With 16 GB" and "two CPUs, 64 GB of RAM", but not "with only 2 GB"."""
    tokens = context.tokens
    if "capacity" in (tokens[at].word for at in (context.link - 1, *context.head)):
        return not result_cues.change_leads(context)
    if tokens.reads(context.items[0].start, "at least") and result_cues.is_spent(context):
        return True  # "Requires at least 8 GB"
    is_listed = context.link_word in ("and", ",") and hardware.PARTS.find(
        tokens, context.before(12)
    )
    if _is_used(context) or (result_cues.measure_leads(context) and not is_listed):
        return False
    if tokens[context.items[-1].stop - 1].word == "+":  # "8GB+ RAM" is what to buy.
        return True
    if {context.link_word, tokens.free(context.governor.start - 1)} & {"with", "has", "have"}:
        return True
    told = result_cues.is_spent(context) or result_cues.change_leads(context) or context.is_pair
    return context.link_word == "on" or (hardware.PARTS.find(tokens, context.sentence) and not told)


def _is_used(context: Context) -> object:
    return result_cues.is_sparing(context) or topics.USAGE.find(context.tokens, context.head)


def sets_the_scene(context: Context) -> bool:
    """ "At 40 Gbps line rate, ..." and "For large inputs (36 GB), ..."."""
    tokens, start = context.tokens, context.sentence.start
    if tokens[start].word not in ("at", "for", "under", "given", "on") or _is_used(context):
        return False
    stop = context.items[-1].stop
    if "," not in tokens.words[stop : stop + 5] or (context.link != start and context.head):
        return False
    return not any(
        is_verb(tokens, at)
        or tokens[at].word in (",", *function_words.COPULAS)
        or topics.RUNNING.starting(tokens, at)
        for at in range(start, stop)
    )


def rates_a_machine(context: Context) -> object:
    """ "On a GPU with 160 TFLOPS"."""
    tokens, link = context.tokens, context.link
    return is_specified(context) or (
        context.link_word == "with"
        and tokens.reads(link - 3, "on a")
        and hardware.PARTS.ending(tokens, link)
    )


def is_recorded(context: Context) -> object:
    """ "Filmed at 30 fps"."""
    return context.link_word == "at" and topics.RECORDED.ending(context.tokens, context.link)


def is_a_daily_flow(context: Context) -> bool:
    """ "Satellites send 2 TB per day" is the size of a problem."""
    is_daily = (context.items[-1].unit or "").endswith("/day")
    return is_daily and not (result_cues.is_achieved(context) or result_cues.change_leads(context))


def is_a_clock(context: Context) -> bool:
    """ "A Xeon at 2.4 GHz", but not "achieves 2.4 GHz"."""
    moved = comparatives.CHANGE_VERBS.find(context.tokens, context.before(14))
    is_raised = context.link_word in ("from", "to") and moved
    return context.next_word in ("mhz", "ghz") and not (
        result_cues.is_achieved(context) or is_raised
    )
