"""`fit` against published values, statsmodels and scikit-learn."""

import tracemalloc

import numpy as np
import pytest
import statsmodels.api as sm
from sklearn.datasets import load_breast_cancer
from sklearn.linear_model import LogisticRegression

from benchmarks.tables import KINDS, make_table
from logitlab import fit
from logitlab.datasets import load_challenger
from tests.fitting.tables import assert_agrees_with_statsmodels, heart_study, table

pytestmark = pytest.mark.filterwarnings("error:::logitlab")
# One table that Newton's method does alone, and one that starts from a sample.
both_sizes = pytest.mark.parametrize("n", [300, 30_000])


def test_challenger_as_published():
    model = fit(*load_challenger())
    assert model.weights.round(4).tolist() == [15.0429, -0.2322]
    assert model.standard_errors.round(4).tolist() == [7.3786, 0.1082]
    assert round(-2 * model.log_likelihood, 3) == 20.315


def cancer():
    X, y = load_breast_cancer(return_X_y=True)
    return X[:, :10], y


def rare_column():
    X, y = table(60_000, 3)
    X[:, 2] = 0
    X[[11, 5003, 20_001, 40_007, 59_999], 2], y[[11, 5003, 20_001]], y[40_007] = 1, 1, 0
    return X, y


def categories():
    X, y = table(40_000, 2)
    level = np.random.default_rng(1).choice(20, len(y), p=np.arange(1, 21) / 210)
    return np.column_stack([X, np.eye(20)[level][:, 1:]]), y


def by_class():
    X, y = table(30_000, 4)
    return X[np.argsort(y)], np.sort(y)


def heavy_tails():
    X, y = table(30_000, 3)
    return np.exp(3 * X), y


CASES = {
    "heart": heart_study,
    "large heart": lambda: heart_study(50_000),
    "cancer": cancer,
    "rare class": lambda: table(200_000, 3, bias=-10),
    "uncommon class": lambda: table(200_000, 3, bias=-5),
    "strong signal": lambda: table(50_000, 5, strength=40),
    "no signal": lambda: table(50_000, 5, strength=0),
    "alternating labels": lambda: (table(32_000, 2)[0], np.arange(32_000) % 2),
    "rare column": rare_column,
    "categories": categories,
    "sorted by class": by_class,
    "heavy tails": heavy_tails,
    **{kind: lambda kind=kind: make_table(20_000, 40, kind) for kind in KINDS},
}


@pytest.mark.filterwarnings("ignore:::statsmodels")
@pytest.mark.parametrize("case", CASES)
def test_agrees_with_statsmodels(case):
    X, y = CASES[case]()
    assert_agrees_with_statsmodels(fit(X, y), X, y)


@both_sizes
@pytest.mark.parametrize("l2", [1e-6, 0.01, 100])
def test_l2_agrees_with_scikit_learn(n, l2):
    X, y = heart_study(n)
    peer = LogisticRegression(C=1 / (n * l2), solver="newton-cholesky", tol=1e-13).fit(X, y)
    model = fit(X, y, l2=l2)
    np.testing.assert_allclose(model.weights, np.append(peer.intercept_, peer.coef_), rtol=1e-6)
    unpenalised = sm.Logit(y, sm.add_constant(X)).loglike(model.weights)
    assert model.log_likelihood == pytest.approx(unpenalised, rel=1e-9)


@both_sizes
@pytest.mark.parametrize("seed", range(8))
def test_units_origin_and_order_do_not_matter(n, seed):
    rng = np.random.default_rng(seed)
    X, y = table(n, 4, seed)
    model = fit(X, y)
    unit = rng.choice([-1, 1], 4) * 10 ** rng.uniform(-(2**seed), 2**seed, 4)
    moved = (X + 10 ** rng.uniform(0, seed, 4)) * unit
    rows, columns = rng.permutation(n), rng.permutation(4)
    other = fit(moved[rows][:, columns], y[rows])
    back = np.argsort(columns) + 1
    np.testing.assert_allclose(other.weights[back] * unit, model.weights[1:], rtol=1e-6)
    errors = other.standard_errors[back] * abs(unit)
    np.testing.assert_allclose(errors, model.standard_errors[1:], rtol=1e-4)
    probabilities = other.predict_proba(moved[:, columns])
    np.testing.assert_allclose(probabilities, model.predict_proba(X), atol=1e-7)


@both_sizes
def test_swapping_the_labels_negates_the_weights(n):
    X, y = table(n, 3)
    for swapped in (fit(X, 1 - y), fit(X, y, positive=0)):
        np.testing.assert_allclose(swapped.weights, -fit(X, y).weights, rtol=1e-7)


@both_sizes
@pytest.mark.parametrize("l2", [0, 0.1])
def test_weights_are_repeats(n, l2):
    X, y = table(n, 3)
    counts = np.random.default_rng(0).integers(0, 4, n)
    X[counts == 0] = -999_999  # a row that counts for nothing can hold anything
    weighted = fit(X, y, l2=l2, sample_weight=counts)
    repeated = fit(X.repeat(counts, axis=0), y.repeat(counts), l2=l2)
    np.testing.assert_allclose(weighted.weights, repeated.weights, rtol=1e-6)
    assert weighted.log_likelihood == pytest.approx(repeated.log_likelihood, rel=1e-9)
    if not l2:
        np.testing.assert_allclose(weighted.standard_errors, repeated.standard_errors, rtol=1e-4)


@both_sizes
@pytest.mark.parametrize("size", [1e4, 1e9, 1e12, 1e20, 1e37])
def test_a_far_point_on_its_own_side_changes_nothing(n, size):
    X, y = table(n, 2)
    model = fit(X, y)
    far = fit(np.vstack([X, [size * np.sign(model.weights[1]), 0]]), np.append(y, 1))
    np.testing.assert_allclose(far.weights, model.weights, rtol=1e-6)


def test_powers_of_a_year():
    X, y = table(2000, 1)
    t = np.clip(np.round(4 * X), -10, 10)
    raw, centred = (2010 + t) ** [1, 2, 3], t ** [1, 2, 3]
    ours, reference = fit(raw, y), fit(centred, y)
    np.testing.assert_allclose(ours.predict_proba(raw), reference.predict_proba(centred), atol=1e-6)
    assert ours.standard_errors[3] == pytest.approx(reference.standard_errors[3], rel=1e-4)


@pytest.mark.parametrize("n, d, origin", [(1_000_000, 2, 0), (200_000, 20, 0), (200_000, 20, 1e6)])
def test_extra_memory_is_under_half_of_the_table(n, d, origin):
    X, y = table(n, d)
    X += origin
    tracemalloc.start()
    fit(X, y)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < X.nbytes / 2


@both_sizes
@pytest.mark.parametrize("days", [1, 30, 100])
def test_start_and_end_times_a_few_seconds_apart(n, days):
    X, y = table(n, 2)
    start = 1.7e9 + (86_400 * days * np.tanh(X[:, 0]) / 2).round()
    duration = (5 + 2 * X[:, 1]).round()
    model = fit(np.column_stack([start, start + duration]), y)
    # The same model in columns that are easy to fit, and the exact change back.
    easy = sm.Logit(y, sm.add_constant(np.column_stack([(start - 1.7e9) / 1e6, duration])))
    easy = easy.fit(disp=False, tol=1e-12)
    back = np.array([[1, -1700, 0], [0, 1e-6, -1], [0, 0, 1]])
    np.testing.assert_allclose(model.weights, back @ easy.params, rtol=1e-6)
    errors = np.sqrt(np.diag(back @ easy.cov_params() @ back.T))
    np.testing.assert_allclose(model.standard_errors, errors, rtol=1e-4)


@both_sizes
@pytest.mark.parametrize("size", [1e9, 1e20, 1e37])
def test_a_far_point_on_its_wrong_side_silences_its_column(n, size):
    X, y = table(n, 3)
    X[7, 0] = size * np.sign(fit(X, y).weights[1]) * (1 - 2 * y[7])
    others = fit(np.delete(X[:, 1:], 7, axis=0), np.delete(y, 7))
    np.testing.assert_allclose(fit(X, y).weights[[0, 2, 3]], others.weights, atol=1e-6)
