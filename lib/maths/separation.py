"""The test for data on which the likelihood has no peak."""

import numpy as np

from .checks import Floats

ROUNDING = 1e-13
BATCH = 200


def is_separated(signed: Floats) -> bool:
    """Whether some boundary has no row on its wrong side and some row strictly on its right side.

    `signed` (n, d) gives each row's wrongness as signed @ θ. This is a linear programme. Only a few rows
    can bind, so it is solved on a few, adding those that the answer gets wrong until there are none.
    """
    from scipy.optimize import linprog  # slow to import, and most fits never ask

    # Scale by typical sizes, so that one far outlier does not squash all the other rows together.
    typical = [np.median(np.abs(column[column != 0])) for column in signed.T]
    rows = signed / typical
    rows /= np.abs(rows).max(axis=1, keepdims=True)
    chosen = np.arange(0, len(rows), max(1, len(rows) // BATCH))
    while True:
        # The factor takes the solver's absolute tolerance down to the level of rounding.
        theta = linprog(
            rows.sum(axis=0),
            A_ub=rows[chosen] * 1e4,
            b_ub=np.zeros(len(chosen)),
            bounds=(-1, 1),
            options={"primal_feasibility_tolerance": 1e-10},
        ).x
        if theta is None:
            raise ValueError("the data are too badly scaled to test for separation")
        wrongness = rows @ theta
        wrong = np.setdiff1d(np.flatnonzero(wrongness > ROUNDING), chosen)
        if not len(wrong):
            return bool(wrongness.max() <= ROUNDING and wrongness.min() < -1e-9)
        chosen = np.union1d(chosen, wrong[np.argsort(-wrongness[wrong])[:BATCH]])
