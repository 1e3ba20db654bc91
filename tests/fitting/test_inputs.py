"""Input as people have it gives the clean result, or a message that names the cause."""

import io

import numpy as np
import pandas as pd
import pytest
from scipy import sparse

from logitlab import SeparationError, fit
from tests.fitting.tables import X6, Y6, assert_agrees_with_statsmodels, table

pytestmark = pytest.mark.filterwarnings("error:::logitlab")


def assert_clean(model):
    assert_agrees_with_statsmodels(model, X6, Y6)


@pytest.mark.parametrize("container", [list, np.array, pd.Series, pd.Categorical, pd.array])
@pytest.mark.parametrize(
    "no, yes", [(1, 2), (-1, 1), (0.0, 1.0), (False, True), ("no", "yes"), ("N", "Y"), ("0", "1")]
)
def test_any_two_labels(no, yes, container):
    model = fit(X6, container([yes if label else no for label in Y6]))
    assert_clean(model)
    assert model.positive == yes and f"{yes!r} (positive)" in model.summary()
    assert model.predict([1, 6]).tolist() == [no, yes]


def test_labels_with_no_natural_positive():
    y = np.where(Y6, "case", "control")
    with pytest.raises(ValueError, match="positive='control' or positive='case'"):
        fit(X6, y)
    with pytest.raises(ValueError, match="'Case' is not a label"):
        fit(X6, y, positive="Case")
    assert_clean(fit(X6, y, positive="case"))


@pytest.mark.parametrize(
    "X",
    [
        X6.tolist(),
        range(1, 7),
        X6[:, None].astype(np.float32),
        X6.astype(np.uint8),
        X6.astype(str),
        np.matrix(X6).T,
        np.ma.array(X6),
        {"dose": X6},
        pd.Series(X6, name="dose"),
        pd.DataFrame(X6),
        pd.DataFrame({"dose": pd.array(range(1, 7), dtype="Int64")}),
    ],
)
@pytest.mark.parametrize("y", [Y6, Y6[:, None], pd.DataFrame({"y": Y6})])
def test_any_container(X, y):
    assert_clean(fit(X, y))


def test_columns_are_matched_by_name():
    X, y = table(100, 2)
    frame = pd.DataFrame({"age": X[:, 0], "smokes": X[:, 1] > 0})
    model = fit(frame, y)
    assert model.names == ["bias", "age", "smokes"]
    expected = model.predict_proba(frame.to_numpy())
    shuffled = frame.assign(note="text")[["note", "smokes", "age"]]
    np.testing.assert_allclose(model.predict_proba(shuffled), expected)
    np.testing.assert_allclose(model.predict_proba(shuffled.iloc[3]), expected[3:4])
    with pytest.raises(ValueError, match="lacks.*'smokes'"):
        model.predict(frame[["age"]])
    with pytest.raises(ValueError, match="2 columns, but X has 3"):
        model.predict([[1, 2, 3]])
    with pytest.raises(ValueError, match="missing.*row 0"):
        model.predict([[np.nan, 1]])


def second(column):
    return pd.DataFrame({"a": X6, "b": column})


REFUSED = [
    (second(2 * X6), Y6, "'a', 'b' are collinear"),
    (second(0.1 * X6 + 32).assign(c=X6**2), Y6, "columns 'a', 'b' are collinear"),
    (second(7), Y6, "constant in 'b'"),
    (second(0), Y6, "constant in 'b'"),
    (pd.get_dummies(pd.Series(list("abacbc"))), Y6, "'a', 'b', 'c' are collinear.*one level"),
    (table(6, 10)[0], Y6, "collinear"),
    (second([1, 0, np.nan, 1, np.nan, 2]), Y6, "'b' has a missing.*row 2"),
    (second([1, 0, 3, -np.inf, 1, 2]), Y6, "'b' has a missing or infinite.*row 3"),
    (second(pd.array([1, None, 3, 1, 1, 2], dtype="Int64")), Y6, "'b' has a missing.*row 1"),
    ([1, 2, None, 4, 5, 6], Y6, "'x1' has a missing.*row 2"),
    (np.ma.masked_equal(X6, 5), Y6, "missing.*row 4"),
    (second(["1", "2", "3,5", "4", "1", "1"]), Y6, "'b' has '3,5' in row 2"),
    ([[1], [2], ["3,5"], [4], [5], [6]], Y6, "'x1' has '3,5' in row 2"),
    (second(pd.date_range("2020-01-01", periods=6)), Y6, "'b' holds datetime"),
    (X6 * 1j, Y6, "complex"),
    (second(X6**2).set_axis(["a", "a"], axis=1), Y6, "more than one column called 'a'"),
    (sparse.csr_matrix(X6[:, None]), Y6, "toarray"),
    ([[1, 2], [3]], [0, 1], "different lengths"),
    (X6, [0, 0, 1, np.nan, 1, 1], "y has a missing.*row 3"),
    (X6, [0, 0, 0, np.inf, 0, 0], "y has a missing or infinite.*row 3"),
    (X6, ["no", None, "no", None, "no", "no"], "y has a missing.*row 1"),
    (X6, pd.array([True, False, None] * 2), "y has a missing.*row 2"),
    (X6, [1] * 6, "only one class"),
    (X6, [0, 1, 2] * 2, "3 classes"),
    (X6, np.eye(2)[Y6], "one value for each row"),
    ([], [], "no rows"),
    (X6, Y6[:5], "6 rows but y has 5"),
    (second(X6**2), pd.Series(Y6)[::-1], "different order"),
    (np.broadcast_to(1.0, (6, 100_000)), Y6, "100000 columns.*2000 at most"),
]


@pytest.mark.parametrize("X, y, message", REFUSED, ids=[case[2] for case in REFUSED])
def test_the_cause_is_named(X, y, message):
    with pytest.raises(ValueError, match=message) as raised:
        fit(X, y)
    assert raised.type is not SeparationError


@pytest.mark.parametrize("l2", [0, 0.1])
@pytest.mark.parametrize("bad", [np.nan, np.inf])
def test_one_bad_cell_in_a_large_table(bad, l2):
    X, y = table(50_000, 3)
    X[31_337, 1] = bad
    with pytest.raises(ValueError, match="'x2'.*row 31337"):
        fit(X, y, l2=l2)


@pytest.mark.parametrize("seed", range(10))
def test_collinearity_in_a_large_table(seed):
    X, y = table(50_000, 5, seed)
    X[:, 4] = 0.3 * X[:, 0] - 1.7 * X[:, 2] + seed
    with pytest.raises(ValueError, match="columns 'x1', 'x3', 'x5' are collinear"):
        fit(X, y)


def test_l2_fits_collinear_and_constant_columns():
    _, a, b = fit(second(2 * X6), Y6, l2=0.1).weights
    assert b == pytest.approx(2 * a)
    np.testing.assert_allclose(fit(second(7), Y6, l2=0.1).weights[:2], fit(X6, Y6, l2=0.1).weights)


@pytest.mark.parametrize(
    "options, message",
    [
        ({"sample_weight": [1, 1, -1, 1, 1, 1]}, "negative in row 2"),
        ({"sample_weight": [1, np.nan, 1, 1, 1, 1]}, "missing.*row 1"),
        ({"sample_weight": [1, 1]}, "sample_weight has 2"),
        ({"sample_weight": 2}, "one value for each row"),
        ({"sample_weight": Y6}, "both classes"),
        ({"l2": -1}, "l2 must"),
        ({"l2": np.nan}, "l2 must"),
    ],
)
def test_bad_options(options, message):
    with pytest.raises(ValueError, match=message):
        fit(X6, Y6, **options)


def test_the_model_and_the_callers_arrays_are_independent():
    X, y, counts = X6 + 1e6, Y6.copy(), np.ones(6)
    for array in (X, y, counts):
        array.flags.writeable = False
    model = fit(X, y, sample_weight=counts)
    before = model.summary()
    for array in (X, y, counts):
        array.flags.writeable = True
        array[:] = 5
    assert model.summary() == before


def test_the_summary_agrees_with_statsmodels():
    import statsmodels.api as sm

    reference = sm.Logit(Y6, sm.add_constant(X6)).fit(disp=False)
    summary = fit({"dose": X6}, Y6).summary()
    assert repr(summary) == summary and max(map(len, summary.splitlines())) <= 80
    rows = pd.read_csv(io.StringIO(summary), sep=r"\s+", skiprows=3, header=None, index_col=0)
    columns = [reference.params, reference.bse, reference.tvalues, reference.pvalues]
    expected = np.column_stack([*columns, reference.conf_int(), np.exp(reference.params)])
    assert list(rows.index) == ["bias", "dose"]
    np.testing.assert_allclose(rows, expected, rtol=5e-3)


def test_a_penalised_fit_offers_no_inference():
    model = fit(X6, Y6, l2=0.1)
    assert model.summary().splitlines()[2].split() == ["coef", "odds", "ratio"]
    with pytest.raises(ValueError, match="penalised"):
        _ = model.standard_errors


def test_a_column_that_varies_only_on_rows_with_no_weight_separates_nothing():
    with pytest.raises(ValueError, match="'b'") as raised:
        fit(second([1, 0, 1, 1, 1, 1]), Y6, sample_weight=[2, 0, 1, 1, 1, 3])
    assert raised.type is not SeparationError
