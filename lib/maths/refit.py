"""The best fit under a loss that is not convex, searched for around the maximum-likelihood fit."""

from dataclasses import dataclass
from itertools import product

import numpy as np

from .checks import Floats
from .cost import Cost, scores
from .landscape import minima
from .losses import CROSS_ENTROPY, Loss
from .newton import minimise
from .scale import Scale

SEARCHED_ROWS = 2000


@dataclass(frozen=True)
class Refit:
    theta: Floats | None
    """The lowest certified minimum found, in the data's own units."""
    beaten: bool
    """Whether a run that kept steepening reached a lower cost."""


def natural_scale(X: Floats, theta: Floats) -> Scale:
    """The centre and spread of the rows that the fit θ is unsure of, which no far outlier can distort."""
    return Scale.of(X, CROSS_ENTROPY.curvature(scores(theta, X), 0))


def refit(loss: Loss, X: Floats, y: Floats, theta: Floats) -> Refit:
    """Many starts are tried on a sample of the rows; what they find is then refined on all of them."""
    scale = natural_scale(X, theta)
    X, near = scale.apply(X), scale.to_standard(theta)
    corners = np.array(list(product((-3.0, 0, 3), repeat=len(near))))
    starts = np.vstack([np.outer([1, 2, 4, 8], near), corners])
    some = np.random.default_rng(0).permutation(len(y))[:SEARCHED_ROWS]
    rough, cost = Cost(loss, X[some], y[some]), Cost(loss, X, y)

    ends, certified = minimise(rough, starts, limit=30)
    found = minima(cost, np.vstack([near, minima(rough, ends)[:3]]))
    if not len(found):
        return Refit(None, beaten=True)
    runaways = ends[~certified]
    steep = runaways[np.argsort(rough.value(runaways))[:3]] if len(runaways) else runaways
    beaten = len(steep) > 0 and cost.value(steep).min() < cost.value(found[0]) * (1 - 1e-9)
    return Refit(scale.to_own_units(found[0]), bool(beaten))
