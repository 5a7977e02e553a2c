"""Starting, visiting, changing page and step, clicking and downloading, on both hosts."""

import subprocess
import tempfile
import time
from dataclasses import replace
from statistics import median

from lib.course.contents import COURSE, PAGES
from tests.harness import COMMAND, DRAWN, FOLLOW, ROOT, Server, chromium, settled, use
from tests.static_host import built_site

from .hosts import CORE, NEEDS_PYTHON, both_hosts, places
from .report import heading, line
from .slow_link import slow_link
from .visits import (
    STOCK,
    STOCK_DRAWN,
    bytes_needed,
    bytes_until,
    first_sliders,
    first_visit,
    fully_drawn,
    repeat_visit,
    shown,
    visit,
    visitor,
)

BASELINES = ROOT / "benchmarks/baselines"
TRAINS_ANEW = "network"  # the figure whose controls each start a new training run

NEXT_PAGE = """async (address) => {
  const began = performance.now();
  window.shift = 0;
  document.querySelector("a[rel=next]").click();
  return ((await until(() => isShown(address))) - began) / 1e3;
}"""
# Gives the seconds until the step's figure is drawn, and the most pixels by which the figure or any step has moved.
NEXT_STEP = """async () => {
  const stage = document.querySelector(".stage");
  const tops = () => [...document.querySelectorAll(".step")].map((step) => step.getBoundingClientRect().top + scrollY);
  const layout = () => [stage.offsetWidth, stage.offsetHeight, ...tops()];
  const [before, began] = [layout(), performance.now()];
  document.querySelector('.step[aria-current] [data-move="1"]').click();
  const taken = (await until(() => isDrawn(stage.querySelector(".wll")))) - began;
  await until(() => stage.querySelector("[data-ready]"));
  return [taken / 1e3, Math.round(Math.max(...layout().map((now, index) => Math.abs(now - before[index]))))];
}"""
CLICK = """async (control) => {
  const [figure, began] = [control.closest(".wll"), performance.now()];
  if (control.type === "range") {
    control.stepUp();
    control.dispatchEvent(new Event("input"));
  } else {
    control.click();
  }
  return ((await until(() => isDrawn(figure))) - began) / 1e3;
}"""


def arrive(page, host):
    """Waits for the site's Python or the app's Streamlit, which start while a reader is on the first page."""
    page.goto(host.url(NEEDS_PYTHON))
    settled(page)
    page.wait_for_function(host.has_started)


def reading(browser, host, lessons, slowdown, held):
    """Next, from step to step and from page to page."""
    with visitor(browser, slowdown) as page:
        arrive(page, host)
        page.evaluate(FOLLOW, host.url(lessons[0].address))
        page.evaluate(f"until({shown(lessons[0])})")
        for lesson in lessons:
            if lesson != lessons[0]:
                taken = page.evaluate(NEXT_PAGE, lesson.address)
                page.wait_for_timeout(200)
                most, shift = 0.15 if host.is_site else 0.3, f"layout shift {page.evaluate('shift'):.3f}"
                line(f"{host.name}: page to /{lesson.address}", taken, "s", most=most if held else None, note=shift)
            page.wait_for_timeout(600)
            if steps := {step.name: page.evaluate(NEXT_STEP) for step in lesson.lesson.steps[1:]}:
                slowest = max(steps, key=steps.get)
                title = f"{host.name}: slowest step of /{lesson.address}"
                line(title, steps[slowest][0], "s", most=0.1 if held else None, note=slowest)
                line("  largest jump of the layout", max(jump for _, jump in steps.values()), "px", most=0)


def keys_of(figure, selector):
    return figure.locator(selector).evaluate_all("all => all.map((control) => control.dataset.key)")


def clicks(browser, host):
    """Each choice, the last preset, and a stop of each slider that needs a new backdrop, until its result is drawn."""
    with visitor(browser) as page:
        arrive(page, host)
        for place in places():
            if place.title != place.figure and place.figure != TRAINS_ANEW:
                continue  # another view of a figure whose clicks have been timed
            page.evaluate(FOLLOW, host.url(place.link))
            page.wait_for_function(DRAWN, arg=place.selector)
            figure, times = page.locator(place.selector), {}
            sliders = [f'[type=range][data-key="{name}"]' for name in place.scene.depends]
            keys = keys_of(figure, ", ".join(["[type=radio]:not(:checked)", *sliders]))
            keys += keys_of(figure, ".presets [aria-current]")[-1:]
            for key in reversed(keys):  # a choice of view comes first, and replaces the controls after it
                control = figure.locator(f'[data-key="{key}"]')
                if not control.count() or (place.title != place.figure and key.startswith("view-")):
                    continue
                began = time.perf_counter()
                times[key] = control.evaluate(CLICK)
                page.wait_for_function(DRAWN, arg=place.selector)
                if key == "view-3d":
                    line(f"{host.name}: 3-D surfaces drawn", time.perf_counter() - began, "s")
            if times:
                slowest, most = max(times, key=times.get), 0.5 if place.figure == TRAINS_ANEW else 0.3
                title = f"{host.name}: slowest of {len(times)} clicks on {place.title}"
                line(title, times[slowest], "s", most=most, note=slowest)
        downloads(page, host)


def downloads(page, host):
    for name in ("gradients", "convexity"):
        page.evaluate(FOLLOW, host.url(f"{name}?figure={name}"))
        figure = settled(page, name)
        began = time.perf_counter()
        with page.expect_download() as pending:
            use(figure, "Save as HTML")
        size = f"{pending.value.path().stat().st_size / 1e6:.1f} MB"
        line(f"{host.name}: Save as HTML, {name}", time.perf_counter() - began, "s", note=size)


def commands(browser):
    def start(command, test, **options):
        with visitor(browser) as page:
            began = time.perf_counter()
            with Server(command, **options) as server:
                visit(page, server.url, test)
                return time.perf_counter() - began

    heading("Commands")
    ours = median(start([*COMMAND, "--port"], shown(PAGES[0])) for _ in range(3))
    stock = median(start(STOCK, STOCK_DRAWN, cwd=BASELINES) for _ in range(3))
    line("command to first figure, over stock", ours / stock, "×", note=f"{ours:.2f} s; stock {stock:.2f} s")
    with tempfile.TemporaryDirectory() as folder:
        began = time.perf_counter()
        subprocess.run([*COMMAND, "export", folder], cwd=ROOT, check=True, capture_output=True)
        line("export", time.perf_counter() - began, "s")


def sizes(browser, site):
    heading("The site's size")
    with built_site() as folder:
        size = sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())
    line("the whole site", size / 1e6, "MB", most=30)
    bytes_needed(browser, site, PAGES)


def baseline(browser, port, slowdown, repeats):
    taken = first_visit(browser, f"http://127.0.0.1:{port}", STOCK_DRAWN, slowdown, repeats)
    line("baseline: stock page, first visit", taken, "s")
    return taken


def repeat_visits(browser, hosts, stock_port, slowdown):
    stock = repeat_visit(browser, f"http://127.0.0.1:{stock_port}", STOCK_DRAWN, slowdown)
    line("baseline: stock page, repeat visit", stock, "s")
    for host in hosts:
        for lesson in CORE[2:4]:
            taken = repeat_visit(browser, host.url(lesson.address), shown(lesson), slowdown)
            title = f"{host.name}: /{lesson.address} again, over stock"
            line(title, taken / stock, "×", most=0.5, note=f"{taken:.2f} s")


def bytes_sent(browser, hosts, stock_port):
    stock = bytes_until(browser, f"http://127.0.0.1:{stock_port}", STOCK_DRAWN)
    line("baseline: stock page, sent until it is drawn", stock / 1e6, "MB")
    for host in hosts:
        sent = max(bytes_until(browser, host.url(lesson.address), shown(lesson)) for lesson in CORE)
        line(f"{host.name}: most sent until a core lesson is drawn", sent / 1e6, "MB", most=stock / 2e6)


def on_loopback(browser, app, site, stock_port):
    heading("Waits: loopback")
    stock = baseline(browser, stock_port, 1, 3)
    fully_drawn(browser, app, PAGES, stock, 1, most=0.5)
    fully_drawn(browser, site, CORE, stock, 1, most=None)
    first_sliders(browser, site, PAGES, stock, 1, most=0.15)
    repeat_visits(browser, (app, site), stock_port, 1)
    bytes_sent(browser, (app, site), stock_port)
    for host in (app, site):
        reading(browser, host, COURSE, 1, held=True)
        clicks(browser, host)


def with_a_slow_cpu(browser, app, site, stock_port):
    heading("Waits: CPU slowed 4×")
    stock = baseline(browser, stock_port, 4, 1)
    for host in (app, site):
        fully_drawn(browser, host, CORE[:2], stock, 4, most=None)
    first_sliders(browser, site, CORE[:2], stock, 4, most=None)
    repeat_visits(browser, (app, site), stock_port, 4)
    for host in (app, site):
        reading(browser, host, CORE, 4, held=False)


def on_the_slow_link(browser, app, site, stock_port):
    heading("Waits: 10 Mbit/s, 40 ms")
    with slow_link(app.port) as app_port, slow_link(site.port) as site_port, slow_link(stock_port) as port:
        app, site, stock = replace(app, port=app_port), replace(site, port=site_port), baseline(browser, port, 1, 1)
        fully_drawn(browser, app, CORE[:2], stock, 1, most=None)
        fully_drawn(browser, site, PAGES, stock, 1, most=0.15)
        first_sliders(browser, site, PAGES, stock, 1, most=0.045)
        for host in (app, site):
            reading(browser, host, CORE[:2], 1, held=False)


def run():
    with chromium() as browser:
        commands(browser)
        with both_hosts() as (app, site), Server(STOCK, cwd=BASELINES) as stock:
            sizes(browser, site)
            for condition in (on_loopback, with_a_slow_cpu, on_the_slow_link):
                condition(browser, app, site, stock.port)
