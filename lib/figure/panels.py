"""Panels: a still Plotly figure each, written as plain dicts because building Plotly's objects is slow."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from html import escape

import numpy as np
from numpy.typing import ArrayLike

from ..maths.checks import Floats
from .marks import GREY, Ink, packed
from .payloads import Json, Mark, Panel

CLEAR = "rgba(0,0,0,0)"
GRID = f"rgba{GREY.rgba(0.18)}"


@dataclass(frozen=True)
class Axis:
    title: str
    low: float
    high: float
    ticks: Mapping[float, str] | None = None

    def span(self, points: int = 161) -> Floats:
        return np.linspace(self.low, self.high, points)

    def layout(self) -> Json:
        # Plotly reads some tags and entities in text, and a title may be a user's column name.
        axis: Json = {"title": {"text": escape(self.title, quote=False)}, "range": [self.low, self.high]}
        if self.ticks is not None:
            axis |= {"tickvals": list(self.ticks), "ticktext": list(self.ticks.values())}
        return axis | {"gridcolor": GRID, "linecolor": GREY.colour, "showline": True, "zeroline": False}


def unit_axis(title: str, margin: float = 0.04) -> Axis:
    """An axis for probabilities."""
    return Axis(title, -margin, 1 + margin, {0: "0", 0.25: "0.25", 0.5: "0.5", 0.75: "0.75", 1: "1"})


def curve(x: ArrayLike, y: ArrayLike, pen: Ink, width: float = 3.5, *, part: str = "") -> Json:
    """A still line. A step can leave it out by `part`, or by its ink's."""
    parts = [name for name in (pen.part, part) if name]
    style = {"color": pen.colour, "width": width, "dash": pen.dash, "simplify": False}
    return {"type": "scatter", "mode": "lines", "x": packed(x), "y": packed(y), "line": style, "meta": parts}


def level(axis: Axis, height: float, pen: Ink, *, part: str = "") -> Json:
    """A thin line across the panel."""
    return curve([axis.low, axis.high], [height, height], pen, 1.5, part=part)


def panel(
    name: str,
    title: str,
    x: Axis,
    y: Axis,
    traces: Sequence[Json] = (),
    marks: Sequence[Mark] = (),
    *,
    weight: float = 1,
    z: Axis | None = None,
    steps_only: bool = False,
) -> Panel:
    """A plot with fixed axes and still `marks`. `weight` is its share of the width; `z` makes it 3-D.

    The whole figure leaves out a panel that is for `steps_only`.
    """
    layout: Json = {"paper_bgcolor": CLEAR, "plot_bgcolor": CLEAR, "showlegend": False, "hovermode": False}
    if z is None:
        layout |= {"xaxis": x.layout(), "yaxis": y.layout()}
    else:
        walls = {"showbackground": False, "showspikes": False, "color": GREY.colour, "nticks": 6, "tickangle": 0}
        layout["scene"] = {
            **{f"{letter}axis": axis.layout() | walls for letter, axis in zip("xyz", (x, y, z), strict=True)},
            "aspectratio": {"x": 1, "y": 1, "z": 0.65},
            "camera": {"eye": {"x": 0.25, "y": -1.6, "z": 1.0}, "center": {"x": 0, "y": 0, "z": -0.12}},
            "hovermode": False,
        }
        layout["scene"]["zaxis"]["labelalias"] = {"0": " "}  # it would collide with the floor's first number
    return Panel(name=name, title=title, weight=weight, steps_only=steps_only, data=traces, layout=layout, marks=marks)
