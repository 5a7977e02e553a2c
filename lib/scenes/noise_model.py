"""What each loss assumes about a label: a Bernoulli draw, or a Gaussian one."""

import numpy as np

from ..figure.controls import slider, steps
from ..figure.formats import chosen, each, percent
from ..figure.marks import area, bars, ink, line, named, part, point
from ..figure.panels import Axis, panel, unit_axis
from ..figure.readouts import card
from ..figure.scene import Backdrop, Frame, Scene, State
from ..maths.likelihood import gaussian, gaussian_outside_unit
from ..maths.losses import CROSS_ENTROPY, SQUARED_ERROR

SPREAD = 0.4
Y_AXIS = Axis("value of the label y", -1, 2, {-1: "−1", 0: "0", 0.5: "0.5", 1: "1", 2: "2"})


def backdrop(state: State) -> Backdrop:
    return Backdrop(
        [
            panel("bernoulli", "Bernoulli: y is 0 or 1", Y_AXIS, unit_axis("probability P", 0.1)),
            panel(
                "gaussian",
                f"Gaussian: y is p plus noise (s = {SPREAD})",
                Y_AXIS,
                Axis("height f", -0.1, 1.15),
            ),
        ],
        card(
            f"{named(CROSS_ENTROPY)} is −ln P",
            "P = [[zero]] for y = 0, and [[mean]] for y = 1",
        )
        + card(
            f"{named(SQUARED_ERROR)} is −ln f, scaled and shifted",
            "<b>[[outside]]</b> of the bell’s area (shaded) lies under 0 or over 1",
        ),
        "With p = [[mean]], the Bernoulli distribution puts everything on 0 and 1. The Gaussian spreads over all "
        "numbers, with [[outside]] of its area under 0 or over 1.",
    )


def frame(state: State) -> Frame:
    p, ce, se = state["mean"], ink(CROSS_ENTROPY), ink(SQUARED_ERROR)
    y = Y_AXIS.span(61)
    tails = [np.concatenate([part[:1], part, part[-1:]]) for part in (y[:21], y[40:])]
    edge = np.pad(np.ones(21), 1)
    texts = {"mean": each(chosen, p), "zero": each(chosen, (1 - p).round(12))}
    return Frame(
        {
            "bernoulli": [
                bars([0, 1], np.hstack([1 - p, p]), ce, 0.12),
                point(0, 1 - p, ce, texts["zero"], size=0),
                point(1, p, ce, texts["mean"], size=0),
            ],
            "gaussian": [
                *part("tails", *(area(tail, gaussian(tail, p, SPREAD) * edge, se, 0.3) for tail in tails)),
                line(y, gaussian(y, p, SPREAD), se),
                point(p, gaussian(p, p, SPREAD), se, [f"p = {text}" for text in texts["mean"]], size=0),
            ],
        },
        {**texts, "outside": each(lambda mean: percent(gaussian_outside_unit(mean, SPREAD)), p)},
    )


FIGURE = Scene(
    "A label is a coin toss, not a noisy measurement",
    (slider("mean", "Predicted p", 0.8, steps(0, 1, 0.01)),),
    backdrop,
    frame,
    swept=("mean",),
)
