"""A phone played by WebDriver's own clicks and keys."""

from selenium.common import exceptions
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.browsers.engines import WIDTH
from tests.web.legibility import MEASURE

PATIENCE = 60
_REDRAWN = (
    exceptions.StaleElementReferenceException,
    exceptions.ElementClickInterceptedException,
    exceptions.ElementNotInteractableException,
)
_KEEP_ERRORS = """window.errors = [];
addEventListener("error", (event) => errors.push(event.message));
addEventListener("unhandledrejection", (event) => errors.push(`${event.reason}`));
addEventListener("securitypolicyviolation", (event) => errors.push(`CSP: ${event.violatedDirective}`));"""
# In the open sheet if there is one, since all else is then inert.
_FIND = """const [selector, text] = arguments;
return [...(document.querySelector("dialog[open]") ?? document).querySelectorAll(selector)].find((el) =>
    !el.disabled && el.checkVisibility() && `${el.ariaLabel ?? ""} ${el.textContent}`.includes(text));"""
# WebDriver would leave it at the page's edge, under the dock.
_REACH = "if (!arguments[0].closest('.dock')) arguments[0].scrollIntoView({ block: 'center' })"
_IS_STILL = """return document.getAnimations()
    .every((each) => each.playState !== "running" || each.effect.getTiming().iterations !== 1)"""


class Phone:
    """`faults` gathers script errors, breaches of the policy and faults of layout."""

    def __init__(self, driver, url, folder):
        self.driver, self.url, self.folder = driver, url, folder
        driver.command_executor.client_config.timeout = PATIENCE
        folder.mkdir(parents=True, exist_ok=True)
        self.faults = []
        self.screens = []

    def until(self, condition, what):
        wait = WebDriverWait(self.driver, PATIENCE, poll_frequency=0.2, ignored_exceptions=_REDRAWN)
        return wait.until(lambda _: condition(), f"never {what}")

    def open(self, path):
        self.driver.get(self.url + path)
        self.driver.execute_script(_KEEP_ERRORS)

    def find(self, selector, text=""):
        return self.driver.execute_script(_FIND, selector, text)

    def sees(self, text, selector="*"):
        return self.until(lambda: self.find(selector, text), f"saw {text!r} in {selector}")

    def tap(self, text="", selector="button, a"):
        def click():
            if target := self.find(selector, text):
                self.driver.execute_script(_REACH, target)
                target.click()
            return target

        self.until(click, f"could tap {text!r} in {selector}")

    def type(self, selector, text):
        field = self.sees("", selector)
        field.clear()
        field.send_keys(text)

    def picture(self, name):
        self.screens.append(name)
        self.driver.save_screenshot(self.folder / f"{len(self.screens):02}-{name}.png")

    def check(self, name):
        self.until(lambda: self.driver.execute_script(_IS_STILL), "came to rest")
        self.picture(name)
        assert (width := self.driver.execute_script("return innerWidth")) == WIDTH, f"{width} px wide"
        found = self.driver.execute_script(f"const measure = {MEASURE} return measure({WIDTH})")
        found += self.driver.execute_script("return errors.splice(0)")
        self.faults += [f"{name}: {fault}" for fault in found]

    def has_gone(self, selector):
        self.until(lambda: not self.driver.find_elements(By.CSS_SELECTOR, selector), f"lost {selector}")
