"""Chapter 9's project, run from the notebook's own cells on awkward tables."""

import re

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm

from logitlab import sigmoid
from logitlab.datasets import PENGUINS_CSV
from tests.pages import ROOT, read
from tools.exercise_cells import lesson_cells

ROWS = 200


def project_cells():
    lesson = lesson_cells(read(ROOT / "chapters" / "09-reading-coefficients.ipynb"))
    start = next(i for i, cell in enumerate(lesson) if "## Project" in cell.source)
    return [cell.source for cell in lesson[start:] if cell.cell_type == "code"]


def run_project(path, label, **settings):
    """Run the project with nothing from the rest of the chapter, and return its variables."""
    first, *others = project_cells()
    names = {}
    exec(first, names)
    names.update(PATH=path, LABEL=label, **settings)
    for source in others:
        exec(source, names)
    return names


@pytest.fixture
def loans():
    rng = np.random.default_rng(0)
    income = rng.normal(40, 10, ROWS).round(1)
    region = rng.choice(["north", "south", "east"], ROWS, p=[0.6, 0.2, 0.2])
    repaid = rng.random(ROWS) < sigmoid((income - 40) / 10 + (region == "south"))
    return pd.DataFrame({"income": income, "region": region, "paid": np.where(repaid, "yes", "no")})


@pytest.fixture
def run(tmp_path):
    def run(table, csv=None, **settings):
        table.to_csv(tmp_path / "table.csv", **{"index": False, **(csv or {})})
        return run_project(tmp_path / "table.csv", "paid", **settings)

    return run


def with_cells(table, column, rows, value):
    table = table.astype({column: object})
    table.loc[rows, column] = value
    return table


def test_the_penguins(capsys):
    project = run_project(PENGUINS_CSV, "sex")
    assert (len(project["table"]), len(project["y"]), project["y"].sum()) == (344, 333, 168)
    assert "dropped 11 rows" in capsys.readouterr().out
    # What the text says of them.
    report = project["report"]
    assert report.filter(like="body_mass_g", axis=0)["95% from"].item() > 5
    assert report.loc["species = Chinstrap", "to"] < 0.1
    shares = project["y"].groupby(project["table"]["species"]).mean()
    assert list(shares[["Adelie", "Chinstrap"]]) == [0.5, 0.5]


def test_odds_ratios_and_intervals_match_statsmodels(run, loans):
    project = run(loans)
    rows = loans.loc[project["train"]]
    steps = rows.income / rows.income.std(ddof=0)
    X = np.column_stack([np.ones(len(rows)), steps, rows.region == "east", rows.region == "south"])
    theirs = sm.Logit((rows.paid == "yes").to_numpy(float), X).fit(disp=False)
    expected = np.exp(np.column_stack([theirs.params, theirs.conf_int()]))[1:]
    np.testing.assert_allclose(project["report"], expected, rtol=1e-3)
    assert list(project["report"].index[1:]) == ["region = east", "region = south"]


@pytest.mark.parametrize(
    "csv", [{"sep": ";"}, {"sep": "\t"}, {"encoding": "utf-8-sig"}, {"quoting": 1}], ids=str
)
def test_other_ways_to_save_the_table(run, loans, csv):
    pd.testing.assert_frame_equal(run(loans, csv)["report"], run(loans)["report"])


@pytest.mark.parametrize(
    "values, reason",
    [
        (np.random.default_rng(0).permutation(ROWS), "an ID"),
        (1000 + 7 * np.arange(ROWS), "an ID"),
        ([f"C{i}" for i in range(ROWS)], "free text"),
        ([f"rang twice; said, 'day {i % 150}'" for i in range(ROWS)], "free text"),
        (pd.date_range("2020-01-01", periods=ROWS), "free text, dates"),
        (7, "empty or constant"),
        ("same", "empty or constant"),
        (np.nan, "empty or constant"),
    ],
)
def test_a_useless_column_is_left_out_and_reported(run, loans, capsys, values, reason):
    report = run(loans.assign(extra=values))["report"]
    assert f"extra: left out ({reason}" in capsys.readouterr().out
    pd.testing.assert_frame_equal(report, run(loans)["report"])


@pytest.mark.parametrize("gap", ["", "?", " ?", "NA"])
def test_gaps_are_filled_from_the_training_rows(run, loans, capsys, gap):
    clean = run(loans)
    train, test = clean["train"], clean["test"]
    loans.loc[test, "income"] += 1000
    gaps = [*train[:3], *test[:2]]
    project = run(with_cells(loans, "income", gaps, gap))

    median = loans.income[train[3:]].median()
    filled = loans.income.mask(loans.index.isin(gaps), median)
    expected = (filled - filled[train].mean()) / filled[train].std(ddof=0)
    np.testing.assert_allclose(project["features"].iloc[:, 0], expected)
    assert f"filled 5 missing with {median:g}" in capsys.readouterr().out


def test_a_missing_category_is_a_level_and_none_is_not_missing(run, loans, capsys):
    loans = with_cells(loans.replace("east", "None"), "region", range(20), "?")
    features = run(loans)["features"]
    assert features["region = (missing)"].sum() == 20
    assert features["region = None"].sum() == (loans.region == "None").sum()
    assert "baseline north, 20 missing" in capsys.readouterr().out


def test_rare_and_unseen_levels_join_the_baseline(run, loans, capsys):
    clean = run(loans)
    repaid = [row for row in clean["train"] if loans.paid[row] == "yes"][:3]
    loans.loc[repaid, "region"], loans.loc[clean["test"][0], "region"] = "isles", "moon"
    project = run(loans)
    assert "counted as north: ['isles', 'moon']" in capsys.readouterr().out
    assert not project["features"].iloc[repaid, 1:].any(axis=None)
    assert project["model"].l2 == 0


def test_a_level_that_separates_is_named_and_penalised(run, loans, capsys):
    loans.loc[loans.index[loans.paid == "yes"][:15], "region"] = "isles"
    project = run(loans)
    assert "separated by 'region = isles'" in capsys.readouterr().out
    assert project["model"].l2 == 1 / 150 and list(project["report"]) == ["odds ratio"]
    assert 1 < project["report"].loc["region = isles", "odds ratio"] < 100


def test_a_repeated_column_is_named_and_penalised(run, loans, capsys):
    report = run(loans.assign(pence=100 * loans.income + 0.5))["report"]
    assert re.search("income.*pence.*collinear", capsys.readouterr().out)
    assert report.iloc[0, 0] == pytest.approx(report.iloc[-1, 0])


def test_rows_without_a_label_are_dropped(run, loans, capsys):
    project = run(with_cells(loans, "paid", [0, 5, 9], ["", "?", "NA"]))
    assert "dropped 3 rows" in capsys.readouterr().out
    pd.testing.assert_frame_equal(project["report"], run(loans.drop([0, 5, 9]))["report"])


@pytest.mark.parametrize("no, yes", [(0, 1), (2, 10), (False, True), ("no", "Yes"), ("cat", "dog")])
def test_the_positive_label_is_reported_and_can_be_chosen(run, loans, capsys, no, yes):
    repaid = loans.paid == "yes"
    loans["paid"] = repaid.map({False: no, True: yes})
    assert list(run(loans)["y"]) == list(repaid)
    assert f"predicting paid = {yes}," in capsys.readouterr().out
    assert list(run(loans, POSITIVE=no)["y"]) == list(~repaid)


def test_kinds_overrules_the_guesses(run, loans):
    loans = loans.assign(code=np.arange(ROWS) % 3, dose=np.arange(ROWS))
    kinds = {"code": "category", "dose": "number", "income": "ignore", "region": "ignore"}
    names = run(loans, KINDS=kinds)["features"].columns
    assert [name.split()[0] for name in names] == ["code", "code", "dose"]


@pytest.mark.parametrize(
    "column, value, message",
    [
        ("income", "4O.5", r"'income' looks like numbers, but holds \['4O.5'\]. Mend"),
        ("income", "1,200", r"holds \['1,200'\]"),
        ("paid", "Yes", "needs two values.*'Yes': 1.*Mend"),
    ],
)
def test_a_stray_cell_is_named(run, loans, column, value, message):
    with pytest.raises(ValueError, match=message):
        run(with_cells(loans, column, [7], value))


def test_decimal_commas_stop_with_the_cure(run, loans):
    with pytest.raises(ValueError, match="'income' looks like numbers.*decimal=','"):
        run(loans, {"sep": ";", "decimal": ","})


def test_wrong_settings_are_named(run, loans):
    with pytest.raises(ValueError, match=r"No 'paid' in \['income', 'region', 'Paid'\]"):
        run(loans.rename(columns={"paid": "Paid"}))
    with pytest.raises(ValueError, match="No 'incme'"):
        run(loans, KINDS={"incme": "ignore"})
    with pytest.raises(ValueError, match="Set POSITIVE to one of"):
        run(loans, POSITIVE="repaid")
    with pytest.raises(ValueError, match="No column is left"):
        run(loans.assign(income=1, region="north"))
    with pytest.raises(ValueError, match="needs two values"):
        run(loans.assign(paid="yes"))
