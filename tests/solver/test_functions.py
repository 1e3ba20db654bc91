import subprocess
import sys

import numpy as np
import pytest
import sympy

from logitlab import add_bias, logit, sigmoid, sigmoid_derivative

Z = sympy.Symbol("z")
SIGMOID = 1 / (1 + sympy.exp(-Z))


@pytest.mark.parametrize("z", [-1000, -710, -700, -37, -1, 0, 0.5, 17, 40, 700, 1000])
@pytest.mark.parametrize("ours, exact", [(sigmoid, SIGMOID), (sigmoid_derivative, SIGMOID.diff())])
def test_agrees_with_sympy_in_both_tails(ours, exact, z):
    with np.errstate(all="raise"):
        actual = ours(z)
    assert actual == pytest.approx(float(exact.evalf(30, subs={Z: z})), rel=1e-13, abs=1e-320)


def test_shape_is_kept():
    assert sigmoid(np.zeros((2, 3))).shape == (2, 3)
    assert isinstance(sigmoid(0), float)


def test_unsigned_scores_do_not_wrap_round():
    assert sigmoid(np.array([3], dtype=np.uint8)) == sigmoid([3.0])


def test_logit_undoes_sigmoid():
    z = np.random.default_rng(0).uniform(-15, 15, 200)
    np.testing.assert_allclose(logit(sigmoid(z)), z, atol=1e-8)
    assert logit([0, 1]).tolist() == [-np.inf, np.inf]


@pytest.mark.parametrize("p", [-0.1, 1.5, np.nan])
def test_logit_refuses_what_is_no_probability(p):
    with pytest.raises(ValueError, match="from 0 to 1"):
        logit([0.5, p])


def test_add_bias_puts_the_ones_first():
    assert add_bias([[2, 3], [4, 5]]).tolist() == [[1, 2, 3], [1, 4, 5]]
    assert add_bias([7, 8]).tolist() == [[1, 7], [1, 8]]
    with pytest.raises(ValueError, match="one example a row"):
        add_bias(np.zeros((2, 2, 2)))


def test_the_library_loads_only_numpy():
    program = (
        "import sys; before = set(sys.modules); import logitlab, logitlab.datasets;"
        "print(*{m.split('.')[0] for m in set(sys.modules) - before} - sys.stdlib_module_names)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert {name for name in loaded if "cython" not in name} == {"logitlab", "numpy"}
