"""A product of probabilities runs out of floating-point range; the sum of their logs does not."""

import numpy as np

from ..figure.controls import preset, slider, steps
from ..figure.formats import each, numbers
from ..figure.marks import GREY, TEXT, area, ink, label, point
from ..figure.panels import Axis, curve, panel
from ..figure.readouts import card
from ..figure.scene import Backdrop, Frame, Scene, State
from ..maths.descent import first_step
from ..maths.losses import CROSS_ENTROPY

MOST = 1500
ROWS = np.arange(MOST + 1)
with np.errstate(under="ignore", divide="ignore"):
    PRODUCT = np.cumprod(np.append(1, np.full(MOST, 0.5)))
    EXPONENT = np.log10(PRODUCT)
SUM = ROWS * CROSS_ENTROPY.from_probability(0.5, 1)
LOST = first_step(PRODUCT == 0) or MOST


def backdrop(state: State) -> Backdrop:
    x = Axis("rows, each with probability 0.5", -20, MOST + 20)
    return Backdrop(
        [
            panel(
                "product",
                "The likelihood, as a computer holds it",
                x,
                Axis("its power of ten", -350, 15),
                [curve(ROWS[:LOST], EXPONENT[:LOST], GREY)],
                [
                    area([LOST, 2 * MOST, 2 * MOST, LOST], [-400, -400, 50, 50], GREY),
                    label((LOST + MOST) / 2, -120, f"0 from row\n{LOST:,} on"),
                ],
            ),
            panel(
                "sum",
                "The sum of negative logs",
                x,
                Axis("sum", -30, 1.08 * SUM[-1]),
                [curve(ROWS[::MOST], SUM[::MOST], ink(CROSS_ENTROPY))],
            ),
        ],
        card("Likelihood", "<b>[[product]]</b>") + card("Sum of negative logs", "<b>[[sum]]</b>"),
        "At n = [[count]] the likelihood is [[product]] and the sum of negative logs is [[sum]].",
        [preset("The last row that fits", count=LOST - 1), preset("One more", count=LOST)],
    )


def frame(state: State) -> Frame:
    count = state["count"].astype(int)
    texts = {"count": each(str, count), "product": numbers(PRODUCT[count]), "sum": numbers(SUM[count])}
    return Frame(
        {
            "product": [point(count, EXPONENT[count], TEXT, texts["product"], "ne")],
            "sum": [point(count, SUM[count], ink(CROSS_ENTROPY), texts["sum"], "nw")],
        },
        texts,
    )


FIGURE = Scene(
    "The likelihood underflows; the sum of logs does not",
    (slider("count", "Number of rows n", 1200, steps(0, MOST, 5), whole=True),),
    backdrop,
    frame,
    swept=("count",),
)
