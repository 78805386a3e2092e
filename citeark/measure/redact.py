"""Takes secrets, host names, user names and paths out of text that goes into evidence."""

import getpass
import re
import socket
from contextlib import suppress
from pathlib import Path

from citeark.redaction.placeholders import without_secrets
from citeark.redaction.text import environment_secrets

_FOLDERS = re.compile(r"(?<![\w.:/)\]}])(?:/[\w.@+~-]+)+/(?=[\w.@+~-])")
_COMMON_WORDS = {"root", "user", "localhost", "runner", "test", "python", "build", "work"}


def _names() -> list[tuple[re.Pattern[str], str]]:
    host = socket.gethostname()
    names = {host: "<host>", host.partition(".")[0]: "<host>"}
    with suppress(OSError, KeyError):
        names[getpass.getuser()] = "<user>"
    return [
        (re.compile(rf"(?<![\w-]){re.escape(name)}(?![\w-])"), mask)
        for name, mask in names.items()
        if len(name) > 2 and name not in _COMMON_WORDS
    ]


def _homes() -> re.Pattern[str]:
    homes = [r"/(?:home|Users)/[\w.@-]+"]
    with suppress(RuntimeError):
        homes += [re.escape(home)] if len(home := str(Path.home())) > 1 else []
    return re.compile(rf"(?:{'|'.join(homes)})(?![\w.-])")


def scrubbed(text: str) -> str:
    """An absolute path keeps only its last part, and a home folder is ~ wherever it stands."""
    text = _homes().sub("/~", without_secrets(text, environment_secrets()))
    text = _FOLDERS.sub("…/", text)
    for pattern, mask in _names():
        text = pattern.sub(mask, text)
    return text.encode(errors="replace").decode().strip()
