from html import unescape

import pytest
from playwright.sync_api import expect

from lib import CROSS_ENTROPY, logit
from lib.course.contents import PAGES
from tests.browser.hands import link_of, read, type_in, typed
from tests.harness import DRAWN, ROOT, open_link, settled, use, wait_until
from tests.static_host import served

REVEAL = ROOT / ".ci/node_modules/reveal.js/dist"
STICKING_OUT = """() => {
  const isOutside = ({ left, top, right, bottom }) => left < 0 || top < 0 || right > innerWidth || bottom > innerHeight;
  const parts = document.querySelectorAll(".wll :is(.control, .panel, .card, td, .readout p, button, summary)");
  const cut = [...parts].filter((node) => isOutside(node.getBoundingClientRect()));
  const isSquashed = (node) => Math.min(node.offsetWidth, node.offsetHeight) < 60;
  const squashed = [...document.querySelectorAll(".plot-area")].filter(isSquashed);
  const faults = [...cut, ...squashed].map((node) => node.className || node.tagName);
  if (parseFloat(getComputedStyle(document.querySelector(".wll")).fontSize) < 8) faults.push("small type");
  if (document.documentElement.scrollHeight > innerHeight) faults.push("scroll");
  return faults;
}"""


def test_every_whole_figure_and_a_step_of_each_lesson_fits_every_frame(new_page, server):
    page, faults = new_page(480, 360), []
    links = [f"{each.address}?figure={name}" for each in PAGES for name in each.lesson.figures]
    links += [f"{each.address}?at={each.lesson.steps[-1].name}" for each in PAGES if each.lesson.steps]
    for link in [*links, "convexity?view=chord", "convexity?view=edit"]:
        open_link(page, server, f"{link}&embed=true")
        for width, height in ((760, 500), (480, 360)):
            page.set_viewport_size({"width": width, "height": height})
            page.evaluate("async () => { for (const _ of [1, 2]) await new Promise(requestAnimationFrame); }")
            faults += [(link, width, fault) for fault in page.evaluate(STICKING_OUT)]
    assert not faults


def test_an_embed_is_the_figure_alone_in_its_state(page, visit):
    figure = visit("gradients?at=cancellation&p=0.9&embed=true")
    assert read(figure, "ce-gradient") == pytest.approx(CROSS_ENTROPY.gradient(logit(0.9), 0))
    expect(figure.locator(".panel")).to_have_count(1)
    expect(page.get_by_role("navigation")).to_have_count(0)
    expect(page.get_by_role("button", name="Next")).to_have_count(0)
    type_in(figure, "p", "0.25")
    with page.expect_popup() as lesson:
        use(settled(page), "Open the lesson")
    assert typed(settled(lesson.value), "p") == 0.25 and link_of(lesson.value)["at"] == "cancellation"


def test_an_embed_finds_a_figure_on_another_page_and_a_page_with_none_is_shown_whole(page, server, visit):
    assert typed(visit("training?iteration=5&embed=true"), "iteration") == 5
    expect(page.get_by_role("navigation")).to_have_count(0)
    page.goto(f"{server.url}/summary?embed=true")
    expect(page.get_by_role("heading", level=1)).to_be_visible()


@pytest.mark.skipif(not REVEAL.exists(), reason="needs Reveal.js: npm install --prefix .ci")
def test_in_a_reveal_deck_each_key_goes_to_the_figure_or_to_the_deck(page, visit, tmp_path):
    use(visit("gradients?z=-3&y=1"), "Share")
    code = page.get_by_label("Embed code", exact=True).input_value()
    assert "z=-3&y=1&embed=true" in unescape(code)
    (tmp_path / "reveal").symlink_to(REVEAL)
    (tmp_path / "index.html").write_text(
        '<!doctype html><meta charset="utf-8"><link rel="stylesheet" href="reveal/reveal.css">'
        f'<div class="reveal"><div class="slides"><section>Before</section><section>{code}</section>'
        '<section>After</section></div></div><script src="reveal/reveal.js"></script>'
        '<script>Reveal.initialize({ transition: "none" })</script>',
        encoding="utf-8",
    )

    def press(key, slide):
        page.keyboard.press(key)
        page.wait_for_function("(slide) => Reveal.getIndices().h === slide", arg=slide)

    with served(tmp_path) as deck:
        page.goto(deck.url)
        page.wait_for_function("Reveal.isReady()")
        press("ArrowRight", slide=1)  # the frame, by loading, has not taken the keys
        frame = page.frames[1]
        frame.wait_for_function(DRAWN, arg=".wll")
        assert not frame.evaluate(STICKING_OUT)
        figure = frame.locator(".wll")
        slider = figure.get_by_role("slider").first

        slider.click()
        z = typed(figure, "z")
        press("ArrowRight", slide=1)
        z = wait_until(lambda: typed(figure, "z") > z and [typed(figure, "z")])[0]
        press("PageDown", slide=2)  # a clicker, with the slider still in hand
        press("ArrowLeft", slide=1)
        assert typed(figure, "z") == z

        figure.locator("input.box").first.fill("")
        page.keyboard.type("1e-1 ")  # Reveal's own keys, where they are typing
        press("Enter", slide=1)
        assert typed(figure, "z") == 0.1
        figure.locator(".readout").click()
        press("Space", slide=2)
