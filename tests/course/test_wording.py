"""Every read-out and description, filled in with the controls at their extremes, reads as English and adds up."""

import math
import re
from functools import cache

import pytest

from lib import scenes
from lib.course import render
from lib.course.contents import PAGES
from lib.figure.controls import Choice, Number
from lib.figure.scene import Views

SLIPS = {
    "a plural after 1": r"(?<![\d.,=] )(?<![\d.,])1 (steps|rows|labels|fits|runs|times|lie|are)\b",
    "an ending used as a verb": r"\b(is|up) (converged|overshooting \(|right on every row, and)",
    "two colons in a clause": r": [a-z ]+: [a-z]",
    "a power of ten that needs brackets": r"(ln|×) −?[\d.]+×10",
}
# docs/maths.md gives the word to use for each.
OTHER_WORDS = r"sheer step|steeper step| curvature|positives|[Bb]adly wrong|records|True label|Press play"

NUMBER = r"\(?−?[\d.]+(?:×10[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+)?%?\)?"
SUM = re.compile(rf"(?:^|[=:] )({NUMBER}(?: [×+−/] {NUMBER})+) = ({NUMBER})(?! [×+−/])")


def extremes(scene, names):
    """Each control at each end, at 1, and at each choice."""
    yield {}
    for control in scene.controls:
        if control.name in names and isinstance(control, Number):
            ends = {control.low, control.high, *control.stops[:1], *control.stops[-1:], min(control.high, 1)}
            yield from ({control.name: control.write(end)} for end in sorted(ends) if end >= control.low)
        elif control.name in names and isinstance(control, Choice):
            yield from ({control.name: option} for option in control.options)


def filled(markup, texts):
    def text(found):
        return texts[found[1]][0] if isinstance(texts[found[1]], list) else texts[found[1]]

    lines = re.sub(r"</(p|td|th)>", " ¶ ", re.sub(r"\[\[(.*?)\]\]", text, markup))
    plain = re.sub(r"</?[a-z][^>]*>|\*\*|\$", "", lines).replace(r"\ln", "ln")
    return " ".join(plain.split())


def step_sentences(step):
    scene = scenes.find(step.figure).pick(step.link)
    for change in extremes(scene, step.controls):
        kept = {name: text for name, text in step.link.items() if {name, *change} != {"z", "p"}}
        yield filled(step.readout, scene.exact(scene.read(kept | change)[0])["texts"])


def figure_sentences(name):
    figure = scenes.find(name)
    views = [{figure.choice.name: view} for view in figure.scenes] if isinstance(figure, Views) else [{}]
    for view in views:
        scene = figure.pick(view)
        # Another seed is slow to draw, and changes no wording.
        for change in extremes(scene, set(scene.parameters) - {*view, "seed"}):
            state, _ = scene.read(view | change)
            backdrop, texts = scene.describe(state), scene.exact(state)["texts"]
            yield from (filled(backdrop[part], texts) for part in ("readout", "description"))
            yield " ¶ ".join(each.get("label", "") for each in [*backdrop["controls"], *backdrop["presets"]])


@cache
def sentences(page):
    of_steps = [text for step in page.lesson.steps for text in step_sentences(step)]
    return {*of_steps, *(text for name in page.lesson.figures for text in figure_sentences(name))}


def worked_out(arithmetic):
    python = arithmetic.translate(str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹−", "-0123456789-"))
    return eval(python.replace("×10", "e").replace("×", "*").replace("%", "e-2"))


each_lesson = pytest.mark.parametrize(
    "page", [page for page in PAGES if page.lesson.steps], ids=lambda page: page.label
)


@each_lesson
def test_a_filled_in_sentence_is_english(page):
    for slip, pattern in SLIPS.items():
        assert not [text for text in sentences(page) if re.search(pattern, text)], slip


@each_lesson
def test_one_word_is_used_for_one_thing(page):
    assert not re.findall(OTHER_WORDS, " ".join([render.body(page, str), *sentences(page)]))


def test_arithmetic_on_the_screen_adds_up():
    sums = {found.groups() for page in PAGES for text in sentences(page) for found in SUM.finditer(text)}
    assert len(sums) > 40
    for left, right in sums:
        assert math.isclose(worked_out(left), worked_out(right), rel_tol=0.01), f"{left} = {right}"
