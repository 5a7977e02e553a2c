"""Standardising features, and taking coefficients between the two sets of units."""

from dataclasses import dataclass

import numpy as np

from .checks import Floats


@dataclass(frozen=True)
class Scale:
    centre: Floats
    spread: Floats

    @classmethod
    def of(cls, X: Floats, weights: Floats | None = None) -> "Scale":
        """Each column's mean and standard deviation."""
        centre = np.average(X, axis=0, weights=weights)
        size = np.abs(X - centre).max(axis=0)  # divided out, so that the squares cannot overflow
        return cls(centre, size * np.sqrt(np.average(((X - centre) / size) ** 2, axis=0, weights=weights)))

    def apply(self, X: Floats) -> Floats:
        return (X - self.centre) / self.spread

    def to_own_units(self, theta: Floats) -> Floats:
        weights = theta[..., :-1] / self.spread
        return np.concatenate([weights, theta[..., -1:] - (weights @ self.centre)[..., None]], axis=-1)

    def to_standard(self, theta: Floats) -> Floats:
        weights = theta[..., :-1]
        return np.concatenate([weights * self.spread, theta[..., -1:] + (weights @ self.centre)[..., None]], axis=-1)
