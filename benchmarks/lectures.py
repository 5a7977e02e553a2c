"""An embedded figure, and a small and a full deck of a teacher's own slides, on both hosts."""

import json
import random
import time
from statistics import median

from lib.course.contents import PAGES
from tests.harness import Server, chromium, settled, use

from .hosts import CORE, both_hosts
from .report import heading, line
from .visits import STOCK, STOCK_DRAWN, first_visit, visit, visitor
from .waits import BASELINES, arrive

FRAME = {"width": 760, "height": 500}
DECKS = (5, 100)
SLIDES_TURNED = 12
STEPS = [f"{page.address}?at={step.name}" for page in PAGES for step in page.lesson.steps]

TURN = """async (number) => {
  const began = performance.now();
  document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "PageDown", bubbles: true }));
  const isThere = () => document.querySelector(".own-caption")?.textContent.startsWith(`${number}:`);
  return ((await until(() => isThere() && isDrawn(document.querySelector(".stage .wll")))) - began) / 1e3;
}"""
PRESS = """async (button) => {
  const began = performance.now();
  button.click();
  await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  return (performance.now() - began) / 1e3;
}"""


def embeds(browser, host, stock):
    for lesson in CORE[2:4]:
        for place in (f"at={lesson.lesson.steps[-1].name}", f"figure={lesson.lesson.figures[0]}"):
            with visitor(browser) as page:
                page.set_viewport_size(FRAME)
                url = host.url(f"{lesson.address}?{place}&embed=true")
                taken = visit(page, url, "() => isDrawn(document.querySelector('.fitted'))")
            line(f"embed {lesson.address}?{place}, over stock", taken / stock, "×", most=0.5, note=f"{taken:.2f} s")


def deck_file(count):
    """Steps from all over the course, so that nearly every turn of a slide is a change of page."""
    links = random.choices(STEPS, k=count)
    slides = [
        {"link": link, "caption": f"{number}: {random.randbytes(40).hex()}"} for number, link in enumerate(links, 1)
    ]
    content = json.dumps({"format": "why-log-loss-slides", "version": 1, "slides": slides})
    return {"name": "deck.json", "mimeType": "application/json", "buffer": content.encode()}


def first_slide(browser, host):
    with visitor(browser) as page:
        arrive(page, host)
        use(settled(page), "Add to my slides")
        line("add a slide", page.locator("dialog button.primary").evaluate(PRESS), "s", most=0.1)


def slides(browser, host, count):
    with visitor(browser) as page:
        page.goto(host.url("my-slides"))
        page.wait_for_timeout(3000)  # as long as it takes to find a file
        began = time.perf_counter()
        page.locator("input[type=file]").set_input_files(deck_file(count))
        page.get_by_text(f"Opened {count} slides").wait_for()
        line(f"{count} slides: open the file", time.perf_counter() - began, "s", most=0.5)
        line(f"{count} slides: move one", page.get_by_label("Move slide 1 down").evaluate(PRESS), "s", most=0.1)
        page.get_by_role("button", name="Undo").click()
        page.get_by_role("button", name="Present", exact=True).click()
        settled(page)
        turns = []
        for number in range(2, min(count, SLIDES_TURNED) + 1):
            page.wait_for_timeout(600)
            turns.append(page.evaluate(TURN, number))
        line(f"{count} slides: turn to the next", median(turns), "s", most=0.3, note=f"slowest {max(turns):.2f} s")


def run():
    with both_hosts() as hosts, Server(STOCK, cwd=BASELINES) as server, chromium() as browser:
        stock = first_visit(browser, f"{server.url}?embed=true", STOCK_DRAWN, 1, repeats=3)
        for host in hosts:
            heading(f"Embeds and slides: the {host.name}")
            line("baseline: a stock page, embedded", stock, "s")
            embeds(browser, host, stock)
            first_slide(browser, host)
            for count in DECKS:
                slides(browser, host, count)
