"""What Python source refers to: modules, and strings that may name files or folders."""

import ast
import re
import warnings
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache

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
        found.add_import("." * node.level + (node.module or ""), [one.name for one in node.names])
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
    name, given = _name(call.func), [*call.args, *(one.value for one in call.keywords)]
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
