"""What only the static site does."""

import gzip
import json
import random

import pytest
from playwright.sync_api import expect

from lib import scenes, sigmoid
from lib.course.contents import PAGES
from lib.figure.controls import Choice, Number
from lib.hosts.replies import FigureRequest
from tests.browser.hands import place, press, read, type_in, typed
from tests.harness import Server, open_link, settled, wait_until

pytestmark = pytest.mark.site_only

WITH_A_FIRST_SLIDER = [each for each in PAGES if each.lesson.steps and each.lesson.steps[0].controls]
ASK_THE_WORKER = """async ([address, requests]) => {
  const worker = new Worker(address, { type: "module" });
  const replies = [];
  for (const request of requests) {
    worker.postMessage({ id: 1, ...request });
    const bytes = await new Promise((resolve) => (worker.onmessage = ({ data }) => data.bytes && resolve(data.bytes)));
    replies.push(new TextDecoder().decode(bytes));
  }
  return replies;
}"""


def random_link(figure, rng):
    """Choices first, since they decide which other controls there are."""
    link = {}
    for kind in (Choice, Choice, Number):
        for control in scenes.find(figure).pick(link).controls:
            if not isinstance(control, kind) or control.name in link:
                continue
            if kind is Choice:
                link[control.name] = rng.choice(list(control.options))
            elif control.stops or control.whole:
                link[control.name] = str(rng.choice(control.stops or range(int(control.low), int(control.high))))
            else:
                link[control.name] = str(round(rng.uniform(control.low, control.high), 2))
    if "rows" in scenes.find(figure).parameters and rng.random() < 0.4:
        link["rows"] = ",".join(f"{rng.randint(-8, 8) / 2}:{rng.randint(0, 1)}" for _ in range(rng.randint(2, 14)))
    return link


def words(reply):
    """All that a reply gives to be read."""
    backdrop, frame = reply["backdrop"], reply["frame"]
    marks = [mark for each in [*frame["marks"].values(), *(p["marks"] for p in backdrop["panels"])] for mark in each]
    return [backdrop["readout"], backdrop["description"], frame["texts"], [mark.get("text") for mark in marks]]


def test_the_browser_s_python_agrees_with_cpython(page, server, site_folder):
    rng = random.Random(0)
    requests = [
        {"figure": name, "link": random_link(name, rng)}
        for name in scenes.NAMES
        for _ in range(30 if name == "convexity" else 6)
    ]
    (worker,) = site_folder.glob("wll/*/worker.js")
    page.goto(f"{server.url}/licences.txt")
    replies = page.evaluate(ASK_THE_WORKER, [f"{server.url}/{worker.relative_to(site_folder).as_posix()}", requests])
    differing = [
        (request, theirs, ours)
        for request, reply in zip(requests, replies, strict=True)
        for theirs, ours in zip(words(json.loads(reply)), words(FigureRequest.of(**request).reply()), strict=True)
        if theirs != ours
    ]
    assert not differing


@pytest.mark.parametrize("each", PAGES, ids=lambda each: each.label)
def test_a_page_reads_without_javascript(new_page, server, each):
    page = new_page(java_script_enabled=False)
    page.goto(f"{server.url}/{each.address}")
    expect(page.get_by_role("heading", level=1)).to_have_text(each.lesson.title)
    assert each.lesson.title in page.title() and len(each.lesson.description) > 40
    expect(page.locator("meta[name=description]")).to_have_attribute("content", each.lesson.description)
    expect(page.locator(".step:visible")).to_have_count(len(each.lesson.steps))
    expect(page.locator(".tex:not(:has(math))")).to_have_count(0)
    page.get_by_role("link", name="2. Gradient").first.click()
    expect(page.get_by_text("The logarithm cancels").first).to_be_visible()


@pytest.mark.parametrize("lost", ["worker.js", "*.wasm*", "packages.zip", "python_stdlib.zip"])
def test_without_python_the_page_says_so_and_the_stored_states_work(page, server, lost):
    page.context.route(f"**/{lost}", lambda route: route.fulfill(status=404))
    figure = open_link(page, server, "gradients")
    expect(page.get_by_text("Python could not be loaded in this browser")).to_be_visible()
    press(page, figure.get_by_role("slider", name="Score z"), 0.75)
    page.mouse.up()
    z = typed(settled(page), "z")
    assert read(figure, "ce-gradient") > 0.9
    type_in(figure, "z", "1.2345")
    expect(figure.get_by_text("That needs Python")).to_be_visible()
    assert typed(figure, "z") == z
    place(page).get_by_role("button", name="Skip to the whole figure").click()
    whole = settled(page, "gradients")
    whole.get_by_role("button", name="Undecided").click()
    assert read(settled(page), "ratio") == 2


def test_python_loads_once_a_visit_and_a_wait_for_it_shows_progress(page, server):
    held, workers = [], []
    page.context.route("**/packages.zip", lambda route: held.append(route))
    page.on("worker", lambda worker: workers.append(worker))
    assert read(open_link(page, server, "gradients?z=2"), "ce-gradient") == 0.8808  # a row of the stored table
    figure = settled(page)
    type_in(figure, "z", "1.2345")
    expect(figure).to_have_attribute("aria-busy", "true")
    page.wait_for_function(
        "f => /Python.*\\d%/.test(getComputedStyle(f, '::after').content)", arg=figure.element_handle()
    )
    held.pop().continue_()
    assert read(settled(page), "ce-gradient") == 0.7746
    page.get_by_role("link", name="1. Loss").click()
    page.locator('[data-page="loss-curves"]').wait_for()
    type_in(settled(page), "p", "0.1234")
    assert read(settled(page), "ce1") == 2.092 and len(workers) == 1


@pytest.mark.parametrize("each", WITH_A_FIRST_SLIDER, ids=lambda each: each.label)
def test_the_first_slider_needs_nothing_but_the_page(page, server, each):
    page.context.route("**/wll/**", lambda route: None)  # never answered
    page.goto(f"{server.url}/{each.address}", wait_until="commit")
    slider = page.locator(".stage input[type=range]").first
    slider.wait_for()
    marks = page.locator(".stage .panel:not(.secondary) .moving")
    before = marks.inner_html(), page.locator(".stage .readout").inner_text()
    slider.press("End")
    assert (marks.inner_html(), page.locator(".stage .readout").inner_text()) != before
    expect(page.locator(".stage .wll")).not_to_have_attribute("data-asking", "")


def test_a_link_opens_in_the_app_with_only_its_start_changed(page, server):
    type_in(open_link(page, server, "gradients?at=sigmoid"), "z", "-2")
    settled(page)
    with Server() as app:
        page.goto(page.url.replace(server.url, app.url))
        assert typed(settled(page), "z") == -2
        expect(place(page)).to_have_attribute("data-at", "sigmoid")


def test_the_site_s_size(site_folder):
    assert sum(path.stat().st_size for path in site_folder.rglob("*")) <= 30e6
    sizes = {path.parent.name: len(gzip.compress(path.read_bytes(), 6)) for path in site_folder.rglob("index.html")}
    assert max(sizes.values()) <= 100e3, sizes


def test_python_is_stopped_if_the_page_is_left_while_it_starts_and_begins_again_on_the_way_back(page, server):
    held = []
    page.context.route("**/packages.zip", lambda route: held.append(route), times=1)
    with page.expect_worker() as first:
        page.goto(f"{server.url}/gradients?figure=gradients&z=1.2345")
    wait_until(lambda: page.evaluate("true") and held)
    with first.value.expect_event("close"):
        page.evaluate("dispatchEvent(new PageTransitionEvent('pagehide', { persisted: true }))")
    page.evaluate("dispatchEvent(new PageTransitionEvent('pageshow', { persisted: true }))")
    assert read(settled(page), "ce-gradient") == pytest.approx(sigmoid(1.2345), rel=1e-3)
