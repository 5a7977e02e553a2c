import numpy as np
import pytest
from playwright.sync_api import expect

from lib import CROSS_ENTROPY, SQUARED_ERROR, sigmoid, softmax_cross_entropy, surface
from lib.data.builtin import TWO_VALLEYS
from tests.browser.hands import area, link_of, note, press, read, sent_requests, slot, spot, type_in, typed
from tests.harness import Server, open_link, settled

# How far each dot is from the nearest of Plotly's own curves, in pixels on the screen.
GAPS = """panel => {
  const curves = [...panel.querySelectorAll(".js-line")].flatMap((path) =>
    Array.from({ length: 2001 }, (_, i) =>
      path.getPointAtLength((path.getTotalLength() * i) / 2000).matrixTransform(path.getScreenCTM())));
  return [...panel.querySelectorAll(".mark-point")].map((dot) => {
    const { x, y, width, height } = dot.getBoundingClientRect();
    return Math.min(...curves.map((at) => Math.hypot(at.x - x - width / 2, at.y - y - height / 2)));
  });
}"""
FITTED = """panel => {
  const [box, plot] = [".panel-box", ".main-svg"].map((part) => panel.querySelector(part));
  return "plotted" in panel.dataset && box.clientWidth === plot.clientWidth && box.clientHeight === plot.clientHeight;
}"""


@pytest.mark.parametrize("name", ["Score z", "Probability p"])
def test_read_outs_match_lib_in_the_middle_of_a_drag_with_no_server_work(page, visit, name):
    sent = sent_requests(page)
    figure = visit("gradients?figure=gradients")
    slider, seen = figure.get_by_role("slider", name=name), set()
    page.locator("[data-printable]").wait_for()  # the page has fetched what printing needs
    sent.clear()
    press(page, slider, 0.9)
    for across in (0.8, 0.57, 0.31, 0.1):
        page.mouse.move(*spot(slider, across), steps=3)
        z, p = typed(figure, "z"), typed(figure, "p")
        assert p == pytest.approx(sigmoid(z), rel=1e-3)
        assert read(figure, "ce-gradient") == pytest.approx(CROSS_ENTROPY.gradient(z, 0), rel=1e-3)
        assert read(figure, "se-gradient") == pytest.approx(SQUARED_ERROR.gradient(z, 0), rel=6e-3)
        seen.add(z)
    assert len(seen) == 4 and not sent


def test_each_slider_gets_a_table_for_where_the_others_are(page, visit):
    figure = visit("multiclass?figure=softmax")
    for name, across in (("Score B", 0.3), ("Score C", 0.7), ("Score A", 0.6), ("Score B", 0.9)):
        slider = figure.get_by_role("slider", name=name)
        press(page, slider, across - 0.1)
        settled(page)
        page.mouse.move(*spot(slider, across))
        page.mouse.up()
        z = [typed(settled(page), key) for key in "abc"]
        assert read(figure, "loss") == pytest.approx(softmax_cross_entropy(z, 0), rel=1e-3)


def test_the_slider_for_p_reaches_both_tails(page, visit):
    figure = visit("loss-curves?figure=loss-curves")
    slider = figure.get_by_role("slider", name="Probability p")
    press(page, slider, 0.4)
    assert read(figure, "ce1") == pytest.approx(CROSS_ENTROPY.from_probability(typed(figure, "p"), 1), rel=1e-3)
    for across, p, which in ((-0.1, 0.000001, "ce1"), (1.05, 0.999999, "ce0")):
        page.mouse.move(*spot(slider, across))
        assert (typed(figure, "p"), read(figure, which)) == (p, 13.816)


def test_the_descent_follows_the_hand_before_it_lets_go(page, visit):
    figure = visit("convexity?figure=convexity")
    expect(slot(figure, "se-fate")).to_have_text("caught in a trap")
    press(page, area(figure, "se"), 0.4, 0.25)
    page.mouse.move(*spot(area(figure, "se"), 0.7, 0.5), steps=8)
    settled(page)
    w, b = typed(figure, "w"), typed(figure, "b")
    assert (w, b) == pytest.approx((1, 1), abs=0.05)
    expect(slot(figure, "se-fate")).to_have_text("converged at the best fit")
    assert read(figure, "se-start") == pytest.approx(
        surface(SQUARED_ERROR, TWO_VALLEYS.x, TWO_VALLEYS.y, w, b).item(), rel=1e-3
    )


@pytest.mark.parametrize(("link", "panel"), [("loss-curves?p=0.3", "y1"), ("gradients?z=1.5", "gradient")])
def test_marks_stay_on_their_curves_after_a_resize(page, visit, link, panel):
    node = visit(link).locator(f'[data-panel="{panel}"]')
    for width, height in ((1366, 768), (1100, 900), (390, 800), (1920, 1080)):
        page.set_viewport_size({"width": width, "height": height})
        page.wait_for_function(FITTED, arg=node.element_handle())
        gaps = node.evaluate(GAPS)
        assert len(gaps) == 2 and max(gaps) < 1.5


def test_a_typed_value_is_exact_and_the_link_reopens_it(page, visit):
    figure = visit("gradients?y=1")
    box = figure.get_by_label("Type Score z")
    box.fill("−3,21987")
    box.press("Enter")
    page.wait_for_url("**z=-3.21987*")
    page.reload()
    figure = settled(page)
    assert typed(figure, "z") == -3.21987
    assert read(figure, "ce-gradient") == pytest.approx(CROSS_ENTROPY.gradient(-3.21987, 1), rel=1e-3)
    figure.get_by_label("Type Probability p").fill("7")
    page.keyboard.press("Enter")
    expect(figure.get_by_text("Probability p must be a number from")).to_be_visible()
    assert typed(figure, "z") == -3.21987


@pytest.mark.parametrize("bad", ["banana", "%3Cimg%20src%3Dx%3E", "9" * 5000], ids=["word", "markup", "long"])
def test_a_bad_parameter_falls_back_and_the_rest_are_kept(page, visit, bad):
    figure = visit(f"gradients?p={bad}&y=1")
    expect(figure.get_by_text("The link’s p must be")).to_be_visible()
    assert typed(settled(page), "p") == 0.999 and link_of(page) == {"y": "1"}


def test_quick_changes_of_backdrop_end_on_the_right_one(page, visit):
    figure = visit("gradients?figure=gradients")
    figure.evaluate("""root => [1, 0].forEach((y) => root.querySelector(`[data-key="y-${y}"]`).click())""")
    expect(settled(page).get_by_text("the label, y = 0")).to_be_visible()
    assert read(figure, "ce-gradient") == 0.999


def test_back_returns_to_the_state_that_was_left(page, visit):
    visit("gradients?figure=gradients").get_by_role("button", name="Undecided").click()
    page.wait_for_url("**p=0.5")
    page.get_by_role("link", name="Next: 3").dispatch_event("click")  # without scrolling on to it
    expect(page.locator('[data-page="convexity"]')).to_be_visible()
    settled(page)
    assert link_of(page) == {} and page.evaluate("scrollY") == 0
    page.go_back()
    figure = settled(page, "gradients")
    assert typed(figure, "p") == 0.5 and link_of(page) == {"p": "0.5"}
    expect(figure).to_be_in_viewport(ratio=0.9)


@pytest.mark.app_only
def test_a_restart_is_announced_and_loses_nothing(page):
    with Server() as server:
        figure = open_link(page, server, "convexity?figure=convexity")
        figure.get_by_role("button", name="Near zero").click()
        page.wait_for_url("**w=*")
        start = link_of(page)
        page.locator("[data-routed]").wait_for()
        server.stop()
        expect(page.get_by_text("Connection lost")).to_be_visible()
        figure.get_by_role("radio", name="O-rings").click()
        with page.expect_websocket(lambda socket: "stream" in socket.url):
            server.start()
        expect(note(figure)).to_contain_text("23 shuttle launches")
        expect(page.get_by_text("Connection lost")).to_have_count(0)
        page.wait_for_timeout(1500)
        assert link_of(page) == start | {"data": "o-rings"} and typed(settled(page), "w") == float(start["w"])


@pytest.mark.app_only
def test_a_tabulated_slider_works_while_the_server_is_down(page):
    with Server() as server:
        figure = open_link(page, server, "loss-curves?figure=loss-curves")
        page.locator("[data-routed]").wait_for()
    expect(page.get_by_text("Connection lost")).to_be_visible()
    press(page, figure.get_by_role("slider"), 0.5)
    expect(slot(figure, "ce1")).to_have_text("0.6931")


def test_the_camera_survives_every_change(page, visit):
    figure = visit("convexity?view=3d")
    plot = figure.locator('[data-panel="se-3d"] .backdrop')

    def camera():
        settled(page)
        seen = plot.evaluate("plot => plot._fullLayout.scene._scene.getCamera()")
        return np.array([*seen["eye"].values(), *seen["up"].values()])

    before = camera()
    press(page, plot, 0.5, 0.2)
    page.mouse.move(*spot(plot, 0.7, 0.55), steps=4)
    page.mouse.move(*spot(plot, 1.05, 1.1))  # straight down from above, and let go outside the panel
    page.mouse.up()
    turned = camera()
    assert np.hypot(*turned[:2]) < 0.1 and "se-3d" in link_of(page)
    area(figure, "se").click()
    for names in (["O-rings"], ["Descent", "3-D"]):
        for name in names:
            figure.get_by_role("radio", name=name).click()
            settled(page)
        np.testing.assert_allclose(camera(), turned, atol=0.002)
    assert plot.evaluate("plot => plot.data[1].x[0]") == pytest.approx(typed(figure, "w"), abs=1e-5)
    figure.get_by_role("application").last.press("ArrowUp")
    stepped = camera()
    assert not np.allclose(stepped, turned, atol=0.1)
    page.reload()
    np.testing.assert_allclose(camera(), stepped, atol=0.002)

    figure.get_by_role("button", name="Reset view").last.click()
    np.testing.assert_allclose(camera(), before, atol=0.002)
    assert "se-3d" not in link_of(page)
    top = page.evaluate("scrollY")
    page.mouse.move(*spot(plot))
    page.mouse.wheel(0, 60)
    page.wait_for_function("top => scrollY > top", arg=top)


def test_without_webgl_the_contours_still_work(page, visit):
    page.add_init_script(
        """const get = HTMLCanvasElement.prototype.getContext;
        HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
          return kind.includes("webgl") ? null : get.call(this, kind, ...rest);
        };"""
    )
    figure = visit("convexity?view=3d")
    expect(figure.get_by_text("no WebGL").first).to_be_visible()
    page.mouse.click(*spot(area(figure, "se"), 0.7, 0.5))
    expect(slot(figure, "se-fate")).to_have_text("converged at the best fit")


def test_rows_can_be_dragged_flipped_added_and_removed(page, visit):
    figure = visit("convexity?view=edit")
    rows = area(figure, "rows")

    def edited():
        settled(page)
        return link_of(page)["rows"].split(",")

    expect(slot(figure, "account")).to_contain_text("a trap at")
    replaces_the_rows = figure.get_by_role("button", name="Remove the trap")
    expect(replaces_the_rows).to_be_visible()
    press(page, figure.get_by_role("slider", name="Selected row"))
    page.mouse.move(*spot(rows, 0.8, 0.12), steps=5)
    expect(slot(figure, "account")).to_contain_text("no trap")
    page.mouse.move(*spot(rows, 0.5, 0.9))
    page.mouse.up()
    assert edited()[-1] == "0.0:0"
    expect(replaces_the_rows).to_be_hidden()
    page.mouse.click(*spot(rows, 0.9, 0.1))
    assert len(edited()) == 13
    figure.get_by_role("button", name="Remove row").click()
    assert len(edited()) == 12
    figure.get_by_role("radio", name="Descent").click()
    expect(note(figure)).to_contain_text("12 edited rows")
    figure.get_by_role("radio", name="Two valleys").click()
    expect(note(figure)).to_contain_text("12 constructed rows")


def test_playback_and_pointing_at_a_row(page, visit):
    figure = visit("training?figure=training")
    for name, step in (("Step", 41), ("Reset", 0)):
        figure.get_by_role("button", name=name, exact=True).click()
        assert typed(figure, "step") == step
    arrows = [figure.locator(f'[data-panel="{key}"] .mark-arrows').get_attribute("d") for key in ("ce", "se")]
    assert len(arrows[1]) < len(arrows[0]) / 2
    figure.get_by_role("button", name="Play").click()
    expect(figure.get_by_label("Type Training step")).not_to_have_value("0")
    figure.get_by_role("button", name="Pause").click()
    assert 0 < typed(figure, "step") < 300
    before = slot(figure, "row-name").first.inner_text()
    page.mouse.move(*spot(area(figure, "ce")))
    expect(slot(figure, "row-name").first).not_to_have_text(before)
    figure.get_by_role("radio", name="Penguins").click()
    expect(note(figure)).to_contain_text("Palmer penguins")


VIEWS = {"descent": "Descent", "3d": "3-D", "chord": "Chord test", "basins": "Basins", "edit": "Edit the data"}
# What each panel shows, in enough detail that a blank or left-over layer differs.
LOOKS = """figure => [...figure.querySelectorAll(".panel")].map((panel) => [
  panel.dataset.panel,
  [...panel.querySelectorAll(".panel-box > canvas:not([hidden])")].map((canvas) => canvas.toDataURL()),
  [...panel.querySelectorAll(".overlay path")].map((path) => path.getAttribute("d")).sort(),
  [...panel.querySelectorAll(".overlay text")].map((text) => text.textContent),
  panel.querySelectorAll(".backdrop .js-line, .backdrop .contour").length,
])"""


def test_every_change_of_view_draws_what_its_link_does(page, visit):
    expected = {}
    for view in VIEWS:
        figure = visit(f"convexity?view={view}")
        expected[view] = figure.evaluate(LOOKS)
    assert len(expected["basins"][0][1]) == 1
    # A round trip that makes each of the 20 changes once.
    order = list(VIEWS)
    for stride in range(1, 5):
        for turn in range(1, 6):
            view = order[(4 + stride * turn) % 5]
            figure.get_by_role("radio", name=VIEWS[view]).click()
            assert settled(page).evaluate(LOOKS) == expected[view], (stride, view)


def test_edits_can_be_undone_whatever_made_them(page, visit):
    figure = visit("convexity?view=edit")
    undo, links = figure.get_by_role("button", name="Undo", exact=True), [link_of(page)]
    expect(undo).to_be_disabled()

    def drag():
        press(page, figure.get_by_role("slider", name="Selected row"))
        page.mouse.move(*spot(area(figure, "rows"), 0.8, 0.12), steps=5)
        page.mouse.up()

    flip, other_data = figure.get_by_role("button", name="Flip row"), figure.get_by_role("radio", name="O-rings")
    for change in (drag, flip.click, other_data.click):
        change()
        settled(page)
        links.append(link_of(page))
    assert "rows" not in links.pop()
    for earlier in reversed(links):
        undo.click()
        settled(page)
        assert link_of(page) == earlier
    expect(undo).to_be_disabled()


@pytest.mark.parametrize(
    ("link", "name", "text", "expected"),
    [
        ("training?rate=2", "rate", "1,000", None),
        ("training?rate=2", "rate", "0,125", 0.125),
        ("likelihood?count=5", "count", "1,075", 1075),
        ("likelihood?count=5", "count", "1,000", None),
        ("gradients?z=1", "z", "3,219", 3.219),
    ],
)
def test_a_comma_is_read_only_if_it_has_one_meaning(page, visit, link, name, text, expected):
    figure = visit(link)
    before = typed(figure, name)
    type_in(figure, name, text)
    if expected is None:
        expect(figure.get_by_text("could mean 1 or 1000")).to_be_visible()
    assert typed(settled(page), name) == (expected or before)


GAP_TO_OWN_AND_OTHER = """panel => {
  const dots = [...panel.querySelectorAll(".moving .mark-point")].map((dot) => dot.getBoundingClientRect());
  return [...panel.querySelectorAll("text.value")].map((text) => {
    const box = text.getBoundingClientRect();
    return dots.map(({ x, y, width, height }) => Math.hypot(
      Math.max(0, box.left - x - width / 2, x + width / 2 - box.right),
      Math.max(0, box.top - y - height / 2, y + height / 2 - box.bottom)));
  });
}"""


@pytest.mark.parametrize("width", [390, 1366])
def test_a_value_lies_by_its_own_mark(new_page, server, width):
    figure = open_link(new_page(width, 768), server, "loss-curves?p=0.5")
    for p in (0.05, 0.08, 0.1, 0.12, 0.15, 0.2, 0.3, 0.5, 0.7, 0.85, 0.9, 0.95):
        type_in(figure, "p", str(p))
        for panel in figure.locator(".panel").all():
            first, second = panel.evaluate(GAP_TO_OWN_AND_OTHER)
            assert first[0] <= first[1] + 3 and second[1] <= second[0] + 3, p
