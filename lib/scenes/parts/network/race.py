"""Both losses train the same network from the same start."""

import numpy as np

from ....figure.controls import slider, steps
from ....figure.formats import each, exact, numbers, percent, power
from ....figure.marks import GUIDE, ink, line, named, point
from ....figure.panels import Axis, curve, level, panel
from ....figure.payloads import Mark, Text
from ....figure.readouts import aside, card
from ....figure.scene import Backdrop, Frame, Scene, State
from ....maths.checks import Floats
from ....maths.descent import first_step
from ....maths.losses import CROSS_ENTROPY, LOSSES, Loss
from ....maths.network import Training
from ..rows import legend, plane_panel
from .shared import ACCURACY_TICKS, DATA, GOAL, MAP_AXES, RATE, SEED, SETUP, START, STEPS, VIEW, probability_map, run

STEP_AXIS = Axis("training step", -8, STEPS + 8)
ACCURACY_AXIS = Axis("training accuracy", 0.2, 1.04, ACCURACY_TICKS)
GRADIENT_AXIS = Axis("size of the gradient", -3, 1.1, {-3: power(-3), -2: "0.01", -1: "0.1", 0: "1", 1: "10"})
EVERY_STEP = np.arange(STEPS + 1)


def _runs(state: State) -> dict[Loss, Training]:
    return {loss: run(loss, state["start"], int(state["seed"])) for loss in LOSSES}


def _heights(training: Training) -> dict[str, Floats]:
    """What each panel of curves draws."""
    return {"accuracy": training.accuracy, "gradient": np.log10(training.first_layer_gradient)}


def _arrival(training: Training) -> str:
    step = first_step(training.accuracy >= GOAL)
    if step is None:
        return f"does not reach {percent(GOAL)} in {STEPS} steps"
    return f"reaches {percent(GOAL)} at step {step}"


def backdrop(state: State) -> Backdrop:
    ahead = {
        name: [curve(EVERY_STEP, _heights(training)[name], ink(loss), 1.2) for loss, training in _runs(state).items()]
        for name in ("accuracy", "gradient")
    }
    goal = level(STEP_AXIS, GOAL, GUIDE)
    return Backdrop(
        [
            *(plane_panel(loss.key, f"Trained on {loss.name}", DATA, axes=MAP_AXES) for loss in LOSSES),
            panel("accuracy", "Accuracy", STEP_AXIS, ACCURACY_AXIS, [goal, *ahead["accuracy"]]),
            panel("gradient", "Gradient at the first layer", STEP_AXIS, GRADIENT_AXIS, ahead["gradient"]),
        ],
        "".join(
            card(
                named(loss),
                f"accuracy <b>[[{loss.key}-accuracy]]</b>; [[{loss.key}-arrives]]",
                f"gradient at the first layer <b>[[{loss.key}-gradient]]</b>",
            )
            for loss in LOSSES
        )
        + aside(f"{SETUP} The seed draws its starting weights, and both runs use learning rate {exact(RATE)}.")
        + aside(f"A deeper colour is a surer prediction. {legend(DATA)}"),
        f"{SETUP} At step [[step]] its accuracy is [[ce-accuracy]] under cross-entropy and [[se-accuracy]] under "
        "squared error.",
    )


def frame(state: State) -> Frame:
    step = state["step"].astype(int)
    marks: dict[str, list[Mark]] = {"accuracy": [], "gradient": []}
    texts: dict[str, Text] = {"step": each(str, step)}
    for loss, training in _runs(state).items():
        texts[f"{loss.key}-accuracy"] = each(percent, training.accuracy[step])
        texts[f"{loss.key}-gradient"] = numbers(training.first_layer_gradient[step], 3)
        texts[f"{loss.key}-arrives"] = _arrival(training)
        marks[loss.key] = [probability_map(training.path[step.ravel()])]
        for name, heights in _heights(training).items():
            marks[name] += [
                line(EVERY_STEP, heights, ink(loss), upto=step),
                point(step, heights[step], ink(loss), loss.name, "ne" if loss is CROSS_ENTROPY else "se"),
            ]
    return Frame(marks, texts)


SCENE = Scene(
    "A small network learns under each loss",
    (VIEW, slider("step", "Training step", 100, steps(0, STEPS, 5), whole=True, play=True), SEED, START),
    backdrop,
    frame,
    depends=("start", "seed"),
    swept=("step",),
)
