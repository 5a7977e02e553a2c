"""With one p for every row, both losses are lowest at the base rate."""

import numpy as np

from ..figure.controls import preset, slider, steps
from ..figure.formats import chosen, each, numbers, percent, short
from ..figure.marks import GUIDE, TEXT, ink, label, line, named, part, point, stems
from ..figure.panels import Axis, curve, level, panel, unit_axis
from ..figure.payloads import Mark, Side, Text
from ..figure.readouts import card
from ..figure.scene import Backdrop, Frame, Scene, State
from ..maths.likelihood import shared_cost
from ..maths.losses import CROSS_ENTROPY, LOSSES, SQUARED_ERROR

SHARES = steps(0.01, 0.99, 0.01)
P = np.array([0.001, 0.004, *SHARES, 0.996, 0.999])


def backdrop(state: State) -> Backdrop:
    ce, base_axis = ink(CROSS_ENTROPY), unit_axis("base rate: the share of rows with y = 1")
    coin = float(shared_cost(CROSS_ENTROPY, 0.5, 0.5))
    return Backdrop(
        [
            panel(
                "costs",
                "The cost if every row gets the same p",
                unit_axis("shared p"),
                Axis("cost J", -0.25, 2),
            ),
            panel(
                "beat",
                "The log loss that a model has to beat",
                base_axis,
                Axis("log loss when ignoring x", 0, 0.85),
                [level(base_axis, coin, GUIDE), curve(P, shared_cost(CROSS_ENTROPY, P, P), ce)],
                [label(0, coin, f"always saying 0.5: {short(coin)}", TEXT, "ne")],
            ),
        ],
        "".join(
            card(
                named(loss),
                f"The cost at p = [[shared]] is [[{loss.key}-now]]",
                f"Its lowest is at p = [[base]] and is <b>[[{loss.key}-least]]</b>",
            )
            for loss in LOSSES
        ),
        "With a base rate of [[share]], both costs are lowest at p = [[base]]. The log loss to beat is [[ce-least]].",
        [
            preset("50% claims", base=0.5),
            preset("70% claims", base=0.7),
            preset("5% claims", base=0.05),
        ],
    )


def frame(state: State) -> Frame:
    base, shared = state["base"], state["shared"]
    costs: list[Mark] = [stems(base, -1, 3, GUIDE, 1.5), label(base, 1.95, "base rate", TEXT, "s")]
    texts: dict[str, Text] = {
        "base": each(chosen, base),
        "share": each(percent, base),
        "shared": each(chosen, shared),
    }
    for loss in LOSSES:
        least, now = shared_cost(loss, base, base), shared_cost(loss, shared, base)
        texts |= {f"{loss.key}-least": numbers(least), f"{loss.key}-now": numbers(now)}
        side: Side = "s" if loss is SQUARED_ERROR else "ne"
        costs += [
            line(P, shared_cost(loss, P, base), ink(loss)),
            *part(loss.key, point(base, least, TEXT, shape="star", size=7)),
            point(shared, now, ink(loss), [f"{loss.name} {text}" for text in numbers(now, 3)], side),
        ]
    beat = point(base, shared_cost(CROSS_ENTROPY, base, base), TEXT, texts["ce-least"], "s", shape="star")
    return Frame({"costs": costs, "beat": [beat]}, texts)


FIGURE = Scene(
    "Both losses are lowest at the base rate",
    (slider("base", "Base rate", 0.7, SHARES), slider("shared", "Shared p", 0.4, SHARES)),
    backdrop,
    frame,
    swept=("base", "shared"),
)
