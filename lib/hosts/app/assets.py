"""The files that the browser loads: ours, Plotly's, and Streamlit's."""

import gzip
from collections.abc import Callable, Mapping
from functools import cache
from hashlib import blake2s
from importlib.metadata import version
from importlib.resources import files
from pathlib import Path

from .. import plotly_script
from ..client_script import joined, read

PREFIX = "wll"
STYLES = (
    "figure.css",
    "page.css",
    "story.css",
    "problems.css",
    "slides/slides.css",
    "your-data/your-data.css",
    "hosts/app.css",
    "paper/paper.css",
)
Files = Mapping[str, Callable[[], bytes]]


def _plotly(bundle: str) -> Callable[[], bytes]:
    return lambda: plotly_script.source(bundle).encode()


OURS: Files = {
    "all.css": lambda: "".join(map(read, STYLES)).encode(),
    "app.js": lambda: joined("hosts/app.js").encode(),
    **{name: _plotly(name) for name in plotly_script.BUNDLES},
}


@cache
def _version() -> str:
    """Changes with the files, so that browsers may keep them for ever."""
    content = OURS["all.css"]() + OURS["app.js"]() + Path(plotly_script.__file__).read_bytes()
    return blake2s(content + version("plotly").encode(), digest_size=6).hexdigest()


def address(name: str) -> str:
    """Relative to any page, so that it holds under a sub-path."""
    return f"./{PREFIX}/{_version()}/{name}"


@cache
def streamlit_files(folder: str) -> Files:
    return {path.name: path.read_bytes for path in (files("streamlit") / "static/static" / folder).iterdir()}


@cache
def compressed(content: Callable[[], bytes]) -> bytes:
    return gzip.compress(content(), 4)
