"""The links and stored answers that version 1.0.0 made; see tests/version_1/recorded.py."""

import pytest
from playwright.sync_api import expect

from tests.browser.hands import follow, page_of, place, typed
from tests.harness import CURRENT, settled
from tests.version_1.recorded import RECORDED, texts_today, values_of

# Shared from the main figure at its defaults, after another had been moved. It names only that other figure's state.
OPENS_ELSEWHERE = {"convexity?floor-w=-7.05": "valley-floor"}

SHOWS = """([selector, name, texts]) => {
  const figure = document.querySelector(selector);
  const slots = [...(figure?.querySelectorAll("[data-slot]") ?? [])];
  const agree = slots.every((slot) => slot.textContent === texts[slot.dataset.slot]);
  return figure?.matches(`[data-ready][data-name="${name}"]`) && slots.length > 0 && agree;
}"""


def expect_state(page, server, link):
    values, figure = values_of(link), OPENS_ELSEWHERE.get(link, RECORDED["links"][link]["figure"])
    if values:
        page.wait_for_function(SHOWS, arg=[CURRENT, figure, texts_today(figure, link)])
        expect(page.locator(CURRENT).first).to_be_in_viewport()
    else:
        page.locator(f'.live[data-page="{link}"]').wait_for()
        assert page_of(page, server) == link
    for name, mode in (("present", "wll-presenting"), ("hide", "wll-hiding")):
        expect(page.locator(f"html.{mode}")).to_have_count(int(name in values))
    expect(page.locator(".notice:not(:empty)")).to_have_count(0)


@pytest.mark.parametrize("source", ["docs", "demo", "questions", "share", "present"])
def test_a_link_opens_its_figure_in_its_state(new_page, server, source):
    page = new_page(reduced_motion="reduce")
    first, *rest = (link for link, then in RECORDED["links"].items() if then["from"] == source)
    page.goto(f"{server.url}/{first}")
    expect_state(page, server, first)
    for link in rest:
        print(link)  # shown if it fails
        follow(page, server, link)
        expect_state(page, server, link)


@pytest.mark.parametrize(
    ("link", "name", "control", "value"),
    [
        ("gradients?figure=neuron&step=300&present=1&slide=7", "race", "step", 300),
        ("gradients?p=0.2&y=1&present=1&slide=4", "gradients", "p", 0.2),
        ("convexity?view=chord&aw=1&present=1&slide=9", "convexity", "aw", 1),
        ("convexity?rows=0:0,1:1&w=1&present=1&slide=9", "convexity", "w", 1),
    ],
)
def test_a_slide_opens_as_its_step_unless_it_was_changed_beyond_that(page, server, link, name, control, value):
    page.goto(f"{server.url}/{link}")
    assert typed(settled(page), control) == value
    expect(place(page)).to_have_attribute("data-at", name)


@pytest.mark.parametrize(("letters", "score"), [*RECORDED["scores"].items(), ("a-b--z", "1 right of 2 answered.")])
def test_stored_answers_keep_their_choices_and_their_score(page, server, letters, score):
    page.goto(f"{server.url}/check-yourself?answers={letters}")
    expect(page.locator(".score strong")).to_have_text(score)
    chosen = page.locator(".question").evaluate_all("(forms) => forms.map((form) => form.elements.answer.value || '-')")
    assert "".join(chosen).rstrip("-") == letters.rstrip("-z")
