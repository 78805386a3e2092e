"""Takes the README's picture of a real report, with the Chromium found on PATH.

python -m scripts.report_picture
"""

import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from citeark.api.report import report

if TYPE_CHECKING:
    from playwright.sync_api import Browser

PAPER = "flashattention-2"
PICTURE = Path(__file__).resolve().parent.parent / "docs/report.png"
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
# They keep it off the network, and its text grey, which makes a smaller picture.
FLAGS = [
    "--disable-lcd-text",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
# The bottom line, and the first and the last main claim.
ONLY = """
    main > :not(svg, header, #summary), #summary > .columns, footer,
    .headline + .headline:has(+ .headline) { display: none }
    body { padding: 1rem 1.2rem 0 }
"""


@contextmanager
def chromium() -> Iterator["Browser"]:
    from playwright.sync_api import sync_playwright  # The fast tests do without it.

    with sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=CHROMIUM, args=FLAGS)
        yield browser
        browser.close()


def take(browser: "Browser", html: Path, picture: Path) -> None:
    page = browser.new_page(viewport={"width": 1180, "height": 300})
    page.goto(html.resolve().as_uri())
    page.add_style_tag(content=ONLY)
    page.screenshot(path=picture, full_page=True)
    page.close()


def main() -> None:
    if not CHROMIUM:
        sys.exit("no chromium on PATH; install it")
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        report(PAPER, output=Path(folder, "audit.html"))
        take(browser, Path(folder, "audit.html"), PICTURE)


if __name__ == "__main__":
    main()
