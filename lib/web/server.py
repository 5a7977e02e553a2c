"""The routes, middleware and start-up that `st.App` is given."""

import asyncio
import gc
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from pathlib import Path

import streamlit as st
from starlette.convertors import StringConvertor, register_url_convertor
from starlette.formparsers import MultiPartParser
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import FileResponse, HTMLResponse, PlainTextResponse, Response
from starlette.routing import BaseRoute, Route, WebSocketRoute
from streamlit.cli_util import open_browser

from .. import scenes
from . import assets, channel, export, replies
from .guard import guard

TYPES = {".js": "text/javascript", ".css": "text/css"}


class PageName(StringConvertor):
    regex = "[^/.]*"


def _base() -> str:
    return f"/{st.get_option('server.baseUrlPath').strip('/')}".rstrip("/")


def _file(request: Request, known: Mapping[str, Path]) -> Response:
    path = known.get(request.path_params["name"])
    if path is None:
        return PlainTextResponse("Not found", 404)
    headers = {"Cache-Control": "public, max-age=31536000, immutable", "Vary": "Accept-Encoding"}
    if "gzip" not in request.headers.get("accept-encoding", ""):
        return FileResponse(path, headers=headers, media_type=TYPES.get(path.suffix))
    headers["Content-Encoding"] = "gzip"
    return Response(assets.compressed(path), headers=headers, media_type=TYPES.get(path.suffix))


async def _page(request: Request) -> Response:
    return HTMLResponse(assets.index(), headers={"Cache-Control": "no-cache"})


async def _saved(request: Request) -> Response:
    name, link = request.path_params["name"], dict(request.query_params)
    if name not in scenes.NAMES or not scenes.find(name).pick(link).swept:
        return PlainTextResponse("There is no figure of that name that can be saved.", 404)
    page = await asyncio.get_running_loop().run_in_executor(channel.SLOW, export.page, name, link)
    headers = {"Content-Disposition": f'attachment; filename="{name}.html"', "Content-Encoding": "identity"}
    return HTMLResponse(page, headers=headers)


def routes() -> list[BaseRoute]:
    register_url_convertor("page", PageName())
    ours = f"{_base()}/{assets.PREFIX}"
    return [
        WebSocketRoute(f"{ours}/socket", channel.serve),
        Route(f"{ours}/saved/{{name}}", _saved),
        Route(f"{ours}/{{version}}/{{name}}", lambda request: _file(request, assets.OURS)),
        # Streamlit sends its scripts uncompressed, which costs seconds on a classroom's Wi-Fi. It reserves
        # the literal /static/, so this route names it by a pattern.
        Route(f"{_base()}/{{static}}/js/{{name}}", lambda request: _file(request, assets.streamlit_scripts())),
        Route(f"{_base()}/{{page:page}}", _page),
    ]


def middleware() -> list[Middleware]:
    return [Middleware(guard)]


def _warm_up() -> None:
    """Compress and compute what the first visitors will ask for, a little at a time."""
    first = [
        assets.OURS[assets.PLOTLY],
        *(p for n, p in assets.streamlit_scripts().items() if n in assets.index()),
    ]
    for path in first:
        assets.compressed(path)
    for name in scenes.NAMES:
        replies.Request(name, {}).answer()
    gc.freeze()  # what exists now lives for good, so later collections need not walk it


@asynccontextmanager
async def lifespan(app: st.App) -> AsyncIterator[None]:
    # Starlette would spool an upload of over 1 MB to disk.
    MultiPartParser.spool_max_size = (st.get_option("server.maxUploadSize") + 1) * 2**20
    warming = asyncio.create_task(asyncio.to_thread(_warm_up))
    if not st.get_option("server.headless"):  # Streamlit opens a browser for a script, but not for an App
        open_browser(f"http://localhost:{st.get_option('server.port')}{_base()}/")
    yield
    await warming
