"""Where a claim's words plainly name other code than its selectors do."""

import re
from collections.abc import Iterator

from citeark.model.finding.claim import Claim
from citeark.model.finding.finding import Finding
from citeark.model.params import IMPLEMENTATION, differences, show_params, show_value
from citeark.parsing.lexicon import conditions, function_words
from citeark.parsing.lexicon.stems import stem, terms_of, vocabulary_of
from citeark.parsing.tokenizer import Tokens
from citeark.scoring.samples.dataset import Body

Item = tuple[str, str]
"""A parameter and its value."""

_VERSION = re.compile(r"v?([0-9]+(?:\.[0-9]+)*)", re.IGNORECASE)


def misnamed_sides(finding: Finding, claim: Claim, body: Body) -> Iterator[str]:
    said, named = claim.worded_subject, claim.parsed.baseline
    if claim.baseline is None or not (said or named):
        return
    subject, baseline = (
        [(name, show_value(value)) for name, value in differences(*pair)]
        for pair in ((claim.subject, claim.baseline), (claim.baseline, claim.subject))
    )
    # "Sorting is 2x faster" names the task.
    is_a_task = said.endswith("ing") and claim.parsed.direction in ("faster", "better", "lower")
    if not is_a_task and _is_one_of(said, baseline) and not _is_one_of(said, subject):
        yield f"The words are about '{said}', which is the claim's `baseline`."
    assumed = " ".join((*claim.assumes, *finding.assumes)).lower()
    if not named or named.lower() in assumed:
        return
    ours, theirs = (_terms(named) & _vocabulary(finding, body, one) for one in (subject, baseline))
    if theirs and not theirs < ours and not _VERSION.fullmatch(named):
        return
    names = {name for name, _ in baseline}
    known = {
        (name, show_value(cell.params[name]))
        for cell in body.select({})
        for name in names & cell.params.keys()
    }
    is_another = _is_one_of(named, list(known)) and not _is_one_of(named, baseline)
    is_unlike = baseline and all(_is_unlike(named, value) for _, value in baseline)
    if is_another or (is_unlike and _is_a_name(named, claim.says)):
        chosen = show_params(dict(baseline))
        yield f"The words compare with '{named}', but `baseline` selects {chosen}."


def _terms(words: str) -> set[str]:
    """Those of "the old parser" are those of "old"."""
    tokens = Tokens(words)
    code = (tokens[one.start].word for one in conditions.CODE.find(tokens, range(1, len(tokens))))
    return set(terms_of(words)) - set(map(stem, (*code, *function_words.ARTICLES)))


def _is_one_of(words: str, items: list[Item]) -> bool:
    terms = _terms(words)
    return bool(terms) and any(_terms(value) == terms for _, value in items)


def _vocabulary(finding: Finding, body: Body, items: list[Item]) -> frozenset[str]:
    """Of the values, of what `names` calls them, and of the code that they ran."""
    texts = []
    for name, value in items:
        called = finding.names.get(name)
        texts += [value, called.get(value, "") if isinstance(called, dict) else ""]
        ran = (file.implementations.get(value) for file in body.files if name == IMPLEMENTATION)
        texts += [one.identity for one in ran if one]
    return vocabulary_of(" ".join(texts))


def _is_a_name(words: str, says: str) -> bool:
    """A description, such as "the standard library" or "sorting", may fit any selector."""
    has_article = re.search(rf"\b(an?|the) {re.escape(words)}", says)
    is_general = words.endswith("ing") or words.lower() in conditions.LABELS
    return " " not in words and not has_article and not is_general


def _is_unlike(words: str, value: str) -> bool:
    """Not so "ripgrep" and `rg`, "Python" and `cpython`, nor any name and `old`."""
    versions = [found[1] for one in (words, value) if (found := _VERSION.fullmatch(one))]
    if versions:
        return len(versions) == 2 and not f"{versions[1]}.".startswith(f"{versions[0]}.")
    short, long = sorted((re.sub(r"[\W_]", "", one.lower()) for one in (words, value)), key=len)
    letters = iter(long)
    is_short_for = all(letter in letters for letter in short) or short[:4] == long[:4]
    is_label = len(value) < 2 or conditions.LABELS.intersection(re.findall("[a-z]+", value.lower()))
    return not (is_short_for or is_label)
