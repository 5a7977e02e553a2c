"""Every slider and handle, moved on a fixed clock whether or not the page keeps up."""

import json
import math
import tempfile
import time
from pathlib import Path

from websockets.sync.client import connect

from lib import scenes
from lib.web.course import LESSONS
from tests.harness import Server, chromium, fetch, figures_on, free_port, open_link

from .baselines import frames
from .report import heading, line

MOVES_A_SECOND, SECONDS = 120, 2

# Counts the display frames in which Python's marks or read-outs changed. A handle alone does not count.
WATCH = """(root, what) => {
  let changed = false;
  window.watcher?.disconnect();
  window.watcher = new MutationObserver((changes) => {
    changed ||= changes.some(({ target }) => (target.closest ? target : target.parentElement)?.closest(what));
  });
  window.watcher.observe(root, { subtree: true, attributes: true, characterData: true, childList: true });
  window.redraws = 0;
  cancelAnimationFrame(window.counting);
  const count = () => {
    window.redraws += changed;
    changed = false;
    window.counting = requestAnimationFrame(count);
  };
  count();
}"""
OURS = ".readout, .mark-line, .mark-stems, .mark-bars, canvas"


class Hand:
    """Talks to Chromium directly, because Playwright waits for each move to be handled."""

    def __init__(self, page, port):
        self.page, self.session = page, page.context.new_cdp_session(page)
        self.session.send("Performance.enable")
        (self.address,) = [
            t["webSocketDebuggerUrl"] for t in json.load(fetch(f"http://127.0.0.1:{port}/json")) if t["type"] == "page"
        ]
        self.requests = 0
        page.on("websocket", lambda socket: socket.on("framesent", self._count))

    def _count(self, frame):
        self.requests += 1

    def _busy(self):
        return {m["name"]: m["value"] for m in self.session.send("Performance.getMetrics")["metrics"]}["TaskDuration"]

    def measure(self, root, what, act):
        """Redraws a second, main-thread milliseconds a move, and requests to the server."""
        root.evaluate(WATCH, what)
        busy, requests, began = self._busy(), self.requests, time.perf_counter()
        act()
        redraws = self.page.evaluate("window.redraws") / (time.perf_counter() - began)
        return redraws, (self._busy() - busy) * 1e3 / (MOVES_A_SECOND * SECONDS), self.requests - requests

    def drag(self, root, what, path):
        with connect(self.address, proxy=None, max_queue=None) as socket:

            def move():
                began = time.perf_counter()
                for tick in range(1, MOVES_A_SECOND * SECONDS + 1):
                    time.sleep(max(0, began + tick / MOVES_A_SECOND - time.perf_counter()))
                    x, y = path(tick / MOVES_A_SECOND)
                    event = {"type": "mouseMoved", "x": x, "y": y, "button": "left", "buttons": 1}
                    socket.send(json.dumps({"id": tick, "method": "Input.dispatchMouseEvent", "params": event}))

            self.page.mouse.move(*path(0))
            self.page.mouse.down()
            self.page.wait_for_timeout(300)
            result = self.measure(root, what, move)
            self.page.mouse.up()
        return result


def to_and_fro(box, stops):
    """Along a slider, at two stops a display frame or more."""
    crossings = max(1, 120 / stops)
    return lambda t: (
        box["x"] + 14 + (box["width"] - 28) * abs((t * crossings + 0.3) % 2 - 1),
        box["y"] + box["height"] / 2,
    )


def circling(grip, box):
    x, y = grip["x"] + grip["width"] / 2, grip["y"] + grip["height"] / 2
    reach = box["width"] * (0.3 if x < box["x"] + box["width"] / 2 else -0.3)
    return lambda t: (x + reach * abs((2 * t + 1) % 2 - 1), y + 0.1 * box["height"] * math.sin(7 * t))


def baseline(hand, name, control):
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder) / "frames.html").write_text(frames.page(name, control), encoding="utf-8")
        hand.page.goto(path.as_uri())
    rail = hand.page.locator(".slider-rail-touch-rect")
    hand.page.wait_for_timeout(1500)
    return hand.drag(hand.page.locator("body"), ".scatterlayer", to_and_fro(rail.bounding_box(), 300))


def figure_links():
    for lesson in LESSONS:
        for name in figures_on(lesson):
            yield name, f"{lesson.address}?figure={name}"
            if name == "convexity":
                yield from ((f"{name} {view}", f"{name}?view={view}") for view in ("chord", "basins", "edit", "3d"))


def every_control(hand, server, slowdown):
    hand.session.send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
    rivals = {name: baseline(hand, name, control) for name, control in (("loss-curves", "p"), ("gradients", "z"))}
    for name, (rate, cost, _) in rivals.items():
        line(f"baseline: {name} as Plotly frames", rate, "/s", note=f"{cost:.2f} ms a move")

    for title, link in figure_links():
        figure, name = open_link(hand.page, server, link), title.split()[0]
        scene, rival = scenes.find(name).pick({}), rivals.get(name, rivals["gradients"])
        hand.page.wait_for_timeout(800)
        for slider in figure.locator("input[type=range]").all():
            key, stops = slider.get_attribute("data-key"), int(slider.get_attribute("max"))
            rate, cost, requests = hand.drag(figure, OURS, to_and_fro(slider.bounding_box(), stops))
            least = 2 * rival[0] if slowdown > 1 else 55 if key in scene.swept else 45
            line(f"{title}: slide {key}", rate, "/s", least=least, note=f"{cost:.2f} ms a move, {requests} requests")
            if name in rivals and slowdown == 1:
                line("  main-thread time, over the baseline's", cost / rival[1], "×", most=0.5)
                line("  requests during the drag", requests, "", most=0)
            figure.and_(hand.page.locator("[data-ready]")).wait_for()
        for area in figure.locator(".plot-area.draggable").all()[-1:]:
            rate, cost, _ = hand.drag(
                figure, OURS, circling(area.locator(".grip").first.bounding_box(), area.bounding_box())
            )
            least = None if slowdown > 1 else 15 if "edit" in title else 45
            line(f"{title}: drag the handle", rate, "/s", least=least, note=f"{cost:.2f} ms a move")
        if figure.get_by_role("button", name="Play").count():
            figure = open_link(hand.page, server, f"{link}&step=0")
            figure.get_by_role("button", name="Play").click()
            rate, *_ = hand.measure(figure, OURS, lambda: time.sleep(SECONDS))
            line(f"{title}: play", rate, "/s", least=55 if slowdown == 1 else None)


def run():
    port = free_port()
    with Server() as server, chromium(f"--remote-debugging-port={port}") as browser:
        hand = Hand(browser.new_page(viewport={"width": 1366, "height": 768}), port)
        for slowdown in (1, 4):
            heading(f"Redraws in a drag{', CPU slowed 4×' * (slowdown > 1)}")
            every_control(hand, server, slowdown)
