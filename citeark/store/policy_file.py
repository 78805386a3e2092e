"""Reads the gate's policy from `[tool.citeark]`, and puts flags over it."""

import glob
import os
import re
import tomllib
from collections.abc import Mapping
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from citeark.errors import InputError
from citeark.model.gate import Policy
from citeark.store import git
from citeark.store.decoding import decode
from citeark.store.files import read_bytes
from citeark.store.validation_errors import validated

_TABLE = "[tool.citeark]"


def find_config() -> Path | None:
    """The nearest pyproject.toml with the table, from here up to the repository's root."""
    here = Path.cwd()
    for folder in (here, *here.parents):
        path = Path(os.path.relpath(folder / "pyproject.toml"))
        if path.is_file() and _table_in(path) is not None:
            return path
        if folder == _root_of(here):
            break
    return None


def read_policy(config: Path | None, flags: Mapping[str, object]) -> Policy:
    """A flag that is None is not given. One that is given replaces the file's key."""
    given = {key.replace("_", "-"): value for key, value in flags.items() if value is not None}
    try:
        policy = validated(Policy, given, lambda _: "")
    except InputError as error:
        raise InputError(re.sub(r"(?m)^(?=[\w-]+(\[\d+\])?: )", "--", str(error))) from None
    if config is None:
        return policy
    if (table := _table_in(config)) is None:
        raise InputError(f"{config} has no {_TABLE} table; add one, or name another file")
    stated = validated(Policy, table, lambda _: f"{config}: {_TABLE}")
    located: dict[str, object] = {
        key: [path for name in getattr(stated, key) for path in _located(config, key, name)]
        for key in ("findings", "evidence")
        if key not in given
    }
    if stated.expect and "expect" not in given:
        located["expect"] = _inside(config, "expect", str(config.parent / stated.expect))
    return stated.model_copy(update=located | policy.model_dump(exclude_unset=True))


def matching(pattern: str) -> list[str]:
    """A policy or an action has no shell to expand it. A file of that very name comes first."""
    if not glob.has_magic(pattern) or os.path.lexists(pattern):
        return [pattern]
    if found := sorted(glob.glob(pattern, recursive=True)):  # noqa: PTH207 (it takes any path)
        return found
    raise InputError(f"{pattern}: the pattern matches no file; check it, and the step before")


def _table_in(path: Path) -> Any:
    try:
        document = tomllib.loads(decode(read_bytes(path, str(path))))
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path}: not valid TOML: {error}; correct it") from None
    tools = document.get("tool")
    if isinstance(tools, dict) and "citeark" in tools:
        return tools["citeark"]
    # A policy that is skipped for a typo would let through what it was meant to reject.
    for outer, table in document.items():
        inner = table if isinstance(table, dict) and _is_near(outer, "tool") else ()
        for name in (outer, *(f"{outer}.{key}" for key in inner)):
            if _is_near(name.rpartition(".")[2], "citeark"):
                raise InputError(f"{path}: [{name}] is not read; did you mean {_TABLE}?")
    return None


def _is_near(name: str, right: str) -> bool:
    return bool(get_close_matches(name.lower(), [right], cutoff=0.85))


def _located(config: Path, key: str, name: str) -> list[str]:
    """Paths count from the file's folder. A finding that is no path is the catalogue's."""
    path = str(config.parent / name)
    is_path = key != "findings" or glob.has_magic(name) or os.path.lexists(path)
    if not is_path and not os.path.lexists(name):
        return [name]
    if glob.has_magic(name) and not os.path.lexists(path):
        found = matching(str(Path(glob.escape(str(config.parent)), name)))
    else:
        found = [path]
    return [_inside(config, key, file) for file in found]


def _inside(config: Path, key: str, path: str) -> str:
    """A message about a file may quote it, and a stranger must not choose which."""
    if "\0" not in path:
        root, real = _root_of(config.parent.resolve()), Path(os.path.realpath(path))
        if real.is_relative_to(root) and ".git" not in real.relative_to(root).parts:
            return path
    raise InputError(f"{config}: {_TABLE}: {key}: {path} is outside the project; give it as a flag")


def _root_of(folder: Path) -> Path:
    """Of the repository that holds the folder, or else the folder itself."""
    return git.root_of(folder) or folder
