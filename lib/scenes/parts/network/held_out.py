"""A long run on few rows, scored on rows that it never saw: log loss rises while accuracy holds."""

from functools import cache

import numpy as np

from ....data.builtin import Dataset, ring
from ....figure.controls import preset, slider, steps
from ....figure.formats import each, exact, numbers, percent
from ....figure.marks import GREY, GUIDE, TEXT, dots, ink, label, line, point, stems
from ....figure.panels import Axis, curve, panel
from ....figure.payloads import Mark, Text
from ....figure.readouts import aside, card
from ....figure.scene import Backdrop, Frame, Scene, State
from ....maths.checks import Floats
from ....maths.losses import CROSS_ENTROPY
from ....maths.metrics import measure
from ....maths.network import network_scores, random_network, train_network
from ..rows import legend, plane_panel
from .shared import ACCURACY_TICKS, DATA, MAP_AXES, SEED, SPREADS, VIEW, probability_map

TRAINING, HELD_OUT = DATA.rows(np.arange(60)), ring(200, seed=1)
SETUP = (
    f"Cross-entropy trains the network on {len(TRAINING.y)} simulated rows, and {len(HELD_OUT.y)} more are held out."
)
RATE, EPOCHS, STRIDE = 1.0, 1200, 10
FEW = 20
"""How many of the costliest held-out rows are singled out."""
CHECKPOINTS = np.arange(0, EPOCHS + 1, STRIDE)
EPOCH_AXIS = Axis("training step", -15, EPOCHS + 15, {n: f"{n:,}" for n in range(0, EPOCHS, 500)})
PEN = ink(CROSS_ENTROPY)
ROWS = {"training": (TRAINING, GREY), "held-out": (HELD_OUT, PEN)}


@cache
def path(seed: float) -> Floats:
    start = random_network(int(seed), SPREADS["mild"])
    return train_network(CROSS_ENTROPY, start, TRAINING.X, TRAINING.y, RATE, EPOCHS).path


@cache
def history(seed: float, metric: str, rows: Dataset) -> Floats:
    """The metric at each of the checkpoints."""
    return measure(metric, network_scores(path(seed)[CHECKPOINTS], rows.X), rows.y)


def best_epoch(seed: float) -> int:
    """The checkpoint with the lowest held-out log loss, where early stopping would stop."""
    return int(CHECKPOINTS[history(seed, "log-loss", HELD_OUT).argmin()])


def backdrop(state: State) -> Backdrop:
    seed, best = state["seed"], best_epoch(state["seed"])
    curves = {
        metric: [curve(CHECKPOINTS, history(seed, metric, rows), pen) for rows, pen in ROWS.values()]
        for metric in ("log-loss", "accuracy")
    }
    lowest = [line([best, best], [0, 0.9], GUIDE, 1.5), label(best, 0.9, "lowest", TEXT, "n")]
    worst = float(CROSS_ENTROPY.value(network_scores(path(seed)[CHECKPOINTS], HELD_OUT.X), HELD_OUT.y).max())
    ranks = Axis("rows, from the costliest down", -4, len(HELD_OUT.y) + 4)
    return Backdrop(
        [
            panel("log-loss", "Log loss", EPOCH_AXIS, Axis("mean loss", 0, 1.05), curves["log-loss"], lowest),
            panel("accuracy", "Accuracy", EPOCH_AXIS, Axis("accuracy", 0.4, 1.08, ACCURACY_TICKS), curves["accuracy"]),
            panel("rows", "Each held-out row’s loss", ranks, Axis("loss L", 0, 1.1 * worst)),
            plane_panel("map", f"Held-out rows (×: the {FEW} costliest)", HELD_OUT, axes=MAP_AXES),
        ],
        "".join(
            card(f"{name.capitalize()} rows", f"log loss <b>[[{name}-log-loss]]</b> accuracy [[{name}-accuracy]]")
            for name in ROWS
        )
        + card(f"The {FEW} costliest held-out rows", "hold <b>[[share]]</b> of the loss; the rest average [[rest]]")
        + aside(f"{SETUP} The learning rate is {exact(RATE)}. {legend(HELD_OUT)}"),
        f"{SETUP} At step [[epoch]], held-out log loss is [[held-out-log-loss]] and held-out accuracy is "
        "[[held-out-accuracy]].",
        [preset("Lowest held-out loss", epoch=best), preset("End of training", epoch=EPOCHS)],
    )


def _costliest(networks: Floats) -> Frame:
    """The held-out rows' losses in order, and where the worst of them lie."""
    losses = CROSS_ENTROPY.value(network_scores(networks, HELD_OUT.X), HELD_OUT.y)
    order = np.argsort(-losses, axis=1)
    ranked, rank = np.take_along_axis(losses, order, axis=1), np.arange(1, len(HELD_OUT.y) + 1)
    few, rest, worst = ranked[:, :FEW], ranked[:, FEW:], HELD_OUT.X[order[:, :FEW]]
    return Frame(
        {
            "rows": [
                stems(rank[:FEW], 0, few.round(2), PEN),
                stems(rank[FEW:], 0, rest.round(2), GREY),
                label(FEW, few[:, -1:], f"the {FEW} costliest", PEN, "ne"),
            ],
            "map": [probability_map(networks), dots(worst[..., 0], worst[..., 1], TEXT, 5, "cross")],
        },
        {"share": each(percent, few.sum(axis=1) / ranked.sum(axis=1)), "rest": numbers(rest.mean(axis=1), 3)},
    )


def frame(state: State) -> Frame:
    epoch = state["epoch"].astype(int)
    networks = path(state["seed"])[epoch.ravel()]
    marks: dict[str, list[Mark]] = {"log-loss": [], "accuracy": []}
    texts: dict[str, Text] = {"epoch": each("{:,}".format, epoch)}
    for name, (rows, pen) in ROWS.items():
        z = network_scores(networks, rows.X)
        log_loss, accuracy = measure("log-loss", z, rows.y), measure("accuracy", z, rows.y)
        texts[f"{name}-log-loss"] = numbers(log_loss, 3)
        texts[f"{name}-accuracy"] = each(percent, accuracy)
        marks["log-loss"].append(point(epoch, log_loss[:, None], pen, name))
        marks["accuracy"].append(point(epoch, accuracy[:, None], pen, name, "s"))
    costliest = _costliest(networks)
    return Frame({**marks, **costliest.marks}, {**texts, **costliest.texts})


SCENE = Scene(
    "Held-out loss can rise while accuracy holds",
    (VIEW, slider("epoch", "Training step", EPOCHS, steps(0, EPOCHS, STRIDE), whole=True, play=True), SEED),
    backdrop,
    frame,
    depends=("seed",),
    swept=("epoch",),
)
