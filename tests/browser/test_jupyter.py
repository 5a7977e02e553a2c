"""Figures in a real JupyterLab. Starting one is slow, so each test goes through several things."""

import pytest
from playwright.sync_api import expect

from tests.browser.hands import area, press, slot, spot, type_in
from tests.harness import wait_until
from tests.lab import IS_IDLE, NOTEBOOK, RUN_ALL, all_drawn, jupyter_lab

pytestmark = pytest.mark.app_only  # once is enough

CELLS = (
    'from lib import show\nfirst = show("gradients", p=0.999, y=0)\nfirst',
    'second = show("convexity")\nsecond',
    "first",
)
# A running cell would not do, because a kernel may answer widgets on another thread.
BUSY_AFTER_A_REPLY = """import os, time
@first.on_msg
def wait(*_):
    while not os.path.exists("free"):
        time.sleep(0.05)
"""
EXECUTE = f"""async (code) => {{
  const {{ kernel }} = {NOTEBOOK}.sessionContext.session;
  const {{ content }} = await kernel.requestExecute({{ code }}).done;
  return content.status;
}}"""


@pytest.fixture(scope="module")
def lab():
    with jupyter_lab() as running:
        yield running


@pytest.fixture
def page(new_page):
    return new_page(1366, 2300)


def succeeds(page, code):
    return page.evaluate(EXECUTE, code) == "ok"


def run(page, address, count):
    page.goto(address)
    page.wait_for_function(IS_IDLE)
    page.evaluate("window.Plotly = 'theirs'")
    page.evaluate(RUN_ALL)
    page.wait_for_function(all_drawn(count))
    return page.locator(".wll").all()


def test_two_figures_and_python_stay_in_step(page, lab):
    sizes = []
    page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: sizes.append(len(frame))))
    first, second, again = run(page, lab.notebook("two", *CELLS), 3)
    expect(slot(first, "ce-gradient")).to_have_text("0.999")
    assert sum(size > 1_000_000 for size in sizes) == 1, "Plotly is sent once"
    assert page.evaluate("window.Plotly") == "theirs"

    # From Python to both views.
    assert succeeds(page, "first.set(p=0.25, y=1); heard = []; second.observe(heard.append, 'w')")
    for view in (first, again):
        expect(slot(view, "ce-gradient")).to_have_text("−0.75")
        expect(view.get_by_label("y = 1")).to_be_checked()
    expect(second.get_by_label("Descent", exact=True)).to_be_checked()

    # From one view to the other, and to Python.
    again.get_by_label("Type Score z").click()
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.type("0\n")
    expect(slot(first, "ce-gradient")).to_have_text("−0.5")
    wait_until(lambda: succeeds(page, "assert first.state == {'z': 0, 'p': 0.5, 'y': 1}"))

    # Python hears of a drag before it ends.
    press(page, area(second, "se"))
    page.mouse.move(*spot(area(second, "se"), 0.8, 0.5))
    wait_until(lambda: succeeds(page, "assert abs(second.w - 2) < 0.1 and heard[-1].new == second.w"))
    page.mouse.up()

    # In JupyterLab these keys add, cut and choose cells.
    for control in (first.locator('[data-key="z"]'), second.locator(".grip").last, first.get_by_text("Undecided")):
        control.focus()
        for key in ("a", "x", "ArrowDown", "ArrowUp", "ArrowUp"):
            page.keyboard.press(key)
        expect(control).to_be_focused()
    assert page.evaluate(f"{NOTEBOOK}.model.cells.length") == len(CELLS)
    wait_until(lambda: succeeds(page, "assert first.z > 0"))

    # The notebook's styles stay out, but its theme and its cell's width are followed.
    page.add_style_tag(content=".panel, button { display: none !important }")
    page.evaluate("void jupyterapp.commands.execute('apputils:change-theme', { theme: 'JupyterLab Dark' })")
    expect(first).to_have_css("color", "rgb(255, 255, 255)")
    page.add_style_tag(content=".jp-OutputArea { max-width: 440px }")
    left, right = (panel.bounding_box() for panel in first.locator(".panel").all()[:2])
    assert left["x"] == right["x"] and first.evaluate("(figure) => figure.scrollWidth <= figure.clientWidth")

    assert succeeds(page, "first.p = 0.125")
    page.evaluate(f"{NOTEBOOK}.context.save()")
    assert 1000 < (lab.folder / "two.ipynb").stat().st_size < 10_000
    page.reload()
    page.wait_for_function(all_drawn(3))
    expect(slot(first, "ce-gradient")).to_have_text("−0.875")


def test_a_kernel_that_is_busy_or_gone_is_explained(page, lab):
    (figure,) = run(page, lab.notebook("gone", CELLS[0]), 1)
    told = page.get_by_text("Python has not answered")
    assert succeeds(page, BUSY_AFTER_A_REPLY)
    type_in(figure, "p", "0.3141")
    type_in(figure, "p", "0.2718")
    expect(told).to_be_visible()
    (lab.folder / "free").touch()
    expect(slot(figure, "ce-gradient")).to_have_text("0.2718")
    expect(told).to_be_hidden()

    page.evaluate(f"{NOTEBOOK}.sessionContext.restartKernel()")
    type_in(figure, "p", "0.1234")
    expect(told).to_be_visible()
    page.wait_for_function(IS_IDLE)
    page.evaluate(RUN_ALL)
    expect(slot(figure, "ce-gradient")).to_have_text("0.999")
    page.wait_for_function(all_drawn(1))

    page.evaluate(f"{NOTEBOOK}.sessionContext.shutdown()")
    type_in(figure, "p", "0.1234")
    expect(told).to_be_visible()
