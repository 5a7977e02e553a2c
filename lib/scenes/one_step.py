"""One step of gradient descent on one row's weight, with its arithmetic, under each loss."""

import numpy as np

from ..figure.controls import Choice, slider, steps
from ..figure.formats import chance, chosen, each, numbers, terms
from ..figure.marks import GUIDE, TEXT, ink, label, line, named, point, stems
from ..figure.panels import Axis, panel
from ..figure.payloads import Text
from ..figure.readouts import aside, card
from ..figure.scene import Backdrop, Frame, Scene, State
from ..maths.losses import CROSS_ENTROPY, LOSSES, SQUARED_ERROR, sigmoid

W_AXIS = Axis("weight w", -4.2, 4.2)
TANGENT = np.array([-0.8, 0.8])  # how far it reaches, in w


def backdrop(state: State) -> Backdrop:
    heights = {CROSS_ENTROPY: Axis("loss L", -1.4, 7), SQUARED_ERROR: Axis("loss L", -0.28, 1.4)}
    return Backdrop(
        [panel(loss.key, f"A step on {loss.name}", W_AXIS, axis) for loss, axis in heights.items()],
        card(f"The row has y = {state['target']}", "z = wx + b = <b>[[z]]</b>", "p = σ(z) = <b>[[p]]</b>")
        + "".join(
            card(
                named(loss),
                f"∂L/∂w = dL/dz × x = [[{loss.key}-gradient]] × [[x]] = [[{loss.key}-slope]]",
                f"new w = [[w]] − [[alpha]] × [[{loss.key}-slope-term]] = <b>[[{loss.key}-new]]</b>",
            )
            for loss in heights
        )
        + aside("A full step moves b as well, by the learning rate times dL/dz. These curves hold b still."),
        "From w = [[w]], one step leads to w = [[ce-new]] under cross-entropy and [[se-new]] under squared error.",
    )


def frame(state: State) -> Frame:
    w, b, x, rate, y = state["w0"], state["b0"], state["input"], state["alpha"], int(state["target"])
    z, along = w * x + b, W_AXIS.span(85)
    marks = {}
    texts: dict[str, Text] = {
        "w": each(chosen, w),
        "x": terms(each(chosen, x)),
        "alpha": each(chosen, rate),
        "z": each(chosen, z.round(12)),
        "p": each(chance, sigmoid(z), sigmoid(-z)),
    }
    for loss in LOSSES:
        value, gradient, key, pen = loss.value(z, y), loss.gradient(z, y), loss.key, ink(loss)
        slope = gradient * x
        new = (w - rate * slope).round(12)
        after = loss.value(new * x + b, y)
        texts |= {f"{key}-gradient": numbers(gradient), f"{key}-slope": numbers(slope), f"{key}-new": numbers(new)}
        texts[f"{key}-slope-term"] = terms(numbers(slope))
        marks[key] = [
            stems(new, 0, after, GUIDE, 1.5),
            line(along, loss.value(along * x + b, y), pen),
            line(w + TANGENT, value + slope * TANGENT, TEXT, 2),
            point(new, after, pen),
            point(new, 0, pen, [f"new w = {text}" for text in numbers(new)], "s", size=0),
            point(w, value, TEXT, shape="ring"),
            label(w, value, "start", TEXT, "n"),
        ]
    return Frame(marks, texts)


FIGURE = Scene(
    "One step of gradient descent, worked out",
    (
        slider("w0", "Weight w", 1.5, steps(-3, 3, 0.05)),
        slider("b0", "Bias b", 0, steps(-3, 3, 0.05)),
        slider("input", "Feature x", 2, steps(-3, 3, 0.1)),
        slider("alpha", "Learning rate α", 0.5, steps(0.05, 1, 0.025)),
        Choice("target", "Label", {"0": "y = 0", "1": "y = 1"}),
    ),
    backdrop,
    frame,
    depends=("target",),
    swept=("w0", "b0", "input", "alpha"),
)
