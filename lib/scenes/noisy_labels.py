"""A mislabelled row, and labels flipped at random: what each does to the two fits."""

from functools import cache

import numpy as np

from ..data.builtin import clean_labels
from ..figure.controls import handle, preset, slider, steps
from ..figure.formats import chosen, each, numbers, percent, short
from ..figure.marks import CLASSES, TEXT, dots, ink, label, named, part, point, stems
from ..figure.panels import Axis, panel
from ..figure.payloads import Mark, Side, Text
from ..figure.readouts import aside, card
from ..figure.scene import Backdrop, Frame, Scene, State
from ..maths.checks import Floats
from ..maths.cost import Cost, pulls
from ..maths.losses import CROSS_ENTROPY, LOSSES, Loss, sigmoid
from ..maths.newton import minimise
from .parts.rows import P_AXIS, fitted_curve

CLEAN = clean_labels()
FLIP_TURN = np.argsort(np.random.default_rng(0).permutation(len(CLEAN.y)))  # when each row's label flips
X_AXIS = Axis("feature x", -3.6, 8.5)
SHARE_AXIS = Axis("share of the total", -0.02, 0.42, {share / 10: f"{10 * share}%" for share in range(5)})
NAMED_AT: dict[Loss, tuple[float, Side]] = {CROSS_ENTROPY: (1.6, "se")}


@cache
def clean_fit(loss: Loss) -> Floats:
    return minimise(Cost(loss, CLEAN.X, CLEAN.y), np.zeros(2))[0]


def noisy(stray: Floats, flips: Floats) -> tuple[Floats, Floats]:
    """A data set for each entry of the two columns. The stray row comes last, and is labelled 0."""
    stray, flips = np.broadcast_arrays(stray, flips)
    y = np.where(flips > FLIP_TURN, 1 - CLEAN.y, CLEAN.y)
    return np.hstack([np.tile(CLEAN.x, (len(stray), 1)), stray]), np.pad(y, ((0, 0), (0, 1)))


def refit(loss: Loss, x: Floats, y: Floats) -> Floats:
    """The lower of the minima that lie near zero and near the clean fit."""
    cost = Cost(loss, x[..., None], y)
    ends, _ = minimise(cost, np.tile([[[0, 0]], [clean_fit(loss)]], (1, len(x), 1)))
    return ends[cost.value(ends).argmin(axis=0), np.arange(len(x))]


def backdrop(state: State) -> Backdrop:
    clean = [fitted_curve(clean_fit(loss), X_AXIS, ink(loss), 1.2) for loss in LOSSES]
    return Backdrop(
        [
            panel("fits", "Both fits (thin lines: on clean labels)", X_AXIS, P_AXIS, (), clean, weight=1.7),
            panel("cost", "Each row’s share of the cost", X_AXIS, SHARE_AXIS),
            panel("pull", "Each row’s share of the pull on w", X_AXIS, SHARE_AXIS),
        ],
        "".join(
            card(
                named(loss),
                f"weight w: {short(clean_fit(loss)[0])} → <b>[[{loss.key}-slope]]</b>, "
                f"which is [[{loss.key}-kept]] of the clean one",
                f"the extra row holds [[{loss.key}-cost]] of the cost and <b>[[{loss.key}-pull]]</b> of the pull",
            )
            for loss in LOSSES
        )
        + aside(
            f"{CLEAN.source} An extra row, labelled 0, is yours to drag: the further right it is, the less plausible "
            "that label. Crosses mark flipped labels."
        ),
        f"{CLEAN.source} "
        "The extra row, labelled 0, is at x = [[x]]. Labels flipped: [[flips]]. Cross-entropy’s weight is [[ce-kept]] "
        "of what it was on clean labels, and squared error’s is [[se-kept]].",
        [
            preset("One row far on the wrong side", x=8, flips=0),
            preset("The same row near the boundary", x=0.5, flips=0),
            preset("Random flips only", x=-3, flips=10),
        ],
        [handle("The extra row", ["fits"], "x", 0, step=0.05, text="drag me")],
    )


def frame(state: State) -> Frame:
    stray, flips = state["x"], state["flips"]
    x, y = noisy(stray, flips)
    labels = y[: len(flips), :-1]
    rows = [dots(CLEAN.x, np.where(labels == k, k, np.nan), CLASSES[k], 4) for k in (0, 1)]
    crosses = dots(CLEAN.x, np.where(labels != CLEAN.y, labels * 1.18 - 0.09, np.nan), TEXT, 4, "cross")
    extra = part("extra-row", dots(stray, 0, CLASSES[0]))
    marks: dict[str, list[Mark]] = {"fits": [*rows, crosses, *extra], "cost": [], "pull": []}
    texts: dict[str, Text] = {"x": each(chosen, stray), "flips": each(chosen, flips)}
    for loss in LOSSES:
        theta, pen, key = refit(loss, x, y), ink(loss), loss.key
        z = theta[:, :1] * x + theta[:, 1:]
        texts[f"{key}-slope"] = numbers(theta[:, 0], 3)
        texts[f"{key}-kept"] = each(percent, theta[:, 0] / clean_fit(loss)[0])
        at, side = NAMED_AT.get(loss, (0.5, "nw"))
        marks["fits"] += [
            fitted_curve(theta, X_AXIS, pen),
            label(at, sigmoid(theta[:, :1] * at + theta[:, 1:]), loss.name, pen, side),
        ]
        on_w = pulls(loss, z, x[..., None], y)[..., 0]
        for name, amount in (("cost", loss.value(z, y)), ("pull", np.abs(on_w))):
            share = amount / amount.sum(axis=1, keepdims=True)
            texts[f"{key}-{name}"] = said = each(percent, share[:, -1])
            marks[name] += [
                dots(CLEAN.x, share[:, :-1].round(3), pen, 2.8),
                stems(stray, 0, share[:, -1:], pen),
                point(stray, share[:, -1:], pen, [f"{loss.name}\n{text}" for text in said], "ne"),
            ]
    return Frame(marks, texts)


FIGURE = Scene(
    "What wrong labels do to each fit",
    (
        slider("x", "Position x of the extra row", 7, steps(-3, 8, 0.05)),
        slider("flips", "Labels flipped at random", 0, steps(0, 25, 1), whole=True),
    ),
    backdrop,
    frame,
    swept=("x", "flips"),
)
