"""A real server and a real browser, for the tests and the benchmark."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from base64 import b64decode
from contextlib import contextmanager
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import numpy as np

ROOT = Path(__file__).parents[1]
STREAMLIT = [sys.executable, "-m", "streamlit", "run"]
COMMAND = [sys.executable, "-c", "from lib.hosts.command import main; main()"]
CHROMIUM_FLAGS = ["--disable-background-networking", "--disable-component-update", "--enable-unsafe-swiftshader"]
CHROMIUM_NAMES = [
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
]

fetch = build_opener(ProxyHandler({})).open


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_until(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "timed out"
        time.sleep(0.02)
    return result


def answers(url):
    try:
        with fetch(url, timeout=5):
            return True
    except OSError:
        return False


class Server:
    """The app on a free loopback port. `command` ends with the option that takes the port."""

    health = "_stcore/health"

    def __init__(self, command=(*STREAMLIT, "app.py", "--server.port"), *, base="", cwd=ROOT, **environment):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}{base}"
        self.command, self.cwd = [*command, str(self.port)], cwd
        self.environment = {**os.environ, "STREAMLIT_SERVER_HEADLESS": "true", **environment}
        self.output = tempfile.TemporaryFile()  # noqa: SIM115

    @property
    def log(self):
        self.output.seek(0)
        return self.output.read().decode()

    def start(self):
        self.process = subprocess.Popen(
            self.command,
            cwd=self.cwd,
            env=self.environment,
            stdin=subprocess.DEVNULL,
            stdout=self.output,
            stderr=self.output,
        )
        wait_until(lambda: self.process.poll() is not None or answers(f"{self.url}/{self.health}"), 60)
        assert self.process.poll() is None, self.log
        return self

    def stop(self):
        self.process.kill()
        self.process.wait()

    __enter__ = start

    def __exit__(self, *error):
        self.stop()
        self.output.close()


def find_chromium():
    return next(filter(None, map(shutil.which, [os.environ.get("CHROMIUM", "chromium"), *CHROMIUM_NAMES])), None)


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=find_chromium(), args=CHROMIUM_FLAGS)


def unpack(array):
    """A mark's array, with one row for each row of its table."""
    return np.frombuffer(b64decode(array["bdata"]), array["dtype"]).reshape(-1, int(array["shape"].split(",")[-1]))


# The figure of the place that is being read, of /your-data, of an embed or of a saved file.
CURRENT = ":is(.story:has(.step[aria-current]), .explore[aria-current], [data-widget], .wll-embedded, .wll-saved) .wll"
DRAWN = """(selector) => {
  const figure = document.querySelector(selector);
  const panels = [...(figure?.querySelectorAll(".panel") ?? [])].filter((panel) => panel.offsetWidth);
  return figure?.matches("[data-ready]") && panels.every((panel) => "plotted" in panel.dataset);
}"""

# Follows a link inside the course, which keeps the site's Python running.
FOLLOW = """(url) => {
  const link = Object.assign(document.createElement("a"), { href: url });
  document.body.append(link);
  link.click();
  link.remove();
}"""


def settled(page, name=None):
    """Waits until the named whole figure, or else the current one, has its table and its plots, and returns it."""
    selector = f'.explore[data-at="{name}"] .wll' if name else CURRENT
    page.wait_for_function(DRAWN, arg=selector)
    return page.locator(selector).first


def use(figure, choice):
    """Chooses from a figure's menu."""
    figure.locator(".menu summary").click()
    figure.get_by_role("button", name=choice).click()


def open_link(page, server, link):
    page.goto(f"{server.url}/{link}")
    return settled(page)
