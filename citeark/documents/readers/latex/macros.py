"""Expands what a paper defines and inputs: simple macros, switches, and files in its folder."""

import os
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from citeark.documents.readers.latex.tokenizer import (
    END_OF_INPUT,
    Stream,
    TexToken,
    source_of,
    tokens_of,
)
from citeark.documents.readers.plain_text import read_source
from citeark.documents.readers.typography import UNREADABLE
from citeark.errors import InputError, errors_of
from citeark.store.files import is_visible_in

_NEW = frozenset(
    {
        "newcommand",
        "renewcommand",
        "providecommand",
        "DeclareRobustCommand",
        "DeclareSIUnit",
        "NewDocumentCommand",
    }
)
_DEF = frozenset({"def", "gdef", "edef", "xdef"})
_INPUT = frozenset({"input", "include", "subfile", "import", "subimport"})
_NO_SWITCH = frozenset({"iff", "ifthenelse", "iftoggle", "ifbool", "ifdef", "ifstrempty"})
_INPUT_SUFFIXES = (".tex", ".ltx", ".sty", ".bbl", ".txt", ".inc", ".def")
_DEEPEST, _MOST_CALLS, _MOST_INPUTS = 24, 500, 2000


class _Macro(NamedTuple):
    body: list[TexToken]
    parameters: int = 0
    default: list[TexToken] | None = None


class Expander:
    def __init__(self, stream: Stream, main: Path, warn: Callable[[str], None]) -> None:
        self._stream, self._folder, self._report = stream, main.parent, warn
        self._macros: dict[str, _Macro] = {}
        self._switches = {"iftrue": True, "iffalse": False}
        self._conditions: list[bool | None] = []
        self._open = [os.path.realpath(main)]
        self._calls = self._inputs = 0

    @property
    def in_package(self) -> bool:
        return self._open[-1].endswith(".sty")

    def tokens(self, fixed: frozenset[str]) -> Iterator[TexToken]:
        """The commands in `fixed` keep their meaning, whatever a style makes of them."""
        while token := self._stream.pop():
            if token.kind == END_OF_INPUT:
                self._open.pop()
            elif token.kind != "command" or token.text[1:] in fixed or not self._run(token):
                yield token

    def _run(self, token: TexToken) -> bool:
        name = token.text[1:]
        if name in _NEW or name in _DEF or name == "let":
            self._define(name)
        elif name in _INPUT:
            self._input(self.file_name(name), token)
        elif name == "usepackage":
            self._stream.option()
            for package in reversed(source_of(self._stream.argument()).split(",")[:50]):
                if os.path.isfile(self._folder / (file := f"{package.strip()}.sty")):  # noqa: PTH113
                    self._input(file, token)
        elif name in self._macros:
            self._call(self._macros[name], token)
        else:
            return self._switch(name)
        return True

    def _define(self, how: str) -> None:
        stream = self._stream
        stream.accept("*")
        stream.option()
        name = source_of(stream.argument()).removeprefix("\\")
        if how == "let":
            stream.accept("=")
            other = stream.argument()
            if (alias := source_of(other)[1:]) in self._switches:
                self._switches[name] = self._switches[alias]
                return
            macro = self._macros.get(alias, _Macro(other))
        elif how in _DEF:
            count = 0
            while (
                (ahead := stream.peek())
                and ahead.text != "{"
                and ahead.kind not in ("par", END_OF_INPUT)
            ):
                count += ahead.text.startswith("#")
                stream.pop()
            macro = _Macro(stream.argument(), min(count, 9))
        elif how == "NewDocumentCommand":
            kinds = source_of(stream.argument()).replace(" ", "")
            macro = _Macro(stream.argument(), len(kinds))
            if not re.fullmatch("m{0,9}", kinds):  # Only plain arguments are followed.
                return
        else:
            written, default = source_of(stream.option() or []), stream.option()
            macro = _Macro(
                stream.argument(), int(written) if written in list("123456789") else 0, default
            )
        called = {token.text[1:] for token in macro.body if token.kind == "command"} - {"@"}
        is_internal = any("@" in one for one in called) or (self.in_package and name in called)
        if not is_internal and not (how == "providecommand" and name in self._macros):
            self._macros[name] = macro

    def _call(self, macro: _Macro, call: TexToken) -> None:
        self._calls = self._calls + 1 if call.depth else 0
        arguments = []
        if macro.default is not None:
            given = self._stream.option()
            arguments.append(macro.default if given is None else given)
        arguments += [self._stream.argument() for _ in range(macro.parameters - len(arguments))]
        if call.depth > _DEEPEST or self._calls > _MOST_CALLS:
            self._warn(call, "a macro expands without end, and is left out")
            self._stream.push([call._replace(kind="literal", text=UNREADABLE)])
            return
        given_as = {f"#{index}": argument for index, argument in enumerate(arguments, 1)}
        for token in reversed(macro.body):
            expanded = TexToken(token.kind, token.text, call.location, call.depth + 1)
            self._stream.push(given_as.get(token.text, [expanded]))

    def _switch(self, name: str) -> bool:
        """Of a condition that is not a plain switch, both branches are read."""
        switch = f"if{name.removesuffix('true').removesuffix('false')}"
        if name == "newif":
            self._switches[source_of(self._stream.argument())[1:]] = False
        elif name.endswith(("true", "false")) and switch in self._switches:
            self._switches[switch] = name.endswith("true")
        elif _is_condition(name):
            holds = self._switches.get(name)
            if holds is not False or self._skip_branch() == "else":
                self._conditions.append(holds)
        elif name == "else":
            if self._conditions and self._conditions[-1]:
                self._skip_branch()
                self._conditions.pop()
        elif name == "fi":
            del self._conditions[-1:]
        else:
            return False
        return True

    def _skip_branch(self) -> str | None:
        depth = 0
        while (token := self._stream.peek()) and token.kind != END_OF_INPUT:
            self._stream.pop()
            name = token.text[1:] if token.kind == "command" else ""
            if name in ("else", "fi") and not depth:
                return name
            depth += (_is_condition(name) and name not in self._macros) - (name == "fi")
        return None

    def file_name(self, how: str) -> str:
        stream = self._stream
        folder = source_of(stream.argument()) if how.endswith("import") else ""
        stream.skip_spaces()
        if (ahead := stream.peek()) and ahead.kind == "text":  # \input intro
            stream.pop()
            name, space, rest = ahead.text.partition(" ")
            stream.push([ahead._replace(text=space + rest)])
            return name
        parts = (
            self._macros.get(token.text[1:], _Macro([token])).body
            if token.kind == "command"
            else [token]
            for token in stream.argument()
        )
        return os.path.join(folder, "".join(map(source_of, parts)).strip('"'))  # noqa: PTH118

    def _input(self, name: str, call: TexToken) -> None:
        self._inputs += 1
        try:
            path, real = self._find(name, call)
            with errors_of(name):
                text = read_source(path)
        except InputError as error:
            self._warn(call, f"an input is not read: {error}")
            return
        self._open.append(real)
        self._stream.push([call._replace(kind=END_OF_INPUT, text=real)])
        self._stream.push(tokens_of(text.partition("\n\\endinput")[0].rstrip("\n"), path))

    def _find(self, name: str, call: TexToken) -> tuple[Path, str]:
        if self._inputs > _MOST_INPUTS:
            raise InputError(f"there are over {_MOST_INPUTS:,}")
        folders = (self._folder, call.location.file.parent)
        paths = [folder / f"{name}{suffix}" for folder in folders for suffix in (".tex", "")]
        if not (path := next(filter(os.path.isfile, paths), None)):
            raise InputError(f"there is no file {name[:80]}")
        real = Path(os.path.realpath(path))
        if not is_visible_in(path, self._folder):
            raise InputError(f"{name} is hidden or outside the paper's folder")
        if real.suffix.lower() not in _INPUT_SUFFIXES:
            raise InputError(f"{name} is not LaTeX")
        if str(real) in self._open:
            raise InputError(f"{name} inputs itself")
        return path, str(real)

    def _warn(self, token: TexToken, message: str) -> None:
        if not self.in_package:
            self._report(f"{token.location}: {message}")


def _is_condition(name: str) -> bool:
    return name.startswith("if") and name not in _NO_SWITCH
