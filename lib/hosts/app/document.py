"""The document that opens a visit. It holds its page, so the first figure need not wait for Streamlit to start."""

import re
from functools import cache
from importlib.resources import files

from ...course.contents import Page
from ..client_script import data_script
from ..head import opening
from ..plotly_script import FLAT
from ..replies import dumps
from . import assets
from .pages import content


def _streamlit_file(pattern: str) -> str:
    """The address of the one file of this kind that Streamlit's own document names."""
    (found,) = re.findall(pattern, (files("streamlit") / "static/index.html").read_text(encoding="utf-8"))
    return found


@cache
def document(page: Page) -> str:
    (katex,) = (f"./static/js/{name}" for name in assets.streamlit_files("js") if name.startswith("katex."))
    scripts = {"streamlit": _streamlit_file(r'<script type="module" crossorigin src="(.+?)"'), "katex": katex}
    # Streamlit's style sheet has the fonts, and KaTeX's styles.
    styles = [_streamlit_file(r'<link rel="stylesheet" crossorigin href="(.+?)"'), assets.address("all.css")]
    modules = [katex, assets.address(FLAT)]
    return (
        opening(page)
        # Told its address, Streamlit does not first try a deep link's page name as a sub-path.
        + '<script>window.__streamlit = { BACKEND_BASE_URL: new URL(".", location).href };</script>'
        + "".join(f'<link rel="stylesheet" href="{address}">' for address in styles)
        + "".join(f'<link rel="modulepreload" href="{address}">' for address in modules)
        + data_script("scripts", dumps(scripts))
        + data_script("content", content(page))
        + f'<script type="module" src="{assets.address("app.js")}"></script></head>'
        + '<body><main><noscript>This course needs JavaScript.</noscript></main><div id="root"></div></body></html>'
    )
