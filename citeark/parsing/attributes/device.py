"""The device of a claim, as its sentence names it."""

import re

from citeark.parsing.grammar.context_window import Context
from citeark.parsing.grammar.noun_phrase import is_content
from citeark.parsing.lexicon import comparatives, function_words, hardware
from citeark.parsing.lexicon.phrase_table import Found
from citeark.parsing.lexicon.variant_words import QUALIFIERS
from citeark.parsing.tokenizer import Tokens
from citeark.units import parse_unit

_LONGEST_NAME = 14
_PLURAL = re.compile(r"(?<=[0-9A-Z])(?<![Ll]40)s$")
"""That of "A100s" and "TPUs". The L40S is a model of its own."""
_APPLE = re.compile(r"M[1-5]")
_CHIPS = ("pro", "max", "ultra", "mac", "macbook")
_CODE = re.compile(r"[a-z]{1,3}[0-9]+[a-z0-9]{0,4}")


def find_devices(context: Context, baselines: list[Found[str]]) -> list[Found[str]]:
    """Those in the claim's own words, or else the sentence's only one. Never the baseline's."""
    taken = {index for baseline in baselines for index in range(baseline.start, baseline.stop)}
    found, index = [], context.sentence.start
    while index < context.sentence.stop:
        device = device_at(context, index)
        before = index - (context[index - 1].word in function_words.ARTICLES)
        if device and index not in taken and not comparatives.COMPARISONS.ending(context, before):
            found.append(device)
        index = device.stop if device else index + 1
    for window in (context.tail, context.left):
        if near := [device for device in found if device.start in window]:
            return near
    return found[:1] if len({device.meaning for device in found}) == 1 else []


def device_at(tokens: Tokens, start: int) -> Found[str] | None:
    """device := VENDOR* (MODEL | FAMILY) part* | VENDOR+ (CODE | number) part*"""
    index = start
    while tokens[index].word in hardware.VENDORS and index < start + 2:
        index += 1
    token = tokens[index]
    if tokens[start].compound and tokens[start - 1].compound:
        return None  # "vLLM-Ascend" is a program.
    if token.written == "p100":
        return None  # A percentile.
    # "Instinct" and "ascend" are plain words too, where they have no capital.
    is_family = hardware.FAMILIES.starting(tokens, index) and not token.written.islower()
    is_code = _CODE.fullmatch(token.word) or token.kind == "number"
    is_coded = index > start and (is_code or token.word in hardware.VARIANTS)
    # "M2" is a chip only where something runs on it.
    is_placed = "on" in tokens.between(start - 2, start) or tokens[index + 1].word in _CHIPS
    is_chip = is_placed and _APPLE.fullmatch(token.written)
    if not (is_family or is_coded or is_chip or hardware.MODEL.fullmatch(token.word)):
        return None
    stop = index
    while stop < start + _LONGEST_NAME and (further := _part(tokens, stop)):
        stop = further
    name = _PLURAL.sub("", tokens.plain(range(start, stop)))
    return Found(name, start, stop) if stop > index else None


def _part(tokens: Tokens, index: int) -> int | None:
    """part := "-"? (FAMILY | MODEL | VARIANT | CODE | number). Gives where it stops."""
    index += tokens[index].word == "-" and tokens[index].glued and tokens[index + 1].glued
    word = tokens[index].word
    if family := hardware.FAMILIES.starting(tokens, index):
        return family.stop
    if tokens[index].kind == "number":
        return _number(tokens, index)
    is_code = _CODE.fullmatch(word) and not QUALIFIERS.starting(tokens, index)
    is_model = word in hardware.VARIANTS or hardware.MODEL.fullmatch(word)
    return index + 1 if is_code or is_model else None


def _number(tokens: Tokens, index: int) -> int | None:
    """The "4090", "7950X" or "80 GB" of a name, but not "2x", "5 ms" or "8 threads" after one."""
    digits, after = tokens[index].word, tokens[index + 1]
    if not digits.isdigit() or after.word in ("%", "-"):
        return None
    is_long = len(digits) > 2
    has_suffix = after.glued and (after.written.isupper() or after.word == "s")
    if after.word in ("gb", "gib") or (is_long and has_suffix):
        return index + 2
    counts = after.kind == "times" or parse_unit(after.written).known
    return None if counts or (after.glued and is_content(tokens, index + 1)) else index + 1
