"""Follows what JavaScript, Ruby, C and other languages load by a written path."""

import json
import os
import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from citeark.worker.code import files
from citeark.worker.code.files import content_of, joined, sources_under
from citeark.worker.code.scope import Found, Scope

_QUOTED = re.compile(r"""["'`]([\w./@${}-]{1,200})["'`]""")
_LOADED = re.compile(r"""\b(?:require\w*|import|from|use|load|include)\W{1,3}([\w./@:-]+)""")


def read_script(found: Found, text: str, file: Path, scope: Scope) -> None:
    """In most languages a file is loaded by its path, with or without its suffix."""
    suffix = file.suffix.lower()
    is_javascript = suffix in files.JAVASCRIPT or not suffix
    own = files.JAVASCRIPT if is_javascript else (suffix, ".pm")
    folders = (file.parent, scope.folder, scope.folder / "lib", scope.folder / "include")
    for word in set(_QUOTED.findall(text)):
        word = re.sub(r"\$\{[^}]*\}", "*", word).removeprefix("*/")
        if word.strip("*"):
            found.add_named(word, folders, scope)
        if word.startswith("./") or "*" in word.strip("*"):
            _by_stem(found, word, own, folders[:2], scope)
    for word in set(_LOADED.findall(text)):
        dotted = word.replace(".", "/") if suffix == ".lua" else word.replace("::", "/")
        _by_stem(found, dotted, own, folders, scope)
        if is_javascript and not word.startswith((".", "/")):
            _node_package(found, word, file, scope)


def _by_stem(
    found: Found, word: str, suffixes: Sequence[str], folders: Sequence[Path], scope: Scope
) -> None:
    stem = word.removesuffix(".js")  # TypeScript names its modules as they will be compiled.
    mains = [manifest(joined(folder, word)).get("main") for folder in folders]
    stems = [stem, f"{word}/index", *(f"{word}/{main}" for main in mains if main)]
    for name in (one + suffix for one in stems for suffix in ("", *suffixes)):
        found.add_named(name, folders, scope)


def _node_package(found: Found, word: str, file: Path, scope: Scope) -> None:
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
