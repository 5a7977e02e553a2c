"""Class scores, their softmax probabilities, and the gradient of each loss."""

from functools import partial

import numpy as np

from ..figure.controls import Choice, preset, slider, steps
from ..figure.formats import chance, chosen, each, numbers, short, terms
from ..figure.marks import GREY, TEXT, bars, ink, label, named, point
from ..figure.panels import Axis, level, panel, unit_axis
from ..figure.payloads import Side, Text
from ..figure.readouts import card, fraction
from ..figure.scene import Backdrop, Frame, Scene, State, Views
from ..maths.losses import CROSS_ENTROPY, SQUARED_ERROR, sigmoid
from ..maths.softmax import softmax, softmax_cross_entropy, softmax_gradients

CLASSES = Choice("classes", "Classes", {"3": "Three", "2": "Two"}, clears=("true",))
DEFAULTS = {"a": -3, "b": 3, "c": 0}


def backdrop(names: str, state: State) -> Backdrop:
    true = state["true"]
    ticks: dict[float, str] = {k: name.upper() for k, name in enumerate(names)}
    ticks[names.index(true)] += " (true)"
    x = Axis("class", -0.6, len(names) - 0.4, ticks)
    zero, ce, se = level(x, 0, GREY), ink(CROSS_ENTROPY), ink(SQUARED_ERROR)
    powers = {name: f"e<sup>[[z-{name}]]</sup>" for name in names}
    lines = [
        f"p<sub>{true.upper()}</sub> = {fraction(powers[true], ' + '.join(powers.values()))} = <b>[[p-{true}]]</b>"
        + (" and σ([[lead]]) = [[sigmoid]]" if len(names) == 2 else ""),
        "loss = −ln [[true-term]] = <b>[[loss]]</b>",
    ]
    # Only the true class's bars reach far down, so the key goes in a corner away from them.
    corner: tuple[float, Side] = (x.high, "w") if true == "a" else (x.low, "e")
    return Backdrop(
        [
            panel("scores", "Scores (with any shift)", x, Axis("score z", -13.5, 13.5), [zero], weight=0.8),
            panel("p", "Softmax probabilities", x, unit_axis("probability p", 0.12), [zero], weight=0.8),
            panel(
                "gradient",
                "The gradient in each score",
                x,
                Axis("gradient ∂L/∂z", -1.25, 1.25),
                [zero],
                [
                    label(corner[0], -0.8, "■ cross-entropy", ce, corner[1]),
                    label(corner[0], -1.05, "□ squared error", se, corner[1]),
                ],
                weight=1.3,
            ),
        ],
        card(f"The true class is {true.upper()}", *lines)
        + card(
            f"Gradient in the true class’s score z<sub>{true.upper()}</sub>",
            f"{named(CROSS_ENTROPY)}: p − 1 = <b>[[ce-{true}]]</b>",
            f"{named(SQUARED_ERROR)}: <b>[[se-{true}]]</b>",
        ),
        f"The true class {true.upper()} has probability [[p-{true}]] and loss [[loss]]. The gradient in its score "
        f"is [[ce-{true}]] under cross-entropy and [[se-{true}]] under squared error.",
        [
            preset("No idea", shift=0, **dict.fromkeys(names, 0)),
            preset("Confidently wrong", true="a", shift=0, **(dict.fromkeys(names, -4) | {"b": 6})),
            preset("Shift all by 5", shift=5),
        ],
    )


def frame(names: str, state: State) -> Frame:
    given = np.hstack(np.broadcast_arrays(*(state[name] for name in names)))
    z, true, at = given + state["shift"], names.index(state["true"]), np.arange(len(names))
    p, (ce, se) = softmax(z), softmax_gradients(z, true)
    texts: dict[str, Text] = {"loss": numbers(softmax_cross_entropy(z, true))}
    if len(names) == 2:
        lead = given[:, true] - given[:, 1 - true]
        texts |= {
            "lead": each(chosen, lead.round(12)),
            "sigmoid": each(chance, sigmoid(lead), sigmoid(-lead)),
        }
    gradients = {CROSS_ENTROPY: (ce, -0.22), SQUARED_ERROR: (se, 0.22)}
    marks = {
        "scores": [bars(at, z, GREY, 0.55)],
        "p": [bars(at, p, GREY, 0.55)],
        "gradient": [bars(at + offset, values, ink(loss), 0.38) for loss, (values, offset) in gradients.items()],
    }
    for k, name in enumerate(names):
        texts[f"z-{name}"] = each(chosen, z[:, k].round(12))
        texts[f"p-{name}"] = each(chance, p[:, k], np.delete(p, k, axis=1).sum(axis=1))
        marks["scores"].append(point(k, np.maximum(z[:, [k]], 0), TEXT, texts[f"z-{name}"], size=0))
        marks["p"].append(point(k, p[:, [k]], TEXT, numbers(p[:, k], 3), size=0))
        for loss, (values, offset) in gradients.items():
            texts[f"{loss.key}-{name}"] = numbers(values[:, k])
            ends: dict[Side, np.ndarray] = {"n": values[:, k] >= 0, "s": values[:, k] < 0}
            for side, here in ends.items():
                said = each(lambda value, shown: short(value) if shown else "", values[:, k], here)
                marks["gradient"].append(point(k + offset, values[:, [k]], ink(loss), said, side, size=0))
    texts["true-term"] = terms(texts[f"p-{state['true']}"])
    return Frame(marks, texts)


def scene(names: str) -> Scene:
    return Scene(
        "Softmax keeps the gradient p − y",
        (
            *(slider(name, f"Score {name.upper()}", DEFAULTS[name], steps(-6, 6, 0.05)) for name in names),
            slider("shift", "Shift all", 0, steps(-5, 5, 0.05)),
            Choice("true", "True class", {name: name.upper() for name in names}),
            CLASSES,
        ),
        partial(backdrop, names),
        partial(frame, names),
        depends=("true",),
        swept=(*names, "shift"),
    )


FIGURE = Views(CLASSES, {"3": scene("abc"), "2": scene("ab")})
