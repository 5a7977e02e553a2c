"""Reading a lesson step by step."""

import pytest
from playwright.sync_api import expect

from lib.course.contents import PAGES
from tests.browser.hands import link_of, page_of, place, read, type_in, typed
from tests.harness import Server, open_link, settled

STORIES = [page for page in PAGES if page.lesson.steps]
each_story = pytest.mark.parametrize("story", STORIES, ids=lambda story: story.label)

# What is wrong with the step on show: anything of it that is off the screen, covered, squeezed or unfilled.
FAULTS = """() => {
  const [stage, step] = [".stage", ".step[aria-current]"].map((selector) => document.querySelector(selector));
  const shown = (selector) => [...stage.querySelectorAll(selector)].filter((node) => node.offsetWidth);
  const isOnTop = (node) => {
    const { x, y, width, height } = node.getBoundingClientRect();
    const hit = document.elementFromPoint(x + width / 2, y + height / 2);
    return node.contains(hit) && x >= 0 && y >= 0 && x + width <= innerWidth + 1 && y + height <= innerHeight + 1;
  };
  const room = stage.getBoundingClientRect();
  return [
    ...[step.querySelector("h2"), ...shown(".control, .panel, .readout p, .presets button")]
      .filter((node) => !isOnTop(node)),
    ...shown(".control, .readout p, .footer").filter((node) => node.getBoundingClientRect().bottom > room.bottom + 1),
    ...shown(".control, .readout, .panel-title").filter((node) => node.scrollWidth > node.clientWidth + 1),
    ...shown(".plot-area").filter((node) => node.offsetHeight < 85),
    ...shown(".value").filter((node) => /undefined/.test(node.textContent)),
    ...shown(".notice:not(:empty)"),
  ].map((node) => `${step.dataset.at}: ${node.className} ${node.textContent.slice(0, 40)}`);
}"""


@pytest.mark.parametrize("size", [(1366, 768), (360, 560), (667, 340)], ids=str)
@each_story
def test_each_step_shows_its_control_and_its_panel_together(new_page, server, story, size):
    page, faults = new_page(*size, reduced_motion="reduce"), []
    figure = open_link(page, server, story.address)
    if size[0] > 1000:
        expect(place(page).get_by_role("button", name="Next")).to_be_in_viewport(ratio=1)
    else:
        place(page).evaluate("step => scrollTo(0, document.querySelector('.stage').getBoundingClientRect().top)")
    for step in story.lesson.steps:
        expect(place(page)).to_have_attribute("data-at", step.name)
        settled(page)
        shown = figure.locator(".panel:visible").evaluate_all("panels => panels.map((panel) => panel.dataset.panel)")
        assert set(shown) == set(step.panels if size[0] > 1000 else step.panels[:1])
        assert figure.locator(".control:visible").count() >= len(step.controls[:2])
        faults += page.evaluate(FAULTS)
        page.keyboard.press("ArrowRight")
    assert not faults
    expect(place(page)).to_have_attribute("data-at", story.lesson.figures[0])


@pytest.mark.app_only
@pytest.mark.parametrize("address", ["convexity?at=trap", "check-yourself"])
def test_a_deep_link_works_on_a_cold_server(page, address):
    with Server() as cold:
        page.goto(f"{cold.url}/{address}")
        expect(page.locator(".wll[data-ready], .question").first).to_be_visible()
        assert "Traceback" not in cold.log


def test_scrolling_buttons_and_the_address_agree(page, visit):
    figure = visit("loss-curves")
    assert link_of(page) == {}
    page.locator('[data-at="formula"]').evaluate("step => step.scrollIntoView()")
    page.wait_for_url("**?at=formula")
    expect(settled(page).locator(".panel")).to_have_count(2)
    place(page).get_by_role("button", name="Back").click()
    page.wait_for_url("**?at=no-claim")
    expect(place(page).get_by_role("heading")).to_be_in_viewport()

    # What the reader sets stays while they scroll within the step, and travels in its address.
    type_in(settled(page), "p", "0.25")
    page.wait_for_url("**?at=no-claim&p=0.25")
    page.mouse.wheel(0, 30)
    page.reload()
    assert read(settled(page), "ce0") == 0.2877
    expect(place(page)).to_have_attribute("data-at", "no-claim")
    place(page).get_by_role("button", name="Next").click()
    assert typed(settled(page), "p") == 0.8

    place(page).get_by_role("button", name="Skip to the whole figure").click()
    expect(settled(page, "loss-curves")).to_be_in_viewport(ratio=0.95)
    page.wait_for_url("**?figure=loss-curves")
    page.evaluate("scrollTo(0, 0)")
    expect(figure.locator(".panel")).to_have_count(1)


def test_a_guess_comes_before_the_answer(page, visit):
    figure = visit("gradients?at=guess")
    assert "500" not in figure.locator(".panels, .readout").all_inner_texts()[1]
    expect(figure.locator(".js-line")).to_have_count(1)
    place(page).get_by_role("button", name="7 times").click()
    expect(place(page)).to_contain_text("Your guess: 7 times")
    assert read(settled(page), "ratio") == 500.5
    expect(figure.locator(".js-line")).to_have_count(2)


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_marks_glide_between_steps_unless_motion_is_reduced(new_page, server, motion):
    page = new_page(reduced_motion=motion)
    figure = open_link(page, server, "loss-curves?at=guess")
    figure.locator(".moving .mark-point").first.evaluate(
        """dot => {
          window.places = new Set();
          new MutationObserver(() => places.add(dot.getAttribute("d"))).observe(dot, { attributes: true });
        }"""
    )
    page.keyboard.press("ArrowRight")
    assert typed(settled(page), "p") == 0.000001
    assert (page.evaluate("places.size") > 1) == (motion != "reduce")


@pytest.mark.parametrize(
    ("link", "address", "name", "control", "value"),
    [
        ("?p=0.9", "", "overview", "p", 0.9),
        ("gradients?start=mild&step=7", "gradients", "neuron", "step", 7),
        ("gradients/?figure=neuron&step=7&p=0.2", "gradients", "neuron", "step", 7),
        ("training?figure=closed-form&iteration=12&data=penguins", "convexity", "closed-form", "iteration", 12),
        ("training?iteration=12", "convexity", "closed-form", "iteration", 12),
        ("index.html?figure=base-rate&base=0.05", "likelihood", "base-rate", "base", 0.05),
    ],
)
def test_a_link_with_figure_parameters_opens_on_that_figure(page, server, link, address, name, control, value):
    page.goto(f"{server.url}/{link}")
    figure = settled(page, name)
    assert page_of(page, server) == address and typed(figure, control) == value
    expect(figure).to_be_in_viewport(ratio=0.9)
    expect(page.locator(".notice:not(:empty)")).to_have_count(0)


def test_maths_is_typeset_and_has_a_spoken_form(page, visit):
    visit("gradients?at=sigmoid")
    formula = place(page).locator(".equation")
    expect(formula.locator("math mfrac").first).to_be_attached()
    sizes = formula.locator(".katex-html .mathnormal").evaluate_all(
        "all => Object.fromEntries(all.map((node) => [node.textContent, parseFloat(getComputedStyle(node).fontSize)]))"
    )
    assert sizes["z"] < 0.8 * sizes["p"], "an exponent is smaller than its base"


def test_on_a_phone_the_menu_closes_over_the_lesson_chosen(new_page, server):
    page = new_page(390, 700, has_touch=True, is_mobile=True)
    open_link(page, server, "gradients")
    for _ in range(2):  # another lesson, and then the same one
        page.get_by_text("Lessons", exact=True).tap()
        page.get_by_role("link", name="4. Likelihood").tap()
        expect(page.get_by_role("heading", level=1)).to_contain_text("derived")
        expect(page.locator(".dropdown:visible")).to_have_count(0)


def test_the_theme_can_be_chosen_and_is_kept(page, server):
    open_link(page, server, "gradients")
    page.get_by_role("button", name="light and dark").click()
    page.reload()
    expect(page.locator(".wll-page")).to_have_css("background-color", "rgb(14, 17, 23)")
