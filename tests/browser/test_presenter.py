from playwright.sync_api import expect

from lib.course.contents import PAGES
from lib.course.demo import DEMO
from tests.browser.hands import link_of, page_of, place, read, slot, type_in, typed
from tests.harness import open_link, settled, use

OVERFLOWS = """() => [...document.querySelectorAll(".wll-page, [aria-current], [aria-current] .equation, .wll")]
  .filter((node) => node.scrollWidth > node.clientWidth + 2
    || (node.matches(".wll, .wll-page") && node.scrollHeight > node.clientHeight + 2))
  .map((node) => node.className)"""


def expect_slide(page, address, name):
    expect(page.locator(f'[data-page="{address}"] [data-at="{name}"][aria-current] h2')).to_be_in_viewport(ratio=1)
    return settled(page)


def test_a_clicker_walks_the_demo(new_page, server):
    page = new_page(1920, 1080)
    open_link(page, server, "?present=1&slide=1")
    for number, (address, name) in enumerate(DEMO, 1):
        expect_slide(page, address, name)
        assert link_of(page) == {"present": "1", "slide": str(number)}
        assert not page.evaluate(OVERFLOWS), name
        page.keyboard.press("PageDown")
    for _ in range(8):  # faster than the pages can change
        page.keyboard.press("PageUp")
    expect_slide(page, *DEMO[-9])
    page.keyboard.press("Escape")
    expect(place(page).get_by_role("button", name="Next")).to_be_in_viewport()
    assert link_of(page) == {"at": DEMO[-9][1]}


def test_every_step_and_whole_figure_is_a_slide_that_fits_a_projector(new_page, server):
    page, faults = new_page(1280, 720, reduced_motion="reduce"), []
    open_link(page, server, "?present=1")
    for each in PAGES:
        for name in [*(step.name for step in each.lesson.steps), *each.lesson.figures]:
            expect_slide(page, each.address, name)
            expect(page.get_by_role("heading")).to_have_count(1)
            faults += [(each.address, name, fault) for fault in page.evaluate(OVERFLOWS)]
            page.keyboard.press("PageDown")
    assert not faults


def test_presenting_begins_and_ends_where_the_reader_is(page, visit, server):
    figure = visit("gradients?z=2")
    top = page.evaluate("scrollY")
    use(figure, "Present")
    figure.get_by_role("slider", name="Score z").press("ArrowRight")
    assert typed(figure, "z") == 2.05
    for key, is_visible in (("H", False), ("b", True), ("B", False), (".", True)):
        page.keyboard.press(key)
        expect(slot(figure, "ratio")).to_be_visible(visible=is_visible)
    page.keyboard.press("Escape")
    page.wait_for_function("top => !document.fullscreenElement && scrollY === top", arg=top)
    assert link_of(page) == {"z": "2.05"}

    use(figure, "Present")
    page.keyboard.press("PageUp")
    expect_slide(page, "gradients", "limits")
    page.wait_for_function("document.fullscreenElement")
    page.evaluate("document.exitFullscreen()")  # what the browser does with Escape, which it keeps from the page
    expect(place(page).get_by_role("button", name="Next")).to_be_in_viewport()
    assert page_of(page, server) == "gradients"


def test_a_caption_holds_after_its_slider_moves_and_hides_with_the_numbers(page, visit):
    figure = visit("gradients?at=cancellation&present=1")
    type_in(figure, "p", "0.5")
    assert read(settled(page), "ratio") == 2
    assert "500" not in page.locator("article").inner_text()
    page.keyboard.press("Tab")
    page.keyboard.press("h")
    expect(place(page).locator(".equation")).to_be_hidden()
    expect(figure.locator(".value:visible")).to_have_count(0)


def test_a_held_key_stays_under_the_limit_on_history(page, visit):
    page.add_init_script(
        """window.writes = 0;
        const plain = history.replaceState;
        history.replaceState = (...given) => (writes++, plain.apply(history, given));"""
    )
    visit("gradients?present=1")
    page.evaluate(
        """() => {
          for (let i = 0; i < 300; i++) {
            const key = i % 2 ? "PageUp" : "PageDown";
            document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
          }
        }"""
    )
    assert page.evaluate("writes") < 100
    page.get_by_role("button", name="Exit").click()
    page.wait_for_url(lambda url: "present" not in url)
