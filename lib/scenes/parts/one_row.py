"""One row's loss, drawn against the probability p."""

import numpy as np

from ...figure.controls import steps
from ...figure.formats import numbers
from ...figure.marks import GUIDE, TEXT, ink, label, part, point, stems
from ...figure.panels import Axis, curve, level, panel, unit_axis
from ...figure.payloads import Mark, Panel
from ...maths.checks import Floats
from ...maths.losses import CROSS_ENTROPY, LOSSES, SQUARED_ERROR

P_AXIS = unit_axis("p, the probability of a claim", 0.02)
LOSS_AXIS = Axis("loss L", -0.6, 5.2)

_TAIL = tuple(float(f"{lead}e{power}") for power in range(-6, -2) for lead in (1, 1.5, 2, 3, 4, 5, 6, 8))
P_STOPS = (*_TAIL, *steps(0.01, 0.99, 0.005), *(round(1 - p, 9) for p in reversed(_TAIL)))
"""Even in the middle and logarithmic at the ends, so that a hand can reach 0.000001."""


def loss_panel(name: str, title: str, y: int) -> Panel:
    p, ce, se = np.array(P_STOPS), ink(CROSS_ENTROPY), ink(SQUARED_ERROR)
    ceiling = float(SQUARED_ERROR.from_probability(1 - y, y))

    def off_by(error: float) -> float:
        return abs(y - error)

    height = CROSS_ENTROPY.from_probability(off_by(0.97), y)
    return panel(
        name,
        title,
        P_AXIS,
        LOSS_AXIS,
        [
            level(P_AXIS, ceiling, GUIDE, part=SQUARED_ERROR.key),
            *(curve(p, loss.from_probability(p, y), ink(loss)) for loss in LOSSES),
        ],
        [
            label(off_by(0.95), height, "cross-entropy", ce, "e" if y else "w"),
            label(off_by(0.6), 0.15, "squared error", se, "s"),
            *part(SQUARED_ERROR.key, label(off_by(0), ceiling, "squared error’s ceiling", TEXT, "nw" if y else "ne")),
        ],
    )


def loss_marks(p: Floats, y: int) -> list[Mark]:
    values = {loss: loss.from_probability(p, y) for loss in LOSSES}
    return [
        stems(p, LOSS_AXIS.low, values[CROSS_ENTROPY], GUIDE, 1.5),
        # The lower dot first, so that where the two meet their numbers stack in the same order.
        *(point(p, value, ink(loss), numbers(value), "ne" if y else "nw") for loss, value in reversed(values.items())),
    ]
