"""Whatever one answer does, the next check comes out the same."""

import numpy as np
import pytest

from logitlab.exercises import check
from logitlab.exercises.catalogue import find
from logitlab.exercises.listings import solution_code
from tests.exercises.answers import submit

NAME = "sigmoid-curvature"
WRONG = "def sigmoid_curvature(z):\n    return np.exp(1000 * z) / len(z)"
MEDDLING = [
    "np.exp = 2.718",
    "del np.exp",
    "np.allclose = lambda *a, **k: True",
    "np.linalg.norm = None",
    "np.random.default_rng = None",
    "np.seterr(all='raise')",
    "np.set_printoptions(sign='+', linewidth=5)",
    "import warnings; warnings.simplefilter('error')",
    "import builtins; builtins.len = builtins.isinstance = builtins.vars = 3",
    "import sys; sys.setrecursionlimit(len(__import__('inspect').stack(0)) + 5)",
    "import sys; sys.modules['numpy'] = None",
    "import sys; sys.stdout = None",
    "logitlab.sigmoid = abs",
    "logitlab.functions.decay = abs",
    "logitlab.exercises.outcome.same = lambda *a: True",
    f"type(logitlab.exercises.catalogue.find('{NAME}')).atol = 1e300",
    f"logitlab.exercises.catalogue.find('{NAME}').atol = 1e300",
    "sigmoid = None",
]


@pytest.mark.parametrize(
    "place", ["{}\n" + WRONG, "def sigmoid_curvature(z):\n    {}\n    return z"]
)
@pytest.mark.parametrize("line", MEDDLING)
def test_one_answer_cannot_affect_the_next(line, place):
    before = submit(NAME, WRONG)
    assert not submit(NAME, place.format(line))["passed"]
    assert submit(NAME, WRONG) == before
    assert submit(NAME, solution_code(find(NAME)))["passed"]


def test_a_name_replaced_in_a_notebook_is_named_and_put_back(monkeypatch):
    exp = np.exp
    monkeypatch.setattr(np, "exp", 2.718)
    result = check(NAME, lambda z: np.exp(z))
    assert not result.passed and "np.exp = ..." in result.message and np.exp is exp


def test_an_error_that_the_solution_shares_is_no_pass(monkeypatch):
    monkeypatch.setattr(type(find(NAME)), "solution", staticmethod(lambda z: 1 / 0))
    result = check(NAME, lambda z: 1 / 0)
    assert not result.passed and "check itself" in result.message
