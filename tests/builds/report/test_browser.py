import shutil

import pytest
from playwright.sync_api import sync_playwright

CHROMIUM = shutil.which("chromium")
pytestmark = pytest.mark.skipif(CHROMIUM is None, reason="chromium is not on the PATH")

OPEN_EVERYTHING = "document.querySelectorAll('details').forEach(details => details.open = true)"
CLIPPED_LABELS = """
    [...document.querySelectorAll('svg text')].filter(label => {
        const own = label.getBoundingClientRect()
        const chart = label.closest('svg').getBoundingClientRect()
        return own.left < chart.left - 1 || own.right > chart.right + 1
    }).map(label => label.textContent)
"""


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        flags = ["--disable-gpu", "--disable-quic"]
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=flags)


@pytest.mark.parametrize("is_large", [False, True])
def test_the_page_fits_every_width_and_asks_for_nothing(browser, exports, is_large):
    if is_large:
        exports.enlarge()
        exports.block("in_term")
    address = exports.write().as_uri()
    page = browser.new_page(offline=True)
    requests, complaints = [], []
    page.on("request", lambda request: requests.append(request.url))
    # A request that the page's own security policy stops shows up here instead.
    page.on("console", lambda message: complaints.append(message.text))
    page.goto(address)
    page.evaluate(OPEN_EVERYTHING)
    for width in (320, 390, 1280):
        page.set_viewport_size({"width": width, "height": 800})
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        assert page.locator("h1").bounding_box()["y"] < 400
        assert page.locator("svg").first.bounding_box()["width"] > 250
        assert page.evaluate(CLIPPED_LABELS) == []
    assert len(requests) == 1
    assert complaints == []


def test_on_paper_the_deans_tables_are_open_and_nothing_is_cut_off(browser, exports):
    page = browser.new_page(offline=True, viewport={"width": 700, "height": 1000})
    page.goto(exports.write().as_uri())
    table = page.locator("#leavers table")
    assert not table.is_visible()
    page.emulate_media(media="print")
    assert table.evaluate("table => table.checkVisibility()")
    assert page.evaluate("document.documentElement.scrollWidth") <= 700
