"""YAML laid out for a person to edit: hints beside the values, and long text folded."""

import textwrap
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

import yaml

from citeark.redaction.text import environment_secrets, redacted

_WIDTH = 100


class Noted(NamedTuple):
    value: object
    comment: str

    @staticmethod
    def value_of(value: object) -> object:
        return value.value if isinstance(value, Noted) else value


def draft_text(heading: str, finding: Mapping[str, Any]) -> str:
    """Empty values are left out."""
    lines = [*_wrapped(_printable(heading), "# "), *_mapping(finding, "")]
    return "\n".join(lines) + "\n"


def _mapping(mapping: Mapping[str, Any], indent: str) -> Iterator[str]:
    for key, value in mapping.items():
        if value:
            yield from _entry(f"{indent}{key}:", value, f"{indent}  ")


def _entry(head: str, value: Any, indent: str) -> Iterator[str]:
    value = redacted(value, environment_secrets()) if head.endswith(" sentence:") else value
    if isinstance(value, Noted):
        yield f"{head} {_scalar(value.value)}  # {_printable(value.comment)}"
    elif isinstance(value, dict):
        yield from (head, *_mapping(value, indent))
    elif isinstance(value, list) and isinstance(value[0], dict):
        yield head
        for at, item in enumerate(value):
            first, *rest = _mapping(item, f"{indent}  ")
            yield from [""] * (at > 0 and "id" in item)
            yield from (f"{indent}- {first.lstrip()}", *rest)
    elif isinstance(value, list):
        yield f"{head} [{', '.join(value)}]"
    elif len(line := f"{head} {_scalar(value)}") <= _WIDTH or not _can_fold(value):
        yield line
    else:
        yield from (f"{head} >-", *_wrapped(value, indent))


def _can_fold(text: str) -> bool:
    return text.isprintable() and text == " ".join(text.split())


def _scalar(value: object) -> str:
    return _text(value) if isinstance(value, str) else _dumped(value)


@lru_cache(maxsize=256)
def _text(value: str) -> str:
    """Most values repeat, and the dumper is slow to start."""
    return _dumped(value)


def _dumped(value: object) -> str:
    style = None if str(value).isprintable() else '"'
    text = yaml.safe_dump(value, allow_unicode=True, width=2**30, default_style=style)
    return text.removesuffix("\n").removesuffix("\n...")


def _wrapped(text: str, indent: str) -> list[str]:
    return textwrap.wrap(
        text,
        _WIDTH,
        initial_indent=indent,
        subsequent_indent=indent,
        break_long_words=False,
        break_on_hyphens=False,
    )


def _printable(text: str) -> str:
    return "".join(one if one.isprintable() else " " for one in text)
