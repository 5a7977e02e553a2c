"""The whole argument in one figure: both losses see a bad miss, but only one of them pushes back."""

import numpy as np

from ..figure.controls import preset, slider
from ..figure.formats import chosen, each, numbers, ratio
from ..figure.marks import GUIDE, ink, label, named, point, stems
from ..figure.panels import curve, panel, unit_axis
from ..figure.readouts import aside, card
from ..figure.scene import Backdrop, Frame, Scene, State
from ..maths.losses import CROSS_ENTROPY, LOSSES, SQUARED_ERROR, logit
from .parts.one_row import P_AXIS, P_STOPS, loss_marks, loss_panel


def backdrop(state: State) -> Backdrop:
    p = np.array(P_STOPS)
    pushes = panel(
        "push",
        "The gradient: how hard it corrects",
        P_AXIS,
        unit_axis("gradient"),
        [curve(p, loss.gradient(logit(p), 0), ink(loss)) for loss in LOSSES],
        [
            label(0.6, 0.62, "cross-entropy", ink(CROSS_ENTROPY), "nw"),
            label(0.65, 0.26, "squared error", ink(SQUARED_ERROR), "s"),
        ],
    )
    return Backdrop(
        [loss_panel("loss", "The loss, if there is no claim: y = 0", 0), pushes],
        "".join(card(named(loss), f"loss [[{loss.key}]] gradient <b>[[{loss.key}-gradient]]</b>") for loss in LOSSES)
        + card("Cross-entropy’s gradient is", "<b>[[ratio]]</b> times squared error’s")
        + aside(
            "The gradient is not the loss’s slope in p. Training cannot move p directly: it moves the score z behind "
            "p, and the gradient is the slope in z."
        ),
        "The label is y = 0 and the model says p = [[p]]. Cross-entropy is [[ce]] with gradient "
        "[[ce-gradient]]; squared error is [[se]] with gradient [[se-gradient]].",
        [preset("Nearly right", p=0.1), preset("A coin flip", p=0.5), preset("Confidently wrong", p=0.999)],
    )


def frame(state: State) -> Frame:
    p = state["p"]
    push = {loss: loss.gradient(logit(p), 0) for loss in LOSSES}
    return Frame(
        {
            "loss": loss_marks(p, 0),
            "push": [
                stems(p, -1, push[CROSS_ENTROPY], GUIDE, 1.5),
                *(point(p, push[loss], ink(loss), numbers(push[loss]), "nw") for loss in reversed(LOSSES)),
            ],
        },
        {
            "p": each(chosen, p),
            "ratio": each(ratio, push[CROSS_ENTROPY] / push[SQUARED_ERROR]),
            **{loss.key: numbers(loss.from_probability(p, 0)) for loss in LOSSES},
            **{f"{loss.key}-gradient": numbers(push[loss]) for loss in LOSSES},
        },
    )


FIGURE = Scene(
    "Only cross-entropy keeps its gradient on a confident mistake",
    (slider("p", "Probability p", 0.99, P_STOPS),),
    backdrop,
    frame,
    swept=("p",),
)
