"""The WebSocket on which figures ask for marks. It keeps no state and never sees a visitor's table.

A request is JSON with an `id`. Its reply is that id in four bytes, then `replies.encoded`.
Replies come as they are ready.
"""

import asyncio
import json
import logging
from collections import defaultdict
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache

from starlette import status
from starlette.websockets import WebSocket, WebSocketDisconnect

from ..replies import FAILED, FigureRequest, Request, encoded, parse

LONGEST_MESSAGE = 4096
MOST_WAITING = 24  # a page has at most three requests in flight for each of its figures

# One thread a lane: more would only fight over the GIL. A drag waits for no backdrop, and a backdrop for no table.
FRAMES, OPENINGS, TABLES = (ThreadPoolExecutor(1, name) for name in ("frames", "openings", "tables"))


def _answer(request: Request) -> bytes:
    try:
        return encoded(request.reply())
    except Exception:
        logging.getLogger(__name__).exception("A figure could not be drawn")
        return FAILED


# These keep futures. So an answer that is ready waits in no lane, and one that many ask for at once is worked out once.
@lru_cache(maxsize=256)
def opening(request: FigureRequest) -> Future[bytes]:
    return OPENINGS.submit(_answer, request)


@lru_cache(maxsize=64)
def _table(request: FigureRequest) -> Future[bytes]:
    return TABLES.submit(_answer, request)


def _lane(request: Request) -> ThreadPoolExecutor:
    if not isinstance(request, FigureRequest):
        return FRAMES
    if request.table is not None:
        return TABLES
    return FRAMES if request.key == request.backdrop_key else OPENINGS


def _submit(request: Request, lane: ThreadPoolExecutor) -> Future[bytes]:
    if not isinstance(request, FigureRequest) or lane is FRAMES:
        return FRAMES.submit(_answer, request)
    cached = _table if lane is TABLES else opening
    return cached(replace(request, key=""))


async def serve(socket: WebSocket) -> None:
    await socket.accept()
    waiting: set[asyncio.Task[None]] = set()
    turns: dict[ThreadPoolExecutor, asyncio.Lock] = defaultdict(asyncio.Lock)  # a visitor has one job in each lane

    async def reply(prefix: bytes, request: Request) -> None:
        lane = _lane(request)
        async with turns[lane]:
            # Others may be waiting for the same future, so this visitor's leaving must not cancel it.
            answer = await asyncio.shield(asyncio.wrap_future(_submit(request, lane)))
        with suppress(WebSocketDisconnect, RuntimeError):  # they have left
            await socket.send_bytes(prefix + answer)

    try:
        while (message := await socket.receive())["type"] == "websocket.receive":
            text = message.get("text") or ""
            if len(text) > LONGEST_MESSAGE:
                return await socket.close(status.WS_1009_MESSAGE_TOO_BIG, "the message is too long")
            if len(waiting) == MOST_WAITING:
                return await socket.close(status.WS_1008_POLICY_VIOLATION, "too many requests at once")
            try:
                task = asyncio.create_task(reply(*_read(text)))
            except (ValueError, RecursionError):
                return await socket.close(status.WS_1008_POLICY_VIOLATION, "the message is not a valid request")
            waiting.add(task)
            task.add_done_callback(waiting.discard)
    finally:
        for task in waiting:
            task.cancel()


def _read(text: str) -> tuple[bytes, Request]:
    match json.loads(text):
        case {"id": int(number), **fields} if 0 <= number < 2**32:
            return number.to_bytes(4), parse(fields)
    raise ValueError("a request needs an id")
