"""Three formulas for cross-entropy, each computed in the floating-point type that the reader picks."""

import numpy as np

from ..figure.controls import Choice, preset, slider, steps
from ..figure.formats import chance, chosen, each, number, power, short
from ..figure.marks import GREY, GUIDE, OTHER_LOSS, TEXT, area, dots, ink, label, line, part
from ..figure.panels import Axis, panel
from ..figure.payloads import Mark, Panel, Text
from ..figure.readouts import aside, card
from ..figure.scene import Backdrop, Frame, Scene, State
from ..maths.checks import Floats
from ..maths.losses import CROSS_ENTROPY, sigmoid
from ..maths.precision import (
    EPSILON,
    after_a_sigmoid,
    clipped,
    from_logits,
    rounded_sigmoid,
    rounding_point,
    textbook,
)

REACH = 40
Z_AXIS = Axis("score z", -REACH - 1, REACH + 1)
ZERO = -18.5
"""Where the logarithmic axis shows an exact 0."""
GAP_AXIS = Axis("1 − p", ZERO - 1, 1, {0: "1", **{k: power(k) for k in (-5, -10, -15)}, ZERO: "0"})
SCORES = Z_AXIS.span(821)

# In drawing order, and ever thinner, so that all three show where they agree.
FORMULAS = {"logits": from_logits, "clipped": clipped, "textbook": textbook}
NAMES = {"logits": "from logits", "clipped": "clipped", "textbook": "textbook"}
PENS = {"logits": ink(CROSS_ENTROPY), "clipped": OTHER_LOSS, "textbook": TEXT}
WIDTHS = {"logits": 7, "clipped": 4.5, "textbook": 2}
LIFTS = {"logits": 0.08, "clipped": -0.08, "textbook": 0.15}
"""How far above its dot each formula is named, as a share of the panel's height."""


def written(value: float) -> str:
    return "NaN" if np.isnan(value) else number(value)


def computed(key: str, z: Floats, state: State) -> dict[str, Floats]:
    """One formula's loss and gradient, with every operation rounded to the chosen type."""
    rounded, y = z.astype(state["type"]), int(state["y"])
    if state["sigmoid"] == "twice":
        loss, gradient = after_a_sigmoid(FORMULAS[key], rounded, y)
    else:
        loss, gradient = FORMULAS[key](rounded, y)
    return {"loss": loss.astype(float), "gradient": gradient.astype(float)}


def _gap(z: Floats, dtype: str) -> Floats:
    """1 − p, as the type holds it."""
    return (1 - rounded_sigmoid(z.astype(dtype))).astype(float)


def _on_gap_axis(gap: Floats) -> Floats:
    return np.log10(np.maximum(gap, 10**ZERO))


def _axes(state: State) -> dict[str, Axis]:
    loss = Axis("loss L", -0.3, 3) if state["sigmoid"] == "twice" else Axis("loss L", -5, REACH + 8)
    y = int(state["y"])
    return {"loss": loss, "gradient": Axis("gradient dL/dz", -0.25 - y, 1.55 - y)}


def _shading(dtype: str, y: Axis) -> list[Mark]:
    """The scores at which p is exactly 0 or 1."""
    heights = [y.low, y.low, y.high, y.high]
    ends = ((rounding_point(dtype, 0), Z_AXIS.low), (rounding_point(dtype, 1), Z_AXIS.high))
    return [area([start, end, end, start], heights, GREY, 0.15) for start, end in ends if abs(start) < REACH]


def _curves_panel(name: str, state: State) -> Panel:
    y = _axes(state)[name]
    if state["sigmoid"] == "once":
        marks = _shading(state["type"], y)
    else:
        once = computed("logits", SCORES, state | {"sigmoid": "once"})[name]
        named_at = np.abs(once - (0.3 * y.low + 0.7 * y.high)).argmin()
        marks = [line(SCORES, once, GUIDE, 2), label(SCORES[named_at], once[named_at], "one sigmoid", GREY, "w")]
    for key in FORMULAS:
        heights = computed(key, SCORES, state)[name]
        finite = np.isfinite(heights)
        marks += part(key, line(SCORES[finite], heights[finite], PENS[key], WIDTHS[key]))
    return panel(name, f"The {name} for y = {state['y']}, in {state['type']}", Z_AXIS, y, marks=marks)


def _gap_panel(dtype: str) -> Panel:
    marks = [
        *_shading(dtype, GAP_AXIS),
        line(SCORES, np.log10(sigmoid(-SCORES)), GUIDE, 2),
        line(SCORES, _on_gap_axis(_gap(SCORES, dtype)), TEXT, 2.5),
    ]
    return panel("gap", f"1 − p in {dtype} (dotted: on paper)", Z_AXIS, GAP_AXIS, marks=marks)


def backdrop(state: State) -> Backdrop:
    dtype, y = state["type"], state["y"]
    shaded = f"σ(z) is exactly 1 past z = {short(rounding_point(dtype, 1))}"
    if rounding_point(dtype, 0) > -REACH:
        shaded += f", and exactly 0 below z = {short(rounding_point(dtype, 0))}"
    return Backdrop(
        [_curves_panel("loss", state), _curves_panel("gradient", state), _gap_panel(dtype)],
        "".join(
            card(
                PENS[key].tint(NAMES[key].capitalize()),
                f"loss <b>[[{key}-loss]]</b>",
                f"gradient <b>[[{key}-gradient]]</b>",
            )
            for key in reversed(FORMULAS)
        )
        + aside(f"In {dtype}, {shaded} (shaded). Clipping keeps p at least {number(EPSILON)} from 0 and 1, if it can."),
        f"In {dtype}, with the sigmoid applied {state['sigmoid']}, at z = [[z]] and y = {y} the textbook formula’s "
        "loss is [[textbook-loss]], the clipped one’s [[clipped-loss]] and the loss from logits [[logits-loss]].",
        [
            preset("NaN from a right answer", z=20, y="1", type="float32", sigmoid="once"),
            preset("No gradient after clipping", z=25, y="0", type="float32", sigmoid="once"),
            preset("Clipping fails in float16", z=10, y="0", type="float16", sigmoid="once"),
        ],
    )


def frame(state: State) -> Frame:
    z, gap = state["z"], _gap(state["z"], state["type"])
    texts: dict[str, Text] = {"z": each(chosen, z), "gap": each(written, gap)}
    texts["exact-gap"] = each(chance, sigmoid(-z), sigmoid(z))
    marks: dict[str, list[Mark]] = {"loss": [], "gradient": [], "gap": [dots(z, _on_gap_axis(gap), TEXT, 7)]}
    axes = _axes(state)
    for key in FORMULAS:
        for name, values in computed(key, z, state).items():
            texts[f"{key}-{name}"] = each(written, values)
            # A value that is not finite has no place on the axis, so it is written along the top.
            finite, axis = np.isfinite(values), axes[name]
            named_at = np.where(finite, values + LIFTS[key] * (axis.high - axis.low), axis.high)
            names = each(lambda value, key=key: _caption(NAMES[key], value), values)
            marks[name] += part(
                key,
                dots(z, np.where(finite, values, np.nan), PENS[key], 3 + WIDTHS[key], "circle"),
                label(z, named_at, names, PENS[key]),
            )
    return Frame(marks, texts)


def _caption(name: str, value: float) -> str:
    return name if np.isfinite(value) else f"{name}: {written(value)}"


FIGURE = Scene(
    "Three formulas for one loss, in floating point",
    (
        slider("z", "Score z", 20, steps(-REACH, REACH, 0.1)),
        Choice("y", "Label", {"0": "y = 0", "1": "y = 1"}),
        Choice("type", "Number type", {name: name for name in ("float32", "float16", "float64")}),
        Choice("sigmoid", "Sigmoid applied", {"once": "Once", "twice": "Twice"}),
    ),
    backdrop,
    frame,
    depends=("y", "type", "sigmoid"),
    swept=("z",),
)
