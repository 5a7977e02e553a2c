from playwright.sync_api import expect

from tests.browser.hands import link_of, read
from tests.harness import settled


def question(page, number):
    return page.locator(f'.question[data-number="{number}"]')


def answer(page, number, index):
    question(page, number).get_by_role("radio").nth(index).check()
    question(page, number).get_by_role("button", name="Commit").click()
    expect(question(page, number).get_by_role("status")).not_to_be_empty()


def by_the_menu(page):
    page.locator(".wide").get_by_text("Practise").click()
    page.get_by_role("link", name="Check yourself").click()


def test_answers_survive_a_reload_of_the_figure_and_the_reader_returns_to_the_question(page, server):
    page.goto(f"{server.url}/check-yourself")
    answer(page, 6, 0)
    reason = question(page, 6).get_by_text("equally common")
    question(page, 6).get_by_role("link").click()
    assert read(settled(page, "base-rate"), "ce-least") == 0.1985
    page.reload()
    settled(page, "base-rate")
    by_the_menu(page)
    expect(reason).to_be_in_viewport()
    question(page, 6).get_by_role("link").click()
    settled(page, "base-rate")
    page.go_back()
    expect(reason).to_be_in_viewport()
    assert link_of(page)["answers"].rstrip("-") == "-----a"


def test_back_does_not_bring_back_a_cleared_round(page, server):
    page.goto(f"{server.url}/check-yourself?answers=bc")
    question(page, 1).get_by_role("link").click()
    settled(page, "loss-curves")
    by_the_menu(page)
    page.get_by_role("button", name="Start again").click()
    answer(page, 3, 0)
    page.go_back()
    page.locator('[data-page="loss-curves"]').wait_for()
    page.go_back()
    expect(page.locator(".score")).to_contain_text("0 right of 1")
    page.wait_for_url(lambda url: "answers=--a" in url)


def test_a_lesson_s_question_counts_in_the_self_check(page, visit):
    visit("gradients")
    answer(page, 3, 1)
    by_the_menu(page)
    expect(page.locator(".score")).to_contain_text("1 right of 1")
