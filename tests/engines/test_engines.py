import io
from base64 import b64decode

import numpy as np
import pytest
from PIL import Image
from selenium.webdriver import Keys

from lib import scenes
from lib.course.contents import COURSE
from lib.course.outline import outline

LESSON = next(page for page in COURSE if page.address == "gradients")


def assert_shows_what_python_says(reader, figure, name):
    scene = scenes.find(name).pick(reader.link)
    texts = scene.exact(scene.read(reader.link)[0])["texts"]
    shown = reader.slots(figure)
    assert shown and shown == {slot: texts[slot] if isinstance(texts[slot], str) else texts[slot][0] for slot in shown}


def test_every_page_opens_and_shows_its_figures(reader):
    reader.open("")
    for page in COURSE:
        root = reader.find(f'.wll-page.live[data-page="{page.address}"]')
        title = reader.find("h1", root)
        assert title.text == page.lesson.title and reader.sees(title)
        assert len(reader.find_all(".tex", root)) == len(reader.find_all(".tex > * .katex-html", root)), page.address
        assert reader.run("return document.documentElement.scrollWidth <= innerWidth"), page.address
        if page.lesson.steps:
            assert reader.sees_plots(reader.settled()), page.address
        for name in page.lesson.figures:
            selector = f'.explore[data-at="{name}"] .wll'
            reader.run("arguments[0].scrollIntoView()", reader.find(selector))
            figure = reader.settled(selector)
            reader.run("arguments[0].scrollIntoView({ block: 'center' })", reader.find(".panels", figure))
            assert reader.sees_plots(figure) and not reader.find(".notice", figure).text, name
        if page != COURSE[-1]:
            reader.run("arguments[0].click()", reader.find("a[rel=next]", root))


def test_a_slider_moves_the_marks_and_the_numbers(reader):
    reader.open("gradients?figure=gradients")
    figure = reader.settled()
    marks = reader.find(".overlay.moving", figure)
    before = marks.get_attribute("innerHTML")
    reader.drag(reader.find('[data-key="z"]', figure), (-20, 0), (-20, 0))
    reader.until(lambda: float(reader.link.get("z", 0)) < 0)
    assert reader.sees_plots(reader.settled()) and marks.get_attribute("innerHTML") != before
    assert reader.sees(reader.find('[data-slot="ratio"]', figure))
    assert_shows_what_python_says(reader, figure, "gradients")


def test_a_dragged_handle_follows_the_hand_and_selects_no_text(reader):
    reader.open("convexity?figure=convexity")
    figure = reader.settled()
    grip, before = reader.find_all(".grip", figure)[-1], reader.slots(figure)
    start = grip.rect
    reader.drag(grip, (0, -120), (-150, -60), (150, 180), (15, 20))  # out over the words above, and back
    reader.until(lambda: {"w", "b"} <= reader.link.keys())
    assert reader.sees_plots(reader.settled()) and reader.slots(figure) != before
    assert (grip.rect["x"] - start["x"], grip.rect["y"] - start["y"]) == pytest.approx((15, 20), abs=4)
    assert reader.run("return String(getSelection())") == ""
    assert_shows_what_python_says(reader, figure, "convexity")


def test_next_shows_each_step_beside_its_panels(reader):
    reader.open(LESSON.address)
    reader.settled()
    for step in LESSON.lesson.steps[1:]:
        reader.run("arguments[0].click()", reader.find('.step[aria-current] [data-move="1"]'))
        headline = reader.find(f'.step[aria-current][data-at="{step.name}"] h2')
        figure = reader.settled()
        reader.until(lambda headline=headline: reader.sees(headline))
        assert [panel.get_attribute("data-panel") for panel in reader.find_all(".panel", figure)] == list(step.panels)
        assert reader.sees_plots(figure)


def present(reader, link):
    reader.open(link)
    reader.use(reader.settled(), "Present")
    reader.find(".wll-presenting")
    reader.until(lambda: reader.sees_plots(reader.settled()))


def has_left(reader):
    is_plain = reader.run("return !document.fullscreenElement") and not reader.find_all(".wll-presenting")
    return is_plain and "present" not in reader.link


def test_one_escape_leaves_the_presenter_view_at_the_same_step(reader):
    step = LESSON.lesson.steps[2]
    present(reader, f"{LESSON.address}?at={step.name}")
    headline = reader.find(".step[aria-current] h2")
    assert reader.sees(headline) and not reader.sees(reader.find("h1"))
    reader.press(Keys.ESCAPE)
    reader.until(lambda: has_left(reader) and reader.sees(headline))
    assert reader.link == {"at": step.name} and reader.sees_plots(reader.settled())


def test_exit_works_after_page_down_is_held(reader):
    """WebKit allows 100 changes of the address in 30 seconds."""
    present(reader, LESSON.address)
    slides = outline(LESSON)["slides"]
    reader.hold("PageDown", max(len(slides), 120))
    address, name = slides[-1]
    reader.find(f'.wll-page[data-page="{address}"] [data-at="{name}"][aria-current]')
    assert reader.sees_plots(reader.settled())
    reader.button("Exit", reader.find(".presenter-bar")).click()
    reader.until(lambda: has_left(reader))
    reader.until(lambda: reader.sees_plots(reader.settled()))


# WebKit's test browser can save only through a dialog, so the file is taken from the link that offers it.
CATCH_DOWNLOAD = """HTMLAnchorElement.prototype.click = async function () {
  const file = new FileReader();
  file.onload = () => (window.saved = [this.download, file.result]);
  file.readAsDataURL(await (await fetch(this.href)).blob());
};"""


@pytest.mark.parametrize("link", ["gradients?figure=gradients", "convexity?view=3d"])
def test_a_saved_picture_holds_the_plots(reader, link):
    reader.open(link)
    figure = reader.settled()
    reader.run(CATCH_DOWNLOAD)
    reader.use(figure, "Picture (PNG)")
    name, address = reader.until(lambda: reader.run("return window.saved"))
    picture = Image.open(io.BytesIO(b64decode(address.partition(",")[2])))
    assert name.endswith(".png") and picture.format == "PNG" and picture.width > 2000
    # The words are grey, so whatever has a colour is a curve, a mark or a surface. Each half has a panel.
    is_coloured = np.ptp(np.asarray(picture.convert("RGB")), axis=2) > 40
    assert all(half.sum() > 2000 for half in np.array_split(is_coloured, 2, axis=1))


def test_an_embed_fits_its_window_and_can_be_dragged(reader):
    reader.open("gradients?figure=gradients&embed=true")
    figure = reader.settled()
    assert reader.sees_plots(figure) and reader.sees(reader.find(".menu summary", figure))
    assert reader.run("return document.documentElement.scrollHeight <= innerHeight")
    before = reader.slots(figure)
    reader.drag(reader.find('[data-key="z"]', figure), (-20, 0), (-20, 0))
    reader.until(lambda: reader.slots(figure) != before)


def test_a_slide_is_kept_sent_as_a_link_and_presented(reader):
    reader.open("gradients?at=cancellation&p=0.9")
    reader.run("localStorage.clear()")
    reader.use(reader.settled(), "Add to my slides")
    reader.find("dialog textarea").send_keys("My <b>own</b>", Keys.ENTER)
    reader.open("my-slides")
    reader.button("Share as a link", reader.find(".my-slides")).click()
    packed = reader.find("dialog input").get_property("value").partition("#")[2]
    reader.run("localStorage.clear()")
    reader.open("summary")
    reader.open(f"my-slides#{packed}")
    reader.find(".my-slides textarea")
    reader.button("Present", reader.find(".my-slides")).click()
    reader.until(lambda: reader.sees(reader.find(".own-caption")) and reader.sees_plots(reader.settled()))
    assert reader.find(".own-caption").text == "My <b>own</b>" and reader.link["p"] == "0.9"
    reader.press(Keys.ESCAPE)
    reader.until(lambda: has_left(reader))


def test_every_figure_of_a_handout_is_drawn_by_the_time_that_printing_begins(reader):
    reader.open(LESSON.address)
    reader.find("[data-printable]")
    drawn = reader.run(
        """dispatchEvent(new Event("beforeprint"));
        return [...document.querySelectorAll(".drawings")].map((each) => each.querySelectorAll("text").length);"""
    )
    assert len(drawn) == len(LESSON.lesson.steps) + len(LESSON.lesson.figures) and min(drawn) > 8
