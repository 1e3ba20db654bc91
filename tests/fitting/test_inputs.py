"""Input as people have it gives the clean result, or a message that names the cause."""

import io

import numpy as np
import pandas as pd
import polars as pl
import pytest
from scipy import sparse

from logitlab import SeparationError, fit, fit_logistic_regression
from tests.fitting.tables import X6, Y6, assert_agrees_with_statsmodels, table
from tests.pages import missing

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
        pl.DataFrame({"dose": X6}),
        pl.Series("dose", X6),
        pd.DataFrame({"dose": pd.array(range(1, 7), dtype="Int64")}),
    ],
)
@pytest.mark.parametrize("y", [Y6, Y6[:, None], pd.DataFrame({"y": Y6})])
def test_any_container(X, y):
    assert_clean(fit(X, y))


def test_pyarrow():
    try:
        import pyarrow as pa
    except ModuleNotFoundError:
        missing("pyarrow is not installed. There is none for Windows on ARM.")
    for X in (pa.table({"dose": X6}), pa.array(X6)):
        assert_clean(fit(X, Y6))
    with pytest.raises(ValueError, match="'b' holds categories"):
        fit(pa.table({"b": pa.array([1, 2, 3] * 2).dictionary_encode()}), Y6)
    with pytest.raises(ValueError, match="'b' has a missing.*row 2"):
        fit(pa.table({"b": [1, 2, None, 4, 5, 6]}), Y6)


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
    (table(6, 2000)[0], Y6, "too few rows: 6, for 2000 columns"),
    (second(pd.Categorical([10, 20, 30] * 2)), Y6, "'b' holds categories.*get_dummies"),
    (pd.Categorical([10, 20, 30] * 2), Y6, "X holds categories"),
    (pl.DataFrame({"b": list("123123")}).cast(pl.Categorical), Y6, "'b' holds categories"),
    (pl.Series("b", list("123123"), pl.Enum(list("123"))), Y6, "'b' holds categories"),
    (second(["1_2", "1_3", "2_1"] * 2), Y6, "'b' has '1_2' in row 0"),
    (X6, np.ma.masked_equal([0, 0, 1, 9, 1, 1], 9), "y has a missing.*row 3"),
    (X6, np.ma.masked_equal(list("nny?yy"), "?"), "y has a missing.*row 3"),
    (X6, pd.Series([[0], [1], [2]] * 2), "3 classes"),
    (None, Y6, "one example a row"),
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
        ({"l2": None}, "0 for no penalty"),
        ({"l2": "0.1"}, "l2 must"),
        ({"positive": pd.NA}, "is not a label"),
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


def test_columns_named_as_the_model_named_them_are_matched_by_name():
    X, y = table(100, 3)
    model = fit(X, y)
    expected = model.predict_proba(X)
    named = pd.DataFrame(X, columns=["x1", "x2", "x3"])
    for same in (named[["x2", "x1", "x3"]], named.iloc[:, ::-1].to_dict("series")):
        np.testing.assert_allclose(model.predict_proba(same), expected)
    for names in (["a", "b", "c"], ["x0", "x1", "x2"], [0, 1, 2]):
        np.testing.assert_allclose(model.predict_proba(named.set_axis(names, axis=1)), expected)
    with pytest.raises(ValueError, match="lacks 'x3'"):
        model.predict_proba(named.set_axis(["x2", "x1", "c"], axis=1))


@pytest.mark.parametrize("row", [{"dose": None}, {"dose": [None]}, {"dose": pd.NA}, [[None]]])
def test_a_gap_in_a_row_to_predict(row):
    with pytest.raises(ValueError, match="missing.*row 0"):
        fit({"dose": X6}, Y6).predict(row)


def test_a_threshold_is_a_probability():
    for threshold in (None, "0.5", 50):
        with pytest.raises(ValueError, match="threshold is a probability"):
            fit(X6, Y6).predict(X6, threshold)


def test_every_pandas_index_has_to_agree():
    X, y = table(200, 2)
    frame, y = pd.DataFrame(X, columns=["a", "b"]), pd.Series(y)
    unsorted = {"a": frame.a, "b": frame.b.sort_values()}
    for call in (
        lambda: fit(frame.drop(3), y.drop(150)),
        lambda: fit(unsorted, y.to_numpy()),
        lambda: fit({"a": frame.a}, y[::-1]),
        lambda: fit(X, y, sample_weight=(1 + y)[::-1]),
        lambda: fit(frame, y).predict(unsorted),
        lambda: fit_logistic_regression(frame.drop(3), y.drop(150), 0.1, 1),
    ):
        with pytest.raises(ValueError, match="index.*may not belong together"):
            call()
    shuffled = frame.sample(frac=1, random_state=0)
    assert_agrees_with_statsmodels(fit(shuffled, y.loc[shuffled.index]), X, y)


def test_categories_that_are_0_and_1_are_numbers():
    X, y = table(100, 1)
    for flags in (X[:, 0] > 0, (X[:, 0] > 0).astype(int)):
        assert_agrees_with_statsmodels(fit({"a": pd.Categorical(flags)}, y), 1.0 * flags, y)


@pytest.mark.parametrize("n", [300, 50_000])
@pytest.mark.parametrize("kind", [np.float64, np.float32])
def test_a_column_that_is_1_but_for_rounding(n, kind):
    X, y = table(n, 2)
    shares = np.random.default_rng(0).dirichlet(np.ones(7), n).astype(kind)
    total = shares.sum(axis=1)
    assert np.ptp(total) > 0
    for given in (np.column_stack([X.astype(kind), total]), {"x1": X[:, 0], "x3": total}):
        with pytest.raises(ValueError, match="constant in 'x3'"):
            fit(given, y)
    # As a column of 0s and 1s it is sound.
    noisy = total * (X[:, 1] > -1)
    np.testing.assert_allclose(fit(noisy, y).weights, fit(noisy.round(), y).weights, rtol=1e-5)


@pytest.mark.parametrize("n", [300, 50_000])
@pytest.mark.parametrize("code", [999_999_999, -1e200])
def test_a_wild_row_is_named_or_fitted(n, code):
    X, y = table(n, 4)
    for label in (0, 1):
        X[17, [1, 3]], y[17] = code, label
        try:
            weights = fit(X, y).weights
        except ValueError as error:
            assert "row 17 (counting from 0) of 'x2', 'x4'" in str(error)
        else:  # it lies on its own side, and so changes nothing
            others = fit(np.delete(X, 17, axis=0), np.delete(y, 17))
            np.testing.assert_allclose(weights, others.weights, rtol=1e-6)


def test_a_wild_row_is_not_blamed_for_collinear_columns():
    X, y = table(300, 3)
    X[:, 1], X[17, 2] = 2 * X[:, 0], 1e9
    with pytest.raises(ValueError, match="'x1', 'x2' are collinear"):
        fit(X, y)


def test_a_message_stays_short():
    X, y = table(1000, 100)
    with pytest.raises(ValueError, match="and 188 more are collinear") as raised:
        fit(np.hstack([X, X]), y)
    assert len(str(raised.value)) < 500
