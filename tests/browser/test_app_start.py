"""The app's first page does not wait for Streamlit. These hold Streamlit back, and then let it start."""

import pytest
from playwright.sync_api import expect

from tests.browser.hands import link_of, page_of, type_in, typed
from tests.harness import settled, wait_until

pytestmark = pytest.mark.app_only

BOXES = "[...document.querySelectorAll('.wll-page :is(a, p, .panel)')].map((n) => n.getBoundingClientRect().toJSON())"


def test_the_first_figure_works_before_streamlit_starts_and_is_not_disturbed_by_it(page, visit):
    held = []
    page.route("**/static/js/index.*", lambda route: held.append(route), times=1)
    type_in(visit("gradients?at=guess"), "p", "0.3")
    settled(page)
    page.evaluate("document.fonts.ready")
    before = page.evaluate(BOXES), page.title()
    wait_until(lambda: page.evaluate("true") and held)[0].continue_()
    page.locator("[data-routed]").wait_for()
    assert page.evaluate(BOXES) == before[0] and typed(settled(page), "p") == 0.3
    assert link_of(page) == {"at": "guess", "p": "0.3"}
    expect(page).to_have_title(before[1])


def test_a_page_chosen_while_streamlit_is_starting_is_the_one_that_opens(page, server, visit):
    held, is_holding = [], [True]

    def hold(socket):
        app = socket.connect_to_server()
        app.on_message(lambda message: held.append((socket, message)) if is_holding else socket.send(message))

    page.route_web_socket("**/_stcore/stream", hold)
    visit("")
    wait_until(lambda: page.evaluate("true") and held)  # Streamlit has asked for the first page
    page.get_by_role("link", name="3. Convexity").click()
    while held:
        socket, message = held.pop(0)
        socket.send(message)
    is_holding.clear()
    expect(page.locator('.live[data-page="convexity"]')).to_be_visible()
    settled(page)
    assert page_of(page, server) == "convexity"


def test_the_next_page_opens_even_if_streamlit_s_script_could_not_be_fetched(page, visit):
    page.route("**/static/js/index.*", lambda route: route.abort())
    visit("")
    page.get_by_role("link", name="3. Convexity").click()
    expect(page.locator('.live[data-page="convexity"]')).to_be_visible()
    settled(page)


def test_an_address_that_is_no_page_says_so(page, server):
    assert page.goto(f"{server.url}/gradient").status == 404
    page.get_by_role("link", name="Go to the start").click()
    settled(page)
