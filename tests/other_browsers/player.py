"""One person at a browser under WebDriver. They click what is on the page; the API only tells the result."""

from pathlib import Path

import httpx
from selenium.common import (
    ElementClickInterceptedException,
    ElementNotInteractableException,
    StaleElementReferenceException,
)
from selenium.webdriver.common.by import By

from tests.browser.visitor import attempts

SCREENSHOTS = Path(__file__).parents[2] / ".cache" / "screenshots"
NOTE_FAULTS = """
window.faults = [];
addEventListener("error", ({ message }) => faults.push(message));
addEventListener("unhandledrejection", ({ reason }) => faults.push(String(reason)));
addEventListener("securitypolicyviolation", (broken) => faults.push(broken.violatedDirective));
console.error = (...parts) => faults.push(parts.join(" "));
"""
USABLE = """
const [selector, name] = arguments;
const scope = document.querySelector("dialog[open]") ?? document;
return [...scope.querySelectorAll(selector)].filter((control) =>
  !control.matches(":disabled, [aria-disabled=true], [inert] *")
  && new RegExp(name).test(control.getAttribute("aria-label") ?? control.textContent.trim()));
"""
TOO_WIDE = (
    "return [...document.querySelectorAll('html, main')].some((box) => box.scrollWidth > box.clientWidth)"
)


class Player:
    def __init__(self, browser, driver, server):
        self.browser = browser
        self.driver = driver
        self.server = server
        driver.get(server.url)
        self.run(NOTE_FAULTS)
        self.await_control("", "main input").send_keys("Visitor")
        self.click("Enter the hall")
        self.await_control("^Ranked")
        self.token = self.run("return localStorage.getItem('ladderhall.token')")

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def api(self, path):
        headers = {"Authorization": f"Bearer {self.token}"}
        return httpx.get(f"{self.server.url}/v1{path}", headers=headers).raise_for_status().json()

    def controls(self, name, selector="button"):
        return self.run(USABLE, selector, name)

    def await_control(self, name, selector="button"):
        for _ in attempts(f"{selector} {name}", 60):
            if found := self.controls(name, selector):
                break
        return found[0]

    def try_click(self, name, selector="button"):
        """Clicks the middle one of those that match, and says whether it could."""
        try:
            if not (found := self.controls(name, selector)):
                return False
            found[len(found) // 2].click()
        except (
            ElementClickInterceptedException,
            ElementNotInteractableException,
            StaleElementReferenceException,
        ):
            # A banner has come between, or the control is still appearing or has just gone.
            return False
        return True

    def click(self, name, selector="button"):
        for _ in attempts(f"a click on {name}", 60):
            if self.try_click(name, selector):
                return

    def open(self, address):
        self.run("location.hash = arguments[0]", f"#/{address}")

    def choose(self, option):
        self.click(f"^{option}$", "label")

    def result(self):
        return "".join(panel.text for panel in self.driver.find_elements(By.CLASS_NAME, "match-result"))

    def screenshot(self, name):
        SCREENSHOTS.mkdir(parents=True, exist_ok=True)
        self.driver.save_screenshot(SCREENSHOTS / f"{name}-{self.browser}.png")
        assert not self.run(TOO_WIDE), f"{name} scrolls sideways"
