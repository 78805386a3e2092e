"""The report in a real Chromium, from local files."""

import struct
from pathlib import Path

import pypdfium2
import pytest

from citeark.api.report import report
from scripts.report_picture import CHROMIUM, chromium, take
from tests.reports.papers import hostile_paper, paper
from tests.support import finding

pytestmark = [pytest.mark.slow, pytest.mark.skipif(not CHROMIUM, reason="needs chromium on PATH")]

OPEN_ALL = "document.querySelectorAll('details').forEach(one => one.open = true)"
LEAST_CONTRAST = """() => {
    const canvas = new OffscreenCanvas(1, 1).getContext('2d', {willReadFrequently: true});
    const light = colours => {
        for (canvas.fillStyle of colours) canvas.fillRect(0, 0, 1, 1);
        const [r, g, b] = [...canvas.getImageData(0, 0, 1, 1).data]
            .map(x => ((x / 255 + 0.055) / 1.055) ** 2.4);
        return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
    };
    const behind = one =>
        one ? [...behind(one.parentElement), getComputedStyle(one).backgroundColor] : [];
    const texts = document.querySelectorAll('main :is(p, a, span, td, th, small, em)');
    return Math.min(...[...texts].map(one => {
        const ratio = light([getComputedStyle(one).color]) / light(behind(one));
        return Math.max(ratio, 1 / ratio);
    }));
}"""


@pytest.fixture(scope="module")
def browser():
    pytest.importorskip("playwright")
    with chromium() as own:
        yield own


@pytest.fixture
def visit(browser):
    """Opens a page, and afterwards checks that it raised nothing and asked for nothing."""
    trouble, pages = [], []

    def opened(name, width=1280, height=800, **options):
        page = browser.new_page(viewport={"width": width, "height": height}, **options)
        address = Path(name).resolve().as_uri()
        for event in ("console", "pageerror", "dialog"):
            page.on(event, lambda what: trouble.append(what))
        page.on("request", lambda one: one.is_navigation_request() or trouble.append(one.url))
        page.goto(address)
        pages.append(page)
        return page

    yield opened
    for page in pages:
        page.close()
    assert not trouble


def overflow(page):
    page.evaluate(OPEN_ALL)
    return page.evaluate("document.documentElement.scrollWidth - innerWidth")


def test_a_real_paper_answers_on_its_first_screen_and_fits_a_phone(visit, browser):
    some = [f"flashattention-2/{name}" for name in ("causal-gain", "h100", "training")]
    [main, *_] = report(some, output="a.html").conclusions
    page = visit("a.html")
    words, drawn = (
        page.locator(f".headline {one}").first.bounding_box() for one in ("p", "figure")
    )
    assert words["x"] + words["width"] < drawn["x"] and drawn["y"] + drawn["height"] < 600
    assert main.headline and main.sentence in page.locator("#summary").inner_text()
    page.set_viewport_size({"width": 375, "height": 700})
    assert overflow(page) == 0
    take(browser, Path("a.html"), Path("readme.png"))
    width, height = struct.unpack(">II", Path("readme.png").read_bytes()[16:24])
    assert width / 4 < height < width


def test_it_reads_without_javascript_and_draws_every_pair(visit):
    report(*paper(), output="a.html")
    page = visit("a.html", java_script_enabled=False)
    claim = page.locator("#claim-rising")
    assert not claim.locator("table.numbers").is_visible()
    claim.get_by_text("Every configuration, with").click()
    assert "16.0 ms" in claim.locator("table.numbers").inner_text()
    band = claim.locator("path.band").bounding_box()
    dots = [one.bounding_box() for one in claim.locator(".upright .m0 use").all()]
    assert [band["y"] < dot["y"] < band["y"] + band["height"] for dot in dots] == [0, 1, 0]
    assert dots[0]["y"] > dots[2]["y"] and all(dot["width"] > 4 for dot in dots)


def test_light_and_dark_are_both_legible(visit):
    report(*paper(), output="a.html")
    pages = [visit("a.html", color_scheme=scheme) for scheme in ("light", "dark")]
    grounds = {page.evaluate("getComputedStyle(document.body).backgroundColor") for page in pages}
    assert len(grounds) == 2
    assert min(page.evaluate(LEAST_CONTRAST) for page in pages) >= 4.5


def test_print_has_the_folded_tables(visit):
    report(*paper(), output="a.html")
    document = pypdfium2.PdfDocument(visit("a.html", color_scheme="dark").pdf(format="A4"))
    text = "".join(page.get_textpage().get_text_bounded() for page in document)
    assert "16.0 ms" in text and "runs/printed.json" in text and len(document) < 9


def test_a_title_keeps_its_spelling_and_its_direction(visit):
    title = "\u0645\u06cc\u200c\u062e\u0648\u0627\u0647\u0645 (Sort)"
    report(finding(top={"source": {"title": title}}), [], output="a.html")
    heading = visit("a.html").locator("h1")
    assert heading.inner_text() == title
    assert heading.evaluate("one => getComputedStyle(one).direction") == "rtl"


def test_hostile_text_is_inert_and_the_index_leads_to_it(visit):
    own, measured = hostile_paper()
    report([own, finding()], measured, output="a.html")
    # Without the page's policy, so that only the escaping stands in the way.
    page = visit("a.html", 375, bypass_csp=True)
    assert overflow(page) == 0
    page.locator("h2 a").first.click()
    assert "<script>alert(1)</script>" in page.locator("h1").inner_text()
    assert "<script>alert(1)</script>" in page.title()
    assert page.locator("script, img, [onerror], a:not([href^='#'], [href='a.html'])").count() == 0
    for width in (375, 900):
        page.set_viewport_size({"width": width, "height": 700})
        assert overflow(page) == 0
