"""Downloads a release's archive, from the index that pip is set to use or else from PyPI."""

import base64
import html
import http.client
import os
import re
import subprocess
import sys
import urllib.request
from urllib.parse import unquote, urljoin, urlsplit

from citeark.releases.pinned import BuildError, Release

_TIMEOUT_SECONDS = 30
_MOST_BYTES = 2**27


def download(release: Release) -> tuple[bytes, str]:
    """The archive, unchecked, and its address with no password."""
    index = _index()
    try:
        url = _link(release, index) if index else release.url
        return _get(url, index)[0], _public(url)
    except (OSError, ValueError, http.client.HTTPException) as error:
        raise BuildError(
            f"cannot download {release.archive} from {_public(index or release.url)}: "
            f"{getattr(error, 'reason', error)}\n"
            f"  With no network here, fetch this file elsewhere and pass it with --archive:\n"
            f"  {release.url}"
        ) from None


def _index() -> str | None:
    if own := os.environ.get("PIP_INDEX_URL"):
        return own
    command = [sys.executable, "-m", "pip", "config", "list"]
    listed = subprocess.run(command, capture_output=True, text=True, errors="replace").stdout
    settings = dict(re.findall(r"^(\w+)\.index-url='(.+)'$", listed, re.MULTILINE))
    return settings.get("download") or settings.get("install") or settings.get("global")


def _link(release: Release, index: str) -> str:
    page, address = _get(f"{index.rstrip('/')}/{release.project}/", index)
    for link in re.findall(r"""href=["']([^"'#]+)""", page.decode(errors="replace")):
        url = urljoin(address, html.unescape(link))
        if unquote(urlsplit(url).path).endswith(f"/{release.archive}"):
            return url
    raise ValueError("the index does not list it")


def _get(url: str, index: str | None) -> tuple[bytes, str]:
    """The content, and its address after redirects. An index's password goes to it alone."""
    request, own = urllib.request.Request(_public(url)), urlsplit(index or "")
    if own.username and urlsplit(request.full_url)[:2] == urlsplit(_public(own.geturl()))[:2]:
        secret = f"{unquote(own.username)}:{unquote(own.password or '')}".encode()
        request.add_unredirected_header(
            "Authorization", f"Basic {base64.b64encode(secret).decode()}"
        )
    with urllib.request.urlopen(request, timeout=_TIMEOUT_SECONDS) as response:
        return response.read(_MOST_BYTES), response.url


def _public(url: str) -> str:
    return re.sub(r"(?<=//)[^/]*@", "", url, count=1)
