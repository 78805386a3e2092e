"""The installed distribution that a file belongs to."""

import hashlib
import re
from functools import cache
from importlib.metadata import Distribution, distributions
from pathlib import Path
from typing import NamedTuple

SITES = frozenset({"site-packages", "dist-packages"})
_CODE_ENTRY = re.compile(r"^(?!\.\.|__editable__).*\.(?:py|so|dylib),.*", re.MULTILINE)


class Installed(NamedTuple):
    name: str
    version: str
    record: Path
    """An upgrade replaces this file or folder."""


@cache
def distribution_of(file: Path) -> Installed | None:
    """An editable install owns none of its source, which is therefore local code."""
    for folder in file.parents:
        if listings := _listings(folder):
            inner = file.relative_to(folder)
            entries = f"\n{inner.as_posix()},", f"\n{inner.parts[0].partition('.')[0]}\n"
            for record, listing in listings:
                if any(entry in listing for entry in entries):
                    return _described(record, listing)
    return None


@cache
def _listings(folder: Path) -> list[tuple[Path, str]]:
    """A system's packages list only their top-level names."""
    kinds = {"*.dist-info": "RECORD"}
    if folder.name in SITES:
        kinds["*.egg-info"] = "top_level.txt"
    try:
        records = [(one, name) for kind, name in kinds.items() for one in sorted(folder.glob(kind))]
    except OSError:
        return []
    return [(one, f"\n{Distribution.at(one).read_text(name) or ''}\n") for one, name in records]


@cache
def _described(record: Path, listing: str) -> Installed:
    """One that was installed from a checkout keeps its version through any edit."""
    found = Distribution.at(record)
    version = found.version or "no version"
    if found.read_text("direct_url.json"):
        entries = "\n".join(sorted(_CODE_ENTRY.findall(listing)))
        version += f" (code {hashlib.sha256(entries.encode()).hexdigest()[:12]})"
    name = found.metadata["Name"] or record.name.partition("-")[0]
    return Installed(re.sub(r"[-_.]+", "-", name).lower(), version, record)


def files_of(name: str) -> list[Path]:
    """A module of the distribution with that name, if this interpreter has one."""
    found = next(iter(distributions(name=name)), None)
    own = [one for one in (found and found.files) or () if one.suffix in (".py", ".so")]
    return [Path(str(one.locate())) for one in sorted(own, key=lambda one: len(one.parts))[:1]]
