"""Takes a pinned module out of its wheel into the cache. It needs no torch and no compiler."""

import hashlib
import io
import os
import zipfile
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from citeark.releases.archive import checked_archive
from citeark.releases.cache import cannot_build, releases_folder
from citeark.releases.pinned import PythonRelease


def _path_of(release: PythonRelease) -> Path:
    folder = f"{release.project}-{release.version}-{release.module_sha256[:16]}"
    return releases_folder() / folder / Path(release.member).name


def cached_module(release: PythonRelease) -> Path | None:
    """A file that has been edited or cut short does not count."""
    path = _path_of(release)
    with suppress(OSError):
        if hashlib.sha256(path.read_bytes()).hexdigest() == release.module_sha256:
            return path
    return None


def extract_module(release: PythonRelease, archives: Sequence[Path]) -> Path:
    with zipfile.ZipFile(io.BytesIO(checked_archive(release, archives))) as wheel:
        content = wheel.read(release.member)
    path = _path_of(release)
    staged = path.with_suffix(f".{os.getpid()}")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        staged.write_bytes(content)
        return staged.replace(path)
    except OSError as error:
        raise cannot_build(error) from None
