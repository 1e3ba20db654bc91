"""A beginner's slip is explained, whichever exercise it is made in."""

import itertools
from types import SimpleNamespace

import pytest

from logitlab.exercises import check, repair
from tests.exercises.answers import submit

# Bodies for data_gradient(w, X, y), whose X has more rows than columns in the first case.
BODIES = [
    ("return (sigmoid(X @ w) - y)^2", "two stars"),
    ("return 2(w + w)", "needs a * in every product"),
    ("return 2w", "needs a * in every product"),
    ("return 2 w", "needs a * in every product"),
    ("return (w + 1)(w - 1)", "Round brackets call a function"),
    ("return w(0)", "square brackets"),
    ("return X @ (sigmoid(X @ w) - y)", "missing .T"),
    ("return X * y", "matching shapes"),
    ("return 1 − w", "character − (minus sign). Type the keyboard's -"),
    ("return w²", "**2"),
    ("return w.astype(“float”)", "straight quote"),
    ("return\u00a0w", "ordinary space"),
    ("return 0,5 * X", "even in 0,5"),
    ("return exp(w)", "np.exp"),
    ("return e**w", "np.exp"),
    ("return np.ln(w)", "np.log"),
    ("return x @ w", "Did you mean X?"),
    ("return X / n", "Work out n"),
    ("return max(w, 0)", "np.maximum"),
    ("return y == 1 & y > 0", "in brackets"),
    ("import math; return math.exp(w)", "whole arrays"),
    ("return np.zeros(3, 2)", "np.zeros((n, d))"),
    ("return [1, 2] * 0.5", "np.array"),
    ("return w[len(w)]", "Counting starts at 0"),
    ("return w[len(w) / 2]", "whole number"),
    ("return X / y.mean", "Call it"),
    ("return (w + 1", "brackets do not pair off"),
    ("if len(w) > 1\n        return w", "colon"),
    ("z = X @ w\n      return z", "indentation"),
    ("print(X)", "printing it is not enough"),
    ("z = X @ w\n    return ...", "still reaches the starter's line"),
]


@pytest.mark.parametrize("body, advice", BODIES)
def test_in_a_function(body, advice):
    result = submit("mse-slopes-of-the-data", f"def data_gradient(w, X, y):\n    {body}")
    assert not result["passed"] and advice in result["message"]


@pytest.mark.parametrize(
    "code, advice",
    [
        ("0.67", "Write: chance_of_passing = 0.67"),
        ("chance_of_passing = ...\n2 / 3", "Write: chance_of_passing = 2 / 3"),
        ("chance_of_passing = 0,67", "with a point"),
        ("chance_of_passing = 0,07", "with a point"),
        ("chance_of_passing = 67%", "no percentages"),
        ("chance_of_passing = 67", "percentage"),
        ("chance_of_passing = '0.67'", "Quotation marks"),
        ("chance_of_passing = (2^3) / 12", "two stars"),
        ("chance_of_passing = -0.67", "wrong sign"),
        ("chance_of_passing = 0.68", "close"),
    ],
)
def test_in_a_number(code, advice):
    result = submit("doubling-the-odds", code)
    assert not result["passed"] and advice in result["message"]


def test_in_a_notebook_the_chapters_variable_is_pointed_out():
    notebook = {}
    exec("import numpy as np\nx = np.ones(2)\ndef answer(w): return 2 * x", notebook)
    assert "uses x, an array from outside" in check("tilted-gradient", notebook["answer"]).message


def test_a_listed_mistake_is_seen_through_a_wrong_sign():
    code = "def sigmoid_curvature(z):\n    return 2 * sigmoid(z) - 1"
    message = submit("sigmoid-curvature", code)["message"]
    assert "chain rule" in message and "sign" in message


@pytest.mark.parametrize(
    "body, advice",
    [
        (
            "p = sigmoid(z)\n    return (1 - 2 * p) * p * 1 - p",
            "line 3 would make it right. Look at its brackets",
        ),
        (
            "p = 1 / 1 + np.exp(-z)\n    return (1 - 2 * p) * p * (1 - p)",
            "line 2 would make it right. Look at its brackets",
        ),
        ("p = sigmoid(z)\n    return (1 - 2 * p) * p * (1 + p)", "Look at its signs"),
        ("p = sigmoid(z)\n    return (1 - 2 * p) * z * (1 - p)", "the names that it uses"),
    ],
)
def test_the_line_with_a_slip_of_the_pen_is_found(body, advice, monkeypatch):
    monkeypatch.setattr(repair, "SECONDS", 60)
    assert (
        advice in submit("sigmoid-curvature", f"def sigmoid_curvature(z):\n    {body}")["message"]
    )


@pytest.mark.parametrize(
    "loop",
    [
        "for z in scores:\n        kept.append(z)",
        "[kept.append(z) for z in scores]",
        "while len(kept) < len(scores):\n        kept.append(0)",
    ],
)
def test_the_search_for_a_slip_ends_though_an_edit_makes_a_loop_endless(loop, monkeypatch):
    # This clock moves only when it is read, so the search gets as far on any machine.
    monkeypatch.setattr(repair, "time", SimpleNamespace(perf_counter=itertools.count().__next__))
    monkeypatch.setattr(repair, "SECONDS", 5000)
    code = f"def sigmoid_curvature(z):\n    scores, kept = [1], []\n    {loop}\n    return 7"
    assert submit("sigmoid-curvature", code)["message"].startswith("Not yet")
    assert repair.time.perf_counter() > 5000
