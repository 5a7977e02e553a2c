import re

from playwright.sync_api import expect

from lib.homework.drawing import problems
from lib.hosts.replies import parse
from tests.browser.hands import link_of, page_of, read, sent_requests
from tests.browser.test_self_check import by_the_menu
from tests.harness import settled


def problem(page, kind):
    return page.locator(f'.problem[data-kind="{kind}"]')


def attempt(page, kind, text, words):
    box = problem(page, kind).get_by_role("textbox")
    box.fill(text)
    box.press("Enter")
    expect(problem(page, kind).get_by_role("status")).to_contain_text(words)


def expect_seed(page, seed):
    """The page shows what this machine's Python draws, which on the site compares two Pythons."""
    statements = parse({"seed": seed}).reply()["problems"]["statements"].values()
    expect(page.locator(".statement")).to_have_text([re.sub(r"<[^>]*>", "", each) for each in statements])
    expect(page.locator(".statement").first).to_be_visible()
    expect(page.get_by_label("Seed")).to_have_value(seed)


def test_a_slip_gets_its_hint_and_the_student_tries_again(page, server):
    sent = sent_requests(page)
    page.goto(f"{server.url}/check-yourself?at=problems")
    expect_seed(page, "1")
    assert not [message for message in sent if "seed" in message]
    loss = problem(page, "loss")
    attempt(page, "loss", "<b>-ln 0.9</b>", "Type one number")
    expect(loss.get_by_text("Worked solution")).to_be_hidden()
    expect(loss.get_by_role("link")).to_be_hidden()
    attempt(page, "loss", "2,303", "the loss when y = 1")
    expect(loss.get_by_text("0.1054")).to_be_hidden()
    attempt(page, "loss", "0.105", "Right")
    loss.get_by_text("Worked solution").click()
    expect(loss.locator(".solution")).to_contain_text("−ln 0.9 = 0.1054")
    expect(page.locator(".tally")).to_have_text("1 of 5 problems solved.")
    page.wait_for_url(lambda url: "seed=1" in url)


def test_attempts_survive_a_reload_and_each_figure_shows_the_answer(page, server):
    page.goto(f"{server.url}/check-yourself?seed=20270102")
    expect_seed(page, "20270102")
    expect(problem(page, "loss")).to_be_in_viewport()
    assert page_of(page, server) == "check-yourself"
    slots = {"loss": "ce0", "gradient": "se-gradient", "step": "ce-new", "likelihood": "product", "softmax": "loss"}
    for kind, each in problems(20270102).items():
        attempt(page, kind, f"{each.answer:.3g}", "Right")
        problem(page, kind).get_by_role("link").click()
        shown = read(settled(page, each.figure), slots[kind])
        if kind == "softmax":
            by_the_menu(page)
        else:
            page.go_back()
        expect(problem(page, kind).get_by_role("status")).to_be_in_viewport()
        expect(problem(page, kind).get_by_role("status")).to_contain_text(f"is {shown:g}.".replace("-", "−"))
    page.wait_for_url(lambda url: "seed=20270102" in url)
    page.reload()
    expect_seed(page, "20270102")
    expect(page.locator(".tally")).to_have_text("5 of 5 problems solved.")


def test_each_seed_keeps_its_own_attempts_beside_the_questions_answers(page, server):
    page.goto(f"{server.url}/check-yourself?answers=bc&seed=x")
    expect(page.locator(".seed")).to_contain_text("must be a whole number")
    expect_seed(page, "1")
    attempt(page, "step", "5", "Not 5")
    page.get_by_label("Seed").fill("012345")
    page.get_by_role("button", name="Use this seed").click()
    expect_seed(page, "12345")
    expect(problem(page, "step").get_by_role("status")).to_be_empty()
    page.wait_for_url(lambda url: "seed=12345" in url)
    page.get_by_role("button", name="New problems").click()
    page.wait_for_url(lambda url: "seed=12345" not in url)
    expect_seed(page, link_of(page)["seed"])
    page.get_by_label("Seed").fill("1")
    page.get_by_label("Seed").press("Enter")
    expect(problem(page, "step").get_by_role("textbox")).to_have_value("5")
    expect(page.locator(".score")).to_contain_text("2 right of 2")
    assert link_of(page)["answers"].rstrip("-") == "bc"
