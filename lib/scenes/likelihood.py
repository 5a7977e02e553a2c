"""Each row's probability of its own label, their product, and the sum of their negative logs."""

import numpy as np

from ..data.builtin import FEW_ROWS
from ..figure.controls import preset, slider, steps
from ..figure.formats import chosen, each, number, numbers, short, terms
from ..figure.marks import CLASSES, GREY, GUIDE, TEXT, ink, label, line, point, stems
from ..figure.panels import Axis, panel
from ..figure.readouts import aside, card
from ..figure.scene import Backdrop, Frame, Scene, State
from ..maths.checks import Floats
from ..maths.cost import scores
from ..maths.fitting import fit
from ..maths.likelihood import own_probability
from ..maths.losses import CROSS_ENTROPY, sigmoid
from .parts.rows import P_AXIS, fitted_curve, label_dots

DATA = FEW_ROWS.rows(np.argsort(FEW_ROWS.x))
X_AXIS, W_AXIS = Axis(DATA.features[0], -3.1, 3.1), Axis("weight w", -1.1, 4.1)
PEN = ink(CROSS_ENTROPY)


BEST = fit(DATA.X, DATA.y)
PEAK = {"w": round(float(BEST.weights[0]), 3), "b": round(BEST.bias, 3)}


def _thetas(w: Floats, b: Floats) -> Floats:
    return np.stack(np.broadcast_arrays(w, b), axis=-1)


def backdrop(state: State) -> Backdrop:
    peak = own_probability(scores(BEST.coefficients, DATA.X), DATA.y).prod()
    rows = range(len(DATA.y))
    return Backdrop(
        [
            panel(
                "rows",
                "The probability given to each label",
                X_AXIS,
                P_AXIS,
                (),
                label_dots(DATA),
                weight=1.4,
            ),
            panel(
                "product",
                "Multiplied together: the likelihood",
                W_AXIS,
                Axis("likelihood", -0.04 * peak, 1.2 * peak),
            ),
            panel("log", "The log-likelihood", W_AXIS, Axis("log-likelihood", -12, 0), steps_only=True),
            panel("sum", "Minus the log-likelihood", W_AXIS, Axis("summed cross-entropy", 0, 12)),
        ],
        card(
            "Multiply the probabilities, or add their negative logs: the same best w and b",
            "likelihood = " + " × ".join(f"[[own{row}]]" for row in rows) + " = <b>[[product]]</b>",
            f"{PEN.tint('−ln likelihood')} = "
            + " + ".join(f"[[log{row}]]" for row in rows)
            + f" = <b>[[sum]]</b> so J = [[sum]] / {len(rows)} = [[mean]]",
        )
        + aside(f"{DATA.source} For ▲ (y = 1) the bar is p, up to the curve. For ○ (y = 0) it is 1 − p, the rest."),
        "At w = [[w]] and b = [[b]] the likelihood of the rows is [[product]], and the sum of "
        "negative logs is [[sum]].",
        [
            preset("The best fit", **PEAK),
            preset("Every row a coin flip", w=0, b=0),
            preset("Overconfident", w=4, b=0),
        ],
    )


def frame(state: State) -> Frame:
    w, b = state["w"], state["b"]
    theta, sweep = _thetas(w, b)[:, 0], W_AXIS.span(131)
    z, along = scores(theta, DATA.X), scores(_thetas(sweep, b), DATA.X)
    own, logs = own_probability(z, DATA.y), CROSS_ENTROPY.value(z, DATA.y)
    product, total = own.prod(axis=1, keepdims=True), logs.sum(axis=1, keepdims=True)
    products = own_probability(along, DATA.y).prod(axis=-1)
    totals = CROSS_ENTROPY.value(along, DATA.y).sum(axis=-1)
    best, p = sweep[products.argmax(axis=1, keepdims=True)], sigmoid(z)
    return Frame(
        {
            "rows": [
                *(stems(DATA.x[DATA.y == y], 1 - y, p[:, DATA.y == y], CLASSES[y], 9) for y in (0, 1)),
                fitted_curve(theta, X_AXIS, GREY, points=61),
                *(
                    point(x, (1 - y + p[:, [row]]) / 2, TEXT, each(short, own[:, row]), "c", size=0)
                    for row, (x, y) in enumerate(zip(DATA.x, DATA.y, strict=True))
                ),
            ],
            "product": [
                stems(best, -1, 1, GUIDE, 1.5),
                label(best, products.max(axis=1, keepdims=True), "peak", TEXT, "ne"),
                line(sweep, products, GREY),
                point(w, product, TEXT, numbers(product, 3), "w"),
            ],
            "log": [
                stems(best, -99, 1, GUIDE, 1.5),
                label(best, -totals.min(axis=1, keepdims=True), "peak", TEXT, "ne"),
                line(sweep, -totals, GREY),
                point(w, -total, TEXT, numbers(-total), "se"),
            ],
            "sum": [
                stems(best, -1, 99, GUIDE, 1.5),
                label(best, totals.min(axis=1, keepdims=True), "bottom", TEXT, "se"),
                line(sweep, totals, PEN),
                point(w, total, PEN, numbers(total), "ne"),
            ],
        },
        {
            "w": each(chosen, w),
            "b": each(chosen, b),
            "product": numbers(product),
            "product-term": terms(numbers(product)),
            "log": numbers(-total),
            "sum": numbers(total),
            "mean": each(number, logs.mean(axis=1)),
            **{f"own{row}": terms(numbers(column, 3)) for row, column in enumerate(own.T)},
            **{f"log{row}": numbers(column, 3) for row, column in enumerate(logs.T)},
        },
    )


FIGURE = Scene(
    "The peak of the likelihood is the bottom of cross-entropy",
    (slider("w", "Weight w", 0.3, steps(-1, 4, 0.05)), slider("b", "Bias b", 0, steps(-3, 3, 0.05))),
    backdrop,
    frame,
    swept=("w", "b"),
)
