"""A release's archive: read or downloaded, checked against its pinned hash, and unpacked."""

import hashlib
import html
import http.client
import io
import os
import re
import subprocess
import sys
import tarfile
import urllib.request
from base64 import b64encode
from collections.abc import Sequence
from pathlib import Path, PurePosixPath
from urllib.parse import unquote, urljoin, urlsplit

from citeark.errors import InputError
from citeark.releases.pinned import BuildError, Release

_TIMEOUT_SECONDS = 30
_MOST_BYTES = 2**27


def checked_archive(release: Release, given: Sequence[Path]) -> bytes:
    """From the given files and folders if there are any, and then never from the network."""
    if given:
        try:
            path = _pick(release, given)
            content, origin = path.read_bytes(), str(path)
        except OSError as error:
            raise InputError(f"--archive cannot be read: {error}") from None
    else:
        content, origin = _download(release)
    found = hashlib.sha256(content).hexdigest()
    if found != release.sha256:
        raise BuildError(
            f"{origin} is not the pinned source of {release.title}; nothing was built from it\n"
            f"  expected SHA-256 {release.sha256}\n  found    SHA-256 {found}"
        )
    return content


def _pick(release: Release, given: Sequence[Path]) -> Path:
    """By its name, or else by its content. A lone file is taken to be meant for it."""
    for path in given:
        if not path.exists():
            raise InputError(f"--archive {path} does not exist")
    paths = [path / release.archive if path.is_dir() else path for path in given]
    files = [path for path in paths if path.is_file()]
    for path in sorted(files, key=lambda path: path.name != release.archive):
        if path.name == release.archive or len(given) == 1:
            return path
        if hashlib.sha256(path.read_bytes()).hexdigest() == release.sha256:
            return path
    raise InputError(f"--archive holds no {release.archive}; it is at {release.url}")


def unpack(content: bytes, folder: Path) -> None:
    """What is in the archive's top folder. Only plain files are written, and only in `folder`."""
    with tarfile.open(fileobj=io.BytesIO(content)) as archive:
        for member in archive:
            name = PurePosixPath(member.name)
            if name.is_absolute() or ".." in name.parts or not (member.isfile() or member.isdir()):
                raise BuildError(f"the archive's '{name}' is not a plain file within it")
            if len(name.parts) > 1 and (file := archive.extractfile(member)):
                path = folder.joinpath(*name.parts[1:])
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(file.read())


def _download(release: Release) -> tuple[bytes, str]:
    """The archive, and its address. `pip download` would run the setup.py of a source archive."""
    index, url = _index(), release.url
    try:
        if index:
            page, address = _get(f"{index.rstrip('/')}/{release.project}/", index)
            links = re.findall(r"""href=["']([^"'#]+)""", page.decode(errors="replace"))
            by_name = {Path(unquote(urlsplit(link).path)).name: link for link in links}
            url = urljoin(address, html.unescape(by_name[release.archive]))
        return _get(url, index)[0], _public(url)
    except (OSError, ValueError, KeyError, http.client.HTTPException) as error:
        why = "the index does not list it" if isinstance(error, KeyError) else error
        raise BuildError(
            f"cannot download {release.archive} from {_public(index or url)}: "
            f"{getattr(error, 'reason', why)}\n"
            f"  With no network here, fetch this file elsewhere and pass it with --archive:\n"
            f"  {release.url}"
        ) from None


def _index() -> str | None:
    """The one that pip is set to use."""
    if named := os.environ.get("PIP_INDEX_URL"):
        return named
    command = [sys.executable, "-m", "pip", "config", "list"]
    listed = subprocess.run(command, capture_output=True, text=True, errors="replace").stdout
    settings = dict(re.findall(r"^(\w+)\.index-url='(.+)'$", listed, re.MULTILINE))
    return settings.get("download") or settings.get("install") or settings.get("global")


def _get(url: str, index: str | None) -> tuple[bytes, str]:
    """The content, and its address after redirects. An index's password goes to it alone."""
    request, address = urllib.request.Request(_public(url)), urlsplit(index or "")
    if (
        address.username
        and urlsplit(request.full_url)[:2] == urlsplit(_public(address.geturl()))[:2]
    ):
        secret = f"{unquote(address.username)}:{unquote(address.password or '')}".encode()
        request.add_unredirected_header("Authorization", f"Basic {b64encode(secret).decode()}")
    with urllib.request.urlopen(request, timeout=_TIMEOUT_SECONDS) as response:
        return response.read(_MOST_BYTES), response.url


def _public(url: str) -> str:
    return re.sub(r"(?<=//)[^/]*@", "", url, count=1)
