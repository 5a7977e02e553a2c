"""The rows can be dragged, added, flipped and removed, and the surfaces follow."""

from ....data.builtin import TWO_VALLEYS
from ....figure.controls import preset, row_editor
from ....figure.formats import exact
from ....figure.marks import GUIDE, ink
from ....figure.panels import Axis, panel
from ....figure.payloads import Mark
from ....figure.readouts import aside, card
from ....figure.scene import Backdrop, Frame, Scene, State
from ....maths.losses import LOSSES, SQUARED_ERROR
from ....maths.verdicts import Minimum
from ..rows import P_AXIS, fitted_curve, label_dots
from .shared import CONTROLS, ROWS, landscape

X_AXIS = Axis("feature x", ROWS.low - 0.4, ROWS.high + 0.4)
TRAP_GOES_AT = 2.5  # the two valleys have no trap with their last claim moved to this x


def backdrop(state: State) -> Backdrop:
    land = landscape(state)
    presets = [preset("Undo all edits", data=state["data"])]
    if land.data is TWO_VALLEYS:
        rows = list(zip(land.data.x.tolist(), land.data.y.tolist(), strict=True))
        rows[-1] = (TRAP_GOES_AT, 1)
        # It replaces every row, so it must give way to the reader's own.
        presets.insert(0, {**preset("Remove the trap", rows=ROWS.write(tuple(rows))), "unless": ROWS.name})
    return Backdrop(
        [
            *(land.blank_map(loss, [], []) for loss in LOSSES),
            panel("rows", "Drag a row; click an empty spot to add one", X_AXIS, P_AXIS, weight=1.5),
        ],
        card("What these rows do to the costs", '<span class="two-lines">[[account]]</span>')
        + aside(
            f"Drag a row up or down to flip its label. Up to {ROWS.most} rows, with x from "
            f"{exact(ROWS.low)} to {exact(ROWS.high)}, travel in the link and carry over to the other views. "
            "A dotted curve is the fit in a trap."
        ),
        "[[count]] rows. [[account]]",
        presets,
        [row_editor(ROWS, "rows", land.data.x, land.data.y)],
    )


def frame(state: State) -> Frame:
    land = landscape(state)
    marks: dict[str, list[Mark]] = {loss.key: [land.moving_map(loss), *land.minimum_marks(loss)] for loss in LOSSES}
    marks["rows"] = [
        *(fitted_curve(trap, X_AXIS, GUIDE, 2.5) for trap in land.minima_of_kind(SQUARED_ERROR, Minimum.TRAP)),
        *(fitted_curve(best, X_AXIS, ink(loss)) for loss in LOSSES for best in land.minima_of_kind(loss, Minimum.BEST)),
        *label_dots(land.data, 6.5),
    ]
    return Frame(marks, {"account": land.account(), "count": str(len(land.data.y))})


SCENE = Scene("Make the second valley appear and vanish", CONTROLS, backdrop, frame, depends=("data",))
