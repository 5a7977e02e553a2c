"""Linear regression, which the lessons set beside logistic regression."""

import numpy as np

from .checks import Floats
from .cost import scores, with_bias


def normal_equation(X: Floats, y: Floats) -> Floats:
    """The least-squares weights and bias, for standardised X."""
    design = with_bias(X)
    return np.asarray(np.linalg.solve(design.T @ design, design.T @ y), dtype=np.float64)


def linear_gradient(theta: Floats, X: Floats, y: Floats) -> Floats:
    """The gradient of half the mean squared error: each row's miss times its features."""
    return (scores(theta, X) - y) @ with_bias(X) / len(y)
