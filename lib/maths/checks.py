"""Turn a caller's input into float arrays, or raise a ValueError that names the cause."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]


def numbers(values: ArrayLike, name: str, *, finite: bool = False) -> Floats:
    """Real numbers with no NaN; infinities pass unless `finite`."""
    try:
        array = np.asarray(values)
        if array.dtype.kind not in "biufO":
            raise TypeError(f"it holds {array.dtype.name} values")
        array = array.astype(np.float64, copy=False)
    except (TypeError, ValueError, OverflowError) as error:
        raise ValueError(f"{name} must be a regular array of real numbers: {error}") from None
    if np.ma.is_masked(values):
        raise ValueError(f"{name} has masked (missing) values")
    if array.size == 0:
        raise ValueError(f"{name} is empty")
    if not np.isfinite(array).all():
        if np.isnan(array).any():
            raise ValueError(f"{name} contains NaN")
        if finite:
            raise ValueError(f"{name} contains an infinite value")
    return array


def labels(values: ArrayLike) -> Floats:
    y = numbers(values, "the label y")
    bad = (y != 0) & (y != 1)
    if bad.any():
        raise ValueError(f"the label y must be 0 or 1, not {y[bad][0]:.17g}")
    return y


def probabilities(values: ArrayLike) -> Floats:
    p = numbers(values, "p")
    bad = (p < 0) | (p > 1)
    if bad.any():
        raise ValueError(f"the probability p must be between 0 and 1, not {p[bad][0]}")
    return p


def vector(values: ArrayLike, name: str) -> Floats:
    array = np.atleast_1d(numbers(values, name, finite=True))
    if array.ndim != 1:
        raise ValueError(f"{name} must be one-dimensional, but has shape {array.shape}")
    return array


def row_labels(values: ArrayLike, rows: int, name: str) -> Floats:
    """One label for each row of the array called `name`."""
    y = np.atleast_1d(labels(values))
    if y.shape != (rows,):
        raise ValueError(f"mismatched lengths: {name} has {rows} rows but y has shape {y.shape}")
    return y


def broadcastable(**shapes: tuple[int, ...]) -> None:
    try:
        if len({*shapes.values()} - {()}) > 1:
            np.broadcast_shapes(*shapes.values())
    except ValueError:
        told = " and ".join(f"{name} has shape {shape}" for name, shape in shapes.items())
        raise ValueError(f"mismatched shapes: {told}") from None
