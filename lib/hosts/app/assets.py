"""The files that the browser loads: ours, Plotly's, and Streamlit's with ours announced early."""

import gzip
from collections.abc import Callable, Mapping
from functools import cache
from hashlib import blake2s
from importlib.metadata import version
from importlib.resources import files
from pathlib import Path

from .. import plotly_script
from ..export import CLIENT, imported_by

PREFIX = "wll"
COMPONENT_SCRIPTS = ("BidiComponent.", "recordbatch.", "serialization.", "_arrayReduce.")
ENTRY = "hosts/app.js"
STYLES = (
    "figure.css",
    "page.css",
    "story.css",
    "problems.css",
    "slides/slides.css",
    "your-data/your-data.css",
    "hosts/app.css",
)
_OWN = {path.relative_to(CLIENT).as_posix(): path for path in sorted(CLIENT.rglob("*.*"))}
Files = Mapping[str, Callable[[], bytes]]


def _plotly(bundle: str) -> Callable[[], bytes]:
    return lambda: plotly_script.source(bundle).encode()


OURS: Files = {
    **{name: path.read_bytes for name, path in _OWN.items()},
    **{name: _plotly(name) for name in plotly_script.BUNDLES},
    "all.css": lambda: b"".join(_OWN[name].read_bytes() for name in STYLES),
}


@cache
def _version() -> str:
    """Changes with the files, so that browsers may keep them for ever."""
    content = b"".join(path.read_bytes() for path in [*_OWN.values(), Path(plotly_script.__file__)])
    return blake2s(content + version("plotly").encode(), digest_size=6).hexdigest()


def address(name: str) -> str:
    """Relative to any page, so that it holds under a sub-path."""
    return f"./{PREFIX}/{_version()}/{name}"


@cache
def streamlit_scripts() -> Files:
    return {path.name: path.read_bytes for path in (files("streamlit") / "static/static/js").iterdir()}


@cache
def compressed(read: Callable[[], bytes]) -> bytes:
    return gzip.compress(read(), 4)


@cache
def index() -> str:
    """Streamlit's page, which now fetches Plotly and the figures' code while Streamlit is still starting."""
    (katex,) = (name for name in streamlit_scripts() if name.startswith("katex."))
    early = [
        # Told its address, Streamlit does not first try a deep link's page name as a sub-path.
        '<script>window.__streamlit = { BACKEND_BASE_URL: new URL(".", location).href };</script>',
        f'<link rel="stylesheet" href="{address("all.css")}">',
        f'<link rel="modulepreload" id="katex" crossorigin href="./static/js/{katex}">',
        f'<script async type="module" src="{address(plotly_script.FLAT)}"></script>',
        f'<script async type="module" src="{address(ENTRY)}"></script>',
        *(f'<link rel="modulepreload" href="{address(name)}">' for name in sorted(imported_by(ENTRY))),
    ]
    # Streamlit fetches these only once a page has asked for a component.
    late = [name for name in streamlit_scripts() if name.startswith(COMPONENT_SCRIPTS)]
    early += [f'<link rel="modulepreload" crossorigin href="./static/js/{name}">' for name in late]
    page = (files("streamlit") / "static/index.html").read_text(encoding="utf-8")
    return page.replace("<title>Streamlit", "<title>Why Log Loss").replace("</head>", "\n".join([*early, "</head>"]))
