"""Every slider and handle, moved on a fixed clock whether or not the page keeps up."""

import math
import tempfile
import time
from dataclasses import replace
from pathlib import Path
from statistics import median

from tests.harness import DRAWN, FOLLOW

from .baselines import frames
from .hosts import CORE, NEEDS_PYTHON, both_hosts, places
from .report import heading, line
from .slow_link import slow_link
from .tab import tab

MOVES_A_SECOND, SECONDS = 120, 1
MOVES = round(MOVES_A_SECOND * SECONDS)
COMPARED = {"loss-curves": "p", "gradients": "z"}  # with a baseline, and so measured three times

# Counts requests, and the display frames in which something that matches `what` changed.
WATCH = """((what) => {
  let changed = false;
  window.watcher?.disconnect();
  window.watcher = new MutationObserver((changes) => {
    changed ||= changes.some(({ target }) => (target.closest ? target : target.parentElement)?.closest(what));
  });
  const root = window.watched ?? document.body; // a shadow root hides its changes from the body
  window.watcher.observe(root, { subtree: true, attributes: true, characterData: true, childList: true });
  for (const [{ prototype }, name] of [[WebSocket, "send"], [Worker, "postMessage"]]) {
    const send = (prototype.plainSend ??= prototype[name]);
    prototype[name] = function (...message) {
      window.requests++;
      send.apply(this, message);
    };
  }
  window.redraws = window.requests = 0;
  cancelAnimationFrame(window.counting);
  const count = () => {
    window.redraws += changed;
    changed = false;
    window.counting = requestAnimationFrame(count);
  };
  count();
})"""
FROM_PYTHON = ".readout, .mark-line, .mark-stems, .mark-bars, canvas"  # a handle alone does not count


def measure(page, what, act, repeats=1):
    """Redraws a second, main-thread milliseconds a move, and requests to Python: the median of each."""
    runs = []
    for _ in range(repeats):
        page.run(f"{WATCH}({what!r})")
        busy, began = page.busy_seconds(), time.perf_counter()
        act()
        redraws, requests = page.run("[redraws, requests]")
        runs.append((redraws / (time.perf_counter() - began), (page.busy_seconds() - busy) * 1e3 / MOVES, requests))
    return [median(column) for column in zip(*runs, strict=True)]


def come_to_rest(page):
    time.sleep(0.05)
    page.wait_for("!document.querySelector('.wll[data-name]:not([data-ready])')")


def drag(page, what, path, repeats=1):
    def move():
        began = time.perf_counter()
        for tick in range(1, MOVES + 1):
            time.sleep(max(0, began + tick / MOVES_A_SECOND - time.perf_counter()))
            page.mouse("mouseMoved", *path(tick / MOVES_A_SECOND))

    page.mouse("mousePressed", *path(0))
    page.mouse("mouseMoved", *path(0.1))
    come_to_rest(page)  # a slider's first move fetches its table
    result = measure(page, what, move, repeats)
    page.mouse("mouseReleased", *path(0))
    return result


def to_and_fro(box, stops):
    """Along a slider, at two stops a display frame or more."""
    crossings, y = max(1, 120 / stops), box["y"] + box["height"] / 2
    return lambda t: (box["x"] + 14 + (box["width"] - 28) * abs((t * crossings + 0.3) % 2 - 1), y)


def wandering(grip, box):
    x, y = grip["x"] + grip["width"] / 2, grip["y"] + grip["height"] / 2
    reach = box["width"] * (0.3 if x < box["x"] + box["width"] / 2 else -0.3)
    return lambda t: (x + reach * abs((2 * t + 1) % 2 - 1), y + 0.1 * box["height"] * math.sin(7 * t))


def baseline(page, name, control):
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder) / "frames.html").write_text(frames.page(name, control), encoding="utf-8")
        page.open(path.as_uri())
    page.wait_for("document.querySelector('.slider-rail-touch-rect')")
    time.sleep(1)
    return drag(page, ".scatterlayer", to_and_fro(page.boxes(".slider-rail-touch-rect")[0], 300), 3)


def baselines(page):
    rivals = {name: baseline(page, name, control) for name, control in COMPARED.items()}
    for name, (rate, cost, _) in rivals.items():
        line(f"baseline: {name} as Plotly frames", rate, "/s", note=f"{cost:.2f} ms a move")
    return rivals


def arrive(page, host):
    page.open(host.url(NEEDS_PYTHON))
    page.wait_for(host.has_started)


def go(page, host, place):
    page.run(f"({FOLLOW})({host.url(place.link)!r})")
    page.wait_for(f"({DRAWN})({place.selector!r})")
    come_to_rest(page)


def sliders(page, place, rivals, slowed, done):
    rival_rate, rival_cost, _ = rivals.get(place.figure, rivals["gradients"])
    is_compared = place.figure in COMPARED and not slowed
    for key in [slider["key"] for slider in page.boxes(f"{place.selector} [type=range]")]:
        # Where each stop is a new backdrop, the waits time it as a click.
        if key in place.scene.depends or (place.figure, key) in done:
            continue
        done.add((place.figure, key))
        (slider,) = page.boxes(f'{place.selector} [data-key="{key}"]')
        path = to_and_fro(slider, int(slider["max"]))
        rate, cost, requests = drag(page, FROM_PYTHON, path, 3 if is_compared else 1)
        is_tabulated = place.scene.tabulated and key in place.scene.swept
        least = 2 * rival_rate if slowed else 55 if is_tabulated else 45
        line(f"{place.title}: slide {key}", rate, "/s", least=least, note=f"{cost:.2f} ms a move")
        if is_compared:
            line("  main-thread time, over the baseline's", cost / rival_cost, "×", most=0.5)
            line("  requests during the drag", requests, "", most=0)


def handle(page, place, has_target):
    for area in page.boxes(f"{place.selector} .draggable")[-1:]:
        rate, cost, _ = drag(page, FROM_PYTHON, wandering(page.boxes(f"{place.selector} .grip")[-1], area))
        least = None if not has_target else 15 if place.title == "convexity edit" else 45
        line(f"{place.title}: drag the handle", rate, "/s", least=least, note=f"{cost:.2f} ms a move")


def playback(page, place, has_target):
    if not page.boxes(f"{place.selector} .play"):
        return
    play = f"document.querySelector({place.selector + ' .play'!r})"
    page.run(f"{play}.parentNode.lastChild.click()")  # Reset
    come_to_rest(page)
    page.run(f"{play}.click()")
    rate, *_ = measure(page, FROM_PYTHON, lambda: time.sleep(SECONDS))
    page.run(f"{play}.parentNode.lastChild.click()")
    line(f"{place.title}: play", rate, "/s", least=55 if has_target else None)


def every_control(page, host, where, rivals, slowed):
    arrive(page, host)
    done = set()  # a slider that is in several views of a figure is dragged in the first
    for place in where:
        go(page, host, place)
        sliders(page, place, rivals, slowed, done)
        playback(page, place, not slowed)
        handle(page, place, not slowed)


def run():
    main_figures = [place for place in places(CORE) if place.title in (*COMPARED, "convexity")]
    with both_hosts() as (app, site), tab() as page:
        for slowdown, where in ((1, list(places())), (4, main_figures)):
            condition = f", CPU slowed {slowdown}×" if slowdown > 1 else ""
            page.call("Emulation.setCPUThrottlingRate", rate=slowdown)
            heading(f"Redraws in a drag: the baseline{condition}")
            rivals = baselines(page)
            for host in (app, site):
                heading(f"Redraws in a drag: the {host.name}{condition}")
                every_control(page, host, where, rivals, slowdown > 1)
        heading("Redraws in a drag: the app, 10 Mbit/s, 40 ms")
        page.call("Emulation.setCPUThrottlingRate", rate=1)
        with slow_link(app.port) as port:
            arrive(page, far := replace(app, port=port))
            (descent,) = (place for place in main_figures if place.title == "convexity")
            go(page, far, descent)
            handle(page, descent, has_target=False)
