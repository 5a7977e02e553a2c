"""What the documents of the app and of the site both begin with."""

from html import escape

from ..course.contents import Page
from ..course.outline import outline

# Before the first paint, so that a chosen theme does not flash. Storage may be forbidden.
_THEME = 'try{document.documentElement.style.colorScheme=localStorage.getItem("wll-theme")??""}catch{}'


def opening(page: Page) -> str:
    """The head is left open."""
    title, description = escape(outline(page)["title"]), escape(page.lesson.description)
    return (
        '<!doctype html><html lang="en"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1"><link rel="icon" href="data:,">'
        f'<title>{title}</title><meta name="description" content="{description}">'
        f'<meta property="og:title" content="{title}"><meta property="og:description" content="{description}">'
        f"<script>{_THEME}</script>"
    )
