import numpy as np
import pytest

from logitlab import fit_logistic_regression
from logitlab.datasets import load_challenger, load_penguins

TEMPERATURE, DAMAGED = load_challenger()
STANDARD = (TEMPERATURE - TEMPERATURE.mean()) / TEMPERATURE.std()


def test_reaches_the_published_challenger_fit():
    bias, slope = fit_logistic_regression(STANDARD, DAMAGED, 1.0, 500)
    slope /= TEMPERATURE.std()
    assert (round(bias - slope * TEMPERATURE.mean(), 4), round(slope, 4)) == (15.0429, -0.2322)


def test_one_epoch_is_one_step_from_zeros():
    assert fit_logistic_regression([1, 3], [False, True], 1.0, 1).tolist() == [0, 0.5]


def test_a_worse_loss_is_reported():
    with pytest.raises(ValueError, match="from 0.69 to .*Standardise"):
        fit_logistic_regression(TEMPERATURE, DAMAGED, 0.1, 1000)


@pytest.mark.parametrize("y", [[1, 2], [-1, 1], [0, 0.5], ["no", "yes"], [0, np.nan], [0, None]])
def test_labels_must_be_zero_or_one(y):
    with pytest.raises(ValueError, match="must be 0 or 1"):
        fit_logistic_regression([1, 2], y, 0.1, 10)


def test_a_missing_value_is_located():
    with pytest.raises(ValueError, match="row 1, column 0"):
        fit_logistic_regression([1, np.nan], [0, 1], 0.1, 10)


def test_the_tables_are_whole():
    assert (len(DAMAGED), DAMAGED.sum(), TEMPERATURE.min(), TEMPERATURE.max()) == (23, 7, 53, 81)
    penguins = load_penguins()
    assert {len(column) for column in penguins.values()} == {333}
    assert set(penguins["sex"]) == {"female", "male"}


def test_a_masked_value_is_missing():
    with pytest.raises(ValueError, match="row 1, column 0"):
        fit_logistic_regression(np.ma.masked_equal([1, -999], -999), [0, 1], 0.1, 10)
    with pytest.raises(ValueError, match="must be 0 or 1"):
        fit_logistic_regression([1, 2], np.ma.array([0, 1], mask=[0, 1]), 0.1, 10)
