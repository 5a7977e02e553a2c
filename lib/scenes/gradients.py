"""The sigmoid, both losses and both gradients against z, with the chain rule factor by factor."""

import numpy as np

from ..figure.controls import Choice, Number, preset, steps
from ..figure.formats import chance, chosen, each, numbers, ratio, terms
from ..figure.marks import GREY, GUIDE, TEXT, area, ink, label, line, named, part, point, stems
from ..figure.panels import Axis, curve, level, panel, unit_axis
from ..figure.payloads import Text
from ..figure.readouts import card, fraction, grid
from ..figure.scene import Backdrop, Frame, Scene, State
from ..maths.checks import Floats
from ..maths.losses import CROSS_ENTROPY, LOSSES, SQUARED_ERROR, logit, sigmoid

Z_AXIS = Axis("score z", -8.4, 8.4)
_TAIL = (0.001, 0.002, 0.003, 0.005)
P_STOPS = (*_TAIL, *steps(0.01, 0.99, 0.01), *(round(1 - p, 9) for p in reversed(_TAIL)))
Z_STOPS = steps(-8, 8, 0.05)


def tie(state: State) -> State:
    if state["z"] is None:
        return state | {"z": logit(state["p"])}
    return state | {"p": sigmoid(state["z"])}


def sweep() -> dict[str, Floats]:
    """One table serves both sliders."""
    return {"z": np.append(Z_STOPS, logit(P_STOPS)), "p": np.append(sigmoid(Z_STOPS), P_STOPS)}


def _chain_rule() -> str:
    cancels = "<s>p(1 − p)</s>"
    factors = {
        CROSS_ENTROPY: (fraction("p − y", cancels), cancels, "p − y"),
        SQUARED_ERROR: ("2(p − y)", "p(1 − p)", "2(p − y) p(1 − p)"),
    }
    return grid(
        ["Chain rule", "the loss’s slope, dL/dp", "× the sigmoid’s slope, dp/dz", "= the gradient, dL/dz"],
        [
            [
                named(loss),
                f"{outer} = [[{loss.key}-outer]]",
                f"{inner} = [[sigmoid-slope]]",
                f"{product} = <b>[[{loss.key}-gradient]]</b>",
            ]
            for loss, (outer, inner, product) in factors.items()
        ],
    )


def backdrop(state: State) -> Backdrop:
    y, z = int(state["y"]), Z_AXIS.span(169)
    wrong = 1 - 2 * y  # the direction of z in which the model is wrong
    peak = z[np.abs(SQUARED_ERROR.gradient(z, y)).argmax()]
    slopes = Axis("gradient dL/dz", -y - 0.12, 1.12 - y)
    fading = area([peak, 9 * wrong, 9 * wrong, peak], [-2, -2, 2, 2], ink(SQUARED_ERROR), 0.13)
    ce, se = ink(CROSS_ENTROPY), ink(SQUARED_ERROR)
    return Backdrop(
        [
            panel(
                "sigmoid",
                "The sigmoid turns z into p",
                Z_AXIS,
                unit_axis("p = σ(z)", 0.12),
                [level(Z_AXIS, y, GUIDE, part="truth"), curve(z, sigmoid(z), GREY)],
                part("truth", label(4.5 * wrong, y, f"the label, y = {y}", TEXT, "s" if y else "n")),
                weight=0.85,
            ),
            panel(
                "loss",
                f"The loss when y = {y}, with its tangent",
                Z_AXIS,
                Axis("loss L", -0.9, 8.6),
                [curve(z, loss.value(z, y), ink(loss)) for loss in LOSSES],
                [
                    label(3.4 * wrong, 3.8, "cross-entropy", ce, "e" if y else "w"),
                    label(4.2 * wrong, 0.3, "squared error", se, "s"),
                ],
            ),
            panel(
                "gradient",
                f"The gradient when y = {y}",
                Z_AXIS,
                slopes,
                [curve(z, loss.gradient(z, y), ink(loss)) for loss in LOSSES],
                [
                    fading,
                    label(0.6 * wrong, 0.74 * wrong, "cross-entropy", ce, "e" if y else "w"),
                    label(1.5 * wrong, 0.0, "squared error", se, "s" if wrong > 0 else "n"),
                    label(4.7 * wrong, 0.5 * wrong, "squared error’s\ngradient fades here", se),
                ],
                weight=1.1,
            ),
        ],
        _chain_rule() + card("Ratio of the gradients", '<b class="large">[[ratio]]</b>'),
        f"The label is y = {y}. At z = [[z]], p = [[p]]. Cross-entropy is [[ce]] with gradient [[ce-gradient]]; "
        "squared error is [[se]] with gradient [[se-gradient]]. The ratio of the gradients is [[ratio]].",
        [
            preset("Confidently wrong", p=0.001 if y else 0.999),
            preset("Squared error’s largest gradient", p=round(abs(y - 2 / 3), 4)),
            preset("Undecided", p=0.5),
            preset("Confidently right", p=0.99 if y else 0.01),
        ],
    )


def frame(state: State) -> Frame:
    z, p, y = state["z"], state["p"], int(state["y"])
    sigmoid_slope = CROSS_ENTROPY.curvature(z, y)
    reach = np.array([-1.6, 1.6])
    shown_p = each(chance, p, sigmoid(-z))
    marks = {
        "sigmoid": [
            stems(z, -1, p, GUIDE, 1.5),
            line(z + reach, p + sigmoid_slope * reach, TEXT, 2),
            point(z, p, TEXT, [f"p = {text}" for text in shown_p], "se" if y == 0 else "nw"),
        ],
        "loss": [stems(z, -1, 9, GUIDE, 1.5)],
        "gradient": [stems(z, -2, 2, GUIDE, 1.5)],
    }
    texts: dict[str, Text] = {"z": each(chosen, z), "p": shown_p, "sigmoid-slope": numbers(sigmoid_slope)}
    texts["p-term"] = terms(shown_p)
    texts["sigmoid-slope-term"] = terms(texts["sigmoid-slope"])
    texts["not-p-term"] = terms(each(chance, sigmoid(-z), p))
    for loss in reversed(LOSSES):  # the lower dot's number is placed first
        value, gradient, key = loss.value(z, y), loss.gradient(z, y), loss.key
        texts |= {key: numbers(value), f"{key}-gradient": numbers(gradient)}
        texts[f"{key}-outer"] = numbers(gradient / sigmoid_slope)
        marks["loss"] += [
            *part(key, line(z + reach, value + gradient * reach, TEXT, 2)),
            point(z, value, ink(loss), [f"L = {text}" for text in texts[key]], "ne" if y else "nw"),
        ]
        marks["gradient"].append(point(z, gradient, ink(loss), texts[f"{key}-gradient"], "s" if y else "n"))
    texts["ratio"] = each(ratio, CROSS_ENTROPY.gradient(z, y) / SQUARED_ERROR.gradient(z, y))
    return Frame(marks, texts)


FIGURE = Scene(
    "Squared error’s gradient vanishes when the model is most wrong",
    (
        Number("z", "Score z", None, -100, 100, Z_STOPS, clears=("p",)),
        Number("p", "Probability p", 0.999, 1e-40, 1 - 1e-15, P_STOPS, clears=("z",)),
        Choice("y", "Label", {"0": "y = 0", "1": "y = 1"}),
    ),
    backdrop,
    frame,
    depends=("y",),
    swept=("z", "p"),
    sweep=sweep,
    complete=tie,
)
