"""Follows what Python source refers to: imports, and strings that may name files or folders."""

import ast
import os
import re
import warnings
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path

from citeark.worker.code.files import (
    C_FAMILY,
    FoundCode,
    Scope,
    is_code,
    is_readable,
    joined,
    named_by,
    sources_under,
)
from citeark.worker.code.interpreter import listing, own_interpreter

_IMPORTERS = frozenset({"import_module", "__import__", "run_module", "resolve_name"})
_LOADERS = frozenset(
    {"spec_from_file_location", "SourceFileLoader", "run_path", "exec", "CDLL", "LoadLibrary"}
)
_STARTERS = frozenset({"system", "run", "call", "check_call", "check_output", "Popen", "popen"})
_IMPORT_LINE = re.compile(
    r"(?:^|[;:])[ \t]*(?:from[ \t]+([\w.]+)[ \t]+)?import[ \t]+(\([^)]*\)|[\w., \t]+)", re.MULTILINE
)
_WRITE_MODE = re.compile(r"[wax][bt+]*")
_MOST_PARTS = 5
_MODULE = re.compile(r"[^\W\d]\w*(?:\.\w+)*")
_MOST_LEVELS_UP = 3


@dataclass
class References:
    modules: set[str] = field(default_factory=set)
    """A relative one keeps its dots. One that is computed has a * for the unknown part."""
    exported: set[str] = field(default_factory=set)
    """The names in `__all__`, which in a package may be modules."""
    strings: set[str] = field(default_factory=set)
    """Each alone, and joined with those before it in its statement, as the parts of a path are."""
    written: set[str] = field(default_factory=set)
    """The paths that it opens for writing."""
    commands: set[str] = field(default_factory=set)
    changes_path: bool = False
    loads_files: bool = False
    steps_up: int = 0
    """How often it takes the folder of a path."""

    def add_import(self, module: str, names: list[str]) -> None:
        prefix = module if not module or module.endswith(".") else f"{module}."
        self.modules |= {module, *(prefix + name for name in names if name != "*")} - {""}


@cache
def references_in(source: bytes) -> References:
    found = References()
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            tree = ast.parse(source)
    except (SyntaxError, ValueError, RecursionError):  # Cython, or another version of Python.
        text = source.decode("latin-1").replace("\\\n", " ")
        for module, names in _IMPORT_LINE.findall(text):
            plain = re.sub(r"#.*|\bas\s+\w+", "", names)
            found.add_import(module, re.findall(r"[\w.]+", plain))
        found.modules |= {"*"} if any(name in text for name in _IMPORTERS) else set()
        found.strings.update(re.findall(r"""["']([\w./-]+)["']""", text))
        found.changes_path = "sys.path" in text
        return found
    for node in ast.walk(tree):
        _take(node, found)
    return found


def _take(node: ast.AST, found: References) -> None:
    if isinstance(node, ast.Import):
        found.add_import("", [alias.name for alias in node.names])
    elif isinstance(node, ast.ImportFrom):
        found.add_import(
            "." * node.level + (node.module or ""), [alias.name for alias in node.names]
        )
        found.changes_path |= node.module == "sys" and any(a.name == "path" for a in node.names)
    elif isinstance(node, ast.Attribute):
        is_path = node.attr == "path" and _name(node.value).lstrip("_") == "sys"
        found.changes_path |= is_path or node.attr == "addsitedir"
    elif isinstance(node, ast.Subscript) and _name(node.value) == "parents":
        index = getattr(node.slice, "value", None)
        found.steps_up += 1 + (index if isinstance(index, int) else _MOST_PARTS)
    elif isinstance(node, ast.Call):
        _take_call(node, found)
    if isinstance(node, ast.Attribute | ast.Name):
        found.steps_up += _name(node) in ("parent", "dirname", "pardir")
    if isinstance(node, ast.stmt):
        strings = list(_strings(node))
        for end in range(1, len(strings) + 1):
            starts = range(max(end - _MOST_PARTS, 0), end)
            found.strings.update("/".join(strings[start:end]) for start in starts)
        if isinstance(node, ast.Assign) and _name(node.targets[0]) == "__all__":
            found.exported.update(strings)


def _take_call(call: ast.Call, found: References) -> None:
    name, given = _name(call.func), [*call.args, *(keyword.value for keyword in call.keywords)]
    found.loads_files |= name in _LOADERS
    if name in _IMPORTERS and given:
        module = _pattern(given[0])
        if module.startswith(".") and given[1:] and (package := _pattern(given[1])) != "*":
            found.modules.add(package + module)
        found.modules.add(module)
    elif name in ("write_text", "write_bytes"):
        found.written.add("/".join(_strings(call.func)))
    elif name == "open":
        *parts, mode = ["", *_strings(call)]
        if _WRITE_MODE.fullmatch(mode):
            found.written.add("/".join(parts[1:]))
    elif name in _STARTERS and given:
        is_list = isinstance(given[0], ast.List | ast.Tuple)
        words = getattr(given[0], "elts", ()) if is_list else given[:1]
        found.commands.add(
            " ".join("python" if _name(w) == "executable" else _pattern(w) for w in words)
        )


def _name(node: ast.AST) -> str:
    return getattr(node, "attr", None) or getattr(node, "id", "")


def _pattern(node: ast.AST) -> str:
    """A string, with a * for whatever is computed."""
    if isinstance(node, ast.Constant):
        return node.value if isinstance(node.value, str) else "*"
    text = "*"
    if isinstance(node, ast.JoinedStr):
        text = "".join(map(_pattern, node.values))
    elif isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add):
        text = ("*" if _is_long(node) else _pattern(node.left)) + _pattern(node.right)
    elif isinstance(node, ast.BinOp) and isinstance(node.op, ast.Mod):
        text = re.sub(r"%[-\d.]*\w", "*", _pattern(node.left))
    elif isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute):
        template = _pattern(node.func.value) if node.func.attr == "format" else "*"
        text = re.sub(r"\{[^}]*\}", "*", template)
    return re.sub(r"\*+", "*", text)


def _is_long(node: ast.AST) -> bool:
    for _ in range(2 * _MOST_PARTS):
        if not isinstance(node, ast.BinOp):
            return False
        node = node.left
    return True


def _strings(statement: ast.AST) -> Iterator[str]:
    """In the order of the source, without those of the statements within it."""
    waiting = list(ast.iter_child_nodes(statement))[::-1]
    while waiting:
        node = waiting.pop()
        if isinstance(node, ast.stmt):
            continue
        text = _pattern(node)
        if text != "*" and re.fullmatch(r"[\w./*+@ -]{1,200}", text):
            yield text.removeprefix("*/")
        elif not isinstance(node, ast.JoinedStr):
            waiting += list(ast.iter_child_nodes(node))[::-1]


class Imports:
    def __init__(self, found: FoundCode) -> None:
        self._found = found
        self._known: dict[tuple[str, Path, Scope], object] = {}
        """Each import, with what was known when it was last resolved."""
        self._done: set[tuple[object, ...]] = set()

    def read(self, references: References, folder: Path, scope: Scope) -> None:
        """`folder` is that of the file."""
        found, near = self._found, (folder, scope.folder)
        levels = max(min(references.steps_up - 1, _MOST_LEVELS_UP), 0)
        above = (*near, *folder.parents[:levels])
        found.words.update(filter(_MODULE.fullmatch, references.strings))
        if references.changes_path:
            names = [part for part in references.strings if "*" not in part]
            paths = (joined(base, name) for base in above for name in (".", *sorted(names)))
            found.added_roots |= dict.fromkeys(filter(os.path.isdir, paths))
        for text in references.strings:
            is_vague = text.endswith("*") or text.count("*") > 2
            if not is_vague and (references.loads_files or not Path(text).name.startswith("*.")):
                found.add_named(text, near if "*" in text else above, scope.uncertain)
        for text in references.written:
            found.outputs.update(file for file in named_by(text, near) if not is_code(file))
        exported = references.exported if "__init__.py" in listing(folder) else ()
        for name in filter(None, (*references.modules, *(f".{name}" for name in exported))):
            self._known.setdefault((name, folder if name[0] in ".*" else scope.folder, scope), None)

    def add(self, name: str, scope: Scope) -> None:
        self._known.setdefault((name, scope.folder, scope), None)

    def resolve(self) -> None:
        """Done anew as more is read, since a later file may add a folder or a word."""
        for (name, folder, scope), then in list(self._known.items()):
            now = len(self._found.added_roots), "*" in name and len(self._found.words)
            if now == then:
                continue
            self._known[name, folder, scope] = now
            if "*" in name:
                self._computed(name, folder, scope.uncertain)
            else:
                self._plain(name, folder, scope)

    def _plain(self, name: str, folder: Path, scope: Scope) -> list[Path]:
        """Gives the folders of its submodules."""
        bare = name.lstrip(".")
        if not name or (bare and not _MODULE.fullmatch(bare)):
            return []
        level = len(name) - len(bare)
        if level:
            package = joined(folder, "../" * (level - 1) + "__init__.py")
            self._found.add(filter(is_readable, [package]), scope)
            return self._locate(bare, (package.parent,), scope, False)
        places = self._locate(name, scope.roots, scope, bool(scope.python))
        for root in self._found.added_roots:
            places = places + self._locate(name, (root,), scope.uncertain, False)
        return places

    def _locate(self, name: str, places: Sequence[Path], scope: Scope, ask: bool) -> list[Path]:
        python, parts = scope.python or own_interpreter(), name.split(".") if name else []
        for depth in range(1, len(parts) + 1):
            file, places = python.find(".".join(parts[:depth]), places, ask)
            if file and not self._take(file, scope):
                return []
            if not places:
                break
            ask &= file is None
        return list(places)

    def _take(self, file: Path, scope: Scope) -> bool:
        """Whether it is local code."""
        if (scope.python or own_interpreter()).is_standard(file):
            return False
        if (file, scope) not in self._done:
            if self._found.add_installed(file):
                return False
            self._done.add((file, scope))
            self._found.add(filter(is_readable, [file]), scope)
            if file.suffix == ".so":
                self._found.add(_beside_extension(file), scope.uncertain)
        return True

    def _computed(self, pattern: str, folder: Path, scope: Scope) -> None:
        """Any module that fits. A name that could be anything is taken to be a neighbour's."""
        prefix, dot, last = pattern.partition("*")[0].rpartition(".")
        wanted = pattern[len(prefix + dot) :]
        if dot:
            places = self._plain(prefix if prefix.strip(".") else prefix + dot, folder, scope)
        elif last:
            places = [*scope.roots, *self._found.added_roots]
        else:
            places = [folder]
            for word in sorted(self._found.words):
                if fnmatchcase(word, pattern) and _MODULE.fullmatch(word):
                    for root in (*scope.roots[:1], *self._found.added_roots, scope.folder):
                        self._locate(word, (root,), scope, False)
        for place in places:
            is_package = bool(dot) or "__init__.py" in listing(place)
            for name in sorted(_modules_in(place, is_package)):
                if fnmatchcase(name, wanted) or fnmatchcase(name, f"{wanted}.*"):
                    self._locate(name, (place,), scope, False)


def _modules_in(folder: Path, at_any_depth: bool) -> Iterator[str]:
    if at_any_depth:
        paths = [path.relative_to(folder) for path in sources_under(folder, (".py", ".so"))]
    else:
        paths = [Path(name) for name in listing(folder) if name.endswith((".py", ".so"))]
    for path in paths:
        name = ".".join((*path.parts[:-1], path.name.partition(".")[0]))
        yield name.removesuffix(".__init__")


def _beside_extension(file: Path) -> list[Path]:
    """Its source, and the modules of its package, any of which it may import unseen."""
    stem, folder = file.name.partition(".")[0], file.parent
    sources = [folder / (stem + suffix) for suffix in (".py", ".pyx", *C_FAMILY)]
    package = sources_under(folder, (".py", ".so")) if "__init__.py" in listing(folder) else []
    return [*filter(is_readable, sources), *package]
