import numpy as np
import pytest

from logitlab import add_bias, gradient_descent, mse_gradient
from logitlab.datasets import make_clouds

pytestmark = pytest.mark.filterwarnings("error")
START = 9.269400416260716


def slope(x):
    return 8 * (x - 3)


def test_the_parabola_follows_its_closed_form():
    path = gradient_descent(slope, START, lr=0.1, tol=1e-12)
    assert (path.steps, path.final, path.stopped) == (20, 3.0000000000000657, "small step")
    np.testing.assert_allclose(path.points, 3 + 0.2 ** np.arange(21) * (START - 3))


@pytest.mark.parametrize(
    "lr, stopped",
    [(0.125, "small step"), (0.24, "small step"), (0.25, "max steps"), (1e-4, "max steps")]
    + [(lr, "diverged") for lr in (0.2501, 0.3, 50, 1e200)],
)
def test_verdict_on_the_parabola(lr, stopped):
    path = gradient_descent(slope, START, lr=lr)
    assert path.stopped == stopped
    assert np.isfinite(path.points).all()


@pytest.mark.parametrize("seed", range(30))
def test_a_bowl_diverges_exactly_past_two_over_its_curvature(seed):
    rng = np.random.default_rng(seed)
    A = rng.normal(size=(6, 3))
    H, start = A.T @ A, rng.normal(size=3)
    limit = 2 / np.linalg.eigvalsh(H)[-1]
    assert gradient_descent(lambda w: H @ w, start, lr=1.02 * limit).stopped == "diverged"
    assert gradient_descent(lambda w: H @ w, start, lr=0.98 * limit).stopped != "diverged"


@pytest.mark.parametrize("gradient", [lambda x: -x, lambda x: 4 * x**3, lambda x: np.nan])
def test_other_ways_to_diverge(gradient):
    assert gradient_descent(gradient, 10.0, lr=0.1).stopped == "diverged"


def test_leaving_a_hilltop_or_a_plateau_is_not_divergence():
    path = gradient_descent(lambda x: x**3 - x, 1e-7, lr=0.1)
    assert path.stopped == "small step" and path.final == pytest.approx(1)
    X, y = make_clouds()
    path = gradient_descent(lambda w: mse_gradient(w, add_bias(X), y), [0, -0.4, -0.4], lr=0.1)
    assert path.stopped == "max steps"


def test_a_gradient_that_changes_its_argument_spoils_nothing():
    def careless(w):
        w *= 2
        return w

    start = np.array([4.0, 2.0])
    path = gradient_descent(careless, start, lr=0.25, max_steps=2)
    assert path.points.tolist() == [[4, 2], [2, 1], [1, 0.5]] and start.tolist() == [4, 2]


@pytest.mark.parametrize("lr", [0, -0.1, np.nan, np.inf])
def test_the_learning_rate_must_be_positive(lr):
    with pytest.raises(ValueError, match="learning rate"):
        gradient_descent(slope, 1.0, lr=lr)


def test_a_gradient_of_the_wrong_shape_is_refused():
    with pytest.raises(ValueError, match="shape"):
        gradient_descent(lambda w: w[:, None], [1.0, 2.0], lr=0.1)


@pytest.mark.parametrize("start", [1e-7, 1e-3, 0.5, 30])
@pytest.mark.parametrize("lr", [2.02, 2.2, 3, 50])
def test_a_bounce_that_stays_bounded_is_not_divergence(start, lr):
    for gradient in (np.tanh, lambda x: np.clip(x, -100, 100)):
        path = gradient_descent(gradient, start, lr=lr, max_steps=2000)
        assert path.stopped == "max steps" and path.steps == 2000


@pytest.mark.parametrize("start", [0.001, 1.0, -500.0, [1.0, 2.0]])
def test_steady_growth_is_divergence(start):
    assert gradient_descent(lambda x: -x, start, lr=0.01).stopped == "diverged"


def test_growth_hidden_behind_a_long_first_step():
    path = gradient_descent(lambda w: w * [1, 2.01], [1e6, 1e-3], lr=1)
    assert path.stopped == "diverged"


def test_a_diverged_path_ends_where_that_became_plain():
    path = gradient_descent(slope, START, lr=0.3)
    np.testing.assert_allclose(path.points, 3 + (-1.4) ** np.arange(12) * (START - 3))
