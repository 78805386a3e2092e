"""Splits text into numbers, words and signs, each with its place. Markup is dropped."""

import re
from collections.abc import Callable, Container, Iterable
from typing import NamedTuple

# A pattern that can fail after it has read far has a bound on its length, to keep time linear.
_PATTERNS = {
    "reference": r"""
        \\(?:[a-z]{0,5}cite[a-z]{0,6}|[a-zC]{0,4}ref|label|url|href|[hv]space)\*?
            (?:\[[^\[\]]{0,40}\]){0,2} \{[^{}]{0,300}\}
        | \[cite\] | \[\^?[0-9][0-9,\s–-]{0,40}\](?!\s?[x×%]\W)
        | \]\([^()\s]{0,300}\) | https?://[^\s)]+
        | \((?:[A-Z][^()0-9;]{1,40}(?:,|al\.)\s(?:19|20)[0-9]{2}[a-z]?(?:;\s)?){1,6}\)
        | (?<!\S)(?:\((?:[a-d]|[1-6])|\(?(?:i{1,3}|iv))\)(?=\s)
        | </?(?:a|b|i|p|u|br|em|li|strong|span|code|mark|su[bp])(?:\s[^<>=]{1,20}=[^<>]{0,300})?/?>
    """,
    "fraction": r"""
        \\(?:[dts]|nice)?frac\{[1-9]\}\{[1-9][0-9]{0,3}\}
        | (?<![/\w])[1-9]/[1-9][0-9]{0,3}(?:th|rd)?
          (?=[$*]{0,2}\s(?:(?:and|or|to)\s1/[0-9]{1,4}\s)?(?:of|the|as)\b)
    """,
    "power": r"""
        \^\{?[-−]?[0-9]{1,2}(?:\.[0-9]{1,9})?(?![0-9])\}? | ⁻?[⁰¹²³⁴-⁹]{1,2}
        | (?<=[0-9]<sup>)[-−]?[0-9]{1,2}(?:\.[0-9]{1,9})?(?=<)
    """,
    "number": r"""
        (?: [0-9]+ (?: (?:[.,]|\{[.,]\})[0-9]+
                     | (?:\\,|['’_\u2009\u202f]|[ \u00a0](?=000))[0-9]{3}(?![0-9]) )*
          | (?<![\w.])\.[0-9]+ )
        (?:[eE][-+−]?[0-9]{1,2}(?![^\WxX]))?
    """,
    "times": r"[xX](?![^\W\d_]) | [×✕✖⨯] | \\(?:text)?times\b\s? | \\times | &times;",
    "unit": r"""
        (?:\\(?:text|up)?mu|[μµ](?=[$\\]))[\s$\\{},]{0,4}(?:(?:text|mathrm|rm)\s?\{)?[sJW]\b
        | (?:\\(?:milli|micro|nano|pico|kilo|[mgt]e[gbr][ai]|gi[gb][ai]|kibi))?
          \\(?:second|minute|hour|byte|bit|joule|watt|percent|per)\b
    """,
    "pm": r"± | \+/?- | \\pm | plus(?:/|[ -]or[ -])minus",
    # As two words, "drop-in" would be a drop in something.
    "word": r"(?i:drop-in\b) | [^\W\d_][^\W_]*(?:\.[0-9]+)*(?:['’][st]\b)?",
    "arrow": r"-{1,2}> | => | [→⇒⟶] | \\(?:to|[rR]ightarrow|longrightarrow)(?![a-z])",
    "dash": r"""
        [-‐‑‒–—−]+ | \\texte[nm]dash | &[nm]dash; | \\unicode\{x201[34]\} | (?<=[0-9])\}\{(?=[0-9])
    """,
    "up": r"\\uparrow\s?",
    "down": r"\\downarrow\s?",
    "tilde": r"[~∼≈≃～˜] | \\(?:sim(?:eq)?|approx|textasciitilde|thicksim)(?![a-z])",
    "ge": r">= | [≥⩾≳] | \\(?:geq?(?:slant)?|gtrsim)(?![a-z]) | &ge;",
    "le": r"<= | [≤⩽≲] | \\(?:leq?(?:slant)?|lesssim)(?![a-z]) | &le;",
    "gt": r"> | &gt; | \\(?:gt|textgreater)(?![a-z])",
    "lt": r"< | &lt; | \\(?:lt|textless)(?![a-z])",
    "percent": r"[%％]",
    "space": r"\\[,;: ] | &nbsp;",
    "markup": r"\\[a-zA-Z]+ | \\[!()] | [\\$*_`{}\u200b\u00ad\ufe0f]",
    "sign": r"\S",
}
_TOKEN = re.compile(
    "|".join(f"(?P<{kind}>{pattern})" for kind, pattern in _PATTERNS.items()), re.VERBOSE
)
_MISDECODED = re.compile(r"â[€‰ˆ†‹]|[ÂÃÎ][\x80-\xbf—–ƒ‚]|ï¿½|[\ufffd\x80-\x9f]")
"""What UTF-8's dashes, signs and Greek letters become when they are read as Windows-1252."""
_MARKUP = re.compile(r"\\[a-zA-Z]+|[\\$*`{}]")
_PLAIN = str.maketrans("’（），：", "'(),:")
_SIGNS = {
    **{"times": "x", "dash": "-", "tilde": "~", "pm": "±", "arrow": "→", "percent": "%"},
    **{"ge": "≥", "le": "≤", "gt": ">", "lt": "<"},
}


class Token(NamedTuple):
    kind: str
    word: str
    """Lower case, and one spelling for all dashes, tildes and multiplication signs."""
    written: str
    start: int
    end: int
    glued: bool = False
    """No space stands before it."""
    compound: bool = False
    """One of the words of "end-to-end". Their hyphens are no tokens."""


_EDGE = Token("edge", "", "", -1, -1)


class Tokens:
    """A token list that is safe to index past either end."""

    def __init__(self, text: str) -> None:
        self.text = text
        self._tokens = _without_ties(_scan(_without_garbled(text)))
        self.words = tuple(token.word for token in self._tokens)

    def __len__(self) -> int:
        return len(self.words)

    def __getitem__(self, index: int) -> Token:
        return self._tokens[index] if 0 <= index < len(self.words) else _EDGE

    def free(self, index: int) -> str:
        """The word, unless it is part of a compound, where "of" and "to" link nothing."""
        token = self[index]
        return "-" if token.compound else token.word

    def reads(self, index: int, words: str) -> bool:
        """Whether these words, given with spaces between them, start at `index`."""
        wanted = tuple(words.split())
        return index >= 0 and self.words[index : index + len(wanted)] == wanted

    def between(self, start: int, stop: int) -> tuple[str, ...]:
        return self.words[max(start, 0) : max(stop, 0)]

    def where(self, test: Callable[["Tokens", int], object], window: range) -> list[int]:
        return [index for index in window if test(self, index)]

    def positions(self, window: Iterable[int], words: Container[str]) -> list[int]:
        return [index for index in window if self[index].word in words]

    def has(self, window: Iterable[int], words: Container[str]) -> bool:
        return bool(self.positions(window, words))

    def until(self, window: range, words: Container[str]) -> int:
        """Where the first of these words stands free, or else where the window stops."""
        return next((index for index in window if self.free(index) in words), window.stop)

    def quote(self, window: range) -> str:
        return self.text[self[window.start].start : self[window[-1]].end] if window else ""

    def plain(self, window: range) -> str:
        """The words as written, without the markup between them."""
        return " ".join(_MARKUP.sub("", self.quote(window)).replace("~", " ").split())


def _without_garbled(text: str) -> str:
    """Blanks each garbled word, and the numbers that it may be a sign or a unit of."""
    if text.isascii() or not _MISDECODED.search(text):
        return text
    words = re.split(r"(\s+)", text)
    for index in [index for index, word in enumerate(words) if _MISDECODED.search(word)]:
        is_sign = not re.search("[0-9A-Za-z]{2}|[0-9]", words[index])
        beside = [i for i in (index - 2, index + 2) if is_sign and 0 <= i < len(words)]
        for place in (index, *(i for i in beside if re.search("[0-9]", words[i]))):
            words[place] = "\ufffd" * len(words[place])
    return "".join(words)


def _scan(text: str) -> list[Token]:
    tokens: list[Token] = []
    reached, glued = -1, False
    for found in _TOKEN.finditer(text):
        kind, written, (start, end) = found.lastgroup or "", found[0], found.span()
        glued, reached = glued and start == reached, end
        if kind in ("reference", "space"):
            glued = False
        elif kind != "markup":
            if kind == "unit":
                kind, written = "word", _unit_of_macro(written)
            elif kind in ("up", "down"):
                kind, written = "sign", "↑" if kind == "up" else "↓"
            elif written == "X" and _is_a_name(text, start, tokens):
                kind = "word"
            word = _SIGNS.get(kind) or written.lower().translate(_PLAIN)
            tokens.append(Token(kind, word, written, start, end, glued))
            glued = True
    return tokens


def _is_a_name(text: str, index: int, before: list[Token]) -> bool:
    """The X of "faster than X", but not of "2 X faster" or "by X2"."""
    follows_a_word = bool(before) and before[-1].kind == "word" and text[index - 1].isspace()
    return follows_a_word and not text[index + 1 : index + 3].strip()[:1].isdigit()


def _unit_of_macro(macro: str) -> str:
    return f"μ{macro[-1]}" if "mu" in macro or macro[0] in "μµ" else macro.replace("\\", "")


def _without_ties(tokens: list[Token]) -> list[Token]:
    """Drops the hyphens of compounds, and the tildes that are LaTeX's spaces ("5~ms", "by~3x")."""
    kept: list[Token] = []
    for index, token in enumerate(tokens):
        if token.glued and token.kind in ("dash", "tilde") and index + 1 < len(tokens):
            before, after = tokens[index - 1], tokens[index + 1]
            if token.written in "-‐‑" and after.glued and before.kind == after.kind == "word":
                kept[-1] = kept[-1]._replace(compound=True)
                tokens[index + 1] = after._replace(compound=True)
                continue
            if token.written == "~" and (
                before.kind in ("word", "arrow", "pm") or after.kind != "number"
            ):
                tokens[index + 1] = after._replace(glued=False)
                continue
        kept.append(token)
    return kept
