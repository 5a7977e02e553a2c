"""The maximum-likelihood fit, or the reason that there is none."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from . import checks
from .checks import Floats
from .losses import CROSS_ENTROPY, limits_are_exact
from .separation import is_separated

Status = Literal["converged", "separated", "not_identified"]

# A fit still moving after this many steps may be separated. Much later, the rows that run away would
# weigh less than rounding error and the steps could seem to have stopped.
STEPS_BEFORE_DOUBT = 18
BLOCK = 8192  # rows worked on at once, to stay in the CPU's cache


@dataclass(frozen=True)
class Fit:
    """Unless `status` is "converged" the numbers are NaN, and `message` says why."""

    status: Status
    weights: Floats
    bias: float
    cost: float
    standard_errors: Floats
    """Weights first, bias last."""
    message: str = ""


@limits_are_exact
def fit(X: ArrayLike, y: ArrayLike, *, names: Sequence[str] | None = None) -> Fit:
    """Logistic regression with no penalty, in the data's own units.

    X has shape (n,) or (n, k). Messages call its columns by `names`, or by a DataFrame's own.
    """
    if names is None and hasattr(X, "columns"):
        names = [str(name) for name in X.columns]
    if isinstance(X, np.ndarray) and X.ndim == 2 and len(X) and not X.shape[1]:
        features = np.empty(X.shape)  # a bias and nothing else
    else:
        features = np.atleast_1d(checks.numbers(X, "X", finite=True))
    if features.ndim > 2:
        raise ValueError(f"X must have shape (rows,) or (rows, features), not {features.shape}")
    n = len(features)
    k = features.size // n
    labels = checks.row_labels(y, n, "X")
    if names is not None and len(names) != k:
        raise ValueError(f"mismatched lengths: X has {k} columns but there are {len(names)} names")

    def no_fit(status: Status, message: str) -> Fit:
        return Fit(status, np.full(k, np.nan), np.nan, np.nan, np.full(k + 1, np.nan), message)

    if n <= k:
        return no_fit("not_identified", f"Too few rows: {n} cannot determine {k + 1} coefficients.")
    if labels.sum() in (0, n):
        return no_fit("separated", "Every row has the same outcome, so there is nothing to tell apart.")

    design, to_units, noise = _conditioned(features.reshape(n, k))
    gram = design @ design.T
    lengths = np.sqrt(gram.diagonal())
    if not lengths.all():
        return no_fit("not_identified", _about(lengths[:k] == 0, names, "the same value in every row"))
    if np.linalg.eigvalsh(gram / lengths / lengths[:, None])[0] < max(1e-5, (noise * n) ** 2):
        # Nearly dependent. The Gram matrix has squared the trouble, so ask the columns themselves.
        _, sizes, axes = np.linalg.svd(np.linalg.qr(design.T / lengths, mode="r"))
        null = axes[sizes < max(1e-11, noise * np.sqrt(n) / lengths.min())]
        if len(null):
            involved = np.abs(null[:, :k]).max(axis=0) > 1e-6
            fault = "a straight-line dependence" if involved.sum() > 1 else "all but the same value throughout"
            return no_fit("not_identified", _about(involved, names, fault))
        whiten = axes / lengths / sizes[:, None] * np.sqrt(n)
        design, to_units = whiten @ design, to_units @ whiten.T

    design *= 1 - 2 * labels
    found = _newton(design, _head_start(design), STEPS_BEFORE_DOUBT)
    if isinstance(found, np.ndarray):
        if (found @ design).max() < -1e-6 or is_separated(design.T):
            return no_fit(
                "separated",
                "The outcomes are separated: some boundary has no row on its wrong side. A steeper curve "
                "always fits better, so no finite coefficients are best.",
            )
        found = _newton(design, found, 2000)
    if isinstance(found, np.ndarray):
        return no_fit("not_identified", "The cost is too flat to locate its minimum in double precision.")

    theta, hessian = found
    coefficients = to_units @ theta
    # hypot, because the squares of errors in very large or small units could overflow.
    errors = np.hypot.reduce(to_units @ np.linalg.inv(np.linalg.cholesky(hessian)).T, axis=1)
    cost = CROSS_ENTROPY.of_wrongness(theta @ design).sum() / n
    return Fit("converged", coefficients[:k], float(coefficients[k]), float(cost), errors)


def _about(columns: np.ndarray, names: Sequence[str] | None, fault: str) -> str:
    called = [f"“{names[j]}”" if names else str(j) for j in np.flatnonzero(columns).tolist()]
    subject = f"Columns {' and '.join(called)} have" if len(called) > 1 else f"Column {called[0]} has"
    return f"{subject} {fault}, so many different coefficients fit equally well."


def _conditioned(features: Floats) -> tuple[Floats, Floats, float]:
    """Centred and scaled columns as the rows of a (k + 1, n) array that ends in ones.

    Also the matrix that takes coefficients back to the data's units, and the size of the data's own
    rounding error on the new scale.
    """
    n, k = features.shape
    # A middle value, not the mean: subtracting it is exact for timestamps, and no outlier can drag it.
    sample = np.sort(features[:: n // 64 + 1], axis=0)
    centre = sample[len(sample) // 2]
    design = np.ones((k + 1, n))
    for first in range(0, n, BLOCK):
        np.subtract(features[first : first + BLOCK].T, centre[:, None], out=design[:k, first : first + BLOCK])
    scale = np.maximum(design.max(axis=1), -design.min(axis=1))
    if not np.isfinite(scale).all():
        raise ValueError("X spans more than the range of floating-point numbers")
    scale[scale == 0] = 1
    design /= scale[:, None]
    to_units = np.diag(1 / scale)
    offsets = centre / scale[:k]
    to_units[k, :k] = -offsets
    return design, to_units, 4e-16 * (1 + np.abs(offsets).max(initial=0))


def _head_start(design: Floats) -> Floats:
    """For many rows, the fit to a sample of them, which saves most of the passes over all of them."""
    zero = np.zeros(len(design))
    if design.shape[1] < 2 * BLOCK:
        return zero
    found = _newton(np.ascontiguousarray(design[:, ::23]), zero, 10)
    if isinstance(found, np.ndarray) or CROSS_ENTROPY.of_wrongness(found[0] @ design).mean() > np.log(2):
        return zero
    return found[0]


def _derivatives(design: Floats, u: Floats) -> tuple[Floats, Floats]:
    """The gradient and Hessian of the summed cross-entropy."""
    if len(u) > BLOCK:
        parts = [_derivatives(design[:, i : i + BLOCK], u[i : i + BLOCK]) for i in range(0, len(u), BLOCK)]
        return np.sum([part[0] for part in parts], axis=0), np.sum([part[1] for part in parts], axis=0)
    miss = CROSS_ENTROPY.slope(u)
    return design @ miss, (design * (miss / (np.exp(u) + 1.0))) @ design.T


def _newton(design: Floats, theta: Floats, limit: int) -> tuple[Floats, Floats] | Floats:
    """The optimum with its Hessian, or else just the last iterate.

    This is `newton.minimise` cut down to one convex problem, which lets it skip most evaluations of the
    cost. Steps are measured by how far they move the rows' scores: on separated data that never shrinks.
    """
    u, moved = theta @ design, np.inf
    gradient, hessian = _derivatives(design, u)
    for _ in range(limit):
        try:
            step = np.linalg.solve(hessian, gradient)
        except np.linalg.LinAlgError:
            break
        if moved < 1e-6:  # convergence is quadratic, so the Hessian is now exact to about 1e-12
            return theta - step, hessian
        change = step @ design
        if not np.isfinite(moved := np.abs(change).max()):
            break
        if moved > 1e-6 and (largest := np.abs(u).max()) > 1e4:
            moved /= largest / 1e4  # a far outlier's score is only known to its own rounding error
        for _ in range(60):
            gradient, hessian = _derivatives(design, u - change)
            # A short step always lowers the cost, and so does one that ends still going downhill.
            if moved < 1e-6 or gradient @ step >= 0 or np.abs(change).max() < 1:
                break
            if CROSS_ENTROPY.of_wrongness(u - change).sum() < CROSS_ENTROPY.of_wrongness(u).sum():
                break
            step, change = step / 2, change / 2
        theta, u = theta - step, u - change
    return theta
