"""A figure as one HTML file that stays interactive with no server and no network."""

from functools import cache
from html import escape
from pathlib import Path

from .. import scenes
from ..figure.payloads import Link
from . import plotly_script
from .client_script import data_script, joined, read
from .replies import dumps, whole

OPENING = '<!doctype html><html lang="en" class="wll-saved">'


def _document(title: str, body: str) -> str:
    """The body is left open, as HTML allows, so that scripts can follow."""
    style = read("figure.css")
    return (
        f'{OPENING}<head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1"><link rel="icon" href="data:,">'
        f"<title>{escape(title)}</title><style>{style}</style></head>"
        f"<body><main><h1>{escape(title)}</h1>{body}</main>"
    )


@cache
def scripts() -> str:
    """Plotly, and then our own."""
    plotly = f"{plotly_script.source(plotly_script.FLAT)}window.Plotly = module.exports;"
    return "".join(f'<script type="module">{script}</script>' for script in (plotly, joined("saved.js")))


def without_scripts(name: str, link: Link) -> str:
    scene = scenes.find(name).pick(link)
    data = data_script("reply", dumps(whole(scene, link)))
    return _document(scene.title, f'<div id="figure"></div>{data}')


def page(name: str, link: Link) -> str:
    return without_scripts(name, link) + scripts()


def write_all(folder: Path) -> list[Path]:
    """Every figure that can be tabulated, and an index."""
    titles = {name: scene.title for name in scenes.NAMES if (scene := scenes.find(name).pick({})).swept}
    items = "".join(f'<li><a href="{name}.html">{escape(title)}</a></li>' for name, title in titles.items())
    paths = {name: folder / f"{name}.html" for name in [*titles, "index"]}
    for path in paths.values():
        if path.exists() and not path.read_bytes().startswith(OPENING.encode()):
            raise FileExistsError(f"{path} exists and was not written by this command; choose another folder")
    folder.mkdir(parents=True, exist_ok=True)
    for name, path in paths.items():
        text = page(name, {}) if name in titles else _document("Why Log Loss: figures", f"<ul>{items}</ul>")
        path.write_text(text, encoding="utf-8")
    return list(paths.values())
