"""Both losses trained on the same two-feature data, from the same start."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from ...data.builtin import Dataset
from ...maths.checks import Floats
from ...maths.cost import Cost, scores
from ...maths.descent import Optimiser, descend, first_step, plain
from ...maths.losses import Loss
from ...maths.yardsticks import baseline, measure
from ..kit.panels import Axis

STEPS, RATE = 300, 0.5
STARTS = {"wrong": (-3.0, -3.0, 1.0), "mild": (-0.5, -0.5, 0.3)}
STEP_AXIS = Axis("training step", -4, STEPS + 4)


@dataclass(frozen=True)
class Run:
    data: Dataset
    cost: Cost
    path: Floats

    @cached_property
    def z(self) -> Floats:
        """Every row's score at every step."""
        return scores(self.path, self.data.X)

    def history(self, yardstick: str) -> Floats:
        return measure(yardstick, self.z, self.data.y)

    @cached_property
    def log_loss(self) -> Floats:
        return self.history("log-loss")

    def beats_base_rate(self) -> int | None:
        """The step from which the log loss stays under the base rate's. A passing dip does not count."""
        under = self.log_loss < baseline("log-loss", self.data.y)
        return first_step(np.logical_and.accumulate(under[::-1])[::-1])


@lru_cache(maxsize=32)
def train(data: Dataset, loss: Loss, start: str, rate: float, optimiser: Optimiser = plain) -> Run:
    cost = Cost(loss, data.X, data.y)
    return Run(data, cost, descend(cost, np.array(STARTS[start]), rate, STEPS, optimiser))
