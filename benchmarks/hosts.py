"""The two hosts, and how to move about in either as a reader does."""

import gzip
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from lib import scenes
from lib.course.contents import PAGES
from lib.figure.scene import Scene, Views
from tests.harness import Server
from tests.static_host import SUB_PATH, Files, built_site, served

TEXT = (".html", ".js", ".mjs", ".json", ".css", ".txt")
CORE = [page for page in PAGES if not page.menu and page.lesson.steps]

# No table or stored state holds this score, so its figure is ready only once Python is.
NEEDS_PYTHON = "gradients?figure=gradients&z=1.2345"


@cache
def _compressed(path):
    return gzip.compress(path.read_bytes(), 6)


class Gzipping(Files):
    """Compresses text, keeps its connections open and lets browsers cache, as GitHub Pages does."""

    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        path = Path(self.translate_path(self.path))
        if self.path.partition("?")[0].endswith("/"):
            path /= "index.html"
        if path.suffix not in TEXT or not path.is_file():
            return super().do_GET()
        content = _compressed(path.resolve())
        self.send_response(200)
        self.send_header("Content-Type", self.guess_type(path))
        self.send_header("Content-Encoding", "gzip")
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content)

    def end_headers(self):
        self.send_header("Cache-Control", "max-age=600")
        super().end_headers()


@dataclass(frozen=True)
class Host:
    is_site: bool
    port: int

    @property
    def name(self):
        return "site" if self.is_site else "app"

    @property
    def has_started(self):
        """A script that says whether all that starts behind the page of NEEDS_PYTHON has."""
        return f"document.querySelector('{'' if self.is_site else '[data-routed] '}.explore [data-ready]')"

    def url(self, link):
        """The address that this host's own links give, which needs no redirect."""
        if not self.is_site:
            return f"http://127.0.0.1:{self.port}/{link}"
        address, mark, query = link.partition("?")
        folder = f"{address}/" if address else ""
        return f"http://127.0.0.1:{self.port}/{SUB_PATH}/{folder}{mark}{query}"


@contextmanager
def both_hosts():
    with Server() as app, built_site() as folder, served(folder, Gzipping) as site:
        for path in folder.rglob("*"):
            if path.suffix in TEXT:
                _compressed(path.resolve())
        yield Host(False, app.port), Host(True, site.port)


@dataclass(frozen=True)
class Place:
    """Somewhere to try a figure."""

    figure: str
    title: str
    link: str
    selector: str
    scene: Scene


def _kind(scene):
    return scene.parameters, scene.swept


def places(pages=PAGES):
    """Each whole figure, in each view that has controls of its own; and a step of each that is never shown whole."""
    tried = {name for page in PAGES for name in page.lesson.figures}
    for page in pages:
        for step in sorted(page.lesson.steps, key=lambda step: -len(step.controls)):
            if step.figure not in tried:
                tried.add(step.figure)
                selector = f'[data-page="{page.address}"] .stage .wll[data-name="{step.figure}"]'
                scene = scenes.find(step.figure).pick(step.link)
                yield Place(step.figure, step.figure, f"{page.address}?at={step.name}", selector, scene)
        for name in page.lesson.figures:
            figure, link = scenes.find(name), f"{page.address}?figure={name}"
            selector = f'.explore[data-at="{name}"] .wll'
            yield Place(name, name, link, selector, figure.pick({}))
            if isinstance(figure, Views):
                seen = {_kind(figure.pick({}))}
                for view, scene in figure.scenes.items():
                    if _kind(scene) not in seen:
                        seen.add(_kind(scene))
                        yield Place(name, f"{name} {view}", f"{link}&{figure.choice.name}={view}", selector, scene)
