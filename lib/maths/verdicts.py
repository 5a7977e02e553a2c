"""What the figures say of a minimum and of a run of descent. Each word is defined here, and nowhere else."""

from enum import StrEnum

import numpy as np
from numpy.typing import NDArray

from .checks import Floats
from .cost import Cost, scores
from .descent import descend
from .landscape import stable_rate, step_limit, step_limit_in_plane
from .losses import SQUARED_ERROR, Loss
from .metrics import is_right

TIE = 1e-9  # costs that differ by less than this share are equal, to rounding
CLOSE = 1e-3  # a cost within this share of another is all but the same
BOWL = 0.5  # in a minimum's bowl, the cost falls towards it at least this share as steeply as its Hessian predicts
NO_MINIMUM = -1  # in place of the index of a minimum
STEPS_BETWEEN_LOOKS = 25  # of a basin's runs, to see which have arrived


class Minimum(StrEnum):
    BEST = "best fit"
    """No model costs less, not even an infinitely steep step. Equal minima are all best."""
    TRAP = "trap"
    """Some other model costs less."""


class Ending(StrEnum):
    """How a run of plain descent stands at its last step. The first of these that holds is the verdict."""

    CONVERGED = "converged at the best fit"
    """In the bowl of a best minimum, CLOSE to its cost, at a rate small enough to stay there."""
    TRAPPED = "caught in a trap"
    """The same, at a trap."""
    RUNAWAY = "right on every row, and steepening for ever"
    """The boundary separates the rows, so larger weights always cost less."""
    PLATEAU = "all but stopped on a plateau"
    """In no minimum's bowl, and on ground so flat that as many steps again would leave the cost CLOSE to what it is."""
    OVERSHOOTING = "overshooting (a step went uphill)"
    """Some step of the run raised the cost."""
    MOVING = "still moving downhill"
    """Every step lowered the cost, and the steps ran out."""


def costs_less(first: Floats | float, second: Floats | float) -> NDArray[np.bool_]:
    """Whether the first cost is the lower by more than a TIE."""
    return np.less(first * (1 + TIE), second)


def overshoots(costs: Floats) -> int:
    """How many steps raised the cost, given the cost after each."""
    return int(np.sum(costs_less(costs[:-1], costs[1:])))


class Judge:
    """Gives the verdicts for one loss on a data set of one or two features, whose minima are the rows of `minima`."""

    def __init__(self, loss: Loss, X: Floats, y: Floats, minima: Floats) -> None:
        self.X, self.y, self.minima = X, y, minima
        self.cost = Cost(loss, X, y)
        self.stable_rate = stable_rate(X)
        self.costs = np.array([self.cost.value(minimum) for minimum in minima])
        self.hessians = [self.cost.hessian(minimum) for minimum in minima]
        lowest = min(self.costs, default=np.inf)
        if loss is SQUARED_ERROR and len(minima):
            lowest = min(lowest, step_limit(X[:, 0], y) if X.shape[1] == 1 else step_limit_in_plane(X, y))
        self.kinds = [Minimum.TRAP if costs_less(lowest, cost) else Minimum.BEST for cost in self.costs]

    def _bowl(self, index: int, theta: Floats, gradient: Floats) -> tuple[Floats, NDArray[np.bool_]]:
        """How far above a minimum its Hessian puts θ, and whether the slope at θ bears that out.

        Distance alone would not do: a valley can be long and shallow, or have a ridge close by.
        """
        offset = theta - self.minima[index]
        height = np.vecdot(offset @ self.hessians[index], offset) / 2
        slope, predicted_slope = np.vecdot(gradient, offset), 2 * height
        return height, slope >= BOWL * predicted_slope - TIE * self.costs[index]

    def reached(self, theta: Floats, rate: float) -> NDArray[np.int_]:
        """For θ of shape (..., d), the index of the minimum at which descent has settled, or NO_MINIMUM."""
        value, gradient = self.cost.value(theta), self.cost.gradient(theta)
        reached = np.full(value.shape, NO_MINIMUM)
        for index, (least, hessian) in enumerate(zip(self.costs, self.hessians, strict=True)):
            # Above 2 / curvature, each step lands further from the minimum than it began.
            if rate * np.linalg.eigvalsh(hessian)[-1] < 2:
                height, in_bowl = self._bowl(index, theta, gradient)
                reached[in_bowl & (np.maximum(height, abs(value - least)) <= CLOSE * least)] = index
        return reached

    def _on_plateau(self, theta: Floats, rate: float, steps: int) -> bool:
        rate = max(rate, self.stable_rate)  # a timid rate is slow anywhere, and does not make the ground flat
        value, gradient = self.cost.value(theta), self.cost.gradient(theta)
        if steps * rate * (gradient @ gradient) > CLOSE * value:  # a step lowers the cost by rate × gradient²
            return False
        if any(self._bowl(index, theta, gradient)[1] for index in range(len(self.minima))):
            return False
        # Flat underfoot may still be near the edge, so take the steps and see.
        ahead = self.cost.value(descend(self.cost, theta, rate, steps))
        return bool(np.ptp(ahead) <= CLOSE * value)

    def ending(self, path: Floats, rate: float) -> Ending:
        """The verdict on a path of plain descent, of shape (steps + 1, d)."""
        end = path[-1]
        index = int(self.reached(end, rate))
        if index != NO_MINIMUM:
            return Ending.CONVERGED if self.kinds[index] is Minimum.BEST else Ending.TRAPPED
        if is_right(scores(end, self.X), self.y).all():
            return Ending.RUNAWAY
        if self._on_plateau(end, rate, len(path) - 1):
            return Ending.PLATEAU
        if overshoots(self.cost.value(path)):
            return Ending.OVERSHOOTING
        return Ending.MOVING

    def basins(self, starts: Floats, rate: float, steps: int) -> NDArray[np.int_]:
        """For each of `starts` (m, d), the index of the minimum that descent reaches in `steps`, or NO_MINIMUM."""
        reached = np.full(len(starts), NO_MINIMUM)
        running, theta = np.arange(len(starts)), starts
        for _ in range(steps // STEPS_BETWEEN_LOOKS):
            if not (len(running) and len(self.minima)):
                break
            theta = descend(self.cost, theta, rate, STEPS_BETWEEN_LOOKS)[-1]
            reached[running] = self.reached(theta, rate)
            going_on = reached[running] == NO_MINIMUM
            running, theta = running[going_on], theta[going_on]
        return reached
