"""Linear regression is solved at once; logistic regression, though convex, has to iterate."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from ..data.builtin import two_penguins
from ..figure.controls import decades, slider
from ..figure.formats import each, exact, power, short
from ..figure.marks import GREY, GUIDE, TEXT, Ink, dots, ink, label, point, stems
from ..figure.panels import Axis, curve, level, panel
from ..figure.payloads import Text
from ..figure.readouts import aside, grid
from ..figure.scene import Backdrop, Frame, Scene, State
from ..maths.checks import Floats
from ..maths.cost import Cost
from ..maths.descent import descend
from ..maths.landscape import stable_rate
from ..maths.linear import linear_gradient, normal_equation
from ..maths.losses import CROSS_ENTROPY
from ..maths.newton import newton_steps

STEPS = 2000
DONE = 1e-8  # a gradient this small counts as solved
ROUNDING = 1e-15  # and one this small is rounding error
DATA = two_penguins()


@dataclass(frozen=True)
class Method:
    model: str
    name: str
    pen: Ink
    named_at: int
    """The step beside which its curve is labelled."""


METHODS = {
    "linear": Method("Linear regression", "closed form", Ink(GREY.colour, shape="square"), 1),
    "newton": Method("Logistic regression", "Newton’s method", Ink(ink(CROSS_ENTROPY).colour, shape="triangle"), 7),
    "descent": Method("Logistic regression", "gradient descent", ink(CROSS_ENTROPY), 60),
}


@cache
def gradient_sizes() -> dict[str, Floats]:
    """The size of each method's gradient after 1, 2, … steps from zero."""
    cost, zero = Cost(CROSS_ENTROPY, DATA.X, DATA.y), np.zeros(3)
    linear = normal_equation(DATA.X, DATA.y)[None]
    newton = np.array(list(newton_steps(cost, zero)))[1:]
    descent = descend(cost, zero, stable_rate(DATA.X), STEPS)[1:]
    gradients = {
        "linear": linear_gradient(linear, DATA.X, DATA.y),
        "newton": cost.gradient(newton),
        "descent": cost.gradient(descent),
    }
    return {name: np.linalg.norm(gradient, axis=1) for name, gradient in gradients.items()}


def steps_needed(method: str) -> int:
    return int(np.flatnonzero(gradient_sizes()[method] < DONE)[0]) + 1


def _height(size: Floats) -> Floats:
    return np.log10(np.maximum(size, ROUNDING))


def backdrop(state: State) -> Backdrop:
    x = Axis("steps taken", -0.1, np.log10(STEPS) + 0.1, {0: "1", 1: "10", 2: "100", 3: "1,000"})
    y = Axis("size of the gradient", -16.5, 1, {e: power(e) if e else "1" for e in (0, -5, -10, -15)})
    traces = [level(x, np.log10(DONE), GUIDE)]
    marks = [label(1.6, np.log10(DONE), "solved below here", TEXT, "n")]
    for name, method in METHODS.items():
        height = _height(gradient_sizes()[name])
        along, at = np.log10(np.arange(1, len(height) + 1)), method.named_at - 1
        traces.append(curve(along, height, method.pen))
        marks.append(dots(along[:10], height[:10], method.pen, 4))
        marks.append(label(along[at], height[at], f"{method.model.lower()}:\n{method.name}", method.pen, "ne"))
    return Backdrop(
        [panel("gradient", f"Fitting {len(DATA.y)} real rows, on logarithmic axes", x, y, traces, marks)],
        grid(
            ["", "gradient now", "steps to solve"],
            [
                [
                    f"{method.model}: {method.name}",
                    f"[[{name}-size]]",
                    f"<b>{steps_needed(name):,}</b>",
                ]
                for name, method in METHODS.items()
            ],
        )
        + aside(
            f"{DATA.source} Descent’s learning rate is {exact(stable_rate(DATA.X))}, small enough that no step "
            "can go uphill."
        ),
        "At step [[iteration]] the size of the gradient is [[linear-size]] for the closed form, [[newton-size]] for "
        "Newton’s method and [[descent-size]] for gradient descent.",
    )


def frame(state: State) -> Frame:
    step = state["iteration"].astype(int)
    marks = [stems(np.log10(step), -20, 2, GUIDE, 1.5)]
    texts: dict[str, Text] = {"iteration": each(str, step)}
    for name, size in gradient_sizes().items():
        at = np.minimum(step, len(size)) - 1
        marks.append(point(np.log10(at + 1), _height(size[at]), METHODS[name].pen))
        texts[f"{name}-size"] = each(lambda s: short(s) if s > ROUNDING else "0 (to rounding)", size[at])
    return Frame({"gradient": marks}, texts)


FIGURE = Scene(
    "Convex is not closed-form",
    (
        slider(
            "iteration",
            "Steps taken",
            7,
            tuple(sorted({float(round(s)) for s in decades(1, STEPS, 50)})),
            whole=True,
        ),
    ),
    backdrop,
    frame,
    swept=("iteration",),
)
