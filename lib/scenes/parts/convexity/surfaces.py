"""Both descents on 3-D surfaces."""

from ....figure.controls import Camera
from ....figure.formats import chosen, number
from ....figure.marks import TEXT, ink, line, named, packed, point
from ....figure.panels import Axis, panel
from ....figure.payloads import Mark, Panel, Text
from ....figure.readouts import aside, card
from ....figure.scene import Backdrop, Frame, Scene, State
from ....maths.losses import LOSSES, SQUARED_ERROR, Loss
from ..landscape import Landscape
from . import runs
from .shared import CONTROLS, DEPENDS, landscape

SIZE = 61  # Plotly doubles a grid until it has 120 points a side, so a slightly coarser one is slower to draw
LIFT = 0.015  # of the surface's height: marks float clear of it, or it would hide them


def _surface(land: Landscape, loss: Loss) -> Panel:
    w, b = land.window.axes(SIZE)
    heights = land.heights(loss, len(w))
    trace = {
        "type": "surface",
        "x": packed(w),
        "y": packed(b),
        "z": packed(heights),
        "surfacecolor": packed(land.depths(loss, len(w)).round(1)),
        "colorscale": [[0, "#eceef2"], [1, ink(loss).colour]],
        "showscale": False,
        "hoverinfo": "skip",
        "lighting": {"ambient": 0.75, "diffuse": 0.45},
    }
    axes = Axis("w", *land.window.w), Axis("b", *land.window.b)
    height = Axis("J", 0, 1.1 * float(heights.max()))
    return panel(f"{loss.key}-3d", f"{loss.name.capitalize()} (drag to turn)", *axes, [trace], z=height, weight=1.4)


def backdrop(state: State) -> Backdrop:
    land = landscape(state)
    return Backdrop(
        [*(_surface(land, loss) for loss in LOSSES), land.contour_map(SQUARED_ERROR)],
        "".join(
            card(
                f"{named(loss)} after {runs.STEPS} steps: <b>[[{loss.key}-fate]]</b>",
                f"J goes from [[{loss.key}-start]] to <b>[[{loss.key}-end]]</b>",
            )
            for loss in LOSSES
        )
        + aside(f"{land.data.source} {land.account()}"),
        "Two surfaces over w and b, with descent from w = [[w]], b = [[b]]. Cross-entropy: [[ce-fate]]. Squared "
        "error: [[se-fate]].",
        pointers=[runs.start_handle((SQUARED_ERROR,))],
    )


def frame(state: State) -> Frame:
    land = landscape(state)
    marks: dict[str, list[Mark]] = {}
    texts: dict[str, Text] = {name: chosen(state[name]) for name in "wb"}
    for loss in LOSSES:
        run, key = runs.run(land, loss, state), loss.key
        (w, b), height = run.path[0].T, land.costs[loss].value(run.path[0])
        lift = LIFT * land.heights(loss, 5).max()
        marks[f"{key}-3d"] = [
            line(w, b, TEXT, 6, z=height + lift),
            point(w[0], b[0], TEXT, "start", z=height[0] + lift),
            *(
                point(at[0], at[1], TEXT, name, "s", z=land.costs[loss].value(at) + lift, shape="square")
                for at, name in zip(land.minima[loss], land.judges[loss].kinds, strict=True)
            ),
        ]
        marks[key] = run.marks()
        texts |= {
            f"{key}-fate": run.verdicts,
            f"{key}-start": number(height[0]),
            f"{key}-end": number(height[-1]),
        }
    return Frame(marks, texts)


CAMERAS = tuple(Camera(f"{loss.key}-3d") for loss in LOSSES)
SCENE = Scene("The two cost surfaces in 3-D", (*CONTROLS, *runs.START, *CAMERAS), backdrop, frame, depends=DEPENDS)
