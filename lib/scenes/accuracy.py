"""Accuracy against the bias is a staircase, because each row is only right or wrong."""

import numpy as np

from ..data.builtin import Dataset, warranty
from ..figure.controls import slider, steps
from ..figure.formats import chosen, each, numbers
from ..figure.marks import CLASSES, GREY, GUIDE, TEXT, dots, ink, label, line, point, stems
from ..figure.panels import Axis, curve, panel
from ..figure.payloads import Text
from ..figure.readouts import card
from ..figure.scene import Backdrop, Frame, Scene, State
from ..maths.fitting import fit
from ..maths.losses import CROSS_ENTROPY, margin
from ..maths.metrics import is_right
from .parts.rows import P_AXIS, feature_axis, fitted_curve, label_dots, legend

ROWS = 16
_ALL = warranty()
DATA = Dataset(_ALL.X[:ROWS, :1], _ALL.y[:ROWS], _ALL.features[:1], _ALL.classes, f"{ROWS} simulated products.")
WEIGHT = float(fit(_ALL.x, _ALL.y).weights[0])
B_AXIS = Axis("bias b", -3.2, 3.2)
X_AXIS = feature_axis(DATA)
MARGIN_AXIS = Axis("margin t·z: wrong to the left of 0", -4.2, 4.2)


def backdrop(state: State) -> Backdrop:
    # A row changes sides where w·x + b = 0, and nothing changes in between.
    edges = np.sort([B_AXIS.low, *np.clip(-WEIGHT * DATA.x, B_AXIS.low, B_AXIS.high), B_AXIS.high])
    middles = (edges[:-1] + edges[1:])[:, None] / 2
    heights = is_right(WEIGHT * DATA.x + middles, DATA.y).mean(axis=1)
    margins, pen = MARGIN_AXIS.span(), ink(CROSS_ENTROPY)
    return Backdrop(
        [
            panel(
                "accuracy",
                f"Accuracy on {ROWS} simulated products",
                B_AXIS,
                Axis("accuracy", 0.2, 1.02, {share: f"{share:.0%}" for share in (0.25, 0.5, 0.75, 1)}),
                [curve(edges.repeat(2)[1:-1], heights.repeat(2), GREY)],
            ),
            panel("rows", f"{legend(DATA)}   × wrong", X_AXIS, P_AXIS, marks=label_dots(DATA)),
            panel(
                "margin",
                f"Each product’s loss: {legend(DATA)}",
                MARGIN_AXIS,
                Axis("loss L", -0.2, 4.3),
                [
                    curve([MARGIN_AXIS.low, 0, 0, MARGIN_AXIS.high], [1, 1, 0, 0], GREY),
                    curve(margins, CROSS_ENTROPY.value(margins, 1), pen),
                ],
                [label(-2.9, 3.2, "cross-entropy", pen, "e"), label(-2.6, 0.95, "counting\nmistakes", TEXT, "s")],
            ),
        ],
        card("Accuracy", f"<b>[[right]]</b> of {ROWS} right") + card("Mean cross-entropy", "<b>[[cost]]</b>"),
        f"{DATA.source} At b = [[b]] the model gets [[right]] right, and the mean cross-entropy is [[cost]].",
    )


def frame(state: State) -> Frame:
    b = state["b"]
    z = WEIGHT * DATA.x + b
    right = is_right(z, DATA.y)
    accuracy, losses, margins = right.mean(axis=1, keepdims=True), CROSS_ENTROPY.value(z, DATA.y), margin(z, DATA.y)
    texts: dict[str, Text] = {
        "b": each(chosen, b),
        "right": numbers(right.sum(axis=1)),
        "cost": numbers(losses.mean(axis=1), 3),
    }
    marks = {
        "accuracy": [
            line(b + np.array([-0.6, 0.6]), accuracy * np.ones(2), TEXT, 2),
            point(b, accuracy, TEXT, [f"{count} of {ROWS} right" for count in texts["right"]]),
        ],
        "rows": [
            stems(-b / WEIGHT, -1, 2, GUIDE, 1.5),
            label(-b / WEIGHT, 0.3, "boundary", TEXT, "e"),
            fitted_curve(np.hstack([np.full_like(b, WEIGHT), b]), X_AXIS, GREY),
            dots(DATA.x, np.where(right, np.nan, 1.18 * DATA.y - 0.09), TEXT, 4, "cross"),
        ],
        "margin": [dots(margins[:, DATA.y == y], losses[:, DATA.y == y], CLASSES[y], 6) for y in (0, 1)],
    }
    return Frame(marks, texts)


FIGURE = Scene(
    "Accuracy has no slope to follow",
    (slider("b", "Bias b", 2, steps(-3, 3, 0.04)),),
    backdrop,
    frame,
    swept=("b",),
)
