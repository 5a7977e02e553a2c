"""Opening, reading and moving a page through Selenium."""

from urllib.parse import parse_qsl, urlsplit

from selenium.webdriver import ActionChains
from selenium.webdriver.common.by import By

from tests.harness import CURRENT, DRAWN, wait_until

PATIENCE = 240  # seconds; in WebKit, on a busy machine, the site's Python has taken 100 to start

COLLECT_ERRORS = """window.errors = [];
addEventListener("error", (event) => errors.push(event.message));
addEventListener("unhandledrejection", (event) => errors.push(String(event.reason)));"""

# An element can be open, displayed and in place, and still lie under something else.
IS_ON_TOP = """const { left, top, width, height } = arguments[0].getBoundingClientRect();
return width > 0 && arguments[0].contains(document.elementFromPoint(left + width / 2, top + height / 2));"""

# A driver's own key presses wait for the page. A held key repeats 30 times a second, however far behind the page is.
HOLD = """const [key, repeats, done] = arguments;
const began = performance.now();
let sent = 0;
const repeating = setInterval(() => {
  for (const due = Math.min(repeats, 0.03 * (performance.now() - began)); sent < due; sent++) {
    document.body.dispatchEvent(new KeyboardEvent("keydown", { key, repeat: true, bubbles: true }));
  }
  if (sent === repeats) done(clearInterval(repeating));
}, 30);"""


class Reader:
    def __init__(self, driver, url):
        self.driver, self.url = driver, url
        driver.set_script_timeout(PATIENCE)

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def until(self, condition):
        return wait_until(condition, PATIENCE)

    def find_all(self, selector, within=None):
        return (within or self.driver).find_elements(By.CSS_SELECTOR, selector)

    def find(self, selector, within=None):
        return self.until(lambda: self.find_all(selector, within))[0]

    def button(self, text, within):
        return within.find_element(By.XPATH, f".//button[normalize-space() = '{text}']")

    def use(self, figure, choice):
        figure.find_element(By.CSS_SELECTOR, ".menu summary").click()
        self.button(choice, figure).click()

    def open(self, link):
        self.driver.get(f"{self.url}/{link}")
        self.run(COLLECT_ERRORS)
        self.find(".wll-page.live")

    def settled(self, selector=CURRENT):
        self.until(lambda: self.run(f"return ({DRAWN})(arguments[0])", selector))
        return self.find(selector)

    @property
    def link(self):
        return dict(parse_qsl(urlsplit(self.run("return location.href")).query))

    def sees(self, element):
        return self.run(IS_ON_TOP, element)

    def sees_plots(self, figure):
        """Whether each of its panels is in view, with Plotly's axes in it."""
        panels = [panel for panel in self.find_all(".panel", figure) if panel.is_displayed()]
        return panels and all(self.sees(panel) and self.find_all(".backdrop .main-svg", panel) for panel in panels)

    def slots(self, figure):
        script = "return [...arguments[0].querySelectorAll('[data-slot]')].map((n) => [n.dataset.slot, n.textContent])"
        return dict(self.run(script, figure))

    def drag(self, element, *moves):
        """Presses in the middle of the element, and moves by each (across, down) in turn."""
        actions = ActionChains(self.driver, duration=30).move_to_element(element).click_and_hold()
        for across, down in moves:
            actions.move_by_offset(across, down)
        actions.release().perform()

    def press(self, key):
        ActionChains(self.driver).send_keys(key).perform()

    def hold(self, key, repeats):
        self.driver.execute_async_script(HOLD, key, repeats)
