"""A first visit to each page, against a stock Streamlit page, and what the site must send for it."""

import math
from contextlib import contextmanager
from statistics import median

from playwright.sync_api import TimeoutError as TimedOut

from tests.harness import STREAMLIT

from .hosts import CORE
from .report import line

STOCK = [*STREAMLIT, "stock.py", "--browser.gatherUsageStats=false", "--server.address=127.0.0.1", "--server.port"]
STOCK_DRAWN = "() => document.querySelector('.js-line')"

# `until` resolves with the time of the first display frame in which its test holds.
HELPERS = """window.until = (test) => new Promise((resolve) => {
  const look = () => (test() ? resolve(performance.now()) : requestAnimationFrame(look));
  requestAnimationFrame(look);
});
window.isDrawn = (figure) => {
  // A 3-D panel says that it is coming, and is timed apart.
  const panels = [...(figure?.querySelectorAll(".panel:not([data-panel$='3d'])") ?? [])].filter((p) => p.offsetWidth);
  return panels.length > 0 && !figure.matches("[data-asking]") && panels.every((panel) => "plotted" in panel.dataset);
};
window.isShown = (address) => {
  const root = document.querySelector(`.wll-page.live[data-page="${address}"]`);
  const holder = root?.querySelector(".stage, [data-widget=your-data]");
  return holder ? isDrawn(holder.querySelector(".wll")) : Boolean(root);
};
window.shift = 0;
new PerformanceObserver((list) => list.getEntries().forEach((entry) => (window.shift += entry.value)))
  .observe({ type: "layout-shift" });"""

# Moves the first slider as soon as there is one, and notes when its marks have followed.
SLIDE_AT_ONCE = """(async () => {
  const drawing = (node) => node.toDataURL?.() ?? node.innerHTML;
  const marks = () => [...document.querySelectorAll(".stage :is(.moving, canvas:not([hidden]))")].map(drawing).join();
  await until(() => document.querySelector(".stage [type=range]"));
  const [slider, before] = [document.querySelector(".stage [type=range]"), marks()];
  slider.value = Math.round(slider.max * (slider.value < slider.max / 2 ? 0.7 : 0.3));
  slider.dispatchEvent(new Event("input"));
  window.slidAt = await until(() => marks() !== before);
})()"""

FILES_UNTIL = """(time) => performance.getEntries()
  .filter((entry) => entry.responseEnd <= time)
  .reduce((sum, entry) => sum + entry.transferSize, 0)"""


@contextmanager
def visitor(browser, slowdown=1):
    page = browser.new_page(viewport={"width": 1366, "height": 768})
    page.set_default_timeout(120_000)
    page.add_init_script(HELPERS)
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
    yield page
    page.context.close()


def shown(lesson):
    return f"() => isShown('{lesson.address}')"


def visit(page, url, test):
    page.goto(url, wait_until="commit")
    return page.evaluate(f"until({test})") / 1e3


def first_visit(browser, url, test, slowdown, repeats=1):
    times = []
    for _ in range(repeats):
        with visitor(browser, slowdown) as page:
            times.append(visit(page, url, test))
    return median(times)


def repeat_visit(browser, url, test, slowdown):
    """The median of three visits by a browser that has been there, and has what it was allowed to keep."""
    with visitor(browser, slowdown) as page:
        times = []
        for _ in range(4):
            times.append(visit(page, url, test))
            page.wait_for_timeout(1500)
            page.goto("about:blank")
        return median(times[1:])


def bytes_until(browser, url, test):
    """Every file that has come by then, as it was sent, and every socket message, before any compression."""
    with visitor(browser) as page:
        messages = []
        page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: messages.append(len(frame))))
        return page.evaluate(FILES_UNTIL, visit(page, url, test) * 1e3) + sum(messages)


def first_slide(page, url, timeout=None):
    page.add_init_script(SLIDE_AT_ONCE)
    page.goto(url, wait_until="commit")
    return page.wait_for_function("window.slidAt", polling=100, timeout=timeout).json_value() / 1e3


def with_a_slider(lessons):
    return [lesson for lesson in lessons if lesson.lesson.steps and lesson.lesson.steps[0].controls]


def fully_drawn(browser, host, lessons, stock, slowdown, most):
    for lesson in lessons:
        taken = first_visit(browser, host.url(lesson.address), shown(lesson), slowdown)
        line(f"{host.name}: /{lesson.address} drawn, over stock", taken / stock, "×", most=most, note=f"{taken:.2f} s")


def first_sliders(browser, site, lessons, stock, slowdown, most):
    for lesson in with_a_slider(lessons):
        times = []
        for _ in range(3 if most and lesson in CORE else 1):
            with visitor(browser, slowdown) as page:
                times.append(first_slide(page, site.url(lesson.address)))
        taken = median(times)
        line(f"site: /{lesson.address} first slider, over stock", taken / stock, "×", most=most, note=f"{taken:.2f} s")


def bytes_needed(browser, site, lessons):
    """Everything but the page itself is held back. If the slider then does nothing, the need is not known."""
    for lesson in with_a_slider(lessons):
        with visitor(browser) as page:
            page.route("**/wll/**", lambda route: route.abort())
            try:
                first_slide(page, site.url(lesson.address), timeout=5000)
                sent, note = page.evaluate("performance.getEntriesByType('navigation')[0].transferSize"), ""
            except TimedOut:
                sent, note = math.inf, "it needs more than its page"
            line(f"/{lesson.address}: needed for the first slider", sent / 1e3, "kB", most=100, note=note)
