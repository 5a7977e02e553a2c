"""The client's files, for a page that can fetch nothing. client/hosts/notebook-entry.js asks for them."""

import re

from .. import plotly_script
from ..client_script import joined, read

STYLES = ("figure.css", "hosts/notebook.css")
TYPE_SCALE = 0.8  # a notebook's type is smaller than a lesson's, so each layout fits a smaller width


def bundle(name: str) -> dict[str, str]:
    """The script of one of Plotly's bundles, or else the figure's own script and style."""
    if name in plotly_script.BUNDLES:
        return {"script": plotly_script.source(name)}
    # It is the cell that may be narrow, whatever the window's width.
    by_cell = rf"@container (\1: calc(\2 * {TYPE_SCALE})) {{"
    style = re.sub(r"@media (?:screen and )?\((m..-width): (\d+px)\) \{", by_cell, "".join(map(read, STYLES)))
    return {"script": joined("hosts/notebook.js"), "style": style}
