import gzip
import json
from base64 import urlsafe_b64encode

import pytest
from playwright.sync_api import expect

from tests.browser.hands import link_of, read, type_in, typed
from tests.harness import open_link, settled, use

MARKUP = '<img src=x onerror="throw 1"> & $p$ **é** 😀'
# Version 1 of the format. Decks that teachers have kept rely on these opening.
VERSION_1 = {
    "format": "why-log-loss-slides",
    "version": 1,
    "slides": [
        {"link": "gradients?at=cancellation&p=0.9", "caption": "One"},
        {"link": "convexity?figure=convexity&view=chord&aw=1", "caption": "Two"},
        {"link": "?figure=overview&p=0.25", "caption": ""},
    ],
}


def packed(deck):
    return urlsafe_b64encode(gzip.compress(json.dumps(deck).encode(), mtime=0)).decode().rstrip("=")


def with_slides(*slides):
    return VERSION_1 | {"slides": list(slides)}


def expect_captions(page, *captions):
    boxes = page.locator(".my-slides textarea")
    expect(boxes).to_have_count(len(captions))
    for box, caption in zip(boxes.all(), captions, strict=True):
        expect(box).to_have_value(caption)


def click(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def add(page, figure, caption):
    use(figure, "Add to my slides")
    page.get_by_label("Your caption").fill(caption)
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog")).to_contain_text("Kept as slide")


def choose(page, content):
    file = {"name": "deck.json", "mimeType": "application/json", "buffer": content}
    page.locator(".my-slides input[type=file]").set_input_files(file)


def slide(page, caption):
    expect(page.get_by_role("heading")).to_have_text([caption])
    return settled(page)


@pytest.fixture
def editor(page, server):
    """Holds the three slides of VERSION_1."""
    page.goto(f"{server.url}/my-slides#deck={packed(VERSION_1)}")
    expect_captions(page, "One", "Two", "")
    return page


def test_slides_are_added_ordered_edited_and_presented(page, visit):
    figure = visit("gradients?at=cancellation")
    type_in(figure, "p", "0.8")
    add(page, settled(page), MARKUP)
    add(page, visit("convexity?view=chord&aw=1.5"), "Second")
    add(page, visit("gradients?z=2&y=1"), "Unwanted")
    page.get_by_role("link", name="Open my slides").click()
    click(page, "Remove slide 3")
    click(page, "Move slide 2 up")
    page.get_by_label("Caption of slide 1").fill("First")
    page.reload()
    expect_captions(page, "First", MARKUP)

    click(page, "Present")
    assert typed(slide(page, "First"), "aw") == 1.5
    page.keyboard.press("PageDown")
    assert read(slide(page, MARKUP), "ce-gradient") == 0.8
    page.keyboard.press("PageDown")  # the last slide stays
    page.reload()
    expect(slide(page, MARKUP).locator(".panel")).to_have_count(1)
    page.keyboard.press("PageUp")
    slide(page, "First")
    page.keyboard.press("Escape")
    expect_captions(page, "First", MARKUP)


def test_a_slide_s_figure_can_be_changed_in_place(editor):
    editor.locator(".my-slides ol a").first.click()
    type_in(settled(editor), "p", "0.3")
    use(settled(editor), "Add to my slides")
    click(editor, "Update slide 1")
    editor.get_by_role("link", name="Open my slides").click()
    expect_captions(editor, "One", "Two", "")
    expect(editor.locator(".my-slides ol li").first).to_contain_text("p = 0.3")


def test_a_deck_of_version_1_presents_each_state(editor):
    assert "#" not in editor.url
    click(editor, "Present")
    assert typed(slide(editor, "One"), "p") == 0.9
    editor.keyboard.press("PageDown")
    assert typed(slide(editor, "Two"), "aw") == 1
    editor.keyboard.press("PageDown")
    expect(editor.locator('.explore[data-at="overview"] h2')).to_be_visible()
    assert typed(settled(editor), "p") == 0.25 and link_of(editor)["mine"] == "3"


def test_a_deck_travels_as_a_link_and_as_a_file(editor, new_page):
    editor.get_by_label("Caption of slide 3").fill(MARKUP)
    with editor.expect_download() as download:
        click(editor, "Save as a file")
    content = download.value.path().read_bytes()
    assert json.loads(content) == with_slides(*VERSION_1["slides"][:2], VERSION_1["slides"][2] | {"caption": MARKUP})
    click(editor, "Share as a link")

    other = new_page()
    other.goto(editor.get_by_label("Link", exact=True).input_value())
    expect_captions(other, "One", "Two", MARKUP)
    click(other, "Remove slide 1")
    choose(other, b"\xef\xbb\xbf" + content.replace(b"\n", b"\r\n"))  # as Notepad saves it
    expect(other.get_by_text("has 3 slides, and you have 2 slides here")).to_be_visible()
    expect_captions(other, "Two", MARKUP)
    click(other, "Replace mine")
    expect_captions(other, "One", "Two", MARKUP)
    click(other, "Undo")
    choose(other, content)
    click(other, "Add them after mine")
    expect_captions(other, "Two", MARKUP, "One", "Two", MARKUP)


def test_a_damaged_deck_is_named_and_replaces_nothing(editor):
    good, status = VERSION_1["slides"][0], editor.locator(".my-slides .status")
    files = [
        (json.dumps(VERSION_1)[:-9], "cut short"),
        (None, "not a deck of slides from"),
        (VERSION_1 | {"version": 2}, "later release"),
        (VERSION_1 | {"slides": "none"}, "list of slides"),
        (with_slides(good, None), "Slide 2 needs a link"),
        (with_slides(good | {"link": "https://elsewhere.example/gradients"}), "Slide 1 links to no lesson"),
        (with_slides(good | {"caption": "a" * 301}), "more than 300"),
        (with_slides(*[good] * 101), "a deck holds 100"),
        (" " * 600_000, "over 500 kB"),
    ]
    for content, cause in files:
        choose(editor, (content if isinstance(content, str) else json.dumps(content)).encode())
        expect(status).to_contain_text(cause)
    choose(editor, json.dumps(with_slides(*[good] * 99)).encode())
    click(editor, "Add them after mine")
    expect(status).to_contain_text("102 slides")

    whole, address = packed(with_slides(good)), editor.url
    for link in (whole[:-6], whole[:30] + whole[30:].swapcase(), "%%", packed(with_slides(*[good] * 200_000))):
        choose(editor, b"null")
        expect(status).to_contain_text("deck.json")
        editor.goto(f"{address}#deck={link}")
        expect(status).to_contain_text("This link cannot be opened. It is damaged")
    editor.reload()
    expect_captions(editor, "One", "Two", "")


def test_a_kept_deck_that_cannot_be_read_is_not_written_over(page, server, visit):
    later = json.dumps(VERSION_1 | {"version": 2})
    figure = visit("gradients")
    page.evaluate("(text) => localStorage.setItem('wll-slides', text)", later)
    use(figure, "Add to my slides")
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog")).to_contain_text("later release")
    page.goto(f"{server.url}/my-slides#deck={packed(VERSION_1)}")
    with page.expect_download() as download:
        click(page, "Save it as a file, and start again")
    assert download.value.path().read_text() == later
    expect_captions(page, "One", "Two", "")


def test_two_tabs_share_one_deck(editor, server):
    other = editor.context.new_page()
    add(other, open_link(other, server, "gradients"), "From the other tab")
    expect_captions(editor, "One", "Two", "", "From the other tab")


def test_without_storage_the_deck_lasts_for_the_visit_and_says_so(page, visit):
    page.add_init_script("Storage.prototype.setItem = () => { throw new DOMException('full'); }")
    add(page, visit("gradients"), "Only here")
    page.get_by_role("link", name="Open my slides").click()
    expect_captions(page, "Only here")
    expect(page.get_by_text("This browser is not keeping your slides")).to_be_visible()
