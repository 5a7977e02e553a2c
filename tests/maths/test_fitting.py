import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import linprog
from sklearn.linear_model import LogisticRegression

from lib import fit
from lib.data.builtin import O_RINGS, simulate

X, Y = np.arange(1.0, 7), np.array([0, 0, 1, 0, 1, 1])
W, B, COST = 1.2140275858514202, -4.2490965504799708, 0.41299780584160209  # mpmath, 60 digits


def test_known_fits():
    found = fit(X, Y)
    assert found.status == "converged"
    assert [*found.weights, found.bias, found.cost] == pytest.approx([W, B, COST], rel=1e-14)
    rings = fit(O_RINGS.X, O_RINGS.y)
    assert [*rings.weights, rings.bias, *rings.standard_errors] == pytest.approx(
        [-0.232163, 15.042902, 0.10824, 7.37864], abs=5e-6
    )


@pytest.mark.parametrize(("scale", "shift"), [(1, 1.7e9), (1, 1.7e12), (1e-200, 0), (1e200, 0), (-1, 0)])
def test_units_do_not_matter(scale, shift):
    found = fit(X * scale + shift, Y)
    assert [found.weights[0] * scale, found.cost] == pytest.approx([W, COST], rel=1e-12)
    assert found.standard_errors[0] * abs(scale) == pytest.approx(fit(X, Y).standard_errors[0], rel=1e-10)


@pytest.mark.parametrize("far", [1e3, 999_999, 1e12])
def test_a_far_row_on_its_own_side_changes_nothing(far):
    found = fit(np.append(X, far), np.append(Y, 1))
    assert [*found.weights, found.bias] == pytest.approx([W, B], rel=1e-9)
    assert found.standard_errors == pytest.approx(fit(X, Y).standard_errors, rel=1e-8)


@pytest.mark.parametrize(("n", "k"), [(30, 1), (100, 2), (500, 12), (40_000, 3), (20_000, 30)])
@pytest.mark.parametrize("seed", range(3))
def test_matches_statsmodels_and_scikit_learn(n, k, seed):
    rng = np.random.default_rng(seed)
    standard, y = simulate(rng, rng.normal(size=k + 1), (n,))
    features = standard * 10.0 ** rng.integers(-2, 3, k) + rng.normal(size=k)
    found, expected = fit(features, y), sm.Logit(y, sm.add_constant(features, prepend=False)).fit(disp=0, tol=1e-12)
    np.testing.assert_allclose([*found.weights, found.bias], expected.params, rtol=1e-9)
    np.testing.assert_allclose(found.standard_errors, expected.bse, rtol=1e-9)
    assert found.cost == pytest.approx(-expected.llf / n, rel=1e-12)
    other = LogisticRegression(C=np.inf, solver="newton-cholesky", tol=1e-12).fit(features, y)
    np.testing.assert_allclose(found.weights, other.coef_[0], rtol=1e-6)


def test_nearly_dependent_columns_still_fit():
    standard, y = simulate(np.random.default_rng(0), np.array([1, -1, 0.3]), (300,))
    (w1, w2), (a, b) = fit(standard, y).weights, standard.T
    np.testing.assert_allclose(fit(np.column_stack([a, a + 1e-7 * b]), y).weights, [w1 - w2 * 1e7, w2 * 1e7], rtol=1e-6)


def test_a_bias_alone():
    assert fit(np.empty((4, 0)), [0, 1, 1, 1]).bias == pytest.approx(np.log(3), rel=1e-14)


@pytest.mark.parametrize(
    ("x", "y", "status", "cause"),
    [
        ([1, 2, 3, 4], [0, 0, 1, 1], "separated", "separated"),
        ([0, 0, 0, 1, 1], [0, 0, 1, 1, 1], "separated", "separated"),
        ([0.1, 0.3, 0.3, 0.7], [0, 0, 1, 1], "separated", "separated"),
        ([0, 1, 1 + 1e-9, 2], [0, 0, 1, 1], "separated", "separated"),
        ([0, 1, 1 + 1e-9, 2], [0, 1, 0, 1], "converged", ""),
        (X, np.ones(6), "separated", "same outcome"),
        (pd.DataFrame({"x": X, "age": X**2, "twice": 2 * X}), Y, "not_identified", "“x” and “twice”"),
        (np.column_stack([X, X * 1.8 + 32]), Y, "not_identified", "Columns 0 and 1"),
        (np.column_stack([X / 10 + 1e9, X / 10]), Y, "not_identified", "Columns 0 and 1"),
        (np.column_stack([X, np.full(6, 0.1)]), Y, "not_identified", "Column 1 has the same value"),
        ([[1, 2], [3, 5]], [0, 1], "not_identified", "Too few rows"),
    ],
)
def test_status(x, y, status, cause):
    found = fit(x, y)
    assert (found.status, cause in found.message) == (status, True)
    assert np.isnan(found.weights).all() == (status != "converged")


def test_one_rare_group_with_one_outcome_among_many_rows():
    features, y = simulate(np.random.default_rng(0), np.array([1.0, 0]), (50_000,))
    rare = np.zeros(len(y))
    rare[np.flatnonzero(y)[777]] = 1
    assert fit(np.column_stack([features, rare]), y).status == "separated"


@given(st.lists(st.tuples(st.integers(-3, 3), st.integers(-2, 2), st.integers(0, 1)), min_size=4, max_size=14))
def test_status_agrees_with_the_dual_programme(rows):
    """The likelihood has a peak exactly when positive weights on the signed rows sum to zero."""
    table = np.array(rows, dtype=float)
    design, y = sm.add_constant(table[:, :2], has_constant="add"), table[:, 2]
    overlap = linprog(np.zeros(len(y)), A_eq=design.T * (2 * y - 1), b_eq=np.zeros(3), bounds=(1, None)).success
    expected = "converged" if overlap else "separated"
    if np.linalg.matrix_rank(design) < 3 and np.ptp(y):
        expected = "not_identified"
    assert fit(table[:, :2], y).status == expected


@pytest.mark.parametrize(
    ("x", "y", "cause"),
    [
        ([], [], "empty"),
        ([1, np.nan], [0, 1], "NaN"),
        ([1, np.inf], [0, 1], "infinite"),
        (X, Y[:3], "mismatched"),
        (X, Y * 2, "label"),
    ],
)
def test_bad_input(x, y, cause):
    with pytest.raises(ValueError, match=cause):
        fit(x, y)
