import numpy as np
import pytest
from sklearn.datasets import load_breast_cancer

from logitlab import SeparationError, add_bias, bce_gradient, fit
from logitlab.datasets import make_clouds
from tests.fitting.tables import (
    X6,
    Y6,
    assert_agrees_with_statsmodels,
    is_separable,
    table,
    tumour_study,
)

pytestmark = pytest.mark.filterwarnings("ignore:::statsmodels")
both_sizes = pytest.mark.parametrize("n", [200, 50_000])


def test_complete_separation_names_the_column_and_the_cure():
    with pytest.raises(SeparationError, match="No best fit.* by 'x1'\\..*standardise.*l2"):
        fit(X6, [0, 0, 0, 1, 1, 1])
    assert fit(X6, [0, 0, 0, 1, 1, 1], l2=0.01).predict(X6).tolist() == [0, 0, 0, 1, 1, 1]
    with pytest.raises(SeparationError, match="'x1', 'x2', each on its own"):
        fit(*make_clouds())


@pytest.mark.parametrize("unit, origin", [(1, 0), (1e-9, 0), (1e9, 0), (-0.1, 1e6)])
def test_partial_separation_names_the_column(unit, origin):
    with pytest.raises(SeparationError, match="by 'x2'\\."):
        fit(np.column_stack([X6, [0, 0, 0, 0, 1, 1]]) * unit + origin, Y6)
    for n in (79, 50_000):
        X, y = tumour_study(n)
        with pytest.raises(SeparationError, match="by 'x1'\\."):
            fit(X * unit + origin, y)


@both_sizes
def test_one_row_can_separate(n):
    X, y = table(n, 4)
    X[:, 2] = np.arange(n) == 77
    with pytest.raises(SeparationError, match="by 'x3'\\."):
        fit(X, y)


@both_sizes
@pytest.mark.parametrize("ties", [False, True])
def test_a_combination_is_narrowed_to_its_columns(n, ties):
    X, y = table(n, 6)
    X = X.round() if ties else X
    gap = X[:, 1] - X[:, 4]
    with pytest.raises(SeparationError, match="combination of 'x2', 'x5'\\."):
        fit(X, np.where(gap == 0, y, gap > 0))


def test_breast_cancer_is_separable_with_all_30_features():
    X, y = load_breast_cancer(return_X_y=True)
    for d in range(1, 31):
        assert_verdict_matches_linprog(X[:, :d], y)
    with pytest.raises(SeparationError):
        fit(X, y)


@pytest.mark.parametrize("n", [6, 1000, 100_000])
def test_one_swapped_pair_is_enough_to_fit(n):
    x, y = np.arange(n, dtype=float), np.arange(n) >= n // 3
    y[[n // 3 - 1, n // 3]] = True, False
    near = slice(max(0, n // 3 - 60), n // 3 + 60)  # the other rows are too far away to matter
    window = fit(x[near] - n // 3, y[near])
    assert_agrees_with_statsmodels(window, x[near] - n // 3, y[near])
    assert fit(x, y).weights[1] == pytest.approx(window.weights[1], rel=1e-6)
    assert fit(x, y).standard_errors[1] == pytest.approx(window.standard_errors[1], rel=1e-4)


def test_a_hairline_overlap_fits():
    x, y = np.array([-2, -1, 0, 1e-8, 1, 2]), np.array([0, 0, 1, 0, 1, 1])
    assert_agrees_with_statsmodels(fit(x, y), x, y)


def test_a_row_with_no_weight_cannot_prevent_separation():
    with pytest.raises(SeparationError):
        fit(X6, Y6, sample_weight=[1, 1, 0, 1, 1, 1])


@pytest.mark.parametrize("seed", range(300))
def test_the_verdict_matches_a_linear_programme(seed):
    rng = np.random.default_rng(seed)
    d = rng.integers(1, 7)
    X, y = table(rng.integers(4 * d + 4, 15 * d + 4), d, seed, strength=rng.uniform(1, 8))
    y[:2] = 0, 1
    X = X.round() if seed % 2 else X  # whole numbers tie, which makes separation partial
    assert_verdict_matches_linprog(X * 10.0 ** rng.integers(-4, 5, d), y)


def assert_verdict_matches_linprog(X, y):
    if is_separable(X, y):
        with pytest.raises(SeparationError):
            fit(X, y)
    else:
        gradient = bce_gradient(fit(X, y).weights, add_bias(X), y)
        assert np.abs(gradient / np.abs(add_bias(X)).max(0)).max() < 1e-10


@pytest.mark.parametrize("margin", [20, 300])
def test_a_column_seen_only_on_two_easy_rows_still_fits(margin):
    X, y = table(200, 1, strength=3)
    slope = fit(X, y).weights[1]
    X = np.vstack(
        [np.column_stack([X, np.zeros(200)]), [[margin / slope, 1], [-margin / slope, 1]]]
    )
    bias, _, weight = fit(X, np.append(y, [1, 0])).weights
    assert weight == pytest.approx(-bias, rel=1e-6)  # which gives the two rows equal margins
