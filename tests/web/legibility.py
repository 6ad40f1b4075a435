"""WCAG 2.2 AA for a screen: axe-core's violations, and measurements of its narrow and enlarged layouts."""

from contextlib import contextmanager
from pathlib import Path

from axe_playwright_python.base import AXE_SCRIPT

NARROW = 320
WIDEST_PHONE = 500
USUAL_TEXT = 16

MEASURE = Path(__file__).with_name("layout_faults.js").read_text()
_WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
_RUN_AXE = """async (tags) => {
    const { violations } = await axe.run({ runOnly: tags, resultTypes: ["violations"], selectors: false });
    return violations.flatMap(({ id, nodes }) =>
        nodes.map((node) => `${id}: ${node.html.slice(0, 200)} ${node.failureSummary}`));
}"""


def violations(page):
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    return page.evaluate(_RUN_AXE, _WCAG)


def layout_faults(page):
    found = _measure(page, "as it is")
    if page.viewport_size["width"] <= WIDEST_PHONE:
        with narrowed(page):
            found += _measure(page, f"at {NARROW} px")
        with enlarged(page):
            found += _measure(page, "at 200% text")
    return found


def _measure(page, layout):
    return [f"{layout}: {fault}" for fault in page.evaluate(MEASURE, page.viewport_size["width"])]


@contextmanager
def narrowed(page):
    size = page.viewport_size
    page.set_viewport_size({**size, "width": NARROW})
    yield
    page.set_viewport_size(size)


@contextmanager
def enlarged(page):
    """By the browser's own setting, which media queries follow too."""
    chrome = page.context.new_cdp_session(page)
    chrome.send("Page.setFontSizes", {"fontSizes": {"standard": 2 * USUAL_TEXT}})
    assert page.evaluate("getComputedStyle(document.body).fontSize") == f"{2 * USUAL_TEXT}px"
    yield
    chrome.send("Page.setFontSizes", {"fontSizes": {"standard": USUAL_TEXT}})
    chrome.detach()
