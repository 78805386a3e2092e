"""The number that `reads` matches in a program's output. It is read whole or not at all."""

import re
from typing import NamedTuple

from citeark.units import parse_unit

_SEPARATORS = "_'’\u00a0\u2009\u202f "
_SHAPES = {
    mark: re.compile(
        rf"[-+]?(?=[{mark}]?[0-9])"
        rf"(?:[0-9]*|[1-9][0-9]{{0,2}}(?:[{other}][0-9]{{2}})*(?:[{other}{_SEPARATORS}][0-9]{{3}})+)"
        rf"(?:[{mark}][0-9]*)?(?:[eE][-+]?[0-9]{{1,3}})?"
    )
    for mark, other in (".,", ",.")
}
_REACH = 40
_ALWAYS_BEFORE = re.compile(r"(?:[0-9]\.?|(?<![.\w])\.|[0-9]\.?[eE][-+]?|\b0[xXbo])\Z")
_ALWAYS_AFTER = re.compile(r"[0-9]|\.[0-9]|\.?[eE][-+]?[0-9]")
_SIGN = re.compile(r"(?:(?<![^\W\d])(?<![-–−])[-–−])\Z")
"""A minus, or the dash of a range. After a letter it is a hyphen."""
_LARGER_UNIT = re.compile(r"(?<![\w.:])(?:[0-9]+(?::|[hm] ?|min ?))+\Z")
_SMALLER_UNIT = re.compile(r"(?::|[hm] ?|min ?)[0-9]")
_MULTIPLE = re.compile(r"([kKMGT]|[mB](?= \w+/)|bn| ?(?i:thousand|million|billion))(?![\w/])")
_UNIT = re.compile(r" ?([^\W\d_]+(?:/[^\W\d_]+)?)")
_SPELLING_SLACK = 1.1
"""Programs print kB and mean KiB."""


class Unreadable(Exception):
    pass


class Printed(NamedTuple):
    value: float
    rounding: float
    """Half of its last digit."""
    is_whole: bool


def read_number(pattern: str, output: str, unit: str, decimal: str | None = None) -> Printed:
    found = set()
    for match in re.finditer(pattern, output, re.MULTILINE):
        text = (match[match.re.groups] or "").strip()
        start = output.find(text, max(match.start(match.re.groups), 0))
        if text and (whole := _longer_number(match, start, start + len(text), unit)):
            raise Unreadable(
                f"`reads` matches '{text}', which is only a part of '{whole}'; match the whole "
                "number, and have the program print it in `unit`"
            )
        found.add(text)
    if len(found) != 1:
        how = f"{len(found)} different numbers" if found else "nothing"
        raise Unreadable(f"`reads` matches {how} in the output, and must match one")
    return _number(found.pop(), decimal)


def _number(text: str, decimal: str | None) -> Printed:
    signed = text.replace("−", "-")
    marks = [mark for mark in decimal or _SHAPES if _SHAPES[mark].fullmatch(signed)]
    if not marks or (not decimal and len(marks) > 1 and "," in text):
        fix = '; say which its decimal mark is, with `decimal: "."` or `decimal: ","`'
        message = f"`reads` matches '{text}', which is no plain number"
        raise Unreadable(message + fix if marks else message)
    plain = re.sub(rf"[^-+0-9eE{marks[0]}]", "", signed).replace(",", ".").lower()
    digits, _, exponent = plain.partition("e")
    power = int(exponent or 0) - len(digits.partition(".")[2])
    return Printed(float(plain), float(f"5e{power - 1}"), plain.lstrip("+-").isdigit())


def _longer_number(match: "re.Match[str]", start: int, end: int, unit: str) -> str | None:
    """The text around the match, if that makes another number of it."""
    output = match.string
    text = output[start:end]
    before, after = output[max(start - _REACH, 0) : start], output[end : end + _REACH]
    if not re.search("[0-9]", text):
        return None
    # A pattern that spells out a neighbour, as a row of CSV needs, takes it for another field.
    pattern = match.re.pattern
    is_exact = not re.search(r"(?<!\\)\.[*+]", pattern)
    spells_before = is_exact and start - match.start() > 1
    spells_after = is_exact and match.end() - end > 1
    larger = _LARGER_UNIT.search(before)
    is_cut = (
        _ALWAYS_BEFORE.search(before)
        or _ALWAYS_AFTER.match(after)
        or (_SIGN.search(before) and not (spells_before and before[-2:-1].isdigit()))
        or (larger and re.search("[1-9]", larger[0]) and not (spells_before and ":" in larger[0]))
        or (_SMALLER_UNIT.match(after) and not (spells_after and after[0] == ":"))
        or (not spells_before and ",(" not in pattern and _joins(_last_group(before), text, ""))
        or (not spells_after and ")," not in pattern and _joins("", text, _next_group(after)))
        or _has_another_scale(after, unit)
    )
    if not is_cut:
        return None
    left = re.search(rf"(?:[0-9][{_SEPARATORS}]|[-–−+\w.,:])*\Z", before)
    right = re.match(rf"(?:[{_SEPARATORS}][0-9]|[-+\w.,:])*(?: [^\W\d_][\w/]*)?", after)
    return f"{left[0] if left else ''}{text}{right[0] if right else ''}"


def _last_group(before: str) -> str:
    found = re.search(rf"(?<![^\W_])(?<![0-9][.,])[0-9][0-9.,]*[,{_SEPARATORS}]\Z", before)
    return re.sub("^0(?=[0-9]{2})", "1", found[0]) if found else ""  # It may follow a group itself.


def _next_group(after: str) -> str:
    found = re.match(rf"[,{_SEPARATORS}][0-9]+", after)
    return found[0] if found else ""


def _joins(before: str, text: str, after: str) -> bool:
    whole = f"{before}{text}{after}"
    return whole != text and any(shape.fullmatch(whole) for shape in _SHAPES.values())


def _has_another_scale(after: str, unit: str) -> bool:
    """2.5k, or 1.2s from a program that printed 900ms a moment ago."""
    stated = parse_unit(unit)
    if multiple := _MULTIPLE.match(after):
        return stated.scale == 1 or not unit.lower().startswith(multiple[1].strip()[0].lower())
    found = _UNIT.match(after)
    printed = parse_unit(found[1]) if found else stated
    is_alike = printed.known and printed.converts_to(stated)
    return is_alike and not 1 / _SPELLING_SLACK < printed.scale / stated.scale < _SPELLING_SLACK
