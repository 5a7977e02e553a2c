"""One row's cross-entropy with its tangent, beside its second derivative, which is never negative."""

import numpy as np

from ..figure.controls import Choice, slider, steps
from ..figure.formats import chosen, each, numbers
from ..figure.marks import GUIDE, TEXT, ink, label, line, named, point
from ..figure.panels import Axis, curve, level, panel
from ..figure.readouts import card
from ..figure.scene import Backdrop, Frame, Scene, State
from ..maths.losses import CROSS_ENTROPY

REACH = 6
Z_AXIS, PEN = Axis("score z", -REACH - 0.3, REACH + 0.3), ink(CROSS_ENTROPY)
TANGENT = np.array([-1.8, 1.8])  # how far it is drawn to each side


def backdrop(state: State) -> Backdrop:
    z, y = Z_AXIS.span(), int(state["label"])
    return Backdrop(
        [
            panel(
                "loss",
                f"One row’s cross-entropy, for y = {y}",
                Z_AXIS,
                Axis("loss L", -0.6, REACH + 0.6),
                [curve(z, CROSS_ENTROPY.value(z, y), PEN)],
            ),
            panel(
                "curvature",
                "Its second derivative, p(1 − p)",
                Z_AXIS,
                Axis("d²L/dz²", -0.08, 0.3),
                [level(Z_AXIS, 0, GUIDE), curve(z, CROSS_ENTROPY.curvature(z, y), PEN)],
                [label(0, 0, "never below 0", TEXT, "s")],
            ),
        ],
        card(
            named(CROSS_ENTROPY), "slope p − y = <b>[[slope]]</b>", "second derivative p(1 − p) = <b>[[curvature]]</b>"
        ),
        "At z = [[score]], one row’s cross-entropy has slope [[slope]] and second derivative [[curvature]].",
    )


def frame(state: State) -> Frame:
    z, y = state["score"], int(state["label"])
    loss, slope, curvature = CROSS_ENTROPY.value(z, y), CROSS_ENTROPY.gradient(z, y), CROSS_ENTROPY.curvature(z, y)
    return Frame(
        {
            "loss": [line(z + TANGENT, loss + slope * TANGENT, TEXT, 2), point(z, loss, PEN)],
            "curvature": [point(z, curvature, PEN)],
        },
        {"score": each(chosen, z), "slope": numbers(slope, 3), "curvature": numbers(curvature, 3)},
    )


FIGURE = Scene(
    "Cross-entropy bends upward everywhere",
    (
        slider("score", "Score z", -1, steps(-REACH, REACH, 0.05)),
        Choice("label", "Label", {"1": "y = 1", "0": "y = 0"}),
    ),
    backdrop,
    frame,
    depends=("label",),
    swept=("score",),
)
