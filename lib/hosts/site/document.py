"""One page of the site. It holds all that its first screen needs, so that one request makes the first slider live."""

from collections.abc import Callable

from ...course.contents import Page
from ...course.outline import outline
from ..client_script import data_script
from ..head import opening
from ..replies import dumps
from .compiled import Compiled
from .stored import Store, first_table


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
    return (
        f"{opening(page)}<style>{client.style.replace('ASSETS', root_from(page) + assets)}</style>"
        # Ahead of the words, or their fonts would start to download first. A module waits for the body.
        f'{data_script("content", dumps(content))}<script type="module">{client.script}</script>'
        f'</head><body><main class="wll-page">{body}</main></body></html>'
    )
