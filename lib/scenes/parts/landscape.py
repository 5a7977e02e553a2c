"""Both cost surfaces of a one-feature data set, as maps with their certified minima."""

from functools import cached_property

import numpy as np

from ...data.builtin import Dataset
from ...figure.formats import number
from ...figure.marks import GREY, TEXT, field, ink, packed, part, point
from ...figure.panels import Axis, panel
from ...figure.payloads import Json, Mark, Panel, Shape
from ...maths.checks import Floats
from ...maths.cost import Cost
from ...maths.fitting import Fit, fit
from ...maths.landscape import Window, bulk_scale, minima, search, stable_rate, step_limit
from ...maths.losses import CROSS_ENTROPY, LOSSES, SQUARED_ERROR, Loss
from ...maths.newton import minimise
from ...maths.surface import binned, surface
from ...maths.verdicts import Judge, Minimum

LEVELS = 16
SHADE = 0.04  # the opacity that each level adds on the way down
CROWDING = 1.4  # above 1, the levels crowd towards the lowest costs
LEAST_REACH = 4.0  # of a window from its middle, where none is given
ROOM = 2.5  # and its reach as a multiple of the steepest best fit's weight
MOST_ROWS = 2000
BINS = 256
MINIMUM_SHAPES: dict[Minimum, Shape] = {Minimum.BEST: "star", Minimum.TRAP: "square"}


class Landscape:
    """Past MOST_ROWS the surfaces are drawn from binned rows. The minima always use every row."""

    def __init__(self, data: Dataset, window: Window | None = None) -> None:
        self.data = data
        self.costs = {loss: Cost(loss, data.X, data.y) for loss in LOSSES}
        self.is_binned = len(data.y) > MOST_ROWS
        self.window = window or self._window_around_best_fits()
        self.axes = Axis("weight w", *self.window.w), Axis("bias b", *self.window.b)

    @classmethod
    def around(cls, data: Dataset) -> "Landscape":
        """For rows in any units that have a fit: x on the scale of their bulk, and the best fits in view."""
        return cls(data.standardised(bulk_scale(data.X)))

    def _window_around_best_fits(self) -> Window:
        w, b = np.transpose([at for loss in LOSSES for at in self.minima_of_kind(loss, Minimum.BEST)])
        reach = float(max(LEAST_REACH, ROOM * np.abs(w).max(), np.ptp(b)))
        middle = float(b.mean())
        return Window((-reach, reach), (middle - reach, middle + reach))

    @cached_property
    def _drawn(self) -> tuple[Floats, Floats, Floats | None]:
        return binned(self.data.x, self.data.y, BINS) if self.is_binned else (self.data.x, self.data.y, None)

    @cached_property
    def fit(self) -> Fit:
        return fit(self.data.X, self.data.y, names=["x"])

    @cached_property
    def rate(self) -> float:
        return stable_rate(self.data.X)

    @cached_property
    def minima(self) -> dict[Loss, Floats]:
        """Shape (count, 2) for each loss, lowest first."""
        if np.ptp(self.data.x) == 0 and np.ptp(self.data.y) > 0:
            # Only w·x + b matters, so a whole line of models is best. One of them stands for it.
            return {loss: minimise(cost, np.zeros((1, 2)))[0] for loss, cost in self.costs.items()}
        x, y, counts = self._drawn
        best = self.fit.coefficients[None] if self.fit.status == "converged" else np.empty((0, 2))
        found = {CROSS_ENTROPY: best}
        for loss in (loss for loss in LOSSES if loss not in found):
            found[loss] = search(loss, x, y, best, counts)
            if self.is_binned and len(found[loss]):
                found[loss] = minima(self.costs[loss], found[loss])
        return found

    @cached_property
    def step_limit(self) -> float:
        return step_limit(self.data.x, self.data.y)

    @cached_property
    def judges(self) -> dict[Loss, Judge]:
        return {loss: Judge(loss, self.data.X, self.data.y, self.minima[loss]) for loss in LOSSES}

    def minima_of_kind(self, loss: Loss, kind: Minimum) -> list[Floats]:
        return [at for at, its in zip(self.minima[loss], self.judges[loss].kinds, strict=True) if its is kind]

    def heights(self, loss: Loss, size: int) -> Floats:
        x, y, counts = self._drawn
        return surface(loss, x, y, *self.window.axes(size), counts=counts)

    def depths(self, loss: Loss, size: int) -> Floats:
        """The surface turned over and rescaled, so that the whole numbers fall at quantiles of the cost.

        Evenly spaced levels would spend themselves on the walls and hide a shallow valley.
        """
        heights = self.heights(loss, size)
        # Finer than the levels, because a kink in the rescaling at a level would roughen its contour.
        fractions = np.linspace(0, 1, 5 * LEVELS + 2)
        return LEVELS * (1 - np.interp(heights, np.quantile(heights[::2, ::2], fractions**CROWDING), fractions))

    def minimum_marks(self, loss: Loss) -> list[Mark]:
        """A mark on each minimum. A step can leave the traps' out, as the part "trap"."""
        return [
            mark
            for kind in Minimum
            for w, b in self.minima_of_kind(loss, kind)
            for mark in part(kind.name.lower(), point(w, b, TEXT, kind, "e", size=9, shape=MINIMUM_SHAPES[kind]))
        ]

    def blank_map(self, loss: Loss, traces: list[Json], marks: list[Mark]) -> Panel:
        return panel(loss.key, f"{loss.name.capitalize()} cost J(w, b)", *self.axes, traces, marks, weight=1.15)

    def contour_map(self, loss: Loss) -> Panel:
        w, b = self.window.axes(71)
        shade = f"rgba{ink(loss).rgba(SHADE)}"
        contours = {
            "type": "contour",
            "x": packed(w),
            "y": packed(b),
            "z": packed(self.depths(loss, len(w))),
            "contours": {"start": 1, "end": LEVELS - 1, "size": 1},
            # Plotly paints each level over the ones before, so one faint colour builds up with depth.
            "colorscale": [[0, shade], [1, shade]],
            "line": {"color": f"rgba{GREY.rgba(0.75)}", "width": 1},
            "showscale": False,
        }
        return self.blank_map(loss, [contours], self.minimum_marks(loss))

    def moving_map(self, loss: Loss) -> Mark:
        """The same map as a mark, which the browser can redraw while the data are dragged."""
        bands = self.depths(loss, 181).astype(np.uint8)
        edge = (np.diff(bands, axis=0, prepend=bands[:1]) | np.diff(bands, axis=1, prepend=bands[:, :1])) > 0
        palette = [ink(loss).rgba(round(1 - (1 - SHADE) ** (level + 1), 3)) for level in range(LEVELS + 1)]
        return field(np.where(edge, LEVELS + 1, bands), [*palette, GREY.rgba(0.6)])

    def account(self) -> str:
        """What is true of these two surfaces, in a sentence or two."""
        if self.fit.status == "not_identified" or np.ptp(self.data.y) == 0:
            return self.fit.message
        judge = self.judges[SQUARED_ERROR]
        each = zip(judge.kinds, judge.costs, strict=True)
        found = " and ".join(f"a {kind} at cost {number(cost)}" for kind, cost in each)
        if self.fit.status == "separated":
            told = "These rows are separable: a steeper sigmoid always costs less, so neither loss has a best fit."
            return f"{told} Squared error has {found}." if found else told
        told = f"Cross-entropy has one minimum, at cost {number(self.fit.cost)}."
        limit = f"an ever steeper sigmoid’s cost tends to {number(self.step_limit)}"
        if not found:
            return f"{told} No minimum of squared error was found: {limit}."
        if Minimum.BEST not in judge.kinds:
            return f"{told} Squared error has {found}, but {limit}."
        if Minimum.TRAP not in judge.kinds:
            return f"{told} Squared error has {found}, and no trap was found."
        return f"{told} Squared error has {found}."
