import json
import threading
from contextlib import contextmanager
from urllib.error import HTTPError
from urllib.request import Request

import pytest
import uvicorn
from starlette.applications import Starlette
from starlette.routing import WebSocketRoute
from streamlit.proto.BackMsg_pb2 import BackMsg
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from lib.hosts.app import channel
from tests.harness import fetch, free_port, wait_until

SOCKETS = ["wll/socket", "_stcore/stream"]


def socket_to(server, path=SOCKETS[0], **options):
    return connect(f"ws://127.0.0.1:{server.port}/{path}", proxy=None, max_size=None, **options)


@contextmanager
def uvicorn_serving(app):
    running = uvicorn.Server(uvicorn.Config(app, port=free_port(), log_level="error"))
    thread = threading.Thread(target=running.run)
    thread.start()
    try:
        wait_until(lambda: running.started)
        yield running.config.port
    finally:
        running.should_exit = True
        thread.join()


def send(socket, number, **request):
    socket.send(json.dumps({"id": number, **request}))


def receive(socket):
    message = socket.recv(30)
    return int.from_bytes(message[:4]), message[4:]


def ask(socket, **request):
    send(socket, 7, **request)
    number, reply = receive(socket)
    assert number == 7
    return json.loads(reply)


def closing_code(socket, messages):
    with pytest.raises(ConnectionClosed) as closed:
        for message in messages:
            socket.send(message)
        while True:
            socket.recv(10)
    return closed.value.rcvd.code if closed.value.rcvd else None


@pytest.fixture
def bystander(server):
    """Another viewer, who must still be served afterwards."""
    with socket_to(server) as socket:
        yield
        assert ask(socket, figure="gradients", link={})["frame"]["texts"]["ratio"] == ["500.5"]


def test_the_backdrop_is_sent_only_when_it_changes(server):
    with socket_to(server) as socket:
        key = ask(socket, figure="gradients", link={})["key"]
        assert "backdrop" not in ask(socket, figure="gradients", link={"z": "1"}, key=key)
        assert "backdrop" in ask(socket, figure="gradients", link={"y": "1"}, key=key)


@pytest.mark.parametrize(
    ("message", "code"),
    [
        ("{", 1008),
        ("[]", 1008),
        ("[" * 4000, 1008),
        (b"\x00", 1008),
        ('{"id": 1, "figure": "kit", "link": {}}', 1008),
        ('{"id": 1, "figure": ["gradients"], "link": {}}', 1008),
        ('{"id": 1, "figure": "gradients", "link": {"p": 1}}', 1008),
        ('{"id": 1, "figure": "gradients", "link": {}, "more": 1}', 1008),
        ('{"id": 1, "figure": "convexity", "link": {}, "table": 0}', 1008),
        ('{"id": 1, "figure": "gradients", "link": {}, "table": 1}', 1008),
        ('{"figure": "gradients", "link": {}}', 1008),
        ('{"id": -1, "qr": "x"}', 1008),
        (" " * 5000, 1009),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_bad_message_closes_only_its_own_socket(server, bystander, message, code):
    with socket_to(server) as socket:
        assert closing_code(socket, [message]) == code


@pytest.mark.parametrize("path", SOCKETS)
def test_a_huge_frame_is_refused(server, bystander, path):
    with socket_to(server, path) as socket:
        assert closing_code(socket, [b" " * 5_000_000]) in (1009, None)  # None if cut off while still sending


@pytest.mark.parametrize("path", SOCKETS)
def test_a_flood_is_cut_off(server, bystander, path):
    rerun = BackMsg(rerun_script={"page_name": "gradients"}).SerializeToString()
    message = rerun if "stream" in path else json.dumps({"id": 1, "figure": "convexity", "link": {}})
    with socket_to(server, path) as socket:
        assert closing_code(socket, [message] * 300) in (1008, None)


@pytest.mark.parametrize("path", SOCKETS)
@pytest.mark.parametrize("origin", ["http://elsewhere.example", "http://localhost:1", "null", "http://["])
def test_a_foreign_origin_is_refused(server, bystander, path, origin):
    with pytest.raises(InvalidStatus, match="403"):
        socket_to(server, path, origin=origin)


@pytest.mark.parametrize("path", ["wll/x/server.py", "wll/x/..%2Fserver.py", "wll/saved/regions", "wll/saved/kit"])
def test_only_known_files_are_served(server, path):
    with pytest.raises(HTTPError, match=r"40[04]"):
        fetch(f"{server.url}/{path}")


def test_scripts_are_compressed_for_those_who_ask(server):
    with fetch(Request(f"{server.url}/wll/x/plotly-2d.js", headers={"Accept-Encoding": "gzip"})) as reply:
        assert reply.headers["Content-Encoding"] == "gzip" and "immutable" in reply.headers["Cache-Control"]


def test_a_link_too_long_for_a_qr_code_is_explained(server):
    with socket_to(server) as socket:
        assert "too long" in ask(socket, qr="x" * 3000)["error"]


def test_a_first_frame_that_is_ready_waits_for_nobody():
    """With every lane held up, as by other visitors' slow requests."""
    app, released = Starlette(routes=[WebSocketRoute("/", channel.serve)]), threading.Event()
    with uvicorn_serving(app) as port, connect(f"ws://127.0.0.1:{port}/", proxy=None, max_size=None) as socket:
        ask(socket, figure="gradients", link={})
        for lane in (channel.FRAMES, channel.OPENINGS, channel.TABLES):
            lane.submit(released.wait, 30)
        send(socket, 1, figure="gradients", link={}, table=0)
        send(socket, 2, figure="gradients", link={})
        first, _ = receive(socket)
        released.set()
        assert (first, receive(socket)[0]) == (2, 1)


@pytest.mark.parametrize("path", ["index.html?p=0.9", "gradients/?p=0.9", "gradients/index.html?p=0.9"])
def test_the_static_site_s_addresses_lead_to_the_app_s(server, path):
    with fetch(f"{server.url}/{path}") as reply:
        assert reply.url == f"{server.url}/{'gradients' * ('gradients' in path)}?p=0.9"
