"""A Chromium tab driven directly over its debugging socket.

Playwright waits for each move to be handled, and has the page copy every socket message to it, which
would slow the very drags that are being timed.
"""

import json
import os
import subprocess
import tempfile
from contextlib import contextmanager
from itertools import count

from websockets.sync.client import connect

from tests.harness import CHROMIUM_FLAGS, answers, fetch, find_chromium, free_port, wait_until


class Tab:
    def __init__(self, socket):
        self.socket, self.numbers = socket, count(1)

    def post(self, method, **params):
        self.socket.send(json.dumps({"id": (number := next(self.numbers)), "method": method, "params": params}))
        return number

    def call(self, method, **params):
        number = self.post(method, **params)
        while (reply := json.loads(self.socket.recv(60))).get("id") != number:
            pass
        return reply.get("result", {})

    def run(self, script):
        return self.call("Runtime.evaluate", expression=script, returnByValue=True).get("result", {}).get("value")

    def wait_for(self, script):
        wait_until(lambda: self.run(f"Boolean({script})"), 120)

    def open(self, url):
        self.run("window.isOld = true")
        self.call("Page.navigate", url=url)
        self.wait_for("!window.isOld && document.readyState === 'complete'")

    def boxes(self, selector):
        return self.run(
            f"[...document.querySelectorAll({selector!r})]"
            ".filter((node) => node.offsetWidth !== 0)"
            ".map((node) => ({ ...node.getBoundingClientRect().toJSON(), key: node.dataset.key, max: node.max }))"
        )

    def mouse(self, kind, x, y):
        self.post("Input.dispatchMouseEvent", type=kind, x=x, y=y, button="left", buttons=1, clickCount=1)

    def busy_seconds(self):
        return next(m["value"] for m in self.call("Performance.getMetrics")["metrics"] if m["name"] == "TaskDuration")


@contextmanager
def tab():
    port = free_port()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        flags = ["--headless", "--no-first-run", f"--user-data-dir={profile}", f"--remote-debugging-port={port}"]
        flags += ["--no-sandbox"] * (hasattr(os, "geteuid") and os.geteuid() == 0)
        browser = subprocess.Popen([find_chromium(), *CHROMIUM_FLAGS, *flags, "about:blank"], stderr=subprocess.DEVNULL)
        try:
            listing = f"http://127.0.0.1:{port}/json"
            wait_until(lambda: answers(listing))
            (page,) = wait_until(lambda: [each for each in json.load(fetch(listing)) if each["type"] == "page"])
            with connect(page["webSocketDebuggerUrl"], proxy=None, max_queue=None, max_size=None) as socket:
                opened = Tab(socket)
                opened.call("Performance.enable")
                opened.call("Emulation.setFocusEmulationEnabled", enabled=True)  # as a window in use has
                opened.call(
                    "Emulation.setDeviceMetricsOverride", width=1366, height=768, deviceScaleFactor=1, mobile=False
                )
                yield opened
        finally:
            browser.terminate()
            browser.wait()
