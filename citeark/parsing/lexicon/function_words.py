"""The small words that give a sentence its shape."""

from citeark.parsing.lexicon.phrase_table import any_of, word_set

ARTICLES = word_set("a an the its their our")
# After a ratio these make it a plain multiple: "twice the size", "10x its size".
OWNERS = word_set("the its their")
PREPOSITIONS = word_set(
    """on in at for with without of by to from than over vs versus against across per as under
    within into through via during between among after before using including despite upon due
    throughout compared relative like instead depending according regardless"""
)
COPULAS = word_set("is are was were be been being remains remain remained stays stay : = ≈")
_OTHERS = word_set(
    """and or but nor while whilst whereas when where which that who if because since so then thus
    yet although though we it they this these those there has have had can could may might will
    would should must do does did no not only just well also even both each all respectively
    overall total peak today now here too again about around approximately roughly nearly almost"""
)
FUNCTION_WORDS = ARTICLES | PREPOSITIONS | COPULAS | _OTHERS
# Function words that may stand inside a noun phrase.
MODIFIERS = word_set("overall total peak relative")
CLAUSE_BREAKS = word_set("; ! ? while whilst whereas but although though")
CONDITIONALS = word_set("when where if whenever unless despite given assuming")
# Where the words about one number can end, and those about the next begin.
JOINERS = word_set(", and with ( - or plus")
LIST_JOINERS = any_of(",|and|, and|or|, or|/|&")
PAIR_JOINERS = any_of(
    "to|down to|vs|vs.|versus|→|compared to|compared with|against|instead of|rather than"
)
NEGATIONS = any_of(
    "not|never|cannot|isn't|aren't|wasn't|doesn't|don't|didn't|can't|won't|no longer",
    "no|none|nothing|rarely|seldom|hardly",
    but="not only|not just",
)
# Next to a strict bound these turn it into its opposite: "no more than".
DENIALS = word_set("no not never without")
# They lead up to the name of a baseline.
NAME_PREAMBLES = any_of("that of|those of|a set of|a number of|a series of|each of|all of")
# A full stop after these ends no sentence.
ABBREVIATIONS = word_set("vs fig figs eq sec al e g i approx avg cf resp tab no")
# The number after these is a name.
LABELS = word_set(
    """table tables tab figure figures fig figs section sections sec chapter appendix equation eq
    algorithm theorem lemma listing page version v § #"""
)
