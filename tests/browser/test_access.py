import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from lib.course.contents import PAGES
from lib.course.markup import inline
from tests.browser.hands import area, link_of, slot, spot, touch, typed
from tests.harness import open_link, settled, use

LINKS = [
    *(page.address for page in PAGES),
    *(f"convexity?view={view}" for view in ("3d", "chord", "basins", "edit")),
    "training?rate=1000&step=299&data=penguins",
]
# Anything of ours that is wider than its box, or than the screen.
STICKING_OUT = """() => [...document.querySelectorAll("html, .wll, .card, .panel-title, .control, .words, .question")]
  .filter((node) => node.scrollWidth > node.clientWidth + 2 || node.getBoundingClientRect().right > innerWidth + 1)
  .map((node) => `${node.className}: ${node.textContent.slice(0, 60)}`)"""
BROKEN_FORMULAS = """() => [...document.querySelectorAll("span.tex")]
  .filter((node) => new Set([...node.getClientRects()].map(({ bottom }) => Math.round(bottom / 12))).size > 1)
  .map((node) => node.textContent)"""
# A figure loads when it nears the screen, and what is still being laid out above can carry it away again.
REACHED = """(section) => {
  section.scrollIntoView();
  return section.querySelector(".panel");
}"""
SMALL_FIELDS = """() => [...document.querySelectorAll("input[type=text], select, textarea")]
  .filter((node) => parseFloat(getComputedStyle(node).fontSize) < 16).map((node) => node.outerHTML)"""


def open_everything(page, server, link):
    page.goto(f"{server.url}/{link}")
    page.locator(".wll-page.live").wait_for()
    if "?" in link or page.locator(".stage, [data-widget=your-data]").count():
        settled(page)
    for section in [] if "?" in link else page.locator(".explore").all():
        page.wait_for_function(REACHED, arg=section.element_handle())
        settled(page, section.get_attribute("data-at"))


def axe_faults(page, theme="light"):
    # The typeset letters are hidden from screen readers, take their colour from the words, and are very many.
    page.evaluate("document.querySelectorAll('.katex-html, .backdrop').forEach((node) => node.remove())")
    options = {"resultTypes": ["violations"]} | ({"runOnly": ["color-contrast"]} if theme == "dark" else {})
    found = Axe().run(page, ".wll-page", options).response["violations"]
    return [(page.url, fault["id"], node["html"], node["failureSummary"]) for fault in found for node in fault["nodes"]]


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_finds_no_fault(new_page, server, theme):
    page, faults = new_page(color_scheme=theme, reduced_motion="reduce"), []
    for link in [*LINKS, "gradients?at=guess&present=1", "gradients?at=cancellation&embed=true"]:
        open_everything(page, server, link)
        faults += axe_faults(page, theme)
    assert not faults


def test_axe_finds_no_fault_in_the_menu_the_dialogs_or_a_deck(page, visit):
    figure = visit("loss-curves")
    figure.locator(".menu summary").click()
    faults = axe_faults(page)
    page.keyboard.press("Escape")
    use(figure, "Share")
    page.locator(".share img").wait_for()
    faults += axe_faults(page)
    page.keyboard.press("Escape")
    use(figure, "Add to my slides")
    faults += axe_faults(page)
    page.keyboard.press("Enter")
    page.get_by_role("link", name="Open my slides").click()
    page.get_by_label("Caption of slide 1").wait_for()
    assert not faults + axe_faults(page)


@pytest.mark.parametrize("width", [360, 830, 1024])
def test_nothing_sticks_out_sideways(new_page, server, width):
    page, faults = new_page(width, 800, reduced_motion="reduce"), []
    for link in LINKS:
        open_everything(page, server, link)
        checks = [STICKING_OUT, BROKEN_FORMULAS, *([SMALL_FIELDS] if width == 360 else [])]
        faults += [(link, fault) for check in checks for fault in page.evaluate(check)]
    assert not faults


@pytest.fixture
def phone(new_page):
    return new_page(390, 600, has_touch=True, is_mobile=True)


def test_touch_drags_a_slider_and_a_handle(phone, server):
    figure = open_link(phone, server, "loss-curves?p=0.5")
    slider = figure.get_by_role("slider")
    touch(phone, spot(slider), spot(slider, 0.8), spot(slider, 0.81))
    assert typed(settled(phone), "p") > 0.8
    figure = open_link(phone, server, "convexity?figure=convexity")
    area(figure, "ce").scroll_into_view_if_needed()
    touch(phone, spot(figure.get_by_role("slider").first), *[spot(area(figure, "ce"), 0.7, 0.75)] * 2)
    assert (typed(settled(phone), "w"), typed(figure, "b")) == pytest.approx((1, -1), abs=0.1)


@pytest.mark.parametrize(("view", "panel"), [("descent", "ce"), ("edit", "rows"), ("3d", "ce-3d")])
def test_a_swipe_on_an_empty_part_of_a_plot_scrolls(phone, server, view, panel):
    figure = open_link(phone, server, f"convexity?view={view}")
    box = figure.locator(f'[data-panel="{panel}"] .panel-box')
    box.evaluate("box => box.scrollIntoView({ block: 'center' })")
    top, (x, y) = phone.evaluate("scrollY"), spot(box, 0.85, 0.45)
    touch(phone, *((x, y - 20 * move) for move in range(6)), (x, y - 100), (x, y - 100))
    phone.wait_for_function("top => scrollY > top + 30", arg=top)
    settled(phone, "convexity")
    assert link_of(phone).keys() <= {"view", "at", "figure"}


def test_a_tap_adds_a_row_and_a_finger_drags_any_row(phone, server):
    figure = open_link(phone, server, "convexity?view=edit&rows=-4:0,0:1")
    rows = area(figure, "rows")
    rows.evaluate("box => box.scrollIntoView({ block: 'center' })")
    phone.touchscreen.tap(*spot(rows, 0.9, 0.1))
    phone.wait_for_url(lambda url: url.count(",") == 2)
    touch(phone, spot(rows, 0.13, 0.88), spot(rows, 0.13, 0.5), spot(rows, 0.13, 0.1))
    settled(phone)
    assert link_of(phone)["rows"].split(",")[0].endswith(":1")


def test_on_a_short_phone_a_whole_figure_s_sliders_stay_with_its_panels(new_page, server):
    figure = open_link(new_page(360, 560), server, "gradients?figure=gradients")
    panel = figure.locator('[data-panel="gradient"]')
    panel.evaluate("panel => panel.scrollIntoView({ block: 'end' })")
    expect(panel).to_be_in_viewport(ratio=0.99)
    expect(figure.get_by_role("slider", name="Score z")).to_be_in_viewport(ratio=1)


def test_the_keyboard_alone_moves_a_handle_and_the_description_follows(page, visit):
    figure = visit("convexity?w=-2&b=3")
    figure.get_by_label("Start b").focus()
    for key in ("Tab", "Shift+ArrowRight", "Shift+ArrowRight", "Shift+ArrowRight", "Shift+ArrowDown", "ArrowDown"):
        page.keyboard.press(key)
    expect(figure.get_by_role("status")).to_contain_text("from w = 1, b = 2.12")
    expect(slot(figure, "se-fate")).to_have_text("converged at the best fit")
    figure.get_by_role("radio", name="Chord test").click()
    settled(page)
    for key in ("ArrowRight", "ArrowRight"):
        page.keyboard.press(key)
        settled(page)
    expect(figure.get_by_role("radio", name="Edit the data")).to_be_focused()
    figure.get_by_role("slider", name="Selected row").press("Delete")
    expect(figure.get_by_role("status")).to_contain_text("11 rows")


def test_tab_skips_no_figure_for_not_having_been_seen(page, visit):
    visit("likelihood?figure=likelihood").locator(".menu summary").focus()
    reached = set()
    for _ in range(80):
        reached.add(page.evaluate("document.activeElement.closest('.explore')?.dataset.at"))
        page.keyboard.press("Tab")
    assert reached >= {"noise-model", "base-rate", "underflow", "resampling"}


def test_tab_goes_between_a_step_and_its_figure_and_a_screen_reader_hears_each_headline(page, visit):
    steps = next(each for each in PAGES if each.address == "convexity").lesson.steps
    figure = visit("convexity")
    page.get_by_role("button", name="Next").first.focus()
    for step in steps[1:4]:
        page.keyboard.press("Enter")
        expect(page.get_by_role("group", name=inline(step.headline))).to_be_focused()
        settled(page)
        page.keyboard.press("Shift+Tab")
        expect(figure.locator(".menu summary")).to_be_focused()
        for _ in range(3):  # past a link, if there is one, and Back
            if not page.locator('[data-move="1"]:focus').count():
                page.keyboard.press("Tab")
        expect(page.locator(f'[data-at="{step.name}"][aria-current] [data-move="1"]')).to_be_focused()
    headlines = re.findall(r'heading "(.*)" \[level=2\]', page.locator(".story").aria_snapshot())
    assert headlines == [inline(step.headline) for step in steps]


def test_reduced_motion_plays_in_still_steps(new_page, server):
    page = new_page(reduced_motion="reduce")
    figure = open_link(page, server, "training?step=0")
    figure.get_by_role("button", name="Play").click()
    page.wait_for_function("figure => figure.querySelector('[data-key=step]').value > 0", arg=figure.element_handle())
    assert typed(figure, "step") >= 20
