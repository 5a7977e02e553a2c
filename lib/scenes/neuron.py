"""One neuron learns one row under each loss, from the same start and at the same rate.

The set-up is Michael Nielsen's, from chapter 3 of Neural Networks and Deep Learning.
"""

from functools import cache

import numpy as np

from ..figure.controls import Choice, slider, steps
from ..figure.formats import each, exact, numbers
from ..figure.marks import GUIDE, TEXT, ink, label, line, named, point
from ..figure.panels import Axis, curve, level, panel, unit_axis
from ..figure.payloads import Mark, Text
from ..figure.readouts import aside, card
from ..figure.scene import Backdrop, Frame, Scene, State
from ..maths.checks import Floats
from ..maths.cost import Cost, scores
from ..maths.descent import descend, first_step
from ..maths.losses import LOSSES, Loss, sigmoid

RATE, STEPS = 0.15, 300
STARTS = {"bad": (2.0, 2.0), "mild": (0.6, 0.9)}
STEP_AXIS = Axis("training step", -4, STEPS + 4)


@cache
def run(loss: Loss, start: str) -> Floats:
    """The score z at each step, for input x = 1 and label y = 0."""
    x = np.ones((1, 1))
    return scores(descend(Cost(loss, x, np.zeros(1)), np.array(STARTS[start]), RATE, STEPS), x)[:, 0]


def crossing(loss: Loss, start: str) -> int | None:
    """The first step at which p is under 0.5."""
    return first_step(run(loss, start) < 0)


def _histories(loss: Loss, start: str) -> dict[str, Floats]:
    return {"p": sigmoid(run(loss, start)), "gradient": loss.gradient(run(loss, start), 0)}


def backdrop(state: State) -> Backdrop:
    start = state["start"]
    w, b = STARTS[start]
    ahead = {
        name: [
            curve(np.arange(STEPS + 1), _histories(loss, start)[name], ink(loss), 1.2, part="ahead") for loss in LOSSES
        ]
        for name in ("p", "gradient")
    }
    return Backdrop(
        [
            panel(
                "p",
                "p, which should fall to 0",
                STEP_AXIS,
                unit_axis("p"),
                [level(STEP_AXIS, 0.5, GUIDE), *ahead["p"]],
                [label(STEPS, 0.5, "p = 0.5", TEXT, "nw")],
            ),
            panel("gradient", "The gradient at each step", STEP_AXIS, unit_axis("gradient dL/dz"), ahead["gradient"]),
        ],
        "".join(
            card(
                named(loss),
                f"p = <b>[[{loss.key}-p]]</b> gradient = [[{loss.key}-gradient]]",
                f"p falls under 0.5 at step <b>[[{loss.key}-crossing]]</b>",
            )
            for loss in LOSSES
        )
        + aside(
            f"One row, with x = 1 and y = 0. Both start at w = {exact(w)}, b = {exact(b)}, with learning rate {RATE}. "
            "The set-up is Michael Nielsen’s (Neural Networks and Deep Learning, chapter 3)."
        ),
        "At step [[step]], p is [[ce-p]] under cross-entropy and [[se-p]] under squared error.",
    )


def frame(state: State) -> Frame:
    step = state["step"].astype(int)
    marks: dict[str, list[Mark]] = {"p": [], "gradient": []}
    texts: dict[str, Text] = {"step": each(str, step)}
    for loss in LOSSES:
        texts[f"{loss.key}-crossing"] = str(crossing(loss, state["start"]))
        for name, history in _histories(loss, state["start"]).items():
            texts[f"{loss.key}-{name}"] = numbers(history[step])
            marks[name] += [
                line(np.arange(STEPS + 1), history, ink(loss), upto=step),
                point(step, history[step], ink(loss), loss.name, "ne"),
            ]
    return Frame(marks, texts)


FIGURE = Scene(
    "One neuron learns under each loss",
    (
        slider("step", "Training step", 30, steps(0, STEPS, 1), whole=True, play=True),
        Choice("start", "Start", {"bad": "Very wrong", "mild": "Mildly wrong"}),
    ),
    backdrop,
    frame,
    depends=("start",),
    swept=("step",),
)
