"""Signs that a percentage with no word of change is a result."""

from citeark.parsing.detection.result_cues import STATING, is_sparing, is_spent, measure_follows
from citeark.parsing.grammar.context_window import Context
from citeark.parsing.grammar.noun_phrase import is_content, measure_in
from citeark.parsing.lexicon import comparatives, function_words, metrics, topics


def measure_is(context: Context) -> object:
    """ "Its size is 20% of theirs"."""
    linked = context.link_word in (*function_words.COPULAS, "to", "at")
    return linked and measure_in(context.tokens, context.governor)


def peak_follows(context: Context) -> object:
    window = context.right[:10] if context.next_word == "of" else context.head
    return topics.PEAK.find(context.tokens, window)


def is_little_of_a_cost(context: Context) -> object:
    """ "Using only 20% of the tokens", "with just 20% of the memory"."""
    spent = is_spent(context) or measure_follows(context)
    return (is_sparing(context) and spent) or (is_spent(context) and measure_follows(context))


def is_part_of_a_metric(context: Context) -> object:
    """ "At 5% of the cost". After an unknown verb it may be what is kept or what is cut."""
    named = set(metrics.METRICS.within(context.tokens, context.complement))
    return context.link_word in ("at", "with", "in", "to", ",", "(") and named - {"traffic"}


def counts_successes(context: Context) -> object:
    """ "Succeeds in 86% of cases"."""
    tokens = context.tokens
    went_well = any(one.find(tokens, context.left) for one in (topics.SUCCEEDING, topics.ACHIEVING))
    tried = topics.TRIALS.find(tokens, context.right[:7])
    return context.link_word in ("in", "for", "on") and went_well and tried


def is_a_part_of_the_cost(context: Context) -> object:
    """ "Copies account for 80% of the runtime"."""
    named = metrics.METRICS.within(context.tokens, context.complement)
    accounts = context.tokens[context.link - 1].word.startswith("account")
    return accounts and {metrics.TIME, metrics.MEMORY}.intersection(named)


def is_a_listed_score(context: Context) -> object:
    """ "Reaches 4.1 on A, 97% on B", "beats Wren with 97% on B", "exceeds 97% on B"."""
    tokens = context.tokens
    if context.next_word != "on":
        return False
    if context.link_word in (",", "and", ":"):
        return topics.ACHIEVING.find(tokens, context.before(20))
    near = context.before(8) if context.link_word == "with" else range(0)
    return comparatives.CONTESTS.find(tokens, near) or comparatives.CONTESTS.starting(
        tokens, context.items[0].start
    )


def is_stated(context: Context) -> bool:
    """ "TSR remains 98%": an acronym that no table lists, and its level."""
    name = context.tokens[context.link - 1].written
    is_linked = context.link_word in function_words.COPULAS - {":", "="}
    return is_linked and name.isupper() and len(name) > 1 and not context.head


def names_a_level(context: Context) -> object:
    """ "81% validity", "a utility of 74%"."""
    stated = not context.head and context.link_word in STATING
    return topics.LEVELS.find(context.tokens, context.left[-4:] if stated else context.head)


def is_exact(context: Context) -> bool:
    """What is chosen is round, so "84.3%" was measured. Not so a tally: "12 cases (4.3%)"."""
    tokens, first = context.tokens, context.items[0]
    if first.high.step >= 1 or first.high.value < 1:
        return False
    if not _speaks_of_results(context):
        return False
    counted = any(tokens[at].kind == "number" and not tokens[at].glued for at in context.before(3))
    opens = (
        context.link_word in ("that", ",", "", ".", "and", "or")
        or context.left.start > context.link
    )
    goes_on = (
        bool(context.head) or context.next_word in function_words.COPULAS
    )  # "We find 55.4% fail"
    return not (context.link_word == "(" and counted) and not (opens and goes_on)


def _speaks_of_results(context: Context) -> bool:
    tables = (
        topics.ACHIEVING,
        topics.LEVELS,
        topics.RECORDS,
        comparatives.CONTESTS,
        comparatives.COMPARISONS,
    )
    tokens, sentence = context.tokens, context.sentence
    return bool(measure_in(tokens, sentence)) or any(one.find(tokens, sentence) for one in tables)


def is_exceeded(context: Context) -> object:
    """ "Utilisation on large inputs exceeds 90%"."""
    is_verb_lead = comparatives.CONTESTS.starting(context.tokens, context.items[0].start)
    return is_verb_lead and measure_in(context.tokens, context.left)


def is_an_object(context: Context) -> bool:
    """ "Hides 42% of the wait" and "is right 42% of the time", unlike "forms 42% of them"."""
    tokens = context.tokens
    at = context.link
    if not is_content(tokens, at) or topics.COMPOSING.starting(tokens, at):
        return False
    is_subject = (
        tokens[context.complement.stop].word in function_words.COPULAS
    )  # "Shows 9% of them are"
    if is_subject or context.items[0].low.value == 100:
        return False
    is_inflected = tokens[at].written.islower() and tokens[at].word.endswith(("s", "ing"))
    return is_inflected or tokens.reads(context.tail.start, "of the time")


def is_borne_out(context: Context) -> object:
    """ "94% of the answers are correct"."""
    at = context.complement.stop
    is_linked = context.tokens[at].word in function_words.COPULAS
    return is_linked and topics.SUCCEEDING.find(context.tokens, range(at + 1, at + 3))


def is_of_a_yardstick(context: Context) -> object:
    """ "95% of cuBLAS", "94% of an oracle"."""
    tokens, whole = context.tokens, context.complement
    if not whole or context.items[0].low.value < 50:
        return False
    name = tokens[whole.start].written
    is_product = not name.islower() and not name.istitle() and not name.endswith("s")
    is_alone = len(whole) == 1 or measure_in(tokens, whole[-1:])
    return (is_product and is_alone) or topics.IDEALS.ending(tokens, whole.stop)
