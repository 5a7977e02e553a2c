"""What the likelihood buys: standard errors from the curvature, and a slope that varies less."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from ..data.builtin import simulate
from ..figure.controls import Number, slider, steps
from ..figure.formats import each, exact, numbers, percent, short
from ..figure.marks import GUIDE, TEXT, ink, label, line, named, part, point
from ..figure.panels import Axis, curve, panel
from ..figure.readouts import aside, card
from ..figure.scene import Backdrop, Frame, Scene, State
from ..maths.checks import Floats
from ..maths.cost import Cost
from ..maths.fitting import fit
from ..maths.losses import CROSS_ENTROPY, LOSSES, Loss
from ..maths.newton import minimise

SAMPLES, ROWS, TRUTH = 400, 200, np.array([2.0, 0.0])
SLOPE_AXIS = Axis("fitted weight w", 0.8, 4)


@dataclass(frozen=True)
class Study:
    slopes: dict[Loss, Floats]
    """One for each sample; infinite where the fit ran away."""
    errors: Floats
    """Each sample's standard error for the cross-entropy slope, from that sample alone."""

    def range(self, loss: Loss) -> Floats:
        return np.quantile(self.slopes[loss], [0.05, 0.95], method="nearest")


@lru_cache(maxsize=8)
def study(seed: int) -> Study:
    X, y = simulate(np.random.default_rng(seed), TRUTH, (SAMPLES, ROWS))
    fits = [fit(*sample) for sample in zip(X, y, strict=True)]
    start = np.array([each.coefficients for each in fits])
    slopes = {}
    for loss in LOSSES:
        theta, certified = minimise(Cost(loss, X, y), start, limit=20)
        slopes[loss] = np.where(certified, theta[:, 0], np.inf)
    return Study(slopes, np.array([each.standard_errors[0] for each in fits]))


def backdrop(state: State) -> Backdrop:
    done, edges = study(int(state["seed"])), SLOPE_AXIS.span(25)
    traces, cards = [curve([TRUTH[0]] * 2, [-50, 200], GUIDE, 1.5)], ""
    for loss in LOSSES:
        slopes, (low, high) = done.slopes[loss], done.range(loss).round(2)
        traces.append(curve(edges.repeat(2), np.pad(np.histogram(slopes, edges)[0].repeat(2), 1), ink(loss), 3))
        beyond = np.sum((slopes < SLOPE_AXIS.low) | (slopes > SLOPE_AXIS.high))
        cards += card(
            f"{named(loss)}, all samples",
            f"90% of the weights lie from {short(low)} to {short(high)}",
            f"Width: <b>{short(high - low)}</b>" + (f" (fits off the axis: {beyond})" if beyond else ""),
        )
    covered = np.mean(np.abs(done.slopes[CROSS_ENTROPY] - TRUTH[0]) < 2 * done.errors)
    counts = Axis("samples", -34, 105, {0: "0", 40: "40", 80: "80"})
    truth = label(TRUTH[0], 104, f"true weight, {exact(TRUTH[0])}", TEXT, "se")
    names = []
    for place, loss in enumerate(LOSSES):
        height = 80 - 16 * place
        names += [line([2.6, 2.88], [height, height], ink(loss)), label(2.9, height, loss.name, ink(loss), "e")]
    return Backdrop(
        [
            panel(
                "slopes",
                f"The weight fitted to each of {SAMPLES} simulated samples",
                SLOPE_AXIS,
                counts,
                traces,
                [truth, *names],
            )
        ],
        cards
        + card(
            f"{named(CROSS_ENTROPY)}’s standard error",
            "Estimated from this sample alone: <b>[[error]]</b>",
            f"The weights’ real standard deviation: {short(done.slopes[CROSS_ENTROPY].std(ddof=1))}",
        )
        + aside(
            f"Simulated: {ROWS} rows a sample. The two marks are the chosen sample’s weights. The bar is two standard "
            f"errors each way; it covers the true weight in {percent(covered)} of the samples."
        ),
        "In sample [[sample]], cross-entropy’s weight is [[ce]] with standard error [[error]], and squared error’s "
        "is [[se]].",
    )


def frame(state: State) -> Frame:
    done, sample = study(int(state["seed"])), state["sample"].astype(int) - 1
    slope, error = done.slopes[CROSS_ENTROPY][sample], done.errors[sample]
    texts = {loss.key: numbers(done.slopes[loss][sample], 3) for loss in LOSSES}
    marks = part("error-bar", line(slope + error * [-2, 2], [-10, -10], ink(CROSS_ENTROPY)))
    for place, loss in enumerate(LOSSES):
        weight, height = done.slopes[loss][sample], -10 - 14 * place
        marks.append(point(weight, height, ink(loss), texts[loss.key], "w" if place else "n"))
    ranges = {f"{loss.key}-range": " to ".join(numbers(done.range(loss), 3)) for loss in LOSSES}
    return Frame({"slopes": marks}, {**texts, **ranges, "sample": each(str, sample + 1), "error": numbers(error, 3)})


FIGURE = Scene(
    "What the likelihood buys",
    (
        slider("sample", "Sample", 1, steps(1, SAMPLES, 1), whole=True),
        Number("seed", "Random seed", 1, 0, 9999, whole=True),
    ),
    backdrop,
    frame,
    depends=("seed",),
    swept=("sample",),
)
