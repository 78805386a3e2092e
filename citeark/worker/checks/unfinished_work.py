"""Work that a call has put off, or left running, so that its time would miss it."""

import dataclasses
import functools
import gc
import inspect
import io
import time
from collections import deque
from collections.abc import Callable, Iterator
from types import SimpleNamespace
from typing import Any

from citeark.worker.checks.outputs import ATOMS, parts_of
from citeark.workload import Timed

HINT = "finish the work in the call, or return citeark.Timed(function) to time that function alone"
_LAZY = {
    ("__await__",): "a coroutine or future",
    ("add_done_callback",): "a future",
    ("ready", "successful"): "a future",
    ("__next__",): "an iterator",
    ("__anext__",): "an iterator",
    ("is_alive", "join"): "a thread or process",
    ("__dask_graph__",): "a query",
    ("collect", "explain"): "a query",
}
"""By the methods of its type."""
_RUNNING: dict[tuple[str, str], Callable[[Any], bool]] = {
    ("threading", "Thread"): lambda thread: thread.is_alive(),
    ("multiprocessing.process", "BaseProcess"): lambda process: process.is_alive(),
    ("multiprocessing.pool", "ApplyResult"): lambda result: not result.ready(),
    ("concurrent.futures._base", "Future"): lambda future: not future.done(),
    ("_asyncio", "Task"): lambda task: not task.done(),
    ("subprocess", "Popen"): lambda process: process.poll() is None,
}
_POLL = 1e-4


def lazy_part(output: Any, is_compared: bool) -> str | None:
    """What kind of thing in the output has yet to do its work. Within a container a function may
    be data, and a reference then shows whether it is."""
    for part in _within(output):
        kind: type = type(part)
        if (name := _lazy_kind(kind)) and not isinstance(part, io.BytesIO | io.StringIO):
            return name
        if _is_function(part) and (part is output or not is_compared):
            return "a function"
        if _test_of(kind) and getattr(part, "returncode", 0) is None:
            return "a thread or process"
        if hasattr(kind, "block_until_ready") and not part.is_ready():
            return "an array that is still being computed"
    return None


def _within(output: Any) -> Iterator[Any]:
    for part in parts_of(output):
        if isinstance(part, set | frozenset | deque):
            yield from (item for item in part if type(item) not in ATOMS)
        elif isinstance(part, SimpleNamespace) or dataclasses.is_dataclass(type(part)):
            # A record may keep a function, as it may have a method.
            fields = getattr(part, "__dict__", {}).items()
            yield from (value for name, value in fields if name[:1] != "_" and not callable(value))
        yield part


@functools.lru_cache(maxsize=1024)
def _lazy_kind(kind: type) -> str | None:
    found = (name for methods, name in _LAZY.items() if all(hasattr(kind, m) for m in methods))
    return next(found, None)


def _is_function(value: object) -> bool:
    """An object that offers more than a call, as a model does, is a result in its own right."""
    if isinstance(value, Timed | functools.partial):
        return True
    if not callable(value) or isinstance(value, type):
        return False
    return inspect.isroutine(value) or all(name[:1] == "_" for name in dir(type(value)))


@functools.lru_cache(maxsize=1024)
def _test_of(kind: type) -> Callable[[Any], bool] | None:
    names = ((getattr(base, "__module__", ""), base.__name__) for base in kind.__mro__)
    return next((_RUNNING[name] for name in names if name in _RUNNING), None)


def _is_running(value: object) -> bool:
    kind: type = type(value)
    test = _test_of(kind)
    try:
        return bool(test and test(value))
    except (ValueError, AssertionError, AttributeError):  # It is closed, or never was set up.
        return False


def running() -> dict[int, Any]:
    """The threads, processes and futures, by id, among the objects that are not frozen."""
    objects = gc.get_objects()
    kinds = set(filter(_test_of, set(map(type, objects))))
    return {id(value): value for value in objects if type(value) in kinds and _is_running(value)}


def outlasting(before: dict[int, Any], until: float) -> str | None:
    """The type of one that was not running before, and has not ended by that time."""
    started = [value for key, value in running().items() if key not in before]
    while started and time.perf_counter() < until:
        time.sleep(_POLL)
        if time.perf_counter() < until:  # A busy thread may have kept this one from looking.
            started = list(filter(_is_running, started))
    return type(started[0]).__name__ if started else None
