"""Figures in JupyterLab: the wait for the first and the second, and drags."""

import time

from tests.lab import FIGURES, IS_IDLE, NOTEBOOK, all_drawn, jupyter_lab

from .drags import FROM_PYTHON, drag, to_and_fro, wandering
from .report import heading, line
from .tab import tab

TARGET = 45  # redraws a second
BASELINE = """import ipywidgets, numpy as np, plotly.graph_objects as go
p = np.linspace(0.01, 0.99, 99)
plot = go.FigureWidget([go.Scatter(x=p, y=-np.log(p)), go.Scatter(x=[0.5], y=[np.log(2)])])
slider = ipywidgets.FloatSlider(0.5, min=0.01, max=0.99, step=0.002)
slider.observe(lambda change: plot.data[1].update(x=[change.new], y=[-np.log(change.new)]), "value")
ipywidgets.VBox([slider, plot])"""
CELLS = ('from lib import show\nshow("gradients")', 'show("convexity")', 'show("regions")')


def run_cell(page, index, is_shown):
    """Seconds from running a cell until its output is drawn."""
    page.wait_for(IS_IDLE)
    page.run(f"{NOTEBOOK}.content.activeCellIndex = {index}")
    began = time.perf_counter()
    page.run("void jupyterapp.commands.execute('notebook:run-cell')")
    page.wait_for(is_shown)
    return time.perf_counter() - began


def box(page, root, selector):
    last = f"[...{root}.querySelectorAll({selector!r})].at(-1)"
    return page.run(f"({{ ...{last}.getBoundingClientRect().toJSON(), max: {last}.max }})")


def drags(page, name, path_in, least):
    """`path_in` gives the drag's path, from a function that finds a box in the figure."""
    figure = f"{FIGURES}.find((figure) => figure.dataset.name === {name!r})"
    page.run(f"{figure}.scrollIntoView({{ block: 'center' }}); window.watched = {figure}")
    time.sleep(0.5)
    rate, cost, _ = drag(page, FROM_PYTHON, path_in(lambda selector: box(page, figure, selector)), 3)
    return {"value": rate, "unit": "/s", "least": least, "note": f"{cost:.2f} ms a move"}


def along_slider(find):
    slider = find("[type=range]")
    return to_and_fro(slider, int(slider["max"]))


def with_handle(find):
    return wandering(find(".grip"), find(".draggable"))


def conditions(page):
    for slowdown in (1, 4):
        page.call("Emulation.setCPUThrottlingRate", rate=slowdown)
        yield f", CPU slowed {slowdown}×" if slowdown > 1 else ""
    page.call("Emulation.setCPUThrottlingRate", rate=1)


def run():
    heading("In JupyterLab")
    with jupyter_lab() as lab, tab() as page:
        page.open(lab.notebook("baseline", BASELINE))
        rival = run_cell(page, 0, "document.querySelector('.scatterlayer .point')")
        line("baseline: a Plotly FigureWidget and a slider appear", rival, "s")
        for condition in conditions(page):
            path = to_and_fro(box(page, "document", ".noUi-base"), 490)
            for kind in ("mousePressed", "mouseReleased"):  # brings the thumb there, and only the thumb can be dragged
                page.mouse(kind, *path(0))
            time.sleep(2)
            rate, *_ = drag(page, ".scatterlayer", path, 3)
            line(f"baseline: slide{condition}", rate, "/s")
            time.sleep(2)
            page.wait_for(IS_IDLE)

    with jupyter_lab() as lab, tab() as page:
        page.open(lab.notebook("figures", *CELLS))
        line("the first figure appears", run_cell(page, 0, all_drawn(1)), "s", most=rival)
        line("a second figure appears", run_cell(page, 1, all_drawn(2)), "s")
        run_cell(page, 2, all_drawn(3))
        for condition in conditions(page):
            least = None if condition else TARGET
            line(f"gradients: slide p{condition}", **drags(page, "gradients", along_slider, least))
            for name in ("convexity", "regions"):
                line(f"{name}: drag the handle{condition}", **drags(page, name, with_handle, least))
