"""LaTeX source as a stream of tokens, without comments, that can be pushed back onto."""

import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from citeark.documents.document import Location
from citeark.errors import InputError

_TOKEN = re.compile(
    r"""
      (?P<comment> %[^\n]* (?: \n[ \t]*+(?!\n) )?
                 | \\begin[ ]?\{(?:comment|CCSXML)\} .*? (?:\\end[ ]?\{(?:comment|CCSXML)\}|\Z)
                 | (?<=\d)\\,(?=\d{3})
                 | \\(?:raise|lower|kern|[hv]skip) [ ]? -?[\d.]+ [ ]? (?:ex|em|pt|mm|cm|in) )
    | (?P<code>    \\begin[ ]?\{(?P<name>[vV]erbatim\*?|lstlisting|minted|filecontents\*?)\}
                   .*? (?:\\end[ ]?\{(?P=name)\}|\Z)
                 | (?<![^\s])\$\$ [^$]{1,2000} \$\$ )
    | (?P<literal> \\(?:verb\*?|lstinline)(?P<mark>[^\w\s{\[])(?P<verb>[^\n]{0,500}?)(?P=mark)
                 | \\url\{(?P<url>[^{}\n]{0,500})\} )
    | (?P<address> \\href\{[^{}\n]{0,500}\} )
    | (?P<command> \\(?:[a-zA-Z@]+|.) )
    | (?P<par>     \n(?:[ \t]*\n)+ )
    | (?P<space>   [ \t]+ | \n )
    | (?P<sign>    \#+\d? | [{}\[\]$&~*=^] )
    | (?P<text>    [^\\%{}\[\]$&~*=^\#\s] (?:[^\\%{}\[\]$&~*=^\#\n]*[^\\%{}\[\]$&~*=^\#\s])? | . )
    """,
    re.VERBOSE | re.DOTALL,
)
END_OF_INPUT = "end of input"

_BUDGET = 8_000_000
_COST = 8
"""Of a token, beside its characters. Together they bound both time and memory."""


class TexToken(NamedTuple):
    kind: str
    text: str
    location: Location
    depth: int = 0
    """How many macros it came out of."""


def tokens_of(text: str, file: Path) -> Iterator[TexToken]:
    location = Location(file, line := 1)
    for found in _TOKEN.finditer(text):
        kind = found.lastgroup or ""
        if kind == "literal":
            yield TexToken(kind, found["verb"] or found["url"] or "", location)
        elif kind not in ("comment", "address"):
            yield TexToken(kind, found[0], location)
        if breaks := found[0].count("\n"):
            location = Location(file, line := line + breaks)


def is_sign(token: TexToken | None, sign: str) -> bool:
    return token is not None and token.kind == "sign" and token.text == sign


def source_of(tokens: Sequence[TexToken]) -> str:
    return "".join(token.text for token in tokens).strip()


class Stream:
    def __init__(self) -> None:
        self._ahead: list[TexToken] = []
        self._spent = 0

    def push(self, tokens: Iterable[TexToken]) -> None:
        pushed = []
        for token in tokens:
            self._spend(_COST + len(token.text))
            pushed.append(token)
        self._ahead += reversed(pushed)

    def _spend(self, cost: int) -> None:
        self._spent += cost
        if self._spent > _BUDGET:
            raise InputError("its macros and inputs expand to too much text; use the PDF")

    def pop(self) -> TexToken | None:
        return self._ahead.pop() if self._ahead else None

    def peek(self) -> TexToken | None:
        return self._ahead[-1] if self._ahead else None

    def skip_spaces(self) -> None:
        while self._ahead and self._ahead[-1].kind == "space":
            self._ahead.pop()

    def accept(self, sign: str) -> bool:
        """Takes the sign if it comes next, with the spaces before it."""
        index = len(self._ahead) - 1
        while index > max(len(self._ahead) - 4, 0) and self._ahead[index].kind == "space":
            index -= 1
        if found := index >= 0 and is_sign(self._ahead[index], sign):
            del self._ahead[index:]
        return found

    def option(self) -> list[TexToken] | None:
        return self._until("]") if self.accept("[") else None

    def argument(self) -> list[TexToken]:
        """A group without its braces, or else one command or character."""
        if self.accept("{"):
            return self._until("}")
        self.skip_spaces()
        if not (token := self.peek()) or is_sign(token, "}") or token.kind == END_OF_INPUT:
            return []
        self.pop()
        if token.kind == "text" and token.text[1:]:
            self.push([token._replace(text=token.text[1:])])
            token = token._replace(text=token.text[0])
        return [token]

    def _until(self, closer: str) -> list[TexToken]:
        """If nothing closes it, the rest of the paper is left to be read."""
        depth = index = 0
        for index in reversed(range(len(self._ahead))):
            token = self._ahead[index]
            if token.kind == END_OF_INPUT or (token.kind == "par" and closer == "]"):
                break
            if token.kind == "sign":
                if token.text == closer and depth <= 0:
                    found = self._ahead[:index:-1]
                    del self._ahead[index:]
                    return found
                depth += (token.text == "{") - (token.text == "}")
        self._spend(len(self._ahead) - index)
        return []
