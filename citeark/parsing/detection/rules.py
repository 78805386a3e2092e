"""The sorts of number that detection tells apart, and the rules that apply to each."""

from collections import defaultdict
from collections.abc import Callable
from typing import Literal, TypeVar

from citeark.parsing.grammar.context_window import Context

RatioSort = Literal["factor", "times", "twice", "verb", "fraction"]
"""In order: "2x", "two times", "twice", "doubles" and "a third"."""
PercentSort = Literal["change", "share", "part"]
"""In order: "9% faster", "90% accuracy" and "90% of peak"."""
UnitSort = Literal["time", "size", "link", "bandwidth", "work", "cost"]
"""In order: ms, GB, Gbps, GB/s, tokens/s and joules."""
Sort = RatioSort | PercentSort | UnitSort | Literal["bare"]

Rule = TypeVar("Rule", bound=Callable[[Context], object])


class Rules:
    def __init__(self) -> None:
        self._by_sort: dict[Sort, list[Callable[[Context], object]]] = defaultdict(list)

    def add(self, *sorts: Sort) -> Callable[[Rule], Rule]:
        def register(rule: Rule) -> Rule:
            for sort in sorts:
                self._by_sort[sort].append(rule)
            return rule

        return register

    def match(self, sort: Sort, context: Context) -> bool:
        return any(rule(context) for rule in self._by_sort[sort])
