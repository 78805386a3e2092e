"""Whether a parameter's 1.10, 010 or 1234e56 in a finding is a number or a name."""

import math
import re
from collections import defaultdict
from collections.abc import Callable
from typing import Any

from citeark.model.params import Written
from citeark.store.yaml_loader import Numeral

_OF_A_RELEASE = re.compile(
    r"(?:^|[\W_])(?:version|ver|rev|revision|release|tag|commit|sha|hash|build|branch|python|py"
    r"|go|cuda|torch|numpy|java|jdk|gcc|clang|rust|ruby|php)s?$|(?-i:Version)|^version",
    re.IGNORECASE,
)
_HASH = re.compile(r"(?=\w{7})(?:0[0-9]+|[0-9]+e[0-9]+)")
_MINOR = re.compile(r"([1-9][0-9]*)\.[1-9]0")


def without_numerals(document: Any) -> tuple[Any, Written]:
    """Each becomes text if the finding shows it to be a name. Else it becomes its number, and
    its text is kept for evidence that has it as a name."""
    texts: dict[str, dict[float, set[str]]] = defaultdict(lambda: defaultdict(set))
    written = {}

    def note(name: str, value: Any) -> Any:
        if isinstance(value, Numeral):
            texts[name][value.number].add(value.text)
        elif isinstance(value, float):
            texts[name][value].add(str(value))
        return value

    def resolve(name: str, value: Any) -> Any:
        if not isinstance(value, Numeral):
            return value
        if _is_a_name(name, value, texts[name]):
            return value.text
        written[name, value.number] = value.text
        return value.number

    return _mapped(_mapped(document, "", note), "", resolve), written


def _is_a_name(name: str, numeral: Numeral, others: dict[float, set[str]]) -> bool:
    """`others` are the parameter's values in all of the finding."""
    if _OF_A_RELEASE.search(name) or _HASH.fullmatch(numeral.text) or math.isinf(numeral.number):
        return True
    minor = _MINOR.fullmatch(numeral.text)
    # Nobody writes the numbers 1.9 and 1.10 side by side.
    earlier = [f"{minor[1]}.{digit}" for digit in range(1, 10)] if minor else []
    return any(text in others.get(float(text), ()) for text in earlier)


def _mapped(node: Any, name: str, change: Callable[[str, Any], Any]) -> Any:
    """`change` gets each scalar with the key that it stands under."""
    if isinstance(node, list):
        return [_mapped(item, name, change) for item in node]
    if not isinstance(node, dict):
        return change(name, node)
    own = {key: _mapped(value, key, change) for key, value in node.items() if key != "rows"}
    if "rows" in node:
        own["rows"] = _rows(node["rows"], node.get("down"), change)
    return {key: own[key] for key in node}


def _rows(rows: Any, down: Any, change: Callable[[str, Any], Any]) -> Any:
    """The values of a figure's `cell` belong to the parameters in its `down`."""

    def listed(value: Any) -> list[Any]:
        return value if isinstance(value, list) else [value]

    def named(row: Any) -> Any:
        if not isinstance(row, dict) or len(listed(row.get("cell", []))) != len(names) or not names:
            return _mapped(row, "rows", change)
        cell = [_mapped(v, str(n), change) for n, v in zip(names, listed(row["cell"]), strict=True)]
        rest = _mapped({key: value for key, value in row.items() if key != "cell"}, "", change)
        return rest | {"cell": cell if isinstance(row["cell"], list) else cell[0]}

    names = listed(down)
    if not isinstance(rows, list) or down is None:
        return _mapped(rows, "rows", change)
    return list(map(named, rows))
