"""Reads shell scripts, and follows what JavaScript, Ruby, C and others load by a written path."""

import json
import os
import re
import shlex
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from citeark.worker.code import files
from citeark.worker.code.files import FoundCode, Scope, content_of, joined, sources_under

_QUOTED = re.compile(r"""["'`]([\w./@${}-]{1,200})["'`]""")
_LOADED = re.compile(r"""\b(?:require\w*|import|from|use|load|include)\W{1,3}([\w./@:-]+)""")
_OWN_FOLDER = re.compile(r"\$\((?:dirname|pwd)\b(?:[^()]|\([^()]*\))*\)|`dirname[^`]*`")
_VARIABLE = re.compile(r"\$\{[^}]*\}|\$(?:\w+|[@*])")
_KEYWORDS = frozenset({"if", "then", "elif", "else", "while", "until", "do", "!", "{", "export"})
WRITES = "--output"
"""Stands for a redirection."""


def read_script(found: FoundCode, text: str, file: Path, scope: Scope) -> None:
    """In most languages a file is loaded by its path, with or without its suffix."""
    suffix = file.suffix.lower()
    is_javascript = suffix in files.JAVASCRIPT or not suffix
    suffixes = files.JAVASCRIPT if is_javascript else (suffix, ".pm")
    folders = (file.parent, scope.folder, scope.folder / "lib", scope.folder / "include")
    for word in set(_QUOTED.findall(text)):
        word = re.sub(r"\$\{[^}]*\}", "*", word).removeprefix("*/")
        if word.strip("*"):
            found.add_named(word, folders, scope)
        if word.startswith("./") or "*" in word.strip("*"):
            _by_stem(found, word, suffixes, folders[:2], scope)
    for word in set(_LOADED.findall(text)):
        dotted = word.replace(".", "/") if suffix == ".lua" else word.replace("::", "/")
        _by_stem(found, dotted, suffixes, folders, scope)
        if is_javascript and not word.startswith((".", "/")):
            _node_package(found, word, file, scope)


def _by_stem(
    found: FoundCode, word: str, suffixes: Sequence[str], folders: Sequence[Path], scope: Scope
) -> None:
    stem = word.removesuffix(".js")  # TypeScript names its modules as they will be compiled.
    mains = [manifest(joined(folder, word)).get("main") for folder in folders]
    stems = [stem, f"{word}/index", *(f"{word}/{main}" for main in mains if main)]
    for name in (base + suffix for base in stems for suffix in ("", *suffixes)):
        found.add_named(name, folders, scope)


def _node_package(found: FoundCode, word: str, file: Path, scope: Scope) -> None:
    """A linked package is local code, as an editable install is."""
    name = "/".join(word.split("/")[: 2 if word.startswith("@") else 1])
    for folder in file.parents:
        package = Path(os.path.realpath(folder / "node_modules" / name))
        if not (version := manifest(package).get("version")):
            continue
        if "node_modules" in package.parts:
            found.add_version(name, str(version))
        else:
            found.add(sources_under(package, files.JAVASCRIPT), scope)
        return


def manifest(folder: Path) -> dict[str, Any]:
    with suppress(ValueError, TypeError):
        return dict(json.loads(content_of(folder / "package.json")))
    return {}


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
