"""Parameters that a name spells: by its tool's own rules, or by the user's pattern."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from citeark.errors import InputError
from citeark.importers.common.records import Benchmark
from citeark.model.params import Params, Value, is_spelt_in, value_key

_FIELD = re.compile(r"\{([^\W\d]\w*)\}|\*")
_JOINTS = " -_/.,:="
_PREFIX = re.compile(r"test_|BM_|Benchmark_?")


def value_of(text: str) -> Value:
    """A number or a flag if it prints the same again, so that version 1.10 stays as it is."""
    return value_key(text)[1]


def params_in(parts: Iterable[str], joint: str) -> Params:
    """Of the parts of a path such as 512/threads:2. One with no key is arg1, arg2 and so on."""
    params: Params = {}
    unnamed = 0
    for part in parts:
        key, _, value = part.partition(joint)
        if not (key and value) or key in params or value.startswith(joint):
            unnamed += 1
            key, value = f"arg{unnamed}", part
        params[key] = value_of(value)
    return params


class Pattern:
    """A template that must fit the whole text, or a regular expression with named groups."""

    def __init__(self, text: str, flag: str, *, for_paths: bool = False) -> None:
        source = text if "(?P<" in text else _as_regex(text, for_paths)
        try:
            regex = re.compile(source)
        except (re.error, RecursionError, OverflowError) as error:
            raise InputError(f"{flag}: '{text}' is no valid pattern: {error}") from None
        if not regex.groupindex:
            raise InputError(
                f"{flag}: '{text}' names no parameter; write each as {{name}}, such as "
                f"'{'{version}.txt' if for_paths else 'sort[{impl}-{n}]'}'"
            )
        self.text, self.search = text, regex.search


def _as_regex(template: str, for_paths: bool) -> str:
    letter = "[^/]" if for_paths else "."
    parts, seen, end = ["(?:^|/)" if for_paths else "^"], set[str](), 0
    for found in _FIELD.finditer(template):
        name = found[1]
        group = f"(?P={name})" if name in seen else f"(?P<{name}>{letter}+?)"
        parts += [re.escape(template[end : found.start()]), group if name else f"({letter}*)"]
        seen.add(name)
        end = found.end()
    return "".join([*parts, re.escape(template[end:]), r"\Z"])


def captured(found: re.Match[str]) -> Params:
    return {key: value_of(text) for key, text in found.groupdict().items() if text is not None}


def renamed(benchmark: Benchmark, patterns: Sequence[Pattern]) -> Benchmark | None:
    """By the first pattern that fits its bare case or else its name. None if none does."""
    names = [benchmark.case, *benchmark.other_names, benchmark.name]
    names += [name[prefix.end() :] for name in names if (prefix := _PREFIX.match(name))]
    found = next(filter(None, (p.search(name) for p in patterns for name in names)), None)
    if not found or not (params := captured(found)):
        return None
    text = found.string
    named = [found.span(key) for key in params]
    if benchmark.case.endswith(text):
        bare, kept = len(text), benchmark.in_name
    else:
        rest = " ".join(_without(text, named))
        kept = {key: value for key, value in benchmark.in_name.items() if is_spelt_in(value, rest)}
        short = _PREFIX.sub("", benchmark.case, count=1)
        bare = next((len(c) for c in (benchmark.case, short) if text.startswith(c)), len(text))
    # What the pattern reads, or passes over, may differ between two arms. Their case may not.
    every = [found.span(index + 1) for index in range(found.re.groups)]
    pieces = [piece.strip(_JOINTS) for piece in _without(text[:bare], every)]
    case = ("_" if "_" in text else " ").join(p for p in pieces if any(map(str.isalnum, p)))
    if case and benchmark.case.endswith(text[:bare]):
        case = benchmark.case.removesuffix(text[:bare]) + case
    case = str(params.pop("case", None) or case.rstrip("[(<") or next(iter(params.values())))
    kept = {key: value for key, value in kept.items() if value not in (text, benchmark.name)}
    explicit = {key: value for key, value in benchmark.params.items() if key not in params}
    return replace(benchmark, case=case, in_name=kept | params, params=explicit)


def _without(text: str, spans: list[tuple[int, int]]) -> list[str]:
    pieces, end = [], 0
    for start, stop in sorted(span for span in spans if span[0] >= 0):
        pieces.append(text[end:start])
        end = max(end, stop)
    return [*pieces, text[end:]]
