"""The figure that drags are compared with: the same scene as Plotly frames under Plotly's own slider."""

import plotly.graph_objects as go
from plotly.subplots import make_subplots

from lib import scenes
from tests.harness import unpack


def page(name, control):
    scene = scenes.find(name)
    state, _ = scene.read({})
    panels, table = scene.describe(state)["panels"], scene.table(state)
    figure = make_subplots(cols=len(panels), subplot_titles=[panel["title"] for panel in panels])
    for column, panel in enumerate(panels, 1):
        figure.add_traces(list(panel["data"]), rows=1, cols=column)
        figure.update_xaxes(panel["layout"]["xaxis"], col=column).update_yaxes(panel["layout"]["yaxis"], col=column)
    moving = [
        (column, mark, unpack(mark["arrays"]["x"]), unpack(mark["arrays"]["y"]))
        for column, panel in enumerate(panels, 1)
        for mark in table["marks"][panel["name"]]
        if mark["kind"] in ("point", "line")
    ]

    def traces(row):
        return [
            {
                "type": "scatter",
                "x": x[row].tolist(),
                "y": y[row].tolist(),
                "xaxis": f"x{column}",
                "yaxis": f"y{column}",
            }
            | ({"mode": "markers+text", "text": [mark["text"][row]]} if mark["kind"] == "point" else {"mode": "lines"})
            for column, mark, x, y in moving
        ]

    rows = range(len(next(each.stops for each in scene.controls if each.name == control)))
    indices = list(range(len(figure.data), len(figure.data) + len(moving)))
    figure.add_traces(traces(0))
    figure.frames = [go.Frame(name=str(row), data=traces(row), traces=indices) for row in rows]
    quickest = {"mode": "immediate", "frame": {"duration": 0, "redraw": False}, "transition": {"duration": 0}}
    steps = [{"method": "animate", "label": str(row), "args": [[str(row)], quickest]} for row in rows]
    figure.update_layout(
        sliders=[{"steps": steps, "transition": {"duration": 0}}], showlegend=False, hovermode=False, height=560
    )
    return figure.to_html(auto_play=False)
