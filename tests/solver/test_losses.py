import numpy as np
import pytest

from logitlab import add_bias, bce_gradient, bce_hessian, bce_loss, mse_gradient, mse_loss
from tests.pages import require_pytorch

ALL = [mse_loss, mse_gradient, bce_loss, bce_gradient, bce_hessian]
PAIRS = [
    (mse_loss, mse_gradient, lambda F, z, y: F.mse_loss(z.sigmoid(), y)),
    (bce_loss, bce_gradient, lambda F, z, y: F.binary_cross_entropy_with_logits(z, y)),
]


def problem(seed):
    rng = np.random.default_rng(seed)
    n, d = rng.integers(2, 30), rng.integers(1, 6)
    return rng.normal(size=d + 1), add_bias(rng.normal(size=(n, d))), rng.integers(0, 2, n) * 1.0


def differences(function, w, h=1e-6):
    return np.array([(function(w + e) - function(w - e)) / (2 * h) for e in h * np.eye(len(w))])


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize("loss, gradient, in_torch", PAIRS)
def test_gradient_against_autograd_and_differences(loss, gradient, in_torch, seed):
    require_pytorch()
    import torch

    w, X, y = problem(seed)
    weights = torch.tensor(w, requires_grad=True)
    expected = in_torch(torch.nn.functional, torch.tensor(X) @ weights, torch.tensor(y))
    expected.backward()
    assert loss(w, X, y) == pytest.approx(expected.item(), rel=1e-12)
    np.testing.assert_allclose(gradient(w, X, y), weights.grad, atol=1e-13)
    numerical = differences(lambda w: loss(w, X, y), w)
    np.testing.assert_allclose(gradient(w, X, y), numerical, atol=1e-8)


@pytest.mark.parametrize("seed", range(10))
def test_hessian_against_differences(seed):
    w, X, y = problem(seed)
    numerical = differences(lambda w: bce_gradient(w, X, y), w)
    np.testing.assert_allclose(bce_hessian(w, X, y), numerical, atol=1e-8)


@pytest.mark.filterwarnings("error")
def test_scores_of_a_thousand():
    w, X, y = [1000], [[1], [-1], [1], [-1]], [0, 1, 1, 0]
    assert [function(w, X, y) for function in ALL] == [0.5, [0], 500, [0.5], [[0]]]


def test_a_confident_right_answer_keeps_its_tiny_loss():
    assert bce_loss([50], [[1]], [1]) == pytest.approx(np.exp(-50), rel=1e-12, abs=0)
    assert bce_gradient([50], [[1]], [1])[0] == pytest.approx(-np.exp(-50), rel=1e-12, abs=0)


@pytest.mark.parametrize("function", ALL)
def test_a_column_of_labels_does_not_broadcast(function):
    w, X, y = problem(0)
    np.testing.assert_array_equal(function(w, X, y[:, None]), function(w, X, y))


@pytest.mark.parametrize("function", ALL)
def test_mismatches_are_named(function):
    w, X, y = problem(0)
    for arguments, message in [
        ((w, X[:, 1:], y), "forget add_bias"),
        ((w[:, None], X, y), "w must have shape"),
        ((w, X, y[:1]), "y must have shape"),
        ((w, X[0], y), "X must have shape"),
        ((w, X, 2 * y - 1), "between 0 and 1"),
        ((w, X, y * np.nan), "between 0 and 1"),
    ]:
        with pytest.raises(ValueError, match=message):
            function(*arguments)
