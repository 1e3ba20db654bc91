"""Exercises for chapter 10, softmax and a hidden layer."""

import itertools
from collections.abc import Callable
from typing import Any

import numpy as np

from logitlab import add_bias, sigmoid
from logitlab.exercises.exercise import Case, FunctionExercise, Mistake, NumberExercise
from logitlab.functions import Floats


def _log_softmax(Z: Floats) -> Floats:
    return Z - np.logaddexp.reduce(Z, axis=-1, keepdims=True)


def _softmax(Z: Floats) -> Floats:
    return np.exp(_log_softmax(Z))


class MovedShares(NumberExercise):
    name = "softmax-moved-shares"
    title = "New scores from old probabilities"
    level, kind = "warm-up", "predict"
    answer = "new_shares"
    atol = 0.006
    prompt = r"""
        A softmax gives the probabilities $(0.5, 0.3, 0.2)$. We add 5 to all three scores, and
        then a further $\log 6$ to the last. What are the probabilities now? Give a list of three
        numbers. You do not need to know the scores.
    """
    hint = r"What does adding $\log 6$ to a score do to its exponential?"
    explanation = r"""
        The 5 changes nothing. The $\log 6$ multiplies the last exponential by 6, so the three are
        now in the proportions $0.5 : 0.3 : 1.2$. These add up to 2, which makes the probabilities
        $(0.25, 0.15, 0.6)$. The last class's *odds* against each rival grew sixfold, but its
        probability only trebled, because the total grew too.
    """

    @staticmethod
    def solution() -> Floats:
        proportions = np.array([0.5, 0.3, 0.2 * 6])
        return proportions / proportions.sum()

    mistakes = [
        Mistake([0.5, 0.3, 0.2], "The 5 cancels, but log 6 was added to only one of the scores."),
        Mistake([0.5, 0.3, 1.2], "The proportions are right. Now make them add up to 1."),
        Mistake([0.2, 0.2, 0.6], "The first two scores moved together, so they keep their ratio."),
        Mistake(
            _softmax(np.array([0.5, 0.3, 0.2 + np.log(6)])),
            "You took the probabilities for scores. They are already exponentials, as shares.",
        ),
    ]

    @staticmethod
    def facts() -> None:
        scores = np.log([0.5, 0.3, 0.2]) + 5 + [0, 0, np.log(6)]
        assert np.allclose(_softmax(scores), [0.25, 0.15, 0.6])


class PickedLoss(FunctionExercise):
    name = "softmax-picked-loss"
    title = "Everybody's label"
    level, kind = "warm-up", "find the bug"
    answer = "picked_loss"
    prompt = """
        With thousands of classes, a one-hot table is nearly all zeros, and it is cheaper to pick
        out the true classes' scores. `Z` holds scores, with shape `(n, K)`, and `y` holds class
        numbers, with shape `(n,)`. This should return the mean cross-entropy. It is right for one
        example, and raises no error for more, yet a perfect model can get a large loss. Mend it.
    """
    hint = """
        Print the shape of `true_scores`. Given two arrays of positions, `Z[rows, columns]` pairs
        them off, and picks one entry for each pair.
    """
    explanation = """
        `Z[:, y]` takes every row with every label's column, a table of shape `(n, n)` in which
        only the diagonal is wanted, and the mean hides it. Each example is scored against
        everybody's label, as with chapter 5's missing squeeze. Pairing row `i` with column `y[i]`
        leaves one score for each example.
    """

    @staticmethod
    def starter(Z: Floats, y: Any) -> float:
        true_scores = Z[:, y]
        return np.mean(np.logaddexp.reduce(Z, axis=1) - true_scores)

    @staticmethod
    def solution(Z: Floats, y: Any) -> float:
        true_scores = Z[np.arange(len(y)), y]
        return np.mean(np.logaddexp.reduce(Z, axis=1) - true_scores)

    @staticmethod
    def cases(rng: np.random.Generator) -> list[Case]:
        return [
            (np.array([[4.0, 0, 0], [0, 1, 5]]), np.array([0, 2])),
            (rng.normal(size=(6, 4)), np.array([3, 0, 0, 1, 3, 0])),
            (np.array([[900.0, 0, -50], [2, 1, 0], [0, 3, 1], [1, 1, 2]]), np.array([1, 0, 0, 2])),
        ]

    mistakes = [
        Mistake(starter, "Every example is being scored against every example's label."),
        Mistake(
            lambda Z, y: np.mean(np.logaddexp.reduce(Z, axis=1) - Z.max(axis=1)),
            "You picked the highest score. The loss needs the true class's, high or not.",
        ),
        Mistake(
            lambda Z, y: -np.mean(np.eye(Z.shape[1])[y] * _log_softmax(Z)),
            "This is K times too small. Add along each row, and average only over the examples.",
        ),
        Mistake(
            lambda Z, y: -np.mean(np.log(_softmax(Z)[np.arange(len(y)), y])),
            "A tiny probability rounded to 0 before you took its log. Stay with the scores.",
        ),
    ]


class CheapestClass(FunctionExercise):
    name = "cheapest-class"
    title = "When the likeliest is not the best"
    level, kind = "warm-up", "implement"
    answer = "cheapest_class"
    prompt = """
        In chapter 8, unequal costs moved the threshold. With more classes, no threshold will do.
        Write `cheapest_class(Y_hat, cost)`. `Y_hat` holds probabilities, with shape `(n, K)`, and
        `cost[k, c]`, in an array of shape `(K, K)`, is what we pay for answering `c` when the
        truth is `k`. Return, for each example, the class number whose expected cost is lowest.
        There will be no ties.
    """
    hint = """
        The expected cost of an answer weights its cost under each truth by the probability of that
        truth. One matrix product does them all, and `argmin` is the twin of `argmax`.
    """
    explanation = r"""
        Answering $c$ costs $\sum_k \hat{y}_k\,\text{cost}_{kc}$ on average, which is an entry of
        `Y_hat @ cost`. If every mistake costs 1 and a right answer nothing, that is
        $1 - \hat{y}_c$, and the cheapest class is the most probable. So `argmax` is a choice of
        costs too: it says that all mistakes are equally bad.
    """

    @staticmethod
    def solution(Y_hat: Floats, cost: Floats) -> Any:
        return (Y_hat @ cost).argmin(axis=1)

    @staticmethod
    def cases(rng: np.random.Generator) -> list[Case]:
        return [
            (
                np.array([[0.6, 0.1, 0.3], [0.1, 0.85, 0.05]]),
                np.array([[0.0, 1, 1], [1, 0, 1], [9, 9, 0]]),
            ),
            (_softmax(rng.normal(size=(20, 4))), rng.uniform(1, 9, (4, 4)) * (1 - np.eye(4))),
        ]

    mistakes = [
        Mistake(lambda P, cost: P.argmax(axis=1), "That is the likeliest class, at any cost."),
        Mistake(
            lambda P, cost: (P @ cost.T).argmin(axis=1),
            "You read the costs on their side. A row is a truth, and a column is an answer.",
        ),
        Mistake(lambda P, cost: (P @ cost).argmax(axis=1), "That is the most expensive answer."),
        Mistake(
            lambda P, cost: (P @ cost).min(axis=1),
            "Those are the lowest costs. Return the classes that have them.",
        ),
    ]


def _step(
    W: Floats, X: Floats, y: Any, lr: float, l2: float, *, scale: float = 1, K: int = 0
) -> Floats:
    residuals = _softmax(X @ W) - np.eye(K or W.shape[1])[y]
    return W - lr * (scale * X.T @ residuals / len(y) + l2 * np.vstack([0 * W[0], W[1:]]))


class PenalisedStep(FunctionExercise):
    name = "softmax-minibatch-step"
    title = "One update, from memory"
    level, kind = "core", "implement"
    answer = "softmax_step"
    prompt = r"""
        Using only NumPy, write `softmax_step(W, X, y, lr, l2)`, which returns the weights after
        one update on a minibatch. The loss is the mean cross-entropy plus chapter 6's penalty:
        $\lambda/2$ times the sum of the squares of all the weights but the biases. `W` has shape
        `(d, K)`, `X` has shape `(n, d)` with the ones column first, and `y` holds `n` class
        numbers. A minibatch need not contain every class, and the scores may be large.
    """
    hint = "Which array knows how many classes there are? And where in `W` are the biases?"
    explanation = r"""
        The number of classes must come from `W`, since a small minibatch can lack the last class.
        An absent class is still updated: all its residuals are positive, so its bias falls. The
        biases are the first *row*, one for each class, and every other weight gains $\lambda$
        times itself in its slope. The penalty also settles which of the equally good weights we
        get, because shifting a row makes its squares smallest when the row adds up to zero.
    """

    @staticmethod
    def solution(W: Floats, X: Floats, y: Any, lr: float, l2: float) -> Floats:
        Z = X @ W
        E = np.exp(Z - Z.max(axis=1, keepdims=True))
        R = E / E.sum(axis=1, keepdims=True) - np.eye(W.shape[1])[y]
        gradient = X.T @ R / len(y)
        gradient[1:] += l2 * W[1:]
        return W - lr * gradient

    @staticmethod
    def cases(rng: np.random.Generator) -> list[Case]:
        rows, labels = add_bias(rng.normal(size=(6, 2))), np.array([0, 3, 1, 3, 2, 3])
        W = rng.normal(size=(3, 4))
        return [
            (np.ones((2, 3)), add_bias([1, -2, 0, 3]), np.array([0, 2, 1, 0]), 1.0, 0.5),
            (W, rows, labels, 0.3, 0.1),
            (W, rows, np.array([0, 1, 1, 0, 1, 1]), 0.3, 0.0),
            (2000 * W, rows, labels, 0.5, 0.0),
        ]

    mistakes = [
        Mistake(
            lambda W, X, y, lr, l2: _step(W, X, y, lr, 0) - lr * l2 * W,
            "You penalised the biases too. They are the first row of W.",
        ),
        Mistake(
            lambda W, X, y, lr, l2: (
                _step(W, X, y, lr, 0) - lr * l2 * W * (np.indices(W.shape)[1] > 0)
            ),
            "You spared the first column, which is class 0. The biases are the first row.",
        ),
        Mistake(
            lambda W, X, y, lr, l2: _step(W, X, y, lr, l2, scale=len(y)),
            "You summed over the examples. The loss is a mean, so divide that part by n.",
        ),
        Mistake(
            lambda W, X, y, lr, l2: _step(W, X, y, lr, l2, K=y.max() + 1),
            "You counted the classes in y, but this minibatch lacks some. W has a column for each.",
        ),
        Mistake(
            lambda W, X, y, lr, l2: (
                _step(W, X, y, lr, l2) if abs(X @ W).max() < 700 else np.full(W.shape, np.nan)
            ),
            "Large scores gave nan. Subtract each row's own largest score before the exponential.",
        ),
    ]


class SoftmaxTwice(NumberExercise):
    name = "softmax-twice"
    title = "The loss that will not fall"
    level, kind = "core", "predict"
    answer = "lowest_loss"
    atol = 0.006
    prompt = """
        A network for the ten digits ends in a softmax, and its output goes to
        `nn.CrossEntropyLoss`, which applies another. Its accuracy becomes nearly perfect, but the
        reported loss levels off. What is the lowest value that it can approach? Give two decimal
        places.
    """
    hint = "Write down the best output that the network can give, and use it as ten scores."
    explanation = r"""
        At best the network gives 1 to the true class and 0 to the other nine. Taken as scores,
        these give the truth the probability $e/(e + 9)$, about 0.23, for a loss of 1.46. Knowing
        nothing costs $\log 10 = 2.30$, so the whole of training is squeezed between those two
        numbers. If you see a loss settle at 1.46 on ten classes, look for a second softmax.
    """

    @staticmethod
    def solution() -> float:
        return -np.log(np.e / (np.e + 9))

    mistakes = [
        Mistake(0, "That needs a huge gap between scores. How far apart can probabilities be?"),
        Mistake(np.log(10), "That is the loss of ten equal scores. The network can do better."),
        Mistake(np.log(1 + 1 / np.e), "That is the floor for two classes. Here nine are wrong."),
        Mistake(np.e / (np.e + 9), "That is the probability given to the truth. What is its loss?"),
        Mistake(
            np.log(1 + 10 / np.e), "One of the ten classes is the true one, so nine are wrong."
        ),
    ]

    @staticmethod
    def facts() -> None:
        best = _softmax(np.eye(10)[0])[0]
        assert np.allclose([best, -np.log(best), np.log(10)], [0.23, 1.46, 2.30], atol=0.005)


class TemperatureSlope(FunctionExercise):
    name = "softmax-temperature-slope"
    title = "Learning the temperature"
    level, kind = "core", "derive"
    answer = "temperature_slope"
    prompt = r"""
        An overconfident model can be calibrated by freezing its scores and fitting only a
        temperature, on rows that it was not trained on. The probabilities are then the softmax of
        $z/\tau$. Derive $\partial L / \partial \tau$ for the mean cross-entropy, and write
        `temperature_slope(Z, Y, tau)` to return that one number. The scores `Z` and the one-hot
        labels `Y` both have shape `(n, K)`.
    """
    hint = r"""
        You know the slope of the loss for each number that goes into the softmax. The temperature
        changes all $K$ of them, so add $K$ routes.
    """
    explanation = r"""
        The softmax receives $z_k/\tau$, and the slope of the loss for that input is the residual
        $r_k$, computed at this temperature.

        <!-- chain: temperature-slope -->
        $$
        \begin{aligned}
        \frac{\partial \ell}{\partial \tau}
        &= r_0 \cdot \frac{-z_0}{\tau^2} + r_1 \cdot \frac{-z_1}{\tau^2}
        + r_2 \cdot \frac{-z_2}{\tau^2} && \text{add the three routes} \\
        &= -\frac{r_0 z_0 + r_1 z_1 + r_2 z_2}{\tau^2} && \text{collect}
        \end{aligned}
        $$

        The top is the score that the model expected the true class to have, $\sum_k \hat{y}_k z_k$,
        less the score that it did have. If the model expects too much on average, the slope is
        negative, and descent raises $\tau$ to soften it. No predicted class changes.
    """

    @staticmethod
    def solution(Z: Floats, Y: Floats, tau: float) -> float:
        E = np.exp((Z - Z.max(axis=1, keepdims=True)) / tau)
        R = E / E.sum(axis=1, keepdims=True) - Y
        return -np.mean((R * Z).sum(axis=1)) / tau**2

    @staticmethod
    def cases(rng: np.random.Generator) -> list[Case]:
        return [
            (np.array([[4.0, 0, 2], [0, 2, 0]]), np.eye(3)[[2, 1]], 2.0),
            (rng.normal(size=(7, 4)), np.eye(4)[[0, 3, 1, 3, 2, 3, 0]], 0.6),
        ]

    mistakes = [
        Mistake(
            lambda Z, Y, tau: -TemperatureSlope.solution(Z, Y, tau),
            "The sign is wrong. The derivative of 1/τ is negative.",
        ),
        Mistake(
            lambda Z, Y, tau: tau * TemperatureSlope.solution(Z, Y, tau),
            "One factor of 1/τ is missing. The derivative of z/τ has τ squared below.",
        ),
        Mistake(
            lambda Z, Y, tau: TemperatureSlope.solution(Z, Y, 1) / tau**2,
            "Your probabilities ignore the temperature. Take the softmax of Z / tau.",
        ),
        Mistake(
            lambda Z, Y, tau: TemperatureSlope.solution(Z, Y, tau) / Z.shape[1],
            "You averaged over the classes too. Routes add, and only examples are averaged.",
        ),
        Mistake(
            lambda Z, Y, tau: TemperatureSlope.solution(Z, Y, tau) * len(Z),
            "You summed over the examples, and L is their mean.",
        ),
    ]


class CollapsedLayers(FunctionExercise):
    name = "collapsed-layers"
    title = "A network with no sigmoid"
    level, kind = "core", "derive"
    answer = "single_layer"
    prompt = """
        Leave the sigmoid out of the chapter's network, so that its scores are
        `add_bias(X @ U) @ W`. Here `U` has shape `(d, m)`, `W` has shape `(m + 1, K)`, and the
        first column of `X` is all ones. Show that the hidden layer now adds nothing: write
        `single_layer(U, W)`, which returns the matrix `M`, of shape `(d, K)`, for which `X @ M`
        gives the same scores for every such `X`.
    """
    hint = """
        Split the scores into `W[0] + X @ U @ W[1:]`. Which row of `M` is added to every example's
        scores, whatever its features?
    """
    explanation = """
        Matrix products can be grouped either way, so `X @ U @ W[1:]` is `X` times the one matrix
        `U @ W[1:]`. The second layer's biases are the same for every example, so they join the
        row that multiplies the ones column. However many units and layers we stack in this way,
        the result is a softmax regression with straight boundaries, and XOR is still out of reach.
    """

    @staticmethod
    def solution(U: Floats, W: Floats) -> Floats:
        M = U @ W[1:]
        M[0] += W[0]
        return M

    @staticmethod
    def cases(rng: np.random.Generator) -> list[Case]:
        return [
            (np.array([[1.0], [2.0]]), np.array([[5.0, 0, 7], [1, -1, 3]])),
            (rng.normal(size=(3, 5)), rng.normal(size=(6, 2))),
        ]

    mistakes = [
        Mistake(lambda U, W: U @ W[1:], "The second layer's biases, W[0], have been lost."),
        Mistake(
            lambda U, W: U @ W[1:] + W[0],
            "W[0] was added to every row. It belongs only in the row that multiplies the ones.",
        ),
        Mistake(
            lambda U, W: np.vstack([W[0], U[1:] @ W[1:]]),
            "The first layer's biases, U[0], have been lost. They too pass through W[1:].",
        ),
    ]


class CornerDetectors(FunctionExercise):
    name = "corner-detectors"
    title = "A hidden layer by hand"
    level, kind = "core", "implement"
    answer = "detectors"
    prompt = """
        With $f$ features that are each $-1$ or $1$, the possible examples are the corners of a
        cube. Write `detectors(chosen)`, where `chosen` has shape `(m, f)` and lists some corners,
        with no ones column. Without training, return weights `U` of shape `(f + 1, m)`, biases in
        the first row. Unit `i` must have an activation above 0.99 at `chosen[i]`, and below 0.01
        at every other corner of the cube.

        Any such weights pass. The check shows a row for each unit and a column for each corner,
        with 1 for on, 0 for off and 0.5 for neither.
    """
    hint = """
        The dot product of a corner with itself is $f$. What is the most that its dot product with
        another corner can be? Put the bias between the two, and then think of a low temperature.
    """
    explanation = r"""
        Use the corner itself as the weights. It scores $f$, and each feature that differs takes
        away 2, so a bias of $1 - f$ leaves 1 at the corner and at most $-1$ elsewhere. Multiplying
        by 10 makes the sigmoid decisive. Give one such unit to each corner of class 1, let the
        last layer add them up, and the network follows *any* rule on the cube. But it may need a
        unit for each of very many corners, and it has only memorised them. That a network can
        fit anything is a reason to hold rows out.
    """

    @staticmethod
    def solution(chosen: Floats) -> Floats:
        m, f = chosen.shape
        return 10 * np.vstack([np.full(m, 1 - f), chosen.T])

    @staticmethod
    def run(answer: Callable[..., Any], chosen: Floats) -> Any:  # type: ignore[override]
        m, f = chosen.shape
        U = answer(chosen)
        if U is ... or U is None:
            return U
        if np.shape(U) != (f + 1, m):
            raise ValueError(f"U should have shape {(f + 1, m)}, but has shape {np.shape(U)}.")
        cube = add_bias(list(itertools.product([-1, 1], repeat=f)))
        A = sigmoid(cube @ np.asarray(U, dtype=float)).T
        return np.select([A > 0.99, A < 0.01], [1, 0], 0.5)

    @staticmethod
    def cases(rng: np.random.Generator) -> list[Case]:
        return [
            (np.array([[-1.0, 1]]),),
            (np.array([[1.0, 1, -1], [-1, 1, -1]]),),
            (rng.choice([-1.0, 1.0], size=(3, 5)),),
        ]

    mistakes = [
        Mistake(
            lambda chosen: CornerDetectors.solution(chosen) / 10,
            "The signs are right, but the activations are not decisive. Scale all the weights up.",
        ),
        Mistake(
            lambda chosen: 10 * np.vstack([np.zeros(len(chosen)), chosen.T]),
            "With no bias, some nearby corners are not off. Only an exact match may pass.",
        ),
        Mistake(
            lambda chosen: 10 * np.vstack([np.full(len(chosen), -chosen.shape[1]), chosen.T]),
            "The chosen corner scores exactly 0, an activation of one half. Raise the bias a bit.",
        ),
        Mistake(
            lambda chosen: 10 * add_bias(chosen).T * np.r_[-1, np.ones(chosen.shape[1])][:, None],
            "That bias suits two features. With more, it has to grow with their number.",
        ),
    ]


class WalkCurvature(FunctionExercise):
    name = "softmax-walk-curvature"
    title = "Still no poorer valleys"
    level, kind = "hard", "derive"
    answer = "walk_curvature"
    prompt = r"""
        On a straight walk through the weights, each score of an example changes at a steady rate,
        so that after a distance $t$ it is $z_k + b_k t$. Derive the second derivative of the
        example's cross-entropy with respect to $t$. Write `walk_curvature(z, b)` to return it at
        $t = 0$, for two arrays of shape `(K,)`. Why is the label not an argument, and why can the
        result never be negative?
    """
    hint = r"""
        The first derivative is $\sum_k (\hat{y}_k - y_k)\,b_k$. To differentiate $\hat{y}_k$, add a
        route through every score, using the chapter's two slopes of the softmax. It helps to name
        the average rate, $\bar{b} = \sum_k \hat{y}_k b_k$.
    """
    explanation = r"""
        Write $\bar{b} = \sum_k \hat{y}_k b_k$. Every score moves $\hat{y}_0$:

        <!-- chain: share-along-a-walk -->
        $$
        \begin{aligned}
        \frac{d\hat{y}_0}{dt}
        &= \hat{y}_0 (1 - \hat{y}_0) b_0 - \hat{y}_0 \hat{y}_1 b_1 - \hat{y}_0 \hat{y}_2 b_2
        && \text{add the three routes} \\
        &= \hat{y}_0 (b_0 - \bar{b}) && \text{take out } \hat{y}_0
        \end{aligned}
        $$

        The slope of the loss is $\sum_k (\hat{y}_k - y_k)\,b_k$. The label is a constant in it, and
        drops out when we differentiate again.

        <!-- chain: softmax-curvature -->
        $$
        \begin{aligned}
        \frac{d^2\ell}{dt^2}
        &= b_0 \frac{d\hat{y}_0}{dt} + b_1 \frac{d\hat{y}_1}{dt} + b_2 \frac{d\hat{y}_2}{dt}
        && \text{term by term} \\
        &= \hat{y}_0 b_0 (b_0 - \bar{b}) + \hat{y}_1 b_1 (b_1 - \bar{b})
        + \hat{y}_2 b_2 (b_2 - \bar{b}) && \text{put in the slopes} \\
        &= \hat{y}_0 (b_0 - \bar{b})^2 + \hat{y}_1 (b_1 - \bar{b})^2 + \hat{y}_2 (b_2 - \bar{b})^2
        && \text{subtract a zero}
        \end{aligned}
        $$

        The zero is $\bar{b}$ times $\sum_k \hat{y}_k (b_k - \bar{b})$, a sum which is
        $\bar{b} - \bar{b}$. What remains is the variance of the rates, an average of squares, so
        it is never negative and the loss is convex. It is zero when all the rates are equal: that
        walk adds the same number to every score, and the loss is level along it.
    """

    @staticmethod
    def solution(z: Floats, b: Floats) -> float:
        y_hat = np.exp(z - np.logaddexp.reduce(z))
        return float(y_hat @ (b - y_hat @ b) ** 2)

    @staticmethod
    def cases(rng: np.random.Generator) -> list[Case]:
        return [
            (np.zeros(3), np.array([1.0, 2, 6])),
            (np.array([2.0, 1, 0]), np.full(3, 2.0)),
            (rng.normal(size=5), rng.normal(size=5)),
        ]

    mistakes = [
        Mistake(
            lambda z, b: (_softmax(z) * (1 - _softmax(z))) @ b**2,
            "You let each score move only its own probability. It moves all the others too.",
        ),
        Mistake(
            lambda z, b: _softmax(z) @ b**2,
            "You held the total S still. It changes along the walk, and that subtracts a term.",
        ),
        Mistake(
            lambda z, b: np.var(b),
            "You count the classes equally. Each should count as much as its probability.",
        ),
        Mistake(
            lambda z, b: _softmax(z) @ b,
            "That is part of the first derivative. Differentiate once more.",
        ),
    ]


def _backward(
    layers: list[Floats],
    X: Floats,
    Y: Floats,
    slope: Callable[[Floats], Any] = lambda A: A > 0,
    rows: slice = slice(1, None),
) -> list[Floats]:
    inputs = [X]
    for W in layers[:-1]:
        inputs.append(add_bias(np.maximum(inputs[-1] @ W, 0)))
    back, result = (_softmax(inputs[-1] @ layers[-1]) - Y) / len(Y), []
    for W, A in zip(layers[::-1], inputs[::-1], strict=True):
        result.append(A.T @ back)
        back = (back @ W[rows].T) * slope(A[:, 1:])
    return result[::-1]


class DeepGradients(FunctionExercise):
    name = "relu-network-gradients"
    title = "As many layers as you like"
    level, kind = "hard", "implement"
    answer = "deep_gradients"
    prompt = r"""
        Deep networks often replace the hidden sigmoid by the **ReLU** (rectified linear unit),
        $\max(s, 0)$ for a unit's score $s$, which is `np.maximum(s, 0)`. Write
        `deep_gradients(layers, X, Y)` for such a network. `layers` is a list of one or more weight
        matrices, each with its biases in the first row. `X` includes the ones column, and `Y` is
        one-hot. Every layer but the last is followed by the ReLU and then `add_bias`, and the last
        gives the scores for the softmax. Return a list of the gradients of the mean cross-entropy,
        one for each matrix and in the same order. No unit's score will be exactly 0.
    """
    hint = """
        Going forward, keep each layer's input. Going back, carry a table of slopes that starts as
        the residuals. At each layer it gives that layer's gradient, and then passes back through
        the weights and the ReLU, whose slope is either 1 or 0.
    """
    explanation = r"""
        Every layer's gradient has the same form: its input, transposed, times the slopes of the
        loss for its scores. For the last layer those slopes are the residuals. For any other they
        come back through the next layer's weights, without its biases, since no unit feeds those.
        A sigmoid would multiply them by at most $1/4$ at every layer. A ReLU passes them on whole
        wherever the unit is on, which is one reason that deep networks can be trained. With a
        single layer the first loop is empty, and we are left with $X^\top(\hat{Y} - Y)/n$.
    """

    @staticmethod
    def solution(layers: list[Floats], X: Floats, Y: Floats) -> list[Floats]:
        inputs = [X]
        for W in layers[:-1]:
            inputs.append(add_bias(np.maximum(inputs[-1] @ W, 0)))
        Z = inputs[-1] @ layers[-1]
        E = np.exp(Z - Z.max(axis=1, keepdims=True))
        back = E / E.sum(axis=1, keepdims=True) - Y

        result = []
        for W, A in zip(layers[::-1], inputs[::-1], strict=True):
            result.append(A.T @ back / len(Y))
            back = (back @ W[1:].T) * (A[:, 1:] > 0)
        return result[::-1]

    @staticmethod
    def cases(rng: np.random.Generator) -> list[Case]:
        X, Y = add_bias(rng.normal(size=(7, 2))), np.eye(4)[[0, 3, 1, 3, 2, 3, 0]]
        tiny = [np.array([[1.0], [1.0]]), np.array([[0.0, 1], [1, -1]])]
        return [
            (tiny, add_bias([1, -2, 2]), np.eye(2)[[0, 1, 1]]),
            ([rng.normal(size=(3, 4))], X, Y),
            ([rng.normal(size=shape) for shape in [(3, 5), (6, 3), (4, 4)]], X, Y),
        ]

    mistakes = [
        Mistake(
            lambda layers, X, Y: _backward(layers, X, Y, slope=lambda A: 1),
            "The slopes pass back through units that are off. There the ReLU's slope is 0.",
        ),
        Mistake(
            lambda layers, X, Y: _backward(layers, X, Y, slope=lambda A: A * (1 - A)),
            "A * (1 - A) is the sigmoid's slope. The ReLU's is 1 where it is on, and 0 elsewhere.",
        ),
        Mistake(
            lambda layers, X, Y: _backward(layers, X, Y, rows=slice(None, -1)),
            "On the way back you dropped the last row of the weights. The biases are the first.",
        ),
        Mistake(
            lambda layers, X, Y: _backward(layers, X, Y)[::-1],
            "The gradients are right, but you list the last layer's first.",
        ),
        Mistake(
            lambda layers, X, Y: [len(Y) * gradient for gradient in _backward(layers, X, Y)],
            "Every gradient is n times too large. The loss is a mean over the examples.",
        ),
    ]

    @staticmethod
    def facts() -> None:
        def loss(layers: list[Floats]) -> float:
            A = X
            for W in layers[:-1]:
                A = add_bias(np.maximum(A @ W, 0))
            return -np.sum(Y * _log_softmax(A @ layers[-1])) / len(Y)

        layers, X, Y = DeepGradients.cases(np.random.default_rng(0))[-1]
        for W, gradient in zip(layers, DeepGradients.solution(layers, X, Y), strict=True):
            for entry in np.ndindex(W.shape):
                before = loss(layers)
                W[entry] += 1e-7
                assert np.isclose((loss(layers) - before) / 1e-7, gradient[entry], atol=1e-4)
