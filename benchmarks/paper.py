"""Printing each lesson, what a page fetches ahead for that, and saving a picture, on both hosts."""

import time

from lib.course.contents import PAGES
from lib.course.outline import openings
from lib.hosts.replies import FigureRequest, encoded
from tests.harness import chromium, settled, use

from .hosts import both_hosts
from .report import heading, line

LESSONS = [page for page in PAGES if page.lesson.steps]
PICTURES = ("gradients?figure=gradients", "convexity?figure=convexity", "convexity?view=3d")
DRAW = """() => {
  const began = performance.now();
  dispatchEvent(new Event("beforeprint"));
  return (performance.now() - began) / 1e3;
}"""


def report_worst(what, values, unit, **target):
    worst = max(values, key=values.get)
    line(what, values[worst], unit, note=f"/{worst}; the least is {min(values.values()):.3g}", **target)


def handouts(page, host):
    ready, drawn, printed = {}, {}, {}
    for lesson in LESSONS:
        began = time.perf_counter()
        page.goto(host.url(lesson.address), wait_until="commit")
        page.locator("[data-printable]").wait_for(state="attached")
        ready[lesson.address] = time.perf_counter() - began
        drawn[lesson.address] = page.evaluate(DRAW)
        began = time.perf_counter()
        page.pdf(format="A4")
        printed[lesson.address] = time.perf_counter() - began
    report_worst("opening a lesson, until the browser's Print has it all", ready, "s")
    report_worst("drawing a handout's figures", drawn, "s", most=1)
    report_worst("a whole PDF, its figures included", printed, "s")


def pictures(page, host):
    for link in PICTURES:
        page.goto(host.url(link))
        figure = settled(page)
        for kind in ("SVG", "PNG"):
            began = time.perf_counter()
            with page.expect_download() as pending:
                use(figure, kind)
            size = pending.value.path().stat().st_size
            line(f"{kind} of {link}", time.perf_counter() - began, "s", note=f"{size / 1e3:.0f} kB")


def fetched_ahead(lesson):
    requests = {FigureRequest.of(figure, link) for figure, link in openings(lesson)}
    return sum(len(encoded(request.reply())) for request in requests) / 1e3


def run():
    with both_hosts() as hosts, chromium() as browser:
        for host in hosts:
            heading(f"Paper and pictures: the {host.name}")
            page = browser.new_page(viewport={"width": 1366, "height": 768})
            handouts(page, host)
            pictures(page, host)
            page.context.close()
    heading("Paper: what the app sends ahead")
    report_worst("a lesson's figures, uncompressed", {each.address: fetched_ahead(each) for each in LESSONS}, "kB")
