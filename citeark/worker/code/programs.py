"""Follows a command line to its program, its scripts, and what those load in turn."""

import os
import re
import shutil
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from citeark.worker.code import files
from citeark.worker.code.files import (
    FoundCode,
    Scope,
    content_of,
    is_readable,
    joined,
    named_by,
    sources_under,
)
from citeark.worker.code.interpreter import interpreter_of, listing
from citeark.worker.code.python import Imports, references_in
from citeark.worker.code.scripts import commands_in, manifest, read_script

_PYTHON = re.compile(r"(?:python|pypy)[0-9.]*[tdw]?")
_SHELLS = frozenset({"sh", "bash", "dash", "zsh", "ksh", "source", "."})
_WRAPPERS = frozenset(
    {"env", "exec", "time", "timeout", "nice", "nohup", "stdbuf", "taskset", "numactl", "chrt"}
)
"""They start the program that follows, and leave its environment as it is."""
_BUILDERS = {
    "go": (".go", "go.mod", "go.sum"),
    "cargo": (".rs", "Cargo.toml", "Cargo.lock"),
    "make": ("Makefile", ".mk", *files.C_FAMILY),
    "java": (".class", ".java"),
}
"""The sources that each finds for itself."""
_NODE_RUNNERS = frozenset({"npm", "yarn", "pnpm"})
_ASSIGNMENT = re.compile(r"([A-Za-z_]\w*)=(.*)", re.DOTALL)
_OUTPUT_OPTION = re.compile(r"-o|--?out(?:put)?(?:-?file)?")


class Reader:
    def __init__(self, found: FoundCode) -> None:
        self._found = found
        self.imports = Imports(found)

    def finish(self) -> None:
        """Reads each file that has been found, until they lead to no more."""
        self.imports.resolve()
        while self._found.waiting:
            for file, scope, language in self._found.unread():
                self._read(file, scope, language or _language_of(file))
            self.imports.resolve()

    def _read(self, file: Path, scope: Scope, language: str | None) -> None:
        if language == "python":
            if not scope.roots:
                scope = replace(scope, roots=(file.parent, scope.folder, scope.folder / "src"))
            if not scope.is_certain:  # It may be run as a script.
                self._found.added_roots[_package_root(file)] = None
            self._python(content_of(file), file.parent, scope)
        elif language == "shell":
            self._shell(os.fsdecode(content_of(file)), file.parent, scope)
        elif language == "other":
            read_script(self._found, os.fsdecode(content_of(file)), file, scope.uncertain)

    def command(self, words: Sequence[str], scope: Scope, beside: Path | None = None) -> None:
        """`beside` is the folder of the script that holds the command."""
        found, folders = self._found, (scope.folder, beside or scope.folder)
        found.words.update(words)
        words = self._without_outputs(words, scope)
        for word in words[1:] if beside is None else words:
            if " " in word.strip():
                self._shell(word, folders[1], scope, is_run=False)
            for part in {word, *re.split("[=:,]", word)} - {"*"}:
                found.add_named(part, folders, scope.for_scripts)
        while words and (assigned := _ASSIGNMENT.fullmatch(words[0])):
            scope, words = self._with_variable(scope, assigned[1], assigned[2], folders), words[1:]
        if not words:
            return
        name, program = Path(words[0]).name, _program(words[0], scope, folders)
        if program and (_PYTHON.fullmatch(name) or "/" not in words[0]):
            found.add([program], scope, language="opaque")
        if name in _WRAPPERS:
            self.command(_wrapped(words[1:], scope, folders), scope, beside or scope.folder)
        elif _PYTHON.fullmatch(name):
            self._python_command(program, words[1:], scope, folders)
        elif name in _SHELLS or words[0] == ".":
            self._shell_command(words[1:], scope, folders)
        elif program:
            self._program(program, words, scope, folders)

    def _without_outputs(self, words: Sequence[str], scope: Scope) -> list[str]:
        kept: list[str] = []
        for before, word in zip(["", *words], words, strict=False):
            option, is_joined, value = word.partition("=")
            if not (is_joined and _OUTPUT_OPTION.fullmatch(option)):
                option, value = before, word
            if _OUTPUT_OPTION.fullmatch(option):
                self._found.outputs.update(named_by(value, [scope.folder]))
            else:
                kept.append(word)
        return kept

    def _with_variable(self, scope: Scope, name: str, value: str, folders: Sequence[Path]) -> Scope:
        if name == "PYTHONPATH":
            paths = (joined(path, part) for path in folders for part in value.split(":"))
            self._found.added_roots |= dict.fromkeys(filter(os.path.isdir, paths))
        return scope if "*" in value else scope.with_variable(name, value)

    def _program(
        self, program: Path, words: Sequence[str], scope: Scope, folders: Sequence[Path]
    ) -> None:
        found, first = self._found, _interpreter_line(program)
        index = next(
            (index for index, word in enumerate(first) if _PYTHON.fullmatch(Path(word).name)), None
        )
        if index is not None:
            self.command([*first[index:], str(program), *words[1:]], scope)
        elif "/" in words[0] or (
            program.is_relative_to(scope.folder) and "shims" not in program.parts
        ):
            found.add([program], scope)
        if endings := _BUILDERS.get(program.name):
            found.add(sources_under(scope.folder, endings), scope.for_scripts)
        if program.name in _NODE_RUNNERS:
            found.add(filter(is_readable, [scope.folder / "package.json"]), scope.uncertain)
            for line in manifest(scope.folder).get("scripts", {}).values():
                self._shell(str(line), scope.folder, scope, is_run=False)
        for index, word in enumerate(words[1:], 1):
            if _PYTHON.fullmatch(Path(word).name):  # As under `uv run`: it may be any Python.
                self._python_command(None, words[index + 1 :], scope.uncertain, folders)
            elif program.name in ("node", "deno", "bun"):
                read_script(found, f"require '{word}'", scope.folder / "_.js", scope.uncertain)

    def _python_command(
        self, program: Path | None, arguments: Sequence[str], scope: Scope, folders: Sequence[Path]
    ) -> None:
        flags, mode, target, rest = _python_arguments(arguments)
        command = (str(program), *flags)
        python = interpreter_of(command, scope.env, scope.folder) if program else None
        if python and python.version:
            self._found.add_version("python", python.version)
        scripts = [] if mode else _scripts(target, folders)

        def starting_in(folder: Path) -> Scope:
            first = [folder] if not python or python.adds_folder else []
            path = python.path if python else (scope.folder, scope.folder / "src")
            return replace(scope, python=python, roots=(*first, *path))

        for script in scripts:
            folder = Path(os.path.realpath(script)).parent
            self._found.add([script], starting_in(folder), language="python")
        inner = starting_in(scope.folder)
        if mode == "c":
            self._python(target.encode(errors="replace"), scope.folder, inner)
        elif mode == "m":
            self.imports.add(f"{target}.__main__", inner)
        for word in rest:
            self._found.add_named(word.partition("::")[0], folders, inner.uncertain)
        if mode == "m" or any(script.parent.name == "bin" for script in scripts):
            self._runner_arguments(Path(target).name, rest, inner.uncertain)

    def _runner_arguments(self, runner: str, arguments: Sequence[str], scope: Scope) -> None:
        """Such as timeit, cProfile or pytest, which are told what to import."""
        for before, word in zip(["", *arguments], arguments, strict=False):
            if "import" in word:
                self._python(word.encode(errors="replace"), scope.folder, scope)
            elif before == "-m" or re.fullmatch(r"[\w.]+:\w+", word):
                self.imports.add(f"{word.partition(':')[0]}.__main__", scope)
        if runner in ("pytest", "unittest"):
            tests = sources_under(scope.folder, (".py",))
            named = [joined(scope.folder, word.partition("::")[0]) for word in arguments]
            places = list(filter(os.path.exists, named)) or [scope.folder]
            for test in tests:
                is_chosen = "test" in test.name and any(map(test.is_relative_to, places))
                if is_chosen or test.name == "conftest.py":
                    self._found.add([test], scope)

    def _python(self, source: bytes, folder: Path, scope: Scope) -> None:
        references = references_in(source)
        self.imports.read(references, folder, scope)
        for line in sorted(references.commands):
            self._shell(line, folder, scope, is_run=False)

    def _shell_command(
        self, arguments: Sequence[str], scope: Scope, folders: Sequence[Path]
    ) -> None:
        for index, word in enumerate(arguments):
            if re.fullmatch(r"-\w*c\w*", word):
                self._shell(" ".join(arguments[index + 1 : index + 2]), scope.folder, scope)
                return
            if scripts := _scripts(word, folders):
                self._found.add(scripts, scope, language="shell")
                return

    def _shell(self, script: str, beside: Path, scope: Scope, is_run: bool = True) -> None:
        """Text that may not be a command at all leads to no program that is not named by a path."""
        scope = scope.for_scripts
        if not is_run:
            scope = scope.with_variable("PATH", "")
        if "<<" in script:
            self._python(os.fsencode(script), beside, replace(scope, roots=(scope.folder,)))
        for words in commands_in(script):
            if words[0] == "cd":
                paths = (
                    joined(path, words[-1].replace("*", ".")) for path in (beside, scope.folder)
                )
                scope = replace(scope, folder=next(filter(os.path.isdir, paths), scope.folder))
            elif words[0] in ("source", ".") and words[-1].endswith("bin/activate"):
                programs = joined(scope.folder, words[-1]).parent
                path = f"{programs}{os.pathsep}{os.environ.get('PATH', os.defpath)}"
                scope = scope.with_variable("PATH", path)
            else:
                self.command(words, scope, beside)


def _package_root(file: Path) -> Path:
    return next((path for path in file.parents if "__init__.py" not in listing(path)), file.parent)


def _interpreter_line(file: Path) -> list[str]:
    first = content_of(file, 1024).partition(b"\n")[0]
    return os.fsdecode(first[2:]).split() if first.startswith(b"#!") else []


def _language_of(file: Path) -> str | None:
    suffix, names = file.suffix.lower(), [Path(word).name for word in _interpreter_line(file)]
    if suffix in files.PYTHON or any(map(_PYTHON.fullmatch, names)):
        return "python"
    if suffix in files.SHELL or file.name == "Makefile" or _SHELLS.intersection(names):
        return "shell"
    is_text = suffix in (*files.JAVASCRIPT, *files.SCRIPTS, *files.C_FAMILY)
    return "other" if is_text or names else None


def _program(word: str, scope: Scope, folders: Sequence[Path]) -> Path | None:
    if "/" in word:
        return next(filter(is_readable, (joined(folder, word) for folder in folders)), None)
    path = dict(scope.env).get("PATH", os.environ.get("PATH", os.defpath))
    places = os.pathsep.join(str(scope.folder / part) for part in path.split(os.pathsep) if part)
    found = "\0" not in word and shutil.which(word, path=places)
    return Path(found) if found and is_readable(Path(found)) else None


def _wrapped(words: Sequence[str], scope: Scope, folders: Sequence[Path]) -> Sequence[str]:
    for index, word in enumerate(words):
        if _ASSIGNMENT.fullmatch(word) or (word[:1] != "-" and _program(word, scope, folders)):
            return words[index:]
    return []


def _scripts(word: str, folders: Sequence[Path]) -> list[Path]:
    if "*" in word:
        return list(named_by(word, folders)) if word != "*" else []
    paths = (joined(folder, name) for folder in folders for name in (word, f"{word}/__main__.py"))
    return list(filter(is_readable, paths))[:1] if word else []


def _python_arguments(arguments: Sequence[str]) -> tuple[list[str], str, str, Sequence[str]]:
    """The flags that bear on imports; c, m or nothing; the code, module or script; the rest."""
    flags, index = [], 0
    while index < len(arguments) and (
        found := re.fullmatch(r"(?s)-([^cmWX]*)(.?)(.*)", arguments[index])
    ):
        letters, mode, value = found.groups()
        index += 1
        if letters.startswith("-"):
            continue
        flags += [f"-{letter}" for letter in letters if letter in "EIPsS"]
        if mode and not value:
            value, index = "".join(arguments[index : index + 1]), index + 1
        if mode in ("c", "m"):
            return flags, mode, value, arguments[index:]
    return flags, "", "".join(arguments[index : index + 1]), arguments[index + 1 :]
