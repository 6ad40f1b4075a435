"""Chromium, and the phones and TVs that it plays."""

import os
from contextlib import contextmanager, suppress
from pathlib import Path

from playwright.sync_api import Error, expect, sync_playwright

from tests.support.waiting import eventually
from tests.web import legibility
from tests.web.browser import lightest_program

PHONE = {"viewport": {"width": 390, "height": 844}, "is_mobile": True, "has_touch": True}
SMALL_PHONE = PHONE | {"viewport": {"width": 360, "height": 780}}
TV = {"viewport": {"width": 1280, "height": 720}}
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
_PATIENCE_MS = 40_000
_COUNT_BUZZES = "window.buzzes = 0; navigator.vibrate = () => ++window.buzzes"
_KEEP_TOASTS = """window.toasts = new Set();
const keep = () => document.querySelectorAll(".toast").forEach((each) => toasts.add(each.textContent));
new MutationObserver(keep).observe(document, { childList: true, subtree: true })"""
_SETTLE = """() => Promise.allSettled(document.getAnimations()
    .filter((each) => each.effect.getTiming().iterations === 1).map((each) => each.finished))"""

expect.set_options(timeout=_PATIENCE_MS)


@contextmanager
def chromium(program=None):
    program = program or lightest_program()
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=_QUIET)
        yield browser
        browser.close()


class Device:
    """A browser with storage of its own. `faults` gathers script errors, CSP reports and other origins."""

    def __init__(self, browser, url, shape, **options):
        self.url = url
        self.faults = []
        defaults = {"service_workers": "block", "reduced_motion": "reduce", "locale": "en-GB"}
        self.context = browser.new_context(base_url=url, **shape | defaults | options)
        self.context.set_default_timeout(_PATIENCE_MS)
        self.context.add_init_script(_COUNT_BUZZES)
        self.context.add_init_script(_KEEP_TOASTS)
        self.context.on("weberror", lambda event: self.faults.append(event.error.stack or str(event.error)))
        self.context.on("console", self._note_message)
        self.context.on("request", self._note_request)
        self.page = self.context.new_page()

    def _note_message(self, message):
        if message.type == "error" and not message.text.startswith("Failed to load resource"):
            self.faults.append(message.text)

    def _note_request(self, request):
        if not request.url.startswith((f"{self.url}/", "data:")):
            self.faults.append(f"asked another origin for {request.url}")

    def sign_in(self, session):
        """Become the guest that `POST /v1/guests` made."""
        self.page.goto("/manifest.json")
        self.page.evaluate("(session) => localStorage['rtff.session'] = JSON.stringify(session)", session)
        return self

    def open(self, path):
        self.page.goto(path)
        return self

    def button(self, name, **options):
        """In the open sheet if there is one, since all else is then inert."""
        within_reach = self.page.locator("dialog[open], body:not(:has(dialog[open]))")
        return within_reach.get_by_role("button", name=name, **options)

    def tap(self, name, **options):
        """Returns once the tap's redraw is done, so that the next one finds any sheet that it opened."""
        self.button(name, **options).click()
        with suppress(Error):  # The tap may have led to another page.
            self.page.evaluate("() => new Promise(requestAnimationFrame)")

    def sees(self, text, within="body"):
        expect(self.page.locator(within)).to_contain_text(text)

    def was_told(self, text):
        """By a toast, which may have gone again."""
        eventually(lambda: text in self.page.evaluate("[...toasts].join()"), timeout=_PATIENCE_MS / 1000)

    @property
    def sheet(self):
        return self.page.get_by_role("dialog")

    @property
    def buzzes(self):
        return self.page.evaluate("window.buzzes")

    def check(self, name):
        """The screen meets WCAG 2.2 AA, also at 320 px and 200% text. RTFF_SCREENSHOTS keeps it."""
        self.page.evaluate(_SETTLE)
        if folder := os.environ.get("RTFF_SCREENSHOTS"):
            self.page.screenshot(path=Path(folder) / f"{name}.png")
            (Path(folder) / f"{name}.html").write_text(self.page.content())
        faults = legibility.violations(self.page) + legibility.layout_faults(self.page)
        assert not faults, f"on {name}:\n" + "\n".join(faults)
