"""A class on loopback, speaking the protocols that a browser speaks."""

import asyncio
import json
import random
import time

import numpy as np
import psutil
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import connect

from lib.course.outline import openings
from tests.harness import Server, chromium, open_link

from .hosts import CORE
from .library import table
from .report import heading, line
from .uploads import SHOWN

VIEWERS, JOIN_SECONDS, DRAGGERS, CLASSES, EXPIRY = 200, 10, 30, 3, 3
STEPS_READ = 3  # of each lesson, in about a second each: a far quicker class than any real one


async def get(server, path):
    reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
    writer.write(
        f"GET /{path} HTTP/1.1\r\nHost: 127.0.0.1\r\nAccept-Encoding: gzip\r\nConnection: close\r\n\r\n".encode()
    )
    reply = await reader.read()
    writer.close()
    assert reply.startswith(b"HTTP/1.1 200"), path


def socket_to(server, path, **options):
    return connect(f"ws://127.0.0.1:{server.port}/{path}", origin=server.url, proxy=None, max_size=None, **options)


async def ask(socket, **request):
    """One request at a time, so each can have the same id."""
    await socket.send(json.dumps({"id": 1, **request}))
    reply = (await socket.recv())[4:]
    assert not reply.startswith(b'{"error"')
    return reply


async def open_figure(figures, name, link):
    if b'"tabulated":true' in await ask(figures, figure=name, link=link):
        await ask(figures, figure=name, link=link, table=0)


async def open_page(stream, figures, page):
    await stream.send(BackMsg(rerun_script={"page_name": page.address}).SerializeToString())
    while (message := ForwardMsg.FromString(await stream.recv())).WhichOneof("type") != "script_finished":
        assert not message.delta.new_element.HasField("exception")
    await open_figure(figures, *openings(page)[0])


async def viewer(server, files, delay, times):
    await asyncio.sleep(delay)
    began = time.perf_counter()
    for path in files:
        await get(server, path)
    async with (
        socket_to(server, "_stcore/stream", subprotocols=["streamlit"]) as stream,
        socket_to(server, "wll/socket") as figures,
    ):
        for page in CORE:
            await open_page(stream, figures, page)
            times.append(time.perf_counter() - began)
            for name, link in openings(page)[1:STEPS_READ]:
                await asyncio.sleep(random.uniform(0.5, 1.5))
                await open_figure(figures, name, link)
            began = time.perf_counter()


async def dragger(server, seconds):
    """Gives the time that each update took."""
    async with socket_to(server, "wll/socket") as socket:
        key, times = json.loads(await ask(socket, figure="convexity", link={}))["key"], []
        while sum(times) < seconds:
            began = time.perf_counter()
            start = {"w": f"{random.uniform(-6, 4):.2f}", "b": f"{random.uniform(-3, 5):.2f}"}
            await ask(socket, figure="convexity", link=start, key=key)
            times.append(time.perf_counter() - began)
        return times


def files_of_a_visit(server):
    """What a real browser fetches, until Streamlit has started behind the first page."""
    with chromium() as browser:
        page, paths = browser.new_page(), []
        page.on("request", lambda request: paths.append(request.url))
        open_link(page, server, "")
        page.locator("[data-routed]").wait_for()
    return [path.removeprefix(f"{server.url}/") for path in dict.fromkeys(paths) if path.startswith(server.url)]


async def join(server, files, count, seconds):
    times = []
    walks = [viewer(server, files, seconds * index / count, times) for index in range(count)]
    return times, sum(isinstance(end, Exception) for end in await asyncio.gather(*walks, return_exceptions=True))


async def classes(server, files):
    process, resting, peak = psutil.Process(server.process.pid), [], 0
    for number in range(1, CLASSES + 1):
        running = asyncio.create_task(join(server, files, VIEWERS, JOIN_SECONDS))
        while not running.done():
            peak = max(peak, process.memory_info().rss / 1e6)
            await asyncio.sleep(0.2)
        times, errors = running.result()
        line(f"class {number}: 95% of {len(times)} pages within", np.quantile(times, 0.95), "s", most=1)
        line("  viewers with an error", errors, "", most=0)
        await asyncio.sleep(EXPIRY + 2)
        resting.append(process.memory_info().rss / 1e6)
    line("peak memory", peak, "MB", most=1000)
    line(
        "memory after the last class, over after the second",
        resting[-1] / resting[1],
        "×",
        most=1.05,
        note=", ".join(f"{each:.0f} MB" for each in resting),
    )

    (times, errors), *drags = await asyncio.gather(
        join(server, files, 10, 3), *(dragger(server, 12) for _ in range(DRAGGERS))
    )
    line(f"slowest of {DRAGGERS} dragging at once", min(1 / np.mean(each) for each in drags), "/s", least=5)
    line("  meanwhile, 95% of pages within", np.quantile(times, 0.95), "s", note=f"{errors} errors")


def upload(server, content):
    with chromium() as browser:
        open_link(page := browser.new_page(), server, "your-data")
        page.locator("input[type=file]").set_input_files({"name": "big.csv", "mimeType": "text/csv", "buffer": content})
        page.get_by_text("big.csv").first.wait_for()
        page.locator(f"{SHOWN} .wll[data-ready]").wait_for()


async def beside_an_upload(server):
    content = table(200_000)
    times, _ = await asyncio.gather(dragger(server, 10), asyncio.to_thread(upload, server, content))
    line("longest pause in a drag during a 200,000-row upload", max(times), "s", most=0.5)


def run():
    heading(f"A class of {VIEWERS}, joining within {JOIN_SECONDS} s")
    with Server(STREAMLIT_SERVER_DISCONNECTED_SESSION_TTL=str(EXPIRY)) as server:
        asyncio.run(classes(server, files_of_a_visit(server)))
        asyncio.run(beside_an_upload(server))
