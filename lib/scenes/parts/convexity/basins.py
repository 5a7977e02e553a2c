"""Every start, coloured by where descent from it ends."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from ....figure.formats import chosen, exact, percent
from ....figure.marks import GREY, field, ink, named
from ....figure.payloads import Mark, Text
from ....figure.readouts import aside, card
from ....figure.scene import Backdrop, Frame, Scene, State
from ....maths.losses import LOSSES, Loss
from ....maths.verdicts import NO_MINIMUM, Ending, Minimum
from ..landscape import Landscape
from . import runs
from .shared import CONTROLS, DEPENDS, WINDOW, landscape

SIZE, STEPS = 61, 1000
PIXELS = 4  # to a start, which leaves room for hatching
CLEAR, PLAIN, HATCH, SPECK = range(4)  # places in a picture's palette


def basin_map(land: Landscape, loss: Loss) -> NDArray[np.int_]:
    """The index of the minimum that each start on the map reaches."""
    return land.judges[loss].basins(WINDOW.grid(SIZE), land.rate, STEPS).reshape(SIZE, SIZE)


_kept_basin_map = lru_cache(maxsize=32)(basin_map)


def _ends_at(land: Landscape, loss: Loss, kind: Minimum) -> NDArray[np.bool_]:
    indices = [index for index, its in enumerate(land.judges[loss].kinds) if its is kind]
    return np.isin(_kept_basin_map(land, loss), indices)


def _picture(land: Landscape, loss: Loss) -> Mark:
    """Plain for a best fit, hatched for a trap, and dotted where no minimum has been reached."""

    def pixels(starts: NDArray[np.generic]) -> np.ndarray:
        # The outer starts lie on the panel's edge, so only half of their cells shows.
        inner = slice(PIXELS // 2, -PIXELS // 2)
        return starts.repeat(PIXELS, axis=0).repeat(PIXELS, axis=1)[inner, inner]

    reached = pixels(_kept_basin_map(land, loss))
    row, column = np.indices(reached.shape)
    on_hatch = (row + np.where(reached % 2, column, -column)) % 10 < 3  # one trap leans left, the next right
    on_speck = (row % 6 < 2) & (column % 6 < 2)
    best, trap = pixels(_ends_at(land, loss, Minimum.BEST)), pixels(_ends_at(land, loss, Minimum.TRAP))
    shade = np.select([best, trap & on_hatch, (reached == NO_MINIMUM) & on_speck], [PLAIN, HATCH, SPECK], CLEAR)
    return field(shade, [GREY.rgba(0), ink(loss).rgba(0.3), ink(loss).rgba(0.55), GREY.rgba(0.45)])


def _shares(loss: Loss) -> str:
    return (
        f"[[{loss.key}-best]] reach a best fit (plain), [[{loss.key}-trap]] a trap (hatched), and "
        f"[[{loss.key}-neither]] no minimum (dotted)"
    )


def backdrop(state: State) -> Backdrop:
    land = landscape(state)
    return Backdrop(
        [
            land.blank_map(loss, [], [_picture(land, loss), *land.minimum_marks(loss)])
            | {"title": f"Where each start ends under {loss.name}"}
            for loss in LOSSES
        ],
        "".join(
            card(
                f"{named(loss)}, this start, after {STEPS:,} steps: <b>[[{loss.key}-fate]]</b>",
                f"Of all starts, {_shares(loss)}.",
            )
            for loss in LOSSES
        )
        + aside(
            f"{SIZE} × {SIZE} starts, {STEPS:,} steps each at learning rate {exact(land.rate)}, small enough that "
            f"no step goes uphill. {land.account()}"
        ),
        "".join(f"Under {loss.name}, of all starts {_shares(loss)}. " for loss in LOSSES)
        + "Squared error from w = [[w]], b = [[b]]: [[se-fate]].",
        pointers=[runs.start_handle()],
    )


def _run(land: Landscape, loss: Loss, state: State) -> runs.Run:
    """Most runs settle within the usual few steps, which is quicker to find out than to take all STEPS."""
    if len(land.minima[loss]):
        short_run = runs.run(land, loss, state)
        if short_run.endings[0] in (Ending.CONVERGED, Ending.TRAPPED):
            return short_run
    return runs.run(land, loss, state, STEPS)


def frame(state: State) -> Frame:
    land = landscape(state)
    marks: dict[str, list[Mark]] = {}
    texts: dict[str, Text] = {name: chosen(state[name]) for name in "wb"}
    for loss in LOSSES:
        run = _run(land, loss, state)
        marks[loss.key] = run.marks()
        texts |= {
            f"{loss.key}-fate": run.verdicts,
            f"{loss.key}-best": percent(_ends_at(land, loss, Minimum.BEST).mean()),
            f"{loss.key}-trap": percent(_ends_at(land, loss, Minimum.TRAP).mean()),
            f"{loss.key}-neither": percent(np.mean(_kept_basin_map(land, loss) == NO_MINIMUM)),
        }
    return Frame(marks, texts)


SCENE = Scene("Where every start ends up", (*CONTROLS, *runs.START), backdrop, frame, depends=DEPENDS)
