"""How much of the gap in the training race a larger rate or Adam closes."""

import numpy as np

from ..data.builtin import warranty
from ..figure.controls import Choice, decades, preset, slider
from ..figure.formats import chosen, each, exact, numbers, percent
from ..figure.marks import GUIDE, TEXT, ink, label, line, named, point
from ..figure.panels import Axis, curve, level, panel
from ..figure.payloads import Text
from ..figure.readouts import aside, card
from ..figure.scene import Backdrop, Frame, Scene, State
from ..maths.descent import Optimiser, adam, gradient_descent
from ..maths.losses import CROSS_ENTROPY, LOSSES, SQUARED_ERROR, Loss
from ..maths.metrics import baseline
from .parts.race import RATE, STEP_AXIS, STEPS, TOO_LARGE_A_RATE, Run, train

OPTIMISERS: dict[str, Optimiser] = {"descent": gradient_descent, "adam": adam}
DATA = warranty()
BASE = baseline("log-loss", DATA.y)


def race(rate: float, optimiser: Optimiser = gradient_descent) -> dict[Loss, Run]:
    return {loss: train(DATA, loss, "wrong", rate, optimiser) for loss in LOSSES}


def gap(runs: dict[Loss, Run]) -> int | None:
    """How many more steps squared error needs to beat the base rate, if both do."""
    ce, se = runs[CROSS_ENTROPY].beats_base_rate(), runs[SQUARED_ERROR].beats_base_rate()
    return None if ce is None or se is None else se - ce


LARGER_RATE, SMALLER_RATE = 10 * RATE, 0.11
ORIGINAL_GAP, LARGER_RATE_GAP = gap(race(RATE)), gap(race(LARGER_RATE))
ADAM_GAP, SMALLER_RATE_ADAM_GAP = gap(race(RATE, adam)), gap(race(SMALLER_RATE, adam))


def _gap_in_words(now: int | None, before: int | None) -> str:
    if now is None or before is None:
        return "cannot be counted"
    length = "1 step" if abs(now) == 1 else f"{abs(now)} steps"
    if now < 0:
        return f"is reversed, by {length}"
    if now == 0:
        return "is closed"
    if now == before:
        return f"is {length}, as before"
    return f"is {length}: wider" if now > before else f"is {length}: {percent(1 - now / before)} closed"


def _beats_in_words(run: Run) -> str:
    step = run.beats_base_rate()
    if step is None:
        return f"has not settled under the line by step {STEPS}"
    return f"stays under the line from step {step}"


def _card(loss: Loss, optimiser: Optimiser) -> str:
    lines = [f"<b>[[{loss.key}-beats]]</b>"]
    if optimiser is gradient_descent:  # Adam's steps need not shrink or go downhill, so the endings do not fit it
        lines.append(f"By step {STEPS}: [[{loss.key}-ending]]")
    return card(named(loss), *lines)


def backdrop(state: State) -> Backdrop:
    first = {loss: run.history("log-loss") for loss, run in race(RATE).items()}
    return Backdrop(
        [
            panel(
                "curves",
                "Log loss (thin lines: the original race)",
                STEP_AXIS,
                Axis("log loss", 0, 1.12 * float(first[CROSS_ENTROPY][0])),
                [level(STEP_AXIS, BASE, GUIDE)]
                + [curve(np.arange(STEPS + 1), first[loss], ink(loss), 1.2) for loss in LOSSES],
                [label(0.75 * STEPS, BASE, "the line to beat: the base-rate model", TEXT, "n")],
            )
        ],
        "".join(_card(loss, OPTIMISERS[state["optimiser"]]) for loss in LOSSES)
        + card(f"The gap was {ORIGINAL_GAP} steps. Now it", "<b>[[gap]]</b>")
        + aside(
            f"{DATA.source} Both runs begin from the very wrong start. "
            f"The original race is plain descent at learning rate {exact(RATE)}."
        ),
        f"{DATA.source} "
        "At learning rate [[fair-rate]], cross-entropy [[ce-beats]] and squared error [[se-beats]]. The gap [[gap]].",
        [
            preset("Ten times the rate", optimiser="descent", fair_rate=LARGER_RATE),
            preset("Adam", optimiser="adam", fair_rate=RATE),
            preset("Adam, more gently", optimiser="adam", fair_rate=SMALLER_RATE),
            preset("Too large a rate", optimiser="descent", fair_rate=TOO_LARGE_A_RATE),
        ],
    )


def frame(state: State) -> Frame:
    rates, optimiser = state["fair-rate"].ravel().tolist(), OPTIMISERS[state["optimiser"]]
    races, marks = [race(rate, optimiser) for rate in rates], []
    texts: dict[str, Text] = {"fair-rate": each(chosen, rates)}
    texts["gap"] = [_gap_in_words(gap(runs), ORIGINAL_GAP) for runs in races]
    for loss in LOSSES:
        runs = [one[loss] for one in races]
        history = np.array([run.history("log-loss") for run in runs])
        texts[f"{loss.key}-beats"] = [_beats_in_words(run) for run in runs]
        if optimiser is gradient_descent:
            texts[f"{loss.key}-ending"] = [run.ending.value for run in runs]
        ends = [f"{loss.name} {text}" for text in numbers(history[:, -1], 3)]
        marks += [
            line(np.arange(STEPS + 1), history, ink(loss)),
            point(STEPS, history[:, -1:], ink(loss), ends, "sw" if loss is CROSS_ENTROPY else "nw", size=5),
        ]
    return Frame({"curves": marks}, texts)


FIGURE = Scene(
    "Is the race fair?",
    (
        slider("fair-rate", "Learning rate for both", RATE, decades(0.05, 50, 15)),
        Choice("optimiser", "Optimiser", {"adam": "Adam", "descent": "Plain descent"}),
    ),
    backdrop,
    frame,
    depends=("optimiser",),
    swept=("fair-rate",),
)
