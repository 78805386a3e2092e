"""The labels that stand for the paper's own system."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache

from citeark.linking.cells import Axis, Results
from citeark.linking.terms import stems

_OWN = re.compile(r"(?i)\b(?:ours?|proposed|this (?:work|paper))\b")
_WE = re.compile(r"(?i)\b(?:our|we (?:achieve|reach|obtain|outperform|improve|reduce|get))\b")
_THE_BASELINE = re.compile(
    r"(?i)\b(?:baseline|original|vanilla|unmodified|unoptimi[sz]ed|before)\b"
)
_SHORTEST_PREFIX, _FEW = 4, 2

Name = tuple[str, ...]


class OwnSystem:
    """`names` are what the paper calls it, and `subjects` what each of its claims is about."""

    def __init__(
        self, names: Sequence[str], subjects: Iterable[str], results: Sequence[Results]
    ) -> None:
        self.names = [stems(name) for name in names if stems(name)]
        self.labels, self.variants = cache(self._labels), cache(self._variants)
        self._other_names = self._as_labelled(names, Counter(subjects), results)
        self._improved: dict[Axis, list[str]] = {}
        without = [one for one in results if not any(map(self._labels, one.axes))]
        self._improved = {x: _beside_a_baseline(x) for one in without for x in one.axes}
        self.is_in_a_table = any(self.labels(axis) for one in results for axis in one.axes)

    def _as_labelled(
        self, names: Sequence[str], subjects: Counter[str], results: Sequence[Results]
    ) -> list[Name]:
        """Tables may use its initials, the start of its name, or that of its implementation. Of
        those, the one that most tables have, if they have it more often than its name."""
        labels = [
            [x for axis in one.axes if axis.labels[1:] for x in axis.labels] for one in results
        ]
        others = [name for name, count in subjects.most_common(3) if count > 1]
        for name in names[:1]:
            initials = "".join(word[0] for word in re.split(r"[ -]+", name) if word).upper()
            others += [initials] * (len(initials) > 1)
            starts = (x for some in labels for x in some if name.startswith(x))
            others += [x for x in starts if len(x) >= _SHORTEST_PREFIX]

        def uses(name: Name) -> int:
            return sum(any(_holds(stems(x), name) for x in some) for some in labels)

        best = max(filter(None, map(stems, dict.fromkeys(others))), key=uses, default=None)
        return [best] if best and uses(best) > max(map(uses, self.names), default=0) else []

    def _labels(self, axis: Axis) -> list[str]:
        if marked := [label for label in axis.labels if _OWN.search(label)]:
            return marked
        short = [x for x in axis.labels for name in self.names[:1] if _contracts(x, name)]
        return _named(axis, self.names) or short or self.akin_labels(axis)

    def _variants(self, axis: Axis) -> set[str]:
        """Its labels, and those such as "Quill without cache"."""
        own = self.labels(axis)
        return {*own, *(x for x in axis.labels if any(_holds(stems(x), stems(y)) for y in own))}

    def akin_labels(self, axis: Axis) -> list[str]:
        """Those with another name of it, or the longest part of its own, as "DS-Coder-V2" has of
        "DeepSeek-Coder-V2"."""
        for name in self.names[:1]:
            for length in range(len(name), 0, -1):
                for part in (name[at : at + length] for at in range(len(name) - length + 1)):
                    holding = [label for label in axis.labels if _holds(stems(label), part)]
                    is_telling = max(map(len, part)) > 3 and (length > 1 or part == name[:1])
                    if is_telling and 0 < len(holding) < len(axis.labels):
                        return holding if length < len(name) and not axis.metrics else []
        named = [] if axis.is_of_metrics else _named(axis, self._other_names)
        return named or self._improved.get(axis, [])

    def is_subject(self, sentence: str, subject: str | None) -> bool:
        """Whether a sentence is about it."""
        said, names = stems(subject or sentence), self.names + self._other_names
        return any(said == name if subject else _holds(said, name) for name in names) or bool(
            not subject and _WE.search(sentence)
        )


def _named(axis: Axis, names: Sequence[Name]) -> list[str]:
    """The labels that are just one of the names, or else all that hold it."""
    for name in names:
        holding = [label for label in axis.labels if _holds(stems(label), name)]
        if holding and len(holding) < len(axis.labels):
            return [label for label in holding if stems(label) == name] or holding
    return []


def _beside_a_baseline(axis: Axis) -> list[str]:
    """Beside "Baseline", the one or two other labels are the paper's, whatever they are called. So
    is "Elm (tuned)" beside "Elm (baseline)", among any others."""
    plain = [label for label in axis.labels if _THE_BASELINE.search(label)]
    if len(plain) != 1 or axis.metrics or axis.summaries or "" in axis.labels:
        return []
    others = [label for label in axis.labels if label not in plain]
    if not _THE_BASELINE.match(plain[0]):
        others = [label for label in others if stems(label)[:1] == stems(plain[0])[:1]]
    return others if len(others) <= _FEW else []


def _contracts(label: str, name: Name) -> bool:
    """As "QNet V2 + cache" does "QuillNetV2": its initial, and then its end."""
    short, full = "".join(stems(label.partition("+")[0])), "".join(name)
    is_shaped = re.match("[A-Z]{2}[a-z]", label) and _SHORTEST_PREFIX < len(short) < len(full)
    return bool(is_shaped) and short[0] == full[0] and full.endswith(short[1:])


def _holds(terms: Name, name: Name) -> bool:
    return any(terms[index : index + len(name)] == name for index in range(len(terms)))
