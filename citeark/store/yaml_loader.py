"""YAML with the scalars of version 1.2, so that `no` stays a word, and with lines for messages."""

import re
from dataclasses import dataclass
from typing import Any, cast

import yaml

from citeark.errors import InputError
from citeark.store import limits
from citeark.store.validation_errors import Location

_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_TOO_DEEP = f"nested too deeply, over the limit of {limits.YAML_DEPTH} levels; flatten it"
_WORDS = {
    spelling: value
    for word, value in {"true": True, "false": False, "null": None, "~": None, "": None}.items()
    for spelling in (word, word.title(), word.upper())
}
_INTEGER = re.compile(r"[-+]?[0-9]{1,100}")
_FLOAT = re.compile(r"[-+]?(\.[0-9]+|[0-9]+(\.[0-9]*)?)([eE][-+]?[0-9]+)?")
_NOT_FINITE = re.compile(r"[-+]?\.(inf|nan)", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Numeral:
    """A number that prints otherwise than it was written, and so may be a name: 1.10, 010."""

    number: float
    text: str


class YamlDocument:
    """Scalars under `text_keys` stay as written (`at: 3.10`), except within `value_keys`, where
    a number may be a `Numeral`."""

    def __init__(
        self, text: str, shown: str, text_keys: frozenset[str], value_keys: frozenset[str]
    ) -> None:
        self._shown = shown
        self._text_keys, self._value_keys = text_keys, value_keys
        try:
            self._check_size(text)
            self._root: Any = yaml.compose(text, _LOADER)
        except yaml.YAMLError as error:
            mark = getattr(error, "problem_mark", None)
            place = f"{shown}:{mark.line + 1}:{mark.column + 1}" if mark else shown
            if "nesting depth" in str(error):  # The scanner looks ahead, and has a limit too.
                raise InputError(f"{place}: {_TOO_DEEP}") from None
            parts = [getattr(error, name, None) for name in ("context", "problem", "reason")]
            raise InputError(
                f"{place}: not valid YAML: {' '.join(filter(None, parts))}; indent with spaces, "
                "keep to one document, and quote text that has a colon or starts with a sign"
            ) from None
        self.value = self._root and self._build(self._root, 0, as_text=False, values=False)

    def place_of(self, location: Location) -> str:
        node = marked = self._root
        for part in location:
            if isinstance(node, yaml.SequenceNode) and isinstance(part, int):
                node = marked = node.value[part]
            elif isinstance(node, yaml.MappingNode):
                marked, node = next((i for i in node.value if i[0].value == part), (marked, None))
        return f"{self._shown}:{marked.start_mark.line + 1}"

    def _check_size(self, text: str) -> None:
        """Adds up what aliases stand for, and expands none. It comes first also because the C
        composer recurses without a limit, and would take the process down."""
        values = characters = 0
        opened: list[tuple[str | None, int, int]] = []
        sizes: dict[str | None, tuple[int, int]] = {}
        for event in yaml.parse(text, _LOADER):
            if isinstance(event, yaml.ScalarEvent):
                values, characters = values + 1, characters + len(event.value)
                sizes[event.anchor] = 1, len(event.value)
            elif isinstance(event, yaml.AliasEvent):
                if any(event.anchor == anchor for anchor, _, _ in opened):
                    raise self._fault(event, "aliases expand without end; write the values out")
                more, longer = sizes.get(event.anchor, (0, 0))
                values, characters = values + more, characters + longer
            elif isinstance(event, yaml.CollectionStartEvent):
                opened.append((event.anchor, values, characters))
                values += 1
                if len(opened) > limits.YAML_DEPTH:
                    raise self._fault(event, _TOO_DEEP)
            elif isinstance(event, yaml.CollectionEndEvent):
                anchor, *before = opened.pop()
                sizes[anchor] = values - before[0], characters - before[1]
            if values > limits.YAML_VALUES or characters > limits.YAML_CHARACTERS:
                raise self._fault(
                    event,
                    f"with its aliases written out it is over the limit of {limits.YAML_VALUES:,} "
                    f"values or {limits.YAML_CHARACTERS // limits.MIB} MiB of text; split it",
                )

    def _fault(self, where: Any, message: str) -> InputError:
        return InputError(f"{self._shown}:{where.start_mark.line + 1}: {message}")

    def _build(self, node: yaml.Node, depth: int, as_text: bool, values: bool) -> Any:
        if depth > limits.YAML_DEPTH:  # By way of aliases.
            raise self._fault(node, _TOO_DEEP)
        if isinstance(node, yaml.ScalarNode):
            scalar = _scalar(node, as_text)
            is_number = isinstance(scalar, int | float) and not isinstance(scalar, bool)
            if values and is_number and _FLOAT.fullmatch(node.value) and str(scalar) != node.value:
                return Numeral(cast(float, scalar), node.value)
            return scalar
        if isinstance(node, yaml.SequenceNode):
            return [self._build(item, depth + 1, as_text, values) for item in node.value]
        own: dict[str, Any] = {}
        for key, value in node.value:
            if not isinstance(key, yaml.ScalarNode):
                raise self._fault(key, "a key must be a name; quote text that has braces")
            name = key.value
            if name in own:
                raise self._fault(key, f"the key '{name}' appears twice; remove one")
            textual = as_text or (not values and name in self._text_keys)
            own[name] = self._build(value, depth + 1, textual, values or name in self._value_keys)
        merged = own.pop("<<", [])
        for other in merged if isinstance(merged, list) else [merged]:
            if not isinstance(other, dict):
                raise self._fault(node, "`<<` merges mappings only; correct it")
            own = other | own
        return own


def _scalar(node: yaml.ScalarNode, as_text: bool) -> object:
    text: str = node.value
    if node.style:
        return text
    if text in _WORDS and not (as_text and _WORDS[text] is not None):
        return _WORDS[text]
    if as_text:
        return text
    if _INTEGER.fullmatch(text):
        return int(text)
    if _NOT_FINITE.fullmatch(text):
        return float(text.replace(".", ""))
    return float(text) if _FLOAT.fullmatch(text) else text
