"""What must hold of any page, including one added later."""

import re
from html import unescape
from urllib.parse import parse_qsl, urlsplit

import pytest

from lib import scenes
from lib.course import render
from lib.course.contents import PAGES, PAGES_FOLDER
from lib.course.demo import DEMO
from lib.course.outline import questions
from lib.homework.seeds import read_seed
from lib.hosts.replies import FigureRequest
from tests.harness import ROOT

LESSONS = {page.address: page.lesson for page in PAGES}
STEPS = {f"{page.address}:{step.name}": step for page in PAGES for step in page.lesson.steps}
OWN_PARAMETERS = {"at", "figure", "present", "slide", "hide", "answers", "embed"}
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.label)


def body(page):
    return render.body(page, lambda address: f"/{address}")


@pytest.mark.parametrize("step", STEPS.values(), ids=STEPS)
def test_a_step_names_only_what_its_figure_has(step):
    reply = FigureRequest.of(step.figure, step.link).reply()
    backdrop, frame = reply["backdrop"], reply["frame"]
    assert reply["link"].keys() == step.link.keys() and not reply["notices"]
    panels = [panel for panel in backdrop["panels"] if panel["name"] in step.panels]
    assert 1 <= len(panels) == len(step.panels) <= 2
    assert len(step.controls) <= 2, "a phone shows only two"
    assert set(step.controls) <= {control["name"] for control in backdrop["controls"]}
    assert set(step.presets) <= {preset["label"] for preset in backdrop["presets"]}
    slots = re.findall(r"\[\[(.*?)\]\]", step.readout)
    assert set(slots) <= frame["texts"].keys() and len(slots) <= 8
    marks = [mark for panel in backdrop["panels"] for mark in [*panel["marks"], *frame["marks"].get(panel["name"], [])]]
    parts = {part for mark in marks for part in mark["parts"]}
    parts |= {part for panel in backdrop["panels"] for trace in panel["data"] for part in trace.get("meta", [])}
    assert set(step.without) <= parts | {"pointers"}


@pytest.mark.parametrize("step", STEPS.values(), ids=STEPS)
def test_a_step_is_short_and_its_caption_quotes_no_result(step):
    prose = re.sub(r"\$[^$]*\$", "x", re.sub(r"\$\$.*?\$\$|\]\([^)]*\)", "", step.text, flags=re.DOTALL))
    assert len(prose.split()) <= 70
    assert not re.search(r"\d\.\d\d", step.headline)


@each_page
def test_a_page_s_places_and_parameters_are_distinct(page):
    places = re.findall(r'data-at="([^"]*)"', body(page))
    names = [name for figure in page.lesson.figures for name in scenes.find(figure).parameters]
    assert len(set(places)) == len(places) and len(set(names) - OWN_PARAMETERS) == len(names)


@each_page
def test_no_markup_is_left_showing(page):
    text = re.sub(r'<(\w+) class="tex[^>]*>.*?</\1>|<(code|textarea).*?</\2>|<[^>]*>', " ", body(page), flags=re.DOTALL)
    assert not re.findall(r".{0,20}(?:[$\\]|\*\*|\b[CS]E\b).{0,20}", text)


def test_each_figure_and_file_is_used():
    whole = [name for lesson in LESSONS.values() for name in lesson.figures]
    assert len(set(whole)) == len(whole)
    assert {*whole, *(step.figure for step in STEPS.values())} == set(scenes.NAMES)
    assert len(list(PAGES_FOLDER.glob("*.py"))) == len(PAGES)
    assert {f"{address}:{name}" for address, name in DEMO} <= STEPS.keys()


def test_questions_keep_the_places_and_answers_that_links_rely_on():
    assert [question.number for question in questions()] == list(range(1, len(questions()) + 1))
    assert all(1 <= len(lesson.questions) <= 2 for lesson in LESSONS.values() if lesson.steps)


def links():
    for page in PAGES:
        for href in re.findall(r'href="([/?][^"]*)"', body(page)):
            yield unescape(href if href.startswith("/") else f"/{page.address}{href}")
    yield from re.findall(r'localhost:8501(/[^)"]*)', (ROOT / "docs/teaching.md").read_text(encoding="utf-8"))


@pytest.mark.parametrize("link", sorted(set(links())))
def test_a_link_into_the_course_means_what_it_says(link):
    address, given = urlsplit(link).path[1:], dict(parse_qsl(urlsplit(link).query))
    lesson, values = LESSONS[address], {name: text for name, text in given.items() if name not in OWN_PARAMETERS}
    if address == "check-yourself":
        read_seed(values.pop("seed", "1"))
    if "slide" in given:
        assert DEMO[int(given["slide"]) - 1][0] == address
    if "at" in given:
        (section,) = [section for section in lesson.sections if getattr(section, "name", None) == given["at"]]
        figure = getattr(section, "figure", None)
    else:
        owners = [name for name in lesson.figures if values.keys() & set(scenes.find(name).parameters)]
        figure = given.get("figure", owners[0] if owners else None)
        assert figure in [None, *lesson.figures]
    if values:
        assert scenes.find(figure).pick(values).accepted(values).keys() == values.keys()
