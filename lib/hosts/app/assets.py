"""The files that the browser loads: ours, Plotly's, and Streamlit's."""

import gzip
from collections.abc import Callable, Mapping
from functools import cache
from hashlib import blake2s
from importlib.metadata import version
from importlib.resources import files
from pathlib import Path

from .. import plotly_script
from ..export import CLIENT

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
