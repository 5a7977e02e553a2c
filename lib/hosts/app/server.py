"""The routes, middleware and start-up that `st.App` is given."""

import asyncio
import gc
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path

import streamlit as st
from starlette.convertors import StringConvertor, register_url_convertor
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import HTMLResponse, PlainTextResponse, RedirectResponse, Response
from starlette.routing import BaseRoute, Route, WebSocketRoute
from streamlit.cli_util import open_browser

from ... import scenes
from ...course.contents import PAGES, Page
from ...course.outline import openings
from .. import export
from ..replies import FigureRequest
from . import assets, channel, table_channel
from .document import document
from .guard import guard

TYPES = {".js": "text/javascript", ".css": "text/css", ".woff2": "font/woff2"}
NO_SUCH_PAGE = '<!doctype html><title>Not found</title><p>There is no such page. <a href="./">Go to the start</a>.'


def _document(page: Page) -> bytes:
    return document(page).encode()


BY_ADDRESS: assets.Files = {page.address: partial(_document, page) for page in PAGES}


class PageName(StringConvertor):
    regex = "[^/.]*"


def _base() -> str:
    return f"/{st.get_option('server.baseUrlPath').strip('/')}".rstrip("/")


def _sent(read: Callable[[], bytes], request: Request, kind: str | None, caching: str) -> Response:
    """A class asks for thousands of these at once, and each is too quick to be worth a thread."""
    headers = {"Cache-Control": caching, "Vary": "Accept-Encoding"}
    if kind == TYPES[".woff2"] or "gzip" not in request.headers.get("accept-encoding", ""):
        return Response(read(), headers=headers, media_type=kind)
    return Response(assets.compressed(read), headers=headers | {"Content-Encoding": "gzip"}, media_type=kind)


async def _file(known: assets.Files, request: Request) -> Response:
    name = request.path_params["name"]
    if name not in known:
        return PlainTextResponse("Not found", 404)
    return _sent(known[name], request, TYPES.get(Path(name).suffix), "public, max-age=31536000, immutable")


async def _page(request: Request) -> Response:
    if request.path_params["page"] not in BY_ADDRESS:
        return HTMLResponse(NO_SUCH_PAGE, 404)
    return _sent(BY_ADDRESS[request.path_params["page"]], request, "text/html", "no-cache")


async def _to_page(request: Request) -> Response:
    address = request.path_params.get("page", "")
    if address not in BY_ADDRESS:
        return PlainTextResponse("Not found", 404)
    query = f"?{request.url.query}" if request.url.query else ""
    return RedirectResponse(f"{_base()}/{address}{query}")


async def _saved(request: Request) -> Response:
    name, link = request.path_params["name"], dict(request.query_params)
    if name not in scenes.NAMES or not scenes.find(name).pick(link).swept:
        return PlainTextResponse("There is no figure of that name that can be saved.", 404)
    page = await asyncio.get_running_loop().run_in_executor(channel.TABLES, export.page, name, link)
    headers = {"Content-Disposition": f'attachment; filename="{name}.html"'}
    return HTMLResponse(page, headers=headers)


def routes() -> list[BaseRoute]:
    register_url_convertor("page", PageName())
    ours = f"{_base()}/{assets.PREFIX}"
    return [
        WebSocketRoute(f"{ours}/socket", channel.serve),
        WebSocketRoute(f"{ours}/your-data", table_channel.serve),
        Route(f"{ours}/saved/{{name}}", _saved),
        Route(f"{ours}/{{version}}/{{name}}", partial(_file, assets.OURS)),
        # Streamlit sends its files uncompressed, which costs seconds on a classroom's Wi-Fi. It reserves
        # the literal /static/, so these routes name it by a pattern.
        *(
            Route(f"{_base()}/{{static}}/{folder}/{{name}}", partial(_file, assets.streamlit_files(folder)))
            for folder in ("js", "css", "media")
        ),
        Route(f"{_base()}/{{page:page}}", _page),
        # The static site's spellings of the same addresses.
        Route(f"{_base()}/index.html", _to_page),
        Route(f"{_base()}/{{page:page}}/", _to_page),
        Route(f"{_base()}/{{page:page}}/index.html", _to_page),
    ]


def middleware() -> list[Middleware]:
    return [Middleware(guard)]


def _warm_up() -> None:
    """Compress and compute what the first visitors will ask for, a little at a time."""
    for name, read in assets.OURS.items():
        if name in document(PAGES[0]):
            assets.compressed(read)
    for read in BY_ADDRESS.values():
        assets.compressed(read)
    for page in PAGES:
        for figure, link in openings(page):
            channel.opening(FigureRequest.of(figure, link)).result()


@asynccontextmanager
async def lifespan(app: st.App) -> AsyncIterator[None]:
    gc.freeze()  # what exists before the first visitor lives for good, so collections need not walk it
    warming = asyncio.create_task(asyncio.to_thread(_warm_up))
    if not st.get_option("server.headless"):  # Streamlit opens a browser for a script, but not for an App
        open_browser(f"http://localhost:{st.get_option('server.port')}{_base()}/")
    yield
    await warming
