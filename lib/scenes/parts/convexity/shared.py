"""The controls and the terrain that all the views share."""

from functools import lru_cache

import numpy as np

from ....data.builtin import O_RINGS, SEPARABLE, TWO_VALLEYS, Dataset
from ....maths.landscape import Window
from ...kit.controls import Choice, Rows
from ...kit.scene import State
from ..terrain import Terrain

WINDOW = Window(w=(-6, 4), b=(-3, 5))
DATA_SETS = {"two-valleys": TWO_VALLEYS, "o-rings": O_RINGS.standardised(), "separable": SEPARABLE}

VIEW = Choice(
    "view",
    "View",
    {"descent": "Descent", "3d": "3-D", "chord": "Chord test", "basins": "Basins", "edit": "Edit the data"},
)
DATA = Choice(
    "data",
    "Data",
    {"two-valleys": "Two valleys", "o-rings": "O-rings", "separable": "Separable"},
    clears=("rows",),
)
ROWS = Rows("rows", -5, 5, fewest=2, most=40)
CONTROLS = (VIEW, DATA, ROWS)
DEPENDS = (DATA.name, ROWS.name)


@lru_cache(maxsize=64)
def _terrain(name: str, rows: tuple[tuple[float, float], ...] | None) -> Terrain:
    if rows is None:
        return Terrain(DATA_SETS[name], WINDOW)
    table = np.array(rows)
    return Terrain(Dataset(table[:, :1], table[:, 1], source=f"{len(rows)} edited rows."), WINDOW)


def terrain(state: State) -> Terrain:
    return _terrain(state["data"], state.get("rows"))
