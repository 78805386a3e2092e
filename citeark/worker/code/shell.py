"""The simple commands of a shell script, as far as they can be told without running it."""

import re
import shlex
from collections.abc import Iterator

_OWN_FOLDER = re.compile(r"\$\((?:dirname|pwd)\b(?:[^()]|\([^()]*\))*\)|`dirname[^`]*`")
_VARIABLE = re.compile(r"\$\{[^}]*\}|\$(?:\w+|[@*])")
_KEYWORDS = frozenset({"if", "then", "elif", "else", "while", "until", "do", "!", "{", "export"})
WRITES = "--output"
"""Stands for a redirection."""


def commands_in(script: str) -> Iterator[list[str]]:
    """A * stands for a variable's value. One that leads a path is taken for a known folder."""
    script = _VARIABLE.sub("*", _OWN_FOLDER.sub("*", script.replace("\\\n", " ")))
    for line in script.replace("`", ";").replace("$(", ";").splitlines():
        words: list[str] = []
        for word in (*_words(line), ";"):
            if word and not word.strip("();|&"):
                yield from [words] if words else ()
                words = []
            elif word and not word.strip(">&|"):
                words.append(WRITES)
            elif words or word not in _KEYWORDS:
                words.append(re.sub(r"(^|[=:])\*/", r"\1./", word))


def _words(line: str) -> list[str]:
    lexer = shlex.shlex(line, posix=True, punctuation_chars=True)
    lexer.whitespace_split = True
    try:
        return list(lexer)
    except ValueError:  # A quotation that goes on in the next line.
        return re.findall(r"[^\s'\";|&()]+|[;|&()]+", line)
