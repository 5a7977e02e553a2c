"""A zoomed slice through the O-ring data's squared-error surface, where the barrier is too low for a map."""

import numpy as np

from ..figure.controls import preset, slider, steps
from ..figure.formats import chosen, each, number, numbers
from ..figure.marks import GUIDE, TEXT, ink, label, named, point
from ..figure.panels import Axis, curve, level, panel
from ..figure.readouts import aside, card
from ..figure.scene import Backdrop, Frame, Scene, State
from ..maths.checks import Floats
from ..maths.landscape import valley_floor
from ..maths.losses import SQUARED_ERROR
from .parts.convexity.shared import landscape
from .parts.rows import P_AXIS, feature_axis, fitted_curve, label_dots

LAND = landscape({"data": "o-rings"})
COST, PEN = LAND.costs[SQUARED_ERROR], ink(SQUARED_ERROR)
W_AXIS = Axis("weight w, with the best b for each", -12.2, -1.2)
FLOOR_SLANT = 0.93  # b / w along the floor, as a share of b / w at the trap; only a first guess
WRITTEN_OFF = round(LAND.step_limit * len(LAND.data.y))  # the launches that a hard threshold gets wrong, at 1 each


def floor(w: Floats) -> Floats:
    least_w, least_b = LAND.minima[SQUARED_ERROR][0]
    return valley_floor(COST, w, w * least_b / least_w * FLOOR_SLANT)


def backdrop(state: State) -> Backdrop:
    minimum, w = LAND.minima[SQUARED_ERROR][0], W_AXIS.span(221)
    heights, least = COST.value(floor(w)), COST.value(minimum)
    barrier = heights[w < minimum[0]].max() - least
    zoom = Axis("cost J", LAND.step_limit - 0.0008, float(least) + 0.003)
    return Backdrop(
        [
            panel(
                "floor",
                "Squared error along the valley’s floor",
                W_AXIS,
                zoom,
                [level(W_AXIS, LAND.step_limit, GUIDE), curve(w, heights, PEN)],
                [
                    point(minimum[0], least, TEXT, LAND.judges[SQUARED_ERROR].kinds[0], "s", shape="star"),
                    label(W_AXIS.high, LAND.step_limit, f"a hard threshold:  {number(LAND.step_limit)}", TEXT, "nw"),
                ],
            ),
            panel("fit", "The model at that point", feature_axis(LAND.data), P_AXIS, marks=label_dots(LAND.data)),
        ],
        card(named(SQUARED_ERROR), "J = <b>[[cost]]</b>")
        + card("The trap", f"J = {number(least)}, behind a barrier {number(barrier, 1)} high")
        + aside(f"{LAND.data.source} y = 1 is damage."),
        "On the O-ring data, at w = [[floor-w]] with the best b, the squared-error cost is [[cost]].",
        [
            preset("The trap", floor_w=round(float(minimum[0]), 4)),
            preset("Nearly a hard threshold", floor_w=-12),
        ],
    )


def frame(state: State) -> Frame:
    w = state["floor-w"]
    theta = floor(np.ravel(w).astype(float))
    cost = COST.value(theta)[:, None]
    return Frame(
        {"floor": [point(w, cost, PEN)], "fit": [fitted_curve(theta, feature_axis(LAND.data), PEN)]},
        {"floor-w": each(chosen, w), "cost": numbers(cost)},
    )


FIGURE = Scene(
    "The O-rings’ shallow trap",
    (slider("floor-w", "Weight w", -6, steps(-12, -1.4, 0.05)),),
    backdrop,
    frame,
    swept=("floor-w",),
)
