"""Softmax and one-vs-rest fitted to the same three species, with a probe to drag."""

from dataclasses import replace
from functools import cache

import numpy as np

from ..data.builtin import penguins
from ..figure.controls import Number, handle, preset
from ..figure.formats import chosen, number
from ..figure.marks import CLASSES, GREY, GUIDE, TEXT, area, bars, label, line, point
from ..figure.panels import Axis, level, panel
from ..figure.payloads import Mark, Text
from ..figure.readouts import aside, grid
from ..figure.scene import Backdrop, Frame, Scene, State
from ..maths.checks import Floats
from ..maths.cost import scores
from ..maths.losses import sigmoid
from ..maths.scale import Scale
from ..maths.softmax import fit_one_vs_rest, fit_softmax, softmax
from .parts.rows import GLYPHS, legend, plane_panel

BIRDS = replace(penguins(), features=("bill length, mm", "flipper length, mm"))
BILL, FLIPPER = Axis(BIRDS.features[0], 30, 62), Axis(BIRDS.features[1], 168, 236)
MODELS = {"softmax": "Softmax", "rest": "One-vs-rest"}
NAMED_AT = ((33.5, 207), (56, 173), (43, 232))
"""For each species, a place with no birds that lies in its region under both models."""
ROOM_FOR_A_NAME = 0.15


@cache
def coefficients(model: str) -> Floats:
    """Each species' weights and bias, per millimetre."""
    fitted = (fit_softmax if model == "softmax" else fit_one_vs_rest)(BIRDS.standardised().X, BIRDS.y)
    return Scale.of(BIRDS.X).to_own_units(fitted)


def outputs(model: str, bill: float, flipper: float) -> Floats:
    z = scores(coefficients(model), np.array([[bill, flipper]]))[:, 0]
    return softmax(z) if model == "softmax" else sigmoid(z)


def _region(theta: Floats, winner: int) -> Floats:
    """The polygon in which one class has the top score: the window, cut once for each rival."""
    corners = np.array(
        [
            [BILL.low, FLIPPER.low],
            [BILL.high, FLIPPER.low],
            [BILL.high, FLIPPER.high],
            [BILL.low, FLIPPER.high],
        ]
    )
    for rival in np.delete(theta, winner, axis=0):
        lead, kept = scores(theta[winner] - rival, corners), []
        for i in range(len(corners)):
            if (lead[i - 1] > 0) != (lead[i] > 0):
                kept.append(corners[i - 1] + (corners[i] - corners[i - 1]) * lead[i - 1] / (lead[i - 1] - lead[i]))
            if lead[i] > 0:
                kept.append(corners[i])
        corners = np.array(kept)
    return np.vstack([corners, corners[:1]])


def _regions(model: str) -> list[Mark]:
    polygons = [_region(coefficients(model), species).T for species in range(len(BIRDS.classes))]
    return [
        *(area(x, y, pen, 0.14) for (x, y), pen in zip(polygons, CLASSES, strict=True)),
        *(line(x, y, GREY, 1.5) for x, y in polygons),
        *(label(*place, name, pen) for place, name, pen in zip(NAMED_AT, BIRDS.classes, CLASSES, strict=True)),
    ]


def backdrop(state: State) -> Backdrop:
    x = Axis("model", -0.6, 1.6, dict(enumerate(MODELS.values())))
    return Backdrop(
        [
            *(
                plane_panel(model, f"{title}: the winning species", BIRDS, _regions(model), (BILL, FLIPPER))
                for model, title in MODELS.items()
            ),
            panel("sum", "Outputs, stacked", x, Axis("output", 0, 2.3), [level(x, 1, GUIDE)], weight=0.7),
        ],
        grid(
            [
                "At the probe",
                *(f"{glyph} {name}" for glyph, name in zip(GLYPHS, BIRDS.classes, strict=True)),
                "sum",
            ],
            [
                [
                    title,
                    *(f"[[{model}{k}]]" for k in range(len(BIRDS.classes))),
                    f"<b>[[{model}-sum]]</b>",
                ]
                for model, title in MODELS.items()
            ],
        )
        + aside(f"{BIRDS.source} {legend(BIRDS)}"),
        f"{BIRDS.source} "
        "For a bill of [[bill]] mm and a flipper of [[flipper]] mm, softmax picks [[softmax-pick]] and its outputs sum "
        "to [[softmax-sum]]; one-vs-rest picks [[rest-pick]] and its outputs sum to [[rest-sum]].",
        [
            preset("No model wants it", bill=45.5, flipper=202),
            preset("Two models want it", bill=35, flipper=222),
            preset("A typical Adelie", bill=38, flipper=188),
        ],
        [handle("Probe", list(MODELS), "bill", "flipper", step=0.1, text="probe")],
    )


def frame(state: State) -> Frame:
    marks: list[Mark] = []
    texts: dict[str, Text] = {name: chosen(state[name]) for name in ("bill", "flipper")}
    for place, model in enumerate(MODELS):
        p = outputs(model, state["bill"], state["flipper"])
        tops = np.cumsum(p)
        texts |= {f"{model}{k}": number(value, 3) for k, value in enumerate(p)}
        texts |= {f"{model}-sum": number(tops[-1], 3), f"{model}-pick": BIRDS.classes[p.argmax()]}
        for k, pen in enumerate(CLASSES):
            marks.append(bars(place, tops[k], pen, 0.6, tops[k] - p[k]))
            marks.append(label(place, tops[k] - p[k] / 2, BIRDS.classes[k] if p[k] > ROOM_FOR_A_NAME else ""))
        marks.append(point(place, tops[-1], TEXT, f"sum {number(tops[-1], 3)}", size=0))
    return Frame({"sum": marks}, texts)


FIGURE = Scene(
    "One-vs-rest’s outputs need not sum to 1",
    (
        Number("bill", "Bill length, mm", 45.5, BILL.low, BILL.high),
        Number("flipper", "Flipper length, mm", 202, FLIPPER.low, FLIPPER.high),
    ),
    backdrop,
    frame,
)
