"""Both losses against p, for each label, with the formula filled in."""

from decimal import Decimal

import numpy as np

from ..figure.controls import Number, preset
from ..figure.formats import chance, each, numbers, terms
from ..figure.marks import named
from ..figure.payloads import Text
from ..figure.readouts import aside, card
from ..figure.scene import Backdrop, Frame, Scene, State
from ..maths.losses import CROSS_ENTROPY, LOSSES, SQUARED_ERROR
from .parts.one_row import P_STOPS, loss_marks, loss_panel


def _formula(y: int) -> str:
    parts = [f"{y} × ln [[p-term]]", f"{1 - y} × ln [[not-p-term]]"]
    parts[y] = f'<span class="faded">{parts[y]}</span>'
    return card(
        f"If y = {y}, the model gave what happened a probability of {'[[p]]' if y else '[[not-p]]'}",
        f"{named(CROSS_ENTROPY)} = −[ {' + '.join(parts)} ] = <b>[[ce{y}]]</b>",
        f"{named(SQUARED_ERROR)} = ([[p-term]] − {y})² = <b>[[se{y}]]</b>",
    )


def backdrop(state: State) -> Backdrop:
    return Backdrop(
        [loss_panel("y1", "If there is a claim: y = 1", 1), loss_panel("y0", "If there is no claim: y = 0", 0)],
        _formula(1)
        + _formula(0)
        + aside(
            "The label switches off the term that is struck out, whatever its logarithm. The slider is stretched at "
            "both ends."
        ),
        "At p = [[p]], if y = 1, cross-entropy is [[ce1]] and squared error [[se1]]. "
        "If y = 0, cross-entropy is [[ce0]] and squared error [[se0]].",
        [
            preset("A coin flip", p=0.5),
            preset("Confidently right (y = 1)", p=0.99),
            preset("Confidently wrong (y = 1)", p=0.001),
        ],
    )


def frame(state: State) -> Frame:
    p = state["p"]
    # In decimal, so that 1 − 0.999999 reads 0.000001 and not the nearest double's 0.00000100000000003.
    not_p = np.array([float(1 - Decimal(repr(value))) for value in p.ravel().tolist()])[:, None]
    texts: dict[str, Text] = {}
    for name, shown in (("p", each(chance, p, not_p)), ("not-p", each(chance, not_p, p))):
        texts |= {name: shown, f"{name}-term": terms(shown)}
    texts |= {f"{loss.key}{y}": numbers(loss.from_probability(p, y)) for loss in LOSSES for y in (0, 1)}
    return Frame({f"y{y}": loss_marks(p, y) for y in (0, 1)}, texts)


FIGURE = Scene(
    "Cross-entropy has no ceiling",
    (Number("p", "Probability p", 0.02, 0, 1, P_STOPS),),
    backdrop,
    frame,
    swept=("p",),
)
