"""Where a claim's words plainly name other code than its selectors do."""

import re
from collections.abc import Iterator

from citeark.model.finding.claim import Claim
from citeark.model.finding.finding import Finding
from citeark.model.params import IMPLEMENTATION, differences, show_params, show_value
from citeark.parsing.conditions.sentence import baseline_names, compares_with_all
from citeark.parsing.lexicon import conditions, function_words
from citeark.parsing.lexicon.stems import stem, terms_of, vocabulary_of
from citeark.parsing.tokenizer import Tokens
from citeark.scoring.samples.dataset import Dataset

Binding = tuple[str, str]
"""A parameter and its value."""

_VERSION = re.compile(r"v?([0-9]+(?:\.[0-9]+)*)", re.IGNORECASE)


def misnamed_arms(finding: Finding, claim: Claim, dataset: Dataset) -> Iterator[str]:
    if claim.baseline is None:
        return
    said = claim.worded_subject
    subject, baseline = (
        [(name, show_value(value)) for name, value in differences(*pair)]
        for pair in ((claim.subject, claim.baseline), (claim.baseline, claim.subject))
    )
    # "Sorting is 2x faster" names the task.
    is_a_task = said.endswith("ing") and claim.parsed.direction in ("faster", "better", "lower")
    if not is_a_task and _is_one_of(said, baseline) and not _is_one_of(said, subject):
        yield f"The words are about '{said}', which is the claim's `baseline`."
    chosen = show_params(dict(baseline))
    assumed = " ".join((*claim.assumes, *finding.assumes)).lower()
    named = [n for n in baseline_names(claim.says, claim.parsed) if n.lower() not in assumed]
    is_assumed = bool(claim.parsed.baseline) and not named
    with_all = compares_with_all(claim.says, claim.parsed) and not is_assumed
    if not (named or with_all):
        return
    others = _other_code(dataset, subject, baseline)
    if with_all and others:
        listed = ", ".join(sorted(value for _, value in others))
        yield f"The words compare with all others, but `baseline` leaves out {listed}."
        return
    for name in named:
        ours, theirs = (
            _terms(name) & _vocabulary(finding, dataset, arm) for arm in (subject, baseline)
        )
        if theirs and not theirs < ours and not _VERSION.fullmatch(name):
            continue
        is_another = _is_one_of(name, subject + others) and not _is_one_of(name, baseline)
        is_unlike = baseline and all(_is_unlike(name, value) for _, value in baseline)
        if is_another or (is_unlike and _is_a_name(name, claim.says)):
            yield f"The words compare with '{name}', but `baseline` selects {chosen}."


def _other_code(dataset: Dataset, subject: list[Binding], baseline: list[Binding]) -> list[Binding]:
    """What the evidence has in the baseline's place, beside the two arms."""
    names = {name for name, _ in baseline}
    known = {
        (name, show_value(cell.params[name]))
        for cell in dataset.select({})
        for name in names & cell.params.keys()
    }
    return list(known - {*subject, *baseline})


def _terms(words: str) -> set[str]:
    """Those of "the old parser" are those of "old"."""
    tokens = Tokens(words)
    code = (tokens[item.start].word for item in conditions.CODE.find(tokens, range(1, len(tokens))))
    return set(terms_of(words)) - set(map(stem, (*code, *function_words.ARTICLES)))


def _is_one_of(words: str, items: list[Binding]) -> bool:
    terms = _terms(words)
    return bool(terms) and any(_terms(value) == terms for _, value in items)


def _vocabulary(finding: Finding, dataset: Dataset, items: list[Binding]) -> frozenset[str]:
    """Of the values, of what `names` calls them, and of the code that they ran."""
    texts = []
    for name, value in items:
        called = finding.names.get(name)
        texts += [value, called.get(value, "") if isinstance(called, dict) else ""]
        ran = (file.implementations.get(value) for file in dataset.files if name == IMPLEMENTATION)
        texts += [item.identity for item in ran if item]
    return vocabulary_of(" ".join(texts))


def _is_a_name(words: str, says: str) -> bool:
    """A description, such as "the standard library" or "sorting", may fit any selector."""
    has_article = re.search(rf"\b(an?|the) {re.escape(words)}", says)
    is_general = words.endswith("ing") or words.lower() in conditions.LABELS
    is_pronoun = words in ("them", "anything", "everything")
    return " " not in words and not (has_article or is_general or is_pronoun)


def _is_unlike(words: str, value: str) -> bool:
    """Whether the value is plainly other code: not so `rg` for "ripgrep", nor `old` for any."""
    versions = [found[1] for item in (words, value) if (found := _VERSION.fullmatch(item))]
    if versions:
        return len(versions) == 2 and not f"{versions[1]}.".startswith(f"{versions[0]}.")
    name, selected = (re.sub(r"[\W\d_]", "", text.lower()) for text in (words, value))
    parts = re.findall("[a-z]+", value.lower())
    if name in conditions.PRODUCTS and (known := conditions.PRODUCTS.keys() & parts):
        return all(conditions.PRODUCTS[part] != conditions.PRODUCTS[name] for part in known)
    if any(_is_a_namesake(name, part) for part in parts):
        return True
    is_description = len(parts) != 1 or selected.endswith(("ed", "ing"))
    if len(selected) < 2 or is_description or selected in conditions.LABELS:
        return False
    short, long = sorted((name, selected), key=len)
    letters = iter(long)
    is_short_for = all(letter in letters for letter in short) or short[:4] == long[:4]
    return not is_short_for and name not in conditions.LIBRARIES


def _is_a_namesake(name: str, other: str) -> bool:
    """ "ujson" is not `json`, but "libpcre" is `pcre`."""
    short, long = sorted((name, other), key=len)
    is_prefixed = len(short) > 3 and long.endswith(short)
    return is_prefixed and long.removesuffix(short) not in ("", "py", "lib", "gnu", "std")
