"""Another loss beside cross-entropy, put through the course's three tests."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from ..figure.controls import Choice, Number, slider, steps
from ..figure.formats import chosen, each, numbers, short
from ..figure.marks import GUIDE, area, ink, label, line, named, point, stems
from ..figure.panels import Axis, curve, panel, unit_axis
from ..figure.payloads import Mark, Text
from ..figure.readouts import aside, grid
from ..figure.scene import Backdrop, Frame, Scene, State, Views
from ..maths import scorecard
from ..maths.checks import Floats
from ..maths.losses import CROSS_ENTROPY, Loss
from ..maths.other_losses import AbsoluteError, ClassWeights, Focal, Hinge, LabelSmoothing


@dataclass(frozen=True)
class Rival:
    make: Callable[..., Loss]
    parameter: Number | None
    formula: str
    good_for: str
    steepest: float = 1.3
    """The largest gradient that its axis must hold."""

    def loss(self, state: State) -> Loss:
        return self.make(state[self.parameter.name]) if self.parameter else self.make()


RIVALS = (
    Rival(AbsoluteError, None, "|p − y|", "Data with many wrong labels, when only the yes or no matters"),
    Rival(
        Hinge,
        slider("margin", "Margin wanted m", 1, steps(0.25, 3, 0.05)),
        "max(0, m − t·z), where t = 2y − 1",
        "A boundary with a wide gap around it, as in support vector machines",
    ),
    Rival(
        Focal,
        slider("gamma", "Focus γ", 2, steps(0, 5, 0.1)),
        "|p − y|<sup>γ</sup> × cross-entropy",
        "A few hard rows among very many easy ones, as in finding objects in pictures",
        steepest=1.5,
    ),
    Rival(
        LabelSmoothing,
        slider("smoothing", "Smoothing ε", 0.1, steps(0, 0.5, 0.01)),
        "cross-entropy with the labels 0 and 1 moved to ε/2 and 1 − ε/2",
        "Keeping a large network from growing too sure of its training rows",
    ),
    Rival(
        ClassWeights,
        slider("weight", "Class weight c", 3, steps(0.2, 5, 0.1)),
        "cross-entropy, times c where y = 1",
        "Decisions in which one kind of mistake costs more than the other",
        steepest=5.2,
    ),
)
TESTS = ("1. Keeps its gradient", "2. Convex", "3. Rewards the true rate")
CHOICE = Choice("loss", "Loss", {rival.make().key: rival.make().name for rival in RIVALS})
Z_AXIS = Axis("score z", -8.4, 8.4)
Z = Z_AXIS.span(337)[None, :]
NEARBY = 0.1  # a score this far from the best one shows whether the mean loss is flat there


def verdicts(loss: Loss) -> list[list[str]]:
    """The three tests' results, each with a text for every value of the loss's parameter."""
    tests = (scorecard.keeps_gradient, scorecard.is_convex, scorecard.is_proper)
    return [each(lambda passed: "✓ yes" if passed else "✗ no", test(loss)) for test in tests]


def _row(loss: Loss, who: str, results: list[str]) -> list[str]:
    return [
        named(loss),
        f"<b>{results[0]}</b> · gradient at this z: [[{who}-gradient]]",
        f"<b>{results[1]}</b>",
        f"<b>{results[2]}</b> · best p: [[{who}-best]]",
    ]


def backdrop(rival: Rival, state: State) -> Backdrop:
    y, loss, pen = int(state["y"]), rival.make(), ink(CROSS_ENTROPY)
    wrong = 1 - 2 * y  # the direction of z in which the model is wrong
    z_axis = replace(Z_AXIS, title=f"score z (y = {y}: wrong to the {'left' if y else 'right'})")
    gradients = (-rival.steepest, 0.3) if y else (-0.3, min(rival.steepest, 1.5))
    return Backdrop(
        [
            panel(
                "gradient",
                "1. Does a confident mistake keep a gradient?",
                z_axis,
                Axis("gradient dL/dz", *gradients),
                [curve(Z[0], CROSS_ENTROPY.gradient(Z[0], y), pen)],
                [label(1.3 * wrong, 0.66 * wrong, CROSS_ENTROPY.name, pen, "w" if y else "e")],
            ),
            panel(
                "loss",
                "2. Is it convex? (shaded: it bends down)",
                z_axis,
                Axis("loss L", -0.3, 6),
                [curve(Z[0], CROSS_ENTROPY.value(Z[0], y), pen)],
                [label(2.2 * wrong, 1.8, CROSS_ENTROPY.name, pen, "w" if y else "e")],
            ),
            panel(
                "proper",
                "3. Does it reward the true rate?",
                unit_axis("true rate of claims"),
                unit_axis("best p: the lowest mean loss", 0.08),
                [curve(scorecard.RATES[0], scorecard.best_probability(CROSS_ENTROPY, scorecard.RATES)[0], pen)],
                [label(0.16, 0.13, CROSS_ENTROPY.name, pen, "e")],
            ),
        ],
        grid(
            ["", *TESTS],
            [
                _row(CROSS_ENTROPY, "ce", [result for (result,) in verdicts(CROSS_ENTROPY)]),
                _row(loss, "other", ["[[keeps]]", "[[convex]]", "[[proper]]"]),
            ],
        )
        + aside(f"{named(loss)}: L = {rival.formula}. <b>Good for:</b> {rival.good_for}."),
        f"Cross-entropy beside {loss.name}. Does the latter keep its gradient on a confident mistake? [[keeps]]. Is it "
        "convex? [[convex]]. Does it reward the true rate? [[proper]]: at a true rate of [[rate]], its best p is "
        "[[other-best]].",
    )


def _shade_where_concave(loss: Loss, y: int) -> Mark:
    """Each of these losses bends down along one stretch at most."""
    concave = loss.curvature(Z, y) < 0
    first = np.where(concave, Z, Z_AXIS.high).min(axis=1, keepdims=True)
    last = np.where(concave, Z, first).max(axis=1, keepdims=True)
    return area(np.hstack([first, last, last, first]), [-1, -1, 9, 9], ink(loss), 0.13)


def _best_text(loss: Loss, rate: Floats, best: Floats) -> list[str]:
    flat = scorecard.mean_gradient(loss, scorecard.best_score(loss, rate) + NEARBY, rate) == 0
    return each(lambda p, tie: "not unique" if tie else short(p), best, flat)


def frame(rival: Rival, state: State) -> Frame:
    z, y, rate, other = state["z"], int(state["y"]), state["rate"], rival.loss(state)
    pen, wrong = ink(other), 1 - 2 * y
    texts: dict[str, Text] = dict(zip(("keeps", "convex", "proper"), verdicts(other), strict=True))
    texts["rate"] = each(chosen, rate)
    marks = {
        "gradient": [
            stems(z, -9, 9, GUIDE, 1.5),
            line(Z, other.gradient(Z, y).round(3), pen),
            label(5.8 * wrong, other.gradient(5.8 * wrong, y) + 0.04, other.name, pen, "n"),
        ],
        "loss": [
            _shade_where_concave(other, y),
            stems(z, -1, 9, GUIDE, 1.5),
            line(Z, other.value(Z, y).round(3), pen),
            label(-5 * wrong, other.value(-5 * wrong, y) + 0.15, other.name, pen, "n"),
        ],
        "proper": [
            stems(rate, -1, 2, GUIDE, 1.5),
            line(scorecard.RATES, scorecard.best_probability(other, scorecard.RATES).round(3), pen),
            label(0.24, scorecard.best_probability(other, 0.24) + 0.01, other.name, pen, "nw"),
        ],
    }
    for who, loss in (("ce", CROSS_ENTROPY), ("other", other)):
        gradient, best = loss.gradient(z, y), scorecard.best_probability(loss, rate)
        texts[f"{who}-gradient"] = numbers(gradient, 3)
        texts[f"{who}-best"] = _best_text(loss, rate, best)
        marks["gradient"].append(point(z, gradient, ink(loss)))
        marks["loss"].append(point(z, loss.value(z, y), ink(loss)))
        marks["proper"].append(point(rate, best, ink(loss)))
    return Frame(marks, texts)


def scene(rival: Rival) -> Scene:
    sliders = (
        *([rival.parameter] if rival.parameter else []),
        slider("z", "Score z", 4, steps(-8, 8, 0.1)),
        slider("rate", "True rate", 0.7, steps(0.01, 0.99, 0.01)),
    )
    return Scene(
        f"Three tests of a loss: {rival.make().name}",
        (CHOICE, *sliders, Choice("y", "Label", {"0": "y = 0", "1": "y = 1"})),
        partial(backdrop, rival),
        partial(frame, rival),
        depends=("y",),
        swept=tuple(each.name for each in sliders),
    )


FIGURE = Views(CHOICE, {rival.make().key: scene(rival) for rival in RIVALS})
