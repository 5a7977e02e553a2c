"""Both descents from a dragged start, on contour maps."""

import numpy as np

from ....figure.controls import preset, steps
from ....figure.formats import chosen, each, exact, numbers, short
from ....figure.marks import GUIDE, bars, ink, label, line, named, point
from ....figure.panels import Axis, panel
from ....figure.payloads import Mark, Preset, Text
from ....figure.readouts import aside, card
from ....figure.scene import Backdrop, Frame, Scene, State
from ....maths.checks import Floats
from ....maths.cost import scores
from ....maths.losses import CROSS_ENTROPY, LOSSES, SQUARED_ERROR, sigmoid
from ....maths.metrics import is_right
from ....maths.verdicts import Ending
from ..landscape import Landscape
from ..rows import P_AXIS, feature_axis, fitted_curve, label_dots, legend
from . import runs
from .shared import CONTROLS, DEPENDS, WINDOW, landscape

NO_TREND = 1e-12  # a covariance this small is rounding error
LOSS_AXIS = Axis("loss L", 0, 12.5)


def _presets(land: Landscape) -> list[Preset]:
    """Only the starts that these rows have: with no trend there is no wrong slope, and a plateau may be off the map."""
    presets = [preset("Near zero", w=0.2, b=0)]
    trend = np.cov(land.data.x, land.data.y)[0, 1]  # the best fit's slope has its sign
    if abs(trend) > NO_TREND:
        presets.append(preset("Wrong slope", w=-2 if trend > 0 else 2, b=3))
    w, b = (axis.ravel() for axis in np.meshgrid(steps(-5.5, 3.5, 1), steps(-2.5, 4.5, 1)))
    endings = runs.run(land, SQUARED_ERROR, {"w": w, "b": b}).endings
    if Ending.PLATEAU in endings:
        start = endings.index(Ending.PLATEAU)
        presets.append(preset("Squared error’s plateau", w=float(w[start]), b=float(b[start])))
    return presets


def backdrop(state: State) -> Backdrop:
    land = landscape(state)
    data, rows = land.data, len(land.data.y)
    return Backdrop(
        [
            *(land.contour_map(loss) for loss in LOSSES),
            panel("fits", "The two fits (dotted: start)", feature_axis(data), P_AXIS, marks=label_dots(data)),
            panel("rows", "Rows’ losses at the start", Axis("row", 0.3, rows + 0.7), LOSS_AXIS, weight=0.85),
        ],
        "".join(
            card(
                f"{named(loss)} after {runs.STEPS} steps: <b>[[{loss.key}-fate]]</b>",
                f"J goes from [[{loss.key}-start]] to <b>[[{loss.key}-end]]</b> with [[{loss.key}-right]] of {rows} "
                "rows right",
            )
            for loss in LOSSES
        )
        + aside(f"{data.source} {legend(data)}. {land.account()} Learning rate: {exact(land.rate)}."),
        f"{runs.STEPS} steps of descent from w = [[w]], b = [[b]]. Cross-entropy: [[ce-fate]], at cost [[ce-end]]. "
        "Squared error: [[se-fate]], at cost [[se-end]].",
        _presets(land),
        [runs.start_handle()],
    )


def frame(state: State) -> Frame:
    land, start = landscape(state), runs.starts(state)
    data, axis = land.data, feature_axis(land.data)
    row = np.arange(1, len(data.y) + 1)
    marks: dict[str, list[Mark]] = {"fits": [fitted_curve(start, axis, GUIDE, 2, points=61)], "rows": []}
    texts: dict[str, Text] = {name: each(chosen, state[name]) for name in "wb"}
    for place, loss in enumerate(LOSSES):
        run, key, width = runs.run(land, loss, state), loss.key, 0.84 / len(LOSSES)
        losses = loss.value(scores(start, data.X), data.y)
        mean = losses.mean(axis=1, keepdims=True)
        texts |= {
            f"{key}-fate": run.verdicts,
            f"{key}-start": numbers(mean),
            f"{key}-end": numbers(land.costs[loss].value(run.end)),
            f"{key}-right": each(str, is_right(scores(run.end, data.X), data.y).sum(axis=1)),
        }
        marks[key] = run.marks()
        named_at = axis.low + (axis.high - axis.low) * (0.2 + 0.6 * place / len(LOSSES))
        height = sigmoid(scores(run.end, np.array([[named_at]])))
        marks["fits"] += [
            fitted_curve(run.end, axis, ink(loss), points=61),
            label(named_at, height, loss.name, ink(loss), "n"),
        ]
        marks["rows"] += [
            bars(row - 0.42 + width * (place + 0.5), losses, ink(loss), width),
            line([0, len(row) + 1], mean * [1, 1], ink(loss), 2),
        ]
        # Ahead of the larger means, so that the lowest line's number is placed first.
        marks["rows"].insert(0, point(len(row), mean, ink(loss), [f"J = {short(m)}" for m in mean[:, 0]], "nw", size=0))
        if loss is CROSS_ENTROPY:
            top = losses.max(axis=1, keepdims=True)
            over = each(lambda value: short(value) if value > LOSS_AXIS.high else "", top)
            marks["rows"].append(point(row[losses.argmax(axis=1), None], top, ink(loss), over, size=0))
    return Frame(marks, texts)


def sweep() -> dict[str, Floats]:
    w, b = np.meshgrid(steps(*WINDOW.w, 0.25), steps(*WINDOW.b, 0.4))
    return {"w": w.ravel(), "b": b.ravel()}


SCENE = Scene(
    "Squared error can trap gradient descent",
    (*CONTROLS, *runs.START),
    backdrop,
    frame,
    depends=DEPENDS,
    swept=("w", "b"),
    tabulated=False,
    sweep=sweep,
)
