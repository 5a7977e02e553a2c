"""Pages are printed to PDF by the browser, and read back by Poppler."""

import io
import re
import shutil
import subprocess

import numpy as np
import pytest
from PIL import Image

from lib import CROSS_ENTROPY, scenes
from lib.course.contents import PAGES
from tests.browser.hands import link_of, place, type_in, typed
from tests.browser.test_your_data import DOSES, expect_account, upload
from tests.harness import open_link, settled, use

pytestmark = pytest.mark.skipif(not shutil.which("pdftotext"), reason="Poppler is not installed")

A4_WIDTH = 680  # pixels between the margins
CONTROLS = ("Use this figure", "Commit to this answer", "Skip to the whole figure", "Go further", "Copy")
# Whatever is wider than the room that it has, and any drawing's text that is cut by the drawing's edge.
CUT = """() => [
  ...[...document.querySelectorAll("html, .words, .words pre, .equation, .printed, .printed .card, .question")]
    .filter((node) => node.scrollWidth > node.clientWidth + 2),
  ...[...document.querySelectorAll(".drawings text")].filter((text) => {
    const [inner, outer] = [text, text.closest("div > svg")].map((node) => node.getBoundingClientRect());
    return inner.width && (inner.left < outer.left - 2 || inner.right > outer.right + 2 || inner.top < outer.top - 4);
  }),
].map((node) => node.textContent.slice(0, 60))"""


def squeezed(text):
    """Poppler guesses where the spaces are."""
    return re.sub(r"\s", "", text)


def sheets(page, paper="A4"):
    """The text of each sheet."""
    text = subprocess.check_output(["pdftotext", "-raw", "-", "-"], input=page.pdf(format=paper)).decode()
    return [squeezed(sheet) for sheet in text.split("\f")[:-1]]


def first_sheet_in_grey(page):
    picture = subprocess.check_output(["pdftoppm", "-gray", "-r", "40", "-l", "1"], input=page.pdf(format="A4"))
    return np.asarray(Image.open(io.BytesIO(picture)), float)


def open_to_print(page, server, link):
    page.goto(f"{server.url}/{link}")
    page.locator("[data-printable]").wait_for(state="attached")
    return page


def test_every_step_is_on_one_sheet_with_its_panels_and_nothing_is_cut(page, server):
    for number, each in enumerate(each for each in PAGES if each.lesson.steps):
        page.emulate_media(media="null")
        printed = sheets(open_to_print(page, server, each.address), ("A4", "Letter")[number % 2])
        whole, steps = "".join(printed), each.lesson.steps
        assert all(printed) and not [words for words in (*CONTROLS, "had not loaded") if squeezed(words) in whole]
        for index, step in enumerate(steps, 1):
            (sheet,) = (sheet for sheet in printed if f"Step{index}of{len(steps)}" in sheet)
            scene = scenes.find(step.figure).pick(step.link)
            for panel in scene.describe(scene.read(step.link)[0])["panels"]:
                assert panel["name"] not in step.panels or squeezed(panel["title"]) in sheet, (each.address, step.name)
        page.emulate_media(media="print")
        page.set_viewport_size({"width": A4_WIDTH, "height": 1000})
        assert page.locator(".drawings:visible").count() == len(steps) + len(each.lesson.figures)
        assert not page.evaluate(CUT), each.address


def test_a_step_prints_as_it_begins_and_a_whole_figure_as_the_reader_has_it(page, server):
    open_to_print(page, server, "loss-curves?figure=loss-curves&p=0.37")
    settled(page)
    text, (first, *_) = "".join(sheets(page)), PAGES[1].lesson.steps
    for p in (float(first.link["p"]), 0.37):
        assert f"Probabilityp:{p:g}" in text and f"{CROSS_ENTROPY.value(np.log(p / (1 - p)), 1):.4g}" in text


def test_the_sheet_is_the_same_from_a_dark_phone_and_the_presenter_view(page, new_page, server):
    plain = first_sheet_in_grey(open_to_print(page, server, "training"))
    assert plain.min() < 60 and np.median(plain) == 255
    phone = open_to_print(new_page(390, 700, color_scheme="dark"), server, "training?at=race")
    presenter = open_to_print(page, server, "training?at=pull&present=1&hide=1")
    for other in (phone, presenter):
        assert np.abs(first_sheet_in_grey(other) - plain).mean() < 0.1


def test_a_class_s_shading_is_hatched_on_its_own_side(page, server):
    sheets(open_to_print(page, server, "?at=boundary"))
    lines = page.locator('[data-at="boundary"] .drawings path[stroke-width="0.7"]').get_attribute("d")
    across = [float(x) for x in re.findall(r"M([\d.]+)", lines)]
    # A positive weight predicts a claim to the right of the boundary, and nowhere else.
    assert min(across) > 0.2 * max(across)
    assert "Hatched" in page.locator('[data-at="boundary"] .printed').text_content()


def test_printing_leaves_the_reader_where_they_were(page, server):
    open_to_print(page, server, "gradients?at=sigmoid")
    type_in(settled(page), "z", "2.5")
    page.wait_for_url(lambda url: "z=2.5" in url)
    before = (page.evaluate("scrollY"), link_of(page))
    sheets(page)
    assert typed(settled(page), "z") == 2.5 and place(page).get_attribute("data-at") == "sigmoid"
    assert (page.evaluate("scrollY"), link_of(page)) == before
    assert not page.locator(".on-paper:visible, .draft").count()


def test_the_menu_waits_for_every_figure_where_the_browser_s_print_cannot(page, server):
    # A page that is never idle fetches nothing ahead.
    page.add_init_script("window.requestIdleCallback = () => {}")
    figure = open_link(page, server, "entropy")
    assert squeezed("This figure had not loaded") in "".join(sheets(page))
    page.evaluate("() => { window.print = () => (window.isPrinted = dispatchEvent(new Event('beforeprint'))); }")
    use(figure, "Print this lesson")
    page.wait_for_function("window.isPrinted")
    assert page.locator(".drawings").count() == page.locator(".step, .explore").count()


def test_a_figure_that_plotly_is_too_late_for_is_described(page, server):
    page.route("**/plotly-2d.js", lambda route: None)
    page.goto(f"{server.url}/gradients", wait_until="commit")
    description = page.locator(".stage [data-ready] .description").text_content()
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    assert page.locator(".step .undrawn").first.text_content() == description


def test_answers_are_not_given_away(page, new_page, server):
    blank = sheets(open_to_print(new_page(), server, "check-yourself"))
    open_to_print(page, server, "check-yourself?answers=abcabc")
    page.locator(".problem input").first.fill("12345")
    page.keyboard.press("Enter")
    page.get_by_text("Worked solution").first.click()
    assert sheets(page) == blank and "Problem5" in blank[-1]


def test_your_own_results_are_printed_with_their_figure(page, server):
    open_to_print(page, server, "your-data")
    upload(page, DOSES)
    expect_account(page, "6 rows used")
    (sheet,) = sheets(page)
    assert "trial.csv" in sheet and "Therowsandthefittedcurves" in sheet and "Chooseafile" not in sheet
