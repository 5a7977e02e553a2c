"""A straight line from a trained network to its mirror image. The cost rises above the chord, so it is not convex."""

import numpy as np

from ....figure.controls import slider, steps
from ....figure.formats import chosen, each, numbers, short
from ....figure.marks import GUIDE, TEXT, ink, label, named, point
from ....figure.panels import Axis, curve, panel
from ....figure.payloads import Mark, Text
from ....figure.readouts import aside, card
from ....figure.scene import Backdrop, Frame, Scene, State
from ....maths.checks import Floats
from ....maths.losses import CROSS_ENTROPY, LOSSES, Loss
from ....maths.network import mirror_image, network_scores
from ..rows import legend, plane_panel
from .shared import DATA, MAP_AXES, SEED, SETUP, VIEW, probability_map, run

ALONG_AXIS = Axis("position along the line", -0.1, 1.1, {0: "trained", 0.5: "halfway", 1: "mirror"})
WHOLE_LINE = np.linspace(0, 1, 101)[:, None]


def between(loss: Loss, seed: float, along: Floats) -> Floats:
    """The networks at a column of positions, from the one trained on this loss (0) to its mirror image (1)."""
    trained = run(loss, "mild", int(seed)).path[-1]
    return (1 - along) * trained + along * mirror_image(trained)


def costs(loss: Loss, seed: float, along: Floats) -> Floats:
    return loss.value(network_scores(between(loss, seed, along), DATA.X), DATA.y).mean(axis=1)


def backdrop(state: State) -> Backdrop:
    heights = {loss: costs(loss, state["seed"], WHOLE_LINE) for loss in LOSSES}
    curves = [curve(WHOLE_LINE.ravel(), cost, ink(loss)) for loss, cost in heights.items()]
    chords = [curve([0, 1], cost[[0, -1]], GUIDE, 2, part=loss.key) for loss, cost in heights.items()]
    return Backdrop(
        [
            panel(
                "cost",
                "The cost between two equally good networks",
                ALONG_AXIS,
                Axis("cost J", 0, 1.2 * max(float(cost.max()) for cost in heights.values())),
                [*chords, *curves],
                [label(0.5, heights[CROSS_ENTROPY][0], "chord", TEXT, "n")],
            ),
            plane_panel("map", "Cross-entropy’s network at that position", DATA, axes=MAP_AXES),
        ],
        "".join(
            card(named(loss), f"cost <b>[[{loss.key}-cost]]</b> here, and {short(cost[0])} at both ends")
            for loss, cost in heights.items()
        )
        + aside(f"{SETUP} Each loss trained its own network from the mild start. {legend(DATA)}"),
        f"{SETUP} At position [[along]] on the line from a trained network to its mirror image, the cross-entropy "
        "cost is [[ce-cost]]. At both ends it is [[ce-ends]].",
    )


def frame(state: State) -> Frame:
    along, seed = state["along"], state["seed"]
    marks: list[Mark] = []
    texts: dict[str, Text] = {"along": each(chosen, along)}
    for loss in LOSSES:
        cost = costs(loss, seed, along)
        texts[f"{loss.key}-cost"] = numbers(cost, 3)
        texts[f"{loss.key}-ends"] = short(costs(loss, seed, WHOLE_LINE[:1])[0])
        marks.append(point(along, cost[:, None], ink(loss), loss.name))
    return Frame({"cost": marks, "map": [probability_map(between(CROSS_ENTROPY, seed, along))]}, texts)


SCENE = Scene(
    "With a hidden layer, neither cost is convex",
    (VIEW, slider("along", "Position along the line", 0.2, steps(0, 1, 0.01)), SEED),
    backdrop,
    frame,
    depends=("seed",),
    swept=("along",),
)
