"""The race from every seed at once: how many steps each run needs."""

from functools import cache

import numpy as np

from ....figure.controls import Choice
from ....figure.formats import exact, percent
from ....figure.marks import GREY, GUIDE, area, dots, ink, label, named
from ....figure.panels import Axis, level, panel
from ....figure.payloads import Mark, Text
from ....figure.readouts import aside, card
from ....figure.scene import Backdrop, Frame, Scene, State
from ....maths.checks import Floats
from ....maths.losses import CROSS_ENTROPY, LOSSES, SQUARED_ERROR, Loss
from ....maths.network import random_network, steps_to_reach
from .shared import DATA, GOAL, RATE, SEEDS, SETUP, SPREADS, START, STEPS, VIEW

BOOST = Choice("boost", "Squared error’s rate", {"1": "The same", "4": "Four times"})
NEVER = 1.1 * STEPS
"""The height at which a run that does not arrive is drawn."""
SEED_AXIS = Axis("seed", SEEDS[0] - 1, SEEDS[-1] + 1, {seed: str(seed) for seed in (1, 5, 10, 15, 20)})
STEPS_AXIS = Axis(
    "steps needed", -20, 1.36 * STEPS, {**{n: str(n) for n in range(0, STEPS + 1, STEPS // 3)}, NEVER: "more"}
)


@cache
def arrivals(loss: Loss, start: str, rate: float) -> Floats:
    starts = np.array([random_network(seed, SPREADS[start]) for seed in SEEDS])
    return steps_to_reach(GOAL, loss, starts, DATA.X, DATA.y, rate, STEPS)


def _results(state: State) -> dict[Loss, Floats]:
    rates = dict.fromkeys(LOSSES, RATE) | {SQUARED_ERROR: RATE * int(state["boost"])}
    return {loss: arrivals(loss, state["start"], rate) for loss, rate in rates.items()}


def backdrop(state: State) -> Backdrop:
    left, right, top = SEED_AXIS.low, SEED_AXIS.high, STEPS_AXIS.high
    marks: list[Mark] = [
        area([left, right, right, left], [STEPS, STEPS, 1.2 * STEPS, 1.2 * STEPS], GREY, 0.12),
        label(left, top, f"● {CROSS_ENTROPY.name}", ink(CROSS_ENTROPY), "se"),
        label(right, top, f"◆ {SQUARED_ERROR.name}", ink(SQUARED_ERROR), "sw"),
        *(dots(SEEDS, np.minimum(steps, NEVER), ink(loss), 6) for loss, steps in _results(state).items()),
    ]
    title = f"Steps to reach {percent(GOAL)} training accuracy"
    return Backdrop(
        [panel("seeds", title, SEED_AXIS, STEPS_AXIS, [level(SEED_AXIS, STEPS, GUIDE)], marks)],
        "".join(
            card(
                named(loss),
                f"median <b>[[{loss.key}-median]]</b> steps",
                f"<b>[[{loss.key}-late]]</b> of {len(SEEDS)} runs are not there by step {STEPS}",
            )
            for loss in LOSSES
        )
        + aside(f"{SETUP} Each seed draws other starting weights. Cross-entropy’s learning rate is {exact(RATE)}."),
        f"{SETUP} Over {len(SEEDS)} seeds, the median run reaches {percent(GOAL)} accuracy in [[ce-median]] steps "
        "under cross-entropy and [[se-median]] under squared error.",
    )


def frame(state: State) -> Frame:
    texts: dict[str, Text] = {}
    for loss, steps in _results(state).items():
        median = float(np.median(steps))
        texts[f"{loss.key}-median"] = exact(median) if np.isfinite(median) else f"over {STEPS}"
        texts[f"{loss.key}-late"] = str(np.isinf(steps).sum())
    return Frame(texts=texts)


SCENE = Scene("The same race from many starts", (VIEW, START, BOOST), backdrop, frame, depends=("start", "boost"))
