"""Starts a worker in any interpreter: python boot.py SOCKET LIFELINE (descriptors)."""

import importlib
import importlib.util
import os
import signal
import sys
from pathlib import Path


def _die_with_parent(lifeline: int, socket: int) -> None:
    """A watcher ends the whole process group when the parent is gone, even if a kernel hangs."""
    if os.fork():
        os.close(lifeline)
        return
    os.close(socket)
    os.read(lifeline, 1)
    os.killpg(0, signal.SIGKILL)


def _import_citeark_alone() -> None:
    """By its path, so that none of the packages installed beside it become visible here."""
    package = Path(__file__).resolve().parent.parent
    spec = importlib.util.spec_from_file_location("citeark", package / "__init__.py")
    assert spec and spec.loader
    sys.modules["citeark"] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(sys.modules["citeark"])


if __name__ == "__main__":
    if sys.version_info < (3, 10):  # noqa: UP036
        sys.exit("a worker needs Python 3.10 or later")
    socket, lifeline = map(int, sys.argv[1:])
    del sys.argv[1:]
    sys.path[:] = [entry for entry in sys.path if Path(entry) != Path(__file__).resolve().parent]
    _die_with_parent(lifeline, socket)
    _import_citeark_alone()
    importlib.import_module("citeark.worker.serve").serve(socket)
