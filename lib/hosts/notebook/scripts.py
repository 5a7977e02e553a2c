"""The client's files, for a page that can fetch nothing. client/hosts/notebook-entry.js asks for them."""

import re
from base64 import b64encode
from functools import cache
from urllib.parse import urljoin

from .. import plotly_script
from ..export import CLIENT, imported_by

VIEW = "hosts/notebook.js"
STYLES = ("figure.css", "hosts/notebook.css")
TYPE_SCALE = 0.8  # a notebook's type is smaller than a lesson's, so each layout fits a smaller width


def _read(name: str) -> str:
    return (CLIENT / name).read_text(encoding="utf-8")


@cache
def self_contained(name: str) -> str:
    """A small module with its imports written into it."""

    def inlined(found: re.Match[str]) -> str:
        source = self_contained(urljoin(name, found[1]))
        return f'from "data:text/javascript;base64,{b64encode(source.encode()).decode()}"'

    return re.sub(r'from "(\..*?)"', inlined, _read(name))


def bundle(name: str) -> dict[str, str]:
    """Files by name: one of Plotly's bundles, or else the figure's own modules and styles."""
    if name in plotly_script.BUNDLES:
        return {name: plotly_script.source(name)}
    # It is the cell that may be narrow, whatever the window's width.
    by_cell = rf"@container (\1: calc(\2 * {TYPE_SCALE})) {{"
    style = re.sub(r"@media (?:screen and )?\((m..-width): (\d+px)\) \{", by_cell, "".join(map(_read, STYLES)))
    return {module: _read(module) for module in imported_by(VIEW)} | {"style.css": style}
