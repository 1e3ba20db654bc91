"""Tables of counts. With a weight for each group, the optimum is each group's own log-odds."""

import numpy as np
import pytest

from logitlab import fit
from tests.fitting.tables import X6, Y6


def grouped(yes, no):
    """Return X, y and the counts, with the first group as the baseline."""
    dummies = np.eye(len(yes))[:, 1:]
    return np.concatenate([dummies, dummies]), np.repeat([1, 0], len(yes)), np.append(yes, no)


def assert_closed_form(model, yes, no):
    log_odds, variance = np.log(yes / no), 1 / yes + 1 / no
    log_odds[1:] -= log_odds[0]
    variance[1:] += variance[0]
    np.testing.assert_allclose(model.weights, log_odds, rtol=1e-6, atol=1e-6)
    np.testing.assert_allclose(model.standard_errors, np.sqrt(variance), rtol=1e-4)


@pytest.mark.parametrize("no", [[60_000, 30_000, 40], [59_970, 28_000, 30]])
def test_a_small_group_with_a_high_rate(no):
    yes, no = np.array([30, 2000, 10]), np.array(no)
    X, y, counts = grouped(yes, no)
    assert_closed_form(fit(X, y, sample_weight=counts), yes, no)
    assert_closed_form(fit(X.repeat(counts, axis=0), y.repeat(counts)), yes, no)


@pytest.mark.parametrize("seed", range(40))
def test_random_tables_of_rare_outcomes(seed):
    rng = np.random.default_rng(seed)
    for trial in range(50):
        groups = rng.integers(2, 9)
        largest = 4.5 if trial == 0 else 9  # the first is fitted row by row too
        no = np.ceil(10 ** rng.uniform(0, largest, groups))
        yes = np.ceil(no * 10 ** rng.uniform(-6, 0.5, groups))
        X, y, counts = grouped(yes, no)
        assert_closed_form(fit(X, y, sample_weight=counts), yes, no)
        if trial == 0:
            rows = rng.permutation(np.arange(len(y)).repeat(counts.astype(int)))
            assert_closed_form(fit(X[rows], y[rows]), yes, no)


def test_dummies_that_are_mostly_ones():
    yes, no = np.array([9000, 120_000]), np.array([31_000, 240_000])
    X, y, counts = grouped(yes, no)
    rows = np.random.default_rng(0).permutation(np.arange(4).repeat(counts))
    assert_closed_form(fit(X[rows], y[rows]), yes, no)


@pytest.mark.parametrize("scale", [1 / 12, 1e-200, 1.7])
def test_weights_that_are_not_counts_give_a_fit_but_no_errors(scale):
    counts = np.array([1, 3, 2, 2, 1, 3])
    model = fit(X6, Y6, sample_weight=scale * counts)
    np.testing.assert_allclose(model.weights, fit(X6.repeat(counts), Y6.repeat(counts)).weights)
    with pytest.raises(ValueError, match="not in whole counts"):
        _ = model.standard_errors
    assert "6 rows" in model.summary() and "std err" not in model.summary()
    assert "not in whole counts" in model.summary()


def test_a_proportion_times_a_total_is_a_count():
    assert 0.55 * 100 != 55
    yes, no = np.array([0.55, 0.07]) * 100, np.array([45, 93])
    X, y, counts = grouped(yes, no)
    assert_closed_form(fit(X, y, sample_weight=counts), yes, no)


@pytest.mark.parametrize(
    "y", [[0.2, 0.8, 0.2], [0, 0.5, 0], [0.2, 0.5, 1], [[1, 4], [2, 2], [5, 1]], [1, 2, 5]], ids=str
)
def test_grouped_data_as_y_is_shown_a_way_that_works(y):
    X, successes, failures = [1, 2, 3], [1, 2, 5], [4, 2, 1]
    with pytest.raises(ValueError, match="For grouped data") as raised:
        fit(X, y)
    recipe = str(raised.value).partition("its count: ")[2].partition(").")[0] + ")"
    model = eval(recipe, globals(), {"X": X, "successes": successes, "failures": failures})
    rows = fit(np.repeat(X + X, successes + failures), np.repeat([1, 0], [8, 7]))
    np.testing.assert_allclose(model.standard_errors, rows.standard_errors)


def test_fractions_can_be_labels_when_one_is_named():
    np.testing.assert_allclose(fit(X6, Y6 / 2, positive=0.5).weights, fit(X6, Y6).weights)
