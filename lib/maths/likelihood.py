"""The probability models behind the two losses."""

import math

import numpy as np

from .checks import Floats
from .losses import Loss, sigmoid


def own_probability(z: Floats, y: Floats) -> Floats:
    """The Bernoulli probability pʸ(1 − p)¹⁻ʸ that each row gives to its own label."""
    return sigmoid((2 * y - 1) * z)


def shared_cost(loss: Loss, p: Floats | float, base_rate: Floats | float) -> Floats:
    """The mean loss when every row gets the same p and a share `base_rate` of them has y = 1."""
    return base_rate * loss.from_probability(p, 1) + (1 - base_rate) * loss.from_probability(p, 0)


def gaussian(y: Floats, mean: Floats, spread: float) -> Floats:
    return np.exp(-0.5 * ((y - mean) / spread) ** 2) / (spread * math.sqrt(2 * math.pi))


def gaussian_outside_unit(mean: float, spread: float) -> float:
    """The probability that the Gaussian gives to values under 0 or over 1."""
    return sum(math.erfc(distance / spread / math.sqrt(2)) for distance in (mean, 1 - mean)) / 2
