"""The mean loss as an average surprise, split into the entropy and the KL divergence."""

import numpy as np

from ..figure.controls import Choice, preset, slider, steps
from ..figure.formats import chosen, each, numbers, percent, short
from ..figure.marks import CLASSES, GREY, GUIDE, TEXT, Ink, area, ink, label, line, part, point, stems
from ..figure.panels import Axis, curve, panel, unit_axis
from ..figure.payloads import Mark, Text
from ..figure.readouts import card
from ..figure.scene import Backdrop, Frame, Scene, State
from ..maths.checks import Floats
from ..maths.entropy import NATS_IN, cross_entropy, entropy, kl_divergence, perplexity, surprise
from ..maths.losses import CROSS_ENTROPY

P_STOPS = steps(0.01, 0.99, 0.01)
P = np.array([1e-9, 0.0005, 0.002, 0.005, *P_STOPS, 0.995, 0.998, 0.9995, 1 - 1e-9])
RATES = np.array([0, *P, 1])
ACROSS = np.array([0.0, 1.0])
LOSS_INK, KL_INK = ink(CROSS_ENTROPY), Ink(CLASSES[2].colour)
NO_CLAIM, CLAIM = CLASSES[:2]
HIGHEST = 2.1  # nats, on the axes of the mean loss


def backdrop(state: State) -> Backdrop:
    unit = state["unit"]
    size = NATS_IN[unit]
    loss_axis = Axis(f"mean loss, in {unit}", -0.2 / size, HIGHEST / size)
    return Backdrop(
        [
            panel(
                "surprise",
                "The less likely, the more surprising",
                unit_axis("probability that the model gave to the outcome"),
                Axis(f"surprise, in {unit}", -0.2, 7),
                [curve(P, surprise(P) / size, LOSS_INK)],
                steps_only=True,
            ),
            panel(
                "average",
                "Each product’s surprise, and the average",
                Axis("share of the products", -0.02, 1.02, {0: "0", 0.5: "50%", 1: "100%"}),
                Axis(f"surprise, in {unit}", 0, 2.6 / size),
            ),
            panel("split", "Mean loss against the model’s p", unit_axis("the model’s p"), loss_axis, weight=1.2),
            panel(
                "rate",
                "Mean loss against the true rate",
                unit_axis("true rate q"),
                loss_axis,
                [curve(RATES, entropy(RATES) / size, GREY)],
            ),
        ],
        card(LOSS_INK.tint("Cross-entropy H(q, p)"), f"<b>[[cross-entropy]]</b> {unit}", "the mean loss")
        + card(f"= {GREY.tint('entropy H(q)')}", f"<b>[[entropy]]</b> {unit}", "no p can remove it")
        + card(f"+ {KL_INK.tint('KL divergence')}", f"<b>[[kl]]</b> {unit}", "the model’s own fault")
        + card("Perplexity", "<b>[[perplexity]]</b>", "a coin flip has 2"),
        f"The true rate is q = [[q]] and the model says p = [[p]]. The cross-entropy is [[cross-entropy]] {unit}: "
        "an entropy of [[entropy]] plus a KL divergence of [[kl]]. The perplexity is [[perplexity]].",
        [
            preset("A perfect model", q=0.7, p=0.7),
            preset("Too low", q=0.7, p=0.4),
            preset("The same two, swapped", q=0.4, p=0.7),
            preset("One product, with a claim", q=1, p=0.4),
        ],
    )


def _block(left: Floats | float, right: Floats | float, height: Floats, pen: Ink) -> Mark:
    return area(left * np.array([1, 1, 0, 0]) + right * np.array([0, 0, 1, 1]), height * [0, 1, 1, 0], pen, 0.35)


def _if_any(amount: Floats, name: str) -> list[str]:
    return each(lambda size: name if size > 0 else "", amount)


def _block_name(name: str, share: Floats, height: Floats) -> list[str]:
    return each(lambda width, top: f"{name}\n{short(top)}" if width > 0 else "", share, height)


def _clear_of(p: Floats, q: Floats) -> Floats:
    """A place on the axis for a label, away from the marks at both."""
    places = np.array([0.15, 0.5, 0.85])
    return places[np.minimum(np.abs(places - p), np.abs(places - q)).argmax(axis=1, keepdims=True)]


def _stack(x: Floats, floor: Floats, total: Floats) -> list[Mark]:
    """The loss as a bar in two parts."""
    beside, middle = x + np.where(x < 0.9, 0.06, -0.06), np.minimum((floor + total) / 2, 0.8 * HIGHEST)
    return part(
        "kl",
        stems(x, 0, floor, GREY, 12),
        stems(x, floor, total, KL_INK, 12),
        label(beside, middle, _if_any(total - floor, "KL"), KL_INK),
    )


def frame(state: State) -> Frame:
    q, p, size = state["q"], state["p"], NATS_IN[state["unit"]]
    if_claim, if_none = surprise(p) / size, surprise(1 - p) / size
    total, floor = cross_entropy(q, p) / size, entropy(q) / size
    texts: dict[str, Text] = {
        "q": each(chosen, q),
        "p": each(chosen, p),
        "unit": state["unit"],
        "claims": each(percent, q),
        "others": each(percent, 1 - q),
        "if-claim": numbers(if_claim),
        "if-none": numbers(if_none),
        "cross-entropy": numbers(total),
        "entropy": numbers(floor),
        "kl": numbers(kl_divergence(q, p) / size),
        "perplexity": numbers(perplexity(cross_entropy(q, p)), 3),
    }
    total_text = [f"cross-entropy {text}" for text in numbers(total, 3)]
    marks = {
        "surprise": [
            stems(p, -1, if_claim, GUIDE, 1.5),
            stems(1 - p, -1, if_none, GUIDE, 1.5),
            point(p, if_claim, CLAIM, [f"claim: {text}" for text in numbers(if_claim, 3)], "ne"),
            point(1 - p, if_none, NO_CLAIM, [f"no claim: {text}" for text in numbers(if_none, 3)], "ne"),
        ],
        "average": [
            _block(0, q, if_claim, CLAIM),
            _block(q, 1, if_none, NO_CLAIM),
            line(ACROSS, total * np.ones(2), LOSS_INK),
            label(0.5, total, [f"average {text}" for text in numbers(total, 3)], LOSS_INK, "n"),
            label(q / 2, 0, _block_name("claim", q, if_claim), CLAIM, "n"),
            label((q + 1) / 2, 0, _block_name("no claim", 1 - q, if_none), NO_CLAIM, "n"),
        ],
        "split": [
            _block(0, 1, floor, Ink(GREY.colour)),
            line(P, (cross_entropy(q, P) / size).round(3), LOSS_INK),
            *part(
                "kl-curve",
                line(P, (kl_divergence(q, P) / size).round(3), KL_INK, 2),
                stems(q, 0, floor, GUIDE, 1.5),
                point(q, 0, KL_INK, shape="star", size=7),
                label(q, 0, "KL divergence", KL_INK, "s"),
            ),
            *_stack(p, floor, total),
            point(q, floor, TEXT, shape="star", size=7),
            point(p, total, LOSS_INK, total_text, "n"),
            label(_clear_of(p, q), floor / 2, _if_any(floor, "entropy"), TEXT),
        ],
        "rate": [
            line(ACROSS, cross_entropy(ACROSS, p) / size, LOSS_INK),
            *_stack(q, floor, total),
            point(q, total, LOSS_INK, total_text, "n"),
            label(np.where(q < 0.5, 0.68, 0.32), 0.3 / size, "entropy", TEXT),
        ],
    }
    return Frame(marks, texts)


FIGURE = Scene(
    "Cross-entropy is the entropy plus the KL divergence",
    (
        slider("p", "The model’s p", 0.4, P_STOPS),
        slider("q", "True rate q", 0.7, steps(0, 1, 0.01)),
        Choice("unit", "Unit", {unit: unit for unit in NATS_IN}),
    ),
    backdrop,
    frame,
    depends=("unit",),
    swept=("p", "q"),
)
