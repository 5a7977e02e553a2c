"""Every step and whole figure, with each of its controls at its extremes: no word may be cut off or lie on another."""

from pathlib import Path
from urllib.parse import urlencode

import pytest

from lib import scenes
from lib.course.contents import PAGES
from lib.figure.controls import Choice, Number, as_link
from lib.figure.scene import Views
from tests.browser.hands import follow
from tests.harness import CURRENT, open_link

pytestmark = pytest.mark.app_only  # the site draws with the same client, and waits longer for each state

CROWDING = Path(__file__).with_name("crowding.js").read_text(encoding="utf-8")
# A label has a halo, so it can be read where no place is clear of the curves and dots.
BEARABLE = ("on a curve", "on a dot")
DRAWN = """async (selector) => {
  const figure = document.querySelector(selector);
  const isPlotted = (panel) => !panel.offsetWidth || "plotted" in panel.dataset;
  do await new Promise(requestAnimationFrame);
  while (figure.matches("[data-asking]") || ![...figure.querySelectorAll(".panel")].every(isPlotted));
}"""


def extremes(control):
    if isinstance(control, Choice):
        return list(control.options)
    if isinstance(control, Number):
        return [control.stops[0], control.stops[-1]] if control.stops else [control.low, control.high]
    return []


def one_at_a_time(link, controls):
    yield link
    for control in controls:
        for value in extremes(control):
            kept = {name: text for name, text in link.items() if name not in control.clears}
            yield kept | as_link({control.name: value})


def flat_views(figure):
    if not isinstance(figure, Views):
        return [{}]
    return [{figure.choice.name: view} for view in figure.scenes if view != "3d"]


def states(lesson):
    for step in lesson.steps:
        controls = [each for each in scenes.find(step.figure).pick(step.link).controls if each.name in step.controls]
        yield from ({"at": step.name, **link} for link in one_at_a_time(step.link, controls))
    for name in lesson.figures:
        figure = scenes.find(name)
        for view in flat_views(figure):
            controls = {each.name: each for each in figure.pick(view).controls if each.name not in view}
            data_sets = [{"data": data} for data in controls.pop("data").options] if "data" in controls else [{}]
            for data in data_sets:
                yield from ({"figure": name, **link} for link in one_at_a_time(view | data, controls.values()))


def faults_of(page, server, each):
    open_link(page, server, each.address)
    for link in states(each.lesson):
        follow(page, server, f"{each.address}?{urlencode(link)}")
        page.evaluate(DRAWN, CURRENT)
        yield from ((link, *fault.values()) for fault in page.evaluate(CROWDING, CURRENT))


@pytest.mark.parametrize(("width", "height"), [(1024, 768), (390, 760)])
def test_no_word_is_cut_off_or_lies_on_another(new_page, server, width, height):
    page = new_page(width, height, reduced_motion="reduce")
    faults = [fault for each in PAGES if each.lesson.steps for fault in faults_of(page, server, each)]
    assert not [fault for fault in faults if fault[1] not in BEARABLE]
