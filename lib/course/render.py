"""A page as HTML. It reads as it is; lib/client/page.js then brings its figures and questions to life."""

from collections.abc import Iterable, Sequence
from html import escape
from itertools import groupby

from ..homework.forms import forms as problem_forms
from .contents import COURSE, PAGES, Page
from .lesson import Explore, OwnSlides, Problems, Question, Section, SelfCheck, Step, Widget
from .markup import Href, blocks, inline
from .outline import questions

LETTERS = "abc"
FIGURE = '<div class="figure"><noscript><p>This figure needs JavaScript.</p></noscript></div>'


def _links(pages: Iterable[Page], current: Page, href: Href) -> str:
    links = []
    for page in pages:
        mark = ' aria-current="page"' if page == current else ""
        links.append(f'<a href="{href(page.address)}"{mark}>{escape(page.label)}</a>')
    return "".join(links)


def _dropdown(name: str, content: str) -> str:
    return f'<details name="menu"><summary>{name}</summary><div class="dropdown">{content}</div></details>'


def _masthead(current: Page, href: Href) -> str:
    wide = narrow = ""
    for menu, group in groupby(PAGES, key=lambda page: page.menu):
        pages = list(group)
        links = _links(pages, current, href)
        wide += _dropdown(menu, links) if menu and len(pages) > 1 else links
        narrow += f"<p>{menu or 'The core path'}</p>{links}"
    return (
        f'<header class="masthead"><a class="brand" href="{href("")}">Why Log Loss</a>'
        f'<nav class="wide" aria-label="Lessons">{wide}</nav>'
        f'<nav class="narrow" aria-label="Lessons">{_dropdown("Lessons", narrow)}</nav></header>'
    )


def _section(kind: str, section: Section, href: Href, before: str = "", after: str = "") -> str:
    """Next puts the focus on a section, and a screen reader then says its headline."""
    headline = f"headline-{section.name}"
    return (
        f'<section class="{kind}" data-at="{section.name}" tabindex="-1" role="group" aria-labelledby="{headline}">'
        f'{before}<h2 id="{headline}">{inline(section.headline)}</h2>'
        f'<div class="words">{blocks(section.text, href)}</div>{after}</section>'
    )


def _step(steps: Sequence[Step], index: int, has_whole_figure: bool, href: Href) -> str:
    step, after = steps[index], ""
    if step.guesses:
        buttons = "".join(f'<button type="button">{inline(guess)}</button>' for guess in step.guesses)
        after += f'<div class="guesses" role="group" aria-label="Your guess">{buttons}</div>'
    moves = '<button type="button" data-move="-1">Back</button>' if index else ""
    moves += '<button type="button" data-move="1" class="primary">Next</button>'
    if has_whole_figure and index + 1 < len(steps):
        moves += '<button type="button" data-skip>Skip to the whole figure</button>'
    after += f'<div class="moves">{moves}</div><div class="step-readout" hidden>{blocks(step.readout, href)}</div>'
    count = f'<p class="count">Step {index + 1} of {len(steps)} <span class="guessed"></span></p>'
    return _section("step", step, href, count, after)


def _question(question: Question, href: Href) -> str:
    choices = reasons = ""
    for index, (answer, reason) in enumerate(question.answers.items()):
        letter = LETTERS[index]
        radio = f'<input type="radio" name="answer" value="{letter}" required>'
        choices += f"<label>{radio}<span>({letter}) {inline(answer)}</span></label>"
        if index == question.right:
            verdict = f"<strong>✓ Right.</strong> {inline(reason)}"
        else:
            right = inline(list(question.answers)[question.right])
            verdict = f"<strong>✗ Not quite.</strong> {inline(reason)}<br>The answer is: {right}"
        reasons += f'<p data-reason="{letter}" hidden>{verdict}</p>'
    address, _, state = question.figure.partition("?")
    return (
        f'<form class="question" data-at="question-{question.number}" data-number="{question.number}" '
        f'data-right="{LETTERS[question.right]}" tabindex="-1">'
        f"<fieldset><legend>{inline(question.text)}</legend>{choices}</fieldset>"
        f'<button class="primary">Commit to this answer</button><div role="status">{reasons}</div>'
        f'<a class="see" href="{href(address)}?{escape(state)}" hidden>See it in the figure →</a></form>'
    )


def _own_slides(href: Href) -> str:
    """The advice, and a hidden list of titles for every place that a slide can show."""
    titles = "".join(
        f'<li data-lesson="{page.address}" data-place="{section.name}">'
        f"{escape(page.label)} › {inline(section.headline)}"
        for page in PAGES
        for section in page.lesson.sections
        if isinstance(section, Step | Explore)
    )
    add = "**Add to my slides** from the menu under it"
    none = blocks(f"No slides yet. Set any figure, such as [the gradient’s](/gradients), and choose {add}.", href)
    some = blocks(f"To change a slide’s figure, follow its link, set the figure, and choose {add}.", href)
    return (
        f'<div class="my-slides" data-widget="my-slides"><div class="no-slides">{none}</div>'
        f'<div class="some-slides">{some}</div><ul hidden>{titles}</ul></div>'
    )


def _other(section: Section | Widget | SelfCheck | Problems | OwnSlides, href: Href) -> str:
    match section:
        case Explore():
            return _section("explore", section, href, after=FIGURE)
        case Section():
            return _section("prose", section, href)
        case Widget():
            return f'<div data-widget="{section.name}">{section.html}</div>'
        case Problems():
            return problem_forms()
        case OwnSlides():
            return _own_slides(href)
        case SelfCheck():
            forms = "".join(_question(question, href) for question in questions())
            again = '<button type="button">Start again</button>'
            return f'<div class="self-check">{forms}<p class="score" hidden><strong></strong> {again}</p></div>'


def body(page: Page, href: Href) -> str:
    lesson = page.lesson
    main = f'<div class="title"><h1 tabindex="-1">{escape(lesson.title)}</h1>{blocks(lesson.lead, href)}</div>'
    if steps := lesson.steps:
        story = "".join(_step(steps, index, bool(lesson.figures), href) for index in range(len(steps)))
        main = f'<div class="story">{main}<div class="stage">{FIGURE}</div><div class="steps">{story}</div></div>'
    # Figures after the main one are there for those who want them, and do not stand in the way of the next lesson.
    rest = [section for section in lesson.sections if not isinstance(section, Step)]
    extras = [section for section in rest if isinstance(section, Explore) and section.name != lesson.figures[0]]
    main += "".join(_other(section, href) for section in rest if section not in extras)
    if lesson.questions:
        forms = "".join(_question(question, href) for question in lesson.questions)
        main += f'<div class="questions"><h2>Check yourself</h2>{forms}</div>'
    if page in COURSE[:-1]:
        following = COURSE[COURSE.index(page) + 1]
        main += (
            f'<p class="onward"><a href="{href(following.address)}" rel="next">'
            f"Next: {escape(following.label)} →<small>{escape(following.lesson.title)}</small></a></p>"
        )
    if extras:
        main += '<p class="extras">More to explore</p>' + "".join(_other(section, href) for section in extras)
    return f"{_masthead(page, href)}<article>{main}</article>"
