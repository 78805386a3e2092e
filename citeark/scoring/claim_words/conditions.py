"""Holds the conditions in a claim's words against its configurations."""

import math
import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

from citeark.model.devices_and_peaks import kind_of
from citeark.model.finding.claim import Claim
from citeark.model.finding.finding import Finding
from citeark.model.params import IMPLEMENTATION, Params, Value, is_number, show_value, value_key
from citeark.parsing.conditions.phrases import Condition
from citeark.parsing.conditions.requirement import Limit, Setting
from citeark.parsing.lexicon import conditions
from citeark.parsing.lexicon.stems import NOT, opposite, stem, terms_of, vocabulary_of
from citeark.parsing.lexicon.variant_words import qualifier_of
from citeark.scoring.pairing.match import Match, Matching, Role
from citeark.scoring.pairing.pairs import Pairing
from citeark.scoring.samples.dataset import Dataset, units_of
from citeark.units import parse_unit

_LARGE, _SMALL = terms_of("large small")
_SIZE_NAMES = frozenset(map(stem, conditions.SIZE_NAMES))
_PARAMETERS = frozenset(map(stem, conditions.PARAMETERS))
_FAMILIES = [frozenset(map(stem, family)) for family in conditions.FAMILIES]
_COUNTED = frozenset(
    terms_of("benchmarks workloads tests cases datasets tasks sizes models inputs")
)
_NO_TOPICS = frozenset(map(stem, (*conditions.SYNONYMS, *conditions.SWITCHES, "avx", "simd")))
_ON = ("true", "on", "yes", "enabled", "1")
_OFF = ("false", "off", "no", "disabled", "0", "none", "null")
_WARM, _COLD, _CACHED = terms_of("warm cold cached")
_AMOUNT = re.compile(r"([0-9]+(?:\.[0-9]+)?(?:e[-+]?[0-9]{1,2})?) ?([kmg]i?b?|b)?", re.IGNORECASE)
_UNIT_IN_NAME = re.compile(r"[\W_]([kmg]i?b)$", re.IGNORECASE)


class Fit(NamedTuple):
    """Which of the claim's cells meet some words."""

    names: frozenset[str]
    """The parameters that tell."""
    cells: list[bool]


class Conditions:
    def __init__(
        self, finding: Finding, claim: Claim, dataset: Dataset, matching: Matching, pairing: Pairing
    ) -> None:
        self._finding, self._claim, self._body = finding, claim, dataset
        self._matching, self._pairing = matching, pairing
        self._all = Fit(frozenset(), [True] * len(matching.matches))

    def fit(self, condition: Condition) -> Fit | None:
        """None if nothing says whether the cells meet it, or if a part of it has no cell."""
        if self._is_assumed(condition):
            return self._all
        if condition.is_another_claim:
            return None
        if condition.of_metric:
            named = vocabulary_of(f"{self._pairing.scale.metric} {self._pairing.timer}")
            return self._all if named.intersection(condition.settings[0].terms) else None
        by_names: dict[frozenset[str], list[list[bool]]] = defaultdict(list)
        for setting in condition.settings:
            found = self._fit(setting, self._subjects, condition.is_optional)
            if condition.is_optional and found and found.names & self._arm_names:
                found = self._all  # It names the code, which is the selectors' matter.
            if condition.may_be_of_baseline and not (found and all(found.cells)):
                other = self._fit(setting, self._baselines, condition.is_optional)
                found = other if other and all(other.cells) else found
            if found is None or not any(found.cells):
                return None
            by_names[found.names].append(found.cells)
        # Values of one parameter are alternatives, and those of several must all be met.
        either = [list(map(any, zip(*masks, strict=True))) for masks in by_names.values()]
        cells = list(map(all, zip(*either, strict=True)))
        return Fit(frozenset().union(*by_names), cells) if any(cells) else None

    def _is_assumed(self, condition: Condition) -> bool:
        """An assumption has its words, and is shown with the verdict."""
        wanted = {
            term.removeprefix(NOT)
            for item in condition.settings
            for term in (*item.terms, *(limit.term for limit in item.limits if limit.term))
        }
        for text in (*self._claim.assumes, *self._finding.assumes):
            said = {term.removeprefix(NOT) for term in vocabulary_of(text)}
            if condition.text.lower() in text.lower() or (wanted and wanted <= said):
                return True
        return False

    def _params(self, match: Match, role: Role) -> Params:
        """Of a cell that the evidence lacks, those that the finding gives it."""
        if cell := match.subject if role == "subject" else match.baseline:
            return cell.params
        selector = self._matching.selectors.get(role, {})
        fixed = {name: value for name, value in selector.items() if not isinstance(value, list)}
        return (
            {name: values[0] for name, values in self._claim.where.items()} | fixed | match.params
        )

    @cached_property
    def _subjects(self) -> list[Params]:
        return [self._params(match, "subject") for match in self._matching.matches]

    @cached_property
    def _baselines(self) -> list[Params]:
        return [self._params(match, "baseline") for match in self._matching.matches]

    @cached_property
    def _arm_names(self) -> set[str]:
        """The parameters that tell the subject from other code."""
        subject, *others = self._matching.selectors.values()
        return {IMPLEMENTATION, *(n for item in others for n in item if item[n] != subject.get(n))}

    @cached_property
    def _columns(self) -> dict[str, set[Value]]:
        """All values of the parameters that the claim's cells have."""
        columns: dict[str, set[Value]] = {name: set() for cell in self._subjects for name in cell}
        for params in (*(cell.params for cell in self._body.select({})), *self._subjects):
            for name in columns.keys() & params.keys():
                columns[name].add(params[name])
        return columns

    @cached_property
    def _common(self) -> frozenset[str]:
        """The terms that are true of every cell: of the machine, the run and the metric."""
        dataset, pairing = self._body, self._pairing
        texts = [dataset.device, kind_of(dataset.device), pairing.timer, pairing.scale.metric]
        texts += [self._finding.dtype or "", *(pair.subject.dtype or "" for pair in pairing.pairs)]
        texts += [n for n, unit in units_of(self._matching.cells).items() if not unit.is_time]
        ran = {show_value(cell.get(IMPLEMENTATION)) for cell in self._subjects}
        for file in dataset.files:
            extra = file.environment.model_extra or {}
            # A version goes with its package's name. A host's CPU and CUDA are not the device.
            texts += [
                f"{key} {text}" if text[:1].isdigit() else text
                for key, text in extra.items()
                if isinstance(text, str) and key not in ("cpu", "cuda")
            ]
            texts += [item.identity for name, item in file.implementations.items() if name in ran]
            texts.append((file.protocol and file.protocol.setup) or "")
        return frozenset().union(*map(vocabulary_of, set(texts)))

    @cached_property
    def _topic(self) -> frozenset[str]:
        """What the finding as a whole is about."""
        finding = self._finding
        return vocabulary_of(f"{finding.id} {finding.workload_name or ''}") - _NO_TOPICS

    def _terms(self, name: str, value: Value) -> frozenset[str]:
        called = self._finding.names.get(name)
        display_name = show_value(value)
        known = (
            vocabulary_of(called.get(display_name, "")) if isinstance(called, dict) else frozenset()
        )
        is_flag = not is_number(value_key(value)) or self._columns.get(name, {2}) <= {0, 1}
        return known | _terms_of_value(name, display_name, is_flag)

    def _name(self, name: str) -> frozenset[str]:
        called = self._finding.names.get(name)
        return vocabulary_of(f"{name} {called if isinstance(called, str) else ''}")

    def _fit(self, setting: Setting, cells: Sequence[Params], is_optional: bool) -> Fit | None:
        fits, unmet = [], []
        for term in setting.terms:
            found = self._of_term(term, cells)
            if not found and term in (_LARGE, _SMALL):
                found = self._of_size(term, setting)
            if found:
                fits.append(found)
            else:
                unmet.append(term)
        for limit in setting.limits:
            if not (found := self._of_limit(limit, setting, cells)):
                return None
            fits.append(found)
        named = [name for name in self._columns if self._name(name) & setting.nouns]
        names = frozenset().union(*map(self._name, named))
        # "On real datasets" is what a `where` on `dataset` has chosen.
        is_chosen = any(name in self._claim.where for name in named)
        for term in () if is_optional else unmet:
            is_plain = term not in setting.firm and (fits or is_chosen)
            if not (term in names or is_plain or term in self._topic):
                return None
        masks = [self._all.cells, *(item.cells for item in fits)]
        told = frozenset().union(*(item.names for item in fits))
        return Fit(told, list(map(all, zip(*masks, strict=True))))

    @cached_property
    def _vocabulary(self) -> dict[str, dict[Value, frozenset[str]]]:
        return {
            name: {value: self._terms(name, value) for value in values}
            for name, values in self._columns.items()
        }

    def _of_term(self, term: str, cells: Sequence[Params]) -> Fit | None:
        other, plain = opposite(term), term.removeprefix(NOT)
        siblings = next((item - {plain} for item in _FAMILIES if plain in item), frozenset())
        telling = {term, other, *siblings}
        owners = {
            name: known
            for name, known in self._vocabulary.items()
            if any(terms & telling for terms in known.values())
        }
        if not owners:
            is_met = term in self._common or (term != plain and siblings & self._common)
            return self._all if is_met and other not in self._common else None

        def meets(cell: Params) -> bool:
            have = [
                known.get(cell[name], frozenset()) for name, known in owners.items() if name in cell
            ]
            if term.startswith(NOT):
                return bool(have) and not any(other in terms for terms in have)
            return any(term in terms for terms in have)

        return Fit(frozenset(owners), list(map(meets, cells)))

    def _candidates(self, setting: Setting) -> list[str]:
        """The parameters that the words name, the most closely named first."""
        wanted = setting.nouns & _PARAMETERS
        scores = {
            name: len(known & setting.nouns)
            for name in self._columns
            if (known := self._name(name)) & _PARAMETERS == wanted or known & wanted
        }
        best = max(scores.values(), default=0)
        return [name for name, score in scores.items() if score == best and (best or not wanted)]

    def _of_size(self, term: str, setting: Setting) -> Fit | None:
        """No number is large by itself, so the finding must have chosen the sizes."""
        claim = self._claim
        are_right = [True] if claim.growth_in in claim.where else []
        for name in self._candidates(setting):
            used = {value_key(cell.get(name)) for cell in self._subjects}
            known = set(map(value_key, self._columns[name]))
            is_declared = name in self._finding.grid and (len(used) == 1 or used < known)
            is_selected = name in claim.subject and name not in self._arm_names
            if not (name in claim.where or is_selected or is_declared):
                continue
            if all(map(is_number, known)):
                wrong, right = sorted((min(known), max(known)), reverse=term == _SMALL)
                are_right.append(right in used or wrong not in used)
            elif self._name(name) & _SIZE_NAMES:
                are_right.append(True)
        return self._all if are_right and all(are_right) else None

    def _of_limit(self, limit: Limit, setting: Setting, cells: Sequence[Params]) -> Fit | None:
        claim = self._claim
        sizes = self._finding.axes_of(claim).get(claim.growth_in or "")
        if sizes and all(_is_within(limit, claim.growth_in or "", size) for size in sizes):
            return self._all
        names = self._candidates(setting)
        if not any(self._name(name) & setting.nouns for name in names):
            names = [n for n in names if self._name(n) & _SIZE_NAMES or n in claim.where]
        names = [n for n in names if any(_is_amount(v) for v in self._columns[n])]
        masks = {n: [_is_within(limit, n, cell.get(n)) for cell in cells] for n in names}
        if met := {name: mask for name, mask in masks.items() if any(mask)}:
            return Fit(frozenset(met), list(map(all, zip(*met.values(), strict=True))))
        if masks:
            return None
        return self._of_spelt(limit, setting, cells) or self._of_count(limit, setting)

    def _of_spelt(self, limit: Limit, setting: Setting, cells: Sequence[Params]) -> Fit | None:
        """As a part of a name: sort_1000, single_thread, Python 3.12, 8x A100."""
        if not limit.term:
            return None
        is_single = limit.term == stem("single")
        terms = [limit.term, *([opposite(stem("multi")), opposite("thread")] if is_single else [])]
        found = next(filter(None, (self._of_term(term, cells) for term in terms)), None)
        if found is self._all and not (setting.terms or "gpu" in setting.nouns):
            return None  # A number of the machine's, such as that of its cores.
        named = () if limit.term.isalpha() else setting.nouns & _PARAMETERS - {"gpu"}
        return found if all(self._of_term(noun, cells) for noun in named) else None

    def _of_count(self, limit: Limit, setting: Setting) -> Fit | None:
        """ "Across 12 benchmarks" asks for as many."""
        counts = {
            len(self._subjects),
            *(len({c.get(n) for c in self._subjects}) for n in self._columns),
        }
        is_counted = setting.nouns & _COUNTED and limit.low > 1
        return (
            self._all if is_counted and any(limit.low <= n <= limit.high for n in counts) else None
        )


@lru_cache(maxsize=1 << 14)
def _terms_of_value(name: str, value: str, may_be_a_switch: bool) -> frozenset[str]:
    """A switch answers to its own name, or to the absence of that."""
    terms = set() if is_number(value_key(value)) else set(vocabulary_of(value))
    terms |= vocabulary_of(qualifier_of(name, value) or "")
    is_cache = _CACHED in vocabulary_of(name)
    if may_be_a_switch and (value.lower() in _ON or (is_cache and value.lower() == "hit")):
        terms |= vocabulary_of(name)
    elif may_be_a_switch and (value.lower() in _OFF or (is_cache and value.lower() == "miss")):
        terms |= set(map(opposite, vocabulary_of(name)))
    if terms & {_COLD, opposite(_CACHED), opposite(_WARM)}:
        return frozenset(terms - {_CACHED} | {_COLD, opposite(_CACHED)})
    return frozenset(terms | {_WARM, _CACHED} if terms & {_WARM, _CACHED} else terms)


def _is_amount(value: Value) -> bool:
    return bool(_AMOUNT.fullmatch(show_value(value)))


def _is_within(limit: Limit, name: str, value: Value) -> bool:
    """A "k" or an "MB" may stand for a power of two, in the words as in the value."""
    if "." in limit.term and limit.term.endswith("0") and limit.low >= 1:  # 3.10 is not 3.1.
        return show_value(value) == limit.term
    unit = parse_unit(limit.unit or "")
    if not (found := _AMOUNT.fullmatch(show_value(value))):
        return False
    suffix = found[2] or "".join(_UNIT_IN_NAME.findall(name))
    power = "kmg".find(suffix[0].lower()) + 1 if suffix else 0
    scale = unit.scale if unit.is_size else 1
    numbers = [float(found[1]) * base**power / scale for base in (1000, 1024)]
    if limit.strict:
        return any(limit.low < number < limit.high for number in numbers)
    if not limit.term:
        rounded = (numbers[0] / 1.024**step for step in (1, 2, 3))
        numbers += [round(item) for item in rounded if math.isclose(item, round(item))]
    return any(limit.low <= number <= limit.high for number in numbers)
