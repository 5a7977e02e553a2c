"""The two losses race on two-feature data, with one row's part in each step laid open."""

from dataclasses import replace
from functools import partial

import numpy as np

from ..data.builtin import Dataset, separable_warranty, two_penguins, warranty
from ..figure.controls import Choice, Number, decades, picker, preset, slider, steps
from ..figure.formats import bracketed, chance, each, exact, numbers, short, written
from ..figure.marks import GUIDE, TEXT, arrows, dots, ink, label, line, named, part, point
from ..figure.panels import Axis, level, panel, unit_axis
from ..figure.payloads import Mark, Panel, Preset, Text
from ..figure.readouts import aside, card
from ..figure.scene import Backdrop, Frame, Scene, State, Views
from ..maths.checks import Floats
from ..maths.cost import Cost, pulls, scores
from ..maths.losses import CROSS_ENTROPY, LOSSES, SQUARED_ERROR, margin, sigmoid
from ..maths.metrics import METRICS, baseline, measure
from ..maths.verdicts import Ending, Minimum
from .parts.race import RATE, STARTS, STEP_AXIS, STEPS, TOO_LARGE_A_RATE, judge, train
from .parts.rows import boundary, feature_axis, legend, plane_panel, probability_field

DATA = Choice(
    "data", "Data", {"warranty": "Warranty (simulated)", "penguins": "Penguins", "separable": "Separable"}, ("row",)
)
METRIC = Choice("yardstick", "Judge by", {"log-loss": "Log loss", "brier": "Brier", "accuracy": "Accuracy"})
ARROW = 0.4  # an arrow's length on the axes, for a pull of 1
LARGE_RATES = (TOO_LARGE_A_RATE, 200, 1000)  # to try, for one that is too large
OPENING_ROW = 3  # in order from the worst miss; the three before it lie at the edge of the plot


def _curves_panel(data: Dataset, metric: str, start: str) -> Panel:
    name, base = METRICS[metric], baseline(metric, data.y)
    base_text = f"base-rate model: {written(metric)(base)}"
    if metric == "accuracy":
        axis, better, base_label = unit_axis(name), "higher", label(STEPS, base, base_text, TEXT, "sw")
    else:
        at_start = float(measure(metric, scores(np.array(STARTS[start]), data.X), data.y))
        axis, better, base_label = Axis(name, 0, 1.12 * at_start), "lower", label(STEPS, base, base_text, TEXT, "nw")
    title = f"Both judged by {name} ({better} is better)"
    return panel("curves", title, STEP_AXIS, axis, [level(STEP_AXIS, base, GUIDE)], [base_label], weight=1.1)


def _too_large_a_rate(data: Dataset) -> float | None:
    """A rate at which cross-entropy overshoots from the very wrong start. On separable rows there may be none."""
    for rate in LARGE_RATES:
        if train(data, CROSS_ENTROPY, "wrong", rate).ending is Ending.OVERSHOOTING:
            return rate
    return None


def _presets(data: Dataset) -> list[Preset]:
    presets = [
        preset("The race", start="wrong", rate=RATE, step=40),
        preset("A mild start", start="mild", rate=RATE, step=10),
    ]
    if rate := _too_large_a_rate(data):
        presets.append(preset("Too large a rate", start="wrong", rate=rate, step=STEPS))
    return presets


def backdrop(data: Dataset, state: State) -> Backdrop:
    metric = state[METRIC.name]
    axes = [replace(feature_axis(data, j), title=f"{x}: {data.features[j]}") for j, x in enumerate(("x₁", "x₂"))]
    note = f"{data.source} {legend(data)} (y = 1). Each arrow is the way that its row moves the weights (w₁, w₂)."
    if Minimum.TRAP in judge(data, SQUARED_ERROR).kinds:
        note += " On these rows squared error’s minimum is a trap: a hard threshold costs less."
    return Backdrop(
        [
            *(plane_panel(loss.key, f"Trained on {loss.name}", data, axes=axes) for loss in LOSSES),
            _curves_panel(data, metric, state["start"]),
        ],
        "".join(
            card(
                f"{named(loss)} by step {STEPS}: <b>[[{loss.key}-ending]]</b>",
                f"[[row-name]], now: p = [[{loss.key}-p]] and dL/dz = <b>[[{loss.key}-gradient]]</b>",
            )
            for loss in LOSSES
        )
        + aside(note),
        f"{data.source} At step [[step]] the {METRICS[metric]} is [[ce-metric]] when trained on cross-entropy and "
        f"[[se-metric]] when trained on squared error. Cross-entropy by step {STEPS}: [[ce-ending]]. Squared "
        "error: [[se-ending]].",
        _presets(data),
        [picker("row", [loss.key for loss in LOSSES], data.X)],
    )


def _update(weight: float, rate: float, mean_pull: float) -> str:
    return f"{short(weight)} − {exact(rate)} × {bracketed(short(mean_pull))} = {short(weight - rate * mean_pull)}"


def _arithmetic(data: Dataset, cost: Cost, theta: Floats, row: int, rates: Floats) -> dict[str, Text]:
    """One row's part in the next step of the first weight, and that step."""
    X, y = data.X[[row]], data.y[[row]]
    z = scores(theta, X)
    return {
        "p": each(chance, sigmoid(z), sigmoid(-z)),
        "gradient": numbers(cost.loss.gradient(z, y)),
        "pull": numbers(pulls(cost.loss, z, X, y)[..., 0], 3),
        # Once a run has converged, the pulls cancel, and their mean's further digits are rounding error.
        "update": each(_update, theta[:, 0], rates, cost.gradient(theta)[:, 0].round(10)),
    }


def frame(data: Dataset, state: State) -> Frame:
    step, row, rates = state["step"].astype(int).ravel(), int(state["row"]) - 1, state["rate"].ravel()
    metric, (x1, x2) = state[METRIC.name], data.X.T
    now = np.arange(len(rates)), step  # picks each rate's run at each step; one of the two is a single value
    marks: dict[str, list[Mark]] = {"curves": []}
    texts: dict[str, Text] = {
        "step": each(str, step),
        "row-name": f"Row {row + 1} (y = {data.y[row]:.0f})",
        "x1": bracketed(short(x1[row])),
    }
    for loss in LOSSES:
        runs, pen = [train(data, loss, state["start"], rate) for rate in rates.tolist()], ink(loss)
        theta = np.array([run.path for run in runs])[now]
        history = np.array([run.history(metric) for run in runs])
        own = _arithmetic(data, runs[0].cost, theta, row, rates)
        own["metric"] = each(written(metric), history[now])
        own["ending"] = [run.ending.value for run in runs]
        texts |= {f"{loss.key}-{name}": text for name, text in own.items()}
        gradients = loss.gradient(scores(theta, data.X), data.y)
        marks[loss.key] = [
            *probability_field(data, theta),
            *part("arrows", arrows(x1, x2, -ARROW * x1, -ARROW * x2, gradients.round(2), TEXT)),
            boundary(data, theta, pen),
            *part(
                "row", dots(x1[row], x2[row], TEXT, 10, "ring"), label(x1[row], x2[row], f"row {row + 1}", TEXT, "nw")
            ),
        ]
        drawn = history.round(3)
        marks["curves"] += [
            line(np.arange(STEPS + 1), drawn, pen, 1.2),
            line(np.arange(STEPS + 1), drawn, pen, upto=step[:, None]),
            point(step[:, None], drawn[now][:, None], pen, [f"{loss.name} {text}" for text in own["metric"]], "ne"),
        ]
    return Frame(marks, texts)


def scene(data: Dataset) -> Scene:
    worst_first = np.argsort(margin(scores(np.array(STARTS["wrong"]), data.X), data.y))
    return Scene(
        "Both losses, from the same start and at the same rate",
        (
            slider("step", "Training step", 40, steps(0, STEPS, 1), whole=True, play=True),
            slider("rate", "Learning rate", RATE, decades(0.01, 1000, 20)),
            Number("row", "Row", int(worst_first[OPENING_ROW]) + 1, 1, len(data.y), whole=True),
            Choice("start", "Start", {"wrong": "Very wrong", "mild": "Mildly wrong"}),
            DATA,
            METRIC,
        ),
        partial(backdrop, data),
        partial(frame, data),
        depends=("start", METRIC.name),
        swept=("step", "rate"),
    )


FIGURE = Views(
    DATA, {"warranty": scene(warranty()), "penguins": scene(two_penguins()), "separable": scene(separable_warranty())}
)
