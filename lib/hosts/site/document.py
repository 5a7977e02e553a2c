"""One page of the site. It holds all that its first screen needs, so that one request makes the first slider live."""

from collections.abc import Callable
from html import escape

from ...course.contents import Page
from ...course.outline import outline
from ..replies import dumps
from .compiled import Compiled
from .stored import Store, first_table

# Before the first paint, so that a chosen theme does not flash. Storage may be forbidden.
_THEME = 'try{document.documentElement.style.colorScheme=localStorage.getItem("wll-theme")??""}catch{}'


def root_from(page: Page) -> str:
    return "../" if page.address else "./"


def href_from(page: Page) -> Callable[[str], str]:
    return lambda address: root_from(page) + (f"{address}/" if address else "")


def document(page: Page, body: str, store: Store, files: list[str], assets: str, size: int, client: Compiled) -> str:
    """`files` holds each of the store's parts, in the folder `assets`. `size` is what Python weighs, in bytes."""
    steps = page.lesson.steps
    inline = store.entries[0]["parts"] if steps else []
    content = {
        "root": root_from(page),
        "assets": assets,
        "pythonSize": size,
        "outline": outline(page),
        "firstTable": first_table(steps[0]) if steps else None,
        "stored": {
            "entries": store.entries,
            "defaults": store.defaults,
            "parts": [part if index in inline else files[index] for index, part in enumerate(store.parts)],
        },
    }
    data = dumps(content).replace("<", "\\u003c")
    title, description = escape(outline(page)["title"]), escape(page.lesson.description)
    return (
        '<!doctype html><html lang="en"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1"><link rel="icon" href="data:,">'
        f'<title>{title}</title><meta name="description" content="{description}">'
        f'<meta property="og:title" content="{title}"><meta property="og:description" content="{description}">'
        f"<script>{_THEME}</script><style>{client.style.replace('ASSETS', root_from(page) + assets)}</style>"
        # Ahead of the words, or their fonts would start to download first. A module waits for the body.
        f'<script type="application/json" id="content">{data}</script><script type="module">{client.script}</script>'
        f'</head><body><main class="wll-page">{body}</main></body></html>'
    )
